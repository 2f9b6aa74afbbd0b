//! Runs every case, and ends with a table of ratios. `-- NAME` picks cases.

use twixt_bench::report::chart;
use twixt_bench::{bulk, churn, growth, real_work, scaling, scripts, small_game};

mod runner;

const COUNT: usize = 100_000;

fn main() -> std::io::Result<()> {
    let cases = [
        bulk::cases(COUNT),
        real_work::comparable_cases(COUNT / 10),
        real_work::cases(COUNT / 10),
        churn::cases(COUNT),
        small_game::cases(),
        small_game::looping_cases(),
        scripts::cases(),
        scaling::cases(COUNT),
        growth::cases(COUNT / 10),
    ];
    let results = runner::run(cases.into_iter().flatten());
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/performance.svg");
    println!("The chart is in {path}");
    std::fs::write(path, chart(&results))
}

//! Runs every case, and ends with a table of ratios. `-- NAME` picks cases.

use twixt_bench::report::chart;
use twixt_bench::{bulk, churn, scaling, small_game};

mod runner;

const COUNT: usize = 100_000;

fn main() -> std::io::Result<()> {
    let results = runner::run(
        [bulk::cases(COUNT), churn::cases(COUNT), small_game::cases(), scaling::cases(COUNT)].into_iter().flatten(),
    );
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/performance.svg");
    println!("The chart is in {path}");
    std::fs::write(path, chart(&results))
}

//! Runs every case, and ends with a table of ratios. `-- NAME` picks cases.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use twixt_bench::report::{Measured, chart, table};
use twixt_bench::{bulk, churn, scaling, small_game};

const COUNT: usize = 100_000;

fn main() -> std::io::Result<()> {
    let timing = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    let mut criterion = timing.sample_size(10).configure_from_args();
    let mut results = Vec::new();
    for case in
        [bulk::cases(COUNT), churn::cases(COUNT), small_game::cases(), scaling::cases(COUNT)].into_iter().flatten()
    {
        let (mut trial, mut samples) = (None, Vec::new());
        criterion.benchmark_group(&case.work).sampling_mode(SamplingMode::Flat).bench_function(
            case.contender,
            |bencher| {
                let trial = trial.get_or_insert_with(&case.build);
                let mut batch = |_: u64| {
                    let (time, units) = trial.batch();
                    samples.push(time.as_secs_f64() * 1e9 / units as f64);
                    time
                };
                bencher.iter_custom(|batches| (0..batches).map(&mut batch).sum());
            },
        );
        samples.sort_by(f64::total_cmp);
        results.extend(samples.get(samples.len() / 2).map(|&nanos| Measured {
            work: case.work,
            contender: case.contender,
            nanos,
        }));
    }
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/performance.svg");
    println!("{}\nThe chart is in {path}", table(&results));
    std::fs::write(path, chart(&results))
}

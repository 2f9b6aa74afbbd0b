//! Has criterion time each case, and prints the medians as a table of ratios.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use twixt_bench::report::{Measured, table};
use twixt_bench::trial::Case;

pub fn run(cases: impl Iterator<Item = Case>) -> Vec<Measured> {
    let timing =
        Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
    let mut criterion = timing.sample_size(10).nresamples(1001).configure_from_args();
    let mut results = Vec::new();
    for Case { work, contender, build } in cases {
        let (mut trial, mut samples) = (None, Vec::new());
        criterion.benchmark_group(&work).sampling_mode(SamplingMode::Flat).bench_function(contender, |bencher| {
            let trial = trial.get_or_insert_with(&build);
            let mut batch = |_: u64| {
                let (time, units) = trial.batch();
                samples.push(time.as_secs_f64() * 1e9 / units as f64);
                time
            };
            bencher.iter_custom(|batches| (0..batches).map(&mut batch).sum());
        });
        samples.sort_by(f64::total_cmp);
        results.extend(samples.get(samples.len() / 2).map(|&nanos| Measured { work, contender, nanos }));
    }
    println!("{}", table(&results));
    results
}

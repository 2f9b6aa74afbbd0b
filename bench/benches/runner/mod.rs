//! Has criterion time each case, and prints the medians as a table of ratios.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use twixt_bench::report::{Measured, table};
use twixt_bench::trial::{Case, Trial};

/// The contenders for one kind of work take this many turns, so that a slow spell of the machine falls on them all.
const TURNS: u32 = 7;

/// A case's trial, once its first turn has come, and the nanoseconds for a unit in each batch so far.
#[derive(Default)]
struct Run {
    trial: Option<Box<dyn Trial>>,
    samples: Vec<f64>,
}

pub fn run(cases: impl Iterator<Item = Case>) -> Vec<Measured> {
    let timing =
        Criterion::default().warm_up_time(Duration::from_millis(50)).measurement_time(Duration::from_millis(200));
    let mut criterion = timing.sample_size(10).nresamples(1001).configure_from_args();
    let cases: Vec<Case> = cases.collect();
    let results: Vec<Measured> =
        cases.chunk_by(|a, b| a.work == b.work).flat_map(|rivals| compare(&mut criterion, rivals)).collect();
    println!("{}", table(&results));
    results
}

fn compare(criterion: &mut Criterion, rivals: &[Case]) -> Vec<Measured> {
    let mut group = criterion.benchmark_group(&rivals[0].work);
    group.sampling_mode(SamplingMode::Flat);
    let mut runs: Vec<Run> = rivals.iter().map(|_| Run::default()).collect();
    for turn in 1..=TURNS {
        for (case, Run { trial, samples }) in rivals.iter().zip(&mut runs) {
            group.bench_function(BenchmarkId::new(case.contender, turn), |bencher| {
                let trial = trial.get_or_insert_with(&case.build);
                let mut batch = |_: u64| {
                    let (time, units) = trial.batch();
                    samples.push(time.as_secs_f64() * 1e9 / units as f64);
                    time
                };
                bencher.iter_custom(|batches| (0..batches).map(&mut batch).sum());
            });
        }
    }
    let median = |(case, Run { mut samples, .. }): (&Case, Run)| {
        samples.sort_by(f64::total_cmp);
        let nanos = *samples.get(samples.len() / 2)?;
        Some(Measured { work: case.work.clone(), contender: case.contender, nanos })
    };
    rivals.iter().zip(runs).filter_map(median).collect()
}

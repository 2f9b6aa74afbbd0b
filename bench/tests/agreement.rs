//! The contenders do the same work.

use twixt_bench::plan::{Curves, plan};
use twixt_bench::trial::Case;
use twixt_bench::{bulk, churn, growth, real_work, scaling, small_game};

const COUNT: usize = 2000;

fn output(case: &Case) -> Vec<f32> {
    let mut trial = (case.build)();
    trial.batch();
    trial.output()
}

#[test]
fn outputs_agree() {
    let cases: Vec<Case> =
        [bulk::cases(COUNT), real_work::comparable_cases(COUNT), small_game::cases()].into_iter().flatten().collect();
    for cases in cases.chunk_by(|a, b| a.work == b.work).filter(|cases| cases.len() > 1) {
        let expected = output(&cases[0]);
        let curves = plan(expected.len(), Curves::Mixed);
        for case in &cases[1..] {
            let actual = output(case);
            assert!(!actual.is_empty() && actual.len() == expected.len(), "{case:?}");
            for (index, (actual, expected)) in actual.iter().zip(&expected).enumerate() {
                // Values span 100, and the others keep time in an `f32`.
                assert!(
                    (actual - expected).abs() < 0.05,
                    "{case:?}: {actual}, not {expected}, at {}",
                    curves[index].easing()
                );
            }
        }
    }
}

#[test]
fn the_other_cases_run() {
    let sized = [churn::cases, growth::cases, real_work::cases, scaling::cases];
    for case in sized.into_iter().flat_map(|cases| cases(COUNT)).chain(small_game::looping_cases()) {
        assert!((case.build)().batch().1 > 0, "{case:?}");
    }
}

//! Scripts. A unit is one `await`, or one answer in a replay.

use twixt::prelude::*;

use crate::trial::{Case, Once, Trial};

const AWAITS: usize = 3000;

/// One round takes 10 ms, and has three awaits.
async fn patrol(s: Script<f32>) {
    for _ in 0..AWAITS / 3 {
        let here = s.call(|x, _| *x).await;
        s.play(prop!(f32).to(here + 1.0, millis(5))).await;
        s.wait(millis(5)).await;
    }
}

fn run_to_last_round(anim: &mut Animator<f32>) {
    (1..AWAITS / 3).for_each(|_| _ = anim.update(&mut 0.0, millis(10)));
}

fn awaits() -> impl Trial {
    let prepare = |anim: &mut Animator<f32>| {
        anim.clear();
        anim.run(patrol);
    };
    Once { state: Animator::new(), units: AWAITS, prepare, work: run_to_last_round }
}

fn replay() -> impl Trial {
    let mut original = Animator::new();
    original.run(patrol);
    run_to_last_round(&mut original);
    let prepare = move |copy: &mut Animator<f32>| copy.clone_from(&original);
    Once {
        state: Animator::new(),
        units: AWAITS,
        prepare,
        work: |copy: &mut Animator<f32>| _ = copy.update(&mut 0.0, millis(5)),
    }
}

/// Every case.
pub fn cases() -> Vec<Case> {
    vec![Case::new("A script's await", "twixt", awaits), Case::new("An answer in a script's replay", "twixt", replay)]
}

//! Tweens that start and end, and snapshots.

use fastrand::Rng;
use tween::{QuadInOut, Tweener};
use twixt::prelude::*;

use crate::peers::branchless_quad;
use crate::plan::{Curves, animate, plan};
use crate::trial::{Case, DT, Frames, Once, Trial};

type Values = Vec<f32>;

/// Long enough for every tween to have started anew twice.
const WARM_UP: usize = 400;

struct Swarm {
    values: Values,
    random: Rng,
    /// The least length of a leg, in milliseconds. The most is three times that.
    shortest: i64,
}

impl Swarm {
    fn new(count: usize, shortest: i64) -> Self {
        Self { values: vec![0.0; count], random: Rng::with_seed(1), shortest }
    }
}

fn next_leg(random: &mut Rng, shortest: i64) -> (f32, i64) {
    (random.f32() * 100.0, random.i64(shortest..3 * shortest))
}

fn wander(anim: &mut Animator<Swarm>, index: usize, (goal, ms): (f32, i64)) {
    let leg = prop!(Swarm.values[index]).to(goal, millis(ms)).ease(Easing::InOutQuad);
    anim.play(leg.on_complete(move |swarm, cx| wander(cx, index, next_leg(&mut swarm.random, swarm.shortest))));
}

fn twixt_steady(count: usize, shortest: i64) -> impl Trial {
    let (mut anim, mut swarm) = (Animator::new(), Swarm::new(count, shortest));
    (0..count).for_each(|index| wander(&mut anim, index, next_leg(&mut swarm.random, swarm.shortest)));
    Frames::steady(anim, swarm, count, WARM_UP, |anim, swarm| _ = anim.update(swarm, secs(DT)))
}

fn tween_steady(count: usize, shortest: i64, quad: impl tween::Tween<f32> + Copy + 'static) -> impl Trial {
    let leg = move |from: f32, (goal, ms): (f32, i64)| Tweener::new(from, goal, ms as f32 / 1000.0, quad);
    let mut swarm = Swarm::new(count, shortest);
    let tweeners: Vec<_> = (0..count).map(|_| leg(0.0, next_leg(&mut swarm.random, swarm.shortest))).collect();
    Frames::steady(tweeners, swarm, count, WARM_UP, move |tweeners, swarm| {
        for (tweener, value) in tweeners.iter_mut().zip(&mut swarm.values) {
            *value = tweener.move_by(DT);
            if tweener.is_finished() {
                *tweener = leg(*value, next_leg(&mut swarm.random, swarm.shortest));
            }
        }
    })
}

/// Both `play` and the update in which each tween claims its property, reads its start and is first written.
fn starting(count: usize) -> impl Trial {
    let plan = plan(count, Curves::Mixed);
    Once {
        state: (Animator::new(), vec![0.0_f32; count]),
        units: count,
        prepare: |(anim, values): &mut (Animator<Values>, Values)| _ = anim.update(values, secs(4.0)),
        work: move |(anim, values): &mut (Animator<Values>, Values)| {
            for (index, tween) in plan.iter().enumerate() {
                anim.play(prop!(Values[index]).to(tween.to, tween.length).ease(tween.easing()));
            }
            anim.update(values, secs(DT));
        },
    }
}

fn snapshot(count: usize) -> impl Trial {
    let anim = animate(&plan(count, Curves::Mixed), &mut vec![0.0; count], |anim, index, tween| {
        anim.play(prop!(Values[index]).to(tween.to, tween.length).ease(tween.easing()))
    });
    Frames::steady(anim.clone(), anim, count, 1, |snapshot, anim| snapshot.clone_from(anim))
}

/// The cases, with `count` for the usual 100,000.
pub fn cases(count: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for (work, count, shortest) in [
        ("10,000 short ones start anew on completion", count / 10, 500),
        ("10,000 start anew on completion", count / 10, 1000),
        ("start anew on completion", count, 1000),
    ] {
        cases.push(Case::new(work, "twixt", move || twixt_steady(count, shortest)));
        cases.push(Case::new(work, "tween", move || tween_steady(count, shortest, QuadInOut)));
        cases.push(Case::new(work, "tween with no branch", move || tween_steady(count, shortest, branchless_quad)));
    }
    cases.push(Case::new("starting", "twixt", move || starting(count)));
    cases.push(Case::new("snapshot", "twixt", move || snapshot(count)));
    cases
}

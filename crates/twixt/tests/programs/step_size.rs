//! Rule 1: however the same time is cut into updates, values and events are the same.

use crate::program::{World, assert_same_log, seeds};
use fastrand::Rng;
use twixt::prelude::*;

/// Runs a program, cutting each stretch of time between its own actions with `cut`.
fn run(seed: u64, mut cut: impl FnMut(Span) -> Span) -> World {
    let (mut world, mut anim) = (World::new(seed, false), Animator::new());
    world.is_exact = true;
    for _ in 0..8 {
        (0..=world.below(5)).for_each(|_| world.act(&mut anim, None));
        let mut left = world.span() * (world.below(4) as i64 + 1);
        while left > Span::ZERO {
            let step = cut(left).min(left);
            let report = world.step(&mut anim, step);
            // Rule 9's cuts do depend on the step.
            world.log.extend(report.cut_short.then(|| "cut".to_owned()));
            left -= step;
        }
        world.log.push(world.values());
    }
    world
}

#[test]
fn random_programs_do_not_depend_on_the_step() {
    let mut events = 0;
    // The last follows a flipbook that has ended, beside what an earlier `follow` has left.
    for seed in seeds(200).chain([5545]) {
        let whole = run(seed, |left| left);
        assert!(!whole.log.contains(&"cut".to_owned()), "seed {seed}");
        let mut random = Rng::with_seed(seed);
        assert_same_log(&whole, &run(seed, |_| Span::from_flicks(random.i64(0..100_000_000))), seed);
        // These land exactly on events.
        assert_same_log(&whole, &run(seed, |_| millis(50 * random.i64(0..3))), seed);
        events += whole.log.iter().filter(|line| line.contains(" at ")).count();
    }
    assert!(events > 34 * seeds(200).count(), "the programs made only {events} callbacks");
}

/// Passes that are skipped in a long step must leave what playing them all would.
#[test]
fn skipped_passes_change_nothing() {
    let run = |step: i64| {
        let (mut world, mut anim) = (World::new(1, false), Animator::new());
        let number = |i: usize| prop!(World.numbers[i]);
        let inner = number(0).to(9.0, millis(2)).then(number(1).by(3.0, millis(1))).yoyo().times(3001);
        anim.play(inner.then(number(0).by(1.0, millis(5))).times(7).gap(millis(3)).on_complete(|world, cx| {
            world.log.push(format!("done at {}", cx.now()));
        }));
        anim.play(all((number(2).to(0.0, millis(7)), wait(millis(8)))).ping_pong().forever());
        anim.every(millis(12_345), |world, cx| {
            cx.sync(world);
            world.log.push(world.values());
        });
        anim.play(number(2).by(1.0, millis(500)).delay(millis(40_003)));
        (0..70_000 / step).for_each(|_| _ = anim.update(&mut world, millis(step)));
        world.log.push(world.values());
        world
    };
    let fine = run(1);
    assert!(fine.log.contains(&"done at 63074ms".to_owned()), "{:?}", fine.log);
    assert_same_log(&fine, &run(70_000), 0);
    assert_same_log(&fine, &run(7_000), 0);
}

//! Plain tweens and timers; and springs, retargeting, shakes, keys and paths, plain and on a property.

use crate::support::*;
use twixt::prelude::*;
use twixt::{Keyframe, Motion, Timer};

#[test]
fn a_plain_tween_pauses_stops_and_restarts() {
    let mut tween = Tween::new(0.0, 100.0, millis(100)).stopped();
    assert_eq!((tween.update(millis(50)), tween.status()), (0.0, Status::Stopped));
    assert!(tween.start() && !tween.start());
    tween.update(millis(25));
    assert!(tween.pause());
    assert_eq!(
        (tween.update(millis(50)), tween.elapsed(), tween.remaining(), tween.progress()),
        (25.0, millis(25), millis(75), 0.25)
    );
    assert!(tween.start());
    assert_eq!(tween.update(millis(25)), 50.0);
    assert!(tween.stop() && !tween.stop());
    assert_eq!(tween.update(millis(25)), 50.0);
    tween.start();
    assert_eq!((tween.update(millis(500)), tween.status(), tween.count()), (100.0, Status::Completed, 1));
    tween.reverse();
    assert_eq!([75, 75].map(|ms| tween.update(millis(ms))), [25.0, 0.0]);
    tween.restart();
    let copy = tween;
    tween.seek(millis(75));
    assert_eq!((tween.value(), copy.value()), (75.0, 0.0));
}

#[test]
fn a_new_length_keeps_the_value_and_the_count() {
    let mut tween = Tween::new(0.0, 100.0, millis(100)).delay(millis(10)).gap(millis(20)).forever();
    assert_eq!((tween.update(millis(275)), tween.count()), (25.0, 2));
    tween.set_length(millis(1000));
    assert_eq!((tween.value(), tween.count(), tween.update(millis(250))), (25.0, 2, 50.0));
    assert!(tween.complete());
    assert_eq!((tween.value(), tween.count()), (100.0, 3));
}

#[test]
fn a_plain_timer_counts_and_changes_its_period() {
    let mut timer = Timer::every(millis(100)).times(4);
    assert_eq!([250, 10].map(|ms| timer.update(millis(ms))), [2, 0]);
    timer.set_period(millis(80));
    assert_eq!([19, 1, 1000].map(|ms| timer.update(millis(ms))), [0, 1, 1]);
    assert_eq!((timer.status(), timer.count()), (Status::Completed, 4));
    timer.start();
    assert_eq!((timer.count(), timer.update(millis(80))), (0, 1));
    assert_eq!(Timer::every(millis(100)).immediately().update(Span::ZERO), 1);
}

#[test]
fn plain_values_survive_wild_input() {
    let spans = [Span::ZERO, Span::MAX, -Span::MAX, Span::from_flicks(1), secs(3e7), secs(f32::NAN), millis(7)];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let passes = random.choice([0, 1, 3, u32::MAX]).unwrap();
        let mut span = || random.choice(spans).unwrap();
        let tween = Tween::new(1.0_f32, 2.0, span()).delay(span()).gap(span()).times(passes).yoyo();
        let (mut tween, mut timer) =
            (if passes == 3 { tween.forever() } else { tween }, Timer::every(span()).delay(span()));
        for _ in 0..12 {
            match span().as_flicks() % 5 {
                0 => (tween.set_length(span()), timer.set_period(span())),
                1 => (tween.seek(span()), timer.seek(span())),
                2 => (tween.reverse(), _ = timer.complete()),
                _ => (_ = tween.complete(), _ = timer.start()),
            };
            timer.update(span());
            assert!((1.0..=2.0).contains(&tween.update(span())), "{tween:?}");
            assert!(
                [tween.progress(), timer.progress()].iter().all(|done| (0.0..=1.0).contains(done)),
                "{tween:?} {timer:?}"
            );
            assert!(tween.remaining().min(timer.remaining()) >= Span::ZERO);
        }
    }
}

/// Positions each millisecond, by fourth-order Runge-Kutta in steps of 10 µs. `goal` is a function of the millisecond.
fn integrate(
    [stiffness, damping, mass]: [f64; 3],
    start: [f64; 2],
    ms: usize,
    goal: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let (mut state, h) = (start, 1e-5);
    let each = |ms: usize| {
        let slope = |[x, v]: [f64; 2]| [v, (stiffness * (goal(ms) - x) - damping * v) / mass];
        let along = |state: [f64; 2], slope: [f64; 2], by: f64| [0, 1].map(|i| state[i] + slope[i] * by);
        for _ in 0..100 {
            let a = slope(state);
            let b = slope(along(state, a, h / 2.0));
            let c = slope(along(state, b, h / 2.0));
            let d = slope(along(state, c, h));
            state = along(state, [0, 1].map(|i| a[i] + 2.0 * b[i] + 2.0 * c[i] + d[i]), h / 6.0);
        }
        state[0]
    };
    (0..ms).map(each).collect()
}

const CONSTANTS: [[f64; 3]; 5] =
    [[170.0, 5.0, 1.0], [100.0, 20.0, 1.0], [100.0, 19.999, 1.0], [100.0, 20.001, 1.0], [300.0, 200.0, 2.5]];

fn physical(constants: [f64; 3]) -> Spring {
    Spring::physical(constants[0] as f32, constants[1] as f32, constants[2] as f32)
}

#[test]
fn springs_agree_with_integration_and_settle_on_time() {
    for constants in CONSTANTS {
        let spring = physical(constants);
        let length = spring.settle_time().as_millis() as usize;
        let mut tween = Tween::spring(0.0_f32, 100.0, spring);
        let expected = integrate(constants, [0.0; 2], length, |_| 100.0);
        for expected in &expected[..length - 1] {
            assert!(
                (f64::from(tween.update(millis(1))) - expected).abs() < 1e-3,
                "{constants:?} at {}",
                tween.elapsed()
            );
        }
        assert!((expected[length - 1] - 100.0).abs() < 0.01);
        assert_eq!((tween.update(millis(1)), tween.status()), (100.0, Status::Completed));
    }
}

#[test]
fn a_spring_chases_a_goal_that_moves_every_frame() {
    let goal = |ms: usize| ((ms / 16) as f64 / 9.0).sin() * 100.0;
    for constants in CONSTANTS {
        let (spring, expected) = (physical(constants), integrate(constants, [0.0; 2], 1600, goal));
        let (mut rig, _) = Rig::playing(Y.spring_to(0.0, spring));
        let mut plain = Tween::spring(0.0, 0.0, spring);
        for ms in (0..1600).step_by(16) {
            let goal = goal(ms) as f32;
            rig.anim.play(X.spring_to(goal, spring));
            assert!(rig.anim.retarget(Y, goal) && plain.retarget(goal));
            for value in [rig.step(16).x, rig.game.y, plain.update(millis(16))] {
                assert!((f64::from(value) - expected[ms + 15]).abs() < 1e-3, "{constants:?} at {ms} ms");
            }
        }
    }
}

#[test]
fn a_spring_takes_the_velocity_of_a_tween() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(1000)).ease(Easing::InQuad));
    rig.step(500);
    rig.anim.play(X.spring_to(25.0, physical(CONSTANTS[0])));
    let expected = integrate(CONSTANTS[0], [25.0, 100.0], 100, |_| 25.0)[99];
    assert!(expected > 30.0 && (f64::from(rig.step(100).x) - expected).abs() < 1e-3);
}

#[test]
fn bad_spring_parameters_are_clamped() {
    let wild = [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, 1.0, 1e30];
    let physical = wild.iter().flat_map(|&k| wild.iter().flat_map(move |&c| wild.map(|m| Spring::physical(k, c, m))));
    for spring in physical.chain(wild.map(|wild| Spring::new(secs(wild), wild))) {
        let mut tween = Tween::spring(0.0_f32, 1.0, spring);
        assert!((0.0..=2.0).contains(&tween.update(millis(3))), "{spring:?}");
        tween.seek(spring.settle_time());
        assert_eq!(tween.value(), 1.0, "{spring:?}");
    }
}

#[test]
fn a_new_goal_never_makes_a_jump() {
    for easing in Easing::PENNER {
        for ms in (50..1000).step_by(100) {
            let mut tween = Tween::new(0.0_f32, 100.0, millis(1000)).ease(easing);
            let before = tween.update(millis(ms));
            tween.retarget(-100.0);
            assert_eq!(tween.value(), before, "{easing}");
            assert!((ms..1000).all(|_| tween.update(millis(1)).abs() < 400.0), "{easing} at {ms} ms");
            assert_eq!((tween.value(), tween.status()), (-100.0, Status::Completed), "{easing}");
        }
    }
}

#[test]
fn a_speed_gives_the_length() {
    let point = |x, y| Point { x, y };
    assert_eq!(Tween::at_speed(point(0.0, 0.0), point(30.0, 40.0), 100.0).length(), millis(500));
    let leg = |x, y| prop!(Game.pos).to_at_speed(point(x, y), 100.0);
    let (mut rig, _) = Rig::playing(leg(30.0, 40.0).then(leg(30.0, 60.0)).on_complete(note("there")));
    assert_eq!([250, 350, 500].map(|ms| rig.step(ms).pos), [point(15.0, 20.0), point(30.0, 50.0), point(30.0, 60.0)]);
    assert_eq!(rig.log(), "there@700");
    assert_eq!([0.0, -1.0, f32::NAN].map(|speed| Rig::playing(X.to_at_speed(5.0, speed)).0.step(0).x), [5.0; 3]);
}

#[test]
fn a_shake_sits_on_tweens_and_on_the_games_own_writes() {
    let mut alone = Tween::shake(0.0, 2.0, millis(500)).seed(3);
    let (mut rig, _) = Rig::playing(all([X, Y, prop!(Game.pos.x)].map(|prop| prop.shake(2.0, millis(500)).seed(3))));
    rig.anim.play(X.to(60.0, millis(600)));
    for frame in 1..=60 {
        rig.game.y = 7.0 * frame as f32;
        rig.anim.unshake(&mut rig.game);
        rig.game.pos.x += 0.5;
        rig.step(10);
        let offset = alone.update(millis(10));
        for (value, rate) in [(rig.game.x, 1.0), (rig.game.y, 7.0), (rig.game.pos.x, 0.5)] {
            assert_near(value, rate * frame as f32 + offset);
        }
    }
    assert_eq!((rig.game.x, rig.game.y, rig.game.pos.x), (60.0, 420.0, 30.0));
}

#[test]
fn a_punch_reaches_its_strength_and_a_stopped_one_leaves_nothing() {
    let (mut rig, id) = Rig::playing(X.punch(4.0, millis(500)));
    rig.game.x = 0.1;
    assert_near(rig.step(50).x, 4.1);
    assert!(rig.step(100).x < -1.0);
    rig.anim.stop(id);
    assert_eq!(rig.step(0).x, 0.1);
}

/// The values every 50 ms, which a plain tween, a property and a timeline's child must agree on.
fn everywhere<M: Motion<f32>>(mut plain: Tween<f32, M>, animation: impl Into<Anim<Game>>) -> [f32; 8] {
    let animation = animation.into();
    let mut rigs = [animation.clone(), all((animation, wait(millis(1))))].map(|animation| Rig::playing(animation).0);
    [(); 8].map(|()| {
        let value = plain.update(millis(50));
        assert_eq!(rigs.each_mut().map(|rig| rig.step(50).x), [value; 2]);
        value
    })
}

#[test]
fn keys_ease_each_segment() {
    let keys = [
        Keyframe::new(millis(100), 8.0),
        Keyframe::new(millis(100), 16.0),
        Keyframe::new(millis(300), 0.0).ease(Easing::InQuad),
    ];
    let values = everywhere(Tween::keys(0.0, keys), X.keys([keys[2], keys[0], keys[1]]));
    assert_eq!(values, [4.0, 16.0, 15.0, 12.0, 7.0, 0.0, 0.0, 0.0]);
    assert_eq!(everywhere(Tween::keys(0.0, []), X.keys(Vec::<Keyframe<f32>>::new())), [0.0; 8]);
}

#[test]
fn stepped_values_do_not_blend() {
    let values = everywhere(Tween::stepped(0.0, [1.0, 2.0, 3.0], millis(100)), X.stepped([1.0, 2.0, 3.0], millis(100)));
    assert_eq!(values, [1.0, 2.0, 2.0, 3.0, 3.0, 3.0, 3.0, 3.0]);
    let (mut rig, _) = Rig::playing(prop!(Game.flag).stepped([true, false], millis(100)).forever());
    assert_eq!([50, 100, 100].map(|ms| rig.step(ms).flag), [true, false, true]);
}

#[test]
fn a_spline_passes_through_its_points() {
    // Half way between two inner points, Catmull-Rom gives (-a + 9b + 9c - d) / 16.
    let points = [16.0, 48.0, 0.0, 32.0];
    let values = everywhere(Tween::spline(0.0, points, millis(400)), X.spline(points, millis(400)));
    assert_eq!(values[1..], [16.0, 36.0, 48.0, 24.0, 0.0, 11.0, 32.0]);
}

#[test]
fn a_path_is_followed_at_constant_speed() {
    let circle = kurbo::Circle::new((0.0, 0.0), 100.0);
    let mut plain = Tween::along(Point::default(), &circle, millis(800));
    let (mut rig, _) = Rig::playing(prop!(Game.pos).along(&circle, millis(800)));
    for eighth in 1..=8 {
        let (at, (sin, cos)) = (rig.step(100).pos, (eighth as f32 * std::f32::consts::FRAC_PI_4).sin_cos());
        assert!(at == plain.update(millis(100)) && (at.x - 100.0 * cos).hypot(at.y - 100.0 * sin) < 0.01, "{at:?}");
    }
    let line = |to: (f64, f64)| {
        Tween::along([1.0; 3], &kurbo::CubicBez::new((0.0, 0.0), (0.0, 0.0), (0.0, 0.0), to), millis(100))
    };
    assert_near(line((8.0, 0.0)).update(millis(25))[0], 2.0);
    assert_eq!(
        [f64::NAN, 1e300, 0.0].map(|x| line((x, 0.0)).update(millis(25))),
        [[1.0; 3], [1.0; 3], [0.0, 0.0, 1.0]]
    );
}

#[test]
fn keys_may_come_in_any_order() {
    let keys = [(300, 6.0), (100, 8.0), (200, 2.0), (100, 4.0)].map(|(ms, value)| Keyframe::new(millis(ms), value));
    assert_eq!(everywhere(Tween::keys(0.0, keys), X.keys(keys)), [4.0, 4.0, 3.0, 2.0, 4.0, 6.0, 6.0, 6.0]);
}

#[test]
fn a_fling_sets_out_with_its_own_velocity() {
    let (spring, expected) =
        (physical(CONSTANTS[0]), |velocity| integrate(CONSTANTS[0], [0.0, velocity], 100, |_| 10.0)[99]);
    let values =
        everywhere(Tween::spring(0.0, 10.0, spring).velocity(-300), X.spring_to(10.0, spring).velocity(-300.0));
    assert!((f64::from(values[1]) - expected(-300.0)).abs() < 1e-3);
    for velocity in [0.0, f32::NAN] {
        let (mut rig, _) = Rig::playing(X.from_to(-50.0, 50.0, secs(1.0)));
        rig.step(500);
        rig.anim.play(X.spring_to(10.0, spring).velocity(velocity));
        assert!((f64::from(rig.step(100).x) - expected(0.0)).abs() < 1e-3);
    }
    let mut coin = Tween::spring(glam032::Quat::IDENTITY, glam032::Quat::IDENTITY, spring).velocity([0.0, 9.0, 0.0]);
    assert_near(coin.update(millis(1) / 10).to_scaled_axis().y * 100.0, 0.089_98);
}

#[test]
fn the_same_goal_changes_nothing_and_a_near_one_little() {
    for easing in
        Easing::PENNER.into_iter().chain(["ease", "cubic-bezier(.3, -1, .6, 2)"].map(|text| text.parse().unwrap()))
    {
        for (ms, goal) in (50..1000).step_by(75).zip([100.0, 101.0].into_iter().cycle()) {
            let mut plain = Tween::new(0.0_f32, 100.0, secs(1.0)).ease(easing);
            let (mut row, mut anim) = ([0.0; 8], Animator::new());
            (0..8).for_each(|i| _ = anim.play(prop!([f32; 8][i]).to(100.0, secs(1.0)).ease(easing)));
            anim.update(&mut row, millis(ms));
            plain.update(millis(ms));
            let mut unchanged = plain;
            assert!(plain.retarget(goal) && (0..8).all(|i| anim.retarget(prop!([f32; 8][i]), goal)));
            for _ in 0..50 {
                anim.update(&mut row, millis(20));
                let (value, was) = (plain.update(millis(20)), unchanged.update(millis(20)));
                assert!(
                    row == [value; 8] && (value - was).abs() <= 2.0 * (goal - 100.0),
                    "{easing} at {ms}: {value} {was}"
                );
            }
        }
    }
}

#[test]
fn time_that_runs_back_to_the_start_ends_before_a_jump_there() {
    for easing in ["step-start", "steps(3, jump-both)", "linear(0 0%, 0.5 0%, 1)"].map(|text| text.parse().unwrap()) {
        let (plain, tween) = (Tween::new(0.0, 100.0, millis(100)).ease(easing), X.to(100.0, millis(100)).ease(easing));
        assert_eq!(everywhere(plain.yoyo().times(2), tween.clone().yoyo().times(2))[7], 0.0);
        let key = [Keyframe::new(millis(100), 100.0).ease(easing)];
        assert_eq!(everywhere(Tween::keys(0.0, key).yoyo().times(2), all((X.keys(key),)).yoyo().times(2))[7], 0.0);

        let (mut plain, (mut rig, id)) = (plain, Rig::playing(tween));
        assert!(plain.update(Span::ZERO) > 0.0 && plain.update(millis(50)) == rig.step(50).x);
        plain.reverse();
        rig.anim.reverse(id);
        assert_eq!((plain.update(millis(90)), rig.step(90).x), (0.0, 0.0));
    }
}

#[test]
fn a_steady_shake_neither_fades_nor_repeats() {
    let mut plain = Tween::shake(0.0_f32, 4.0, millis(200)).steady().seed(2).forever();
    let (mut rig, id) = Rig::playing(X.shake(4.0, millis(200)).seed(2).steady().forever());
    let values: Vec<f32> =
        (0..2000).map(|_| plain.update(millis(1))).inspect(|&x| assert_eq!(x, rig.step(1).x)).collect();
    assert!(values.chunks(100).all(|half| half.iter().any(|x| x.abs() >= 2.0)), "it fades");
    assert!(values.windows(2).all(|step| (step[1] - step[0]).abs() < 0.31), "it jumps");
    assert!(values.chunks(200).skip(1).all(|pass| pass != &values[..200]), "it repeats");
    rig.anim.stop(id);
    assert_eq!(rig.step(0).x, 0.0);
}

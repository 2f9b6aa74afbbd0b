//! `follow` keeps up with a goal that moves, lands on one that stops, and then does nothing.

use std::fmt::Debug;

use fastrand::Rng;
use glam032::Quat;
use twixt::prelude::*;
use twixt::{Data, Degrees, Oklab, StepPosition};

use crate::program::seeds;

#[derive(Clone, Copy, Debug)]
struct Case {
    hz: u32,
    /// The goal only moves in every so many frames.
    every: u32,
    /// A tween, a tween by speed or a spring, for the animator; and then a plain tween and a plain spring.
    motion: u8,
    easing: Easing,
    length: Span,
    delay: Span,
    has_callback: bool,
}

impl Case {
    fn draw(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let others = [
            Easing::steps(4, StepPosition::End),
            Easing::cubic_bezier(0.9, 0.0, 0.1, 1.0),
            Easing::Custom(|t| t * t * t),
        ];
        Self {
            hz: random.choice([30, 60, 75, 144, 240]).unwrap(),
            every: random.choice([1, 1, 1, 2, 5]).unwrap(),
            motion: random.choice([0, 0, 0, 1, 1, 2, 3, 3, 4]).unwrap(),
            easing: random.choice([&Easing::PENNER[..], &others].concat()).unwrap(),
            length: millis(random.i64(100..500)),
            delay: millis(random.choice([0, 0, 50, 300]).unwrap()),
            has_callback: random.bool(),
        }
    }
}

/// A path from 0 to 1, how far along that a field is, and how long it is.
type Route<F> = (fn(f32) -> F, fn(F) -> f32, f32);

/// The goal goes along the path in six seconds.
fn chase<F: Copy + Debug + PartialEq + From<T> + Into<T> + 'static, T: twixt::Lerp + Data>(
    seed: u64,
    prop: Prop<F, T>,
    (path, way, size): Route<F>,
) {
    let case @ Case { hz, every, motion, easing, length, delay, has_callback } = Case::draw(seed);
    let (mut field, mut anim, spring) = (path(0.0), Animator::<F>::new(), Spring::new(length, 0.0));
    let mut tween = Tween::new(field.into(), field.into(), length).ease(easing).delay(delay);
    let mut sprung = Tween::spring(field.into(), field.into(), spring).delay(delay);
    let mut frame = |field: &mut F, goal: F| {
        macro_rules! follow {
            ($tween:expr) => {
                anim.follow(if has_callback { $tween.on_end(|_, _| {}) } else { $tween }.delay(delay))
            };
        }
        let (goal, step) = (goal.into(), Span::frames_at(1, hz));
        match motion {
            0 => follow!(prop.to(goal, length).ease(easing)),
            1 => follow!(prop.to_at_speed(goal, size / 2.0).ease(easing)),
            2 => follow!(prop.spring_to(goal, spring)),
            3 => *field = (tween.follow(goal), tween.update(step)).1.into(),
            _ => *field = (sprung.follow(goal), sprung.update(step)).1.into(),
        }
        anim.update(field, step);
        anim.len()
            + usize::from(motion == 3 && tween.status().is_active())
            + usize::from(motion == 4 && sprung.status().is_active())
    };

    // A straight line falls behind by its length. Some easings first pull back, and rounding adds a hundredth.
    let pull = (0..100).map(|t| 1.0 - easing.apply(t as f32 / 100.0)).fold(1.0, f32::max);
    let most_behind =
        (length * 1.5_f32 + delay + Span::frames_at(2 * i64::from(every), hz)).as_secs_f32() * pull / 6.0 + 0.01;
    for count in 0..=6 * hz {
        let goal = (count - count % every) as f32 / (6 * hz) as f32;
        frame(&mut field, path(goal));
        assert!(
            (goal - way(field)).abs() <= most_behind,
            "seed {seed}: {field:?} is far from {:?}, in {case:?}",
            path(goal)
        );
    }
    let busy = (0..2 * hz).map(|_| frame(&mut field, path(1.0))).last();
    assert_eq!((field, busy), (path(1.0), Some(0)), "seed {seed}: {case:?}");
    let at_rest = allocation_counter::measure(|| (0..5).for_each(|_| assert_eq!(frame(&mut field, path(1.0)), 0)));
    assert_eq!(at_rest.count_total, 0, "seed {seed}: {case:?}");
}

#[test]
fn follow_arrives() {
    for seed in seeds(140) {
        match seed % 7 {
            0 => chase(seed, prop!(f32), (|t| 5000.0 + 300.0 * t, |x| (x - 5000.0) / 300.0, 300.0)),
            1 => chase(seed, prop!(u8), (|t| 250 - (200.0 * t) as u8, |x| (250.0 - f32::from(x)) / 200.0, 200.0)),
            2 => {
                let path = |t: f32| [(300.0 * t) as i32, (100.0 * (3.0 * t).sin()) as i32];
                chase(seed, prop!([i32; 2]), (path, |at| at[0] as f32 / 300.0, 400.0));
            }
            3 => chase(seed, prop!(f32 as Degrees), (|t| 170.0 * t, |angle| angle / 170.0, 170.0)),
            4 => chase(seed, prop!(Quat), (|t| Quat::from_rotation_z(2.0 * t), |turn| turn.z.atan2(turn.w), 2.0)),
            5 => {
                let path = |t: f32| [40 + (200.0 * t) as u8, 30 + (100.0 * t) as u8, 20, 255];
                chase::<_, Oklab>(
                    seed,
                    prop!([u8; 4] as Oklab),
                    (path, |tint| (f32::from(tint[0]) - 40.0) / 200.0, 0.6),
                );
            }
            _ => chase(seed, prop!(i64), (|t| (-1e9 * t) as i64, |x| x as f32 / -1e9, 1e9)),
        }
    }
}

/// What was played before it acts as if an update of no time had come between.
#[test]
fn follow_respects_what_was_played_before_it_in_the_frame() {
    type Pos = [f32; 2];
    for seed in seeds(100) {
        let run = |updates_between: bool| {
            let (mut random, mut pos, mut anim) = (Rng::with_seed(seed), [0.0; 2], Animator::<Pos>::new());
            let (Case { easing, length, delay, .. }, x) = (Case::draw(seed), prop!(Pos[0]));
            let frame = |_| {
                let [goal, other] = [(); 2].map(|()| random.i8(0..3) as f32 * 100.0);
                match random.u8(..12) {
                    0 => _ = anim.play(x.set(other)),
                    1 => _ = anim.play(prop!(Pos).set([other; 2])),
                    2 => _ = anim.play(x.set(other).then(x.by(7.0, millis(20)))),
                    3 => _ = anim.stop_prop(x),
                    _ => {}
                }
                updates_between.then(|| anim.update(&mut pos, Span::ZERO));
                match seed % 2 {
                    0 => anim.follow(x.to(goal, length).ease(easing)),
                    _ => anim.follow(x.spring_to(goal, Spring::new(length + delay, 0.2))),
                }
                anim.update(&mut pos, frames(1));
                pos[0]
            };
            (0..60).map(frame).collect::<Vec<_>>()
        };
        let (together, apart) = (run(false), run(true));
        assert!(
            together.iter().zip(&apart).all(|(a, b)| (a - b).abs() < 1e-2),
            "seed {seed}:\n{together:?}\n{apart:?}"
        );
    }
}

#[test]
fn several_goals_in_one_frame_do_not_put_a_delay_off() {
    let (mut x, mut anim) = (0.0, Animator::<f32>::new());
    for frame in 0..120 {
        for goal in [frame as f32 - 0.5, frame as f32] {
            anim.follow(prop!(f32).to(goal, millis(200)).ease(Easing::InOutQuad).delay(millis(300)));
        }
        anim.update(&mut x, frames(1));
    }
    assert!((119.0 - 12.0..119.0).contains(&x), "{x}");
}

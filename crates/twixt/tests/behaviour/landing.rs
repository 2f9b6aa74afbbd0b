//! `follow` on a property whose setter rounds or clamps, so that its goal is never read back.

use twixt::Registry;
use twixt::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
struct Mixer {
    percent: u8,
    writes: u32,
    arrivals: u32,
}

const VOLUME: Prop<Mixer, f32> = Prop::get_set(
    "volume",
    |mixer| f32::from(mixer.percent) / 100.0,
    |mixer, volume| (mixer.percent, mixer.writes) = ((volume.clamp(0.0, 1.0) * 100.0).round() as u8, mixer.writes + 1),
);

fn arrive(mixer: &mut Mixer, _: &mut Cx<Mixer>) {
    mixer.arrivals += 1;
}

fn follow(anim: &mut Animator<Mixer>, motion: u8, goal: f32) {
    match motion {
        0 => anim.follow(VOLUME.to(goal, millis(200)).on_complete(arrive)),
        1 => anim.follow(VOLUME.to(goal, Span::ZERO).keep()),
        2 => anim.follow(VOLUME.to_at_speed(goal, 5.0).delay(millis(50))),
        _ => anim.follow(VOLUME.spring_to(goal, Spring::new(millis(200), 0.2))),
    }
}

#[test]
fn it_rests_until_the_goal_or_the_value_changes() {
    for (motion, updates) in (0..4).flat_map(|motion| [(motion, 1), (motion, 3)]) {
        let (mut mixer, mut anim) = (Mixer::default(), Animator::new());
        for (round, (goal, percent)) in (1..).zip([(0.333, 33), (0.333, 33), (1.5, 100), (0.5, 50), (0.504, 50)]) {
            let mut run = |mixer: &mut Mixer, seconds: u32| {
                for _ in 0..60 * seconds {
                    follow(&mut anim, motion, goal);
                    (0..updates).for_each(|_| _ = anim.update(mixer, frames(1) / updates));
                }
                anim.len()
            };
            run(&mut mixer, 1);
            let arrived = Mixer { percent, arrivals: if motion == 0 { round } else { 0 }, writes: mixer.writes };
            let at_rest = allocation_counter::measure(|| assert_eq!(run(&mut mixer, 3), 0));
            assert_eq!((&mixer, at_rest.count_total), (&arrived, 0), "motion {motion}, round {round}");
            if round == 1 {
                mixer.percent = 7;
            }
        }
    }
}

#[test]
fn what_its_callback_sets_is_not_taken_for_the_goal() {
    let (mut mixer, mut anim) = (Mixer::default(), Animator::new());
    let shown = [(); 3].map(|()| {
        anim.follow(VOLUME.to(0.404, millis(200)).on_complete(|mixer, _| mixer.percent = 0));
        anim.update(&mut mixer, millis(100));
        mixer.percent
    });
    assert_eq!(shown, [20, 0, 20]);
}

#[test]
fn it_goes_on_alike_through_saves_and_leaves_nothing_behind() {
    let registry = Registry::new().prop("volume", VOLUME).callback("arrive", arrive);
    for seed in 0..30 {
        let run = |reloads: bool| {
            let (mut random, mut mixer, mut anim) = (fastrand::Rng::with_seed(seed), Mixer::default(), Animator::new());
            let (motion, mut goal, mut seen) = (random.choice([0, 2, 3]).unwrap(), 0.0, Vec::new());
            for _ in 0..40 {
                match random.u8(..12) {
                    0 | 1 => goal = random.f32() * 1.5,
                    2 => mixer.percent = random.u8(..100),
                    3 => anim.clear(),
                    _ => {}
                }
                (random.u8(..4) > 0).then(|| follow(&mut anim, motion, goal));
                anim.update(&mut mixer, millis(random.i64(0..700)));
                assert!(twixt::__private::check(&anim) <= 3);
                if reloads {
                    anim = registry.load(serde_json::to_value(registry.save(&anim).unwrap()).unwrap()).unwrap();
                }
                seen.push((mixer.percent, mixer.arrivals, anim.len()));
            }
            (0..4).for_each(|_| _ = anim.update(&mut mixer, secs(1.0)));
            assert_eq!(twixt::__private::check(&anim), 0);
            seen
        };
        assert_eq!(run(true), run(false), "seed {seed}");
    }
}

#[test]
fn a_rotation_that_snaps_rests_and_still_sees_a_new_goal_or_value() {
    use glam034::Quat;

    let heading = Prop::get_set(
        "heading",
        |degrees: &i32| Quat::from_rotation_z((*degrees as f32).to_radians()),
        |degrees, turn| *degrees = (turn.to_scaled_axis().z.to_degrees() / 10.0).round() as i32 * 10,
    );
    let (mut degrees, mut anim) = (0, Animator::new());
    for (push, goal, snapped) in [(0, 33.0_f32, 30), (0, 68.0, 70), (-90, 68.0, 70)] {
        degrees += push;
        for _ in 0..30 {
            anim.follow(heading.to(Quat::from_rotation_z(goal.to_radians()), millis(200)));
            anim.update(&mut degrees, frames(1));
        }
        assert_eq!((degrees, anim.len()), (snapped, 0));
    }
}

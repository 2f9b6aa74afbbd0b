//! `follow`, called every frame with the goal that the state implies.

use crate::support::*;
use twixt::prelude::*;
use twixt::{Oklab, Srgb};

#[test]
fn a_goal_that_stays_starts_one_tween() {
    let mut rig = Rig::default();
    let shown = [8.0, 8.0, 8.0, 8.0, 8.0, 0.0, 0.0, 8.0].map(|goal| {
        rig.anim.follow(X.to(goal, millis(400)).on_start(note("start")).on_end(note_ending));
        rig.step(100).x
    });
    assert_eq!(shown, [2.0, 4.0, 6.0, 8.0, 8.0, 6.0, 4.0, 5.0]);
    assert_eq!(rig.log(), "start@0 Completed@400 start@500 Replaced@700 start@700");
}

#[test]
fn at_rest_nothing_runs_or_is_written() {
    let counted = Prop::get_set("x", |game: &Game| game.x, |game, x| (game.x, _) = (x, game.log.push(String::new())));
    let mut rig = Rig::default();
    for _ in 0..3 {
        rig.anim.follow(counted.spring_to(0.0, Spring::default()).on_end(note_ending));
        assert!(rig.anim.is_empty() && !rig.anim.is_animating(X));
        assert!(rig.step(100).log.is_empty() && rig.anim.is_empty());
    }
    rig.game.x = 8.0;
    rig.anim.follow(X.to(0.0, millis(200)));
    assert_eq!((rig.step(100).x, rig.anim.len()), (4.0, 1));
}

#[test]
fn a_view_that_rounds_comes_to_rest() {
    let (mut tint, mut anim) = ([0_u8; 4], Animator::new());
    for _ in 0..4 {
        anim.follow(prop!([u8; 4] as Srgb).to([0.3, 0.6, 0.9, 1.0].into(), millis(100)));
        anim.update(&mut tint, millis(60));
    }
    anim.follow(prop!([u8; 4] as Oklab).to(tint.into(), millis(100)));
    anim.update(&mut tint, millis(1));
    assert!(anim.is_empty() && tint[1] == 153);
}

#[test]
fn a_chase_keeps_its_speed() {
    let mut rig = Rig::default();
    for frame in 1..=8 {
        rig.anim.follow(X.to_at_speed(100.0 + frame as f32, 8.0));
        assert_near(rig.step(125).x, frame as f32);
    }
}

#[test]
fn a_delayed_goal_is_dropped_when_it_is_no_longer_wanted() {
    let mut rig = Rig::default();
    let shown = [1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0].map(|goal| {
        rig.anim.follow(X.to(goal, millis(100)).delay(millis(300)));
        rig.step(100).x
    });
    assert_eq!(shown, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_goal_that_is_not_finite_is_ignored() {
    let mut rig = Rig::default();
    let shown = [8.0, f32::NAN, f32::INFINITY, 8.0].map(|goal| {
        rig.anim.follow(X.to(goal, millis(400)));
        rig.step(100).x
    });
    assert_eq!(shown, [2.0, 4.0, 6.0, 8.0]);
}

#[test]
fn a_follow_can_be_called_off_and_does_not_pile_up() {
    let mut rig = Rig::default();
    rig.anim.follow(X.to(8.0, millis(100)));
    rig.anim.stop_prop(X);
    rig.anim.follow(Y.to(8.0, millis(100)));
    rig.anim.clear();
    assert_eq!((rig.step(100).x, rig.game.y), (0.0, 0.0));
    rig.anim.set_paused(Clock::MAIN, true);
    for frame in 1..100 {
        rig.anim.follow(X.to((frame / 3) as f32, millis(100)));
        rig.step(16);
    }
    assert_eq!(twixt::__private::check(&rig.anim), 1);
}

#[test]
fn a_plain_spring_follows_after_it_has_settled() {
    let mut spring = Tween::spring(0.0, 0.0, Spring::default());
    spring.update(secs(9.0));
    spring.follow(0.0);
    assert_eq!(spring.status(), Status::Completed);
    for _ in 0..200 {
        spring.follow(8.0);
        spring.update(frames(1));
    }
    assert_eq!((spring.value(), spring.status()), (8.0, Status::Completed));
}

#[test]
fn a_tween_with_the_same_goal_that_does_not_move_is_not_waited_for() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).delay(secs(60.0)));
    let frozen = rig.anim.new_clock();
    rig.anim.play(Y.to(8.0, secs(1.0)).clock(frozen));
    rig.step(0);
    rig.anim.set_paused(frozen, true);
    [X, Y].into_iter().for_each(|prop| rig.anim.follow(prop.to(8.0, millis(100))));
    assert_eq!((rig.step(50).x, rig.game.y), (4.0, 4.0));
}

#[test]
fn a_cut_in_the_same_frame_is_respected() {
    let spring = Spring::new(millis(400), 0.0);
    let cuts: [Anim<Game>; 2] =
        [prop!(Game.pos.x).set(5000.0).into(), prop!(Game.pos).set(Point { x: 5000.0, y: 0.0 }).into()];
    // From a cut to 5,000, a spring back to 100 has this much of its way left after 10 ms.
    let rate = std::f32::consts::TAU / 0.4 * 0.01;
    for (goal, expected) in [(5000.0, 5000.0), (100.0, 100.0 + 4900.0 * (1.0 + rate) * (-rate).exp())] {
        for cut in cuts.clone() {
            let mut rig = Rig::default();
            rig.anim.follow(prop!(Game.pos.x).spring_to(100.0, spring));
            rig.step(100);
            rig.anim.play(cut);
            rig.anim.follow(prop!(Game.pos.x).spring_to(goal, spring));
            assert!((rig.step(10).pos.x - expected).abs() < 0.05, "{} is not {expected}", rig.game.pos.x);
        }
    }
}

#[test]
fn an_integer_keeps_its_speed_while_the_goal_moves() {
    for (hz, has_callback) in [(30, false), (60, false), (144, true), (240, false)] {
        let (mut x, mut anim) = (0, Animator::<i32>::new());
        for frame in 0..10 * hz {
            let chase = prop!(i32).to_at_speed(1000 + frame as i32, 20.0);
            anim.follow(if has_callback { chase.on_end(|_, _| {}) } else { chase });
            anim.update(&mut x, Span::frames_at(1, hz));
        }
        assert_eq!(x, 200, "{hz} Hz");
    }
}

#[test]
fn a_tween_that_turns_round_waits_and_eases_in_again() {
    let (mut rig, mut plain) =
        (Rig::default(), Tween::new(0.0, 0.0, millis(400)).ease(Easing::InQuad).delay(millis(100)));
    let shown = [16.0, 16.0, 16.0, -12.0, -12.0, -12.0].map(|goal| {
        rig.anim.follow(X.to(goal, millis(400)).ease(Easing::InQuad));
        plain.follow(goal);
        (rig.step(100).x, plain.update(millis(100)))
    });
    assert_eq!(
        shown.map(|shown| shown.0),
        [1.0, 4.0, 9.0, 9.0 - 21.0 / 16.0, 9.0 - 21.0 / 4.0, 9.0 - 21.0 * 9.0 / 16.0]
    );
    assert_eq!(shown.map(|shown| shown.1), [0.0, 1.0, 4.0, 4.0, 3.0, 0.0]);
}

#[test]
fn a_colour_of_bytes_arrives_with_a_new_spring_in_every_frame() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let [start, goal] = [(); 2].map(|()| [random.u8(..), random.u8(..), random.u8(..), 255]);
        let (mut tint, mut anim) = (start, Animator::<[u8; 4]>::new());
        for _ in 0..480 {
            anim.play(prop!([u8; 4] as Oklab).spring_to(goal.into(), Spring::new(millis(400), 0.0)));
            anim.update(&mut tint, Span::frames_at(1, 240));
        }
        assert_eq!(tint, goal, "from {start:?}");
    }
}

#[test]
fn what_follow_keeps_goes_when_it_plays_the_next() {
    let mut rig = Rig::default();
    for frame in 0..100 {
        rig.anim.follow(X.to((frame / 3) as f32, millis(20)).keep());
        rig.step(16);
        assert!(twixt::__private::check(&rig.anim) <= 2);
    }
    rig.step(100);
    assert!(rig.anim.inspect().map(|info| info.status).eq([Status::Completed]));
}

#[test]
fn a_list_at_rest_is_not_searched_from_its_start_for_each_row() {
    static COMPARED: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct Name(u32);
    impl PartialEq<Name> for u32 {
        fn eq(&self, other: &Name) -> bool {
            COMPARED.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            *self == other.0
        }
    }
    type Rows = Vec<(u32, f32)>;
    let (mut rows, mut anim) = ((0..1000).map(|id| (id, 0.0)).collect::<Rows>(), Animator::new());
    for goal in [0.0, 0.0, 1.0, 2.0] {
        (0..1000).for_each(|id| anim.follow(prop!(Rows[.0 == Name(id)].1).to(goal, secs(1.0))));
        anim.update(&mut rows, frames(1));
        assert!(COMPARED.swap(0, std::sync::atomic::Ordering::Relaxed) < 20_000);
    }
}

#[test]
fn a_chase_keeps_its_speed_and_what_is_added_to_it() {
    let (knock, bob) =
        (prop!(i32).by(-40, millis(500)).additive(), prop!(i32).by(9, millis(500)).additive().yoyo().forever());
    for (added, expected) in [(knock.clone().keep(), 160), (knock.delay(secs(60.0)), 200), (bob, 200)] {
        let (mut x, mut anim) = (0, Animator::<i32>::new());
        anim.play(added);
        for frame in 0..600 {
            anim.follow(prop!(i32).to_at_speed(1000 + frame, 20.0));
            anim.update(&mut x, frames(1));
        }
        assert_eq!(x, expected);
    }
}

#[test]
fn a_kept_follow_can_be_called_off_in_its_frame() {
    let mut rig = Rig::default();
    for _ in 0..90 {
        rig.anim.follow(X.to(15.0, secs(1.0)).times(2));
        rig.anim.play(X.set(18.0));
        rig.anim.follow(X.to(10.0, secs(1.0)).keep());
        rig.anim.follow(X.to(6.0, millis(100)));
        assert_eq!(rig.step(50).x, 12.0);
    }
}

#[test]
fn a_plain_tween_keeps_its_speed() {
    for hz in [30, 60, 144, 240] {
        let (mut whole, mut fine) = (Tween::at_speed(0, 0, 20.0), Tween::at_speed([0.0; 2], [3.0, 4.0], 20.0));
        for frame in 0..10 * hz {
            whole.follow(1000 + frame as i32);
            fine.follow([3.0, 4.0].map(|axis| axis * (200 + frame) as f32));
            _ = (whole.update(Span::frames_at(1, hz)), fine.update(Span::frames_at(1, hz)));
            whole = postcard::from_bytes(&postcard::to_stdvec(&whole).unwrap()).unwrap();
            fine = serde_json::from_str(&serde_json::to_string(&fine).unwrap()).unwrap();
        }
        assert_eq!((whole.value(), fine.value().map(f32::round)), (200, [120.0, 160.0]), "{hz} Hz");
        whole.follow(190);
        assert_eq!((whole.update(millis(250)), whole.update(secs(1.0))), (195, 190));
        whole.set_length(secs(1.0));
        whole.follow(0);
        assert_eq!(whole.update(millis(500)), 95);
    }
}

#[test]
fn an_integer_part_arrives_while_another_part_of_the_goal_moves() {
    #[derive(Clone, Copy, Lerp)]
    struct Sprite {
        x: f32,
        alpha: u8,
    }
    for hz in [30, 60, 240] {
        let (mut sprite, mut anim) = (Sprite { x: 0.0, alpha: 0 }, Animator::new());
        let mut plain = Tween::new([0, 0], [0, 0], millis(500));
        for frame in 0..6 * hz {
            let x = 600 * frame / hz;
            anim.follow(prop!(Sprite).to(Sprite { x: x as f32, alpha: 255 }, millis(500)));
            plain.follow([x as i32, 100]);
            _ = (anim.update(&mut sprite, Span::frames_at(1, hz)), plain.update(Span::frames_at(1, hz)));
        }
        assert_eq!((sprite.alpha, plain.value()[1]), (255, 100), "{hz} Hz");
    }
}

#[test]
fn one_that_repeats_keeps_up_with_a_moving_goal() {
    let (mut rig, mut plain) = (Rig::default(), Tween::new(0.0, 0.0, millis(200)).ease(Easing::InCubic).times(2));
    for frame in 1..=200 {
        rig.anim.follow(X.to(frame as f32, millis(200)).ease(Easing::InCubic).times(2));
        plain.follow(frame as f32);
        _ = (rig.step(10), plain.update(millis(10)));
    }
    // In the tween's length, the goal moves by 20.
    assert!(rig.game.x >= 180.0 && plain.value() >= 180.0, "{}, {}", rig.game.x, plain.value());
}

#[test]
fn what_follow_keeps_goes_with_its_target() {
    type Rows = std::collections::BTreeMap<u32, f32>;
    let (mut rows, mut anim) = (Rows::new(), Animator::new());
    for id in 0..100_u32 {
        rows.insert(id, 0.0);
        anim.follow(prop!(Rows[&id]).to(1.0, millis(100)).keep());
        anim.update(&mut rows, millis(250));
        assert_eq!(rows.remove(&id), Some(1.0));
        assert!(twixt::__private::check(&anim) <= 5, "it holds more than a second's worth");
    }
}

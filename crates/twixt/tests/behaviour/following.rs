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

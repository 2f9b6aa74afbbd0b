//! Rule 6 in its corners: who holds a property, and what the newer motion inherits.

use crate::support::*;
use twixt::prelude::*;

#[test]
fn an_endless_timeline_ends_once_nothing_in_it_can_happen_again() {
    let timeline = call(note("start")).then(X.to(8.0, millis(100)).yoyo().forever()).on_end(note_ending);
    let (mut rig, _) = Rig::playing(timeline);
    rig.step(50);
    rig.anim.play(X.to(1.0, millis(100)));
    rig.step(500);
    assert_eq!((rig.log().as_str(), rig.anim.len()), ("start@0 Replaced@50", 0));
}

#[test]
fn enum_keys_are_told_apart_by_their_contents() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Seat {
        Dealer,
        Player(u8),
    }
    type Table = std::collections::HashMap<Seat, Point>;
    let seats = [Seat::Dealer, Seat::Player(1), Seat::Player(2)];
    let (mut table, mut anim) = (Table::from(seats.map(|seat| (seat, Point::default()))), Animator::new());
    let ids = seats.map(|seat| anim.play(prop!(Table[&seat].x).to(8.0, secs(1.0))));
    anim.update(&mut table, millis(500));
    assert_eq!(seats.map(|seat| table[&seat].x), [4.0; 3]);

    anim.play(prop!(Table[&seats[1]]).to(Point::default(), secs(1.0)));
    anim.update(&mut table, millis(1));
    assert_eq!(ids.map(|id| anim.status(id).is_active()), [true, false, true]);
}

#[test]
fn a_tween_played_every_frame_on_a_paused_clock_does_not_pile_up() {
    let mut rig = Rig::default();
    rig.anim.set_paused(Clock::MAIN, true);
    for goal in 1..=100 {
        rig.anim.play(X.to(goal as f32, secs(1.0)));
        rig.anim.play(Y.spring_to(goal as f32, Spring::default()));
        rig.step(10);
    }
    assert_eq!(rig.anim.len(), 2);
    rig.anim.set_paused(Clock::MAIN, false);
    assert_eq!((rig.step(500).x, rig.step(9000).y), (50.0, 100.0));
}

#[test]
fn an_integer_that_gets_a_new_spring_every_frame_keeps_up_with_a_float() {
    let (mut pair, mut anim) = ((0_i32, 0.0_f32), Animator::new());
    for _ in 0..480 {
        anim.play(prop!((i32, f32).0).spring_to(20, Spring::new(secs(1.0), 0.0)));
        anim.play(prop!((i32, f32).1).spring_to(20.0, Spring::new(secs(1.0), 0.0)));
        anim.update(&mut pair, Span::frames_at(1, 240));
        assert!((pair.0 as f32 - pair.1).abs() <= 0.51, "{pair:?}");
    }
    assert_eq!(pair.0, 20);
}

#[test]
fn a_rotation_that_gets_a_new_spring_every_frame_keeps_its_speed() {
    use glam034::Quat;
    let (goal, spring) = (Quat::from_rotation_z(2.0), Spring::new(secs(1.0), 0.0));
    let (mut turns, mut anim) = ([Quat::IDENTITY; 2], Animator::new());
    anim.play(prop!([Quat; 2][0]).spring_to(goal, spring));
    for _ in 0..30 {
        anim.play(prop!([Quat; 2][1]).spring_to(goal, spring));
        anim.update(&mut turns, frames(1));
    }
    assert!(turns[0].angle_between(turns[1]) < 0.02 && turns[1].angle_between(goal) < 0.5, "{turns:?}");
}

#[test]
fn a_spring_recovers_a_value_that_is_not_a_number() {
    let (mut rig, _) = Rig::playing(X.spring_to(3.0, Spring::default()));
    rig.game.x = f32::NAN;
    assert_eq!(rig.step(10).x, 3.0);
}

#[test]
fn a_spring_on_another_clock_keeps_the_speed_that_was_seen() {
    let (mut rig, _) = Rig::playing(X.to(1000.0, secs(1.0)));
    let ui = rig.anim.new_clock();
    rig.anim.set_speed(Clock::MAIN, 0.25);
    let here = rig.step(400).x;
    rig.anim.play(X.spring_to(here, Spring::new(secs(10.0), 0.0)).clock(ui));
    assert!((rig.step(4).x - here - 1.0).abs() < 0.01, "{}", rig.game.x - here);
}

#[test]
fn a_kept_tween_that_lost_its_property_comes_back_only_by_restart() {
    let (mut rig, id) = Rig::playing(X.to(8.0, secs(1.0)).keep());
    rig.step(500);
    rig.anim.play(X.set(-1.0));
    rig.step(1);
    assert!(!rig.anim.reverse(id) && !rig.anim.seek(id, Span::ZERO));
    assert_eq!((rig.step(100).x, rig.anim.status(id)), (-1.0, Status::Replaced));
    assert!(rig.anim.restart(id));
    assert_eq!(rig.step(250).x, 2.0);
}

#[test]
fn measuring_a_distance_calls_no_setter_of_another_property() {
    let logged = Prop::get_set("y", |game: &Game| game.y, |game: &mut Game, y: f32| game.log.push(y.to_string()));
    let (mut rig, _) = Rig::playing(logged.to(8.0, secs(1.0)).then(X.to_at_speed(4.0, 2.0)));
    rig.step(500);
    assert!(rig.game.log.iter().all(|y| y != "8") && rig.game.log.ends_with(&["4".into()]), "{:?}", rig.game.log);
}

#[test]
fn retargeting_a_spring_overrides_the_controls_just_before_it() {
    let controls: [fn(&mut Animator<Game>, AnimId) -> bool; 3] =
        [|_, _| true, |anim, id| anim.reverse(id), |anim, id| anim.seek(id, millis(700))];
    let runs = controls.map(|control| {
        let (mut rig, id) = Rig::playing(X.spring_to(8.0, Spring::new(secs(1.0), 0.0)));
        rig.step(300);
        assert!(control(&mut rig.anim, id) && rig.anim.retarget(X, -8.0));
        (rig.step(200).x, rig.step(100_000).x, rig.anim.len())
    });
    assert_eq!(runs, [(runs[0].0, -8.0, 0); 3]);
}

#[test]
fn a_spring_inherits_nothing_from_a_tween_stopped_at_the_same_instant() {
    for tween in [X.to(8.0, secs(1.0)), X.to(8.0, secs(1.0)).keep()] {
        let (mut rig, id) = Rig::playing(tween);
        rig.step(500);
        rig.anim.play(X.spring_to(4.0, Spring::default()));
        rig.anim.stop(id);
        assert_eq!(rig.step(50).x, 4.0);
    }
}

#[test]
fn a_tween_that_is_taken_over_as_it_ends_can_be_stopped_until_it_completes() {
    for tween in [X.to(8.0, secs(1.0)), X.to(8.0, secs(1.0)).keep()] {
        let mut rig = Rig::default();
        let stop = call(|game: &mut Game, cx: &mut Cx<Game>| game.log.push(cx.stop_prop(X).to_string()));
        rig.anim.play(X.set(1.0).then(stop).delay(secs(1.0)));
        rig.anim.play(tween.on_complete(note("completed")));
        rig.step(2000);
        assert_eq!(rig.log(), "1");
    }
}

//! `from`, `ease_all`, flipbooks, and keys with slopes.

use twixt::prelude::*;

use crate::support::*;

fn at(x: f32) -> Rig {
    Rig { game: Game { x, ..Game::default() }, ..Rig::default() }
}

#[test]
fn from_shows_its_start_while_it_waits_and_goes_to_where_it_was() {
    let mut rig = at(40.0);
    rig.anim.play(wait(millis(100)).then(X.from(-40.0, millis(400))));
    assert_eq!([0, 100, 100, 900].map(|ms| rig.step(ms).x), [-40.0, -40.0, -20.0, 40.0]);
}

#[test]
fn from_played_again_keeps_its_goal_at_any_moment() {
    let toast = || X.from(-40.0, millis(400)).delay(millis(100)).then(wait(millis(100))).then(X.to(-40.0, millis(100)));
    for ms in [None, Some(0), Some(50), Some(300), Some(500), Some(550), Some(650)] {
        for dress in [|it| it, |it: Anim<Game>| it.tag("toast")] {
            let mut rig = at(40.0);
            rig.anim.play(dress(toast()));
            ms.map(|ms| rig.step(ms));
            (0..2).for_each(|_| _ = rig.anim.play(dress(toast())));
            assert_eq!([300, 250].map(|ms| rig.step(ms).x), [0.0, 40.0], "after {ms:?} ms");
        }
    }
}

#[test]
fn from_takes_the_present_value_from_any_other_tween() {
    let (mut rig, _) = Rig::playing(X.to(100.0, secs(1.0)));
    rig.step(500);
    rig.anim.play(X.from(10.0, secs(1.0)).then(X.to(70.0, secs(1.0))).then(X.from(0.0, secs(1.0))));
    assert_eq!([500, 1000, 1000, 1000].map(|ms| rig.step(ms).x), [30.0, 60.0, 35.0, 70.0]);
    rig.game.x = 8.0;
    rig.anim.play(X.from(0.0, secs(1.0)).prefill());
    assert_eq!(rig.step(500).x, 4.0);
}

#[test]
fn ease_all_leaves_what_was_given_an_easing() {
    let cell = |i: usize| prop!(Game.row[i]).to(16.0, secs(1.0));
    let inner = all([cell(2)]).ease_all(Easing::InCubic);
    let added = X.by(16.0, secs(1.0)).additive();
    let eased =
        all((cell(0), cell(1).ease(Easing::Linear), inner, added, Y.spin(16.0, secs(1.0)))).ease_all(Easing::InQuad);
    let (mut rig, _) = Rig::playing(eased.with(cell(3)));
    assert_eq!((rig.step(500).row, rig.game.x, rig.game.y), ([4.0, 8.0, 2.0, 8.0], 4.0, 4.0));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pose {
    Idle,
    Left,
    Right,
}

/// What each of so many frames of 50 ms shows, by its initial.
fn shown(frames: usize, mut act: impl FnMut(&mut Animator<Pose>, usize)) -> String {
    let (mut pose, mut anim) = (Pose::Idle, Animator::new());
    let frame = |frame| {
        act(&mut anim, frame);
        anim.update(&mut pose, millis(50));
        twixt::__private::check(&anim);
        format!("{pose:?}").remove(0)
    };
    (0..frames).map(frame).collect()
}

#[test]
fn each_frame_of_a_flipbook_has_its_own_time() {
    let frames = [(Pose::Left, millis(150)), (Pose::Idle, millis(-5)), (Pose::Right, millis(50))];
    assert_eq!(
        shown(8, |anim, at| _ = (at == 0).then(|| anim.play(prop!(Pose).flipbook(frames).times(2)))),
        "LLRLLLRR"
    );
    assert_eq!(shown(3, |anim, _| _ = anim.play(prop!(Pose).flipbook([]).forever())), "III");
}

#[test]
fn follow_plays_the_same_book_on_and_changes_to_another() {
    let book = |left: i64| prop!(Pose).flipbook([(Pose::Left, millis(left)), (Pose::Right, millis(100))]);
    assert_eq!(shown(12, |anim, at| anim.follow(book(if at < 6 { 100 } else { 200 }).forever())), "LRRLLRLLLRRL");
}

#[test]
fn follow_plays_a_book_that_ends_once() {
    let blink = || prop!(Pose).flipbook([(Pose::Left, millis(100)), (Pose::Idle, millis(100))]);
    assert_eq!(shown(80, |anim, _| anim.follow(blink())), format!("L{}", "I".repeat(79)));
    let rest = || prop!(Pose).flipbook([(Pose::Right, millis(100))]).forever();
    let turns = shown(12, |anim, at| if at % 6 < 5 { anim.follow(blink()) } else { anim.follow(rest()) });
    assert_eq!(turns, "LIIIIRLIIIIR");
}

#[test]
fn slopes_give_the_cubic_that_they_belong_to() {
    // x = t³ - 3t and y = 4 - t², with their slopes, at t = 0, 2 and 3.
    let key = |t: f32| {
        let slope = [3.0 * t * t - 3.0, -2.0 * t];
        (secs(t), Point { x: t * t * t - 3.0 * t, y: 4.0 - t * t }, slope, slope)
    };
    let (mut rig, _) = Rig::playing(prop!(Game.pos).keys([3.0, 0.0, 2.0].map(key)));
    for step in 1..=12 {
        let (found, (_, expected, ..)) = (rig.step(250).pos, key(step as f32 / 4.0));
        assert_eq!(found, expected);
    }
}

#[test]
fn a_key_has_a_slope_on_each_side_and_equal_keys_can_bend() {
    let keys = [(secs(1.0), 0.0, f32::NAN, 8.0), (secs(2.0), 0.0, -8.0, 99.0)];
    let mut rig = at(4.0);
    rig.anim.play(X.keys(keys));
    assert_eq!([500, 500, 250, 250, 900].map(|ms| rig.step(ms).x), [2.0, 0.0, 1.5, 2.0, 0.0]);
}

#[test]
fn an_easing_has_any_power() {
    for power in [0.5, 2.0, 2.5, 7.0] {
        for t in (0..=20).map(|step| step as f32 / 20.0) {
            let half = |t: f32| (2.0 * t).powf(power) / 2.0;
            assert_near(Easing::in_power(power).apply(t), t.powf(power));
            assert_near(Easing::out_power(power).apply(t), 1.0 - (1.0 - t).powf(power));
            assert_near(Easing::in_out_power(power).apply(t), if t < 0.5 { half(t) } else { 1.0 - half(1.0 - t) });
        }
    }
    for text in ["easeInOutPower(2.5)", "power.inOut(2.5)", "inOut( 2.5 )", "IN_OUT_POWER(2.5)"] {
        assert_eq!(text.parse::<Easing>().unwrap().to_string(), "easeInOutPower(2.5)");
    }
    assert!(["in(0)", "out(-1)", "in(2, 3)", "power(2)"].iter().all(|text| text.parse::<Easing>().is_err()));
    assert_eq!([f32::NAN, -1.0].map(Easing::in_power), [Easing::in_power(0.001); 2]);
}

#[test]
fn a_book_that_has_ended_plays_again_if_and_only_if_the_frame_has_changed() {
    let attack = || X.flipbook([(5.0, millis(150)), (6.0, millis(100))]);
    for gap in [0, 500, 1500, 2500, 9000] {
        for (frame, shown) in [(6.0, 6.0), (0.0, 5.0)] {
            let mut rig = Rig::default();
            rig.anim.follow(attack());
            rig.step(400);
            rig.game.x = frame;
            (0..gap / 500).for_each(|_| _ = rig.step(500));
            rig.anim.follow(attack());
            assert_eq!(rig.step(100).x, shown, "after {gap} ms");
        }
    }
}

#[test]
fn a_book_that_repeats_otherwise_is_another_book() {
    let book = || prop!(Pose).flipbook([(Pose::Left, millis(100)), (Pose::Right, millis(100))]);
    let follow = |anim: &mut Animator<Pose>, loops: bool| anim.follow(if loops { book().forever() } else { book() });
    assert_eq!(shown(12, |anim, at| follow(anim, at >= 5)), "LRRRRLRRLLRR");
    assert_eq!(shown(12, |anim, at| follow(anim, at < 5)), "LRRLLLRRRRRR");
}

#[test]
fn a_followed_book_can_be_frozen_by_its_tag() {
    type Freeze = fn(&mut Animator<Pose>, AnimId, bool) -> bool;
    let freezes: [Freeze; 2] = [
        |anim, id, is_frozen| anim.set_speed(id, f32::from(!is_frozen)),
        |anim, id, is_frozen| if is_frozen { anim.pause(id) } else { anim.resume(id) },
    ];
    for freeze in freezes {
        let frames = shown(9, |anim, at| {
            anim.follow(prop!(Pose).flipbook([(Pose::Left, millis(100)), (Pose::Right, millis(100))]).forever().tag(0));
            freeze(anim, anim.tagged(0), (2..6).contains(&at));
        });
        assert_eq!(frames, "LRRRRRRLL");
    }
}

#[test]
fn from_keeps_its_goal_along_a_queue_however_each_ends() {
    let mut rig = at(40.0);
    let ids = [0; 3].map(|_| rig.anim.play(X.from(0.0, millis(400)).then(X.to(-8.0, millis(100))).queue("toasts")));
    rig.step(100);
    rig.anim.stop(ids[0]);
    assert_eq!([400, 100, 400].map(|ms| rig.step(ms).x), [40.0, 0.0, 40.0]);
}

#[test]
fn from_played_again_keeps_what_has_been_added_and_follow_has_no_use_for_it() {
    let mut rig = at(10.0);
    rig.anim.play(X.from(0.0, millis(400)).with(wait(secs(1.0))));
    rig.anim.play(X.by(4.0, millis(200)).additive());
    rig.step(100);
    rig.anim.play(X.from(0.0, millis(400)));
    assert_eq!(rig.step(900).x, 14.0);
    rig.anim.follow(X.from(0.0, millis(400)));
    assert_eq!((rig.step(100).x, rig.anim.len()), (14.0, 0));
}

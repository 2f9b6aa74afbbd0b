//! Rule 4 in its corners: callbacks that turn round, remove, copy or replace what is calling them.

use std::sync::{Arc, Mutex};

use crate::support::*;
use twixt::prelude::*;

#[test]
fn a_callback_that_reverses_its_own_timeline_runs_once() {
    let turn = |game: &mut Game, cx: &mut Cx<Game>| {
        game.log.push("turn".into());
        cx.reverse(cx.id());
    };
    let timeline = X.to(8.0, millis(100)).then_call(turn).then(Y.to(8.0, millis(100))).on_end(note_ending);
    let (mut rig, _) = Rig::playing(timeline);
    assert_eq!(rig.step(150).x, 4.0);
    rig.step(500);
    assert_eq!((rig.log().as_str(), rig.game.x, rig.game.y), ("turn Completed@200", 0.0, 0.0));
}

#[test]
fn on_end_cannot_bring_back_what_was_removed() {
    let again = |game: &mut Game, cx: &mut Cx<Game>| game.flag = cx.restart(cx.id());
    let (mut rig, id) = Rig::playing(X.to(8.0, millis(100)).on_end(again));
    rig.step(50);
    rig.anim.stop(id);
    assert!(rig.step(50).flag);
    rig.anim.clear();
    assert!(!rig.step(50).flag && rig.anim.is_empty());
}

#[test]
fn a_clone_made_in_a_callback_goes_on_without_that_animation() {
    let copy = Arc::new(Mutex::new(None));
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)));
    let kept = copy.clone();
    let timer = rig.anim.every(millis(250), move |_, cx| *kept.lock().unwrap() = Some(Animator::clone(cx)));
    rig.step(300);

    rig.anim = copy.lock().unwrap().take().unwrap();
    // It also makes up the 50 ms that were left of the update that it was made in.
    assert_eq!((rig.step(200).x, rig.anim.status(timer)), (4.0, Status::Gone));
}

#[test]
fn any_callback_may_restore_a_snapshot() {
    let (snapshot, _) = Rig::playing(Y.to(8.0, secs(1.0)));
    let restore = move |game: &mut Game, cx: &mut Cx<Game>| {
        game.log.push("restored".into());
        Animator::clone_from(cx, &snapshot.anim);
    };
    let tween = || X.to(1.0, millis(100));
    let animations: [Anim<Game>; 6] = [
        tween().on_complete(restore.clone()).into(),
        tween().on_end(restore.clone()).into(),
        tween().on_start(restore.clone()).into(),
        tween().on_update(restore.clone()).into(),
        tween().forever().on_loop(restore.clone()).into(),
        tween().then_call(restore).then(tween()),
    ];
    for animation in animations {
        let (mut rig, _) = Rig::playing(animation.clone());
        rig.anim.play(animation.delay(millis(10)));
        // Nothing more of this update happens, to the old animations or to the restored one.
        assert_eq!(rig.step(150).y, 0.0);
        assert_eq!((rig.log().as_str(), rig.anim.now(), rig.anim.len()), ("restored", Span::ZERO, 1));
        rig.game.x = -1.0;
        assert_eq!((rig.step(500).y, rig.game.x, rig.log().as_str()), (4.0, -1.0, ""));
    }
}

#[test]
fn a_callback_starts_more_on_its_own_clock() {
    let mut rig = Rig::default();
    let ui = rig.anim.new_clock();
    rig.anim.set_paused(Clock::MAIN, true);
    rig.anim.play(wait(millis(100)).clock(ui).then_call(|_, cx| {
        cx.play(X.to(8.0, millis(100)).clock(cx.clock()));
    }));
    assert_eq!(rig.step(150).x, 4.0);
}

#[test]
fn sync_does_not_write_a_tween_that_was_stopped_before_the_update() {
    let (mut rig, first) = Rig::playing(wait(secs(1.0)).on_end(|game, cx| cx.sync(game)));
    let second = rig.anim.play(X.to(8.0, secs(1.0)).keep());
    rig.step(500);
    assert!(rig.anim.stop(first) && rig.anim.stop(second));
    rig.game.x = -1.0;
    assert_eq!(rig.step(100).x, -1.0);
}

#[test]
fn a_tween_that_a_callback_reverses_and_pauses_shows_that_instant() {
    let (mut rig, id) = Rig::playing(X.to(8.0, secs(1.0)));
    rig.anim.after(millis(500), move |_, cx| assert!(cx.reverse(id) && cx.pause(id)));
    assert_eq!(rig.step(900).x, 4.0);
}

#[test]
fn a_control_in_a_callback_comes_after_one_that_still_waits() {
    type Control = fn(&mut Animator<Game>, AnimId) -> bool;
    let cases: [(Control, Control, f32); 4] = [
        (Animator::pause, Animator::resume, 6.0),
        (Animator::stop, Animator::restart, 2.0),
        (Animator::restart, Animator::reverse, 0.0),
        (|anim, id| anim.seek(id, millis(700)), |anim, id| anim.seek(id, millis(250)), 4.0),
    ];
    for (first, second, expected) in cases {
        for is_in_callback in [false, true] {
            let (mut rig, id) = Rig::playing(X.to(8.0, secs(1.0)).keep());
            let other = rig.anim.play(wait(secs(9.0)).on_end(move |_, cx| assert!(second(cx, id))));
            let both = move |anim: &mut Animator<Game>| assert!(anim.stop(other) && first(anim, id));
            if is_in_callback {
                rig.anim.after(millis(500), move |_, cx| both(cx));
            }
            rig.step(500);
            if !is_in_callback {
                both(&mut rig.anim);
            }
            assert_eq!(rig.step(250).x, expected);
            assert_eq!((rig.step(1_000_000).x, rig.anim.status(id)), (expected.min(1.0) * 8.0, Status::Completed));
        }
    }
}

#[test]
fn what_goes_with_its_clock_is_written_even_if_an_ending_syncs_first() {
    let mut rig = Rig::default();
    let clock = rig.anim.new_clock();
    rig.anim.play(wait(secs(1.0)).on_end(|game, cx| cx.sync(game)).clock(clock));
    rig.anim.play(X.to(8.0, secs(1.0)).clock(clock));
    rig.anim.after(millis(500), move |_, cx| _ = cx.remove_clock(clock));
    assert_eq!(rig.step(700).x, 4.0);
}

//! Where callbacks, additive tweens, takeovers and lost targets meet, at slow and fast frame rates.

use std::f32::consts::FRAC_PI_4;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam034::Quat;
use twixt::prelude::*;

use crate::support::*;

/// Frames a second. Half a second is a whole number of frames at each.
const RATES: [i64; 5] = [2, 10, 30, 60, 144];

fn frame(rate: i64) -> Span {
    millis(1000) / rate
}

/// Updates for `ms`, with a short last frame if that is no whole number of them.
fn run<W>(anim: &mut Animator<W>, game: &mut W, rate: i64, ms: i64) {
    let mut left = millis(ms);
    while left > Span::ZERO {
        let step = frame(rate).min(left);
        assert!(anim.update(game, step).is_clean());
        twixt::__private::check(anim);
        left -= step;
    }
}

#[track_caller]
fn assert_near_at(rate: i64, actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 1e-3, "at {rate} Hz, {actual} is not {expected}");
}

#[test]
fn a_timer_reads_a_moving_value_at_its_own_instant() {
    for rate in RATES {
        let (Rig { mut game, mut anim }, _) = Rig::playing(X.to(100.0, secs(1.0)));
        anim.after(millis(110), |game, _| game.y = game.x);
        run(&mut anim, &mut game, rate, 500);
        assert_near_at(rate, game.y, 11.0);
    }
}

#[test]
fn an_additive_tween_goes_with_what_the_game_adds() {
    for rate in RATES {
        let (Rig { mut game, mut anim }, _) = Rig::playing(X.by(-20.0, millis(200)).additive());
        for _ in 0..rate {
            game.x += 60.0 / rate as f32;
            anim.update(&mut game, frame(rate));
        }
        assert_near_at(rate, game.x, 40.0);
    }
}

#[test]
fn an_endless_additive_tween_goes_on_from_what_the_game_sets() {
    for rate in RATES {
        let (Rig { mut game, mut anim }, _) = Rig::playing(X.by(32.0, secs(1.0)).additive().forever());
        run(&mut anim, &mut game, rate, 10_000);
        assert_near_at(rate, game.x, 320.0);
        game.x = 0.0;
        anim.update(&mut game, frame(rate));
        assert_near_at(rate, game.x, 32.0 / rate as f32);
    }
}

#[test]
fn what_the_game_sets_after_stopping_an_additive_tween_stays() {
    for rate in RATES {
        let (Rig { mut game, mut anim }, id) = Rig::playing(X.by(100.0, secs(1.0)).additive());
        run(&mut anim, &mut game, rate, 330);
        assert_near_at(rate, game.x, 33.0);
        anim.stop(id);
        game.x = -7.0;
        run(&mut anim, &mut game, rate, 1000);
        assert_eq!(game.x, -7.0, "at {rate} Hz");

        let id = anim.play(X.by(100.0, secs(1.0)).additive());
        anim.after(millis(330), move |game, cx| (_, game.x) = (cx.stop(id), -9.0));
        run(&mut anim, &mut game, rate, 1000);
        assert_eq!(game.x, -9.0, "from a callback, at {rate} Hz");
    }
}

#[test]
fn an_additive_tilt_on_a_spinning_rotation_never_jumps() {
    const SPIN: f32 = 3.0;
    for (rate, is_tweened) in [10, 30, 60].into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let (mut turn, mut anim, dt) = (Quat::IDENTITY, Animator::new(), 1.0 / rate as f32);
        if is_tweened {
            anim.play(prop!(Quat).to(Quat::from_rotation_y(SPIN), secs(1.0)));
        }
        for index in 0..rate {
            if index == rate / 2 {
                anim.play(prop!(Quat).by(Quat::from_rotation_x(FRAC_PI_4), millis(200)).additive());
            }
            let before = turn;
            if !is_tweened {
                turn = Quat::from_rotation_y(SPIN * dt) * turn;
            }
            anim.update(&mut turn, frame(rate));
            let tilt = if (rate / 2..rate * 7 / 10).contains(&index) { FRAC_PI_4 / 0.2 } else { 0.0 };
            let (moved, most) = (before.angle_between(turn), (SPIN + tilt) * dt + 2e-3);
            assert!(moved <= most, "{moved} is over {most} in frame {index} at {rate} Hz, tweened: {is_tweened}");
        }
        assert!(turn.angle_between(Quat::from_rotation_y(SPIN)) > 0.7, "the tilt was lost at {rate} Hz");
    }
}

#[test]
fn a_setter_under_an_additive_tween_is_given_only_values_that_are_shown() {
    type Given = Vec<f32>;
    let volume = Prop::get_set("volume", |given: &Given| given[given.len() - 1], Given::push);
    let shown_at = |time: f32| time / 10.0 + 0.01 * (time / 0.1).min(1.0);
    for rate in RATES {
        let (mut given, mut anim) = (vec![0.0], Animator::new());
        anim.play(volume.to(1.0, secs(10.0)));
        anim.play(volume.by(0.01, millis(100)).additive());
        for index in 0..rate {
            let (old, [start, end]) = (given.len(), [index, index + 1].map(|frames| frames as f32 / rate as f32));
            anim.update(&mut given, frame(rate));
            let shown = [start, 0.1_f32.clamp(start, end), end].map(shown_at);
            let is_shown = |value: &f32| shown.iter().any(|shown| (value - shown).abs() < 1e-6);
            let new = &given[old..];
            assert!(new.iter().all(is_shown) && new.is_sorted(), "{new:?} for {shown:?} at {rate} Hz");
            assert!((new[new.len() - 1] - shown[2]).abs() < 1e-6, "{new:?} for {shown:?} at {rate} Hz");
        }
    }
}

#[test]
fn an_earlier_flash_cannot_end_a_later_one() {
    let flash = || prop!(Game.flag).set(true).then(prop!(Game.flag).set(false).delay(millis(150)));
    for (rate, frames_on) in [(20, 4), (60, 14), (240, 59)] {
        let (Rig { mut game, mut anim }, _) = Rig::playing(flash());
        let flags = Vec::from_iter((0..rate).map(|index| {
            if index == rate / 10 {
                anim.play(flash());
            }
            anim.update(&mut game, frame(rate));
            game.flag
        }));
        assert_eq!(flags, Vec::from_iter((0..rate).map(|index| index < frames_on)), "at {rate} Hz");
    }
}

#[test]
fn a_part_that_is_stopped_or_paused_goes_back_to_its_whole() {
    for let_go in [Animator::stop, Animator::pause] {
        let (mut rig, _) = Rig::playing(prop!(Game.row).to([8.0; 4], secs(1.0)).forever());
        rig.step(250);
        let part = rig.anim.play(prop!(Game.row[0]).to(-2.0, secs(1.0)));
        assert_eq!(rig.step(250).row, [1.0, 4.0, 4.0, 4.0]);
        assert!(let_go(&mut rig.anim, part));
        assert_eq!(rig.step(250).row, [6.0; 4]);
        assert_eq!(rig.step(500).row, [2.0; 4]);
    }
}

#[test]
fn a_finished_part_rests_until_its_whole_ends() {
    for rate in RATES {
        let (Rig { mut game, mut anim }, _) = Rig::playing(prop!(Game.pos).to(Point { x: 8.0, y: 8.0 }, secs(1.0)));
        run(&mut anim, &mut game, rate, 125);
        let part = anim.play(prop!(Game.pos.x).to(-1.0, millis(125)));
        run(&mut anim, &mut game, rate, 375);
        assert_eq!((game.pos, anim.status(part), anim.len()), (Point { x: -1.0, y: 4.0 }, Status::Gone, 1));
        run(&mut anim, &mut game, rate, 500);
        assert_eq!(game.pos, Point { x: -1.0, y: 8.0 }, "at {rate} Hz");

        game.pos.x = 3.0;
        run(&mut anim, &mut game, rate, 500);
        assert_eq!((game.pos.x, twixt::__private::check(&anim)), (3.0, 0), "at {rate} Hz");
    }
}

#[test]
fn a_step_of_an_hour_makes_every_call_in_order() {
    let (mut calls, mut anim) = (Vec::new(), Animator::<Vec<(Span, char)>>::new());
    anim.every(millis(100), |calls, cx| calls.push((cx.now(), 'a')));
    anim.every(millis(7050), |calls, cx| calls.push((cx.now(), 'b')));
    assert!(anim.update(&mut calls, secs(3600.0)).is_clean());

    let (fast, slow) = ((1..=36_000).map(|n| (millis(n * 100), 'a')), (1..=510).map(|n| (millis(n * 7050), 'b')));
    let mut expected = Vec::from_iter(fast.chain(slow));
    expected.sort_unstable();
    assert_eq!(calls.len(), expected.len());
    assert_eq!(calls.iter().zip(&expected).find(|(call, expected)| call != expected), None);
}

#[derive(Default)]
struct Arena {
    boss: Option<f32>,
    door: f32,
    passes: Vec<(Span, Status)>,
}

#[test]
fn a_looping_script_keeps_its_beat_when_its_target_has_gone() {
    for rate in RATES {
        let (mut arena, mut anim) = (Arena::default(), Animator::<Arena>::new());
        anim.script().forever().start(|s| async move {
            let ending = s.play(prop!(Arena.boss?).to(8.0, secs(1.0))).await;
            s.call(move |arena, cx| arena.passes.push((cx.now(), ending))).await;
        });
        run(&mut anim, &mut arena, rate, 3500);
        assert_eq!(arena.passes, [1000, 2000, 3000].map(|ms| (millis(ms), Status::TargetLost)), "at {rate} Hz");
    }
}

#[test]
fn what_follows_a_lost_target_starts_when_the_target_went() {
    for rate in RATES {
        let (mut arena, mut anim) = (Arena { boss: Some(0.0), ..Arena::default() }, Animator::<Arena>::new());
        let rise = prop!(Arena.boss?).to(8.0, secs(1.0));
        anim.play(rise.on_end(|_, cx| _ = cx.play(prop!(Arena.door).to(100.0, secs(1.0)))));
        run(&mut anim, &mut arena, rate, 250);
        arena.boss = None;
        run(&mut anim, &mut arena, rate, 500);
        assert_eq!(arena.door, 50.0, "at {rate} Hz");
    }
}

#[test]
fn a_panic_during_complete_ends_the_animation_once_as_stopped() {
    fn fail(_: &mut Game, _: &mut Cx<Game>) {
        panic!("on purpose");
    }
    let (x, y) = (|| X.to(8.0, secs(1.0)), || Y.to(8.0, secs(1.0)));
    let animations: [Anim<Game>; 3] =
        [x().then_call(fail).then(y()), x().on_complete(fail).then(y()), x().times(3).on_loop(fail).into()];
    for animation in animations {
        let (mut rig, id) = Rig::playing(animation.on_complete(note("completed")).on_end(note_ending));
        rig.step(250);
        assert!(rig.anim.complete(id));
        assert!(catch_unwind(AssertUnwindSafe(|| _ = rig.step(0))).is_err());
        rig.step(0);
        rig.step(5000);
        assert_eq!((rig.log().as_str(), rig.game.y, rig.anim.status(id)), ("Stopped@250", 0.0, Status::Gone));
    }
}

#[test]
fn history_and_snapshots_change_neither_events_nor_ids() {
    let begin = |history: usize| {
        let mut rig = Rig::default();
        rig.anim.keep_history(history);
        let cell = |index: usize, ms: i64| prop!(Game.row[index]).to(8.0, millis(ms));
        let early = [0, 1, 2].map(|index| rig.anim.play(cell(index, 100 - 10 * index as i64)));
        rig.anim.play(X.to(8.0, millis(300)).on_complete(note("a")));
        rig.anim.play(cell(3, 900).on_end(note_ending));
        rig.anim.stop(early[1]);
        rig.step(100);
        // These take the room of those that have ended, and still come after `a`.
        rig.anim.after(millis(200), note("b"));
        rig.anim.play(Y.to(8.0, millis(200)).on_complete(note("c")));
        rig.anim.play(cell(3, 100).delay(millis(100)).on_complete(note("d")));
        rig
    };
    let go_on = |mut rig: Rig| {
        rig.step(500);
        (rig.log(), [(); 8].map(|()| rig.anim.play(wait(secs(1.0)))))
    };
    let (log, ids) = go_on(begin(0));
    assert_eq!(log, "Replaced@200 a@300 b@300 c@300 d@300");
    for history in [0, 2, 100] {
        let (original, mut restored) = (begin(history), begin(5));
        restored.anim.clear();
        restored.step(1000);
        restored.game.clone_from(&original.game);
        restored.anim.clone_from(&original.anim);
        for rig in [original.clone(), restored, original] {
            assert_eq!(go_on(rig), (log.clone(), ids), "with a history of {history}");
        }
    }
}

#[test]
fn a_replaced_tween_hears_of_its_end_before_the_winner_starts() {
    for (rate, delay) in RATES.into_iter().flat_map(|rate| [(rate, 0), (rate, 110)]) {
        let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).on_end(note_ending));
        rig.step(250);
        rig.anim.play(X.to(0.0, secs(1.0)).delay(millis(delay)).on_start(note("winner")));
        run(&mut rig.anim, &mut rig.game, rate, 500);
        assert_eq!(rig.log(), format!("Replaced@{0} winner@{0}", 250 + delay), "at {rate} Hz");
    }
}

struct Crowd {
    values: Vec<f32>,
    own: f32,
    seen: Vec<f32>,
}

/// So many values, each on its way from 0 to 8 in a second.
fn crowd(size: usize) -> (Crowd, Animator<Crowd>, Vec<AnimId>) {
    let mut anim = Animator::new();
    let ids = (0..size).map(|index| anim.play(prop!(Crowd.values[index]).to(8.0, secs(1.0)))).collect();
    (Crowd { values: vec![0.0; size], own: 0.0, seen: Vec::new() }, anim, ids)
}

#[test]
fn a_callback_sees_all_of_1024_moving_values() {
    let (mut crowd, mut anim, _) = crowd(1024);
    anim.after(millis(125), |crowd, _| crowd.seen = crowd.values.clone());
    anim.update(&mut crowd, millis(500));
    assert_eq!(crowd.seen, [1.0; 1024]);
}

#[test]
fn in_a_larger_crowd_a_callback_sees_its_own_values_and_sync_brings_the_rest() {
    for rate in RATES {
        let (mut crowd, mut anim, _) = crowd(1100);
        let look = call(|crowd: &mut Crowd, cx: &mut Cx<Crowd>| {
            crowd.seen.push(crowd.own);
            cx.sync(crowd);
            crowd.seen.extend(&crowd.values);
        });
        anim.play(prop!(Crowd.own).to(16.0, secs(1.0)).with(wait(millis(125)).then(look)));
        run(&mut anim, &mut crowd, rate, 500);
        assert_eq!((crowd.seen[0], &crowd.seen[1..]), (2.0, &[1.0; 1100][..]), "at {rate} Hz");
        assert_eq!((crowd.own, crowd.values), (8.0, vec![4.0; 1100]), "at {rate} Hz");
    }
}

#[test]
fn what_a_callback_sets_after_stopping_a_tween_stays_in_any_crowd() {
    for (rate, size) in RATES.into_iter().flat_map(|rate| [(rate, 10), (rate, 1100)]) {
        let (mut crowd, mut anim, ids) = crowd(size);
        let other = ids[7];
        anim.after(millis(125), move |crowd, cx| (_, crowd.values[7]) = (cx.stop(other), -7.0));
        let halt = |crowd: &mut Crowd, cx: &mut Cx<Crowd>| {
            let id = cx.id();
            (_, crowd.own) = (cx.stop(id), -9.0);
        };
        anim.play(prop!(Crowd.own).to(8.0, secs(1.0)).with(wait(millis(375)).then_call(halt)));
        run(&mut anim, &mut crowd, rate, 500);
        assert_eq!((&crowd.values[6..9], crowd.own), (&[4.0, -7.0, 4.0][..], -9.0), "{size} at {rate} Hz");
    }
}

#[test]
fn a_seek_into_an_endless_delay_returns() {
    let (mut rig, id) = Rig::playing(X.to(8.0, secs(1.0)).delay(Span::MAX));
    assert!(rig.anim.seek(id, Span::ZERO));
    assert_eq!((rig.step(100).x, rig.anim.status(id)), (0.0, Status::Running));
}

//! Faults that users have reported in other tween and timer libraries, each with the right result.

use crate::support::*;
use slotmap::{DefaultKey, SlotMap};
use twixt::prelude::*;
use twixt::{Degrees, Lerp, Timer, lerp};

/// The value after each step, from a plain tween; the animator must give the same.
fn values<T: Lerp + twixt::Data + PartialEq + std::fmt::Debug>(
    from: T,
    to: T,
    ms: i64,
    easing: Easing,
    steps: &[i64],
) -> Vec<T> {
    let mut plain = Tween::new(from.clone(), to.clone(), millis(ms)).ease(easing);
    let (mut value, mut anim) = (from, Animator::<T>::new());
    anim.play(prop!(T).to(to, millis(ms)).ease(easing));
    let both = |&step: &i64| {
        anim.update(&mut value, millis(step));
        assert_eq!(value, plain.update(millis(step)));
        value.clone()
    };
    steps.iter().map(both).collect()
}

#[test]
fn every_easing_lands_an_integer_on_its_goal() {
    for easing in Easing::PENNER {
        assert_eq!(values(0, -369, 500, easing, &[499, 1])[1], -369, "{easing}");
    }
}

#[test]
fn an_odd_start_time_does_not_prevent_completion() {
    let mut rig = Rig::default();
    rig.anim.update(&mut rig.game, secs(1.234_567_89));
    let id = rig.anim.play(X.to(1.0, millis(100)).on_complete(note("done")));
    rig.step(100);
    assert_eq!((rig.game.x, rig.anim.status(id)), (1.0, Status::Gone));
    rig.step(100);
    assert_eq!(rig.log(), "done@1334");
}

#[test]
fn unsigned_values_go_down_without_wrapping() {
    assert_eq!(values(1000_u32, 0, 2000, Easing::Linear, &[500, 1500]), [750, 0]);
    assert_eq!(values(1000_u32, 0, 2000, Easing::OutBack, &[1200]), [0]);
}

#[test]
fn integers_round_to_nearest() {
    assert_eq!(values(0, 10, 100, Easing::Linear, &[26]), [3]);
    assert_eq!(values(0, -10, 100, Easing::Linear, &[26]), [-3]);
}

#[test]
fn a_steep_bezier_is_solved() {
    assert_near(values(16.0, 64.0, 1000, Easing::cubic_bezier(1.0, 0.0, 0.0, 1.0), &[667])[0], 60.9696);
}

#[test]
fn easing_does_not_assume_a_start_of_zero() {
    assert_eq!(
        values(100.0, 200.0, 1000, Easing::InOutQuad, &[0, 250, 250, 250, 250]),
        [100.0, 112.5, 150.0, 187.5, 200.0]
    );
}

#[test]
fn no_time_is_lost_between_the_steps_of_a_sequence() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(100)).then(X.to(200.0, millis(100))));
    rig.step(98);
    assert_eq!(rig.step(16).x, 114.0);
}

#[test]
fn long_frame_keeps_loop_phase() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(100)).forever().on_loop(note("loop")));
    assert_eq!(rig.step(1050).x, 50.0);
    assert_eq!(rig.game.log, (1..=10).map(|n| format!("loop@{n}00")).collect::<Vec<_>>());
}

#[test]
fn a_timer_fires_many_times_in_a_frame() {
    let (mut rig, mut plain) = (Rig::default(), Timer::every(millis(10)));
    rig.anim.every(millis(10), note("tick"));
    let fired: u64 = (0..25).map(|_| (rig.step(200), plain.update(millis(200))).1).sum();
    assert_eq!((rig.game.log.len(), fired), (500, 500));
}

#[test]
fn events_at_one_instant_run_in_the_order_written() {
    let set = |game: &mut Game, _: &mut Cx<Game>| game.x = 100.0;
    let (mut rig, _) = Rig::playing(
        X.to(1.0, millis(100)).then_call(note("A")).then_call(set).then_call(note("B")).then(X.to(50.0, millis(100))),
    );
    assert_eq!(rig.step(150).x, 75.0);
    assert_eq!(rig.log(), "A@100 B@100");
}

#[test]
fn completion_is_reported_once() {
    let (mut rig, _) = Rig::playing(X.to(1.0, millis(100)).times(8).on_loop(note("loop")).on_complete(note("done")));
    let lengths: Vec<usize> = (0..100).map(|_| rig.step(16).log.len()).collect();
    assert_eq!((lengths[48], lengths[49], lengths[99]), (7, 9, 9));
    assert_eq!(rig.game.log[7..], ["loop@800", "done@800"]);
}

#[test]
fn a_callback_at_time_zero_runs_in_every_pass() {
    for (count, ms) in [(1, 300), (300, 1)] {
        let (mut rig, _) = Rig::playing(call(note("mark")).then(wait(millis(100))).times(3));
        (0..count).for_each(|_| _ = rig.step(ms));
        assert_eq!(rig.log(), "mark@0 mark@100 mark@200");
    }
}

#[test]
fn a_callback_runs_once_each_way_and_never_in_a_seek() {
    let nested = wait(millis(1000)).then_call(note("mark")).on_start(|_, _| {});
    let (mut rig, id) = Rig::playing(all((nested, wait(millis(2000)))).keep());
    rig.step(2000);
    rig.anim.reverse(id);
    rig.step(2000);
    assert_eq!(rig.log(), "mark@1000 mark@3000");
    for to in [1500, 500, 1000, 2000, 0] {
        rig.anim.seek(id, millis(to));
        rig.step(0);
    }
    assert_eq!(rig.log(), "");
}

#[test]
fn skipping_a_cutscene_keeps_its_callbacks() {
    let marks = all([(100, "a"), (200, "b"), (300, "c")].map(|(ms, name)| call(note(name)).delay(millis(ms))));
    let (mut rig, id) =
        Rig::playing(marks.with(X.to(7.0, millis(100)).then(Y.to(9.0, millis(300)))).on_complete(note("done")));
    rig.step(150);
    assert!(rig.anim.complete(id));
    rig.step(0);
    assert_eq!((rig.log().as_str(), rig.game.x, rig.game.y), ("a@100 b@150 c@150 done@150", 7.0, 9.0));
}

#[test]
fn pausing_in_a_callback_is_clean() {
    let halt = |_: &mut Game, cx: &mut Cx<Game>| assert!(cx.pause(cx.id()));
    let (mut rig, id) = Rig::playing(X.to(1.0, millis(1000)).then_call(halt).then_call(note("B")).then(Y.from_to(
        5.0,
        6.0,
        millis(1000),
    )));
    rig.step(1500);
    assert_eq!((rig.game.x, rig.game.y, rig.anim.elapsed(id), rig.log().as_str()), (1.0, 0.0, Some(millis(1000)), ""));
    rig.anim.resume(id);
    assert_eq!(rig.step(500).y, 5.5);
    assert_eq!(rig.log(), "B@1500");
}

#[test]
fn zero_lengths_take_no_time() {
    let instant = X.to(5.0, Span::ZERO).on_complete(note("done"));
    let (mut rig, _) = Rig::playing(wait(Span::ZERO).then(instant).then(X.to(15.0, millis(100))));
    assert_eq!(rig.step(10).x, 6.0);
    rig.step(100);
    assert_eq!(rig.log(), "done@0");
}

#[test]
fn an_endless_timer_of_period_zero_fires_once_a_step() {
    let (mut rig, mut plain) = (Rig::default(), Timer::every(Span::ZERO));
    rig.anim.every(Span::ZERO, note("tick"));
    for count in 1..=3 {
        assert_eq!((rig.step(16).log.len(), plain.update(millis(16))), (count, 1));
    }
}

#[test]
fn a_yoyo_has_no_wrong_frame_at_the_turn() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(100)).yoyo().times(2));
    assert_eq!([99, 21, 80].map(|ms| rig.step(ms).x), [99.0, 80.0, 0.0]);
}

#[test]
fn yoyo_retraces_and_ping_pong_eases_both_ways() {
    let out = || X.to(100.0, millis(100)).ease(Easing::InQuad);
    let timeline = || all((out(),));
    assert_eq!(
        [out().times(2).yoyo().into(), timeline().times(2).yoyo()].map(|it| Rig::playing(it).0.step(125).x),
        [56.25; 2]
    );
    assert_eq!(
        [out().times(2).ping_pong().into(), timeline().times(2).ping_pong()].map(|it| Rig::playing(it).0.step(125).x),
        [93.75; 2]
    );
    let plain = Tween::new(0.0, 100.0, millis(100)).ease(Easing::InQuad).times(2);
    assert_eq!([plain.yoyo(), plain.ping_pong()].map(|mut tween| tween.update(millis(125))), [56.25, 93.75]);
}

#[test]
fn overlapping_shakes_leave_nothing_behind() {
    let (mut rig, _) = Rig::playing(X.shake(3.0, millis(500)));
    rig.game.x = 10.0;
    rig.anim.play(X.shake(3.0, millis(500)).seed(1).delay(millis(200)));
    let seen: Vec<f32> = (0..80).map(|_| rig.step(10).x).collect();
    assert!(seen[..69].iter().all(|&x| x != 10.0 && (x - 10.0).abs() <= 6.0), "{seen:?}");
    assert_eq!(seen[69..], [10.0; 11]);
}

#[test]
fn the_newer_tween_takes_the_property() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(1000)).on_end(note_ending));
    rig.step(500);
    rig.anim.play(X.to(0.0, millis(200)));
    assert_eq!([100, 100, 300].map(|ms| rig.step(ms).x), [25.0, 0.0, 0.0]);
    assert_eq!(rig.log(), "Replaced@500");
}

#[test]
fn a_destroyed_target_ends_an_endless_tween() {
    type Things = SlotMap<DefaultKey, f32>;
    let (mut things, mut anim) = (Things::new(), Animator::new());
    let key = things.insert(0.0);
    let id = anim.play(prop!(Things[key]).to(1.0, millis(250)).forever());
    anim.update(&mut things, millis(100));
    things.remove(key);
    let heir = things.insert(7.0);
    anim.update(&mut things, millis(16));
    assert_eq!((anim.status(id), anim.len(), things[heir]), (Status::Gone, 0, 7.0));
}

#[test]
fn completing_another_tween_from_a_callback_keeps_its_event() {
    let (mut rig, b) = Rig::playing(Y.to(15.0, secs(15.0)).on_complete(note("B")));
    rig.anim.play(X.to(5.0, secs(5.0)).on_complete(move |_, cx| assert!(cx.complete(b))));
    assert_eq!(rig.step(5000).y, 15.0);
    rig.step(20_000);
    assert_eq!(rig.log(), "B@5000");
}

#[test]
fn timers_and_tweens_scale_alike() {
    let (mut rig, _) = Rig::playing(X.to(1.0, millis(1000)).on_complete(note("tween")));
    rig.anim.set_speed(Clock::MAIN, 0.5);
    rig.anim.after(millis(1000), note("timer"));
    rig.anim.timer(millis(1000)).times(1).clock(Clock::ROOT).start(note("unscaled"));
    (0..125).for_each(|_| _ = rig.step(16));
    assert_eq!(rig.log(), "unscaled@1000 tween@2000 timer@2000");
}

#[test]
fn rotation_takes_the_short_way_or_the_plain_one() {
    let shortest = |from, to| lerp(Degrees(from), Degrees(to), 0.5).0.rem_euclid(360.0);
    assert_eq!([shortest(355.0, 5.0), shortest(0.0, 200.0)], [0.0, 280.0]);
    assert_eq!([lerp(355.0, 5.0, 0.5), lerp(0.0, 200.0, 0.5)], [180.0, 100.0]);
}

#[cfg(feature = "color")]
#[test]
fn colours_blend_in_the_chosen_space() {
    fn middle<C: Lerp + From<[u8; 4]> + Into<[u8; 4]>>() -> [u8; 4] {
        lerp(C::from([0, 0, 255, 255]), C::from([255, 255, 0, 255]), 0.5).into()
    }
    assert_eq!(middle::<twixt::Srgb>(), [128, 128, 128, 255]);
    assert_eq!(middle::<twixt::LinearRgb>(), [188, 188, 188, 255]);
    assert_eq!(middle::<twixt::Oklab>(), [108, 171, 199, 255]);
}

#[test]
fn a_snapshot_brings_running_tweens_back() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(1000)).on_complete(note("done")));
    rig.step(400);
    let snapshot = rig.clone();
    rig.anim.play(Y.to(1.0, millis(50)).on_complete(note("later")));
    rig.anim.clone_from(&snapshot.anim);
    assert_eq!((rig.step(100).x, rig.game.y, rig.anim.len()), (50.0, 0.0, 1));
    rig.step(1000);
    assert_eq!(rig.log(), "done@1000");
}

#[test]
fn timers_replay_however_ticks_are_fed() {
    for ticks in [1, 4, 600] {
        let (mut stamps, mut anim) = (Vec::new(), Animator::<Vec<Span>>::new());
        anim.every(frames(30), |stamps, cx| stamps.push(cx.now()));
        (0..600 / ticks).for_each(|_| _ = anim.update(&mut stamps, frames(ticks)));
        assert_eq!(stamps, (1..=20).map(|n| frames(30 * n)).collect::<Vec<_>>());
    }
}

#[test]
fn a_seeded_shake_is_the_same_at_any_step() {
    let run = |seed, ms: i64| {
        let (mut rig, _) = Rig::playing(X.shake(1.0, millis(500)).seed(seed));
        (0..10).map(|_| (0..50 / ms).map(|_| rig.step(ms).x).fold(0.0, |_, x| x)).collect::<Vec<_>>()
    };
    assert_eq!(run(7, 10), run(7, 50));
    assert_ne!(run(7, 50), run(8, 50));
}

#[test]
fn a_new_goal_keeps_the_deadline() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(1000)));
    let mut plain = Tween::new(0.0, 100.0, millis(1000));
    assert_eq!((rig.step(500).x, plain.update(millis(500))), (50.0, 50.0));
    assert!(rig.anim.retarget(X, 200.0) && plain.retarget(200.0));
    assert_eq!(
        [0, 250, 250].map(|ms| (rig.step(ms).x, plain.update(millis(ms)))),
        [(50.0, 50.0), (125.0, 125.0), (200.0, 200.0)]
    );
    assert!(rig.anim.is_empty());
}

#[test]
fn a_second_ends_on_time_at_every_listed_rate() {
    for hz in [24, 25, 30, 48, 50, 60, 72, 75, 90, 100, 120, 144, 240] {
        for step in
            [secs(1.0 / hz as f32), secs(1.0 / hz as f64), std::time::Duration::from_secs_f64(1.0 / hz as f64).into()]
        {
            let (mut rig, id) = Rig::playing(X.to(1.0, secs(1.0)));
            let steps = (1..).find(|_| (rig.anim.update(&mut rig.game, step), !rig.anim.status(id).is_active()).1);
            assert_eq!(steps, Some(hz));
        }
    }
}

#[test]
fn the_last_value_is_the_goal_to_the_bit() {
    let mut random = fastrand::Rng::with_seed(32);
    let mut any = || (random.f32() - 0.5) * 10_f32.powi(random.i32(-6..9));
    let goals: Vec<f32> = (0..1250 * effort()).map(|_| any()).collect();
    for easing in Easing::PENNER {
        let (mut values, mut anim): (Vec<f32>, _) = (goals.iter().map(|_| any()).collect(), Animator::new());
        for (i, &goal) in goals.iter().enumerate() {
            assert_eq!(Tween::new(values[i], goal, millis(100)).ease(easing).update(millis(100)), goal);
            anim.play(prop!(Vec<f32>[i]).to(goal, millis(100)).ease(easing));
        }
        [70, 70].into_iter().for_each(|ms| _ = anim.update(&mut values, millis(ms)));
        assert_eq!(values, goals, "{easing}");
    }
}

#[test]
fn bytes_saturate() {
    let over = values(100_u8, 250, 100, Easing::OutBack, &[1; 100]);
    assert!(over.contains(&255) && over.iter().all(|&byte| byte > 100) && over[99] == 250);
    let down = values(255_u8, 0, 100, Easing::OutQuad, &[1; 100]);
    assert!(down.is_sorted_by(|a, b| a >= b) && down[99] == 0);
}

#[test]
fn hours_do_not_drift() {
    let step = secs(1.0_f32 / 144.0);
    let (mut rig, id) = Rig::playing(X.to(1.0, secs(3600.0)));
    assert_eq!(
        (1..).find(|_| (rig.anim.update(&mut rig.game, step), !rig.anim.status(id).is_active()).1),
        Some(518_400)
    );

    let mut plain = Tween::new(0.0, 1.0, secs(1.0)).forever();
    let (mut rig, _) = Rig::playing(X.to(1.0, secs(1.0)).forever().on_loop(|game, cx| game.y = cx.count() as f32));
    let seconds = 3600 * effort();
    for _ in 0..seconds * 144 {
        rig.anim.update(&mut rig.game, step);
        plain.update(step);
    }
    assert_eq!((rig.game.y, rig.game.x, plain.count()), (seconds as f32, 0.0, seconds));
}

#[test]
fn a_wild_step_neither_hangs_nor_poisons() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(100)).forever());
    rig.anim.play(all((Y.to(100.0, millis(100)), wait(millis(1)))).forever());
    rig.anim.every(secs(1e4), |game, cx| game.log = vec![cx.count().to_string()]);
    assert!(rig.anim.update(&mut rig.game, secs(1e7)).is_clean());
    assert_eq!(rig.log(), "1000");
    for wild in [f32::INFINITY, f32::NAN, -1.0] {
        assert!(rig.anim.update(&mut rig.game, secs(wild)).is_clean());
        assert_eq!((rig.game.x, rig.game.y, rig.log().as_str()), (0.0, 0.0, ""));
    }
    rig.step(25);
    assert_eq!((rig.game.x, rig.game.y, rig.log().as_str()), (25.0, 25.0, ""));
}

#[test]
fn a_spring_does_not_explode() {
    let run = |hz: u32, count: usize| {
        let (mut rig, _) = Rig::playing(X.spring_to(100.0, Spring::physical(100.0, 1.0, 1.0)));
        (0..count).map(|_| (rig.anim.update(&mut rig.game, Span::frames_at(1, hz)), rig.game.x).1).collect::<Vec<_>>()
    };
    let (fine, coarse) = (run(240, 240 * 30), run(5, 5 * 30));
    assert_eq!(fine.iter().skip(47).step_by(48).copied().collect::<Vec<_>>(), coarse);
    assert_eq!(Rig::playing(X.spring_to(100.0, Spring::physical(100.0, 1.0, 1.0))).0.step(10_000).x, fine[2399]);
    assert!(fine.iter().any(|&x| x > 180.0) && fine.last() == Some(&100.0));
}

#[test]
fn a_pause_holds_a_delay() {
    let (mut rig, id) = Rig::playing(X.to(100.0, millis(100)).delay(millis(500)));
    rig.step(200);
    rig.anim.pause(id);
    rig.step(1000);
    rig.anim.resume(id);
    assert_eq!(rig.step(350).x, 50.0);
}

#[test]
fn a_nested_stagger_plays() {
    let fades = stagger(millis(100), (0..3).map(|i| prop!(Game.row[i]).to(300.0, millis(300))));
    let (mut rig, _) = Rig::playing(wait(millis(500)).then(fades));
    rig.step(750)
        .row
        .iter()
        .zip([250.0, 150.0, 50.0, 0.0])
        .for_each(|(&actual, expected)| assert_near(actual, expected));
}

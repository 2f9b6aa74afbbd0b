//! Async functions as animations.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use futures_lite::future::{or, pending, yield_now, zip};
use twixt::prelude::*;

use crate::support::*;

async fn say(s: &Script<Game>, word: &'static str) {
    s.call(note(word)).await;
}

async fn cutscene(s: Script<Game>) {
    s.play(X.to(8.0, millis(800))).await;
    say(&s, "there").await;
    s.wait(millis(200)).await;
    s.until(|game| game.flag).await;
    s.play(Y.to(8.0, millis(800))).await;
    say(&s, "done").await;
}

fn running() -> (Rig, AnimId) {
    let mut rig = Rig::default();
    let id = rig.anim.script().group("level").keep().on_end(note_ending).start(cutscene);
    rig.step(400);
    (rig, id)
}

#[test]
fn a_loop_keeps_its_beat_at_any_step() {
    for step in [1, 7, 200, 1400] {
        let mut rig = Rig::default();
        rig.anim.run(|s| async move {
            loop {
                s.play(X.by(1.0, millis(130))).await;
                s.wait(millis(70)).await;
                say(&s, "beat").await;
            }
        });
        (0..1400 / step).for_each(|_| _ = rig.step(step));
        assert_eq!((rig.game.x, rig.log()), (7.0, [2, 4, 6, 8, 10, 12, 14].map(|n| format!("beat@{n}00")).join(" ")));
    }
}

#[test]
fn a_script_is_one_animation() {
    let (mut rig, id) = running();
    assert_eq!(format!("{:?} {}", rig.anim, rig.anim.len()), "Animator at 400ms [#1 script(.x) 0% Running on MAIN] 1");
    assert!(!rig.anim.seek(id, millis(1)) && !rig.anim.reverse(id) && rig.anim.pause(id));
    assert_eq!(rig.step(1000).x, 4.0);
    assert!(rig.anim.resume(id) && rig.anim.set_speed(id, 2.0));
    rig.game.flag = true;
    assert_eq!((rig.step(300).x, rig.step(200).y, rig.log()), (8.0, 4.0, "there@1600".into()));
    assert!(rig.anim.stop_group("level") == 1 && !rig.anim.is_animating(Y));
    assert_eq!((rig.step(900).y, rig.log()), (4.0, "Stopped@1900".into()));
    assert!(rig.anim.restart(id));
    (0..20).for_each(|_| _ = rig.step(100));
    assert_eq!((rig.log(), rig.anim.status(id)), ("there@3200 done@3700 Completed@3700".into(), Status::Completed));
}

#[test]
fn what_it_awaits_shares_its_clock_and_owner() {
    let mut rig = Rig::default();
    let (ui, owner) = (rig.anim.new_clock(), Prop::new("flag", |game: &mut Game| (!game.flag).then_some(game)));
    rig.anim.set_paused(Clock::MAIN, true);
    let id = rig.anim.script().clock(ui).owned_by(owner).on_end(note_ending).start(move |s| async move {
        s.call(move |game, cx| game.log.push(format!("{:?} {}", cx.id(), cx.clock() == ui))).await;
        cutscene(s).await;
    });
    assert_eq!(rig.step(400).x, 4.0);
    rig.game.flag = true;
    assert_eq!((rig.step(900).x, rig.log()), (4.0, format!("{id:?} true TargetLost@400")));
    assert_eq!(twixt::__private::check(&rig.anim), 0);
}

#[test]
fn play_gives_how_it_ended() {
    let mut rig = Rig::default();
    rig.anim.run(|s| async move {
        let ending = s.play(X.to(8.0, secs(1.0))).await;
        s.call(move |game, _| game.log.push(format!("{ending:?}"))).await;
    });
    rig.step(100);
    rig.anim.play(X.set(0.0));
    assert_eq!((rig.step(0).log.concat(), rig.anim.len()), ("Replaced".into(), 0));
}

#[test]
fn complete_skips_up_to_a_condition_that_is_false() {
    let (mut rig, id) = running();
    rig.anim.complete(id);
    assert_eq!((rig.step(0).x, rig.log(), rig.anim.status(id)), (8.0, "there@400".into(), Status::Running));
    rig.game.flag = true;
    assert_eq!((rig.step(0).y, rig.step(100).y), (0.0, 1.0));

    let (mut rig, id) = running();
    rig.game.flag = true;
    rig.anim.set_paused(Clock::MAIN, true);
    rig.anim.pause(id);
    rig.anim.complete(id);
    assert_eq!((rig.step(0).y, rig.log()), (8.0, "there@400 done@400 Completed@400".into()));
}

#[test]
fn branches_keep_their_order_when_hurried() {
    async fn after(s: &Script<Game>, length: i64, word: &'static str) {
        s.wait(millis(length)).await;
        say(s, word).await;
    }
    let both = |s: Script<Game>| async move {
        let first = async {
            after(&s, 100, "a").await;
            after(&s, 100, "c").await;
        };
        zip(first, after(&s, 150, "b")).await;
    };
    let mut rig = Rig::default();
    let id = rig.anim.script().forever().start(both);
    rig.step(200);
    assert_eq!(rig.log(), "a@100 b@150 c@200");
    rig.anim.advance(id, millis(170));
    rig.step(30);
    assert_eq!(rig.log(), "a@200 b@200 c@230");
    rig.anim.complete(id);
    rig.step(0);
    assert_eq!((rig.log(), rig.anim.len()), ("a@230 b@230 c@230".into(), 0));
}

#[test]
fn dropping_a_future_stops_what_it_played() {
    let mut rig = Rig::default();
    rig.anim.run(|s| async move {
        or(async { _ = s.play(X.to(8.0, millis(800)).on_end(note_ending)).await }, s.wait(millis(300))).await;
        s.wait(secs(9.0)).await;
    });
    assert_eq!((rig.step(999).x, rig.log()), (3.0, "Stopped@300".into()));
}

#[test]
fn a_snapshot_runs_no_code_and_no_call_acts_twice() {
    let (mut rig, begun) = (Rig::default(), Arc::new(AtomicI64::new(0)));
    let counter = begun.clone();
    rig.anim.run(move |s| async move {
        counter.fetch_add(1, Relaxed);
        for _ in 0..50 {
            let row = s.call(|game, _| (game.y += 1.0, game.row).1).await;
            s.play(prop!(Game.row[0]).to(row[0] + 1.0, millis(130))).await;
        }
    });
    let mut whole = rig.clone();
    whole.step(3000);
    let copies: Vec<Rig> = (0..9).map(|_| whole.clone()).collect();
    assert_eq!((copies.len(), begun.load(Relaxed)), (9, 1));
    (0..300).for_each(|_| rig = (rig.step(10).clone(), rig.clone()).1);
    assert_eq!((rig.game.y, &rig.game), (24.0, &whole.game));
}

#[test]
fn a_replay_that_differs_stops_only_that_script() {
    static GLOBAL: AtomicI64 = AtomicI64::new(100);
    let mut rig = running().0;
    rig.anim.script().on_end(note_ending).start(|s| async move {
        s.play(Y.to(GLOBAL.fetch_add(1, Relaxed) as f32, millis(100))).await;
        say(&s, "never").await;
    });
    rig.step(50);
    let report = rig.anim.clone().update(&mut rig.game, millis(400));
    assert_eq!((report.failed_scripts, rig.log()), (1, "Stopped@500 there@800".into()));
}

#[test]
fn a_foreign_future_is_reported() {
    let mut rig = Rig::default();
    rig.anim.run(|_| pending());
    rig.anim.run(|s| async move { or(yield_now(), s.wait(secs(1.0))).await });
    assert_eq!((rig.anim.update(&mut rig.game, millis(1)).failed_scripts, rig.anim.len()), (2, 0));
}

#[test]
fn a_panic_stops_only_its_script() {
    let mut rig = running().0;
    let ids = [
        rig.anim
            .script()
            .keep()
            .start(|s| async move { _ = zip(s.play(Y.to(9.0, secs(9.0))), async { panic!("in its code") }).await }),
        rig.anim.script().keep().start(|s| async move { s.call(|_, _| panic!("in a call")).await }),
    ];
    (0..2).for_each(|_| assert!(catch_unwind(AssertUnwindSafe(|| _ = rig.step(0))).is_err()));
    assert_eq!((rig.step(400).x, rig.game.y, ids.map(|id| rig.anim.status(id))), (8.0, 0.0, [Status::Stopped; 2]));
}

#[test]
fn a_loop_that_takes_no_time_is_cut() {
    let mut rig = Rig::default();
    rig.anim.set_callback_limit(100);
    let id = rig.anim.run(|s| async move {
        loop {
            s.call(|game, _| game.x += 1.0).await;
        }
    });
    rig.anim.script().forever().start(|_| async {});
    rig.anim.complete(id);
    let reports = [(); 6].map(|()| rig.anim.update(&mut rig.game, millis(1)));
    assert!(reports[0].cut_short && reports[5].is_clean(), "{reports:?}");
    assert!((1.0..=300.0).contains(&rig.game.x), "{}", rig.game.x);
    assert_eq!(rig.anim.status(id), Status::Gone);
}

#[test]
fn a_call_can_control_its_own_script() {
    let mut rig = Rig::default();
    rig.anim.script().on_end(note_ending).start(|s| async move {
        s.wait(millis(100)).await;
        s.call(
            |game, cx| {
                if game.log.is_empty() { game.log.push(cx.restart(cx.id()).to_string()) } else { _ = cx.stop(cx.id()) }
            },
        )
        .await;
        say(&s, "never").await;
    });
    rig.step(999);
    assert_eq!(rig.log(), "true Stopped@200");
}

#[test]
fn hurrying_keeps_the_order_of_callbacks_and_loses_no_time() {
    let mut rig = Rig::default();
    let id = rig.anim.run(|s| async move {
        let part = |first: i64, word: &'static str| {
            s.play(wait(millis(first)).then_call(note(word)).then(wait(millis(first * 9))))
        };
        zip(part(100, "a"), part(200, "b")).await;
        s.play(prop!(Game.row[9]).to(1.0, secs(5.0))).await;
        s.play(Y.to(8.0, secs(1.0))).await;
        say(&s, "c").await;
        s.wait(secs(1.0)).await;
    });
    rig.anim.pause(id);
    rig.anim.advance(id, millis(7500));
    assert_eq!((rig.step(0).y, rig.log()), (4.0, "a@0 b@0".into()));
    rig.anim.advance(id, millis(500));
    assert_eq!(rig.step(0).log, ["c@0"]);
}

#[test]
fn the_frame_in_which_an_until_passes_shows_what_follows_it() {
    let mut rig = Rig::default();
    rig.game.x = 1.0;
    rig.anim.run(|s| async move {
        s.until(|game| game.y > 0.0).await;
        s.call(|game, _| game.flag = true).await;
        s.play(X.from_to(0.0, 1.0, secs(1.0))).await;
    });
    rig.step(16);
    rig.game.y = 1.0;
    assert_eq!((rig.step(16).flag, rig.game.x), (true, 0.0));
}

#[test]
fn a_skip_halts_at_a_choice_that_has_a_loop_beside_it() {
    let mut rig = Rig::default();
    let id = rig.anim.run(|s| async move {
        let limit = async {
            s.wait(secs(1.0)).await;
            s.wait(secs(2.0)).await;
        };
        futures_lite::future::or(limit, s.until(|game| game.flag)).await;
        let idle = async {
            for step in 1.. {
                s.play(X.to(step as f32, secs(1.0)).on_complete(note("idle"))).await;
            }
        };
        futures_lite::future::or(idle, s.until(|game| game.flag)).await;
        say(&s, "chosen").await;
    });
    rig.anim.complete(id);
    assert_eq!((rig.step(0).x, rig.log(), rig.anim.status(id)), (1.0, "idle@0".into(), Status::Running));
    rig.game.flag = true;
    assert_eq!(rig.step(500).log, ["chosen@500"]);
}

#[test]
fn what_has_no_end_to_measure_by_has_no_progress() {
    let (mut rig, endless) = Rig::playing(X.to(1.0, secs(1.0)).then(Y.to(1.0, secs(1.0)).forever()));
    let script = rig.anim.run(|s| async move { s.wait(secs(1.0)).await });
    rig.step(250);
    for id in [script, endless] {
        assert_eq!(
            (rig.anim.progress(id), rig.anim.remaining(id), rig.anim.elapsed(id)),
            (None, None, Some(millis(250)))
        );
    }
}

#[test]
fn what_a_script_plays_keeps_a_clock_of_its_own() {
    let mut rig = Rig::default();
    let ui = rig.anim.new_clock();
    rig.anim.run(move |s| async move {
        s.play(X.to(8.0, secs(1.0)).clock(ui)).await;
        s.call(|game, cx| game.flag = cx.clock() == Clock::MAIN).await;
    });
    rig.step(0);
    rig.anim.set_paused(Clock::MAIN, true);
    assert_eq!(rig.step(500).x, 4.0);
    rig.anim.set_paused(Clock::MAIN, false);
    assert!(rig.step(500).flag);
}

#[test]
fn a_skip_makes_the_calls_of_two_branches_in_the_order_of_play() {
    async fn branch(s: &Script<Game>, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for step in 0..6 {
            let log = move |what: &'static str| {
                move |game: &mut Game, _: &mut Cx<Game>| game.log.push(format!("{seed} {step} {what}"))
            };
            let [first, second] = [(); 2].map(|()| millis(100 * random.i64(0..3)));
            match random.u8(..4) {
                0 => s.wait(first).await,
                1 => s.call(log("call")).await,
                2 => _ = s.play(wait(first).delay(second).on_start(log("start")).on_complete(log("end"))).await,
                _ => {
                    _ = s
                        .play(wait(first).then_call(log("middle")).then(wait(second).times(2).on_loop(log("loop"))))
                        .await
                }
            }
        }
    }
    for seed in 0..400 {
        let run = |skips: bool, is_paused: bool| {
            let mut rig = Rig::default();
            let id = rig.anim.run(move |s| async move {
                let (a, b) = (branch(&s, 2 * seed), branch(&s, 2 * seed + 1));
                if seed % 2 == 0 {
                    _ = futures_lite::future::zip(a, b).await
                } else {
                    futures_lite::future::or(a, b).await
                }
            });
            rig.step(50 * (seed % 3) as i64);
            rig.anim.set_paused(Clock::MAIN, is_paused);
            _ = skips && rig.anim.complete(id);
            rig.step(if skips { 0 } else { 9000 });
            assert!(rig.anim.is_empty());
            rig.log()
        };
        assert_eq!([run(true, false), run(true, true)], [run(false, false), run(false, false)], "seed {seed}");
    }
}

#[test]
fn what_a_script_only_hands_to_a_call_is_not_compared() {
    static GLOBAL: AtomicI64 = AtomicI64::new(0);
    let mut rig = Rig::default();
    rig.anim.run(|s| async move {
        let number = GLOBAL.fetch_add(1, Relaxed);
        s.wait(millis(100)).await;
        s.call(move |game, _| game.x = number as f32).await;
    });
    rig.step(50);
    assert!(rig.anim.clone().update(&mut rig.game, millis(50)).is_clean() && rig.game.x == 1.0);
}

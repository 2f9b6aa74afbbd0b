//! The animator's rules and controls, one behaviour at a time.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;
use slotmap::{DefaultKey, SlotMap};
use twixt::prelude::*;
use twixt::{Degrees, Lag, Timer};

#[test]
fn the_opening_example() {
    #[derive(Default)]
    struct Enemy {
        flash: f32,
    }
    #[derive(Default)]
    struct Game {
        ball: Point,
        enemies: SlotMap<DefaultKey, Enemy>,
        menu_y: f32,
        buttons: [f32; 3],
        menu_ready: bool,
        paused: bool,
    }
    impl Game {
        fn spawn(&mut self) {
            self.enemies.insert(Enemy::default());
        }
    }
    let (mut game, dt) = (Game::default(), 1.0_f32 / 60.0);
    let id = game.enemies.insert(Enemy::default());

    let mut anim = Animator::<Game>::new();
    anim.play(prop!(Game.ball.x).to(104.0, frames(60)).ease(Easing::InOutQuad));
    anim.play(prop!(Game.enemies[id].flash).from_to(1.0, 0.0, millis(200)));
    anim.every(secs(1.0), |game, cx| {
        game.spawn();
        if cx.count() == 10 {
            cx.set_period(cx.id(), millis(500));
        }
    });
    let ui = anim.new_clock();
    let menu = anim.play(
        prop!(Game.menu_y)
            .to(20.0, millis(500))
            .ease(Easing::OutBounce)
            .then(stagger(millis(100), (0..3).map(|i| prop!(Game.buttons[i]).to(1.0, millis(300)))))
            .then_call(|game, _| game.menu_ready = true)
            .clock(ui),
    );

    for frame in 0..13 * 60 {
        game.paused = (6..66).contains(&frame);
        anim.set_paused(Clock::MAIN, game.paused);
        anim.update(&mut game, secs(dt));
        if frame == 59 {
            assert_eq!(
                (game.menu_y, game.buttons, game.menu_ready, anim.status(menu)),
                (20.0, [1.0; 3], true, Status::Gone)
            );
            assert_eq!(game.enemies[id].flash, 0.5);
        }
    }
    assert_eq!((game.ball.x, game.enemies.len()), (104.0, 1 + 10 + 4));
}

#[test]
fn every_form_of_prop_finds_its_place() {
    #[derive(Default)]
    struct Card {
        id: u8,
        lift: f32,
    }
    #[derive(Default)]
    struct Table {
        pair: (f32, (f32, f32)),
        grid: [[f32; 2]; 2],
        doors: HashMap<&'static str, f32>,
        boss: Option<Point>,
        cards: Vec<Card>,
        heading: f32,
        hidden: [f32; 2],
    }
    impl Table {
        fn own() -> Prop<Self, f32> {
            prop!(Self.pair.0)
        }
    }
    let cards = vec![Card::default(), Card { id: 9, lift: 0.0 }];
    let mut table =
        Table { doors: [("red", 0.0)].into(), boss: Some(Point::default()), cards, heading: 350.0, ..Table::default() };
    let (mut anim, row, name, id) = (Animator::new(), 1, "red", 9);
    let second = secs(1.0);
    anim.play(all((
        Table::own().to(2.0, second),
        prop!(Table.pair.1.1).to(4.0, second),
        prop!(Table.grid[row][row - 1]).to(6.0, second),
        prop!(Table.doors[&name]).to(8.0, second),
        prop!(Table.boss?.y).to(10.0, second),
        prop!(Table.cards[.id == id].lift).to(12.0, second),
        prop!(Table.heading as Degrees).to(Degrees(30.0), second),
        Prop::new("first", |table: &mut Table| table.hidden.first_mut()).to(14.0, second),
        Prop::keyed_get_set(
            "other",
            1,
            |table: &Table, i| table.hidden.get(i).copied(),
            |table, i, to| table.hidden[i] = to,
        )
        .to(16.0, second),
    )));
    anim.update(&mut table, millis(250));
    table.cards.reverse();
    anim.update(&mut table, millis(250));
    let Table { pair, grid, doors, boss, cards, heading, hidden } = table;
    assert_eq!(
        [pair.0, pair.1.1, grid[1][0], doors["red"], boss.unwrap().y, cards[0].lift],
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
    );
    assert_eq!((heading, hidden), (370.0, [7.0, 8.0]));
}

#[test]
fn a_property_is_its_path_and_key_wherever_it_was_written() {
    let (one, also_one) = (1, 2 - 1);
    assert_eq!(prop!(Game.row[one]), prop!(crate::support::Game.row[also_one]));
    assert_ne!(prop!(Game.row[1]), prop!(Game.row[2]));
    assert_eq!(X, Prop::new("x", |game: &mut Game| Some(&mut game.x)));
    assert_eq!(format!("{:?} {:?}", prop!(Game.pos.x), prop!(Game.row[2])), ".pos.x .row[] (key 2)");
}

#[test]
fn start_values_are_read_after_the_delay_and_kept() {
    let (mut rig, id) = Rig::playing(X.by(10.0, millis(100)).delay(millis(100)).times(2).keep());
    rig.step(50);
    rig.game.x = 20.0;
    assert_eq!([100, 100, 100].map(|ms| rig.step(ms).x), [25.0, 25.0, 30.0]);
    rig.anim.restart(id);
    assert_eq!(rig.step(150).x, 25.0);
}

#[test]
fn a_delayed_tween_owns_nothing_until_it_begins() {
    let (mut rig, _) = Rig::playing(X.to(0.0, millis(100)).delay(millis(500)));
    rig.anim.play(X.to(100.0, millis(1000)).on_end(note_ending));
    assert_eq!([400, 150].map(|ms| rig.step(ms).x), [40.0, 25.0]);
    assert_eq!(rig.log(), "Replaced@500");
}

#[test]
fn a_tween_that_ends_as_another_begins_completes() {
    for is_plain in [true, false] {
        let (mut rig, _) = Rig::playing(X.to(0.0, millis(100)).delay(millis(100)));
        let first = X.to(10.0, millis(100)).on_complete(note("done"));
        rig.anim.play(if is_plain { first } else { first.keep() });
        assert_eq!((rig.step(150).x, rig.log().as_str()), (5.0, "done@100"));
    }
}

#[test]
fn resuming_takes_the_property_back() {
    let (mut rig, first) = Rig::playing(X.to(100.0, millis(1000)));
    rig.step(100);
    rig.anim.pause(first);
    let second = rig.anim.play(X.to(0.0, millis(1000)).keep());
    assert_eq!((rig.step(500).x, rig.anim.status(first)), (5.0, Status::Paused));
    rig.anim.resume(first);
    assert_eq!((rig.step(100).x, rig.anim.status(second)), (20.0, Status::Replaced));
    rig.anim.restart(second);
    assert_eq!((rig.step(100).x, rig.anim.status(first)), (9.0, Status::Gone));
}

#[test]
fn a_whole_replaces_parts_and_a_part_holds_its_goal_inside_a_whole() {
    let (whole, part) = (prop!(Game.pos), prop!(Game.pos.x));
    let (mut rig, _) = Rig::playing(part.to(100.0, millis(1000)).on_end(note_ending));
    rig.step(100);
    rig.anim.play(whole.to(Point { x: 20.0, y: 100.0 }, millis(1000)));
    assert_eq!((rig.step(500).pos, rig.log().as_str()), (Point { x: 15.0, y: 50.0 }, "Replaced@100"));
    rig.anim.play(part.to(-5.0, millis(100)));
    assert_eq!(
        [50, 200, 500].map(|ms| rig.step(ms).pos),
        [(5.0, 55.0), (-5.0, 75.0), (-5.0, 100.0)].map(|(x, y)| Point { x, y })
    );
}

#[test]
fn an_array_is_the_whole_of_its_items() {
    let (mut rig, item) = Rig::playing(prop!(Game.row[1]).to(8.0, millis(800)));
    rig.step(100);
    assert!(rig.anim.is_animating(prop!(Game.row)) && !rig.anim.is_animating(prop!(Game.row[0])));
    rig.anim.play(prop!(Game.row).to([2.0; 4], millis(100)));
    assert_eq!((rig.step(50).row, rig.anim.status(item)), ([1.0, 1.5, 1.0, 1.0], Status::Gone));
}

#[test]
fn a_lost_target_silences_only_its_track() {
    let (mut values, mut anim) = (vec![0.0_f32, 0.0], Animator::new());
    let fade = |i: usize| prop!(Vec<f32>[i]).to(10.0, millis(100)).keep();
    let (timeline, alone) = (anim.play(all((fade(0), fade(1)))), anim.play(fade(7)));
    anim.update(&mut values, millis(10));
    values.pop();
    anim.update(&mut values, millis(10));
    values.push(-1.0);
    anim.update(&mut values, millis(100));
    assert_eq!(
        (values, anim.status(timeline), anim.status(alone)),
        (vec![10.0, -1.0], Status::Completed, Status::TargetLost)
    );
}

#[test]
fn an_animation_ends_once_and_a_stale_id_does_nothing() {
    let (mut rig, id) = Rig::playing(X.to(10.0, millis(100)).on_end(note_ending).on_complete(note("done")));
    rig.step(30);
    assert!(rig.anim.stop(id));
    let heir = rig.anim.play(Y.to(1.0, millis(100)).on_end(note_ending).on_complete(note("done")));
    for id in [id, AnimId::default()] {
        let anim = &mut rig.anim;
        let results =
            [anim.stop(id), anim.pause(id), anim.resume(id), anim.restart(id), anim.complete(id), anim.reverse(id)];
        assert_eq!(
            (results, anim.seek(id, millis(1)), anim.set_speed(id, 2.0), anim.remove(id)),
            ([false; 6], false, false, false)
        );
        assert_eq!((anim.status(id), anim.elapsed(id), anim.status(heir)), (Status::Gone, None, Status::Running));
    }
    assert_eq!((rig.step(500).x, rig.log().as_str()), (3.0, "Stopped@30 done@130 Completed@130"));
}

#[test]
fn a_callback_runs_at_its_own_instant() {
    let (mut rig, slow) = Rig::playing(Y.to(100.0, millis(1000)));
    rig.anim.play(
        X.to(10.0, millis(100))
            .with(call(|game: &mut Game, _| game.log.push(format!("x={}", game.x))).delay(millis(40))),
    );
    rig.anim.after(millis(200), |game, cx| {
        cx.sync(game);
        game.log.push(format!("y={}", game.y));
        cx.play(X.to(20.0, millis(1000)));
    });
    rig.anim.after(millis(300), move |_, cx| assert!(cx.stop(slow)));
    assert_eq!((rig.step(700).x, rig.log().as_str()), (15.0, "x=4 y=20"));
    assert_near(rig.game.y, 30.0);
}

#[test]
fn ties_run_in_the_order_of_play() {
    let mut rig = Rig::default();
    let fast = rig.anim.new_clock();
    rig.anim.set_speed(fast, 2.0);
    rig.anim.after(millis(100), |game, cx| {
        cx.after(Span::ZERO, note("child"));
        note("first")(game, cx);
    });
    rig.anim.play(X.to(1.0, millis(200)).clock(fast).on_complete(note("second")));
    rig.anim.play(call(note("third")).delay(millis(100)));
    rig.step(100);
    assert_eq!(rig.log(), "first@100 second@100 third@100 child@100");
}

#[test]
fn on_complete_can_restart_its_own_tween() {
    let (mut rig, _) =
        Rig::playing(X.to(10.0, millis(100)).on_complete(|_, cx| _ = cx.now() < millis(250) && cx.restart(cx.id())));
    assert_eq!(([250, 100].map(|ms| rig.step(ms).x), rig.anim.len()), ([5.0, 10.0], 0));
}

#[test]
fn on_update_runs_each_frame_and_at_the_end() {
    let (mut rig, _) = Rig::playing(
        X.to(10.0, millis(100)).on_start(note("start")).on_update(|game, _| game.log.push(game.x.to_string())),
    );
    [40, 40, 40, 40].into_iter().for_each(|ms| _ = rig.step(ms));
    assert_eq!(rig.log(), "start@0 4 8 10");
}

#[test]
fn update_inside_a_callback_does_nothing() {
    let mut rig = Rig::default();
    rig.anim.after(millis(10), |game, cx| game.flag = cx.update(game, secs(9.0)).reentered);
    assert_eq!((rig.step(20).flag, rig.anim.now()), (true, millis(20)));
}

#[test]
fn a_panicking_callback_stops_only_its_own_animation() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(1000)));
    let timer = rig.anim.every(millis(100), |_, _| panic!("on purpose"));
    rig.anim.play(Y.to(1.0, millis(150)).on_complete(|_, _| panic!("on purpose")));
    rig.anim.after(millis(200), note("later"));
    for ms in [250, 0] {
        assert!(catch_unwind(AssertUnwindSafe(|| _ = rig.step(ms))).is_err());
    }
    assert_eq!(
        (rig.step(250).x, rig.log().as_str(), rig.anim.status(timer), rig.anim.len()),
        (50.0, "later@200", Status::Gone, 1)
    );
}

#[test]
fn a_callback_may_replace_the_animator() {
    let (mut rig, _) = Rig::playing(X.to(1.0, millis(10)).on_complete(|_, cx| **cx = Animator::new()));
    rig.anim.every(millis(10), note("never"));
    rig.step(100);
    rig.anim.every(millis(10), |_, cx| **cx = Animator::new());
    rig.step(100);
    assert_eq!((rig.log().as_str(), rig.anim.len()), ("", 0));
}

#[test]
fn firings_past_the_budget_wait_for_the_next_update() {
    let mut rig = Rig::default();
    rig.anim.set_callback_limit(3);
    rig.anim.timer(millis(100)).times(7).start(note("a"));
    let report = rig.anim.update(&mut rig.game, millis(1000));
    assert_eq!((report.cut_short, report.carried, rig.log().as_str()), (true, millis(700), "a@100 a@200 a@300"));
    rig.step(0);
    assert_eq!(rig.log(), "a@400 a@500 a@600");
    assert!(rig.anim.update(&mut rig.game, Span::ZERO).is_clean());
    assert_eq!((rig.log().as_str(), rig.anim.now()), ("a@700", millis(1000)));
}

#[test]
fn a_runaway_is_removed_and_the_rest_goes_on() {
    fn again(game: &mut Game, cx: &mut Cx<Game>) {
        game.y += 1.0;
        cx.play(X.to(1.0, Span::ZERO).on_complete(again));
    }
    fn fork(game: &mut Game, cx: &mut Cx<Game>) {
        game.y += 1.0;
        cx.after(Span::ZERO, fork);
        cx.after(Span::ZERO, fork);
    }
    for runaway in [call(again), call(fork)] {
        let (mut rig, _) = Rig::playing(runaway);
        rig.anim.set_callback_limit(1000);
        rig.anim.after(millis(20), note("other"));
        let reports = [(); 4].map(|()| rig.anim.update(&mut rig.game, millis(16)));
        assert!(reports[0].cut_short && reports[3].is_clean(), "{reports:?}");
        assert_eq!(reports.iter().map(|report| report.runaways).sum::<u32>(), 1);
        assert!((500.0..=2000.0).contains(&rig.game.y), "{}", rig.game.y);
        assert_eq!((rig.log().as_str(), rig.anim.now(), rig.anim.len()), ("other@20", millis(64), 0));
    }
}

#[test]
fn a_long_frame_follows_the_timers_lag() {
    for (lag, expected) in [(Lag::CatchUp, [3, 1, 0, 1]), (Lag::KeepPhase, [1, 1, 0, 1]), (Lag::FromNow, [1, 0, 1, 0])]
    {
        let (mut rig, mut plain) = (Rig::default(), Timer::every(millis(100)).lag(lag));
        rig.anim.timer(millis(100)).lag(lag).start(|game, cx| game.log.push(cx.count().to_string()));
        for (ms, fired) in [350, 50, 50, 50].into_iter().zip(expected) {
            let before = rig.game.log.len();
            assert_eq!((rig.step(ms).log.len() - before, plain.update(millis(ms))), (fired, fired as u64), "{lag:?}");
        }
        assert_eq!(rig.game.log.last(), Some(&plain.count().to_string()));
    }
}

#[test]
fn a_timer_can_fire_at_once_and_change_its_period() {
    let mut rig = Rig::default();
    let id = rig.anim.timer(millis(100)).immediately().times(4).start(note("t"));
    rig.step(130);
    assert!(rig.anim.set_period(id, millis(50)));
    assert_eq!(rig.anim.remaining(id), Some(millis(70)));
    rig.step(1000);
    assert_eq!(rig.log(), "t@0 t@100 t@150 t@200");
}

#[test]
fn queries_describe_the_run() {
    let (mut rig, id) = Rig::playing(X.to(1.0, millis(100)).delay(millis(100)).times(3));
    let timer = rig.anim.every(millis(400), |_, _| {});
    assert!(rig.anim.is_animating(X) && !rig.anim.is_animating(Y));
    rig.step(300);
    assert_eq!(
        (rig.anim.elapsed(id), rig.anim.remaining(id), rig.anim.progress(id)),
        (Some(millis(300)), Some(millis(100)), Some(0.75))
    );
    rig.step(200);
    assert_eq!(
        (rig.anim.remaining(timer), rig.anim.progress(timer), rig.anim.len()),
        (Some(millis(300)), Some(0.25), 1)
    );
}

#[test]
fn debug_says_why_things_move() {
    let (mut rig, _) = Rig::playing(prop!(Game.row[2]).to(1.0, millis(1000)));
    let ui = rig.anim.new_clock();
    rig.anim.play(X.to(1.0, millis(100)).then(Y.shake(1.0, millis(400))).clock(ui));
    rig.step(250);
    rig.anim.set_paused(ui, true);
    assert_eq!(
        format!("{:?}", rig.anim),
        "Animator at 250ms [#1 .row[] (key 2) 25% Running on MAIN, #2 timeline(shake of .y) 50% Running on Clock(2v0) (paused)]"
    );
}

#[test]
fn the_animator_is_send_and_sync_whatever_the_state() {
    fn shareable<T: Clone + Send + Sync>(value: T) -> T {
        value.clone()
    }
    assert!(shareable(Animator::<std::rc::Rc<std::cell::Cell<f32>>>::new()).is_empty());
}

#[test]
fn a_callback_is_dropped_when_its_animation_ends() {
    let (token, mut rig) = (std::sync::Arc::new(()), Rig::default());
    let (a, b) = (token.clone(), token.clone());
    rig.anim.after(millis(10), move |_, _| drop(a.clone()));
    rig.anim.play(X.to(1.0, millis(10)).on_complete(move |_, _| drop(b.clone())));
    rig.step(10);
    assert_eq!(std::sync::Arc::strong_count(&token), 1);
}

#[test]
fn a_loop_outlives_the_reach_of_vector_code() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(100)).forever());
    assert_eq!([10 * 86_400_000 + 25; 3].map(|ms| rig.step(ms).x), [25.0, 50.0, 75.0]);
}

#[test]
fn many_tweens_end_on_time_in_order() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut ends, mut anim) = (vec![(0.0_f32, Span::ZERO); 3000], Animator::new());
    let mut expected = Vec::new();
    for i in 0..ends.len() {
        let length = millis(random.i64(0..9000));
        expected.push((1.0, anim.now() + length));
        anim.play(prop!(Vec<(f32, Span)>[i].0).to(1.0, length).on_complete(move |ends, cx| ends[i].1 = cx.now()));
        if i % 10 == 0 {
            anim.update(&mut ends, millis(random.i64(0..60)));
        }
    }
    while !anim.is_empty() {
        anim.update(&mut ends, millis(random.i64(0..400)));
    }
    assert_eq!(ends, expected);
}

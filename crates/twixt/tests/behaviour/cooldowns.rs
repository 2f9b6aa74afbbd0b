//! Timers with `when` and `up_to`.

use twixt::prelude::*;
use twixt::{Registry, SaveError};

use crate::support::*;

fn flag(game: &mut Game) -> bool {
    game.flag
}

fn count(game: &mut Game, cx: &mut Cx<Game>) {
    game.log.push(format!("{}@{}", cx.count(), cx.now().as_millis()));
}

/// One that has been ready since 100 ms, at 250 ms.
fn ready() -> (Rig, AnimId) {
    let mut rig = Rig::default();
    let id = rig.anim.timer(millis(100)).when(flag).start(count);
    rig.step(250);
    (rig, id)
}

#[test]
fn it_waits_when_ready_fires_once_and_starts_over() {
    let (mut rig, id) = ready();
    assert_eq!((rig.anim.progress(id), rig.anim.remaining(id), rig.log()), (Some(1.0), Some(Span::ZERO), "".into()));
    rig.game.flag = true;
    rig.step(10);
    assert_eq!((rig.anim.progress(id), rig.log()), (Some(0.0), "1@260".into()));
    rig.step(250);
    assert_eq!(rig.log(), "2@360 3@460");
}

#[test]
fn times_counts_only_firings() {
    let mut rig = Rig::default();
    let id = rig.anim.timer(millis(100)).times(2).immediately().when(flag).start(count);
    for is_true in [false, false, true, false, false, true] {
        assert_eq!(rig.anim.status(id), Status::Running);
        rig.game.flag = is_true;
        rig.step(200);
    }
    assert_eq!((rig.anim.status(id), rig.log()), (Status::Gone, "1@600 2@1200".into()));
}

#[test]
fn a_condition_sees_the_values_of_its_instant() {
    let (mut rig, _) = Rig::playing(X.to(10.0, secs(1.0)));
    rig.anim.timer(millis(100)).when_with(2.5, |game, limit| game.x < *limit).start(count);
    rig.step(1000);
    assert_eq!(rig.log(), "1@100 2@200");
}

#[test]
fn a_firing_comes_before_the_next_timer_looks() {
    let mut rig = Rig::default();
    for _ in 0..3 {
        rig.anim.timer(millis(10)).when(|game| game.x > 0.0).start(|game, _| game.x -= 1.0);
    }
    rig.step(50);
    rig.game.x = 2.0;
    assert_eq!(rig.step(5).x, 0.0);
}

#[test]
fn it_does_not_fire_while_it_or_its_clock_stands_still() {
    type Halt = fn(&mut Animator<Game>, AnimId, bool) -> bool;
    let halts: [Halt; 3] = [
        |anim, id, halts| if halts { anim.pause(id) } else { anim.resume(id) },
        |anim, _, halts| anim.set_paused(Clock::MAIN, halts),
        |anim, id, halts| anim.set_speed(id, f32::from(!halts)),
    ];
    for halt in halts {
        let (mut rig, id) = ready();
        rig.game.flag = true;
        assert!(halt(&mut rig.anim, id, true));
        rig.step(200);
        assert!(halt(&mut rig.anim, id, false));
        rig.step(50);
        rig.step(100);
        assert_eq!(rig.log(), "1@500 2@600");
    }
}

#[test]
fn restart_empties_it_and_advance_only_fills_it() {
    let (mut rig, id) = ready();
    rig.game.flag = true;
    rig.anim.restart(id);
    rig.step(120);
    assert_eq!(rig.log(), "1@350");
    rig.game.flag = false;
    for _ in 0..2 {
        assert!(rig.anim.advance(id, secs(5.0)) && rig.anim.advance(id, millis(30)));
        rig.step(10);
        assert_eq!(rig.anim.progress(id), Some(1.0));
    }
    rig.game.flag = true;
    rig.step(10);
    rig.step(100);
    assert_eq!(rig.log(), "2@400 3@500");
}

#[test]
fn a_period_of_zero_fires_once_in_each_update_that_it_may() {
    let mut rig = Rig::default();
    rig.anim.timer(Span::ZERO).when(flag).start(count);
    for is_true in [false, true, true, false, false, true] {
        rig.game.flag = is_true;
        rig.step(10);
    }
    assert_eq!(rig.log(), "1@20 2@20 3@60");
}

#[test]
fn a_condition_is_saved_by_its_name() {
    let (mut rig, _) = ready();
    let registry = Registry::new().callback("count", count);
    assert!(
        matches!(registry.save(&rig.anim), Err(SaveError::Unregistered(what)) if what.ends_with("cooldowns::flag`"))
    );
    let registry = registry.condition("flag", flag);
    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
    rig.step(100);
    rig.game.flag = true;
    rig.step(10);
    rig.step(100);
    assert_eq!(rig.log(), "1@360 2@460");
}

/// The first `count` periods of each timer that `start` starts, in seconds.
fn periods(count: usize, start: impl Fn(&mut Animator<Vec<Span>>)) -> Vec<f64> {
    let (mut times, mut anim) = (vec![Span::ZERO], Animator::new());
    start(&mut anim);
    anim.update(&mut times, secs(4.0) * count as i64);
    times.windows(2).take(count).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect()
}

fn mark(times: &mut Vec<Span>, cx: &mut Cx<Vec<Span>>) {
    times.push(cx.now());
}

#[test]
fn periods_are_drawn_evenly_and_independently() {
    for seed in 0..4 {
        let drawn = periods(10_000, |anim| _ = anim.timer(secs(2.0)).up_to(secs(4.0)).seed(seed).start(mark));
        assert!(drawn.iter().all(|period| (2.0..=4.0).contains(period)));
        // Each pair of quarters is expected 625 times, give or take 24.
        let mut pairs = [0; 16];
        let quarter = |period: f64| ((period - 2.0) * 2.0) as usize;
        drawn.windows(2).for_each(|pair| pairs[4 * quarter(pair[0]) + quarter(pair[1])] += 1);
        assert!(pairs.iter().all(|count| (525..725).contains(count)), "{pairs:?}");
    }
}

#[test]
fn a_seed_fixes_the_periods_and_without_one_timers_differ() {
    let with = |seed: Option<u32>, earlier: usize| {
        periods(5, |anim| {
            (0..earlier).for_each(|_| _ = anim.play(wait(secs(1.0))));
            let timer = anim.timer(secs(2.0));
            if let Some(seed) = seed { timer.seed(seed) } else { timer }.up_to(secs(4.0)).start(mark);
        })
    };
    assert_eq!(with(Some(7), 0), with(Some(7), 3));
    assert_ne!(with(Some(7), 0), with(Some(8), 0));
    assert_ne!(with(None, 0), with(None, 1));
}

#[test]
fn a_restart_draws_the_same_periods_again() {
    let (mut times, mut anim) = (Vec::new(), Animator::new());
    let id = anim.timer(secs(1.0)).up_to(secs(2.0)).start(mark);
    let first = anim.remaining(id);
    anim.update(&mut times, secs(10.0));
    let once = std::mem::take(&mut times);
    anim.restart(id);
    anim.update(&mut times, secs(10.0));
    assert_eq!((first, times), (Some(once[0]), once.iter().map(|&time| time + secs(10.0)).collect()));
}

#[test]
fn up_to_below_the_period_changes_nothing() {
    for longest in [secs(1.0), Span::ZERO, -Span::MAX] {
        assert_eq!(periods(3, |anim| _ = anim.timer(secs(2.0)).up_to(longest).start(mark)), [2.0; 3]);
    }
}

//! Memory follows what is alive: an hour of a steady pattern of calls takes no more than a minute of it.

use std::collections::BTreeMap;

use fastrand::Rng;
use futures_lite::future::{or, zip};
use twixt::prelude::*;

use crate::program::seeds;

#[derive(Default)]
struct Game {
    pos: [f32; 2],
    x: f32,
    foes: BTreeMap<u32, f32>,
    id: AnimId,
}

async fn beat(s: &Script<Game>, period: i64) {
    let mut random = Rng::with_seed(period as u64);
    loop {
        s.wait(millis(period)).await;
        // Alone, a loop need not even repeat itself.
        if period % 2 == 0 || random.bool() {
            s.call(|_, _| {}).await;
        }
    }
}

const PATTERNS: usize = 22;

/// What a game does in its frame number `n`.
fn act(pattern: usize, n: u32, game: &mut Game, anim: &mut Animator<Game>) {
    let (x, foe, goal, hour) = (prop!(Game.x), prop!(Game.foes[&n]), (n % 7) as f32, secs(3600.0));
    match pattern {
        0 => anim.follow(x.to(goal, secs(1.0)).keep()),
        1 => anim.follow(prop!(Game.pos).spring_to([goal; 2], Spring::default()).delay(secs(1.0)).group(n)),
        2 => _ = anim.play(foe.to(1.0, millis(100)).keep().owned_by(foe)),
        3 => {
            let id = anim.play(foe.to(1.0, hour).owned_by(foe));
            anim.pause(id);
        }
        4 => _ = anim.timer(hour).owned_by(foe).start(|_, _| {}),
        5 => _ = anim.play(foe.by(1.0, millis(100)).additive().forever()),
        6 => _ = anim.play(x.to(goal, millis(100)).then(x.to(0.0, hour).yoyo().forever())),
        7 => _ = anim.play(prop!(Game.pos[0]).set(goal).with(foe.shake(1.0, secs(1.0))).label(&n.to_string())),
        8 => {
            anim.stop(game.id);
            game.id = anim.after(hour, |_, _| {});
        }
        9 => {
            let clock = anim.new_clock();
            anim.play(wait(hour).clock(clock).keep());
            anim.after(secs(1.0), move |_, cx| _ = cx.remove_clock(clock));
        }
        10 => {
            let id = anim.play(x.to_at_speed(goal, 9.0).with(wait(secs(1.0))).on_update(|_, _| {}).group(n));
            anim.set_speed(id, 2.0);
        }
        11 => _ = anim.script().owned_by(foe).start(|s| async move { s.wait(secs(3600.0)).await }),
        12 if n == 0 => _ = anim.run(|s| async move { beat(&s, 401).await }),
        13 if n == 0 => _ = anim.run(|s| async move { _ = zip(beat(&s, 400), beat(&s, 1500)).await }),
        14 if n == 0 => _ = anim.run(|s| async move { or(beat(&s, 400), s.until(|_| false)).await }),
        15 if n == 0 => {
            anim.run(|s| async move {
                while s.call(|game, _| game.x.is_finite()).await {
                    or(async { _ = s.play(wait(secs(1.0))).await }, s.until(|_| false)).await;
                }
            });
        }
        16 if n == 0 => _ = anim.play(prop!(Game.pos).to([9.0; 2], secs(1.0)).yoyo().forever()),
        17 => _ = anim.play(x.to(goal, secs(1.0)).clock(Clock::ROOT).keep().on_end(|_, cx| _ = cx.remove(cx.id()))),
        18 => _ = anim.play(x.from(goal, hour).keep().tag("enter").with(wait(hour).queue(n))),
        19 => _ = anim.play(prop!(Game.pos).pull([goal; 2], Spring::new(hour, 0.5))),
        20 => _ = anim.timer(millis(1)).up_to(secs(1.0)).when(|_| false).tag(n).owned_by(foe).queue(0).start(|_, _| {}),
        21 => anim.follow(foe.flipbook([(goal, millis(100))]).tag(n)),
        _ => {}
    }
}

#[test]
fn an_hour_takes_no_more_memory_than_a_minute() {
    for seed in seeds(PATTERNS as u64 / 2) {
        let mut random = Rng::with_seed(seed);
        let patterns = [2 * seed as usize % PATTERNS, (2 * seed as usize + 1) % PATTERNS, random.usize(..PATTERNS)];
        let (mut game, mut anim) = (Game::default(), Animator::new());
        // Two frames a second keep it quick, and a leak of one byte in each still shows.
        let mut play = |frames: std::ops::Range<u32>| {
            let each = |n: u32| {
                game.foes.insert(n, 0.0);
                game.foes.remove(&n.wrapping_sub(3));
                patterns.into_iter().for_each(|pattern| act(pattern, n, &mut game, &mut anim));
                assert!(anim.update(&mut game, millis(500)).is_clean());
            };
            allocation_counter::measure(|| frames.for_each(each)).bytes_current
        };
        // The first 256 names of groups and labels are remembered.
        play(0..300);
        let growth = play(300..7200);
        assert!(growth < 2000, "seed {seed}: {patterns:?} grew by {growth} bytes");
    }
}

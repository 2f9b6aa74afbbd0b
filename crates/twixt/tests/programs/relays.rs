//! A sequence that goes from child to child by relays does just what one does that crosses each event by itself.

use crate::program::seeds;
use fastrand::Rng;
use twixt::prelude::*;

#[derive(Default)]
struct Game {
    values: Vec<f32>,
    log: Vec<String>,
}

fn leg(random: &mut Rng) -> Anim<Game> {
    let index = random.usize(..12);
    let (value, goal, length) = (prop!(Game.values[index]), random.f32(), millis(50 * random.i64(0..8)));
    match random.u8(..12) {
        0 => wait(length),
        1 => value.by(goal, length).yoyo().times(2).into(),
        2 => value.shake(goal, length).into(),
        3 => value.to(goal, length).delay(millis(50)).into(),
        4 => value.spring_to(goal, Spring::new(length, 0.3)).into(),
        5 => value.to(goal, length).on_start(|game, cx| game.log.push(format!("start at {}", cx.now()))).into(),
        6 => value.from_to(-goal, goal, length).ease(Easing::OutBack).into(),
        _ => value.to(goal, length).into(),
    }
}

/// A label changes nothing, but a timeline that has one makes no relays.
fn run(seed: u64, has_labels: bool) -> Vec<String> {
    let (mut random, mut ids) = (Rng::with_seed(seed), Vec::new());
    let (mut game, mut anim) = (Game { values: vec![0.0; 12], ..Game::default() }, Animator::new());
    anim.every(millis(70), |game: &mut Game, _| game.log.push(format!("{:?}", game.values)));
    for frame in 0..200 {
        let id = random.choice(ids.iter().copied()).unwrap_or_default();
        match if frame < 4 { 0 } else { random.u8(..80) } {
            0 => {
                let legs = (0..random.u8(1..4)).fold(leg(&mut random), |legs, _| legs.then(leg(&mut random)));
                let legs = if has_labels { legs.label("end") } else { legs }.delay(millis(random.i64(0..3)));
                let legs = if random.bool() { legs.forever() } else { legs.times(3) };
                let owned = legs.owned_by(prop!(Game.values[10]));
                ids.push(
                    anim.play(owned.on_end(|game, cx| game.log.push(format!("{:?} at {}", cx.ending(), cx.now())))),
                );
            }
            1 => _ = anim.set_speed(id, [0.5, 1.0, 3.7][random.usize(..3)]),
            2 => _ = anim.reverse(id),
            3 => _ = anim.pause(id) || anim.resume(id),
            4 => _ = anim.seek(id, millis(random.i64(0..900))),
            5 => game.values.resize(random.usize(10..16).min(12), 0.0),
            _ => {}
        }
        anim.update(&mut game, millis([10, 16, 50, 333][random.usize(..4)]));
        twixt::__private::check(&anim);
        game.log.push(format!("{:?} {:?}", game.values, anim.progress(id)));
    }
    game.log
}

#[test]
fn relays_change_nothing() {
    for seed in seeds(100) {
        assert_eq!(run(seed, false), run(seed, true), "seed {seed}");
    }
}

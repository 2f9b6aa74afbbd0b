//! No option is ignored, whatever it is given to and whatever comes before or after it.

use fastrand::Rng;
use twixt::Registry;
use twixt::prelude::*;

use crate::program::seeds;

#[derive(Clone, Debug, Default, PartialEq)]
struct Game {
    x: f32,
    owner: Option<()>,
    log: Vec<(u8, Span)>,
}

fn mark<const N: u8>(game: &mut Game, cx: &mut Cx<Game>) {
    game.log.push((N, cx.now()));
}

const KINDS: usize = 15;
const OPTIONS: [&str; 14] = [
    "delay",
    "times",
    "gap",
    "turn",
    "on_start",
    "on_loop",
    "on_update",
    "on_complete",
    "on_end",
    "clock",
    "group",
    "keep",
    "owned_by",
    "transient",
];

fn kind(number: usize) -> Anim<Game> {
    let (x, length) = (prop!(Game.x), millis(200));
    match number {
        0 => x.to(8.0, length).into(),
        1 => x.from_to(2.0, 8.0, length).prefill().into(),
        2 => x.by(8.0, length).additive().into(),
        3 => x.to_at_speed(8.0, 40.0).into(),
        4 => x.spring_to(8.0, Spring::new(millis(100), 0.0)).into(),
        5 => x.keys([(millis(50), 3.0), (length, 8.0)]).into(),
        6 => x.spline([3.0, 8.0], length).into(),
        7 => x.spin(8.0, length).into(),
        8 => x.shake(8.0, length).into(),
        9 => x.stepped([3.0, 8.0], length / 2).into(),
        10 => tween_value(0.0, 8.0, length, |game: &mut Game, x| game.x = x).into(),
        11 => x.to(3.0, millis(50)).then(x.to_at_speed(8.0, 50.0)),
        12 => x.set(8.0).into(),
        13 => call(mark::<0>),
        _ => wait(length),
    }
}

/// All that a game can see of it, while its group is stopped, its owner goes and it is saved at set times.
fn observe(number: usize, options: &[&str], seed: u64) -> Vec<String> {
    let scene = |disturbance: u8| {
        let (mut game, mut anim) = (Game { owner: Some(()), ..Game::default() }, Animator::new());
        let slow = anim.new_clock();
        anim.set_speed(slow, 0.5);
        let animation = options.iter().fold(kind(number), |it, &option| match option {
            "delay" => it.delay(millis(70)),
            "times" if seed.is_multiple_of(3) => it.forever(),
            "times" => it.times(3),
            "gap" => it.gap(millis(90)),
            "turn" if seed.is_multiple_of(2) => it.yoyo(),
            "turn" => it.ping_pong(),
            "on_start" => it.on_start(mark::<1>),
            "on_loop" => it.on_loop(mark::<2>),
            "on_update" => it.on_update(mark::<3>),
            "on_complete" => it.on_complete(mark::<4>),
            "on_end" => it.on_end(mark::<5>),
            "clock" => it.clock(slow),
            "group" => it.group("level"),
            "keep" => it.keep(),
            "owned_by" => it.owned_by(prop!(Game.owner?)),
            _ => it.transient(),
        });
        anim.set_paused(slow, disturbance == 3);
        let id = anim.play(animation);
        let saved = Registry::new().save(&anim).map(|save| format!("{save:?}")).ok();
        _ = disturbance == 1 && anim.stop_group("level") > 0;
        game.owner.take_if(|()| disturbance == 2);
        let frame = |count| {
            _ = count == 25 && anim.complete(id);
            anim.update(&mut game, millis(31));
            (game.x, anim.status(id), anim.remaining(id))
        };
        let frames: Vec<_> = (0..27).map(frame).collect();
        format!("{frames:?} {:?} {saved:?}", game.log)
    };
    (0..4).map(scene).collect()
}

#[test]
fn every_option_acts_and_their_order_does_not_matter() {
    for seed in seeds(150) {
        let (mut random, number) = (Rng::with_seed(seed), seed as usize % KINDS);
        let mut options: Vec<&str> = OPTIONS.into_iter().filter(|_| random.bool()).collect();
        // A gap lies between passes, and passes of no time can only be told apart by one.
        let (repeats, is_instant) =
            (options.contains(&"times") || options.contains(&"turn"), matches!(number, 12 | 13));
        options.retain(|&option| option != "gap");
        options.extend((repeats && (is_instant || random.bool())).then_some("gap"));
        let seen = observe(number, &options, seed);
        random.shuffle(&mut options);
        assert_eq!(observe(number, &options, seed), seen, "seed {seed}: {options:?}");
        for &option in &options {
            let others: Vec<&str> = options.iter().copied().filter(|&other| other != option).collect();
            // What has no value has no way back, so with a count there is nothing for a turn to do.
            let is_moot = option == "turn" && number >= 13 && others.contains(&"times");
            assert!(
                is_moot || observe(number, &others, seed) != seen,
                "seed {seed}: {option} does nothing in {options:?}"
            );
        }
    }
}

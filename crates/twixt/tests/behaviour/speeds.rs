//! `to_at_speed` takes its length when it begins.

use twixt::Registry;
use twixt::prelude::*;

use crate::support::*;

fn done(game: &mut Game, cx: &mut Cx<Game>) {
    note("done")(game, cx);
}

#[test]
fn the_length_is_taken_when_the_tween_begins() {
    let (mut rig, id) = Rig::playing(wait(secs(1.0)).then(X.to_at_speed(0.0, 10.0)).then_call(done));
    rig.step(500);
    rig.game.x = 100.0;
    assert_eq!((rig.step(600).x, rig.anim.remaining(id)), (99.0, Some(millis(9900))));
    assert_eq!(rig.step(20_000).log, ["done@11000"]);
}

#[test]
fn a_seek_and_a_skip_go_by_the_length_that_they_find() {
    type Control = fn(&mut Animator<Game>, AnimId) -> bool;
    let controls: [(Control, f32, f32); 4] = [
        (|anim, id| anim.seek(id, secs(6.0)), 50.0, 0.0),
        (|anim, id| anim.advance(id, millis(11_000)), 0.0, 4.0),
        (|anim, id| anim.seek(id, "there"), 0.0, 0.0),
        (|anim, id| anim.complete(id), 0.0, 8.0),
    ];
    for (control, x, y) in controls {
        let (mut rig, id) =
            Rig::playing(wait(secs(1.0)).then(X.to_at_speed(0.0, 10.0)).label("there").then(Y.to(8.0, secs(1.0))));
        rig.step(500);
        rig.game.x = 100.0;
        assert!(control(&mut rig.anim, id));
        assert_eq!((rig.step(0).x, rig.game.y), (x, y));
    }
}

#[test]
fn an_overlap_neither_begins_again_nor_begins_in_the_past() {
    for (forecast, actual, y) in [(0.0, 100.0, 6.0), (100.0, 0.0, 2.0)] {
        let route = wait(secs(1.0)).then(X.to_at_speed(0.0, 10.0));
        let (mut rig, _) = Rig::playing(route.at(At::END - millis(500), Y.to(8.0, secs(1.0))));
        rig.game.x = forecast;
        rig.step(900);
        rig.game.x = actual;
        assert_eq!(rig.step(350).y, y);
    }
}

/// The same timeline, written with the length that it turns out to have, is the reference.
#[test]
fn a_random_timeline_goes_as_one_that_knew_the_length() {
    let registry = Registry::new().prop("x", X).prop("row", prop!(Game.row[0])).callback("done", done);
    for seed in 0..75 * effort() {
        let run = |knows: bool| {
            let mut random = fastrand::Rng::with_seed(seed);
            let (forecast, actual) = (random.i64(0..9), random.i64(0..9));
            let mut time = || millis(100 * random.i64(1..6));
            let move_x = if knows { X.to(0.0, millis(100 * actual)) } else { X.to_at_speed(0.0, 10.0) };
            let other = |i: usize, length| prop!(Game.row[i]).by(1.0, length).on_loop(done);
            let middle = match seed % 3 {
                0 => move_x.into(),
                1 => move_x.times(2).gap(time()).on_loop(done).into(),
                _ => other(0, time()).then(move_x).with(other(1, time()).times(3)).then(other(0, time())).yoyo(),
            };
            let route = sequence([wait(time()), middle, other(2, time()).into()]);
            let (mut rig, id) = Rig::playing(all((other(3, time()).times(4), route)).times(2).on_complete(done));
            rig.game.x = forecast as f32;
            rig.step(50);
            rig.game.x = actual as f32;
            let step = |count: u64| {
                if !knows && count % 3 == seed % 4 {
                    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
                }
                _ = count == 25 && rig.anim.reverse(id);
                rig.step(random.i64(0..300)).clone()
            };
            (0..40).map(step).collect::<Vec<_>>()
        };
        assert!(run(false) == run(true), "seed {seed}");
    }
}

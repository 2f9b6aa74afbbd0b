//! `additive`, `prefill`, `sequence`, `length` and `advance`.

use crate::support::*;
use twixt::prelude::*;

fn hop() -> Anim<Game> {
    X.by(32.0, millis(200)).additive().into()
}

#[test]
fn overlapping_changes_add_up() {
    let mut rig = Rig::default();
    let shown = [0; 3].map(|_| {
        rig.anim.play(hop());
        rig.step(50).x
    });
    assert_eq!((shown, rig.step(999).x), ([8.0, 24.0, 48.0], 96.0));
}

#[test]
fn each_pass_adds_at_any_step() {
    for step in [1, 100, 1200] {
        let end = |animation: Anim<Game>| {
            let (mut rig, _) = Rig::playing(animation);
            (0..1200 / step).for_each(|_| _ = rig.step(step));
            rig.game.x
        };
        let ends = [
            hop().times(3),
            hop().forever(),
            hop().then(wait(millis(100))).forever(),
            hop().times(2).then(wait(millis(1))).times(2),
        ];
        assert_eq!(ends.map(end), [96.0, 192.0, 128.0, 128.0]);
        assert_eq!(
            [hop().yoyo().times(2), sequence([hop(), hop()]).yoyo().times(3), hop().then(X.to(1.0, millis(1)))]
                .map(end),
            [0.0, 64.0, 1.0]
        );
    }
    let (mut rig, _) = Rig::playing(X.by(1.0, millis(1)).additive().then(wait(millis(1))).forever());
    let passes = 125_000 * effort() as i64;
    assert_eq!(rig.step(2 * passes).x, passes as f32);
}

#[test]
fn the_tween_that_holds_the_property_is_shifted() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(400)).then(X.to(0.0, millis(400))).forever());
    rig.anim.play(hop());
    assert_eq!([0; 10].map(|_| rig.step(100).x), [41.0, 82.0, 107.0, 132.0, 107.0, 82.0, 57.0, 32.0, 57.0, 82.0]);
}

#[test]
fn a_later_set_is_shifted_with_its_route() {
    let (mut rig, _) = Rig::playing(X.to(8.0, millis(400)).then(X.set(16.0)));
    rig.anim.play(X.by(32.0, millis(200)).additive());
    assert_eq!(rig.step(400).x, 48.0);
}

#[test]
fn wholes_and_parts_are_shifted() {
    let (mut rig, _) = Rig::playing(prop!(Game.pos).spline([Point { x: 8.0, y: 8.0 }], millis(400)));
    rig.anim.play(prop!(Game.pos.y).by(32.0, millis(200)).additive());
    assert_eq!(rig.step(400).pos, Point { x: 8.0, y: 40.0 });
    rig.anim.play(prop!(Game.pos.x).keys([(millis(400), 0.0)]));
    rig.anim.play(prop!(Game.pos).by(Point { x: 1.0, y: 2.0 }, millis(200)).additive());
    assert_eq!(rig.step(400).pos, Point { x: 1.0, y: 42.0 });
}

#[test]
fn a_hop_plays_over_a_walk() {
    let (mut rig, _) = Rig::playing(X.to(100.0, millis(400)));
    rig.anim.play(X.by(-10.0, millis(100)).additive().yoyo().times(2));
    assert_eq!([0; 4].map(|_| rig.step(100).x), [15.0, 50.0, 75.0, 100.0]);
}

#[test]
fn controls_keep_count_of_a_change() {
    let (mut rig, id) = Rig::playing(hop().keep().on_complete(|game, _| game.y = game.x));
    rig.step(50);
    rig.anim.stop(id);
    assert_eq!([rig.step(50).x, rig.step(500).x], [8.0; 2]);
    rig.anim.seek(id, millis(100));
    rig.anim.resume(id);
    assert_eq!((rig.step(50).x, rig.step(50).y), (24.0, 32.0));
    rig.anim.reverse(id);
    assert_eq!([rig.step(50).x, rig.step(500).x], [24.0, 0.0]);
    for total in [32.0, 64.0] {
        rig.anim.restart(id);
        assert_eq!(rig.step(500).x, total);
    }
    rig.anim.play(X.by(f32::NAN, millis(10)).additive());
    assert_eq!(rig.step(500).x, 64.0);
}

#[test]
fn a_prefilled_list_shows_its_start_while_it_waits() {
    let (mut rig, old) = Rig::playing(prop!(Game.row[3]).to(9.0, secs(9.0)).keep());
    rig.game.row = [5.0; 4];
    rig.step(0);
    rig.anim.play(
        sequence((0..4).map(|i| prop!(Game.row[i]).from_to(0.0, 1.0, millis(200)).prefill()))
            .delay(millis(100))
            .times(2),
    );
    assert_eq!((rig.step(50).row, rig.anim.status(old)), ([0.0; 4], Status::Replaced));
    assert_eq!([rig.step(350).row, rig.step(600).row], [[1.0, 0.5, 0.0, 0.0], [0.5, 0.0, 0.0, 0.0]]);

    rig.anim.play(X.to(8.0, millis(100)).then(X.from_to(-1.0, 1.0, millis(100)).prefill()));
    rig.anim.play(Y.from_to(3.0, 4.0, millis(100)).delay(secs(1.0)).prefill());
    assert_eq!((rig.step(50).x, rig.game.y), (4.0, 3.0));
}

#[test]
fn a_length_is_known_unless_endless_or_by_speed() {
    let pair = || sequence((X.to(1.0, millis(100)), wait(millis(50)).delay(millis(10))));
    let known = [
        pair(),
        pair().times(2).gap(millis(5)).delay(millis(1)),
        pair().times(0),
        Anim::new(),
        pair().with(wait(secs(1.0))),
    ];
    assert_eq!(known.map(|it| it.length().unwrap().as_millis()), [160, 326, 0, 0, 1000]);
    assert_eq!([pair().then(pair().forever()), pair().then(X.to_at_speed(1.0, 1.0))].map(|it| it.length()), [None; 2]);
}

#[test]
fn advance_runs_the_callbacks_on_its_way() {
    let look = |game: &mut Game, _: &mut Cx<Game>| game.log.push(game.x.to_string());
    let (mut rig, id) =
        Rig::playing(X.to(8.0, millis(800)).at(millis(200), call(look)).at(millis(700), call(note("late"))));
    let timer = rig.anim.every(millis(100), note("tick"));
    assert!(
        rig.anim.advance(id, millis(500)) && rig.anim.advance(timer, millis(250)) && !rig.anim.advance(id, millis(-1))
    );
    assert_eq!(rig.anim.elapsed(id), Some(millis(500)));
    assert_eq!((rig.step(50).x, rig.log()), (5.5, "2 tick@0 tick@0 tick@50".into()));

    rig.anim.pause(id);
    rig.anim.advance(id, millis(150));
    assert_eq!((rig.step(10).x, rig.log()), (7.0, "late@50".into()));
    rig.anim.resume(id);
    rig.anim.advance(id, Span::MAX);
    assert_eq!((rig.step(0).x, rig.anim.status(id)), (8.0, Status::Gone));
}

#[test]
fn a_callback_can_stop_an_advance() {
    let mut rig = Rig::default();
    let timer = rig.anim.every(millis(100), |game, cx| {
        game.x += 1.0;
        _ = cx.count() == 3 && cx.stop(cx.id());
    });
    rig.anim.advance(timer, secs(9.0));
    assert_eq!((rig.step(0).x, rig.anim.len()), (3.0, 0));
}

#[test]
fn what_a_callback_does_during_an_advance_acts_from_its_instant() {
    let controls: [fn(&mut Cx<Game>) -> bool; 4] = [
        |cx| cx.set_period(cx.id(), millis(200)),
        |cx| cx.reverse(cx.id()),
        |cx| cx.pause(cx.id()),
        |cx| cx.restart(cx.id()),
    ];
    for control in controls {
        let [played, advanced] = [false, true].map(|advances| {
            let act = move |game: &mut Game, cx: &mut Cx<Game>| game.log.push(control(cx).to_string());
            let (mut rig, id) = Rig::playing(X.to(8.0, millis(800)).then_call(act).then(Y.to(8.0, millis(800))));
            let timer = rig.anim.every(millis(100), move |game, cx| (game.row[0] += 1.0, control(cx)).0);
            _ = advances && rig.anim.advance(id, millis(1050)) && rig.anim.advance(timer, millis(1050));
            (rig.step(if advances { 0 } else { 1050 }).clone(), rig.anim.elapsed(id), rig.anim.elapsed(timer))
        });
        assert_eq!(advanced, played);
    }
}

#[test]
fn a_patrol_that_is_waiting_is_shifted_too() {
    for hit in [100, 500, 1700] {
        let (mut rig, _) =
            Rig::playing(X.to(100.0, millis(400)).then(wait(millis(400))).then(X.to(0.0, millis(400))).forever());
        rig.step(hit);
        rig.anim.play(hop());
        rig.step(2400 - hit);
        assert_eq!([0; 6].map(|_| rig.step(200).x), [82.0, 132.0, 132.0, 132.0, 82.0, 32.0]);
    }
}

#[test]
fn a_prefill_yields_to_earlier_children_and_replaces_older_prefills() {
    let part = prop!(Game.pos.x).from_to(7.0, 8.0, secs(1.0)).prefill();
    let (mut rig, _) = Rig::playing(prop!(Game.pos).to(Point { x: 2.0, y: 2.0 }, secs(1.0)).then(part));
    let enter = || X.from_to(0.0, 8.0, millis(200)).prefill().delay(millis(150));
    rig.anim.play(enter());
    rig.step(100);
    rig.anim.play(enter());
    assert_eq!(([100, 100].map(|ms| rig.step(ms).x), rig.step(200).pos), ([0.0, 2.0], Point { x: 1.0, y: 1.0 }));
}

#[test]
fn a_stopped_tween_comes_back_on_the_route_that_it_had() {
    for waits in [true, false] {
        let (mut rig, id) = Rig::playing(X.to(100.0, secs(1.0)).keep());
        rig.anim.play(X.by(8.0, secs(1.0)).additive());
        assert_eq!(rig.step(500).x, 54.0);
        rig.anim.stop(id);
        if waits {
            assert_eq!(rig.step(0).x, 54.0);
        }
        rig.anim.reverse(id);
        assert_eq!([0, 250].map(|ms| rig.step(ms).x), [54.0, 31.0], "waits: {waits}");
    }
}

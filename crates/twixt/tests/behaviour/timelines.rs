//! Composing, controlling, clocks and groups.

use crate::support::*;
use twixt::prelude::*;
use twixt::{Origin, stagger_from};

#[test]
fn children_are_placed_by_time_label_and_neighbour() {
    let timeline = wait(millis(100))
        .label("one")
        .then(wait(millis(200)).delay(millis(50)).on_start(note("then")))
        .with(call(note("with")))
        .at(At::label("one") + millis(5), wait(millis(20)).on_start(note("label")))
        .at(At::PREV_END - millis(10), call(note("overlap")))
        .at(millis(7), call(note("time")))
        .at(At::START - millis(99), call(note("clamped")))
        .at("missing", call(note("unknown")));
    let (mut rig, id) = Rig::playing(timeline);
    assert_eq!(rig.anim.remaining(id), Some(millis(350)));
    rig.step(350);
    assert_eq!(rig.log(), "clamped@0 time@7 label@105 overlap@115 then@150 with@150 unknown@350");
}

#[test]
fn a_stagger_spreads_from_its_origin() {
    let starts = |origin, count: usize| {
        let mark = |i: usize| call(move |game: &mut Game, cx| game.row[i] = cx.now().as_millis() as f32);
        Rig::playing(stagger_from(origin, millis(10), (0..count).map(mark))).0.step(100).row
    };
    assert_eq!(starts(Origin::First, 4), [0.0, 10.0, 20.0, 30.0]);
    assert_eq!(starts(Origin::Last, 4), [30.0, 20.0, 10.0, 0.0]);
    assert_eq!(starts(Origin::Center, 4), [10.0, 0.0, 0.0, 10.0]);
    assert_eq!(starts(Origin::Center, 3), [10.0, 0.0, 10.0, 0.0]);
}

#[test]
fn one_anim_plays_many_times() {
    let nudge = X.by(1.0, millis(10)).then(prop!(Game.flag).set(true)).then_call(note("done"));
    let mut rig = Rig::default();
    for _ in 0..3 {
        rig.anim.play(nudge.clone());
        rig.step(10);
    }
    assert_eq!((rig.game.x, rig.game.flag, rig.log().as_str()), (3.0, true, "done@10 done@20 done@30"));
}

#[test]
fn a_long_chain_is_not_nesting() {
    let step = || X.by(1.0, millis(1));
    let left = (1..10_000).fold(step().into(), |chain: Anim<Game>, _| chain.then(step()));
    let right = (1..10_000).fold(step().into(), |chain: Anim<Game>, _| step().then(chain));
    for chain in [left, right] {
        let (mut rig, _) = Rig::playing(chain.clone());
        assert_eq!([2500, 10_000].map(|ms| rig.step(ms).x), [2500.0, 10_000.0]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |depth: usize, wrap: fn(Anim<Game>) -> Anim<Game>| {
        let (mut rig, id) = Rig::playing((0..depth).fold(X.to(1.0, millis(1)).into(), |inner, _| wrap(all((inner,)))));
        (rig.anim.status(id), rig.anim.update(&mut rig.game, secs(1e6)).refused, rig.game.x)
    };
    let (played, refused) = ((Status::Running, 0, 1.0), (Status::Gone, 1, 0.0));
    assert_eq!(
        [64, 65, 12_500 * effort() as usize].map(|depth| nest(depth, |it| it.on_start(|_, _| {}))),
        [played, refused, refused]
    );
    assert_eq!([8, 9].map(|depth| nest(depth, |it| it.times(10))), [played, refused]);
}

#[test]
fn a_menu_reverses_half_way_and_opens_again() {
    let open = X.from_to(-100.0, 0.0, millis(100)).then(prop!(Game.flag).set(true)).then(Y.to(1.0, millis(100)));
    let (mut rig, menu) = Rig::playing(open.keep().on_complete(note("rest")));
    let mut look = |ms, turn: bool| {
        rig.step(ms);
        assert!(!turn || rig.anim.reverse(menu));
        (rig.game.x, rig.game.flag, rig.game.y)
    };
    assert_eq!([look(150, true), look(75, false)], [(0.0, true, 0.5), (-25.0, false, 0.0)]);
    assert_eq!([look(500, true), look(500, false)], [(-100.0, false, 0.0), (0.0, true, 1.0)]);
    assert_eq!(rig.log(), "rest@300 rest@925");
}

#[test]
fn seeking_reads_start_values_in_order_and_finds_labels() {
    let (mut rig, id) = Rig::playing(
        X.by(10.0, millis(100))
            .then_call(note("no"))
            .then(X.by(10.0, millis(100)).label("late").then(X.by(10.0, millis(100)))),
    );
    assert!(rig.anim.seek(id, "late") && !rig.anim.seek(id, "missing"));
    assert_eq!((rig.anim.elapsed(id), rig.game.x), (Some(millis(200)), 0.0));
    assert_eq!((rig.step(50).x, rig.log().as_str()), (25.0, ""));
}

#[test]
fn overlapping_siblings_give_the_same_values_both_ways() {
    let timeline = X.to(100.0, millis(1000)).at(millis(200), X.to(0.0, millis(100)));
    let (mut rig, id) = Rig::playing(timeline.keep());
    assert_eq!([100, 150, 250, 500].map(|ms| rig.step(ms).x), [10.0, 10.0, 0.0, 0.0]);
    rig.anim.reverse(id);
    assert_eq!([500, 250, 150].map(|ms| rig.step(ms).x), [0.0, 10.0, 10.0]);
}

#[test]
fn complete_ends_an_endless_animation_with_its_pass() {
    let endless = || X.to(10.0, millis(100)).yoyo().forever();
    for animation in
        [endless().into(), all((endless(), wait(millis(1)))), all((X.to(10.0, millis(100)),)).yoyo().forever()]
    {
        for (ms, end) in [(250, 10.0), (350, 0.0)] {
            let (mut rig, id) = Rig::playing(animation.clone().on_complete(note("done")));
            rig.step(ms);
            assert!(rig.anim.complete(id));
            assert_eq!((rig.step(10).x, rig.game.log.len(), rig.anim.len()), (end, 1, 0));
        }
    }
}

#[test]
fn zero_passes_end_without_doing_anything() {
    let (mut rig, _) = Rig::playing(X.to(1.0, millis(100)).times(0).on_loop(note("loop")).on_complete(note("done")));
    rig.anim.timer(millis(10)).times(0).start(note("timer"));
    assert_eq!((rig.step(100).x, rig.log().as_str()), (0.0, "done@0"));
}

#[test]
fn speeds_multiply_down_the_clocks() {
    let mut rig = Rig::default();
    let inner = rig.anim.new_clock_in(Clock::MAIN);
    let id = rig.anim.play(X.to(1000.0, millis(1000)).clock(inner));
    assert!(rig.anim.set_speed(Clock::MAIN, 0.5) && rig.anim.set_speed(inner, 0.25) && rig.anim.set_speed(id, 2.0));
    assert_eq!(rig.step(1000).x, 250.0);
    rig.anim.set_paused(Clock::MAIN, true);
    rig.game.x = -1.0;
    assert_eq!((rig.step(1000).x, rig.anim.speed(inner), rig.anim.is_paused(Clock::MAIN)), (-1.0, Some(0.25), true));
    assert!(
        ![f32::NAN, -1.0].iter().any(|&speed| rig.anim.set_speed(id, speed)) && !rig.anim.set_paused(Clock::ROOT, true)
    );
}

#[test]
fn a_hit_stop_lasts_exactly_its_time() {
    let (mut rig, _) = Rig::playing(X.to(1000.0, millis(1000)));
    rig.anim.after(millis(100), |_, cx| {
        cx.set_paused(Clock::MAIN, true);
        cx.timer(millis(50)).times(1).clock(Clock::ROOT).start(|_, cx| _ = cx.set_paused(Clock::MAIN, false));
    });
    assert_eq!([120, 180].map(|ms| rig.step(ms).x), [100.0, 250.0]);
}

#[test]
fn removing_a_clock_stops_what_runs_on_it() {
    let mut rig = Rig::default();
    let outer = rig.anim.new_clock();
    let inner = rig.anim.new_clock_in(outer);
    rig.anim.play(X.to(10.0, millis(100)).clock(inner).on_end(note_ending));
    rig.anim.play(Y.to(10.0, millis(100)).clock(outer));
    rig.step(50);
    assert!(rig.anim.remove_clock(outer) && !rig.anim.remove_clock(inner) && !rig.anim.remove_clock(Clock::MAIN));
    let heir = rig.anim.new_clock();
    assert!(heir != outer && !rig.anim.set_paused(outer, true));
    assert_eq!(rig.anim.play(X.to(0.0, millis(1)).clock(outer)), AnimId::default());
    assert_eq!((rig.step(50).x, rig.game.y, rig.log().as_str(), rig.anim.len()), (5.0, 5.0, "Stopped@50", 0));
}

#[test]
fn groups_properties_and_clear_choose_what_to_stop() {
    let second = secs(1.0);
    let (mut rig, _) = Rig::playing(X.to(10.0, second).group("level"));
    rig.anim.timer(second).group("level").start(note("never"));
    rig.anim.play(all((prop!(Game.pos.x).to(10.0, second), Y.to(10.0, second))).group(7));
    rig.anim.play(prop!(Game.pos.y).to(10.0, second).delay(millis(300)));
    rig.step(100);
    assert_eq!((rig.anim.stop_group("level"), rig.anim.stop_prop(prop!(Game.pos)), rig.anim.len()), (2, 2, 1));
    rig.step(400);
    assert_eq!((rig.game.x, rig.game.pos, rig.game.y), (1.0, Point { x: 1.0, y: 0.0 }, 5.0));
    let kept = rig.anim.play(wait(second).keep().on_end(note_ending));
    rig.anim.clear();
    assert_eq!((rig.anim.status(kept), rig.step(2000).y, rig.log().as_str()), (Status::Gone, 5.0, "Stopped@500"));
}

#[test]
fn a_child_passes_its_clock_to_the_timeline() {
    let (mut rig, _) = Rig::playing(X.to(1.0, millis(10)).clock(Clock::ROOT).then(Y.to(1.0, millis(10))));
    rig.anim.set_paused(Clock::MAIN, true);
    assert_eq!(rig.step(20).y, 1.0);
}

#[test]
fn a_label_can_be_sought_before_the_distances_ahead_of_it_are_known() {
    let (mut rig, id) = Rig::playing(X.to_at_speed(8.0, 4.0).label("there").then(Y.to(8.0, secs(1.0))));
    assert_eq!(rig.anim.progress(id), Some(0.0));
    assert!(rig.anim.seek(id, &String::from("there")));
    assert_eq!((rig.step(500).x, rig.game.y, rig.anim.elapsed(id)), (8.0, 4.0, Some(millis(2500))));
}

#[test]
fn a_method_names_its_own_type_as_self() {
    struct Door(f32);
    impl Door {
        fn open(anim: &mut Animator<Self>) {
            anim.play(prop!(Self.0).to(8.0, secs(1.0) * 2.0));
        }
    }
    let (mut door, mut anim) = (Door(0.0), Animator::new());
    Door::open(&mut anim);
    anim.update(&mut door, secs(1.0));
    assert_eq!(door.0, 4.0);
}

#[test]
fn a_child_that_was_left_in_reverse_is_not_written_again() {
    let inner = wait(millis(200)).then(X.by(-6.0, millis(300))).delay(millis(200)).on_complete(|_, _| {});
    let (mut rig, id) = Rig::playing(inner.with(Y.to(1.0, secs(1.0))));
    assert_eq!(rig.step(600).x, -4.0);
    rig.anim.reverse(id);
    assert_eq!(rig.step(250).x, 0.0);
    rig.game.x = 8.0;
    assert_eq!(rig.step(250).x, 8.0);
}

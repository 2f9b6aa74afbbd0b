//! Tags and queues.

use twixt::prelude::*;
use twixt::{Registry, Waiting};

use crate::support::*;

fn cell(i: usize) -> Prop<Game, f32, usize> {
    prop!(Game.row[i])
}

#[test]
fn a_new_timer_replaces_the_one_with_its_tag() {
    let mut rig = Rig::default();
    let old = rig.anim.timer(millis(100)).tag("shoot").start(note("old"));
    rig.step(150);
    let new = rig.anim.timer(millis(100)).tag("shoot").start(note("new"));
    assert_eq!((rig.anim.status(old), rig.anim.tagged("shoot"), rig.anim.len()), (Status::Gone, new, 1));
    rig.step(200);
    assert_eq!(rig.log(), "old@100 new@250 new@350");
    assert!(rig.anim.stop(rig.anim.tagged("shoot")));
    assert_eq!([rig.anim.tagged("shoot"), rig.anim.tagged("other")], [AnimId::default(); 2]);
}

#[test]
fn the_old_one_ends_as_replaced_before_the_new_one_starts() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).then_call(note("never")).on_end(note_ending).tag(7));
    rig.step(500);
    rig.anim.play(Y.to(8.0, secs(1.0)).on_start(note("start")).tag(7));
    assert_eq!((rig.step(1000).x, rig.game.y, rig.log().as_str()), (4.0, 8.0, "Replaced@500 start@500"));
}

#[test]
fn a_tag_is_each_owners_own() {
    let mut rig = Rig::default();
    let free = rig.anim.play(wait(secs(1.0)).tag("t"));
    let [first, second] = [0, 1].map(|i| rig.anim.play(wait(secs(1.0)).tag("t").owned_by(cell(i))));
    let both = rig.anim.play(wait(secs(1.0)).owned_by(cell(2)).then(wait(secs(1.0)).tag("t").owned_by(cell(1))));
    let found = [0, 1, 2, 3].map(|i| rig.anim.tagged_on(cell(i), "t"));
    assert_eq!((found, rig.anim.tagged("t")), ([first, both, both, AnimId::default()], free));
    assert_eq!((rig.anim.status(second), rig.anim.len()), (Status::Gone, 3));
    rig.step(0);
}

#[test]
fn what_an_owned_script_plays_has_that_owners_tag() {
    let mut rig = Rig::default();
    for i in 0..2 {
        rig.anim.script().owned_by(cell(i)).start(move |s| async move {
            s.play(cell(i).to(8.0, secs(1.0)).tag("walk")).await;
        });
    }
    rig.step(500);
    assert!(rig.anim.stop(rig.anim.tagged_on(cell(0), "walk")));
    assert_eq!(rig.step(500).row, [4.0, 8.0, 0.0, 0.0]);
}

#[test]
fn two_looping_scripts_with_one_tag_do_not_spin() {
    let mut rig = Rig::default();
    for i in 0..2 {
        rig.anim
            .script()
            .forever()
            .start(move |s| async move { _ = s.play(cell(i).by(1.0, secs(1.0)).tag("t")).await });
    }
    assert!(rig.anim.update(&mut rig.game, secs(5.0)).is_clean());
    assert_eq!(rig.anim.len(), 2);
}

#[test]
fn a_kept_one_is_found_after_its_end_and_freed_by_the_next() {
    let (mut rig, old) = Rig::playing(X.to(8.0, secs(1.0)).keep().tag("menu"));
    rig.step(1000);
    assert!(rig.anim.reverse(rig.anim.tagged("menu")));
    assert_eq!(rig.step(250).x, 6.0);
    for _ in 0..100 {
        rig.anim.play(Y.to(8.0, millis(15)).keep().tag("menu"));
        rig.step(10);
        rig.anim.play(Y.to(0.0, millis(5)).keep().tag("menu"));
        rig.step(10);
    }
    assert_eq!((rig.anim.status(old), twixt::__private::check(&rig.anim)), (Status::Gone, 1));
}

#[test]
fn a_tag_costs_a_spring_no_velocity_and_a_from_no_goal() {
    let run = |dress: fn(Anim<Game>) -> Anim<Game>| {
        let mut rig = Rig::default();
        rig.game.y = 40.0;
        [100.0, -30.0, 70.0].map(|goal| {
            rig.anim.play(dress(X.spring_to(goal, Spring::default()).with(Y.from(goal, secs(1.0)))));
            (rig.step(100).x, rig.game.y)
        })
    };
    assert_eq!(run(|it| it.tag("move")), run(|it| it));
}

#[test]
fn follow_takes_a_tag_only_when_it_starts_and_waits_in_no_queue() {
    let (mut rig, other) = Rig::playing(wait(secs(9.0)).tag("t").queue("q"));
    rig.anim.follow(X.to(0.0, secs(1.0)).tag("t"));
    rig.step(100);
    assert_eq!(rig.anim.tagged("t"), other);
    rig.anim.play(wait(secs(9.0)).queue("q"));
    for _ in 0..5 {
        rig.anim.follow(X.to(8.0, secs(1.0)).tag("t").queue("q"));
        rig.step(100);
    }
    assert_eq!((rig.game.x, rig.anim.status(other)), (4.0, Status::Gone));
    assert_eq!(rig.anim.progress(rig.anim.tagged("t")), Some(0.5));
}

#[test]
fn a_queue_plays_in_turn_and_what_waits_claims_nothing() {
    let mut rig = Rig::default();
    for (name, start) in [("a", 10.0), ("b", 20.0), ("c", 30.0)] {
        let toast = X.from_to(start, start + 8.0, millis(100)).prefill().delay(millis(50));
        rig.anim.play(toast.on_complete(note(name)).queue("toasts"));
    }
    assert_eq!([25, 75, 75, 75, 200].map(|ms| rig.step(ms).x), [10.0, 14.0, 20.0, 24.0, 38.0]);
    assert_eq!(rig.log(), "a@150 b@300 c@450");
    assert_eq!(twixt::__private::check(&rig.anim), 0);
}

#[test]
fn a_from_whose_turn_has_come_keeps_the_goal_of_one_that_is_running() {
    let (mut rig, _) = Rig::playing(wait(millis(100)).queue("q"));
    rig.game.x = 40.0;
    rig.anim.play(X.from(0.0, secs(1.0)));
    rig.anim.play(X.from(20.0, secs(1.0)).queue("q"));
    assert_eq!(rig.step(600).x, 30.0);
}

#[test]
fn a_queue_goes_on_however_its_head_ends() {
    const OWNER: Prop<Game, f32> = Prop::new("y", |game| (!game.flag).then_some(&mut game.y));
    let endings: [fn(&mut Rig, AnimId, Clock); 9] = [
        |rig, id, _| _ = rig.anim.stop(id),
        |rig, id, _| _ = rig.anim.remove(id),
        |rig, id, _| _ = rig.anim.complete(id),
        |rig, _, _| _ = rig.anim.play(X.set(1.0)),
        |rig, _, _| _ = rig.anim.play(wait(secs(1.0)).tag("head").owned_by(OWNER)),
        |rig, _, _| _ = rig.anim.stop_prop(X),
        |rig, _, _| _ = rig.anim.stop_group("level"),
        |rig, _, clock| _ = rig.anim.remove_clock(clock),
        |rig, _, _| rig.game.flag = true,
    ];
    for (index, end) in endings.into_iter().enumerate() {
        for keep in [false, true] {
            let mut rig = Rig::default();
            let clock = rig.anim.new_clock();
            let head = X.to(8.0, secs(9.0)).clock(clock).group("level").tag("head").owned_by(OWNER).queue(1);
            let head = rig.anim.play(if keep { head.keep() } else { head });
            rig.anim.timer(millis(100)).times(1).queue(1).start(note("next"));
            rig.step(300);
            end(&mut rig, head, clock);
            rig.step(500);
            assert_eq!(rig.log(), "next@400", "ending {index}");
        }
    }
}

#[test]
fn a_queue_goes_on_after_a_panic_and_after_a_runaway() {
    let (mut rig, _) = Rig::playing(wait(millis(100)).then_call(|_, _| panic!()).then(wait(secs(9.0))).queue("q"));
    rig.anim.play(call(note("next")).queue("q"));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| _ = rig.step(200))).is_err());
    rig.step(0);
    assert_eq!(rig.log(), "next@100");

    rig.anim.set_callback_limit(50);
    rig.anim.script().forever().queue("q").start(|s| async move { s.call(|_, _| {}).await });
    rig.anim.play(call(note("next")).queue("q"));
    (0..4).for_each(|_| _ = rig.step(1));
    assert_eq!(rig.log(), "next@200");
}

#[test]
fn controls_on_one_that_waits_do_not_let_it_jump_the_queue() {
    let (mut rig, _) = Rig::playing(wait(millis(300)).queue("q"));
    let [paused, stopped, quick] =
        ["paused", "stopped", "quick"].map(|name| rig.anim.play(wait(millis(100)).on_complete(note(name)).queue("q")));
    rig.step(100);
    assert!(
        rig.anim.pause(quick) && rig.anim.resume(quick) && rig.anim.restart(quick) && rig.anim.set_speed(quick, 2.0)
    );
    assert!(rig.anim.pause(paused) && rig.anim.stop(stopped));
    rig.step(400);
    assert_eq!((rig.anim.status(quick), rig.anim.elapsed(quick)), (Status::Running, Some(Span::ZERO)));
    rig.anim.resume(paused);
    rig.step(500);
    assert_eq!(rig.log(), "paused@600 quick@650");
}

#[test]
fn a_script_waits_in_a_queue_and_for_what_it_queues() {
    let (mut rig, _) = Rig::playing(wait(millis(100)).queue("scenes"));
    rig.anim.play(wait(millis(400)).queue("toasts"));
    let script = rig.anim.script().delay(millis(50)).queue("scenes").start(|s| async move {
        s.call(note("begins")).await;
        s.play(wait(millis(10)).queue("toasts")).await;
    });
    rig.anim.play(call(note("after")).queue("scenes"));
    for _ in 0..2 {
        rig.step(90);
        assert_eq!(rig.anim.inspect().get(script).unwrap().waiting, Some(Waiting::Queue));
    }
    rig.step(500);
    assert_eq!(rig.log(), "begins@150 after@410");
}

#[test]
fn joining_a_queue_writes_nothing_for_a_paused_clock() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).ping_pong().queue("q"));
    rig.step(1500);
    rig.anim.set_paused(Clock::MAIN, true);
    rig.game.x = -1.0;
    rig.anim.play(wait(secs(1.0)).clock(Clock::ROOT).queue("q"));
    assert_eq!(rig.step(100).x, -1.0);
}

#[test]
fn a_long_queue_that_takes_no_time_is_played_in_one_update() {
    let mut rig = Rig::default();
    (0..20_000).for_each(|_| _ = rig.anim.play(X.by(1.0, Span::ZERO).queue("q")));
    assert_eq!(rig.step(0).x, 20_000.0);
}

#[test]
fn a_loaded_queue_goes_on_without_its_transient_head() {
    let (mut rig, _) = Rig::playing(wait(secs(9.0)).transient().queue("q"));
    rig.anim.play(X.from(8.0, secs(1.0)).queue("q").tag("t").owned_by(cell(1)));
    rig.step(500);
    let registry = Registry::new().prop("x", X).owner("cell", cell(0));
    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
    assert_eq!(rig.step(250).x, 6.0);
    assert_eq!(rig.anim.progress(rig.anim.tagged_on(cell(1), "t")), Some(0.25));
}

#[test]
fn the_animator_says_what_waits_and_why() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).tag("slide").queue("toasts"));
    let second = rig.anim.play(X.to(0.0, secs(1.0)).queue("toasts"));
    let gun = rig.anim.timer(millis(100)).when(|game| game.flag).tag("shoot").owned_by(X).start(note("shot"));
    rig.step(250);
    assert_eq!(
        rig.anim.explain(X),
        ".x is held by #1 (25% done, tag `slide`, queue `toasts`). Waiting: #2 (waits in its queue, queue `toasts`). \
         It owns #3 (timer, tag `shoot`, waits for its condition)."
    );
    let [second, gun] = [second, gun].map(|id| rig.anim.inspect().get(id).unwrap());
    assert_eq!((second.tag, second.queue.as_deref(), second.waiting), (None, Some("toasts"), Some(Waiting::Queue)));
    assert_eq!((gun.tag.as_deref(), gun.queue, gun.waiting), (Some("shoot"), None, Some(Waiting::Condition)));
    assert!(
        format!("{:?}", rig.anim).ends_with("#3 timer 100% Running on MAIN, tag `shoot`, waits for its condition]")
    );
}

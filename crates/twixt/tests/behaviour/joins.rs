//! A script's `join`, and an `until` that can be skipped.

use twixt::Registry;
use twixt::prelude::*;

use crate::support::*;

async fn watch(s: Script<Game>) {
    let id = s.call(|_, cx| cx.tagged("walk")).await;
    let ending = s.join(id).await;
    s.call(move |game, cx| game.log.push(format!("{ending:?}@{}", cx.now().as_millis()))).await;
}

/// A script that has been waiting for a walk of a second, for 250 ms.
fn watching(dress: fn(Anim<Game>) -> Anim<Game>) -> (Rig, AnimId, AnimId) {
    let (mut rig, walk) = Rig::playing(dress(X.to(8.0, secs(1.0)).tag("walk").into()));
    let script = rig.anim.run(watch);
    rig.step(250);
    (rig, walk, script)
}

#[test]
fn join_gives_the_ending_at_its_instant() {
    type Control = fn(&mut Animator<Game>, AnimId) -> bool;
    let cases: [(Control, _); 4] = [
        (|_, _| true, "Completed@1000"),
        (Animator::stop, "Stopped@250"),
        (Animator::complete, "Completed@250"),
        (|anim, _| anim.play(X.set(0.0).delay(millis(50))) != AnimId::default(), "Replaced@300"),
    ];
    for (control, log) in cases {
        let (mut rig, walk, _) = watching(|it| it);
        rig.anim.run(watch);
        rig.step(0);
        assert!(control(&mut rig.anim, walk));
        rig.step(2000);
        assert_eq!((rig.log(), twixt::__private::check(&rig.anim)), (format!("{log} {log}"), 0));
    }
}

#[test]
fn join_does_not_wait_for_what_has_ended() {
    let (mut rig, _, _) = watching(Anim::keep);
    rig.step(1000);
    rig.anim.run(watch);
    rig.step(10);
    rig.anim.remove(rig.anim.tagged("walk"));
    rig.anim.run(watch);
    rig.step(10);
    assert_eq!(rig.log(), "Completed@1000 Completed@1250 Gone@1260");
}

#[test]
fn controls_on_the_script_leave_the_other_alone() {
    let (mut rig, _, script) = watching(|it| it);
    rig.anim.complete(script);
    assert_eq!(rig.step(250).x, 4.0);
    rig.anim.pause(script);
    assert_eq!((rig.step(1000).x, rig.log()), (8.0, String::new()));
    rig.anim.resume(script);
    rig.step(100);
    assert_eq!(rig.log(), "Completed@1500");

    let (mut rig, _, script) = watching(|it| it);
    rig.anim.stop(script);
    assert_eq!((rig.step(1000).x, rig.log()), (8.0, String::new()));
}

#[test]
fn a_join_is_saved_and_what_was_transient_counts_as_stopped() {
    let registry = Registry::new().prop("x", X).script("watch", watch);
    for (dress, log) in [((|it| it) as fn(_) -> _, "Completed@1000"), (Anim::transient, "Stopped@250")] {
        let (mut rig, ..) = watching(dress);
        rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
        rig.step(1000);
        assert_eq!(rig.log(), log);
    }
}

#[test]
fn a_skip_goes_through_a_skippable_until_and_halts_at_another() {
    let mut rig = Rig::default();
    let script = rig.anim.run(|s: Script<Game>| async move {
        for line in ["one", "two"] {
            s.until(|game| game.flag).skippable().await;
            s.call(note(line)).await;
        }
        s.until(|game| game.flag).await;
        s.call(note("choice")).await;
    });
    rig.step(100);
    rig.anim.advance(script, secs(9.0));
    rig.step(100);
    rig.anim = rig.anim.clone();
    rig.anim.complete(script);
    rig.step(100);
    rig.game.flag = true;
    rig.step(100);
    assert_eq!(rig.log(), "one@200 two@200 choice@400");
}

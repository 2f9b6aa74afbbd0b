//! What a save or a load leaves out.

use serde_json::Value;
use twixt::prelude::*;
use twixt::{LoadError, Registry, SaveError};

use crate::support::*;

fn registry() -> Registry<Game> {
    Registry::new().prop("x", X).callback("ending", note_ending)
}

fn save(registry: &Registry<Game>, rig: &Rig) -> Value {
    serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()
}

#[test]
fn a_shake_that_is_not_saved_leaves_no_offset() {
    let shake = || X.shake(6.0, secs(1.0));
    let shakes = [
        shake().on_end(note("unregistered")).transient().into(),
        shake().transient().with(X.punch(9.0, secs(1.0))),
        shake().with(X.punch(9.0, secs(1.0))).with(Y.to(1.0, secs(1.0))).transient(),
    ];
    for (shake, stops) in shakes.into_iter().flat_map(|shake| [(shake.clone(), false), (shake, true)]) {
        let (mut rig, id) = Rig::playing(shake);
        rig.game.x = 100.0;
        assert_ne!(rig.step(130).x, 100.0);
        _ = stops && rig.anim.stop(id);
        rig.anim = registry().load(save(&registry(), &rig)).unwrap();
        assert_eq!((rig.step(1000).x, twixt::__private::check(&rig.anim)), (100.0, 0));
    }
}

#[test]
fn an_offset_that_no_load_could_take_off_is_refused_by_name() {
    let (mut rig, _) = Rig::playing(Y.shake(6.0, secs(1.0)).transient());
    rig.step(130);
    assert_eq!(registry().save(&rig.anim).unwrap_err(), SaveError::Shaken(".y".into()));
    rig.anim.unshake(&mut rig.game);
    assert!(registry().load(save(&registry(), &rig)).unwrap().is_empty() && rig.game.y == 0.0);
}

#[test]
fn only_the_transient_child_is_left_out() {
    let (a, b) = (|| X.to(8.0, secs(1.0)), || Y.to(8.0, secs(2.0)).on_complete(note("b")));
    for timeline in
        [a().with(b().transient()), b().transient().with(a()), b().with(call(note("c"))).transient().at(At::START, a())]
    {
        let (mut rig, _) = Rig::playing(timeline.on_complete(note_ending));
        for _ in 0..2 {
            rig.step(250);
            rig.anim = registry().load(save(&registry(), &rig)).unwrap();
        }
        rig.log();
        assert_eq!((rig.step(2000).x, rig.game.y, rig.log()), (8.0, 1.0, "Completed@2000".into()));
    }
    let (rig, _) = Rig::playing(all([b().forever().transient()]));
    assert!(registry().load(save(&registry(), &rig)).unwrap().is_empty());
}

#[test]
fn a_game_can_load_what_it_still_knows() {
    async fn intro(s: Script<Game>) {
        s.play(X.to(-8.0, secs(1.0)).delay(secs(1.0))).await;
    }
    fn cheer(game: &mut Game, _: &mut Cx<Game>) {
        game.flag = true;
    }
    let old = registry().prop("y", Y).owner("owner", Y).callback("cheer", cheer).script("intro", intro);
    let (mut rig, _) =
        Rig::playing(X.to(8.0, secs(1.0)).then(Y.to(8.0, secs(1.0))).on_complete(cheer).on_end(note_ending));
    rig.anim.play(Y.to(1.0, millis(400)).forever().on_end(note_ending));
    rig.anim.timer(secs(1.0)).owned_by(Y).start(note_ending);
    rig.anim.run(intro);
    rig.step(200);
    rig.anim.follow(Y.to(3.0, secs(1.0)));
    let file = save(&old, &rig);

    assert!(matches!(registry().load(&file), Err(LoadError::Unregistered(_))));

    let (text, packed) = (
        ron::to_string(&old.save(&rig.anim).unwrap()).unwrap(),
        rmp_serde::to_vec(&old.save(&rig.anim).unwrap()).unwrap(),
    );
    for loaded in [
        registry().load_known(&file),
        registry().load_known(&mut ron::Deserializer::from_str(&text).unwrap()),
        registry().load_known(&mut rmp_serde::Deserializer::new(&packed[..])),
    ] {
        let (anim, left_out) = loaded.unwrap();
        let left_out: String = left_out.iter().map(LoadError::to_string).collect();
        assert!(
            ["`y`", "`owner`", "`cheer`", "`intro`"].iter().all(|name| left_out.matches(name).count() == 1),
            "{left_out}"
        );
        let mut rig = Rig { anim, game: rig.game.clone() };
        rig.anim = registry().load(save(&registry(), &rig)).unwrap();
        rig.step(5000);
        assert_eq!((rig.game.x, rig.game.y, rig.game.flag), (8.0, 0.5, false));
        assert_eq!((rig.log(), twixt::__private::check(&rig.anim)), ("TargetLost@200 Completed@2000".into(), 0));
    }

    // Postcard cannot skip what it has no type for, but a property with no target will do.
    let bytes = postcard::to_stdvec(&old.save(&rig.anim).unwrap()).unwrap();
    let load = |registry: Registry<Game>| registry.load_known(&mut postcard::Deserializer::from_bytes(&bytes));
    assert_eq!(load(registry()).unwrap_err(), LoadError::Unregistered("the property `y`".into()));
    let gone = Prop::new("y", |_: &mut Game| None::<&mut f32>);
    assert!(
        load(registry().prop("y", gone).owner("owner", gone).callback("cheer", cheer).script("intro", intro)).is_ok()
    );
}

#[test]
fn a_transient_shake_keeps_a_loaded_timeline_going_as_it_would_have() {
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)).with(Y.shake(9.0, secs(1.0)).transient()).on_end(note_ending));
    rig.step(250);
    let registry = registry().prop("y", Y);
    rig.anim = registry.load(save(&registry, &rig)).unwrap();
    rig.anim.play(X.set(0.0));
    assert_eq!((rig.step(130).y, rig.step(1000).log.join(" ")), (0.0, "Completed@1000".into()));
}

#[test]
fn an_additive_yoyo_that_is_not_saved_leaves_no_offset() {
    let bob = || X.by(8.0, secs(1.0)).additive();
    let bobs: [Anim<Game>; 3] =
        [bob().yoyo().forever().into(), bob().ping_pong().into(), all([bob()]).ping_pong().forever()];
    for (bob, ms) in bobs.into_iter().flat_map(|bob| [(bob.clone(), 250), (bob, 1750)]) {
        let (mut rig, _) = Rig::playing(bob.transient());
        rig.game.x = 100.0;
        assert_eq!(rig.step(ms).x, 102.0);
        assert_eq!(Registry::new().save(&rig.anim).unwrap_err(), SaveError::Shaken(".x".into()));
        for _ in 0..2 {
            rig.anim = registry().load(save(&registry(), &rig)).unwrap();
        }
        assert_eq!((rig.step(100).x, rig.step(5000).x, twixt::__private::check(&rig.anim)), (100.0, 100.0, 0));
    }
}

#[test]
fn a_save_that_fails_says_what_to_call() {
    let advice = |animation: Anim<Game>| registry().save(&Rig::playing(animation).0.anim).unwrap_err().to_string();
    assert!(advice(wait(secs(1.0)).owned_by(prop!(Game.pos))).contains("`owner`"));
    assert!(advice(wait(secs(1.0)).on_complete(|_, _| {})).contains("`Registry::callback_with`"));
}

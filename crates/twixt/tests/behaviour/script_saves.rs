//! Scripts in save files.

use serde_json::Value;
use twixt::prelude::*;
use twixt::{LoadError, Registry};

use crate::support::*;

async fn quest(s: Script<Game>) {
    let (word, numbers) = (s.call(|_, _| "gate".to_owned()).await, s.call(|_, _| -3_i8).await);
    let (large, id) = (s.call(|_, _| u128::MAX).await, s.call(|_, cx| cx.id()).await);
    let ending = s.play(X.to(8.0, secs(1.0))).await;
    s.wait(secs(1.0)).await;
    s.call(move |game, cx| game.log.push(format!("{word} {numbers} {} {} {ending:?}", large >> 127, id == cx.id())))
        .await;
}

fn registry() -> Registry<Game> {
    Registry::new().prop("x", X).answer::<String>("text")
}

fn saved(after: i64) -> (Rig, Value) {
    let mut rig = Rig::default();
    rig.anim.run(quest);
    rig.step(after);
    let save = serde_json::to_value(registry().script("quest", quest).save(&rig.anim).unwrap()).unwrap();
    (rig, save)
}

#[test]
fn a_script_is_saved_in_mid_flight() {
    for after in [0, 500, 1500] {
        let (mut rig, save) = saved(after);
        rig.anim = registry().script("quest", quest).load(save).unwrap();
        assert_eq!((rig.anim.len(), rig.step(2000 - after).x, rig.log()), (1, 8.0, "gate -3 1 true Completed".into()));
    }
}

#[test]
fn what_is_not_registered_fails_the_save_by_name() {
    let refusal = |registry: Registry<Game>| registry.save(&saved(500).0.anim).unwrap_err().to_string();
    assert!(refusal(registry()).contains("the script `behaviour::script_saves::quest`"));
    assert!(
        refusal(Registry::new().prop("x", X).script("quest", quest))
            .contains("`alloc::string::String` in the script `quest`")
    );
    let loaded = registry().script("other", quest).load(saved(500).1);
    assert_eq!(loaded.unwrap_err(), LoadError::Unregistered("the script `quest`".into()));
}

#[test]
fn changed_code_fails_the_load_by_name() {
    let refusal = |registry: Registry<Game>| registry.load(saved(1500).1).unwrap_err().to_string();
    assert!(
        refusal(registry().script("quest", |s| async move { s.wait(secs(1.0)).await }))
            .contains("`quest` does something else")
    );
    assert!(
        refusal(registry().script("quest", |s| async move { _ = s.call(|_, _| 1).await })).contains("after 1 answers")
    );
    assert!(refusal(registry().script("quest", |_| async { panic!() })).contains("`quest` panics"));
}

#[test]
fn a_field_can_be_renamed_but_not_swapped() {
    async fn slide<const Y_AXIS: bool>(s: Script<Game>) {
        s.play(if Y_AXIS { Y } else { X }.to(8.0, secs(1.0))).await;
        s.wait(secs(1.0)).await;
    }
    let mut rig = Rig::default();
    rig.anim.run(slide::<false>);
    rig.step(1500);
    let save = serde_json::to_value(registry().script("slide", slide::<false>).save(&rig.anim).unwrap()).unwrap();
    assert!(Registry::new().prop("x", Y).script("slide", slide::<true>).load(&save).is_ok());
    assert!(registry().script("slide", slide::<true>).load(&save).is_err());
}

#[test]
fn a_transient_play_ends_as_stopped_in_the_save() {
    async fn sparkle(s: Script<Game>) {
        let ending = s.play(Y.to(8.0, secs(1.0)).transient()).await;
        s.call(move |game, _| game.log.push(format!("{ending:?}"))).await;
    }
    let (mut rig, registry) = (Rig::default(), registry().script("sparkle", sparkle));
    rig.anim.run(sparkle);
    rig.step(500);
    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
    assert_eq!(rig.step(0).log, ["Stopped"]);
}

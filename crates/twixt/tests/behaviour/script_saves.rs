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
fn a_script_that_was_retuned_loads_and_one_that_was_reordered_does_not() {
    async fn slide<const EDITION: u8>(s: Script<Game>) {
        match EDITION {
            0 => _ = s.play(X.to(8.0, millis(300))).await,
            1 => _ = s.play(Y.to(9.0, millis(250)).delay(millis(5)).then(X.set(1.0))).await,
            _ => s.wait(millis(300)).await,
        }
        s.wait(millis(1000 + i64::from(EDITION))).await;
        s.call(|game, cx| note("done")(game, cx)).await;
    }
    let mut rig = Rig::default();
    rig.anim.run(slide::<0>);
    rig.step(500);
    let save = serde_json::to_value(registry().script("slide", slide::<0>).save(&rig.anim).unwrap()).unwrap();
    assert!(registry().script("slide", slide::<2>).load(&save).unwrap_err().to_string().contains("`slide` does"));
    rig.anim = registry().script("slide", slide::<1>).load(&save).unwrap().clone();
    assert_eq!(rig.step(900).log, ["done@1300"]);
}

#[test]
fn a_long_loop_is_saved_in_a_few_entries_and_a_damaged_record_is_refused() {
    async fn beat(s: Script<Game>) {
        for count in 1.. {
            s.wait(frames(1)).await;
            s.call(move |game, _| game.x = count as f32).await;
        }
    }
    let (mut rig, registry) = (Rig::default(), registry().script("beat", beat));
    rig.anim.run(beat);
    rig.step(100_000);
    let save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
    assert_eq!(save["playing"]["scripts"][0]["record"].as_array().unwrap().len(), 3);
    rig.anim = registry.load(&save).unwrap();
    assert_eq!(rig.step(1000).x, 6060.0);
    for (place, value, cause) in [
        ("record/2/repeat/0", 0, "damaged"),
        ("record/2/repeat/0", 3, "damaged"),
        ("record/2/repeat/1", u32::MAX, "does something else"),
        ("tally/0", u32::MAX, "too long"),
        ("others", 1, "too few answers"),
        ("waiting/0/1", 5, "no known kind"),
    ] {
        let mut save = save.clone();
        *save.pointer_mut(&format!("/playing/scripts/0/{place}")).unwrap() = value.into();
        assert!(registry.load(&save).unwrap_err().to_string().contains(cause), "{place}");
    }
}

#[test]
fn a_transient_play_still_takes_its_time_in_a_loaded_script() {
    async fn sparkle(s: Script<Game>) {
        let ending = s.play(Y.to(8.0, secs(1.0)).transient()).await;
        s.call(move |game, _| game.log.push(format!("{ending:?}"))).await;
    }
    let (mut rig, registry) = (Rig::default(), registry().script("sparkle", sparkle));
    rig.anim.run(sparkle);
    rig.step(500);
    rig.anim = registry.load(serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap()).unwrap();
    assert!(rig.step(499).log.is_empty());
    assert_eq!((rig.step(1).y, rig.log()), (4.0, "Completed".into()));
}

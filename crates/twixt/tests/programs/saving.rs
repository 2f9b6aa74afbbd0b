//! Saving and loading: settings as text, whole animators in mid-flight, and saves that have been damaged.

use crate::program::{World, assert_same_log, registry, seeds};
use crate::support::*;
use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{LoadError, Registry, SaveError, Sprung, Timer};

fn from_json<W>(registry: &Registry<W>, text: &str) -> Result<Animator<W>, LoadError> {
    registry.load(&mut serde_json::Deserializer::from_str(text))
}

fn from_postcard(bytes: &[u8]) -> Result<Animator<World>, LoadError> {
    registry().load(&mut postcard::Deserializer::from_bytes(bytes))
}

#[test]
fn a_designer_writes_settings_as_text() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Feel {
        fade: Span,
        hold: Span,
        curve: Easing,
        camera: Spring,
    }
    let feel: Feel =
        ron::from_str(r#"(fade: "250ms", hold: "1.5 S", curve: "easeOutBack", camera: (duration: "400 ms"))"#).unwrap();
    assert_eq!(
        feel,
        Feel { fade: millis(250), hold: millis(1500), curve: Easing::OutBack, camera: Spring::new(millis(400), 0.0) }
    );
    let written = json!({"fade": "250ms", "hold": "1500ms", "curve": "easeOutBack", "camera": {"duration": "400ms", "bounce": 0.0}});
    assert_eq!(serde_json::to_value(&feel).unwrap(), written);
    assert!(serde_json::from_str::<Span>("250").unwrap_err().to_string().contains("with a unit"));
    assert!(serde_json::from_str::<Easing>("\"boing\"").unwrap_err().to_string().contains("\"boing\": unknown easing"));

    let brief = json!({"from": 0.0, "motion": {"to": 8.0, "ease": "quad-in"}, "timing": {"length": "1s"}});
    assert_eq!(serde_json::from_value::<Tween<f32>>(brief).unwrap().update(millis(500)), 2.0);
}

#[test]
fn plain_values_are_saved_in_mid_flight() {
    type Plain = (Tween<f32>, Tween<f32, Sprung<f32>>, Timer);
    let advance = |all: &mut Plain| (all.0.update(millis(130)), all.1.update(millis(130)), all.2.update(millis(130)));
    let tween = Tween::new(0.0, 9.0, millis(200)).ease(Easing::cubic_bezier(0.1, 0.7, 0.3, 1.2)).yoyo().forever();
    let mut all: Plain = (tween, Tween::spring(0.0, 9.0, Spring::default()), Timer::every(frames(7)));
    advance(&mut all);
    assert!(all.0.retarget(20.0) && all.1.retarget(20.0));
    let copies: [Plain; 3] = [
        serde_json::from_str(&serde_json::to_string(&all).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&all).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_stdvec(&all).unwrap()).unwrap(),
    ];
    assert_eq!(copies.map(|mut copy| advance(&mut copy)), [advance(&mut all); 3]);
}

/// Runs a random program, and gives the world and animator to `interrupt` before and after each update.
fn run(seed: u64, mut interrupt: impl FnMut(&mut World, &mut Animator<World>)) -> World {
    let (mut world, mut anim) = (World::new(seed, false), Animator::new());
    for _ in 0..8 {
        (0..=world.below(5)).for_each(|_| world.act(&mut anim, None));
        interrupt(&mut world, &mut anim);
        let step = world.span();
        world.step(&mut anim, step);
        interrupt(&mut world, &mut anim);
        world.log.push(world.values());
    }
    world
}

fn unbroken(seed: u64) -> World {
    run(seed, |world, _| world.is_trusted = true)
}

#[test]
fn a_loaded_animator_goes_on_as_an_unbroken_one() {
    let registry = registry();
    for seed in seeds(600) {
        let reloaded = run(seed, |world, anim| {
            let save = registry.save(anim).unwrap();
            *anim = match seed % 8 {
                0 => from_json(&registry, &serde_json::to_string(&save).unwrap()),
                1 => registry.load(&mut ron::Deserializer::from_str(&ron::to_string(&save).unwrap()).unwrap()),
                2 => registry.load(serde_json::to_value(&save).unwrap()),
                3 => registry.load(toml::Deserializer::parse(&toml::to_string(&save).unwrap()).unwrap()),
                5 => {
                    #[derive(serde::Deserialize)]
                    struct Loaded(#[serde(deserialize_with = "load")] Animator<World>);
                    fn load<'de, D: serde::Deserializer<'de>>(file: D) -> Result<Animator<World>, D::Error> {
                        crate::program::registry().load(file).map_err(serde::de::Error::custom)
                    }
                    let mut bytes = Vec::new();
                    ciborium::into_writer(&save, &mut bytes).unwrap();
                    Ok(ciborium::from_reader::<Loaded, _>(&bytes[..]).unwrap().0)
                }
                4 => registry.load(&mut rmp_serde::Deserializer::new(&rmp_serde::to_vec(&save).unwrap()[..])),
                _ => from_postcard(&postcard::to_stdvec(&save).unwrap()),
            }
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            *world = postcard::from_bytes(&postcard::to_stdvec(world).unwrap()).unwrap();
        });
        assert_same_log(&unbroken(seed), &reloaded, seed);
    }
}

#[test]
fn looking_inside_changes_nothing() {
    for seed in seeds(200) {
        let watched = run(seed, |_, anim| {
            anim.keep_history(20);
            assert!(
                anim.inspect().filter(|info| info.status.is_active()).count() == anim.len()
                    && anim.endings().count() <= 20
            );
            assert!(anim.explain(prop!(World.points[0].x)).ends_with('.'));
        });
        assert_same_log(&unbroken(seed), &watched, seed);
    }
}

#[test]
fn a_restored_snapshot_goes_on_as_an_unbroken_one() {
    for seed in seeds(600) {
        let mut snapshot = Animator::new();
        let rolled_back = run(seed, |world, anim| {
            snapshot.clone_from(anim);
            let mut future = world.clone();
            (0..5).for_each(|_| future.act(anim, None));
            anim.update(&mut future, millis(333));
            anim.clone_from(&snapshot);
        });
        assert_same_log(&unbroken(seed), &rolled_back, seed);
    }
}

#[test]
fn a_save_names_what_is_not_registered() {
    let registry = Registry::new().prop("x", X).stepped_prop("flag", prop!(Game.flag));
    let refusal = |animation: Anim<Game>| {
        assert!(registry.save(&Rig::playing(animation.clone().transient()).0.anim).is_ok());
        registry.save(&Rig::playing(animation).0.anim).unwrap_err().to_string()
    };
    let x = || X.to(1.0, secs(1.0));
    assert!(refusal(prop!(Game.pos.y).to(1.0, secs(1.0)).into()).contains("the property `.pos.y`"));
    assert!(refusal(x().on_end(note_ending).into()).contains("note_ending"));
    assert!(refusal(x().ease(Easing::Custom(|t| t * t)).into()).contains("a custom easing on `x`"));
    assert!(refusal(x().ease_with(|t| t).into()).contains("`ease_with`"));

    let (mut rig, _) = Rig::playing(x().then(prop!(Game.flag).set(true)));
    rig.anim.play(Y.to(1.0, secs(1.0)).transient());
    let text = serde_json::to_string(&registry.save(&rig.anim).unwrap()).unwrap();
    rig.anim = from_json(&registry, &text).unwrap();
    assert_eq!((rig.step(1000).flag, rig.game.y), (true, 0.0));
    assert_eq!(
        from_json(&Registry::new().prop("x", X), &text).unwrap_err(),
        LoadError::Unregistered("the property `flag`".into())
    );

    rig.anim.after(Span::ZERO, |game, cx| game.flag = Registry::new().save(cx).unwrap_err() != SaveError::MidUpdate);
    assert!(!rig.step(0).flag);
}

/// A busy animator, its world, and its save.
fn sample(seed: u64) -> (World, twixt::Save) {
    let mut kept = None;
    run(seed, |world, anim| {
        if kept.is_none() || world.log.len() < 30 {
            kept = Some((world.clone(), registry().save(anim).unwrap()));
        }
    });
    kept.unwrap()
}

#[test]
fn a_damaged_save_says_what_is_wrong() {
    let (_, save) = sample(3);
    let (good, bytes) = (serde_json::to_value(&save).unwrap(), postcard::to_stdvec(&save).unwrap());
    let edited = |pointer: &str, value: Value| {
        let mut save = good.clone();
        *save.pointer_mut(pointer).unwrap() = value;
        from_json(&registry(), &save.to_string()).unwrap_err().to_string()
    };
    assert!(edited("/version", json!(3)).contains("format version 3"));
    assert!(edited("/scene/clocks/1/parent", json!(1)).contains("first two clocks"));
    assert!(edited("/scene/animations/0/clock", json!(99)).contains("the clock does not exist"));
    assert!(edited("/scene/animations/0/nodes/0/descendants", json!(999)).contains("does not hold the rest"));
    assert!(edited("/scene/animations/0/elapsed", json!("soon")).contains("cannot read \"soon\""));
    let turned = json!(good["scene"]["animations"][0]["reversed"] == false);
    assert!(edited("/scene/animations/0/reversed", turned).contains("direction does not follow"));
    assert!(edited("/scene/animations/0/loss", json!("running")).contains("the loss is no ending"));
    assert!(edited("/tracks", json!([])).contains("too few tracks"));
    assert!(edited("/tracks/0/1/key", json!("seven")).contains("cannot be read"));
    assert!(edited("/scene/requests", json!(vec![(1, "hold"); (1 << 21) + 1])).contains("more than 2,097,152"));

    let mut deep = good["scene"]["animations"][0]["nodes"][0].clone();
    (deep["role"], deep["track"], deep["hooks"]) =
        (json!("timeline"), Value::Null, json!([{"when": "end", "count": 0, "live": false}]));
    let nodes = (0..100).rev().map(|descendants| (deep["descendants"] = json!(descendants), deep.clone()).1).collect();
    assert!(edited("/scene/animations/0/nodes", nodes).contains("nested too deeply"));
    assert!(from_json(&registry(), &format!("{{\"scene\": {}", "[".repeat(100_000))).is_err());

    assert!((0..bytes.len()).all(|length| matches!(from_postcard(&bytes[..length]), Err(LoadError::Invalid(_)))));
    assert_eq!(from_postcard(&[9]).unwrap_err(), LoadError::Version(9));
}

#[test]
fn a_save_with_random_edits_is_refused_or_runs() {
    let samples: Vec<_> =
        (0..20).map(sample).map(|(world, save)| (world, postcard::to_stdvec(&save).unwrap())).collect();
    let mut loaded = 0;
    for seed in seeds(10_000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut world, mut bytes) = random.choice(&samples).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = if random.bool() { random.u8(..) } else { random.u8(..4) };
        }
        let Ok(mut anim) = from_postcard(&bytes) else { continue };
        loaded += 1;
        anim.set_callback_limit(50);
        for step in [millis(16), secs(1e6), millis(300)] {
            world.step(&mut anim, step);
            world.act(&mut anim, None);
        }
        anim.clear();
        assert!(anim.is_empty(), "seed {seed}");
    }
    assert!(loaded > seeds(10_000).count() / 10, "only {loaded} edited saves loaded");
}

#[test]
fn a_track_that_was_edited_to_have_no_motion_saves_and_loads_again() {
    let registry = Registry::new().prop("x", X);
    let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)));
    let mut save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
    save["tracks"][0][1]["motion"] = json!("shield");
    rig.anim = from_json(&registry, &save.to_string()).unwrap();
    rig.step(250);
    let again = serde_json::to_string(&registry.save(&rig.anim).unwrap()).unwrap();
    assert_eq!(from_json(&registry, &again).unwrap().len(), 1);
}

#[test]
fn what_is_transient_or_over_needs_no_name() {
    let registry = Registry::new().prop("pos", prop!(Game.pos));
    let (mut rig, _) = Rig::playing(prop!(Game.pos).to(Point { x: 8.0, y: 8.0 }, secs(1.0)));
    rig.anim.play(prop!(Game.pos.x).to(1.0, secs(1.0)).transient());
    let unnamed = rig.anim.play(X.to(1.0, secs(1.0)).times(20).gap(millis(1)));
    rig.step(250);
    assert!(registry.save(&rig.anim).is_err());

    rig.anim.stop(unnamed);
    let text = serde_json::to_string(&registry.save(&rig.anim).unwrap()).unwrap();
    rig.anim = from_json(&registry, &text).unwrap();
    assert_eq!(rig.step(250).pos, Point { x: 4.0, y: 4.0 });
}

#[test]
fn a_loaded_timeline_remembers_how_it_lost_its_last_track() {
    let registry = Registry::new().prop("x", X).prop("y", Y);
    let (mut rig, id) = Rig::playing(all((X.to(8.0, secs(1.0)), Y.to(8.0, secs(1.0)))).keep());
    rig.step(100);
    rig.anim.stop_prop(X);
    rig.anim.play(Y.set(0.0));
    rig.step(100);
    let save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
    assert_eq!((rig.anim.status(id), &save["scene"]["animations"][0]["loss"]), (Status::Replaced, &json!("replaced")));
    assert_eq!(serde_json::to_value(registry.save(&registry.load(&save).unwrap()).unwrap()).unwrap(), save);
}

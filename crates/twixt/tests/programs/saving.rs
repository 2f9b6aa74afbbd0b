//! Saving and loading: settings as text, whole animators in mid-flight, and saves that have been damaged.

use crate::program::{World, assert_same_log, meddle, registry, seeds};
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

/// Through one of the formats that the manual lists.
fn reload(registry: &Registry<World>, anim: &Animator<World>, seed: u64) -> Animator<World> {
    let save = registry.save(anim).unwrap();
    match seed % 8 {
        0 => from_json(registry, &serde_json::to_string(&save).unwrap()),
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
    .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

/// With NaN and infinity, and with transient things beside and inside the rest, which only move `crowd`.
#[test]
fn what_saves_loads_and_lacks_only_what_was_transient() {
    let registry = registry();
    // The last two complete a timeline that has an endless child, and reverse it before the save.
    for seed in seeds(60).chain([714, 1479]) {
        let run = |reloads: bool| {
            let (mut world, mut anim) = (World::new(seed, false), Animator::new());
            let mut seen = Vec::new();
            for round in 0..6 {
                let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1.0][world.below(4)];
                world.numbers[round % 5] = wild;
                anim.play(prop!(World.points[round % 2].x).to(wild, world.span()));
                let sparkle =
                    prop!(World.crowd[round]).to(1.0, world.span()).ease_with(|t| t).on_end(|_, _| {}).transient();
                let (shake, tree) = (prop!(World.count).shake(90, world.span()).transient(), world.tree(2));
                anim.play(if round % 2 == 0 { sparkle.with(tree) } else { tree.then(sparkle) }.on_end_with(9, meddle));
                anim.play(shake);
                world.tire();
                let step = world.span();
                world.step(&mut anim, step);
                if reloads {
                    anim = reload(&registry, &anim, seed);
                }
                anim.unshake(&mut world);
                let calls =
                    world.log.drain(..).map(|line| line.split(" len=").next().unwrap().to_owned()).collect::<Vec<_>>();
                seen.push(format!("{:?} {:?} {} {calls:?}", world.numbers, world.points, world.count));
            }
            seen
        };
        assert_eq!(run(true), run(false), "seed {seed}");
    }
}

#[test]
fn a_loaded_animator_goes_on_as_an_unbroken_one() {
    let registry = registry();
    for seed in seeds(80) {
        let reloaded = run(seed, |world, anim| {
            *anim = reload(&registry, anim, seed);
            *world = postcard::from_bytes(&postcard::to_stdvec(world).unwrap()).unwrap();
        });
        assert_same_log(&unbroken(seed), &reloaded, seed);
    }
}

#[test]
fn looking_inside_changes_nothing() {
    for seed in seeds(50) {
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
    for seed in seeds(80) {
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

/// A registry, and its save of a timeline, a tween, a timer, a tween that has yet to start and a `follow`, in that
/// order. The requests are a seek of the first, and the starts of the last two.
fn one_of_each() -> (Registry<Game>, Value) {
    let cell = |index: usize| prop!(Game.row[index]);
    let registry = Registry::new().prop("cell", cell(0)).owner("x", X).callback("ending", note_ending);
    let tween = |index: usize| cell(index).to(8.0, secs(1.0));
    let (mut rig, timeline) = Rig::playing(tween(0).then(tween(1)).on_end(note_ending).owned_by(X));
    rig.anim.play(tween(2).on_end(note_ending));
    rig.anim.after(secs(1.0), note_ending);
    _ = rig.anim.new_clock();
    rig.step(250);
    rig.anim.seek(timeline, millis(500));
    rig.anim.play(tween(3));
    rig.anim.follow(cell(2).to(-8.0, secs(1.0)));
    let save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
    (registry, save)
}

#[test]
fn a_damaged_save_says_what_is_wrong() {
    let (registry, good) = one_of_each();
    assert!(from_json(&registry, &good.to_string()).is_ok());
    let (never, timeline) = ("9223372036854775807 flicks", &good["playing"]["animations"][0]);
    let with = |pointer: &str, changes: Value| {
        let mut part = good.pointer(pointer).unwrap().clone();
        changes.as_object().unwrap().iter().for_each(|(key, value)| part[key] = value.clone());
        part
    };
    let one_more = |list: &str| {
        let items = good[list].as_array().unwrap();
        json!([&items[..], &items[..1]].concat())
    };
    let hooks = json!([{"when": "end", "count": 0, "live": false}]);
    let deep = (0..100)
        .rev()
        .map(|inside| with("/playing/animations/0/nodes/0", json!({"descendants": inside, "hooks": hooks})));
    let label = with("/playing/animations/0/nodes/1", json!({"role": {"label": "1"}, "leg": null, "hooks": hooks}));
    let overhang = with("/playing/animations/0/nodes/2", json!({"role": "timeline", "descendants": 9}));

    let of_the_file = [
        ("/version", json!(4), "format version 4"),
        ("/version", json!(2), "no list of what is playing"),
        ("/tracks", json!([]), "too few tracks"),
        ("/tracks", one_more("tracks"), "that nothing uses"),
        ("/tracks/0/1/key", json!("seven"), "cannot be read"),
        ("/callbacks", json!([]), "too few callbacks"),
        ("/callbacks", one_more("callbacks"), "that nothing uses"),
        ("/playing/owners/0", json!(99), "an owner has no animation"),
    ];
    let of_what_is_playing = [
        ("/now", json!("-1s"), "time is negative"),
        ("/carried", json!("-1s"), "time is negative"),
        ("/last_id", json!(1_u64 << 62), "too large"),
        ("/last_id", json!(1), "past the last one"),
        ("/plays", json!(1_u64 << 62), "too large"),
        ("/budget", json!(0), "budget is not from 1"),
        ("/budget", json!(10_000_001), "budget is not from 1"),
        ("/clocks/1/parent", json!(1), "first two clocks"),
        ("/clocks/2/parent", json!(2), "not within 64 steps"),
        ("/clocks/2/rate/per_second", json!("10001s"), "a speed is not from 0"),
        ("/clocks/2/rate/since", json!("1s"), "not within a second"),
        ("/requests", json!(vec![&good["playing"]["requests"][1]; 2]), "played twice"),
        ("/requests", json!([]), "only follows has no start"),
        ("/requests/0/animation", json!(99), "an animation that it does not hold"),
        ("/requests/0/animation", json!(4), "only follows has another request"),
        ("/requests/0/action", json!({"end": "paused"}), "a status that is neither"),
        ("/requests/0/action", json!({"seek": never}), "position is out of range"),
        ("/requests/0/action", json!({"advance": never}), "position is out of range"),
        ("/requests/0/from", json!(never), "position is out of range"),
        ("/animations/1/id", timeline["id"].clone(), "out of order"),
    ];
    let of_the_timeline = [
        ("/id", json!(0), "it has no id"),
        ("/clock", json!(99), "in animation 1, the clock does not exist"),
        ("/rate/per_second", json!("-1s"), "a speed is not from 0"),
        ("/timer", good["playing"]["animations"][2]["timer"].clone(), "a timer has children"),
        ("/traits", json!(["removed"]), "removed, and also kept or running"),
        ("/traits", json!(["sideways"]), "sideways"),
        ("/status", json!("gone"), "the status is `gone`"),
        ("/loss", json!("running"), "a status that is neither"),
        ("/position", json!("soon"), "cannot read \"soon\""),
        ("/position", json!(never), "position is out of range"),
        ("/nodes", json!([]), "does not hold the rest"),
        ("/nodes", deep.collect(), "nested too deeply"),
        ("/nodes/0/descendants", json!(999), "does not hold the rest"),
        ("/nodes/0/role", json!("leaf"), "no timeline has children"),
        ("/nodes/0/timing", json!({"length": "2s", "passes": {"times": 0}}), "no passes"),
        ("/nodes/0/progress", json!({"in_pass": 1}), "past its last pass"),
        ("/nodes/0/leg", timeline["nodes"][1]["leg"].clone(), "a timeline or label has a track"),
        ("/nodes/1", label, "a label has callbacks"),
        ("/nodes/1/leg/standing", json!({"lost": "gone"}), "a status that is neither"),
        ("/nodes/2", overhang, "reaches outside its timeline"),
    ];
    let places =
        [("", &of_the_file[..]), ("/playing", &of_what_is_playing), ("/playing/animations/0", &of_the_timeline)];
    let mut unexplained = Vec::new();
    for (place, edits) in places {
        for (pointer, value, reason) in edits {
            let (pointer, mut save) = (format!("{place}{pointer}"), good.clone());
            *save.pointer_mut(&pointer).expect(&pointer) = value.clone();
            let said =
                from_json(&registry, &save.to_string()).map_or_else(|error| error.to_string(), |_| "nothing".into());
            unexplained.extend((!said.contains(reason)).then(|| format!("{pointer}: {said}, and not {reason}")));
        }
    }
    assert!(unexplained.is_empty(), "{unexplained:#?}");
}

#[test]
fn a_save_that_is_too_long_too_deep_or_cut_short_is_refused() {
    let (names, mut save) = one_of_each();
    save["playing"]["owners"] = json!(vec![0; (1 << 21) + 1]);
    assert!(from_json(&names, &save.to_string()).unwrap_err().to_string().contains("more than 2,097,152"));
    // A list that knows its length is refused before any item is read.
    save["playing"]["requests"] = save["playing"]["owners"].take();
    save["playing"]["owners"] = json!([]);
    assert!(names.load(save).unwrap_err().to_string().contains("more than 2,097,152"));
    for part in ["playing", "scene", "novelty"] {
        assert!(from_json(&names, &format!("{{\"{part}\": {}", "[".repeat(100_000))).is_err());
    }

    let bytes = postcard::to_stdvec(&sample(3).1).unwrap();
    assert!((0..bytes.len()).all(|length| matches!(from_postcard(&bytes[..length]), Err(LoadError::Invalid(_)))));
    assert_eq!(from_postcard(&[9]).unwrap_err(), LoadError::Version(9));
}

#[test]
fn a_save_with_random_edits_is_refused_or_runs() {
    let samples: Vec<_> =
        (0..20).map(sample).map(|(world, save)| (world, postcard::to_stdvec(&save).unwrap())).collect();
    let mut loaded = 0;
    for seed in seeds(1250) {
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
    assert!(loaded > seeds(1250).count() / 10, "only {loaded} edited saves loaded");
}

#[test]
fn a_track_that_was_edited_to_have_no_motion_saves_and_loads_again() {
    let registry = Registry::new().prop("x", X);
    // Versions 1 and 2 call it a shield.
    for name in ["nothing", "shield"] {
        let (mut rig, _) = Rig::playing(X.to(8.0, secs(1.0)));
        let mut save = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
        *save.pointer_mut("/tracks/0/1/motion").unwrap() = json!(name);
        rig.anim = from_json(&registry, &save.to_string()).unwrap();
        assert_eq!(rig.step(250).x, 0.0);
        let again = serde_json::to_value(registry.save(&rig.anim).unwrap()).unwrap();
        assert_eq!(again["tracks"][0][1]["motion"], "nothing");
        assert_eq!(registry.load(again).unwrap().len(), 1);
    }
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
    assert_eq!(
        (rig.anim.status(id), &save["playing"]["animations"][0]["loss"]),
        (Status::Replaced, &json!("replaced"))
    );
    let loaded = registry.load(&save).unwrap();
    assert_eq!(loaded.status(id), Status::Replaced);
    assert_eq!(serde_json::to_value(registry.save(&loaded).unwrap()).unwrap(), save);
}

//! Numbers and names as people write them in clips and settings, and numbers that JSON has no way to write.

use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{Clip, Oklab, Registry, Timer, call_with};

#[derive(Default)]
struct Game {
    x: f32,
    level: u8,
    tint: [u8; 4],
    ranges: Vec<f64>,
}

fn aim(game: &mut Game, _: &mut Cx<Game>, range: &mut (Option<f64>, Vec<f64>)) {
    game.ranges.extend(range.0.iter().chain(&range.1));
}

fn registry() -> Registry<Game> {
    Registry::new()
        .prop("x", prop!(Game.x))
        .prop("level", prop!(Game.level))
        .prop("tint", prop!(Game.tint as Oklab))
        .callback_with("aim", aim)
}

fn play(clip: Value, ms: i64) -> Result<Game, String> {
    let (mut game, mut anim) = (Game::default(), Animator::new());
    anim.play(registry().build(&serde_json::from_value::<Clip>(clip).unwrap()).map_err(|error| error.to_string())?);
    anim.update(&mut game, millis(ms));
    Ok(game)
}

#[test]
fn a_number_out_of_range_is_refused_with_its_range() {
    let springs = [
        (json!({"duration": "1s", "bounce": 20}), "from -1 to 1"),
        (json!({"duration": "1s", "bounce": -1.5}), "from -1 to 1"),
        (json!({"duration": "-400ms"}), "from 1 ms to 1 h"),
        (json!({"duration": "0s"}), "from 1 ms to 1 h"),
        (json!({"duration": "2h"}), "from 1 ms to 1 h"),
        (json!({"stiffness": 1e12, "damping": 1}), "from 1 ms to 1 h"),
        (json!({"stiffness": 170, "damping": 1e5}), "from 0 to 1,000 times"),
        (json!({"stiffness": -1, "damping": 1}), "above 0"),
    ];
    for (spring, range) in &springs {
        assert!(serde_json::from_value::<Spring>(spring.clone()).unwrap_err().to_string().contains(range), "{spring}");
    }
    let others = [
        (json!({"prop": "x", "to_at_speed": 1, "speed": -5}), "above 0"),
        (json!({"prop": "x", "to_at_speed": 1, "speed": 0}), "above 0"),
        (json!({"prop": "x", "shake": 1, "time": "1s", "frequency": -2}), "above 0"),
        (json!({"prop": "x", "to": 1, "time": "-1s"}), "from 0 s to 414 years"),
        (json!({"prop": "x", "to": 1, "time": "1s", "times": -1}), "from 0 to 4294967295"),
        (json!({"prop": "level", "set": 256}), "from 0 to 255"),
        (json!({"prop": "tint", "to": [255, 128, 0, 255], "time": "1s"}), "from 0 to 1"),
        (json!({"prop": "tint", "keys": [["1s", [255.0, 128.0, 0.0, 1.0]]]}), "from 0 to 1"),
        (json!({"prop": "tint", "set": [1.5, 0.5, 0, 1]}), "from 0 to 1"),
        (json!({"prop": "tint", "to": [-0.5, 0.5, 0, 1], "time": "1s"}), "from 0 to 1"),
        (json!({"prop": "tint", "set": [0, -1, 0, 1]}), "from 0 to 1"),
        (json!({"prop": "tint", "by": [0, -1.5, 0, 0], "time": "1s"}), "from -1 to 1"),
    ];
    let springs = springs.map(|(spring, range)| (json!({"prop": "x", "spring_to": 1, "spring": spring}), range));
    for (clip, range) in springs.into_iter().chain(others) {
        let said = play(clip.clone(), 0).err().unwrap_or_default();
        assert!(said.contains(range), "{clip} gave: {said}");
    }
    for bytes in ["[255, 128, 0, 255]", "[255.0, 128.0, 0.0, 1.0]"] {
        assert!(serde_json::from_str::<Oklab>(bytes).unwrap_err().to_string().contains("from 0 to 1"));
    }
    let fade = json!([{"prop": "tint", "set": [0, 0, 0, 1]}, {"prop": "tint", "by": [0, 0, 0, -0.8], "time": "1s"}]);
    assert_eq!(play(json!({"sequence": fade}), 1000).unwrap().tint, [0, 0, 0, 51]);
    assert_eq!(play(json!({"prop": "tint", "set": [1, 0.502, 0, 1]}), 0).unwrap().tint, [255, 128, 0, 255]);
    let bright = Oklab([2.0, 0.5, 0.0, 1.0]);
    assert_eq!(ron::from_str(&ron::to_string(&bright).unwrap()), Ok(bright));
}

#[test]
fn a_label_may_have_any_name_and_remarks_are_passed_over() {
    for label in ["2nd wave", "1", "250ms", "end"] {
        let steps = json!([
            {"wait": "1s", "comment": "a breath"}, {"label": label}, {"wait": "5s", "//": "the rest"}, {"label": "-1"},
            {"prop": "level", "spring_to": 1, "spring": {"duration": "1s", "comment": "soft"}},
            {"prop": "x", "to": 8, "time": "1s", "at": label},
        ]);
        assert_eq!(play(json!({"$schema": "clip.json", "sequence": steps}), 1500).unwrap().x, 4.0, "{label}");
    }
    let spring = json!({"$schema": "spring.json", "comment": "soft", "duration": "500ms"});
    assert_eq!(serde_json::from_value::<Spring>(spring).unwrap(), Spring::default());
}

#[test]
fn a_clip_has_the_options_that_code_has() {
    let rise = json!({"prop": "x", "to": 8, "time": "1s", "yoyo": true});
    assert_eq!(play(rise.clone(), 1750).unwrap().x, 2.0);
    assert_eq!(play(json!({"stagger": [rise, {"wait": "1s"}], "each": "-500ms"}), 750).unwrap().x, 2.0);
    assert_eq!(play(json!({"call": "aim", "data": [1, []], "times": 3, "gap": "1s"}), 2000).unwrap().ranges, [1.0; 3]);
}

#[test]
fn json_holds_what_is_not_finite() {
    let (mut game, mut anim) = (Game { x: f32::NAN, ..Game::default() }, Animator::new());
    let data = (Some(f64::INFINITY), vec![f64::NEG_INFINITY, 0.1]);
    let id = anim.play(prop!(Game.x).to(8.0, secs(1.0)).then(call_with(data, aim)).keep());
    anim.update(&mut game, millis(500));
    let text = serde_json::to_string(&registry().save(&anim).unwrap()).unwrap();
    // The release wrote `null`.
    for text in [text.replace(r#""float:NaN""#, "null"), text] {
        let (mut game, mut anim) =
            (Game::default(), registry().load(&mut serde_json::Deserializer::from_str(&text)).unwrap());
        anim.update(&mut game, secs(1.0));
        assert_eq!((game.x, &game.ranges[..]), (8.0, &[f64::INFINITY, f64::NEG_INFINITY, 0.1][..]));
        anim.restart(id);
        anim.pause(id);
        anim.update(&mut game, Span::ZERO);
        assert!(game.x.is_nan());
    }
    let plain = Tween::new([f32::INFINITY, 0.0], [8.0, f32::NEG_INFINITY], secs(1.0));
    assert_eq!(serde_json::from_str::<Tween<[f32; 2]>>(&serde_json::to_string(&plain).unwrap()).unwrap(), plain);
}

#[test]
fn a_type_that_is_read_with_no_hint_holds_what_is_not_finite() {
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    #[serde(untagged)]
    enum Amount {
        Name(String),
        Count(u8),
        Range(f32),
    }
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    #[serde(tag = "type")]
    enum Order {
        Fire { amounts: Vec<Amount>, spread: f64, is_aimed: bool },
    }
    fn obey(log: &mut String, _: &mut Cx<String>, order: &mut Order) {
        *log = format!("{order:?}");
    }
    let amounts = vec![Amount::Name("inf".into()), Amount::Count(3), Amount::Range(f32::INFINITY), Amount::Range(0.1)];
    let order = Order::Fire { amounts, spread: f64::NAN, is_aimed: true };
    let (registry, mut anim) = (Registry::new().callback_with("obey", obey), Animator::new());
    anim.play(call_with(order.clone(), obey));
    let save = registry.save(&anim).unwrap();
    let loaded = [
        registry.load(&mut serde_json::Deserializer::from_str(&serde_json::to_string(&save).unwrap())),
        registry.load(&mut ron::Deserializer::from_str(&ron::to_string(&save).unwrap()).unwrap()),
        registry.load(toml::Deserializer::parse(&toml::to_string(&save).unwrap()).unwrap()),
    ];
    for anim in loaded {
        let mut log = String::new();
        anim.unwrap().update(&mut log, Span::ZERO);
        assert_eq!(log, format!("{order:?}"));
    }
}

#[test]
fn an_immediate_timer_in_a_file_fires_at_once() {
    let text = r#"{"timing": {"length": "1s", "passes": {"times": 3}}, "immediate": true}"#;
    let mut timer = serde_json::from_str::<Timer>(text).unwrap();
    assert_eq!([0, 999, 1, 5000].map(|ms| timer.update(millis(ms))), [1, 0, 1, 1]);
}

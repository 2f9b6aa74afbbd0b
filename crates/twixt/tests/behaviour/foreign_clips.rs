//! Clips as other tools write them, and the words for an action game's calls.

use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{Lerp, Registry, Srgb};

use crate::support::*;

fn build<W>(registry: &Registry<W>, clip: Value) -> Result<Anim<W>, String> {
    registry.build(&serde_json::from_value(clip).unwrap()).map_err(|error| error.to_string())
}

fn registry() -> Registry<Game> {
    Registry::new().prop("x", X).prop("y", Y).prop("pos", prop!(Game.pos)).stepped_prop("flag", prop!(Game.flag))
}

#[test]
fn each_is_what_the_same_calls_give() {
    let (second, spring) = (secs(1.0), Spring::new(millis(300), 0.5));
    let token = |value: f64, unit: &str| json!({"value": value, "unit": unit});
    let hold = X.keys([(Span::ZERO, 1.0), (millis(125), 3.0), (millis(500), 2.0)]).with(wait(second));
    let pairs: [(Value, Anim<Game>); 9] = [
        (
            json!({"prop": "x", "to": 8, "time": token(200.0, "ms"), "delay": token(0.25, "S"), "ease": [0.3, 0.8, 0.6, 1]}),
            X.to(8.0, millis(200)).delay(millis(250)).ease(Easing::cubic_bezier(0.3, 0.8, 0.6, 1.0)).into(),
        ),
        (json!({"prop": "x", "keys": [["50%", 2], ["From", 1], [" 12.5 % ", 3]], "time": "1s"}), hold),
        (
            json!({"prop": "x", "keys": [["100%", 2, [0, 0, 0.5, 1]], ["100ms", 1]], "time": "1s"}),
            X.keys([(second, 2.0, Easing::cubic_bezier(0.0, 0.0, 0.5, 1.0)), (millis(100), 1.0, Easing::Linear)])
                .into(),
        ),
        (
            json!({"prop": "x", "keys": [["0s", 0, 0, 9], {"at": "1s", "value": 2, "in": -3, "out": 0}]}),
            X.keys([(Span::ZERO, 0.0, 0.0, 9.0), (second, 2.0, -3.0, 0.0)]).into(),
        ),
        (
            json!({"prop": "x", "pull": 2, "spring": {"duration": token(300.0, "ms"), "bounce": 0.5}}),
            X.pull(2.0, spring).into(),
        ),
        (
            json!({"prop": "x", "from": -4, "time": "1s", "delay": "1s", "ease": "out(2.5)"}),
            X.from(-4.0, second).delay(second).ease(Easing::out_power(2.5)).into(),
        ),
        (
            json!({"prop": "flag", "flipbook": [[true, "300ms"], [false, token(200.0, "ms")]], "times": 3}),
            prop!(Game.flag).flipbook([(true, millis(300)), (false, millis(200))]).times(3).into(),
        ),
        (
            json!({"ease_all": "quad-in", "all": [
                {"prop": "x", "to": 8, "time": "1s"}, {"prop": "y", "to": 8, "time": "1s", "ease": "linear"},
            ]}),
            X.to(8.0, second).ease(Easing::InQuad).with(Y.to(8.0, second)),
        ),
        (
            json!({"prop": "x", "by": 8, "time": "1s", "tag": "slide", "queue": 3}),
            X.by(8.0, second).tag("slide").queue(3).into(),
        ),
    ];
    for (clip, calls) in pairs {
        let run = |animation: Anim<Game>| {
            let (mut rig, _) = Rig::playing(animation);
            let names = rig.anim.inspect().map(|info| (info.tag, info.queue)).collect::<Vec<_>>();
            (names, (0..30).map(|_| (rig.step(70).clone(), rig.anim.len())).collect::<Vec<_>>())
        };
        assert_eq!(run(build(&registry(), clip.clone()).unwrap()), run(calls), "{clip}");
    }
}

#[test]
fn a_slip_is_named() {
    let to = |word: &str, value: Value| {
        let mut clip = json!({"prop": "x", "to": 1, "time": "1s"});
        clip[word] = value;
        clip
    };
    let keys = |keys: Value| json!({"prop": "x", "keys": keys, "time": "1s"});
    for (clip, cause) in [
        (to("ease", json!([0.3, 0.8, 0.6])), "four numbers"),
        (to("ease", json!([1.3, 0.8, 0.6, 1])), "from 0 to 1"),
        (to("time", json!({"value": 2})), "`unit` is missing"),
        (to("time", json!({"value": 2, "unit": "px"})), "one of these units"),
        (to("time", json!({"value": -2, "unit": "s"})), "cannot be negative"),
        (keys(json!([["101%", 1]])), "from 0 to 100"),
        (keys(json!([["12,5%", 1]])), "from 0 to 100"),
        (keys(json!([["50%", 1, 0, 0], ["1s", 1]])), "needs slopes"),
        (keys(json!([{"at": "50%", "value": 1, "in": 0, "out": 0, "ease": "linear"}])), "`ease` does not go with `in`"),
        (json!({"prop": "x", "keys": [["50%", 1]]}), "`time` is missing"),
        (json!({"prop": "x", "flipbook": [1, 2]}), "`[value, time]`"),
        (json!({"prop": "pos", "set": "#ff8000"}), "no colour in hex"),
    ] {
        let error = build(&registry(), clip.clone()).unwrap_err();
        assert!(error.contains(cause), "{clip} gave: {error}");
    }
}

fn colour<T: twixt::Data + Default + serde::Serialize + serde::de::DeserializeOwned>(hex: &str) -> Result<T, String> {
    let (mut value, mut anim) = (T::default(), Animator::new());
    let registry = Registry::new().stepped_prop("it", Prop::new("it", |value: &mut T| Some(value)));
    anim.play(build(&registry, json!({"prop": "it", "set": hex}))?);
    anim.update(&mut value, Span::ZERO);
    Ok(value)
}

#[test]
fn a_colour_is_read_from_hex() {
    #[derive(Clone, Debug, Default, PartialEq, Lerp, serde::Serialize, serde::Deserialize)]
    struct Rgb {
        r: f32,
        g: f32,
        b: f32,
    }
    #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
    struct LinearRgb {
        red: f32,
        green: f32,
        blue: f32,
    }
    assert_eq!(["#f30", " #FF3300\n"].map(colour), [Ok([255_u8, 51, 0, 255]), Ok([255, 51, 0, 255])]);
    assert_eq!(["#f306", "#ff330066"].map(colour), [Ok(Srgb([1.0, 0.2, 0.0, 0.4])), Ok(Srgb([1.0, 0.2, 0.0, 0.4]))]);
    assert_eq!(colour("#ff8001"), Ok([255_u8, 128, 1]));
    assert_eq!(colour("#f30"), Ok([1.0_f32, 0.2, 0.0, 1.0]));
    assert_eq!(colour("#f30f"), Ok(Rgb { r: 1.0, g: 0.2, b: 0.0 }));
    assert_eq!(colour("#f30"), Ok("#f30".to_owned()));
    assert!(colour::<Rgb>("#f306").unwrap_err().contains("no alpha"));
    assert!(colour::<LinearRgb>("#f30").unwrap_err().contains("not sRGB"));
    assert!(colour::<glam032::Quat>("#f30").unwrap_err().contains("not sRGB"));
    let (mut tint, mut anim) = ([9_u8; 4], Animator::new());
    let registry = Registry::new().prop("it", Prop::new("it", |tint: &mut [u8; 4]| Some(tint)));
    anim.play(build(&registry, json!({"prop": "it", "by": "#100000", "time": "1s"})).unwrap());
    anim.update(&mut tint, secs(1.0));
    assert_eq!(tint, [25, 9, 9, 9]);
    for slip in ["#", "#ff800", "#ggg", "#+f+f+f", "#ééé"] {
        assert!(colour::<Srgb>(slip).unwrap_err().contains("3, 4, 6 or 8 hex digits"), "{slip}");
    }
}

#[test]
fn hex_picks_srgba_from_a_colour_like_bevys() {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Srgba {
        red: f32,
        green: f32,
        blue: f32,
        alpha: f32,
    }
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    enum Color {
        #[default]
        Other,
        Srgba(Srgba),
    }
    assert_eq!(colour("#f306"), Ok(Color::Srgba(Srgba { red: 1.0, green: 0.2, blue: 0.0, alpha: 0.4 })));
}

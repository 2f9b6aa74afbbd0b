//! Plain values that the first release serialized must load for ever, in formats with no names or version too.

use std::path::PathBuf;

use glam032::Quat;
use serde::{Deserialize, Serialize};
use twixt::prelude::*;
use twixt::{Along, Keyframe, Keys, Lag, Shake, Spline, Sprung, Stepped, Timer};

use crate::save_files::assert_as_released;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Plain {
    glide: Tween<f32>,
    spring: Tween<f32, Sprung<f32>>,
    wide: Tween<[i32; 6], Sprung<[i32; 6]>>,
    turn: Tween<Turn, Sprung<Turn>>,
    keys: Tween<u8, Keys<[Keyframe<u8>; 2]>>,
    spline: Tween<f32, Spline<Vec<f32>>>,
    stepped: Tween<bool, Stepped<[bool; 2]>>,
    shake: Tween<[f32; 2], Shake<[f32; 2]>>,
    punch: Tween<f32, Shake<f32>>,
    along: Tween<[f32; 2], Along>,
    timer: Timer,
    settings: (Spring, Span, Easing, twixt::Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Lerp, Serialize, Deserialize)]
struct Turn(Quat);

impl Plain {
    fn update(&mut self, dt: Span) -> String {
        let Self { glide, spring, wide, turn, keys, spline, stepped, shake, punch, along, timer, settings } = self;
        let springs = (spring.update(dt), wide.update(dt), turn.update(dt));
        let paths = (glide.update(dt), keys.update(dt), spline.update(dt), stepped.update(dt), along.update(dt));
        format!("{springs:?} {paths:?} {:?} {settings:?}\n", (shake.update(dt), punch.update(dt), timer.update(dt)))
    }

    fn play_on(mut self) -> String {
        (0..8).map(|_| self.update(millis(130))).collect()
    }
}

fn scene() -> Plain {
    let (spring, second) = (Spring::new(millis(900), 0.3), secs(1.0));
    let mut plain = Plain {
        glide: Tween::new(0.0, 9.0, second).ease(Easing::InOutSine).delay(millis(20)).yoyo().forever(),
        spring: Tween::spring(0.0, 9.0, spring),
        wide: Tween::spring([0; 6], [70, 80, 90, 100, 110, 120], spring),
        turn: Tween::spring(Turn(Quat::IDENTITY), Turn(Quat::from_xyzw(0.0, 0.6, 0.0, 0.8)), spring),
        keys: Tween::keys(0, [Keyframe::new(millis(500), 200).ease(Easing::OutQuad), Keyframe::new(second, 50)]),
        spline: Tween::spline(0.0, vec![4.0, 8.0, 4.0], second).ping_pong().times(2),
        stepped: Tween::stepped(false, [true, false], millis(200)).gap(millis(50)).times(3),
        shake: Tween::shake([1.0, 2.0], [3.0, 4.0], second).seed(7).frequency(9.0),
        punch: Tween::punch(1.0, 2.0, second),
        along: Tween::along([0.0; 2], &kurbo::Rect::new(0.0, 0.0, 30.0, 40.0), second),
        timer: Timer::every(millis(110)).immediately().lag(Lag::KeepPhase),
        settings: (spring, frames(7), Easing::cubic_bezier(0.1, 0.7, 0.3, 1.2), "level".into()),
    };
    plain.update(millis(250));
    let other = Turn(Quat::from_xyzw(0.6, 0.0, 0.0, 0.8));
    assert!(
        plain.glide.retarget(20.0)
            && plain.spring.retarget(-4.0)
            && plain.wide.retarget([5; 6])
            && plain.turn.retarget(other)
    );
    plain.update(millis(30));
    plain
}

fn path(extension: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/saves/plain.{extension}"))
}

fn encode(plain: &Plain) -> [(&'static str, Vec<u8>); 5] {
    let mut cbor = Vec::new();
    ciborium::into_writer(plain, &mut cbor).unwrap();
    [
        ("json", serde_json::to_vec(plain).unwrap()),
        ("ron", ron::to_string(plain).unwrap().into_bytes()),
        ("postcard", postcard::to_stdvec(plain).unwrap()),
        ("msgpack", rmp_serde::to_vec(plain).unwrap()),
        ("cbor", cbor),
    ]
}

fn decode(format: &str, bytes: &[u8]) -> Plain {
    match format {
        "json" => serde_json::from_slice(bytes).unwrap(),
        "ron" => ron::de::from_bytes(bytes).unwrap(),
        "postcard" => postcard::from_bytes(bytes).unwrap(),
        "msgpack" => rmp_serde::from_slice(bytes).unwrap(),
        _ => ciborium::from_reader(bytes).unwrap(),
    }
}

#[test]
fn released_plain_values_go_on_as_they_did() {
    let (spring, turn) = ([(8.0, -4.0)], [(0.7, 0.6), (0.7, 0.0), (0.7, 0.0), (0.7, 0.8)]);
    let (glide_and_spline, along) = ([(18.0, 20.0), (8.0, 4.0)], [(30.0, 0.0), (40.0, 0.0)]);
    let (shake_and_punch, settings) = ([(3.0, 1.0), (4.0, 2.0), (2.0, 1.0)], [(0.0, 0.0); 5]);
    let journeys = [&spring[..], &turn, &glide_and_spline, &along, &shake_and_punch, &settings].concat();
    let released = std::fs::read_to_string(path("log")).unwrap();
    for (format, _) in encode(&scene()) {
        let plain = decode(format, &std::fs::read(path(format)).unwrap());
        assert_as_released(&plain.play_on(), &released, &journeys, format);
    }
}

#[test]
fn plain_values_come_back_whole() {
    for (format, bytes) in encode(&scene()) {
        assert_eq!(decode(format, &bytes), scene(), "{format}");
    }
    assert_eq!(toml::from_str::<Plain>(&toml::to_string(&scene()).unwrap()).unwrap(), scene());
}

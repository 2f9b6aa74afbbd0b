//! A small game for tests to animate, and the reader of recordings.
#![allow(dead_code, reason = "each test file uses some of this")]

use std::path::PathBuf;

use twixt::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Lerp, serde::Serialize, serde::Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    pub x: f32,
    pub y: f32,
    pub pos: Point,
    pub row: [f32; 4],
    pub flag: bool,
    pub log: Vec<String>,
}

/// A game and its animator.
#[derive(Clone, Default)]
pub struct Rig {
    pub game: Game,
    pub anim: Animator<Game>,
}

impl Rig {
    pub fn playing(animation: impl twixt::IntoAnim<Game>) -> (Self, AnimId) {
        let mut rig = Self::default();
        let id = rig.anim.play(animation);
        (rig, id)
    }

    pub fn step(&mut self, ms: i64) -> &Game {
        self.anim.update(&mut self.game, millis(ms));
        twixt::__private::check(&self.anim);
        &self.game
    }

    /// Takes the log so far, with spaces between entries.
    pub fn log(&mut self) -> String {
        std::mem::take(&mut self.game.log).join(" ")
    }
}

pub const X: Prop<Game, f32> = prop!(Game.x);
pub const Y: Prop<Game, f32> = prop!(Game.y);

/// A callback that logs `name@milliseconds`.
pub fn note(name: &'static str) -> impl twixt::Callback<Game> {
    move |game: &mut Game, cx: &mut Cx<Game>| game.log.push(format!("{name}@{}", cx.now().as_millis()))
}

/// A callback that logs `Ending@milliseconds`.
pub fn note_ending(game: &mut Game, cx: &mut Cx<Game>) {
    game.log.push(format!("{:?}@{}", cx.ending().unwrap(), cx.now().as_millis()));
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 1e-4, "{actual} is not {expected}");
}

/// How many times as long the slow tests run, which is `TWIXT_EFFORT` or 1.
pub fn effort() -> u64 {
    std::env::var("TWIXT_EFFORT").map_or(1, |text| text.parse().expect("TWIXT_EFFORT is a whole number"))
}

pub fn reference(name: &str) -> String {
    let folder = std::env::var_os("TWIXT_REFERENCE")
        .map_or(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data"), PathBuf::from);
    let path = folder.join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn json_lines<T: serde::de::DeserializeOwned>(name: &str) -> Vec<T> {
    let cases: Vec<T> = serde_json::Deserializer::from_str(&reference(name)).into_iter().map(Result::unwrap).collect();
    assert!(!cases.is_empty(), "{name} holds no cases");
    cases
}

pub fn csv_rows<T: serde::de::DeserializeOwned>(name: &str) -> Vec<T> {
    let rows: Vec<T> = csv::Reader::from_reader(reference(name).as_bytes()).deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty(), "{name} holds no rows");
    rows
}

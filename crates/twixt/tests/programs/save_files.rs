//! Saves that an earlier process wrote must load for ever, and go on to the same results.
//!
//! The files in `data/saves` are never changed. A new format version adds its own, with
//! `cargo test -p twixt --test programs write_samples -- --ignored`.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};
use twixt::prelude::*;
use twixt::{Lag, Registry, Sprung, Timer, call_with};

type PlainValues = (Timer, Tween<u8>, Tween<f32, Sprung<f32>>);

#[derive(Debug, Default, Serialize, Deserialize)]
struct Game {
    numbers: [f32; 12],
    pos: [f32; 2],
    frame: String,
    score: i32,
    log: Vec<String>,
    ids: Vec<AnimId>,
    ui: Clock,
    plain: Option<PlainValues>,
}

fn tick(game: &mut Game, cx: &mut Cx<Game>) {
    game.log.push(format!("tick {} at {:?}", cx.count(), cx.now()));
}

fn say(game: &mut Game, cx: &mut Cx<Game>, word: &mut String) {
    game.log.push(format!("{word} {:?} at {:?}", cx.ending(), cx.now()));
}

fn show_score(game: &mut Game, score: i32) {
    game.score = score;
}

fn square(t: f32) -> f32 {
    t * t
}

async fn quest(s: Script<Game>) {
    let (word, goal) = (s.call(|game, _| game.frame.clone()).await, s.call(|game, _| game.score as f32).await);
    s.play(prop!(Game.numbers[11]).to(goal, millis(50))).await;
    let ending =
        futures_lite::future::zip(s.play(prop!(Game.numbers[11]).by(4.0, millis(400))), s.wait(millis(600))).await.0;
    s.until(|game| game.score > 700).await;
    s.call(move |game, cx| game.log.push(format!("quest {word} {ending:?} at {:?}", cx.now()))).await;
}

fn registry() -> Registry<Game> {
    Registry::new()
        .prop("number", prop!(Game.numbers[0]))
        .prop("pos", prop!(Game.pos))
        .prop("axis", prop!(Game.pos[0]))
        .stepped_prop("frame", prop!(Game.frame))
        .value_callback("score", show_score)
        .callback("tick", tick)
        .callback_with("say", say)
        .curve("square", square)
        .owner("slot", prop!(Game.numbers[0]))
        .script("quest", quest)
        .answer::<String>("word")
}

/// A game with something of every kind under way, and some requests not yet carried out.
fn scene() -> (Game, Animator<Game>) {
    let (mut game, mut anim) = (Game::default(), Animator::new());
    let (number, second) = (|i: usize| prop!(Game.numbers[i]), secs(1.0));
    let (mut timer, mut spring) = (Timer::every(millis(110)), Tween::spring(0.0, 9.0, Spring::new(secs(2.0), 0.3)));
    let mut fade = Tween::new(0, 255, millis(700)).ease(Easing::InOutSine).yoyo().times(3);
    timer.update(millis(250));
    fade.update(millis(250));
    spring.update(millis(250));
    assert!(spring.retarget(-4.0));
    game.plain = Some((timer, fade, spring));
    game.ui = anim.new_clock();
    anim.set_speed(game.ui, 0.37);
    let timeline = number(1).by(4.0, millis(300)).label("mid").then(call_with("mid".to_owned(), say));
    let timeline =
        timeline.at(At::label("mid") - millis(100), number(1).to(-3.0, millis(400)).ease(Easing::Custom(square)));
    game.ids =
        vec![
            anim.play(number(0).to(100.0, second).ease(Easing::OutBack).on_complete_with("plain".to_owned(), say)),
            anim.play(timeline.ping_pong().times(3).gap(millis(50)).clock(game.ui).keep()),
            anim.play(number(2).to(50.0, second)),
            anim.play(number(3).keys([
                (millis(500), 5.0, Easing::steps(3, twixt::StepPosition::Both)),
                (secs(2.0), 1.0, Easing::InSine),
            ])),
            anim.play(number(4).spline([3.0, -3.0, 9.0], secs(2.0)).group("level")),
            anim.play(all((number(5).shake(2.0, secs(2.0)).seed(7), number(6).punch(2.0, secs(2.0))))),
            anim.play(number(7).to_at_speed(9.0, 6.0).delay(millis(700))),
            anim.play(number(8).from_to(1.0, 2.0, millis(70)).yoyo().forever().on_end_with("loop".to_owned(), say)),
            anim.play(number(9).to(8.0, secs(2.0))),
            anim.play(prop!(Game.pos).along(&kurbo::Line::new((0.0, 0.0), (30.0, 40.0)), secs(2.0))),
            anim.play(prop!(Game.pos[1]).to(-1.0, millis(100)).delay(millis(200))),
            anim.play(
                prop!(Game.frame)
                    .stepped(["a", "b"].map(String::from), millis(400))
                    .then(prop!(Game.frame).set("c".into())),
            ),
            anim.play(tween_value(0, 1000, secs(2.0), show_score)),
            anim.timer(millis(450)).immediately().lag(Lag::KeepPhase).times(4).start(tick),
        ];
    anim.update(&mut game, millis(300));
    anim.play(number(2).spring_to(0.0, Spring::new(millis(900), 0.5)));
    anim.retarget(number(9), -8.0);
    anim.update(&mut game, frames(7));
    anim.play(number(10).to(1.0, secs(3.0)));
    anim.seek(game.ids[3], millis(100));
    anim.pause(game.ids[4]);
    (game, anim)
}

/// The same, with what version 2 adds.
fn second_scene() -> (Game, Animator<Game>) {
    let ((mut game, mut anim), number) = (scene(), |i: usize| prop!(Game.numbers[i]));
    anim.script().times(2).owned_by(number(3)).start(quest);
    anim.play(number(0).by(32.0, millis(80)).additive().then(wait(millis(20))).times(9));
    anim.play(number(5).spin(7.0, secs(1.0)).forever().with(number(6).shake(1.0, millis(300)).steady().forever()));
    anim.play(number(2).spline([1.0, 5.0], secs(1.0)).closed().delay(secs(1.0)));
    anim.play(number(9).heading_along(&kurbo::Rect::new(0.0, 0.0, 3.0, 4.0), secs(2.0)));
    anim.update(&mut game, millis(130));
    anim.play(number(8).from_to(-5.0, 5.0, millis(500)).delay(millis(600)).prefill());
    anim.follow(number(10).spring_to(3.0, Spring::default()).velocity(9.0));
    anim.advance(game.ids[13], millis(400));
    game.ids[7] = anim.timer(secs(9.0)).owned_by(number(11)).start(tick);
    (game, anim)
}

/// Plays on, using the ids, clock, label and group that were saved.
fn play_on(mut game: Game, mut anim: Animator<Game>) -> String {
    for step in 0..12 {
        match step {
            2 => assert!(anim.resume(game.ids[4]) && anim.complete(game.ids[7])),
            5 => {
                assert!(anim.stop_group("level") == 1 && anim.seek(game.ids[1], "mid") && anim.set_speed(game.ui, 2.0))
            }
            _ => {}
        }
        let (dt, (timer, fade, spring)) = (millis(170), game.plain.as_mut().unwrap());
        game.log.push(format!("{} {} {}", timer.update(dt), fade.update(dt), spring.update(dt)));
        anim.update(&mut game, dt);
        game.log.push(format!("{:?} {:?} {} {} {}", game.numbers, game.pos, game.frame, game.score, anim.len()));
    }
    game.log.join("\n") + "\n"
}

#[derive(Deserialize)]
struct File(Game, #[serde(deserialize_with = "load")] Animator<Game>);

fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Animator<Game>, D::Error> {
    registry().load(deserializer).map_err(serde::de::Error::custom)
}

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/saves").join(name)
}

/// How far a logged float travels, rounded down, and the goal that it ends on.
pub type Journey = (f64, f64);

/// Compares a log with one from the first release, whose springs were `f64`. A float that has not arrived may differ by
/// 1e-5 of its distance, and all else is exact. `journeys` has an entry for each float that one step logs.
#[track_caller]
pub fn assert_as_released(log: &str, released: &str, journeys: &[Journey], name: &str) {
    fn words(line: &str) -> Vec<&str> {
        line.split_inclusive([' ', ',', '(', ')', '[', ']', '\n']).collect()
    }
    fn float(word: &str) -> Option<(f64, &str)> {
        let (number, separator) = word.split_at(word.len() - 1);
        number.parse().ok().filter(|_| number.contains('.')).map(|number| (number, separator))
    }
    let mut floats = 0;
    for (line, old_line) in log.split_inclusive('\n').zip(released.split_inclusive('\n')) {
        let is_alike = |(word, old_word): (&str, &str)| {
            let Some((old, old_separator)) = float(old_word) else { return word == old_word };
            let (distance, goal) = journeys[floats % journeys.len()];
            floats += 1;
            let is_near =
                |(new, separator): (f64, &str)| separator == old_separator && (new - old).abs() <= 1e-5 * distance;
            word == old_word || old != goal && float(word).is_some_and(is_near)
        };
        let (new, old) = (words(line), words(old_line));
        assert!(
            new.len() == old.len() && new.into_iter().zip(old).all(is_alike),
            "{name} logs\n{line}and not\n{old_line}"
        );
    }
    assert_eq!(log.lines().count(), released.lines().count(), "{name}");
    assert_eq!(floats % journeys.len(), 0, "{name} has floats with no journey");
}

/// Of the plain spring, the twelve numbers and `pos`, in `scene` and in `second_scene`. In the second,
/// `numbers[2]` ends where it took over from a spring, which was between that spring's ends.
#[rustfmt::skip]
const JOURNEYS: [[Journey; 15]; 2] = [
    [
        (5.0, -4.0), (100.0, 100.0), (4.0, -3.0), (15.0, 0.0), (4.0, 1.0), (9.0, 9.0), (2.0, 0.0), (2.0, 0.0),
        (9.0, 9.0), (1.0, 2.0), (9.0, -8.0), (1.0, 1.0), (0.0, 0.0), (30.0, 30.0), (4.0, -1.0),
    ],
    [
        (5.0, -4.0), (388.0, 388.0), (4.0, -3.0), (4.0, 0.0), (4.0, 1.0), (9.0, 9.0), (7.0, 14.0), (1.0, 0.0),
        (9.0, 9.0), (10.0, 5.0), (3.0, -1.5707964), (2.0, 3.0), (212.0, 787.0), (30.0, 30.0), (4.0, -1.0),
    ],
];

#[test]
fn every_version_loads_in_every_format() {
    let versions =
        [("v1", scene(), Some(JOURNEYS[0])), ("v2", second_scene(), Some(JOURNEYS[1])), ("v3", second_scene(), None)];
    for (version, (game, anim), journeys) in versions {
        let bytes = |extension: &str| std::fs::read(path(&format!("{version}.{extension}"))).unwrap();
        let files: [(&str, File); 4] = [
            ("json", serde_json::from_slice(&bytes("json")).unwrap()),
            ("ron", ron::de::from_bytes(&bytes("ron")).unwrap()),
            ("postcard", postcard::from_bytes(&bytes("postcard")).unwrap()),
            ("unsaved", File(game, anim)),
        ];
        let expected = String::from_utf8(bytes("log")).unwrap();
        for (format, File(game, anim)) in files {
            let (log, name) = (play_on(game, anim), format!("{version}, {format},"));
            match journeys {
                Some(journeys) => assert_as_released(&log, &expected, &journeys, &name),
                None => assert_eq!(log, expected, "{name}"),
            }
        }
    }
}

#[test]
#[ignore = "writes the samples for a new format version"]
fn write_samples() {
    let (game, anim) = second_scene();
    let file = (&game, registry().save(&anim).unwrap());
    let version = serde_json::to_value(&file.1).unwrap()["version"].clone();
    let [json, ron] = [serde_json::to_string(&file).unwrap(), ron::to_string(&file).unwrap()].map(String::into_bytes);
    let samples = [("json", json), ("ron", ron), ("postcard", postcard::to_stdvec(&file).unwrap())];
    for (extension, bytes) in samples.into_iter().chain([("log", play_on(game, anim).into_bytes())]) {
        let mut file =
            std::fs::File::create_new(path(&format!("v{version}.{extension}"))).expect("released samples never change");
        std::io::Write::write_all(&mut file, &bytes).unwrap();
    }
}

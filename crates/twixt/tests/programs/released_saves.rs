//! Saves that the first release wrote, each with how it went on. `tests/data/README.md` has the format.
//!
//! The state, the registry and the scripts here are frozen with the recordings. `TWIXT_CASE=name` runs one case.

use futures_lite::future::{or, zip};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{Degrees, Oklab, Registry};

#[derive(Clone, Copy, Lerp, Serialize, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Game {
    numbers: Vec<f32>,
    ints: Vec<i32>,
    points: Vec<Point>,
    pairs: Vec<[f32; 2]>,
    angles: Vec<f32>,
    turns: Vec<glam032::Quat>,
    tints: Vec<[u8; 4]>,
    words: Vec<String>,
    /// Targets and owners, which can go.
    things: Vec<Option<f32>>,
    shown: Option<f32>,
    open: Option<bool>,
    #[serde(skip)]
    events: Vec<Event>,
}

/// A callback's tag, and its `now`, `count` and `ending`.
type Event = (String, Span, u64, Option<Status>);
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn say(game: &mut Game, cx: &mut Cx<Game>, tag: &mut String) {
    game.events.push((String::clone(tag), cx.now(), cx.count(), cx.ending()));
}

fn tick(game: &mut Game, cx: &mut Cx<Game>) {
    say(game, cx, &mut "tick".into());
}

fn show(game: &mut Game, value: f32) {
    game.shown = Some(value);
}

async fn tell(s: &Script<Game>, tag: String) {
    s.call(move |game, cx| say(game, cx, &mut tag.clone())).await;
}

async fn patrol(s: Script<Game>) {
    let ending = s.play(prop!(Game.numbers[0]).to(40.0, millis(300)).ease(Easing::OutQuad)).await;
    tell(&s, format!("out {ending:?}")).await;
    s.wait(millis(150)).await;
    let back = prop!(Game.numbers[0]).to(-10.0, millis(200)).then(prop!(Game.numbers[1]).by(3.0, millis(100)));
    s.play(back.on_complete(tick)).await;
}

async fn gate(s: Script<Game>) {
    s.play(prop!(Game.numbers[0]).from_to(5.0, 25.0, millis(400))).await;
    s.until(|game| game.open == Some(true)).await;
    tell(&s, "opened".into()).await;
    s.play(prop!(Game.numbers[1]).spring_to(30.0, Spring::new(millis(300), 0.3))).await;
}

async fn race(s: Script<Game>) {
    let both = zip(s.play(prop!(Game.numbers[0]).to(20.0, millis(250))), s.wait(millis(450))).await;
    tell(&s, format!("zip {:?}", both.0)).await;
    let blink = prop!(Game.numbers[1]).from_to(0.0, 9.0, millis(170)).yoyo().forever();
    or(s.wait(millis(600)), async { _ = s.play(blink).await }).await;
    tell(&s, "or".into()).await;
}

async fn quiz(s: Script<Game>) {
    let goal = s.call(|_, _| Point { x: 12.5, y: -30.0 }).await;
    let (yes, small) = (s.call(|_, _| true).await, s.call(|_, _| 200_u8).await);
    let (long, wide) = (s.call(|_, _| -5_000_000_000_i64).await, s.call(|_, _| u128::MAX).await);
    s.play(prop!(Game.numbers[0]).to(goal.x, millis(350))).await;
    let (single, double) = (s.call(|_, _| 0.1_f32).await, s.call(|_, _| -0.3_f64).await);
    let (word, id) = (s.call(|_, _| String::from("left")).await, s.call(|_, cx| cx.id()).await);
    s.play(prop!(Game.numbers[1]).to(goal.y, millis(450))).await;
    let is_own = s.call(move |_, cx| cx.id() == id).await;
    tell(&s, format!("{yes} {small} {long} {wide} {single} {double} {word} {is_own}")).await;
}

fn registry() -> Registry<Game> {
    Registry::new()
        .prop("number", prop!(Game.numbers[0]))
        .prop("int", prop!(Game.ints[0]))
        .prop("point", prop!(Game.points[0]))
        .prop("x", prop!(Game.points[0].x))
        .prop("y", prop!(Game.points[0].y))
        .prop("pair", prop!(Game.pairs[0]))
        .prop("axis", prop!(Game.pairs[0][0]))
        .prop("angle", prop!(Game.angles[0] as Degrees))
        .prop("turn", prop!(Game.turns[0]))
        .prop("tint", prop!(Game.tints[0] as Oklab))
        .prop("thing", prop!(Game.things[0]?))
        .stepped_prop("word", prop!(Game.words[0]))
        .owner("owner", prop!(Game.things[0]?))
        .value_callback("show", show)
        .callback("tick", tick)
        .callback_with("say", say)
        .curve("square", |t| t * t)
        .script("patrol", patrol)
        .script("gate", gate)
        .script("race", race)
        .script("quiz", quiz)
        .answer::<Point>("point")
        .answer::<String>("text")
}

/// A control is a list of its verb and arguments.
fn apply(control: &Value, game: &mut Game, anim: &mut Animator<Game>) -> Fallible<()> {
    let (first, second) = (&control[1], &control[2]);
    let (id, clock, span) = (AnimId::deserialize(first), Clock::deserialize(first), Span::deserialize(second));
    match <&str>::deserialize(&control[0])? {
        "pause" => _ = anim.pause(id?),
        "resume" => _ = anim.resume(id?),
        "reverse" => _ = anim.reverse(id?),
        "seek" => _ = anim.seek(id?, span?),
        "seek_label" => _ = anim.seek(id?, <&str>::deserialize(second)?),
        "restart" => _ = anim.restart(id?),
        "complete" => _ = anim.complete(id?),
        "advance" => _ = anim.advance(id?, span?),
        "stop" => _ = anim.stop(id?),
        "stop_group" => _ = anim.stop_group(<&str>::deserialize(first)?),
        "set_speed" => _ = anim.set_speed(id?, f32::deserialize(second)?),
        "set_clock_speed" => _ = anim.set_speed(clock?, f32::deserialize(second)?),
        "set_paused" => _ = anim.set_paused(clock?, bool::deserialize(second)?),
        "remove_clock" => _ = anim.remove_clock(clock?),
        "remove_thing" => game.things[usize::deserialize(first)?] = None,
        "open" => game.open = Some(true),
        verb => return Err(format!("no control is named {verb}").into()),
    }
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    controls: Vec<Value>,
    dt: Option<Span>,
    values: Option<Game>,
    events: Vec<Event>,
    /// Each id's status, and its `elapsed` unless it is a script's.
    states: Vec<(Status, Option<Span>)>,
    len: Option<usize>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    wild: bool,
    game: Game,
    ids: Vec<AnimId>,
    scripts: Vec<AnimId>,
    steps: Vec<Step>,
    format: String,
    save: Value,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Loaded(#[serde(deserialize_with = "load")] Animator<Game>);

fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Animator<Game>, D::Error> {
    registry().load(deserializer).map_err(serde::de::Error::custom)
}

fn open(case: &Case, line: &str) -> Fallible<Animator<Game>> {
    let text = case.save.as_str().unwrap_or_default();
    let bytes: Vec<u8> = (0..).step_by(2).map_while(|i| u8::from_str_radix(text.get(i..i + 2)?, 16).ok()).collect();
    Ok(match case.format.as_str() {
        // From the line itself, because a `Value` sorts its keys.
        "json" => serde_json::from_str::<Loaded>(line[..line.len() - 1].split_once(r#""save":"#).unwrap().1)?.0,
        "ron" => ron::from_str::<Loaded>(text)?.0,
        "toml" => toml::from_str::<Loaded>(text)?.0,
        "postcard" => registry().load(&mut postcard::Deserializer::from_bytes(&bytes))?,
        "msgpack" => rmp_serde::from_slice::<Loaded>(&bytes)?.0,
        _ => ciborium::from_reader::<Loaded, _>(&bytes[..])?.0,
    })
}

/// Floats may differ by 1e-5 of the longest distance, which is 200, and integers by 1.
fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b)),
        (Value::Object(a), Value::Object(b)) => a.iter().all(|(key, a)| is_close(a, &b[key])),
        (Value::Number(x), Value::Number(y)) => {
            (x.as_f64().unwrap() - y.as_f64().unwrap()).abs() <= if x.is_f64() { 2e-3 } else { 1.0 }
        }
        _ => a == b,
    }
}

fn replay(case: &Case, line: &str) -> Fallible<()> {
    let (mut game, mut anim) = (case.game.clone(), open(case, line)?);
    for (index, step) in case.steps.iter().enumerate() {
        step.controls.iter().try_for_each(|control| apply(control, &mut game, &mut anim))?;
        step.dt.map(|dt| anim.update(&mut game, dt));
        let state = |id: &AnimId| (anim.status(*id), anim.elapsed(*id).filter(|_| !case.scripts.contains(id)));
        let parts = [
            ("events", json!(step.events), json!(std::mem::take(&mut game.events))),
            ("states", json!(step.states), json!(case.ids.iter().map(state).collect::<Vec<_>>())),
            ("len", json!(step.len), json!(step.len.map(|_| anim.len()))),
            ("values", json!(step.values), json!(step.values.as_ref().map(|_| &game))),
        ];
        let wrong = parts.iter().filter(|(part, a, b)| if *part == "values" { !is_close(a, b) } else { a != b });
        let wrong: Vec<_> = wrong.map(|(part, a, b)| format!("\n  {part}: expected {a}\n  {part}: got {b}")).collect();
        if !wrong.is_empty() {
            return Err(format!("step {index}{}", wrong.concat()).into());
        }
    }
    if case.wild {
        (0..30).for_each(|_| _ = anim.update(&mut game, millis(100)));
        let bytes = postcard::to_stdvec(&registry().save(&anim)?)?;
        registry().load(&mut postcard::Deserializer::from_bytes(&bytes))?;
    }
    Ok(())
}

#[test]
fn released_saves_load_and_go_on_as_they_did() {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/saves/recorded.jsonl"));
    let (only, mut count, mut failures) = (std::env::var("TWIXT_CASE").ok(), 0, Vec::new());
    for line in text.unwrap().lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        if only.as_ref().is_none_or(|name| *name == case.name) {
            count += 1;
            let outcome = std::panic::catch_unwind(|| replay(&case, line)).unwrap_or(Err("it panicked".into()));
            failures.extend(outcome.err().map(|why| format!("{}: {why}", case.name)));
        }
    }
    assert!(count > 0, "no case is named {only:?}");
    assert!(failures.is_empty(), "{}\n{} of {count} cases failed", failures.join("\n"), failures.len());
}

//! Replays recordings of the 32blit SDK, and checks where `compat::blit` departs from it on purpose.

mod support;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use twixt::compat::blit::*;

#[derive(Deserialize)]
struct Scenario {
    name: String,
    #[serde(default)]
    timers: Vec<String>,
    #[serde(default)]
    tweens: Vec<String>,
    #[serde(default)]
    on_fire: Vec<Value>,
    steps: Vec<Value>,
}

#[derive(Default)]
struct Replay {
    timers: HashMap<String, TimerId>,
    tweens: HashMap<String, TweenId>,
    /// The error allowed in each tween's value, which is 0 until it has used the sine.
    tolerances: HashMap<String, f32>,
    rules: Vec<Value>,
    firings: HashMap<String, i64>,
    fired: Vec<(String, State, i32)>,
}

type Function = fn(u32, f32, f32, u32) -> f32;

fn function(name: &str) -> Option<Function> {
    Some(match name {
        "linear" => tween_linear,
        "ease_in_quad" => tween_ease_in_quad,
        "ease_out_quad" => tween_ease_out_quad,
        "ease_in_out_quad" => tween_ease_in_out_quad,
        "sine" => tween_sine,
        "page_cubic" => |t, b, c, d| {
            let left = 1.0 - t as f32 / d as f32;
            b + (c - b) * (1.0 - left * left * left)
        },
        _ => return None,
    })
}

fn float(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn whole(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn tolerance(function: &str, from: f32, to: f32) -> f32 {
    if function == "sine" { 1e-6 * from.abs().max(to.abs()) } else { 0.0 }
}

fn agrees(actual: f32, expected: f32, tolerance: f32) -> bool {
    actual.to_bits() == expected.to_bits() || tolerance > 0.0 && (actual - expected).abs() <= tolerance
}

fn state(letter: &Value) -> State {
    [State::Uninitialised, State::Stopped, State::Running, State::Paused, State::Finished]
        ["USRPF".find(text(letter)).unwrap()]
}

fn on_fire(id: TimerId, engine: &mut Engine<Replay>, replay: &mut Replay) {
    let name = replay.timers.iter().find(|entry| *entry.1 == id).unwrap().0.clone();
    let (state, count) = (engine[id].state, engine[id].loop_count);
    let firing = *replay.firings.entry(name.clone()).and_modify(|firings| *firings += 1).or_insert(1);
    for rule in replay.rules.clone().iter().filter(|rule| rule["timer"] == *name) {
        let matches = match text(&rule["when"]) {
            "always" => true,
            "loop_count" => rule["n"] == count,
            "fire" => rule["n"] == firing,
            other => panic!("unknown rule {other}"),
        };
        if matches {
            perform(rule, engine, replay);
        }
    }
    replay.fired.push((name, state, count));
}

fn perform(step: &Value, engine: &mut Engine<Replay>, replay: &mut Replay) {
    let (name, op) = (text(&step["id"]), text(&step["op"]));
    let duration = || whole(&step["duration"]) as u32;
    if let Some(&id) = replay.timers.get(name) {
        match op {
            "init" => engine[id].init(on_fire, duration(), whole(&step["loops"]) as i32),
            "start" => engine[id].start(),
            "pause" => engine[id].pause(),
            "stop" => engine[id].stop(),
            "set_duration" => engine[id].duration = duration(),
            "drop" => assert!(engine.remove_timer(id).is_some()),
            other => panic!("unknown op {other}"),
        }
        return;
    }
    let id = replay.tweens[name];
    let tween = &mut engine[id];
    match op {
        "init" => {
            let (ease, from, to) = (text(&step["ease"]), float(&step["from"]), float(&step["to"]));
            tween.init(function(ease).unwrap(), from, to, duration(), whole(&step["loops"]) as i32);
            // A value from the sine stays until the next one is computed.
            let allowed = replay.tolerances.entry(name.to_owned()).or_default();
            *allowed = allowed.max(tolerance(ease, from, to));
        }
        "start" => tween.start(),
        "pause" => tween.pause(),
        "stop" => tween.stop(),
        "set_duration" => tween.duration = duration(),
        "set_value" => tween.value = float(&step["value"]),
        "swap" => std::mem::swap(&mut tween.from, &mut tween.to),
        "drop" => assert!(engine.remove_tween(id).is_some()),
        other => panic!("unknown op {other}"),
    }
}

fn replay(file: &str) {
    for Scenario { name, timers, tweens, on_fire, steps } in support::json_lines(file) {
        let (mut engine, mut replay) = (Engine::new(), Replay { rules: on_fire, ..Replay::default() });
        replay.timers = timers.into_iter().map(|name| (name, engine.add_timer(Timer::default()))).collect();
        replay.tweens = tweens.into_iter().map(|name| (name, engine.add_tween(Tween::default()))).collect();
        for step in &steps {
            let now = whole(&step["at"]) as u32;
            if step["op"] == "tick" {
                engine.tick(now, &mut replay);
            } else {
                engine.set_now(now);
                perform(step, &mut engine, &mut replay);
            }
            let is_right =
                |seen: (State, i32), row: &[Value]| seen.0 == state(&row[0]) && (row[1].is_null() || row[1] == seen.1);

            let (fired, expected) =
                (std::mem::take(&mut replay.fired), step["fired"].as_array().cloned().unwrap_or_default());
            assert_eq!(fired.len(), expected.len(), "{name}: {step} fired {fired:?}");
            for ((timer, state, count), row) in fired.iter().zip(&expected) {
                assert!(
                    row[0] == **timer && is_right((*state, *count), &row.as_array().unwrap()[1..]),
                    "{name}: {step} fired {fired:?}"
                );
            }
            for (object, row) in step["see"].as_object().into_iter().flatten() {
                let row = row.as_array().unwrap();
                if let Some(timer) = replay.timers.get(object).map(|&id| &engine[id]) {
                    assert!(is_right((timer.state, timer.loop_count), row), "{name}: {step} gave {timer:?}");
                } else {
                    let (tween, allowed) =
                        (&engine[replay.tweens[object]], replay.tolerances.get(object).copied().unwrap_or(0.0));
                    let is_right =
                        is_right((tween.state, tween.loop_count), row) && agrees(tween.value, float(&row[2]), allowed);
                    assert!(is_right, "{name}: {step} gave {tween:?}");
                }
            }
        }
    }
}

#[test]
fn named_scenarios() {
    replay("blit_named.jsonl");
}

#[test]
fn random_scenarios() {
    replay("blit_random.jsonl");
}

#[test]
fn functions() {
    for call in support::json_lines::<Value>("blit_functions.jsonl") {
        let (number, vector) = (|key: &str| float(&call[key]), |key: &str| [0, 1].map(|axis| float(&call[key][axis])));
        let (name, mut allowed) = (text(&call["fn"]), 0.0);
        let actual = match name {
            "lerp_inverse" => vec![lerp_inverse(number("value"), number("start"), number("end"))],
            "lerp_vec2" => lerp_vec2(number("t"), vector("start"), vector("end")).to_vec(),
            "lerp_map" => vec![lerp_map(number("value"), number("start"), number("end"), number("min"), number("max"))],
            "lerp_map_vec2" => {
                lerp_map_vec2(number("value"), number("start"), number("end"), vector("min"), vector("max")).to_vec()
            }
            _ => {
                allowed = tolerance(name, number("from"), number("to"));
                vec![function(name).unwrap()(
                    whole(&call["t"]) as u32,
                    number("from"),
                    number("to"),
                    whole(&call["duration"]) as u32,
                )]
            }
        };
        let expected = if actual.len() == 2 { vector("out").to_vec() } else { vec![number("out")] };
        assert!(
            actual.iter().zip(expected).all(|(&actual, expected)| agrees(actual, expected, allowed)),
            "{call} gave {actual:?}"
        );
    }
}

fn counter(duration: u32, loops: i32) -> (Engine<u32>, TimerId) {
    let mut engine = Engine::new();
    let id = engine.add_timer(Timer::new(|_, _, count| *count += 1, duration, loops));
    (engine, id)
}

#[test]
fn loops_of_zero_or_less_are_endless_and_counted() {
    for loops in [0, -1, -7] {
        let ((mut engine, timer), mut count) = (counter(10, loops), 0);
        let tween = engine.add_tween(Tween::new(tween_linear, 0.0, 1.0, 10, loops));
        engine[timer].start();
        engine[tween].start();
        (1..=50).for_each(|tick| engine.tick(tick * 11, &mut count));
        assert_eq!((count, engine[timer].loop_count, engine[tween].loop_count), (50, 50, 50));
        assert!(engine[timer].is_running() && engine[tween].is_running());
    }
}

#[test]
fn a_timer_survives_the_wrap_of_the_clock() {
    let ((mut engine, timer), mut count) = (counter(100, -1), 0);
    engine.set_now(u32::MAX - 49);
    engine[timer].start();
    assert_eq!([u32::MAX, 50, 51].map(|now| (engine.tick(now, &mut count), count).1), [0, 0, 1]);
}

#[test]
fn a_callback_may_add_start_and_remove_anything() {
    let ((mut engine, victim), mut count) = (counter(10, -1), 0);
    let meddle = move |own, engine: &mut Engine<u32>, count: &mut u32| {
        assert!(engine.remove_timer(victim).is_some() && engine.remove_timer(own).is_some());
        engine[own].start();
        engine.tick(9999, count);
        let heir = engine.add_timer(Timer::new(|_, _, count| *count += 100, 0, 1));
        engine[heir].start();
    };
    let meddler = engine.add_timer(Timer::new(meddle, 10, -1));
    engine[meddler].start();
    engine[victim].start();
    assert_eq!([11, 22, 33].map(|now| (engine.tick(now, &mut count), count).1), [0, 100, 100]);
    assert_eq!(engine[meddler].state, State::Uninitialised);
}

#[test]
fn edge_cases_have_defined_results() {
    let mut engine = Engine::<()>::new();
    let (timer, tween) = (engine.add_timer(Timer::default()), engine.add_tween(Tween::default()));
    engine[timer].start();
    engine[tween].start();
    assert_eq!((engine[timer].state, engine[tween].state), (State::Uninitialised, State::Uninitialised));
    engine[timer].stop();
    engine[tween].stop();
    assert!(engine[timer].is_stopped() && engine[tween].is_stopped());

    engine[timer].init(|_, _, ()| {}, 0, 1);
    engine[tween].init(tween_linear, 3.0, 8.0, 0, 1);
    engine[timer].start();
    engine[tween].start();
    engine.tick(1, &mut ());
    assert!(engine[timer].is_finished() && engine[tween].is_finished() && engine[tween].value == 8.0);
}

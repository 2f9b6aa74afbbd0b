//! A random clip plays as the same calls in Rust do, through saves too.

use fastrand::Rng;
use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{Clip, Origin, call_with, stagger_from};

use crate::program::{World, assert_same_log, meddle, meddle_plainly, registry, seeds, sink, wobble};
use crate::support::Point;

type Pair = (Value, Anim<World>);

fn span(random: &mut Rng) -> Span {
    millis(random.i64(1..400))
}

fn leaf(random: &mut Rng) -> Pair {
    let (key, [a, b], t, u) =
        (random.usize(..2), [0; 2].map(|_| random.f32() * 200.0 - 100.0), span(random), span(random));
    let (p, whole, point) = (prop!(World.numbers[key]), prop!(World.points[key]), Point { x: a, y: b });
    let (ease, name) = if random.u8(..5) == 0 {
        (Easing::Custom(wobble), json!("wobble"))
    } else {
        random.choice(Easing::PENNER).map(|it| (it, json!(it))).unwrap()
    };
    let (mut clip, animation): Pair = match random.u8(..18) {
        0 => (json!({"to": a, "time": t, "ease": name}), p.to(a, t).ease(ease).into()),
        1 => (json!({"from": b, "to": a, "time": t, "prefill": true}), p.from_to(b, a, t).prefill().into()),
        2 => (json!({"by": a, "time": t, "ease": name}), p.by(a, t).ease(ease).into()),
        3 => (json!({"by": a, "time": t, "additive": true}), p.by(a, t).additive().into()),
        4 => (json!({"to_at_speed": a, "speed": 300}), p.to_at_speed(a, 300.0).into()),
        5 => (
            json!({"spring_to": a, "spring": {"duration": t, "bounce": 0.3}, "velocity": b}),
            p.spring_to(a, Spring::new(t, 0.3)).velocity(b).into(),
        ),
        6 => (
            json!({"keys": [[t, a, name], {"at": u, "value": b}]}),
            p.keys([(t, a, ease), (u, b, Easing::Linear)]).into(),
        ),
        7 => (
            json!({"spline": [a, b], "time": t, "closed": true, "ease": name}),
            p.spline([a, b], t).closed().ease(ease).into(),
        ),
        8 => (json!({"spin": a, "time": t, "ease": name}), p.spin(a, t).ease(ease).into()),
        9 => (
            json!({"shake": a, "time": t, "seed": 4, "frequency": 9, "steady": true}),
            p.shake(a, t).seed(4).frequency(9.0).steady().into(),
        ),
        10 => (json!({"set": a}), p.set(a).into()),
        11 => (json!({"stepped": [a, b], "each": t}), p.stepped([a, b], t).into()),
        12 => return (json!({"prop": "point", "key": key, "punch": point, "time": t}), whole.punch(point, t).into()),
        13 => {
            return (
                json!({"prop": "point", "key": key, "spring_to": [a, b]}),
                whole.spring_to(point, Spring::default()).into(),
            );
        }
        14 => {
            return (json!({"tween_value": "sink", "from": a, "to": b, "time": t}), tween_value(a, b, t, sink).into());
        }
        15 => return (json!({"call": "meddle", "data": key}), call_with(key as u16, meddle)),
        16 => (json!({"spline": [a, b], "time": t}), p.spline([a, b], t).into()),
        _ => return (json!({"wait": t}), wait(t)),
    };
    (clip["prop"], clip["key"]) = (json!("number"), json!(key));
    (clip, animation)
}

fn tree(random: &mut Rng, depth: u8) -> Pair {
    let children = |random: &mut Rng| -> (Vec<Value>, Vec<Anim<World>>) {
        (0..random.u8(..4)).map(|_| tree(random, depth - 1)).unzip()
    };
    let (mut clip, mut animation) = match if depth == 0 { 0 } else { random.u8(..5) } {
        0 => leaf(random),
        1 => Some(children(random)).map(|(clips, items)| (json!({"all": clips}), all(items))).unwrap(),
        2 => {
            let ((clips, items), each) = (children(random), span(random));
            (json!({"stagger": clips, "each": each, "origin": "center"}), stagger_from(Origin::Center, each, items))
        }
        _ => {
            let (mut clips, mut timeline) = (vec![json!({"label": "here"})], Anim::new().label("here"));
            for (mut clip, child) in (0..random.u8(..4)).map(|_| tree(random, depth - 1)).collect::<Vec<_>>() {
                let places = [
                    ("end", At::END),
                    ("prev_start", At::PREV_START),
                    ("here", At::label("here")),
                    ("70ms", millis(70).into()),
                ];
                let ((name, place), offset) = (random.choice(places).unwrap(), span(random) - span(random));
                (clip["at"], clip["offset"]) = (json!(name), json!(offset));
                clips.push(clip);
                timeline = timeline.at(place + offset, child);
            }
            (json!({"sequence": clips}), timeline)
        }
    };
    let t = span(random);
    let (options, changed) = match random.u8(..9) {
        0 => (json!({"delay": t, "keep": true}), animation.delay(t).keep()),
        1 => (json!({"times": 2, "gap": t, "yoyo": true}), animation.times(2).gap(t).yoyo()),
        2 => (json!({"forever": true, "gap": t, "ping_pong": true}), animation.forever().gap(t).ping_pong()),
        3 => (
            json!({"on_start": "plain", "on_loop": ["plain"]}),
            animation.on_start(meddle_plainly).on_loop(meddle_plainly),
        ),
        4 => (
            json!({"on_complete": "plain", "on_end": {"call": "meddle", "data": 9}}),
            animation.on_complete(meddle_plainly).on_end_with(9, meddle),
        ),
        5 => (
            json!({"group": 1, "clock": "root", "owned_by": "owner"}),
            animation.group(1).clock(Clock::ROOT).owned_by(prop!(World.spare?)),
        ),
        _ => (json!({}), animation),
    };
    clip.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    animation = changed;
    (clip, animation)
}

#[test]
fn a_built_clip_plays_to_the_bit_as_rust_does() {
    let registry = registry();
    for seed in seeds(500) {
        let (clip, written) = tree(&mut Rng::with_seed(seed), 3);
        let clip: Clip = serde_json::from_str(&clip.to_string()).unwrap();
        let [rust, built] = [(written, false), (registry.build(&clip).unwrap(), true)].map(|(animation, saves)| {
            let (mut world, mut anim) = (World::new(seed, false), Animator::new());
            world.ids.push(anim.play(animation));
            for step in 0..12 {
                if saves && step == 4 {
                    anim = registry.load(serde_json::to_value(registry.save(&anim).unwrap()).unwrap()).unwrap();
                }
                world.step(&mut anim, millis(97));
                world.log.push(format!("{} {} {anim:?}", world.values(), world.sunk));
            }
            world
        });
        assert_same_log(&rust, &built, seed);
    }
}

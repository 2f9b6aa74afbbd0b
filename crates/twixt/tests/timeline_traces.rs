//! Replays timelines that were recorded from GSAP.

mod support;

use serde::Deserialize;
use twixt::prelude::*;

type Values = Vec<f32>;

#[derive(Deserialize)]
struct Case {
    id: String,
    initial: Values,
    root: Node,
    total: i64,
    times: Vec<i64>,
    values: Vec<Values>,
}

#[derive(Deserialize)]
struct Node {
    delay: i64,
    repeat: u32,
    repeat_delay: i64,
    yoyo: bool,
    position: Option<Position>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
struct Position {
    r#ref: String,
    offset: i64,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Kind {
    Tween { tracks: Vec<Track>, duration: i64, ease: String },
    Stagger { props: Vec<usize>, to: f32, each: i64, duration: i64, ease: String },
    Timeline { children: Vec<Node> },
}

#[derive(Deserialize)]
struct Track {
    prop: usize,
    from: Option<f32>,
    to: f32,
}

fn tween(index: usize, from: Option<f32>, to: f32, ms: i64, ease: &str) -> Anim<Values> {
    let value = prop!(Values[index]);
    from.map_or(value.to(to, millis(ms)), |from| value.from_to(from, to, millis(ms))).ease(ease.parse().unwrap()).into()
}

fn build(node: &Node) -> Anim<Values> {
    let pass = match &node.kind {
        Kind::Tween { tracks, duration, ease } => match &tracks[..] {
            [only] => tween(only.prop, only.from, only.to, *duration, ease),
            _ => all(tracks.iter().map(|track| tween(track.prop, track.from, track.to, *duration, ease))),
        },
        Kind::Stagger { props, to, each, duration, ease } => {
            stagger(millis(*each), props.iter().map(|&index| tween(index, None, *to, *duration, ease)))
        }
        Kind::Timeline { children } => children.iter().fold(Anim::new(), |timeline, child| {
            let position = child.position.as_ref().unwrap();
            let anchor = match position.r#ref.as_str() {
                "zero" => At::START,
                "end" => At::END,
                "prev_start" => At::PREV_START,
                "prev_end" => At::PREV_END,
                other => panic!("unknown anchor {other}"),
            };
            timeline.at(anchor + millis(position.offset), build(child))
        }),
    };
    let whole = pass.delay(millis(node.delay)).times(node.repeat + 1).gap(millis(node.repeat_delay));
    if node.yoyo { whole.yoyo() } else { whole }
}

/// Visits the samples in the order that `order` leaves them in, getting to each time with `go`.
fn replay(order: impl Fn(&mut [usize]), go: impl Fn(&mut Animator<Values>, &mut Values, AnimId, Span)) {
    for case in support::json_lines::<Case>("timeline_traces.jsonl") {
        let (mut values, mut anim) = (case.initial.clone(), Animator::new());
        let id = anim.play(build(&case.root).keep());
        assert_eq!(anim.remaining(id), Some(millis(case.total)), "{}", case.id);
        let mut samples: Vec<usize> = (0..case.times.len()).collect();
        order(&mut samples);
        for sample in samples {
            let (time, expected) = (case.times[sample], &case.values[sample]);
            go(&mut anim, &mut values, id, millis(time));
            let agrees = values.iter().zip(expected).all(|(value, expected)| (value - expected).abs() <= 1e-3);
            assert!(agrees, "{} at {time} ms: {values:?}, but GSAP gave {expected:?}", case.id);
        }
    }
}

#[test]
fn from_sample_to_sample() {
    replay(|_| {}, |anim, values, _, time| _ = anim.update(values, time - anim.now()));
}

#[test]
fn in_steps_of_a_millisecond() {
    replay(
        |_| {},
        |anim, values, _, time| {
            while anim.now() < time {
                anim.update(values, millis(1));
            }
        },
    );
}

#[test]
fn by_seeking_in_shuffled_order() {
    for seed in 0..2 * support::effort() {
        replay(
            |samples| fastrand::Rng::with_seed(seed).shuffle(samples),
            |anim, values, id, time| {
                if seed % 2 == 0 {
                    anim.pause(id);
                }
                assert!(anim.seek(id, time));
                anim.update(values, Span::ZERO);
            },
        );
    }
}

#[test]
fn by_playing_backwards() {
    replay(<[usize]>::reverse, |anim, values, id, time| {
        if !anim.is_reversed(id) {
            anim.update(values, time);
            anim.reverse(id);
        } else {
            anim.update(values, anim.elapsed(id).unwrap() - time);
        }
    });
}

//! Plays each motion on a value that stands for a number, and on that number itself.

use twixt::prelude::*;
use twixt::{Data, Keyframe, Lerp, Motion};

/// A kind of value, as a way to write numbers from about -60 to 160.
pub struct Subject<T> {
    pub make: fn(f32) -> T,
    /// The value that `by` or `punch` takes for a change of this much.
    pub change: Option<fn(f32) -> T>,
    /// The number, as each part of the value has it.
    pub read: fn(&T) -> Vec<f32>,
    pub tolerance: f32,
}

const F32: Subject<f32> = Subject { make: |x| x, change: Some(|x| x), read: |&x| vec![x], tolerance: 0.0 };

/// The values in each frame of a second. `act` is told of each frame before it.
fn frames_of<T: Clone, M: Motion<T>>(hz: u32, mut tween: Tween<T, M>, act: impl Fn(&mut Tween<T, M>, u32)) -> Vec<T> {
    (0..hz).map(|frame| (act(&mut tween, frame), tween.update(Span::frames_at(1, hz))).1).collect()
}

/// Each motion's name and values, on whole numbers that the seed picks.
fn runs<T: Lerp + Data>(subject: &Subject<T>, has_change: bool, hz: u32, seed: u64) -> Vec<(&'static str, Vec<T>)> {
    let (mut random, make, second) = (fastrand::Rng::with_seed(seed), subject.make, secs(1.0));
    let [a, b, c, d] = [(); 4].map(|()| random.u8(10..100) as f32);
    let (spring, easing) = (Spring::new(millis(400), random.f32() * 0.5), Easing::PENNER[random.usize(..25)]);
    let moving = |frame: u32| make((a + 45.0 * frame as f32 / hz as f32).round());
    let keys = [Keyframe::new(millis(400), make(b)).ease(easing), Keyframe::new(second, make(c))];
    let mut runs = vec![
        (
            "glide",
            frames_of(hz, Tween::new(make(a), make(b), second).ease(easing), |tween, frame| {
                _ = frame == hz / 3 && tween.retarget(make(c));
            }),
        ),
        (
            "spring",
            frames_of(hz, Tween::spring(make(a), make(b), spring), |tween, frame| {
                _ = frame == hz / 10 && tween.retarget(make(c));
            }),
        ),
        (
            "chase",
            frames_of(hz, Tween::spring(make(b), make(b), spring), |tween, frame| _ = tween.retarget(moving(frame))),
        ),
        ("keys", frames_of(hz, Tween::keys(make(a), keys), |_, _| {})),
        ("spline", frames_of(hz, Tween::spline(make(a), [b, c, d].map(make), second), |_, _| {})),
        ("closed", frames_of(hz, Tween::spline(make(a), [b, c, d].map(make), second).closed(), |_, _| {})),
    ];
    let (prop, change) = (prop!(T), subject.change.filter(|_| has_change));
    if let Some(change) = change {
        runs.push(("punch", frames_of(hz, Tween::punch(make(a), change(30.0), second), |_, _| {})));
    }
    let (mut value, mut anim) = (make(a), Animator::new());
    anim.play(change.map_or(prop.to(make(b), second), |change| prop.by(change(b - a), second)).ease(easing));
    let played = (0..2 * hz).map(|frame| {
        if frame >= hz / 2 {
            anim.play(prop.spring_to(moving(frame.min(hz) - hz / 2), spring));
        }
        anim.update(&mut value, Span::frames_at(1, hz));
        value.clone()
    });
    runs.push(("played", played.collect()));
    runs
}

#[track_caller]
pub fn agrees_with_f32<T: Lerp + Data>(subject: Subject<T>) {
    for (seed, hz) in (0..12).zip([30, 60, 240].into_iter().cycle()) {
        let has_change = subject.change.is_some();
        for ((name, values), (_, numbers)) in
            runs(&subject, has_change, hz, seed).iter().zip(runs(&F32, has_change, hz, seed))
        {
            for (frame, (value, number)) in values.iter().zip(numbers).enumerate() {
                let parts = (subject.read)(value);
                let agrees = parts.iter().all(|part| (part - number).abs() <= subject.tolerance);
                assert!(agrees, "{name}, seed {seed}, frame {frame} at {hz} Hz: {parts:?} is not {number}");
            }
        }
    }
}

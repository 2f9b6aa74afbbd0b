//! How costs grow with numbers. Here the "contenders" are sizes.

use twixt::prelude::*;

use crate::trial::{Case, DT, Frames, Once, Trial};

type Values = Vec<f32>;
type Work = fn(&mut Crowd);
type Play = fn(&mut Animator<Values>, usize);

const YEAR: Span = millis(365 * 86_400_000);

/// An update of ten moving tweens beside `count` things that wait. A unit is one frame.
fn waiting(count: usize, play: Play) -> impl Trial {
    let mut anim = Animator::new();
    play(&mut anim, count);
    (count..count + 10).for_each(|index| _ = anim.play(prop!(Values[index]).to(1.0, secs(1.0)).forever()));
    // Short steps, so that nothing stops waiting however long the benchmark runs.
    Frames::steady(anim, vec![0.0; count + 10], 1, 2, |anim, values| _ = anim.update(values, secs(DT / 1000.0)))
}

/// Finds 100 of `count` timers, which have one tag and an owner each. A unit is one search.
fn finding_tags(count: usize) -> impl Trial {
    let mut anim = Animator::<Values>::new();
    (0..count).for_each(|index| _ = anim.timer(YEAR).tag("shoot").owned_by(prop!(Values[index])).start(|_, _| {}));
    let work = move |anim: &mut Animator<Values>| {
        for index in (0..100).map(|step| step * count / 100) {
            assert!(anim.tagged_on(prop!(Values[index]), "shoot") != AnimId::default());
        }
    };
    Once { state: anim, units: 100, prepare: |_: &mut Animator<Values>| {}, work }
}

struct Crowd {
    anim: Animator<Values>,
    values: Values,
    ids: Vec<AnimId>,
}

/// Does `work` to `count` running tweens, and then updates. A unit is one tween.
fn on_each(count: usize, work: Work) -> impl Trial {
    let prepare = move |Crowd { anim, values, ids }: &mut Crowd| {
        anim.clear();
        let tween = |index: usize| {
            prop!(Values[index])
                .to(1.0, millis(1000 + index as i64 * 7919 % 2000))
                .on_complete(|values, _| values[0] += 1.0)
        };
        *ids = (0..count).map(|index| anim.play(tween(index))).collect();
        anim.update(values, secs(DT));
    };
    let work = move |crowd: &mut Crowd| {
        work(crowd);
        crowd.anim.update(&mut crowd.values, secs(DT));
    };
    Once {
        state: Crowd { anim: Animator::new(), values: vec![0.0; count], ids: Vec::new() },
        units: count,
        prepare,
        work,
    }
}

/// The cases, with `count` for the usual 100,000.
pub fn cases(count: usize) -> Vec<Case> {
    fn later(index: usize) -> Anim<Values> {
        prop!(Values[index]).to(1.0, secs(100_000.0)).into()
    }
    let waits: [(&str, Play); 4] = [
        ("waiting timers", |anim, count| (0..count).for_each(|_| _ = anim.after(YEAR, |values, _| values[0] += 1.0))),
        ("waiting delays", |anim, count| {
            (0..count).for_each(|i| _ = anim.play(prop!(Values[i]).to(1.0, secs(1.0)).delay(YEAR / 100)))
        }),
        ("waiting paused tweens", |anim, count| {
            for index in 0..count {
                let id = anim.play(prop!(Values[index]).to(1.0, secs(1.0)));
                anim.pause(id);
            }
        }),
        ("waiting children of a timeline", |anim, count| _ = anim.play(stagger(secs(50_000.0), (0..count).map(later)))),
    ];
    let works: [(&str, Work); 3] = [
        ("stopping", |crowd| crowd.ids.iter().for_each(|&id| assert!(crowd.anim.stop(id)))),
        ("replacing", |crowd| {
            (0..crowd.ids.len()).for_each(|index| _ = crowd.anim.play(prop!(Values[index]).to(0.0, secs(1.0))))
        }),
        ("callbacks in one update", |crowd| _ = crowd.anim.update(&mut crowd.values, secs(3.0))),
    ];
    // A million of these would take seconds a batch.
    let slow_works: [(&str, Work); 2] = [
        ("controls that overtake others", |Crowd { anim, ids, .. }| {
            for &id in ids.iter() {
                let other = anim.play(wait(YEAR).on_end(move |_, cx| _ = cx.resume(id)));
                anim.stop(other);
            }
            ids.iter().for_each(|&id| assert!(anim.pause(id)));
        }),
        ("seeking a label and pausing", |Crowd { anim, ids, .. }| {
            for index in 0..ids.len() {
                // The label's time depends on a distance, so the seek has to wait for the update.
                let id = anim.play(prop!(Values[index]).to_at_speed(9.0, 1.0).label("there").then(wait(YEAR)));
                assert!(anim.seek(id, "there") && anim.pause(id));
            }
        }),
    ];
    let mut cases = Vec::new();
    for (work, play) in waits {
        cases.extend(
            [("100", count / 1000), ("100,000", count)]
                .map(|(size, count)| Case::new(work, size, move || waiting(count, play))),
        );
    }
    let tags = |(size, count)| Case::new("finding a tag", size, move || finding_tags(count));
    cases.extend([("100", count.div_ceil(1000)), ("100,000", count)].map(tags));
    let sizes = [("10,000", count / 10), ("100,000", count), ("1,000,000", count * 10)];
    for (works, sizes) in [(&works[..], &sizes[..]), (&slow_works, &sizes[..2])] {
        for &(name, work) in works {
            cases.extend(sizes.iter().map(|&(size, count)| Case::new(name, size, move || on_each(count, work))));
        }
    }
    cases
}

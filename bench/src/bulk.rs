//! Many tweens in mid-flight. A unit is one tween in one frame.

use animato::Update;
use glam::{Vec2, Vec3};
use slotmap::{DefaultKey, SlotMap};
use tween::{Oscillator, TweenValue, Tweener};
use twixt::prelude::*;

use crate::peers::{ANIMATO, LILT, TWEEN, branchless_quad};
use crate::plan::{Curves, Planned, animate, plan, shuffled};
use crate::trial::{Case, DT, Frames, Trial};

type Values = Vec<f32>;

/// A value type that both twixt and `tween` can blend.
trait Value: twixt::Lerp + twixt::Data + TweenValue + Default {
    fn spread(number: f32) -> Self;
}

impl Value for f32 {
    fn spread(number: f32) -> Self {
        number
    }
}

impl Value for Vec2 {
    fn spread(number: f32) -> Self {
        Self::new(number, -number)
    }
}

impl Value for Vec3 {
    fn spread(number: f32) -> Self {
        Self::new(number, -number, 2.0 * number)
    }
}

#[expect(clippy::ptr_arg, reason = "the world is a `Vec`")]
fn components<T: Value>(values: &Vec<T>) -> Values {
    values.iter().flat_map(|value| (0..T::COMPONENTS).map(|index| T::component(value, index) as f32)).collect()
}

fn twixt<T: Value>(count: usize, curves: Curves, endless: bool) -> impl Trial {
    let mut values = vec![T::default(); count];
    let mut anim = animate(&plan(count, curves), &mut values, |anim, index, tween| {
        let step =
            prop!(Vec<T>[index]).from_to(T::spread(tween.from), T::spread(tween.to), tween.length).ease(tween.easing());
        anim.play(if endless { step.yoyo().forever() } else { step })
    });
    if endless {
        anim.update(&mut values, secs(HEAD_START));
    }
    Frames::replayed(anim, values, count, components, |anim, values| _ = anim.update(values, secs(DT)))
}

/// Puts endless tweens in passes that go both ways.
const HEAD_START: f32 = 10.0;

fn tweener<T: Value, C: tween::Tween<T>>(tween: &Planned, curve: C) -> Tweener<T, f32, C> {
    let head_start = if curve.is_finite() { 0.0 } else { HEAD_START };
    Tweener::new_at(T::spread(tween.from), T::spread(tween.to), tween.seconds(), curve, tween.elapsed() + head_start)
}

/// Each of the other crates keeps its tweens in one `Vec`, and writes their values in order to another.
fn in_order<R: Clone, T: Value>(runners: Vec<R>, mut update: impl FnMut(&mut R) -> T) -> impl Trial {
    let count = runners.len();
    Frames::replayed(runners, vec![T::default(); count], count, components, move |runners, values| {
        runners.iter_mut().zip(values).for_each(|(runner, value)| *value = update(runner));
    })
}

fn tween<T: Value, C: tween::Tween<T> + Clone>(plan: Vec<Planned>, curve: impl Fn(usize) -> C) -> impl Trial {
    in_order(plan.iter().map(|tween| tweener(tween, curve(tween.curve))).collect(), |tweener| tweener.move_by(DT))
}

/// `tween` with its own in-out-quad.
pub fn tween_as_it_comes(count: usize) -> impl Trial {
    tween::<f32, _>(plan(count, Curves::QUAD), |_| tween::QuadInOut)
}

/// `tween` with an in-out-quad that has no branch.
pub fn tween_at_best(count: usize) -> impl Trial {
    tween::<f32, _>(plan(count, Curves::QUAD), |_| branchless_quad)
}

fn tween_sorted(count: usize) -> impl Trial {
    let mut plan: Vec<(usize, Planned)> = plan(count, Curves::Mixed).into_iter().enumerate().collect();
    plan.sort_by_key(|(_, tween)| tween.curve);
    let tweeners: Vec<_> = plan.iter().map(|(_, tween)| tweener::<f32, _>(tween, TWEEN[tween.curve])).collect();
    let unsort = |(values, places): &(Values, Vec<usize>)| {
        let mut pairs: Vec<_> = places.iter().zip(values).collect();
        pairs.sort_by_key(|pair| pair.0);
        pairs.into_iter().map(|pair| *pair.1).collect()
    };
    let world = (vec![0.0; count], plan.iter().map(|pair| pair.0).collect());
    Frames::replayed(tweeners, world, count, unsort, |tweeners, (values, _)| {
        tweeners.iter_mut().zip(values).for_each(|(tweener, value)| *value = tweener.move_by(DT));
    })
}

fn animato(count: usize, curves: Curves) -> impl Trial {
    let build = |tween: &Planned| {
        let mut built = animato::Tween::new(tween.from, tween.to)
            .duration(tween.seconds())
            .easing(ANIMATO[tween.curve].clone())
            .build();
        built.update(tween.elapsed());
        built
    };
    in_order(plan(count, curves).iter().map(build).collect(), |tween| (tween.update(DT), tween.value()).1)
}

/// `keyframe` has no state of its own for one tween, and lacks most of Penner's curves.
fn keyframe<C: keyframe::EasingFunction + Copy>(count: usize, curves: Curves, curve: C) -> impl Trial {
    let rows =
        plan(count, curves).iter().map(|tween| (tween.from, tween.to, tween.elapsed(), tween.seconds())).collect();
    in_order(rows, move |(from, to, elapsed, length): &mut (f32, f32, f32, f32)| {
        *elapsed += DT;
        keyframe::ease_with_scaled_time::<f32, f32, C>(curve, *from, *to, *elapsed, *length)
    })
}

fn lilt(count: usize, curves: Curves) -> impl Trial {
    let build = |tween: &Planned| {
        let animated =
            lilt::Animated::<f32, f32>::new(tween.from).duration(tween.seconds() * 1000.0).easing(LILT[tween.curve]);
        animated.auto_start(tween.to, -tween.elapsed() * 1000.0)
    };
    let animations: Vec<_> = plan(count, curves).iter().map(build).collect();
    Frames::replayed(0.0_f32, vec![0.0; count], count, components, move |now, values| {
        *now += DT * 1000.0;
        animations.iter().zip(values).for_each(|(animated, value)| *value = animated.animate_wrapped(*now));
    })
}

/// The floor: `f32` time, one easing, stores by index, and no handles, claims or events.
fn bare_loop(count: usize) -> impl Trial {
    let plan: Vec<(u32, Planned)> = (0..).zip(plan(count, Curves::QUAD)).collect();
    let column = |get: fn(&Planned) -> f32| plan.iter().map(|(_, tween)| get(tween)).collect::<Values>();
    let [ages, rates, froms, changes] =
        [column(Planned::elapsed), column(|it| 1.0 / it.seconds()), column(|it| it.from), column(|it| it.to - it.from)];
    let (places, level): (Vec<u32>, _) = (plan.iter().map(|pair| pair.0).collect(), fearless_simd::Level::new());
    Frames::replayed(0.0_f32, vec![0.0; count], count, components, move |now, values| {
        *now += DT;
        let (now, mut block) = (*now, [0.0; 256]);
        for (first, places) in (0..).step_by(block.len()).zip(places.chunks(block.len())) {
            let rows = ages[first..].iter().zip(&rates[first..]).zip(&froms[first..]).zip(&changes[first..]);
            fearless_simd::dispatch!(level, _simd => for (value, (((age, rate), from), &change)) in block.iter_mut().zip(rows) {
                *value = from + branchless_quad(change, (now + age) * rate);
            });
            places.iter().zip(block).for_each(|(&place, value)| values[place as usize] = value);
        }
    })
}

fn twixt_shuffled(count: usize) -> impl Trial {
    let (mut values, places) = (vec![0.0; count], shuffled(count));
    let anim = animate(&plan(count, Curves::QUAD), &mut values, |anim, index, tween| {
        anim.play(prop!(Values[places[index]]).from_to(tween.from, tween.to, tween.length).ease(tween.easing()))
    });
    Frames::replayed(anim, values, count, components, |anim, values| _ = anim.update(values, secs(DT)))
}

fn tween_shuffled(count: usize) -> impl Trial {
    let plan = plan(count, Curves::QUAD);
    let tweeners: Vec<_> =
        shuffled(count).into_iter().zip(plan.iter().map(|tween| tweener(tween, tween::QuadInOut))).collect();
    Frames::replayed(tweeners, vec![0.0_f32; count], count, components, |tweeners, values| {
        tweeners.iter_mut().for_each(|(place, tweener)| values[*place] = tweener.move_by(DT));
    })
}

type Things = SlotMap<DefaultKey, f32>;

fn things(count: usize) -> (Things, Vec<DefaultKey>) {
    let mut things = Things::new();
    let keys = (0..count).map(|_| things.insert(0.0)).collect();
    (things, keys)
}

fn twixt_keyed(count: usize) -> impl Trial {
    let (mut things, keys) = things(count);
    let anim = animate(&plan(count, Curves::QUAD), &mut things, |anim, index, tween| {
        anim.play(prop!(Things[keys[index]]).from_to(tween.from, tween.to, tween.length).ease(tween.easing()))
    });
    Frames::replayed(
        anim,
        things,
        count,
        |things| things.values().copied().collect(),
        |anim, things| _ = anim.update(things, secs(DT)),
    )
}

fn tween_keyed(count: usize) -> impl Trial {
    let (things, keys) = things(count);
    let tweeners: Vec<_> =
        keys.into_iter().zip(plan(count, Curves::QUAD).iter().map(|tween| tweener(tween, tween::QuadInOut))).collect();
    Frames::replayed(
        tweeners,
        things,
        count,
        |things| things.values().copied().collect(),
        |tweeners, things| {
            for (key, tweener) in tweeners {
                if let Some(value) = things.get_mut(*key) {
                    *value = tweener.move_by(DT);
                }
            }
        },
    )
}

/// The cases, with `count` for the usual 100,000. Within each kind of work, twixt comes first.
pub fn cases(count: usize) -> Vec<Case> {
    let (quad, mut cases) = (Curves::QUAD, Vec::new());
    for (work, curves) in [
        ("in-out-quad", quad),
        ("in-out-sine", Curves::SINE),
        ("out-elastic", Curves::ELASTIC),
        ("random of 31", Curves::Mixed),
    ] {
        cases.push(Case::new(work, "twixt", move || twixt::<f32>(count, curves, false)));
        cases.push(match curves {
            Curves::QUAD => {
                Case::new(work, "tween", move || tween::<f32, _>(plan(count, curves), |_| tween::QuadInOut))
            }
            Curves::SINE => {
                Case::new(work, "tween", move || tween::<f32, _>(plan(count, curves), |_| tween::SineInOut))
            }
            Curves::ELASTIC => {
                Case::new(work, "tween", move || tween::<f32, _>(plan(count, curves), |_| tween::ElasticOut))
            }
            _ => Case::new(work, "tween", move || tween(plan(count, curves), |curve| TWEEN[curve])),
        });
        cases.push(Case::new(work, "animato", move || animato(count, curves)));
        cases.push(Case::new(work, "lilt", move || lilt(count, curves)));
        cases.extend(match curves {
            Curves::QUAD => vec![
                Case::new(work, "keyframe", move || keyframe(count, curves, keyframe::functions::EaseInOutQuad)),
                Case::new(work, "tween at its best", move || tween_at_best(count)),
                Case::new(work, "bare vector loop", move || bare_loop(count)),
            ],
            Curves::SINE => {
                vec![Case::new(work, "keyframe", move || keyframe(count, curves, keyframe::functions::EaseInOut))]
            }
            Curves::Mixed => vec![Case::new(work, "tween at its best", move || tween_sorted(count))],
            _ => Vec::new(),
        });
    }
    for (work, count) in [("1,000", count / 100), ("1,000,000", count * 10)] {
        cases.push(Case::new(work, "twixt", move || twixt::<f32>(count, quad, false)));
        cases.push(Case::new(work, "tween", move || tween::<f32, _>(plan(count, quad), |_| tween::QuadInOut)));
        cases.push(Case::new(work, "bare vector loop", move || bare_loop(count)));
    }
    cases.extend([
        Case::new("Vec2", "twixt", move || twixt::<Vec2>(count, quad, false)),
        Case::new("Vec2", "tween", move || tween::<Vec2, _>(plan(count, quad), |_| tween::QuadInOut)),
        Case::new("Vec3", "twixt", move || twixt::<Vec3>(count, quad, false)),
        Case::new("Vec3", "tween", move || tween::<Vec3, _>(plan(count, quad), |_| tween::QuadInOut)),
        Case::new("endless yoyo", "twixt", move || twixt::<f32>(count, quad, true)),
        Case::new("endless yoyo", "tween", move || {
            tween::<f32, _>(plan(count, quad), |_| Oscillator::new(tween::QuadInOut))
        }),
        Case::new("shuffled targets", "twixt", move || twixt_shuffled(count)),
        Case::new("shuffled targets", "tween", move || tween_shuffled(count)),
        Case::new("slot-map keys", "twixt", move || twixt_keyed(count)),
        Case::new("slot-map keys", "tween", move || tween_keyed(count)),
    ]);
    cases
}

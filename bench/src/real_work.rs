//! What games build from tweens, 10,000 at a time. A unit is one thing in one frame.

use std::hint::black_box;

use tween::{BackOut, QuadInOut, Tweener};
use twixt::Registry;
use twixt::prelude::*;

use crate::peers::branchless_quad;
use crate::plan::{Curves, Planned, animate, plan};
use crate::trial::{Case, DT, Frames, Trial};

type Values = Vec<f32>;
type Make = fn(&mut Animator<Values>, usize, &Planned) -> AnimId;
type Change = fn(&mut Animator<Values>, &mut Values, &[Planned]);

/// Long enough for every short leg to have ended a few times.
const WARM_UP: usize = 400;

fn frame(anim: &mut Animator<Values>, values: &mut Values) {
    anim.update(values, secs(DT));
}

fn glide(index: usize, tween: &Planned) -> twixt::Move<Values, f32, Prop<Values, f32, usize>> {
    prop!(Values[index]).from_to(tween.from, tween.to, tween.length).ease(Easing::InOutQuad)
}

/// Each thing goes out and comes back for ever, in two legs of 0.5 to 1.5 s with different curves.
fn twixt_sequences(count: usize) -> impl Trial {
    let mut anim = Animator::new();
    for (index, tween) in plan(count, Curves::QUAD).iter().enumerate() {
        let (value, length) = (prop!(Values[index]), tween.length / 2);
        let out = value.from_to(0.0, 9.0, length).ease(Easing::InOutQuad);
        anim.play(out.then(value.from_to(9.0, 0.0, length).ease(Easing::OutBack)).forever());
    }
    Frames::steady(anim, vec![0.0; count], count, WARM_UP, frame)
}

fn tween_sequences(count: usize, quad: impl tween::Tween<f32> + Copy + 'static) -> impl Trial {
    #[derive(Clone)]
    enum Leg<Quad> {
        Out(Tweener<f32, f32, Quad>),
        Back(Tweener<f32, f32, BackOut>),
    }
    let out = move |seconds: f32| Leg::Out(Tweener::new(0.0, 9.0, seconds, quad));
    let legs: Vec<_> = plan(count, Curves::QUAD).iter().map(|tween| out(tween.seconds() / 2.0)).collect();
    Frames::steady(legs, vec![0.0; count], count, WARM_UP, move |legs, values: &mut Values| {
        for (leg, value) in legs.iter_mut().zip(values) {
            match leg {
                Leg::Out(tweener) => {
                    *value = tweener.move_by(DT);
                    if tweener.is_finished() {
                        *leg = Leg::Back(Tweener::new(9.0, 0.0, tweener.duration, BackOut));
                    }
                }
                Leg::Back(tweener) => {
                    *value = tweener.move_by(DT);
                    if tweener.is_finished() {
                        *leg = out(tweener.duration);
                    }
                }
            }
        }
    })
}

/// Tweens in mid-flight that `make` has played, and that `change` has then been at.
fn lasting(count: usize, make: Make, change: Change) -> impl Trial {
    let (mut values, plan) = (vec![0.0; count], plan(count, Curves::QUAD));
    let mut anim = animate(&plan, &mut values, make);
    change(&mut anim, &mut values, &plan);
    Frames::replayed(anim, values, count, Vec::clone, frame)
}

fn reload(anim: &mut Animator<Values>, _: &mut Values, _: &[Planned]) {
    let registry = Registry::new().prop("value", prop!(Values[0]));
    let bytes = postcard::to_stdvec(&registry.save(anim).expect("it is registered")).expect("it fits in memory");
    *anim = registry.load(&mut postcard::Deserializer::from_bytes(&bytes)).expect("it was just saved");
}

/// In-out-quad is the same both ways, so a tween from the goal that runs back gives the plain one's values.
fn reversed(count: usize) -> impl Trial {
    let (mut values, mut anim) = (vec![0.0; count], Animator::new());
    for (index, tween) in plan(count, Curves::QUAD).iter().enumerate() {
        let id = anim.play(glide(index, &Planned { from: tween.to, to: tween.from, ..*tween }));
        assert!(anim.seek(id, tween.length - frames(tween.age) - Span::from_flicks(1)) && anim.reverse(id));
    }
    anim.update(&mut values, Span::ZERO);
    Frames::replayed(anim, values, count, Vec::clone, frame)
}

fn retarget(anim: &mut Animator<Values>, _: &mut Values, plan: &[Planned]) {
    (0..).zip(plan).for_each(|(index, tween)| assert!(anim.retarget(prop!(Values[index]), tween.to + 0.001)));
}

#[derive(Clone, Default)]
struct Button {
    scale: f32,
    _area: [f32; 4],
}

/// Tweens on a field of each button in a list, which `scale` names.
fn buttons<K: twixt::Key>(count: usize, scale: fn(usize) -> Prop<Vec<Button>, f32, K>) -> impl Trial {
    let (mut buttons, mut anim) = (vec![Button::default(); count], Animator::new());
    for (index, tween) in plan(count, Curves::QUAD).iter().enumerate() {
        anim.play(scale(index).from_to(tween.from, tween.to, tween.length).ease(Easing::OutBack));
    }
    anim.update(&mut buttons, Span::ZERO);
    let output = |buttons: &Vec<Button>| buttons.iter().map(|button| button.scale).collect();
    Frames::replayed(anim, buttons, count, output, |anim, buttons| _ = anim.update(buttons, secs(DT)))
}

fn twixt_springs(count: usize) -> impl Trial {
    let (mut values, mut anim) = (vec![0.0; count], Animator::new());
    for (index, tween) in plan(count, Curves::QUAD).iter().enumerate() {
        anim.play(prop!(Values[index]).spring_to(9.0, Spring::new(tween.length, 0.4)));
    }
    anim.update(&mut values, Span::ZERO);
    Frames::replayed(anim, values, count, Vec::clone, frame)
}

/// The closed form of the same springs, in `f32`.
fn springs_by_hand(count: usize) -> impl Trial {
    let rates: Values = plan(count, Curves::QUAD).iter().map(|tween| std::f32::consts::TAU / tween.seconds()).collect();
    Frames::replayed(0.0_f32, vec![0.0; count], count, Vec::clone, move |time, values| {
        *time += DT;
        for (rate, value) in rates.iter().zip(values) {
            let (sin, cos) = (0.8 * rate * *time).sin_cos();
            *value = 9.0 - 9.0 * (-0.6 * rate * *time).exp() * (cos + 0.75 * sin);
        }
    })
}

/// A new spring on each value in every frame.
fn chase(count: usize) -> impl Trial {
    let mut goal = 0.0;
    Frames::steady(Animator::new(), vec![0.0; count], count, 10, move |anim, values| {
        goal += 1.0;
        (0..count).for_each(|index| _ = anim.play(prop!(Values[index]).spring_to(goal, Spring::default())));
        frame(anim, values);
    })
}

/// Values that `follow` a spring's goal, which moves by `step` in every frame.
fn twixt_following(count: usize, step: f32) -> impl Trial {
    let (mut goal, spring) = (0.0, Spring::new(millis(400), 0.2));
    Frames::steady(Animator::new(), vec![0.0; count], count, 60, move |anim, values| {
        goal += step;
        (0..count).for_each(|index| anim.follow(prop!(Values[index]).spring_to(goal, spring)));
        frame(anim, values);
    })
}

/// What a game writes instead: exponential smoothing, with one `exp` for each value. It keeps no velocity.
fn smoothing_by_hand(count: usize, step: f32) -> impl Trial {
    Frames::steady(0.0_f32, vec![0.0; count], count, 60, move |goal, values: &mut Values| {
        *goal += step;
        values.iter_mut().for_each(|value| *value += (*goal - *value) * (1.0 - black_box(-12.0 * DT).exp()));
    })
}

/// The cases whose contenders give the same values, with `count` for the usual 10,000.
pub fn comparable_cases(count: usize) -> Vec<Case> {
    let plain: Make = |anim, index, tween| anim.play(glide(index, tween));
    let ways: [(&str, Make, Change); 5] = [
        ("plain", plain, |_, _, _| {}),
        ("through .into()", |anim, index, tween| anim.play(Anim::from(glide(index, tween))), |_, _, _| {}),
        ("keep and on_end", |anim, index, tween| anim.play(glide(index, tween).keep().on_end(|_, _| {})), |_, _, _| {}),
        ("loaded", plain, reload),
        ("retargeted", plain, retarget),
    ];
    let mut cases = vec![
        Case::new("10,000 tweens", "tween at its best", move || crate::bulk::tween_at_best(count)),
        Case::new("10,000 tweens", "tween", move || crate::bulk::tween_as_it_comes(count)),
    ];
    cases.extend(ways.map(|(way, make, change)| Case::new("10,000 tweens", way, move || lasting(count, make, change))));
    cases.extend([
        Case::new("10,000 tweens", "reversed", move || reversed(count)),
        Case::new("10,000 buttons", "flat", move || buttons(count, |i| prop!(Vec<Button>[i].scale))),
        Case::new("10,000 buttons", "composed", move || {
            buttons(count, |i| prop!(Button.scale in prop!(Vec<Button>[i])))
        }),
        Case::new("20 buttons", "flat", || buttons(20, |i| prop!(Vec<Button>[i].scale))),
        Case::new("20 buttons", "composed", || buttons(20, |i| prop!(Button.scale in prop!(Vec<Button>[i])))),
        Case::new("10,000 springs", "twixt", move || twixt_springs(count)),
        Case::new("10,000 springs", "closed form by hand", move || springs_by_hand(count)),
    ]);
    cases
}

/// The rest.
pub fn cases(count: usize) -> Vec<Case> {
    let mut cases = vec![Case::new("1,000 springs played anew", "twixt", move || chase(count / 10))];
    for (work, count) in [("10,000 two-leg timelines", count), ("50 two-leg timelines", 50)] {
        cases.push(Case::new(work, "twixt", move || twixt_sequences(count)));
        cases.push(Case::new(work, "tween", move || tween_sequences(count, QuadInOut)));
        cases.push(Case::new(work, "tween with no branch", move || tween_sequences(count, branchless_quad)));
    }
    for (work, step) in [("1,000 follow at rest", 0.0), ("1,000 follow a moving goal", 1.0)] {
        cases.push(Case::new(work, "twixt", move || twixt_following(count / 10, step)));
        cases.push(Case::new(work, "smoothing by hand", move || smoothing_by_hand(count / 10, step)));
    }
    cases
}

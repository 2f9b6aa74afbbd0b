//! Every easing and motion, the animator and `compat`, in acts small enough for 16 KB of RAM.

use twixt::compat::{blit, pico8};
use twixt::prelude::*;
use twixt::{Degrees, Keyframe, Lag, Lerp, Motion, Oklab, StepPosition, Timer};

use crate::stage::{Stage, note, steps};

impl Stage {
    fn follow<T: Lerp, M: Motion<T>>(&mut self, mut tween: Tween<T, M>) {
        steps().for_each(|step| self.add_value(&tween.update(step)));
    }
}

#[inline(never)]
fn easings(stage: &mut Stage) {
    for easing in Easing::PENNER.into_iter().chain([Easing::ThereAndBack]) {
        for passes in [1, 3] {
            let mut anim = Animator::new();
            for index in 0..stage.row.len() {
                let length = millis(200 + 37 * index as i64);
                anim.play(prop!(Stage.row[index]).from_to(-3.3, 70.7, length).ease(easing).times(passes).yoyo());
            }
            stage.run(&mut anim);
        }
    }
    let bezier = Easing::cubic_bezier(0.7, -0.4, 0.2, 1.3);
    let stops = Easing::linear_stops(&[(0.0, 0.0), (0.3, 0.8), (1.0, 1.0)]);
    let shaped = [Easing::in_out_back(3.1), Easing::out_elastic(1.7, 0.23), Easing::steps(7, StepPosition::Both)];
    for easing in [bezier, stops, Easing::Custom(|t| t * t * 0.9 + t * 0.1)].into_iter().chain(shaped) {
        stage.follow(Tween::new(1.1_f32, -9.9, millis(900)).ease(easing));
    }
}

#[inline(never)]
fn plain_values(stage: &mut Stage) {
    let length = millis(1100);
    stage.follow(Tween::new((7_u8, -5_000_000_000_i64), (250, 77), length).ease(Easing::OutBack));
    stage.follow(Tween::new(Degrees(350.0), Degrees(95.5), length / 3).ping_pong().forever());
    stage.follow(Tween::at_speed([0.0_f32, 1.0], [31.0, -17.0], 33.3));
    for bounce in [0.6, 0.0, -0.5] {
        stage.follow(Tween::spring(0.1_f32, 42.0, Spring::new(millis(333), bounce)));
    }
    stage.follow(Tween::keys(
        0.0_f32,
        [Keyframe::new(millis(300), 5.5).ease(Easing::InExpo), Keyframe::new(length, -1.0)],
    ));
    stage.follow(Tween::stepped(0_u8, [3, 1, 4], millis(130)).forever());
    stage.follow(Tween::spline([0.0_f32; 2], [[3.0, 9.0], [-7.0, 2.5], [1.0, 1.0]], length));
    stage.follow(Tween::shake([1.0_f32; 2], [4.0, 2.0], length).seed(9));
    stage.follow(Tween::punch(0.0_f32, 3.0, length));
    let mut timer = Timer::every(millis(21)).lag(Lag::KeepPhase);
    steps().for_each(|step| stage.add(timer.update(step)));
}

#[inline(never)]
fn path(stage: &mut Stage) {
    // A gentle curve, as a flattened path must fit in RAM.
    let curve = kurbo::QuadBez::new((0.0, 0.0), (50.0, 0.5), (100.0, 0.0));
    stage.follow(Tween::along([0.0_f64; 2], &curve, millis(1100)).ease(Easing::InOutSine));
    stage.follow(Tween::heading_along(Degrees(0.0), &curve, millis(1100)));
    let mut tint = Tween::new(Oklab([0.9, 0.2, 0.1, 1.0]), Oklab([0.1, 0.4, 0.8, 0.5]), millis(1100));
    steps().for_each(|step| stage.add_value(&tint.update(step).0));
}

#[inline(never)]
fn rivals(stage: &mut Stage) {
    let mut anim = Animator::new();
    anim.play(prop!(Stage.pos).to([90.0, -20.0], secs(1.0)).ease(Easing::OutCirc).on_end(note));
    anim.play(prop!(Stage.pos[1]).shake(2.5, millis(700)).seed(3));
    anim.after(millis(333), |_, cx| {
        _ = cx.play(prop!(Stage.pos).spring_to([0.5; 2], Spring::physical(170.0, 9.0, 1.0)))
    });
    stage.run(&mut anim);
}

#[inline(never)]
fn timeline(stage: &mut Stage) {
    let mut anim = Animator::new();
    let slow = anim.new_clock();
    anim.set_speed(slow, 0.731);
    let fades = stagger(millis(70), (0..2).map(|index| prop!(Stage.row[index]).by(1.7, millis(190))));
    let id =
        anim.play(fades.then(prop!(Stage.level).to(200, millis(150)).on_complete(note)).yoyo().times(5).clock(slow));
    anim.every(frames(7), note);
    stage.run(&mut anim);
    anim.seek(id, millis(1500));
    anim.reverse(id);
    stage.run(&mut anim);
}

#[inline(never)]
fn originals(stage: &mut Stage) {
    type Function = fn(u32, f32, f32, u32) -> f32;
    let mut engine = blit::Engine::<Stage>::new();
    let timer =
        engine.add_timer(blit::Timer::new(|_, engine, stage: &mut Stage| stage.add(engine.now().into()), 50, -1));
    engine[timer].start();
    let quads: [Function; 3] = [blit::tween_ease_in_quad, blit::tween_ease_out_quad, blit::tween_ease_in_out_quad];
    for function in quads.into_iter().chain([blit::tween_linear, blit::tween_sine] as [Function; 2]) {
        let tween = engine.add_tween(blit::Tween::new(function, -3.3, 70.7, 310, 2));
        engine[tween].start();
        for _ in 0..40 {
            engine.tick(engine.now() + 17, stage);
            stage.add_value(&blit::lerp_map(engine[tween].value, 1.0, 60.0, 0.0, 9.9));
            stage.add_value(&engine[tween].value);
        }
    }

    let (mut numbers, mut tweens) = ([pico8::Num::from(3); 3], pico8::Tweens::new());
    type Numbers = [pico8::Num; 3];
    for (index, function) in [pico8::linear, pico8::in_out_quad, pico8::out_bounce].into_iter().enumerate() {
        tweens.tween(&mut numbers, prop!(Numbers[index]), 104, 23, function);
    }
    while !tweens.is_empty() {
        tweens.tween_update(&mut numbers);
        numbers.iter().for_each(|number| stage.add(number.to_bits() as u64));
    }
}

pub const ACTS: &[fn(&mut Stage)] = &[easings, plain_values, path, rivals, timeline, originals];

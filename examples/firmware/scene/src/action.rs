//! The calls of an action game. They are a scene of their own, as a micro:bit has no room for them beside the rest.

use twixt::prelude::*;

use crate::stage::{Stage, note};

#[inline(never)]
fn timers(stage: &mut Stage) {
    let mut anim = Animator::<Stage>::new();
    anim.play(prop!(Stage.pos[0]).from(9.0, millis(700)).ease(Easing::in_out_power(2.5)).tag("enter"));
    anim.timer(millis(30)).up_to(millis(90)).seed(7).start(note);
    anim.timer(millis(50)).up_to(millis(60)).when(|stage| stage.pos[0] < 4.0).start(note);
    anim.after(millis(200), |_, cx| {
        cx.play(all([prop!(Stage.pos[0]).from(7.0, millis(300))]).ease_all(Easing::out_power(0.7)).tag("enter"));
    });
    stage.run(&mut anim);
}

#[inline(never)]
fn pulls(stage: &mut Stage) {
    let mut anim = Animator::<Stage>::new();
    anim.every(millis(70), |_, cx| _ = cx.play(prop!(Stage.pos).pull([0.3, -1.7], Spring::new(millis(333), 0.6))));
    anim.after(millis(500), |_, cx| _ = cx.set_shake_scale(0.37));
    stage.run(&mut anim);
}

#[inline(never)]
fn queue(stage: &mut Stage) {
    let mut anim = Animator::new();
    anim.play(prop!(Stage.level).flipbook([(3, millis(100)), (4, millis(40))]).times(3).on_end(note).queue("show"));
    anim.play(prop!(Stage.pos[1]).keys([(millis(200), 3.3, 9.1, -7.7), (millis(500), 0.1, 2.0, 0.0)]).queue("show"));
    stage.run(&mut anim);
}

pub const ACTS: &[fn(&mut Stage)] = &[timers, pulls, queue];

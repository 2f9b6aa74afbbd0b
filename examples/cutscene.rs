//! A timeline that the player skips. Its callbacks still run, in order, and every value lands on its goal.

use twixt::prelude::*;

#[derive(Debug, Default)]
struct Stage {
    hero_x: f32,
    door_open: bool,
    lamps: [u8; 3],
}

fn say(line: &'static str) -> Anim<Stage> {
    call(move |stage: &mut Stage, cx| println!("{:>6}  {line:<16} {stage:?}", cx.now()))
}

fn main() {
    let (mut stage, mut anim) = (Stage::default(), Animator::new());
    let scene = anim.play(
        prop!(Stage.hero_x)
            .to(80.0, secs(2.0))
            .ease(Easing::InOutSine)
            .then(say("Anyone home?"))
            .then(wait(secs(1.0)))
            .then(prop!(Stage.door_open).set(true))
            .then(say("It's open."))
            .then(stagger(millis(200), (0..3).map(|i| prop!(Stage.lamps[i]).to(255, millis(500)))))
            .then(say("Surprise!")),
    );

    anim.update(&mut stage, millis(2500));
    println!("The player skips: {anim:?}");
    anim.complete(scene);
    anim.update(&mut stage, frames(1));
}

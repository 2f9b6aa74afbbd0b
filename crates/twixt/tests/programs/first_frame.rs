//! The first frame that is drawn shows an animation's start, whatever started it.

use fastrand::Rng;
use twixt::prelude::*;

use crate::program::{World, seeds};

/// A chain of starters, each of which sets off the next. The last plays the animation.
fn start(chain: u64, seed: u64, world: &mut World, anim: &mut Animator<World>) {
    let next = move |world: &mut World, cx: &mut Cx<World>| start(chain / 8, seed, world, cx);
    let once = move |world: &mut World, cx: &mut Cx<World>| {
        cx.stop(cx.id());
        next(world, cx);
    };
    let delay = frames((seed % 3) as i64);
    match chain % 8 {
        0 => {
            world.log.push("played".into());
            anim.play(World::new(seed, false).shown_start());
        }
        1 => _ = anim.after(delay, next),
        2 => _ = anim.play(wait(secs(9.0)).delay(delay).on_update(once)),
        3 => _ = anim.play(wait(delay).on_end(next)),
        4 => _ = anim.run(move |s| async move { (s.until(|_| true).await, s.call(next).await).1 }),
        5 => _ = anim.run(move |s| async move { (s.wait(delay).await, s.call(next).await).1 }),
        6 => {
            let id = anim.play(wait(secs(9.0)).then_call(next));
            anim.complete(id);
        }
        _ => {
            let id = anim.play(wait(secs(9.0)).on_end(next));
            anim.after(delay, move |_, cx| _ = cx.stop(id));
        }
    }
}

impl World {
    /// Something that shows 7 in `sunk` at its start, by itself or through a callback.
    fn shown_start(&mut self) -> Anim<Self> {
        let (shown, goal, length) = (prop!(World.sunk), self.below(100) as f32, self.span());
        match self.below(7) {
            0 => shown.from_to(7.0, goal, length).into(),
            1 => shown.from_to(7.0, goal, length).prefill().delay(length).into(),
            2 => shown.set(7.0).then(shown.spring_to(goal, Spring::default())),
            3 => shown.stepped([7.0, goal], length).forever().into(),
            4 => tween_value(7.0, goal, length, crate::program::sink).into(),
            5 => shown.keys([(Span::ZERO, 7.0), (length, goal)]).into(),
            _ => prop!(World.crowd[0])
                .from_to(7.0, goal, length)
                .on_update(|world, _| world.sunk = world.crowd[0])
                .into(),
        }
    }
}

#[test]
fn the_frame_that_plays_an_animation_shows_its_start() {
    for seed in seeds(1000) {
        let mut random = Rng::with_seed(seed);
        let chain = (0..random.u8(1..4)).fold(0, |chain, _| 8 * chain + random.u64(1..8));
        let (mut world, mut anim) = (World::new(seed, false), Animator::new());
        // With a crowd, a callback does not have every value written for it.
        let crowd = if seed % 50 == 0 { 1100 } else { 0 };
        (0..crowd).for_each(|_| _ = anim.play(tween_value(0, 1, secs(9.0), |_, _| {})));
        start(chain, seed, &mut world, &mut anim);
        // Every delay is whole frames, so the play falls on the end of one.
        let mut steps = [Span::ZERO].into_iter().chain([frames(1); 12]);
        assert!(steps.any(|step| world.step(&mut anim, step).is_clean() && !world.log.is_empty()), "seed {seed}");
        assert_eq!(world.sunk, 7.0, "seed {seed}, chain {chain:o}");
    }
}

//! Scripts, `follow`, owners and the rarer motions.

use futures_lite::future::{or, zip};
use twixt::prelude::*;

use super::{Noted, World, meddle};
use crate::support::Point;

/// Does what the world's generator says, in two branches.
pub async fn wander(s: Script<World>) {
    let branch = || async {
        for _ in 0..3 {
            let (choice, seed) = s.call(|world, _| (world.below(8) as u8, world.below(1000) as u64)).await;
            let mut dice = World::new(seed, false);
            match choice {
                0 | 1 => s.wait(dice.length()).await,
                2 => s.call(|world, cx| meddle(world, cx, &mut 5)).await,
                3 if s.call(|world, _| world.hostile).await => s.until(|world| world.numbers[0] > 0.0).await,
                _ => {
                    let ending = s.play(dice.tree(1)).await;
                    s.call(move |world, cx| world.log.push(format!("{ending:?} at {:?}", cx.now()))).await;
                }
            }
        }
    };
    if s.call(|world, _| world.below(2) == 0).await {
        _ = zip(branch(), branch()).await
    } else {
        or(branch(), branch()).await
    }
    s.wait(millis(50)).await;
}

impl World {
    pub(super) fn extra_leaf(&mut self) -> Anim<World> {
        let (prop, goal, length, easing) = (self.prop(), self.number(), self.length(), self.easing());
        let (whole, spring) = (prop!(World.points[self.below(2)]), Spring::new(self.span(), self.number() / 150.0));
        match self.below(11) {
            5 | 6 => prop.by(goal, length).ease(easing).additive().into(),
            7 => whole.by(self.point(), length).additive().into(),
            8 => prop.from_to(self.number(), goal, length).prefill().delay(self.length()).into(),
            9 => prop!(Point.x in whole).to(goal, length).into(),
            10 => sequence([self.leaf(), self.leaf()]),
            0 => prop.spring_to(goal, spring).velocity(self.number()).into(),
            1 => prop.spin(goal, length).ease(easing).into(),
            2 => whole.spline([self.point(), self.point()], length).closed().ease(easing).into(),
            3 => prop.shake(goal, length).steady().into(),
            _ => prop.heading_along(&kurbo::Rect::new(0.0, 0.0, goal.into(), 9.0), length).ease(easing).into(),
        }
    }

    pub(super) fn extra_call(&mut self, anim: &mut Animator<World>, id: AnimId, clock: Clock) {
        let (choice, prop, owner) = (self.below(11), self.prop(), prop!(World.spare?));
        // Few goals, so that they are often the same.
        let goal = if self.is_wild() { f32::NAN } else { self.below(3) as f32 };
        match choice {
            0 => anim.follow(prop.to(goal, self.length()).delay(self.length()).clock(clock).on_end_with(3, meddle)),
            1 => anim.follow(prop!(f32 in prop).spring_to(goal, Spring::default())),
            2 if self.below(2) == 0 => anim.follow(prop.to(goal, self.span()).ease(self.easing()).keep()),
            2 => anim.follow(prop.to_at_speed(goal, 200.0)),
            3 => _ = anim.play(self.tree(2).owned_by(owner).clock(clock).keep()).note_in(self),
            4 => _ = anim.timer(self.span()).owned_by(owner).start_with(4, meddle).note_in(self),
            5 => _ = anim.script().clock(clock).forever().group(self.below(3)).start(wander).note_in(self),
            6 => _ = anim.script().owned_by(owner).times(2).start(wander).note_in(self),
            7 => _ = anim.script().delay(self.length()).keep().on_end_with(5, meddle).start(wander).note_in(self),
            _ => _ = anim.advance(id, self.length()),
        }
        self.log.push(format!("extra call {choice} on {id:?}: {:?} {anim:?}", anim.elapsed(id)));
    }

    /// Takes the owner away, or brings it back. In a callback, when that is noticed would depend on the step.
    pub(super) fn toggle_owner(&mut self) {
        self.spare = self.spare.xor(Some(1.0));
    }
}

//! What `follow` needs of a track. Only a game that follows compiles it.

use core::any::Any;

use super::{Aim, Bound, Target, Track};
use crate::animator::Data;
use crate::motion::{Motion, Retarget};
use crate::time::{Playback, Position};

pub trait Follower: Track {
    /// Carries on from `old`, which has come to `at`, if its own goal lies further on. Returns where that puts it.
    fn carry_on(&mut self, old: &dyn Track, at: Position, length: i64) -> Option<Position>;
    /// Whether it is a `to_at_speed` that would not take `length` from the start of `old`, which has its goal.
    fn has_another_speed(&self, old: &dyn Track, length: i64) -> bool;
    /// Makes `old`, which has its type, what it would be itself on replacing that `at`. Returns any length measured.
    fn take_place_of(&self, old: &mut dyn Any, at: Position) -> Option<i64>;
}

impl<W: 'static, T: Data, P: Target<W, T>, M: Motion<T> + Data> Follower for Bound<W, T, P, M> {
    fn carry_on(&mut self, old: &dyn Track, at: Position, length: i64) -> Option<Position> {
        let [from, motion] = old.start_and_motion();
        let (from, goal) = (from.downcast_ref::<Option<T>>()?.as_ref()?, self.goal()?.downcast_ref()?);
        let (chase, aim) = (motion.downcast_ref::<M>()?.chase(from, at, goal)?, self.aim);
        let measure = |motion: &M, from: &T| match aim {
            Aim::AtSpeed(speed) => motion.length_at(from, speed).length(),
            _ => length,
        };
        let Some((from, at)) = self.motion.lead(chase, measure) else {
            return Some(Playback::once(length).within(0, 0));
        };
        (self.from, self.aim) = (Some(from), Aim::Fixed);
        Some(at)
    }

    fn has_another_speed(&self, old: &dyn Track, length: i64) -> bool {
        let own = old.start_and_motion()[0].downcast_ref::<Option<T>>().and_then(|from| self.measure(from.as_ref()?));
        // Additive tweens move both ends, which can round the distance.
        own.is_some_and(|own| own.abs_diff(length) > length.unsigned_abs() / 1024)
    }

    fn take_place_of(&self, old: &mut dyn Any, at: Position) -> Option<i64> {
        let old = old.downcast_mut::<Self>()?;
        let from = old.from.as_ref()?;
        let momentum = const { matches!(M::RETARGET, Retarget::StartsOver) }.then(|| old.motion.momentum(from, at));
        let present = old.motion.sample(from, at);
        old.motion.clone_from(&self.motion);
        (old.from, old.aim, old.stamp) = (self.from.clone(), self.aim, 0);
        let length = old.measure(&present);
        old.start_at(present, momentum.as_ref());
        length
    }
}

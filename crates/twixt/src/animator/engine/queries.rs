//! Questions about what is running.

use alloc::vec::Vec;

use super::Engine;
use crate::animator::stores::{Animation, Flags, Id, Leg, LegFlags, Membership, Phase};
use crate::animator::typed::Aim;
use crate::property::Named;
use crate::time::NEVER;
use crate::{AnimId, AnimKind, Span, Status};

impl Engine {
    pub fn now(&self) -> Span {
        Span(self.time.epoch.saturating_add(self.clocks.now()))
    }

    /// An animation that the game can still see: an ended one only if it is kept, or to its own callbacks.
    #[inline]
    pub fn find(&self, id: AnimId) -> Option<Id<Animation>> {
        self.animations.find(id).filter(|&animation| {
            let it = &self.animations[animation];
            it.status().is_active() || it.is(Flags::KEEP) || self.frame.firing.is_some_and(|firing| firing.id == id)
        })
    }

    /// Its own time since the end of its delay, which is negative during that.
    #[inline]
    pub fn position_of(&self, animation: Id<Animation>) -> i64 {
        let it = &self.animations[animation];
        if it.status() == Status::Running { it.timing().position(self.clocks.time(it.clock)) } else { it.zero }
    }

    pub fn elapsed_of(&self, animation: Id<Animation>) -> i64 {
        let it = &self.animations[animation];
        let elapsed = self.position_of(animation).saturating_add(it.delay).max(0);
        if it.is(Flags::UNMEASURED) && it.pending > 0 { elapsed } else { elapsed.min(it.playback().reach()) }
    }

    /// Whether it has an end or passes to measure by. A script has neither, nor has a timeline with an endless child.
    fn has_measure(&self, animation: Id<Animation>) -> bool {
        let is_open_ended = matches!(self.kind(animation), AnimKind::Script | AnimKind::Timeline);
        self.animations[animation].ring.length < NEVER || !is_open_ended
    }

    pub fn remaining(&self, animation: Id<Animation>) -> Option<Span> {
        let (it, backward) = (&self.animations[animation], self.animations[animation].is(Flags::BACKWARD));
        let left =
            if self.is_charged(animation) { 0 } else { it.playback().remaining(self.elapsed_of(animation), backward) };
        (backward || self.has_measure(animation)).then_some(Span(left))
    }

    pub fn progress(&self, animation: Id<Animation>) -> Option<f32> {
        let it = &self.animations[animation];
        let progress = if it.is(Flags::UNMEASURED) { 0.0 } else { it.playback().progress(self.elapsed_of(animation)) };
        self.has_measure(animation).then_some(if self.is_charged(animation) { 1.0 } else { progress })
    }

    /// Whether it is measured by the pass, and stands at the end of one until its condition is true.
    fn is_charged(&self, animation: Id<Animation>) -> bool {
        self.animations[animation].is(Flags::READY) && self.animations[animation].ring.playback().is_endless()
    }

    pub fn is_animating(&self, property: &dyn Named) -> bool {
        self.overlapping(property).any(|leg| self.is_to_come(leg))
    }

    /// The legs on a property, on its parts and on its wholes.
    pub fn overlapping(&self, property: &dyn Named) -> impl Iterator<Item = Id<Leg>> {
        let nearest = self.find_nearest(property);
        let slots = core::iter::successors(nearest.map(|nearest| nearest.0), move |&at| match nearest? {
            (slot, true) => self.slots.next_overlap(slot, at),
            (_, false) => self.slots.wholes(at).next(),
        });
        slots.flat_map(|slot| self.legs_on(slot))
    }

    /// Whether a leg has anything left to write.
    pub fn is_to_come(&self, leg: Id<Leg>) -> bool {
        let it = &self.animations[self.animation_of(leg)];
        // A restart or a seek that has yet to be carried out may bring any leg back.
        let may_jump = it.pending > 0 && (it.status() == Status::Running || it.ring.phase != Phase::Inside);
        it.status().is_active()
            && !it.is(Flags::TENTATIVE)
            && self.tables[leg].loss().is_none()
            && (may_jump || self.tables[leg].is(LegFlags::INSIDE) || self.is_ahead(leg))
    }

    pub(super) fn aim(&self, leg: Id<Leg>) -> Aim {
        self.tables.look(leg, |track| track.facts().aim)
    }

    /// Whether two legs have one goal, or if they have none are the same flipbook or pulls of one spring.
    pub(super) fn is_like(&self, a: Id<Leg>, b: Id<Leg>) -> bool {
        self.tables.look(a, |a| a.goal().is_some_and(|goal| self.tables.look(b, |b| b.heads_for(goal))))
    }

    pub fn shake_scale(&self) -> f32 {
        self.shake_scale.unwrap_or(1.0)
    }

    /// What the wait of a script's `join` waits for.
    pub fn joined(&self, waiter: Id<Animation>) -> Option<AnimId> {
        self.lists(waiter).find_map(|list| if let Membership::Ending(id) = list { Some(id) } else { None })
    }

    pub fn kind(&self, animation: Id<Animation>) -> AnimKind {
        let it = &self.animations[animation];
        match () {
            () if self.is_script(animation) => AnimKind::Script,
            () if it.ring.leg.is_some() => AnimKind::Tween,
            () if it.lag.is_some() => AnimKind::Timer,
            () if it.ring.marks.is_empty() => AnimKind::Wait,
            () => AnimKind::Timeline,
        }
    }

    #[cfg(not(feature = "std"))]
    pub const fn is_script(&self, _: Id<Animation>) -> bool {
        false
    }

    /// What a script is waiting for.
    pub fn awaited(&self, _animation: Id<Animation>) -> Vec<AnimId> {
        #[cfg(feature = "std")]
        if let Some(story) = self.story(_animation) {
            return story.waiting().map(|wait| wait.id).collect();
        }
        Vec::new()
    }
}

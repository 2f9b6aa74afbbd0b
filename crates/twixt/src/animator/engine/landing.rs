//! How `follow` comes to rest where a setter rounds or clamps, and so the goal is never read back.
//!
//! The tween that arrives notes what it reads, as its *landing*. It is not freed while `follow` goes on asking for its goal.
//! A flipbook may end on the frame that it finds, so it always has a landing, and keeps that while its target is there.

use super::{Engine, Request, World};
use crate::Status;
use crate::animator::stores::{Animation, Flags, Id, Leg};
use crate::motion::Retarget;
use crate::time::Playback;

impl Engine {
    pub fn landing(&self, animation: Id<Animation>) -> Option<u64> {
        let it = &self.animations[animation];
        let has_arrived = it.is(Flags::FOLLOWS) && !it.is(Flags::REMOVED) && it.status() == Status::Completed;
        has_arrived.then(|| self.animations.extras(animation)?.landing).flatten()
    }

    /// For what `follow` played, when it has just written its last value.
    pub(super) fn note_landing(&mut self, animation: Id<Animation>, world: World<'_>) {
        let it = &self.animations[animation];
        let Some(leg) = it.ring.leg.filter(|_| !it.is(Flags::BACKWARD) && !it.ring.is_turned()) else { return };
        // A part that has been put on top of it is no work of a setter's.
        if self.tables[leg].slot.is_some_and(|slot| !self.slots[slot].has_parts())
            && self.on_track(leg, world, |track, world| track.is_showing(world, None)) == Some(false)
        {
            self.animations.extras_mut(animation).landing =
                self.on_track(leg, world, |track, world| track.value_print(world));
            self.animations[animation].flags |= Flags::WANTED;
        }
    }

    /// Whether the last tween on a tentative leg's property had the same goal, and left the value as it still is.
    pub(super) fn is_at_landing(&mut self, leg: Id<Leg>, world: World<'_>) -> bool {
        let older = self.older_legs(leg).find(|&it| !self.animations[self.animation_of(it)].is(Flags::TENTATIVE));
        let Some(older) = older else { return false };
        let last = self.animation_of(older);
        let playback = self.animations[self.tables[leg].ring].playback();
        let Some(landing) = self.landing(last).filter(|_| !self.repeats_otherwise(older, &playback)) else {
            return false;
        };
        self.animations[last].flags |= Flags::WANTED;
        self.is_like(leg, older) && self.on_track(leg, world, |track, world| track.value_print(world)) == Some(landing)
    }

    fn is_book(&self, leg: Id<Leg>) -> bool {
        self.tables.look(leg, |track| track.facts().retarget) == Retarget::Refused
    }

    /// Whether a leg is a flipbook that does not repeat as `playback` does, which makes it another book.
    pub(super) fn repeats_otherwise(&self, leg: Id<Leg>, playback: &Playback) -> bool {
        let own = self.animations[self.tables[leg].ring].playback();
        (own.passes, own.gap, own.turn) != (playback.passes, playback.gap, playback.turn) && self.is_book(leg)
    }

    /// At each roll call, drops the landings that have not been needed since the last. It also drops what `follow` has
    /// kept for a target that has gone, as the game has no id to remove that by.
    pub(super) fn age_followers(&mut self, world: World<'_>) {
        for animation in (0..self.animations.places()).map(Id::new) {
            let it = &self.animations[animation];
            let is_kept = it.flags.contains(Flags::FOLLOWS | Flags::KEEP) && !it.is(Flags::TENTATIVE);
            let is_book = self.landing(animation).and(it.ring.leg).is_some_and(|leg| self.is_book(leg));
            if let Some(leg) = it.ring.leg.filter(|_| (is_kept || is_book) && !it.status().is_active())
                && !self.on_track(leg, world, |track, world| track.has_target(world))
            {
                self.discard(animation);
            }
            if !is_book && !self.animations[animation].is(Flags::WANTED) {
                self.drop_landing(animation);
            }
            self.animations[animation].flags.remove(Flags::WANTED);
        }
    }

    pub(super) fn drop_landing(&mut self, animation: Id<Animation>) {
        if self.landing(animation).is_some() {
            self.animations.extras_mut(animation).landing = None;
            self.ask(animation, Request::Settle);
        }
    }
}

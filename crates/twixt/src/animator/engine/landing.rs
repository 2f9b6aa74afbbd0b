//! How `follow` comes to rest where a setter rounds or clamps, and so the goal is never read back.
//!
//! The tween that arrives notes what it reads, as its *landing*. It is not freed while `follow` goes on asking for its goal.
//! A flipbook has no goal to read back, so it always has a landing.

use super::{Engine, Request, World};
use crate::Status;
use crate::animator::stores::{Animation, Flags, Id, Leg};
use crate::animator::typed::Track;
use crate::motion::Retarget;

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
        let Some(older) = self.older_leg(leg) else { return false };
        let last = self.animation_of(older);
        let Some(landing) = self.landing(last).filter(|_| !self.is_book(older)) else { return false };
        self.animations[last].flags |= Flags::WANTED;
        self.tables.look(leg, |new| new.goal().is_some_and(|goal| self.tables.look(older, |old| old.heads_for(goal))))
            && self.on_track(leg, world, |track, world| track.value_print(world)) == Some(landing)
    }

    fn is_book(&self, leg: Id<Leg>) -> bool {
        self.tables.look(leg, |track| track.facts().retarget) == Retarget::Refused
    }

    /// Whether a leg has played the flipbook that `track` is to its end. That is asked at once, because two books from a
    /// save could not be compared.
    #[inline]
    pub(super) fn is_played_book(&self, leg: Id<Leg>, track: &dyn Track) -> bool {
        self.landing(self.animation_of(leg)).is_some()
            && self.is_book(leg)
            && track.goal().is_some_and(|book| self.tables.look(leg, |old| old.heads_for(book)))
    }

    /// At each roll call, drops the landings that have not been needed since the last. It also drops what `follow` has
    /// kept for a target that has gone, as the game has no id to remove that by.
    pub(super) fn age_followers(&mut self, world: World<'_>) {
        for animation in (0..if self.has_followed { self.animations.places() } else { 0 }).map(Id::new) {
            let it = &self.animations[animation];
            let is_kept = it.flags.contains(Flags::FOLLOWS | Flags::KEEP) && !it.is(Flags::TENTATIVE);
            if let Some(leg) = it.ring.leg.filter(|_| is_kept && !it.status().is_active())
                && !self.on_track(leg, world, |track, world| track.has_target(world))
            {
                self.discard(animation);
            }
            if !self.animations[animation].is(Flags::WANTED) {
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

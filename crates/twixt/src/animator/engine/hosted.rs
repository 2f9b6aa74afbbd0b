//! Where an update that a [`Host`](crate::host) makes differs from a plain one.

use alloc::vec::Vec;

use super::{Engine, World};
use crate::animator::stores::{Animation, Flags, Id, RingId};
use crate::{AnimId, Clock, Lag, Status};

/// How the present update differs. A plain one has the default.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// An animation with an id up to this, which cannot find a target, waits for the next update: that may be yet to spawn.
    pub patient_until: AnimId,
    /// It takes no time, so the game's code may not have run since the last. It does not count as that wait.
    pub is_instant: bool,
    /// The game has stood still, so timers on clocks that are not driven fire only once.
    pub is_stall: bool,
    /// It only carries out what was asked for, and writes nothing else.
    pub is_brief: bool,
    /// The host lays shakes, later in the frame.
    pub leaves_shakes: bool,
}

#[derive(Clone, Default)]
pub struct Hosted {
    pub manner: Manner,
    /// The starts that patience has put off in this update.
    postponed: Vec<Id<Animation>>,
    /// Those that are [`Flags::LATE`].
    late: Vec<AnimId>,
    /// A host has been shown every owner, and so reports those that say it will. A copy of the engine starts without this.
    pub knows_owners: bool,
    /// It came from a save in which a host's drive is the speed of `MAIN`.
    pub has_driven_speed: bool,
}

impl Engine {
    /// It is a constant without the feature, which leaves what depends on it out of the build.
    #[inline]
    pub(super) fn manner(&self) -> Manner {
        if cfg!(feature = "host") { self.host.manner } else { Manner::default() }
    }

    /// Whether a host tells it of every loss of an owner that it does not poll for.
    #[inline]
    pub(super) const fn hears_of_owners(&self) -> bool {
        cfg!(feature = "host") && self.host.knows_owners
    }

    /// Holds what has been played or restarted since the last update, until this one has come to the end of its step.
    /// What `follow` asks for is not held, because it has to keep up with its goal. Nor is what carries a value on.
    #[cfg(feature = "host")]
    pub fn hold_new(&mut self) {
        let mut late = core::mem::take(&mut self.host.late);
        let restarts = self.controls.iter().filter(|control| matches!(control.request, super::Request::Restart));
        let asked = self.starts.iter().copied().chain(restarts.map(|control| control.animation));
        let new =
            asked.filter(|&it| !self.animations[it].is(Flags::FOLLOWS | Flags::TENTATIVE) && !self.carries_on(it));
        late.extend(new.map(|it| self.animations[it].id));
        self.host.late = late;
        self.set_late(true);
    }

    /// Whether it goes on from where an animation that has just been stopped has left a value. That one has no part in
    /// this step, so with neither the value would stand still.
    #[cfg(feature = "host")]
    fn carries_on(&self, animation: Id<Animation>) -> bool {
        let (mut carries_on, delay) = (false, self.animations[animation].delay);
        self.visit_legs(RingId::root(animation), (delay, 0), &mut |start, _, leg| {
            let holder = self.tables[leg].slot.and_then(|slot| self.slots[slot].holder);
            let old = holder.map(|holder| &self.animations[self.animation_of(holder)]);
            carries_on |= start == 0
                && old.is_some_and(|old| old.pending > 0 && !old.status().is_active())
                && !self.tables.look(leg, |track| track.facts().has_start);
        });
        carries_on
    }

    /// Lets them begin. False if there were none.
    #[inline]
    pub(super) fn release_new(&mut self) -> bool {
        let has_late = cfg!(feature = "host") && !self.host.late.is_empty();
        if has_late {
            self.set_late(false);
            self.host.late.clear();
        }
        has_late
    }

    fn set_late(&mut self, is_late: bool) {
        for index in 0..self.host.late.len() {
            if let Some(animation) = self.animations.find(self.host.late[index]) {
                self.animations[animation].flags.set(Flags::LATE, is_late);
                self.set_held(animation, self.animations[animation].is(Flags::HELD));
            }
        }
    }

    /// Puts a start off until the next update, if this one is patient and the animation lacks something that it needs now.
    #[inline]
    pub(super) fn postpone(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        cfg!(feature = "host")
            && self.animations[animation].id <= self.host.manner.patient_until
            && self.postpone_if_early(animation, world)
    }

    fn postpone_if_early(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let it = &self.animations[animation];
        let counts = !self.host.manner.is_instant;
        if counts && it.is(Flags::POSTPONED) || it.status() != Status::Running {
            return false;
        }
        let (mut needed, delay) = (core::mem::take(&mut self.layers.singles), it.delay);
        self.visit_legs(RingId::root(animation), (delay, 0), &mut |start, _, leg| {
            needed.extend((start == 0 || self.aim(leg).prefills()).then_some(leg));
        });
        let is_early = needed.drain(..).any(|leg| !self.on_track(leg, world, |track, world| track.has_target(world)));
        self.layers.singles = needed;
        if !is_early && self.owners_exist(animation, world) {
            return false;
        }
        self.animations[animation].flags |= Flags::STARTING | if counts { Flags::POSTPONED } else { Flags::empty() };
        self.host.postponed.push(animation);
        true
    }

    /// Ends what a host has asked of one update.
    #[inline]
    pub(super) fn end_manner(&mut self) {
        if cfg!(feature = "host") {
            self.host.manner = Manner::default();
            self.starts.extend(self.host.postponed.drain(..));
            self.release_new();
        }
    }

    #[inline]
    pub(super) fn write_if_brief(&mut self, animation: Id<Animation>, world: World<'_>) {
        if self.manner().is_brief {
            self.write_own(animation, world);
        }
    }

    /// What a long frame does to a timer now.
    #[inline]
    pub(super) fn lag(&self, animation: Id<Animation>) -> Option<Lag> {
        let it = &self.animations[animation];
        let is_driven = || {
            self.clocks.lineage(it.clock).any(|it| matches!(self.clocks[it].handle, Some(Clock::MAIN | Clock::FRAME)))
        };
        match it.lag? {
            Lag::CatchUp if self.manner().is_stall && !is_driven() => Some(Lag::KeepPhase),
            lag => Some(lag),
        }
    }
}

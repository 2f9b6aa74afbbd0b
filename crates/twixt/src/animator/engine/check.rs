//! The invariants between the stores, which the tests check after every step.

use super::Engine;
use crate::Status;
use crate::animator::stores::{Flags, LegFlags, RingId};
use crate::time::NEVER;

impl Engine {
    /// Returns how many animations it holds, ended and tentative ones included.
    pub fn check(&self) -> usize {
        self.animations.check();
        self.tables.check();
        let (mut legs, mut members) = (0, 0);
        for animation in self.animations.iter() {
            let (it, root) = (&self.animations[animation], RingId::root(animation));
            let controls = self.controls.iter().filter(|control| control.animation == animation).count();
            assert_eq!(it.pending as usize, controls, "{:?} has lost count of its requests", it.id);
            let mut is_resting = false;
            self.visit_legs(root, (0, 0), &mut |_, _, leg| {
                let it = &self.tables[leg];
                assert!(self.animation_of(leg) == animation, "a leg is in the wrong animation");
                let holds = it.slot.is_none_or(|slot| self.slots[slot].holder == Some(leg)) || it.is(LegFlags::ON_TOP);
                assert!(holds || !self.tables.is_moving(leg), "a leg moves what it does not hold");
                (legs, is_resting) = (legs + 1, is_resting || it.is(LegFlags::RESTING));
            });
            members += self.lists(animation).count();
            if self.frame.is_open
                || it.pending > 0
                || it.is(Flags::STARTING | Flags::TENTATIVE)
                || !self.calls.is_empty()
            {
                continue;
            }
            let is_needed = it.is(Flags::KEEP) || is_resting || self.landing(animation).is_some();
            assert!(it.status().is_active() || is_needed, "{:?} was not freed", it.id);
            let waits = it.is(Flags::READY) || self.is_queued(animation);
            assert!(it.is(Flags::HELD) == waits || !it.status().is_active(), "{:?} is out of turn", it.id);
            assert!(it.status().is_active() || !it.is(Flags::HEARD), "{:?} has ended unheard", it.id);
            let next = self.animations.next(root, it.timing()).0;
            let is_queued =
                it.due <= next.max(self.clocks.time(it.clock)) && self.clocks.has_entry(it.clock, it.due, it.id);
            assert!(it.status() != Status::Running || next == NEVER || is_queued, "{:?} is not in its queue", it.id);
        }
        assert_eq!((legs, members), (self.tables.legs.len(), self.groups.len()), "legs or members have leaked");
        assert_eq!(self.slots.iter().count(), self.slots.len(), "a slot has no legs and no parts");
        self.animations.len()
    }
}

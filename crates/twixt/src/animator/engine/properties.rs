//! Finding the slot of a property, and the legs on it.

use super::Engine;
use crate::animator::stores::{Animation, Id, Leg, LegFlags, Slot};
use crate::animator::typed::Track;
use crate::property::{Named, Prefix};

impl Engine {
    #[inline]
    pub fn animation_of(&self, leg: Id<Leg>) -> Id<Animation> {
        self.animations.owner_of(self.tables[leg].ring)
    }

    /// The slot of the whole that a prefix of `property` names.
    fn find_prefix(&self, property: &dyn Named, prefix: Prefix) -> Option<Id<Slot>> {
        self.slots.find(property.print_of(prefix), |slot| {
            let depth = |track: &dyn Track| track.property()?.depth_of(prefix, property);
            self.tables.look(self.slots.witness(slot), depth) == Some(self.slots.wholes(slot).count())
        })
    }

    pub fn find_slot(&self, property: &dyn Named) -> Option<Id<Slot>> {
        self.find_prefix(property, property.whole_path())
    }

    /// The nearest slot that there is to a property: its own, or that of a whole. Then, whether it is its own.
    pub fn find_nearest(&self, property: &dyn Named) -> Option<(Id<Slot>, bool)> {
        let mut nearest = None;
        let path = property.walk(&mut |prefix| nearest = self.find_prefix(property, prefix).or(nearest));
        self.find_prefix(property, path).map(|slot| (slot, true)).or(nearest.map(|whole| (whole, false)))
    }

    /// The slot of a track's property, if its newest leg was written the same way. That spares comparing their paths.
    #[inline]
    pub(super) fn find_twin(&self, print: u32, track: &dyn Track) -> Option<Id<Slot>> {
        self.slots.find(print, |slot| self.newest_leg(slot).is_some_and(|leg| self.tables.is_twin(leg, track)))
    }

    /// Finds or makes the slot of a track's property, which must then be given a leg.
    pub(super) fn slot_for(&mut self, track: &dyn Track) -> Option<Id<Slot>> {
        let property = track.property()?;
        self.find_twin(property.print(), track).or_else(|| {
            let mut prefixes = core::mem::take(&mut self.layers.prefixes);
            let path = property.walk(&mut |prefix| prefixes.push(prefix));
            prefixes.push(path);
            let found =
                (0..prefixes.len()).rev().find_map(|at| Some((at + 1, self.find_prefix(property, prefixes[at])?)));
            let (known, mut slot) = found.map_or((0, None), |(known, slot)| (known, Some(slot)));
            for prefix in prefixes.drain(..).skip(known) {
                slot = Some(self.slots.insert(property.print_of(prefix), slot));
            }
            self.layers.prefixes = prefixes;
            slot
        })
    }

    pub(super) fn join_slot(&mut self, leg: Id<Leg>, slot: Id<Slot>) {
        let first = self.tables.legs.link(self.slots[slot].legs, leg);
        self.slots[slot].legs = Some(if self.tables[leg].is(LegFlags::ON_TOP) { leg } else { first });
        self.tables[leg].slot = Some(slot);
    }

    /// The slot is left for the caller to release.
    pub(super) fn leave_slot(&mut self, leg: Id<Leg>) -> Option<Id<Slot>> {
        let slot = self.tables[leg].slot.take()?;
        self.slots[slot].legs = self.tables.legs.unlink(self.slots[slot].legs, leg);
        self.slots[slot].holder.take_if(|holder| *holder == leg);
        Some(slot)
    }

    /// The last one that was played there, if any does not sit on top. Otherwise the oldest that does.
    #[inline]
    pub(super) fn newest_leg(&self, slot: Id<Slot>) -> Option<Id<Leg>> {
        self.slots[slot].legs.map(|first| self.tables[first].links[0])
    }

    /// The one before it on its slot.
    pub(super) fn older_leg(&self, leg: Id<Leg>) -> Option<Id<Leg>> {
        (self.slots[self.tables[leg].slot?].legs != Some(leg)).then_some(self.tables[leg].links[0])
    }

    /// From the newest on.
    pub(super) fn older_legs(&self, leg: Id<Leg>) -> impl Iterator<Item = Id<Leg>> {
        core::iter::successors(self.older_leg(leg), |&leg| self.older_leg(leg))
    }

    pub(super) fn newer_leg(&self, leg: Id<Leg>) -> Option<Id<Leg>> {
        self.tables.legs.after(self.slots[self.tables[leg].slot?].legs, leg)
    }

    pub fn legs_on(&self, slot: Id<Slot>) -> impl Iterator<Item = Id<Leg>> {
        self.tables.legs.list(self.slots[slot].legs)
    }

    /// Those on a slot, on its parts and on its wholes.
    pub fn legs_around(&self, slot: Id<Slot>) -> impl Iterator<Item = Id<Leg>> {
        self.slots.overlaps(slot).flat_map(|slot| self.legs_on(slot))
    }

    /// Visits the legs that one animation has on one slot, given any of them. They are neighbours in its list.
    pub(super) fn each_sibling(&mut self, mut leg: Id<Leg>, visit: &mut dyn FnMut(&mut Self, Id<Leg>)) {
        let animation = self.animation_of(leg);
        let is_sibling =
            |this: &Self, leg: Id<Leg>| this.animation_of(leg) == animation && !this.tables[leg].is(LegFlags::ON_TOP);
        while let Some(older) = self.older_leg(leg).filter(|&older| is_sibling(self, older)) {
            leg = older;
        }
        let mut next = Some(leg);
        while let Some(leg) = next {
            next = self.newer_leg(leg).filter(|&newer| is_sibling(self, newer));
            visit(self, leg);
        }
    }
}

#[cfg(feature = "host")]
impl Engine {
    /// Makes the slots anew, for properties whose keys have changed.
    pub fn reseat_all(&mut self) {
        // Each slot's legs in the order that they joined it: those on top are listed from the newest on.
        let mut legs = alloc::vec::Vec::new();
        for slot in self.slots.iter() {
            let latest =
                self.slots.wholes(slot).fold(self.slots[slot].played, |latest, it| latest.max(self.slots[it].played));
            let (first, holder) = (legs.len(), self.slots[slot].holder);
            legs.extend(self.legs_on(slot).map(|leg| (leg, holder == Some(leg), latest)));
            let on_top = legs[first..].iter().take_while(|it| self.tables[it.0].is(LegFlags::ON_TOP)).count();
            legs[first..first + on_top].reverse();
        }
        self.slots = Default::default();
        legs.into_iter().for_each(|(leg, holds, played)| self.reseat(leg, holds, played));
    }

    fn reseat(&mut self, leg: Id<Leg>, holds: bool, played: u64) {
        let Some(slot) = self.slot_for(&*self.export(leg)) else { return };
        self.join_slot(leg, slot);
        self.slots[slot].played = self.slots[slot].played.max(played);
        if let Some(old) = holds.then(|| self.slots[slot].holder.replace(leg)).flatten() {
            self.halt(old);
        }
    }
}

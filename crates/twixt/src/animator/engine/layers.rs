//! What sits on top of other values: additive legs, and then shakes.
//!
//! Whenever the game can look, a field has their offsets *laid* on it. While the engine works on the field they are
//! *lifted* off, which gives back the very bits that were there, so nothing depends on how often that happens. An
//! additive leg's offset is *committed*, and so stays, at the end of each pass and wherever the game writes the field.

use alloc::vec::Vec;
use core::any::Any;

use super::{Engine, World};
use crate::animator::stores::{Animation, Id, Layer, Leg, LegFlags, RingFlags, RingId, Slot, Slots};
use crate::animator::typed::StandIn;
use crate::property::Prefix;
use crate::property::access::Touch;
use crate::time::Position;

#[derive(Default)]
pub struct Layers {
    /// How many additive legs there are.
    pub adders: usize,
    /// Slots whose additive legs are lifted, along with those of their parts. One with a setter has a stand-in.
    lifted: Vec<(Id<Slot>, Option<StandIn>)>,

    /// Lists that mean nothing between uses, and are only kept for their memory.
    stack: Vec<Id<Leg>>,
    pub singles: Vec<Id<Leg>>,
    pub prefixes: Vec<Prefix>,
}

/// Only a panic leaves anything lifted where a snapshot can be taken.
impl Clone for Layers {
    fn clone(&self) -> Self {
        let lifted = self.lifted.iter().map(|lifted| (lifted.0, None)).collect();
        Self { adders: self.adders, lifted, ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.adders = source.adders;
        self.lifted.clear();
        self.lifted.extend(source.lifted.iter().map(|lifted| (lifted.0, None)));
    }
}

impl Layers {
    /// Where a slot's value is: in the game's state, or in a stand-in.
    #[inline]
    pub fn place<'a>(&'a mut self, slots: &Slots, slot: Option<Id<Slot>>, world: &'a mut dyn Any) -> &'a mut dyn Any {
        let lifted = slot.filter(|_| !self.lifted.is_empty()).and_then(|slot| slots[slot].lifted);
        match lifted.and_then(|lifted| self.lifted[lifted.index()].1.as_deref_mut()) {
            Some(stand_in) => stand_in,
            None => world,
        }
    }
}

impl Engine {
    /// Visits the additive legs under way on a slot and its parts, in the order that they are laid, or the reverse.
    fn each_adder(&mut self, top: Id<Slot>, is_reversed: bool, visit: &mut dyn FnMut(&mut Self, Id<Leg>)) {
        let (mut stack, mut next) = (core::mem::take(&mut self.layers.stack), Some(top));
        while let Some(slot) = next {
            let (first, on_top) =
                (stack.len(), self.legs_on(slot).take_while(|&leg| self.tables[leg].is(LegFlags::ON_TOP)));
            stack.extend(on_top.filter(|&leg| self.is_adder(leg) && self.tables[leg].is(LegFlags::INSIDE)));
            stack[first..].reverse();
            next = self.slots.next_part(top, slot);
        }
        if is_reversed {
            stack.reverse();
        }
        stack.drain(..).for_each(|leg| visit(self, leg));
        self.layers.stack = stack;
    }

    /// The outermost slot with legs that a slot is in. All that may overlap it is in there.
    fn top_of(&self, slot: Id<Slot>) -> Id<Slot> {
        self.slots.wholes(slot).filter(|&whole| self.slots[whole].legs.is_some()).last().unwrap_or(slot)
    }

    /// Comes before the engine reads or writes a slot.
    #[inline]
    pub(super) fn lift_around(&mut self, slot: Option<Id<Slot>>, world: World<'_>) {
        if let (1.., Some(slot)) = (self.layers.adders, slot) {
            self.lift(self.top_of(slot), world);
        }
    }

    fn lift(&mut self, top: Id<Slot>, world: World<'_>) {
        let Slot { lifted: None, legs: Some(first), .. } = self.slots[top] else { return };
        let setter = self.tables.sort(first).setter.filter(|_| self.tables[first].is(LegFlags::ON_TOP));
        let is_alone = !self.slots[top].has_parts();
        let stand_in = (is_alone
            && setter.is_some()
            && self.legs_on(top).all(|leg| self.tables.sort(leg).setter == setter))
        .then(|| {
            self.frame.suspect = Some(first);
            self.tables.edit(first, |track| track.stand_in(world, Touch::Look, &mut self.spares))
        });
        self.frame.suspect = None;
        self.slots[top].lifted = Some(Id::new(self.layers.lifted.len()));
        self.layers.lifted.push((top, stand_in.flatten()));
        self.each_adder(top, true, &mut |this, leg| {
            // What the game has written has the offset in it, for good.
            if this.on_track(leg, world, |track, world| track.lift(world)) {
                this.bank(leg, world);
            }
        });
    }

    /// Lifts around every additive leg that moves, or that a control has halted and not yet committed.
    pub(super) fn lift_moving(&mut self, world: World<'_>) {
        for table in 0..self.tables.tables.len() {
            let it = &self.tables.tables[table];
            for row in 0..if it.sort.layer == Layer::Adds { it.zones()[1] } else { 0 } {
                self.lift_around(self.tables[self.tables.tables[table].leg(row)].slot, world);
            }
        }
        for index in 0..self.controls.len() {
            let root = RingId::root(self.controls[index].animation);
            if self.animations[root].is(RingFlags::ADDS) {
                self.each_leg(root, &mut |this, leg| this.lift_around(this.tables[leg].slot, world));
            }
        }
    }

    /// Comes before the game can look.
    #[inline]
    pub(super) fn lay_adders(&mut self, world: World<'_>) {
        while let Some(&(top, _)) = self.layers.lifted.last() {
            self.lay(top, self.layers.lifted.len() - 1, world);
            self.layers.lifted.pop();
        }
    }

    /// A slot that has been freed since it was lifted no longer has that `place` in the list.
    fn lay(&mut self, top: Id<Slot>, place: usize, world: World<'_>) {
        if self.slots[top].lifted != Some(Id::new(place)) {
            return;
        }
        let mut last = self.slots[top].legs;
        self.each_adder(top, false, &mut |this, leg| {
            let at = this.position(leg);
            // A slot is only lifted twice if its top has changed since.
            this.on_track(leg, world, |track, world| (track.lift(world), track.lay(world, at, 1.0)));
            last = Some(leg);
        });
        self.slots[top].lifted = None;
        if let Some((stand_in, leg)) = self.layers.lifted[place].1.take().zip(last) {
            self.on_track(leg, world, |track, world| track.flush(world, &*stand_in));
            self.spares.give(stand_in);
        }
    }

    /// Comes before a leg is freed, as a stand-in needs one that is left to be written through.
    pub(super) fn flush(&mut self, leg: Id<Leg>, world: World<'_>) {
        if let Some((slot, Some(place))) = self.tables[leg].slot.map(|slot| (slot, self.slots[slot].lifted))
            && self.layers.lifted[place.index()].1.is_some()
            && self.legs_on(slot).all(|other| self.animation_of(other) == self.animation_of(leg))
        {
            self.lay(slot, place.index(), world);
        }
        if self.tables[leg].is(LegFlags::ON_TOP) && !self.is_adder(leg) {
            self.on_track(leg, world, |track, world| track.stir(world));
        }
    }

    /// Makes what an additive leg has added up to `at` stay. A shake is left as it is.
    pub(super) fn commit(&mut self, leg: Id<Leg>, at: Position, world: World<'_>) {
        if self.is_adder(leg) {
            self.lift_around(self.tables[leg].slot, world);
            self.on_track(leg, world, |track, world| (track.reach(at), track.add(world)));
            self.bank(leg, world);
        }
    }

    /// Takes off what an additive leg that goes there and back has added, and leaves it at its start.
    #[cfg(feature = "serde")]
    pub(super) fn take_back(&mut self, leg: Id<Leg>, world: World<'_>) {
        self.tables.hold(leg, 0, false);
        self.tables[leg].flags.remove(LegFlags::MIRRORED);
        self.commit(leg, self.position(leg), world);
    }

    /// Commits the additive legs that overlap a slot, as far as they have come.
    #[inline]
    pub(super) fn commit_around(&mut self, slot: Id<Slot>, world: World<'_>) {
        if self.layers.adders > 0 {
            self.each_adder(self.top_of(slot), false, &mut |this, leg| {
                let is_in =
                    |part: Id<Slot>, whole: Id<Slot>| part == whole || this.slots.wholes(part).any(|it| it == whole);
                if this.tables[leg].slot.is_some_and(|own| is_in(own, slot) || is_in(slot, own)) {
                    this.commit(leg, this.position(leg), world);
                }
            });
        }
    }

    /// Shifts the routes of an animation that has been stopped by what was added while it moved, in case it comes back.
    pub(super) fn commit_under(&mut self, animation: Id<Animation>, world: World<'_>) {
        if self.layers.adders > 0 {
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                if let Some(slot) = this.tables[leg].slot.filter(|&slot| this.slots[slot].holder == Some(leg)) {
                    this.commit_around(slot, world);
                }
            });
        }
    }

    /// For an additive leg whose offset is in the field: moves the routes of the animations that hold that by as much.
    fn bank(&mut self, leg: Id<Leg>, world: World<'_>) {
        let (Some(slot), mut adder) = (self.tables[leg].slot, None) else { return };
        let mut next = Some(slot);
        while let Some(other) = next {
            if let Some(holder) = self.slots[other].holder
                && self.is_on_its_way(holder)
            {
                let adder = adder.get_or_insert_with(|| self.export(leg));
                // Shifting a part adds to the rest of the whole too, so that is put back.
                let whole = (other != slot).then(|| adder.stand_in(world, Touch::Change, &mut self.spares)).flatten();
                self.each_sibling(holder, &mut |this, leg| {
                    this.on_track(leg, world, |track, world| track.shift(world, &mut |world| adder.add(world)));
                });
                if let Some(whole) = whole {
                    adder.flush(world, &*whole);
                    self.spares.give(whole);
                }
            }
            next = self.slots.next_overlap(slot, other);
        }
        self.tables.edit(leg, |track| track.bank());
    }

    /// Whether a holder's animation has more to write to that property.
    fn is_on_its_way(&mut self, holder: Id<Leg>) -> bool {
        let (it, mut has_more) = (&self.animations[self.animation_of(holder)], self.tables.is_moving(holder));
        if !has_more && (it.status().is_active() || it.pending > 0) {
            self.each_sibling(holder, &mut |this, leg| {
                has_more |= this.tables[leg].is(LegFlags::INSIDE) || this.is_ahead(leg)
            });
        }
        has_more
    }

    /// Comes when an animation enters a leg on top. One that only waits to shake costs a frame nothing.
    pub fn list_shakes(&mut self, animation: Id<Animation>) {
        let id = self.animations[animation].id;
        if let Err(mut place) = self.shakes.binary_search_by_key(&id, |shake| shake.0) {
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                if this.tables[leg].is(LegFlags::ON_TOP) && this.tables.sort(leg).layer == Layer::Shakes {
                    this.shakes.insert(place, (id, leg));
                    place += 1;
                }
            });
        }
    }

    /// Takes the offsets of shakes off, from the last on.
    pub fn unshake(&mut self, world: World<'_>) {
        for index in (0..self.shakes.len()).rev() {
            let (id, leg) = self.shakes[index];
            if self.animations.find(id).is_some() {
                self.on_track(leg, world, |track, world| track.lift(world));
            }
        }
    }

    /// Marks the targets of shakes that have been taken off for good as changed.
    #[cfg(feature = "host")]
    pub fn stir_shakes(&mut self, world: World<'_>) {
        self.shakes.retain(|shake| self.animations.find(shake.0).is_some());
        (0..self.shakes.len()).for_each(|it| self.on_track(self.shakes[it].1, world, |track, world| track.stir(world)));
    }

    /// Puts them on top of everything else, in the order of `play`. One that is paused holds its offset.
    #[inline]
    pub fn shake(&mut self, world: World<'_>) {
        self.shakes.retain(|shake| self.animations.find(shake.0).is_some());
        let (scale, mut first, mut kept) = (self.shake_scale(), 0, 0);
        for index in 0..self.shakes.len() {
            let (leg, at) = (self.shakes[index].1, self.position(self.shakes[index].1));
            let (it, status) = (&self.tables[leg], self.animations[self.animation_of(leg)].status());
            let is_on = status.is_active() && it.is(LegFlags::INSIDE) && it.loss().is_none() && scale.to_bits() != 0;
            self.on_track(
                leg,
                world,
                |track, world| if is_on { track.lay(world, at, scale) } else { track.stir(world) },
            );
        }
        while let Some(&(id, _)) = self.shakes.get(first) {
            let own = first..first + self.shakes[first..].iter().take_while(|shake| shake.0 == id).count();
            first = own.end;
            if self.shakes[own.clone()].iter().any(|shake| self.tables[shake.1].is(LegFlags::INSIDE)) {
                self.shakes.copy_within(own.clone(), kept);
                kept += own.len();
            }
        }
        self.shakes.truncate(kept);
    }
}

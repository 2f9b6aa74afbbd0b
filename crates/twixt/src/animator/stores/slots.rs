//! The store of slots. A slot is the one record of a property, and slots form a tree of wholes and their parts.
//!
//! Invariant: every slot has legs or parts. So some leg at or below it can say what its path and keys are.

use core::iter::successors;
use core::ops::{Index, IndexMut};

use super::slab::{Keyed, Linked, Moves};
use super::{Id, Leg, Map, clone_fields};

#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// Those that sit on top come first, from the newest on. The rest follow from the oldest on.
    pub legs: Option<Id<Leg>>,
    /// The leg that claimed it last, which need not be moving.
    pub holder: Option<Id<Leg>>,
    /// When the latest animation to claim it was played. It outlives the holder, to turn older legs away.
    pub played: u64,
    /// Its place among the slots whose additive legs are lifted off.
    pub lifted: Option<Id<()>>,
    print: u32,
    whole: Option<Id<Slot>>,
    parts: Option<Id<Slot>>,
    siblings: [Id<Slot>; 2],
}

impl Slot {
    #[inline]
    pub const fn has_parts(&self) -> bool {
        self.parts.is_some()
    }
}

const fn spread(print: u32) -> u64 {
    (print as u64) << 32 | print as u64
}

impl Keyed for Slot {
    fn hash(&self) -> u64 {
        spread(self.print)
    }
}

impl Linked for Slot {
    fn links(&self) -> [Id<Self>; 2] {
        self.siblings
    }

    fn links_mut(&mut self) -> &mut [Id<Self>; 2] {
        &mut self.siblings
    }
}

#[derive(Default)]
pub struct Slots {
    all: Map<Slot>,
}

clone_fields!([] Slots { all });

impl Slots {
    /// A print only narrows the search. `is_it` compares the keys.
    #[inline]
    pub fn find(&self, print: u32, mut is_it: impl FnMut(Id<Slot>) -> bool) -> Option<Id<Slot>> {
        self.all.find(spread(print), |slot| self[slot].print == print && is_it(slot))
    }

    /// It must be given a leg or a part before the next search.
    pub fn insert(&mut self, print: u32, whole: Option<Id<Slot>>) -> Id<Slot> {
        let slot = self.all.slab.insert(Slot { print, whole, ..Slot::default() });
        self.all.list(slot);
        if let Some(whole) = whole {
            self[whole].parts = Some(self.all.slab.link(self[whole].parts, slot));
        }
        slot
    }

    /// Frees a slot if nothing uses it, and then likewise its wholes.
    #[inline]
    pub fn release(&mut self, mut slot: Id<Slot>) {
        while let Slot { legs: None, parts: None, whole, .. } = self[slot] {
            if let Some(whole) = whole {
                self[whole].parts = self.all.slab.unlink(self[whole].parts, slot);
            }
            self.all.unlist(slot);
            self.all.slab.remove(slot);
            let Some(whole) = whole else { return };
            slot = whole;
        }
    }

    /// The last leg on a slot, or else on one of its parts.
    #[inline]
    pub fn witness(&self, slot: Id<Slot>) -> Id<Leg> {
        let mut downwards = successors(Some(slot), |&slot| self[slot].parts);
        downwards.find_map(|slot| self[slot].legs).expect("every slot has legs or parts")
    }

    /// The wholes around a slot, from the nearest on.
    #[inline]
    pub fn wholes(&self, slot: Id<Slot>) -> impl Iterator<Item = Id<Slot>> {
        successors(self[slot].whole, |&whole| self[whole].whole)
    }

    /// The slot after `at` in a walk over all the parts of `top`, in which a whole comes before its parts.
    pub fn next_part(&self, top: Id<Slot>, mut at: Id<Slot>) -> Option<Id<Slot>> {
        let mut next = self[at].parts;
        while next.is_none() && at != top {
            let whole = self[at].whole?;
            (next, at) = (self.all.slab.after(self[whole].parts, at), whole);
        }
        next
    }

    /// A slot, and then all its parts.
    pub fn with_parts(&self, top: Id<Slot>) -> impl Iterator<Item = Id<Slot>> {
        successors(Some(top), move |&at| self.next_part(top, at))
    }

    /// The slot after `at` in a walk over all that overlap `slot`: itself, its parts, and then its wholes.
    pub fn next_overlap(&self, slot: Id<Slot>, at: Id<Slot>) -> Option<Id<Slot>> {
        match self.wholes(slot).any(|whole| whole == at) {
            true => self[at].whole,
            false => self.next_part(slot, at).or(self[slot].whole),
        }
    }

    pub fn overlaps(&self, slot: Id<Slot>) -> impl Iterator<Item = Id<Slot>> {
        successors(Some(slot), move |&at| self.next_overlap(slot, at))
    }

    pub const fn len(&self) -> usize {
        self.all.slab.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<Slot>> {
        self.all.slab.ids().filter(|&slot| self[slot].legs.is_some() || self[slot].has_parts())
    }

    /// Closes the gaps that freed slots have left, and mends what refers to them in `all_legs`.
    pub fn pack(&mut self, legs: &Moves<Leg>, all_legs: &mut [Leg]) {
        let moves = self.all.pack();
        for slot in self.all.slab.items_mut() {
            legs.fix(slot.legs.iter_mut().chain(&mut slot.holder));
            moves.fix(slot.siblings.iter_mut().filter(|_| slot.whole.is_some()));
            moves.fix(slot.whole.iter_mut().chain(&mut slot.parts));
        }
        moves.fix(all_legs.iter_mut().flat_map(|leg| &mut leg.slot));
        self.all.slab.end_packing(moves);
    }

    pub fn shrink_to_fit(&mut self) {
        self.all.shrink_to_fit();
    }
}

impl Index<Id<Slot>> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, slot: Id<Slot>) -> &Slot {
        &self.all[slot]
    }
}

impl IndexMut<Id<Slot>> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: Id<Slot>) -> &mut Slot {
        &mut self.all[slot]
    }
}

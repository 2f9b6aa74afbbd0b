//! The store of who wants and who holds each property. It knows nothing of time or values.
//!
//! It keeps hashes, so a search gives candidates, whose keys the caller must compare.
//!
//! Invariant: a track that is in any of its lists is listed by its property.

mod families;

use alloc::vec::Vec;

use super::storage::{BySlot, Records, Rings, Slot, clone_fields};
use crate::property::{Identity, Named, mix};
use families::Families;

/// Where tracks that overlap a property may be.
pub enum Candidate {
    Track(Slot),
    /// Any track of this family, whose members have keys.
    Family(u64),
}

#[derive(Default)]
pub struct Claims {
    /// Holders lead.
    by_property: Rings<Slot>,
    /// The tracks whose keys have several words: by their first word, by their first two, and so on.
    by_prefix: Vec<Rings<Slot>>,
    families: Families,
    /// For a track that a sibling has taken the property from, that sibling's node.
    covers: Records<u32>,
    by_coverer: Rings<Slot>,
    /// Lone tracks that are due to begin on a paused clock, by property and clock.
    stalled: Rings<Slot>,
}

clone_fields!([] Claims { by_property, by_prefix, families, covers, by_coverer, stalled });

impl Claims {
    #[cfg_attr(feature = "std", inline(always))]
    pub fn insert(&mut self, slot: Slot, identity: Identity, property: &dyn Named) {
        self.families.note(identity.family, property);
        self.by_property.insert(slot, identity.print);
        if identity.words > 1 && property.has_keyed_step() {
            self.list_prefixes(slot, identity, property);
        }
    }

    fn list_prefixes(&mut self, slot: Slot, identity: Identity, property: &dyn Named) {
        self.by_prefix.resize_with(self.by_prefix.len().max(identity.words as usize - 1), Rings::default);
        for (words, rings) in (1..identity.words).zip(&mut self.by_prefix) {
            rings.insert(slot, identity.family.wrapping_add(property.words(words).hash));
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, slot: Slot) {
        self.by_property.remove(slot);
        self.by_prefix.iter_mut().for_each(|rings| rings.remove(slot));
        self.stalled.remove(slot);
        self.uncover(slot);
    }

    /// Whether the track has a property.
    #[inline(always)]
    pub fn contains(&self, slot: Slot) -> bool {
        self.by_property.contains(slot)
    }

    #[inline(always)]
    pub fn holds(&self, slot: Slot) -> bool {
        self.by_property.leads(slot)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_holds(&mut self, slot: Slot, holds: bool) {
        self.by_property.set_leads(slot, holds);
        if holds {
            self.stalled.remove(slot);
        }
    }

    /// The tracks that may hold the very property that this one has.
    #[inline(always)]
    pub fn rivals(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.by_property.leaders_beside(slot)
    }

    /// The tracks that may have this very property.
    pub fn on(&self, identity: &Identity) -> impl Iterator<Item = Slot> {
        self.by_property.find(identity.print, false)
    }

    /// Whether a whole or a part of the family that `family` gives has ever been animated.
    #[inline(always)]
    pub fn has_kin(&self, family: impl FnOnce() -> u64) -> bool {
        self.families.any_kin() && self.families.has_kin(family())
    }

    /// Visits what may overlap a property, perhaps twice, until `visit` returns true. With `holders` it may skip others.
    pub fn any_near(&self, property: &dyn Named, holders: bool, visit: &mut dyn FnMut(Candidate) -> bool) -> bool {
        let under =
            |rings: &Rings<Slot>, family: u64, words: u32, holders: bool, visit: &mut dyn FnMut(Candidate) -> bool| {
                rings
                    .find(family.wrapping_add(property.words(words).hash), holders)
                    .any(|slot| visit(Candidate::Track(slot)))
            };
        let identity @ Identity { words: all, .. } = property.identity();
        under(&self.by_property, identity.family, all, holders, visit)
            || self.families.wholes(property).any(|(whole, is_keyed)| {
                // Where the whole's key ends is not known, so each start of this one is tried.
                (if is_keyed { 0 } else { all }..=all)
                    .any(|words| under(&self.by_property, whole, words, holders, visit))
            })
            || self.families.parts(identity.family).any(|(part, is_keyed)| {
                under(&self.by_property, part, all, holders, visit)
                    || is_keyed && all == 0 && visit(Candidate::Family(part))
                    || is_keyed
                        && self
                            .by_prefix
                            .get((all as usize).wrapping_sub(1))
                            .is_some_and(|rings| under(rings, part, all, false, visit))
            })
    }

    /// Notes that the node `by` of the animation `serial` has taken this track's property.
    pub fn cover(&mut self, slot: Slot, serial: u64, by: u32) {
        self.uncover(slot);
        self.covers.get_or_insert(slot, || by);
        self.by_coverer.insert(slot, mix(serial).wrapping_add(by.into()));
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn uncover(&mut self, slot: Slot) {
        if self.covers.remove(slot).is_some() {
            self.by_coverer.remove(slot);
        }
    }

    #[inline(always)]
    pub const fn any_covered(&self) -> bool {
        self.covers.len() > 0
    }

    #[inline(always)]
    pub fn coverer(&self, slot: Slot) -> Option<u32> {
        self.covers.get(slot).copied()
    }

    pub fn covered_by(&self, serial: u64, node: u32) -> impl Iterator<Item = Slot> {
        self.by_coverer.find(mix(serial).wrapping_add(node.into()), false)
    }

    pub fn stall(&mut self, slot: Slot, print: u64) {
        self.stalled.remove(slot);
        self.stalled.insert(slot, print);
    }

    pub fn stalled(&self, print: u64) -> impl Iterator<Item = Slot> {
        self.stalled.find(print, false)
    }

    pub fn by_slot(&mut self) -> impl Iterator<Item = &mut dyn BySlot> {
        let rings =
            [&mut self.by_property, &mut self.by_coverer, &mut self.stalled].into_iter().chain(&mut self.by_prefix);
        rings.map(|rings| rings as &mut dyn BySlot).chain([&mut self.covers as &mut dyn BySlot])
    }

    /// Checks the invariant, and gives the slots that have properties.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        for rings in [&self.by_property, &self.by_coverer, &self.stalled].into_iter().chain(&self.by_prefix) {
            assert!(rings.check().all(|slot| self.contains(slot)), "a listed track has no property");
        }
        assert!(self.covers.slots().eq(self.by_coverer.check()), "a cover is not listed");
        self.by_property.check()
    }
}

//! The kinds of property seen so far, for finding the wholes and parts of one.

use alloc::vec::Vec;

use super::Animator;
use super::lookup::Lookup;
use super::reuse::clone_fields;
use super::slots::Kind;
use crate::property::{Identity, Words};

#[derive(Clone, Copy)]
struct Family {
    /// That of its first member.
    identity: Identity,
    /// Whether another family is a whole or a part of it. Most have none, and skip the search.
    has_kin: bool,
}

#[derive(Default)]
pub struct Families {
    all: Vec<Family>,
    lookup: Lookup,
}

clone_fields!([] Families { all, lookup });

impl Families {
    /// Families past the 65,535th share an index, and have no kin.
    pub fn index_of(&mut self, identity: Identity) -> u16 {
        self.lookup.get(identity.family).or_else(|| self.add(identity)).unwrap_or(u16::MAX)
    }

    fn add(&mut self, identity: Identity) -> Option<u16> {
        let (index, mut has_kin) = (self.lookup.add(identity.family)?, false);
        for other in &mut self.all {
            let related = other.identity.inside(&identity).or(identity.inside(&other.identity)).is_some();
            (has_kin, other.has_kin) = (has_kin || related, other.has_kin || related);
        }
        self.all.push(Family { identity, has_kin });
        Some(index)
    }

    /// The identity of a family's member, from its print.
    pub fn identity(&self, family: u16, print: u64) -> Option<Identity> {
        self.all.get(usize::from(family)).map(|family| Identity { print, ..family.identity })
    }

    #[inline]
    pub fn has_kin(&self, family: u16) -> bool {
        self.all.get(usize::from(family)).is_some_and(|family| family.has_kin)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Whole,
    Same,
    Part,
}

impl<W> Animator<W> {
    /// The first words of the key of a lane or a track.
    pub(super) fn key_words(&self, slot: u32, limit: u32) -> Words {
        let entry = &self.slots[slot];
        if let Kind::Lane(_) = entry.kind {
            let (column, row) = self.lane(slot);
            return column.values.key_words(row, limit);
        }
        let track = self.players[entry.row].parts[entry.serial as usize].track.as_ref();
        track.map_or(Words::of((), 0), |track| track.key_words(limit))
    }

    /// Visits the lanes and tracks whose property overlaps `identity`, or just those that own theirs, until `visit`
    /// returns true. `key_words` hashes the start of its key.
    pub(super) fn any_overlap(
        &self,
        identity: &Identity,
        key_words: &dyn Fn(u32) -> Words,
        owners: bool,
        visit: &mut dyn FnMut(u32, Kinship) -> bool,
    ) -> bool {
        let listed = |print: u64, kinship: Kinship, visit: &mut dyn FnMut(u32, Kinship) -> bool| match owners {
            true => self.slots.owner(print).is_some_and(|slot| visit(slot, kinship)),
            false => self.slots.all(print).any(|slot| visit(slot, kinship)),
        };
        let Words { hash: key, count: words, .. } = key_words(u32::MAX);
        listed(identity.print, Kinship::Same, visit)
            || (0..).zip(&self.families.all).any(|(index, Family { identity: other, .. })| {
                match (identity.inside(other), other.inside(identity)) {
                    (Some(false), _) => listed(other.family.wrapping_add(key), Kinship::Whole, visit),
                    // Where the whole's key ends is not known, so each start of this one is tried.
                    (Some(true), _) => (other.words.min(1)..words)
                        .any(|limit| listed(other.family.wrapping_add(key_words(limit).hash), Kinship::Whole, visit)),
                    (_, Some(false)) => listed(other.family.wrapping_add(key), Kinship::Part, visit),
                    // The parts have keys of their own, which the index cannot be asked for.
                    (_, Some(true)) => self.members(index).any(|slot| {
                        (!owners || self.slots[slot].has(super::slots::flag::OWNER))
                            && self.key_words(slot, words).hash == key
                            && visit(slot, Kinship::Part)
                    }),
                    (None, None) => false,
                }
            })
    }

    fn members(&self, family: u16) -> impl Iterator<Item = u32> {
        let lanes = self.columns.iter().filter(move |column| column.family == family).flat_map(|column| &column.slots);
        let links = self.players.iter().flat_map(|player| &player.parts).map(|part| &part.link);
        lanes.chain(links.filter(move |&&link| self.slots.get(link).is_some_and(|slot| slot.home == family))).copied()
    }
}

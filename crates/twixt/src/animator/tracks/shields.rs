//! Writing one track, around the parts of its property that newer tracks have taken.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Place, Track, Tracks};
use crate::animator::storage::{Id, Slot, clone_fields};
use crate::animator::timeline::Pose;

/// A part of a track's property that a newer track has taken. Writes to the whole leave it as it is.
pub struct Shield<W: 'static> {
    /// Reaches the newer track's property.
    pub piece: Box<dyn Track<W>>,
    /// The newer track's node, if it is in the same timeline. The shield then holds only while that has begun, and is
    /// neither covered nor quiet.
    pub sibling: Option<u32>,
    /// The newer track is left out of saves, and so is this.
    pub transient: bool,
}

clone_fields!([W] Shield<W> { piece, sibling, transient });

impl<W> Tracks<W> {
    #[inline(always)]
    pub fn shields(&self, slot: Slot) -> &[Shield<W>] {
        self.shields.get(slot).map_or(&[], Vec::as_slice)
    }

    pub fn shields_mut(&mut self, slot: Slot) -> &mut Vec<Shield<W>> {
        self.shields.get_or_insert(slot, Vec::new)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn retain_shields(&mut self, slot: Slot, keep: impl FnMut(&Shield<W>) -> bool) {
        if let Some(shields) = self.shields.get_mut(slot) {
            shields.retain(keep);
        }
    }

    /// `holds` says whether a sibling's shield does. False if the target has gone.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn show(&mut self, world: &mut W, slot: Slot, pose: Pose, holds: impl Fn(u32) -> bool) -> bool {
        let Place { table, row } = self.places[slot.index()];
        let columns = &mut self.tables[table as usize].columns;
        let Some(shields) = self.shields.get_mut(slot) else { return columns.show(world, row as usize, pose) };
        shields
            .iter_mut()
            .filter(|shield| shield.sibling.is_none_or(&holds))
            .for_each(|shield| shield.piece.stash(world));
        let found = columns.show(world, row as usize, pose);
        shields.iter_mut().for_each(|shield| shield.piece.unstash(world));
        found
    }
}

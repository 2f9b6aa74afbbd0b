//! Forgetting the peak, so that a frame and a clone cost what is alive.

use alloc::vec::Vec;

use super::Scratch;
use crate::Animator;
use crate::animator::storage::BySlot;
use crate::animator::tracks::TableId;

/// How many empty tables wait for tracks like those that they had.
const SPARE_TABLES: usize = 128;

/// The stores that keep things by slot, but for `animations`.
macro_rules! by_slot {
    ($animator:ident) => {{
        let stores = $animator.claims.by_slot().chain($animator.callbacks.by_slot());
        #[cfg(feature = "std")]
        let stores = stores.chain($animator.scripts.by_slot());
        stores.chain([
            &mut $animator.tracks as &mut dyn BySlot,
            $animator.owners.by_slot(),
            $animator.history.by_slot(),
        ])
    }};
}

impl<W> Animator<W> {
    /// Gives back the memory that it does not need for what is playing now.
    ///
    /// An animator keeps its memory so that later frames need not allocate. Call this after a busy scene, if you want
    /// that memory for something else. Ids stay valid, and nothing moves differently.
    pub fn shrink_to_fit(&mut self) {
        // A callback's callers hold slots.
        if !self.agenda.is_open() {
            self.tidy(true);
            self.run.scratch = Scratch::default();
        }
        by_slot!(self).for_each(|store| store.shrink_to_fit());
        self.animations.shrink_to_fit();
        self.schedule.shrink_to_fit();
        self.agenda.shrink_to_fit();
        self.callbacks.drop_spares();
        self.run.chains.shrink_to_fit();
        [&mut self.run.by_hand, &mut self.run.owned, &mut self.run.overlays].into_iter().for_each(Vec::shrink_to_fit);
        [&mut self.run.parked, &mut self.run.owing].into_iter().for_each(Vec::shrink_to_fit);
    }

    /// Packs the slots and drops the empty tables, if they are mostly waste or `always`.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn tidy(&mut self, always: bool) {
        let (tables, fair) = (self.tracks.table_count(), 8 + 4 * self.animations.used());
        if always || tables > SPARE_TABLES + fair || tables.min(self.run.clocks_removed) > fair {
            self.run.clocks_removed = 0;
            let is_live = |clock| self.schedule.find(clock).is_some();
            self.tracks.drop_empty_tables(if always { 0 } else { SPARE_TABLES }, is_live);
            (0..self.tracks.table_count() as u32).for_each(|table| self.plan_scan(TableId(table)));
        }
        if always || self.animations.is_sparse() {
            self.pack();
        }
    }

    #[cold]
    fn pack(&mut self) {
        self.animations.pack(|from, to| by_slot!(self).for_each(|store| store.renumber(from, to)));
        by_slot!(self).for_each(|store| store.pack(self.animations.used()));
        (0..self.schedule.len()).for_each(|index| self.sweep(self.schedule.nth(index)));
    }
}

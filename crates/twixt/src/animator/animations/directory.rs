//! From a serial to a slot, for ids that have come through a file or whose animations have been moved.

use alloc::vec::Vec;

use crate::AnimId;
use crate::animator::id::Series;
use crate::animator::storage::{Slot, Sort, clone_fields};

#[derive(Default)]
pub struct Directory {
    /// In order. It holds every id that is alive, and some that are not.
    series: Vec<Series>,
    last: u64,
    /// Later ids know their slots, unless they have come through a file.
    last_moved: u64,
}

clone_fields!([] Directory { series, last, last_moved });

impl Directory {
    #[inline(always)]
    pub const fn last(&self) -> u64 {
        self.last
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn push(&mut self, id: AnimId, is_alive: impl Fn(AnimId) -> bool) {
        self.last = id.serial;
        if self.series.last_mut().is_some_and(|series| series.extend(id)) {
            return;
        }
        if self.series.len() == self.series.capacity() {
            self.prune(is_alive);
        }
        self.series.push(Series::of(id));
    }

    #[cold]
    fn prune(&mut self, is_alive: impl Fn(AnimId) -> bool) {
        self.series.retain_mut(|series| {
            let alive = core::iter::successors(Some(*series), Series::rest).find(|rest| is_alive(rest.first()));
            alive.map(|alive| *series = alive).is_some()
        });
        // With some slack, so that a steady number of animations soon stops allocating.
        if self.series.capacity() < self.series.len() * 5 / 4 + 8 {
            self.series.reserve_exact(self.series.len() / 2 + 16);
        }
    }

    #[inline]
    pub fn find(&self, AnimId { serial, slot }: AnimId) -> Option<AnimId> {
        if slot != Slot::NONE && serial > self.last_moved {
            return None;
        }
        self.series[..self.series.partition_point(|series| series.first().serial <= serial)].last()?.get(serial)
    }

    pub fn rebuild(&mut self, ids: impl Iterator<Item = AnimId>) {
        self.series.clear();
        self.series.extend(ids.map(Series::of));
        self.series.order_by(Series::first);
        self.series.dedup_by(|next, series| series.extend(next.first()));
        self.last_moved = self.last;
    }

    pub fn shrink_to_fit(&mut self) {
        self.series.shrink_to_fit();
    }
}

#[cfg(feature = "serde")]
impl super::Animations {
    /// For a loaded animator: ids up to `serial` were given out by another.
    pub const fn resume_after(&mut self, serial: u64) {
        (self.directory.last, self.directory.last_moved) = (serial, serial);
    }
}

//! One clock's coming events, earliest first.
//!
//! A large heap misses the cache at each level of each pop, and cannot tell what comes after its first entry. So only the
//! newest entries are in one, which from time to time is merged into a sorted list. Firmware has no cache, and only the heap.
//!
//! Invariant: `sorted` goes from the latest entry to the earliest.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use super::clone_fields;
use super::reuse::snug;
use crate::AnimId;

/// A heap of this many entries stays in the cache.
#[cfg(feature = "std")]
const SMALL: usize = 256;

/// A time and an id, as one number so that one comparison orders two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(i128);

impl Entry {
    pub const NONE: Self = Self(i128::MAX);

    #[inline]
    pub const fn new(time: i64, id: AnimId) -> Self {
        Self((time as i128) << 64 | id.0 as i128)
    }

    #[inline]
    pub const fn split(self) -> (i64, AnimId) {
        ((self.0 >> 64) as i64, AnimId(self.0 as u64))
    }
}

#[derive(Default)]
pub struct Agenda {
    #[cfg(feature = "std")]
    sorted: alloc::vec::Vec<Entry>,
    newest: BinaryHeap<Reverse<Entry>>,
}

clone_fields!([] Agenda { #[cfg(feature = "std")] sorted, newest });

impl Agenda {
    /// From the latest to the earliest. In a large agenda, it ends with nearly all that are about to come up.
    #[inline]
    pub fn sorted(&self) -> &[Entry] {
        #[cfg(feature = "std")]
        return &self.sorted;
        #[cfg(not(feature = "std"))]
        &[]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.sorted().len() + self.newest.len()
    }

    /// [`Entry::NONE`] if it is empty.
    #[inline]
    pub fn first(&self) -> Entry {
        let newest = self.newest.peek().map_or(Entry::NONE, |entry| entry.0);
        self.sorted().last().map_or(newest, |&sorted| sorted.min(newest))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        #[cfg(feature = "std")]
        if self.sorted.last() == Some(&self.first()) {
            return self.sorted.pop();
        }
        Some(self.newest.pop()?.0)
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if self.newest.len() == self.newest.capacity() {
            self.make_room();
        }
        self.newest.push(Reverse(entry));
    }

    #[cold]
    fn make_room(&mut self) {
        #[cfg(feature = "std")]
        if self.newest.len() >= SMALL + self.sorted.len() / 16 {
            return self.merge();
        }
        self.newest.reserve_exact(snug(self.newest.len()));
    }

    #[cfg(feature = "std")]
    fn merge(&mut self) {
        let (mut unmoved, len) = (self.sorted.len(), self.len());
        if len > self.sorted.capacity() {
            self.sorted.reserve_exact(self.newest.len() + snug(len));
        }
        self.sorted.resize(len, Entry::NONE);
        while let Some(Reverse(entry)) = self.newest.pop() {
            let later = self.sorted[..unmoved].iter().rposition(|&other| other > entry).map_or(0, |last| last + 1);
            let place = later + self.newest.len();
            self.sorted.copy_within(later..unmoved, place + 1);
            (self.sorted[place], unmoved) = (entry, later);
        }
    }

    pub fn retain(&mut self, keeps: &dyn Fn(Entry) -> bool) {
        #[cfg(feature = "std")]
        self.sorted.retain(|&entry| keeps(entry));
        self.newest.retain(|entry| keeps(entry.0));
    }

    pub fn contains(&self, entry: Entry) -> bool {
        self.sorted().binary_search_by(|other| entry.cmp(other)).is_ok() || self.newest.iter().any(|it| it.0 == entry)
    }

    pub fn shrink_to_fit(&mut self) {
        #[cfg(feature = "std")]
        self.sorted.shrink_to_fit();
        self.newest.shrink_to_fit();
    }
}

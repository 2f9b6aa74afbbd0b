//! One clock's coming events, earliest first.
//!
//! A large heap misses the cache at each level of each pop, and cannot tell what comes after its first entry. So only the
//! newest entries are in one, which from time to time is merged into a sorted list.
//!
//! Invariant: `sorted` goes from the latest entry to the earliest.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::clone_fields;
use super::reuse::snug;
use crate::AnimId;

/// A heap of this many entries stays in the cache.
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
    sorted: Vec<Entry>,
    newest: BinaryHeap<Reverse<Entry>>,
}

clone_fields!([] Agenda { sorted, newest });

impl Agenda {
    #[inline]
    pub fn len(&self) -> usize {
        self.sorted.len() + self.newest.len()
    }

    /// [`Entry::NONE`] if it is empty.
    #[inline]
    pub fn first(&self) -> Entry {
        let newest = self.newest.peek().map_or(Entry::NONE, |entry| entry.0);
        self.sorted.last().map_or(newest, |&sorted| sorted.min(newest))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        let first = self.first();
        self.sorted.pop_if(|entry| *entry == first).or_else(|| Some(self.newest.pop()?.0))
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
        // Firmware has no cache.
        if !cfg!(feature = "std") || self.newest.len() < SMALL + self.sorted.len() / 16 {
            return self.newest.reserve_exact(snug(self.newest.len()));
        }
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

    /// Those that are sorted, in order. In a large agenda, that is nearly all that are about to come up.
    #[inline]
    pub fn upcoming(&self) -> impl Iterator<Item = Entry> {
        self.sorted.iter().rev().copied()
    }

    pub fn retain(&mut self, keeps: &dyn Fn(Entry) -> bool) {
        self.sorted.retain(|&entry| keeps(entry));
        self.newest.retain(|entry| keeps(entry.0));
    }

    pub fn contains(&self, entry: Entry) -> bool {
        self.sorted.binary_search_by(|other| entry.cmp(other)).is_ok() || self.newest.iter().any(|it| it.0 == entry)
    }

    pub fn shrink_to_fit(&mut self) {
        self.sorted.shrink_to_fit();
        self.newest.shrink_to_fit();
    }
}

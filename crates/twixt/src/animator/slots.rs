//! The table that ids point into, and the hash index from a property or group to what animates it.
//!
//! Each bucket is a circular list through the slots. Owners come first, so finding one never walks past those that
//! only wait.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::reuse::{clone_fields, push_snug};
use crate::property::mix;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Free,
    /// Ended before its first update. It stays reserved until the agenda has passed it.
    Abandoned,
    /// A tween at `row` of the column `home`.
    Lane(Phase),
    /// The player `row`.
    Player,
    /// The node `serial` of the player `row`, on a property of the family `home`.
    Track,
    /// Membership of a group, for the animation in the slot `row`.
    Member,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Running,
    /// It has written its goal and lost its property, and completes later in this instant.
    Spent,
    /// Its `on_complete` is running.
    Ended,
}

pub mod flag {
    /// It is in the index.
    pub const LISTED: u8 = 1;
    /// It holds the claim on its property.
    pub const OWNER: u8 = 2;
    /// It is in the agenda's list of starts.
    pub const STARTING: u8 = 4;
    pub const READS_START: u8 = 8;
    pub const RELATIVE: u8 = 16;
    pub const TRANSIENT: u8 = 32;
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub serial: u64,
    pub print: u64,
    pub prev: u32,
    pub next: u32,
    pub row: u32,
    pub home: u16,
    pub kind: Kind,
    pub flags: u8,
}

impl Slot {
    pub const fn new(kind: Kind, serial: u64, row: u32) -> Self {
        Self { serial, print: 0, prev: NONE, next: NONE, row, home: 0, kind, flags: 0 }
    }

    pub const fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub const fn is_animation(&self) -> bool {
        matches!(self.kind, Kind::Lane(_) | Kind::Player)
    }
}

pub struct Slots {
    slots: Vec<Slot>,
    /// A bit for each free slot, and the words that have any. Slots are thus reused in runs, which share cache lines.
    free: Vec<u64>,
    free_words: Vec<u32>,
    buckets: Vec<u32>,
    listed: usize,
}

clone_fields!([] Slots { slots, free, free_words, buckets, listed });

impl Slots {
    pub const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), free_words: Vec::new(), buckets: Vec::new(), listed: 0 }
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&Slot> {
        self.slots.get(index as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Slot)> {
        (0..).zip(&self.slots)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: Slot) -> u32 {
        if let Some(&word) = self.free_words.last() {
            let bits = &mut self.free[word as usize];
            let index = word * 64 + bits.trailing_zeros();
            *bits &= *bits - 1;
            if *bits == 0 {
                self.free_words.pop();
            }
            self[index] = slot;
            return index;
        }
        if self.slots.len().is_multiple_of(64) {
            self.free.push(0);
            self.free_words.reserve(self.free.len());
        }
        push_snug(&mut self.slots, slot);
        self.slots.len() as u32 - 1
    }

    /// Adds a slot that is in the index under `print`, as one that waits.
    #[inline]
    pub fn insert_listed(&mut self, slot: Slot, print: u64) -> u32 {
        let index = self.insert(slot);
        self.list(index, print);
        index
    }

    #[inline(always)]
    pub fn list(&mut self, index: u32, print: u64) {
        if self.listed >= self.buckets.len() {
            self.grow();
        }
        self.listed += 1;
        self[index].print = print;
        self[index].flags |= flag::LISTED;
        self.link(index);
    }

    /// Does nothing for `NONE`.
    #[inline]
    pub fn remove(&mut self, index: u32) {
        if index == NONE {
            return;
        }
        self.unlist(index);
        if self[index].has(flag::STARTING) {
            self[index].kind = Kind::Abandoned;
        } else {
            self[index].kind = Kind::Free;
            let bits = &mut self.free[index as usize / 64];
            if *bits == 0 {
                self.free_words.push(index / 64);
            }
            *bits |= 1 << (index % 64);
        }
    }

    #[inline]
    pub fn unlist(&mut self, index: u32) {
        if self[index].has(flag::LISTED) {
            self.unlink(index);
            self[index].flags &= !(flag::LISTED | flag::OWNER);
            self.listed -= 1;
        }
    }

    #[inline(always)]
    pub fn set_owner(&mut self, index: u32, owns: bool) {
        let slot = &mut self[index];
        if slot.has(flag::OWNER) != owns {
            slot.flags ^= flag::OWNER;
            if slot.next != index {
                self.unlink(index);
                self.link(index);
            }
        }
    }

    #[inline]
    pub fn owner(&self, print: u64) -> Option<u32> {
        self.bucket_of(print).take_while(|&i| self[i].has(flag::OWNER)).find(|&i| self[i].print == print)
    }

    #[inline]
    pub fn prefetch_bucket(&self, index: u32) {
        let Slot { print, prev, next, .. } = self[index];
        core::hint::black_box((self.buckets[self.bucket(print)], self[prev].next, self[next].prev));
    }

    pub fn all(&self, print: u64) -> impl Iterator<Item = u32> {
        self.bucket_of(print).filter(move |&index| self[index].print == print)
    }

    #[inline]
    fn bucket_of(&self, print: u64) -> impl Iterator<Item = u32> {
        let first = self.buckets.get(self.bucket(print)).copied().filter(|&first| first != NONE);
        core::iter::successors(first, move |&index| Some(self[index].next).filter(|&next| Some(next) != first))
    }

    /// Runs of neighbouring keys get neighbouring buckets, which spares cache misses when many start together.
    #[inline]
    fn bucket(&self, print: u64) -> usize {
        const RUN: u64 = 256;
        mix(print / RUN).wrapping_add(print % RUN) as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn link(&mut self, index: u32) {
        let bucket = self.bucket(self[index].print);
        let first = self.buckets[bucket];
        let (prev, next) = if first == NONE { (index, index) } else { (self[first].prev, first) };
        (self[prev].next, self[next].prev) = (index, index);
        (self[index].prev, self[index].next) = (prev, next);
        if first == NONE || self[index].has(flag::OWNER) {
            self.buckets[bucket] = index;
        }
    }

    #[inline]
    fn unlink(&mut self, index: u32) {
        let Slot { print, prev, next, .. } = self[index];
        (self[prev].next, self[next].prev) = (next, prev);
        let bucket = self.bucket(print);
        if self.buckets[bucket] == index {
            self.buckets[bucket] = if next == index { NONE } else { next };
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = alloc::vec![NONE; (self.buckets.len() * 2).max(4)];
        for index in 0..self.slots.len() as u32 {
            if self[index].has(flag::LISTED) {
                self.link(index);
            }
        }
    }
}

impl Index<u32> for Slots {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }
}

impl IndexMut<u32> for Slots {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index as usize]
    }
}

//! The one hash index. `alloc` has none, and no crate's can take one of many ids out from under a key in constant time,
//! with no key stored and no allocation.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{BySlot, Id, NONE, Slot, clone_fields, push_snug};
use crate::property::mix;

/// The bit of a link's hash that marks a leader.
const LEADS: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Link {
    hash: u32,
    /// `NONE` for an id that is not listed.
    prev: u32,
    next: u32,
}

const UNLISTED: Link = Link { hash: 0, prev: NONE, next: NONE };

/// Lists ids under 64-bit prints. A search can give ids of other prints too, which the caller must tell apart.
///
/// Each bucket is a circular list. Its *leaders* come first, so finding one never walks past the rest.
pub struct Rings<I> {
    links: Vec<Link>,
    buckets: Vec<u32>,
    len: usize,
    ids: PhantomData<I>,
}

clone_fields!([I] Rings<I> { links, buckets, len, ids });

impl<I> Default for Rings<I> {
    fn default() -> Self {
        Self { links: Vec::new(), buckets: Vec::new(), len: 0, ids: PhantomData }
    }
}

/// Runs of neighbouring prints get neighbouring buckets, which spares cache misses when many start together.
#[inline(always)]
fn hash(print: u64) -> u32 {
    const RUN: u64 = 256;
    mix(print / RUN).wrapping_add(print % RUN) as u32 & !LEADS
}

impl<I: Id> Rings<I> {
    #[inline(always)]
    pub fn contains(&self, id: I) -> bool {
        self.len > 0 && self.links.get(id.index()).is_some_and(|link| link.prev != NONE)
    }

    #[inline(always)]
    pub fn leads(&self, id: I) -> bool {
        self.links.get(id.index()).is_some_and(|link| link.hash & LEADS != 0)
    }

    /// Lists an id that is not listed.
    #[inline]
    pub fn insert(&mut self, id: I, print: u64) {
        while self.links.len() <= id.index() {
            push_snug(&mut self.links, UNLISTED);
        }
        if self.len >= self.buckets.len() {
            // Memory that it has already is taken up in fewer steps.
            self.rehash((2 * self.len).max(4).max(self.buckets.capacity().min(16 * self.len)));
        }
        self.len += 1;
        self.link(id.index() as u32, hash(print));
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, id: I) {
        if self.contains(id) {
            self.unlink(id.index() as u32);
            (self.links[id.index()], self.len) = (UNLISTED, self.len - 1);
        }
    }

    /// Does nothing for an id that is not listed.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_leads(&mut self, id: I, leads: bool) {
        let index = id.index() as u32;
        let Some(link) = self.links.get_mut(id.index()) else { return };
        if link.prev == NONE || (link.hash & LEADS != 0) == leads {
            return;
        }
        link.hash ^= LEADS;
        let Link { hash, next, .. } = *link;
        let bucket = self.bucket(hash);
        let first = self.buckets[bucket];
        // Most rings are short, and are in order as they are, or if they are entered here.
        if leads && (first == index || first == next) {
            self.buckets[bucket] = index;
        } else if leads || next != first && self.links[next as usize].hash & LEADS != 0 {
            self.unlink(index);
            self.link(index, hash);
        }
    }

    /// What is listed under `print`, or just the leaders.
    #[inline(always)]
    pub fn find(&self, print: u64, only_leaders: bool) -> impl Iterator<Item = I> {
        self.search(hash(print), only_leaders)
    }

    /// The leaders under the same print as a listed id.
    #[inline(always)]
    pub fn leaders_beside(&self, id: I) -> impl Iterator<Item = I> {
        self.search(self.links[id.index()].hash & !LEADS, true)
    }

    pub fn clear(&mut self) {
        self.links.clear();
        self.buckets.clear();
        self.len = 0;
    }

    /// Panics unless each listed id is in its bucket, after no id that it should lead. Gives them all, in order.
    pub fn check(&self) -> impl Iterator<Item = I> {
        let mut found = 0;
        for (bucket, &first) in self.buckets.iter().enumerate().filter(|(_, first)| **first != NONE) {
            for index in self.ring(first) {
                let (link, next) = (self.links[index as usize], self.links[self.links[index as usize].next as usize]);
                assert!(self.bucket(link.hash) == bucket && next.prev == index, "a ring is broken");
                assert!(link.next == first || link.hash & LEADS >= next.hash & LEADS, "a leader is not first");
                found += 1;
            }
        }
        let listed = || (0..self.links.len()).map(I::new).filter(|&id| self.contains(id));
        assert!(found == self.len && found == listed().count(), "an id is in no ring");
        listed()
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn search(&self, hash: u32, only_leaders: bool) -> impl Iterator<Item = I> {
        let first = self.buckets.get(self.bucket(hash)).copied().unwrap_or(NONE);
        let mut ring = self.ring(first);
        core::iter::from_fn(
            #[inline(always)]
            move || loop {
                let (index, link) = ring.next().map(|index| (index as usize, self.links[index as usize]))?;
                if only_leaders && link.hash & LEADS == 0 {
                    return None;
                } else if link.hash & !LEADS == hash {
                    return Some(I::new(index));
                }
            },
        )
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn ring(&self, first: u32) -> impl Iterator<Item = u32> {
        let mut next = first;
        core::iter::from_fn(move || {
            let after = self.links.get(next as usize)?.next;
            Some(core::mem::replace(&mut next, if after == first { NONE } else { after }))
        })
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn link(&mut self, index: u32, hash: u32) {
        let bucket = self.bucket(hash);
        let first = self.buckets[bucket];
        let (prev, next) = if first == NONE { (index, index) } else { (self.links[first as usize].prev, first) };
        self.links[index as usize] = Link { hash, prev, next };
        (self.links[prev as usize].next, self.links[next as usize].prev) = (index, index);
        if first == NONE || hash & LEADS != 0 {
            self.buckets[bucket] = index;
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn unlink(&mut self, index: u32) {
        let Link { hash, prev, next } = self.links[index as usize];
        (self.links[prev as usize].next, self.links[next as usize].prev) = (next, prev);
        let bucket = self.bucket(hash);
        if self.buckets[bucket] == index {
            self.buckets[bucket] = if next == index { NONE } else { next };
        }
    }

    #[cold]
    fn rehash(&mut self, buckets: usize) {
        self.buckets.clear();
        self.buckets.reserve_exact(buckets);
        self.buckets.resize(buckets, NONE);
        for index in 0..self.links.len() {
            if self.links[index].prev != NONE {
                self.link(index as u32, self.links[index].hash);
            }
        }
    }
}

impl BySlot for Rings<Slot> {
    fn renumber(&mut self, from: Slot, to: Slot) {
        if self.contains(from) {
            self.unlink(from.0);
            let hash = core::mem::replace(&mut self.links[from.index()], UNLISTED).hash;
            self.link(to.0, hash);
        }
    }

    fn pack(&mut self, slots: usize) {
        self.links.truncate(slots);
        self.rehash(if self.len == 0 { 0 } else { self.len.next_power_of_two() });
    }

    fn shrink_to_fit(&mut self) {
        while self.links.pop_if(|link| link.prev == NONE).is_some() {}
        self.links.shrink_to_fit();
        self.buckets.shrink_to_fit();
    }
}

//! What waits on one clock, earliest first.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::reuse::clone_fields;
use crate::time::Instant;

/// Below this, a heap is as fast as a sorted list.
const FEW: usize = 64;

/// Something that happens at a clock's time. It is checked when it comes up, so nothing is ever taken out early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Due {
    pub time: Instant,
    /// The animation's serial; or 0, for a look through the column `index`.
    pub serial: u64,
    pub index: u32,
}

/// A heap, which is sorted into a list when an update turns out to take much of it: taking from a large heap misses
/// the cache at every level.
#[derive(Default)]
pub struct Queue {
    heap: BinaryHeap<Reverse<Due>>,
    /// The earliest is last.
    sorted: Vec<Reverse<Due>>,
    /// How many this update has taken from the heap.
    taken: usize,
    sweep_at: usize,
}

clone_fields!([] Queue { heap, sorted, taken, sweep_at });

impl Queue {
    #[inline]
    pub fn open(&mut self) {
        self.taken = 0;
    }

    pub fn clear(&mut self) {
        self.heap.clear();
        self.sorted.clear();
    }

    #[inline]
    fn len(&self) -> usize {
        self.heap.len() + self.sorted.len()
    }

    #[inline]
    pub fn peek(&self) -> Option<&Due> {
        self.heap.peek().max(self.sorted.last()).map(|first| &first.0)
    }

    /// Returns whether the first entry may have changed. Dead entries are dropped each time that the queue doubles.
    #[inline]
    pub fn push(&mut self, due: Due, is_live: impl Fn(&Due) -> bool) -> bool {
        let sweeps = self.len() >= self.sweep_at;
        if sweeps {
            let mut entries = core::mem::take(&mut self.heap).into_vec();
            entries.append(&mut self.sorted);
            entries.retain(|entry| is_live(&entry.0));
            entries.sort_unstable_by_key(|entry| entry.0);
            entries.dedup();
            self.sweep_at = self.sweep_at.max(2 * entries.len()).max(16);
            self.heap = entries.into();
        }
        let leads = self.peek().is_none_or(|first| due < *first);
        self.heap.push(Reverse(due));
        leads || sweeps
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Due> {
        if self.taken >= FEW && self.taken >= self.len() / 32 {
            self.sort();
        }
        let from_heap = self.heap.peek() > self.sorted.last();
        self.taken += usize::from(from_heap);
        if from_heap { self.heap.pop() } else { self.sorted.pop() }.map(|first| first.0)
    }

    #[cold]
    fn sort(&mut self) {
        // Room for all that the heap can hold, so that this allocates no more often than the heap does.
        self.sorted.reserve(self.heap.capacity().saturating_sub(self.sorted.len()));
        self.sorted.extend(self.heap.drain());
        self.sorted.sort_unstable();
        self.taken = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_come_out_in_order_however_pushes_and_pops_are_mixed() {
        let (mut random, mut queue, mut model) = (fastrand::Rng::with_seed(1), Queue::default(), BinaryHeap::new());
        let mut has_sorted = false;
        for round in 0..200 {
            queue.open();
            for index in 0..random.u32(..400) {
                let due = Due { time: random.i128(0..1000), serial: round, index };
                queue.push(due, |_| true);
                model.push(Reverse(due));
            }
            for _ in 0..random.u32(..400) {
                assert_eq!(queue.peek(), model.peek().map(|first| &first.0));
                assert_eq!(queue.pop(), model.pop().map(|first| first.0));
                has_sorted |= !queue.sorted.is_empty();
            }
        }
        assert!(has_sorted);
    }
}

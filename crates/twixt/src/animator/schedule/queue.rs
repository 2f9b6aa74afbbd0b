//! What waits on one clock, earliest first.

use alloc::vec::Vec;

use crate::animator::storage::{Sort, clone_fields};
use crate::time::Instant;

/// Below this, a heap is as fast as a sorted list.
const FEW: usize = 64;

/// Something that may happen at a clock's time. It is checked when it comes up, so nothing is ever taken out early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub struct Due {
    pub time: Instant,
    /// With `index`, an animation's id; or 0, for a scan of the table `index`.
    pub serial: u64,
    pub index: u32,
}

impl Due {
    /// As `<`, with no branch to mispredict.
    #[cfg_attr(feature = "std", inline(always))]
    fn precedes(&self, other: &Self) -> bool {
        let id = |due: &Self| u128::from(due.serial) << 64 | u128::from(due.index);
        ({ self.time }) < other.time.wrapping_add((id(self) < id(other)).into())
    }
}

/// A heap, which is sorted into a list when an update turns out to take much of it: taking from a large heap misses
/// the cache at every level. They share one buffer, where the heap grows into the room that the list gives up.
#[derive(Default)]
pub struct Queue {
    items: Vec<Due>,
    heap_end: usize,
    list_start: usize,
    /// How many this update has taken from the heap.
    taken: usize,
    sweep_at: usize,
}

clone_fields!([] Queue { items, heap_end, list_start, taken, sweep_at });

impl Queue {
    #[inline]
    pub fn open(&mut self) {
        self.taken = 0;
    }

    #[inline]
    fn len(&self) -> usize {
        self.heap_end + self.items.len() - self.list_start
    }

    #[inline(always)]
    fn heap_leads(&self) -> bool {
        self.heap_end > 0 && self.items.get(self.list_start).is_none_or(|listed| self.items[0].precedes(listed))
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<&Due> {
        self.items.get(if self.heap_leads() { 0 } else { self.list_start })
    }

    /// Whether it has doubled since it was swept.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.len() >= self.sweep_at.max(16)
    }

    pub fn sweep(&mut self, is_live: impl FnMut(&Due) -> bool) {
        self.items.drain(self.heap_end..self.list_start);
        self.items.retain(is_live);
        self.items.order();
        self.items.dedup();
        // A sorted list is a heap.
        (self.heap_end, self.list_start, self.sweep_at) = (self.items.len(), self.items.len(), 2 * self.items.len());
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }

    /// Returns whether it may be the first.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn push(&mut self, due: Due) -> bool {
        if self.heap_end == self.list_start {
            self.make_room(1);
        }
        self.heap_end += 1;
        rise(&mut self.items[..self.heap_end], self.heap_end - 1, due) == 0
    }

    /// Merges entries that are in order into the list.
    pub fn push_sorted(&mut self, dues: impl ExactSizeIterator<Item = Due>) {
        if self.list_start - self.heap_end < dues.len() {
            self.make_room(dues.len());
        }
        let (mut to, mut from) = (self.list_start - dues.len(), self.list_start);
        self.list_start = to;
        for due in dues {
            while let Some(&listed) = self.items.get(from).filter(|&listed| listed.precedes(&due)) {
                (self.items[to], to, from) = (listed, to + 1, from + 1);
            }
            (self.items[to], to) = (due, to + 1);
        }
    }

    #[cold]
    fn make_room(&mut self, least: usize) {
        let len = self.items.len();
        let room = (len / 32).max(len.clamp(1, 64)).max(least);
        if len + least > self.items.capacity() {
            self.items.reserve_exact(room);
        }
        let room = room.min(self.items.capacity() - len);
        self.items.resize(len + room, Due::default());
        self.items.copy_within(self.list_start..len, self.list_start + room);
        self.list_start += room;
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn pop(&mut self) -> Option<Due> {
        if self.taken >= FEW && self.taken >= self.len() / 32 {
            self.sort();
        }
        if !self.heap_leads() {
            let first = *self.items.get(self.list_start)?;
            self.list_start += 1;
            return Some(first);
        }
        (self.heap_end, self.taken) = (self.heap_end - 1, self.taken + 1);
        let (first, last, mut hole) = (self.items[0], self.items[self.heap_end], 0);
        let heap = &mut self.items[..self.heap_end.max(1)];
        while let Some(left) = heap.get(2 * hole + 1) {
            let child = 2 * hole + 1 + usize::from(heap.get(2 * hole + 2).is_some_and(|right| right.precedes(left)));
            (heap[hole], hole) = (heap[child], child);
        }
        rise(heap, hole, last);
        Some(first)
    }

    #[cold]
    pub fn sort(&mut self) {
        let start = self.list_start - self.heap_end;
        self.items.copy_within(..self.heap_end, start);
        self.items[start..].order();
        (self.heap_end, self.list_start, self.taken) = (0, start, 0);
    }

    /// Checks that it is a heap and a sorted list, and gives their entries.
    pub fn check(&self) -> impl Iterator<Item = &Due> {
        let (heap, list) = (&self.items[..self.heap_end], &self.items[self.list_start..]);
        assert!(
            (1..heap.len()).all(|at| heap[(at - 1) / 2] <= heap[at]) && list.is_sorted(),
            "a queue is out of order"
        );
        heap.iter().chain(list)
    }
}

/// Puts `due` at `hole` or above it, and returns where.
#[cfg_attr(feature = "std", inline(always))]
fn rise(heap: &mut [Due], mut hole: usize, due: Due) -> usize {
    while hole > 0 && due.precedes(&heap[(hole - 1) / 2]) {
        (heap[hole], hole) = (heap[(hole - 1) / 2], (hole - 1) / 2);
    }
    heap[hole] = due;
    hole
}

#[cfg(test)]
mod tests {
    use alloc::collections::BinaryHeap;
    use core::cmp::Reverse;

    use super::*;

    #[test]
    fn entries_come_out_in_order_however_pushes_and_pops_are_mixed() {
        let (mut random, mut queue, mut model) = (fastrand::Rng::with_seed(1), Queue::default(), BinaryHeap::new());
        let mut has_sorted = false;
        for round in 0..200 {
            queue.open();
            for index in 0..random.u32(..400) {
                let due = Due { time: random.i128(0..1000), serial: round, index };
                queue.push(due);
                model.push(Reverse(due));
            }
            let mut batch: alloc::vec::Vec<Due> =
                (0..random.u32(..50)).map(|index| Due { time: random.i128(0..1000), serial: round, index }).collect();
            batch.order();
            model.extend(batch.iter().copied().map(Reverse));
            queue.push_sorted(batch.into_iter());
            for _ in 0..random.u32(..450) {
                assert_eq!(queue.peek(), model.peek().map(|first| &first.0));
                assert_eq!(queue.pop(), model.pop().map(|first| first.0));
                has_sorted |= queue.list_start < queue.items.len();
            }
            assert_eq!(queue.check().count(), model.len());
        }
        assert!(has_sorted);
    }
}

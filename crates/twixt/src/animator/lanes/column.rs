//! Lanes that share an accessor, a clock, an easing and a way of repeating. Those that move come first.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

use super::kernel::{BLOCK, Kernel};
use super::times::{LONG, Times};
use super::values::Values;
use crate::Easing;
use crate::animator::agenda::Chain;
use crate::animator::hook::Call;
use crate::animator::reuse::{clone_fields, push_snug};
use crate::animator::slots::{NONE, Slots};
use crate::easing::Curve;
use crate::time::{Instant, Playback, fraction};

/// Below this, setting up the vector loops costs more than they save.
const FEW: usize = 4;

/// What few lanes have.
pub struct Extra<W: 'static> {
    pub on_complete: Option<Box<dyn Call<W>>>,
    pub membership: u32,
    pub chain: Chain,
}

clone_fields!([W] Extra<W> { on_complete, membership, chain });

pub struct Column<W: 'static> {
    /// How many rows move.
    pub live: usize,
    pub easing: Easing,
    /// Its passes and turn. Each row has its own length and delay.
    pub shape: Playback,
    pub values: Box<dyn Values<W>>,
    pub times: Times,
    pub slots: Vec<u32>,
    /// These two are empty, or have an entry for every row.
    pub delays: Vec<i64>,
    pub extras: Vec<Extra<W>>,
    pub clock: u32,
    pub family: u16,
    /// Whether it is in its clock's list.
    pub listed: bool,
    /// Every moving row that ends by this clock time is in the queue. Queueing them all would double their memory.
    pub horizon: Instant,
    pub next_scan: Option<Instant>,
}

clone_fields!([W] Column<W> { live, easing, shape, values, times, slots, delays, extras, clock, family, listed, horizon, next_scan });

impl<W> Column<W> {
    /// Finishes a row whose values have been pushed, and returns it.
    #[inline]
    pub fn push(&mut self, slot: u32, start: Instant, playback: &Playback, extra: Extra<W>) -> u32 {
        self.times.push(start, playback.length);
        push_snug(&mut self.slots, slot);
        if playback.delay > 0 {
            push_snug(&mut self.delays, playback.delay);
        }
        if extra.on_complete.is_some() || extra.membership != NONE {
            push_snug(&mut self.extras, extra);
        }
        self.slots.len() as u32 - 1
    }

    #[inline]
    pub fn playback(&self, row: usize) -> Playback {
        Playback { length: self.times.length(row), delay: self.delays.get(row).copied().unwrap_or(0), ..self.shape }
    }

    /// Delay included.
    #[inline]
    pub fn elapsed(&self, row: usize, now: Instant) -> i64 {
        let playback = self.playback(row);
        self.times.since(row, now + i128::from(playback.delay)).min(playback.reach())
    }

    /// The clock time at which a row that has begun ends, or has to become a player.
    #[inline(always)]
    pub fn end(&self, row: usize, now: Instant) -> Instant {
        let life = if self.shape.passes == 1 { self.times.length(row) } else { self.playback(row).span().min(LONG) };
        now + i128::from(life - self.times.since(row, now))
    }

    /// Writes one row that has begun.
    #[inline(always)]
    pub fn write_row(&self, world: &mut W, row: usize, now: Instant) -> bool {
        self.values.write(world, row, self.easing.at(self.fraction(row, now)))
    }

    #[inline(always)]
    fn fraction(&self, row: usize, now: Instant) -> f32 {
        let (time, length) = (self.times.since(row, now), self.times.length(row));
        if self.shape.passes == 1 {
            fraction(time, length)
        } else {
            Playback { length, ..self.shape }.position(time).fraction()
        }
    }

    /// Writes every row that moves, and lists the slots of those whose target has gone.
    #[inline(always)]
    pub fn write(&mut self, world: &mut W, now: Instant, kernel: Kernel, lost: &mut Vec<u32>) {
        if self.live > FEW {
            return self.write_blocks(world, now, kernel, lost);
        }
        for row in 0..self.live {
            if !self.write_row(world, row, now) {
                lost.push(self.slots[row]);
            }
        }
    }

    #[inline(never)]
    fn write_blocks(&mut self, world: &mut W, now: Instant, kernel: Kernel, lost: &mut Vec<u32>) {
        let mut weights = [0.0; BLOCK];
        for first in (0..self.live).step_by(BLOCK) {
            let weights = &mut weights[..BLOCK.min(self.live - first)];
            kernel.weigh(&self.times, first, now, &self.shape, &self.easing, weights);
            if !self.values.write_block(world, first, weights, kernel) {
                let rows = (first..).zip(weights.iter());
                lost.extend(
                    rows.filter(|&(row, &weight)| !self.values.write(world, row, weight))
                        .map(|(row, _)| self.slots[row]),
                );
            }
        }
    }

    /// Moves the horizon, lists each row that is now within it with its end, and returns the next end beyond.
    /// No moving row ends before `from`.
    pub fn scan(
        &mut self,
        from: Instant,
        horizon: Instant,
        kernel: Kernel,
        ends: &mut Vec<(u32, Instant)>,
    ) -> Option<Instant> {
        let reach = i64::try_from(horizon - from).unwrap_or(i64::MAX);
        let (mut left, mut next) = ([0; BLOCK], i64::MAX);
        for first in (0..self.live).step_by(BLOCK) {
            let left = &mut left[..BLOCK.min(self.live - first)];
            let least = kernel.time_left(&self.times, first, from, self.shape.passes, left);
            if least > reach {
                next = next.min(least);
                continue;
            }
            for (row, &left) in (first as u32..).zip(left.iter()) {
                if left <= reach {
                    ends.push((row, from + i128::from(left)));
                } else {
                    next = next.min(left);
                }
            }
        }
        self.horizon = horizon;
        (next < i64::MAX).then(|| from + i128::from(next))
    }

    #[inline]
    pub fn prefetch(&self, row: usize, slots: &Slots) {
        black_box((slots[self.slots[row]].print, self.extras.get(row).map(|extra| extra.membership)));
        self.values.prefetch(row);
    }

    /// Moves a row into or out of the moving ones, and returns where it is now.
    #[inline]
    pub fn set_live(&mut self, row: usize, live: bool, slots: &mut Slots) -> usize {
        if live == (row < self.live) {
            return row;
        }
        let border = if live { self.live } else { self.live - 1 };
        self.live = border + usize::from(live);
        if row != border {
            self.values.swap(row, border);
            self.times.swap(row, border);
            self.slots.swap(row, border);
            if !self.delays.is_empty() {
                self.delays.swap(row, border);
            }
            if !self.extras.is_empty() {
                self.extras.swap(row, border);
            }
            [row, border].into_iter().for_each(|row| slots[self.slots[row]].row = row as u32);
        }
        border
    }

    #[inline]
    pub fn remove(&mut self, row: usize, slots: &mut Slots) -> Option<Extra<W>> {
        let row = if self.live == self.slots.len() { row } else { self.set_live(row, false, slots) };
        self.values.swap_remove(row);
        self.times.swap_remove(row);
        self.slots.swap_remove(row);
        self.live = self.live.min(self.slots.len());
        if let Some(&moved) = self.slots.get(row) {
            slots[moved].row = row as u32;
        }
        if !self.delays.is_empty() {
            self.delays.swap_remove(row);
        }
        (!self.extras.is_empty()).then(|| self.extras.swap_remove(row))
    }
}

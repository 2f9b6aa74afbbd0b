//! The columns of a table that say where in time each row is.

use alloc::vec::Vec;

use super::timing::{LONG, Rhythm, Stride, Timing};
use crate::animator::storage::{clone_fields, push_snug};
use crate::time::{Instant, Playback, Position};

/// Lengths are negative for rows that run back. A table uses only the columns that its rhythm needs.
#[derive(Default)]
pub struct Times {
    pub rhythm: Option<Rhythm>,
    /// When a short row sets out, from either end. It is modulo 2^32, and a moving row never lives that long.
    pub short_starts: Vec<u32>,
    pub short_lengths: Vec<i32>,
    pub zeros: Vec<i64>,
    /// With no rhythm, a row that is one plain pass has its length here. Any other has 0, and needs its `timings`.
    pub lengths: Vec<i64>,
    timings: Vec<Timing>,
    /// The least and the greatest of `zeros` are between these.
    bounds: (i64, i64),
}

clone_fields!([] Times { rhythm, short_starts, short_lengths, zeros, lengths, timings, bounds });

/// Does the same to each column that is in use.
macro_rules! each_column {
    ($times:ident, |$column:ident, $blank:pat_param| $action:expr) => {
        if $times.rhythm == Some(Rhythm::Short) {
            each_column!($times, $column, $blank, $action, short_starts: 0, short_lengths: 0);
        } else {
            each_column!($times, $column, $blank, $action, zeros: 0, lengths: 0);
            if $times.rhythm.is_none() {
                each_column!($times, $column, $blank, $action, timings: Timing::UNSET);
            }
        }
    };
    ($times:ident, $column:ident, $blank:pat_param, $action:expr, $($name:ident: $value:expr),*) => {$({
        let ($column, $blank) = (&mut $times.$name, $value);
        $action;
    })*};
}

impl Times {
    pub fn new(rhythm: Option<Rhythm>) -> Self {
        Self { rhythm, ..Self::default() }
    }

    #[inline(always)]
    pub fn push(&mut self) {
        each_column!(self, |column, blank| push_snug(column, blank));
    }

    #[inline(always)]
    pub fn swap(&mut self, a: usize, b: usize) {
        each_column!(self, |column, _| column.swap(a, b));
    }

    #[inline(always)]
    pub fn swap_remove(&mut self, row: usize) {
        each_column!(self, |column, _| column.swap_remove(row));
    }

    pub fn shrink_to_fit(&mut self) {
        each_column!(self, |column, _| column.shrink_to_fit());
    }

    /// For a table with a rhythm.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_stride(&mut self, row: usize, Stride { zero, length, .. }: Stride) {
        if self.rhythm == Some(Rhythm::Short) {
            (self.short_starts[row], self.short_lengths[row]) = ((zero + length.min(0)) as u32, length as i32);
        } else {
            (self.zeros[row], self.lengths[row]) = (zero, length);
            let (least, greatest) = if self.zeros.len() == 1 { (zero, zero) } else { self.bounds };
            self.bounds = (least.min(zero), greatest.max(zero));
        }
    }

    /// For a table with none.
    #[inline]
    pub fn set_timing(&mut self, row: usize, timing: &Timing, stride: Option<Stride>) {
        let plain = stride.filter(|stride| matches!(stride.rhythm, Rhythm::Short | Rhythm::Long) && stride.length > 0);
        (self.zeros[row], self.lengths[row]) = plain.map_or((0, 0), |stride| (stride.zero, stride.length));
        if plain.is_none() {
            self.timings[row] = *timing;
        }
    }

    /// Whether the first `rows` are near enough to `now` for vector code.
    #[inline]
    pub fn are_near(&mut self, rows: usize, now: Instant) -> bool {
        let is_near = |(least, greatest): (i64, i64)| {
            now - i128::from(least) < i128::from(LONG) && i128::from(greatest) - now < i128::from(LONG)
        };
        if self.rhythm == Some(Rhythm::Short) || is_near(self.bounds) {
            return true;
        }
        let bounds =
            |zeros: &[i64]| zeros.iter().fold((i64::MAX, i64::MIN), |(a, b), &zero| (a.min(zero), b.max(zero)));
        self.bounds = bounds(&self.zeros);
        is_near(bounds(&self.zeros[..rows]))
    }

    /// A row's own time, which can be past its end, and its length with its sign.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn time(&self, row: usize, now: Instant) -> (Instant, i64) {
        if self.rhythm == Some(Rhythm::Short) {
            let (gone, length) =
                (i64::from((now as u32).wrapping_sub(self.short_starts[row])), i64::from(self.short_lengths[row]));
            (if length < 0 { -length - gone } else { gone }.into(), length)
        } else {
            let (since, length) = (now - i128::from(self.zeros[row]), self.lengths[row]);
            (if length < 0 { -since } else { since }, length)
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn end(&self, row: usize, now: impl FnOnce() -> Instant) -> Option<Instant> {
        if self.rhythm == Some(Rhythm::Short) {
            let now = now();
            let gone = (now as u32).wrapping_sub(self.short_starts[row]);
            return Some(now + i128::from(i64::from(self.short_lengths[row]) - i64::from(gone)));
        }
        let span = self.rhythm?.playback(self.lengths[row]).span();
        (span < i64::MAX).then(|| i128::from(self.zeros[row] + span))
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn position(&self, row: usize, now: Instant) -> Position {
        match self.rhythm {
            Some(rhythm) => {
                let (time, length) = self.time(row, now);
                rhythm.playback(length.abs()).position(time.clamp(0, (i64::MAX - 1).into()) as i64)
            }
            None if self.lengths[row] == 0 => self.timings[row].position(now),
            None => Playback::once(self.lengths[row]).within(0, (now as i64).wrapping_sub(self.zeros[row]).max(0)),
        }
    }
}

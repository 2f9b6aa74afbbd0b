//! When each row of a column starts, and how long a pass of it is.
//!
//! Times are kept modulo a power of two. A lane never lives long enough for that to be ambiguous.

use alloc::vec::Vec;

use crate::animator::reuse::{clone_fields, push_snug};
use crate::time::Instant;

/// Lanes that are over within this (3.04 s) keep their times in 32 bits, which halves the memory that they read.
/// They fit an `i32`, as unsigned numbers take five instructions to convert before AVX-512.
pub const SHORT: i64 = i32::MAX as i64;
/// The longest that anything stays a lane (18 days). Sums of such times are exact in an `f64`.
pub const LONG: i64 = 1 << 50;

/// One pair of lists is in use, and the other stays empty.
#[derive(Debug, Default)]
pub struct Times {
    pub is_long: bool,
    pub short_starts: Vec<u32>,
    pub short_lengths: Vec<u32>,
    pub long_starts: Vec<i64>,
    pub long_lengths: Vec<f64>,
}

clone_fields!([] Times { is_long, short_starts, short_lengths, long_starts, long_lengths });

impl Times {
    #[inline]
    pub fn push(&mut self, start: Instant, length: i64) {
        if self.is_long {
            push_snug(&mut self.long_starts, start as i64);
            push_snug(&mut self.long_lengths, length as f64);
        } else {
            push_snug(&mut self.short_starts, start as u32);
            push_snug(&mut self.short_lengths, length as u32);
        }
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        if self.is_long {
            self.long_starts.swap(a, b);
            self.long_lengths.swap(a, b);
        } else {
            self.short_starts.swap(a, b);
            self.short_lengths.swap(a, b);
        }
    }

    #[inline]
    pub fn swap_remove(&mut self, row: usize) {
        if self.is_long {
            self.long_starts.swap_remove(row);
            self.long_lengths.swap_remove(row);
        } else {
            self.short_starts.swap_remove(row);
            self.short_lengths.swap_remove(row);
        }
    }

    #[inline]
    pub fn length(&self, row: usize) -> i64 {
        if self.is_long { self.long_lengths[row] as i64 } else { self.short_lengths[row].into() }
    }

    /// The time from the row's start to `time`, which is not before it.
    #[inline]
    pub fn since(&self, row: usize, time: Instant) -> i64 {
        if self.is_long {
            (time as i64).wrapping_sub(self.long_starts[row]).clamp(0, 2 * LONG)
        } else {
            (time as u32).wrapping_sub(self.short_starts[row]).into()
        }
    }
}

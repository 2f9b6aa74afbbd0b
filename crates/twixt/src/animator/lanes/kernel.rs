//! The loops over a column's rows. They are plain code with no branches, compiled once for each vector level, and
//! give the bits that `Playback::position` and `Curve::weight` give.

use core::ops::Range;

use super::times::{LONG, Times};
use crate::easing::WithFormula;
use crate::time::{Instant, Playback, Turn};
use crate::value::blend;
use crate::{Easing, Lerp};

/// How many rows are worked on at a time. Their weights stay in the first-level cache, or fit a small stack.
pub const BLOCK: usize = if cfg!(feature = "std") { 256 } else { 16 };

/// Adding this to a number below 2^51 leaves it, rounded to a whole one, in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// The widest vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    #[cfg(feature = "std")]
    level: fearless_simd::Level,
}

/// Compiles `$body` for each level, and runs the one for `$kernel`.
macro_rules! vectorised {
    ($kernel:expr, $body:expr) => {{
        #[cfg(feature = "std")]
        let result = fearless_simd::dispatch!($kernel.level, _simd => $body);
        #[cfg(not(feature = "std"))]
        let (Kernel {}, result) = ($kernel, $body);
        result
    }};
}

impl Kernel {
    pub fn detect() -> Self {
        Self {
            #[cfg(feature = "std")]
            level: fearless_simd::Level::new(),
        }
    }

    /// Fills `weights` for the rows from `first` on.
    pub fn weigh(
        self,
        times: &Times,
        first: usize,
        now: Instant,
        shape: &Playback,
        easing: &Easing,
        weights: &mut [f32],
    ) {
        let rows = first..first + weights.len();
        // Each is a function of its own. In one, the compiler runs short of registers and picks narrower vectors.
        if times.is_long {
            vectorised!(self, long_fractions(times, rows, now as i64, shape, weights));
        } else {
            vectorised!(self, short_fractions(times, rows, now as u32, weights));
        }
        vectorised!(self, easing.with_formula(Ease(weights)));
    }

    /// Fills the start of `values`.
    #[inline]
    pub fn blend<T: Lerp>(self, from: &[T], to: &[T], weights: &[f32], values: &mut [T]) {
        vectorised!(self, {
            let rows = values.iter_mut().zip(from).zip(to).zip(weights);
            // For a wide value, choosing between it and its ends costs more than asking first if any row needs to.
            let is_end = |weight: f32| (weight == 0.0) | (weight == 1.0);
            if size_of::<T>() > 4 && !weights.iter().fold(false, |any, &weight| any | is_end(weight)) {
                for (((value, from), to), &weight) in rows {
                    *value = T::lerp(from, to, weight);
                }
            } else {
                for (((value, from), to), &weight) in rows {
                    *value = blend(from, to, weight);
                }
            }
        });
    }

    /// Fills `left` with the time from `from` until each row from `first` on must leave the column, saturating.
    /// Returns the least of them.
    pub fn time_left(self, times: &Times, first: usize, from: Instant, passes: u64, left: &mut [i64]) -> i64 {
        let rows = first..first + left.len();
        vectorised!(self, {
            if times.is_long {
                let passes = passes as f64;
                for (left, (&start, &length)) in
                    left.iter_mut().zip(pairs(&times.long_starts, &times.long_lengths, rows))
                {
                    let life = if length * passes < LONG as f64 { length * passes } else { LONG as f64 };
                    *left = whole(life).wrapping_sub((from as i64).wrapping_sub(start));
                }
            } else {
                for (left, (&start, &length)) in
                    left.iter_mut().zip(pairs(&times.short_starts, &times.short_lengths, rows))
                {
                    *left = start.wrapping_add(length).wrapping_sub(from as u32).into();
                }
            }
            left.iter().copied().fold(i64::MAX, i64::min)
        })
    }
}

#[inline(always)]
fn pairs<'a, A, B>(
    a: &'a [A],
    b: &'a [B],
    rows: Range<usize>,
) -> core::iter::Zip<core::slice::Iter<'a, A>, core::slice::Iter<'a, B>> {
    a[rows.clone()].iter().zip(&b[rows])
}

/// `as f64` and `as i64` for small whole numbers, in a form that has vector instructions before AVX-512.
#[inline(always)]
fn float(number: i64) -> f64 {
    f64::from_bits(ROUNDER.to_bits().wrapping_add_signed(number)) - ROUNDER
}

#[inline(always)]
fn whole(number: f64) -> i64 {
    (number + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

#[inline(always)]
fn ratio(time: f32, length: f32) -> f32 {
    if time / length < 1.0 { time / length } else { 1.0 }
}

#[inline(always)]
fn short_fractions(times: &Times, rows: Range<usize>, now: u32, out: &mut [f32]) {
    for (out, (&start, &length)) in out.iter_mut().zip(pairs(&times.short_starts, &times.short_lengths, rows)) {
        *out = ratio(now.wrapping_sub(start) as i32 as f32, length as i32 as f32);
    }
}

#[inline(always)]
fn long_fractions(times: &Times, rows: Range<usize>, now: i64, shape: &Playback, out: &mut [f32]) {
    // The distance to the nearest multiple of `period`, which is negative before it.
    let offset = |time: f64, period: f64| time - ((time / period + ROUNDER) - ROUNDER) * period;
    macro_rules! each_row {
        (|$time:ident, $length:ident| $within:expr) => {
            for (out, (&start, &$length)) in out.iter_mut().zip(pairs(&times.long_starts, &times.long_lengths, rows)) {
                let $time = float(now.wrapping_sub(start));
                *out = ratio($within as f32, $length as f32);
            }
        };
    }
    let passes = shape.passes as f64;
    let ended = |time: f64, length: f64| time >= length * passes;
    match (shape.passes, shape.turn) {
        (1, _) => each_row!(|time, length| time),
        (_, Turn::Repeat) => each_row!(|time, length| {
            let offset = offset(time, length);
            let within = if offset < 0.0 { offset + length } else { offset };
            if ended(time, length) { length } else { within }
        }),
        _ => each_row!(|time, length| {
            let out = offset(if ended(time, length) { length * passes } else { time }, 2.0 * length).abs();
            if out > length { 2.0 * length - out } else { out }
        }),
    }
}

/// Turns fractions into weights.
struct Ease<'a>(&'a mut [f32]);

impl WithFormula for Ease<'_> {
    #[inline(always)]
    fn run(self, formula: impl Fn(f32) -> f32) {
        for weight in self.0 {
            *weight = formula(*weight);
        }
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use std::vec::Vec;

    use fearless_simd::{Level, Simd};

    use super::*;
    use crate::easing::Curve;

    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = std::vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level), best.as_avx512().map(Simd::level)]
                .into_iter()
                .flatten(),
        );
        levels
    }

    #[test]
    fn every_vector_level_gives_the_scalar_bits() {
        let mut random = fastrand::Rng::with_seed(6);
        let now: Instant = (1 << 64) + 12_345;
        let shapes =
            [(false, 1, Turn::Repeat), (true, 1, Turn::Repeat), (true, 3, Turn::Repeat), (true, 4, Turn::Yoyo)];
        let endless = [Turn::Repeat, Turn::Yoyo].map(|turn| (true, Playback::ENDLESS, turn));
        for (is_long, passes, turn) in shapes.into_iter().chain(endless) {
            let shape = Playback { passes, turn, ..Playback::once(0) };
            let mut times = Times { is_long, ..Times::default() };
            let mut expected = Vec::new();
            for row in 0..1003 {
                let longest = if is_long { 1 << random.u32(1..46) } else { super::super::times::SHORT };
                let length = random.i64(1..longest);
                let reach = length.saturating_mul(passes.min(1 << 40) as i64).min(LONG);
                let time = if row % 4 == 0 { random.i64(0..=reach / length) * length } else { random.i64(0..=reach) };
                times.push(now - i128::from(time), length);
                expected.push(Playback { length, ..shape }.position(time).fraction());
            }
            for (level, easing) in levels().into_iter().flat_map(|level| Easing::NAMED.map(|easing| (level, easing))) {
                let mut weights = std::vec![0.0; expected.len()];
                Kernel { level }.weigh(&times, 0, now, &shape, &easing, &mut weights);
                for (weight, &t) in weights.iter().zip(&expected) {
                    assert_eq!(weight.to_bits(), easing.weight(t).to_bits(), "{easing} at {t}, {level:?}, {shape:?}");
                }
            }
        }
    }
}

//! The loops over a table's rows. They are plain code with no branches, compiled once for each vector level, and
//! give the bits that `Playback::position`, `Curve::weight` and `Swing::response` give.

use core::ops::Range;

use super::times::Times;
use super::timing::{LONG, Rhythm, SHORT};
use crate::easing::WithFormula;
use crate::motion::{Swing, rest_of_way};
use crate::property::access::Tally;
use crate::time::{Instant, Turn};
use crate::value::blend;
use crate::{Easing, Lerp, millis};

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

    /// Fills `out` for the rows from `first` on.
    pub fn fractions(self, times: &Times, first: usize, now: Instant, out: &mut [f32]) {
        let rows = first..first + out.len();
        // Each is a function of its own. In one, the compiler runs short of registers and picks narrower vectors.
        match times.rhythm {
            Some(Rhythm::Short) | None => vectorised!(self, short_fractions(times, rows, now as u32, out)),
            Some(rhythm) => vectorised!(self, long_fractions(times, rows, now as i64, rhythm, out)),
        }
    }

    /// As `fractions`, for a table with no rhythm. A row that is not one plain pass gets NaN.
    pub fn plain_fractions(self, times: &Times, first: usize, now: Instant, out: &mut [f32]) {
        let rows = pairs(&times.zeros, &times.lengths, first..first + out.len());
        vectorised!(self, {
            for (out, (&zero, &length)) in out.iter_mut().zip(rows) {
                let time = (now as i64).wrapping_sub(zero).clamp(0, LONG).min(length);
                *out = float(time) as f32 / float(length) as f32;
            }
        });
    }

    /// Turns weights into those of the rest of the way from each pivot, given its fraction and its weight. NaN is for a
    /// row where that is not all there is to it.
    pub fn bend(self, pivots: &[[f32; 2]], is_monotone: bool, fractions: &[f32], weights: &mut [f32]) {
        vectorised!(self, {
            for ((weight, &now), &[then, eased]) in weights.iter_mut().zip(fractions).zip(pivots) {
                let (gone, is_all) = rest_of_way([now, then, 1.0], [*weight, eased, 1.0], is_monotone);
                *weight = if is_all & (now >= then) { gone } else { f32::NAN };
            }
        });
    }

    /// Turns fractions into weights.
    pub fn ease(self, easing: &Easing, fractions: &mut [f32]) {
        vectorised!(self, easing.with_formula(Ease(fractions)));
    }

    /// Fills the start of `values`, and counts them in `done`.
    #[inline]
    pub fn blend<T: Lerp>(self, from: &[T], to: &[T], weights: &[f32], values: &mut [T], done: &mut usize) {
        vectorised!(self, {
            let (rows, mut tally) = (values.iter_mut().zip(from).zip(to).zip(weights), Tally::new(done));
            // For a wide value, choosing between it and its ends costs more than asking first if any row needs to.
            let is_end = |weight: f32| (weight == 0.0) | (weight == 1.0);
            if size_of::<T>() > 4 && !weights.iter().fold(false, |any, &weight| any | is_end(weight)) {
                for (((value, from), to), &weight) in rows {
                    (*value, tally.count) = (T::lerp(from, to, weight), tally.count + 1);
                }
            } else {
                for (((value, from), to), &weight) in rows {
                    (*value, tally.count) = (blend(from, to, weight), tally.count + 1);
                }
            }
        });
    }

    /// Fills `out`, which is at most a block, with the responses of springs that make one pass. The first number is NaN
    /// for one that has landed.
    pub fn responses(
        self,
        times: &Times,
        first: usize,
        now: Instant,
        swings: &[Swing],
        creep: bool,
        out: &mut [(f64, f64)],
    ) {
        const SECOND: f64 = millis(1000).0 as f64;
        let rows = first..first + out.len();
        let (seconds, swings) = (&mut [0.0; BLOCK][..out.len()], &swings[rows.clone()]);
        // In one long loop, the compiler runs short of registers and picks narrower vectors.
        macro_rules! each_row {
            ($creeps:literal) => {
                vectorised!(self, {
                    for (t, (&zero, &length)) in seconds.iter_mut().zip(pairs(&times.zeros, &times.lengths, rows)) {
                        let (time, length) = long_time(now as i64, zero, length);
                        *t = if time < length { time / SECOND } else { f64::NAN };
                    }
                    for ((out, swing), &t) in out.iter_mut().zip(swings).zip(&*seconds) {
                        *out = swing.ripple(t, $creeps);
                    }
                    for ((out, swing), &t) in out.iter_mut().zip(swings).zip(&*seconds) {
                        let (left, struck) = swing.response_given(*out, t, $creeps);
                        *out = (if t.is_nan() { t } else { left }, struck);
                    }
                })
            };
        }
        if creep { each_row!(true) } else { each_row!(false) }
    }

    /// Tells `found` of each of the first `rows` that ends within `reach` of `now`, and how soon. Returns the time until
    /// the next of the others ends, which is `i64::MAX` for none.
    pub fn ends(self, times: &Times, rows: usize, now: Instant, reach: i64, found: &mut dyn FnMut(usize, i64)) -> i64 {
        let Some(rhythm) = times.rhythm.filter(|&rhythm| rhythm != Rhythm::Short) else {
            let (starts, lengths, reach) =
                (&times.short_starts[..rows], &times.short_lengths[..rows], reach.min(SHORT) as i32);
            let left =
                |start: u32, length: i32| length.wrapping_abs().wrapping_add(start.wrapping_sub(now as u32) as i32);
            return vectorised!(self, sift(starts, lengths, left, reach, found)).unwrap_or(i64::MAX);
        };
        let (passes, now) = (rhythm.playback(0).passes as f64, now.min(i64::MAX.into()) as i64);
        let left = |zero: i64, length: i64| {
            let life = if length < 0 { 0.0 } else { float(length) * passes };
            if life < LONG as f64 { whole(life).wrapping_add(zero).wrapping_sub(now) } else { i64::MAX }
        };
        vectorised!(self, sift(&times.zeros[..rows], &times.lengths[..rows], left, reach, found)).unwrap_or(i64::MAX)
    }
}

/// Gives `found` the rows whose `left` is within `reach`, and returns the least of the rest. If any are found, so will
/// more be soon, and it settles for `reach + 1`.
#[inline(always)]
fn sift<A: Copy, N: Copy + Ord + Into<i64>>(
    a: &[A],
    b: &[N],
    left: impl Fn(A, N) -> N,
    reach: N,
    found: &mut dyn FnMut(usize, i64),
) -> Option<i64> {
    let hits = |a: &[A], b: &[N]| {
        (0..).zip(a.iter().zip(b)).fold(0_u32, |hits, (bit, (&a, &b))| hits | u32::from(left(a, b) <= reach) << bit)
    };
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    let mut any = false;
    let mut report = |first: usize, mut hits: u32| {
        any |= hits != 0;
        while hits != 0 {
            let row = first + hits.trailing_zeros() as usize;
            found(row, left(a[row], b[row]).into());
            hits &= hits - 1;
        }
    };
    for (chunk, (a, b)) in a_chunks.iter().zip(b_chunks).enumerate() {
        report(32 * chunk, hits(a, b));
    }
    report(32 * a_chunks.len(), hits(a_rest, b_rest));
    if any { Some(reach.into() + 1) } else { a.iter().zip(b).map(|(&a, &b)| left(a, b)).reduce(N::min).map(N::into) }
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

/// A row's own time, and its length.
#[inline(always)]
fn long_time(now: i64, zero: i64, length: i64) -> (f64, f64) {
    let (since, length) = (float(now.wrapping_sub(zero)), float(length));
    let time = if length < 0.0 { -since } else { since };
    (if time > 0.0 { time } else { 0.0 }, length.abs())
}

#[inline(always)]
fn short_fractions(times: &Times, rows: Range<usize>, now: u32, out: &mut [f32]) {
    for (out, (&start, &signed)) in out.iter_mut().zip(pairs(&times.short_starts, &times.short_lengths, rows)) {
        let length = signed.wrapping_abs();
        let gone = now.wrapping_sub(start).min(length as u32) as i32;
        *out = if signed < 0 { length.wrapping_sub(gone) } else { gone } as f32 / length as f32;
    }
}

#[inline(always)]
fn long_fractions(times: &Times, rows: Range<usize>, now: i64, rhythm: Rhythm, out: &mut [f32]) {
    // The distance to the nearest multiple of `period`, which is negative before it.
    let offset = |time: f64, period: f64| time - ((time / period + ROUNDER) - ROUNDER) * period;
    macro_rules! each_row {
        (|$time:ident, $length:ident| $within:expr) => {
            for (out, (&zero, &length)) in out.iter_mut().zip(pairs(&times.zeros, &times.lengths, rows)) {
                let ($time, $length) = long_time(now, zero, length);
                let ratio = $within as f32 / $length as f32;
                *out = if ratio < 1.0 { ratio } else { 1.0 };
            }
        };
    }
    let shape = rhythm.playback(0);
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
    use crate::animator::tracks::timing::Stride;
    use crate::easing::Curve;
    use crate::{Span, Spring};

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

    const NOW: i64 = (1 << 61) + 12_345;

    /// Rows that run both ways, and the time that each is at.
    fn rows(rhythm: Rhythm, random: &mut fastrand::Rng) -> (Times, Vec<(i64, i64)>) {
        let mut times = Times::new(Some(rhythm));
        let places = (0..1003).map(|row| {
            let longest = if rhythm == Rhythm::Short { SHORT } else { 1 << random.u32(1..46) };
            let length = random.i64(1..longest);
            let reach = rhythm.playback(length).span().min(LONG - 1);
            let time = if row % 4 == 0 { random.i64(0..=reach / length) * length } else { random.i64(0..=reach) };
            let sign = if row % 3 == 0 { -1 } else { 1 };
            times.push();
            times.set_stride(row, Stride { rhythm, zero: NOW - sign * time, length: sign * length });
            (time, length)
        });
        let places = places.collect();
        (times, places)
    }

    #[test]
    fn every_vector_level_gives_the_scalar_weights() {
        let mut random = fastrand::Rng::with_seed(6);
        let repeats = [Rhythm::Repeat(3), Rhythm::Yoyo(4), Rhythm::Repeat(0), Rhythm::Yoyo(0)];
        for rhythm in [Rhythm::Short, Rhythm::Long].into_iter().chain(repeats) {
            let (times, places) = rows(rhythm, &mut random);
            for (level, easing) in levels().into_iter().flat_map(|level| Easing::NAMED.map(|easing| (level, easing))) {
                let mut weights = std::vec![0.0; places.len()];
                Kernel { level }.fractions(&times, 0, NOW.into(), &mut weights);
                Kernel { level }.ease(&easing, &mut weights);
                for (weight, &(time, length)) in weights.iter().zip(&places) {
                    let t = rhythm.playback(length).position(time).fraction();
                    assert_eq!(weight.to_bits(), easing.weight(t).to_bits(), "{easing} at {t}, {level:?}, {rhythm:?}");
                }
            }
        }
    }

    #[test]
    fn every_vector_level_gives_the_scalar_springs() {
        let mut random = fastrand::Rng::with_seed(7);
        let (times, places) = rows(Rhythm::Long, &mut random);
        for (level, creep) in levels().into_iter().flat_map(|level| [(level, false), (level, true)]) {
            let mut spring =
                || Spring::new(millis(random.i64(1..9000)), if creep { -0.01 - random.f32() } else { random.f32() });
            let swings: Vec<Swing> = places.iter().map(|_| spring().swing()).collect();
            let mut responses = std::vec![(0.0, 0.0); places.len()];
            for (first, block) in (0..).step_by(BLOCK).zip(responses.chunks_mut(BLOCK)) {
                Kernel { level }.responses(&times, first, NOW.into(), &swings, creep, block);
            }
            for ((response, swing), &(time, length)) in responses.iter().zip(&swings).zip(&places) {
                let expected = (time < length).then(|| swing.response(Span(time).as_secs_f64(), creep));
                assert_eq!(Some(*response).filter(|response| !response.0.is_nan()), expected, "{level:?}");
            }
        }
    }
}

//! Works out the weights of a block of rows, in the widest vector code that the processor has.
//!
//! Each formula is the one that a single value uses, so the bits are the same.

use crate::motion::{Moment, Swing};
use crate::{Easing, Spring};

/// How many rows are weighed at once. Firmware has little stack.
pub const BLOCK: usize = if cfg!(feature = "std") { 128 } else { 16 };
/// Loops go by whole groups of this many, and so need no code for what is left over.
const LANES: usize = 16;
/// The longest row, in flicks, whose times `seconds` can convert: 37 days.
pub const LONGEST: i64 = 1 << 51;

pub type Weights = [f32; BLOCK];

/// The times of a block of rows.
#[derive(Clone, Copy)]
pub struct Times<'a> {
    pub now: i64,
    pub zeros: &'a [i64],
    /// Negative for a row that runs backwards.
    pub lengths: &'a [f32],
}

/// `as f64`, which few processors can do to many integers at once. It is exact below `LONGEST`.
#[inline(always)]
fn widen(time: i64) -> f64 {
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    f64::from_bits(SHIFT.to_bits().wrapping_add_signed(time)) - SHIFT
}

impl Times<'_> {
    #[inline(always)]
    fn progress(self, progress: &mut Weights) {
        for ((t, zero), length) in progress.iter_mut().zip(self.zeros).zip(self.lengths) {
            // Not `clamp`, whose care for NaN costs instructions.
            let fraction = widen(self.now.wrapping_sub(*zero)) as f32 / length;
            let fraction = if fraction > 0.0 { fraction } else { 0.0 };
            *t = if fraction < 1.0 { fraction } else { 1.0 };
        }
    }
}

/// Runs `$body`, compiled for each set of vector instructions that is wider than the target's own.
macro_rules! vectorised {
    ($body:expr) => {{
        #[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
        {
            use fearless_simd::{Level, Simd};
            let level = Level::new();
            if let Some(simd) = level.as_avx512() {
                return simd.vectorize(
                    #[inline(always)]
                    || $body,
                );
            } else if let Some(simd) = level.as_avx2() {
                return simd.vectorize(
                    #[inline(always)]
                    || $body,
                );
            }
        }
        $body
    }};
}

/// `curves` are places in [`Easing::PENNER`].
pub fn ease(times: Times<'_>, curves: &[u8], weights: &mut Weights) {
    vectorised!(ease_inline(times, curves, weights));
}

/// Firmware has no vector instructions, and no room for a loop for each curve.
#[cfg(not(feature = "std"))]
fn ease_inline(times: Times<'_>, curves: &[u8], weights: &mut Weights) {
    times.progress(weights);
    weights.iter_mut().zip(curves).for_each(|(t, &curve)| *t = Easing::PENNER[usize::from(curve)].apply(*t));
}

/// Eases the whole block by each curve in it, and keeps the results of that curve's rows.
#[cfg(feature = "std")]
#[inline(always)]
fn ease_inline(times: Times<'_>, curves: &[u8], weights: &mut Weights) {
    struct Eased<'a>(&'a [[f32; LANES]], &'a mut [[f32; LANES]]);

    impl crate::easing::WithFormula for Eased<'_> {
        #[inline(always)]
        fn run(self, formula: impl Fn(f32) -> f32) {
            for (&progress, eased) in self.0.iter().zip(self.1) {
                for lane in 0..LANES {
                    eased[lane] = formula(progress[lane]);
                }
                // Without this, the compiler may vectorise across the groups, which takes ten times as long.
                core::hint::black_box(());
            }
        }
    }

    let (mut padded, [mut progress, mut eased]) = ([u8::MAX; BLOCK], [[0.0; BLOCK]; 2]);
    padded[..curves.len()].copy_from_slice(curves);
    times.progress(&mut progress);
    // Curves that are done wrap round to large numbers.
    let first_from = |least: u8| padded.iter().fold(u8::MAX, |min, curve| min.min(curve.wrapping_sub(least)));
    let (groups, first) = (&progress.as_chunks().0[..curves.len().div_ceil(LANES)], first_from(0));
    let mut curve = first;
    while let Some(easing) = Easing::PENNER.get(usize::from(curve)) {
        easing.with_formula(Eased(groups, if curve == first { &mut *weights } else { &mut eased }.as_chunks_mut().0));
        for row in 0..if curve == first { 0 } else { BLOCK } {
            let choices = [eased[row], weights[row]].map(f32::to_bits);
            weights[row] =
                f32::from_bits(core::hint::select_unpredictable(padded[row] == curve, choices[0], choices[1]));
        }
        curve = (curve + 1).saturating_add(first_from(curve + 1));
    }
}

pub fn spring(times: Times<'_>, springs: &[(Spring, Swing)], weights: &mut Weights) {
    vectorised!(spring_inline(times, springs, weights));
}

#[inline(always)]
fn spring_inline(times: Times<'_>, springs: &[(Spring, Swing)], weights: &mut Weights) {
    let [mut fades, mut beats, mut leans] = [[0.0; BLOCK]; 3];
    let moments = fades.iter_mut().zip(&mut beats).zip(&mut leans);
    for ((((fade, beat), lean), (_, swing)), zero) in moments.zip(springs).zip(times.zeros) {
        Moment { fade: *fade, beat: *beat, lean: *lean } = swing.moment(widen(times.now.wrapping_sub(*zero)).abs());
    }
    times.progress(weights);
    for index in 0..springs.len().next_multiple_of(LANES).min(BLOCK) {
        let (gone, _) = Moment { fade: fades[index], beat: beats[index], lean: leans[index] }.response();
        // A single spring goes by the share that is left, which rounds the very smallest steps.
        let (t, gone) = (weights[index], (1.0 - (1.0 - f64::from(gone))) as f32);
        weights[index] = if (t > 0.0) & (t < 1.0) { gone } else { t };
    }
}

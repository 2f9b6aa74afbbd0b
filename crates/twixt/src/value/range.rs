//! Blending and its inverse, as free functions.

use super::numbers::measured;
use super::{Lerp, blend, gap, require_numbers};

/// The value `t` of the way from `from` to `to`, exact at 0 and 1 and going on beyond them. NaN counts as 0.
///
/// ```
/// assert_eq!(twixt::lerp(10.0, 20.0, 1.5), 25.0);
/// assert_eq!(twixt::lerp([0_u8, 200], [100, 0], 0.25), [25, 150]);
/// ```
#[must_use]
pub fn lerp<T: Lerp>(from: T, to: T, t: f32) -> T {
    if t.is_nan() { from } else { blend(&from, &to, t) }
}

/// As [`lerp`], but never beyond the ends.
#[must_use]
pub fn lerp_clamped<T: Lerp>(from: T, to: T, t: f32) -> T {
    lerp(from, to, t.clamp(0.0, 1.0))
}

/// How far `value` is from `from` to `to`: 0 at `from` and 1 at `to`, whichever is larger.
///
/// A vector is projected on the line between the two. An empty range, or NaN, gives 0.
///
/// ```
/// assert_eq!(twixt::inverse_lerp(100, 0, 25), 0.75);
/// ```
#[must_use]
pub fn inverse_lerp<T: Lerp>(from: T, to: T, value: T) -> f32 {
    require_numbers::<T>();
    // Dividing by the longest side first keeps the squares from overflowing or vanishing.
    let longest = measured::<T>().map(|i| gap(&from, &to, i).abs()).fold(0.0, f64::max);
    let side = |end: &T, i: usize| gap(&from, end, i) / longest;
    let along = |end: &T| measured::<T>().map(|i| side(end, i) * side(&to, i)).sum::<f64>();
    let t = (along(&value) / along(&to)) as f32;
    if t.is_nan() { 0.0 } else { t }
}

/// As [`inverse_lerp`], but within `0..=1`.
#[must_use]
pub fn inverse_lerp_clamped<T: Lerp>(from: T, to: T, value: T) -> f32 {
    inverse_lerp(from, to, value).clamp(0.0, 1.0)
}

/// Carries `value` from one `(start, end)` range to another. An empty `input` range gives the start of `output`.
///
/// ```
/// let health = 30;
/// assert_eq!(twixt::remap(health, (0, 120), (0.0, 64.0)), 16.0);
/// ```
#[must_use]
pub fn remap<A: Lerp, B: Lerp>(value: A, input: (A, A), output: (B, B)) -> B {
    lerp(output.0, output.1, inverse_lerp(input.0, input.1, value))
}

/// As [`remap`], but never beyond the ends of `output`.
#[must_use]
pub fn remap_clamped<A: Lerp, B: Lerp>(value: A, input: (A, A), output: (B, B)) -> B {
    lerp_clamped(output.0, output.1, inverse_lerp(input.0, input.1, value))
}

//! Robert Penner's curves. Each family is written once, as its "in" form; the other two are reflections.

use super::math::{exp2, sin_quarter, sin_turns, sqrt};

pub const BACK: f32 = 1.70158;
/// Penner enlarges the overshoot and the period of the in-out forms, so that each half looks like the whole.
pub const BACK_IN_OUT: f32 = BACK * 1.525;
pub const PERIOD: f32 = 0.3;
pub const PERIOD_IN_OUT: f32 = 0.45;

#[inline(always)]
pub fn as_written(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    curve(t)
}

#[inline(always)]
pub fn ease_in(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    pin(t, curve(t))
}

#[inline(always)]
pub fn ease_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    pin(t, 1.0 - curve(1.0 - t))
}

#[inline(always)]
pub fn ease_in_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    halves(t, t < 0.5, curve)
}

#[inline(always)]
fn halves(t: f32, early: bool, curve: impl Fn(f32) -> f32) -> f32 {
    let half = 0.5 * curve(2.0 * if early { t } else { 1.0 - t });
    pin(t, if t < 0.5 { half } else { 1.0 - half })
}

/// The forms for loops over many values.
#[cfg(feature = "std")]
pub mod wide {
    pub use super::{as_written, ease_in, ease_out};

    /// Given the same test twice, the compiler branches, which is faster for one value but makes a vector loop work out
    /// the curve for both sides. This test has the same answers.
    #[inline(always)]
    pub fn ease_in_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
        super::halves(t, t < 1.0 - t, curve)
    }
}

/// Makes the ends exact.
#[inline(always)]
fn pin(t: f32, value: f32) -> f32 {
    let value = if t > 0.0 { value } else { 0.0 };
    if t < 1.0 { value } else { 1.0 }
}

#[inline(always)]
pub fn quad(t: f32) -> f32 {
    t * t
}

#[inline(always)]
pub fn cubic(t: f32) -> f32 {
    t * t * t
}

#[inline(always)]
pub fn quart(t: f32) -> f32 {
    quad(t * t)
}

#[inline(always)]
pub fn quint(t: f32) -> f32 {
    quart(t) * t
}

#[inline(always)]
pub fn sine(t: f32) -> f32 {
    1.0 - sin_quarter(0.25 - 0.25 * t)
}

#[inline(always)]
pub fn expo(t: f32) -> f32 {
    exp2(10.0 * t - 10.0)
}

#[inline(always)]
pub fn circ(t: f32) -> f32 {
    1.0 - sqrt((1.0 - t) * (1.0 + t))
}

#[inline(always)]
pub fn back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

/// `phase` is in turns: a quarter for amplitude 1.
#[inline(always)]
pub fn elastic(t: f32, period: f32, phase: f32) -> f32 {
    expo(t) * sin_turns((1.0 - t) * (1.0 / period) + phase)
}

#[inline(always)]
pub fn bounce(t: f32) -> f32 {
    // Four arcs of one parabola, each taken where it is the highest.
    let arc = |centre: f32, height: f32| height - 7.5625 * quad(t - (1.0 - centre / 2.75));
    let higher = |a: f32, b: f32| if a > b { a } else { b };
    higher(higher(arc(0.0, 1.0), arc(1.5, 0.25)), higher(arc(2.25, 0.0625), arc(2.625, 0.015_625)))
}

#[inline(always)]
#[expect(clippy::redundant_closure, reason = "a bare function is called through a shim that is not inlined")]
pub fn there_and_back(t: f32) -> f32 {
    ease_in_out(
        1.0 - (2.0 * t - 1.0).abs(),
        #[inline(always)]
        |t| sine(t),
    )
}

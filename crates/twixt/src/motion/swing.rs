//! The closed form of a spring. It has no branches and calls no library, so one formula serves scalar and vector code.

use core::f64::consts::{FRAC_2_PI, LOG2_E};

/// Adding this rounds a number below 2^51 to a whole one, and leaves it in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// A spring's rates, per second.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub decay: f64,
    pub beat: f64,
}

impl Swing {
    /// The offset from the goal after `t` seconds: of a spring let go one unit away, and of one struck at the goal to
    /// a unit of speed. Every other start is a sum of these two.
    #[inline(always)]
    pub fn response(self, t: f64, creeps: bool) -> (f64, f64) {
        self.response_given(self.ripple(t, creeps), t, creeps)
    }

    /// The first half of the work: a sine and a cosine, or for a spring that creeps, its faster decay and zero.
    #[inline(always)]
    pub fn ripple(self, t: f64, creeps: bool) -> (f64, f64) {
        if creeps { (exp((-self.beat - self.decay) * t), 0.0) } else { sin_cos(self.beat * t) }
    }

    /// The second half.
    #[inline(always)]
    pub fn response_given(self, ripple: (f64, f64), t: f64, creeps: bool) -> (f64, f64) {
        let Self { decay, beat } = self;
        let (even, odd) = if creeps {
            let (slow, fast) = (exp((beat - decay) * t), ripple.0);
            ((slow + fast) / 2.0, (slow - fast) / (2.0 * beat))
        } else {
            let (envelope, (sin, cos)) = (exp(-decay * t), ripple);
            (envelope * cos, envelope * if beat > 0.0 { sin / beat } else { t })
        };
        (even + decay * odd, odd)
    }
}

/// `1 / n!`.
const TAYLOR: [f64; 17] = {
    let (mut terms, mut factorial, mut n) = ([1.0; 17], 1.0, 1);
    while n < terms.len() {
        factorial *= n as f64;
        (terms[n], n) = (1.0 / factorial, n + 1);
    }
    terms
};

/// The sum of `x^k / (first + 2k)!`, for `N` terms.
#[inline(always)]
fn series<const N: usize>(first: usize, x: f64) -> f64 {
    (0..N - 1).rev().fold(TAYLOR[first + 2 * (N - 1)], |sum, k| sum * x + TAYLOR[first + 2 * k])
}

/// `e^x` for `x` up to 0, within 3e-16 of its size down to -700.
#[inline(always)]
fn exp(x: f64) -> f64 {
    // The first part of each of these constants has few enough bits for its multiples to be exact.
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    let x = if x > -700.0 { x } else { -700.0 };
    let shifted = x * LOG2_E + ROUNDER;
    let r = (x - (shifted - ROUNDER) * LN_2.0) - (shifted - ROUNDER) * LN_2.1;
    let power = f64::from_bits(shifted.to_bits().wrapping_add(1023) << 52);
    power * (1.0 + (r + r * r * (series::<6>(2, r * r) + r * series::<6>(3, r * r))))
}

/// Within 3e-16 for `x` up to a million.
#[inline(always)]
fn sin_cos(x: f64) -> (f64, f64) {
    const QUARTER: (f64, f64) = (1.570_796_326_734_125_6, 6.077_100_506_506_192e-11);
    let shifted = x * FRAC_2_PI + ROUNDER;
    let r = (x - (shifted - ROUNDER) * QUARTER.0) - (shifted - ROUNDER) * QUARTER.1;
    let (square, quarters) = (-(r * r), shifted.to_bits());
    let (sin, cos) = (r + r * square * series::<7>(3, square), 1.0 + square * series::<8>(2, square));
    let (sin, cos) = if quarters & 1 == 0 { (sin, cos) } else { (cos, sin) };
    let signed = |value: f64, quarters: u64| f64::from_bits(value.to_bits() ^ (quarters & 2) << 62);
    (signed(sin, quarters), signed(cos, quarters.wrapping_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_hold_their_stated_error() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100_000 {
            let x = random.f64() * [1.0, 30.0, 700.0][random.usize(..3)];
            assert!((exp(-x) / libm::exp(-x) - 1.0).abs() < 3e-16, "exp(-{x})");
            let x = x * [1.0, 1400.0][random.usize(..2)];
            let (sin, cos) = sin_cos(x);
            assert!((sin - libm::sin(x)).abs().max((cos - libm::cos(x)).abs()) < 3e-16, "sin_cos({x})");
        }
    }
}

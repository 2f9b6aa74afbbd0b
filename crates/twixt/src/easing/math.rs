//! The few functions that easings need, without branches so that loops over them vectorise, and without fused
//! multiply-adds or a platform library so that every target gives the same bits.

/// Adding this rounds a number below 2^22 to a whole one, and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// `sin(2πx)`, within 3e-7 for `|x|` below 4.
#[inline(always)]
pub fn sin_turns(x: f32) -> f32 {
    let turn = x - ((x + ROUNDER) - ROUNDER);
    let (rising, falling) = (turn.abs(), 0.5 - turn.abs());
    sin_quarter(if rising < falling { rising } else { falling }.copysign(turn))
}

/// `sin_turns` for `|x|` up to a quarter. The terms are paired so that they need not wait for each other.
#[inline(always)]
pub fn sin_quarter(x: f32) -> f32 {
    let s = x * x;
    x * (core::f32::consts::TAU + s * (-41.341_68 + s * 81.602_48 + s * s * (-76.581_17 + s * 39.759_83)))
}

/// `2^x` for `x` from -126 to 0, within 3e-7.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let (power, rest) = split_exp2(x);
    power * (1.0 + rest)
}

/// `2^x - 1` for the same `x`, within 1e-6 of its own size, however small that is.
#[inline(always)]
pub fn exp2_less_one(x: f32) -> f32 {
    let (power, rest) = split_exp2(x);
    power * rest + (power - 1.0)
}

/// The nearest whole power of two, and the share by which `2^x` is above it.
#[inline(always)]
#[expect(clippy::approx_constant, reason = "the coefficients are fitted together")]
fn split_exp2(x: f32) -> (f32, f32) {
    let shifted = x + ROUNDER;
    let f = x - (shifted - ROUNDER);
    let power = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    (power, f * (0.693_147 + f * (0.240_222_4 + f * (0.055_507_33 + f * (0.009_671_51 + f * 0.001_326_47)))))
}

/// Both versions are correctly rounded, so they agree to the bit.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    libm::sqrtf(x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_hold_their_stated_error() {
        for i in -40_000..=40_000 {
            let x = i as f32 / 10_000.0;
            let sine = libm::sin(f64::from(x) * core::f64::consts::TAU);
            assert!((f64::from(sin_turns(x)) - sine).abs() < 3e-7, "sin_turns({x})");
            let x = -x.abs() * 5.0;
            assert!((f64::from(exp2(x)) - libm::exp2(x.into())).abs() < 3e-7, "exp2({x})");
        }
    }
}

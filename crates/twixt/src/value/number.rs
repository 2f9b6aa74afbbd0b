use super::Lerp;
use crate::Span;

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Lerp for $float {
            const COMPONENTS: usize = 1;
            const WHOLE_TURN: f64 = core::f64::consts::TAU;
            const IS_BARE: bool = true;

            #[inline(always)]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                from + (to - from) * t as $float
            }
            fn component(value: &Self, _: usize) -> f64 {
                *value as f64
            }
            fn set_component(value: &mut Self, _: usize, to: f64) {
                *value = to as $float;
            }
        }
    )*};
}

floats!(f32, f64);

/// Defines `distance * |t|`, rounded to nearest and saturating, from the bits of `t` and in integers alone.
macro_rules! scale {
    ($name:ident, $wide:ty) => {
        #[inline]
        fn $name(mut distance: $wide, t: f32) -> $wide {
            const HEADROOM: u32 = 26;
            let mantissa = <$wide>::from(t.to_bits() & 0x7f_ffff | 0x80_0000);
            let exponent = t.to_bits() >> 23 & 0xff;
            let Some(mut shift @ 1..) = 150_u32.checked_sub(exponent) else {
                let power = (1 as $wide).checked_shl(exponent - 150).unwrap_or(<$wide>::MAX);
                return distance.saturating_mul(mantissa).saturating_mul(power);
            };
            if shift > <$wide>::BITS - HEADROOM && distance.leading_zeros() < HEADROOM {
                // These bits are far below what the result can show, and would overflow the product.
                (distance, shift) = (distance >> HEADROOM, shift - HEADROOM);
            }
            if shift >= <$wide>::BITS {
                return 0;
            }
            let low = ((distance & ((1 << shift) - 1)) * mantissa + (1 << (shift - 1))) >> shift;
            (distance >> shift).saturating_mul(mantissa).saturating_add(low)
        }
    };
}

scale!(scale_64, u64);
scale!(scale_128, u128);

macro_rules! integers {
    ($($integer:ty, $unsigned:ty, $scale:ident;)*) => {$(
        /// Rounds to nearest (a half away from `from`), and saturates.
        impl Lerp for $integer {
            const COMPONENTS: usize = 1;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                if t.is_nan() {
                    return *from;
                }
                let moved = $scale(from.abs_diff(*to) as _, t).try_into().unwrap_or(<$unsigned>::MAX);
                // Flipping the sign bit orders signed numbers as unsigned ones.
                let sign = Self::MIN as $unsigned;
                let start = *from as $unsigned ^ sign;
                let rises = (to > from) == (t > 0.0);
                (if rises { start.saturating_add(moved) } else { start.saturating_sub(moved) } ^ sign) as Self
            }
            fn component(value: &Self, _: usize) -> f64 {
                *value as f64
            }
            fn set_component(value: &mut Self, _: usize, to: f64) {
                *value = libm::round(to) as Self;
            }
            fn difference(from: &Self, to: &Self, _: usize) -> f64 {
                let distance = from.abs_diff(*to) as f64;
                if to < from { -distance } else { distance }
            }
            fn plus(value: &Self, change: &Self) -> Self {
                value.saturating_add(*change)
            }
        }
    )*};
}

integers! {
    u8, u8, scale_64;       i8, u8, scale_64;
    u16, u16, scale_64;     i16, u16, scale_64;
    u32, u32, scale_64;     i32, u32, scale_64;
    u64, u64, scale_128;    i64, u64, scale_128;
    u128, u128, scale_128;  i128, u128, scale_128;
    usize, usize, scale_128; isize, usize, scale_128;
}

/// Blends as its flicks do, so a scrub bar can `remap` a position to a time.
impl Lerp for Span {
    const COMPONENTS: usize = 1;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        Self(i64::lerp(&from.0, &to.0, t))
    }
    fn component(value: &Self, _: usize) -> f64 {
        value.0 as f64
    }
    fn set_component(value: &mut Self, index: usize, to: f64) {
        i64::set_component(&mut value.0, index, to);
    }
}

//! The `fixed` crate's numbers blend as the integers that they are made of.

use fixed::types::extra::{LeEqU8, LeEqU16, LeEqU32, LeEqU64, LeEqU128};

use super::Lerp;

macro_rules! fixed_point {
    ($($bound:ident: $($name:ident)*;)*) => {$($(
        impl<Frac: $bound> Lerp for fixed::$name<Frac> {
            const COMPONENTS: usize = 1;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                Self::from_bits(Lerp::lerp(&from.to_bits(), &to.to_bits(), t))
            }
            fn component(value: &Self, _: usize) -> f64 {
                value.to_num()
            }
            fn set_component(value: &mut Self, _: usize, to: f64) {
                if !to.is_nan() {
                    *value = Self::saturating_from_num(to);
                }
            }
            fn plus(value: &Self, change: &Self) -> Self {
                value.saturating_add(*change)
            }
        }
    )*)*};
}

fixed_point! {
    LeEqU8: FixedI8 FixedU8;
    LeEqU16: FixedI16 FixedU16;
    LeEqU32: FixedI32 FixedU32;
    LeEqU64: FixedI64 FixedU64;
    LeEqU128: FixedI128 FixedU128;
}

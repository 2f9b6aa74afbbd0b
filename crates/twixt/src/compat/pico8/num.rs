use core::fmt::{self, Debug, Display, Formatter};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use fixed::types::I16F16;

/// PICO-8's number: 16.16 fixed point, whose arithmetic never fails.
///
/// Sums and products wrap, and products round down. Quotients round toward zero; one that is too large, or by zero,
/// gives ±32767.99998. The right-hand side can be a whole number, as in `t / 2`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Num(pub I16F16);

impl Num {
    /// From its raw bits, where 65,536 is 1.
    #[must_use]
    pub const fn from_bits(bits: i32) -> Self {
        Self(I16F16::from_bits(bits))
    }

    /// Its raw bits.
    #[must_use]
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    fn quotient(a: I16F16, b: I16F16) -> I16F16 {
        a.checked_div(b).unwrap_or(if a.is_negative() == b.is_negative() { I16F16::MAX } else { -I16F16::MAX })
    }
}

/// Wraps outside -32,768 to 32,767.
impl From<i32> for Num {
    fn from(whole: i32) -> Self {
        Self(I16F16::wrapping_from_num(whole))
    }
}

/// Rounds to nearest and wraps. NaN and infinity give 0.
impl From<f32> for Num {
    fn from(number: f32) -> Self {
        if number.is_finite() { Self(I16F16::wrapping_from_num(number)) } else { Self::default() }
    }
}

impl From<Num> for f32 {
    fn from(number: Num) -> Self {
        number.0.to_num()
    }
}

impl From<I16F16> for Num {
    fn from(number: I16F16) -> Self {
        Self(number)
    }
}

impl From<Num> for I16F16 {
    fn from(number: Num) -> Self {
        number.0
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident $function:path;)*) => {$(
        impl<N: Into<Num>> $Op<N> for Num {
            type Output = Self;
            fn $op(self, other: N) -> Self {
                Self($function(self.0, other.into().0))
            }
        }

        impl<N: Into<Num>> $Assign<N> for Num {
            fn $assign(&mut self, other: N) {
                *self = $Op::$op(*self, other);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign I16F16::wrapping_add;
    Sub sub SubAssign sub_assign I16F16::wrapping_sub;
    Mul mul MulAssign mul_assign I16F16::wrapping_mul;
    Div div DivAssign div_assign Num::quotient;
}

impl Neg for Num {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Display for Num {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for Num {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

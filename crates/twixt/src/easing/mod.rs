//! Curves from the fraction of time passed to the fraction of the way gone.

mod css;
pub(crate) mod math;
mod names;
mod parse;
mod penner;
mod print;
mod shape;
#[cfg(feature = "std")]
mod stop_pool;
mod tokens;

pub use css::StepPosition;
pub use parse::ParseEasingError;
pub use shape::Shape;

use penner::*;

/// Something to do with the formula of a named curve. It is compiled once for each curve, with the formula inlined.
#[cfg(feature = "std")]
pub(crate) trait WithFormula {
    fn run(self, formula: impl Fn(f32) -> f32);
}

macro_rules! named_curves {
    ($($(#[$attribute:meta])* $name:ident: $doc:literal, $form:ident, |$t:ident| $formula:expr;)*) => {
        /// How a tween gets to its goal: the fraction of the way gone, for each fraction of the time.
        ///
        /// "In" starts slowly and "out" ends slowly. The 31 curves in [`Easing::PENNER`] give exactly 0 and 1 at the
        /// ends. Others come from constructors such as [`Easing::cubic_bezier`], from your own function
        /// ([`Easing::Custom`]), or from text.
        ///
        /// ```
        /// use twixt::Easing;
        ///
        /// assert_eq!(Easing::InQuad.apply(0.5), 0.25);
        /// assert_eq!("quad-in-out".parse(), Ok(Easing::InOutQuad));
        /// assert_eq!(Easing::cubic_bezier(0.4, 0.0, 0.2, 1.0).to_string(), "cubic-bezier(0.4, 0, 0.2, 1)");
        /// ```
        #[derive(Clone, Copy, Debug, Default)]
        #[non_exhaustive]
        pub enum Easing {
            $(#[doc = $doc] $(#[$attribute])* $name,)*
            /// A curve with parameters, from one of the constructors.
            Shaped(Shape),
            /// Your own curve. For a closure that captures, use `ease_with` on the tween.
            Custom(fn(f32) -> f32),
        }

        #[derive(Clone, Copy)]
        enum Index { $($name),* }

        impl Easing {
            /// The curves that have no parameters, by `index`.
            pub(crate) const NAMED: [Self; 32] = [$(Self::$name),*];

            /// Alone this is a subtraction. Inlined, it becomes a jump that is mispredicted when easings vary.
            /// Firmware is left to inline it, which saves flash in a program that calls `ease`.
            #[cfg_attr(feature = "std", inline(never))]
            pub(crate) const fn index(&self) -> Option<usize> {
                match self {
                    $(Self::$name => Some(Index::$name as usize),)*
                    Self::Shaped(_) | Self::Custom(_) => None,
                }
            }

            const fn identifier(&self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some(stringify!($name)),)*
                    Self::Shaped(_) | Self::Custom(_) => None,
                }
            }

            /// One value. Without `std` flash is scarce, so there the three forms of a family share its code.
            #[inline(always)]
            fn evaluate(&self, t: f32) -> f32 {
                #[cfg(not(feature = "std"))]
                if let Some(index) = self.index() {
                    type Formula = fn(f32) -> f32;
                    const PARTS: &[(fn(f32, Formula) -> f32, Formula)] = &[$(($form, |$t| $formula)),*];
                    return PARTS[index].0(t.abs(), PARTS[index].1);
                }
                match self {
                    // Only a curve with a jump at its start has a use for -0.
                    $(Self::$name => $form(t.abs(), |$t: f32| $formula),)*
                    Self::Shaped(shape) => shape.apply(t),
                    Self::Custom(curve) => Curve::at(curve, t),
                }
            }

            /// Does nothing for a curve that has no name.
            #[cfg(feature = "std")]
            #[inline(always)]
            pub(crate) fn with_formula(&self, action: impl WithFormula) {
                match self {
                    $(Self::$name => action.run(#[inline(always)] |t: f32| penner::wide::$form(t, #[inline(always)] |$t: f32| $formula)),)*
                    Self::Shaped(_) | Self::Custom(_) => {}
                }
            }
        }
    };
}

named_curves! {
    #[default]
    Linear: "Constant speed.", as_written, |t| t;
    InSine: "A quarter of a sine wave: the gentlest start.", ease_in, |t| sine(t);
    OutSine: "A quarter of a sine wave: the gentlest stop.", ease_out, |t| sine(t);
    InOutSine: "Half a sine wave.", ease_in_out, |t| sine(t);
    InQuad: "Speeds up as t².", ease_in, |t| quad(t);
    OutQuad: "Slows down as t².", ease_out, |t| quad(t);
    InOutQuad: "Speeds up and slows down as t².", ease_in_out, |t| quad(t);
    InCubic: "Speeds up as t³.", ease_in, |t| cubic(t);
    OutCubic: "Slows down as t³.", ease_out, |t| cubic(t);
    InOutCubic: "Speeds up and slows down as t³.", ease_in_out, |t| cubic(t);
    InQuart: "Speeds up as t⁴.", ease_in, |t| quart(t);
    OutQuart: "Slows down as t⁴.", ease_out, |t| quart(t);
    InOutQuart: "Speeds up and slows down as t⁴.", ease_in_out, |t| quart(t);
    InQuint: "Speeds up as t⁵.", ease_in, |t| quint(t);
    OutQuint: "Slows down as t⁵.", ease_out, |t| quint(t);
    InOutQuint: "Speeds up and slows down as t⁵.", ease_in_out, |t| quint(t);
    InExpo: "Doubles its speed ten times.", ease_in, |t| expo(t);
    OutExpo: "Halves its speed ten times.", ease_out, |t| expo(t);
    InOutExpo: "Speeds up and slows down exponentially.", ease_in_out, |t| expo(t);
    InCirc: "A quarter circle that ends abruptly.", ease_in, |t| circ(t);
    OutCirc: "A quarter circle that starts abruptly.", ease_out, |t| circ(t);
    InOutCirc: "Two quarter circles.", ease_in_out, |t| circ(t);
    InBack: "Pulls back by 10% before it goes.", ease_in, |t| back(t, BACK);
    OutBack: "Overshoots by 10% and returns.", ease_out, |t| back(t, BACK);
    InOutBack: "Pulls back, then overshoots.", ease_in_out, |t| back(t, BACK_IN_OUT);
    InElastic: "Wobbles more and more, then goes.", ease_in, |t| elastic(t, PERIOD, 0.25);
    OutElastic: "Overshoots and wobbles to rest.", ease_out, |t| elastic(t, PERIOD, 0.25);
    InOutElastic: "Wobbles at both ends.", ease_in_out, |t| elastic(t, PERIOD_IN_OUT, 0.25);
    InBounce: "Bounces off the start, higher each time.", ease_in, |t| bounce(t);
    OutBounce: "Bounces on the goal, like a dropped ball.", ease_out, |t| bounce(t);
    InOutBounce: "Bounces at both ends.", ease_in_out, |t| bounce(t);
    ThereAndBack: "A whole sine wave: reaches the goal at half time, and ends at the start.", as_written, |t| there_and_back(t);
}

impl Easing {
    /// Penner's 31 curves: `Linear`, then in, out and in-out for each of ten families.
    pub const PENNER: [Self; 31] = *Self::NAMED.first_chunk().unwrap();

    /// The curve's value at `t`, which is clamped to `0..=1`. NaN counts as 0.
    #[inline(always)]
    #[must_use]
    pub fn apply(&self, t: f32) -> f32 {
        self.evaluate(if t > 1.0 {
            1.0
        } else if t > 0.0 {
            t
        } else {
            0.0
        })
    }

    /// Whether it is known never to turn back.
    pub(crate) fn is_monotone(&self) -> bool {
        match self {
            Self::Shaped(shape) => shape.is_monotone(),
            _ => self.index().is_some_and(|index| index < Index::InBack as usize),
        }
    }
}

/// Custom curves compare by address, which the compiler does not promise to be one for each function.
impl PartialEq for Easing {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shaped(a), Self::Shaped(b)) => a == b,
            (Self::Custom(a), Self::Custom(b)) => core::ptr::fn_addr_eq(*a, *b),
            _ => self.index().is_some() && self.index() == other.index(),
        }
    }
}

/// An `Easing` or a closure.
pub trait Curve {
    /// The value at `t`, which is within `0..=1`. At -0 it is the value before any jump at the start.
    fn at(&self, t: f32) -> f32;

    fn as_easing(&self) -> Option<&Easing> {
        None
    }

    fn from_easing(_: Easing) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// As `at`, but exact at the end: 0 for a curve that returns to its start, and 1 for any other.
    #[inline]
    fn weight(&self, t: f32) -> f32 {
        let weight = self.at(t);
        if t < 1.0 {
            weight
        } else if weight.abs() < 1e-3 {
            0.0
        } else {
            1.0
        }
    }
}

impl Curve for Easing {
    fn at(&self, t: f32) -> f32 {
        self.evaluate(t)
    }

    #[inline]
    fn as_easing(&self) -> Option<&Easing> {
        Some(self)
    }

    #[inline]
    fn from_easing(easing: Easing) -> Option<Self> {
        Some(easing)
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, t: f32) -> f32 {
        let value = self(t.abs());
        if value.is_finite() { value } else { t }
    }
}

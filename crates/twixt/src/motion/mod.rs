//! Plain values that their owner advances, and the motions that they share with the animator.

#[cfg(feature = "kurbo")]
mod along;
mod glide;
mod keys;
mod momentum;
mod run;
mod shake;
mod spline;
mod spring;
mod sprung;
mod status;
mod stepped;
mod swing;
mod timer;
mod tween;

#[cfg(feature = "kurbo")]
pub use along::Along;
pub use glide::Glide;
pub use keys::{Keyframe, Keys};
pub use momentum::Momentum;
pub use shake::Shake;
pub use spline::Spline;
pub use spring::Spring;
pub use sprung::Sprung;
pub use status::Status;
pub use stepped::Stepped;
pub use timer::{Lag, Timer};
pub use tween::Tween;

pub(crate) use run::ease_option;
#[cfg(feature = "alloc")]
pub(crate) use {glide::Pivot, glide::rest_of_way, run::timing_options, swing::Swing};

use crate::Span;
use crate::time::Position;

/// The kind of movement that a tween makes: [`Glide`], [`Sprung`], [`Keys`], [`Stepped`], [`Spline`], [`Shake`] or,
/// with the `kurbo` feature, `Along`.
///
/// It is a bound for code that takes any of them, and cannot be implemented outside twixt.
pub trait Motion<T>: Sample<T> {}

impl<T, M: Sample<T>> Motion<T> for M {}

/// What a new goal does to a motion's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retarget {
    Refused,
    KeepsDeadline,
    StartsOver,
}

/// A value as a pure function of its start and a position in time.
pub trait Sample<T> {
    /// Whether the result is `from` plus an offset that ends at nothing.
    const ADDITIVE: bool = false;
    const RETARGET: Retarget = Retarget::Refused;

    fn sample(&self, from: &T, at: Position) -> T;

    /// As `sample` in a first pass that plays forward, if the fraction of that is enough to go by.
    fn sample_forward(&self, _from: &T, _fraction: f32) -> Option<T> {
        None
    }

    fn momentum(&self, _from: &T, _at: Position) -> Momentum {
        Momentum::NONE
    }

    /// Takes over from the motion that this one replaces.
    fn inherit(&mut self, _momentum: Momentum) {}

    /// `now` holds the start value and the position of a motion that has begun.
    fn retarget(&mut self, _goal: T, _now: Option<(&mut T, Position)>) {}

    /// Reads the goal as a change from `from`.
    fn make_relative(&mut self, _from: &T) {}

    /// The length that covers the way at `speed`.
    fn length_at(&self, _from: &T, _speed: f32) -> Span {
        Span::ZERO
    }

    /// Takes an additive motion's offset off `current`, given the value before and after it was put on.
    fn lift(current: T, _base: &T, _shown: &T) -> T {
        current
    }

    /// Hands itself to `sorter` as what it is.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn sort<S: Sorter<T>>(self, sorter: S) -> S::Output
    where
        Self: crate::Data,
    {
        sorter.other(self)
    }
}

/// Something that has vector code for the commonest motions.
#[cfg(feature = "alloc")]
pub trait Sorter<T> {
    type Output;

    fn glide(self, glide: Glide<T>) -> Self::Output
    where
        T: crate::Lerp;

    fn spring(self, spring: Sprung<T>) -> Self::Output
    where
        T: crate::Lerp;

    fn other<M: Sample<T> + crate::Data>(self, motion: M) -> Self::Output;
}

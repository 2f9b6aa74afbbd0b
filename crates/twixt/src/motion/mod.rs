//! Plain values that their owner advances, and the motions that they share with the animator.

#[cfg(feature = "alloc")]
mod additive;
#[cfg(feature = "kurbo")]
mod along;
mod chase;
#[cfg(feature = "alloc")]
mod flipbook;
mod glide;
#[cfg(feature = "kurbo")]
mod heading;
mod keys;
mod momentum;
#[cfg(feature = "alloc")]
mod pull;
#[cfg(feature = "kurbo")]
mod route;
mod run;
mod shake;
#[cfg(feature = "alloc")]
mod sloped;
mod spin;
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
pub use chase::{Chase, Lead};
pub use glide::Glide;
#[cfg(feature = "kurbo")]
pub use heading::Heading;
pub use keys::{Keyframe, Keys};
pub use momentum::Momentum;
pub use shake::Shake;
pub use spin::Spin;
pub use spline::Spline;
pub use spring::Spring;
pub use sprung::Sprung;
pub use status::Status;
pub use stepped::Stepped;
pub use timer::{Lag, Timer};
pub use tween::Tween;
#[cfg(feature = "alloc")]
pub use {additive::Additive, flipbook::Flipbook, pull::Pull, sloped::IntoKey, sloped::SlopedKeys};

#[cfg(all(feature = "kurbo", feature = "serde"))]
pub(crate) use route::Route;
pub(crate) use run::ease_option;
#[cfg(feature = "alloc")]
pub(crate) use {run::timing_options, swing::Moment, swing::Swing};

use crate::Span;
use crate::time::Position;

/// The kind of movement that a tween makes: [`Glide`], [`Sprung`], [`Keys`], [`Stepped`], [`Spline`], [`Spin`],
/// [`Shake`], [`Seamless`]; with `alloc`, `Additive`, `Pull`, `Flipbook` and `SlopedKeys`; and with `kurbo`, `Along`
/// and `Heading`.
///
/// It is a bound for code that takes any of them, and cannot be implemented outside twixt.
pub trait Motion<T>: Sample<T> {}

impl<T, M: Sample<T>> Motion<T> for M {}

/// A motion whose passes join with no seam: a closed [`Spline`] or a steady [`Shake`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Seamless<M>(pub(crate) M);

/// What a new goal does to a motion's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retarget {
    Refused,
    KeepsDeadline,
    StartsOver,
}

/// The curve of a *plain* motion, which only blends its start with its goal. Many of those can be worked out at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plain {
    /// By its place in [`Easing::PENNER`](crate::Easing::PENNER).
    Eased(u8),
    Sprung(Spring),
}

/// Stops the build where `follow` is given something with no goal to compare.
pub(crate) const fn require_goal<T, M: Sample<T>>() {
    const {
        let has_goal = !matches!(M::RETARGET, Retarget::Refused);
        assert!(has_goal || M::CAN_FOLLOW, "`follow` takes a tween, a spring or a flipbook");
        assert!(M::CAN_FOLLOW, "`follow` compares values by their numbers: see `Lerp::COMPONENTS`");
    }
}

/// A value as a pure function of its start and a position in time.
pub trait Sample<T> {
    /// Whether the result is `from` plus an offset.
    const ADDITIVE: bool = false;

    /// Whether that offset stays when the motion ends.
    const LASTS: bool = false;
    const RETARGET: Retarget = Retarget::Refused;
    /// Whether it can be told from another: by its goal, or if it has none by [`is_like`](Self::is_like).
    const CAN_FOLLOW: bool = false;

    fn sample(&self, from: &T, at: Position) -> T;

    /// As `sample`, with an offset that does not last multiplied.
    fn scaled(&self, from: &T, at: Position, _scale: f32) -> T {
        self.sample(from, at)
    }

    /// For one with no goal: whether `other` can go on in its place.
    fn is_like(&self, _other: &Self) -> bool {
        false
    }

    /// Does nothing unless it has one `Easing` for its whole length.
    fn set_ease(&mut self, _ease: crate::Easing) {}

    /// The curve by which it goes from `from` to its goal, if that is all that there is to it.
    fn plain(&self, _from: &T) -> Option<Plain> {
        None
    }

    /// The motion that gave `curve`.
    fn from_plain(_curve: Plain, _goal: T) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// What a plain one shows where its curve has `weight`.
    fn blend(_from: &T, _goal: &T, _weight: f32) -> Option<T> {
        None
    }

    fn momentum(&self, _from: &T, _at: Position) -> Momentum {
        Momentum::NONE
    }

    /// Adds to its momentum what was lost between the value that it wrote and the one that was `read` back.
    fn allow_for(&self, _momentum: &mut Momentum, _written: &T, _read: &T) {}

    /// [`Momentum::halt_parts`].
    fn halt_parts(_momentum: &mut Momentum, _written: &T, _read: &T) {}

    /// How far a component would be from `from`, if it were not rounded.
    fn unrounded(&self, _from: &T, _at: Position, _index: usize) -> Option<f64> {
        None
    }

    /// A start to use in place of one that nothing can be blended from.
    fn mend(&self, _from: &T) -> Option<T> {
        None
    }

    /// Takes over from the motion that this one replaces.
    fn inherit(&mut self, _momentum: Momentum) {}

    /// `now` holds the start value and the position of a motion that has begun.
    fn retarget(&mut self, _goal: T, _now: Option<(&mut T, Position)>) {}

    /// Where it last got a new goal.
    fn pivot(&self) -> Option<&glide::Pivot<T>> {
        None
    }

    /// [`Chase::new`].
    fn chase(&self, _from: &T, _at: Position, _goal: &T) -> Option<Chase<T>> {
        None
    }

    /// Carries on a chase, in the `length` that it takes from a start. `None` if it does that by its momentum.
    fn lead(&mut self, _chase: Chase<T>, _length: impl Fn(&Self, &T) -> i64) -> Option<Lead<T>> {
        None
    }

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

    /// A number that is the same for two positions only if their values are.
    fn stamp(&self, at: Position) -> u64 {
        (at.time as u64).wrapping_add(at.pass.wrapping_mul(0x9e37_79b9_7f4a_7c15)) ^ (at.turn as u64) << 62
    }

    /// The one value that it heads for, if it has such.
    fn goal(&self) -> Option<&T> {
        None
    }

    /// For a motion with a goal or a change: whether two values are known to be the same.
    fn is_same(_a: &T, _b: &T) -> bool {
        false
    }

    /// A hash of the components of its goal.
    fn goal_print(&self) -> u64 {
        0
    }

    /// For a motion with a goal: a hash of a value, which is equal for equal goals.
    fn print(&self, _value: &T) -> u64 {
        0
    }

    /// Sets how far a lasting offset has come, which is what `sample` then goes by.
    fn reach(&mut self, _at: Position) {}

    /// Counts that much as part of `from`.
    fn bank(&mut self) {}

    /// Gives `map` its values, and says so, if they are of the kind that does not blend.
    #[cfg(feature = "host")]
    fn map_values(&mut self, _map: &mut dyn FnMut(&mut T)) -> bool
    where
        Self: 'static,
        T: 'static,
    {
        false
    }

    /// Moves its whole way, by giving each value that it passes through to `shift`. `example` is any value.
    #[cfg(feature = "alloc")]
    fn shift(&mut self, _example: &T, _shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
    }
}

/// The items of a motion's list, if that is the kind that the animator makes.
#[cfg(feature = "alloc")]
fn items<X: 'static>(list: &mut dyn core::any::Any) -> impl Iterator<Item = &mut X> {
    let items: Option<&mut [X]> = match list.is::<[X; 1]>() {
        true => list.downcast_mut::<[X; 1]>().map(|one| &mut one[..]),
        false => list.downcast_mut::<alloc::vec::Vec<X>>().map(|many| &mut many[..]),
    };
    items.into_iter().flatten()
}

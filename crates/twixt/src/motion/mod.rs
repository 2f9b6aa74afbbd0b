//! Plain values that their owner advances, and the motions that they share with the animator.

#[cfg(feature = "kurbo")]
mod along;
mod glide;
mod keys;
mod run;
mod shake;
mod spline;
mod spring;
mod status;
mod stepped;
mod timer;
mod tween;

#[cfg(feature = "kurbo")]
pub use along::Along;
pub use glide::Glide;
pub use keys::{Keyframe, Keys};
pub use shake::Shake;
pub use spline::Spline;
pub use spring::{Spring, Sprung};
pub use status::Status;
pub use stepped::Stepped;
pub use timer::{Lag, Timer};
pub use tween::Tween;

#[cfg(feature = "alloc")]
pub(crate) use run::timing_options;

use crate::time::{Position, millis};
use crate::{Easing, Lerp, Span};

/// The kind of movement that a tween makes: [`Glide`], [`Sprung`], [`Keys`], [`Stepped`], [`Spline`] or [`Shake`].
///
/// It is a bound for code that takes any of them, and cannot be implemented outside twixt.
pub trait Motion<T>: Sample<T> {}

impl<T, M: Sample<T>> Motion<T> for M {}

/// Units a second, for each of a value's first components. Later ones count as still.
pub type Velocity = [f32; 16];

pub const STILL: Velocity = [0.0; 16];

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

    fn velocity(&self, _from: &T, _at: Position) -> Velocity {
        STILL
    }

    /// Takes over the velocity of the motion that this one replaces.
    fn inherit(&mut self, _velocity: Velocity) {}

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
}

/// A motion with one easing for its whole length.
pub trait Eased {
    fn set_easing(&mut self, easing: Easing);
}

/// The rate of `change(earlier, later, component)` over a few milliseconds around `at`.
fn rate_around(at: Position, change: impl Fn(Position, Position, usize) -> f64) -> Velocity {
    let reach = millis(2).0.min(at.length / 64);
    let (earlier, later) = (at.shifted(-reach), at.shifted(reach));
    if at.is_end() || earlier == later {
        return STILL;
    }
    let seconds = Span(later.time - earlier.time).as_secs_f64();
    core::array::from_fn(|index| (change(earlier, later, index) / seconds) as f32)
}

/// The velocity of any motion, from two samples.
fn sampled_velocity<T: Lerp>(motion: &impl Sample<T>, from: &T, at: Position) -> Velocity {
    rate_around(at, |earlier, later, index| {
        let sample = |at: Position| motion.sample(from, at);
        if index < T::COMPONENTS { T::difference(&sample(earlier), &sample(later), index) } else { 0.0 }
    })
}

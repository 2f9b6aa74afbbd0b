//! The motions that a property offers.

use alloc::vec::Vec;

use super::Move;
use crate::animator::Data;
use crate::animator::engine::{JOBS, MEASURER};
use crate::animator::typed::{Aim, Sink};
use crate::value::require_numbers;
use crate::{
    Easing, Flipbook, Glide, IntoKey, Key, Lerp, Prop, Pull, Rotation, Shake, Span, Spin, Spline, Spring, Sprung,
    Stepped,
};

/// A start value that is not given is read when the motion begins, after its delay.
impl<W, T: Lerp + Data, K: Key> Prop<W, T, K> {
    /// Moves to `goal` in `length`.
    pub fn to(self, goal: T, length: Span) -> Move<W, T, Self> {
        Move::new(self, None, Glide::new(goal, Easing::Linear), Aim::Fixed, length)
    }

    /// Jumps to `start` when it begins, and moves to `goal` in `length`.
    ///
    /// It writes nothing while it waits, unless it is given [`prefill`](Move::prefill).
    pub fn from_to(self, start: T, goal: T, length: Span) -> Move<W, T, Self> {
        Move::new(self, Some(start), Glide::new(goal, Easing::Linear), Aim::Fixed, length)
    }

    /// Goes from `start` to where the value is when it is played, and shows `start` while it waits.
    ///
    /// Played again before it is over, it keeps the goal that it had.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// let (mut x, mut anim) = (40.0, Animator::<f32>::new());
    /// for _ in 0..2 {
    ///     anim.play(prop!(f32).from(-60.0, millis(400)));
    ///     anim.update(&mut x, millis(100));
    ///     assert_eq!(x, -35.0);
    /// }
    /// ```
    pub fn from(self, start: T, length: Span) -> Move<W, T, Self> {
        let mut tween = Move::new(self, Some(start.clone()), Glide::new(start, Easing::Linear), Aim::From, length);
        tween.options.settings.jobs = Some(JOBS);
        tween
    }

    /// Moves by `change` in `length`. Every pass covers the same way, unless it is [`additive`](Move::additive).
    ///
    /// The goal is [`Lerp::plus`] of the start, so a type that only implements `lerp` stays where it is, and
    /// [`Degrees`](crate::Degrees) still take the shortest way there.
    pub fn by(self, change: T, length: Span) -> Move<W, T, Self> {
        Move::new(self, None, Glide::new(change, Easing::Linear), Aim::Relative, length)
    }

    /// Moves to `goal` at `speed` units a second, on average. A speed that is not above zero arrives at once.
    ///
    /// The distance is measured when it begins, so a chain of these follows waypoints at one speed. Until then, its
    /// timeline goes by a forecast.
    pub fn to_at_speed(self, goal: T, speed: f32) -> Move<W, T, Self> {
        require_numbers::<T>();
        let mut tween = Move::new(self, None, Glide::new(goal, Easing::Linear), Aim::AtSpeed(speed), Span::ZERO);
        tween.options.settings.measurer = Some(MEASURER);
        tween
    }

    /// Springs to `goal`, with the velocity of the tween or spring that it replaces. To chase a goal that moves, play
    /// one every frame: that allocates nothing.
    ///
    /// A type that implements only [`Lerp::lerp`] keeps only how fast a spring was closing in on its goal.
    pub fn spring_to(self, goal: T, spring: Spring) -> Move<W, T, Self, Sprung<T>> {
        Move::new(self, None, Sprung::new(goal, spring), Aim::Fixed, spring.settle_time())
    }

    /// Moves through keyframes, each a `(time, value)`, a `(time, value, easing)` or a [`Keyframe`](crate::Keyframe),
    /// in any order. A key's easing shapes the way to it.
    ///
    /// Keys can have slopes in place of easings: `(time, value, slope in, slope out)`. A slope is in units a second, with
    /// a number for each of the value's, as a [`velocity`](Move::velocity) is. One that is not finite is flat.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Game { y: f32 }
    /// let hop = prop!(Game.y).keys([(millis(200), -40.0, Easing::OutQuad), (millis(600), 0.0, Easing::OutBounce)]);
    /// let arc = prop!(Game.y).keys([(Span::ZERO, 0.0, 0.0, -160.0), (secs(1.0), 0.0, 160.0, 0.0)]);
    /// ```
    pub fn keys<Kind, I: IntoKey<T, Kind>>(self, keys: impl IntoIterator<Item = I>) -> Move<W, T, Self, I::Motion> {
        let (keys, length) = I::join(keys.into_iter());
        Move::new(self, None, keys, Aim::Fixed, length)
    }

    /// Curves smoothly through `points` in `length`, taking the same time between each two. It only turns back
    /// where they do.
    pub fn spline(self, points: impl IntoIterator<Item = T>, length: Span) -> Move<W, T, Self, Spline<Vec<T>>> {
        Move::new(self, None, Spline::new::<T>(points.into_iter().collect()), Aim::Fixed, length)
    }

    /// Follows the outline of a `kurbo` shape at constant speed, with the value's first two components. An easing
    /// that overshoots goes straight on past the end, or round again if the shape is closed.
    #[cfg(feature = "kurbo")]
    pub fn along(self, shape: &impl kurbo::Shape, length: Span) -> Move<W, T, Self, crate::Along> {
        Move::new(self, None, crate::Along::new::<T>(shape), Aim::Fixed, length)
    }

    /// Jolts at random by up to `strength` in each component, dying away over `length`.
    ///
    /// It sits on top of tweens, other shakes and values that you set, and leaves nothing behind. If your code adds to
    /// the same field, see [`unshake`](crate::Animator::unshake).
    pub fn shake(self, strength: T, length: Span) -> Move<W, T, Self, Shake<T>> {
        Move::new(self, None, Shake::new(strength, false), Aim::Fixed, length)
    }

    /// Swings out by `strength` and then to and fro, dying away over `length`. It sits on top as a shake does.
    ///
    /// For both, the strength of a rotation or a colour is a change as [`by`](Self::by) takes it.
    pub fn punch(self, strength: T, length: Span) -> Move<W, T, Self, Shake<T>> {
        Move::new(self, None, Shake::new(strength, true), Aim::Fixed, length)
    }

    /// Adds `strength` at once, and lets `spring` take that away again. It sits on top as a punch does.
    ///
    /// Pulls add up. One that is played by itself takes over what is left of the last, if their springs and options are
    /// the same and they have no delay, repeats or callbacks. So any number of those cost as much as one.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// let (mut scale, mut anim) = (1.0, Animator::<f32>::new());
    /// for _ in 0..2 {
    ///     anim.play(prop!(f32).pull(0.25, Spring::new(millis(300), 0.6)));
    /// }
    /// anim.update(&mut scale, Span::ZERO);
    /// assert_eq!((scale, anim.len()), (1.5, 1));
    /// ```
    pub fn pull(self, strength: T, spring: Spring) -> Move<W, T, Self, Pull<T>> {
        require_numbers::<T>();
        let mut pull = Move::new(self, None, Pull::new(strength, spring), Aim::Fixed, spring.settle_time());
        pull.options.settings.jobs = Some(JOBS);
        pull
    }
}

impl<W, T: Rotation + Data, K: Key> Prop<W, T, K> {
    /// Turns by `turn` in `length`, however far that is. Each pass goes on from the last, so with `forever` it turns
    /// evenly and without end. It then drops whole turns now and again, to keep its precision.
    ///
    /// ```
    /// # use twixt::{Degrees, prelude::*};
    /// # use glam034::{Quat, Vec3};
    /// # use std::f32::consts::TAU;
    /// # struct Game { wheel: f32, coin: Quat }
    /// let roll = prop!(Game.wheel as Degrees).spin(Degrees(-720.0), secs(1.0));
    /// let shine = prop!(Game.coin).spin(Vec3::Y * TAU, secs(2.0)).forever(); // an axis, times radians
    /// ```
    pub fn spin(self, turn: T::Turn, length: Span) -> Move<W, T, Self, Spin> {
        Move::new(self, None, Spin::new::<T>(&turn), Aim::Fixed, length)
    }

    /// Faces the way that [`along`](Self::along) is going, given the same shape, length and easing. The angle is from x
    /// toward y, and so about z for a quaternion.
    #[cfg(feature = "kurbo")]
    pub fn heading_along(self, shape: &impl kurbo::Shape, length: Span) -> Move<W, T, Self, crate::Heading<T>> {
        Move::new(self, None, crate::Heading::new(shape), Aim::Fixed, length)
    }
}

/// These do not blend, so they work on any type.
impl<W, T: Data, K: Key> Prop<W, T, K> {
    /// Sets the value at once. In a timeline that runs backwards, it puts the old one back.
    pub fn set(self, value: T) -> Move<W, T, Self, Stepped<[T; 1]>> {
        Move::new(self, None, Stepped([value]), Aim::Fixed, Span::ZERO)
    }

    /// Shows each of `values` for `each`: sprite frames, a `bool`, an enum.
    pub fn stepped(self, values: impl IntoIterator<Item = T>, each: Span) -> Move<W, T, Self, Stepped<Vec<T>>> {
        let values: Vec<T> = values.into_iter().collect();
        let length = each * values.len() as i64;
        Move::new(self, None, Stepped(values), Aim::Fixed, length)
    }

    /// Shows each frame for its own time. One with no frames takes no time, and leaves the value as it finds it.
    ///
    /// Give it to [`follow`](crate::Animator::follow) in every frame, and it only starts when it is another book.
    pub fn flipbook(self, frames: impl IntoIterator<Item = (T, Span)>) -> Move<W, T, Self, Flipbook<T>>
    where
        T: PartialEq,
    {
        let mut book = Flipbook::new(frames);
        book.is_same = Some(T::eq);
        let length = book.length();
        Move::new(self, None, book, Aim::Fixed, length)
    }
}

/// A tween with no property, which hands each value to a closure. It claims nothing.
///
/// ```
/// use twixt::prelude::*;
///
/// let (mut label, mut anim) = (String::new(), Animator::<String>::new());
/// anim.play(tween_value(0, 500, secs(1.0), |label: &mut String, score| *label = format!("{score} points")));
/// anim.update(&mut label, millis(500));
/// assert_eq!(label, "250 points");
/// ```
pub fn tween_value<W, T: Lerp + Data, F: FnMut(&mut W, T) + Data>(
    from: T,
    to: T,
    length: Span,
    show: F,
) -> Move<W, T, Sink<W, T>> {
    Move::new(Sink::new(show), Some(from), Glide::new(to, Easing::Linear), Aim::Fixed, length)
}

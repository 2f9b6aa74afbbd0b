use core::f64::consts::TAU;

use kurbo::Shape;

use super::route::{Place, Route};
use super::{Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{count, displace};
use crate::{Easing, Lerp, Rotation, Span};

/// The motion of a [`Rotation`] that faces the way along a `kurbo` shape.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Heading<T> {
    pub(crate) points: Route,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
    /// The value that faces along x, and once round in its last number.
    pub(crate) zero: T,
    pub(crate) whole: f64,
}

impl<T: Rotation> Heading<T> {
    pub(crate) fn new(shape: &impl Shape) -> Self {
        Self { points: Route::new(shape), ease: Easing::Linear, zero: T::ZERO, whole: T::WHOLE_TURN }
    }
}

impl<T: Lerp> Sample<T> for Heading<T> {
    fn set_ease(&mut self, ease: Easing) {
        self.ease = ease;
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        shift(&mut self.zero);
    }

    fn sample(&self, from: &T, at: Position) -> T {
        let place = self.points.place(at.weight(|t| self.ease.weight(t)));
        let Some(Place { line: [start, end], .. }) = place.filter(|place| place.line[0] != place.line[1]) else {
            return from.clone();
        };
        let angle = libm::atan2(end[1] - start[1], end[0] - start[0]) / TAU * self.whole;
        displace(self.zero.clone(), |index| if index + 1 == count::<T>() { angle } else { 0.0 })
    }
}

impl<T> Tween<T, Heading<T>> {
    ease_option!(motion);
}

impl<T: Rotation> Tween<T, Heading<T>> {
    /// Faces the way that [`along`](Tween::along) is going, given the same shape and length. `from` shows during a delay.
    pub fn heading_along(from: T, shape: &impl Shape, length: Span) -> Self {
        Self::with_motion(from, Heading::new(shape), length)
    }
}

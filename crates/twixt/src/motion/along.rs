use kurbo::Shape;

use super::route::{Place, Route};
use super::{Momentum, Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::blend;
use crate::{Easing, Lerp, Span};

/// The motion at constant speed along a `kurbo` shape. It sets a value's first two components.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Along {
    pub(crate) points: Route,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl Along {
    pub(crate) fn new<T: Lerp>(shape: &impl Shape) -> Self {
        const { assert!(T::COMPONENTS >= 2, "a path needs a value with an x and a y: see `Lerp::COMPONENTS`") }
        Self { points: Route::new(shape), ease: Easing::Linear }
    }
}

impl<T> Tween<T, Along> {
    ease_option!(motion);
}

impl<T: Lerp> Sample<T> for Along {
    fn set_ease(&mut self, ease: Easing) {
        self.ease = ease;
    }

    fn sample(&self, from: &T, at: Position) -> T {
        let mut value = from.clone();
        let share = at.weight(|t| self.ease.weight(t));
        let Some(Place { line: [start, end], t }) = self.points.place(share) else { return value };
        let last = self.points.0.last().filter(|_| share == 1.0).map(|last| last.1);
        for (index, coordinate) in last.unwrap_or_else(|| blend(&start, &end, t)).into_iter().enumerate() {
            T::set_component(&mut value, index, coordinate);
        }
        value
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, example: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        // From the origin, so that the offset is not rounded.
        let mut origin = example.clone();
        (0..2).for_each(|index| T::set_component(&mut origin, index, 0.0));
        shift(&mut origin);
        for (_, point) in &mut self.points.0 {
            *point = [0, 1].map(|index| point[index] + T::component(&origin, index));
        }
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::sampled(self, from, at)
    }
}

impl<T: Lerp> Tween<T, Along> {
    /// Follows the outline of `shape` in `length`. `from` shows during a delay, and gives any further components.
    #[must_use]
    pub fn along(from: T, shape: &impl Shape, length: Span) -> Self {
        Self::with_motion(from, Along::new::<T>(shape), length)
    }
}

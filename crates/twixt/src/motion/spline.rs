use super::{Momentum, Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{blend, displace, require_components};
use crate::{Easing, Lerp, Span};

/// The motion along a smooth (Catmull-Rom) curve through points, which `S` holds: an array, a slice or a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Spline<S> {
    points: S,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl<S> Spline<S> {
    pub(crate) const fn new<T: Lerp>(points: S) -> Self {
        require_components::<T>();
        Self { points, ease: Easing::Linear }
    }
}

impl<T, S> Tween<T, Spline<S>> {
    ease_option!(motion);
}

impl<T: Lerp, S: AsRef<[T]>> Sample<T> for Spline<S> {
    fn sample(&self, from: &T, at: Position) -> T {
        let points = self.points.as_ref();
        let Some(last) = points.len().checked_sub(1) else { return from.clone() };
        let along = f64::from(at.weight(|t| self.ease.weight(t))) * points.len() as f64;
        let leg = (along as usize).min(last);
        let t = along - leg as f64;

        let start = |leg: usize| leg.checked_sub(1).map_or(from, |before| &points[before]);
        let chord = |leg: usize, index: usize| T::difference(start(leg), &points[leg], index);
        // A Hermite curve is the chord, bent by how the tangent at each end differs from it. An overshoot goes straight.
        let bend = t.clamp(0.0, 1.0);
        displace(blend(start(leg), &points[leg], t as f32), |index| {
            let turn = |other: usize| (chord(other, index) - chord(leg, index)) / 2.0;
            bend * (1.0 - bend) * ((1.0 - bend) * turn(leg.saturating_sub(1)) - bend * turn(last.min(leg + 1)))
        })
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::sampled(self, from, at)
    }
}

impl<T: Lerp, S: AsRef<[T]>> Tween<T, Spline<S>> {
    /// Curves smoothly from `from` through `points` in `length`, taking the same time between each two.
    #[must_use]
    pub const fn spline(from: T, points: S, length: Span) -> Self {
        Self::with_motion(from, Spline::new::<T>(points), length)
    }
}

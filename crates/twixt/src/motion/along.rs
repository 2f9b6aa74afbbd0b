use alloc::vec::Vec;

use kurbo::{PathEl, Point, Shape};

use super::{Momentum, Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::blend;
use crate::{Easing, Lerp, Span};

/// The error of flattening, as a share of the path's size.
const TOLERANCE: f64 = 1e-6;
/// Paths that reach further than this from the origin count as empty.
const MAX_EXTENT: f64 = 1e15;

/// The motion at constant speed along a `kurbo` shape. It sets a value's first two components.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Along {
    /// Corners of the flattened path, each after its distance from the start.
    pub(crate) points: Vec<(f64, [f64; 2])>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl Along {
    pub(crate) fn new<T: Lerp>(shape: &impl Shape) -> Self {
        const { assert!(T::COMPONENTS >= 2, "a path needs a value with an x and a y: see `Lerp::COMPONENTS`") }
        let mut points: Vec<(f64, [f64; 2])> = Vec::new();
        let bounds = shape.bounding_box();
        let extent = [bounds.x0, bounds.x1, bounds.y0, bounds.y1].iter().map(|edge| edge.abs()).sum::<f64>();
        // The second term keeps the tolerance above the rounding error of a small path far from the origin.
        let tolerance = (bounds.width() + bounds.height()).abs() * TOLERANCE + extent * 1e-12 + 1e-30;
        if extent <= MAX_EXTENT && shape.path_elements(tolerance).all(|element| element.is_finite()) {
            let mut start = Point::ZERO;
            kurbo::flatten(shape.path_elements(tolerance), tolerance, |element| {
                let point = element.end_point().unwrap_or(start);
                let (gone, [x, y]) = points.last().copied().unwrap_or((0.0, [point.x, point.y]));
                let step = match element {
                    PathEl::MoveTo(_) => {
                        start = point;
                        0.0
                    }
                    _ => libm::hypot(point.x - x, point.y - y),
                };
                points.push((gone + step, [point.x, point.y]));
            });
        }
        Self { points, ease: Easing::Linear }
    }
}

impl<T> Tween<T, Along> {
    ease_option!(motion);
}

impl<T: Lerp> Sample<T> for Along {
    fn sample(&self, from: &T, at: Position) -> T {
        let mut value = from.clone();
        let Some(&(total, end)) = self.points.last() else { return value };
        let gone = f64::from(at.weight(|t| self.ease.weight(t)).clamp(0.0, 1.0)) * total;
        let next = self.points.partition_point(|point| point.0 <= gone).max(1);
        let (since, corner) = self.points[next - 1];
        let between =
            |&(until, goal): &(f64, [f64; 2])| blend(&corner, &goal, ((gone - since) / (until - since)) as f32);
        for (index, coordinate) in self.points.get(next).map_or(end, between).into_iter().enumerate() {
            T::set_component(&mut value, index, coordinate);
        }
        value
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

//! A `kurbo` shape as short straight lines.

use alloc::vec::Vec;

use kurbo::{CubicBez, ParamCurve, PathEl, Point, QuadBez, Shape};

/// The error of flattening, as a share of the path's size.
const TOLERANCE: f64 = 1e-6;
/// Paths that reach further than this from the origin count as empty.
const MAX_EXTENT: f64 = 1e15;
/// Less than this share of a path's length is only rounding.
const NOTHING: f64 = 1e-9;

/// The corners, each after its distance from the start.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Route(pub Vec<(f64, [f64; 2])>);

/// A place on one line of a route. `t` is outside `0..=1` beyond the route's ends.
pub struct Place {
    pub line: [[f64; 2]; 2],
    pub t: f32,
}

impl Route {
    /// `kurbo::flatten` would give other bits when any crate in a build turns on its `std`.
    pub fn new(shape: &impl Shape) -> Self {
        let mut route = Self(Vec::new());
        let bounds = shape.bounding_box();
        let extent = [bounds.x0, bounds.x1, bounds.y0, bounds.y1].iter().map(|edge| edge.abs()).sum::<f64>();
        // The second term keeps the tolerance above the rounding error of a small path far from the origin.
        let tolerance = (bounds.width() + bounds.height()).abs() * TOLERANCE + extent * 1e-12 + 1e-30;
        if extent <= MAX_EXTENT && shape.path_elements(tolerance).all(|element| element.is_finite()) {
            let (mut start, mut here) = (Point::ZERO, Point::ZERO);
            for element in shape.path_elements(tolerance) {
                match element {
                    PathEl::MoveTo(point) => start = point,
                    PathEl::QuadTo(a, b) => route.bend(QuadBez::new(here, a, b).raise(), tolerance),
                    PathEl::CurveTo(a, b, c) => route.bend(CubicBez::new(here, a, b, c), tolerance),
                    PathEl::LineTo(_) | PathEl::ClosePath => {}
                }
                here = element.end_point().unwrap_or(start);
                route.push(here, matches!(element, PathEl::MoveTo(_)));
            }
        }
        route
    }

    /// Adds the corners between a curve's ends. By Wang's formula, so many even steps stay within the tolerance.
    fn bend(&mut self, curve: CubicBez, tolerance: f64) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        let sharpest = ((p2 - p1) - (p1 - p0)).hypot().max(((p3 - p2) - (p2 - p1)).hypot());
        let steps = libm::ceil(libm::sqrt(0.75 * sharpest / tolerance)).min(1e4) as u32;
        (1..steps).for_each(|step| self.push(curve.eval(f64::from(step) / f64::from(steps)), false));
    }

    fn push(&mut self, point: Point, is_jump: bool) {
        let (gone, [x, y]) = self.0.last().copied().unwrap_or((0.0, [point.x, point.y]));
        self.0.push((gone + if is_jump { 0.0 } else { libm::hypot(point.x - x, point.y - y) }, [point.x, point.y]));
    }

    /// Where it is at a share of its length. Beyond its ends, a closed one goes round again and an open one goes straight on.
    pub fn place(&self, share: f32) -> Option<Place> {
        let (&(_, start), &(total, end)) = (self.0.first()?, self.0.last()?);
        let (share, is_closed) =
            (f64::from(share), libm::hypot(end[0] - start[0], end[1] - start[1]) <= NOTHING * total);
        let wraps = is_closed && !(0.0..=1.0).contains(&share);
        let gone = if wraps { share - libm::floor(share) } else { share } * total;
        let inside = gone.max(NOTHING * total).min((1.0 - NOTHING) * total);
        let next = self.0.partition_point(|point| point.0 <= inside).max(1);
        let Some((&(since, corner), &(until, goal))) = self.0.get(next - 1).zip(self.0.get(next)) else {
            return Some(Place { line: [end; 2], t: 1.0 });
        };
        Some(Place { line: [corner, goal], t: ((gone - since) / (until - since)) as f32 })
    }
}

use core::ops::Range;

use super::{Momentum, Sample, Seamless, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{blend, count, displace, gap, is_same, mended, require_numbers};
use crate::{Easing, Lerp, Span};

/// The motion along a smooth (Catmull-Rom) curve through points, which `S` holds: an array, a slice or a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Spline<S> {
    pub(crate) points: S,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl<S> Spline<S> {
    pub(crate) const fn new<T: Lerp>(points: S) -> Self {
        require_numbers::<T>();
        Self { points, ease: Easing::Linear }
    }
}

impl<T, S> Tween<T, Spline<S>> {
    ease_option!(motion);

    /// Goes on from the last point back to the start, with no corner there.
    #[must_use]
    pub fn closed(self) -> Tween<T, Seamless<Spline<S>>> {
        self.map_motion(Seamless)
    }
}

impl<T, S> Tween<T, Seamless<Spline<S>>> {
    ease_option!(motion.0);
}

/// The ends of one leg.
type Chord<'a, T> = [&'a T; 2];

/// How much of each chord the tangent has where two legs meet. It is Catmull-Rom's half, but at most what makes it
/// three times the shorter chord: with more, that leg would go past its end and come back.
fn tangent<T: Lerp>(chords: [Chord<'_, T>; 2], numbers: Range<usize>) -> f64 {
    let [first, second, sum] = numbers.fold([0.0; 3], |[first, second, sum], index| {
        let [a, b] = chords.map(|[start, end]| gap(start, end, index));
        [first + a * a, second + b * b, sum + (a + b) * (a + b)]
    });
    (3.0 * libm::sqrt(first.min(second) / sum)).min(0.5)
}

impl<S> Spline<S> {
    fn curve<T: Lerp>(&self, from: &T, at: Position, is_closed: bool) -> T
    where
        S: AsRef<[T]>,
    {
        let points = self.points.as_ref();
        let returns = is_closed && points.last().is_some_and(|last| !is_same(last, from));
        let legs = points.len() + usize::from(returns);
        let Some(last) = legs.checked_sub(1) else { return from.clone() };
        let weight = f64::from(at.weight(|t| self.ease.weight(t)));
        let wraps = is_closed && !(0.0..=1.0).contains(&weight);
        let along = if wraps { weight - libm::floor(weight) } else { weight } * legs as f64;
        let leg = (along as usize).min(last);
        let t = along - leg as f64;

        let point = |number: usize| points.get(number.wrapping_sub(1)).unwrap_or(from);
        let neighbours =
            if is_closed { [(leg + last) % legs, (leg + 1) % legs] } else { [leg.max(1) - 1, last.min(leg + 1)] };
        let ([before, after], own) = (neighbours.map(|leg| [point(leg), point(leg + 1)]), [point(leg), point(leg + 1)]);
        let [components, offsets] = [0..T::COMPONENTS, T::COMPONENTS..count::<T>()]
            .map(|numbers| [before, after].map(|other| tangent([other, own], numbers.clone())));

        // A Hermite curve is the chord, bent by how the tangent at each end differs from it. An overshoot goes straight.
        let bend = t.clamp(0.0, 1.0);
        displace(blend(own[0], own[1], t as f32), |index| {
            let [before, own, after] = [before, own, after].map(|[start, end]| gap(start, end, index));
            let turn = |other: f64, share: f64| share * other + (share - 1.0) * own;
            let [entry, exit] = if index < T::COMPONENTS { components } else { offsets };
            bend * (1.0 - bend) * ((1.0 - bend) * turn(before, entry) - bend * turn(after, exit))
        })
    }
}

impl<T: Lerp, S: AsRef<[T]>> Sample<T> for Spline<S> {
    fn set_ease(&mut self, ease: Easing) {
        self.ease = ease;
    }

    fn sample(&self, from: &T, at: Position) -> T {
        self.curve(from, at, false)
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        super::items(&mut self.points).for_each(shift);
    }

    fn mend(&self, from: &T) -> Option<T> {
        mended(from, self.points.as_ref().first()?)
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::sampled(self, from, at)
    }
}

impl<T: Lerp, S: AsRef<[T]>> Sample<T> for Seamless<Spline<S>> {
    fn set_ease(&mut self, ease: Easing) {
        self.0.ease = ease;
    }

    fn sample(&self, from: &T, at: Position) -> T {
        self.0.curve(from, at, true)
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, example: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        self.0.shift(example, shift);
    }

    fn mend(&self, from: &T) -> Option<T> {
        self.0.mend(from)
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

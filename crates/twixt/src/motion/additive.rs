use super::glide::time_for;
use super::{Glide, Sample, Shake};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{change_by, count, displace, gap, in_units_of, is_in_other_unit, print, require_numbers, size};
use crate::{Easing, Lerp, Span};

/// The motion that adds a change to whatever else moves a value. Each pass goes on from the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Additive<T, C = Easing> {
    pub(crate) change: T,
    pub(crate) ease: C,
    /// How much of this pass's change is in the value for good.
    pub(crate) banked: f64,
    /// How much of it is on show.
    pub(crate) reached: f64,
}

impl<T: Lerp, C: Curve> Additive<T, C> {
    pub(crate) fn new(Glide { to, ease, .. }: Glide<T, C>, from: Option<T>) -> Self {
        require_numbers::<T>();
        let change = from.map_or(to.clone(), |from| displace(to.clone(), |index| -change_by(&to, &from)(index)));
        Self { change, ease, banked: 0.0, reached: 0.0 }
    }

    pub(crate) fn length_at_speed(&self, speed: f32) -> Span {
        time_for(size::<T>(change_by(&self.change, &self.change)), speed)
    }

    /// A component of `times` the change, as its type would round it. Shares are differences of these, so that those
    /// of an integer add up to the whole change, however small each is.
    fn total(&self, index: usize, times: f64) -> f64 {
        let (mut total, exact) = (self.change.clone(), T::component(&self.change, index) * times);
        T::set_component(&mut total, index, exact.abs());
        let rounded = T::component(&total, index).copysign(exact);
        // A type that wraps or saturates is not rounding.
        if (rounded - exact).abs() <= 0.5 { rounded } else { exact }
    }
}

impl<T: Lerp, C: Curve> Sample<T> for Additive<T, C> {
    const ADDITIVE: bool = true;
    const LASTS: bool = true;

    fn sample(&self, from: &T, _: Position) -> T {
        let (change, times) = (change_by(from, &self.change), self.reached);
        let share = |index: usize| match index < T::COMPONENTS {
            true if is_in_other_unit(from, &self.change, index) => 0.0,
            true => self.total(index, times) - self.total(index, self.banked),
            false => change(index) * (times - self.banked),
        };
        // A change that is not finite would never leave the value, or the tweens that it shifts.
        match (0..count::<T>()).all(|index| share(index).is_finite()) {
            true if (self.banked, times) == (0.0, 1.0) => T::plus(from, &self.change),
            true => displace(in_units_of(from, &self.change), share),
            false => from.clone(),
        }
    }

    fn set_ease(&mut self, ease: Easing) {
        C::from_easing(ease).into_iter().for_each(|ease| self.ease = ease);
    }

    fn is_same(a: &T, b: &T) -> bool {
        (0..count::<T>()).all(|index| gap(a, b, index) == 0.0)
    }

    fn goal_print(&self) -> u64 {
        print(&self.change)
    }

    fn reach(&mut self, at: Position) {
        self.reached = at.weight(|t| self.ease.weight(t)).into();
    }

    fn bank(&mut self) {
        self.banked = self.reached;
    }

    fn lift(current: T, base: &T, shown: &T) -> T {
        Shake::lift(current, base, shown)
    }
}

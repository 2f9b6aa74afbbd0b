use super::{Glide, Sample, Shake};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{change_by, displace, print, require_numbers};
use crate::{Easing, Lerp};

/// The motion that adds a change to whatever else moves a value. Each pass goes on from the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Additive<T, C = Easing> {
    pub(crate) change: T,
    pub(crate) ease: C,
    /// How many times the change is in the value already.
    pub(crate) banked: f64,
}

impl<T: Lerp, C: Curve> Additive<T, C> {
    pub(crate) fn new(Glide { to: change, ease, .. }: Glide<T, C>) -> Self {
        require_numbers::<T>();
        Self { change, ease, banked: 0.0 }
    }

    fn times(&self, at: Position) -> f64 {
        at.laps() as f64 * f64::from(self.ease.weight(1.0)) + f64::from(at.weight(|t| self.ease.weight(t)))
    }
}

impl<T: Lerp, C: Curve> Sample<T> for Additive<T, C> {
    const ADDITIVE: bool = true;
    const LASTS: bool = true;

    fn sample(&self, from: &T, at: Position) -> T {
        let (change, times) = (change_by(from, &self.change), self.times(at) - self.banked);
        // A change that is not finite would never leave the value, or the tweens that it shifts.
        match (0..crate::value::count::<T>()).all(|index| (change(index) * times).is_finite()) {
            true if times == 1.0 => T::plus(from, &self.change),
            true => displace(from.clone(), |index| change(index) * times),
            false => from.clone(),
        }
    }

    fn goal_print(&self) -> u64 {
        print(&self.change)
    }

    fn bank(&mut self, at: Option<Position>) {
        self.banked = at.map_or(0.0, |at| self.times(at));
    }

    fn lift(current: T, base: &T, shown: &T) -> T {
        Shake::lift(current, base, shown)
    }
}

use super::{Momentum, Retarget, Sample, Tween};
use crate::time::{Position, Turn};
use crate::value::{blend, displace, is_finite};
use crate::{Lerp, Spring};

/// The motion of a [`Spring`] toward a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Sprung<T> {
    pub(crate) to: T,
    pub(crate) spring: Spring,
    #[cfg_attr(feature = "serde", serde(default))]
    momentum: Momentum,
}

impl<T> Sprung<T> {
    pub(crate) const fn new(to: T, spring: Spring) -> Self {
        Self { to, spring, momentum: Momentum::NONE }
    }

    /// The start, the goal and the time of the swing that `at` is in.
    fn swing<'a>(&'a self, from: &'a T, at: Position) -> (&'a T, &'a T, i64) {
        if at.turn == Turn::PingPong { (&self.to, from, at.time) } else { (from, &self.to, at.retraced()) }
    }
}

impl<T: Lerp> Sprung<T> {
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn is_from_rest(&self) -> bool {
        self.momentum.is_none(T::COMPONENTS.max(1))
    }

    /// The value for the spring's response, or the goal if that is `None`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn sample_response(&self, from: &T, response: Option<(f64, f64)>) -> T {
        response.map_or_else(|| self.to.clone(), |response| self.between(from, &self.to, response))
    }

    #[inline(always)]
    fn between(&self, from: &T, to: &T, (left, struck): (f64, f64)) -> T {
        // A chase never reaches its end, so without this one NaN would stay in it for ever.
        if !is_finite(from) {
            return to.clone();
        }
        let closing = if T::COMPONENTS == 0 { f64::from(self.momentum.velocity[0]) } else { 0.0 };
        let value = blend(from, to, (1.0 - left + closing * struck) as f32);
        if self.momentum.is_none(T::COMPONENTS) {
            return value;
        }
        displace(value.clone(), |index| {
            let blended = T::difference(from, to, index) * (1.0 - left);
            let lost = rounding(&value, index, blended - T::difference(from, &value, index));
            self.gone(from, to, (left, struck), index) - blended + lost
        })
    }

    /// How far a component would be from `from`, if nothing were rounded.
    fn gone(&self, from: &T, to: &T, (left, struck): (f64, f64), index: usize) -> f64 {
        let inherited = |list: &[f32]| list.get(index).map_or(0.0, |&number| f64::from(number));
        let Momentum { velocity, slack } = &self.momentum;
        T::difference(from, to, index) * (1.0 - left) + inherited(velocity) * struck + inherited(slack) * left
    }
}

/// `error` if it is too small for a component to hold, and otherwise zero: a type may blend in a way of its own.
fn rounding<T: Lerp>(value: &T, index: usize, error: f64) -> f64 {
    let mut nudged = value.clone();
    T::set_component(&mut nudged, index, T::component(value, index) + error * 0.99);
    if error.is_finite() && T::component(&nudged, index) == T::component(value, index) { error } else { 0.0 }
}

impl<T: Lerp> Sample<T> for Sprung<T> {
    const RETARGET: Retarget = Retarget::StartsOver;

    fn sample(&self, from: &T, at: Position) -> T {
        let (from, to, time) = self.swing(from, at);
        if time >= at.length { to.clone() } else { self.between(from, to, self.spring.response(time)) }
    }

    fn momentum(&self, start: &T, at: Position) -> Momentum {
        if at.is_end() {
            return Momentum::NONE;
        }
        let ((from, to, time), mut momentum) = (self.swing(start, at), self.momentum);
        let ((frequency, ratio), (left, struck)) = (self.spring.constants(), self.spring.response(time));
        let rate = |way: f64, speed: f32| {
            way * frequency * frequency * struck + f64::from(speed) * (left - 2.0 * ratio * frequency * struck)
        };
        if T::COMPONENTS == 0 {
            // It has no bound where a bouncy spring passes its goal.
            let closing = rate(1.0, momentum.velocity[0]) / (left - f64::from(momentum.velocity[0]) * struck);
            momentum.velocity[0] = closing.clamp(-frequency, frequency) as f32;
        }
        for (index, speed) in momentum.velocity.iter_mut().enumerate().take(T::COMPONENTS) {
            let slack = self.momentum.slack.get(index).copied().unwrap_or(0.0);
            *speed = rate(T::difference(from, to, index) - f64::from(slack), *speed) as f32;
        }
        let value = if time >= at.length { to.clone() } else { self.between(from, to, (left, struck)) };
        for (index, slack) in momentum.slack.iter_mut().enumerate().take(T::COMPONENTS) {
            let error = self.gone(from, to, (left, struck), index) - T::difference(from, &value, index);
            *slack = rounding(&value, index, error) as f32;
        }
        momentum.scaled(if at.turn == Turn::Yoyo { -1.0 } else { 1.0 })
    }

    fn inherit(&mut self, momentum: Momentum) {
        self.momentum = momentum;
    }

    fn retarget(&mut self, goal: T, now: Option<(&mut T, Position)>) {
        if let Some((from, at)) = now {
            (*from, self.momentum) = (self.sample(from, at), self.momentum(from, at));
        }
        self.to = goal;
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn sort<S: super::Sorter<T>>(self, sorter: S) -> S::Output {
        sorter.spring(self)
    }
}

impl<T: Lerp> Tween<T, Sprung<T>> {
    /// Springs from rest at `from` to `to`. [`retarget`](Self::retarget) lets it chase a goal that moves.
    #[must_use]
    pub fn spring(from: T, to: T, spring: Spring) -> Self {
        Self::with_motion(from, Sprung::new(to, spring), spring.settle_time())
    }
}

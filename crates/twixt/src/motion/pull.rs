use super::{Momentum, Sample, Shake};
use crate::time::Position;
use crate::value::{change_by, count, displace, in_units_of};
use crate::{Lerp, Spring};

/// The motion that moves a value at once, and lets a [`Spring`] bring it back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Pull<T> {
    strength: T,
    spring: Spring,
    /// What was left of the pulls before it, with their offsets as its slack. Swings of one spring add up to one swing.
    earlier: Momentum,
}

impl<T: Lerp> Pull<T> {
    pub(crate) const fn new(strength: T, spring: Spring) -> Self {
        Self { strength, spring, earlier: Momentum::NONE }
    }

    /// The offset and the velocity of each number.
    fn swing<'a>(&'a self, from: &'a T, at: Position) -> impl Fn(usize) -> [f64; 2] {
        let ((frequency, ratio), (left, struck)) = (self.spring.constants(), self.spring.response(at.retraced()));
        let strengths = change_by(from, &self.strength);
        move |index| {
            let ((speed, slack), strength) = (self.earlier.of::<T>(index), strengths(index));
            let start = slack + if strength.is_finite() { strength } else { 0.0 };
            let velocity = speed * left - frequency * struck * (start * frequency + 2.0 * ratio * speed);
            [start * left + speed * struck, velocity].map(|it| if (it as f32).is_finite() { it } else { 0.0 })
        }
    }
}

impl<T: Lerp> Sample<T> for Pull<T> {
    const ADDITIVE: bool = true;

    fn sample(&self, from: &T, at: Position) -> T {
        self.scaled(from, at, 1.0)
    }

    fn scaled(&self, from: &T, at: Position, scale: f32) -> T {
        let swing = self.swing(from, at);
        displace(
            in_units_of(from, &self.strength),
            |index| if at.is_end() { 0.0 } else { swing(index)[0] * f64::from(scale) },
        )
    }

    fn lift(current: T, base: &T, shown: &T) -> T {
        Shake::lift(current, base, shown)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.spring == other.spring && Momentum::places::<T>().len() == count::<T>()
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        let swing = self.swing(from, at);
        let [offsets, velocities] = [0, 1].map(|which| Momentum::new::<T>(|index| swing(index)[which]).velocity);
        Momentum { velocity: velocities, slack: offsets }
    }

    fn inherit(&mut self, momentum: Momentum) {
        self.earlier = momentum;
    }
}

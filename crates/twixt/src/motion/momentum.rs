use super::Sample;
use crate::time::{Position, millis};
use crate::{Lerp, Span};

/// What a spring takes over from the motion that it replaces. Components past the end of a list count as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Momentum {
    /// Units a second. A value with no components has one number: the share of the way left that it covers a second.
    pub velocity: [f32; 16],
    /// What rounding took off the value. Without it, an integer that gets a new spring every frame would stall.
    pub slack: [f32; 4],
}

impl Momentum {
    pub const NONE: Self = Self { velocity: [0.0; 16], slack: [0.0; 4] };

    /// Whether it has none in this many components.
    #[inline(always)]
    pub fn is_none(&self, components: usize) -> bool {
        let is_zero = |list: &[f32]| list.iter().take(components).all(|&number| number == 0.0);
        is_zero(&self.velocity) && is_zero(&self.slack)
    }

    /// The rate of `change(earlier, later, component)` over a few milliseconds around `at`.
    pub fn around(at: Position, change: impl Fn(Position, Position, usize) -> f64) -> Self {
        let reach = millis(2).0.min(at.length / 64);
        let (earlier, later) = (at.shifted(-reach), at.shifted(reach));
        if at.is_end() || earlier == later {
            return Self::NONE;
        }
        let seconds = Span(later.time - earlier.time).as_secs_f64();
        Self { velocity: core::array::from_fn(|index| (change(earlier, later, index) / seconds) as f32), ..Self::NONE }
    }

    /// That of any motion, from two samples.
    pub fn sampled<T: Lerp>(motion: &impl Sample<T>, from: &T, at: Position) -> Self {
        Self::around(at, |earlier, later, index| {
            let sample = |at: Position| motion.sample(from, at);
            if index < T::COMPONENTS { T::difference(&sample(earlier), &sample(later), index) } else { 0.0 }
        })
    }

    /// With its velocity multiplied, and none where that is not finite.
    #[inline]
    pub fn scaled(mut self, factor: f32) -> Self {
        for speed in &mut self.velocity {
            *speed = if (*speed * factor).is_finite() { *speed * factor } else { 0.0 };
        }
        self
    }
}

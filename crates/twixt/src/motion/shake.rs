use core::f64::consts::TAU;

use super::{Sample, Seamless, Tween};
use crate::time::Position;
use crate::value::{change_by, displace, in_units_of, require_numbers};
use crate::{Lerp, Span};

const SHAKES_A_SECOND: f32 = 25.0;
const SWINGS_A_PUNCH: f64 = 2.5;

/// The motion that jolts a value and dies away: at random (a shake), or to and fro (a punch).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Shake<T> {
    pub(crate) strength: T,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) punch: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) seed: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) frequency: Option<f32>,
}

impl<T: Lerp> Shake<T> {
    pub(crate) const fn new(strength: T, punch: bool) -> Self {
        require_numbers::<T>();
        Self { strength, punch, seed: 0, frequency: None }
    }

    /// `from`, jolted. One that does not fade has `laps`: how many passes it goes on from.
    fn jolt(&self, from: &T, at: Position, laps: Option<u64>, scale: f32) -> T {
        if at.is_end() {
            return from.clone();
        }
        let (done, seconds) = (at.retraced() as f64 / at.length as f64, Span(at.length).as_secs_f64());
        let strengths = change_by(from, &self.strength);
        displace(in_units_of(from, &self.strength), |index| {
            let strength = strengths(index) * f64::from(scale);
            let wave = match laps {
                Some(laps) => self.wave(index, laps as f64 + done, seconds),
                None => self.fade(self.wave(index, done, seconds), done, seconds),
            };
            if (strength * wave).is_finite() { strength * wave } else { 0.0 }
        })
    }

    fn swings(&self, seconds: f64) -> f64 {
        self.frequency.map_or(SWINGS_A_PUNCH, |hz| f64::from(hz) * seconds)
    }

    /// The offset of one number, from -1 to 1, after `done` passes of `seconds`.
    fn wave(&self, index: usize, done: f64, seconds: f64) -> f64 {
        if self.punch {
            let share = if self.seed == 0 { 1.0 } else { noise(self.seed, index, 1) };
            return share * libm::sin(TAU * self.swings(seconds) * done);
        }
        let phase = done * seconds * f64::from(self.frequency.unwrap_or(SHAKES_A_SECOND));
        let (knot, t) = (phase as u64, phase - libm::floor(phase));
        let [here, next] = [knot, knot.wrapping_add(1)].map(|knot| noise(self.seed, index, knot));
        here + (next - here) * t * t * (3.0 - 2.0 * t)
    }

    fn fade(&self, wave: f64, done: f64, seconds: f64) -> f64 {
        if !self.punch {
            return wave * (1.0 - done);
        }
        // Full strength until the first peak, so that the punch reaches it.
        let fade = ((1.0 - done) / (1.0 - (0.25 / self.swings(seconds)).min(0.5))).min(1.0);
        wave * fade * fade
    }
}

/// A fixed random number of 0.5 to 1 either way, or 0 at the first knot. Saves and replays rely on these exact numbers.
///
/// Knots come in pairs with opposite signs, so that even a short shake goes to both sides.
fn noise(seed: u32, index: usize, knot: u64) -> f64 {
    let mut bits = (u64::from(seed) << 32 | index as u64) ^ knot.div_ceil(2).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    for _ in 0..2 {
        bits = (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    }
    let size = 0.5 + f64::from((bits >> if knot % 2 == 1 { 40 } else { 24 }) as u16) / 131_072.0;
    match knot {
        0 => 0.0,
        _ if (bits >> 63) == knot % 2 => size,
        _ => -size,
    }
}

impl<T: Lerp> Sample<T> for Shake<T> {
    const ADDITIVE: bool = true;

    fn sample(&self, from: &T, at: Position) -> T {
        self.scaled(from, at, 1.0)
    }

    fn scaled(&self, from: &T, at: Position, scale: f32) -> T {
        self.jolt(from, at, None, scale)
    }

    fn lift(mut current: T, base: &T, shown: &T) -> T {
        T::take_back(&mut current, base, shown);
        current
    }
}

impl<T: Lerp> Sample<T> for Seamless<Shake<T>> {
    const ADDITIVE: bool = true;

    fn sample(&self, from: &T, at: Position) -> T {
        self.scaled(from, at, 1.0)
    }

    fn scaled(&self, from: &T, at: Position, scale: f32) -> T {
        self.0.jolt(from, at, Some(at.laps()), scale)
    }

    fn lift(current: T, base: &T, shown: &T) -> T {
        Shake::lift(current, base, shown)
    }
}

impl<T: Lerp> Tween<T, Shake<T>> {
    /// Shakes around `centre` by up to `strength` in each component, dying away over `length`.
    #[must_use]
    pub const fn shake(centre: T, strength: T, length: Span) -> Self {
        Self::with_motion(centre, Shake::new(strength, false), length)
    }

    /// Swings from `centre` by `strength`, and then to and fro, dying away over `length`.
    #[must_use]
    pub const fn punch(centre: T, strength: T, length: Span) -> Self {
        Self::with_motion(centre, Shake::new(strength, true), length)
    }

    /// Picks another random pattern. The same seed always gives the same one. A punch with a seed above 0 sets out to
    /// either side, with half to all of its strength.
    #[must_use]
    pub const fn seed(mut self, seed: u32) -> Self {
        self.motion.seed = seed;
        self
    }

    /// Jolts or swings this many times a second. By default a shake makes 25, and a punch 2.5 in its length.
    #[must_use]
    pub const fn frequency(mut self, hz: f32) -> Self {
        self.motion.frequency = Some(hz);
        self
    }

    /// Keeps its full strength to the end. Each pass goes on from the last, so with `forever` it never repeats.
    #[must_use]
    pub fn steady(self) -> Tween<T, Seamless<Shake<T>>> {
        self.map_motion(Seamless)
    }
}

impl<T> Tween<T, Seamless<Shake<T>>> {
    /// Picks another random pattern.
    #[must_use]
    pub const fn seed(mut self, seed: u32) -> Self {
        self.motion.0.seed = seed;
        self
    }

    /// Jolts or swings this many times a second.
    #[must_use]
    pub const fn frequency(mut self, hz: f32) -> Self {
        self.motion.0.frequency = Some(hz);
        self
    }
}

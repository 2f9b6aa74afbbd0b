//! Time that runs at a multiple of other time, in exact integers.

use super::span::{SECOND, secs};

/// A reading of a clock, in flicks. It is wider than a `Span` so that no run of huge steps can use it up.
pub type Instant = i128;

const UNIT: i128 = SECOND as i128;

/// Flicks that pass in one second of the time above. It snaps as `secs` does, so 0.1 and 1/3 are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(i64);

impl Speed {
    pub const STILL: Self = Self(0);
    pub const NORMAL: Self = Self(SECOND);
    const MAX: f32 = 10_000.0;

    /// `None` for NaN and negative factors.
    pub fn new(factor: f32) -> Option<Self> {
        (factor >= 0.0).then(|| Self(secs(factor.min(Self::MAX)).0))
    }

    pub fn factor(self) -> f32 {
        super::Span(self.0).as_secs_f32()
    }

    #[cfg(feature = "serde")]
    pub fn flicks(self) -> i64 {
        self.0
    }

    #[cfg(feature = "serde")]
    pub fn from_flicks(flicks: i64) -> Option<Self> {
        (0..=Self::MAX as i64 * SECOND).contains(&flicks).then_some(Self(flicks))
    }
}

/// Inner time as a function of outer time: `inner` at the moment `outer`, and `speed` from there on.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub outer: Instant,
    pub inner: Instant,
    pub speed: Speed,
}

impl Pace {
    /// Inner time stands still until `outer`, and is rounded down after it.
    #[inline]
    pub fn inner_at(&self, outer: Instant) -> Instant {
        let passed = outer.saturating_sub(self.outer).max(0);
        self.inner.saturating_add(match self.speed {
            Speed::NORMAL => passed,
            Speed(rate) => rescale(passed, rate.into(), UNIT, 0),
        })
    }

    /// The first outer moment, not before `outer`, at which inner time has reached `inner`.
    #[inline]
    pub fn outer_at(&self, inner: Instant) -> Option<Instant> {
        let ahead = inner.saturating_sub(self.inner).max(0);
        Some(self.outer.saturating_add(match self.speed {
            Speed::NORMAL => ahead,
            Speed::STILL => return None,
            Speed(rate) => rescale(ahead, UNIT, rate.into(), i128::from(rate) - 1),
        }))
    }

    /// The same function from `now` on, anchored less than a second before `now`: how long before, and the inner
    /// time then. Whole seconds scale exactly, so no rounding is lost.
    #[cfg(feature = "serde")]
    pub fn recent_anchor(&self, now: Instant) -> (i64, Instant) {
        let since = if self.speed == Speed::NORMAL { 0 } else { (now.saturating_sub(self.outer).max(0) % UNIT) as i64 };
        (since, self.inner_at(now - i128::from(since)))
    }
}

/// `(time * times + round) / per`, without overflow.
fn rescale(time: i128, times: i128, per: i128, round: i128) -> i128 {
    (time / per).saturating_mul(times).saturating_add((time % per * times + round) / per)
}

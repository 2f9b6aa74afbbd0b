//! Time that runs at a multiple of other time, in exact integers.

use super::span::{SECOND, secs};

/// A reading of a clock, in flicks. It is wider than a `Span` so that no run of huge steps can use it up.
pub type Instant = i128;

/// Later than any clock can come to, and small enough that sums of such times never overflow.
const FAR: Instant = 1 << 120;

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

    pub fn times(self, other: Self) -> Self {
        if other == Self::NORMAL {
            self
        } else {
            Self(rescale(self.0.into(), other.0, SECOND, 0).min(Self::MAX as i128 * SECOND as i128) as i64)
        }
    }

    pub fn factor(self) -> f32 {
        super::Span(self.0).as_secs_f32()
    }

    /// The speed, or less if that would take `product` past `limit`. Both products are of speeds above 1 only.
    pub fn capped(self, product: f64, limit: f64) -> (Self, f64) {
        let speed = Self(self.0.min((limit / product * SECOND as f64) as i64).max(self.0.min(SECOND)));
        (speed, product * (speed.0.max(SECOND) as f64 / SECOND as f64))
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
    /// Inner time that is zero at `outer`, and runs at normal speed.
    #[inline(always)]
    pub const fn starting(outer: Instant) -> Self {
        Self { outer, inner: 0, speed: Speed::NORMAL }
    }

    /// Inner time stands still until `outer`, and is rounded down after it.
    #[inline(always)]
    pub fn inner_at(&self, outer: Instant) -> Instant {
        let passed = (outer - self.outer).max(0);
        self.inner + if self.speed == Speed::NORMAL { passed } else { rescale(passed, self.speed.0, SECOND, 0) }
    }

    /// For inner time that is an animation's travel: the animation's own time, from 0 to `reach`.
    #[inline(always)]
    pub fn elapsed(&self, outer: Instant, reversed: bool, reach: i64) -> i64 {
        let travel = self.inner_at(outer);
        (if reversed { -travel } else { travel }).clamp(0, reach.into()) as i64
    }

    /// The first outer moment, not before `outer`, at which inner time has reached `inner`.
    #[inline(always)]
    pub fn outer_at(&self, inner: Instant) -> Option<Instant> {
        let ahead = (inner - self.inner).max(0);
        match self.speed {
            Speed::NORMAL => Some(self.outer + ahead),
            Speed::STILL => None,
            Speed(rate) => Some(self.outer + rescale(ahead, SECOND, rate, rate - 1)),
        }
    }

    /// The same function from `now` on, anchored less than a second before `now`: how long before, and the inner
    /// time then. Whole seconds scale exactly, so no rounding is lost.
    #[cfg(feature = "serde")]
    pub fn recent_anchor(&self, now: Instant) -> (i64, Instant) {
        let since =
            if self.speed == Speed::NORMAL { 0 } else { ((now - self.outer).max(0) % i128::from(SECOND)) as i64 };
        (since, self.inner_at(now - i128::from(since)))
    }
}

/// `(time * times + round) / per`, up to `FAR`.
#[inline(never)]
fn rescale(time: i128, times: i64, per: i64, round: i64) -> i128 {
    let [times, per, round] = [times, per, round].map(i128::from);
    if times == 0 { 0 } else { (time / per).saturating_mul(times).min(FAR) + (time % per * times + round) / per }
}

//! Time that runs at a multiple of other time, in exact integers.

use super::span::{SECOND, secs};

/// A time that never comes. Sums of times saturate to it.
pub const NEVER: i64 = i64::MAX;

/// Flicks that pass in one second of the time above. It snaps as `secs` does, so 0.1 and 1/3 are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(i64);

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl Speed {
    pub const STILL: Self = Self(0);
    pub const NORMAL: Self = Self(SECOND);
    const MAX: f32 = 10_000.0;

    /// `None` for NaN and negative factors.
    pub fn new(factor: f32) -> Option<Self> {
        (factor >= 0.0).then(|| Self(secs(factor.min(Self::MAX)).0))
    }

    /// The speed at which `inner` passes in `outer`, to the flick if that is at most a second.
    #[cfg(feature = "host")]
    pub fn covering(inner: i64, outer: i64) -> Self {
        if outer == 0 {
            Self::NORMAL
        } else {
            Self(rescale(inner, SECOND, outer, outer - 1).min(Self::MAX as i64 * SECOND))
        }
    }

    pub fn times(self, other: Self) -> Self {
        if other == Self::NORMAL {
            self
        } else {
            Self(rescale(self.0, other.0, SECOND, 0).min(Self::MAX as i64 * SECOND))
        }
    }

    pub fn factor(self) -> f32 {
        super::Span(self.0).as_secs_f32()
    }

    /// The speed, or less if it would take `product` past `limit`; and the new product. Only speeds above 1 count.
    pub fn capped(self, product: i64, limit: i64) -> (Self, i64) {
        let speed = Self(self.0.min(rescale(limit, SECOND, product, 0).max(SECOND)));
        (speed, rescale(product, speed.0.max(SECOND), SECOND, 0))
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub outer: i64,
    pub inner: i64,
    pub speed: Speed,
}

impl Pace {
    /// Inner time stands still until `outer`, and is rounded down after it.
    #[inline]
    pub fn inner_at(&self, outer: i64) -> i64 {
        let passed = outer.saturating_sub(self.outer).max(0);
        let passed = if self.speed == Speed::NORMAL { passed } else { rescale(passed, self.speed.0, SECOND, 0) };
        self.inner.saturating_add(passed).min(NEVER - 1)
    }

    /// The first outer moment, not before `outer`, at which inner time has reached `inner`.
    #[inline]
    pub fn outer_at(&self, inner: i64) -> i64 {
        let ahead = inner.saturating_sub(self.inner).max(0);
        match self.speed {
            // `inner_at` saturates before it has come that far.
            _ if inner.max(ahead) == NEVER => NEVER,
            Speed::NORMAL => self.outer.saturating_add(ahead),
            Speed::STILL => NEVER,
            Speed(rate) => self.outer.saturating_add(rescale(ahead, SECOND, rate, rate - 1)),
        }
    }

    /// How long before `now` inner time last stood on a whole flick. Whole seconds scale exactly, so an anchor there
    /// loses no rounding.
    pub fn phase(&self, now: i64) -> i64 {
        if self.speed == Speed::NORMAL {
            0
        } else {
            (now.saturating_sub(self.outer).max(0) as u64 % SECOND as u64) as i64
        }
    }

    /// Inner time that is zero at the moment `now`, and has that [`phase`](Self::phase) then.
    pub fn zero_at(now: i64, phase: i64, speed: Speed) -> Self {
        let pace = Self { outer: now - phase, inner: 0, speed };
        Self { inner: -pace.inner_at(now), ..pace }
    }
}

/// `(time * times + round) / per`, or `NEVER`. None of them is negative.
#[inline(never)]
fn rescale(time: i64, times: i64, per: i64, round: i64) -> i64 {
    let [time, times, per, round] = [time, times, per, round].map(|number| u128::from(number as u64));
    ((time * times + round) / per).try_into().unwrap_or(NEVER)
}

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use core::time::Duration;

pub(super) const SECOND: i64 = 705_600_000;
const YEAR: i64 = SECOND * 86_400 * 366;

/// Rates whose frames are snapped to, by preference. Every other listed rate divides one of them.
const GRIDS: [i64; 5] = [1000, 240, 144, 90, 75];

/// A length of time, counted in flicks (1/705,600,000 s).
///
/// Whole milliseconds are exact, and so are frames at 24, 25, 30, 48, 50, 60, 72, 75, 90, 100, 120, 144 and 240 Hz.
/// Make one with [`secs`], [`millis`], [`frames`], [`Span::frames_at`], from a [`Duration`], or from text such as
/// `"250ms"`. Arithmetic saturates at about 414 years either way.
///
/// ```
/// use twixt::{Span, frames, millis, secs};
///
/// assert_eq!(secs(1.0_f32 / 60.0) * 60, secs(1.0));
/// assert_eq!(frames(3), millis(50));
/// assert_eq!("1.5 s".parse::<Span>(), Ok(millis(1500)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(pub(crate) i64);

/// A span of `seconds`, as `f32` or `f64`. NaN gives zero.
///
/// A number within its own rounding error of a whole millisecond or a listed frame snaps to it, so 60 steps of
/// `1.0 / 60.0` make exactly one second.
#[must_use]
pub fn secs(seconds: impl Seconds) -> Span {
    let (seconds, epsilon) = seconds.with_epsilon();
    for hz in GRIDS {
        let count = seconds * hz as f64;
        let whole = nearest(count);
        if (count - whole as f64).abs() <= count.abs() * epsilon {
            return Span(whole.saturating_mul(SECOND / hz));
        }
    }
    Span(nearest(seconds * SECOND as f64))
}

fn nearest(x: f64) -> i64 {
    (x + 0.5_f64.copysign(x)) as i64
}

/// A span of whole milliseconds.
#[must_use]
pub const fn millis(count: i64) -> Span {
    Span(count.saturating_mul(SECOND / 1000))
}

/// A span of frames at 60 Hz. For other rates use [`Span::frames_at`].
#[must_use]
pub const fn frames(count: i64) -> Span {
    Span(count.saturating_mul(SECOND / 60))
}

/// `f32` or `f64`: what [`secs`] accepts.
#[diagnostic::on_unimplemented(message = "`secs` takes an `f32` or `f64`", label = "write `2.0`, or use `millis`")]
pub trait Seconds: sealed::Float {}

mod sealed {
    pub trait Float {
        fn with_epsilon(self) -> (f64, f64);
    }
}

impl Seconds for f32 {}
impl sealed::Float for f32 {
    fn with_epsilon(self) -> (f64, f64) {
        (self.into(), f32::EPSILON.into())
    }
}

impl Seconds for f64 {}
impl sealed::Float for f64 {
    fn with_epsilon(self) -> (f64, f64) {
        // Twice, because scaling to the grid rounds once more.
        (self, 2.0 * f64::EPSILON)
    }
}

impl Span {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest span. Anything this long never ends.
    pub const MAX: Self = Self(i64::MAX);

    /// `count` frames at `hz` frames a second, rounded toward zero if the rate is not exact. 0 Hz gives zero.
    #[must_use]
    pub const fn frames_at(count: i64, hz: u32) -> Self {
        if hz == 0 {
            return Self::ZERO;
        }
        let hz = hz as i64;
        Self((count / hz).saturating_mul(SECOND).saturating_add(count % hz * SECOND / hz))
    }

    /// A span of exactly this many flicks.
    #[must_use]
    pub const fn from_flicks(flicks: i64) -> Self {
        Self(flicks)
    }

    /// The exact length, in flicks.
    #[must_use]
    pub const fn as_flicks(self) -> i64 {
        self.0
    }

    /// The length in whole milliseconds, rounded toward zero.
    #[must_use]
    pub const fn as_millis(self) -> i64 {
        self.0 / (SECOND / 1000)
    }

    /// The length in seconds.
    #[must_use]
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// The length in seconds.
    #[must_use]
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / SECOND as f64
    }

    /// Flicks as a length, where negative means none.
    pub(crate) const fn length(self) -> i64 {
        if self.0 < 0 { 0 } else { self.0 }
    }

    /// Flicks as the step of an update, where negative or over a year means a broken clock.
    pub(crate) const fn step(self) -> i64 {
        if self.0 > YEAR { 0 } else { self.length() }
    }
}

/// Snaps to a whole millisecond or a listed frame that is within two nanoseconds.
impl From<Duration> for Span {
    fn from(duration: Duration) -> Self {
        const NANOS: i64 = 1_000_000_000;
        let nanos = i64::from(duration.subsec_nanos());
        let snapped = GRIDS.into_iter().find_map(|hz| {
            let count = (nanos * hz + NANOS / 2) / NANOS;
            ((nanos * hz - count * NANOS).abs() <= 2 * hz).then_some(count * (SECOND / hz))
        });
        let whole = i64::try_from(duration.as_secs()).unwrap_or(i64::MAX);
        Self(SECOND) * whole + Self(snapped.unwrap_or((nanos * SECOND + NANOS / 2) / NANOS))
    }
}

/// Rounds to the nearest nanosecond. A negative span gives zero.
impl From<Span> for Duration {
    fn from(span: Span) -> Self {
        let flicks = span.length();
        Self::new((flicks / SECOND) as u64, ((flicks % SECOND * 1_000_000_000 + SECOND / 2) / SECOND) as u32)
    }
}

impl Add for Span {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Span {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Span {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Span {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i64> for Span {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

/// Has the precision of an `f32`, and snaps as [`secs`] does. NaN gives zero.
impl Mul<f32> for Span {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        if factor == 1.0 { self } else { secs((self.as_secs_f64() * f64::from(factor)) as f32) }
    }
}

/// Rounds toward zero. Dividing by zero saturates.
impl Div<i64> for Span {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        if divisor == 0 { self * i64::MAX } else { Self(self.0.saturating_div(divisor)) }
    }
}

impl Sum for Span {
    fn sum<I: Iterator<Item = Self>>(spans: I) -> Self {
        spans.fold(Self::ZERO, Add::add)
    }
}

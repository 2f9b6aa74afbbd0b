use super::Status;
use super::run::{Run, run_verbs};
use crate::Span;
use crate::time::Playback;

/// What a timer does when one frame is long enough for several firings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Lag {
    /// Fires for every period that has passed. It is the only choice that does not depend on the frame rate.
    #[default]
    CatchUp,
    /// Fires once, drops the rest, and stays on its beat.
    KeepPhase,
    /// Fires once, and counts the next period from the end of the frame.
    FromNow,
}

impl Lag {
    /// How much time a timer forgets when it fires `late` before the end of a frame.
    pub(crate) fn dropped(self, late: i64, period: i64) -> i64 {
        match self {
            Self::CatchUp => 0,
            Self::KeepPhase => (late as u64).checked_div(period as u64).map_or(0, |whole| whole as i64 * period),
            Self::FromNow => late,
        }
    }
}

/// A countdown or a beat that its owner advances. It needs no allocator, and is `Copy`.
///
/// It is not in the prelude, because Bevy has a `Timer` too.
///
/// ```
/// use twixt::{Timer, millis};
///
/// let mut spawner = Timer::every(millis(100));
/// assert_eq!(spawner.update(millis(250)), 2);
///
/// let mut cooldown = Timer::after(millis(500)).stopped();
/// assert!(cooldown.start(), "the ability was ready");
/// assert!(!cooldown.start(), "and now it is not");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Stored"))]
pub struct Timer {
    timing: Playback,
    immediate: bool,
    lag: Lag,
    run: Run,
    count: u64,
}

/// A timer as it is written in a file, where an immediate one may give its period as its length.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Timer", deny_unknown_fields)]
struct Stored {
    timing: Playback,
    #[serde(default)]
    immediate: bool,
    #[serde(default)]
    lag: Lag,
    #[serde(default)]
    run: Run,
    #[serde(default)]
    count: u64,
}

#[cfg(feature = "serde")]
impl From<Stored> for Timer {
    fn from(Stored { timing, immediate, lag, run, count }: Stored) -> Self {
        let timer = Self { timing, immediate, lag, run, count };
        if immediate { timer.immediately() } else { timer }
    }
}

impl Timer {
    /// Fires once, after `delay`.
    #[must_use]
    pub const fn after(delay: Span) -> Self {
        Self { timing: Playback::once(delay.length()), immediate: false, lag: Lag::CatchUp, run: Run::NEW, count: 0 }
    }

    /// Fires at the end of every `period`, for ever. A period of zero fires once an update.
    #[must_use]
    pub const fn every(period: Span) -> Self {
        let mut timer = Self::after(period);
        timer.timing.passes = Playback::ENDLESS;
        timer
    }

    /// Fires this many times in all.
    #[must_use]
    pub const fn times(mut self, firings: u32) -> Self {
        self.timing.passes = firings as u64;
        self
    }

    /// Waits this long before its first period.
    #[must_use]
    pub const fn delay(mut self, delay: Span) -> Self {
        self.timing.delay = delay.length();
        self
    }

    /// Fires at the start of each period, and so in its first update.
    #[must_use]
    pub const fn immediately(mut self) -> Self {
        (self.timing.length, self.timing.gap) = (0, self.timing.period());
        self.immediate = true;
        self
    }

    /// Chooses what a long frame does to it.
    #[must_use]
    pub const fn lag(mut self, lag: Lag) -> Self {
        self.lag = lag;
        self
    }

    /// Advances it by `step`, and returns how many times it fired. A step that is negative or over a year counts as
    /// zero.
    pub fn update(&mut self, step: Span) -> u64 {
        if self.run.status != Status::Running {
            return 0;
        }
        let until_due = self.timing.pass_end(self.count).saturating_sub(self.run.time(&self.timing)).max(0);
        let late = (step.step() - until_due).max(0);
        self.run.advance(&self.timing, step.step() - self.lag.dropped(late, self.timing.period()));
        let before = self.count;
        self.count = self.run.passes(&self.timing).max(before);
        self.count - before
    }

    run_verbs!(after_jump);

    /// Runs it from the beginning with a count of zero, whatever it was doing.
    pub fn restart(&mut self) {
        (self.run, self.count) = (Run::NEW, 0);
    }

    /// How many times it has fired.
    #[must_use]
    pub const fn count(&self) -> u64 {
        self.count
    }

    /// The time between firings.
    #[must_use]
    pub const fn period(&self) -> Span {
        Span(self.timing.period())
    }

    /// Changes the period. The time since the last firing counts toward the next.
    pub fn set_period(&mut self, period: Span) {
        let elapsed = self.timing.set_period(period.length(), self.immediate, self.count, self.run.elapsed.length());
        self.run.elapsed = Span(elapsed);
        self.run.spins = self.count;
    }

    #[cfg(feature = "alloc")]
    pub(crate) const fn parts(&self) -> (Playback, bool, Lag) {
        (self.timing, self.immediate, self.lag)
    }

    /// Forgets the firings that a jump passed over, or takes back those that it undid.
    fn after_jump(&mut self) {
        self.count = self.run.passes(&self.timing);
    }
}

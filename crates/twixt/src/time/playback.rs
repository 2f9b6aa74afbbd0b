//! Delay, passes, gap and turning. All times are flicks, and none is negative.

/// What every second pass does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Turn {
    /// Nothing special: it starts over.
    Repeat,
    /// Time runs back.
    Yoyo,
    /// The ends swap, and the easing plays forward.
    PingPong,
}

/// How one motion is laid out in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    pub delay: i64,
    pub length: i64,
    pub gap: i64,
    pub passes: u64,
    pub turn: Turn,
    pub is_counted: Counted,
}

/// Whether `times` has been called. It only keeps a builder's options from depending on their order, so all are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Counted(pub bool);

impl PartialEq for Counted {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A moment within one pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub pass: u64,
    /// Time since the pass began, at most `length`.
    pub time: i64,
    pub length: i64,
    /// `Repeat` on every pass that plays forward.
    pub turn: Turn,
    pub laps: Laps,
    /// It has been through a pass before: one of its own, or of a timeline around it.
    pub is_repeat: bool,
}

/// What the passes of a playback come to, for a motion that goes on from where the last one ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Laps {
    /// Every second one goes back.
    Cancel,
    AddUp,
    /// They add up, and there is no last one.
    Endless,
}

impl Playback {
    pub const ENDLESS: u64 = u64::MAX;

    pub const fn once(length: i64) -> Self {
        Self { delay: 0, length, gap: 0, passes: 1, turn: Turn::Repeat, is_counted: Counted(false) }
    }

    /// Makes every second pass go back. Unless it is told how many to make, that is two.
    pub const fn turned(self, turn: Turn) -> Self {
        let passes =
            if self.passes == 1 && !self.is_counted.0 && !matches!(turn, Turn::Repeat) { 2 } else { self.passes };
        Self { passes, turn, ..self }
    }

    pub const fn is_endless(&self) -> bool {
        self.passes == Self::ENDLESS
    }

    /// Endless, with passes that take no time. Such a thing makes one pass an update.
    pub const fn spins(&self) -> bool {
        self.is_endless() && self.period() == 0
    }

    pub const fn period(&self) -> i64 {
        self.length.saturating_add(self.gap)
    }

    /// When `pass` begins, from the end of the delay.
    #[cfg_attr(not(feature = "std"), inline(never))] // On a Cortex-M0, each copy of this product is 200 bytes.
    pub const fn pass_start(&self, pass: u64) -> i64 {
        let start = (self.period() as u64).saturating_mul(pass);
        if start > i64::MAX as u64 { i64::MAX } else { start as i64 }
    }

    pub const fn pass_end(&self, pass: u64) -> i64 {
        self.pass_start(pass).saturating_add(self.length)
    }

    /// From the end of the delay to the end of the last pass; `i64::MAX` if that never comes.
    #[inline]
    pub const fn span(&self) -> i64 {
        match self.passes {
            0 => 0,
            1 => self.length,
            Self::ENDLESS => i64::MAX,
            passes => self.pass_end(passes - 1),
        }
    }

    #[inline]
    pub const fn total(&self) -> i64 {
        self.delay.saturating_add(self.span())
    }

    /// The most time that can elapse. An end that is too far away to count is never reached.
    #[inline]
    pub const fn reach(&self) -> i64 {
        if self.total() == i64::MAX { i64::MAX - 1 } else { self.total() }
    }

    pub const fn is_at_end(&self, elapsed: i64, reversed: bool) -> bool {
        if reversed { elapsed <= self.delay } else { elapsed >= self.total() }
    }

    /// The elapsed time at which `complete` leaves it: the end, or that of the current pass if there is no last one.
    pub fn finish(&self, elapsed: i64) -> i64 {
        if !self.is_endless() {
            return self.total();
        }
        let pass = self.position(elapsed - self.delay).pass;
        self.delay.saturating_add(self.pass_end(pass))
    }

    /// Where the motion is `time` after its delay. A gap holds the end of the pass before it.
    #[inline]
    pub fn position(&self, time: i64) -> Position {
        let time = time.max(0);
        let last = self.passes.saturating_sub(1);
        let pass = match self.period() {
            period if time < period => 0,
            0 if self.is_endless() => 0,
            0 => last,
            period => (time as u64 / period as u64).min(last),
        };
        self.within(pass, time - self.pass_start(pass))
    }

    #[inline]
    pub fn within(&self, pass: u64, time: i64) -> Position {
        let turn = if pass % 2 == 1 { self.turn } else { Turn::Repeat };
        let laps = match self.turn {
            Turn::Repeat if self.is_endless() => Laps::Endless,
            Turn::Repeat => Laps::AddUp,
            _ => Laps::Cancel,
        };
        Position { pass, time: time.min(self.length), length: self.length, turn, laps, is_repeat: pass > 0 }
    }

    /// Where it is left by time that has run back to its start.
    pub fn rewound(&self) -> Position {
        let start = self.within(0, 0);
        if self.length > 0 { Position { time: self.length, turn: Turn::Yoyo, ..start } } else { start }
    }

    /// The end of the last pass that has begun by `time`, where a completed motion rests.
    pub fn rest(&self, time: i64) -> Position {
        let pass = self.position(if self.is_endless() { time - 1 } else { time }).pass;
        self.within(pass, self.length)
    }

    /// How many passes have ended `time` after the delay.
    pub fn passes_ended(&self, time: i64) -> u64 {
        let at = self.position(time);
        (at.pass + u64::from(at.is_end() && time >= 0)).min(self.passes)
    }

    /// The stretch of time, delay included, that `remaining` and `progress` describe at `elapsed`: all of it, or the
    /// wait for the next end of a pass if there is no last one.
    fn stretch(&self, elapsed: i64) -> (i64, i64) {
        if !self.is_endless() {
            return (0, self.total());
        }
        let ended = self.passes_ended(elapsed - self.delay);
        let end_of = |pass: u64| self.delay.saturating_add(self.pass_end(pass));
        (ended.checked_sub(1).map_or(0, end_of), end_of(ended))
    }

    pub fn remaining(&self, elapsed: i64, reversed: bool) -> i64 {
        (if reversed { elapsed - self.delay } else { self.stretch(elapsed).1 - elapsed }).max(0)
    }

    pub fn progress(&self, elapsed: i64) -> f32 {
        let (start, end) = self.stretch(elapsed);
        fraction(elapsed - start, end - start)
    }

    /// Gives a timer that has fired `fired` times a new period, and returns `elapsed` as it would have been with that
    /// period all along. A timer that fires as it starts has its period in the gap.
    pub fn set_period(&mut self, period: i64, in_gap: bool, fired: u64, elapsed: i64) -> i64 {
        let last_firing =
            |this: &Self| this.delay.saturating_add(fired.checked_sub(1).map_or(0, |pass| this.pass_end(pass)));
        let waited = if self.spins() && fired > 0 { 0 } else { elapsed - last_firing(self) };
        (self.length, self.gap) = if in_gap { (0, period) } else { (period, 0) };
        last_firing(self).saturating_add(waited.min(period)).clamp(0, self.total())
    }
}

impl Position {
    pub const fn is_end(&self) -> bool {
        self.time >= self.length
    }

    /// The same moment for a motion that can only turn by retracing its steps.
    pub const fn retraced(&self) -> i64 {
        if matches!(self.turn, Turn::Repeat) { self.time } else { self.length - self.time }
    }

    /// How many passes lie behind it that went the same way.
    pub const fn laps(&self) -> u64 {
        if matches!(self.laps, Laps::Cancel) { 0 } else { self.pass }
    }

    /// What an easing is given, from 0 to 1. It is -0 once time has run back to the start: before any jump there.
    #[inline]
    pub fn fraction(&self) -> f32 {
        match self.turn {
            Turn::Yoyo if self.is_end() => -0.0,
            Turn::Yoyo => fraction(self.length - self.time, self.length),
            _ => fraction(self.time, self.length),
        }
    }

    /// What an eased motion shows here, given its curve.
    #[inline]
    pub fn weight(&self, curve: impl FnOnce(f32) -> f32) -> f32 {
        let weight = curve(self.fraction());
        if self.turn == Turn::PingPong { 1.0 - weight } else { weight }
    }

    /// The same place in a timeline whose `ping_pong` is running it backwards.
    pub const fn mirrored(self) -> Self {
        match self.turn {
            Turn::Repeat => Self { time: self.length - self.time, turn: Turn::PingPong, ..self },
            Turn::Yoyo => Self { turn: Turn::PingPong, ..self },
            Turn::PingPong => Self { turn: Turn::Yoyo, ..self },
        }
    }

    /// The same pass, `by` later or earlier.
    pub fn shifted(self, by: i64) -> Self {
        Self { time: self.time.saturating_add(by).clamp(0, self.length), ..self }
    }
}

/// The vector path rounds in the same three places, which keeps its bits equal to these.
#[inline]
pub fn fraction(time: i64, length: i64) -> f32 {
    if time >= length { 1.0 } else { time as f32 / length as f32 }
}

/// A playback as it is written in a file. Everything but the length may be left out.
#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Counted, Playback, Turn};
    use crate::Span;

    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Passes {
        Times(u32),
        Forever,
        #[default]
        #[serde(skip)]
        Unsaid,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Timing {
        length: Span,
        #[serde(default)]
        delay: Span,
        #[serde(default)]
        gap: Span,
        #[serde(default)]
        passes: Passes,
        #[serde(default = "repeat")]
        turn: Turn,
    }

    fn repeat() -> Turn {
        Turn::Repeat
    }

    impl Serialize for Playback {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self { delay, length, gap, passes, turn, .. } = *self;
            let passes = u32::try_from(passes).map_or(Passes::Forever, Passes::Times);
            Timing { length: Span(length), delay: Span(delay), gap: Span(gap), passes, turn }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Playback {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Timing { length, delay, gap, passes, turn } = Timing::deserialize(deserializer)?;
            if length.min(delay).min(gap) < Span::ZERO {
                return Err(serde::de::Error::custom("a length, delay or gap is negative"));
            }
            let (passes, is_counted) = match passes {
                Passes::Times(count) => (count.into(), Counted(true)),
                Passes::Forever => (Self::ENDLESS, Counted(true)),
                Passes::Unsaid => (1, Counted(false)),
            };
            Ok(Self { delay: delay.0, length: length.0, gap: gap.0, passes, turn, is_counted }.turned(turn))
        }
    }
}

//! How a moving track's position follows from its clock's time.

use crate::animator::timeline::{Cue, Frame, Traits};
use crate::time::{Instant, Pace, Playback, Position, Speed, Turn};

/// Single passes up to this (3.04 s) keep their times in 32 bits, which halves the memory that they read.
/// They fit an `i32`, as unsigned numbers take five instructions to convert before AVX-512.
pub const SHORT: i64 = i32::MAX as i64;
/// The longest time that vector code handles (18 days). Sums of such times are exact in an `f64`.
pub const LONG: i64 = 1 << 50;
/// Each count of passes has its own tables, so unusual counts go without vector code.
const MOST_PASSES: u64 = 8;

/// What the times of a table's rows have in common, so that one vector loop can go through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rhythm {
    Short,
    Long,
    /// A row for one pass of several, whose ends are events.
    Lap,
    /// With a count of passes, or 0 for no end.
    Repeat(u8),
    Yoyo(u8),
}

impl Rhythm {
    #[cfg_attr(feature = "std", inline(always))]
    pub fn of(cue: &Cue) -> Option<Self> {
        let count = if cue.playback().is_endless() { 0 } else { cue.passes as u8 };
        match cue.turn {
            _ if cue.length == 0 || cue.length >= LONG / MOST_PASSES as i64 => None,
            _ if cue.passes == 1 => Some(if cue.length <= SHORT { Self::Short } else { Self::Long }),
            Turn::PingPong => None,
            _ if cue.gap > 0 => None,
            _ if cue.is(Traits::LAPS) => Some(Self::Lap),
            _ if cue.passes > MOST_PASSES && !cue.playback().is_endless() => None,
            Turn::Repeat => Some(Self::Repeat(count)),
            Turn::Yoyo => Some(Self::Yoyo(count)),
        }
    }

    /// Whether a table with this rhythm can hold a row with that one.
    #[inline(always)]
    pub fn admits(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Long, Self::Short)
    }

    /// What a row of this length goes through.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn playback(self, length: i64) -> Playback {
        let (count, turn) = match self {
            Self::Short | Self::Long | Self::Lap => (1, Turn::Repeat),
            Self::Repeat(count) => (count, Turn::Repeat),
            Self::Yoyo(count) => (count, Turn::Yoyo),
        };
        Playback { passes: if count == 0 { Playback::ENDLESS } else { count.into() }, turn, ..Playback::once(length) }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub const fn print(self) -> u64 {
        match self {
            Self::Short => 1,
            Self::Long => 2,
            Self::Lap => 3,
            Self::Repeat(count) => 16 + count as u64,
            Self::Yoyo(count) => 32 + count as u64,
        }
    }
}

/// A track's own time, where that keeps step with its clock's.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub rhythm: Rhythm,
    /// The clock's time when the track's is zero.
    pub zero: i64,
    /// That of a pass. It is negative if the track's time runs back.
    pub length: i64,
}

impl Stride {
    #[inline(always)]
    pub fn new(rhythm: Rhythm, zero: Instant, length: i64) -> Option<Self> {
        (zero.unsigned_abs() < 1 << 62).then_some(Self { rhythm, zero: zero as i64, length })
    }
}

/// All that the playhead knows of an active node. It holds until that node's next event, or a control.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// From its clock's time to its animation's travel.
    pub pace: Pace,
    pub reversed: bool,
    pub frame: Frame,
    pub cue: Cue,
}

impl Timing {
    pub const UNSET: Self = Self {
        pace: Pace::starting(0),
        reversed: false,
        frame: Frame::ROOT,
        cue: Cue::new(Playback::once(0), Traits::NONE),
    };

    pub fn position(&self, now: Instant) -> Position {
        self.frame.position(&self.cue, self.pace.elapsed(now, self.reversed, i64::MAX - 1))
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn stride(&self, now: impl FnOnce() -> Instant) -> Option<Stride> {
        let Self { pace, frame, cue, .. } = self;
        let keeps_step = pace.speed == Speed::NORMAL && !frame.mirrored;
        let rhythm = Rhythm::of(cue).filter(|_| keeps_step)?;
        let (mut start, mut backwards) = (i128::from(cue.start) - frame.origin, self.reversed != frame.flipped);
        let retraces = rhythm == Rhythm::Lap && cue.turn == Turn::Yoyo && cue.pass() % 2 == 1;
        if rhythm == Rhythm::Lap {
            start += i128::from(cue.playback().pass_start(cue.pass() + u64::from(retraces)));
        }
        let zero = pace.outer - pace.inner + if backwards { -start } else { start };
        backwards ^= retraces;
        let length = if backwards { -cue.length } else { cue.length };
        // An animation that turns round beyond its playhead holds still until it is back there, as short rows cannot.
        let waits = self.reversed && rhythm == Rhythm::Short && zero + i128::from(length.min(0)) > now();
        Stride::new(if waits { Rhythm::Long } else { rhythm }, zero, length)
    }
}

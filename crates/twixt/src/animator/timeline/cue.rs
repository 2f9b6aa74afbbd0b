//! One node of a timeline: where it lies in time, and how far the playhead has come through it.

use crate::animator::storage::flags;
use crate::time::{Playback, Position, Turn};

/// How a pass of a timeline sees the animation's time, and the order of ties.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct Frame {
    /// Time in the pass is this plus the animation's time, or minus it when `flipped`.
    pub origin: i128,
    /// Likewise for ranks.
    pub rank: i32,
    pub flipped: bool,
    /// Flipped by `ping_pong`, so easings play forward.
    pub mirrored: bool,
    /// The travel at which the pass is left. Where times saturate, this keeps the children's events inside it.
    pub until: i64,
}

impl Frame {
    pub const ROOT: Self = Self { origin: 0, rank: 0, flipped: false, mirrored: false, until: i64::MAX };

    #[inline(always)]
    pub fn signed<N: core::ops::Neg<Output = N>>(&self, number: N) -> N {
        if self.flipped { -number } else { number }
    }

    /// Where an active node in this frame is at the animation's `time`.
    #[inline(always)]
    pub fn position(&self, cue: &Cue, time: i64) -> Position {
        let at = cue.position(narrow(self.origin + self.signed(i128::from(time))));
        if self.mirrored { at.mirrored() } else { at }
    }
}

#[cfg_attr(feature = "std", inline(always))]
pub fn narrow(time: i128) -> i64 {
    let narrow = time as i64;
    if i128::from(narrow) == time {
        narrow.max(-i64::MAX)
    } else if time < 0 {
        -i64::MAX
    } else {
        i64::MAX
    }
}

/// What a track can be asked to show.
#[derive(Clone, Copy, Debug)]
pub enum Pose {
    /// The value that the target had before the track first began.
    Before,
    At(Position),
}

/// Where a node is left when it is not active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Before,
    /// As `Before`, except that what begins at time zero shows its start value.
    Start,
    End,
}

flags! {
    Traits: u8 {
        /// It has children.
        TIMELINE = 0;
        /// It is never crossed: a label, or a timeline that only groups children, which run as its parent's.
        INERT = 1;
        HOOKS = 2;
        /// Something is called in every pass.
        LOUD = 3;
        /// The ends of passes are events. If not, all the passes are one stage, and cost nothing.
        LAPS = 4;
        /// It is endless, and `complete` has given it a last pass.
        CAPPED = 5;
        /// The end of its last pass has been announced already.
        LAP_TOLD = 6;
        /// Its passes take no time, and it may make one in this update.
        AWAKE = 7;
    }
}

/// A playback is spread over its fields, which leaves no padding.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// When it begins in its parent's pass. For a root, that is its delay.
    pub start: i64,
    pub length: i64,
    pub gap: i64,
    pub passes: u64,
    pub turn: Turn,
    /// 0 before it begins, `2p + 1` in the pass `p`, and `2p + 2` after that pass.
    pub stage: u64,
    pub traits: Traits,
    /// How many of its events there have been in the run `run`.
    pub crossings: u8,
    pub run: u32,
}

impl Cue {
    #[inline(always)]
    pub const fn new(playback: Playback, traits: Traits) -> Self {
        let Playback { delay: start, length, gap, passes, turn } = playback;
        Self { start, length, gap, passes, turn, stage: 0, traits, crossings: 0, run: 0 }
    }

    #[inline(always)]
    pub const fn playback(&self) -> Playback {
        Playback { delay: self.start, length: self.length, gap: self.gap, passes: self.passes, turn: self.turn }
    }

    #[inline(always)]
    pub const fn is(&self, flag: Traits) -> bool {
        self.traits.has(flag)
    }

    #[inline(always)]
    pub const fn set(&mut self, flag: Traits, is_set: bool) {
        self.traits = self.traits.with(flag, is_set);
    }

    #[inline(always)]
    pub const fn last_stage(&self) -> u64 {
        if self.is(Traits::LAPS) { self.passes.saturating_mul(2) & !1 } else { 2 }
    }

    #[inline(always)]
    pub const fn is_active(&self) -> bool {
        self.stage > 0 && self.stage < self.last_stage()
    }

    #[inline(always)]
    pub const fn is_in_pass(&self) -> bool {
        self.stage % 2 == 1
    }

    /// Whether it is between two passes that take no time, of which it makes one an update.
    #[inline(always)]
    pub const fn is_spinning(&self) -> bool {
        self.passes == Playback::ENDLESS && self.length | self.gap == 0 && self.is_active() && !self.is_in_pass()
    }

    #[inline(always)]
    pub(super) const fn count(&mut self, events: u8, run: u32) {
        self.crossings = if self.run == run { self.crossings.saturating_add(events) } else { events };
        self.run = run;
    }

    /// Takes it forward through events.
    #[inline(always)]
    pub(super) const fn go_on(&mut self, events: u8, run: u32) {
        self.count(events, run);
        self.stage += events as u64;
    }

    /// The pass that it is in, or has last left.
    #[inline(always)]
    pub const fn pass(&self) -> u64 {
        self.stage.saturating_sub(1) / 2
    }

    /// The time, in its parent's pass, between `stage` and the one after.
    #[cfg_attr(feature = "std", inline(always))]
    pub const fn boundary(&self, stage: u64) -> i64 {
        self.start.saturating_add(match (stage % 2, self.is(Traits::LAPS)) {
            (0, false) => 0,
            (0, true) => self.playback().pass_start(stage / 2),
            (_, true) => self.playback().pass_end(stage / 2),
            (_, false) => self.playback().span(),
        })
    }

    /// Where it is, `time` into its parent's pass.
    #[inline]
    pub fn position(&self, time: i64) -> Position {
        let (playback, time) = (self.playback(), time.saturating_sub(self.start).max(0));
        match (self.is(Traits::LAPS), self.is_in_pass()) {
            (false, _) => playback.position(time),
            (true, true) => playback.within(self.pass(), (time - playback.pass_start(self.pass())).max(0)),
            (true, false) => playback.within(self.pass(), playback.length),
        }
    }

    #[inline(always)]
    pub fn last_position(&self) -> Position {
        self.playback().within(self.passes.saturating_sub(1), self.length)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn pose(&self, rest: Rest) -> Pose {
        match rest {
            Rest::End => Pose::At(self.last_position()),
            Rest::Start if self.length > 0 => Pose::At(self.playback().rewound()),
            Rest::Start | Rest::Before => Pose::Before,
        }
    }

    /// The frame of the pass that it is in, inside `outer`. `ranks` is the sum of its opening and closing ranks.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn inner_frame(&self, outer: &Frame, ranks: i64, until: i64) -> Frame {
        let origin = outer.origin - i128::from(self.start) - i128::from(self.playback().pass_start(self.pass()));
        match self.playback().within(self.pass(), 0).turn {
            Turn::Repeat => Frame { origin, until, ..*outer },
            turn => Frame {
                origin: i128::from(self.length) - origin,
                rank: outer.rank.wrapping_add(outer.signed(ranks) as i32),
                flipped: !outer.flipped,
                mirrored: outer.mirrored ^ (turn == Turn::PingPong),
                until,
            },
        }
    }
}

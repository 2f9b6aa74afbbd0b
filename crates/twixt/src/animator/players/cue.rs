//! One node of a timeline: where it lies in time, and how far the playhead has come through it.

use crate::time::{Playback, Position, Turn};

/// What a child's start is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Anchor {
    Start,
    End,
    PrevStart,
    PrevEnd,
    Label(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Role {
    /// A track, a wait or a call.
    Leaf,
    Timeline,
    Label(u64),
}

/// A node as it was written. A tree is a list of them, each before its descendants.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub role: Role,
    /// The length of a timeline comes from its children.
    pub playback: Playback,
    pub anchor: Anchor,
    pub offset: i64,
    /// The nodes in its subtree, itself included.
    pub size: u32,
}

impl Outline {
    pub const fn new(role: Role, playback: Playback) -> Self {
        Self { role, playback, anchor: Anchor::End, offset: 0, size: 1 }
    }
}

/// How a pass of a timeline sees the player's time, and the order of ties.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Time in the pass is this plus the player's time, or minus it when `flipped`.
    pub origin: i128,
    /// Likewise for ranks.
    pub rank: i64,
    pub flipped: bool,
    /// Flipped by `ping_pong`, so easings play forward.
    pub mirrored: bool,
    /// The travel at which the pass is left. Where times saturate, this keeps the children's events inside it.
    pub until: i64,
}

impl Frame {
    pub const ROOT: Self = Self { origin: 0, rank: 0, flipped: false, mirrored: false, until: i64::MAX };

    #[inline]
    pub fn signed<N: core::ops::Neg<Output = N>>(&self, number: N) -> N {
        if self.flipped { -number } else { number }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub outline: Outline,
    pub has_hooks: bool,
    /// Whether something is called in every pass.
    pub loud: bool,
    /// Whether the ends of passes are events. If not, all the passes are one stage, and cost nothing.
    pub has_laps: bool,

    /// The nearest ancestor that is not `dissolved`. The root is its own.
    pub parent: u32,
    /// When it begins in its parent's pass, after its delay.
    pub start: i64,
    /// Where it opens in the written order. It closes after all its descendants.
    pub rank: u32,
    /// A timeline that only groups its children, which run as its parent's.
    pub dissolved: bool,
    /// Its part of the playhead's list of children.
    pub children: (u32, u32),

    /// 0 before it begins, `2p + 1` in the pass `p`, and `2p + 2` after that pass.
    pub stage: u64,
    pub frame: Frame,
    /// Its place in the playhead's list of active nodes.
    pub active_at: u32,
    /// How many of its events there have been in the playhead's `run`.
    pub crossings: u8,
    pub run: u32,
    /// It is endless, and `complete` has given it a last pass.
    pub capped: bool,
    /// The end of its last pass has been announced already.
    pub lap_is_told: bool,
    /// The node of the same timeline that took its property. It writes again when time goes back before that.
    pub covered_by: Option<u32>,
}

impl Cue {
    pub fn new(outline: Outline, has_hooks: bool, on_loop: bool) -> Self {
        Self {
            outline,
            has_hooks,
            loud: on_loop,
            has_laps: on_loop || outline.role == Role::Timeline,
            parent: 0,
            start: outline.playback.delay,
            rank: 0,
            dissolved: false,
            children: (0, 0),
            stage: 0,
            frame: Frame::ROOT,
            active_at: 0,
            crossings: 0,
            run: 0,
            capped: false,
            lap_is_told: false,
            covered_by: None,
        }
    }

    #[inline]
    pub const fn playback(&self) -> &Playback {
        &self.outline.playback
    }

    #[inline]
    pub const fn last_stage(&self) -> u64 {
        if self.has_laps { self.playback().passes.saturating_mul(2) & !1 } else { 2 }
    }

    #[inline]
    pub const fn is_active(&self) -> bool {
        self.stage > 0 && self.stage < self.last_stage()
    }

    #[inline]
    pub const fn is_in_pass(&self) -> bool {
        self.stage % 2 == 1
    }

    /// The pass that it is in, or has last left.
    #[inline]
    pub const fn pass(&self) -> u64 {
        self.stage.saturating_sub(1) / 2
    }

    pub const fn closing_rank(&self) -> i64 {
        self.rank as i64 + 2 * self.outline.size as i64 - 1
    }

    /// The time, in its parent's pass, between `stage` and the one after.
    #[inline]
    pub const fn boundary(&self, stage: u64) -> i64 {
        self.start.saturating_add(match (stage % 2, self.has_laps) {
            (0, _) => self.playback().pass_start(stage / 2),
            (_, true) => self.playback().pass_end(stage / 2),
            (_, false) => self.playback().span(),
        })
    }

    /// Where it is, `time` into its parent's pass.
    #[inline]
    pub fn position(&self, time: i64) -> Position {
        let (playback, time) = (self.playback(), time.saturating_sub(self.start).max(0));
        match (self.has_laps, self.is_in_pass()) {
            (false, _) => playback.position(time),
            (true, true) => playback.within(self.pass(), (time - playback.pass_start(self.pass())).max(0)),
            (true, false) => playback.within(self.pass(), playback.length),
        }
    }

    pub fn last_position(&self) -> Position {
        self.playback().within(self.playback().passes.saturating_sub(1), self.playback().length)
    }

    /// The frame of the pass that it is in, inside the frame `outer`.
    pub fn inner_frame(&self, outer: Frame) -> Frame {
        let playback = self.playback();
        let origin = outer.origin - i128::from(self.start) - i128::from(playback.pass_start(self.pass()));
        match playback.within(self.pass(), 0).turn {
            Turn::Repeat => Frame { origin, ..outer },
            turn => Frame {
                origin: i128::from(playback.length) - origin,
                rank: outer.rank + outer.signed(i64::from(self.rank) + self.closing_rank()),
                flipped: !outer.flipped,
                mirrored: outer.mirrored ^ (turn == Turn::PingPong),
                ..outer
            },
        }
    }
}

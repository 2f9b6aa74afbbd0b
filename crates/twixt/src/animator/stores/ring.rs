//! A ring is one pass of something that may repeat or have callbacks, and how far the playhead has come through it.
//!
//! It plays either one leg, or marks in order of time. Timelines that only group their children are flattened away.
//! Its state has no direction, so playing, reversing, yoyo and seeking are all the same crossing of events.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use super::{Hook, Id, Inner, Leg, clone_fields};
use crate::time::{NEVER, Playback, Turn};

/// How positions lie on a clock: when position 0 is passed, and which way.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub zero: i64,
    pub backward: bool,
    /// Turned round by `ping_pong`, so that easings play forwards.
    pub mirrored: bool,
}

impl Timing {
    #[inline]
    pub const fn through(position: i64, time: i64, backward: bool) -> Self {
        let zero = if backward { time.saturating_add(position) } else { time.saturating_sub(position) };
        Self { zero, backward, mirrored: false }
    }

    #[inline]
    pub const fn time(self, position: i64) -> i64 {
        match self.backward {
            _ if position == NEVER => NEVER,
            true => self.zero.saturating_sub(position),
            false => self.zero.saturating_add(position),
        }
    }

    #[inline]
    pub const fn position(self, time: i64) -> i64 {
        if self.backward { self.zero.saturating_sub(time) } else { time.saturating_sub(self.zero) }
    }

    /// The timing of something that starts at `position`.
    #[inline]
    pub const fn from(self, position: i64) -> Self {
        Self { zero: self.time(position), ..self }
    }

    /// What breaks a tie between two things of a pass, given their ranks.
    #[inline]
    pub const fn order(self, rank: u32) -> u32 {
        if self.backward { !rank } else { rank }
    }
}

/// Which of its item's marks one is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    /// The end of a leg that a later one on its property cuts short. It has that one's place, and comes first.
    Cut,
    Begin,
    End,
}

#[derive(Clone, Copy)]
pub enum Item {
    Leg(Id<Leg>),
    Ring(Id<Inner>),
}

/// Where a leg or an inner ring begins or ends. Marks sort by time, and then as they were written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub at: i64,
    /// From the highest bits down: its place in the order written, its edge, and whether it is a ring's.
    pub rank: u32,
    item: u32,
    /// Where its item begins.
    pub start: i64,
}

impl Mark {
    pub const fn new(item: Item, start: i64, at: i64, place: u32, edge: Edge) -> Self {
        let (item, is_ring) = match item {
            Item::Leg(leg) => (leg.index(), 0),
            Item::Ring(ring) => (ring.index(), 1),
        };
        Self { at, rank: place << 3 | (edge as u32) << 1 | is_ring, item: item as u32, start }
    }

    #[inline]
    pub const fn item(self) -> Item {
        if self.rank & 1 == 0 {
            Item::Leg(Id::new(self.item as usize))
        } else {
            Item::Ring(Id::new(self.item as usize))
        }
    }

    #[inline]
    pub const fn edge(self) -> Edge {
        [Edge::Cut, Edge::Begin, Edge::End, Edge::End][self.rank as usize >> 1 & 3]
    }

    #[inline]
    pub const fn is_begin(self) -> bool {
        matches!(self.edge(), Edge::Begin)
    }

    pub const fn place(self) -> u32 {
        self.rank >> 3
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    /// Before its first pass.
    #[default]
    Before,
    Inside,
    /// After the pass `pass`: in a gap, or at the end.
    After,
}

/// What a ring does next.
#[derive(Clone, Copy)]
pub enum Event {
    EnterPass,
    Mark(Mark),
    /// Whatever that ring does next.
    Inner(Id<Inner>),
    LeavePass,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct RingFlags: u8 {
        const ENDLESS = 1;
        /// `complete` has made the present pass its last.
        const CAPPED = 1 << 1;
        /// Its passes take no time, and it may make one in this update.
        const AWAKE = 1 << 2;
        /// Each pass has a callback.
        const CALLS = 1 << 3;
        /// Each pass has an additive leg.
        const ADDS = 1 << 4;
        /// The playhead is between its marks in the ring around it.
        const OPEN = 1 << 5;
        /// It has a leg, at any depth.
        const MOVES = 1 << 6;
    }
}

/// The open inner rings that have more to do, by the time and the order of that.
pub type Open = BinaryHeap<Reverse<(i64, u32, Id<Inner>)>>;

pub struct Ring {
    pub marks: Box<[Mark]>,
    pub leg: Option<Id<Leg>>,
    pub hooks: Option<Id<Hook>>,
    /// Only a ring with inner ones has this.
    pub open: Option<Id<Open>>,
    pub length: i64,
    pub gap: i64,
    pub passes: u32,
    pub turn: Turn,
    pub flags: RingFlags,

    pub phase: Phase,
    pub pass: u64,
    /// Inside a pass, the marks before this one are at earlier positions than the playhead.
    pub cursor: u32,
    /// Passes left since the last control, up to 2. By then every leg has read its start and made its claim.
    pub laps: u8,
}

clone_fields!([] Ring { marks, leg, hooks, open, length, gap, passes, turn, flags, phase, pass, cursor, laps });

impl Default for Ring {
    fn default() -> Self {
        Self::new(&Playback::once(0), None, None)
    }
}

impl Ring {
    #[inline]
    pub fn new(playback: &Playback, leg: Option<Id<Leg>>, hooks: Option<Id<Hook>>) -> Self {
        let Playback { length, gap, passes, turn, .. } = *playback;
        let flags = if playback.is_endless() { RingFlags::ENDLESS } else { RingFlags::empty() };
        let (marks, passes, phase) = (Box::default(), passes as u32, Phase::Before);
        Self { marks, leg, hooks, open: None, length, gap, passes, turn, flags, phase, pass: 0, cursor: 0, laps: 0 }
    }

    #[inline]
    pub const fn is(&self, flags: RingFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub const fn playback(&self) -> Playback {
        let passes = if self.is(RingFlags::ENDLESS) { Playback::ENDLESS } else { self.passes as u64 };
        Playback { gap: self.gap, passes, turn: self.turn, ..Playback::once(self.length) }
    }

    /// Whether this pass plays its marks from the last to the first.
    #[inline]
    pub const fn is_turned(&self) -> bool {
        self.pass % 2 == 1 && !matches!(self.turn, Turn::Repeat)
    }

    /// How many passes come after this one, going that way.
    #[inline]
    pub const fn passes_left(&self, backward: bool) -> u64 {
        match backward {
            true if self.playback().spins() => 0,
            true => self.pass,
            false if self.is(RingFlags::CAPPED) => 0,
            false => self.playback().passes.saturating_sub(self.pass).saturating_sub(1),
        }
    }

    #[inline]
    pub const fn is_finished(&self, backward: bool) -> bool {
        match self.phase {
            Phase::Before => backward,
            Phase::Inside => false,
            Phase::After => !backward && self.passes_left(false) == 0,
        }
    }

    /// Whether the playhead is between the start of its first pass and the end of its last.
    pub const fn is_under_way(&self) -> bool {
        !self.is_finished(false) && !self.is_finished(true)
    }

    /// Whether leaving out passes could not be noticed, so long as one is played before anything looks.
    pub const fn can_skip(&self, is_silent: bool) -> bool {
        self.laps >= 2 && !self.is(RingFlags::ADDS) && (is_silent || !self.is(RingFlags::CALLS))
    }

    /// The timing of positions in the present pass, given that of the whole ring.
    #[inline]
    pub fn in_pass(&self, timing: Timing) -> Timing {
        let start = timing.from(self.playback().pass_start(self.pass));
        if !self.is_turned() {
            return start;
        }
        let mirrored = timing.mirrored != (self.turn == Turn::PingPong);
        Timing { zero: start.time(self.length), backward: !timing.backward, mirrored }
    }

    /// Its next event and the time of that, which may be `NEVER`. `inner` is the first of its open rings.
    #[inline]
    pub fn next(&self, timing: Timing, inner: Option<(i64, u32, Id<Inner>)>) -> (i64, Event) {
        let playback = self.playback();
        let entry = match (self.phase, timing.backward) {
            (Phase::Inside, _) => return self.next_inside(timing, inner),
            _ if self.is_finished(timing.backward) => NEVER,
            (Phase::Before, _) => 0,
            (Phase::After, true) => playback.pass_end(self.pass),
            (Phase::After, false) if playback.spins() && !self.is(RingFlags::AWAKE) => NEVER,
            (Phase::After, false) => playback.pass_start(self.pass + 1),
        };
        (timing.time(entry), Event::EnterPass)
    }

    #[inline]
    fn next_inside(&self, timing: Timing, inner: Option<(i64, u32, Id<Inner>)>) -> (i64, Event) {
        let pass = self.in_pass(timing);
        let mark = self.marks.get((self.cursor as usize).wrapping_sub(pass.backward.into()));
        match (inner, mark) {
            // An open ring has the mark that closes it still to come, and on a tie goes before that.
            (Some((time, order, ring)), Some(mark)) if (time, order) <= (pass.time(mark.at), pass.order(mark.rank)) => {
                (time, Event::Inner(ring))
            }
            (_, Some(&mark)) => (pass.time(mark.at), Event::Mark(mark)),
            (_, None) => (pass.time(if pass.backward { 0 } else { self.length }), Event::LeavePass),
        }
    }
}

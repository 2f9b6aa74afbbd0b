//! The tree of clocks, each with a queue of what waits on it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt::{self, Debug, Formatter};

use super::queue::{Due, Queue};
use super::reuse::clone_fields;
use crate::time::{Instant, Pace, Speed};

pub const MAX_CLOCK_DEPTH: usize = 64;

/// A flow of time that animations run on, which can be paused and sped up.
///
/// Get one from [`new_clock`](crate::Animator::new_clock). Like an id, one that was removed does nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock(pub(super) u32, pub(super) u32);

impl Clock {
    /// The time given to `update`. It cannot be paused, sped up or removed.
    pub const ROOT: Self = Self(0, 0);
    /// The clock that animations run on unless told otherwise. It cannot be removed.
    pub const MAIN: Self = Self(1, 0);

    pub(super) const DEAD: Self = Self(u32::MAX, 0);
}

/// [`Clock::MAIN`].
impl Default for Clock {
    fn default() -> Self {
        Self::MAIN
    }
}

impl Debug for Clock {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ROOT => f.write_str("ROOT"),
            Self::MAIN => f.write_str("MAIN"),
            Self(index, generation) => write!(f, "Clock({index}v{generation})"),
        }
    }
}

pub struct ClockState {
    pub generation: u32,
    /// `None` for the root, and for a clock that was removed.
    pub parent: Option<u32>,
    pub speed: Speed,
    pub paused: bool,
    pub pace: Pace,
    /// The columns and players that may have something to write.
    pub columns: Vec<u16>,
    pub players: Vec<u32>,
    queue: Queue,
    /// The root time and serial of the queue's first entry, if this update reaches it.
    head: Option<(Instant, u64)>,
}

clone_fields!([] ClockState { generation, parent, speed, paused, pace, columns, players, queue, head });

impl ClockState {
    pub fn new(parent: Option<u32>) -> Self {
        Self {
            generation: 0,
            parent,
            speed: Speed::NORMAL,
            paused: false,
            pace: Pace { outer: 0, inner: 0, speed: Speed::NORMAL },
            columns: Vec::new(),
            players: Vec::new(),
            queue: Queue::default(),
            head: None,
        }
    }
}

pub struct Clocks {
    /// Root time. During an update it moves from event to event.
    pub now: Instant,
    /// Where the update under way will leave `now`.
    pub target: Instant,
    pub all: Vec<ClockState>,
    /// Each clock's `head`, and some that are out of date. It is only kept up during an update.
    heads: BinaryHeap<Reverse<(Instant, u64, u32)>>,
    open: bool,
}

clone_fields!([] Clocks { now, target, all, heads, open });

impl Clocks {
    pub fn new() -> Self {
        let all = alloc::vec![ClockState::new(None), ClockState::new(Some(0))];
        Self { now: 0, target: 0, all, heads: BinaryHeap::new(), open: false }
    }

    #[inline]
    pub fn find(&self, Clock(index, generation): Clock) -> Option<u32> {
        let state = self.all.get(index as usize)?;
        (state.generation == generation && (index == 0 || state.parent.is_some())).then_some(index)
    }

    pub fn handle(&self, clock: u32) -> Clock {
        Clock(clock, self[clock].generation)
    }

    /// The clock and those above it, up to the root.
    pub fn lineage(&self, clock: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(clock), |&clock| self[clock].parent)
    }

    pub fn add(&mut self, parent: u32) -> Clock {
        if self.lineage(parent).count() > MAX_CLOCK_DEPTH {
            return Clock::DEAD;
        }
        let index = (1..self.all.len()).find(|&index| self.all[index].parent.is_none()).unwrap_or_else(|| {
            self.all.push(ClockState::new(None));
            self.all.len() - 1
        }) as u32;
        let pace = Pace { outer: self.time(parent), inner: 0, speed: Speed::NORMAL };
        let state = &mut self[index];
        (state.parent, state.speed, state.paused, state.pace) = (Some(parent), Speed::NORMAL, false, pace);
        self.handle(index)
    }

    pub fn remove(&mut self, clock: u32) {
        let state = &mut self[clock];
        (state.parent, state.head, state.generation) = (None, None, state.generation.wrapping_add(1));
        state.queue.clear();
    }

    /// Starts a new stretch of the clock's time, unless nothing changes. Returns whether it has just stopped.
    pub fn set_rate(&mut self, clock: u32, speed: Speed, paused: bool) -> bool {
        let Some(parent) = self[clock].parent else { return false };
        let pace = Pace {
            outer: self.time(parent),
            inner: self.time(clock),
            speed: if paused { Speed::STILL } else { speed },
        };
        let state = &mut self[clock];
        (state.speed, state.paused) = (speed, paused);
        if state.pace.speed == pace.speed {
            return false;
        }
        state.pace = pace;
        self.refresh_all();
        pace.speed == Speed::STILL
    }

    #[inline]
    pub fn is_frozen(&self, clock: u32) -> bool {
        let is_still = |state: &ClockState| state.pace.speed == Speed::STILL;
        is_still(&self[clock])
            || self[clock]
                .parent
                .is_some_and(|parent| parent != 0 && self.lineage(parent).any(|above| is_still(&self[above])))
    }

    /// How fast it runs beside the root.
    pub fn rate(&self, clock: u32) -> f32 {
        self.lineage(clock).map(|clock| self[clock].pace.speed.factor()).product()
    }

    #[inline]
    pub fn time(&self, clock: u32) -> Instant {
        self.time_at(clock, self.now)
    }

    #[inline]
    pub fn time_at(&self, clock: u32, root: Instant) -> Instant {
        let state = &self[clock];
        match state.parent {
            None => root,
            Some(0) => state.pace.inner_at(root),
            Some(parent) => state.pace.inner_at(self.nested_time_at(parent, root)),
        }
    }

    #[inline(never)]
    fn nested_time_at(&self, clock: u32, root: Instant) -> Instant {
        self.time_at(clock, root)
    }

    /// Begins an update that ends at `target`.
    #[inline]
    pub fn open(&mut self, target: Instant) {
        (self.target, self.open) = (target, true);
        self.all.iter_mut().for_each(|state| state.queue.open());
        self.refresh_all();
    }

    pub fn close(&mut self) {
        self.open = false;
    }

    #[inline]
    pub fn schedule(&mut self, clock: u32, due: Due, is_live: impl Fn(&Due) -> bool) {
        if self[clock].queue.push(due, is_live) {
            self.refresh(clock);
        }
    }

    /// The root time and serial of the next entry that this update reaches.
    #[inline]
    pub fn peek(&mut self) -> Option<(Instant, u64)> {
        while let Some(&Reverse((time, serial, clock))) = self.heads.peek() {
            if self[clock].head == Some((time, serial)) {
                return Some((time, serial));
            }
            self.heads.pop();
        }
        None
    }

    /// Takes the entry that `peek` found.
    #[inline]
    pub fn pop(&mut self) -> Option<Due> {
        let Reverse((.., clock)) = self.heads.pop()?;
        let due = self[clock].queue.pop()?;
        self.refresh(clock);
        Some(due)
    }

    #[inline]
    fn refresh_all(&mut self) {
        self.heads.clear();
        (0..self.all.len() as u32).for_each(|clock| self.refresh(clock));
    }

    #[inline]
    fn refresh(&mut self, clock: u32) {
        let head = self[clock].queue.peek().filter(|_| self.open).and_then(|due| {
            let root = self.lineage(clock).try_fold(due.time, |time, clock| self[clock].pace.outer_at(time))?;
            (root <= self.target).then_some((root.max(self.now), due.serial))
        });
        self[clock].head = head;
        if let Some((time, serial)) = head {
            self.heads.push(Reverse((time, serial, clock)));
        }
    }
}

impl core::ops::Index<u32> for Clocks {
    type Output = ClockState;

    #[inline(always)]
    fn index(&self, clock: u32) -> &ClockState {
        &self.all[clock as usize]
    }
}

impl core::ops::IndexMut<u32> for Clocks {
    #[inline(always)]
    fn index_mut(&mut self, clock: u32) -> &mut ClockState {
        &mut self.all[clock as usize]
    }
}

//! The store of clocks: a tree of them, each with a queue of instants. It knows nothing of what happens at those.
//!
//! Invariant: each clock is among its parent's children, and is frozen just if it or one above it stands still.

mod clock;
mod queue;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

pub use clock::Clock;
pub use queue::{Due, Queue};

use super::storage::{Id, NONE, clone_fields, id_type};
use crate::time::{Instant, Pace, Speed};

pub const MAX_DEPTH: usize = 64;
/// The most flicks that pass on a clock in one on the root. A short row's time can be read this far past its end.
const MAX_RATE: f64 = 1e9;

id_type!(ClockId);

impl ClockId {
    pub const ROOT: Self = Self(0);
}

/// What the game has set for a clock.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub speed: Speed,
    pub paused: bool,
    /// What a plugin multiplies the speed by, to keep the clock to one of its engine's.
    pub drive: Speed,
}

struct State {
    id: ClockId,
    /// The root is its own.
    parent: ClockId,
    children: Vec<ClockId>,
    /// Its place among its parent's children.
    rank: u32,
    setting: Setting,
    /// The product of the speeds above 1 from the root down to it.
    haste: f64,
    is_frozen: bool,
    pace: Pace,
    queue: Queue,
    /// The root time and serial of the queue's first entry, if this update reaches it.
    head: Option<(Instant, u64)>,
}

clone_fields!([] State { id, parent, children, rank, setting, haste, is_frozen, pace, queue, head });

pub struct Schedule {
    /// Root time. During an update it moves from event to event.
    now: Instant,
    /// Where the update under way will leave `now`.
    target: Instant,
    /// By id: a generation, and a place in `states` unless the clock was removed.
    entries: Vec<(u32, u32)>,
    states: Vec<State>,
    free: BinaryHeap<Reverse<u32>>,
    /// Each clock's `head`, and some that are out of date. It is only kept up during an update.
    heads: BinaryHeap<Reverse<(Instant, u64, ClockId)>>,
    is_open: bool,
}

clone_fields!([] Schedule { now, target, entries, states, free, heads, is_open });

impl Schedule {
    /// With the root alone, at `now`, and with ids of these generations for further clocks.
    pub fn bare(now: Instant, generations: impl Iterator<Item = u32>) -> Self {
        let entries = generations.map(|generation| (generation, NONE)).collect();
        let (states, free, heads) = (Vec::with_capacity(2), BinaryHeap::new(), BinaryHeap::new());
        let mut schedule = Self { now, target: now, entries, states, free, heads, is_open: false };
        schedule.attach(ClockId::ROOT, ClockId::ROOT);
        schedule
    }

    pub fn new() -> Self {
        let mut schedule = Self::bare(0, [0, 0].into_iter());
        schedule.attach(Clock::MAIN.id(), ClockId::ROOT);
        schedule
    }

    #[inline(always)]
    fn state(&self, clock: ClockId) -> &State {
        &self.states[self.entries[clock.index()].1 as usize]
    }

    #[inline(always)]
    fn state_mut(&mut self, clock: ClockId) -> &mut State {
        &mut self.states[self.entries[clock.index()].1 as usize]
    }

    #[inline(always)]
    pub const fn now(&self) -> Instant {
        self.now
    }

    #[inline(always)]
    pub const fn target(&self) -> Instant {
        self.target
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn find(&self, Clock(index, generation): Clock) -> Option<ClockId> {
        self.entries
            .get(index as usize)
            .filter(|entry| entry.0 == generation && entry.1 != NONE)
            .map(|_| ClockId(index))
    }

    #[inline(always)]
    pub fn handle(&self, clock: ClockId) -> Clock {
        Clock(clock.0, self.entries[clock.index()].0)
    }

    pub const fn len(&self) -> usize {
        self.states.len()
    }

    pub fn nth(&self, index: usize) -> ClockId {
        self.states[index].id
    }

    /// The clock and those above it, short of the root.
    #[inline]
    pub fn lineage(&self, clock: ClockId) -> impl Iterator<Item = ClockId> {
        core::iter::successors(Some(clock), |&clock| Some(self.state(clock).parent))
            .take_while(|&clock| clock != ClockId::ROOT)
    }

    /// The clock and those below it, each after its parent.
    pub fn subtree(&self, top: ClockId) -> Vec<ClockId> {
        let (mut clocks, mut next) = (alloc::vec![top], 0);
        while let Some(&clock) = clocks.get(next) {
            clocks.extend(&self.state(clock).children);
            next += 1;
        }
        clocks
    }

    pub fn add(&mut self, parent: ClockId) -> Clock {
        if self.lineage(parent).count() >= MAX_DEPTH {
            return Clock::DEAD;
        }
        let clock = self.free.pop().map_or(ClockId::new(self.entries.len()), |free| ClockId(free.0));
        self.entries.resize(self.entries.len().max(clock.index() + 1), (0, NONE));
        self.attach(clock, parent);
        self.handle(clock)
    }

    /// Adds [`Clock::FRAME`] to a schedule that is new.
    pub fn add_frame_clock(&mut self) {
        let clock = self.add(ClockId::ROOT);
        self.entries[clock.0 as usize].0 = Clock::FRAME.1;
    }

    fn attach(&mut self, id: ClockId, parent: ClockId) {
        let (mut rank, mut haste, mut is_frozen, mut pace) = (0, 1.0, false, Pace::starting(0));
        if id != parent {
            pace.outer = self.time(parent);
            let above = self.state_mut(parent);
            (rank, haste, is_frozen) = (above.children.len() as u32, above.haste, above.is_frozen);
            above.children.push(id);
        }
        let (children, setting, queue) =
            (Vec::new(), Setting { speed: Speed::NORMAL, paused: false, drive: Speed::NORMAL }, Queue::default());
        self.entries[id.index()].1 = self.states.len() as u32;
        self.states.push(State { id, parent, children, rank, setting, haste, is_frozen, pace, queue, head: None });
    }

    /// Removes a clock that has no children.
    pub fn remove(&mut self, clock: ClockId) {
        let State { parent, rank, .. } = *self.state(clock);
        let siblings = &mut self.state_mut(parent).children;
        siblings.swap_remove(rank as usize);
        if let Some(&moved) = siblings.get(rank as usize) {
            self.state_mut(moved).rank = rank;
        }
        let (generation, at) = self.entries[clock.index()];
        self.entries[clock.index()] = (generation.wrapping_add(1), NONE);
        self.states.swap_remove(at as usize);
        if let Some(moved) = self.states.get(at as usize) {
            self.entries[moved.id.index()].1 = at;
        }
        self.free.push(Reverse(clock.0));
    }

    pub fn setting(&self, clock: ClockId) -> Setting {
        self.state(clock).setting
    }

    /// For any clock but the root.
    pub fn set(&mut self, clock: ClockId, setting: Setting) {
        if core::mem::replace(&mut self.state_mut(clock).setting, setting) != setting {
            self.retime(clock);
        }
    }

    /// Starts a new stretch of time for a clock and those below it, where their speed changes.
    fn retime(&mut self, clock: ClockId) {
        let State { parent, setting, .. } = *self.state(clock);
        let (above, outer, inner) = (self.state(parent), self.time(parent), self.time(clock));
        let (speed, haste) = setting.speed.times(setting.drive).capped(above.haste, MAX_RATE);
        let speed = if setting.paused { Speed::STILL } else { speed };
        let is_frozen = above.is_frozen || speed == Speed::STILL;
        let state = self.state_mut(clock);
        (state.haste, state.is_frozen) = (haste, is_frozen);
        if state.pace.speed != speed {
            state.pace = Pace { outer, inner, speed };
        }
        self.refresh(clock);
        (0..self.state(clock).children.len()).for_each(|child| self.retime(self.state(clock).children[child]));
    }

    #[inline(always)]
    pub fn is_frozen(&self, clock: ClockId) -> bool {
        self.state(clock).is_frozen
    }

    /// How fast it runs beside the root.
    pub fn rate(&self, clock: ClockId) -> f32 {
        self.lineage(clock).map(|clock| self.state(clock).pace.speed.factor()).product()
    }

    #[inline(always)]
    pub fn time(&self, clock: ClockId) -> Instant {
        self.time_at(clock, self.now)
    }

    /// What the clock will read when this update ends, unless its speed is changed.
    #[inline]
    pub fn final_time(&self, clock: ClockId) -> Instant {
        self.time_at(clock, self.target)
    }

    #[inline(always)]
    fn time_at(&self, clock: ClockId, root: Instant) -> Instant {
        let state = self.state(clock);
        state.pace.inner_at(if state.parent == ClockId::ROOT { root } else { self.nested_time_at(state.parent, root) })
    }

    #[inline(never)]
    fn nested_time_at(&self, clock: ClockId, root: Instant) -> Instant {
        self.time_at(clock, root)
    }

    /// Begins an update that goes `step` further than the last was to.
    #[inline]
    pub fn open(&mut self, step: i64) {
        (self.target, self.is_open) = (self.target + i128::from(step), true);
        self.heads.clear();
        for at in 0..self.states.len() {
            self.states[at].queue.open();
            self.refresh(self.states[at].id);
        }
    }

    /// Returns whether time has moved.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn advance_to(&mut self, time: Instant) -> bool {
        let moves = time > self.now;
        self.now = self.now.max(time);
        moves
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Returns whether the clock's queue should be swept.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn push(&mut self, clock: ClockId, due: Due) -> bool {
        if self.state_mut(clock).queue.push(due) && self.is_open {
            self.refresh(clock);
        }
        self.state(clock).queue.is_crowded()
    }

    pub fn push_sorted(&mut self, clock: ClockId, dues: impl ExactSizeIterator<Item = Due>) {
        self.state_mut(clock).queue.push_sorted(dues);
        self.refresh(clock);
    }

    pub fn replace_queue(&mut self, clock: ClockId, queue: Queue) -> Queue {
        let old = core::mem::replace(&mut self.state_mut(clock).queue, queue);
        self.refresh(clock);
        old
    }

    /// The root time and serial of the next entry that this update reaches.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn peek(&mut self) -> Option<(Instant, u64)> {
        while let Some(&Reverse((time, serial, clock))) = self.heads.peek() {
            if self
                .states
                .get(self.entries[clock.index()].1 as usize)
                .is_some_and(|state| state.head == Some((time, serial)))
            {
                return Some((time, serial));
            }
            self.heads.pop();
        }
        None
    }

    /// Takes the entry that `peek` found.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn pop(&mut self) -> Option<Due> {
        let Reverse((.., clock)) = *self.heads.peek()?;
        let due = self.state_mut(clock).queue.pop();
        match self.find_head(clock) {
            Some((time, serial)) => *self.heads.peek_mut()? = Reverse((time, serial, clock)),
            None => _ = self.heads.pop(),
        }
        due
    }

    fn refresh(&mut self, clock: ClockId) {
        if let Some((time, serial)) = self.find_head(clock) {
            self.heads.push(Reverse((time, serial, clock)));
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn find_head(&mut self, clock: ClockId) -> Option<(Instant, u64)> {
        let state = self.state(clock);
        let head = state.queue.peek().filter(|_| self.is_open).and_then(|due| {
            let root = self.root_time(state, due.time)?;
            (root <= self.target).then_some((root.max(self.now), due.serial))
        });
        self.state_mut(clock).head = head;
        head
    }

    /// When a clock will read `time`, if it runs.
    #[cfg_attr(feature = "std", inline(always))]
    fn root_time<'a>(&'a self, mut state: &'a State, mut time: Instant) -> Option<Instant> {
        loop {
            time = state.pace.outer_at(time)?;
            if state.parent == ClockId::ROOT {
                return Some(time);
            }
            state = self.state(state.parent);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        for state in &mut self.states {
            state.queue.shrink_to_fit();
            state.children.shrink_to_fit();
        }
        self.states.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.free.shrink_to_fit();
        self.heads.shrink_to_fit();
    }

    /// Checks the invariant, and gives all that is queued.
    pub fn check(&self) -> impl Iterator<Item = (ClockId, Due)> {
        for (at, state) in (0..).zip(&self.states).skip(1) {
            assert!(self.entries[state.id.index()].1 == at, "a clock is not at its place");
            assert!(self.state(state.parent).children[state.rank as usize] == state.id, "a clock is not a child");
            let is_frozen = self.lineage(state.id).any(|clock| self.state(clock).pace.speed == Speed::STILL);
            assert!(state.is_frozen == is_frozen, "a clock is frozen or not by mistake");
        }
        assert!(self.states.len() + self.free.len() == self.entries.len(), "a clock's id is lost");
        self.states.iter().flat_map(|state| state.queue.check().map(|due| (state.id, *due)))
    }
}

#[cfg(feature = "serde")]
impl Schedule {
    /// Each id's generation. For a clock other than the root, also its parent, its setting, and how long ago it last
    /// stood on a whole flick.
    pub fn describe(&self) -> impl Iterator<Item = (u32, Option<(ClockId, Setting, i64)>)> {
        self.entries.iter().map(|&(generation, at)| {
            let state = self.states.get(at as usize).filter(|state| state.id != ClockId::ROOT);
            (
                generation,
                state.map(|state| (state.parent, state.setting, state.pace.recent_anchor(self.time(state.parent)).0)),
            )
        })
    }

    /// Brings back what `describe` gave for one id of a bare schedule. Parents come first.
    pub fn restore(&mut self, clock: ClockId, state: Option<(ClockId, Setting, i64)>) {
        let Some((parent, setting, since)) = state else { return self.free.push(Reverse(clock.0)) };
        self.attach(clock, parent);
        self.set(clock, setting);
        self.state_mut(clock).pace.outer -= i128::from(since);
    }
}

//! The store of clocks. Each has a time of its own, and a queue with one live entry for each of its animations.
//!
//! Rows and entries are in their own clock's time, so a change of speed touches none of them.
//!
//! Invariant: `heads` has an entry for each clock that will come to the first entry of its queue.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Index;

use super::agenda::{Agenda, Entry};
use super::slab::Linked;
use super::{Id, Slab, clone_fields};
use crate::time::{NEVER, Pace, Speed};
use crate::{AnimId, Clock};

pub const MAX_DEPTH: usize = 64;
/// The limit on the product of nested speeds.
const MAX_HASTE: i64 = 1_000_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Setting {
    pub speed: Speed,
    pub paused: bool,
    /// A host's factor, which the game does not see.
    pub drive: Speed,
}

/// A clock's time, as a straight line of its parent's.
pub struct Line {
    pub setting: Setting,
    pub parent: Option<Id<Line>>,
    /// One that only gives an animation a speed of its own has none.
    pub handle: Option<Clock>,
    pace: Pace,
    /// The product of the speeds above 1, from the root down.
    haste: i64,
    is_frozen: bool,
    children: Option<Id<Line>>,
    siblings: [Id<Line>; 2],
    queue: Agenda,
    /// Its live entry in `heads`.
    head: Entry,
}

clone_fields!([] Line { setting, parent, handle, pace, haste, is_frozen, children, siblings, queue, head });

impl Default for Line {
    fn default() -> Self {
        let (setting, parent, handle, pace, children, siblings, queue) = Default::default();
        Self { setting, parent, handle, pace, haste: 1, is_frozen: false, children, siblings, queue, head: Entry::NONE }
    }
}

impl Linked for Line {
    fn links(&self) -> [Id<Self>; 2] {
        self.siblings
    }

    fn links_mut(&mut self) -> &mut [Id<Self>; 2] {
        &mut self.siblings
    }
}

pub struct Clocks {
    /// The root's time.
    now: i64,
    lines: Slab<Line>,
    /// For each number that a `Clock` can have: its generation, and its line unless it was removed.
    handles: Vec<(u32, Option<Id<Line>>)>,
    free: BinaryHeap<Reverse<u32>>,
    /// The first entry of each queue, in the root's time.
    heads: BinaryHeap<Reverse<(Entry, Id<Line>)>>,
    /// The greatest haste that a clock has had.
    pub fastest: i64,
}

clone_fields!([] Clocks { now, lines, handles, free, heads, fastest });

impl Default for Clocks {
    fn default() -> Self {
        let mut clocks = Self::bare();
        clocks.add(Self::ROOT);
        clocks
    }
}

impl Clocks {
    pub const ROOT: Id<Line> = Id::new(0);
    /// Stands in for an animation's clock while a control takes that through its events. It is set by hand.
    pub const PLAYHEAD: Id<Line> = Id::new(1);

    /// With no `MAIN`.
    pub fn bare() -> Self {
        let mut lines = Slab::default();
        lines.insert(Line { handle: Some(Clock::ROOT), ..Line::default() });
        lines.insert(Line { pace: Pace { speed: Speed::STILL, ..Pace::default() }, ..Line::default() });
        let (handles, free, heads) = (alloc::vec![(0, Some(Self::ROOT))], BinaryHeap::new(), BinaryHeap::new());
        Self { now: 0, lines, handles, free, heads, fastest: 1 }
    }

    #[inline]
    pub const fn now(&self) -> i64 {
        self.now
    }

    #[inline]
    pub const fn move_to(&mut self, now: i64) {
        self.now = now;
    }

    pub fn set_playhead(&mut self, time: i64) {
        self.lines[Self::PLAYHEAD].pace.inner = time;
    }

    #[inline]
    pub fn time(&self, clock: Id<Line>) -> i64 {
        self.time_at(clock, self.now)
    }

    #[inline]
    pub fn time_at(&self, clock: Id<Line>, now: i64) -> i64 {
        let Line { pace, parent, .. } = &self[clock];
        pace.inner_at(parent.filter(|&parent| parent != Self::ROOT).map_or(now, |parent| self.nested_time(parent, now)))
    }

    #[inline(never)]
    fn nested_time(&self, clock: Id<Line>, now: i64) -> i64 {
        self.time_at(clock, now)
    }

    /// The first root instant, from now on, at which `clock` has reached `time`. A frozen clock reaches nothing.
    #[inline]
    pub fn root_time(&self, mut clock: Id<Line>, mut time: i64) -> i64 {
        while let Line { pace, parent: Some(parent), .. } = &self[clock] {
            (clock, time) = (*parent, pace.outer_at(time));
        }
        time.max(self.now)
    }

    #[inline]
    pub fn is_frozen(&self, clock: Id<Line>) -> bool {
        self[clock].is_frozen
    }

    /// A clock, and then each that it is inside.
    pub fn lineage(&self, clock: Id<Line>) -> impl Iterator<Item = Id<Line>> {
        core::iter::successors(Some(clock), |&clock| self[clock].parent)
    }

    /// How fast it runs beside the root, pauses apart.
    pub fn rate(&self, clock: Id<Line>) -> f32 {
        self.lineage(clock).map(|clock| self[clock].setting.speed.factor()).product()
    }

    #[inline]
    pub fn find(&self, clock: Clock) -> Option<Id<Line>> {
        self.handles.get(clock.0 as usize).filter(|handle| handle.0 == clock.1)?.1
    }

    /// The clock that the game knows, which for an animation's own is the one around it.
    pub fn handle(&self, clock: Id<Line>) -> Clock {
        self.lineage(clock).find_map(|clock| self[clock].handle).unwrap_or(Clock::ROOT)
    }

    /// The generation and the line of each number that a clock can have.
    pub fn handles(&self) -> &[(u32, Option<Id<Line>>)] {
        &self.handles
    }

    /// It has the lowest number that is free.
    pub fn add(&mut self, parent: Id<Line>) -> Clock {
        if self.lineage(parent).count() > MAX_DEPTH {
            return Clock::DEAD;
        }
        let number = self.free.pop().map_or(self.handles.len() as u32, |free| free.0);
        let clock = Clock(number, self.handles.get(number as usize).map_or(0, |handle| handle.0));
        self.add_as(Some(clock), parent);
        clock
    }

    /// Adds a clock with the handle that is given, which must not be among the free ones.
    pub fn add_as(&mut self, handle: Option<Clock>, parent: Id<Line>) -> Id<Line> {
        let (Line { haste, is_frozen, .. }, outer) = (&self[parent], self.time(parent));
        let (pace, haste, is_frozen) = (Pace { outer, ..Pace::default() }, *haste, *is_frozen);
        let clock = self.lines.insert(Line { parent: Some(parent), handle, pace, haste, is_frozen, ..Line::default() });
        self.lines[parent].children = Some(self.lines.link(self[parent].children, clock));
        handle.into_iter().for_each(|handle| self.set_handle(handle, Some(clock)));
        clock
    }

    /// With no line, its number is free.
    pub fn set_handle(&mut self, Clock(number, generation): Clock, line: Option<Id<Line>>) {
        self.handles.resize(self.handles.len().max(number as usize + 1), (0, None));
        self.handles[number as usize] = (generation, line);
        self.free.extend(line.is_none().then_some(Reverse(number)));
    }

    /// It must have no clocks inside it.
    pub fn remove(&mut self, clock: Id<Line>) {
        if let Some(parent) = self[clock].parent {
            self.lines[parent].children = self.lines.unlink(self[parent].children, clock);
        }
        if let Some(Clock(number, generation)) = self.lines.remove(clock).handle {
            self.set_handle(Clock(number, generation.wrapping_add(1)), None);
        }
    }

    /// A clock and those inside it, each before its own.
    pub fn subtree(&self, clock: Id<Line>) -> Vec<Id<Line>> {
        let (mut all, mut next) = (alloc::vec![clock], 0);
        while let Some(&clock) = all.get(next) {
            all.extend(self.lines.list(self[clock].children));
            next += 1;
        }
        all
    }

    pub fn set(&mut self, clock: Id<Line>, setting: Setting) {
        if core::mem::replace(&mut self.lines[clock].setting, setting) != setting {
            self.retime(clock);
        }
    }

    /// Starts a new stretch of time for a clock and those inside it, where their speed changes.
    fn retime(&mut self, clock: Id<Line>) {
        let Line { parent: Some(parent), setting, children, .. } = self[clock] else { return };
        // An animation's own speed comes on top of the limit.
        let limit = if self[clock].handle.is_some() { MAX_HASTE } else { i64::MAX };
        let (speed, haste) = setting.speed.times(setting.drive).capped(self[parent].haste, limit);
        let speed = if setting.paused { Speed::STILL } else { speed };
        let pace = Pace { outer: self.time(parent), inner: self.time(clock), speed };
        let is_frozen = self[parent].is_frozen || speed == Speed::STILL;
        let line = &mut self.lines[clock];
        (line.haste, line.is_frozen, self.fastest) = (haste, is_frozen, self.fastest.max(haste));
        if line.pace.speed != speed {
            line.pace = pace;
        }
        self.post(clock);
        let mut next = children;
        while let Some(child) = next {
            self.retime(child);
            next = self.lines.after(children, child);
        }
    }

    pub fn phase(&self, clock: Id<Line>) -> i64 {
        self[clock].parent.map_or(0, |parent| self[clock].pace.phase(self.time(parent)))
    }

    /// Keeps its time, and gives it another [`Pace::phase`].
    pub fn set_phase(&mut self, clock: Id<Line>, phase: i64) {
        self.anchor(clock, phase, self.time(clock));
        self.post(clock);
    }

    fn anchor(&mut self, clock: Id<Line>, phase: i64, time: i64) {
        if let Some(parent) = self[clock].parent {
            let pace = Pace::zero_at(self.time(parent), phase, self[clock].pace.speed);
            self.lines[clock].pace = Pace { inner: pace.inner + time, ..pace };
        }
    }

    /// Sets every clock's time to zero, and empties the queues.
    pub fn reset(&mut self) {
        let phases: Vec<_> = self.subtree(Self::ROOT).into_iter().map(|clock| (clock, self.phase(clock))).collect();
        self.now = 0;
        for (clock, phase) in phases {
            self.anchor(clock, phase, 0);
            self.lines[clock].queue.retain(&|_| false);
            self.lines[clock].head = Entry::NONE;
        }
        self.heads.clear();
    }

    /// Entries are never taken out. If the queue has more than `most`, it first drops those that are not live.
    #[inline]
    pub fn push(&mut self, clock: Id<Line>, time: i64, id: AnimId, most: usize, is_live: &dyn Fn(i64, AnimId) -> bool) {
        if self[clock].queue.len() > most {
            self.sweep(clock, is_live);
        }
        let (queue, entry) = (&mut self.lines[clock].queue, Entry::new(time, id));
        queue.push(entry);
        if queue.first() == entry {
            self.post(clock);
        }
    }

    #[cold]
    pub fn sweep(&mut self, clock: Id<Line>, is_live: &dyn Fn(i64, AnimId) -> bool) {
        self.lines[clock].queue.retain(&|entry| is_live(entry.split().0, entry.split().1));
        self.post(clock);
    }

    /// Brings a clock's entry in `heads` up to date.
    #[inline]
    fn post(&mut self, clock: Id<Line>) {
        let first = Some(self[clock].queue.first()).filter(|&first| first != Entry::NONE).map(Entry::split);
        let head = first.map(|(time, id)| (self.root_time(clock, time), id)).filter(|head| head.0 != NEVER);
        let head = head.map_or(Entry::NONE, |(time, id)| Entry::new(time, id));
        if core::mem::replace(&mut self.lines[clock].head, head) != head && head != Entry::NONE {
            if self.heads.len() > 2 * self.lines.places() {
                self.heads.retain(|&Reverse((head, other))| self.lines[other].head == head && other != clock);
            }
            self.heads.push(Reverse((head, clock)));
        }
    }

    /// The root instant of the first entry of any clock.
    #[inline]
    pub fn peek(&mut self) -> i64 {
        while let Some(&Reverse((head, clock))) = self.heads.peek() {
            if self[clock].head == head {
                return head.split().0;
            }
            self.heads.pop();
        }
        NEVER
    }

    /// Takes the entry that `peek` has just found, and moves the present to it.
    #[inline]
    pub fn pop(&mut self) -> Option<(Id<Line>, i64, AnimId)> {
        let Reverse((head, clock)) = self.heads.pop()?;
        let (time, id) = self.lines[clock].queue.pop()?.split();
        (self.now, self.lines[clock].head) = (head.split().0.max(self.now), Entry::NONE);
        self.post(clock);
        Some((clock, time, id))
    }

    /// In a large queue, nearly all the animations that come up by a root instant, in order. In a small one, none.
    #[inline]
    pub fn upcoming(&self, clock: Id<Line>, by: i64) -> impl Iterator<Item = AnimId> {
        let entries = self[clock].queue.sorted().iter().rev().map(|entry| entry.split());
        entries.take_while(move |&(time, _)| self.root_time(clock, time) <= by).map(|(_, id)| id)
    }

    /// Drops the places of removed clocks from the end. Rows refer to the others, which so cannot move.
    pub fn pack(&mut self) {
        self.heads.retain(|&Reverse((head, clock))| self.lines[clock].head == head);
        self.lines.trim();
    }

    pub fn shrink_to_fit(&mut self) {
        self.lines.items_mut().iter_mut().for_each(|line| line.queue.shrink_to_fit());
        self.lines.shrink_to_fit();
        self.handles.shrink_to_fit();
        self.free.shrink_to_fit();
        self.heads.shrink_to_fit();
    }

    /// Free places too, which have empty queues.
    pub fn lines(&self) -> impl Iterator<Item = Id<Line>> + use<> {
        self.lines.ids()
    }

    pub const fn len(&self) -> usize {
        self.lines.len()
    }

    pub const fn places(&self) -> usize {
        self.lines.places()
    }

    pub fn has_entry(&self, clock: Id<Line>, time: i64, id: AnimId) -> bool {
        self[clock].queue.contains(Entry::new(time, id))
    }
}

impl Index<Id<Line>> for Clocks {
    type Output = Line;

    #[inline]
    fn index(&self, clock: Id<Line>) -> &Line {
        &self.lines[clock]
    }
}

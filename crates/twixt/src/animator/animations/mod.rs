//! The store of animations: their ids, a small header for each, and the records that only some have. It knows nothing
//! of values.
//!
//! Invariant: a slot is free, a root in the directory, or a child that its root's timeline names. Only roots have records.

mod course;
mod directory;
mod work;

use alloc::vec::Vec;

pub use course::{Course, Rate};
pub use work::Work;

use super::schedule::ClockId;
use super::storage::{BySlot, Id, NONE, Records, Rings, Slab, Slot, clone_fields, flags, push_snug};
use super::timeline::Timeline;
use super::{AnimId, Clock};
use crate::{Lag, Status};
use directory::Directory;

flags! {
    Flags: u16 {
        ROOT = 0;
        CHILD = 1;
        TRACK = 2;
        KEEP = 3;
        TRANSIENT = 4;
        TIMER = 5;
        /// Not even its own `on_end` can control it.
        REMOVED = 6;
        /// As the game last asked. The playhead follows through an op, and has `FACES_BACK`.
        REVERSED = 7;
        FACES_BACK = 8;
        /// It has been played, and the agenda has yet to come to it.
        STARTING = 9;
        /// For an animation with no course: its track has begun, and it has ended.
        BEGUN = 10;
        SPENT = 14;
        /// Its ending has been carried out.
        CLOSED = 11;
        /// It has lengths that depend on distances that have not been read.
        UNMEASURED = 12;
        /// It hands values to closures each frame, and so must take its turn in the order of `play`.
        LISTENS = 13;
        /// The game has not been given its id, and it does not count. A script awaits it, or `follow` has yet to find
        /// out if it is needed.
        UNLISTED = 15;
    }
}

#[derive(Clone, Copy)]
struct Header {
    /// For a child, its node.
    serial: u64,
    /// A root's work, a child's root, or the next free slot.
    link: u32,
    status: Status,
    /// Why its track writes nothing more until a restart. For a timeline, why one of its tracks last went quiet.
    quiet: Option<Status>,
    flags: Flags,
}

impl Header {
    /// What a root adds to the number that are active.
    #[inline(always)]
    const fn count(&self) -> usize {
        (self.status.is_active() && !self.flags.has(Flags::UNLISTED)) as usize
    }
}

/// One node of one animation.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub root: Slot,
    pub index: u32,
    /// `Slot::NONE` for a child with no track and no hooks.
    pub slot: Slot,
}

impl Node {
    #[inline(always)]
    pub const fn root(root: Slot) -> Self {
        Self { root, index: 0, slot: root }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TimerStyle {
    pub immediate: bool,
    pub lag: Lag,
}

/// What keeps a timeline going: its tracks that are not quiet, and its calls.
#[derive(Clone, Copy)]
pub struct Voices {
    pub count: u32,
    /// Where the search for one that is still ahead last found one, and begins next time.
    pub ahead: u32,
}

#[derive(Default)]
pub struct Animations {
    headers: Vec<Header>,
    free: Option<Slot>,
    /// How many slots are not free.
    used: usize,
    /// How many animations are running or paused.
    active: usize,
    directory: Directory,

    courses: Records<Course>,
    timelines: Slab<Timeline>,
    rates: Records<Rate>,
    works: Vec<Work>,
    /// The last run that was named, and the one that this update began with.
    runs: (u32, u32),
    timers: Records<TimerStyle>,
    voices: Records<Voices>,
    groups: Records<u64>,
    by_group: Rings<Slot>,
    /// Those on clocks that can be removed.
    by_clock: Rings<Slot>,
}

clone_fields!([] Animations {
    headers, free, used, active, directory, courses, timelines, rates, works, runs, timers, voices, groups, by_group, by_clock
});

impl Animations {
    pub const fn active(&self) -> usize {
        self.active
    }

    pub const fn used(&self) -> usize {
        self.used
    }

    /// That of the last animation played.
    #[inline(always)]
    pub const fn serial(&self) -> u64 {
        self.directory.last()
    }

    /// Adds a running animation, whose serial is greater than any so far.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn add(&mut self, serial: u64, clock: ClockId) -> Slot {
        let slot = self.occupy(serial, NONE, Flags::ROOT);
        self.active += 1;
        self.directory.push(AnimId { serial, slot }, |id| holds(&self.headers, id));
        if clock > Clock::MAIN.id() {
            self.by_clock.insert(slot, clock.0.into());
        }
        slot
    }

    pub fn add_child(&mut self, root: Slot, index: u32) -> Node {
        Node { root, index, slot: self.occupy(index.into(), root.0, Flags::CHILD) }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn occupy(&mut self, serial: u64, link: u32, flags: Flags) -> Slot {
        let header = Header { serial, link, status: Status::Running, quiet: None, flags };
        self.used += 1;
        let Some(slot) = self.free else {
            push_snug(&mut self.headers, header);
            return Slot::new(self.headers.len() - 1);
        };
        let next = core::mem::replace(&mut self.headers[slot.index()], header).link;
        self.free = (next != NONE).then_some(Slot(next));
        slot
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn vacate(&mut self, slot: Slot) {
        let header = &mut self.headers[slot.index()];
        (header.flags, header.link) = (Flags::NONE, self.free.replace(slot).map_or(NONE, |next| next.0));
        self.used -= 1;
    }

    /// Frees an animation, and gives `each` its slots that have tracks or hooks, with whether they have tracks.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, root: Slot, mut each: impl FnMut(Slot, bool)) {
        self.active -= self.headers[root.index()].count();
        self.drop_work(root);
        if let Some(timeline) = self.courses.remove(root).and_then(|course| self.timelines.remove(course.timeline)) {
            for slot in (1..timeline.len()).rev().map(|node| timeline.slot(node)).filter(|&slot| slot != Slot::NONE) {
                each(slot, self.is(slot, Flags::TRACK));
                self.vacate(slot);
            }
            self.voices.remove(root);
        }
        self.rates.remove(root);
        self.timers.remove(root);
        self.groups.remove(root);
        self.by_group.remove(root);
        self.by_clock.remove(root);
        each(root, self.is(root, Flags::TRACK));
        self.vacate(root);
    }

    /// The slot of an animation, even one that has ended and only waits to be freed.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn find(&self, id: AnimId) -> Option<Slot> {
        if holds(&self.headers, id) {
            return Some(id.slot);
        }
        self.directory.find(id).filter(|&id| holds(&self.headers, id)).map(|id| id.slot)
    }

    #[inline(always)]
    pub fn id(&self, root: Slot) -> AnimId {
        AnimId { serial: self.headers[root.index()].serial, slot: root }
    }

    /// In no order.
    pub fn ids(&self) -> impl Iterator<Item = AnimId> {
        roots(&self.headers)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn node_at(&self, slot: Slot) -> Node {
        match self.headers[slot.index()] {
            Header { flags, .. } if flags.has(Flags::ROOT) => Node::root(slot),
            Header { serial, link, .. } => Node { root: Slot(link), index: serial as u32, slot },
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn node(&self, root: Slot, index: u32) -> Node {
        let slot =
            if index == 0 { root } else { self.timeline(root).map_or(Slot::NONE, |timeline| timeline.slot(index)) };
        Node { root, index, slot }
    }

    /// All its nodes, as written.
    pub fn nodes(&self, root: Slot) -> impl Iterator<Item = Node> + Clone {
        (0..self.node_count(root)).map(move |index| self.node(root, index))
    }

    #[inline(always)]
    pub fn node_count(&self, root: Slot) -> u32 {
        self.timeline(root).map_or(1, Timeline::len)
    }

    #[inline(always)]
    pub fn is(&self, slot: Slot, flag: Flags) -> bool {
        self.headers.get(slot.index()).is_some_and(|header| header.flags.has(flag))
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, flag: Flags, is_set: bool) {
        let flags = &mut self.headers[slot.index()].flags;
        *flags = flags.with(flag, is_set);
    }

    #[inline(always)]
    pub fn status(&self, root: Slot) -> Status {
        self.headers[root.index()].status
    }

    #[inline(always)]
    pub fn set_status(&mut self, root: Slot, status: Status) {
        self.recount(root, |header| header.status = status);
    }

    pub fn set_listed(&mut self, root: Slot, is_listed: bool) {
        self.recount(root, |header| header.flags = header.flags.with(Flags::UNLISTED, !is_listed));
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn recount(&mut self, root: Slot, change: impl FnOnce(&mut Header)) {
        let header = &mut self.headers[root.index()];
        self.active -= header.count();
        change(header);
        self.active += header.count();
    }

    /// Why a track writes nothing more until a restart.
    #[inline(always)]
    pub fn quiet(&self, slot: Slot) -> Option<Status> {
        self.headers.get(slot.index()).filter(|header| header.flags.has(Flags::TRACK))?.quiet
    }

    /// Why one of an animation's tracks last went quiet.
    #[inline(always)]
    pub fn loss(&self, root: Slot) -> Option<Status> {
        self.headers[root.index()].quiet
    }

    pub fn quieten(&mut self, node: Node, reason: Status) {
        [node.slot, node.root].into_iter().for_each(|slot| self.headers[slot.index()].quiet = Some(reason));
    }

    /// Lets its quiet tracks speak again.
    pub fn forgive(&mut self, root: Slot) {
        self.voices.remove(root);
        for index in 0..if self.loss(root).is_some() { self.node_count(root) } else { 0 } {
            let slot = self.node(root, index).slot;
            self.headers.get_mut(slot.index()).into_iter().for_each(|header| header.quiet = None);
        }
    }

    /// They are only counted once they are needed.
    pub const fn voices(&mut self) -> &mut Records<Voices> {
        &mut self.voices
    }

    #[inline(always)]
    pub fn timer(&self, root: Slot) -> Option<TimerStyle> {
        self.is(root, Flags::TIMER).then(|| self.timers.get(root).copied().unwrap_or_default())
    }

    pub fn set_timer(&mut self, root: Slot, style: TimerStyle) {
        self.set(root, Flags::TIMER, true);
        if style != TimerStyle::default() {
            self.timers.get_or_insert(root, || style);
        }
    }

    pub fn group(&self, root: Slot) -> Option<u64> {
        self.groups.get(root).copied()
    }

    pub fn join(&mut self, root: Slot, group: u64) {
        self.groups.get_or_insert(root, || group);
        self.by_group.insert(root, group);
    }

    pub fn in_group(&self, group: u64) -> impl Iterator<Item = AnimId> {
        self.by_group.find(group, false).filter(move |&root| self.group(root) == Some(group)).map(|root| self.id(root))
    }

    /// The animations on a clock that can be removed, and perhaps others.
    pub fn near_clock(&self, clock: ClockId) -> impl Iterator<Item = AnimId> {
        self.by_clock.find(clock.0.into(), false).map(|root| self.id(root))
    }

    /// Whether most slots are free.
    #[inline(always)]
    pub const fn is_sparse(&self) -> bool {
        self.headers.len() > 4 * self.used + 256
    }

    /// Moves all that it has into the first slots, and tells `moved` of each move.
    pub fn pack(&mut self, mut moved: impl FnMut(Slot, Slot)) {
        let mut to = Slot(0);
        for from in (self.used..self.headers.len()).map(Slot::new) {
            if self.headers[from.index()].flags == Flags::NONE {
                continue;
            }
            while self.headers[to.index()].flags != Flags::NONE {
                to.0 += 1;
            }
            self.headers.swap(from.index(), to.index());
            self.by_slot().into_iter().for_each(|records| records.renumber(from, to));
            self.relink(to);
            moved(from, to);
        }
        let used = self.used;
        self.headers.truncate(used);
        self.free = None;
        self.by_slot().into_iter().for_each(|records| records.pack(used));
        self.timelines.pack(self.courses.iter_mut().map(|course| &mut course.timeline));
        self.directory.rebuild(roots(&self.headers));
    }

    /// Points all that names a node at its new slot.
    fn relink(&mut self, slot: Slot) {
        let Node { root, index, .. } = self.node_at(slot);
        if index > 0 {
            return self.timeline_mut(root).into_iter().for_each(|timeline| timeline.set_slot(index, slot));
        }
        self.work_mut(root).into_iter().for_each(|work| work.root = root);
        for index in 1..self.node_count(root) {
            let child = self.node(root, index).slot;
            self.headers.get_mut(child.index()).into_iter().for_each(|header| header.link = root.0);
        }
    }

    fn by_slot(&mut self) -> [&mut dyn BySlot; 7] {
        let Self { courses, rates, timers, voices, groups, by_group, by_clock, .. } = self;
        [courses, rates, timers, voices, groups, by_group, by_clock]
    }

    pub fn shrink_to_fit(&mut self) {
        self.by_slot().into_iter().for_each(|records| records.shrink_to_fit());
        self.headers.shrink_to_fit();
        self.timelines.shrink_to_fit();
        self.works.shrink_to_fit();
        self.directory.shrink_to_fit();
    }

    pub fn check(&self) {
        let mut used = 0;
        for id in self.ids() {
            assert!(self.find(AnimId { slot: Slot::NONE, ..id }) == Some(id.slot), "an id is not in the directory");
            assert!(self.work(id.slot).is_none_or(|work| work.root == id.slot), "an animation has another's work");
            for node in self.nodes(id.slot).filter(|node| node.slot != Slot::NONE) {
                let found = self.node_at(node.slot);
                assert!((found.root, found.index) == (id.slot, node.index), "a child is not its timeline's");
                used += 1;
            }
            self.timeline(id.slot)
                .zip(self.course(id.slot))
                .into_iter()
                .for_each(|(timeline, course)| timeline.check(&course.root));
        }
        let free = core::iter::successors(self.free, |slot| {
            Some(Slot(self.headers[slot.index()].link)).filter(|&next| next != Slot::NONE)
        });
        assert!(used == self.used && used + free.count() == self.headers.len(), "a slot is lost");
        assert!(
            self.active == self.ids().map(|id| self.headers[id.slot.index()].count()).sum::<usize>(),
            "the count is wrong"
        );
        assert!(
            self.timelines.len() == self.ids().filter(|id| self.timeline(id.slot).is_some()).count(),
            "a timeline is lost"
        );
        assert!(self.groups.slots().eq(self.by_group.check()), "a member is not listed");
        let records =
            self.courses.slots().chain(self.rates.slots()).chain(self.timers.slots()).chain(self.voices.slots());
        let mut owners = records
            .chain(self.groups.slots())
            .chain(self.by_clock.check())
            .chain(self.works.iter().map(|work| work.root));
        assert!(owners.all(|slot| self.is(slot, Flags::ROOT)), "a record has no animation");
    }
}

#[inline(always)]
fn holds(headers: &[Header], id: AnimId) -> bool {
    headers.get(id.slot.index()).is_some_and(|header| header.serial == id.serial && header.flags.has(Flags::ROOT))
}

fn roots(headers: &[Header]) -> impl Iterator<Item = AnimId> {
    let roots = (0..).zip(headers).filter(|(_, header)| header.flags.has(Flags::ROOT));
    roots.map(|(slot, header)| AnimId { serial: header.serial, slot: Slot(slot) })
}

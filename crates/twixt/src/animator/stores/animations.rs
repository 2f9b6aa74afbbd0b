//! The store of animations, with their rings and hooks.
//!
//! Invariant: `active` counts the animations that the game can see and that have not ended. Every inner ring, hook and
//! record of extras belongs to one animation.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter::successors;
use core::ops::{Index, IndexMut};

use super::groups::Chain;
use super::ring::Open;
use super::slab::{Keyed, Moves};
use super::{Event, Id, Item, Leg, Line, Map, Mark, Place, Ring, Slab, Spares, Timing, clone_fields};
use crate::animator::callback::{Call, When};
use crate::animator::engine::Node;
use crate::animator::owner::Owner;
use crate::property::Named;
use crate::time::Playback;
use crate::{AnimId, Lag, Status};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Flags: u32 {
        const KEEP = 1;
        /// No control may bring it back.
        const REMOVED = 1 << 1;
        const TRANSIENT = 1 << 2;
        const BACKWARD = 1 << 3;
        /// Its start is among the requests.
        const STARTING = 1 << 4;
        /// `follow` played it.
        const FOLLOWS = 1 << 5;
        /// `follow` has asked for it, and it has not been needed yet. It has no id.
        const TENTATIVE = 1 << 6;
        /// A script has played it, so the game does not see it.
        const AWAITED = 1 << 7;
        /// It has lost its legs, and only uses up its time.
        const LINGERS = 1 << 8;
        /// Of its requests, only its ending is still to be carried out.
        const ABORTED = 1 << 9;
        /// It has a `to_at_speed` whose length is not known yet.
        const UNMEASURED = 1 << 10;
        const PREFILLS = 1 << 11;
        /// A timer that fires at the start of each period.
        const IMMEDIATE = 1 << 12;
        /// It is in the list of those that have something to do in every update.
        const EACH_FRAME = 1 << 13;
        /// It has owners, or its script has.
        const OWNED = 1 << 14;
        /// It is in the list of those whose owners are looked for before values are written.
        const WATCHED = 1 << 15;
        /// A host has put its start off, which it only does once.
        const POSTPONED = 1 << 16;
        /// It was `UNMEASURED`. A `to_at_speed` in it that has not begun has the length that was forecast.
        const MEASURED = 1 << 17;
        /// It has a landing, which has been made or needed since the last roll call.
        const WANTED = 1 << 18;
        /// `follow` has had two goals for it at one instant. The next may not be the last either, so it gets none in place.
        const CONTESTED = 1 << 19;
        /// A queue or a script waits for it to end.
        const HEARD = 1 << 20;
        /// Its time stands still, while it waits in a queue or is `READY`.
        const HELD = 1 << 21;
        /// A timer whose period is over, and whose condition has been false since.
        const READY = 1 << 22;
        /// A host holds it until the end of this update's step.
        const LATE = 1 << 23;
        /// It is `OWNED` by something that no host reports.
        const POLLED = 1 << 24;
    }
}

/// What one `play` starts: a ring on a clock. Tweens, timers and timelines differ only in their rings.
pub struct Animation {
    pub id: AnimId,
    pub ring: Ring,
    pub delay: i64,
    /// While it runs, the time at which its position is 0. Otherwise, its position.
    pub zero: i64,
    /// The time of its one live entry in its clock's queue, which may be early; or `NEVER`.
    pub due: i64,
    /// Numbers the instant of its play, or of its last control that counts as one.
    pub played: u64,
    pub clock: Id<Line>,
    extras: Option<Id<Extras>>,
    /// Equal for an animation that the game played, and for all that its callbacks started.
    pub chain: u32,
    /// How many controls wait for it. Until they are carried out, its ring is behind its status and position.
    pub pending: u32,
    pub flags: Flags,
    status: Status,
    /// How it last lost a leg, which is how it ends if it has nothing left.
    pub loss: Option<Status>,
    /// Only a timer has this.
    pub lag: Option<Lag>,
}

clone_fields!([] Animation { id, ring, delay, zero, due, played, clock, extras, chain, pending, flags, status, loss, lag });

impl Default for Animation {
    fn default() -> Self {
        let (id, ring, clock, flags) = Default::default();
        let (due, status) = (crate::time::NEVER, Status::Gone);
        let (extras, loss, lag) = (None, None, None);
        Self {
            id,
            ring,
            delay: 0,
            zero: 0,
            due,
            played: 0,
            clock,
            extras,
            chain: 0,
            pending: 0,
            flags,
            status,
            loss,
            lag,
        }
    }
}

impl Keyed for Animation {
    #[inline]
    fn hash(&self) -> u64 {
        self.id.spread()
    }
}

impl Animation {
    #[inline]
    pub const fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// While it runs.
    #[inline]
    pub const fn timing(&self) -> Timing {
        Timing { zero: self.zero, backward: self.is(Flags::BACKWARD), mirrored: false }
    }

    pub const fn playback(&self) -> Playback {
        Playback { delay: self.delay, ..self.ring.playback() }
    }

    /// Whether it is a timeline whose length may yet change.
    #[inline]
    pub const fn has_forecast(&self) -> bool {
        self.is(Flags::MEASURED) && self.ring.leg.is_none()
    }

    const fn is_counted(&self) -> bool {
        self.status.is_active() && !self.is(Flags::TENTATIVE.union(Flags::AWAITED))
    }
}

/// What few animations have.
#[derive(Default)]
pub struct Extras {
    /// Its group, its tag and the like.
    pub lists: Chain,
    pub owners: Vec<Box<dyn Owner>>,
    /// When they were last found.
    pub owners_seen: u64,
    /// Each with its position, in the order written.
    pub labels: Vec<(u64, i64)>,
    /// A timeline with a `to_at_speed`, as it was written.
    pub nodes: Vec<Node>,
    pub place: Option<Place>,
    /// For what `follow` played: a hash of the value that its goal came to, if a setter has rounded or clamped that.
    pub landing: Option<u64>,
    /// The script that awaits it, and the ticket of that `await`.
    pub awaiter: Option<(AnimId, u32)>,
    #[cfg(feature = "std")]
    pub story: Option<Box<crate::animator::scripts::Story>>,
}

clone_fields!([] Extras { lists, owners, owners_seen, labels, nodes, place, landing, awaiter, #[cfg(feature = "std")] story });

/// A ring inside another.
#[derive(Default)]
pub struct Inner {
    pub ring: Ring,
    pub animation: Id<Animation>,
    pub outer: RingId,
    /// The mark at which it begins there.
    pub start: i64,
    pub rank: u32,
}

clone_fields!([] Inner { ring, animation, outer, start, rank });

/// An animation's own ring, or an inner one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RingId(u32);

impl RingId {
    #[inline]
    pub const fn root(animation: Id<Animation>) -> Self {
        Self((animation.index() as u32) << 1)
    }

    #[inline]
    pub const fn of(inner: Id<Inner>) -> Self {
        Self((inner.index() as u32) << 1 | 1)
    }

    #[inline]
    pub const fn inner(self) -> Option<Id<Inner>> {
        if self.0 & 1 == 1 { Some(Id::new(self.0 as usize >> 1)) } else { None }
    }

    #[inline]
    const fn as_root(self) -> Id<Animation> {
        Id::new(self.0 as usize >> 1)
    }
}

/// A callback on a ring.
#[derive(Default)]
pub struct Hook {
    /// `None` while it runs, and after it has panicked.
    pub callback: Option<Box<dyn Call>>,
    pub when: When,
    pub count: u64,
    /// Its box came from the spares, and holds nothing that must be dropped.
    pub is_spare: bool,
    pub is_transient: bool,
    pub next: Option<Id<Hook>>,
}

clone_fields!([] Hook { callback, when, count, is_spare, is_transient, next });

#[derive(Default)]
pub struct Animations {
    all: Map<Animation>,
    pub inner: Slab<Inner>,
    pub open: Slab<Open>,
    pub hooks: Slab<Hook>,
    extras: Slab<Extras>,
    active: usize,
    /// The id that was given out last.
    pub last_id: AnimId,
}

clone_fields!([] Animations { all, inner, open, hooks, extras, active, last_id });

impl Animations {
    /// One that is `Gone`, and has no id.
    #[inline]
    pub fn insert(&mut self) -> Id<Animation> {
        self.all.slab.insert(Animation::default())
    }

    #[inline]
    pub fn name(&mut self, animation: Id<Animation>, id: AnimId) {
        (self[animation].id, self.last_id) = (id, id.max(self.last_id));
        self.all.list(animation);
    }

    /// Its legs and inner rings must have gone.
    #[inline]
    pub fn remove(&mut self, animation: Id<Animation>) -> Option<Extras> {
        self.change(animation, |it| it.status = Status::Gone);
        self.all.unlist(animation);
        self.all.slab.remove(animation).extras.map(|extras| self.extras.remove(extras))
    }

    #[inline]
    pub fn find(&self, id: AnimId) -> Option<Id<Animation>> {
        self.all.find(id.spread(), |animation| self[animation].id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<Animation>> {
        self.all.slab.ids().filter(|&animation| self[animation].status != Status::Gone)
    }

    pub const fn len(&self) -> usize {
        self.all.slab.len()
    }

    pub const fn places(&self) -> usize {
        self.all.slab.places()
    }

    pub const fn active(&self) -> usize {
        self.active
    }

    /// For what may change whether it counts as active.
    #[inline]
    pub fn change(&mut self, animation: Id<Animation>, change: impl FnOnce(&mut Animation)) {
        let animation = &mut self.all[animation];
        self.active -= usize::from(animation.is_counted());
        change(animation);
        self.active += usize::from(animation.is_counted());
    }

    #[inline]
    pub fn set_status(&mut self, animation: Id<Animation>, status: Status) {
        self.change(animation, |it| it.status = status);
    }

    #[inline]
    pub fn extras(&self, animation: Id<Animation>) -> Option<&Extras> {
        self[animation].extras.map(|extras| &self.extras[extras])
    }

    pub fn extras_mut(&mut self, animation: Id<Animation>) -> &mut Extras {
        let extras = *self.all[animation].extras.get_or_insert_with(|| self.extras.insert(Extras::default()));
        &mut self.extras[extras]
    }

    pub fn owners(&self, animation: Id<Animation>) -> impl Iterator<Item = &dyn Named> {
        self.extras(animation).into_iter().flat_map(|extras| &extras.owners).map(|owner| owner.property())
    }

    /// A ring, and then those around it.
    pub fn outwards(&self, ring: RingId) -> impl Iterator<Item = RingId> {
        successors(Some(ring), |ring| ring.inner().map(|inner| self.inner[inner].outer))
    }

    #[inline]
    pub fn owner_of(&self, ring: RingId) -> Id<Animation> {
        ring.inner().map_or(ring.as_root(), |inner| self.inner[inner].animation)
    }

    /// A ring's next event, and the time of that.
    #[inline]
    pub fn next(&self, ring: RingId, timing: Timing) -> (i64, Event) {
        let ring = &self[ring];
        ring.next(timing, ring.open.and_then(|open| self.open[open].peek()).map(|first| first.0))
    }

    /// The inner rings that the playhead is in, and that have more to do.
    pub fn open_rings(&self, ring: RingId) -> impl Iterator<Item = Id<Inner>> {
        self[ring].open.into_iter().flat_map(|open| &self.open[open]).map(|&Reverse((.., inner))| inner)
    }

    #[inline]
    pub fn hooks_from(&self, first: Option<Id<Hook>>) -> impl Iterator<Item = Id<Hook>> {
        successors(first, |&hook| self.hooks[hook].next)
    }

    #[inline]
    pub fn remove_hooks(&mut self, ring: RingId, spares: &mut Spares) {
        while let Some(hook) = self[ring].hooks {
            let Hook { callback, is_spare, next, .. } = self.hooks.remove(hook);
            callback.filter(|_| is_spare).into_iter().for_each(|callback| spares.give(callback));
            self[ring].hooks = next;
        }
    }

    /// Closes the gaps that freed animations have left, and mends what refers to them in `all_legs`.
    pub fn pack(&mut self, legs: &Moves<Leg>, all_legs: &mut [Leg]) {
        let (all, inner, open) = (self.all.pack(), self.inner.pack(), self.open.pack());
        let (hooks, extras) = (self.hooks.pack(), self.extras.pack());
        let moved = |ring: RingId| {
            ring.inner().map_or_else(|| RingId::root(all.of(ring.as_root())), |it| RingId::of(inner.of(it)))
        };
        let mend = |ring: &mut Ring| {
            legs.fix(&mut ring.leg);
            hooks.fix(&mut ring.hooks);
            open.fix(&mut ring.open);
            for mark in &mut ring.marks {
                let item = match mark.item() {
                    Item::Leg(leg) => Item::Leg(legs.of(leg)),
                    Item::Ring(ring) => Item::Ring(inner.of(ring)),
                };
                *mark = Mark::new(item, mark.start, mark.at, mark.place(), mark.edge());
            }
        };
        for animation in self.all.slab.items_mut() {
            mend(&mut animation.ring);
            extras.fix(&mut animation.extras);
        }
        for it in self.inner.items_mut() {
            mend(&mut it.ring);
            (it.animation, it.outer) = (all.of(it.animation), moved(it.outer));
        }
        for heap in self.open.items_mut() {
            let mut entries = core::mem::take(heap).into_vec();
            inner.fix(entries.iter_mut().map(|entry| &mut entry.0.2));
            *heap = entries.into();
        }
        hooks.fix(self.hooks.items_mut().iter_mut().flat_map(|hook| &mut hook.next));
        for node in self.extras.items_mut().iter_mut().flat_map(|extras| &mut extras.nodes) {
            legs.fix(&mut node.leg);
            hooks.fix(&mut node.hooks);
        }
        all_legs.iter_mut().for_each(|leg| leg.ring = moved(leg.ring));
        self.all.slab.end_packing(all);
        self.inner.end_packing(inner);
        self.open.end_packing(open);
        self.hooks.end_packing(hooks);
        self.extras.end_packing(extras);
    }

    pub fn all_extras(&mut self) -> &mut [Extras] {
        self.extras.items_mut()
    }

    pub fn shrink_to_fit(&mut self) {
        self.all.shrink_to_fit();
        self.inner.shrink_to_fit();
        self.open.shrink_to_fit();
        self.hooks.shrink_to_fit();
        self.extras.shrink_to_fit();
    }

    pub fn check(&self) {
        assert_eq!(self.iter().filter(|&it| self[it].is_counted()).count(), self.active, "the count is wrong");
        assert_eq!(self.iter().count(), self.len(), "an animation is `Gone`, and not freed");
        assert_eq!(self.iter().filter_map(|it| self.extras(it)).count(), self.extras.len(), "extras have leaked");
    }
}

impl Index<Id<Animation>> for Animations {
    type Output = Animation;

    #[inline]
    fn index(&self, animation: Id<Animation>) -> &Animation {
        &self.all[animation]
    }
}

impl IndexMut<Id<Animation>> for Animations {
    #[inline]
    fn index_mut(&mut self, animation: Id<Animation>) -> &mut Animation {
        &mut self.all[animation]
    }
}

impl Index<RingId> for Animations {
    type Output = Ring;

    #[inline]
    fn index(&self, ring: RingId) -> &Ring {
        match ring.inner() {
            Some(inner) => &self.inner[inner].ring,
            None => &self.all[ring.as_root()].ring,
        }
    }
}

impl IndexMut<RingId> for Animations {
    #[inline]
    fn index_mut(&mut self, ring: RingId) -> &mut Ring {
        match ring.inner() {
            Some(inner) => &mut self.inner[inner].ring,
            None => &mut self.all[ring.as_root()].ring,
        }
    }
}

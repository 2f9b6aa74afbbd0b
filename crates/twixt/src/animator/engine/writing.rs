//! Writing values to the game's state.

use core::any::Any;

use super::{Engine, World};
use crate::Status;
use crate::animator::stores::{Animation, BLOCK, Id, Layer, Leg, LegFlags, RingId, Slot};
use crate::animator::typed::{Pose, Track};
use crate::time::{Playback, Position, Turn};

/// While no more values than this move, a callback sees them all as they are at its instant.
const CROWD: usize = 1024;

impl Engine {
    /// Where a leg is, as its motion needs to know it.
    pub fn position(&self, leg: Id<Leg>) -> Position {
        self.position_at(leg, self.tables.position(leg, &self.clocks))
    }

    fn position_at(&self, leg: Id<Leg>, time: i64) -> Position {
        let (it, ring) = (&self.tables[leg], &self.animations[self.tables[leg].ring]);
        let (playback, pass) =
            if ring.leg.is_some() { (ring.playback(), ring.pass) } else { (Playback::once(it.length), 0) };
        let is_repeat = self.animations.outwards(it.ring).any(|ring| self.animations[ring].pass > 0);
        // The row has turned round already, if this pass does.
        let at = Position { turn: Turn::Repeat, is_repeat, ..playback.within(pass, time) };
        if it.is(LegFlags::MIRRORED) { at.mirrored() } else { at }
    }

    /// Gives `act` a leg's track, and the game's state or what stands in for that.
    pub fn on_track<R>(
        &mut self,
        leg: Id<Leg>,
        world: World<'_>,
        act: impl FnOnce(&mut dyn Track, &mut dyn Any) -> R,
    ) -> R {
        self.frame.suspect = Some(leg);
        let world = self.layers.place(&self.slots, self.tables[leg].slot, world);
        let result = self.tables.edit(leg, |track| act(track, world));
        self.frame.suspect = None;
        result
    }

    #[inline]
    pub(super) fn show(&mut self, leg: Id<Leg>, pose: Pose, world: World<'_>) {
        let slot = self.tables[leg].slot;
        self.lift_around(slot, world);
        self.frame.suspect = Some(leg);
        let is_found = match self.tables[leg].is(LegFlags::ON_TOP) {
            true => self.on_track(leg, world, |track, world| track.has_target(world)),
            false => self.tables.show(leg, self.layers.place(&self.slots, slot, world), pose),
        };
        self.frame.suspect = None;
        if !is_found {
            self.miss(leg);
        }
    }

    /// The first write of an update finds the targets that the game has removed since the last. They went at its start.
    #[cold]
    fn miss(&mut self, leg: Id<Leg>) {
        let now = self.clocks.now();
        self.clocks.move_to(self.frame.unprobed.unwrap_or(now));
        self.lose(leg, Status::TargetLost, None);
        self.clocks.move_to(now);
    }

    /// Writes a row that moves. One that stands still is left to the game, unless a whole is written over it.
    fn write_row(&mut self, leg: Id<Leg>, world: World<'_>) {
        let is_still =
            self.tables.course(leg).is_none_or(|(clock, _)| self.clocks.is_frozen(clock) && !self.frame.has_frozen);
        let is_written = |slot: Id<Slot>| {
            let course = self.slots[slot].holder.and_then(|holder| self.tables.course(holder));
            course.is_some_and(|(clock, _)| !self.clocks.is_frozen(clock) || self.frame.has_frozen)
        };
        if !is_still || self.tables[leg].slot.is_some_and(|slot| self.slots.wholes(slot).any(is_written)) {
            self.show(leg, Pose::At(self.position(leg)), world);
        }
    }

    /// Puts the parts of a slot back on top of it.
    pub(super) fn write_parts(&mut self, slot: Id<Slot>, world: World<'_>) {
        let mut at = slot;
        while let Some(part) = self.slots.next_part(slot, at) {
            if let Some(leg) = self.moving_holder(part) {
                self.show(leg, Pose::At(self.position(leg)), world);
            }
            at = part;
        }
    }

    #[inline]
    pub fn moving_holder(&self, slot: Id<Slot>) -> Option<Id<Leg>> {
        self.slots[slot].holder.filter(|&leg| self.tables.is_moving(leg))
    }

    /// Brings one property up to date, by writing all that moves and overlaps it. Additive legs are left lifted off.
    #[inline]
    pub(super) fn write_around(&mut self, slot: Id<Slot>, world: World<'_>) {
        self.lift_around(Some(slot), world);
        let top = self.slots.wholes(slot).filter(|&whole| self.moving_holder(whole).is_some()).last().unwrap_or(slot);
        let mut next = Some(top);
        while let Some(part) = next {
            self.moving_holder(part).into_iter().for_each(|leg| self.write_row(leg, world));
            next = self.slots.next_part(top, part);
        }
    }

    /// Brings one animation's properties up to date.
    pub(super) fn write_own(&mut self, animation: Id<Animation>, world: World<'_>) {
        self.each_leg(RingId::root(animation), &mut |this, leg| match this.tables[leg].slot {
            _ if !this.tables.is_moving(leg) => {}
            Some(slot) => this.write_around(slot, world),
            None => this.write_row(leg, world),
        });
    }

    /// Brings up to date what a callback of `animation` is to see.
    #[inline]
    pub(super) fn write_for(&mut self, animation: Id<Animation>, world: World<'_>) {
        // A walk over a long timeline's children would take longer than writing everything.
        if self.tables.moving() <= CROWD.max(4 * self.animations[animation].ring.marks.len()) {
            self.write_all(world);
        } else if !self.frame.is_synced {
            self.write_own(animation, world);
        }
        self.lay_adders(world);
    }

    /// [`Cx::sync`](crate::Cx::sync).
    pub fn sync(&mut self, world: World<'_>) {
        if self.frame.is_open {
            self.write_all(world);
            self.lay_adders(world);
        }
    }

    /// Writes every moving value, as it is now. This is all that a frame with no events costs.
    pub(super) fn write_all(&mut self, world: World<'_>) {
        if self.frame.is_synced {
            return;
        }
        self.check_owners(world);
        if self.layers.adders > 0 {
            self.lift_moving(world);
        }
        // Rows that stand still are only written to put them back on top of a whole.
        let mut shallowest = if self.frame.has_frozen { None } else { Some(usize::MAX) };
        for index in 0..self.tables.by_depth.len() {
            let table = usize::from(self.tables.by_depth[index]);
            let it = &self.tables.tables[table];
            match it.sort.layer {
                Layer::Holds if shallowest >= Some(it.sort.depth) && it.is_still(&self.clocks) => {}
                Layer::Holds => {
                    shallowest = shallowest.min(Some(it.sort.depth));
                    self.write_table(table, world);
                }
                _ if self.frame.unprobed.is_some() => self.probe_table(table, world),
                Layer::Adds | Layer::Shakes => {}
            }
        }
        (self.frame.is_synced, self.frame.synced_at, self.frame.has_frozen) = (true, self.clocks.now(), false);
    }

    #[inline]
    fn write_table(&mut self, table: usize, world: World<'_>) {
        let [plain, moving] = self.tables.tables[table].zones();
        for first in (0..plain).step_by(BLOCK) {
            self.frame.writing = Some(table);
            let rows = first..plain.min(first + BLOCK);
            let left = self.tables.tables[table].write(world, rows, &self.clocks, &mut self.frame.progress);
            self.frame.writing = None;
            self.note_rows(table, first, left);
        }
        // A leg that is lost changes the order of the rows.
        self.layers.singles.extend((plain..moving).map(|row| self.tables.tables[table].leg(row)));
        self.each_noted(world, Self::write_row);
    }

    #[inline]
    fn note_rows(&mut self, table: usize, first: usize, mut bits: u128) {
        while bits != 0 {
            self.layers.singles.push(self.tables.tables[table].leg(first + bits.trailing_zeros() as usize));
            bits &= bits - 1;
        }
    }

    #[inline]
    fn each_noted(&mut self, world: World<'_>, act: fn(&mut Self, Id<Leg>, World<'_>)) {
        for index in 0..self.layers.singles.len() {
            let leg = self.layers.singles[index];
            if self.tables.is_moving(leg) {
                act(self, leg, world);
            }
        }
        self.layers.singles.clear();
    }

    /// Before the first event of an update, looks for those targets whose loss the game would hear of.
    pub(super) fn probe(&mut self, world: World<'_>) {
        for table in 0..self.tables.tables.len() {
            if self.tables.tables[table].sort.is_watched {
                self.probe_table(table, world);
            }
        }
    }

    fn probe_table(&mut self, table: usize, world: World<'_>) {
        let [_, moving] = self.tables.tables[table].zones();
        for first in (0..moving).step_by(BLOCK) {
            self.frame.writing = Some(table);
            let missed =
                self.tables.tables[table].probe(world, first..moving.min(first + BLOCK), &mut self.frame.progress);
            self.frame.writing = None;
            self.note_rows(table, first, missed);
        }
        self.each_noted(world, |this, leg, world| {
            let is_running = this.tables.course(leg).is_some_and(|(clock, _)| !this.clocks.is_frozen(clock));
            if is_running && !this.on_track(leg, world, |track, world| track.has_target(world)) {
                this.miss(leg);
            }
        });
    }

    /// For a leg that is about to be stopped. Among a crowd, a callback may be doing that while its value is out of date.
    #[inline]
    pub(super) fn note_unwritten(&mut self, leg: Id<Leg>) {
        if self.frame.firing.is_some()
            && !self.frame.is_synced
            && let Some((clock, timing)) = self.tables.course(leg)
        {
            let last = timing.position(self.clocks.time_at(clock, self.frame.synced_at));
            self.frame.unwritten.push((leg, last.max(0)));
        }
    }

    /// After such a callback, writes the values that it has not set itself.
    #[cold]
    pub(super) fn write_unwritten(&mut self, world: World<'_>) {
        while let Some((leg, last)) = self.frame.unwritten.pop() {
            let last = self.position_at(leg, last);
            if self.on_track(leg, world, |track, world| track.is_showing(world, Some(last))) == Some(true) {
                self.show(leg, Pose::At(self.position(leg)), world);
            }
        }
    }
}

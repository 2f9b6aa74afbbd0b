//! What a leg does as the playhead comes and goes, and the rules for who may write a property.

use super::crossing::Walk;
use super::{Engine, Request, World};
use crate::Status;
use crate::animator::stores::{
    Animation, Flags, Id, Layer, Leg, LegFlags, Line, Phase, RingId, Slot, Standing, Timing,
};
use crate::animator::typed::Pose;
use crate::motion::Momentum;
use crate::time::{Playback, Position, Turn};

/// How much of a ring is still to come.
#[derive(Clone, Copy)]
pub enum Outlook {
    All,
    Nothing,
    /// The rest of this pass, which is being played backwards or not.
    Facing(bool),
}

/// One of the two ends of a leg, whichever way it is played.
fn boundary(length: i64, is_end: bool) -> Position {
    Position { turn: if is_end { Turn::Repeat } else { Turn::Yoyo }, ..Playback::once(length).within(0, length) }
}

impl Engine {
    /// The playhead has come in at one of a leg's ends.
    #[inline]
    pub(super) fn enter(&mut self, leg: Id<Leg>, timing: Timing, walk: &mut Walk<'_>) {
        self.tables[leg].flags.insert(LegFlags::INSIDE);
        if self.tables[leg].is(LegFlags::ON_TOP) {
            if !self.is_adder(leg) {
                self.list_shakes(walk.animation);
            }
            // What a leg adds is measured from the end that it came in at.
            self.lift_around(self.tables[leg].slot, walk.world);
            let at = boundary(self.tables[leg].length, timing.backward);
            self.tables.hold(leg, at.retraced(), false);
            self.tables[leg].flags.remove(LegFlags::MIRRORED);
            self.tables.edit(leg, |track| (track.reach(at), track.bank()));
        }
        self.resume_leg(leg, walk.clock, timing, walk.world);
    }

    /// Sets a leg moving, if it may.
    #[inline]
    pub(super) fn resume_leg(&mut self, leg: Id<Leg>, clock: Id<Line>, timing: Timing, world: World<'_>) {
        // Where the game would hear of a lost target, that must not wait for the next write.
        let must_look = self.tables[leg].is(LegFlags::BEGUN) && self.tables.sort(leg).is_watched;
        if must_look && !self.on_track(leg, world, |track, world| track.has_target(world)) {
            self.lose(leg, Status::TargetLost, None);
        } else if self.may_write(leg, world) {
            self.tables.start(leg, clock, timing);
            self.frame.is_synced = false;
            self.watch_owners(self.animation_of(leg));
        }
    }

    /// The playhead has gone out at one of a leg's ends, and leaves it in `pose`.
    #[inline]
    pub(super) fn leave(&mut self, leg: Id<Leg>, is_end: bool, pose: Pose, world: World<'_>) {
        let was_moving = self.tables.is_moving(leg);
        if self.tables[leg].is(LegFlags::ON_TOP) && was_moving {
            self.commit(leg, boundary(self.tables[leg].length, is_end), world);
        }
        self.put_outside(leg, is_end);
        if was_moving {
            // Its route shifts by what has been added while it moved, and by no more.
            if let (1.., Some(slot)) = (self.layers.adders, self.tables[leg].slot)
                && !self.tables[leg].is(LegFlags::ON_TOP)
                && !self.is_ahead(leg)
            {
                self.commit_around(slot, world);
            }
            self.put(leg, pose, world);
        }
    }

    /// As `leave`, for a leg that the playhead need not be in.
    pub(super) fn pose(&mut self, leg: Id<Leg>, is_end: bool, pose: Pose, world: World<'_>) {
        self.put_outside(leg, is_end);
        let it = &self.tables[leg];
        let is_own = |holder: Id<Leg>| self.animation_of(holder) == self.animation_of(leg);
        let is_taken = it.standing == Standing::Claimed
            && it.slot.is_some_and(|slot| !self.slots[slot].holder.is_some_and(is_own));
        if it.is(LegFlags::BEGUN) && !it.is(LegFlags::ON_TOP) && !is_taken && self.may_write(leg, world) {
            self.put(leg, pose, world);
        }
    }

    #[inline]
    fn put_outside(&mut self, leg: Id<Leg>, is_end: bool) {
        let flags = &mut self.tables[leg].flags;
        flags.remove(LegFlags::INSIDE);
        flags.set(LegFlags::PASSED, is_end);
    }

    /// Stops a leg's row, and writes a pose. A part stays there for as long as a whole around it moves.
    #[inline]
    fn put(&mut self, leg: Id<Leg>, pose: Pose, world: World<'_>) {
        let slot = self.tables[leg].slot.filter(|_| !self.tables[leg].is(LegFlags::ON_TOP));
        let rest = if let Pose::At(at) = pose { Some(at) } else { None };
        let rest = rest.filter(|_| slot.is_some_and(|slot| self.is_inside_a_whole(slot)));
        self.tables.hold(leg, rest.map_or(0, |at| at.retraced()), rest.is_some());
        self.tables[leg].flags.set(LegFlags::MIRRORED, rest.is_some_and(|at| at.turn == Turn::PingPong));
        self.show(leg, pose, world);
        if let Some(slot) = slot.filter(|&slot| self.slots[slot].has_parts()) {
            self.write_parts(slot, world);
            if !self.is_ahead(leg) {
                self.wake_parts(slot, false);
            }
        }
    }

    /// Whether a whole around a slot has been claimed by a leg that has more to write.
    #[inline]
    fn is_inside_a_whole(&self, slot: Id<Slot>) -> bool {
        let mut holders = self.slots.wholes(slot).filter_map(|whole| self.slots[whole].holder);
        holders.any(|leg| {
            let (it, own) = (&self.tables[leg], self.slots[slot].holder.map(|part| self.animation_of(part)));
            // A later child of the part's own timeline takes the part along.
            let is_later = own == Some(self.animation_of(leg)) && !self.is_between_passes(leg);
            it.standing == Standing::Claimed && (self.tables.is_moving(leg) || self.is_ahead(leg) && !is_later)
        })
    }

    /// Ends the rest of a slot's parts: of all, or of those that no whole moves any more.
    fn wake_parts(&mut self, slot: Id<Slot>, all: bool) {
        let mut at = slot;
        while let Some(part) = self.slots.next_part(slot, at) {
            if let Some(leg) = self.slots[part].holder.filter(|&leg| self.tables[leg].is(LegFlags::RESTING))
                && (all || !self.is_inside_a_whole(part))
            {
                self.halt(leg);
            }
            at = part;
        }
    }

    /// Stops a leg's row where it is.
    #[inline]
    pub(super) fn halt(&mut self, leg: Id<Leg>) {
        if self.tables.is_moving(leg) {
            let (animation, was_resting) = (self.animation_of(leg), self.tables[leg].is(LegFlags::RESTING));
            self.tables.hold(leg, self.tables.position(leg, &self.clocks), false);
            // An animation that has ended was only held on to for this.
            if was_resting && !self.animations[animation].status().is_active() {
                self.ask(animation, Request::Settle);
            }
        }
    }

    /// Makes an animation's legs let go of their properties, and leaves the values as they are.
    pub(super) fn let_go(&mut self, animation: Id<Animation>, keeps_resting: bool) {
        self.frame.sweeping.take_if(|sweeping| sweeping.0 == animation);
        self.each_ring(RingId::root(animation), &mut |this, ring| this.animations[ring].laps = 0);
        self.each_leg(RingId::root(animation), &mut |this, leg| {
            if !(keeps_resting && this.tables[leg].is(LegFlags::RESTING)) {
                this.release(leg, Standing::Unclaimed);
            }
        });
    }

    #[inline]
    fn release(&mut self, leg: Id<Leg>, standing: Standing) {
        self.note_unwritten(leg);
        if let (true, Some(slot)) = (self.frame.is_synced && self.tables.is_moving(leg), self.tables[leg].slot) {
            // A part goes back to its whole.
            self.frame.is_synced = !self.is_inside_a_whole(slot);
        }
        self.halt(leg);
        let it = &mut self.tables[leg];
        if it.loss().is_none()
            && core::mem::replace(&mut it.standing, standing) == Standing::Claimed
            && let Some(slot) = it.slot.filter(|&slot| self.slots[slot].has_parts())
        {
            self.wake_parts(slot, false);
        }
    }

    /// Silences a leg until its animation restarts, and ends that if nothing else is left.
    #[cold]
    pub(super) fn lose(&mut self, leg: Id<Leg>, why: Status, winner: Option<Id<Animation>>) {
        let animation = self.animation_of(leg);
        self.silence(leg, why, winner);
        self.end_if_spent(animation);
    }

    fn silence(&mut self, leg: Id<Leg>, why: Status, winner: Option<Id<Animation>>) {
        let animation = self.animation_of(leg);
        if self.tables[leg].is(LegFlags::RESTING) && !self.is_to_come(leg) {
            self.halt(leg);
        } else if self.tables[leg].loss().is_none() {
            self.trace(animation, Some(leg), why, winner);
            self.release(leg, Standing::Lost(why));
            self.animations[animation].loss = Some(why);
        }
    }

    #[inline]
    fn may_write(&mut self, leg: Id<Leg>, world: World<'_>) -> bool {
        let Leg { standing, slot, .. } = self.tables[leg];
        let holder =
            slot.filter(|_| !self.tables[leg].is(LegFlags::ON_TOP)).map(|slot| (slot, self.slots[slot].holder));
        match (standing, holder) {
            (Standing::Lost(_), _) => false,
            (Standing::Claimed, None) => true,
            (Standing::Claimed, Some((slot, Some(holder)))) if self.animation_of(holder) == self.animation_of(leg) => {
                self.hand_to(leg, slot);
                true
            }
            _ => self.claim(leg, world),
        }
    }

    #[inline]
    fn hand_to(&mut self, leg: Id<Leg>, slot: Id<Slot>) {
        let old = self.slots[slot].holder.replace(leg);
        if old != Some(leg) {
            old.into_iter().for_each(|old| self.halt(old));
            if self.slots[slot].has_parts() {
                self.wake_parts(slot, true);
            }
        }
    }

    /// Takes a leg's property, and the first time reads its start value. False if it has lost instead.
    fn claim(&mut self, leg: Id<Leg>, world: World<'_>) -> bool {
        let (is_fresh, is_on_top) = (!self.tables[leg].is(LegFlags::BEGUN), self.tables[leg].is(LegFlags::ON_TOP));
        let momentum = (is_fresh && self.tables.sort(leg).is_spring).then(|| self.momentum_for(leg, world)).flatten();
        if !is_on_top && !self.take_slot(leg, world) {
            return false;
        }
        if is_fresh && !self.on_track(leg, world, |track, world| track.begin(world, momentum.as_ref())) {
            self.lose(leg, Status::TargetLost, None);
            return false;
        }
        let it = &mut self.tables[leg];
        (it.standing, it.flags) = (Standing::Claimed, it.flags | LegFlags::BEGUN);
        true
    }

    /// That of the leg that moves the same property, in the time of the new one's clock.
    fn momentum_for(&mut self, leg: Id<Leg>, world: World<'_>) -> Option<Momentum> {
        let slot = self.tables[leg].slot?;
        let old = self.slots[slot].holder.filter(|&old| self.tables.course(old).is_some())?;
        self.write_around(slot, world);
        self.momentum_between(old, leg, world)
    }

    /// With no game's state for `world`, it makes no allowance for setters and parts.
    pub(super) fn momentum_between(&mut self, old: Id<Leg>, leg: Id<Leg>, world: World<'_>) -> Option<Momentum> {
        let (slot, (_, timing)) = (self.tables[old].slot?, self.tables.course(old)?);
        let [theirs, ours] = [old, leg].map(|leg| self.animations[self.animation_of(leg)].clock);
        let rate = match theirs == ours {
            true => 1.0,
            false if self.clocks.is_frozen(theirs) => 0.0,
            false => self.clocks.rate(theirs) / self.clocks.rate(ours),
        };
        let (at, has_parts) = (self.position(old), self.slots[slot].has_parts());
        let momentum = self.on_track(old, world, |track, world| track.momentum(world, at, has_parts));
        Some(momentum.scaled(if timing.backward == timing.mirrored { rate } else { -rate }))
    }

    /// Makes a leg the holder of its property, in place of older holders of that and of its parts. False if a later play
    /// has been there, and it has lost instead.
    pub(super) fn take_slot(&mut self, leg: Id<Leg>, world: World<'_>) -> bool {
        let (Some(slot), animation) = (self.tables[leg].slot, self.animation_of(leg)) else { return true };
        let played = self.animations[animation].played;
        let later = [slot].into_iter().chain(self.slots.wholes(slot)).find(|&it| self.slots[it].played > played);
        if let Some(later) = later {
            let winner = self.slots[later].holder.map(|holder| self.animation_of(holder));
            self.lose(leg, Status::Replaced, winner.filter(|&winner| winner != animation));
            return false;
        }
        self.write_around(slot, world);
        self.commit_around(slot, world);
        let mut next = Some(slot);
        while let Some(part) = next {
            self.slots[part].holder.into_iter().for_each(|holder| self.evict(holder, animation));
            next = self.slots.next_part(slot, part);
        }
        self.hand_to(leg, slot);
        self.slots[slot].played = played;
        true
    }

    /// Replaces a holder, with those of its animation's legs on that property that are still to come.
    fn evict(&mut self, holder: Id<Leg>, winner: Id<Animation>) {
        let (loser, played) = (self.animation_of(holder), self.animations[winner].played);
        if loser == winner || self.animations[loser].played > played {
            return;
        }
        if self.animations[loser].status() == Status::Running {
            let (is_later, mut has_lost) = (played > self.animations[loser].played, false);
            self.each_sibling(holder, &mut |this, leg| {
                if (is_later || this.tables[leg].standing == Standing::Claimed) && this.is_ahead(leg) {
                    has_lost = true;
                    this.silence(leg, Status::Replaced, Some(winner));
                }
            });
            if has_lost && let Some(why) = self.cause_to_end(loser) {
                self.end_at_once(loser, why);
            }
        }
        self.halt(holder);
    }

    pub fn outlook(&self, id: RingId) -> Outlook {
        let backward = match id.inner().map(|inner| self.outlook(self.animations.inner[inner].outer)) {
            None => self.animations[self.animations.owner_of(id)].is(Flags::BACKWARD),
            Some(Outlook::Facing(backward)) => backward,
            Some(outlook) => return outlook,
        };
        let ring = &self.animations[id];
        match ring.phase {
            _ if ring.is_finished(backward) => Outlook::Nothing,
            Phase::Inside if ring.passes_left(backward) == 0 => Outlook::Facing(backward != ring.is_turned()),
            _ => Outlook::All,
        }
    }

    /// Whether the playhead has more of a leg to go through. One that has just arrived has none.
    pub fn is_ahead(&self, leg: Id<Leg>) -> bool {
        let it = &self.tables[leg];
        match self.outlook(it.ring) {
            Outlook::Facing(backward) if it.is(LegFlags::INSIDE) => {
                self.tables.position(leg, &self.clocks) != if backward { 0 } else { it.length }
            }
            Outlook::Facing(backward) => it.is(LegFlags::PASSED) == backward,
            outlook => matches!(outlook, Outlook::All),
        }
    }

    /// Whether it repeats by itself, and has left its first pass but not its last.
    pub(super) fn is_between_passes(&self, leg: Id<Leg>) -> bool {
        let ring = &self.animations[self.tables[leg].ring];
        ring.leg.is_some() && ring.is_under_way()
    }

    pub fn is_adder(&self, leg: Id<Leg>) -> bool {
        self.tables[leg].is(LegFlags::ON_TOP) && self.tables.sort(leg).layer == Layer::Adds
    }
}

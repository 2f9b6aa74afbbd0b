//! `follow`, which plays a *tentative* tween: one that has no id and does nothing, until an update finds it needed.

use core::any::Any;

use super::claims::Outlook;
use super::{Engine, World};
use crate::Status;
use crate::animator::build::Options;
use crate::animator::stores::{Animation, Flags, Id, Leg, LegFlags, Line, Membership, Phase, Place};
use crate::animator::typed::{Aim, Follower, Track};
use crate::time::Playback;

/// The engine reaches the rest of `follow` through these pointers, which leaves it out of a game that does not follow.
pub struct Following {
    pub(super) confirm: fn(&mut Engine, Id<Animation>, World<'_>) -> bool,
    pub(super) land: fn(&mut Engine, Id<Animation>, World<'_>),
    pub(super) age: fn(&mut Engine, World<'_>),
}

pub const FOLLOWING: &Following =
    &Following { confirm: Engine::confirm, land: Engine::note_landing, age: Engine::age_followers };

impl Engine {
    /// `print` is that of the track's property.
    pub fn follow(&mut self, print: u32, track: &mut dyn Follower, options: &mut Options, place: Place) {
        let twin = self.find_twin(print, track);
        let slot = twin.or_else(|| self.find_slot(track.property()?));
        let clock = self.clocks.find(options.settings.clock.unwrap_or_default());
        let mut newest = slot.and_then(|slot| self.newest_leg(slot));
        let (mut is_twin, wanted, mut lead) = (twin.is_some(), options.playback, 0);
        let mut contested = Flags::empty();
        while let Some(leg) = newest.filter(|&leg| !self.tables[leg].is(LegFlags::ON_TOP)) {
            let (animation, older) = (self.animation_of(leg), self.older_leg(leg));
            contested = self.note_contest(animation, contested);
            let it = &self.animations[animation];
            let is_alike = Some(it.clock) == clock && options.is_bare() && self.is_bare(animation);
            if it.is(Flags::TENTATIVE) {
                let is_spare = older.is_none() && it.status() == Status::Running && !it.is(Flags::STARTING);
                if is_twin && is_alike && is_spare {
                    return self.ask_again(leg, track, options.playback.length);
                } else if it.is(Flags::STARTING) && self.is_heading(leg, track, clock, &wanted) {
                    return;
                } else if it.is(Flags::STARTING) && it.status() == Status::Running {
                    options.playback.delay = options.playback.delay.min(it.delay);
                }
                // Only the newest that is not tentative counts, whether or not one has been kept for reuse.
                self.call_off(animation);
            } else if self.is_heading(leg, track, clock, &wanted) && self.is_undisturbed(leg) {
                return;
            } else if !it.is(Flags::FOLLOWS) {
                break;
            } else if it.ring.phase == Phase::Before && it.status().is_active() {
                // A delay is waited once, however often the goal changes meanwhile.
                options.playback.delay = options.playback.delay.min(-self.position_of(animation).min(0));
                self.lose(leg, Status::Replaced, None);
            } else if self.tables[leg].loss().is_none() {
                lead = self.carry_on(leg, track, &mut options.playback);
                if is_alike && self.hand_over(leg, track, options.playback.length, lead) {
                    return;
                }
                break;
            }
            (newest, is_twin) = (older, older.is_some_and(|older| self.tables.is_twin(older, track)));
        }
        (options.settings.follows, self.following) = (true, Some(FOLLOWING));
        if let Some(animation) = self.launch_one(Some(track), options, Some(place)) {
            self.animations.change(animation, |it| it.flags |= Flags::FOLLOWS | Flags::TENTATIVE | contested);
            self.animations[animation].zero -= lead;
        }
    }

    /// Marks what `follow` played as [`Flags::CONTESTED`], if it or a `newer` one has had its goal at this instant.
    fn note_contest(&mut self, animation: Id<Animation>, newer: Flags) -> Flags {
        let present = self.has_played().then_some(self.time.plays);
        let it = &mut self.animations[animation];
        let is_new = if it.is(Flags::TENTATIVE) { it.is(Flags::STARTING) } else { Some(it.played) == present };
        let contested = if is_new && it.is(Flags::FOLLOWS) { Flags::CONTESTED } else { newer };
        it.flags |= contested;
        contested
    }

    /// Whether nothing that has been asked for will change a leg's property before a new play could start.
    #[inline]
    fn is_undisturbed(&self, leg: Id<Leg>) -> bool {
        self.tables[leg].slot.into_iter().flat_map(|slot| self.legs_around(slot)).all(|other| {
            let it = &self.animations[self.animation_of(other)];
            let may_write = matches!(it.status(), Status::Running | Status::Paused | Status::Completed);
            let is_asked = may_write && !it.is(Flags::TENTATIVE) && (it.pending > 0 || it.is(Flags::STARTING));
            !is_asked || self.animation_of(other) == self.animation_of(leg) || self.tables[other].is(LegFlags::ON_TOP)
        })
    }

    /// Lets a track carry on from a leg that moves, with no delay, if its goal lies further on. Returns how far into its
    /// pass that puts it.
    fn carry_on(&self, leg: Id<Leg>, track: &mut dyn Follower, playback: &mut Playback) -> i64 {
        // A spring carries on by its velocity.
        let may_carry_on = (playback.delay > 0 || !self.tables.sort(leg).is_spring)
            && playback.passes > 0
            && self.animations[self.tables[leg].ring].pass == 0
            && self.tables.course(leg).is_some_and(|(_, timing)| !timing.backward)
            && !self.has_held_parts(leg)
            && self.is_undisturbed(leg);
        let carried = || self.tables.look(leg, |old| track.carry_on(old, self.position(leg), playback.length));
        let Some(at) = may_carry_on.then(carried).flatten() else { return 0 };
        (playback.delay, playback.length) = (0, at.length);
        at.time
    }

    /// Whether another tween has put a part of its value somewhere else.
    fn has_held_parts(&self, leg: Id<Leg>) -> bool {
        let slot = self.tables[leg].slot;
        slot.is_some_and(|slot| self.slots.with_parts(slot).skip(1).any(|part| self.moving_holder(part).is_some()))
    }

    /// Whether it is one that `follow` played, with no option but its motion and its clock.
    #[inline]
    fn is_bare(&self, animation: Id<Animation>) -> bool {
        let it = &self.animations[animation];
        it.is(Flags::FOLLOWS)
            && !it.is(Flags::KEEP | Flags::TRANSIENT | Flags::OWNED | Flags::PREFILLS)
            && it.playback() == Playback::once(it.ring.length)
            && it.ring.hooks.is_none()
            && self.lists(animation).all(|list| matches!(list, Membership::Clock(_)))
    }

    /// Whether a leg is on its way to a track's goal: moving there, or about to on `clock` with no more delay than is `wanted`.
    fn is_heading(&self, leg: Id<Leg>, track: &dyn Follower, clock: Option<Id<Line>>, wanted: &Playback) -> bool {
        let it = &self.animations[self.animation_of(leg)];
        // What `follow` played is left as the game has paused it, or set its speed.
        let (is_own, line) = (it.is(Flags::FOLLOWS), &self.clocks[it.clock]);
        let is_on_clock = clock == if is_own && line.handle.is_none() { line.parent } else { Some(it.clock) };
        let is_prompt = match it.ring.phase {
            Phase::Before => it.ring.leg.is_some() && is_on_clock && it.delay <= wanted.delay,
            _ if it.ring.leg.is_none() && !self.tables[leg].is(LegFlags::INSIDE) => false,
            _ => is_on_clock || !self.clocks.is_frozen(it.clock),
        };
        let is_fit = match is_own {
            true => {
                is_on_clock
                    && !self.repeats_otherwise(leg, wanted)
                    && !self.tables.look(leg, |own| track.has_another_speed(own, self.tables[leg].length))
            }
            // What has another pass to come will not stay there.
            false => {
                matches!(self.outlook(self.tables[leg].ring), Outlook::Facing(false))
                    || it.playback().passes == 1 && it.ring.phase == Phase::Before
            }
        };
        (it.status() == Status::Running || is_own && it.status() == Status::Paused)
            && is_prompt
            && is_fit
            && !it.is(Flags::BACKWARD)
            && self.tables[leg].loss().is_none()
            && track.goal().is_some_and(|goal| self.tables.look(leg, |own| own.heads_for(goal)))
    }

    /// Uses the tentative tween of the last update for this one.
    #[inline]
    fn ask_again(&mut self, leg: Id<Leg>, track: &dyn Track, length: i64) {
        let animation = self.animation_of(leg);
        self.tables.replace(leg, track);
        self.set_length(leg, length);
        let is_unmeasured = length == 0 && matches!(track.facts().aim, Aim::AtSpeed(_));
        self.animations[animation].flags.set(Flags::UNMEASURED, is_unmeasured);
        self.ask_start(animation);
    }

    fn set_length(&mut self, leg: Id<Leg>, length: i64) {
        self.tables[leg].length = length;
        self.animations[self.tables[leg].ring].length = length;
    }

    /// Gives a leg that moves a new track in place, which comes to the same as a new play. False if anything else would
    /// have to hear of that.
    fn hand_over(&mut self, leg: Id<Leg>, track: &dyn Follower, length: i64, position: i64) -> bool {
        let animation = self.animation_of(leg);
        let (Some(slot), Some((clock, timing))) = (self.tables[leg].slot, self.tables.course(leg)) else {
            return false;
        };
        let is_alone = self.older_leg(leg).is_none() && !self.slots[slot].has_parts();
        let has_wholes = self.slots.wholes(slot).any(|whole| self.slots[whole].legs.is_some());
        // A save keeps a leg's type unless its property is composed. It does not keep its very accessor.
        let is_same_type = self.tables.sort(leg).rows == (track as &dyn Any).type_id()
            && track.property().is_some_and(|property| property.outer().is_none());
        if !is_same_type
            || !is_alone
            || has_wholes
            || timing.backward
            || self.clocks.is_frozen(clock)
            || self.animations[animation].pending > 0
            || self.animations[animation].is(Flags::CONTESTED)
        {
            return false;
        }
        let at = self.position(leg);
        let measured = self.tables.edit(leg, |own| track.take_place_of(own, at));
        self.set_length(leg, measured.unwrap_or(length));
        let played = self.this_play();
        (self.animations[animation].played, self.slots[slot].played, self.frame.is_synced) = (played, played, false);
        self.set_position(animation, position);
        self.reschedule(animation);
        true
    }

    /// Lets a tentative tween go on if its property is moving, or is away from the goal. If not, it is kept for reuse.
    fn confirm(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let it = &self.animations[animation];
        let leg = it.ring.leg.filter(|_| it.status() == Status::Running);
        let Some((leg, slot)) = leg.and_then(|leg| Some((leg, self.tables[leg].slot?))) else {
            self.free(animation);
            return false;
        };
        let is_needed = self.owners_exist(animation, world) && {
            self.write_around(slot, world);
            self.slots[slot].holder.is_some_and(|holder| self.tables.course(holder).is_some())
                || self.on_track(leg, world, |track, world| track.is_showing(world, None)) == Some(false)
                    && !self.is_at_landing(leg, world)
        };
        if !is_needed {
            self.tentative.push(animation);
            return false;
        }
        self.animations.change(animation, |it| it.flags.remove(Flags::TENTATIVE));
        self.enlist(animation, self.next_id());
        // A slot lists its legs in the order of their ids.
        self.leave_slot(leg);
        self.join_slot(leg, slot);
        if self.layers.adders > 0 && self.tables.look(leg, |track| track.facts().has_start) {
            // It took its start from the holder's route, so what has been added to that since is added to its own.
            let holder = self.slots[slot].holder.replace(leg);
            self.commit_around(slot, world);
            self.slots[slot].holder = holder;
        }
        self.drop_kept(leg);
        true
    }

    /// What `follow` has played is only kept until it plays the next on that property.
    fn drop_kept(&mut self, mut leg: Id<Leg>) {
        while let Some(older) = self.older_leg(leg) {
            let animation = self.animation_of(older);
            self.drop_landing(animation);
            let it = &mut self.animations[animation];
            if it.flags.contains(Flags::FOLLOWS | Flags::KEEP) && !it.is(Flags::TENTATIVE) {
                it.flags.remove(Flags::KEEP);
                if !it.status().is_active() {
                    self.discard(animation);
                }
            }
            leg = older;
        }
    }

    /// Drops a tentative tween, unseen.
    pub(super) fn call_off(&mut self, animation: Id<Animation>) {
        if !self.animations[animation].is(Flags::STARTING) && !self.frame.is_open {
            return self.free(animation);
        }
        self.animations.set_status(animation, Status::Stopped);
        self.leave_clock(animation);
    }

    /// Frees those that `follow` has not asked for again since the last update.
    #[inline]
    pub(super) fn drop_tentative(&mut self) {
        while let Some(animation) = self.tentative.pop() {
            if self.animations[animation].flags.intersection(Flags::TENTATIVE | Flags::STARTING).bits()
                == Flags::TENTATIVE.bits()
            {
                self.free(animation);
            }
        }
    }
}

//! The half of each control that acts at once. None has the game's state, so what must be written is left as a request.

use alloc::vec::Vec;
use core::any::Any;
use core::cmp::Reverse;

use super::requests::FARTHEST;
use super::{Engine, Request};
use crate::animator::callback::When;
use crate::animator::stores::{
    Animation, Flags, Id, Leg, LegFlags, Membership, Phase, RingId, Standing, Timing, sorted,
};
use crate::motion::Retarget;
use crate::property::Named;
use crate::time::NEVER;
use crate::{AnimId, Span, Status};

/// What queries show of an animation.
struct Shown {
    status: Status,
    backward: bool,
    position: i64,
}

impl Engine {
    /// An animation whose status is one that a control `applies` to.
    pub(super) fn find_if(&self, id: AnimId, applies: fn(Status) -> bool) -> Option<Id<Animation>> {
        self.find(id).filter(|&it| applies(self.animations[it].status()) && !self.animations[it].is(Flags::REMOVED))
    }

    /// As `find_if`, for one that brings an ended animation back. Only `restart` does that for one with nothing left.
    fn revive(&self, id: AnimId) -> Option<Id<Animation>> {
        self.find_if(id, |_| true).filter(|&animation| {
            let it = &self.animations[animation];
            !self.is_script(animation)
                && (it.status().is_active() || it.loss.is_none() || self.has_voice(RingId::root(animation), false))
        })
    }

    /// What every control that counts as a play does: it lets go, changes what is shown, and asks for the rest.
    fn replay(&mut self, animation: Id<Animation>, request: Request, change: impl FnOnce(&mut Shown)) {
        let (it, from) = (&self.animations[animation], self.position_of(animation));
        let mut shown = Shown { status: it.status(), backward: it.is(Flags::BACKWARD), position: from };
        change(&mut shown);
        self.show_anew(animation, shown);
        self.ask_from(animation, request, from);
    }

    fn show_anew(&mut self, animation: Id<Animation>, Shown { status, backward, position }: Shown) {
        self.let_go(animation, false);
        if !self.animations[animation].status().is_active() && self.animations[animation].pending == 0 {
            // What has been added to its properties since it ended is no part of its route.
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                this.tables[leg].slot.and_then(|slot| this.slots[slot].holder.take_if(|holder| *holder == leg));
            });
        }
        self.animations[animation].played = self.this_play();
        self.animations[animation].flags.set(Flags::BACKWARD, backward);
        self.animations.set_status(animation, status);
        self.set_position(animation, position);
    }

    pub(super) fn set_status(&mut self, animation: Id<Animation>, status: Status) {
        let position = self.position_of(animation);
        self.animations.set_status(animation, status);
        self.set_position(animation, position);
    }

    /// It does not move the animation's rows, nor its place in the queue.
    pub fn set_position(&mut self, animation: Id<Animation>, position: i64) {
        let it = &self.animations[animation];
        if it.status() != Status::Running {
            self.animations[animation].zero = position;
            return;
        }
        let (clock, backward) = (it.clock, it.is(Flags::BACKWARD));
        if self.clocks[clock].handle.is_none() {
            self.clocks.set_phase(clock, 0);
        }
        self.animations[animation].zero = Timing::through(position, self.clocks.time(clock), backward).zero;
    }

    /// Moves its rows and its place in the queue to a new timing, with nothing else changed.
    pub fn reschedule(&mut self, animation: Id<Animation>) {
        let it = &self.animations[animation];
        if it.status() == Status::Running && it.pending == 0 {
            let (clock, is_starting) = (it.clock, it.is(Flags::STARTING | Flags::TENTATIVE));
            self.retime(RingId::root(animation), it.timing(), &mut |this, leg, timing| {
                if this.tables.course(leg).is_some() {
                    this.tables.start(leg, clock, timing);
                }
            });
            if !is_starting {
                self.enqueue(animation);
            }
        }
    }

    pub fn pause(&mut self, id: AnimId) -> bool {
        let Some(animation) = self.find_if(id, |status| status == Status::Running) else { return false };
        self.let_go(animation, false);
        self.set_status(animation, Status::Paused);
        self.ask(animation, Request::Settle);
        self.awaited(animation).into_iter().for_each(|id| _ = self.pause(id));
        true
    }

    pub fn resume(&mut self, id: AnimId) -> bool {
        let Some(animation) = self.find_if(id, |status| status == Status::Paused) else { return false };
        self.replay(animation, Request::Settle, |shown| shown.status = Status::Running);
        self.awaited(animation).into_iter().for_each(|id| _ = self.resume(id));
        true
    }

    pub fn stop(&mut self, id: AnimId) -> bool {
        self.find_if(id, Status::is_active).map(|animation| self.end(animation, Status::Stopped)).is_some()
    }

    pub fn remove(&mut self, id: AnimId) -> bool {
        let is_found = self.find(id).is_some();
        self.stop(id);
        self.animations.find(id).into_iter().for_each(|animation| self.discard(animation));
        is_found
    }

    /// Makes sure that an animation which has ended is freed, and does not come back.
    pub(super) fn discard(&mut self, animation: Id<Animation>) {
        let it = &mut self.animations[animation];
        it.flags = it.flags.difference(Flags::KEEP) | Flags::REMOVED;
        if it.pending == 0 {
            self.ask(animation, Request::Settle);
        }
    }

    pub fn restart(&mut self, id: AnimId) -> bool {
        let Some(animation) = self.find_if(id, |_| true) else { return false };
        let position = -self.animations[animation].delay;
        self.replay(animation, Request::Restart, |shown| {
            *shown = Shown { status: Status::Running, backward: false, position }
        });
        self.each_leg(RingId::root(animation), &mut |this, leg| this.tables[leg].standing = Standing::Unclaimed);
        self.animations[animation].loss = None;
        self.set_ready(animation, false);
        self.animations[animation].flags.remove(Flags::ABORTED | Flags::LINGERS);
        #[cfg(feature = "std")]
        self.restart_script(animation);
        true
    }

    pub fn complete(&mut self, id: AnimId) -> bool {
        let Some(animation) = self.find_if(id, Status::is_active) else { return false };
        #[cfg(feature = "std")]
        if self.hurry_script(animation, Span::MAX) {
            return true;
        }
        let (it, playback) = (&self.animations[animation], self.animations[animation].ring.playback());
        let (delay, loss) = (it.delay, it.loss.filter(|_| it.is(Flags::LINGERS)));
        self.replay(animation, loss.map_or(Request::Complete, Request::End), |shown| {
            shown.position = if shown.backward { -delay } else { playback.finish(shown.position) };
            shown.status = loss.unwrap_or(Status::Completed);
        });
        true
    }

    pub fn advance(&mut self, id: AnimId, span: Span) -> bool {
        let Some(animation) = self.find_if(id, Status::is_active).filter(|_| span >= Span::ZERO) else { return false };
        let (to, start) = (self.position_after(animation, span.0), -self.animations[animation].delay);
        self.replay(animation, Request::Advance(to), |shown| shown.position = to.max(start));
        #[cfg(feature = "std")]
        self.hurry_script(animation, span.min(Span(NEVER - 1)));
        true
    }

    /// Where it is when it has gone on by `time`, the way that it is going. That may be before its start.
    pub(super) fn position_after(&self, animation: Id<Animation>, time: i64) -> i64 {
        let it = &self.animations[animation];
        let position = self.position_of(animation).saturating_add(if it.is(Flags::BACKWARD) { -time } else { time });
        position.clamp(1 - NEVER, NEVER - 1)
    }

    /// `to` is an elapsed time, or the hash of a label.
    pub fn seek(&mut self, id: AnimId, to: Result<i64, u64>) -> bool {
        let Some(animation) = self.revive(id) else { return false };
        let it = &self.animations[animation];
        let may_grow = it.has_forecast() && it.status() != Status::Completed && !it.is(Flags::BACKWARD);
        let (playback, is_unmeasured) = (it.ring.playback(), it.is(Flags::UNMEASURED) || may_grow);
        let Some(position) =
            to.map_or_else(|name| self.label(animation, name), |time| Some(time.min(NEVER - 1) - it.delay))
        else {
            return false;
        };
        let position = if is_unmeasured { position } else { position.min(playback.reach()) };
        let request = to.err().filter(|_| is_unmeasured).map_or(Request::Seek(position), Request::SeekLabel);
        self.replay(animation, request, |shown| {
            let is_at_end = playback.is_at_end(position, shown.backward) && !is_unmeasured;
            (shown.status, shown.position) = (shown.status.after_seek(is_at_end), position);
        });
        self.set_ready(animation, false);
        true
    }

    /// One that comes after something endless has no position.
    pub(super) fn label(&self, animation: Id<Animation>, name: u64) -> Option<i64> {
        let label = self.animations.extras(animation)?.labels.iter().find(|label| label.0 == name)?;
        (label.1 < NEVER).then_some(label.1)
    }

    pub fn reverse(&mut self, id: AnimId) -> bool {
        let Some(animation) = self.revive(id) else { return false };
        let own = self
            .frame
            .firing
            .filter(|firing| firing.id == id && self.animations.hooks[firing.hook].when != When::Update);
        let request =
            own.filter(|_| self.animations[animation].status().is_active()).map(|own| Request::Recross(own.hook));
        let reach = self.animations[animation].ring.playback().reach().min(FARTHEST);
        let is_unmeasured = self.animations[animation].is(Flags::UNMEASURED);
        self.replay(animation, request.unwrap_or(Request::Settle), |shown| {
            (shown.status, shown.backward) = (shown.status.after_reverse(), !shown.backward);
            shown.position = if is_unmeasured { shown.position } else { shown.position.min(reach) };
        });
        true
    }

    pub fn set_period(&mut self, id: AnimId, period: Span) -> bool {
        let Some(animation) = self.find(id).filter(|&it| self.animations[it].lag.is_some()) else { return false };
        let (it, elapsed) = (&self.animations[animation], self.elapsed_of(animation));
        let mut playback = it.playback();
        // Until its requests are carried out, its ring does not know how often it has fired.
        let fired = match it.pending == 0 || self.frame.firing.is_some_and(|firing| firing.id == id) {
            true => it.ring.pass + u64::from(it.ring.phase == Phase::After),
            false => playback.passes_ended(elapsed - it.delay),
        };
        let elapsed = playback.set_period(period.length(), it.is(Flags::IMMEDIATE), fired, elapsed);
        let it = &mut self.animations[animation];
        (it.ring.length, it.ring.gap) = (playback.length, playback.gap);
        if playback.spins() && !it.is(Flags::EACH_FRAME) {
            it.flags |= Flags::EACH_FRAME;
            self.each_frame.push(id);
        }
        self.set_position(animation, elapsed - playback.delay);
        self.reschedule(animation);
        true
    }

    pub fn retarget(&mut self, property: &dyn Named, goal: &dyn Any) -> bool {
        // Those that are under way or about to be come first, then the latest played, then the first written.
        let urgency = |(place, leg): (usize, Id<Leg>)| {
            let (it, retarget) =
                (&self.animations[self.animation_of(leg)], self.tables.look(leg, |track| track.facts().retarget));
            let takes_goal =
                retarget == Retarget::KeepsDeadline || retarget == Retarget::StartsOver && it.ring.leg == Some(leg);
            let is_next = it.is(Flags::STARTING) && it.delay == 0 && self.begins_at_once(leg);
            let is_in_gap = it.ring.leg == Some(leg) && self.is_between_passes(leg);
            let moves =
                it.status() == Status::Running && (self.tables[leg].is(LegFlags::INSIDE) || is_next || is_in_gap);
            (takes_goal && self.is_to_come(leg)).then_some((moves, it.id, Reverse(place), leg))
        };
        let best = self.find_slot(property).and_then(|slot| self.legs_on(slot).enumerate().filter_map(urgency).max());
        let Some((.., leg)) = best else { return false };
        let (animation, at) =
            (self.animation_of(leg), self.tables[leg].is(LegFlags::INSIDE).then(|| self.position(leg)));
        let is_taken = self.tables.edit(leg, |track| track.retarget(goal, at));
        if is_taken && at.is_some() && self.tables.sort(leg).is_spring {
            self.replay(animation, Request::Seek(0), |shown| (shown.backward, shown.position) = (false, 0));
        }
        is_taken
    }

    fn begins_at_once(&self, leg: Id<Leg>) -> bool {
        let mut is_first = false;
        let root = RingId::root(self.animation_of(leg));
        self.visit_legs(root, (0, 0), &mut |start, _, other| is_first |= other == leg && start == 0);
        is_first
    }

    pub fn stop_prop(&mut self, property: &dyn Named) -> usize {
        let Some(slot) = self.find_slot(property) else { return 0 };
        let slots = self.slots.with_parts(slot);
        let legs =
            slots.flat_map(|slot| self.legs_on(slot)).map(|leg| (self.animations[self.animation_of(leg)].id, leg));
        let mut count = 0;
        // That is the order in which their `on_end` callbacks must run.
        for (_, leg) in sorted(legs.collect()) {
            let animation = self.animation_of(leg);
            if self.animations[animation].is(Flags::TENTATIVE) {
                self.call_off(animation);
            } else if self.is_to_come(leg) {
                self.lose(leg, Status::Stopped, None);
                count += 1;
                let it = &self.animations[animation];
                if it.status().is_active() && !self.has_voice(RingId::root(animation), false) {
                    self.end(animation, Status::Stopped);
                } else if self.is_adder(leg) {
                    self.ask(animation, Request::Settle);
                }
            }
        }
        count
    }

    pub fn stop_group(&mut self, group: u64) -> usize {
        let members = self.members(Membership::Group(group));
        members.into_iter().filter(|&id| self.stop(id)).count()
    }

    /// The ids of a group, in order. What `follow` has only asked for is called off, as that has none.
    pub fn members(&mut self, of: Membership) -> Vec<AnimId> {
        let ids = sorted(self.groups.members(of).collect());
        if ids.first() == Some(&AnimId::default()) {
            for animation in self.starts.iter().chain(&self.tentative).copied().collect::<Vec<_>>() {
                if self.animations[animation].is(Flags::TENTATIVE) && self.lists(animation).any(|list| list == of) {
                    self.call_off(animation);
                }
            }
        }
        ids
    }

    pub fn clear(&mut self) {
        let all: Vec<_> = self.animations.iter().map(|it| (self.animations[it].id, it)).collect();
        for (id, animation) in sorted(all) {
            match self.animations[animation].is(Flags::TENTATIVE) {
                true => self.call_off(animation),
                false => _ = self.remove(id),
            }
        }
    }
}

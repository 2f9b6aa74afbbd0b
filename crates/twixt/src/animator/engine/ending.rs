//! How an animation ends, once, and is freed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::claims::Outlook;
use super::{Due, Engine, Request, World};
use crate::animator::callback::When;
use crate::animator::stores::{
    Animation, Flags, Id, Item, Leg, LegFlags, Played, RingFlags, RingId, Standing, Trace, sorted,
};
use crate::animator::typed::Track;
use crate::time::NEVER;
use crate::{AnimKind, Status};

impl Engine {
    /// Ends an animation where it is. Its callbacks run when the request comes up.
    pub fn end(&mut self, animation: Id<Animation>, status: Status) {
        self.cut_off(animation, status, Request::End(status));
    }

    /// As `end`, but its callbacks are due at once, so that they run before those of what has replaced it.
    pub(super) fn end_at_once(&mut self, animation: Id<Animation>, status: Status) {
        self.cut_off(animation, status, Request::Settle);
        self.close_hooks(animation, status);
    }

    fn cut_off(&mut self, animation: Id<Animation>, status: Status, request: Request) {
        self.let_go(animation, false);
        self.set_status(animation, status);
        self.drop_calls(animation);
        self.ask(animation, request);
        #[cfg(feature = "std")]
        self.halt_script(animation);
    }

    /// Drops the callbacks that have come due for an animation, but for `on_end`.
    pub fn drop_calls(&mut self, animation: Id<Animation>) {
        let hooks = &self.animations.hooks;
        self.calls
            .retain(|due| due.animation != animation || due.hook.is_none_or(|hook| hooks[hook].when == When::End));
    }

    /// As `end`, for one whose requests must not be carried out. It may be one that is only waiting to complete.
    pub fn abort(&mut self, animation: Id<Animation>, status: Status) {
        let it = &self.animations[animation];
        if it.status().is_active() {
            self.end(animation, status);
        } else if it.status() == Status::Completed && it.pending > 0 {
            self.let_go(animation, false);
            self.set_status(animation, status);
        }
        let it = &mut self.animations[animation];
        it.flags.set(Flags::ABORTED, it.pending > 0);
    }

    /// Ends an animation that has crossed its last event.
    #[inline]
    pub(super) fn complete_now(&mut self, animation: Id<Animation>, world: World<'_>) {
        let it = &self.animations[animation];
        let status = it.loss.filter(|_| it.is(Flags::LINGERS)).unwrap_or(Status::Completed);
        let end = if it.is(Flags::BACKWARD) {
            self.position_of(animation).min(0)
        } else {
            it.ring.playback().pass_end(it.ring.pass)
        };
        self.animations.set_status(animation, status);
        self.animations[animation].zero = end;
        if self.animations[animation].is(Flags::FOLLOWS) {
            self.following.into_iter().for_each(|following| (following.land)(self, animation, world));
        }
        self.close_hooks(animation, status);
        self.review(animation, world);
    }

    /// Makes due the callbacks of an ending: first those of children that have not ended, as they were written.
    pub(super) fn close_hooks(&mut self, animation: Id<Animation>, status: Status) {
        let root = RingId::root(animation);
        if self.history.is_on() {
            self.trace_all(animation, status);
        }
        if status != Status::Completed && self.animations[root].open.is_some() {
            let mut rings = Vec::new();
            self.each_ring(root, &mut |this, ring| {
                let is_due = this.animations[ring].hooks.is_some() && !this.animations[ring].is_finished(false);
                rings.extend(ring.inner().filter(|_| is_due).map(|inner| (this.animations.inner[inner].rank, inner)));
            });
            for ring in sorted(rings).into_iter().map(|(_, inner)| RingId::of(inner)) {
                let loss = self.animations[ring].leg.and_then(|leg| self.tables[leg].loss());
                self.call(ring, When::End, loss.or(Some(status)));
            }
        }
        if self.animations[root].hooks.is_some() {
            if status == Status::Completed {
                self.call(root, When::Complete, Some(status));
            }
            self.call(root, When::End, Some(status));
        }
    }

    /// Ends an animation that has lost a leg, if it has nothing left to do.
    pub fn end_if_spent(&mut self, animation: Id<Animation>) {
        self.cause_to_end(animation).into_iter().for_each(|why| self.end(animation, why));
    }

    /// How an animation is to end for the legs that it has lost. What a script awaits may be left to linger instead.
    pub(super) fn cause_to_end(&mut self, animation: Id<Animation>) -> Option<Status> {
        let it = &self.animations[animation];
        let why = it.loss.filter(|_| it.status().is_active() && it.pending == 0 && !it.is(Flags::LINGERS))?;
        // One that will never complete must have something ahead of it.
        if self.has_voice(RingId::root(animation), it.ring.length == NEVER && !it.is(Flags::BACKWARD)) {
            return None;
        }
        if it.is(Flags::AWAITED) && self.position_of(animation) <= 0 {
            self.animations[animation].flags |= Flags::LINGERS;
            self.cap(animation, true);
            return None;
        }
        Some(why)
    }

    /// Whether a ring has a leg that is not lost, or a call; and if asked, one still to come.
    pub(super) fn has_voice(&self, id: RingId, ahead: bool) -> bool {
        let (ring, is_live) =
            (&self.animations[id], |leg: Id<Leg>| matches!(self.tables[leg].loss(), None | Some(Status::Completed)));
        if ahead && matches!(self.outlook(id), Outlook::Nothing) {
            return false;
        } else if let Some(leg) = ring.leg {
            return is_live(leg);
        } else if id.inner().is_some() && ring.hooks.is_some() && !ring.is(RingFlags::MOVES) {
            return true;
        }
        // Legs are mostly lost in order, so what is left is at one end or the other.
        let count = ring.marks.len();
        let mut marks = (0..count).map(|at| ring.marks[if at % 2 == 0 { count - 1 - at / 2 } else { at / 2 }]);
        marks.any(|mark| match mark.item() {
            _ if !mark.is_begin() || ahead && mark.at == NEVER => false,
            Item::Leg(leg) => is_live(leg) && (!ahead || self.tables[leg].is(LegFlags::INSIDE) || self.is_ahead(leg)),
            Item::Ring(inner) => self.has_voice(RingId::of(inner), ahead),
        })
    }

    /// Frees an animation if it has ended, and nothing needs it any more.
    pub(super) fn review(&mut self, animation: Id<Animation>, world: World<'_>) {
        let it = &self.animations[animation];
        if it.status().is_active()
            || it.status() == Status::Gone
            || it.pending > 0
            || it.is(Flags::STARTING)
            || it.is(Flags::KEEP) && !it.is(Flags::HEARD)
        {
            return;
        }
        if self.calls.iter().any(|due| due.animation == animation) {
            return self.calls.push_back(Due { animation, hook: None, ending: None });
        }
        if let Some(jobs) = self.jobs.filter(|_| it.is(Flags::HEARD)) {
            (jobs.end)(self, animation);
            return self.review(animation, world);
        }
        let mut is_resting = false;
        self.each_leg(RingId::root(animation), &mut |this, leg| {
            is_resting |= this.tables[leg].is(LegFlags::RESTING);
            this.flush(leg, world);
        });
        if !is_resting && self.landing(animation).is_none() {
            return self.free(animation);
        }
        self.each_ring(RingId::root(animation), &mut |this, ring| this.animations.remove_hooks(ring, &mut this.spares));
    }

    pub fn free(&mut self, animation: Id<Animation>) {
        self.free_ring(RingId::root(animation), true);
        let clock = self.animations[animation].clock;
        if self.clocks[clock].handle.is_none() {
            self.clocks.remove(clock);
        }
        if let Some(mut extras) = self.animations.remove(animation) {
            self.groups.leave(&mut extras.lists, &|_| true);
        }
    }

    /// Frees the rings inside a ring, and with `all` the legs and hooks of each.
    pub(super) fn free_ring(&mut self, id: RingId, all: bool) {
        let ring = &mut self.animations[id];
        let (marks, leg, open) = (core::mem::take(&mut ring.marks), ring.leg, ring.open.take());
        open.into_iter().for_each(|open| _ = self.animations.open.remove(open));
        if all {
            leg.into_iter().for_each(|leg| self.free_leg(leg));
            self.animations.remove_hooks(id, &mut self.spares);
        }
        for mark in marks.iter().filter(|mark| mark.is_begin()) {
            match mark.item() {
                Item::Leg(leg) if all => self.free_leg(leg),
                Item::Leg(_) => {}
                Item::Ring(inner) => {
                    self.free_ring(RingId::of(inner), all);
                    self.animations.inner.remove(inner);
                }
            }
        }
    }

    fn free_leg(&mut self, leg: Id<Leg>) {
        self.unread.retain(|&unread| unread != leg);
        self.layers.adders -= usize::from(self.is_adder(leg));
        self.leave_slot(leg).into_iter().for_each(|slot| self.slots.release(slot));
        self.tables.remove(leg);
    }

    /// It runs no callback, as that could start the chain again.
    #[cold]
    pub(super) fn remove_runaway(&mut self, chain: u32) {
        self.frame.report.runaways += 1;
        let members = self.animations.iter().filter(|&it| self.animations[it].chain == chain);
        for animation in members.filter(|&it| !self.animations[it].is(Flags::TENTATIVE)).collect::<Vec<_>>() {
            self.each_ring(RingId::root(animation), &mut |this, ring| {
                this.animations.remove_hooks(ring, &mut this.spares)
            });
            self.abort(animation, Status::Stopped);
            self.discard(animation);
        }
    }

    /// Stops the animations that were being run when an update was cut off.
    #[cold]
    pub(super) fn stop_culprits(&mut self) {
        let [first, done] = self.frame.progress;
        let row = self.frame.writing.take().map(|table| self.tables.tables[table].leg(first + done));
        let (leg, firing) = (self.frame.suspect.take().or(row), self.frame.firing.take());
        let firing = firing.filter(|_| leg.is_none()).and_then(|firing| self.animations.find(firing.id));
        let culprits = [leg.map(|leg| self.animation_of(leg)), firing, self.frame.busy.take()];
        self.layers.singles.clear();
        (self.frame.unprobed, self.frame.report, self.frame.sweeping) = (None, Default::default(), None);
        self.end_manner();
        for animation in culprits.into_iter().flatten() {
            if self.animations[animation].is(Flags::TENTATIVE) {
                self.call_off(animation);
            } else if self.animations[animation].status() != Status::Gone {
                // Looking for its owners may be what panicked.
                self.animations[animation].flags.remove(Flags::OWNED);
                self.abort(animation, Status::Stopped);
                self.ask(animation, Request::Settle);
            }
        }
        // Nothing more is asked of the track itself.
        if let Some(leg) = leg {
            self.halt(leg);
            self.tables[leg].standing = Standing::Lost(Status::Stopped);
            self.tables[leg].flags.remove(LegFlags::INSIDE);
            self.shakes.retain(|shake| shake.1 != leg);
        }
    }

    /// A copy of a leg's track.
    pub fn export(&self, leg: Id<Leg>) -> Box<dyn Track> {
        self.tables.look(leg, |track| track.copy(None)).expect("it was given nothing to copy into")
    }

    /// The animation that the game knows, which for one that a script awaits is the script.
    pub fn played(&self, animation: Id<Animation>) -> Played {
        let known = self.awaiter(animation).unwrap_or(animation);
        (self.animations[known].id, self.animations.extras(known).and_then(|extras| extras.place))
    }

    pub fn awaiter(&self, animation: Id<Animation>) -> Option<Id<Animation>> {
        self.animations.find(self.animations.extras(animation)?.awaiter?.0)
    }

    /// Notes in the history how a leg has ended, or with `None` an animation that has none.
    #[inline]
    pub(super) fn trace(
        &mut self,
        animation: Id<Animation>,
        leg: Option<Id<Leg>>,
        status: Status,
        winner: Option<Id<Animation>>,
    ) {
        if self.history.is_on()
            && leg.is_none_or(|leg| self.tables[leg].slot.is_some() && !self.tables[leg].is(LegFlags::ON_TOP))
        {
            let subject = leg.map(|leg| self.export(leg)).ok_or_else(|| self.kind(animation));
            let (played, replaced_by) = (self.played(animation), winner.map(|winner| self.played(winner)));
            self.history.push(Trace { played, subject, status, at: self.now(), replaced_by });
        }
    }

    #[cold]
    fn trace_all(&mut self, animation: Id<Animation>, status: Status) {
        if !self.animations[animation].is(Flags::AWAITED)
            && !matches!(self.kind(animation), AnimKind::Tween | AnimKind::Timeline)
        {
            self.trace(animation, None, status, None);
        }
        self.each_leg(RingId::root(animation), &mut |this, leg| {
            if this.tables[leg].loss().is_none() {
                this.trace(animation, Some(leg), status, None);
            }
        });
    }
}

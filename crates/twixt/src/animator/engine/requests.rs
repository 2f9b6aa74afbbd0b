//! The half of each control that needs the game's state.

use super::crossing::{Rest, Walk};
use super::{Engine, World};
use crate::animator::stores::{Animation, Clocks, Event, Flags, Hook, Id, LegFlags, RingFlags, RingId, Timing};
use crate::animator::typed::Pose;
use crate::time::{NEVER, Playback};
use crate::{Span, Status};

/// The latest position to go back from. It leaves room for a clock's time, which a save sets back to zero.
pub const FARTHEST: i64 = NEVER / 2;

/// Times are positions: an animation's elapsed time, less its delay.
#[derive(Clone, Copy)]
pub enum Request {
    /// Only what follows every last request: see `settle`.
    Settle,
    Seek(i64),
    /// For an animation whose labels have yet to find their places.
    SeekLabel(u64),
    Advance(i64),
    /// What is left of an `Advance` that has stopped for a callback, and whether that began while it was paused.
    Onward(i64, bool),
    Complete,
    Restart,
    End(Status),
    /// Goes back over the callback that has just reversed it.
    Recross(Id<Hook>),
    /// Drops the time that a timer's [`Lag`](crate::Lag) does.
    Lag,
    /// Takes a script on towards the end of a skip.
    #[cfg(feature = "std")]
    Hurry,
}

#[derive(Clone, Copy)]
pub struct Control {
    pub animation: Id<Animation>,
    pub request: Request,
    /// Where the animation was when it was asked, and the way that it then went.
    pub from: i64,
    pub backward: bool,
    /// It waits until this many starts have been carried out.
    pub after: u64,
}

impl Engine {
    pub fn ask(&mut self, animation: Id<Animation>, request: Request) {
        self.ask_from(animation, request, self.position_of(animation));
    }

    pub(super) fn ask_from(&mut self, animation: Id<Animation>, request: Request, from: i64) {
        let (it, after) = (&mut self.animations[animation], self.started + self.starts.len() as u64);
        it.pending += 1;
        self.controls.push_back(Control { animation, request, from, backward: it.is(Flags::BACKWARD), after });
    }

    /// Whether the callback that is running has played or controlled anything.
    #[cfg(feature = "std")]
    pub fn has_asked(&self) -> bool {
        self.frame.firing.is_some_and(|firing| firing.requests != self.controls.len() + self.starts.len())
    }

    pub(super) fn perform(&mut self, mut control: Control, world: World<'_>) {
        let animation = control.animation;
        self.frame.busy = Some(animation);
        // It stays in the list meanwhile, so that a panic leaves the count of requests right.
        self.controls.push_front(control);
        if !matches!(control.request, Request::End(_) | Request::Settle) {
            self.has_owners(animation, world);
        }
        if !self.obey(&mut control, world) {
            self.controls[0] = control;
            return;
        }
        self.controls.pop_front();
        self.animations[animation].pending -= 1;
        if self.animations[animation].pending == 0 {
            self.settle(animation, world);
        } else {
            // The next control claims anew, as other plays may come between.
            self.let_go(animation, true);
        }
    }

    /// False if it has stopped for a callback or for the budget, and `control` is what is left to do.
    fn obey(&mut self, control: &mut Control, world: World<'_>) -> bool {
        let (animation, root) = (control.animation, RingId::root(control.animation));
        let it = &self.animations[animation];
        match control.request {
            Request::End(status) => {
                self.commit_under(animation, world);
                self.close_hooks(animation, status);
            }
            Request::Complete if it.is(Flags::ABORTED) => self.close_hooks(animation, it.status()),
            _ if it.is(Flags::ABORTED) => {}
            Request::Settle => {}
            Request::Seek(to) => return self.seek_now(control, to, world),
            Request::SeekLabel(name) => {
                self.measure_for(animation, 0, world);
                let to = self.label(animation, name).unwrap_or(control.from);
                if self.animations[animation].pending == 1 {
                    self.set_position(animation, to);
                }
                // The label moves if a forecast on the way is wrong.
                return self.seek_now(control, to, world)
                    && self.label(animation, name).is_none_or(|label| label == to);
            }
            Request::Advance(to) => return self.advance_now(control, to, world),
            Request::Onward(left, was_paused) => match it.status() {
                Status::Paused if !was_paused => {}
                Status::Running | Status::Paused if it.pending > 1 => _ = self.advance(it.id, Span(left)),
                Status::Running | Status::Paused => {
                    let (from, to) = (self.position_of(animation), self.position_after(animation, left));
                    self.set_position(animation, to.max(-it.delay));
                    *control = Control { request: Request::Advance(to), from, ..*control };
                    return false;
                }
                _ => {}
            },
            Request::Complete => return self.complete_through(control, world),
            Request::Restart => {
                self.commit_all(animation, true, world);
                self.each_ring(root, &mut |this, ring| {
                    let mut next = this.animations[ring].hooks;
                    while let Some(hook) = next {
                        (this.animations.hooks[hook].count, next) = (0, this.animations.hooks[hook].next);
                    }
                });
                self.rest(root, Rest::Before, world);
            }
            Request::Recross(hook) => self.recross(control, hook, world),
            Request::Lag => self.drop_lag(animation),
            #[cfg(feature = "std")]
            Request::Hurry => self.hurry(animation, world),
        }
        true
    }

    /// Brings an animation's legs into line with its status, once it has no more requests.
    fn settle(&mut self, animation: Id<Animation>, world: World<'_>) {
        self.animations[animation].flags.remove(Flags::ABORTED);
        self.frame.sweeping.take_if(|sweeping| sweeping.0 == animation);
        let (it, status) = (&self.animations[animation], self.animations[animation].status());
        let (timing, clock) = (it.timing(), it.clock);
        self.commit_all(animation, status != Status::Running, world);
        if status != Status::Running {
            self.let_go(animation, status == Status::Completed);
        } else if self.has_owners(animation, world) {
            self.retime(RingId::root(animation), timing, &mut |this, leg, timing| {
                if this.animations[animation].status() == Status::Running {
                    this.resume_leg(leg, clock, timing, world);
                }
            });
            self.enqueue(animation);
            self.write_if_brief(animation, world);
        }
        self.end_if_spent(animation);
        self.review(animation, world);
    }

    /// Commits an animation's additive legs where they are: all of them, or only those that are lost.
    fn commit_all(&mut self, animation: Id<Animation>, all: bool, world: World<'_>) {
        if self.layers.adders > 0 {
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                if this.tables[leg].is(LegFlags::INSIDE) && (all || this.tables[leg].loss().is_some()) {
                    this.commit(leg, this.position(leg), world);
                }
            });
        }
    }

    pub fn measure_for(&mut self, animation: Id<Animation>, position: i64, world: World<'_>) {
        if position >= 0 && self.animations[animation].is(Flags::UNMEASURED) {
            self.measure(animation, world);
        }
    }

    /// Crosses an animation's events one way, up to the position `to`, with its rows on the playhead. It leaves those
    /// at `to` itself if it goes against the way that the animation does. False if it has had to stop.
    fn sweep(&mut self, control: &mut Control, backward: bool, to: i64, is_silent: bool, world: World<'_>) -> bool {
        let (animation, root) = (control.animation, RingId::root(control.animation));
        let timing = Timing { zero: 0, backward, mirrored: false };
        let until = timing.time(to.clamp(1 - NEVER, NEVER - 1)) - i64::from(backward != control.backward);
        let mut walk = Walk { animation, clock: Clocks::PLAYHEAD, is_silent, horizon: until, world };
        let mut next = self.begin_sweep(control, timing, &mut walk);
        while next.0 <= until {
            if !self.calls.is_empty() || self.budget.is_spent() {
                return false;
            }
            self.move_playhead(control, timing, next.0);
            if !self.remeasure(animation, timing, next.1, walk.world) {
                self.cross(root, timing, next, &mut walk);
            }
            next = self.animations.next(root, timing);
        }
        self.calls.is_empty()
    }

    fn begin_sweep(&mut self, control: &mut Control, timing: Timing, walk: &mut Walk<'_>) -> (i64, Event) {
        let (root, sweep) = (RingId::root(control.animation), Some((control.animation, timing.backward)));
        if core::mem::replace(&mut self.frame.sweeping, sweep) != sweep {
            self.hold_rows(control.animation);
            self.move_playhead(control, timing, timing.time(control.from.min(NEVER - 1)));
            self.retime(root, timing, &mut |this, leg, timing| {
                this.resume_leg(leg, Clocks::PLAYHEAD, timing, walk.world)
            });
        }
        self.animations.next(root, timing)
    }

    fn move_playhead(&mut self, control: &mut Control, timing: Timing, time: i64) {
        self.clocks.set_playhead(time);
        (control.from, self.frame.is_synced) = (timing.position(time), false);
    }

    fn hold_rows(&mut self, animation: Id<Animation>) {
        self.each_leg(RingId::root(animation), &mut |this, leg| {
            if !this.tables[leg].is(LegFlags::RESTING) {
                this.halt(leg);
            }
        });
    }

    /// Ends a sweep at `position`, and writes the animation's values for there even if it does not run.
    fn land(&mut self, control: &mut Control, position: i64, world: World<'_>) -> bool {
        let timing = Timing { zero: 0, backward: control.backward, mirrored: false };
        self.move_playhead(control, timing, timing.time(position.min(NEVER - 1)));
        self.write_own(control.animation, world);
        self.hold_rows(control.animation);
        self.frame.sweeping = None;
        true
    }

    /// Only one of the two sweeps has far to go. Events at `to` itself end up behind the playhead.
    fn seek_now(&mut self, control: &mut Control, to: i64, world: World<'_>) -> bool {
        self.measure_for(control.animation, to, world);
        let (animation, backward) = (control.animation, control.backward);
        let within = |this: &Self| to.min(this.animations[animation].ring.playback().reach());
        // The end may move on the way there.
        let far = if self.animations[animation].has_forecast() && !backward { to } else { within(self) };
        self.sweep(control, !backward, far, true, world)
            && self.sweep(control, backward, far, true, world)
            && self.land(control, within(self), world)
    }

    fn advance_now(&mut self, control: &mut Control, to: i64, world: World<'_>) -> bool {
        let animation = control.animation;
        self.measure_for(animation, to, world);
        if self.sweep(control, control.backward, to, false, world) {
            self.land(control, to, world);
            let it = &self.animations[animation];
            if it.pending == 1 && it.status() == Status::Running && it.ring.is_finished(control.backward) {
                self.complete_now(animation, world);
            }
            return true;
        }
        let (pending, status) = (self.animations[animation].pending, self.animations[animation].status());
        if pending == 1 && !self.calls.is_empty() {
            // Its callbacks find it at their own instant, so that what they do to it acts from there.
            self.set_position(animation, control.from);
            let left = to.abs_diff(control.from).min(NEVER as u64) as i64;
            control.request = Request::Onward(left, status == Status::Paused);
        }
        false
    }

    fn complete_through(&mut self, control: &mut Control, world: World<'_>) -> bool {
        let (animation, root, backward) = (control.animation, RingId::root(control.animation), control.backward);
        self.measure_for(animation, 0, world);
        if self.frame.sweeping != Some((animation, backward)) {
            self.cap(animation, !backward);
        }
        if !self.sweep(control, backward, if backward { 0 } else { NEVER }, false, world) {
            return false;
        }
        // A tween whose end is too far away to count still lands on its goal.
        self.each_leg(root, &mut |this, leg| {
            if this.tables[leg].is(LegFlags::INSIDE) && this.tables[leg].length == NEVER {
                this.show(leg, Pose::At(Playback::once(NEVER).within(0, NEVER)), world);
            }
        });
        self.hold_rows(animation);
        self.cap(animation, false);
        self.frame.sweeping = None;
        // Where it has an endless child, only now is it known where it ends, and so where a later control starts.
        if (self.animations[animation].pending == 1 || self.position_of(animation) >= FARTHEST) && !backward {
            self.set_position(animation, control.from);
        }
        self.close_hooks(animation, Status::Completed);
        true
    }

    /// Makes whatever is endless end with its present pass, or go on again.
    pub fn cap(&mut self, animation: Id<Animation>, is_capped: bool) {
        self.each_ring(RingId::root(animation), &mut |this, ring| {
            let ring = &mut this.animations[ring];
            ring.flags.set(RingFlags::CAPPED, is_capped && ring.is(RingFlags::ENDLESS));
        });
    }

    /// Crosses events at the present position in silence, until the ring that has `hook` has turned round.
    fn recross(&mut self, control: &mut Control, hook: Id<Hook>, world: World<'_>) {
        let (animation, root, mut own) = (control.animation, RingId::root(control.animation), None);
        self.each_ring(root, &mut |this, ring| {
            let has_it = this.animations.hooks_from(this.animations[ring].hooks).any(|other| other == hook);
            own = own.or(has_it.then_some(ring));
        });
        let Some(own) = own.filter(|&own| own != root) else { return };
        let (timing, phase) =
            (Timing { zero: 0, backward: control.backward, mirrored: false }, self.animations[own].phase);
        let mut walk = Walk { animation, clock: Clocks::PLAYHEAD, is_silent: true, horizon: i64::MIN, world };
        let (mut next, here) = (self.begin_sweep(control, timing, &mut walk), timing.time(control.from));
        while next.0 <= here && self.animations[own].phase == phase {
            self.cross(root, timing, next, &mut walk);
            next = self.animations.next(root, timing);
        }
        self.land(control, control.from, world);
    }

    /// Sets a timer back by the time that its `Lag` drops, which it has made up by the end of the update.
    fn drop_lag(&mut self, animation: Id<Animation>) {
        let it = &self.animations[animation];
        if let (Some(lag), Status::Running, false) = (self.lag(animation), it.status(), it.is(Flags::BACKWARD)) {
            let late = self.clocks.time_at(it.clock, self.time.target).saturating_sub(self.clocks.time(it.clock));
            self.animations[animation].zero = it.zero.saturating_add(lag.dropped(late, it.ring.playback().period()));
        }
    }
}

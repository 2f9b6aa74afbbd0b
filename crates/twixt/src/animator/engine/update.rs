//! One update: everything that falls due, in order, and then the values for the new time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::crossing::Walk;
use super::{Due, Engine, World};
use crate::animator::callback::{Call, When};
use crate::animator::home::Mut;
use crate::animator::stores::{Animation, Flags, Hook, Id, Phase, RingFlags, RingId, sorted};
use crate::time::NEVER;
use crate::{AnimId, Clock, Span, Status};

/// Rounds of `on_update` in one update. The second is for tweens that the first has started, whose start is drawn too.
const LOOKS: u8 = 2;

/// What an update had to cut short, or found refused since the last one. It is all zeros in ordinary use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the [budget of events](crate::Animator::set_callback_limit) ran out. The next update plays the rest.
    pub cut_short: bool,
    /// How much of the step that is.
    pub carried: Span,
    /// How many chains of callbacks were removed as runaways.
    pub runaways: u32,
    /// How many animations were not played, because they were nested too deeply, their clock was gone, or a setter
    /// played them.
    pub refused: u32,
    /// How many scripts were stopped, because they awaited a foreign future or a replay of them went another way.
    pub failed_scripts: u32,
    /// Whether this call did nothing, because it was made inside a callback.
    pub reentered: bool,
}

impl Report {
    /// Whether there is nothing to report.
    #[must_use]
    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

/// The callback that is running.
#[derive(Clone, Copy)]
pub struct Firing {
    pub id: AnimId,
    pub chain: u32,
    pub clock: Clock,
    pub count: u64,
    pub ending: Option<Status>,
    pub hook: Id<Hook>,
    /// How many requests were waiting when it began.
    #[cfg(feature = "std")]
    pub requests: usize,
}

/// An `Animator`, which callbacks are given, without its type of state.
pub trait Shell: Any {
    fn engine(&mut self) -> Mut<'_>;
}

/// `update` holds a clone during each callback. So an engine that the callback has moved away can tell when that has
/// returned, and `update` can tell that it has been given another. With no atomic counts there is no telling.
#[derive(Clone, Default)]
pub struct Lease(#[cfg(target_has_atomic = "ptr")] alloc::sync::Arc<()>);

impl Lease {
    fn is_held(&self) -> bool {
        #[cfg(target_has_atomic = "ptr")]
        return alloc::sync::Arc::strong_count(&self.0) > 1;
        #[cfg(not(target_has_atomic = "ptr"))]
        true
    }

    /// Whether `engine` is the one that gave it out, and is still in that callback.
    pub fn is_for(&self, engine: &Engine) -> bool {
        #[cfg(target_has_atomic = "ptr")]
        if !alloc::sync::Arc::ptr_eq(&self.0, &engine.lease.0) {
            return false;
        }
        engine.frame.firing.is_some()
    }
}

/// Puts the engine back in order if the game's code panics.
struct Guard<'a>(&'a mut dyn Shell);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.engine().recover();
    }
}

/// What a plain update gives [`update`].
pub fn goes_on(_: World<'_>) -> bool {
    true
}

/// `goes_on` is asked after each callback, while that still counts as running.
pub fn update(
    shell: &mut dyn Shell,
    world: World<'_>,
    step: Span,
    goes_on: &mut dyn FnMut(World<'_>) -> bool,
) -> Report {
    if shell.engine().is_in_callback() {
        return Report { reentered: true, ..Report::default() };
    }
    let guard = Guard(shell);
    let mut next = guard.0.engine().open(world, step);
    while let Some((hook, mut callback, lease)) = next {
        callback.call(world, guard.0);
        let is_wanted = goes_on(world);
        let engine = &mut *guard.0.engine();
        if !is_wanted || !lease.is_for(engine) {
            return Report::default();
        }
        engine.animations.hooks[hook].callback = Some(callback);
        (engine.frame.firing, engine.frame.epoch) = (None, engine.frame.epoch + 1);
        if !engine.frame.unwritten.is_empty() {
            engine.write_unwritten(world);
        }
        next = engine.run(world);
    }
    guard.0.engine().close(world)
}

/// A callback to run, with the hook that it goes back to.
type Turn = (Id<Hook>, Box<dyn Call>, Lease);

impl Engine {
    pub fn is_in_callback(&self) -> bool {
        self.frame.firing.is_some() && self.lease.is_held()
    }

    /// Begins an update, and [runs](Self::run) it.
    fn open(&mut self, world: World<'_>, step: Span) -> Option<Turn> {
        self.recover();
        self.time.target = self.time.target.saturating_add(step.step()).min(NEVER - 1);
        self.budget.renew();
        let (is_brief, frame) = (self.manner().is_brief, &mut self.frame);
        (frame.is_open, frame.is_synced, frame.looks) = (true, is_brief, if is_brief { LOOKS } else { 0 });
        (frame.epoch, frame.opened, frame.horizon, frame.idle_passes) = (frame.epoch + 1, frame.epoch + 1, None, 0);
        frame.unprobed = (!is_brief).then_some(self.clocks.now());
        self.unshake(world);
        #[cfg(feature = "serde")]
        while let Some(leg) = self.unread.pop() {
            if self.is_adder(leg) {
                self.take_back(leg, world);
            } else {
                self.on_track(leg, world, |track, world| track.begin(world, None));
            }
        }
        self.drop_tentative();
        self.plan_roll_call();
        self.check_owners(world);
        for index in 0..if is_brief { 0 } else { self.each_frame.len() } {
            self.animations.find(self.each_frame[index]).into_iter().for_each(|animation| self.wake(animation));
        }
        self.run(world)
    }

    /// Plays on to the next callback, which the caller must run, or else to the end of the update.
    fn run(&mut self, world: World<'_>) -> Option<Turn> {
        loop {
            if let Some(&due) = self.calls.front() {
                if let Some(call) = self.prepare(due, world) {
                    return Some(call);
                }
            } else if !self.step(world) && !self.finish(world) {
                return None;
            }
        }
    }

    /// Takes the first of the calls, unless readying it has changed which that is.
    fn prepare(&mut self, due: Due, world: World<'_>) -> Option<Turn> {
        let Due { animation, hook, ending } = due;
        let Some(hook) = hook else {
            self.calls.pop_front();
            self.review(animation, world);
            return None;
        };
        self.frame.busy = Some(animation);
        if self.animations.hooks[hook].when == When::End || self.has_owners(animation, world) {
            self.frame.busy = None;
            self.write_for(animation, world);
        }
        self.frame.busy = None;
        self.calls.pop_front_if(|first| first.hook == Some(hook))?;
        let (Animation { id, chain, clock, .. }, it) = (&self.animations[animation], &self.animations.hooks[hook]);
        let (clock, count) = (self.clocks.handle(*clock), it.count.saturating_add(1));
        let firing = Firing {
            id: *id,
            chain: *chain,
            clock,
            count,
            ending,
            hook,
            #[cfg(feature = "std")]
            requests: self.controls.len() + self.starts.len(),
        };
        let callback = self.animations.hooks[hook].callback.take()?;
        (self.animations.hooks[hook].count, self.frame.firing, self.frame.horizon) = (count, Some(firing), None);
        Some((hook, callback, self.lease.clone()))
    }

    /// Carries out the next request, or crosses the next events. False if there are none, or the budget is spent.
    fn step(&mut self, world: World<'_>) -> bool {
        self.budget.runaway.take().into_iter().for_each(|chain| self.remove_runaway(chain));
        let next = self.clocks.peek().min(self.frame.roll_call.unwrap_or(NEVER));
        if self.controls.is_empty() && self.starts.is_empty() && next > self.time.target {
            return false;
        } else if self.budget.is_spent() {
            self.frame.report.cut_short = true;
            return false;
        } else if self.frame.unprobed.take().is_some() {
            self.probe(world);
        } else if let Some(control) = self.controls.pop_front_if(|control| control.after <= self.started) {
            self.perform(control, world);
        } else if let Some(animation) = self.starts.pop_front_if(|_| next > self.clocks.now()) {
            // A start has waited for all that was due at this instant already.
            (self.started, self.frame.busy) = (self.started + 1, Some(animation));
            self.start(animation, world);
            self.write_if_brief(animation, world);
        } else if self.frame.roll_call.take_if(|at| *at == next).is_some() {
            self.clocks.move_to(next);
            self.frame.is_synced = false;
            self.call_roll(world);
            self.following.into_iter().for_each(|following| (following.age)(self, world));
        } else {
            self.serve_next(world);
        }
        self.frame.busy = None;
        true
    }

    #[inline]
    fn serve_next(&mut self, world: World<'_>) {
        let before = self.clocks.now();
        let Some((clock, time, id)) = self.clocks.pop() else { return };
        self.frame.is_synced &= self.clocks.now() == before;
        // Firmware has no cache.
        if cfg!(feature = "std") {
            self.frame.prefetched = self.frame.prefetched.checked_sub(1).unwrap_or_else(|| self.prefetch(clock));
        }
        let Some(animation) = self.animations.find(id) else { return };
        let it = &mut self.animations[animation];
        if (it.due, it.clock) == (time, clock) {
            it.due = NEVER;
            // One whose wait in a queue is over begins by its start.
            if !it.is(Flags::STARTING) {
                self.frame.busy = Some(animation);
                self.serve(animation, world);
                self.write_if_brief(animation, world);
            }
        }
    }

    /// Takes an animation as far as it can go at this instant without running a callback.
    pub(super) fn serve(&mut self, animation: Id<Animation>, world: World<'_>) {
        let (root, clock) = (RingId::root(animation), self.animations[animation].clock);
        let (now, mut walk) =
            (self.clocks.time(clock), Walk { animation, clock, is_silent: false, horizon: i64::MIN, world });
        loop {
            let it = &self.animations[animation];
            if it.pending > 0 || it.status() != Status::Running {
                return;
            }
            let (timing, is_finished) = (it.timing(), it.ring.is_finished(it.is(Flags::BACKWARD)));
            let next = self.animations.next(root, timing);
            let time = if is_finished { now } else { next.0 };
            if time > now || !self.calls.is_empty() || self.budget.is_spent() {
                if it.loss.is_some() && it.ring.length == NEVER && time > now {
                    self.end_if_spent(animation);
                }
                return self.enqueue_at(animation, time.max(now));
            }
            if (is_finished || self.is_polled(animation)) && !self.has_owners(animation, walk.world) {
                return;
            } else if is_finished {
                return self.complete_now(animation, walk.world);
            } else if self.animations[animation].is(Flags::UNMEASURED) {
                self.measure(animation, walk.world);
            } else if !self.remeasure(animation, timing, next.1, walk.world) {
                if self.frame.idle_passes > 0 {
                    walk.horizon = self.horizon(animation);
                }
                self.cross(root, timing, next, &mut walk);
            }
        }
    }

    /// The time, on an animation's clock, up to which it may skip passes. Finding that out visits every animation, so
    /// it waits until as many idle passes have paid for it.
    fn horizon(&mut self, animation: Id<Animation>) -> i64 {
        let now = self.clocks.now();
        if self.frame.idle_passes > self.animations.places() + 8
            && self.frame.horizon.is_none_or(|horizon| horizon <= now)
        {
            let running = self.animations.iter().filter(|&it| self.animations[it].status() == Status::Running);
            let instants = running.filter(|&it| !self.animations[it].is(Flags::TENTATIVE)).map(|it| {
                let Animation { clock, ring, .. } = &self.animations[it];
                let timing = self.animations[it].timing();
                let time = if ring.is_finished(timing.backward) {
                    i64::MIN
                } else {
                    self.quiet_until(RingId::root(it), timing)
                };
                if self.clocks.is_frozen(*clock) { NEVER } else { self.clocks.root_time(*clock, time) }
            });
            let is_busy = !self.controls.is_empty() || !self.starts.is_empty();
            let soonest = instants.chain(self.frame.roll_call).fold(self.time.target, i64::min);
            self.frame.horizon = Some(if is_busy { now } else { soonest });
            self.frame.idle_passes = 1;
        }
        let (it, horizon) = (&self.animations[animation], self.frame.horizon.filter(|&horizon| horizon >= now));
        horizon.map_or(i64::MIN, |horizon| {
            let own = self.quiet_until(RingId::root(animation), it.timing());
            self.clocks.time_at(it.clock, now.max(horizon - 1)).min(own)
        })
    }

    /// Puts a running animation in its clock's queue, for its next event.
    pub fn enqueue(&mut self, animation: Id<Animation>) {
        let it = &self.animations[animation];
        let is_finished = it.ring.is_finished(it.is(Flags::BACKWARD));
        let time = if is_finished { i64::MIN } else { self.animations.next(RingId::root(animation), it.timing()).0 };
        self.enqueue_at(animation, time.max(self.clocks.time(it.clock)));
    }

    /// An entry that is too early will do, as it is put back when it comes up.
    #[inline]
    fn enqueue_at(&mut self, animation: Id<Animation>, time: i64) {
        let (it, most) = (&self.animations[animation], 2 * self.animations.len() + 64);
        if time < it.due {
            let is_live = |time, id| self.animations.find(id).is_some_and(|other| self.animations[other].due == time);
            self.clocks.push(it.clock, time, it.id, most, &is_live);
            self.animations[animation].due = time;
        }
    }

    /// Writes the values for the end of the update. True if that has left more to do.
    fn finish(&mut self, world: World<'_>) -> bool {
        if !self.frame.report.cut_short && self.clocks.now() != self.time.target {
            self.clocks.move_to(self.time.target);
            self.frame.is_synced = false;
        }
        if self.release_new() {
            return true;
        } else if !self.manner().is_brief {
            self.write_all(world);
        }
        let has_requests = !self.controls.is_empty() && !self.frame.report.cut_short;
        if let Some(start) = self.frame.unprobed.take().filter(|_| has_requests) {
            // Targets were lost at the start of the update, so it is played again from there.
            self.clocks.move_to(start);
            self.frame.is_synced = false;
        } else if !has_requests && self.frame.looks < LOOKS {
            self.call_updates();
        }
        has_requests || !self.calls.is_empty()
    }

    /// Makes due the `on_update` of all that is under way.
    #[inline]
    fn call_updates(&mut self) {
        let is_first = self.frame.looks == 0;
        if is_first {
            self.each_frame.retain(|&id| self.animations.find(id).is_some());
            self.frame.looked = 0;
        }
        self.frame.looks += 1;
        for index in core::mem::replace(&mut self.frame.looked, self.each_frame.len())..self.each_frame.len() {
            let Some(animation) = self.animations.find(self.each_frame[index]) else { continue };
            let it = &self.animations[animation];
            let is_running = it.status() == Status::Running && it.pending == 0 && !self.clocks.is_frozen(it.clock);
            if it.is(Flags::READY) && is_first {
                // A timer's only `on_update` looks at its condition.
                self.call(RingId::root(animation), When::Update, None);
            } else if is_running && it.lag.is_none() && (is_first || it.ring.is(RingFlags::MOVES)) {
                self.call_update(RingId::root(animation));
            }
        }
    }

    fn call_update(&mut self, id: RingId) {
        let ring = &self.animations[id];
        if ring.is_under_way() && ring.leg.is_none_or(|leg| self.tables[leg].loss().is_none()) {
            self.call(id, When::Update, None);
            let open = self.animations.open_rings(id).map(|inner| (self.animations.inner[inner].rank, inner));
            sorted(open.collect::<Vec<_>>()).into_iter().for_each(|(_, inner)| self.call_update(RingId::of(inner)));
        }
    }

    /// Lets an animation's loops that take no time make one more pass.
    fn wake(&mut self, animation: Id<Animation>) {
        let (it, mut is_woken) = (&self.animations[animation], false);
        if it.status() == Status::Running && (it.ring.open.is_some() || it.ring.playback().spins()) {
            self.each_ring(RingId::root(animation), &mut |this, ring| {
                let ring = &mut this.animations[ring];
                if ring.playback().spins() && ring.phase == Phase::After {
                    (ring.flags, is_woken) = (ring.flags | RingFlags::AWAKE, true);
                }
            });
        }
        if is_woken {
            self.reschedule(animation);
        }
    }

    fn close(&mut self, world: World<'_>) -> Report {
        self.lay_adders(world);
        if !self.manner().leaves_shakes {
            self.shake(world);
        }
        self.frame.is_open = false;
        self.end_manner();
        self.tidy();
        let carried = Span(self.time.target - self.clocks.now());
        Report { carried, ..core::mem::take(&mut self.frame.report) }
    }

    /// For an update that will not go on: after a panic, or in an engine that a callback has cloned or moved. It stops
    /// what was being run, and leaves the rest of the step for the next update.
    #[inline]
    pub fn recover(&mut self) {
        if core::mem::take(&mut self.frame.is_open) {
            self.stop_culprits();
        }
    }
}

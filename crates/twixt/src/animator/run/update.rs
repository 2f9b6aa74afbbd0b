//! One update: everything that falls due, in order, and then the values for the new time.

use super::MAX_CALL_LIMIT;
use crate::animator::agenda::{Command, Op};
use crate::animator::animations::Flags;
use crate::animator::schedule::{ClockId, Due, Queue};
use crate::animator::storage::{Slot, Sort};
use crate::animator::timeline::Timeline;
use crate::animator::tracks::TableId;
use crate::time::Instant;
use crate::{AnimId, Animator, Span, Status};

/// What an update had to cut short, or found refused since the last one. It is all zeros in ordinary use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many animations went past the [callback limit](Animator::set_callback_limit), and had the rest merged.
    pub merged: u32,
    /// How many starts and controls, from a chain of callbacks that went past the limit, wait for the next update.
    pub deferred: u32,
    /// How many animations were not played, because they were nested too deeply or their clock was gone.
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

/// `update` holds a clone while it runs. So an animator that a callback has moved away can tell when that has returned.
#[derive(Clone, Default)]
pub struct Lease(#[cfg(target_has_atomic = "ptr")] alloc::sync::Arc<()>);

#[cfg(target_has_atomic = "ptr")]
impl Lease {
    fn is_held(&self) -> bool {
        alloc::sync::Arc::strong_count(&self.0) > 1
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn address(&self) -> usize {
        alloc::sync::Arc::as_ptr(&self.0).addr()
    }
}

/// With no atomic counts there is no telling.
#[cfg(not(target_has_atomic = "ptr"))]
impl Lease {
    fn is_held(&self) -> bool {
        true
    }

    pub fn address(&self) -> usize {
        0
    }
}

/// Puts the animator back in order if the game's code panics.
struct Guard<'a, W: 'static>(&'a mut Animator<W>, #[allow(dead_code, reason = "it is only held")] Lease);

impl<W> Drop for Guard<'_, W> {
    fn drop(&mut self) {
        self.0.abandon_update();
    }
}

#[cfg_attr(feature = "std", inline(always))]
fn warm(ends: &[(i64, AnimId)], read: impl Fn(Slot) -> u32) {
    core::hint::black_box(ends.iter().fold(0, |sum, end| sum ^ read(end.1.slot)));
}

impl<W> Animator<W> {
    /// Advances time by `step`, runs the callbacks that fall due, and writes every moving value to `world`.
    ///
    /// Call it once a frame. A step that is negative or over a year counts as zero, as does `secs(f32::NAN)`.
    ///
    /// If a callback or a setter panics, its animation is stopped, and the next update makes up the rest of this step.
    pub fn update(&mut self, world: &mut W, step: Span) -> Report {
        if self.agenda.is_open() && self.run.lease.is_held() {
            return Report { reentered: true, ..Report::default() };
        }
        self.abandon_update();
        self.agenda.open();
        self.schedule.open(step.step());
        self.run.chains.open();
        self.run.moment = self.run.moment.wrapping_add(1);
        self.animations.open(|chain| _ = self.run.chains.carry(chain, false));
        let lease = self.run.lease.clone();
        Guard(self, lease).0.run_step(world)
    }

    /// Sets how many callbacks one animation, or one chain of callbacks that start each other, may run in an update.
    /// The default is 10,000, and it is clamped to between 1 and 10,000,000.
    ///
    /// An animation's further firings merge into one call of each callback, where [`Cx::merged`](crate::Cx::merged) says how many it
    /// stands for. A chain goes on in the next update.
    pub fn set_callback_limit(&mut self, limit: u32) {
        self.run.call_limit = limit.clamp(1, MAX_CALL_LIMIT);
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn run_step(&mut self, world: &mut W) -> Report {
        self.unshake(world);
        self.drop_orphans(world);
        if self.run.host.is_brief {
            self.serve_requests(world)
        } else {
            self.run_frame(world)
        }
        if self.agenda.is_open() {
            self.overlay(world);
        }
        let report = self.close_update();
        self.tidy(false);
        report
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn run_frame(&mut self, world: &mut W) {
        for at in (0..self.animations.works().len()).rev() {
            let work = &self.animations.works()[at];
            if let (true, root) = (work.spins, work.root) {
                self.animations.steer(root, |head| head.wake());
                self.review(root);
            }
        }
        self.run_events(world);
        // A callback can replace the whole animator.
        if self.agenda.is_open() {
            self.show_all(world);
            self.issue_updates();
            if self.agenda.has_issued() {
                self.run_events(world);
            }
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn close_update(&mut self) -> Report {
        self.schedule.close();
        self.animations.close(|chain| self.run.chains.is_flooded(chain));
        self.run.report.deferred = self.agenda.close().try_into().unwrap_or(u32::MAX);
        core::mem::take(&mut self.run.report)
    }

    pub(super) fn run_events(&mut self, world: &mut W) {
        while self.agenda.is_open() {
            self.run.busy = AnimId::default();
            if let Some(command) = self.agenda.next_urgent() {
                self.obey(world, command);
                continue;
            }
            let due = self.schedule.peek();
            let rival = due.filter(|&(time, _)| time <= self.schedule.now()).map(|(_, serial)| serial);
            if self.agenda.peek().is_some_and(|start| rival.is_none_or(|rival| start < rival)) {
                match self.agenda.pop() {
                    Some(Command::Start(series)) => self.start(world, series.first(), rival.is_none()),
                    command => command.into_iter().for_each(|command| self.obey(world, command)),
                }
            } else if let Some((time, _)) = due {
                self.advance_to(time);
                match self.schedule.pop() {
                    Some(due) if due.serial == 0 => self.scan(due),
                    Some(due) => self.rouse(world, due),
                    None => {}
                }
            } else {
                self.advance_to(self.schedule.target());
                let Some(id) = self.run.owing.pop() else { return };
                self.animations.find(id).into_iter().for_each(|root| self.pay_debts(root, false));
            }
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn advance_to(&mut self, time: Instant) {
        if self.schedule.advance_to(time) {
            (self.run.moment, self.run.is_synced) = (self.run.moment.wrapping_add(1), false);
        }
    }

    #[inline]
    fn obey(&mut self, world: &mut W, command: Command) {
        let op = self.agenda.op_of(command);
        if let (Command::Control(at), Some((id, _))) = (command, op) {
            let work = self.animations.find(id).and_then(|root| self.animations.work_mut(root));
            self.agenda.retire(at, work.map(|work| &mut work.backlog));
        }
        self.unpark(world);
        match op {
            Some((id, op)) => self.perform(world, id, op),
            None if self.run.stopped.is_empty() => {}
            None => self.show_clocks(world, false),
        }
    }

    /// With `is_alone`, nothing else is due at this instant, so it need not queue for its turn.
    #[cfg_attr(feature = "std", inline(always))]
    fn start(&mut self, world: &mut W, id: AnimId, is_alone: bool) {
        let Some(root) = self.animations.find(id) else { return };
        if self.is_tentative(root) && !self.confirm(world, root) {
            return;
        }
        self.animations.set(root, Flags::STARTING, false);
        if self.postpone(world, root, Op::Hold) {
            return;
        }
        let clock = self.clock_of(root);
        if self.schedule.is_frozen(clock) {
            self.stall(root, true);
            self.review(root);
        } else if self.animations.course(root).is_none() {
            self.run.busy = id;
            self.begin_row(world, root);
        } else if let Some(wake) =
            self.wake(root).filter(|wake| is_alone && wake.time <= self.schedule.time(clock) && self.is_settled(root))
        {
            self.step(world, root, wake);
        } else {
            self.stall(root, false);
            self.review(root);
        }
    }

    /// Takes the animation that an entry is for through its events, if they are still due then.
    #[cfg_attr(feature = "std", inline(always))]
    fn rouse(&mut self, world: &mut W, Due { time, serial, index }: Due) {
        if let Some(root) = self.animations.find(AnimId { serial, slot: Slot(index) })
            && !self.relay(world, root, time)
            && let Some(wake) = self.wake(root).filter(|wake| wake.time == time)
        {
            self.step(world, root, wake);
        }
    }

    /// Queues the ends of a table's rows that this update reaches.
    fn scan(&mut self, Due { time, index, .. }: Due) {
        let table = TableId(index);
        let Some(clock) =
            self.tracks.next_scan(table).filter(|scan| scan.1 == time).and_then(|scan| self.schedule.find(scan.0))
        else {
            return;
        };
        let mut ends = core::mem::take(&mut self.run.scratch.ends);
        let now = self.schedule.time(clock);
        self.tracks.scan(table, now, self.schedule.final_time(clock), &mut ends);
        // Each end touches a dozen cold cache lines, one after another. In short loops, the reads for many overlap.
        warm(&ends, |slot| u32::from(self.claims.holds(slot)) ^ u32::from(self.tracks.is_moving(slot)));
        warm(&ends, |slot| self.callbacks.prefetch(slot));
        ends.iter_mut().for_each(|(_, id)| *id = self.animations.id(self.animations.node_at(id.slot).root));
        warm(&ends, |root| self.animations.course(root).map_or(0, |course| course.root.start as u32));
        warm(&ends, |root| self.animations.timeline(root).map_or(0, Timeline::len));
        warm(&ends, |root| self.animations.timeline(root).map_or(0, Timeline::prefetch));
        ends.order_by(|&(left, id)| i128::from(left) << 64 | i128::from(id.serial));
        let dues =
            ends.drain(..).map(|(left, id)| Due { time: now + i128::from(left), serial: id.serial, index: id.slot.0 });
        self.schedule.push_sorted(clock, dues);
        self.run.scratch.ends = ends;
        self.plan_scan(table);
    }

    pub(super) fn plan_scan(&mut self, table: TableId) {
        if let Some((clock, time)) =
            self.tracks.next_scan(table).and_then(|(clock, time)| Some((self.schedule.find(clock)?, time)))
        {
            self.enqueue(clock, Due { time, serial: 0, index: table.0 });
        }
    }

    #[inline]
    pub(super) fn enqueue(&mut self, clock: ClockId, due: Due) {
        if self.schedule.push(clock, due) {
            self.sweep(clock);
        }
    }

    /// Takes the entries that are no longer live out of a clock's queue.
    #[cold]
    pub(super) fn sweep(&mut self, clock: ClockId) {
        let mut queue = self.schedule.replace_queue(clock, Queue::default());
        queue.sweep(|due| match due.serial {
            0 => self.tracks.next_scan(TableId(due.index)).is_some_and(|scan| scan.1 == { due.time }),
            serial => {
                let root = self.animations.find(AnimId { serial, slot: Slot(due.index) });
                root.and_then(|root| self.wake(root)).is_some_and(|wake| wake.time == { due.time })
            }
        });
        self.schedule.replace_queue(clock, queue);
    }

    /// For an update that will not go on: after a panic, or in an animator that a callback has cloned or moved.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn abandon_update(&mut self) {
        if self.agenda.is_open() {
            self.recover();
        }
    }

    /// Stops the animation that was being run, and leaves the rest of the step for the next update.
    #[cold]
    fn recover(&mut self) {
        let row = self.tracks.take_culprit().map(|slot| self.animations.id(self.animations.node_at(slot).root));
        let firing = self.run.firing.take().map(|firing| firing.id);
        let (culprit, is_callback) = (row.or(firing).unwrap_or(self.run.busy), row.is_none() && firing.is_some());
        self.run.scratch.lost.clear();
        self.run.host = Default::default();
        // What a panic has cut short is no longer waited for.
        let suspects = [Some(culprit), firing, Some(self.run.busy)];
        for id in suspects.into_iter().flatten() {
            let Some(root) = self.animations.find(id) else { continue };
            if self.is_tentative(root) {
                self.free(root);
                continue;
            }
            // Looking for them may be what panicked.
            self.owners.remove(root);
            let pending = self
                .agenda
                .commands()
                .filter(|&command| self.agenda.op_of(command).is_some_and(|op| op.0 == id))
                .count();
            let work = self.animations.need_work(root);
            (work.pending, work.is_rushing, work.owes_end) = (pending as u32, false, false);
            if self.animations.status(root).is_active() {
                self.end(root, Status::Stopped);
            }
            self.each_active(root, false, |this, node| {
                // These hold nothing, so only this keeps their ending from writing, and panicking, again.
                if !is_callback && this.animations.is(node.slot, Flags::TRACK) && !this.is_claimant(node.slot) {
                    this.quieten(node, Status::Stopped);
                }
                this.release(node);
            });
            self.review(root);
        }
        self.run.report = self.close_update();
    }
}

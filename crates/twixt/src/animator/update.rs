//! One update: everything that falls due, in order, and then the values for the new time.

use super::agenda::{Command, Next};
use super::lanes::Column;
use super::players::Players;
use super::queue::Due;
use super::slots::{Kind, NONE, Phase, Slots, flag};
use super::{AnimId, Animator};
use crate::Span;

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

/// Puts the animator back in order if a callback panics.
struct Guard<'a, W: 'static>(&'a mut Animator<W>);

impl<W> Drop for Guard<'_, W> {
    fn drop(&mut self) {
        self.0.abandon_update();
    }
}

impl<W> Animator<W> {
    /// Advances time by `step`, runs the callbacks that fall due, and writes every moving value to `world`.
    ///
    /// Call it once a frame. A step that is negative or over a year counts as zero, as does `secs(f32::NAN)`.
    ///
    /// If a callback panics, its animation is stopped, and the next update makes up the rest of this step.
    pub fn update(&mut self, world: &mut W, step: Span) -> Report {
        if self.agenda.updating {
            return Report { reentered: true, ..Report::default() };
        }
        self.agenda.open();
        self.clocks.open(self.clocks.target + i128::from(step.step()));
        let guard = Guard(self);
        guard.0.run(world)
    }

    #[inline]
    fn run(&mut self, world: &mut W) -> Report {
        self.unshake(world);
        while let Some(id) = self.resting.pop() {
            if let Some(index) = self.player_of(id) {
                self.players[index].head.wake();
                self.review(index);
            }
        }
        self.run_events(world);
        // A callback can replace the whole animator.
        if self.agenda.updating {
            self.show_all(world);
            self.issue_updates();
            if self.agenda.has_issued() {
                self.run_events(world);
            }
        }
        if self.agenda.updating {
            self.overlay(world);
        }
        self.close_update()
    }

    #[inline]
    fn close_update(&mut self) -> Report {
        self.clocks.close();
        self.report.deferred = self.agenda.close().try_into().unwrap_or(u32::MAX);
        core::mem::take(&mut self.report)
    }

    fn run_events(&mut self, world: &mut W) {
        while self.agenda.updating {
            self.busy = AnimId::default();
            if let Some(command) = self.agenda.next_urgent() {
                self.obey(world, command);
                continue;
            }
            let (due, now) = (self.clocks.peek(), self.clocks.now);
            let start = self.agenda.peek().map(|slot| if slot == NONE { u64::MAX } else { self.slots[slot].serial });
            if start.is_some_and(|start| due.is_none_or(|(time, serial)| time > now || start < serial)) {
                match self.agenda.pop() {
                    Some(Next::Start(slot)) => self.start(world, slot),
                    Some(Next::Command(command)) => self.obey(world, command),
                    None => {}
                }
            } else if let Some((time, _)) = due {
                self.advance_to(time);
                if let Some(due) =
                    self.clocks.pop().filter(|due| is_live(due, &self.slots, &self.players, &self.columns))
                {
                    self.handle(world, due);
                }
            } else {
                self.advance_to(self.clocks.target);
                let Some(id) = self.owing.pop() else { return };
                if let Some(index) = self.player_of(id) {
                    self.pay_debts(index, false);
                }
            }
        }
    }

    #[inline]
    fn advance_to(&mut self, time: crate::time::Instant) {
        if time > self.clocks.now {
            (self.clocks.now, self.synced) = (time, false);
        }
    }

    fn obey(&mut self, world: &mut W, command: Command) {
        let op = self.agenda.op_of(command);
        if let (Command::Control(at), Some((id, _))) = (command, op) {
            let backlog = self.player_of(id).map(|index| &mut self.players[index].state.backlog);
            self.agenda.backlogs.remove(at, backlog);
        }
        self.unpark(world);
        match op {
            Some((id, op)) => {
                self.busy = id;
                self.perform(world, id, op);
            }
            None => self.show_clocks(world, false),
        }
    }

    #[inline]
    fn start(&mut self, world: &mut W, slot: u32) {
        self.slots[slot].flags &= !flag::STARTING;
        let entry = self.slots[slot];
        match entry.kind {
            Kind::Lane(_) => {
                let clock = self.lane(slot).0.clock;
                if self.clocks.is_frozen(clock) {
                    self.schedule(clock, Due { time: self.clocks.time(clock), serial: entry.serial, index: slot });
                    self.supersede(slot);
                } else {
                    self.busy = AnimId { serial: entry.serial, slot };
                    self.begin_lane(world, slot);
                }
            }
            Kind::Player => {
                if self.clocks.is_frozen(self.players[entry.row].state.clock) {
                    self.supersede(slot);
                }
                self.review(entry.row);
            }
            _ => self.slots.remove(slot),
        }
    }

    #[inline]
    fn handle(&mut self, world: &mut W, due: Due) {
        if due.serial == 0 {
            return self.scan(due.index as u16, due.time);
        }
        self.busy = AnimId { serial: due.serial, slot: due.index };
        let entry = self.slots[due.index];
        if entry.kind == Kind::Player {
            return self.step(world, entry.row);
        }
        self.unpark(world);
        // Catching up may have replaced it.
        match self.slot_of(self.busy).map(|slot| self.slots[slot].kind) {
            Some(Kind::Lane(Phase::Waiting)) => self.begin_lane(world, due.index),
            Some(Kind::Lane(_)) => self.end_lane(world, due.index),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn schedule(&mut self, clock: u32, due: Due) {
        self.clocks.schedule(clock, due, |due| is_live(due, &self.slots, &self.players, &self.columns));
    }

    /// For an update that will not go on, after a panic or in a clone that a callback made.
    #[inline]
    pub(super) fn abandon_update(&mut self) {
        if self.agenda.updating {
            self.recover();
        }
    }

    /// Stops the animation that was being run, and leaves the rest of the step for the next update.
    #[cold]
    fn recover(&mut self) {
        let culprit = self.firing.take().map_or(self.busy, |firing| firing.id);
        self.lost.clear();
        if let Some(slot) = self.slot_of(culprit) {
            let index = self.inflate(slot);
            if let Some(index) = self.player_of(culprit).filter(|&found| found == index) {
                let pending = self.agenda.count_for(culprit) as u32;
                let state = &mut self.players[index].state;
                (state.pending, state.rushing, state.wake, state.home) = (pending, false, None, None);
                if state.status.is_active() {
                    self.end(index, crate::Status::Stopped);
                }
                self.release_all(index);
                self.review(index);
            }
        }
        self.report = self.close_update();
    }
}

#[inline]
fn is_live<W>(due: &Due, slots: &Slots, players: &Players<W>, columns: &[Column<W>]) -> bool {
    if due.serial == 0 {
        return columns[due.index as usize].next_scan == Some(due.time);
    }
    let slot = &slots[due.index];
    slot.serial == due.serial
        && match slot.kind {
            Kind::Player => players[slot.row].state.wake == Some(due.time),
            Kind::Lane(Phase::Waiting) => true,
            Kind::Lane(_) => columns[usize::from(slot.home)].end(slot.row as usize, due.time) == due.time,
            _ => false,
        }
}

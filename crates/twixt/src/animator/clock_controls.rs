//! Making, pausing and removing clocks.

use alloc::vec::Vec;

use super::agenda::Command;
use super::slots::NONE;
use super::{Animator, Clock};
use crate::time::{Instant, Speed};

impl<W> Animator<W> {
    /// A clock beside [`Clock::MAIN`], which goes on when that is paused or slowed.
    #[must_use]
    pub fn new_clock(&mut self) -> Clock {
        self.new_clock_in(Clock::ROOT)
    }

    /// A clock that runs on `parent`'s time. If `parent` was removed, or is 64 deep already, the new clock is as one
    /// that was removed.
    #[must_use]
    pub fn new_clock_in(&mut self, parent: Clock) -> Clock {
        self.clocks.find(parent).map_or(Clock::DEAD, |parent| self.clocks.add(parent))
    }

    /// Pauses or resumes a clock, and with it everything that runs on it. It is fine to call this every frame. False
    /// for [`Clock::ROOT`], and for a clock that was removed.
    pub fn set_paused(&mut self, clock: Clock, paused: bool) -> bool {
        self.set_rate(clock, None, Some(paused))
    }

    pub(super) fn set_rate(&mut self, clock: Clock, speed: Option<Speed>, paused: Option<bool>) -> bool {
        let Some(clock) = self.clocks.find(clock).filter(|_| clock != Clock::ROOT) else { return false };
        let (state, was_frozen) = (&self.clocks[clock], self.clocks.is_frozen(clock));
        let has_stopped = self.clocks.set_rate(clock, speed.unwrap_or(state.speed), paused.unwrap_or(state.paused));
        if has_stopped && !was_frozen && !self.synced {
            self.stopped.push(clock);
            self.agenda.issue(Command::ShowStopped, false);
        }
        true
    }

    /// Removes a clock, the clocks inside it, and every animation on them. False for [`Clock::ROOT`], [`Clock::MAIN`]
    /// and a clock that was removed.
    pub fn remove_clock(&mut self, clock: Clock) -> bool {
        let Some(top) = self.clocks.find(clock).filter(|_| clock != Clock::ROOT && clock != Clock::MAIN) else {
            return false;
        };
        let doomed: Vec<bool> = (0..self.clocks.all.len() as u32)
            .map(|clock| self.clocks.lineage(clock).any(|above| above == top))
            .collect();
        let mut chosen = core::mem::take(&mut self.chosen);
        for column in self.columns.iter_mut().filter(|column| doomed[column.clock as usize]) {
            (column.horizon, column.next_scan) = (Instant::MIN, None);
        }
        let lanes = self.columns.iter().filter(|column| doomed[column.clock as usize]).flat_map(|column| &column.slots);
        chosen.extend(lanes.map(|&slot| (self.animation_of(slot), None)));
        chosen.extend(
            self.players
                .iter()
                .filter(|player| doomed[player.state.clock as usize])
                .map(|player| (player.state.id, None)),
        );
        self.for_each_chosen(chosen, |this, id, _| {
            this.remove(id);
            // What is left has ended and has callbacks to run, for which it needs some clock.
            if let Some(slot) = this.slot_of(id) {
                let player = this.inflate(slot);
                let was_listed = this.players[player].state.listed_at != NONE;
                this.set_listed(player, false);
                let elapsed = this.players[player].elapsed(this.clocks.time(this.players[player].state.clock));
                (this.players[player].state.clock, this.players[player].state.home) = (0, None);
                this.alter(player, Some(elapsed), |state| state.wake = None);
                this.set_listed(player, was_listed);
            }
            true
        });
        (0..).zip(doomed).filter(|clock| clock.1).for_each(|(clock, _)| self.clocks.remove(clock));
        true
    }

    /// Whether [`set_paused`](Self::set_paused) has paused this very clock.
    #[must_use]
    pub fn is_paused(&self, clock: Clock) -> bool {
        self.clocks.find(clock).is_some_and(|clock| self.clocks[clock].paused)
    }
}

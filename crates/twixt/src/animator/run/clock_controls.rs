//! Making, pausing and removing clocks.

use crate::animator::agenda::Command;
use crate::animator::schedule::Setting;
use crate::time::Speed;
use crate::{Animator, Clock};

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
        self.schedule.find(parent).map_or(Clock::DEAD, |parent| self.schedule.add(parent))
    }

    /// Pauses or resumes a clock, and with it everything that runs on it. It is fine to call this every frame. False
    /// for [`Clock::ROOT`], and for a clock that was removed.
    pub fn set_paused(&mut self, clock: Clock, paused: bool) -> bool {
        self.set_rate(clock, None, Some(paused))
    }

    pub(super) fn set_rate(&mut self, clock: Clock, speed: Option<Speed>, paused: Option<bool>) -> bool {
        let Some(clock) = self.schedule.find(clock).filter(|_| clock != Clock::ROOT) else { return false };
        let (old, was_frozen) = (self.schedule.setting(clock), self.schedule.is_frozen(clock));
        self.schedule
            .set(clock, Setting { speed: speed.unwrap_or(old.speed), paused: paused.unwrap_or(old.paused), ..old });
        if self.schedule.is_frozen(clock) && !was_frozen && !self.run.is_synced {
            self.run.stopped.push(clock);
            self.agenda.issue(Command::ShowStopped, false);
        }
        true
    }

    /// Removes a clock, the clocks inside it, and every animation on them. False for [`Clock::ROOT`], [`Clock::MAIN`]
    /// and a clock that was removed.
    pub fn remove_clock(&mut self, clock: Clock) -> bool {
        let Some(top) = self.schedule.find(clock).filter(|_| clock != Clock::ROOT && clock != Clock::MAIN) else {
            return false;
        };
        let (doomed, mut chosen) = (self.schedule.subtree(top), core::mem::take(&mut self.run.scratch.chosen));
        for &clock in &doomed {
            chosen.extend(
                self.animations.near_clock(clock).filter(|id| self.clock_of(id.slot) == clock).map(|id| (id, None)),
            );
        }
        self.for_each_chosen(chosen, |this, id, _| {
            this.remove(id);
            // What is left has ended and has callbacks to run, for which it needs some clock.
            if let Some(root) = this.animations.find(id) {
                this.alter(root, |_| {});
                this.animations.move_to_root_clock(root);
            }
            true
        });
        self.run.clocks_removed += doomed.len();
        doomed.into_iter().rev().for_each(|clock| self.schedule.remove(clock));
        true
    }

    /// Whether [`set_paused`](Self::set_paused) has paused this very clock.
    #[must_use]
    pub fn is_paused(&self, clock: Clock) -> bool {
        self.schedule.find(clock).is_some_and(|clock| self.schedule.setting(clock).paused)
    }
}

//! Getting through many passes at once: for seeks, `complete`, and long steps over short loops.
//!
//! An event is *routine* if its node has gone round twice in this run and nobody is listening. Start values have been
//! read and claims made by then, so passes made of such events can be left out, up to the next *notable* one.

use core::cmp::Reverse;

use super::playhead::{Event, Playhead};
use crate::time::Playback;

const CROSSINGS_IN_TWO_LAPS: u8 = 4;

impl Playhead {
    pub fn begin_run(&mut self) {
        self.run = self.run.wrapping_add(1);
        self.dull_until = i64::MIN;
    }

    /// Whether nothing new or heard happens in the node's passes. `muted` means that callbacks are not being run.
    #[inline]
    fn is_dull(&self, node: u32, muted: bool) -> bool {
        let cue = self.cue(node);
        cue.run == self.run && cue.crossings >= CROSSINGS_IN_TWO_LAPS && (muted || !cue.loud)
    }

    fn has_notable_ends(&self, node: u32, muted: bool) -> bool {
        node == 0 || self.cue(node).has_hooks && !muted
    }

    #[inline]
    pub fn next_is_routine(&self, muted: bool) -> bool {
        self.next().is_some_and(|(.., node)| {
            let cue = self.cue(node);
            let leaves = cue.stage == if self.advances(node) { cue.last_stage() - 1 } else { 1 };
            self.is_dull(node, muted) && !(self.has_notable_ends(node, muted) && (leaves || !cue.is_active()))
        })
    }

    /// The travel of the first notable event.
    pub fn next_notable(&self, muted: bool) -> i64 {
        let notable = |&Reverse((travel, _, node)): &Reverse<Event>| match self.has_notable_ends(node, muted) {
            _ if !self.is_dull(node, muted) => travel,
            true if self.cue(node).is_active() => self.travel_to_exit(node),
            true => travel,
            false => i64::MAX,
        };
        self.events.iter().map(notable).min().unwrap_or(i64::MAX)
    }

    /// Leaves out passes of a node that has just ended one, keeping a whole one before `limit`. Returns how many.
    pub(super) fn leap(&mut self, node: u32, limit: i64, muted: bool) -> u64 {
        let (cue, forward) = (*self.cue(node), self.advances(node));
        if !cue.is_active() || cue.is_in_pass() || !self.is_dull(node, muted) {
            return 0;
        }
        let mut passes = if forward { cue.last_stage() - cue.stage } else { cue.stage } / 2;
        if cue.playback().period() > 0 {
            let here = self.travel(self.time);
            if here > self.dull_until {
                self.dull_until = self.next_notable(muted);
            }
            let room = i128::from(limit.min(self.dull_until)) - i128::from(here);
            if limit.min(self.dull_until) < i64::MAX {
                passes = passes.min((room.max(0) / i128::from(cue.playback().period())) as u64);
            }
        } else if forward && cue.playback().spins() {
            return 0;
        }
        // An even number, so that a yoyo faces the same way.
        let skipped = passes.saturating_sub(1) & !1;
        self.cues[node as usize].stage = if forward { cue.stage + 2 * skipped } else { cue.stage - 2 * skipped };
        skipped
    }

    /// Makes the current pass the last, for every endless node.
    pub fn cap(&mut self) {
        for node in 0..self.cues.len() as u32 {
            let cue = *self.cue(node);
            if cue.playback().is_endless() {
                let pass = if cue.is_active() { self.position(node, self.time).pass } else { 0 };
                let cue = &mut self.cues[node as usize];
                cue.lap_is_told = cue.is_active() && !cue.is_in_pass();
                cue.stage -= u64::from(cue.lap_is_told);
                (cue.outline.playback.passes, cue.capped) = (pass + 1, true);
            }
        }
        self.reschedule();
    }

    /// Makes capped nodes endless again.
    pub fn uncap(&mut self) {
        let mut any = false;
        for cue in self.cues.iter_mut().filter(|cue| cue.capped) {
            (cue.outline.playback.passes, cue.capped, any) = (Playback::ENDLESS, false, true);
            if !cue.has_laps {
                cue.stage = cue.stage.min(1);
            }
        }
        if any {
            self.reschedule();
        }
    }
}

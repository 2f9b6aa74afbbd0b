//! Getting through many passes at once: for seeks, `complete`, and long steps over short loops.
//!
//! An event is *routine* if its node has gone round twice in this run and nobody is listening. Start values have been
//! read and claims made by then, so passes made of such events can be left out, up to the next *notable* one.

use core::cmp::Reverse;

use super::playhead::{Crossing, Event, Playhead};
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
        // The end of a child that plays only once can leave an endless timeline with nothing to do.
        let plays_once = self.cue(node).parent == 0 && self.cue(0).playback().passes == 1;
        node == 0 || plays_once || self.cue(node).has_hooks && !muted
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
    pub(super) fn leap(&mut self, Crossing { node, travel: here, .. }: Crossing, limit: i64, muted: bool) -> u64 {
        let (cue, forward) = (*self.cue(node), self.advances(node));
        if !cue.is_active() || cue.is_in_pass() || !self.is_dull(node, muted) {
            return 0;
        }
        if forward && !self.reversed && cue.playback().spins() {
            return 0;
        }
        if here > self.dull_until {
            self.dull_until = self.next_notable(muted);
        }
        // A search and not a division, because passes can take no time, and times can saturate.
        let end_of = |passes: u64| if forward { cue.stage + 2 * passes - 1 } else { cue.stage - 2 * passes };
        let (mut passes, mut most) = (0, if forward { cue.last_stage() - cue.stage } else { cue.stage } / 2);
        while passes < most {
            let middle = most - (most - passes) / 2;
            if self.travel_to(node, end_of(middle)) <= limit.min(self.dull_until) {
                passes = middle;
            } else {
                most = middle - 1;
            }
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

    /// Makes capped nodes endless again. If there were any, the stages no longer agree, and it must be rewound.
    pub fn uncap(&mut self) -> bool {
        let capped = self.cues.iter_mut().filter(|cue| cue.capped);
        capped
            .map(|cue| (cue.outline.playback.passes, cue.capped, cue.lap_is_told) = (Playback::ENDLESS, false, false))
            .count()
            > 0
    }
}

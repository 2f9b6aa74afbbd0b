//! Getting through many passes at once: for seeks, `complete`, and long steps over short loops.
//!
//! An event is *routine* if its node has gone round twice in this run and nobody is listening. Start values have been
//! read and claims made by then, so passes made of such events can be left out, up to the next *notable* one.
//! `muted` means that callbacks are not being run.

use core::ops::Deref;

use super::{Crossing, Event, Playhead, Timeline, Traits};
use crate::animator::storage::NONE;
use crate::time::Playback;

const CROSSINGS_IN_TWO_LAPS: u8 = 4;

impl<T: Deref<Target = Timeline>> Playhead<T> {
    /// Whether nothing new or heard happens in the node's passes.
    #[inline(always)]
    pub fn is_dull(&self, node: u32, muted: bool) -> bool {
        let cue = self.cue(node);
        cue.crossings >= CROSSINGS_IN_TWO_LAPS && cue.run == self.run && (muted || !cue.is(Traits::LOUD))
    }

    fn has_notable_ends(&self, node: u32, muted: bool) -> bool {
        // The end of a child that plays only once can leave an endless timeline with nothing to do.
        node == 0
            || self.tree().parent(node) == 0 && self.root.passes == 1
            || self.cue(node).is(Traits::HOOKS) && !muted
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn is_routine(&self, Event { node, .. }: Event, muted: bool) -> bool {
        self.is_dull(node, muted) && {
            let cue = self.cue(node);
            let leaves = cue.stage == if self.advances(node) { cue.last_stage() - 1 } else { 1 };
            !(self.has_notable_ends(node, muted) && (leaves || !cue.is_active()))
        }
    }

    /// The travel of the first notable event.
    pub fn next_notable(&self, muted: bool) -> i64 {
        self.next_notable_beside(NONE, muted)
    }

    fn next_notable_beside(&self, except: u32, muted: bool) -> i64 {
        let notable = |Event { travel, node, .. }: Event| match self.has_notable_ends(node, muted) {
            _ if !self.is_dull(node, muted) => travel,
            true if self.cue(node).is_active() => self.travel_to_exit(node),
            true => travel,
            false => i64::MAX,
        };
        let mut first = i64::MAX;
        let active = self.tree.as_deref().map_or(&[][..], Timeline::active);
        for node in active.iter().copied().chain([0]).filter(|&node| node != except) {
            first = self.event_in(&self.frame(node), node).map_or(first, |event| first.min(notable(event)));
            if self.cue(node).is(Traits::TIMELINE) && self.cue(node).is_in_pass() {
                let branch = self.tree().branch_of(node);
                let (frame, (children, cursor)) = (self.branch_frame(branch), self.tree().extent(branch));
                let forward = frame.flipped == self.reversed;
                let mut ahead = if forward { cursor..2 * children.end } else { 2 * children.start..cursor };
                while let Some(at) = if forward { ahead.next() } else { ahead.next_back() } {
                    let (mark, event) = (self.tree().mark(at), self.mark_event(&frame, self.tree().mark(at)));
                    if event.travel >= first {
                        break;
                    } else if self.applies(mark, forward) {
                        first = first.min(notable(event));
                    }
                }
            }
        }
        first
    }

    /// For stages from a file: whether each active node's parent is in a pass.
    #[cfg(feature = "serde")]
    pub fn is_nested(&self) -> bool {
        self.descendants(0).all(|node| !self.cue(node).is_active() || self.cue(self.tree().parent(node)).is_in_pass())
    }

    /// For stages from a file: whether the marks that have been crossed come before those that have not.
    #[cfg(feature = "serde")]
    pub fn is_in_order(&self) -> bool {
        let Some(tree) = self.tree.as_deref() else { return true };
        let is_crossed = |at: u32| match (self.cue(tree.mark(at) / 2), tree.mark(at) % 2) {
            (cue, 0) => Some(cue.stage > 0),
            (cue, _) => (!cue.playback().spins()).then_some(cue.stage == cue.last_stage()),
        };
        let is_in_order = |node: u32| {
            let children = tree.extent(tree.branch_of(node)).0;
            (2 * children.start..2 * children.end).filter_map(is_crossed).is_sorted_by(|a, b| a >= b)
        };
        tree.is_saturated()
            || (0..tree.len())
                .filter(|&node| self.cue(node).is(Traits::TIMELINE) && self.cue(node).is_in_pass())
                .all(is_in_order)
    }
}

impl Playhead<&mut Timeline> {
    /// Leaves out passes of a node that has just ended one, keeping a whole one before `limit`. Returns how many.
    pub fn leap(&mut self, Crossing { node, travel: here, .. }: Crossing, limit: i64, muted: bool) -> u64 {
        let (cue, frame) = (*self.cue(node), self.frame(node));
        let forward = frame.flipped == self.reversed;
        if !cue.is_active() || cue.is_in_pass() || !self.is_dull(node, muted) {
            return 0;
        }
        if forward && !self.reversed && cue.playback().spins() {
            return 0;
        }
        let limit = limit.min(self.dull_until(node, here, muted));
        // A search and not a division, because passes can take no time, and times can saturate.
        let end_of = |passes: u64| if forward { cue.stage + 2 * passes - 1 } else { cue.stage - 2 * passes };
        let (mut passes, mut most) = (0, if forward { cue.last_stage() - cue.stage } else { cue.stage } / 2);
        while passes < most {
            let middle = most - (most - passes) / 2;
            if self.travel_to(&frame, &cue, end_of(middle)) <= limit {
                passes = middle;
            } else {
                most = middle - 1;
            }
        }
        // An even number, so that a yoyo faces the same way.
        let skipped = passes.saturating_sub(1) & !1;
        self.cue_mut(node).stage = if forward { cue.stage + 2 * skipped } else { cue.stage - 2 * skipped };
        skipped
    }

    fn dull_until(&mut self, node: u32, here: i64, muted: bool) -> i64 {
        let known = self.tree.as_ref().and_then(|tree| tree.nest.as_ref()?.dull_until);
        let known = known.filter(|&(run, until)| run == self.run && here <= until);
        let until = known.map_or_else(|| self.next_notable_beside(node, muted), |known| known.1);
        if let Some(nest) = self.tree.as_mut().and_then(|tree| tree.nest.as_mut()) {
            nest.dull_until = Some((self.run, until));
        }
        until
    }

    /// Makes the current pass the last, for every endless node.
    pub fn cap(&mut self) {
        if self.root.playback().total() < i64::MAX {
            return self.reschedule(false);
        }
        self.saturate();
        for node in (0..self.descendants(0).end).rev() {
            let cue = *self.cue(node);
            if cue.playback().is_endless() {
                let pass = if cue.is_active() { self.position(node, self.time).pass } else { 0 };
                let (cue, is_told) = (self.cue_mut(node), cue.is_active() && !cue.is_in_pass());
                (cue.stage, cue.passes) = (cue.stage - u64::from(is_told), pass + 1);
                cue.traits = cue.traits.with(Traits::LAP_TOLD, is_told).with(Traits::CAPPED, true);
            }
        }
        self.reschedule(false);
    }

    /// Readies it for events that lie beyond the longest span.
    pub fn saturate(&mut self) {
        if let Some(tree) = &mut self.tree {
            tree.nest().is_saturated = true;
        }
    }

    /// Makes capped nodes endless again. If there were any, the stages no longer agree, and it must be rewound.
    pub fn uncap(&mut self) -> bool {
        let nodes = self.tree.as_ref().filter(|tree| tree.is_saturated()).map_or(1, |tree| tree.len());
        (0..nodes).fold(false, |any, node| {
            let cue = self.cue_mut(node);
            let is_capped = cue.is(Traits::CAPPED);
            if is_capped {
                cue.passes = Playback::ENDLESS;
                cue.traits = cue.traits.with(Traits::LAP_TOLD, false).with(Traits::CAPPED, false);
            }
            any || is_capped
        })
    }
}

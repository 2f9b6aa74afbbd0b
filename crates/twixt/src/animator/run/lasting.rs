//! Additive changes that stay. One is on top of its property while it runs, and is *banked* into the value when it ends.

use alloc::vec::Vec;

use crate::Animator;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::{Slot, Sort};
use crate::animator::timeline::Cue;
use crate::time::{Laps, Position, Turn};

/// How many of a node's passes are left standing when it has run to its end.
fn net_passes(cue: &Cue) -> u64 {
    if cue.turn == Turn::Repeat { cue.passes } else { cue.passes % 2 }
}

impl<W> Animator<W> {
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_lasting(&self, slot: Slot) -> bool {
        self.animations.is(slot, Flags::TRACK)
            && self.tracks.is_additive(slot)
            && self.tracks.look(slot, |track| track.is_lasting())
    }

    /// A position of a node, with the passes that it has made in earlier passes of the timelines around it.
    pub(super) fn counted(&self, node: Node, at: Position) -> Position {
        let head = self.view(node.root).head;
        let (mut pass, mut each) = (at.laps(), net_passes(head.cue(node.index)));
        for cue in head.lineage(node.index).skip(1).map(|node| head.cue(node)) {
            let laps = if cue.turn == Turn::Repeat { cue.pass() } else { 0 };
            (pass, each) = (pass.saturating_add(laps.saturating_mul(each)), each.saturating_mul(net_passes(cue)));
        }
        Position { pass, laps: Laps::AddUp, ..at }
    }

    /// Puts a lasting track's change up to `at` into the value, and into the animations that are moving that.
    #[cold]
    pub(super) fn bank(&mut self, world: &mut W, node: Node, at: Position) {
        let (at, mut tracks, mut movers) = (self.counted(node, at), Vec::new(), Vec::new());
        let mut visit = |other: Node, _| {
            // One that is between two of its tracks would jump back with the next.
            let is_between = other.root != node.root
                && self.animations.status(other.root).is_active()
                && self.animations.quiet(other.slot).is_none()
                && self.tracks.look(other.slot, |track| track.has_begun());
            if self.is_claimant(other.slot) {
                movers.extend((is_between || self.claims.holds(other.slot)).then_some(other.root));
                tracks.push((other.root, other.slot));
            }
            false
        };
        self.tracks
            .look(node.slot, |track| track.property().map(|property| self.any_overlap(property, false, &mut visit)));
        if !movers.is_empty() {
            let mut adder = self.tracks.look(node.slot, |track| track.boxed());
            movers.order();
            tracks.order();
            tracks.dedup();
            for (_, slot) in tracks.into_iter().filter(|track| movers.binary_search(&track.0).is_ok()) {
                self.tracks.edit(slot, |track| track.shift(world, &mut *adder, at));
            }
        }
        self.tracks.edit(node.slot, |track| {
            track.overlay(world, at);
            track.bank(Some(at));
        });
    }

    /// For an animation that stops where it is.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn bank_all(&mut self, world: &mut W, root: Slot) {
        self.each_active(root, true, |this, node| {
            if this.animations.quiet(node.slot).is_none() {
                this.bank_so_far(world, node);
            }
        });
    }

    /// For a node that stops where it is.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn bank_so_far(&mut self, world: &mut W, node: Node) {
        if self.is_lasting(node.slot) && self.cue(node).is_active() {
            self.bank(world, node, self.position_of(node));
        }
    }
}

//! Additive changes that stay. One is on top of its property while it runs, and is *banked* into the value when it ends.

use alloc::vec::Vec;

use crate::Animator;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::animator::timeline::Cue;
use crate::time::{Laps, Position, Turn};

/// How many of a node's passes are left standing when it has run to its end.
fn net_passes(cue: &Cue) -> u64 {
    if cue.turn == Turn::Repeat { cue.passes } else { cue.passes % 2 }
}

impl<W> Animator<W> {
    #[inline(always)]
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

    /// Puts a lasting track's change up to `at` into the value, and into each track that the property's holders have on it.
    #[cold]
    pub(super) fn bank(&mut self, world: &mut W, node: Node, at: Position) {
        if self.is_orphan(world, node.root) {
            return;
        }
        let (at, mut holders, mut shifted) = (self.counted(node, at), Vec::new(), Vec::new());
        self.each_holder_around(node.slot, |_, holder, _| holders.push(holder.root));
        if !holders.is_empty() {
            let mut adder = self.tracks.look(node.slot, |track| track.boxed());
            if let Some(property) = adder.property() {
                self.any_overlap(property, false, &mut |other, _| {
                    shifted.extend(holders.contains(&other.root).then_some(other.slot));
                    false
                });
            }
            shifted.sort_unstable();
            shifted.dedup();
            shifted.into_iter().for_each(|slot| self.tracks.edit(slot, |track| track.shift(world, &mut *adder, at)));
        }
        self.tracks.edit(node.slot, |track| {
            track.overlay(world, at);
            track.bank(Some(at));
        });
    }

    /// For a node that stops where it is.
    #[inline(always)]
    pub(super) fn bank_so_far(&mut self, world: &mut W, node: Node) {
        if self.is_lasting(node.slot) && self.cue(node).is_active() {
            self.bank(world, node, self.position_of(node));
        }
    }
}

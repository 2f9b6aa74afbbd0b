//! Showing the start values of tracks that wait.

use alloc::vec::Vec;

use crate::animator::animations::{Flags, Node};
use crate::animator::storage::{Slot, Sort};
use crate::property::Kinship;
use crate::{Animator, Status};

impl<W> Animator<W> {
    /// Has the first of an animation's tracks on each property write its start, if it was asked to.
    #[cold]
    pub(super) fn prefill(&mut self, world: &mut W, root: Slot) {
        let head = self.view(root).head;
        let tracks = self.animations.nodes(root).filter(|node| self.animations.is(node.slot, Flags::TRACK));
        let mut tracks: Vec<_> = tracks
            .filter(|node| !self.tracks.is_additive(node.slot))
            .map(|node| {
                let print = self.tracks.look(node.slot, |track| track.identity().map(|identity| identity.print));
                (print.ok_or(node.index), head.first_start(node.index), node.index)
            })
            .collect();
        tracks.order();
        tracks.dedup_by_key(|track| track.0);
        tracks.order_by(|track| track.2);
        for (.., index) in tracks {
            let node = self.animations.node(root, index);
            if self.animations.quiet(node.slot).is_none() && self.tracks.look(node.slot, |track| track.prefills()) {
                self.prefill_track(world, node);
            }
        }
    }

    fn prefill_track(&mut self, world: &mut W, node: Node) {
        let (head, mut older) = (self.view(node.root).head, Vec::new());
        let order = |node: Node| (head.first_start(node.index), node.index);
        let mut visit = |other: Node, kinship: Kinship| {
            let id = self.animations.id(other.root);
            let is_older = id < self.animations.id(node.root) && kinship == Kinship::Same && self.is_ahead(other);
            older.extend(
                (is_older && self.tracks.look(other.slot, |track| track.prefills())).then_some((id, Some(other.index))),
            );
            other.root == node.root && self.is_claimant(other.slot) && order(other) < order(node)
        };
        if self
            .tracks
            .look(node.slot, |track| track.property().is_some_and(|it| self.any_overlap(it, false, &mut visit)))
        {
            return;
        }
        // Those were showing their own start, and would begin over this one's.
        self.for_each_chosen(older, |this, id, index| {
            this.quieten(this.animations.node(id.slot, index.unwrap_or(0)), Status::Replaced);
            true
        });
        if self.claims.contains(node.slot) && !self.claims.holds(node.slot) {
            self.claim(world, node, &mut None);
            self.release(node);
        }
        self.tracks.edit(node.slot, |track| track.prefill(world));
    }
}

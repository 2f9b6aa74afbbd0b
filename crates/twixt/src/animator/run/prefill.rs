//! Showing the start values of tracks that wait.

use alloc::vec::Vec;

use crate::Animator;
use crate::animator::animations::Flags;
use crate::animator::storage::Slot;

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
        tracks.sort_unstable();
        tracks.dedup_by_key(|track| track.0);
        tracks.sort_unstable_by_key(|track| track.2);
        for (.., index) in tracks {
            let node = self.animations.node(root, index);
            if self.animations.quiet(node.slot).is_none() && self.tracks.look(node.slot, |track| track.prefills()) {
                if self.claims.contains(node.slot) && !self.claims.holds(node.slot) {
                    self.claim(world, node, &mut None);
                    self.release(node);
                }
                self.tracks.edit(node.slot, |track| track.prefill(world));
            }
        }
    }
}

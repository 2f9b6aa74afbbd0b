//! Finds the lengths that depend on distance, for `to_at_speed`.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::animator::Animator;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::animator::timeline::Cue;

impl<W> Animator<W> {
    /// False if it had been measured already.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn measure(&mut self, world: &mut W, root: Slot) -> bool {
        let is_unmeasured = self.animations.is(root, Flags::UNMEASURED);
        if is_unmeasured {
            self.find_lengths(world, root);
        }
        is_unmeasured
    }

    fn find_lengths(&mut self, world: &mut W, root: Slot) {
        for index in 0..self.animations.node_count(root) {
            let slot = self.animations.node(root, index).slot;
            if self.claims.contains(slot) {
                self.each_holder_around(slot, |this, holder, _| this.show_track(world, holder, None));
            }
        }
        if self.animations.timeline(root).is_some() {
            let lengths = self.rehearse(world, root);
            self.animations.steer(root, |head| head.measure(&lengths));
        } else if let Some(length) = self.tracks.edit(root, |track| track.measure(world)) {
            self.animations.steer(root, |head| head.root.length = length);
        }
        self.animations.set(root, Flags::UNMEASURED, false);
    }

    /// A distance is from where earlier children leave the property. Their goals are written in turn, and taken back.
    fn rehearse(&mut self, world: &mut W, root: Slot) -> Vec<(u32, i64)> {
        // Kin can reach a property by another path, so they are all counted as one.
        let place = |node: Node| {
            let (identity, is_unmeasured) =
                self.tracks.look(node.slot, |track| (track.identity(), track.is_unmeasured()));
            (
                node,
                identity.filter(|identity| !self.claims.has_kin(|| identity.family)).map(|identity| identity.print),
                is_unmeasured,
            )
        };
        let tracks: Vec<_> =
            self.animations.nodes(root).filter(|node| self.is_claimant(node.slot)).map(place).collect();
        let last_reader: BTreeMap<Option<u64>, u32> =
            tracks.iter().filter(|track| track.2).map(|track| (track.1, track.0.index)).collect();
        let (mut lengths, mut rehearsed) = (Vec::new(), Vec::new());
        for (node, place, _) in tracks {
            let (cue, length) = (self.cue(node), self.tracks.edit(node.slot, |track| track.measure(world)));
            lengths.extend(length.map(|length| (node.index, length)));
            if last_reader.get(&place).is_some_and(|&reader| reader > node.index) {
                let mut copy = self.tracks.look(node.slot, |track| track.boxed());
                copy.rehearse(world, Cue { length: length.unwrap_or(cue.length), ..cue }.last_position());
                rehearsed.push(copy);
            }
        }
        rehearsed.iter_mut().rev().for_each(|track| track.unstash(world));
        lengths
    }
}

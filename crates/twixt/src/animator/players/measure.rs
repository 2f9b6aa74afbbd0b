//! Finds the lengths that depend on distance, for `to_at_speed`.

use alloc::collections::BTreeMap;

use super::Player;
use super::layout::lay_out;
use crate::animator::Animator;
use crate::animator::slots::NONE;

impl<W> Animator<W> {
    /// A distance is from where earlier children leave the property. Their goals are written in turn, and taken back.
    pub(super) fn measure(&mut self, world: &mut W, index: u32) {
        for node in 0..self.players[index].parts.len() {
            self.show_owners(world, self.players[index].parts[node].link);
        }
        let Player { state, head, parts } = &mut self.players[index];
        // Kin can reach a property by another path, so they are all counted as one.
        let place =
            |link: u32| Some(self.slots[link]).filter(|link| !self.families.has_kin(link.home)).map(|link| link.print);
        let unmeasured = (0..)
            .zip(&*parts)
            .skip(1)
            .filter(|(_, part)| part.link != NONE && part.track.as_ref().is_some_and(|track| track.is_unmeasured()));
        let last_reader: BTreeMap<Option<u64>, u32> = unmeasured.map(|(node, part)| (place(part.link), node)).collect();

        for (node, (cue, part)) in (0..).zip(head.cues.iter_mut().zip(parts.iter_mut())) {
            let Some(track) = part.track.as_mut().filter(|track| part.link != NONE && !track.is_additive()) else {
                continue;
            };
            if let Some(length) = track.measure(world) {
                cue.outline.playback.length = length;
            }
            if last_reader.get(&place(part.link)).is_some_and(|&reader| reader > node) {
                track.rehearse(world, cue.last_position());
            }
        }
        parts.iter_mut().rev().filter_map(|part| part.track.as_mut()).for_each(|track| track.unstash(world));
        lay_out(&mut head.cues, &mut head.children);
        head.reschedule();
        state.unmeasured = false;
    }
}

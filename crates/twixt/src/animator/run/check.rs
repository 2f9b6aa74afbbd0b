//! What the stores must agree on between updates. The property tests run this after every step.

use alloc::collections::BTreeSet;

use crate::animator::agenda::Command;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::animator::tracks::TableId;
use crate::{Animator, Status};

impl<W> Animator<W> {
    pub(crate) fn check(&self) -> usize {
        self.animations.check();
        self.check_agreement();
        self.animations.used()
    }

    fn check_agreement(&self) {
        let nodes = || {
            self.animations.ids().flat_map(|id| self.animations.nodes(id.slot)).filter(|node| node.slot != Slot::NONE)
        };
        let tracks: BTreeSet<Slot> =
            nodes().map(|node| node.slot).filter(|&slot| self.animations.is(slot, Flags::TRACK)).collect();
        assert!(self.tracks.check().eq(tracks.iter().copied()), "tracks and rows differ");
        assert!(self.claims.check().all(|slot| tracks.contains(&slot)), "a claim has no track");
        assert!(
            self.callbacks.check().count() == nodes().filter(|node| self.callbacks.any(node.slot)).count(),
            "a hook has no node"
        );
        assert!(
            self.owners.check().chain(self.history.check()).all(|slot| self.animations.is(slot, Flags::ROOT)),
            "an owner or a place has no animation"
        );
        #[cfg(feature = "std")]
        assert!(self.scripts.check().all(|slot| self.animations.is(slot, Flags::ROOT)), "a script has no animation");
        let queued: BTreeSet<_> = self
            .schedule
            .check()
            .map(|(clock, due)| (clock, due.time, due.serial, if due.serial == 0 { due.index } else { 0 }))
            .collect();
        if self.agenda.is_open() {
            return;
        }
        let by_hand: BTreeSet<_> = self.run.by_hand.iter().copied().collect();
        for node in nodes() {
            assert!(
                !self.is_by_hand(node)
                    || self.animations.is_astray(node.root)
                    || by_hand.contains(&(self.animations.id(node.root), node.index)),
                "a node is never written"
            );
            if tracks.contains(&node.slot) {
                self.check_track(node);
            }
        }
        let mut waiting = alloc::collections::BTreeMap::new();
        for command in self.agenda.commands() {
            self.agenda.op_of(command).into_iter().for_each(|(id, _)| waiting.entry(id).or_insert((0, false)).0 += 1);
            if let Command::Start(series) = command {
                series.ids().for_each(|id| waiting.entry(id).or_insert((0, false)).1 = true);
            }
        }
        for id in self.animations.ids() {
            let state = (
                self.animations.work(id.slot).map_or(0, |work| work.pending),
                self.animations.is(id.slot, Flags::STARTING),
            );
            assert!(state == waiting.get(&id).copied().unwrap_or_default(), "an animation and the agenda differ");
            assert!(
                state != (0, false)
                    || self.animations.status(id.slot).is_active()
                    || self.animations.is(id.slot, Flags::KEEP),
                "an animation is never freed"
            );
            let Some(wake) = self.wake(id.slot) else { continue };
            let is_scanned =
                |(table, time): (TableId, _)| time <= wake.time && queued.contains(&(wake.clock, time, 0, table.0));
            let is_watched = tracks.contains(&wake.ends) && self.tracks.scan_for(wake.ends).is_some_and(is_scanned);
            assert!(
                is_watched || queued.contains(&(wake.clock, wake.time, id.serial, 0)),
                "an animation is never woken"
            );
        }
    }

    fn check_track(&self, node: Node) {
        let (holds, root) = (self.claims.holds(node.slot), node.root);
        assert!(
            !holds || self.cue(node).is_active() && self.rival(node.slot) == Some(node.slot),
            "a track holds what it cannot"
        );
        let runs = self.animations.status(root) == Status::Running && !self.animations.is_astray(root);
        let is_row = holds && runs && !self.animations.is(root, Flags::LISTENS) && !self.is_by_hand(node);
        assert!(self.tracks.is_moving(node.slot) == is_row, "a row moves or stands by mistake");
    }
}

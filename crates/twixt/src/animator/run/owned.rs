//! Animations whose owners have gone.

use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::When;
use crate::animator::storage::Slot;
use crate::{Animator, Status};

impl<W> Animator<W> {
    /// Looks for an animation's owners, and ends it if one has gone.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_orphan(&mut self, world: &mut W, root: Slot) -> bool {
        self.owners.any(root) && self.look_for_owners(world, root)
    }

    #[inline(never)]
    fn look_for_owners(&mut self, world: &mut W, root: Slot) -> bool {
        let missing = self.owners.missing(world, root);
        if missing == Some(true) {
            self.bank_all(world, root);
            self.orphan(root);
        }
        missing.is_some()
    }

    #[cold]
    fn orphan(&mut self, root: Slot) {
        let status = self.animations.status(root);
        self.lead_astray(root);
        self.release_all(root);
        for index in 0..self.animations.node_count(root) {
            let node = self.animations.node(root, index);
            if self.animations.is(node.slot, Flags::TRACK) && self.animations.quiet(node.slot).is_none() {
                self.trace(node, Status::TargetLost, None);
                self.animations.quieten(node, Status::TargetLost);
            }
        }
        self.animations.set(root, Flags::KEEP, false);
        self.animations.set(root, Flags::REMOVED, true);
        // One that has been stopped, or has had its ending, keeps that.
        if status.is_active() || status == Status::Completed && !self.animations.is(root, Flags::CLOSED) {
            self.end(root, Status::TargetLost);
        }
    }

    /// Whether an op must be left out, because all that an orphan does is to end.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_disowned(&mut self, world: &mut W, root: Slot, op: Op) -> bool {
        self.is_orphan(world, root)
            && match op {
                Op::Call { node, hook, parting, .. } => {
                    let hook = self.callbacks.get(self.animations.node(root, node).slot, hook);
                    !parting || hook.is_none_or(|hook| hook.when != When::End)
                }
                _ => !matches!(op, Op::End(_)),
            }
    }

    /// Has the owners looked for before each frame in which a track writes.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn watch_owners(&mut self, Node { root, index, slot }: Node) {
        if self.owners.any(root) && self.animations.is(slot, Flags::TRACK) {
            let entry = (self.animations.id(root), index);
            self.run.owned.extend((self.run.owned.last() != Some(&entry)).then_some(entry));
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn drop_orphans(&mut self, world: &mut W) {
        if self.run.owned.is_empty() {
            return;
        }
        let mut list = core::mem::take(&mut self.run.owned);
        self.refresh(&mut list, |this, node| {
            this.animations.status(node.root).is_active() && this.writes(node.slot) && this.cue(node).is_active()
        });
        self.run.owned = list;
        let busy = self.run.busy;
        for at in 0..self.run.owned.len() {
            self.run.busy = self.run.owned[at].0;
            self.look_for_owners(world, self.run.busy.slot);
        }
        self.run.busy = busy;
    }
}

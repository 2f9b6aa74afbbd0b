//! Tracks that go quiet, and the animations that end because nothing else is left.

use crate::animator::animations::{Flags, Node, Voices};
use crate::animator::storage::Slot;
use crate::{Animator, Status};

impl<W> Animator<W> {
    /// For a track whose target has gone.
    #[cold]
    pub(super) fn lose(&mut self, node: Node) {
        self.halt(node);
        self.release(node);
        self.quieten(node, Status::TargetLost);
    }

    /// Silences a track until its animation restarts, and ends the animation if nothing else is left.
    pub(super) fn quieten(&mut self, node: Node, reason: Status) {
        self.trace(node, reason, None);
        self.quieten_untraced(node, reason);
    }

    pub(super) fn quieten_untraced(&mut self, node: Node, reason: Status) {
        if self.animations.quiet(node.slot).is_some() {
            return;
        }
        self.animations.quieten(node, reason);
        if let Some(voices) = self.animations.voices().get_mut(node.root) {
            voices.count = voices.count.saturating_sub(1);
        }
        // An op that waits may restart it, so then the review after the last one decides.
        if self.animations.status(node.root).is_active()
            && !self.animations.is_pending(node.root)
            && self.silence(node.root).is_some()
        {
            self.end(node.root, reason);
        }
    }

    /// Whether a node keeps its animation going. The root's callbacks do not, nor do those on a track, which go quiet with it.
    fn is_voice(&self, Node { index, slot, .. }: Node) -> bool {
        if self.animations.is(slot, Flags::TRACK) {
            self.animations.quiet(slot).is_none()
        } else {
            index > 0 && self.callbacks.any(slot)
        }
    }

    pub(super) fn voices(&mut self, root: Slot) -> Voices {
        if let Some(&mut voices) = self.animations.voices().get_mut(root) {
            return voices;
        }
        let voices =
            Voices { count: self.animations.nodes(root).filter(|&node| self.is_voice(node)).count() as u32, ahead: 0 };
        if self.animations.timeline(root).is_some() {
            self.animations.voices().get_or_insert(root, || voices);
        }
        voices
    }

    /// Whether all its tracks are quiet, and it has no calls.
    pub(super) fn is_mute(&mut self, root: Slot) -> bool {
        self.animations.loss(root).is_some() && self.voices(root).count == 0
    }

    /// How it must end, if it is mute, or has only quiet tracks ahead and one of them is endless.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn silence(&mut self, root: Slot) -> Option<Status> {
        self.animations.loss(root).filter(|_| self.is_mute(root) || !self.has_future(root))
    }

    fn has_future(&mut self, root: Slot) -> bool {
        let (last, head) = (self.voices(root).ahead, self.view(root).head);
        if head.root.length < i64::MAX {
            return true;
        }
        let mut nodes = (last..self.animations.node_count(root)).chain(0..last);
        let found = nodes.find(|&index| self.is_voice(self.animations.node(root, index)) && head.is_ahead(index));
        self.animations.voices().get_mut(root).into_iter().for_each(|voices| voices.ahead = found.unwrap_or(0));
        found.is_some() || self.animations.is(root, Flags::REVERSED)
    }
}

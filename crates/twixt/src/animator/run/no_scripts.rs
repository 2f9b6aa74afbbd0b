//! What the rest of `run` asks about scripts, in a build with no `std` and so with none.

use crate::animator::storage::Slot;
use crate::{AnimId, Animator, Span};

impl<W> Animator<W> {
    pub(in crate::animator) const fn is_script(&self, _: Slot) -> bool {
        false
    }

    pub(in crate::animator) const fn awaiter(&self, _: Slot) -> Option<AnimId> {
        None
    }

    pub(in crate::animator) const fn awaited(&self, _: Slot, _: usize) -> Option<AnimId> {
        None
    }

    pub(super) const fn restart_script(&mut self, _: Slot) {}

    pub(super) const fn halt_script(&mut self, _: Slot) {}

    pub(super) const fn hurry_script(&mut self, _: Slot, _: Span) -> bool {
        false
    }

    pub(super) const fn hurry(&mut self, _: &mut W, _: Slot) {}
}

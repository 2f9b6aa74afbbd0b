//! `follow`, which plays a *tentative* tween: one that is dropped unseen at its start if it has nothing to do.

use core::any::Any;

use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::property::{Kinship, Named};
use crate::{AnimId, Animator, Clock, Status};

impl<W> Animator<W> {
    /// Ends the tweens that wait to take a property elsewhere. True if it is then on its way to `goal`: moving there, or
    /// about to on `clock` after no more than `delay`.
    pub(in crate::animator) fn keep_only_towards(
        &mut self,
        property: &dyn Named,
        goal: &dyn Any,
        clock: Clock,
        delay: i64,
    ) -> bool {
        let (mut others, mut is_on_its_way) = (core::mem::take(&mut self.run.scratch.chosen), false);
        for slot in self.claims.on(&property.identity()).filter(|&slot| self.is_claimant(slot)) {
            let node = self.animations.node_at(slot);
            let is_running = self.animations.status(node.root) == Status::Running;
            let waits = node.index == 0 && self.cue(node).stage == 0;
            if is_running && (waits || self.claims.holds(slot)) && self.kinship(property, slot) == Some(Kinship::Same) {
                let own_clock = self.clock_of(node.root);
                let is_prompt = (self.schedule.handle(own_clock) == clock
                    || !waits && !self.schedule.is_frozen(own_clock))
                    && (!waits || self.cue(node).start <= delay);
                let is_headed = is_prompt && self.tracks.look(slot, |track| track.heads_for(goal));
                is_on_its_way |= is_headed && !self.animations.is(node.root, Flags::REVERSED);
                others.extend((waits && !is_headed).then(|| (self.animations.id(slot), None)));
            }
        }
        self.for_each_chosen(others, |this, AnimId { slot, .. }, _| {
            this.replace_unbegun(slot);
            true
        });
        is_on_its_way
    }

    pub(in crate::animator) fn make_tentative(&mut self, id: AnimId) {
        if let Some(root) = self.animations.find(id)
            && self.is_claimant(root)
            && self.animations.status(root) == Status::Running
            && self.animations.is(root, Flags::STARTING)
            && !self.animations.is_pending(root)
        {
            self.animations.set_listed(root, false);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn is_tentative(&self, root: Slot) -> bool {
        self.animations.is(root, Flags::UNLISTED) && self.awaiter(root).is_none()
    }

    /// Lets a tentative tween go on if its property is moving or away from the goal. If not, it frees it.
    pub(super) fn confirm(&mut self, world: &mut W, root: Slot) -> bool {
        self.run.busy = self.animations.id(root);
        // A whole or a part that moves may still show the last frame.
        self.each_holder_around(root, |this, holder, kinship| {
            if kinship != Kinship::Same {
                this.show_track(world, holder, None);
            }
        });
        let is_needed = self.owners.missing(world, root).is_none()
            && (self.rival(root).is_some() || self.tracks.look(root, |track| track.has_way_to_go(world)));
        if is_needed {
            self.animations.set_listed(root, true)
        } else {
            self.free(root)
        }
        is_needed
    }

    /// Ends a lone tween that has not begun, because a newer one has made it pointless.
    pub(super) fn replace_unbegun(&mut self, root: Slot) {
        if self.is_tentative(root) || self.is_disposable(root) {
            self.free(root);
        } else {
            self.quieten(Node::root(root), Status::Replaced);
        }
    }
}

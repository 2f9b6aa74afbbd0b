//! Controls that choose their animations by property or group.

use core::cmp::Reverse;

use super::takeover::is_covered;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::{Slot, Sort};
use crate::motion::Retarget;
use crate::property::{Kinship, Named};
use crate::{AnimId, Animator, Data, Group, Key, Prop, Status};

impl<W> Animator<W> {
    /// Gives the tween on a property a new goal, with no jump. False if no tween there can take one.
    ///
    /// A tween keeps its deadline. A spring keeps its velocity and takes its full time again, so one inside a timeline
    /// cannot be retargeted. Playing a new `spring_to` does the same, whether or not one is running.
    pub fn retarget<T: Data, K: Key>(&mut self, prop: Prop<W, T, K>, goal: T) -> bool {
        self.retarget_any(&prop, &goal)
    }

    fn retarget_any(&mut self, property: &dyn Named, goal: &dyn core::any::Any) -> bool {
        let identity = property.identity();
        let tracks = self.claims.on(&identity).filter(|&slot| self.kinship(property, slot) == Some(Kinship::Same));
        let nodes = tracks
            .map(|slot| self.animations.node_at(slot))
            .filter(|&node| self.is_ahead(node) && !self.is_tentative(node.root));
        let Some((_, node)) = nodes.filter_map(|node| Some((self.urgency(node)?, node))).max_by_key(|best| best.0)
        else {
            return false;
        };
        let (Node { root, slot, .. }, at) = (node, self.cue(node).is_active().then(|| self.position_of(node)));
        let starts_over = self.tracks.look(slot, |track| track.retargets()) == Retarget::StartsOver;
        if at.is_some() && !starts_over {
            self.need_course(root);
            if self.tracks.bend(slot) {
                self.engage(node);
                self.wake(root).into_iter().for_each(|wake| self.plan(root, wake));
            }
        }
        let is_taken = self.tracks.edit(slot, |track| track.retarget(goal, at));
        if is_taken && starts_over && at.is_some() {
            self.start_over(root);
        }
        is_taken
    }

    /// Puts a spring at its start and facing forwards, at once, since its track already counts from there.
    fn start_over(&mut self, root: Slot) {
        self.lead_astray(root);
        let (was_reversed, is_behind) = (self.animations.is(root, Flags::REVERSED), self.animations.is_pending(root));
        let start = self.animations.steer(root, |head| {
            (head.root.stage, head.time, head.reversed) = (1, head.root.start, head.reversed && is_behind);
            head.time
        });
        // Earlier controls have yet to move the playhead, so these undo them.
        if is_behind {
            if was_reversed {
                self.issue(root, Op::Reverse);
            }
            self.issue(root, Op::Seek(start));
        }
        self.alter(root, |state| (state.reversed, state.elapsed) = (false, start));
        self.review(root);
    }

    /// Orders the tweens that could be retargeted: those under way or about to be, then the latest played, then the
    /// first written.
    fn urgency(&self, node: Node) -> Option<(bool, AnimId, Reverse<u32>)> {
        let takes_goal = match self.tracks.look(node.slot, |track| track.retargets()) {
            Retarget::Refused => false,
            Retarget::KeepsDeadline => true,
            Retarget::StartsOver => node.index == 0,
        };
        let (cue, is_starting) = (self.cue(node), self.animations.is(node.root, Flags::STARTING));
        let moves = self.animations.status(node.root) == Status::Running
            && (cue.is_active() && !is_covered(&self.animations, &self.claims, node) || is_starting && cue.start == 0);
        takes_goal.then_some((moves, self.animations.id(node.root), Reverse(node.index)))
    }

    /// Stops everything on a property or on a part of it, delayed and paused tweens and shakes included, and returns how
    /// many. A timeline goes on without those of its tracks.
    pub fn stop_prop<T, K: Key>(&mut self, prop: Prop<W, T, K>) -> usize {
        let mut chosen = core::mem::take(&mut self.run.scratch.chosen);
        self.any_overlap(&prop, false, &mut |node, kinship| {
            if kinship != Kinship::Whole && self.is_ahead(node) {
                chosen.push((self.animations.id(node.root), Some(node.index)));
            }
            false
        });
        self.for_each_chosen(chosen, |this, id, index| match index {
            Some(index @ 1..) if this.voices(id.slot).count > 1 => {
                this.issue(id.slot, Op::Silence(index));
                this.quieten(this.animations.node(id.slot, index), Status::Stopped);
                true
            }
            _ => this.stop(id),
        })
    }

    /// Stops every animation that was played in `group`, and returns how many.
    pub fn stop_group(&mut self, group: impl Into<Group>) -> usize {
        let mut chosen = core::mem::take(&mut self.run.scratch.chosen);
        chosen.extend(self.animations.in_group(group.into().0).map(|id| (id, None)));
        self.for_each_chosen(chosen, |this, id, _| this.stop(id))
    }

    /// Removes every animation, kept ones included. Clocks stay as they are.
    ///
    /// Their `on_end` callbacks run in the next update. To have that over before a new scene, update by `Span::ZERO`.
    pub fn clear(&mut self) {
        let mut chosen = core::mem::take(&mut self.run.scratch.chosen);
        chosen.extend(self.animations.ids().map(|id| (id, None)));
        self.for_each_chosen(chosen, |this, id, _| this.remove(id));
    }

    /// Acts on each in the order of `play`, which is the order that their `on_end` callbacks must run in.
    pub(super) fn for_each_chosen(
        &mut self,
        mut chosen: alloc::vec::Vec<(AnimId, Option<u32>)>,
        mut act: impl FnMut(&mut Self, AnimId, Option<u32>) -> bool,
    ) -> usize {
        chosen.order();
        chosen.dedup();
        let count = chosen.drain(..).filter(|&(id, node)| act(self, id, node)).count();
        self.run.scratch.chosen = chosen;
        count
    }
}

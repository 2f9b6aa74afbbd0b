//! Controls that choose their animations by property or group.

use super::agenda::Op;
use super::families::Kinship;
use super::players::Player;
use super::slots::{Kind, Phase, flag};
use super::{AnimId, Animator, Data, Group};
use crate::motion::Retarget;
use crate::property::Words;
use crate::{Key, Prop, Status};

impl<W> Animator<W> {
    /// Gives the tween on a property a new goal, with no jump. False if no tween there can take one.
    ///
    /// A tween keeps its deadline. A spring keeps its velocity and takes its full time again, so one inside a timeline
    /// cannot be retargeted. Playing a new `spring_to` does the same, whether or not one is running.
    pub fn retarget<T: Data, K: Key>(&mut self, prop: Prop<W, T, K>, goal: T) -> bool {
        let candidates = self.slots.all(prop.identity().print).filter(|&slot| self.is_ahead(slot));
        let Some(slot) = candidates.filter_map(|slot| Some((self.urgency(slot)?, slot))).max().map(|best| best.1)
        else {
            return false;
        };
        let (index, node) = match self.slots[slot].kind {
            Kind::Track => (self.slots[slot].row, self.slots[slot].serial as u32),
            _ => (self.inflate(slot), 0),
        };
        let time = self.time_of(index);
        let player = &mut self.players[index];
        let at = player.head.cue(node).is_active().then(|| player.head.position(node, time));
        let Some(track) = &mut player.parts[node as usize].track else { return false };
        if !track.retarget(&goal, at) {
            return false;
        }
        if track.retargets() == Retarget::StartsOver && at.is_some() {
            self.start_over(index);
        }
        true
    }

    /// Puts a spring at its start and facing forwards, at once, since its track already counts from there.
    fn start_over(&mut self, index: u32) {
        let Player { state, head, .. } = &mut self.players[index];
        let (start, was_reversed, is_behind) = (head.cue(0).start, state.reversed, state.pending > 0);
        (head.cues[0].stage, head.time, head.reversed) = (1, start, head.reversed && is_behind);
        head.reschedule();
        // Earlier controls have yet to move the playhead, so these undo them.
        if is_behind {
            if was_reversed {
                self.issue(index, Op::Reverse);
            }
            self.issue(index, Op::Seek(start));
        }
        self.alter(index, Some(start), |state| state.reversed = false);
        self.review(index);
    }

    /// Orders the tweens that could be retargeted: those under way or about to be, then the latest played, then the
    /// first written.
    fn urgency(&self, slot: u32) -> Option<(bool, AnimId, core::cmp::Reverse<u64>)> {
        let (entry, id) = (&self.slots[slot], self.animation_of(slot));
        let is_starting = self.slots[id.slot].has(flag::STARTING);
        if entry.kind != Kind::Track {
            return Some((is_starting || entry.kind != Kind::Lane(Phase::Waiting), id, core::cmp::Reverse(0)));
        }
        let (player, node) = (&self.players[entry.row], entry.serial as u32);
        let (part, cue) = (&player.parts[node as usize], player.head.cue(node));
        let takes_goal = match part.track.as_ref()?.retargets() {
            Retarget::Refused => false,
            Retarget::KeepsDeadline => true,
            Retarget::StartsOver => node == 0,
        };
        let is_covered = player.head.is_covered(node);
        let moves =
            player.state.status == Status::Running && (cue.is_active() && !is_covered || is_starting && cue.start == 0);
        takes_goal.then_some((moves, id, core::cmp::Reverse(entry.serial)))
    }

    /// Stops everything on a property or on a part of it, delayed and paused tweens and shakes included, and returns how
    /// many. A timeline goes on without those of its tracks.
    pub fn stop_prop<T, K: Key>(&mut self, prop: Prop<W, T, K>) -> usize {
        let mut chosen = core::mem::take(&mut self.chosen);
        self.any_overlap(&prop.identity(), &|limit| Words::of(prop.key, limit), false, &mut |slot, kinship| {
            let entry = &self.slots[slot];
            if kinship != Kinship::Whole && self.is_ahead(slot) {
                chosen.push((self.animation_of(slot), (entry.kind == Kind::Track).then_some(entry.serial as u32)));
            }
            false
        });
        self.for_each_chosen(chosen, |this, id, node| match node.zip(this.player_of(id)) {
            Some((node, player)) if this.players[player].state.voices > 1 => {
                this.issue(player, Op::Silence(node));
                this.quieten(player, node, Status::Stopped);
                true
            }
            _ => this.stop(id),
        })
    }

    /// Stops every animation that was played in `group`, and returns how many.
    pub fn stop_group(&mut self, group: impl Into<Group>) -> usize {
        let mut chosen = core::mem::take(&mut self.chosen);
        chosen.extend(self.slots.all(group.into().0).map(|member| (self.animation_of(member), None)));
        self.for_each_chosen(chosen, |this, id, _| this.stop(id))
    }

    /// Removes every animation, kept ones included. Clocks stay as they are.
    ///
    /// Their `on_end` callbacks run in the next update. To have that over before a new scene, update by `Span::ZERO`.
    pub fn clear(&mut self) {
        let mut chosen = core::mem::take(&mut self.chosen);
        let animations = self.slots.iter().filter(|(_, entry)| entry.is_animation());
        chosen.extend(animations.map(|(slot, _)| (self.animation_of(slot), None)));
        self.for_each_chosen(chosen, |this, id, _| this.remove(id));
    }

    /// Acts on each in the order of `play`, which is the order that their `on_end` callbacks must run in.
    pub(super) fn for_each_chosen(
        &mut self,
        mut chosen: alloc::vec::Vec<(AnimId, Option<u32>)>,
        mut act: impl FnMut(&mut Self, AnimId, Option<u32>) -> bool,
    ) -> usize {
        chosen.sort_unstable();
        let count = chosen.drain(..).filter(|&(id, node)| act(self, id, node)).count();
        self.chosen = chosen;
        count
    }
}

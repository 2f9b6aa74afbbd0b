//! Rule 6: the latest claim takes the property.

use alloc::vec::Vec;

use crate::animator::animations::{Animations, Flags, Node};
use crate::animator::claims::{Candidate, Claims};
use crate::animator::storage::{Slot, Sort};
use crate::animator::timeline::{Pose, Rest};
use crate::animator::tracks::{Shield, Track};
use crate::motion::Momentum;
use crate::property::{Kinship, Named, mix};
use crate::{AnimId, Animator, Status};

fn has_begun(animations: &Animations, root: Slot, index: u32) -> bool {
    animations.course(root).is_some_and(|course| animations.playhead(root, course).cue(index).stage > 0)
}

/// Whether a sibling has this track's property for now.
#[cfg_attr(feature = "std", inline(always))]
pub fn is_covered(animations: &Animations, claims: &Claims, node: Node) -> bool {
    claims.coverer(node.slot).is_some_and(|coverer| has_begun(animations, node.root, coverer))
}

/// Whether a node keeps its siblings off the part that it has taken from them.
pub fn shields(animations: &Animations, claims: &Claims, root: Slot, index: u32) -> bool {
    let node = animations.node(root, index);
    has_begun(animations, root, index) && !is_covered(animations, claims, node) && animations.quiet(node.slot).is_none()
}

impl<W> Animator<W> {
    /// What the property of a track is to `property`, if they overlap.
    #[inline]
    pub(in crate::animator) fn kinship(&self, property: &dyn Named, track: Slot) -> Option<Kinship> {
        self.tracks.look(track, |track| property.kinship(track.property()?))
    }

    /// The track that holds the very property that this one has.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn rival(&self, slot: Slot) -> Option<Slot> {
        let mut rivals = self.claims.rivals(slot);
        let first = rivals.next()?;
        if self.tracks.share_property(slot, first) {
            Some(first)
        } else {
            rivals.find(|&other| self.tracks.share_property(slot, other))
        }
    }

    /// Visits the tracks that overlap a property, or just the holders, perhaps twice, until `visit` returns true.
    pub(in crate::animator) fn any_overlap(
        &self,
        property: &dyn Named,
        holders: bool,
        visit: &mut dyn FnMut(Node, Kinship) -> bool,
    ) -> bool {
        let mut test = |slot: Slot| {
            (!holders || self.claims.holds(slot))
                && self.kinship(property, slot).is_some_and(|kinship| visit(self.animations.node_at(slot), kinship))
        };
        self.claims.any_near(property, holders, &mut |candidate| match candidate {
            Candidate::Track(slot) => test(slot),
            Candidate::Family(family) => self.tracks.members(family).any(&mut test),
        })
    }

    /// Acts on each holder of a property that overlaps a track's: wholes first, and then in the order of `play`.
    pub(super) fn each_holder_around(&mut self, track: Slot, mut act: impl FnMut(&mut Self, Node, Kinship)) {
        let mut holders: Vec<_> = core::mem::take(&mut self.run.scratch.kin);
        self.tracks.look(track, |track| {
            track.property().map(|property| {
                self.any_overlap(property, true, &mut |node, kinship| {
                    holders.push((kinship, self.animations.id(node.root).serial, node.index, node.slot));
                    false
                })
            })
        });
        holders.order();
        holders.dedup();
        holders.drain(..).for_each(|(kinship, .., slot)| act(self, self.animations.node_at(slot), kinship));
        self.run.scratch.kin = holders;
    }

    /// Has an active node claim its property and read its start value, unless it is quiet or covered; and sets it moving.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn begin_track(&mut self, world: &mut W, node: Node) {
        let Node { root, slot, .. } = node;
        if self.animations.is(slot, Flags::TRACK) && self.animations.quiet(slot).is_none() {
            self.animations.work_mut(root).into_iter().for_each(|work| work.shown = None);
            let mut momentum = None;
            if self.tracks.is_additive(slot) {
                self.add_overlay(node);
            } else if self.claims.contains(slot)
                && !self.claims.holds(slot)
                && !is_covered(&self.animations, &self.claims, node)
            {
                self.tracks.retain_shields(slot, |shield| shield.sibling.is_some());
                self.claim(world, node, &mut momentum);
            }
            if !self.tracks.begin(world, slot, momentum.as_ref()) {
                self.lose(node);
            }
        }
        self.engage(node);
    }

    /// Makes a track the holder of its property, and gives it the loser's momentum if it wants that.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn claim(&mut self, world: &mut W, winner: Node, momentum: &mut Option<Momentum>) {
        if self
            .claims
            .has_kin(|| self.tracks.look(winner.slot, |track| track.identity()).map_or(0, |identity| identity.family))
        {
            self.claim_among_kin(world, winner, momentum);
        } else if let Some(loser) = self.rival(winner.slot) {
            self.dispossess(world, self.animations.node_at(loser), winner, Some(momentum));
        }
        self.claims.set_holds(winner.slot, true);
    }

    #[inline(never)]
    fn claim_among_kin(&mut self, world: &mut W, winner: Node, momentum: &mut Option<Momentum>) {
        self.each_holder_around(winner.slot, |this, holder, kinship| {
            let is_shielded = |shield: &Shield<W>| holder.root == winner.root && shield.sibling == Some(holder.index);
            match kinship {
                Kinship::Whole => this.shield(world, holder, winner),
                Kinship::Same => this.dispossess(world, holder, winner, Some(momentum)),
                Kinship::Part if this.tracks.shields(winner.slot).iter().any(is_shielded) => {}
                Kinship::Part => this.dispossess(world, holder, winner, None),
            }
        });
    }

    /// Writes the whole for this instant, and keeps it off the part from now on.
    fn shield(&mut self, world: &mut W, whole: Node, part: Node) {
        self.show_track(world, whole, None);
        self.halt(whole);
        let (sibling, transient) =
            ((whole.root == part.root).then_some(part.index), self.animations.is(part.root, Flags::TRANSIENT));
        let is_same = |shield: &Shield<W>| {
            shield.sibling == sibling
                && shield.piece.property().and_then(|piece| self.kinship(piece, part.slot)) == Some(Kinship::Same)
        };
        if let Some(at) = self.tracks.shields(whole.slot).iter().position(is_same) {
            self.tracks.shields_mut(whole.slot)[at].transient &= transient;
        } else {
            let piece = self.tracks.look(part.slot, |track| track.piece());
            self.tracks.shields_mut(whole.slot).push(Shield { piece, sibling, transient });
        }
        self.engage(whole);
    }

    /// Writes the loser's value for this instant, and takes its property away. One that ends now anyway completes.
    #[inline(never)]
    fn dispossess(&mut self, world: &mut W, loser: Node, winner: Node, momentum: Option<&mut Option<Momentum>>) {
        let (at, goes_on, runs_forward) = self.bearing(loser);
        let direction = if runs_forward { 1.0 } else { -1.0 };
        let busy = core::mem::replace(&mut self.run.busy, self.animations.id(loser.root));
        self.show_track(world, loser, Some(Pose::At(at)));
        self.run.busy = busy;
        if let Some(momentum) = momentum.filter(|_| self.tracks.wants_momentum(winner.slot)) {
            // It is handed over in the winner's time.
            let ([from, to], speed) = ([self.clock_of(loser.root), self.clock_of(winner.root)], |node: Node| {
                self.animations.speed(node.root).factor()
            });
            let clocks = if from == to { 1.0 } else { self.schedule.rate(from) / self.schedule.rate(to) };
            let factor = direction * clocks * speed(loser) / speed(winner);
            *momentum = Some(self.tracks.look(loser.slot, |track| track.momentum(world, at)).scaled(factor));
        }
        if goes_on && self.is_disposable(loser.root) {
            return self.free(loser.root);
        }
        self.halt(loser);
        self.release(loser);
        if goes_on && loser.root == winner.root {
            self.claims.cover(loser.slot, self.animations.id(loser.root).serial, winner.index);
        } else if goes_on {
            self.trace(loser, Status::Replaced, Some(winner.root));
            self.quieten_untraced(loser, Status::Replaced);
        }
    }

    /// Nothing begins on a paused clock, so tweens that are played there every frame would pile up. This lists a lone one
    /// that is due to begin. If it `is_new`, it ends the older ones that would leave no trace once it had begun.
    #[cold]
    pub(in crate::animator) fn stall(&mut self, root: Slot, is_new: bool) {
        let Some((print, follows, jumps)) = self.stalling(root) else { return };
        let mut older = core::mem::take(&mut self.run.scratch.chosen);
        let lists = [(follows || jumps, print), (jumps, !print)]
            .into_iter()
            .filter(|list| list.0 && is_new && !self.animations.is_pending(root));
        for other in lists.flat_map(|list| self.claims.stalled(list.1)) {
            let waits =
                self.stalling(other).is_some_and(|found| found.0 == print) && !self.animations.is_pending(other);
            if waits && self.animations.id(other) < self.animations.id(root) && self.tracks.share_property(root, other)
            {
                older.push((self.animations.id(other), None));
            }
        }
        self.for_each_chosen(older, |this, AnimId { slot, .. }, _| {
            this.replace_unbegun(slot);
            true
        });
        // One that takes no time would complete, which its callbacks or its status can show.
        let is_seen = self.callbacks.any(root) || self.animations.is(root, Flags::KEEP);
        if follows || !is_seen || self.cue(Node::root(root)).playback().total() > 0 {
            self.claims.stall(root, if follows { print } else { !print });
        }
    }

    /// For a lone track that is due to begin: a print of its property and clock; whether it would set out from the value
    /// that it finds; and whether it would pay no heed to that.
    fn stalling(&self, root: Slot) -> Option<(u64, bool, bool)> {
        let (cue, is_unmeasured) = (self.cue(Node::root(root)), self.animations.is(root, Flags::UNMEASURED));
        let is_due = self.animations.status(root) == Status::Running && cue.stage == 0 && cue.start == 0;
        if !is_due || !self.is_claimant(root) || self.animations.is(root, Flags::REVERSED) {
            return None;
        }
        self.tracks.look(root, |track: &dyn Track<W>| {
            let follows = track.will_read_start() && (cue.length > 0 || is_unmeasured);
            Some((
                track.identity()?.print ^ mix(self.clock_of(root).0.into()),
                follows,
                !follows && !track.is_relative(),
            ))
        })
    }

    /// Lets covered tracks write again where time has gone back before the ones that covered them, in the order written.
    /// Those are `left` and what has just been put back.
    #[cold]
    pub(super) fn uncover(&mut self, world: &mut W, root: Slot, left: Option<u32>) {
        let (id, mut covered) = (self.animations.id(root), core::mem::take(&mut self.run.scratch.chosen));
        for coverer in
            self.run.scratch.put_back.iter().filter(|(_, rest)| *rest != Rest::End).map(|(index, _)| *index).chain(left)
        {
            let nodes = self.claims.covered_by(id.serial, coverer).map(|slot| self.animations.node_at(slot));
            covered.extend(
                nodes
                    .filter(|node| node.root == root && self.cue(*node).is_active())
                    .map(|node| (id, Some(node.index))),
            );
        }
        self.for_each_chosen(covered, |this, _, index| {
            let node = this.animations.node(root, index.unwrap_or(0));
            if !is_covered(&this.animations, &this.claims, node) {
                this.begin_track(world, node);
            }
            true
        });
    }

    /// Has every active track claim its property, in the order written.
    pub(super) fn take_hold(&mut self, world: &mut W, root: Slot) {
        self.each_active(root, true, |this, node| this.begin_track(world, node));
    }

    /// Lets go of a node's property, and stops its row.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn release(&mut self, node: Node) {
        if self.animations.is(node.slot, Flags::TRACK) {
            self.claims.set_holds(node.slot, false);
            self.tracks.set_moving(node.slot, false);
        }
    }

    #[inline]
    pub(super) fn release_all(&mut self, root: Slot) {
        self.each_active(root, false, Self::release);
    }
}

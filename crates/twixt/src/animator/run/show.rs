//! Writing values to the world: one track, one animation, or everything that moves.

use crate::animator::animations::{Flags, Node};
use crate::animator::callback::When;
use crate::animator::schedule::{ClockId, Schedule};
use crate::animator::storage::{Slot, Sort};
use crate::animator::timeline::Pose;
use crate::animator::tracks::Timing;
use crate::{AnimId, Animator, Status};

/// How many values a timeline may write in one update for its callbacks to see, beyond four for each active node.
const MOST_WRITTEN: usize = 30_000;

/// Whether a clock has just stopped, or if `running_too` runs.
#[cfg_attr(feature = "std", inline(always))]
fn is_shown(schedule: &Schedule, stopped: &[ClockId], running_too: bool, clock: ClockId) -> bool {
    running_too && !schedule.is_frozen(clock)
        || !stopped.is_empty() && schedule.lineage(clock).any(|above| stopped.binary_search(&above).is_ok())
}

impl<W> Animator<W> {
    /// Whether it is a track that has to hold its property to write.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn is_claimant(&self, slot: Slot) -> bool {
        self.claims.contains(slot) && !self.tracks.is_additive(slot)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn writes(&self, slot: Slot) -> bool {
        self.claims.holds(slot)
            || self.animations.is(slot, Flags::TRACK)
                && self.animations.quiet(slot).is_none()
                && !self.is_claimant(slot)
    }

    /// Whether a track that writes cannot be left to its table.
    #[cfg_attr(feature = "std", inline(always))]
    fn needs_hand(&self, slot: Slot) -> bool {
        self.tracks.is_additive(slot) || !self.tracks.shields(slot).is_empty()
    }

    /// Sees to it that an active node is written each frame: as a moving row, or else by hand.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn engage(&mut self, node: Node) {
        let Node { root, index, slot } = node;
        self.watch_owners(node);
        let listens = self.animations.is(root, Flags::LISTENS);
        if self.animations.is_astray(root) || if listens { index > 0 } else { !self.writes(slot) } {
            return;
        }
        if listens || self.needs_hand(slot) {
            let entry = (self.animations.id(root), index);
            self.run.by_hand.extend((self.run.by_hand.last() != Some(&entry)).then_some(entry));
        } else if let Some(course) = self.animations.course(root) {
            let (head, pace) = (self.animations.playhead(root, course), self.animations.pace(root, course));
            self.tracks.aim(
                slot,
                &Timing { pace, reversed: head.reversed, frame: head.frame(index), cue: *head.cue(index) },
                || self.schedule.time(course.clock),
            );
        } else {
            self.tracks.set_moving(slot, true);
        }
    }

    /// Writes a node's value now, or the given pose, if it is a track that writes.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn show_track(&mut self, world: &mut W, node: Node, pose: Option<Pose>) {
        if self.writes(node.slot) && !self.is_orphan(world, node.root) {
            let pose = pose.unwrap_or_else(|| Pose::At(self.position_of(node)));
            if !self.write_track(world, node, pose) {
                self.lose(node);
            }
        }
    }

    /// False if its target has gone.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn write_track(&mut self, world: &mut W, node: Node, pose: Pose) -> bool {
        let shields = |sibling: u32| super::takeover::shields(&self.animations, &self.claims, node.root, sibling);
        self.tracks.show(world, node.slot, pose, shields)
    }

    /// Shows the nodes that a playhead has just put back. They come in order, and so need no shields from each other.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn put_back(&mut self, world: &mut W, root: Slot) {
        let Some(course) = self.animations.course(root).filter(|_| !self.run.scratch.put_back.is_empty()) else {
            return;
        };
        let head = self.animations.playhead(root, course);
        for &(index, rest) in &self.run.scratch.put_back {
            let slot = head.slot(root, index);
            if self.animations.is(slot, Flags::TRACK) && self.animations.quiet(slot).is_none() {
                self.tracks.show(world, slot, head.cue(index).pose(rest), |_| false);
            }
        }
    }

    pub(super) fn show_animation(&mut self, world: &mut W, root: Slot) {
        let listens = self.animations.is(root, Flags::LISTENS);
        self.each_active(root, listens, |this, node| this.show_track(world, node, None));
    }

    /// Shows an animation for the sake of one node, unless it has been shown at this instant: a callback may have written
    /// over it since.
    #[inline]
    pub(super) fn settle(&mut self, world: &mut W, node: Node) {
        let active = self.animations.timeline(node.root).map_or(0, |timeline| timeline.active().len());
        let work = self.animations.need_work(node.root);
        if work.shown == Some(self.run.moment) {
            return;
        }
        if node.index == 0 || work.written as usize <= MOST_WRITTEN + 4 * active {
            (work.shown, work.written) =
                (Some(self.run.moment), work.written.saturating_add(active.saturating_sub(8) as u32));
            return self.each_active(node.root, false, |this, node| this.show_track(world, node, None));
        }
        for index in node.index..self.view(node.root).head.descendants(node.index).end {
            let node = self.animations.node(node.root, index);
            if self.cue(node).is_active() {
                self.show_track(world, node, None);
            }
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn show_all(&mut self, world: &mut W) {
        self.show_clocks(world, true);
        self.run.is_synced = true;
    }

    /// Writes what is on the clocks that have just stopped, and if `running_too` on those that run.
    #[inline]
    pub(super) fn show_clocks(&mut self, world: &mut W, running_too: bool) {
        self.drop_orphans(world);
        let (schedule, run) = (&self.schedule, &mut self.run);
        run.stopped.order();
        let time_on =
            |clock| schedule.find(clock).filter(|&clock| is_shown(schedule, &run.stopped, running_too, clock));
        self.tracks.write(world, |clock| time_on(clock).map(|clock| schedule.time(clock)), &mut run.scratch.lost);
        if !run.scratch.lost.is_empty() {
            self.drop_lost();
        }
        let astray = self.animations.works().iter().filter(|work| work.is_astray && work.is_shown_astray);
        self.run.by_hand.extend(astray.map(|work| (self.animations.id(work.root), 0)));
        self.run.scratch.listeners.clear();
        if !self.run.by_hand.is_empty() {
            self.show_by_hand(world, running_too);
        }
        self.run.stopped.clear();
    }

    fn drop_lost(&mut self) {
        let mut lost = core::mem::take(&mut self.run.scratch.lost);
        lost.order_by(|&slot| {
            Some(self.animations.node_at(slot)).map(|node| (self.animations.id(node.root), node.index))
        });
        for slot in lost.drain(..) {
            let node = self.animations.node_at(slot);
            if self.is_disposable(node.root) { self.free(node.root) } else { self.lose(node) }
        }
        self.run.scratch.lost = lost;
    }

    /// Sorts a list of nodes, and keeps those that pass a test, with their animations' present slots.
    pub(super) fn refresh(&self, list: &mut alloc::vec::Vec<(AnimId, u32)>, keeps: impl Fn(&Self, Node) -> bool) {
        list.order();
        list.dedup();
        list.retain_mut(|(id, index)| {
            self.animations
                .find(*id)
                .inspect(|&root| id.slot = root)
                .is_some_and(|root| keeps(self, self.animations.node(root, *index)))
        });
    }

    pub(super) fn is_by_hand(&self, node: Node) -> bool {
        if let Some(work) = self.animations.work(node.root).filter(|work| work.is_astray) {
            return node.index == 0 && work.is_shown_astray;
        }
        let listens = self.animations.is(node.root, Flags::LISTENS);
        self.animations.status(node.root) == Status::Running
            && self.cue(node).is_active()
            && if listens { node.index == 0 } else { self.writes(node.slot) && self.needs_hand(node.slot) }
    }

    /// Animations that call closures come last, and are left in `listeners`.
    fn show_by_hand(&mut self, world: &mut W, running_too: bool) {
        let mut list = core::mem::take(&mut self.run.by_hand);
        self.refresh(&mut list, Self::is_by_hand);
        self.run.by_hand = list;
        let busy = self.run.busy;
        for listens in [false, true] {
            for at in 0..self.run.by_hand.len() {
                let (id @ AnimId { slot: root, .. }, index) = self.run.by_hand[at];
                if self.animations.is(root, Flags::LISTENS) != listens
                    || !is_shown(&self.schedule, &self.run.stopped, running_too, self.clock_of(root))
                {
                    continue;
                }
                self.run.busy = id;
                self.run.scratch.listeners.extend(listens.then_some(root));
                if index == 0 {
                    self.show_animation(world, root)
                } else {
                    self.show_track(world, self.animations.node(root, index), None)
                }
            }
        }
        self.run.busy = busy;
    }

    /// Asks for the `on_update` calls of the animations that were just shown.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn issue_updates(&mut self) {
        for listener in 0..self.run.scratch.listeners.len() {
            let root = self.run.scratch.listeners[listener];
            self.each_active(root, false, |this, node| {
                if this.animations.quiet(node.slot).is_none() && this.callbacks.owe(node.slot, When::Update, 1) > 0 {
                    this.issue_calls(node, Some(When::Update), None, false);
                    this.animations.need_work(root).shown = Some(this.run.moment);
                }
            });
        }
    }

    /// Has an additive track put on top of the values at the end of each update, for as long as it lasts.
    pub(in crate::animator) fn add_overlay(&mut self, node: Node) {
        self.watch_owners(node);
        self.run.overlays.push((self.animations.id(node.root), node.index));
    }

    /// Puts the offsets of additive tracks on top of everything else, in the order of `play`.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn overlay(&mut self, world: &mut W) {
        if self.run.overlays.is_empty() {
            return;
        }
        let mut list = core::mem::take(&mut self.run.overlays);
        self.refresh(&mut list, |this, node| {
            this.animations.status(node.root).is_active() && this.cue(node).is_active() && this.writes(node.slot)
        });
        self.run.overlays = list;
        for at in 0..self.run.overlays.len() {
            let (id, index) = self.run.overlays[at];
            let node = self.animations.node(id.slot, index);
            let position = self.position_of(node);
            let position = if self.is_lasting(node.slot) { self.counted(node, position) } else { position };
            self.run.busy = id;
            self.tracks.edit(node.slot, |track| track.overlay(world, position));
        }
    }

    /// Comes before anything that may end an animation's offsets, which may have been taken off unnoticed.
    pub(super) fn stir_overlays(&mut self, world: &mut W, root: Slot) {
        self.each_active(root, false, |this, node| {
            if this.writes(node.slot) && this.tracks.is_additive(node.slot) {
                this.tracks.edit(node.slot, |track| track.stir(world));
            }
        });
    }

    /// Takes the offsets of shakes, punches and running `additive` tweens off `world` until the next update.
    ///
    /// A shaken field that no longer holds what the shake wrote counts as set by you, and the shake goes on around the
    /// new value. So `x += speed` would keep the offset, and setting the very value shown would go unnoticed. If your
    /// game may do either to a field that shakes, call this first, at the top of the frame.
    #[inline]
    pub fn unshake(&mut self, world: &mut W) {
        let busy = self.run.busy;
        for &(id, index) in self.run.overlays.iter().rev() {
            if let Some(root) = self.animations.find(id) {
                self.run.busy = id;
                self.tracks.edit(self.animations.node(root, index).slot, |track| track.lift(world));
            }
        }
        self.run.busy = busy;
    }
}

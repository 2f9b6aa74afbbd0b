//! Carries out the part of each control that needs the world.

use super::crossing::Calls;
use super::lifecycle::State;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::When;
use crate::animator::storage::Slot;
use crate::{AnimId, Animator, Span, Status};

impl<W> Animator<W> {
    #[inline]
    pub(super) fn perform(&mut self, world: &mut W, id: AnimId, op: Op) {
        let Some(root) = self.animations.find(id) else { return };
        self.run.busy = id;
        if !self.run.overlays.is_empty() && !matches!(op, Op::Call { .. }) {
            self.stir_overlays(world, root);
        }
        match op {
            Op::Prefill if self.postpone(world, root, op) => {}
            _ if self.is_disowned(world, root, op) => {}
            Op::Hold => {
                let (is_active, work) = (self.animations.status(root).is_active(), self.animations.need_work(root));
                if self.run.chains.carry(&mut work.chain, true) >= self.run.call_limit && is_active {
                    self.run.chains.hold(work.chain);
                    return self.agenda.issue_op(&mut work.backlog, id, op, true);
                }
            }
            Op::Pause => self.let_go(world, root),
            Op::Resume => self.take_hold(world, root),
            Op::Seek(to) => self.jump(world, root, to),
            Op::SeekNode(node) => self.jump_to_node(world, root, node),
            Op::Recross(node) => self.recross(world, root, node),
            Op::Reverse => {
                self.reopen(world, root);
                self.animations.steer(root, |head| head.face(!head.reversed));
                if self.animations.status(root) == Status::Running {
                    self.take_hold(world, root)
                } else {
                    self.let_go(world, root)
                }
            }
            Op::Restart => self.rewind(world, root),
            Op::Complete => {
                self.begin_rush(world, root);
                self.rush(world, root, i64::MAX);
            }
            Op::Advance(to) => self.begin_advance(world, root, to),
            Op::Hasten(left, was_paused) => self.hasten(world, root, left, was_paused),
            Op::Rush(limit) => self.rush(world, root, limit),
            Op::Hurry => self.hurry(world, root),
            Op::Prefill => self.prefill(world, root),
            Op::End(status) => self.close(world, root, status),
            Op::Silence(index) => {
                let node = self.animations.node(root, index);
                if !self.run.is_synced {
                    self.show_track(world, node, None);
                }
                self.bank_so_far(world, node);
                self.release(node);
                self.quieten(node, Status::Stopped);
            }
            Op::Lag => self.drop_lag(root),
            Op::Call { node, hook, ending, parting } => {
                self.call_hook(world, self.animations.node(root, node), hook, ending, parting)
            }
        }
        // A callback can replace the whole animator.
        if self.agenda.is_open() {
            let pending = &mut self.animations.need_work(root).pending;
            *pending = pending.saturating_sub(1);
            if !matches!(op, Op::Call { .. }) {
                self.stall(root, false);
            }
            self.review(root);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn let_go(&mut self, world: &mut W, root: Slot) {
        if self.is_under_way(root) {
            if !self.run.is_synced {
                self.settle(world, Node::root(root));
            }
            self.release_all(root);
        }
    }

    /// Readies an animation that may have ended to move again.
    fn reopen(&mut self, world: &mut W, root: Slot) {
        self.animations.set(root, Flags::CLOSED, false);
        self.animations.need_work(root).is_rushing = false;
        if let (true, time, reversed) = self.animations.steer(root, |head| (head.uncap(), head.time, head.reversed)) {
            self.go_to_start(world, root);
            self.run_silently(world, root, time.min(i64::MAX - 1));
            self.animations.steer(root, |head| {
                head.time = time;
                head.face(reversed);
            });
        }
    }

    fn go_to_start(&mut self, world: &mut W, root: Slot) {
        self.release_all(root);
        self.run.scratch.put_back.clear();
        self.animations.steer(root, |head| head.rewind(&mut self.run.scratch.put_back));
        self.put_back(world, root);
        self.animations.need_work(root).shown = None;
    }

    fn jump(&mut self, world: &mut W, root: Slot, to: i64) {
        self.reopen(world, root);
        if to >= self.cue(Node::root(root)).start {
            self.measure(world, root);
        }
        self.take_hold(world, root);
        let head = self.view(root).head;
        let (to, reversed) = (to.min(head.root.playback().reach()), head.reversed);
        let goal = head.travel(to);
        if goal < head.travel(head.time) {
            // Events at `to` itself stay crossed, as they would be had it played there.
            self.animations.steer(root, |head| head.face(!reversed));
            self.run_silently(world, root, -goal - 1);
            self.animations.steer(root, |head| head.face(reversed));
        }
        self.run_silently(world, root, goal);
        self.animations.need_work(root).time = to;
        self.show_landing(world, root);
    }

    /// Writes its values after a jump in time, even if it does not run.
    fn show_landing(&mut self, world: &mut W, root: Slot) {
        self.each_active(root, false, |this, node| this.show_track(world, node, None));
        if self.animations.status(root) != Status::Running {
            self.release_all(root);
        }
    }

    fn jump_to_node(&mut self, world: &mut W, root: Slot, node: u32) {
        self.measure(world, root);
        let to = self.view(root).head.first_start(node).min(i64::MAX - 1);
        let jumps = |op: Op| matches!(op, Op::Seek(_) | Op::SeekNode(_) | Op::Restart | Op::Complete | Op::Advance(_));
        if !self.agenda.controls(self.animations.need_work(root).backlog).any(jumps) {
            self.alter(root, |state| state.elapsed = to);
        }
        self.jump(world, root, to);
    }

    fn recross(&mut self, world: &mut W, root: Slot, node: u32) {
        let (head, status) = (self.view(root).head, self.animations.status(root));
        let is_turned = head.reversed == self.animations.is(root, Flags::REVERSED) && status.is_active();
        if let Some(event) = self.next_by(root, head.travel(head.time)).filter(|event| event.node == node && is_turned)
        {
            self.cross(world, root, event, None, Calls::Skipped);
            if self.animations.status(root) != Status::Running {
                self.release_all(root);
            }
        }
    }

    fn run_silently(&mut self, world: &mut W, root: Slot, limit: i64) {
        self.animations.begin_run(root);
        while let Some(event) = self.next_by(root, limit) {
            self.cross(world, root, event, Some(limit), Calls::Skipped);
        }
        self.animations.begin_run(root);
    }

    fn rewind(&mut self, world: &mut W, root: Slot) {
        self.animations.set(root, Flags::CLOSED, false);
        self.animations.need_work(root).is_rushing = false;
        self.animations.steer(root, |head| head.uncap());
        self.animations.forgive(root);
        for Node { slot, .. } in self.animations.nodes(root) {
            self.claims.uncover(slot);
            self.tracks.retain_shields(slot, |_| false);
            self.callbacks.reset_counts(slot);
        }
        for index in 0..self.animations.node_count(root) {
            let slot = self.animations.node(root, index).slot;
            if self.is_lasting(slot) {
                self.tracks.edit(slot, |track| track.bank(None));
            }
        }
        self.go_to_start(world, root);
    }

    fn begin_rush(&mut self, world: &mut W, root: Slot) {
        self.measure(world, root);
        self.take_hold(world, root);
        self.animations.begin_run(root);
        let work = self.animations.need_work(root);
        (work.is_rushing, work.owes_end) = (true, true);
        if !self.animations.is(root, Flags::FACES_BACK) {
            self.animations.steer(root, |head| head.cap());
        }
    }

    fn begin_advance(&mut self, world: &mut W, root: Slot, to: i64) {
        if to >= self.cue(Node::root(root)).start {
            self.measure(world, root);
        }
        self.take_hold(world, root);
        self.animations.begin_run(root);
        self.animations.need_work(root).is_rushing = true;
        self.rush(world, root, self.view(root).head.travel(to));
    }

    /// Whether controls wait to be carried out on it.
    fn has_controls(&mut self, root: Slot) -> bool {
        self.agenda.controls(self.animations.need_work(root).backlog).next().is_some()
    }

    fn hasten(&mut self, world: &mut W, root: Slot, left: i64, was_paused: bool) {
        let status = self.animations.status(root);
        if status != Status::Running && !(was_paused && status == Status::Paused) {
            return;
        } else if self.has_controls(root) {
            self.advance(self.animations.id(root), Span(left));
            return;
        }
        let to = self.elapsed_after(root, left);
        self.alter(root, |state| state.elapsed = to.max(0));
        self.animations.need_work(root).is_rushing = true;
        self.rush(world, root, self.view(root).head.travel(to));
    }

    /// Its elapsed time when it has gone on by `time`, the way that it is going. Below zero is time to spare.
    pub(super) fn elapsed_after(&self, root: Slot, time: i64) -> i64 {
        let by = if self.animations.is(root, Flags::REVERSED) { -time } else { time };
        self.elapsed_of(root).saturating_add(by).clamp(1 - i64::MAX, i64::MAX - 1)
    }

    /// Crosses every event up to the travel `limit`, stepping aside for each callback.
    fn rush(&mut self, world: &mut W, root: Slot, limit: i64) {
        if !self.animations.need_work(root).is_rushing {
            return;
        }
        while let Some(event) = self.next_by(root, limit) {
            self.cross(world, root, event, Some(limit), self.calls(root));
            self.animations.need_work(root).shown = None;
            if self.agenda.has_issued() && (limit == i64::MAX || self.has_controls(root)) {
                return self.issue(root, Op::Rush(limit));
            } else if self.agenda.has_issued() {
                // The callbacks find it at their own instant, so that what they do to it acts from there.
                let head = self.view(root).head;
                let (time, left) = (head.time, limit.saturating_sub(head.travel(head.time)).max(0));
                self.alter(root, |state| state.elapsed = time);
                return self.issue(root, Op::Hasten(left, self.animations.status(root) == Status::Paused));
            }
        }
        self.animations.need_work(root).is_rushing = false;
        if limit < i64::MAX {
            let head = self.view(root).head;
            self.animations.need_work(root).time = head.travel(limit).clamp(0, head.root.playback().reach());
            return self.show_landing(world, root);
        }
        if self.animations.status(root) == Status::Completed {
            let head = self.view(root).head;
            let elapsed = if head.reversed { 0 } else { head.root.playback().reach().min(head.time) };
            self.alter(root, |state| state.elapsed = elapsed);
        }
        self.close(world, root, Status::Completed);
    }

    /// Rule 7: the callbacks for an ending.
    #[inline]
    pub(super) fn close(&mut self, world: &mut W, root: Slot, status: Status) {
        self.let_go(world, root);
        if status != Status::Completed {
            self.bank_all(world, root);
            // The rest of an `advance` is dropped, and that of a `complete` cannot be.
            self.animations.work_mut(root).into_iter().for_each(|work| work.is_rushing &= work.owes_end);
        }
        self.trace_all(root, status);
        self.animations.set(root, Flags::CLOSED, true);
        self.animations.work_mut(root).into_iter().for_each(|work| work.owes_end = false);
        self.pay_debts(root, true);
        for index in 1..if status == Status::Completed { 0 } else { self.animations.node_count(root) } {
            let node = self.animations.node(root, index);
            if self.callbacks.any(node.slot) && self.cue(node).stage < self.cue(node).last_stage() {
                self.part(node, When::End, self.animations.quiet(node.slot).unwrap_or(status));
            }
        }
        if status == Status::Completed {
            self.part(Node::root(root), When::Complete, status);
        }
        self.part(Node::root(root), When::End, status);
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn part(&mut self, node: Node, when: When, ending: Status) {
        if self.callbacks.owe(node.slot, when, 1) > 0 {
            self.issue_calls(node, Some(when), Some(ending), true);
        }
    }

    /// Holds a timer's time still for as long as its `Lag` drops.
    fn drop_lag(&mut self, root: Slot) {
        let Some(lag) = self.lag(root).filter(|_| !self.animations.is(root, Flags::REVERSED)) else {
            return;
        };
        let (view, elapsed) = (self.view(root), self.elapsed_of(root));
        let there = view.pace.inner_at(self.schedule.final_time(view.clock));
        let late = i64::try_from(there - i128::from(elapsed)).unwrap_or(i64::MAX).max(0);
        let dropped = lag.dropped(late, view.head.root.playback().period());
        if let Some(resume) = view.pace.outer_at(i128::from(elapsed) + i128::from(dropped)) {
            let (status, speed) = (self.animations.status(root), self.animations.speed(root));
            self.set_state(root, State { status, reversed: false, speed, elapsed }, resume);
        }
    }
}

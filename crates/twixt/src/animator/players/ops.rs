//! Carries out the part of each control that needs the world.

use super::Player;
use super::crossing::Voice;
use super::layout::first_start;
use crate::Status;
use crate::animator::agenda::Op;
use crate::animator::hook::When;
use crate::animator::{AnimId, Animator};

impl<W> Animator<W> {
    pub(in crate::animator) fn perform(&mut self, world: &mut W, id: AnimId, op: Op) {
        let Some(index) = self.player_of(id) else { return };
        match op {
            Op::Hold => {
                let state = &mut self.players[index].state;
                if self.agenda.carry(&mut state.chain) >= self.call_limit && state.status.is_active() {
                    return self.agenda.issue_op(&mut state.backlog, id, op, true);
                }
            }
            Op::Pause => self.let_go(world, index),
            Op::Resume => self.take_hold(world, index),
            Op::Seek(to) => self.jump(world, index, to),
            Op::SeekNode(node) => self.jump_to_node(world, index, node),
            Op::Recross(node) => self.recross(world, index, node),
            Op::Reverse => {
                self.reopen(world, index);
                let head = &mut self.players[index].head;
                head.face(!head.reversed);
                if self.players[index].state.status == Status::Running {
                    self.take_hold(world, index);
                } else {
                    self.let_go(world, index);
                }
            }
            Op::Restart => self.rewind(world, index),
            Op::Complete => {
                self.begin_rush(world, index);
                self.rush(world, index);
            }
            Op::Rush => self.rush(world, index),
            Op::End(status) => self.close(world, index, status),
            Op::Silence(node) => {
                if !self.synced {
                    self.show_node(world, index, node, None);
                }
                self.release(index, node);
                self.quieten(index, node, Status::Stopped);
            }
            Op::Lag => self.drop_lag(index),
            Op::Call { node, hook, ending, parting } => self.call_hook(world, index, node, hook, ending, parting),
        }
        // A callback can replace the whole animator.
        if self.agenda.updating {
            let pending = &mut self.players[index].state.pending;
            *pending = pending.saturating_sub(1);
            if !self.deflate(index) {
                self.review(index);
            }
        }
    }

    fn let_go(&mut self, world: &mut W, index: u32) {
        if !self.synced {
            self.settle(world, index);
        }
        self.release_all(index);
    }

    /// Readies a player that may have ended to move again.
    fn reopen(&mut self, world: &mut W, index: u32) {
        let Player { state, head, .. } = &mut self.players[index];
        (state.closed, state.rushing) = (false, false);
        if head.uncap() {
            let (time, reversed) = (head.time, head.reversed);
            self.go_to_start(world, index);
            self.run_silently(world, index, time.min(i64::MAX - 1));
            self.players[index].head.time = time;
            self.players[index].head.face(reversed);
        }
    }

    fn go_to_start(&mut self, world: &mut W, index: u32) {
        self.release_all(index);
        let Player { state, head, parts } = &mut self.players[index];
        head.rewind(&mut |node, pose| parts[node as usize].put_back(world, pose));
        state.shown = None;
    }

    fn jump(&mut self, world: &mut W, index: u32, to: i64) {
        self.reopen(world, index);
        if self.players[index].state.unmeasured && to >= self.players[index].head.cue(0).start {
            self.measure(world, index);
        }
        self.take_hold(world, index);
        let head = &mut self.players[index].head;
        let (to, reversed) = (to.min(head.cue(0).playback().reach()), head.reversed);
        if head.travel(to) < head.travel(head.time) {
            // Events at `to` itself stay crossed, as they would be had it played there.
            head.face(!reversed);
            let limit = head.travel(to) - 1;
            self.run_silently(world, index, limit);
            self.players[index].head.face(reversed);
        }
        self.run_silently(world, index, self.players[index].head.travel(to));
        self.players[index].head.time = to;
        self.show_player(world, index);
        if self.players[index].state.status != Status::Running {
            self.release_all(index);
        }
    }

    fn jump_to_node(&mut self, world: &mut W, index: u32, node: u32) {
        if self.players[index].state.unmeasured {
            self.measure(world, index);
        }
        let Player { state, head, .. } = &self.players[index];
        let to = first_start(&head.cues, node as usize).unwrap_or(0).min(i64::MAX - 1);
        let jumps = |op: Op| matches!(op, Op::Seek(_) | Op::SeekNode(_) | Op::Restart | Op::Complete);
        if !self.agenda.backlogs.ops(state.backlog).any(jumps) {
            self.alter(index, Some(to), |_| {});
        }
        self.jump(world, index, to);
    }

    fn recross(&mut self, world: &mut W, index: u32, node: u32) {
        let Player { state, head, .. } = &self.players[index];
        let is_next = head.next().is_some_and(|(travel, _, next)| next == node && travel <= head.travel(head.time));
        if is_next && head.reversed == state.reversed && state.status.is_active() {
            self.cross(world, index, None, Voice::Silent);
            if self.players[index].state.status != Status::Running {
                self.release_all(index);
            }
        }
    }

    fn run_silently(&mut self, world: &mut W, index: u32, limit: i64) {
        self.players[index].head.begin_run();
        while self.players[index].head.next().is_some_and(|(travel, ..)| travel <= limit) {
            self.cross(world, index, Some(limit), Voice::Silent);
        }
        self.players[index].head.begin_run();
    }

    fn rewind(&mut self, world: &mut W, index: u32) {
        let player = &mut self.players[index];
        (player.state.closed, player.state.rushing) = (false, false);
        player.head.uncap();
        player.forgive();
        for (part, cue) in player.parts.iter_mut().zip(&mut player.head.cues) {
            cue.covered_by = None;
            part.shields.clear();
            part.hooks.iter_mut().for_each(|hook| hook.count = 0);
        }
        self.go_to_start(world, index);
    }

    fn begin_rush(&mut self, world: &mut W, index: u32) {
        if self.players[index].state.unmeasured {
            self.measure(world, index);
        }
        self.take_hold(world, index);
        let player = &mut self.players[index];
        player.state.rushing = true;
        player.head.begin_run();
        if !player.head.reversed {
            player.head.cap();
        }
    }

    /// Crosses everything that is left, stepping aside for each callback.
    fn rush(&mut self, world: &mut W, index: u32) {
        if !self.players[index].state.rushing {
            return;
        }
        while self.players[index].head.next().is_some() {
            let voice = self.voice(index);
            self.cross(world, index, Some(i64::MAX), voice);
            self.players[index].state.shown = None;
            if self.agenda.has_issued() {
                return self.issue(index, Op::Rush);
            }
        }
        let player = &mut self.players[index];
        player.state.rushing = false;
        if player.state.status == Status::Completed {
            let root = player.head.cue(0).playback();
            let elapsed = if player.head.reversed { 0 } else { root.reach().min(player.head.time) };
            self.alter(index, Some(elapsed), |_| {});
        }
        self.close(world, index, Status::Completed);
    }

    /// Rule 7: the callbacks for an ending.
    fn close(&mut self, world: &mut W, index: u32, status: Status) {
        self.let_go(world, index);
        self.players[index].state.closed = true;
        self.pay_debts(index, true);
        for node in (1..self.players[index].parts.len() as u32).chain([0]) {
            let Player { head, parts, .. } = &self.players[index];
            let cue = head.cue(node);
            if !cue.has_hooks {
                continue;
            }
            let is_cut_short = status != Status::Completed && cue.stage < cue.last_stage();
            let ending = if node == 0 { status } else { parts[node as usize].quiet.unwrap_or(status) };
            let due =
                [(When::Complete, node == 0 && status == Status::Completed), (When::End, node == 0 || is_cut_short)];
            for (when, _) in due.into_iter().filter(|&(_, is_due)| is_due) {
                self.owe(index, node, when, 1);
                self.issue_calls(index, node, Some(when), Some(ending), true);
            }
        }
    }

    /// Holds a timer's time still for as long as its `Lag` drops.
    fn drop_lag(&mut self, index: u32) {
        let player = &mut self.players[index];
        let clock = player.state.clock;
        let Some(timer) = player.state.timer.filter(|_| !player.state.reversed) else { return };
        let here = player.elapsed(self.clocks.time(clock));
        let there = player.state.pace.inner_at(self.clocks.time_at(clock, self.clocks.target));
        let late = i64::try_from(there - i128::from(here)).unwrap_or(i64::MAX).max(0);
        let dropped = timer.lag.dropped(late, player.head.cue(0).playback().period());
        if let Some(resume) = player.state.pace.outer_at(i128::from(here) + i128::from(dropped)) {
            player.set_elapsed(resume, here);
        }
    }
}

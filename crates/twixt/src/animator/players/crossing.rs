//! What happens when a playhead crosses an event: tracks begin and end, and callbacks come due.

use super::playhead::Crossing;
use super::{Player, Spending};
use crate::animator::Animator;
use crate::animator::agenda::Op;
use crate::animator::hook::When;
use crate::{Lag, Status};

/// After this many routine events in a row, a player steps out of the queue and catches up in leaps.
const STREAK_BEFORE_PARKING: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Callbacks run.
    Loud,
    /// Callbacks are counted, and each is called once later.
    Merged,
    /// Callbacks are skipped.
    Silent,
}

impl<W> Animator<W> {
    /// Starts the player's accounts for this update if need be, and says whether it may still call back.
    #[inline]
    pub(super) fn voice(&mut self, player: u32) -> Voice {
        let player = &mut self.players[player];
        if player.state.spending.update != self.agenda.update {
            player.state.spending = Spending { update: self.agenda.update, ..Spending::default() };
            player.head.begin_run();
        }
        if player.state.spending.calls < self.call_limit { Voice::Loud } else { Voice::Merged }
    }

    /// Handles a player's entry in the queue.
    pub(in crate::animator) fn step(&mut self, world: &mut W, index: u32) {
        self.players[index].state.wake = None;
        if self.players[index].state.parked {
            return self.unpark(world);
        }
        let voice = self.voice(index);
        let player = &mut self.players[index];
        if player.head.next_is_routine(voice == Voice::Merged) {
            player.state.spending.streak += 1;
            if player.state.spending.streak > STREAK_BEFORE_PARKING || voice == Voice::Merged {
                return self.park(world, index, voice);
            }
        } else {
            player.state.spending.streak = 0;
            self.unpark(world);
        }
        if self.players[index].head.is_finished() {
            return self.end(index, Status::Completed);
        }
        self.cross(world, index, None, voice);
        self.review(index);
    }

    /// Takes a looping player out of the queue until something notable happens, to it or to anything else.
    fn park(&mut self, world: &mut W, index: u32, voice: Voice) {
        let player = &mut self.players[index];
        let travel_at = |root| player.head.travel(player.elapsed(self.clocks.time_at(player.state.clock, root)));
        let (here, until) = (travel_at(self.clocks.now), travel_at(self.clocks.target));
        let until = until.min(player.head.next_notable(voice == Voice::Merged));
        if until <= here {
            return self.catch_up(world, index, here);
        }
        let wake = player.state.pace.outer_at(until.into());
        player.state.parked = true;
        self.parked.push(index);
        self.set_wake(index, wake);
    }

    /// Brings parked players up to just before now.
    #[inline]
    pub(in crate::animator) fn unpark(&mut self, world: &mut W) {
        while let Some(index) = self.parked.pop() {
            let player = &mut self.players[index];
            player.state.parked = false;
            let here = player.head.travel(player.elapsed(self.clocks.time(player.state.clock)));
            self.catch_up(world, index, here - 1);
        }
    }

    fn catch_up(&mut self, world: &mut W, index: u32, limit: i64) {
        let voice = self.voice(index);
        // Its time is the playhead's for now, as it is while an op is carried out.
        self.players[index].state.pending += 1;
        while self.players[index].head.next().is_some_and(|(travel, ..)| travel <= limit)
            && self.players[index].head.next_is_routine(voice == Voice::Merged)
        {
            self.cross(world, index, Some(limit), voice);
        }
        self.players[index].state.pending -= 1;
        self.players[index].state.spending.streak = 0;
        self.review(index);
    }

    /// Crosses one event. With a `limit`, routine passes up to that travel are left out.
    pub(super) fn cross(&mut self, world: &mut W, index: u32, limit: Option<i64>, voice: Voice) {
        if self.players[index].state.unmeasured {
            self.measure(world, index);
        }
        let Player { head, parts, .. } = &mut self.players[index];
        let Some(crossing) = head.cross(&mut |node, pose| parts[node as usize].put_back(world, pose)) else { return };
        let node = crossing.node;
        let skipped = limit.map_or(0, |limit| head.leap(crossing, limit, voice != Voice::Loud));
        head.schedule(node);

        if crossing.entered {
            self.begin_track(world, index, node);
        }
        if let Some(pose) = crossing.left {
            self.show_node(world, index, node, Some(pose));
            self.release(index, node);
        }
        if self.players[index].state.has_covers {
            self.uncover(world, index);
        }
        if voice != Voice::Silent && self.players[index].head.cue(node).has_hooks {
            self.fire(index, crossing, voice);
        }
        if voice == Voice::Merged && skipped > 0 {
            self.owe_passes(index, node, skipped);
        }
    }

    fn fire(&mut self, index: u32, crossing: Crossing, voice: Voice) {
        let Crossing { node, .. } = crossing;
        let quiet = self.players[index].parts[node as usize].quiet;
        // The root's ending belongs to the player. A child's callbacks keep their places whichever way time goes.
        let completes = crossing.at_end && node > 0;
        let due = [
            (When::Start, crossing.at_start && (node > 0 || crossing.entered)),
            (When::Update, crossing.left.is_some()),
            (When::Loop, crossing.ended_pass),
            (When::Complete, completes),
            (When::End, completes),
        ];
        // A quiet track calls nothing, but its passes must still use up the limit, or they would never be skipped.
        let spent = &mut self.players[index].state.spending.calls;
        *spent = spent.saturating_add(quiet.is_some().into());
        for (when, _) in due.into_iter().filter(|&(when, is_due)| is_due && (quiet.is_none() || when == When::End)) {
            let ending = matches!(when, When::Complete | When::End).then_some(quiet.unwrap_or(Status::Completed));
            let calls = self.owe(index, node, when, 1);
            if voice == Voice::Loud {
                self.issue_calls(index, node, Some(when), ending, false);
                let spent = &mut self.players[index].state.spending.calls;
                *spent = spent.saturating_add(calls);
            } else if calls > 0 {
                self.note_debt(index);
            }
        }
        if crossing.ended_pass && self.players[index].state.timer.is_some_and(|timer| timer.lag != Lag::CatchUp) {
            self.issue(index, Op::Lag);
        }
    }

    /// Counts firings of a node's hooks of one kind, and returns how many such hooks it has.
    pub(in crate::animator) fn owe(&mut self, index: u32, node: u32, when: When, firings: u64) -> u32 {
        let hooks = self.players[index].parts[node as usize].hooks.iter_mut().filter(|hook| hook.when == when);
        hooks.map(|hook| hook.owed = hook.owed.saturating_add(firings)).count() as u32
    }

    /// Asks for a call of each hook of the node that is owed one, and is of the kind `when` if that is given.
    pub(in crate::animator) fn issue_calls(
        &mut self,
        index: u32,
        node: u32,
        when: Option<When>,
        ending: Option<Status>,
        parting: bool,
    ) {
        let mut next = 0;
        while let Some(hook) = self.players[index].parts[node as usize].hooks.get_mut(next) {
            if hook.owed > 0 && when.is_none_or(|when| when == hook.when) {
                self.issue(index, Op::Call { node, hook: next, ending, parting });
            }
            next += 1;
        }
    }

    /// Counts the firings in passes that were left out.
    fn owe_passes(&mut self, index: u32, top: u32, passes: u64) {
        self.owe(index, top, When::Loop, passes);
        for node in top + 1..top + self.players[index].head.cue(top).outline.size {
            let Player { head, parts, .. } = &self.players[index];
            if head.cue(node).has_hooks && parts[node as usize].quiet.is_none() {
                let above = core::iter::successors(Some(head.cue(node).parent), |&node| Some(head.cue(node).parent));
                let passes_of = |node: u32| head.cue(node).playback().passes;
                let runs = above.take_while(|&node| node > top).map(passes_of).fold(passes, u64::saturating_mul);
                self.owe(index, node, When::Loop, runs.saturating_mul(passes_of(node)));
                for when in [When::Start, When::Update, When::Complete, When::End] {
                    self.owe(index, node, when, runs);
                }
            }
        }
        self.note_debt(index);
    }

    fn note_debt(&mut self, index: u32) {
        let state = &mut self.players[index].state;
        if !core::mem::replace(&mut state.owes, true) {
            self.owing.push(state.id);
        }
    }

    /// Asks for the one call that stands for each callback's merged firings.
    pub(in crate::animator) fn pay_debts(&mut self, index: u32, parting: bool) {
        if core::mem::take(&mut self.players[index].state.owes) {
            self.report.merged = self.report.merged.saturating_add(1);
            (0..self.players[index].parts.len() as u32)
                .for_each(|node| self.issue_calls(index, node, None, None, parting));
        }
    }
}

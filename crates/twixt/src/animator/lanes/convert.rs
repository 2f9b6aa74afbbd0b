//! Turning a lane into a player so that it can be controlled, and back when it is plain again.

use alloc::boxed::Box;

use super::column::Extra;
use super::times::LONG;
use super::values::Start;
use crate::Status;
use crate::animator::hook::{Hooks, When};
use crate::animator::players::cue::{Outline, Role};
use crate::animator::players::part::Part;
use crate::animator::players::{Player, State};
use crate::animator::slots::{Kind, NONE, Phase, Slot, flag};
use crate::animator::track::Track;
use crate::animator::{AnimId, Animator};
use crate::time::Speed;

impl<W> Animator<W> {
    pub(in crate::animator) fn lane_track(&mut self, slot: u32) -> Box<dyn Track<W>> {
        let entry = &self.slots[slot];
        let column = &self.columns[usize::from(entry.home)];
        column.values.track(entry.row as usize, column.easing, Start::of(entry), &mut self.pool)
    }

    /// The player for the animation in `slot`, which is made now if that is a lane.
    pub(in crate::animator) fn inflate(&mut self, slot: u32) -> u32 {
        let entry = self.slots[slot];
        let Kind::Lane(phase) = entry.kind else { return entry.row };
        let track = self.lane_track(slot);
        let (column, row) = (&mut self.columns[usize::from(entry.home)], entry.row as usize);
        let (clock, now, playback) = (column.clock, self.clocks.time(column.clock), column.playback(row));
        let elapsed = column.elapsed(row, now);

        let mut state = State::new(AnimId { serial: entry.serial, slot }, clock, now);
        (state.transient, state.home) =
            (entry.has(flag::TRANSIENT), Some(entry.home).filter(|_| phase != Phase::Ended));
        let mut hooks = Hooks::new();
        if let Some(extra) = column.remove(row, &mut self.slots) {
            (state.membership, state.chain) = (extra.membership, extra.chain);
            if extra.on_complete.is_some() {
                hooks.push(When::Complete, extra.on_complete);
            }
        }
        if phase == Phase::Ended {
            (state.status, state.closed) = (Status::Completed, true);
        }
        self.slots.unlist(slot);
        let node = (Outline::new(Role::Leaf, playback), Part::new(Some(track), hooks));
        let index = self.build(state, [node].into_iter()).unwrap_or(NONE);
        (self.slots[slot].kind, self.slots[slot].row) = (Kind::Player, index);

        let player = &mut self.players[index];
        player.set_elapsed(now, elapsed);
        player.head.time = elapsed;
        player.head.cues[0].has_hooks |= phase == Phase::Ended;
        player.head.cues[0].stage = u64::from(phase != Phase::Waiting) + u64::from(phase == Phase::Ended);
        player.head.reschedule();
        self.slots.set_owner(player.parts[0].link, phase == Phase::Running);
        self.review(index);
        index
    }

    /// Makes a player a lane again if it was one and is simply running, as after a seek or a pause.
    pub(in crate::animator) fn deflate(&mut self, index: u32) -> bool {
        let Player { state, head, parts } = &self.players[index];
        let Some(home) = state.home.filter(|_| state.pending == 0 && state.status == Status::Running) else {
            return false;
        };
        let (state, playback, part, now) = (*state, *head.cue(0).playback(), &parts[0], self.clocks.time(state.clock));
        let (time, link) = (self.players[index].elapsed(now) - playback.delay, self.slots[part.link]);
        let is_plain =
            !state.reversed && state.speed == Speed::NORMAL && part.quiet.is_none() && part.shields.is_empty();
        let moves = link.has(flag::OWNER) && (0..playback.span().min(LONG)).contains(&time);
        let is_fresh = !self.slots[state.id.slot].has(flag::STARTING)
            && part.hooks.iter().all(|hook| hook.count == 0 && hook.callback.is_some());
        let column = &mut self.columns[usize::from(home)];
        if !(is_plain && moves && is_fresh && part.track.as_ref().is_some_and(|track| column.values.adopt(&**track))) {
            return false;
        }

        let on_complete = self.players[index].parts[0].hooks.get_mut(0).and_then(|hook| hook.callback.take());
        let (slot, extra) = (state.id.slot, Extra { on_complete, membership: state.membership, chain: state.chain });
        let row = column.push(slot, now - i128::from(time), &playback, extra);
        self.dismantle(index);
        let flags = if state.transient { flag::TRANSIENT } else { 0 };
        self.slots[slot] = Slot { home, flags, ..Slot::new(Kind::Lane(Phase::Waiting), state.id.serial, row) };
        self.slots.list(slot, link.print);
        self.slots.set_owner(slot, true);
        self.set_moving(slot);
        true
    }
}

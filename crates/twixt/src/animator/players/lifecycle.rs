//! Making a player, keeping its place in the queue, ending it and freeing it.

use super::cue::{Cue, Outline};
use super::layout::lay_out;
use super::part::Part;
use super::{Settings, State, TimerStyle};
use crate::Status;
use crate::animator::agenda::Op;
use crate::animator::hook::When;
use crate::animator::queue::Due;
use crate::animator::slots::{Kind, NONE, Slot, flag};
use crate::animator::{AnimId, Animator, Group};

impl<W> Animator<W> {
    pub(in crate::animator) fn play_nodes(
        &mut self,
        nodes: impl Iterator<Item = (Outline, Part<W>)>,
        settings: Settings,
        timer: Option<TimerStyle>,
    ) -> AnimId {
        let Some(clock) = self.clocks.find(settings.clock.unwrap_or_default()) else { return self.refuse() };
        let id = AnimId { serial: self.serial + 1, slot: NONE };
        let state = State::new(id, clock, self.clocks.time(clock));
        let state = State { keep: settings.keep, transient: settings.transient, timer, chain: self.chain(), ..state };
        let Some(player) = self.build(state, nodes) else { return self.refuse() };
        self.serial += 1;
        let id = self.seat(player, settings.group);
        if self.is_cut() {
            self.issue(player, Op::Hold);
        } else {
            self.slots[id.slot].flags |= flag::STARTING;
            self.agenda.start(id.slot);
        }
        id
    }

    fn refuse(&mut self) -> AnimId {
        self.report.refused = self.report.refused.saturating_add(1);
        AnimId::default()
    }

    /// A player with its tracks listed, and no slot of its own yet. `None` if it is nested too deeply.
    pub(in crate::animator) fn build(
        &mut self,
        state: State,
        nodes: impl Iterator<Item = (Outline, Part<W>)>,
    ) -> Option<u32> {
        let index = self.players.insert(state);
        let player = &mut self.players[index];
        player.parts.reserve_exact(nodes.size_hint().0);
        player.head.cues.reserve_exact(nodes.size_hint().0);
        for (outline, part) in nodes {
            player.head.cues.push(Cue::new(outline, !part.hooks.is_empty(), part.hooks.has(When::Loop)));
            player.parts.push(part);
        }
        if !lay_out(&mut player.head.cues, &mut player.head.children) {
            self.players.remove(index);
            return None;
        }
        for (node, part) in (0..).zip(&mut player.parts) {
            player.state.has_listeners |= part.hooks.has(When::Update);
            let Some(track) = &part.track else { continue };
            player.state.unmeasured |= track.is_unmeasured();
            match track.identity() {
                Some(identity) => {
                    let link = Slot { home: self.families.index_of(identity), ..Slot::new(Kind::Track, node, index) };
                    part.link = self.slots.insert_listed(link, identity.print);
                }
                None => player.state.has_listeners = true,
            }
        }
        player.count_voices();
        player.head.reschedule();
        Some(index)
    }

    /// Gives a new player its slot.
    pub(in crate::animator) fn seat(&mut self, player: u32, group: Option<Group>) -> AnimId {
        let slot = self.slots.insert(Slot::new(Kind::Player, self.players[player].state.id.serial, player));
        let membership = self.join(slot, group);
        let state = &mut self.players[player].state;
        (state.id.slot, state.membership) = (slot, membership);
        self.active += usize::from(state.status.is_active());
        state.id
    }

    #[inline]
    pub(in crate::animator) fn join(&mut self, slot: u32, group: Option<Group>) -> u32 {
        group.map_or(NONE, |group| self.slots.insert_listed(Slot::new(Kind::Member, 0, slot), group.0))
    }

    #[inline]
    pub(in crate::animator) fn issue(&mut self, player: u32, op: Op) {
        self.hold(player);
        if !self.agenda.updating {
            // It has shown this instant already, and must not again before the op is done.
            self.set_listed(player, false);
        }
        let (is_cut, state) = (self.is_cut(), &mut self.players[player].state);
        self.agenda.issue_op(&mut state.backlog, state.id, op, is_cut);
    }

    /// Keeps the playhead at the present until one more op is done.
    #[inline]
    pub(in crate::animator) fn hold(&mut self, player: u32) {
        let player = &mut self.players[player];
        player.head.time = player.time(self.clocks.time(player.state.clock));
        (player.state.pending, player.state.wake) = (player.state.pending + 1, None);
    }

    /// Changes a player's state, and carries its time over to the new speed, direction or status.
    pub(in crate::animator) fn alter(&mut self, player: u32, elapsed: Option<i64>, change: impl FnOnce(&mut State)) {
        let player = &mut self.players[player];
        let now = self.clocks.time(player.state.clock);
        let elapsed = elapsed.unwrap_or_else(|| player.elapsed(now));
        self.active -= usize::from(player.state.status.is_active());
        change(&mut player.state);
        self.active += usize::from(player.state.status.is_active());
        player.set_elapsed(now, elapsed);
    }

    pub(in crate::animator) fn end(&mut self, player: u32, status: Status) {
        self.issue(player, Op::End(status));
        self.alter(player, None, |state| state.status = status);
    }

    /// Brings the queue and its clock's list up to date with a player, or ends or frees it if that is due.
    pub(in crate::animator) fn review(&mut self, index: u32) {
        let player = &mut self.players[index];
        let State { id, clock, status, .. } = player.state;
        if player.state.pending > 0 || self.slots[id.slot].has(flag::STARTING) {
            return;
        }
        if !status.is_active() && !player.state.keep && self.firing.is_none_or(|firing| firing.id != id) {
            return self.free(index);
        }
        if let Some(loss) = player.silence().filter(|_| status.is_active()) {
            return self.end(index, loss);
        }
        if !player.head.resting.is_empty() && self.resting.last() != Some(&id) {
            self.resting.push(id);
        }
        let wake = match player.head.next() {
            _ if status != Status::Running => None,
            _ if player.head.is_finished() => {
                // On a fast clock, its last event may lie a few flicks before now, and it must keep that place.
                let (now, end) = (self.clocks.time(clock), player.head.travel_to_exit(0));
                Some(player.state.pace.outer_at(end.into()).map_or(now, |end| end.min(now)))
            }
            Some((travel, ..)) if travel < i64::MAX => player.state.pace.outer_at(travel.into()),
            _ => None,
        };
        let has_values = player.parts.len() > 1 || player.parts[0].track.is_some() || player.state.has_listeners;
        let writes = status == Status::Running && has_values && !player.head.active.is_empty();
        self.set_wake(index, wake);
        self.set_listed(index, writes);
    }

    #[inline]
    pub(super) fn set_wake(&mut self, player: u32, wake: Option<crate::time::Instant>) {
        let state = &mut self.players[player].state;
        let State { id, clock, .. } = *state;
        if core::mem::replace(&mut state.wake, wake) != wake
            && let Some(time) = wake
        {
            self.schedule(clock, Due { time, serial: id.serial, index: id.slot });
        }
    }

    #[inline]
    pub(in crate::animator) fn set_listed(&mut self, player: u32, listed: bool) {
        let state = &mut self.players[player].state;
        let list = &mut self.clocks[state.clock].players;
        if listed && state.listed_at == NONE {
            state.listed_at = list.len() as u32;
            list.push(player);
        } else if !listed && state.listed_at != NONE {
            let at = core::mem::replace(&mut state.listed_at, NONE);
            list.swap_remove(at as usize);
            if let Some(&moved) = list.get(at as usize) {
                self.players[moved].state.listed_at = at;
            }
        }
    }

    pub(in crate::animator) fn free(&mut self, index: u32) {
        let State { id, membership, .. } = self.players[index].state;
        self.dismantle(index);
        self.slots.remove(membership);
        self.slots.remove(id.slot);
    }

    /// Frees a player, but not its own slot or its membership.
    pub(in crate::animator) fn dismantle(&mut self, index: u32) {
        self.set_listed(index, false);
        let player = &mut self.players[index];
        for part in player.parts.drain(..) {
            self.slots.remove(part.link);
            part.track.into_iter().for_each(|track| self.pool.recycle(track));
            part.hooks.into_iter().filter_map(|hook| hook.callback).for_each(|callback| self.pool.recycle(callback));
        }
        self.players.remove(index);
    }
}

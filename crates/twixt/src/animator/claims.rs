//! Rule 6: the latest claim takes the property.

use alloc::vec::Vec;

use super::families::Kinship;
use super::players::Player;
use super::players::part::Shield;
use super::queue::Due;
use super::slots::{Kind, NONE, Phase, Slot, flag};
use super::{Animator, Status};
use crate::motion::Momentum;

impl<W> Animator<W> {
    /// Makes a lane or a track the owner of its property. Gives the loser's momentum, if that is wanted.
    #[inline]
    pub(super) fn claim(&mut self, world: &mut W, slot: u32, family: u16, wants_momentum: bool) -> Option<Momentum> {
        let momentum = if self.families.has_kin(family) {
            self.claim_among_kin(world, slot, family, wants_momentum)
        } else {
            self.slots
                .owner(self.slots[slot].print)
                .and_then(|loser| self.dispossess(world, loser, slot, wants_momentum))
        };
        self.slots.set_owner(slot, true);
        momentum
    }

    fn claim_among_kin(&mut self, world: &mut W, slot: u32, family: u16, wants_momentum: bool) -> Option<Momentum> {
        let (mut owners, mut momentum) = (self.owners_around(slot, family), None);
        for (kinship, _, owner) in owners.drain(..) {
            match kinship {
                Kinship::Whole => self.shield(world, owner, slot),
                Kinship::Same => momentum = self.dispossess(world, owner, slot, wants_momentum),
                Kinship::Part if self.is_shielded_from(slot, owner) => {}
                Kinship::Part => drop(self.dispossess(world, owner, slot, false)),
            }
        }
        self.kin = owners;
        momentum
    }

    /// The owners of properties that overlap that of `slot`, in the scratch list, which the caller gives back empty.
    fn owners_around(&mut self, slot: u32, family: u16) -> Vec<(Kinship, u64, u32)> {
        let mut owners = core::mem::take(&mut self.kin);
        if let Some(identity) = self.families.identity(family, self.slots[slot].print) {
            self.any_overlap(&identity, &|limit| self.key_words(slot, limit), true, &mut |owner, kinship| {
                owners.push((kinship, self.animation_of(owner).serial, owner));
                false
            });
        }
        owners.sort_unstable();
        owners
    }

    /// Brings a track's property up to this instant, without claiming it.
    pub(super) fn show_owners(&mut self, world: &mut W, link: u32) {
        let Some(family) = self.slots.get(link).map(|link| link.home) else { return };
        let mut owners = self.owners_around(link, family);
        for (.., owner) in owners.drain(..) {
            if let Slot { kind: Kind::Track, row, serial, .. } = self.slots[owner] {
                self.show_node(world, row, serial as u32, None);
            } else {
                let (column, row) = self.lane(owner);
                column.write_row(world, row, self.clocks.time(column.clock));
            }
        }
        self.kin = owners;
    }

    /// The node of `other`, if both slots are tracks of one player.
    fn sibling(&self, slot: u32, other: u32) -> Option<u32> {
        let (slot, other) = (&self.slots[slot], &self.slots[other]);
        (slot.kind == Kind::Track && other.kind == Kind::Track && slot.row == other.row).then_some(other.serial as u32)
    }

    fn is_shielded_from(&self, whole: u32, part: u32) -> bool {
        let Slot { row, serial, .. } = self.slots[whole];
        self.sibling(whole, part).is_some_and(|node| {
            self.players[row].parts[serial as usize].shields.iter().any(|shield| shield.sibling == Some(node))
        })
    }

    /// The track's slot for a lane or a track. A lane becomes a player.
    fn as_track(&mut self, slot: u32) -> u32 {
        if self.slots[slot].kind == Kind::Track {
            return slot;
        }
        let player = self.inflate(slot);
        self.players[player].parts[0].link
    }

    /// Writes the whole for this instant, and keeps it off the part from now on.
    fn shield(&mut self, world: &mut W, whole: u32, part: u32) {
        let whole = self.as_track(whole);
        let (Slot { row: player, serial: node, .. }, sibling) = (self.slots[whole], self.sibling(whole, part));
        self.show_node(world, player, node as u32, None);
        let print = self.slots[part].print;
        let transient = match self.slots[part] {
            Slot { kind: Kind::Track, row, .. } => self.players[row].state.transient,
            lane => lane.has(flag::TRANSIENT),
        };
        let is_same = |shield: &&mut Shield<W>| {
            shield.sibling == sibling && shield.piece.identity().is_some_and(|id| id.print == print)
        };
        if let Some(shield) = self.players[player].parts[node as usize].shields.iter_mut().find(is_same) {
            shield.transient &= transient;
            return;
        }
        let piece = match self.slots[part] {
            Slot { kind: Kind::Track, row, serial, .. } => {
                self.players[row].parts[serial as usize].track.as_ref().map(|track| track.piece())
            }
            _ => Some(self.lane_track(part).piece()),
        };
        self.players[player].state.has_covers |= sibling.is_some();
        self.players[player].parts[node as usize].shields.extend(piece.map(|piece| Shield {
            piece,
            sibling,
            transient,
        }));
    }

    /// Writes the loser's value for this instant, and takes its property away. One that ends now anyway completes.
    fn dispossess(&mut self, world: &mut W, loser: u32, winner: u32, wants_momentum: bool) -> Option<Momentum> {
        if self.slots[loser].kind != Kind::Track && !wants_momentum {
            self.dispossess_lane(world, loser);
            return None;
        }
        let loser = self.as_track(loser);
        let (index, node) = (self.slots[loser].row, self.slots[loser].serial as u32);
        self.show_node(world, index, node, None);
        self.release(index, node);

        let sibling = self.sibling(loser, winner);
        let momentum = wants_momentum.then(|| self.momentum(index, node, self.slots[winner].row));
        let player = &mut self.players[index];
        let time = player.time(self.clocks.time(player.state.clock));
        let Player { state, head, .. } = player;
        if head.travel_to_exit(node) > head.travel(time) {
            if sibling.is_some() {
                (head.cues[node as usize].covered_by, state.has_covers) = (sibling, true);
            } else {
                self.quieten(index, node, Status::Replaced);
            }
        }
        momentum
    }

    /// What a track hands to a spring in the player `heir`, in that player's time.
    fn momentum(&self, index: u32, node: u32, heir: u32) -> Momentum {
        let (Player { state, head, parts }, heir) = (&self.players[index], &self.players[heir].state);
        let Some(track) = &parts[node as usize].track else { return Momentum::NONE };
        let direction = if head.runs_forward(node) { 1.0 } else { -1.0 };
        let clocks =
            if state.clock == heir.clock { 1.0 } else { self.clocks.rate(state.clock) / self.clocks.rate(heir.clock) };
        let factor = direction * clocks * state.speed.factor() / heir.speed.factor();
        track.momentum(head.position(node, self.time_of(index))).scaled(factor)
    }

    fn dispossess_lane(&mut self, world: &mut W, slot: u32) {
        let (column, row) = self.lane(slot);
        let (clock, now) = (column.clock, self.clocks.time(column.clock));
        column.write_row(world, row, now);
        if column.elapsed(row, now) < column.playback(row).total() {
            return self.drop_lane(slot);
        }
        let time = column.end(row, now);
        self.retire(slot, Phase::Spent);
        self.schedule(clock, Due { time, serial: self.slots[slot].serial, index: slot });
    }

    /// Nothing begins on a paused clock, so a tween that is played there every frame would pile up. This ends the one
    /// before `slot`, which would lose its property as soon as it had it.
    pub(super) fn supersede(&mut self, slot: u32) {
        let Some((clock, print)) = self.follower(slot) else { return };
        let serial = self.slots[slot].serial;
        let mut others = self.slots.all(print).map(|other| self.animation_of(other));
        let Some(older) = others.find(|id| id.serial < serial && self.follower(id.slot) == Some((clock, print))) else {
            return;
        };
        drop(others);
        match self.player_of(older) {
            Some(index) => self.quieten(index, 0, Status::Replaced),
            None => self.drop_lane(older.slot),
        }
    }

    /// The clock and property of a lone tween that is due to begin, and would write nothing new as it did.
    fn follower(&self, slot: u32) -> Option<(u32, u64)> {
        let (entry, (playback, _)) = (&self.slots[slot], self.timing(slot));
        if entry.kind != Kind::Player {
            let follows = entry.kind == Kind::Lane(Phase::Waiting) && entry.has(flag::READS_START);
            return (follows && playback.delay == 0 && playback.length > 0)
                .then(|| (self.lane(slot).0.clock, entry.print));
        }
        let Player { state, head, parts } = &self.players[entry.row];
        let is_due = state.status == Status::Running && head.cue(0).stage == 0 && playback.delay == 0;
        let follows = parts[0].track.as_ref()?.will_read_start() && (playback.length > 0 || state.unmeasured);
        let link = self.slots.get(parts[0].link)?;
        (is_due && follows && state.pending == 0 && !state.reversed).then_some((state.clock, link.print))
    }

    /// Silences a track until its player restarts, and ends the player if nothing else is left.
    pub(super) fn quieten(&mut self, index: u32, node: u32, reason: Status) {
        let Player { state, parts, .. } = &mut self.players[index];
        if parts[node as usize].quiet.is_none() {
            parts[node as usize].quiet = Some(reason);
            if state.has_covers {
                parts.iter_mut().for_each(|part| part.shields.retain(|shield| shield.sibling != Some(node)));
            }
            (state.voices, state.loss) = (state.voices.saturating_sub(1), Some(reason));
            // An op that waits may restart it, so then the review after the last one decides.
            if state.status.is_active() && state.pending == 0 && self.players[index].silence().is_some() {
                self.end(index, reason);
            }
        }
    }

    /// Has an active track claim its property and read its start value, unless it is quiet or covered.
    pub(super) fn begin_track(&mut self, world: &mut W, index: u32, node: u32) {
        let Player { state, head, parts } = &mut self.players[index];
        let part = &mut parts[node as usize];
        let Some(track) = part.track.as_ref().filter(|_| part.quiet.is_none()) else { return };
        let (link, wants_momentum) = (part.link, track.wants_momentum());
        state.shown = None;
        if track.is_additive() {
            return self.overlays.push((state.id, node));
        }
        let mut momentum = None;
        if link != NONE && !head.is_covered(node) && !self.slots[link].has(flag::OWNER) {
            part.shields.retain(|shield| shield.sibling.is_some());
            momentum = self.claim(world, link, self.slots[link].home, wants_momentum);
        }
        let track = self.players[index].parts[node as usize].track.as_mut();
        if track.is_some_and(|track| !track.begin(world, momentum.unwrap_or(Momentum::NONE))) {
            self.release(index, node);
            self.quieten(index, node, Status::TargetLost);
        }
    }

    /// Lets covered tracks write again where time has gone back before the ones that covered them, in the order written.
    pub(super) fn uncover(&mut self, world: &mut W, index: u32) {
        self.players[index].head.sort_active();
        for at in 0..self.players[index].head.active.len() {
            let head = &self.players[index].head;
            let node = head.active[at];
            if head.cue(node).covered_by.is_some() && !head.is_covered(node) {
                self.begin_track(world, index, node);
            }
        }
    }

    /// Has every active track claim its property, in the order written.
    pub(super) fn take_hold(&mut self, world: &mut W, index: u32) {
        self.players[index].head.sort_active();
        for at in 0..self.players[index].head.active.len() {
            self.begin_track(world, index, self.players[index].head.active[at]);
        }
    }

    #[inline]
    pub(super) fn release(&mut self, index: u32, node: u32) {
        let link = self.players[index].parts[node as usize].link;
        if link != NONE {
            self.slots.set_owner(link, false);
        }
    }

    pub(super) fn release_all(&mut self, index: u32) {
        for at in 0..self.players[index].head.active.len() {
            self.release(index, self.players[index].head.active[at]);
        }
    }
}

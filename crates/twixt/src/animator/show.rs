//! Writing values to the world: one track, one player, or everything that moves.

use super::hook::When;
use super::players::Player;
use super::slots::{NONE, flag};
use super::track::Pose;
use super::{Animator, Status};

impl<W> Animator<W> {
    /// Writes a track's value now, or the given pose, if it holds its property.
    #[inline]
    pub(super) fn show_node(&mut self, world: &mut W, index: u32, node: u32, pose: Option<Pose>) {
        let player = &self.players[index];
        let pose = pose.unwrap_or_else(|| Pose::At(player.head.position(node, self.time_of(index))));
        self.show_pose(world, index, node, pose);
    }

    /// The time that a player's values show.
    #[inline]
    pub(super) fn time_of(&self, index: u32) -> i64 {
        let player = &self.players[index];
        player.time(self.clocks.time(player.state.clock))
    }

    #[inline]
    fn show_pose(&mut self, world: &mut W, index: u32, node: u32, pose: Pose) {
        let Player { head, parts, .. } = &mut self.players[index];
        let part = &mut parts[node as usize];
        let writes = part.link != NONE && self.slots[part.link].has(flag::OWNER)
            || part.quiet.is_none()
                && part.track.as_ref().is_some_and(|track| part.link == NONE || track.is_additive());
        if writes && !part.show(world, pose, |sibling| head.cue(sibling).stage > 0 && !head.is_covered(sibling)) {
            self.release(index, node);
            self.quieten(index, node, Status::TargetLost);
        }
    }

    pub(super) fn show_player(&mut self, world: &mut W, index: u32) {
        let time = self.time_of(index);
        for at in 0..self.players[index].head.active.len() {
            let player = &self.players[index];
            let node = player.head.active[at];
            if player.parts[node as usize].track.is_some() {
                self.show_pose(world, index, node, Pose::At(player.head.position(node, time)));
            }
        }
    }

    /// Shows a player, unless it has been shown at this instant: a callback may have written over it since.
    #[inline]
    pub(super) fn settle(&mut self, world: &mut W, index: u32) {
        let moment = (self.agenda.update, self.clocks.now);
        if self.players[index].state.shown.replace(moment) != Some(moment) {
            self.show_player(world, index);
        }
    }

    /// Writes what is on the clocks that have just stopped, and if `running_too` on those that run. Players that call
    /// closures are left in `listeners`, in order.
    #[inline]
    pub(super) fn show_clocks(&mut self, world: &mut W, running_too: bool) {
        self.listeners.clear();
        for clock in 0..self.clocks.all.len() as u32 {
            let state = &self.clocks[clock];
            let has_stopped = || self.stopped.iter().any(|&top| self.clocks.lineage(clock).any(|above| above == top));
            let is_empty = state.columns.is_empty() && state.players.is_empty();
            if is_empty || !(running_too && !self.clocks.is_frozen(clock) || has_stopped()) {
                continue;
            }
            self.show_columns(world, clock);
            for at in 0..self.clocks[clock].players.len() {
                let index = self.clocks[clock].players[at];
                let state = &self.players[index].state;
                if state.has_listeners {
                    self.listeners.push((state.id.serial, index));
                } else {
                    self.busy = state.id;
                    self.show_player(world, index);
                }
            }
        }
        self.stopped.clear();
        while let Some(slot) = self.lost.pop() {
            self.drop_lane(slot);
        }
        self.listeners.sort_unstable();
        for at in 0..self.listeners.len() {
            let index = self.listeners[at].1;
            self.busy = self.players[index].state.id;
            self.players[index].head.sort_active();
            self.show_player(world, index);
        }
        self.busy = super::AnimId::default();
    }

    fn show_columns(&mut self, world: &mut W, clock: u32) {
        let (now, homes, mut any_empty) = (self.clocks.time(clock), &mut self.clocks[clock].columns, false);
        for &home in homes.iter() {
            let column = &mut self.columns[usize::from(home)];
            column.write(world, now, self.kernel, &mut self.lost);
            any_empty |= column.live == 0;
        }
        if any_empty {
            homes.retain(|&home| {
                let column = &mut self.columns[usize::from(home)];
                column.listed = column.live > 0;
                column.listed
            });
        }
    }

    #[inline]
    pub(super) fn show_all(&mut self, world: &mut W) {
        self.show_clocks(world, true);
        self.synced = true;
    }

    /// Asks for the `on_update` calls of the players that were just shown.
    #[inline]
    pub(super) fn issue_updates(&mut self) {
        for listener in 0..self.listeners.len() {
            let index = self.listeners[listener].1;
            self.players[index].state.shown = Some((self.agenda.update, self.clocks.now));
            for at in 0..self.players[index].head.active.len() {
                let node = self.players[index].head.active[at];
                if self.players[index].parts[node as usize].quiet.is_none() {
                    self.owe(index, node, When::Update, 1);
                    self.issue_calls(index, node, Some(When::Update), None, false);
                }
            }
        }
    }

    /// Puts the offsets of shakes and punches on top of everything else, in the order of `play`.
    #[inline]
    pub(super) fn overlay(&mut self, world: &mut W) {
        if self.overlays.is_empty() {
            return;
        }
        let mut overlays = core::mem::take(&mut self.overlays);
        overlays.sort_unstable();
        overlays.dedup();
        overlays.retain(|&(id, node)| {
            let Some(index) = self.player_of(id) else { return false };
            let time = self.time_of(index);
            let Player { state, head, parts } = &mut self.players[index];
            let part = &mut parts[node as usize];
            let shakes = state.status.is_active() && head.cue(node).is_active() && part.quiet.is_none();
            part.track
                .as_mut()
                .filter(|_| shakes)
                .map(|track| track.overlay(world, head.position(node, time)))
                .is_some()
        });
        self.overlays = overlays;
    }

    /// Takes the offsets of shakes and punches off `world` until the next update.
    ///
    /// A shaken field that no longer holds what the shake wrote counts as set by you, and the shake goes on around the
    /// new value. So `x += speed` would keep the offset, and setting the very value shown would go unnoticed. If your
    /// game may do either to a field that shakes, call this first, at the top of the frame.
    #[inline]
    pub fn unshake(&mut self, world: &mut W) {
        for at in (0..self.overlays.len()).rev() {
            let (id, node) = self.overlays[at];
            if let Some(index) = self.player_of(id)
                && let Some(track) = &mut self.players[index].parts[node as usize].track
            {
                track.lift(world);
            }
        }
    }
}

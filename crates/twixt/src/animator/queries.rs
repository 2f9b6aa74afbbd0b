//! Questions about what is running.

use super::slots::{Kind, Phase};
use super::{AnimId, Animator, Timed};
use crate::property::Words;
use crate::time::Playback;
use crate::{Key, Prop, Span, Status};

impl<W> Animator<W> {
    /// The time on [`Clock::ROOT`](crate::Clock::ROOT): all the steps so far, or inside a callback its own instant.
    #[must_use]
    pub fn now(&self) -> Span {
        Span(self.clocks.now.try_into().unwrap_or(i64::MAX))
    }

    /// How many animations are running or paused. A timeline counts once.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.active
    }

    /// Whether nothing is running or paused.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.active == 0
    }

    /// What an animation is doing. Once it has ended it is [`Status::Gone`], unless it was played with `keep`.
    #[must_use]
    pub fn status(&self, id: AnimId) -> Status {
        self.find(id).map_or(Status::Gone, |slot| self.status_of(slot))
    }

    /// An animation's own time, delay included.
    #[must_use]
    pub fn elapsed(&self, id: AnimId) -> Option<Span> {
        self.find(id).map(|slot| Span(self.timing(slot).1))
    }

    /// An animation's own time until it ends. For an endless one, such as a timer, it is until the end of this pass.
    /// A `to_at_speed` counts as no time until it has been measured.
    #[must_use]
    pub fn remaining(&self, id: AnimId) -> Option<Span> {
        let (playback, elapsed) = self.timing(self.find(id)?);
        Some(Span(playback.remaining(elapsed, self.is_reversed(id))))
    }

    /// The fraction of an animation's time that has passed, or of this pass if it is endless. It is not eased.
    ///
    /// `None` once it has gone, so a cooldown's bar is `progress(id).unwrap_or(1.0)`.
    #[must_use]
    pub fn progress(&self, id: AnimId) -> Option<f32> {
        let (playback, elapsed) = self.timing(self.find(id)?);
        let is_unmeasured = self.player_of(id).is_some_and(|player| self.players[player].state.unmeasured);
        Some(if is_unmeasured { 0.0 } else { playback.progress(elapsed) })
    }

    /// Whether an animation is heading back to its start, or was when it ended.
    #[must_use]
    pub fn is_reversed(&self, id: AnimId) -> bool {
        self.find(id).and(self.player_of(id)).is_some_and(|player| self.players[player].state.reversed)
    }

    /// The speed that [`set_speed`](Self::set_speed) gave an animation or a clock.
    #[must_use]
    pub fn speed(&self, target: impl Timed) -> Option<f32> {
        match target.which() {
            Ok(id) => self
                .find(id)
                .map(|_| self.player_of(id).map_or(1.0, |player| self.players[player].state.speed.factor())),
            Err(clock) => self.clocks.find(clock).map(|clock| self.clocks[clock].speed.factor()),
        }
    }

    /// Whether anything moves a property, a part of it or a whole that it is in, or is waiting or paused to do so.
    #[must_use]
    pub fn is_animating<T, K: Key>(&self, prop: Prop<W, T, K>) -> bool {
        self.any_overlap(&prop.identity(), &|limit| Words::of(prop.key, limit), false, &mut |slot, _| {
            self.is_ahead(slot)
        })
    }

    /// Whether a lane or a track has anything left to write.
    pub(super) fn is_ahead(&self, slot: u32) -> bool {
        let entry = &self.slots[slot];
        if entry.kind != Kind::Track {
            return matches!(entry.kind, Kind::Lane(Phase::Waiting | Phase::Running | Phase::Spent));
        }
        let (player, node) = (&self.players[entry.row], entry.serial as u32);
        // A restart or a seek that has yet to be carried out may bring any track back.
        let has_jumped = player.state.pending > 0
            && (player.state.closed || player.head.time != player.elapsed(self.clocks.time(player.state.clock)));
        player.state.status.is_active()
            && player.parts[node as usize].quiet.is_none()
            && (has_jumped || player.head.is_ahead(node))
    }

    /// An animation's playback and elapsed time.
    pub(super) fn timing(&self, slot: u32) -> (Playback, i64) {
        if self.slots[slot].kind == Kind::Player {
            let player = &self.players[self.slots[slot].row];
            return (*player.head.cue(0).playback(), player.elapsed(self.clocks.time(player.state.clock)));
        }
        let (column, row) = self.lane(slot);
        (column.playback(row), column.elapsed(row, self.clocks.time(column.clock)))
    }
}

//! Controls on one animation.

use alloc::string::String;

use super::agenda::Op;
use super::players::cue::Role;
use super::players::layout::first_start;
use super::slots::Kind;
use super::{AnimId, Animator, Clock};
use crate::property::hash_text;
use crate::time::Speed;
use crate::{Span, Status};

/// Where [`Animator::seek`] can go: a [`Span`] of elapsed time, or the name of a label.
pub trait SeekTo: sealed::SeekTo {}

/// What has a speed: an [`AnimId`] or a [`Clock`].
pub trait Timed: sealed::Timed {}

pub(super) mod sealed {
    #[derive(Debug)]
    pub enum Place {
        Time(i64),
        Label(u64),
    }

    pub trait SeekTo {
        fn place(self) -> Place;
    }

    pub trait Timed {
        fn which(self) -> Result<super::AnimId, super::Clock>;
    }
}

impl SeekTo for Span {}
impl sealed::SeekTo for Span {
    fn place(self) -> sealed::Place {
        sealed::Place::Time(self.length())
    }
}

impl SeekTo for &str {}
impl sealed::SeekTo for &str {
    fn place(self) -> sealed::Place {
        sealed::Place::Label(hash_text(self.as_bytes()))
    }
}

impl SeekTo for &String {}
impl sealed::SeekTo for &String {
    fn place(self) -> sealed::Place {
        self.as_str().place()
    }
}

impl Timed for AnimId {}
impl sealed::Timed for AnimId {
    fn which(self) -> Result<AnimId, Clock> {
        Ok(self)
    }
}

impl Timed for Clock {}
impl sealed::Timed for Clock {
    fn which(self) -> Result<AnimId, Clock> {
        Err(self)
    }
}

/// Each control acts at once, and returns false if it did not apply, as on a stale id. What it writes reaches the world
/// in the next update, or right after the callback that used it.
impl<W> Animator<W> {
    /// The player for an animation whose status is one that the control `applies` to.
    fn control(&mut self, id: AnimId, applies: impl FnOnce(Status) -> bool) -> Option<u32> {
        let slot = self.find(id).filter(|&slot| applies(self.status_of(slot)))?;
        Some(self.inflate(slot)).filter(|&index| !self.players[index].state.removed)
    }

    /// As `control`, for one that brings an ended animation back. Only `restart` does that for a mute one.
    fn revive(&mut self, id: AnimId) -> Option<u32> {
        let index = self.control(id, |_| true)?;
        (self.players[index].state.status.is_active() || !self.players[index].is_mute()).then_some(index)
    }

    fn switch(&mut self, id: AnimId, from: Status, to: Status, op: Op) -> bool {
        let Some(player) = self.control(id, |status| status == from) else { return false };
        self.issue(player, op);
        self.alter(player, None, |state| state.status = to);
        true
    }

    /// Halts a running animation, even in its delay. Other tweens and your own code are free to use its properties
    /// meanwhile. A paused shake holds its offset.
    pub fn pause(&mut self, id: AnimId) -> bool {
        self.switch(id, Status::Running, Status::Paused, Op::Pause)
    }

    /// Goes on with a paused animation, which claims its properties again.
    pub fn resume(&mut self, id: AnimId) -> bool {
        self.switch(id, Status::Paused, Status::Running, Op::Resume)
    }

    /// Ends an animation where it is, as [`Status::Stopped`].
    pub fn stop(&mut self, id: AnimId) -> bool {
        let Some(slot) = self.find(id).filter(|&slot| self.status_of(slot).is_active()) else { return false };
        if self.synced && self.slots[slot].kind != Kind::Player {
            self.drop_lane(slot);
        } else {
            let player = self.inflate(slot);
            if self.synced && self.players[player].state.pending == 0 {
                // It has nothing left to write, so it lets go as soon as a lane would.
                self.release_all(player);
            }
            self.end(player, Status::Stopped);
        }
        true
    }

    /// Stops an animation if it has not ended, and frees it even if it was played with `keep`.
    pub fn remove(&mut self, id: AnimId) -> bool {
        let found = self.find(id).is_some();
        self.stop(id);
        if let Some(slot) = self.slot_of(id) {
            let player = self.inflate(slot);
            (self.players[player].state.keep, self.players[player].state.removed) = (false, true);
            self.review(player);
        }
        found
    }

    /// Runs an animation forwards from its beginning, delay included, with the start values that it first read. Its
    /// properties go back to those at once. One that has ended needs `keep`, except in its own callbacks.
    pub fn restart(&mut self, id: AnimId) -> bool {
        let Some(index) = self.control(id, |_| true) else { return false };
        self.issue(index, Op::Restart);
        self.players[index].forgive();
        self.alter(index, Some(0), |state| (state.status, state.reversed) = (Status::Running, false));
        true
    }

    /// Skips to the end, running the callbacks on the way in order. An endless animation ends with its current pass.
    pub fn complete(&mut self, id: AnimId) -> bool {
        let Some(index) = self.control(id, Status::is_active) else { return false };
        self.issue(index, Op::Complete);
        let player = &self.players[index];
        let elapsed = player.elapsed(self.clocks.time(player.state.clock));
        let end = if player.state.reversed { 0 } else { player.head.cue(0).playback().finish(elapsed) };
        self.alter(index, Some(end), |state| state.status = Status::Completed);
        true
    }

    /// Jumps to an elapsed time or to a label, and runs no callback on the way, nor any that lies exactly there. One
    /// that is sought to its end then completes as usual.
    ///
    /// A kept animation that had completed plays on from there, and one that was stopped is paused there. If a label
    /// was written twice, it is the first. False for an unknown label, and for one that has lost all its properties.
    pub fn seek(&mut self, id: AnimId, to: impl SeekTo) -> bool {
        let Some(index) = self.revive(id) else { return false };
        let player = &self.players[index];
        let (cues, state) = (&player.head.cues, &player.state);
        let (to, node) = match to.place() {
            sealed::Place::Time(time) => (time, None),
            sealed::Place::Label(name) => {
                let label = cues.iter().position(|cue| cue.outline.role == Role::Label(name));
                let Some(start) = label.and_then(|label| first_start(cues, label)) else { return false };
                (start, label.filter(|_| state.unmeasured))
            }
        };
        let status = state.status.after_seek(cues[0].playback().is_at_end(to, state.reversed) && !state.unmeasured);
        let to = to.min(i64::MAX - 1);
        self.issue(index, node.map_or(Op::Seek(to), |node| Op::SeekNode(node as u32)));
        self.alter(index, Some(to), |state| state.status = status);
        true
    }

    /// Turns an animation round where it is. It completes when it is back at its start, and callbacks on the way run
    /// once more each. A kept one that has ended runs again, back the way it came, unless it has lost all its
    /// properties. A callback that reverses its own timeline is not called again as that leaves it.
    pub fn reverse(&mut self, id: AnimId) -> bool {
        let Some(index) = self.revive(id) else { return false };
        self.issue(index, Op::Reverse);
        self.alter(index, None, |state| {
            (state.status, state.reversed) = (state.status.after_reverse(), !state.reversed)
        });
        true
    }

    /// Sets how fast an animation or a clock runs, from 0 to 10,000, where 1 is normal. False for NaN and negative
    /// speeds: to go backwards, use [`reverse`](Self::reverse).
    pub fn set_speed(&mut self, target: impl Timed, speed: f32) -> bool {
        let Some(speed) = Speed::new(speed) else { return false };
        let id = match target.which() {
            Ok(id) => id,
            Err(clock) => return self.set_rate(clock, Some(speed), None),
        };
        let Some(index) = self.control(id, |_| true) else { return false };
        if self.players[index].state.speed != speed {
            self.alter(index, None, |state| state.speed = speed);
            self.review(index);
        }
        true
    }

    /// Changes a timer's period. The time since its last firing counts toward the next. False if `id` is no timer.
    pub fn set_period(&mut self, id: AnimId, period: Span) -> bool {
        let Some(index) = self.find(id).and(self.player_of(id)) else { return false };
        let player = &mut self.players[index];
        let Some(timer) = player.state.timer else { return false };
        let elapsed = player.elapsed(self.clocks.time(player.state.clock));
        let (cue, is_caught_up) = (&mut player.head.cues[0], player.head.time == elapsed || player.state.pending == 0);
        // After a restart or a seek that has yet to be carried out, the playhead does not know how often it has fired.
        let fired = if is_caught_up { cue.stage / 2 } else { cue.playback().passes_ended(elapsed - cue.start) };
        let elapsed = cue.outline.playback.set_period(period.length(), timer.immediate, fired, elapsed);
        if is_caught_up {
            player.head.time = elapsed;
        }
        player.head.reschedule();
        self.alter(index, Some(elapsed), |_| {});
        self.review(index);
        true
    }
}

//! Controls on one animation.

use alloc::string::String;

use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::property::hash_text;
use crate::time::Speed;
use crate::{AnimId, Animator, Clock, Span, Status};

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
    /// The slot of an animation whose status is one that the control `applies` to.
    fn control(&self, id: AnimId, applies: impl FnOnce(Status) -> bool) -> Option<Slot> {
        self.find(id).filter(|&root| applies(self.animations.status(root)) && !self.animations.is(root, Flags::REMOVED))
    }

    /// As `control`, for one that brings an ended animation back. Only `restart` does that for a mute one.
    fn revive(&mut self, id: AnimId) -> Option<Slot> {
        self.control(id, |_| true)
            .filter(|&root| !self.is_script(root))
            .filter(|&root| self.animations.status(root).is_active() || !self.is_mute(root))
    }

    fn switch(&mut self, id: AnimId, from: Status, to: Status, op: Op) -> bool {
        let Some(root) = self.control(id, |status| status == from) else { return false };
        self.issue(root, op);
        self.alter(root, |state| state.status = to);
        self.each_awaited(root, |this, awaited| _ = this.switch(awaited, from, to, op));
        true
    }

    fn each_awaited(&mut self, root: Slot, mut act: impl FnMut(&mut Self, AnimId)) {
        let mut index = 0;
        while let Some(awaited) = self.awaited(root, index) {
            act(self, awaited);
            index += 1;
        }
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
        let Some(root) = self.animations.find(id).filter(|&root| self.animations.status(root).is_active()) else {
            return false;
        };
        if self.is_tentative(root) {
            self.free(root);
            return false;
        }
        // With nothing left to write, it lets go at once. An offset has yet to be taken off.
        let is_written = self.run.is_synced && !self.animations.is_pending(root);
        let has_track = self.animations.is(root, Flags::TRACK);
        if (!has_track || is_written && !self.tracks.is_additive(root)) && self.is_disposable(root) {
            self.free(root);
            return true;
        }
        self.end(root, Status::Stopped);
        if is_written {
            self.release_all(root);
        }
        true
    }

    /// Stops an animation if it has not ended, and frees it even if it was played with `keep`.
    pub fn remove(&mut self, id: AnimId) -> bool {
        let found = self.find(id).is_some();
        self.stop(id);
        if let Some(root) = self.animations.find(id) {
            self.animations.set(root, Flags::KEEP, false);
            self.animations.set(root, Flags::REMOVED, true);
            self.review(root);
        }
        found
    }

    /// Runs an animation forwards from its beginning, delay included, with the start values that it first read. Its
    /// properties go back to those at once. One that has ended needs `keep`, except in its own callbacks.
    pub fn restart(&mut self, id: AnimId) -> bool {
        let Some(root) = self.control(id, |_| true) else { return false };
        self.issue(root, Op::Restart);
        self.animations.forgive(root);
        self.alter(root, |state| (state.status, state.reversed, state.elapsed) = (Status::Running, false, 0));
        self.restart_script(root);
        true
    }

    /// Skips to the end, running the callbacks on the way in order. An endless animation ends with its current pass.
    ///
    /// A script goes on running until that is carried out, and only gets as far as an `until` that is false.
    pub fn complete(&mut self, id: AnimId) -> bool {
        let Some(root) = self.control(id, Status::is_active) else { return false };
        if self.hurry_script(root, Span::MAX) {
            return true;
        }
        self.issue(root, Op::Complete);
        let playback = self.cue(Node::root(root)).playback();
        self.alter(root, |state| {
            (state.status, state.elapsed) =
                (Status::Completed, if state.reversed { 0 } else { playback.finish(state.elapsed) });
        });
        true
    }

    /// Hurries one animation by `span` of its own time, running the callbacks on the way in order, even if it is
    /// paused. False if it has ended, or `span` is negative.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// let (mut ready, mut anim) = (false, Animator::<bool>::new());
    /// let cooldown = anim.after(secs(5.0), |ready, _| *ready = true);
    /// anim.advance(cooldown, secs(4.0)); // a power-up
    /// anim.update(&mut ready, secs(1.0));
    /// assert!(ready);
    /// ```
    pub fn advance(&mut self, id: AnimId, span: Span) -> bool {
        let Some(root) = self.control(id, Status::is_active).filter(|_| span >= Span::ZERO) else { return false };
        let to = self.elapsed_after(root, span.0);
        self.issue(root, Op::Advance(to));
        self.alter(root, |state| state.elapsed = to.max(0));
        self.hurry_script(root, span.min(Span(i64::MAX - 1)));
        true
    }

    /// Jumps to an elapsed time or to a label, and runs no callback on the way, nor any that lies exactly there. One
    /// that is sought to its end then completes as usual.
    ///
    /// A kept animation that had completed plays on from there, and one that was stopped is paused there. If a label
    /// was written twice, it is the first. False for an unknown label, and for one that has lost all its properties.
    pub fn seek(&mut self, id: AnimId, to: impl SeekTo) -> bool {
        let Some(root) = self.revive(id) else { return false };
        let (head, is_unmeasured) = (self.view(root).head, self.animations.is(root, Flags::UNMEASURED));
        let (to, label) = match to.place() {
            sealed::Place::Time(time) => (time, None),
            sealed::Place::Label(name) => {
                let Some(label) = self.animations.timeline(root).and_then(|timeline| timeline.label(name)) else {
                    return false;
                };
                (head.first_start(label), is_unmeasured.then_some(label))
            }
        };
        let is_at_end = head.root.playback().is_at_end(to, self.animations.is(root, Flags::REVERSED)) && !is_unmeasured;
        let to = to.min(i64::MAX - 1);
        self.issue(root, label.map_or(Op::Seek(to), Op::SeekNode));
        self.alter(root, |state| (state.status, state.elapsed) = (state.status.after_seek(is_at_end), to));
        true
    }

    /// Turns an animation round where it is. It completes when it is back at its start, and callbacks on the way run
    /// once more each. A kept one that has ended runs again, back the way it came, unless it has lost all its
    /// properties. A callback that reverses its own timeline is not called again as that leaves it.
    pub fn reverse(&mut self, id: AnimId) -> bool {
        let Some(root) = self.revive(id) else { return false };
        self.issue(root, Op::Reverse);
        self.alter(root, |state| (state.status, state.reversed) = (state.status.after_reverse(), !state.reversed));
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
        let Some(root) = self.control(id, |_| true) else { return false };
        self.set_own_speed(root, speed);
        self.each_awaited(root, |this, awaited| {
            this.animations.find(awaited).into_iter().for_each(|root| this.set_own_speed(root, speed))
        });
        true
    }

    pub(super) fn set_own_speed(&mut self, root: Slot, speed: Speed) {
        if self.animations.speed(root) != speed {
            self.alter(root, |state| state.speed = speed);
            self.review(root);
        }
    }

    /// Changes a timer's period. The time since its last firing counts toward the next. False if `id` is no timer.
    pub fn set_period(&mut self, id: AnimId, period: Span) -> bool {
        let Some((root, timer)) = self.find(id).and_then(|root| Some((root, self.animations.timer(root)?))) else {
            return false;
        };
        let (elapsed, is_caught_up) = (self.elapsed_of(root), self.time_of(root) == self.elapsed_of(root));
        self.lead_astray(root);
        let elapsed = self.animations.steer(root, |head| {
            let mut playback = head.root.playback();
            // After a restart or a seek that has yet to be carried out, the playhead does not know how often it has fired.
            let fired =
                if is_caught_up { head.root.stage / 2 } else { playback.passes_ended(elapsed - playback.delay) };
            let elapsed = playback.set_period(period.length(), timer.immediate, fired, elapsed);
            (head.root.length, head.root.gap) = (playback.length, playback.gap);
            head.time = if is_caught_up { elapsed } else { head.time };
            head.reschedule(false);
            elapsed
        });
        self.alter(root, |state| state.elapsed = elapsed);
        self.review(root);
        true
    }
}

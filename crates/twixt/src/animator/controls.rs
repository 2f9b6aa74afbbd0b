//! The animator's controls. Each puts a type on one call to the engine.

use alloc::string::String;

use crate::property::hash_text;
use crate::{AnimId, Animator, Clock, Data, Group, Key, Prop, Span};

/// Where [`Animator::seek`] can go: a [`Span`] of elapsed time, or the name of a label.
pub trait SeekTo: sealed::SeekTo {}

/// What has a speed: an [`AnimId`] or a [`Clock`].
pub trait Timed: sealed::Timed {}

pub(super) mod sealed {
    /// An elapsed time, or the hash of a label.
    pub type Place = Result<i64, u64>;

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
        Ok(self.length())
    }
}

impl SeekTo for &str {}
impl sealed::SeekTo for &str {
    fn place(self) -> sealed::Place {
        Err(hash_text(self.as_bytes()))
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
    /// Halts a running animation, even in its delay. Other tweens and your own code are free to use its properties
    /// meanwhile. A paused shake holds its offset.
    pub fn pause(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().pause(id)
    }

    /// Goes on with a paused animation, which claims its properties again.
    pub fn resume(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().resume(id)
    }

    /// Ends an animation where it is, as [`Status::Stopped`](crate::Status::Stopped).
    pub fn stop(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().stop(id)
    }

    /// Stops an animation if it has not ended, and frees it even if it was played with `keep`.
    pub fn remove(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().remove(id)
    }

    /// Runs an animation forwards from its beginning, delay included, with the start values that it first read. Its
    /// properties go back to those at once. One that has ended needs `keep`, except in its own callbacks.
    pub fn restart(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().restart(id)
    }

    /// Skips to the end, running the callbacks on the way in order. An endless animation ends with its current pass.
    ///
    /// A script goes on running until that is carried out, and only gets as far as an `until` that is false.
    pub fn complete(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().complete(id)
    }

    /// Hurries one animation by `span` of its own time, running the callbacks on the way in order, even if it is
    /// paused. False if it has ended, or `span` is negative. A timer with a condition goes no further than to being ready.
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
        let mut engine = self.engine.get_mut();
        let span = engine.until_ready(id, span);
        engine.advance(id, span)
    }

    /// Jumps to an elapsed time or to a label, and runs no callback on the way, nor any that lies exactly there. One
    /// that is sought to its end then completes as usual.
    ///
    /// A kept animation that had completed plays on from there, and one that was stopped is paused there. If a label
    /// was written twice, it is the first. False for an unknown label, and for one that has lost all its properties.
    pub fn seek(&mut self, id: AnimId, to: impl SeekTo) -> bool {
        self.engine.get_mut().seek(id, to.place())
    }

    /// Turns an animation round where it is. It completes when it is back at its start, and callbacks on the way run
    /// once more each. A kept one that has ended runs again, back the way it came, unless it has lost all its
    /// properties. A callback that reverses its own timeline is not called again as that leaves it.
    pub fn reverse(&mut self, id: AnimId) -> bool {
        self.engine.get_mut().reverse(id)
    }

    /// Sets how fast an animation or a clock runs, from 0 to 10,000, where 1 is normal. False for NaN and negative
    /// speeds: to go backwards, use [`reverse`](Self::reverse).
    pub fn set_speed(&mut self, target: impl Timed, speed: f32) -> bool {
        self.engine.get_mut().set_speed(target.which(), speed)
    }

    /// Changes a timer's period. The time since its last firing counts toward the next. False if `id` is no timer.
    pub fn set_period(&mut self, id: AnimId, period: Span) -> bool {
        self.engine.get_mut().set_period(id, period)
    }

    /// Gives the tween on a property a new goal, with no jump. False if no tween there can take one.
    ///
    /// A tween keeps its deadline. A spring keeps its velocity and takes its full time again, so one inside a timeline
    /// cannot be retargeted. Playing a new `spring_to` does the same, whether or not one is running.
    pub fn retarget<T: Data, K: Key>(&mut self, prop: Prop<W, T, K>, goal: T) -> bool {
        self.engine.get_mut().retarget(&prop, &goal)
    }

    /// Stops everything on a property or on a part of it, delayed and paused tweens and shakes included, and returns how
    /// many. A timeline goes on without those of its tracks.
    pub fn stop_prop<T, K: Key>(&mut self, prop: Prop<W, T, K>) -> usize {
        self.engine.get_mut().stop_prop(&prop)
    }

    /// Stops every animation that was played in `group`, and returns how many.
    pub fn stop_group(&mut self, group: impl Into<Group>) -> usize {
        self.engine.get_mut().stop_group(group.into().0)
    }

    /// Removes every animation, kept ones included. Clocks stay as they are.
    ///
    /// Their `on_end` callbacks run in the next update. To have that over before a new scene, update by `Span::ZERO`.
    pub fn clear(&mut self) {
        self.engine.get_mut().clear();
    }

    /// A clock beside [`Clock::MAIN`], which goes on when that is paused or slowed.
    #[must_use]
    pub fn new_clock(&mut self) -> Clock {
        self.new_clock_in(Clock::ROOT)
    }

    /// A clock that runs on `parent`'s time. If `parent` was removed, or is 64 deep already, the new clock counts
    /// as removed too, so `play` refuses it.
    #[must_use]
    pub fn new_clock_in(&mut self, parent: Clock) -> Clock {
        self.engine.get_mut().new_clock_in(parent)
    }

    /// Pauses or resumes a clock, and with it everything that runs on it. It is fine to call this every frame. False
    /// for [`Clock::ROOT`], and for a clock that was removed.
    pub fn set_paused(&mut self, clock: Clock, paused: bool) -> bool {
        self.engine.get_mut().change_clock(clock, &|setting| setting.paused = paused)
    }

    /// Removes a clock, the clocks inside it, and every animation on them. False for [`Clock::ROOT`], [`Clock::MAIN`]
    /// and a clock that was removed.
    pub fn remove_clock(&mut self, clock: Clock) -> bool {
        self.engine.get_mut().remove_clock(clock)
    }
}

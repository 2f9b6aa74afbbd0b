//! The state, options and verbs that `Tween` and `Timer` share.

use super::Status;
use crate::Span;
use crate::time::{Playback, Position};

/// One run through a playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Run {
    /// Delay included.
    pub elapsed: Span,
    pub status: Status,
    pub reversed: bool,
    /// The passes made by a playback that takes no time, and so makes one an update. A `Tween` counts them in the low half,
    /// and keeps its speed in the high one, because a binary save has no room for another field.
    pub spins: u64,
}

impl Default for Run {
    fn default() -> Self {
        Self::NEW
    }
}

impl Run {
    pub const NEW: Self = Self { elapsed: Span::ZERO, status: Status::Running, reversed: false, spins: 0 };

    /// A `Tween`'s, from its beginning.
    pub const fn at_speed(speed: f32) -> Self {
        Self { spins: (speed.to_bits() as u64) << 32, ..Self::NEW }
    }

    /// A `Tween`'s. It is not above zero if that has a fixed length.
    pub const fn speed(&self) -> f32 {
        f32::from_bits((self.spins >> 32) as u32)
    }

    /// The same `Tween`'s, with no speed.
    pub const fn without_speed(self) -> Self {
        Self { spins: self.spins as u32 as u64, ..self }
    }

    pub fn advance(&mut self, playback: &Playback, step: i64) {
        if self.status != Status::Running {
            return;
        }
        self.place(playback, self.elapsed.0.saturating_add(if self.reversed { -step } else { step }));
        if playback.spins() && self.time(playback) >= 0 {
            self.spins = self.spins.saturating_add(1);
        }
        if self.is_at_end(playback) {
            self.status = Status::Completed;
        }
    }

    pub fn place(&mut self, playback: &Playback, elapsed: i64) {
        self.elapsed = Span(elapsed.clamp(0, playback.reach()));
    }

    fn is_at_end(&self, playback: &Playback) -> bool {
        playback.is_at_end(self.elapsed.length(), self.reversed)
    }

    /// Time since the delay ended.
    pub fn time(&self, playback: &Playback) -> i64 {
        self.elapsed.length() - playback.delay
    }

    /// `None` during the delay, and when there is nothing to play.
    pub fn position(&self, playback: &Playback) -> Option<Position> {
        (self.time(playback) >= 0 && playback.passes > 0).then(|| playback.position(self.time(playback)))
    }

    pub fn passes(&self, playback: &Playback) -> u64 {
        if playback.spins() { self.spins } else { playback.passes_ended(self.time(playback)) }
    }

    /// Changes the status if it is `from`.
    pub fn change(&mut self, from: Status, to: Status) -> bool {
        let applies = self.status == from;
        if applies {
            self.status = to;
        }
        applies
    }

    pub fn seek(&mut self, playback: &Playback, to: Span) {
        self.place(playback, to.0);
        self.status = self.status.after_seek(self.is_at_end(playback));
    }

    pub fn complete(&mut self, playback: &Playback) -> bool {
        let active = self.status.is_active();
        if active {
            self.elapsed = Span(if self.reversed { 0 } else { playback.finish(self.elapsed.length()) });
            self.status = Status::Completed;
        }
        active
    }
}

/// The options that lay a motion out in time, for a builder with a playback at `self.$path`.
macro_rules! timing_options {
    ($($path:tt)+) => {
        /// Waits this long first. The delay is not repeated.
        #[must_use = "this returns the changed value"]
        pub const fn delay(mut self, delay: $crate::Span) -> Self {
            self.$($path)+.delay = delay.length();
            self
        }

        /// Makes this many passes in all. With 0 it ends without doing anything.
        #[must_use = "this returns the changed value"]
        pub const fn times(mut self, passes: u32) -> Self {
            self.$($path)+.passes = passes as u64;
            self.$($path)+.is_counted.0 = true;
            self
        }

        /// Repeats until it is stopped.
        #[must_use = "this returns the changed value"]
        pub const fn forever(mut self) -> Self {
            self.$($path)+.passes = $crate::time::Playback::ENDLESS;
            self
        }

        /// Holds the end of each pass this long before the next one.
        #[must_use = "this returns the changed value"]
        pub const fn gap(mut self, gap: $crate::Span) -> Self {
            self.$($path)+.gap = gap.length();
            self
        }

        /// Runs time backwards on every second pass, like a film in reverse. Without `times` or `forever`, it goes
        /// there and back once.
        #[must_use = "this returns the changed value"]
        pub const fn yoyo(mut self) -> Self {
            self.$($path)+ = self.$($path)+.turned($crate::time::Turn::Yoyo);
            self
        }

        /// Goes back on every second pass with the same easing as it went out. Without `times` or `forever`,
        /// it goes there and back once.
        #[must_use = "this returns the changed value"]
        pub const fn ping_pong(mut self) -> Self {
            self.$($path)+ = self.$($path)+.turned($crate::time::Turn::PingPong);
            self
        }
    };
}
pub(crate) use timing_options;

/// `ease`, for a builder whose motion, at `self.$path`, has one easing for its whole length.
macro_rules! ease_option {
    ($($path:tt)+) => {
        /// Shapes the movement with a curve. The default is [`Easing::Linear`](crate::Easing::Linear).
        #[must_use = "this returns the changed value"]
        #[inline(always)]
        pub const fn ease(mut self, easing: $crate::Easing) -> Self {
            self.$($path)+.ease = easing;
            self
        }
    };
}
pub(crate) use ease_option;

/// The verbs and queries of a plain value with the fields `timing` and `run`, and a `restart` method.
macro_rules! run_verbs {
    ($($after_jump:ident)?) => {
        /// Makes it wait for [`start`](Self::start). Without this it runs from its first update.
        #[must_use]
        pub const fn stopped(mut self) -> Self {
            self.run.status = Status::Stopped;
            self
        }

        /// Resumes it if it is paused, and restarts it if it has ended. False if it was already running.
        pub fn start(&mut self) -> bool {
            let ended = !self.run.status.is_active();
            if ended {
                self.restart();
            }
            ended || self.resume()
        }

        /// Halts it, keeping its elapsed time. False if it was not running.
        pub fn pause(&mut self) -> bool {
            self.run.change(Status::Running, Status::Paused)
        }

        /// Goes on after a pause. False if it was not paused.
        pub fn resume(&mut self) -> bool {
            self.run.change(Status::Paused, Status::Running)
        }

        /// Ends it where it is. False if it had already ended.
        pub fn stop(&mut self) -> bool {
            self.run.change(Status::Running, Status::Stopped) || self.run.change(Status::Paused, Status::Stopped)
        }

        /// Ends it at its end, or at the end of the current pass if it is endless. False if it had already ended.
        pub fn complete(&mut self) -> bool {
            let completed = self.run.complete(&self.timing);
            $(self.$after_jump();)?
            completed
        }

        /// Jumps to an elapsed time. One that had completed runs on from there; one that was stopped is paused.
        pub fn seek(&mut self, to: Span) {
            self.run.seek(&self.timing, to);
            $(self.$after_jump();)?
        }

        /// Whether it is running, paused, completed or stopped.
        #[must_use]
        pub const fn status(&self) -> Status {
            self.run.status
        }

        /// The time since it started, delay included.
        #[must_use]
        pub const fn elapsed(&self) -> Span {
            self.run.elapsed
        }

        /// The time until it ends, or until the current pass ends if it is endless.
        #[must_use]
        pub fn remaining(&self) -> Span {
            Span(self.timing.remaining(self.run.elapsed.length(), self.run.reversed))
        }

        /// The fraction of its time that has passed, or of the current pass if it is endless. It is not eased.
        #[must_use]
        pub fn progress(&self) -> f32 {
            self.timing.progress(self.run.elapsed.length())
        }
    };
}
pub(super) use run_verbs;

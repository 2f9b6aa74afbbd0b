//! What timers and tweens have in common.

/// What a timer or a tween is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// It has never been started, whether or not `init` was called.
    #[default]
    Uninitialised,
    /// `start` begins again from zero.
    Stopped,
    /// The engine is driving it.
    Running,
    /// `start` resumes it.
    Paused,
    /// It has made all its loops.
    Finished,
}

/// What the SDK reads from globals. The engine fills it in each time that it lends out a timer or a tween.
#[derive(Clone, Copy, Debug, Default)]
pub struct Globals {
    pub now: u32,
    /// Rises with each loan, and so orders first starts.
    pub loan: u64,
}

/// The methods of a type with the SDK's fields, and `globals`.
macro_rules! shared_methods {
    () => {
        /// Pauses it, if it is running.
        pub fn pause(&mut self) {
            if self.is_running() {
                (self.paused, self.state) = (self.globals.now, State::Paused);
            }
        }

        /// Stops it.
        pub fn stop(&mut self) {
            self.state = State::Stopped;
        }

        /// Whether its state is [`State::Running`].
        #[must_use]
        pub fn is_running(&self) -> bool {
            self.state == State::Running
        }

        /// Whether its state is [`State::Paused`].
        #[must_use]
        pub fn is_paused(&self) -> bool {
            self.state == State::Paused
        }

        /// Whether its state is [`State::Stopped`].
        #[must_use]
        pub fn is_stopped(&self) -> bool {
            self.state == State::Stopped
        }

        /// Whether its state is [`State::Finished`].
        #[must_use]
        pub fn is_finished(&self) -> bool {
            self.state == State::Finished
        }

        fn run(&mut self) {
            let now = self.globals.now;
            if self.is_paused() {
                self.started = now.wrapping_sub(self.paused.wrapping_sub(self.started));
            } else {
                (self.started, self.loop_count) = (now, 0);
            }
            self.state = State::Running;
        }

        /// The next loop counts from `now`, so lateness is lost.
        fn end_loop(&mut self, now: u32) {
            self.loop_count = self.loop_count.saturating_add(1);
            if self.loops > 0 && self.loop_count >= self.loops {
                self.state = State::Finished;
            }
            self.started = now;
        }
    };
}
pub(super) use shared_methods;

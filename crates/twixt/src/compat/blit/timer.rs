use alloc::rc::Rc;
use core::fmt::{self, Debug, Formatter};

use super::state::{Globals, State, shared_methods};
use super::{Engine, TimerId};

/// Gets its own timer's id, the engine with all timers and tweens, and the game's state.
pub type TimerCallback<G> = Rc<dyn Fn(TimerId, &mut Engine<G>, &mut G)>;

/// The SDK's `Timer`. Add it to an [`Engine`], and start it there.
///
/// It fires on the first tick after *more than* `duration` has passed, at most once a tick, and counts the next period
/// from that tick.
pub struct Timer<G> {
    /// What it calls. On the last loop, the state is already [`State::Finished`].
    pub callback: Option<TimerCallback<G>>,
    /// Milliseconds between calls.
    pub duration: u32,
    /// When the current period began.
    pub started: u32,
    /// When it was paused.
    pub paused: u32,
    /// How many times to fire; -1 is for ever.
    pub loops: i32,
    /// How many times it has fired.
    pub loop_count: i32,
    /// What it is doing.
    pub state: State,
    pub(super) globals: Globals,
    /// Timers fire in the order that they were first started.
    pub(super) first_start: Option<u64>,
}

/// A timer that waits for [`init`](Timer::init).
impl<G> Default for Timer<G> {
    fn default() -> Self {
        let (state, globals) = Default::default();
        Self {
            callback: None,
            duration: 0,
            started: 0,
            paused: 0,
            loops: -1,
            loop_count: 0,
            state,
            globals,
            first_start: None,
        }
    }
}

impl<G> Timer<G> {
    /// A timer that has had [`init`](Self::init).
    #[must_use]
    pub fn new(callback: impl Fn(TimerId, &mut Engine<G>, &mut G) + 'static, duration: u32, loops: i32) -> Self {
        let mut timer = Self::default();
        timer.init(callback, duration, loops);
        timer
    }

    /// Sets what it calls, how often and how many times. It does not start it, or change its state or count.
    pub fn init(&mut self, callback: impl Fn(TimerId, &mut Engine<G>, &mut G) + 'static, duration: u32, loops: i32) {
        self.callback = Some(Rc::new(callback));
        (self.duration, self.loops) = (duration, loops);
    }

    /// Resumes it if it is paused. Otherwise it begins from now, with a count of zero.
    pub fn start(&mut self) {
        if self.callback.is_some() {
            self.first_start.get_or_insert(self.globals.loan);
            self.run();
        }
    }

    shared_methods!();

    /// Ends a period if one is over, and gives what to call for it.
    pub(super) fn poll(&mut self, now: u32) -> Option<TimerCallback<G>> {
        if !self.is_running() || now.wrapping_sub(self.started) <= self.duration {
            return None;
        }
        self.end_loop(now);
        self.callback.clone()
    }
}

impl<G> Clone for Timer<G> {
    fn clone(&self) -> Self {
        Self { callback: self.callback.clone(), ..*self }
    }
}

impl<G> Debug for Timer<G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { state, duration, loop_count, loops, .. } = self;
        write!(f, "Timer({state:?}, {duration} ms, {loop_count} of {loops} loops)")
    }
}

use alloc::rc::Rc;
use core::fmt::{self, Debug, Formatter};

use super::state::{Globals, State, shared_methods};

/// Gets the elapsed time `t`, the start value `b`, the *end* value `c` and the duration `d`, and gives the value.
pub type TweenFunction = Rc<dyn Fn(u32, f32, f32, u32) -> f32>;

/// The SDK's `Tween`. Add it to an [`Engine`](super::Engine), start it there, and read [`value`](Self::value).
///
/// The last value of a loop comes from the time that really passed, and so lies a little beyond `to`.
#[derive(Clone)]
pub struct Tween {
    /// Its easing.
    pub function: Option<TweenFunction>,
    /// The start value.
    pub from: f32,
    /// The end value.
    pub to: f32,
    /// The current value.
    pub value: f32,
    /// Milliseconds in one loop.
    pub duration: u32,
    /// How many loops to make; -1 is for ever.
    pub loops: i32,
    /// How many it has made.
    pub loop_count: i32,
    /// When the current loop began.
    pub started: u32,
    /// When it was paused.
    pub paused: u32,
    /// What it is doing.
    pub state: State,
    pub(super) globals: Globals,
}

/// A tween that waits for [`init`](Tween::init).
impl Default for Tween {
    fn default() -> Self {
        let (state, globals) = Default::default();
        Self {
            function: None,
            from: 0.0,
            to: 1.0,
            value: 0.0,
            duration: 0,
            loops: -1,
            loop_count: 0,
            started: 0,
            paused: 0,
            state,
            globals,
        }
    }
}

impl Tween {
    /// A tween that has had [`init`](Self::init).
    #[must_use]
    pub fn new(
        function: impl Fn(u32, f32, f32, u32) -> f32 + 'static,
        start: f32,
        end: f32,
        duration: u32,
        loops: i32,
    ) -> Self {
        let mut tween = Self::default();
        tween.init(function, start, end, duration, loops);
        tween
    }

    /// Sets its easing, ends, duration and loops, and clears its count. It does not start it, or change its state.
    pub fn init(
        &mut self,
        function: impl Fn(u32, f32, f32, u32) -> f32 + 'static,
        start: f32,
        end: f32,
        duration: u32,
        loops: i32,
    ) {
        self.function = Some(Rc::new(function));
        (self.from, self.to) = (start, end);
        (self.duration, self.loops, self.loop_count) = (duration, loops, 0);
    }

    /// Resumes it if it is paused. Otherwise it begins from now, with a count of zero and a value of `from`.
    pub fn start(&mut self) {
        if self.function.is_some() {
            if !self.is_paused() {
                self.value = self.from;
            }
            self.run();
        }
    }

    shared_methods!();

    pub(super) fn poll(&mut self, now: u32) {
        let Some(function) = self.function.as_ref().filter(|_| self.is_running()) else { return };
        let elapsed = now.wrapping_sub(self.started);
        self.value = if self.duration == 0 { self.to } else { function(elapsed, self.from, self.to, self.duration) };
        if elapsed >= self.duration {
            self.end_loop(now);
        }
    }
}

impl Debug for Tween {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { state, from, to, value, duration, loop_count, loops, .. } = self;
        write!(f, "Tween({state:?}, {value} of {from} to {to}, {duration} ms, {loop_count} of {loops} loops)")
    }
}

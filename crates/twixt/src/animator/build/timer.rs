use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};

use super::options::settings_options;
use super::{Options, Settings};
use crate::animator::callback::{Call, Callback, CallbackOnce, CallbackWith, Data, Once, Plain, When, WithData};
use crate::animator::engine::Engine;
use crate::animator::stores::{Flags, Hook, Place};
use crate::animator::{AnimId, Animator};
use crate::{Lag, Span, Timer};

/// A timer with options, from [`Animator::timer`].
#[must_use = "a timer does nothing until `start` is called"]
pub struct TimerBuilder<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    timer: Timer,
    settings: Settings,
}

impl<W> Animator<W> {
    /// Calls back once, after `delay`. For options such as a clock, write `timer(delay).times(1)`.
    #[track_caller]
    pub fn after(&mut self, delay: Span, callback: impl CallbackOnce<W>) -> AnimId {
        self.timer(delay).times(1).launch(Once(Plain::new(callback)))
    }

    /// Calls back at the end of every `period`, until it is stopped. A period of zero fires once an update.
    #[track_caller]
    pub fn every(&mut self, period: Span, callback: impl Callback<W>) -> AnimId {
        self.timer(period).start(callback)
    }

    /// As [`every`](Self::every), with options.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # let (mut beeps, mut anim) = (0, Animator::<u32>::new());
    /// anim.timer(secs(1.0)).times(3).immediately().start(|beeps, _| *beeps += 1);
    /// anim.update(&mut beeps, millis(1500));
    /// assert_eq!(beeps, 2);
    /// ```
    pub fn timer(&mut self, period: Span) -> TimerBuilder<'_, W> {
        TimerBuilder { animator: self, timer: Timer::every(period), settings: Settings::default() }
    }
}

impl<W> TimerBuilder<'_, W> {
    /// Fires this many times in all, and not for ever.
    pub fn times(self, firings: u32) -> Self {
        Self { timer: self.timer.times(firings), ..self }
    }

    /// Waits this long before its first period.
    pub fn delay(self, delay: Span) -> Self {
        Self { timer: self.timer.delay(delay), ..self }
    }

    /// Fires at the start of each period, and so in the next update.
    pub fn immediately(self) -> Self {
        Self { timer: self.timer.immediately(), ..self }
    }

    /// Chooses what a long frame does to it.
    pub fn lag(self, lag: Lag) -> Self {
        Self { timer: self.timer.lag(lag), ..self }
    }

    settings_options!(settings);

    /// Starts it.
    #[track_caller]
    pub fn start(self, callback: impl Callback<W>) -> AnimId {
        self.launch(Plain::new(callback))
    }

    /// As [`start`](Self::start), with data that a save file can hold.
    #[track_caller]
    pub fn start_with<D: Data>(self, data: D, callback: impl CallbackWith<W, D>) -> AnimId {
        self.launch(WithData::new(data, callback))
    }

    #[track_caller]
    fn launch<C: Call>(self, callback: C) -> AnimId {
        let (engine, is_spare) = (&mut self.animator.engine, !core::mem::needs_drop::<C>());
        let callback: Box<dyn Call> = if is_spare { engine.spares.boxed(callback) } else { Box::new(callback) };
        let hook = Hook { callback: Some(callback), when: When::Loop, is_spare, ..Hook::default() };
        start(engine, &self.timer, hook, self.settings, core::panic::Location::caller())
    }
}

/// A timer is a wait that repeats, with a callback at the end of each pass.
fn start(engine: &mut Engine, timer: &Timer, hook: Hook, settings: Settings, place: Place) -> AnimId {
    let (playback, immediate, lag) = timer.parts();
    let mut options = Options { settings, ..Options::new(playback) };
    options.hooks.push(hook);
    let animation = engine.play_one(None, &mut options, Some(place));
    if let Some(animation) = animation {
        engine.animations[animation].lag = Some(lag);
        engine.animations[animation].flags.set(Flags::IMMEDIATE, immediate);
    }
    engine.id_of(animation)
}

impl<W> Debug for TimerBuilder<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimerBuilder").field("period", &self.timer.period()).finish_non_exhaustive()
    }
}

use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};

use super::Options;
use super::options::settings_options;
use crate::animator::callback::{Call, Callback, CallbackOnce, CallbackWith, Data, Hooks, Once, Plain, When, WithData};
use crate::animator::engine::Engine;
use crate::animator::stores::{Flags, Hook, Place};
use crate::animator::timers::{Draw, Gate, plain_gate};
use crate::animator::{AnimId, Animator};
use crate::time::Playback;
use crate::{Lag, Span, Timer};

/// A timer with options, from [`Animator::timer`].
#[must_use = "a timer does nothing until `start` is called"]
pub struct TimerBuilder<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    timer: Timer,
    /// Its playback is the timer's, once it starts.
    options: Options,
    seed: Option<u32>,
    up_to: Option<(Span, DrawPeriods)>,
}

/// `draw_periods`. Going through a pointer leaves that out of a game with no such timer.
type DrawPeriods = fn(Draw, &mut Timer, &mut Hooks);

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
        let options = Options::new(Playback::once(0));
        TimerBuilder { animator: self, timer: Timer::every(period), options, seed: None, up_to: None }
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

    /// Makes it a cooldown: after its period it is ready, fires once `condition` is true, and then starts over.
    ///
    /// It looks at the instant that it becomes ready, and from then on once an update, after values are written. While
    /// it waits its time stands still, so [`progress`](Animator::progress) stays at 1 if it is endless. A timer has one
    /// condition, which is the last that it is given.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// struct Game { in_range: bool, shots: u32 }
    /// let (mut game, mut anim) = (Game { in_range: false, shots: 0 }, Animator::<Game>::new());
    /// anim.timer(secs(2.0)).when(|game| game.in_range).start(|game, _| game.shots += 1);
    /// anim.update(&mut game, secs(9.0));
    /// game.in_range = true;
    /// anim.update(&mut game, frames(1));
    /// assert_eq!(game.shots, 1);
    /// ```
    pub fn when(self, condition: impl Fn(&mut W) -> bool + Data) -> Self {
        self.gated(plain_gate(condition))
    }

    /// As [`when`](Self::when), with data that a save file can hold.
    pub fn when_with<D: Data>(self, data: D, condition: impl Fn(&mut W, &D) -> bool + Data) -> Self {
        self.gated(Gate::<W, D, _>::new(data, condition))
    }

    fn gated(mut self, gate: impl Call + Clone) -> Self {
        self.options.hooks = Hooks::default();
        self.options.hooks.add(When::Loop, Box::new(gate.clone()));
        self.options.hooks.add(When::Update, Box::new(gate));
        self
    }

    /// Draws each period anew, evenly between the timer's own and `longest`. If that is shorter, it changes nothing.
    ///
    /// The draws are the same on every machine. Without a [`seed`](Self::seed) they go by the timer's id, so two timers
    /// do not keep in step. [`set_period`](Animator::set_period) changes only the period that is running.
    pub fn up_to(self, longest: Span) -> Self {
        Self { up_to: if longest > self.timer.period() { Some((longest, draw_periods)) } else { None }, ..self }
    }

    /// Picks the periods that [`up_to`](Self::up_to) draws. The same seed always gives the same ones.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }

    settings_options!(options.settings);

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
    fn launch<C: Call>(mut self, callback: C) -> AnimId {
        let (engine, is_spare) = (&mut *self.animator.engine.get_mut(), !core::mem::needs_drop::<C>());
        if let Some((longest, draw_periods)) = self.up_to {
            let seed = self.seed.unwrap_or(!(engine.next_id().0 as u32));
            draw_periods(
                Draw { shortest: self.timer.period(), longest, seed },
                &mut self.timer,
                &mut self.options.hooks,
            );
        }
        let callback: Box<dyn Call> = if is_spare { engine.spares.boxed(callback) } else { Box::new(callback) };
        self.options.hooks.push(Hook { callback: Some(callback), when: When::Loop, is_spare, ..Hook::default() });
        start(engine, &self.timer, &mut self.options, core::panic::Location::caller())
    }
}

/// It draws as it starts too, so that a restart has the same periods.
fn draw_periods(draw: Draw, timer: &mut Timer, hooks: &mut Hooks) {
    timer.set_period(draw.period(0));
    [When::Start, When::Loop].into_iter().for_each(|when| hooks.add(when, Box::new(draw)));
}

/// A timer is a wait that repeats, with a callback at the end of each pass.
fn start(engine: &mut Engine, timer: &Timer, options: &mut Options, place: Place) -> AnimId {
    let (playback, immediate, lag) = timer.parts();
    options.playback = playback;
    let animation = engine.play_one(None, options, Some(place));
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

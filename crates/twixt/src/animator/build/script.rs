use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};

use super::Options;
use super::options::settings_options;
use crate::animator::callback::{Callback, CallbackWith, Data, Plain, When, WithData};
use crate::animator::scripts::{ScriptFn, Source, Story};
use crate::time::{NEVER, Playback};
use crate::{AnimId, Animator, Span};

/// A script with options, from [`Animator::script`].
#[must_use = "a script does nothing until `start` is called"]
pub struct ScriptBuilder<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    delay: Span,
    passes: u64,
    options: Options,
}

impl<W> Animator<W> {
    /// Starts an async function as one animation. [`Script`](crate::Script) says how to write one.
    ///
    /// Controls act on it and on all that it awaits. `complete` skips it, up to an `until` that is false. `seek` and
    /// `reverse` return false.
    #[track_caller]
    pub fn run<F: Future<Output = ()> + Send + 'static>(&mut self, script: impl ScriptFn<W, F>) -> AnimId {
        self.script().start(script)
    }

    /// As [`run`](Self::run), with options.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # let (mut beats, mut anim) = (0, Animator::<u32>::new());
    /// anim.script().group("level").forever().start(|s| async move {
    ///     s.wait(millis(200)).await;
    ///     s.call(|beats, _| *beats += 1).await;
    /// });
    /// anim.update(&mut beats, secs(1.0));
    /// assert_eq!(beats, 5);
    /// ```
    pub fn script(&mut self) -> ScriptBuilder<'_, W> {
        ScriptBuilder { animator: self, delay: Span::ZERO, passes: 1, options: Options::new(Playback::once(NEVER)) }
    }
}

impl<W> ScriptBuilder<'_, W> {
    /// Waits this long first. The delay is not repeated.
    pub fn delay(self, delay: Span) -> Self {
        Self { delay: Span(delay.length()), ..self }
    }

    /// Runs the function this many times in all.
    pub fn times(self, passes: u32) -> Self {
        Self { passes: passes.into(), ..self }
    }

    /// Runs the function again whenever it returns. Unlike a `loop`, each pass forgets the answers of the last, so
    /// snapshots and saves stay small.
    pub fn forever(self) -> Self {
        Self { passes: Playback::ENDLESS, ..self }
    }

    settings_options!(options.settings);

    /// Calls back however it ends. [`Cx::ending`](crate::Cx::ending) says how.
    pub fn on_end(mut self, callback: impl Callback<W>) -> Self {
        self.options.hooks.add(When::End, Box::new(Plain::new(callback)));
        self
    }

    /// As [`on_end`](Self::on_end), with data that a save file can hold.
    pub fn on_end_with<D: Data>(mut self, data: D, callback: impl CallbackWith<W, D>) -> Self {
        self.options.hooks.add(When::End, Box::new(WithData::new(data, callback)));
        self
    }

    /// Starts it.
    #[track_caller]
    pub fn start<F: Future<Output = ()> + Send + 'static>(self, script: impl ScriptFn<W, F>) -> AnimId {
        let Self { animator, delay, passes, mut options } = self;
        let mut engine = animator.engine.get_mut();
        let animation = engine.play_one(None, &mut options, Some(core::panic::Location::caller()));
        if let Some(animation) = animation {
            engine.begin_script(animation, Story::new(Source::new(script), delay, passes));
        }
        engine.id_of(animation)
    }
}

impl<W> Debug for ScriptBuilder<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptBuilder").finish_non_exhaustive()
    }
}

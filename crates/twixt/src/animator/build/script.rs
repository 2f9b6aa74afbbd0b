use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};

use super::Anim;
use super::options::settings_options;
use crate::animator::callback::{Callback, CallbackWith, Data, Hooks, Plain, When, WithData};
use crate::animator::run::{Part, Settings};
use crate::animator::scripts::{ScriptFn, Source, Story};
use crate::animator::timeline::{Outline, Role};
use crate::time::Playback;
use crate::{AnimId, Animator, Span};

/// A script with options, from [`Animator::script`].
#[must_use = "a script does nothing until `start` is called"]
pub struct ScriptBuilder<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    delay: Span,
    passes: u64,
    hooks: Hooks<W>,
    settings: Settings<W>,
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
        ScriptBuilder {
            animator: self,
            delay: Span::ZERO,
            passes: 1,
            hooks: Hooks::new(),
            settings: Settings::default(),
        }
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

    settings_options!();

    /// Calls back however it ends. [`Cx::ending`](crate::Cx::ending) says how.
    pub fn on_end(mut self, callback: impl Callback<W>) -> Self {
        self.hooks.push(When::End, Some(Box::new(Plain(callback))), 0);
        self
    }

    /// As [`on_end`](Self::on_end), with data that a save file can hold.
    pub fn on_end_with<D: Data>(mut self, data: D, callback: impl CallbackWith<W, D>) -> Self {
        self.hooks.push(When::End, Some(Box::new(WithData(data, callback))), 0);
        self
    }

    /// Starts it.
    #[track_caller]
    pub fn start<F: Future<Output = ()> + Send + 'static>(self, script: impl ScriptFn<W, F>) -> AnimId {
        let Self { animator, delay, passes, hooks, settings } = self;
        let root = Part { outline: Outline::new(Role::Leaf, Playback::once(i64::MAX)), track: None, hooks };
        let id = animator.play(Anim::leaf(root, settings));
        animator.begin_script(id, Story::new(Source::new(script), delay, passes));
        id
    }
}

impl<W> Debug for ScriptBuilder<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptBuilder").finish_non_exhaustive()
    }
}

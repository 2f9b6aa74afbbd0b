//! [`Animator`]: runs tweens, timelines and timers on a game's own state. `docs/architecture.md` explains its words.
#![allow(missing_debug_implementations, reason = "sealed traits mention the stores, which no game can name")]

mod build;
mod callback;
#[cfg(feature = "serde")]
mod clip;
mod controls;
mod cx;
mod engine;
mod home;
#[cfg(feature = "host")]
pub mod host;
mod id;
mod inspect;
mod owner;
mod queries;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "std")]
mod scripts;
mod stores;
mod timers;
mod typed;

use core::marker::PhantomData;
use core::panic::Location;

pub use build::{
    Anim, AnimList, At, IntoAnim, Move, Origin, TimerBuilder, all, call, call_with, sequence, stagger, stagger_from,
    tween_value, wait,
};
pub use callback::{Callback, CallbackOnce, CallbackWith, Data};
#[cfg(feature = "serde")]
pub use clip::{Clip, ClipError};
pub use controls::{SeekTo, Timed};
pub use cx::Cx;
pub use engine::Report;
pub use id::{AnimId, Clock, Group};
pub use inspect::{AnimInfo, AnimKind, Ending, Inspection, TrackInfo, Waiting};
pub use owner::IntoOwner;
#[cfg(feature = "serde")]
pub use save::{LoadError, Registry, Save, SaveError};
pub use typed::Sink;

use crate::Span;
use engine::{Engine, Shell};
use home::{Home, Mut};
#[cfg(feature = "std")]
pub use {
    build::ScriptBuilder,
    scripts::{Script, ScriptFn, Until},
};

/// Runs tweens, timelines and timers on a state of type `W`.
///
/// Keep it beside the state, not inside it, and call [`update`](Self::update) once a frame. That is the only time
/// that it touches the state. Code that starts tweens takes `&mut Animator<W>`.
///
/// ```
/// use twixt::prelude::*;
///
/// struct Game { x: f32, enemies: u32 }
///
/// let mut game = Game { x: 0.0, enemies: 0 };
/// let mut anim = Animator::<Game>::new();
/// anim.play(prop!(Game.x).to(104.0, frames(60)).ease(Easing::OutBounce));
/// anim.every(millis(250), |game, _| game.enemies += 1);
///
/// for _ in 0..60 {
///     anim.update(&mut game, secs(1.0 / 60.0));
/// }
/// assert_eq!((game.x, game.enemies), (104.0, 4));
/// ```
///
/// A clone made between updates is a complete snapshot, and `clone_from` restores one without allocating once it has
/// the memory. In a clone that a callback makes, that callback's animation is stopped. `Debug` lists what is running.
pub struct Animator<W: 'static> {
    engine: Home,
    state: PhantomData<fn(&mut W)>,
}

impl<W> Clone for Animator<W> {
    fn clone(&self) -> Self {
        Self { engine: Home::Own(self.engine.get().snapshot()), state: PhantomData }
    }

    fn clone_from(&mut self, source: &Self) {
        let source = source.engine.get();
        self.engine.get_mut().restore(&source);
    }
}

impl<W> Shell for Animator<W> {
    fn engine(&mut self) -> Mut<'_> {
        self.engine.get_mut()
    }
}

impl<W> Default for Animator<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Animator<W> {
    /// An animator with nothing playing, at time zero.
    #[must_use]
    pub fn new() -> Self {
        Self { engine: Home::Own(Engine::new()), state: PhantomData }
    }

    /// Starts a tween or a timeline now. Its first values are written in the next update that its clock runs in.
    ///
    /// It is refused if its clock has been removed, if timelines with callbacks or repeats of their own nest more than
    /// 64 deep, or if repeating ones nest more than 8 deep. The id is then [`Gone`](crate::Status::Gone), and the next
    /// [`Report`] counts it.
    #[track_caller]
    pub fn play(&mut self, animation: impl IntoAnim<W>) -> AnimId {
        animation.launch(self, Location::caller())
    }

    /// Advances time by `step`, runs the callbacks that fall due, and writes every moving value to `world`.
    ///
    /// Call it once a frame. A step that is negative or over a year counts as zero, as does `secs(f32::NAN)`.
    ///
    /// If a callback or a setter panics, its animation is stopped, and the next update makes up the rest of this step.
    pub fn update(&mut self, world: &mut W, step: Span) -> Report {
        engine::update(self, world, step, &mut engine::goes_on)
    }

    /// Sets the budget of events for one update. The default is a million, and it is clamped to between 1 and
    /// 10,000,000.
    ///
    /// An event is a callback, a play that a callback makes, or a child that runs again in a loop that has callbacks or
    /// additive tweens. When the budget runs out, the next update plays the rest of the step.
    pub fn set_callback_limit(&mut self, limit: u32) {
        self.engine.get_mut().budget.resize(limit);
    }

    /// Multiplies every shake, punch and pull, those that are running too: 0 for a player's "reduce motion". They still take
    /// their time. False for a scale that is negative or not finite.
    pub fn set_shake_scale(&mut self, scale: f32) -> bool {
        let is_valid = scale.is_finite() && scale >= 0.0;
        if is_valid {
            self.engine.get_mut().shake_scale = Some(scale.abs());
        }
        is_valid
    }

    /// What [`set_shake_scale`](Self::set_shake_scale) has set. It starts at 1.
    #[must_use]
    pub fn shake_scale(&self) -> f32 {
        self.engine.get().shake_scale()
    }

    /// Takes the offsets of shakes, punches and pulls off, until the next update puts them back.
    ///
    /// Call it first in a frame in which your own code does `+=` on a field that shakes.
    pub fn unshake(&mut self, world: &mut W) {
        self.engine.get_mut().unshake(world);
    }

    /// Gives back the memory that it does not need now.
    pub fn shrink_to_fit(&mut self) {
        self.engine.get_mut().shrink_to_fit();
    }
}

/// For tests: panics unless the animator keeps its invariants. Returns how many animations it holds.
pub fn check<W>(animator: &Animator<W>) -> usize {
    animator.engine.get().check()
}

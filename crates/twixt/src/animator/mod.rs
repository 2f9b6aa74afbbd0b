//! [`Animator`]: runs tweens, timelines and timers on a game's own state. `docs/architecture.md` explains its words.
#![allow(missing_debug_implementations, reason = "sealed traits mention the stores, which no game can name")]

mod agenda;
mod animations;
mod build;
mod callback;
mod callbacks;
mod claims;
#[cfg(feature = "serde")]
mod clip;
mod history;
mod id;
mod inspect;
mod owners;
mod run;
#[cfg(feature = "serde")]
mod save;
mod schedule;
#[cfg(feature = "std")]
mod scripts;
mod storage;
mod timeline;
mod tracks;

pub use build::{
    Anim, AnimList, At, IntoAnim, Move, Origin, TimerBuilder, all, call, call_with, sequence, stagger, stagger_from,
    tween_value, wait,
};
pub use callback::{Callback, CallbackWith, Data};
#[cfg(feature = "serde")]
pub use clip::{Clip, ClipError};
pub use id::{AnimId, Group};
pub use inspect::{AnimInfo, Ending, Inspection, TrackInfo};
pub use owners::IntoOwner;
pub use run::{Cx, Report, SeekTo, Timed, host};
#[cfg(feature = "serde")]
pub use save::{LoadError, Registry, Save, SaveError};
pub use schedule::Clock;
pub use tracks::Sink;
#[cfg(feature = "std")]
pub use {
    build::ScriptBuilder,
    scripts::{Script, ScriptFn},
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
    schedule: schedule::Schedule,
    agenda: agenda::Agenda,
    animations: animations::Animations,
    tracks: tracks::Tracks<W>,
    claims: claims::Claims,
    callbacks: callbacks::Callbacks<W>,
    owners: owners::Owners<W>,
    history: history::History<W>,
    #[cfg(feature = "std")]
    scripts: scripts::Scripts<W>,
    run: run::Run,
}

storage::clone_fields!([W] Animator<W> { schedule, agenda, animations, tracks, claims, callbacks, owners, history, #[cfg(feature = "std")] scripts, run } then abandon_update);

impl<W> Default for Animator<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Animator<W> {
    /// An animator with nothing playing, at time zero.
    #[must_use]
    pub fn new() -> Self {
        Self {
            schedule: schedule::Schedule::new(),
            agenda: agenda::Agenda::default(),
            animations: animations::Animations::default(),
            tracks: tracks::Tracks::new(),
            claims: claims::Claims::default(),
            callbacks: callbacks::Callbacks::new(),
            owners: owners::Owners::new(),
            history: history::History::new(),
            #[cfg(feature = "std")]
            scripts: scripts::Scripts::new(),
            run: run::Run::new(),
        }
    }

    /// Starts a tween or a timeline now. Its first values are written in the next update that its clock runs in.
    ///
    /// It is refused if its clock has been removed, if timelines with callbacks or repeats of their own nest more than
    /// 64 deep, or if repeating ones nest more than 8 deep. The id is then [`Gone`](crate::Status::Gone), and the next
    /// [`Report`] counts it.
    #[inline(always)]
    #[track_caller]
    pub fn play(&mut self, animation: impl IntoAnim<W>) -> AnimId {
        let id = animation.launch(self);
        self.placed(id, core::panic::Location::caller())
    }
}

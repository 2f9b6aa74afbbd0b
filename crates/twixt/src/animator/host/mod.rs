//! For writing an engine's plugin, as `bevy_twixt` is written. A game needs none of it.
//!
//! A plugin implements [`Handle`](crate::Handle) for its engine's entities, and keeps the animator inside the engine's
//! world. A [`Host`] updates it there, so that whatever a callback sets off can reach the animator too.
//!
//! ```
//! use twixt::host::{self, Host, Kind, Step};
//! use twixt::{Handle, prelude::*};
//!
//! struct World { anim: Animator<World>, heights: Vec<Option<f32>> }
//!
//! #[derive(Clone, Copy, PartialEq, Eq, Hash)]
//! struct Entity(usize);
//!
//! impl Handle for Entity {
//!     type World = World;
//!     type Target = f32;
//!
//!     fn write<R>(self, world: &mut World, change: impl FnOnce(&mut f32) -> R) -> Option<R> {
//!         world.heights.get_mut(self.0)?.as_mut().map(change)
//!     }
//! }
//!
//! /// The engine's own code, which knows nothing of callbacks.
//! fn spawn(world: &mut World) {
//!     world.heights.push(Some(0.0));
//!     world.anim.play(prop!(f32 in Entity(world.heights.len() - 1)).to(8.0, secs(1.0)));
//! }
//!
//! const HOST: Host<World> = Host::new(|world| Some(&mut world.anim));
//!
//! let mut world = World { anim: host::animator(), heights: Vec::new() };
//! world.anim.after(millis(250), |world, _| spawn(world));
//! HOST.update(&mut world, Step::new(Kind::Tick, millis(500)));
//! assert_eq!(world.heights, [Some(2.0)]);
//! ```
//!
//! | When | Call |
//! | --- | --- |
//! | Before the game's code runs in a frame | [`Host::unshake`], and keep the [`Lifted`] that it gives |
//! | Once in a frame or a tick | [`Host::update`] |
//! | Before the frame is drawn | [`Host::update`] with [`Kind::CatchUp`], and then [`Host::shake`] |
//! | An owner that [is reported](OwnerKind::Reported) has gone | [`disown`] |
//! | Entities have new ids, after a load or a rollback | [`map_ids`] |

mod ids;
mod step;

use alloc::sync::Arc;
use core::any::Any;
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::panic::Location;

pub use ids::{disown, map_ids, owner_of};
pub use step::{Kind, Step};

use super::engine;
use super::home::{Cell, Home, Ref};
use super::stores::Clocks;
pub use crate::property::{Held, OwnerKind};
use crate::{Anim, AnimId, Animator, Callback, Clock, IntoAnim, Report};

/// A clock beside [`Clock::MAIN`], for looks that move on every frame while gameplay moves in ticks.
pub const FRAME: Clock = Clock::FRAME;

/// A new animator that has the clock [`FRAME`].
#[must_use]
pub fn animator<W>() -> Animator<W> {
    let mut animator = Animator::new();
    animator.engine.get_mut().clocks.add_as(Some(FRAME), Clocks::ROOT);
    animator
}

/// Leaves out the next `count` ids, so that an id from one animator is stale in another and not someone else's.
pub fn skip_ids<W>(animator: &mut Animator<W>, count: u32) {
    animator.engine.get_mut().animations.last_id.0 += u64::from(count);
}

/// [`Animator::play`], for a plugin that plays later than it was asked to. `place` is where that was, for `explain`.
pub fn play_at<W>(
    animator: &mut Animator<W>,
    animation: impl IntoAnim<W>,
    place: &'static Location<'static>,
) -> AnimId {
    animation.launch(animator, place)
}

/// As [`play_at`], with a last `on_end` from which the plugin tells its engine.
///
/// An animation with a callback of its own looks for its targets at the start of each update, which nearly doubles what
/// it costs. This one does not count, so `announce` may hear of a lost target later in the update.
pub fn play_announced<W>(
    animator: &mut Animator<W>,
    mut animation: Anim<W>,
    place: &'static Location<'static>,
    announce: impl Callback<W>,
) -> AnimId {
    let has_no_hooks = animation.plan.parts().all(|part| part.hooks.is_empty());
    animation.plan.settings.is_only_announced = has_no_hooks;
    play_at(animator, animation.on_end(announce), place)
}

/// Whether anything has been played or controlled since the last update.
#[must_use]
pub fn has_requests<W>(animator: &Animator<W>) -> bool {
    let engine = animator.engine.get();
    !engine.controls.is_empty() || !engine.starts.is_empty()
}

/// Whether this is inside a setter, a `tween_value` closure or a timer's condition, which the animator is running.
///
/// A call on it then does nothing, and the [`Report`] counts that as refused. Make it again after the update.
#[must_use]
pub fn is_busy<W>(animator: &Animator<W>) -> bool {
    matches!(animator.engine.get(), Ref::Busy(_))
}

/// Updates an animator that is kept inside its own state.
pub struct Host<W: 'static> {
    animator: fn(&mut W) -> Option<&mut Animator<W>>,
    after_callback: fn(&mut W),
}

impl<W> Host<W> {
    /// `animator` finds it. While that gives `None`, the host does nothing.
    #[must_use]
    pub const fn new(animator: fn(&mut W) -> Option<&mut Animator<W>>) -> Self {
        Self { animator, after_callback: |_| {} }
    }

    /// Runs `flush` after each callback and at its instant, to carry out the commands that it has queued.
    #[must_use]
    pub const fn after_callback(self, flush: fn(&mut W)) -> Self {
        Self { after_callback: flush, ..self }
    }

    /// The animator, if it is there.
    pub fn animator(self, world: &mut W) -> Option<&mut Animator<W>> {
        (self.animator)(world)
    }

    /// As [`Animator::update`], but it leaves shakes for [`shake`](Self::shake).
    ///
    /// A callback's `cx` and the animator in the state are one. If a callback replaces either, the update ends there.
    pub fn update(self, world: &mut W, step: Step) -> Report {
        let animator = self.animator(world).filter(|it| step.kind != Kind::CatchUp || has_requests(it));
        let Some(cell) = animator.map(|animator| animator.engine.share()) else { return Report::default() };
        let mut twin = Animator::<W> { engine: Home::Shared(cell.clone()), state: PhantomData };
        let length = twin.engine.get_mut().begin_step(world, step);
        let mut goes_on = |world: &mut dyn Any| {
            world.downcast_mut().is_some_and(|world| {
                (self.after_callback)(world);
                self.animator(world).is_some_and(|animator| animator.engine.is(&cell))
            })
        };
        let report = engine::update(&mut twin, world, length, &mut goes_on);
        if let Some(animator) = self.animator(world).filter(|_| !twin.engine.is(&cell)) {
            *animator = twin;
        }
        Report { refused: report.refused.saturating_add(cell.take_refused()), ..report }
    }

    /// Takes the offsets of shakes, punches and pulls off, so that the game's code only ever sees and moves what is under
    /// them. An engine need not count that as a change, because they are put back before anything is drawn.
    pub fn unshake(self, world: &mut W) -> Lifted {
        let cell = self.share(world);
        cell.iter().for_each(|cell| Home::Shared(cell.clone()).get_mut().unshake(world));
        Lifted(cell)
    }

    /// Puts them on, for a frame to be drawn. If the game has replaced the animator since they were `lifted`, those of the
    /// old one stay off, and it tells their targets of that.
    pub fn shake(self, world: &mut W, lifted: Lifted) {
        let cell = self.share(world);
        if let Some(old) = lifted.0.filter(|old| cell.as_ref().is_none_or(|cell| !Arc::ptr_eq(old, cell))) {
            Home::Shared(old).get_mut().stir_shakes(world);
        }
        if let Some(mut home) = cell.map(Home::Shared) {
            let mut engine = home.get_mut();
            engine.unshake(world);
            engine.shake(world);
        }
    }

    fn share(self, world: &mut W) -> Option<Arc<Cell>> {
        self.animator(world).map(|animator| animator.engine.share())
    }
}

/// What [`Host::unshake`] gives, to be kept for [`Host::shake`].
#[derive(Default)]
pub struct Lifted(Option<Arc<Cell>>);

impl Debug for Lifted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lifted").finish_non_exhaustive()
    }
}

impl<W> Clone for Host<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Host<W> {}

impl<W> Debug for Host<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").finish_non_exhaustive()
    }
}

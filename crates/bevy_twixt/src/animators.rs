//! The animators as resources, and how the plugin reaches them.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
use twixt::host::{self, Host, Step};
use twixt::{Animator, Clock};

use crate::mapping::Mappers;
use crate::warnings::warn_once;

/// The app's [`Animator`], whose state is the `World`. Take it as `ResMut<Tweens>`.
#[derive(Resource, Clone, Debug)]
pub struct Tweens {
    animator: Animator<World>,
    pub(crate) mappers: Arc<Mappers>,
}

/// The animator that is not rolled back, in an app whose [`Tweens`] is. A second [`TwixtPlugin`](crate::TwixtPlugin) adds it.
#[derive(Resource, Clone, Debug)]
pub struct Looks {
    animator: Animator<World>,
}

impl Tweens {
    /// A clock for looks. It follows virtual time on every frame, even when the plugin runs in a fixed schedule.
    pub const FRAME: Clock = host::FRAME;
}

impl Default for Tweens {
    fn default() -> Self {
        Self { animator: host::animator(), mappers: Arc::default() }
    }
}

impl Default for Looks {
    fn default() -> Self {
        let mut animator = host::animator();
        host::skip_ids(&mut animator, 1_000_000_000);
        Self { animator }
    }
}

macro_rules! animators {
    ($($resource:ident),*) => {$(
        impl Deref for $resource {
            type Target = Animator<World>;

            fn deref(&self) -> &Animator<World> {
                &self.animator
            }
        }

        impl DerefMut for $resource {
            fn deref_mut(&mut self) -> &mut Animator<World> {
                &mut self.animator
            }
        }
    )*};
}

animators!(Tweens, Looks);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Tweens,
    Looks,
}

/// What waits for the end of a callback, or for the next update. The plugin adds it.
#[derive(Resource, Default)]
pub struct Backlog(CommandQueue);

impl Which {
    pub const fn host(self) -> Host<World> {
        let host = match self {
            Self::Tweens => {
                Host::new(|world: &mut World| Some(&mut **world.get_resource_mut::<Tweens>()?.into_inner()))
            }
            Self::Looks => Host::new(|world: &mut World| Some(&mut **world.get_resource_mut::<Looks>()?.into_inner())),
        };
        host.after_callback(flush)
    }

    pub fn animator(self, world: &mut World) -> Option<&mut Animator<World>> {
        self.host().animator(world)
    }

    pub fn update(self, world: &mut World, step: Step) {
        flush(world);
        let report = self.host().update(world, step);
        flush(world);
        if !report.is_clean() {
            warn_once(
                world,
                "report",
                format_args!("an update of `{self:?}` cut something short or refused it: {report:?}"),
            );
        }
    }

    /// Calls `act` now, or as soon as the animator is not busy.
    pub fn when_free(self, world: &mut World, act: impl FnOnce(&mut World) + Send + 'static) {
        match self.animator(world).map(|animator| host::is_busy(animator)) {
            Some(false) => act(world),
            Some(true) => defer(world, act),
            // It is out of the world for a `resource_scope`.
            None if world.contains_resource::<Backlog>() => defer(world, act),
            None => {
                warn_once(world, "plugin", format_args!("an animation was not played: the app has no `TwixtPlugin`"))
            }
        }
    }
}

/// Calls `act` at the next [`flush`].
pub fn defer(world: &mut World, act: impl FnOnce(&mut World) + Send + 'static) {
    if let Some(mut backlog) = world.get_resource_mut::<Backlog>() {
        backlog.0.push(act);
    }
}

/// Carries out what has been queued.
pub fn flush(world: &mut World) {
    world.flush();
    if let Some(mut backlog) = world.get_resource_mut::<Backlog>().filter(|backlog| !backlog.0.is_empty()) {
        std::mem::take(&mut backlog.0).apply(world);
    }
}

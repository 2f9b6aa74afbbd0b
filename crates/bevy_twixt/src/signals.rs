//! Endings as Bevy events.

use bevy_ecs::prelude::*;
use twixt::{Anim, AnimId, IntoAnim, Status};

use crate::plugin::after_update;

/// Triggered for observers when an animation that was played with [`notify`](AnimEvents::notify) ends.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimEnded {
    /// The animation.
    pub id: AnimId,
    /// How it ended. Despawning its entity gives [`Status::TargetLost`].
    pub status: Status,
}

/// Adds events to any animation. Observers run in the same frame, once the update is over and
/// [`Tweens`](crate::Tweens) is theirs to use.
pub trait AnimEvents: IntoAnim<World> {
    /// Triggers [`AnimEnded`] however it ends.
    fn notify(self) -> Anim<World> {
        self.into().on_end(|world, cx| {
            let ended = cx.ending().map(|status| AnimEnded { id: cx.id(), status });
            after_update(world, move |world| ended.into_iter().for_each(|ended| world.trigger(ended)));
        })
    }

    /// Triggers your own event, which can be an `EntityEvent`, if it completes.
    fn trigger<E: for<'a> Event<Trigger<'a>: Default> + Clone>(self, event: E) -> Anim<World> {
        self.into().on_complete(move |world, _| {
            let event = event.clone();
            after_update(world, |world| world.trigger(event));
        })
    }
}

impl<A: IntoAnim<World>> AnimEvents for A {}

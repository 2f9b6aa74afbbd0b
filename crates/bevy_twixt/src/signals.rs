//! Endings as Bevy events and messages.

use bevy_ecs::prelude::*;
use twixt::{Anim, AnimId, Cx, IntoAnim, Status};

use crate::tweens::with_tweens_in_world;

/// Triggered for observers when an animation that was played with [`notify`](AnimEvents::notify) ends.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimEnded {
    /// The animation.
    pub id: AnimId,
    /// How it ended. Despawning its entity gives [`Status::TargetLost`].
    pub status: Status,
}

/// Adds events to any animation. Observers run at that instant, in order with callbacks, and can take
/// [`Tweens`](crate::Tweens).
pub trait AnimEvents: IntoAnim<World> {
    /// Triggers [`AnimEnded`] however it ends.
    fn notify(self) -> Anim<World> {
        self.into().on_end(|world, cx| {
            let ended = cx.ending().map(|status| AnimEnded { id: cx.id(), status });
            with_tweens_in_world(world, cx, |world| ended.into_iter().for_each(|ended| world.trigger(ended)));
        })
    }

    /// Triggers your own event, which can be an `EntityEvent`, if it completes.
    fn trigger<E: for<'a> Event<Trigger<'a>: Default> + Clone>(self, event: E) -> Anim<World> {
        self.into().on_complete(move |world, cx| with_tweens_in_world(world, cx, |world| world.trigger(event.clone())))
    }

    /// Writes a message after everything so far.
    fn then_write(self, message: impl Message + Clone) -> Anim<World> {
        self.into().then_call(move |world, _| _ = world.write_message(message.clone()))
    }

    /// Despawns an entity after everything so far, if it is still there.
    fn then_despawn(self, entity: Entity) -> Anim<World> {
        self.into().then(twixt::call_with(entity, despawn))
    }
}

impl<A: IntoAnim<World>> AnimEvents for A {}

pub fn despawn(world: &mut World, cx: &mut Cx<'_, World>, entity: &mut Entity) {
    with_tweens_in_world(world, cx, |world| _ = world.try_despawn(*entity));
}

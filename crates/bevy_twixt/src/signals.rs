//! Endings as Bevy events, messages and systems.

use bevy_ecs::prelude::*;
use twixt::{Anim, AnimId, Clock, Cx, IntoAnim, Span, Status, call_with, host};

use crate::owners::Alive;
use crate::systems::Runner;

/// Triggered when an entity's own animation ends, or one that was given [`notify`](AnimEvents::notify).
///
/// It reaches the observers of the entity that owns the animation, and those of the whole app.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimEnded {
    /// Its owner, or `Entity::PLACEHOLDER` if it has none. Of several, it is the last that it was given.
    pub entity: Entity,
    /// The animation.
    pub id: AnimId,
    /// How it ended. Despawning its entity gives [`Status::TargetLost`].
    pub status: Status,
}

/// Adds events and systems to any animation. They run at their instant, in order with callbacks.
pub trait AnimEvents: IntoAnim<World> {
    /// Triggers [`AnimEnded`] however it ends. An [`Animate`](crate::Animate) and an entity's `play` do that anyway.
    fn notify(self) -> Anim<World> {
        self.into().on_end(notify)
    }

    /// Triggers your own event, which can be an `EntityEvent`, if it completes.
    fn trigger<E: for<'a> Event<Trigger<'a>: Default> + Clone>(self, event: E) -> Anim<World> {
        self.into().on_complete_with(event, |world, _, event| world.trigger(event.clone()))
    }

    /// Writes a message after everything so far.
    fn then_write(self, message: impl Message + Clone) -> Anim<World> {
        self.into().then(call_with(message, |world: &mut World, _, message| _ = world.write_message(message.clone())))
    }

    /// Runs a system after everything so far, and applies its commands.
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_twixt::prelude::*};
    /// #[derive(Resource)]
    /// struct Score { shown: u32, best: u32 }
    ///
    /// let count_up = resource!(Score.shown).to(500, secs(1.0));
    /// let tally = count_up.then_run(|mut score: ResMut<Score>| score.best = score.best.max(score.shown));
    /// ```
    fn then_run<M>(self, system: impl IntoSystem<(), (), M>) -> Anim<World> {
        self.into().then(call_with(Runner::new(system), Runner::call))
    }

    /// Despawns an entity after everything so far, if it is still there. If that owns the animation, its observers hear
    /// the [`AnimEnded`] first.
    fn then_despawn(self, entity: Entity) -> Anim<World> {
        self.into().then(call_with(entity, despawn))
    }
}

impl<A: IntoAnim<World>> AnimEvents for A {}

pub fn despawn(world: &mut World, cx: &mut Cx<'_, World>, entity: &mut Entity) {
    if host::owner_of(cx, cx.id()) == Some(Alive(*entity)) {
        // It comes after all else at this instant, so that the animation can complete and be heard of.
        cx.play(call_with(*entity, despawn).clock(Clock::ROOT));
    } else {
        _ = world.try_despawn(*entity);
    }
}

/// What `notify` last told of, and when, so that an entity's own animation that has it too is heard once.
#[derive(Resource, Default)]
struct Notified(Option<(AnimEnded, Span)>);

pub fn notify(world: &mut World, cx: &mut Cx<'_, World>) {
    let ended = ending(cx);
    world.get_resource_or_init::<Notified>().0 = Some((ended, cx.now()));
    world.trigger(ended);
}

/// The last callback of an entity's own animation.
pub fn announce(world: &mut World, cx: &mut Cx<'_, World>) {
    let ended = ending(cx);
    if world.get_resource_mut::<Notified>().and_then(|mut last| last.0.take()) != Some((ended, cx.now())) {
        world.trigger(ended);
    }
}

fn ending(cx: &Cx<'_, World>) -> AnimEnded {
    let entity = host::owner_of(cx, cx.id()).map_or(Entity::PLACEHOLDER, |Alive(entity)| entity);
    AnimEnded { entity, id: cx.id(), status: cx.ending().unwrap_or(Status::Completed) }
}

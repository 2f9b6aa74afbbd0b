//! Entities as owners. The animator does not poll for them: a hook tells it when one goes.

use std::fmt::{self, Display, Formatter};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use twixt::host::{self, Held, OwnerKind};
use twixt::{Handle, IntoOwner};

use crate::animators::{Which, defer};
use crate::rollback;

/// Has a target for as long as the entity exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alive(pub Entity);

/// On each entity that has owned something.
#[derive(Component, Default)]
#[component(storage = "SparseSet", on_remove = report)]
pub struct Owning;

impl Handle for Alive {
    type World = World;
    type Target = ();

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut ()) -> R) -> Option<R> {
        if !world.get_entity(self.0).ok()?.contains::<Owning>() {
            world.entity_mut(self.0).insert(Owning);
        }
        (!rollback::has_despawned(world, self.0)).then(|| change(&mut ()))
    }

    fn owner_kind(&self) -> OwnerKind {
        OwnerKind::Reported
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(Held<'_>)) {
        map(Held::new(&mut self.0));
    }

    fn describe(&self, _: &dyn Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        Some(Display::fmt(&self.0, f))
    }
}

impl IntoOwner<World, Alive> for Entity {
    fn into_owner(self) -> impl Handle<World = World> {
        Alive(self)
    }
}

fn report(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| match world.get_entity_mut(entity) {
        // It has only been cleared.
        Ok(mut entity) => _ = entity.insert(Owning),
        // It waits, because a game that is loading may yet map the entity to a new one. Peers despawn at different
        // moments, so an animator that is rolled back is not told, and looks for its owners itself.
        Err(_) => defer(world, move |world| disown(world, rollback::frame_animator(world), Alive(entity))),
    });
}

pub fn disown(world: &mut World, animators: impl IntoIterator<Item = Which>, gone: impl Handle<World = World>) {
    for which in animators {
        if which.animator(world).is_some() {
            which
                .when_free(world, move |world| which.animator(world).into_iter().for_each(|it| host::disown(it, gone)));
        }
    }
}

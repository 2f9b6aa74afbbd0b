//! Entities as owners.

use bevy_ecs::prelude::*;
use twixt::{Handle, IntoOwner};

/// Has a target for as long as the entity exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alive(pub Entity);

impl Handle for Alive {
    type World = World;
    type Target = ();

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut ()) -> R) -> Option<R> {
        world.get_entity(self.0).is_ok().then(|| change(&mut ()))
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(&mut u64)) {
        crate::handles::map_entity(&mut self.0, map);
    }
}

impl IntoOwner<World, Alive> for Entity {
    fn into_owner(self) -> impl Handle<World = World> {
        Alive(self)
    }
}

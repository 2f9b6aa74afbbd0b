//! What differs when the plugin runs in a schedule with a `Time` of its own, which may be rolled back.

use std::any::TypeId;

use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;

use crate::Looks;
use crate::animators::Which;

/// It is only in an app that has such a plugin.
#[derive(Resource)]
pub struct Rollback {
    pub schedule: InternedScheduleLabel,
    /// The component of the entities that are rolled back.
    pub marker: Option<TypeId>,
}

/// The animator that goes by Bevy's own clocks, if one does.
pub fn frame_animator(world: &World) -> Option<Which> {
    match world.contains_resource::<Rollback>() {
        true => world.contains_resource::<Looks>().then_some(Which::Looks),
        false => Some(Which::Tweens),
    }
}

/// Whether there is such a schedule, and it is not running. Bevy takes a schedule out of the world to run it.
pub fn is_between_ticks(world: &World) -> bool {
    let schedules = world.get_resource::<Rollback>().zip(world.get_resource::<Schedules>());
    schedules.is_some_and(|(rollback, schedules)| schedules.contains(rollback.schedule))
}

/// Where a command or an `Animate` plays. What is played between ticks is no part of the simulation, unless its owner is.
pub fn animator_for(world: &World, owner: Option<Entity>) -> Which {
    let is_rolled_back = || Some(world.get_entity(owner?).ok()?.contains_type_id(world.resource::<Rollback>().marker?));
    if world.contains_resource::<Looks>() && is_between_ticks(world) && is_rolled_back() != Some(true) {
        Which::Looks
    } else {
        Which::Tweens
    }
}

/// bevy_ggrs's `despawn_rollback` hides an entity with a disabling component, and peers then despawn it on different
/// frames. So here any such component but `Disabled` counts as a despawn.
#[inline]
pub fn has_despawned(world: &World, entity: Entity) -> bool {
    let is_hidden = || {
        let (entity, disabled) = (world.get_entity(entity).ok()?, world.component_id::<Disabled>());
        let mut hiders = world.get_resource::<DefaultQueryFilters>()?.disabling_ids();
        Some(hiders.any(|hider| Some(hider) != disabled && entity.contains_id(hider)))
    };
    world.contains_resource::<Rollback>() && is_hidden() == Some(true)
}

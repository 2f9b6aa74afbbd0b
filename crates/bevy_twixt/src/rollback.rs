//! What differs when the plugin runs in a schedule with a `Time` of its own, which may be rolled back.

use std::any::TypeId;

use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;

use crate::Looks;
use crate::animators::{Which, defer};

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

/// Calls `act` with the animator in which a command or an `Animate` plays, when that is free. What is played between ticks
/// is no part of the simulation, unless its owner is.
pub fn with_animator(world: &mut World, owner: Option<Entity>, act: impl FnOnce(&mut World, Which) + Send + 'static) {
    let choose = move |world: &World| {
        let marker = world.get_resource::<Rollback>().and_then(|rollback| rollback.marker);
        let has_marker =
            |(owner, marker): (Entity, _)| world.get_entity(owner).is_ok_and(|it| it.contains_type_id(marker));
        if owner.zip(marker).is_some_and(has_marker) { Which::Tweens } else { Which::Looks }
    };
    let has_choice = world.contains_resource::<Looks>() && is_between_ticks(world);
    if has_choice && owner.is_some() && choose(world) == Which::Looks {
        // The next command may insert the marker.
        defer(world, move |world| act(world, choose(world)));
    } else {
        let which = if has_choice { choose(world) } else { Which::Tweens };
        which.when_free(world, move |world| act(world, which));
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

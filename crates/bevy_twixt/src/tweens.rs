//! The animator as a resource, and the ways to reach it.

use std::ops::{Deref, DerefMut};
use std::panic::Location;

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use twixt::{__private as host, Animator, Clock, IntoAnim};

use crate::plugin::{Driver, warn_of_no_plugin};

/// The app's [`Animator`], whose state is the `World`. Take it as `ResMut<Tweens>`.
///
/// It is out of the world while callbacks run. They have it as their `cx`, and an observer that they may cause must use
/// [`Commands::tweens`](PlayCommands::tweens).
#[derive(Resource, Clone, Debug)]
pub struct Tweens(Animator<World>);

impl Tweens {
    /// A clock for looks. It follows virtual time on every frame, even when the plugin runs in a fixed schedule.
    pub const FRAME: Clock = host::FRAME_CLOCK;
}

impl Default for Tweens {
    fn default() -> Tweens {
        Self(host::with_frame_clock())
    }
}

impl Deref for Tweens {
    type Target = Animator<World>;

    fn deref(&self) -> &Animator<World> {
        &self.0
    }
}

impl DerefMut for Tweens {
    fn deref_mut(&mut self) -> &mut Animator<World> {
        &mut self.0
    }
}

/// Maps the entities in properties and owners, and those that are a callback's data or a script's answer. It cannot
/// reach one that a closure has captured.
impl MapEntities for Tweens {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        host::map_ids(self, &mut |value, is_handle| {
            if let Some(entity) = value.downcast_mut::<Entity>() {
                *entity = mapper.get_mapped(*entity);
            } else if let Some(bits) = value.downcast_mut::<u64>().filter(|_| is_handle) {
                *bits = mapper.get_mapped(Entity::from_bits(*bits)).to_bits();
            }
        });
    }
}

/// Calls `act` with the animator: now, or if that is running a callback, as soon as it is back in the world.
pub fn with_tweens(world: &mut World, act: impl FnOnce(&mut World) + Send + 'static) {
    if world.contains_resource::<Tweens>() {
        act(world);
    } else if let Some(mut driver) = world.get_resource_mut::<Driver>() {
        driver.backlog.push(act);
    } else {
        warn_of_no_plugin(world);
    }
}

/// Puts the animator that is running a callback back in the world, for as long as `act` takes.
pub fn with_tweens_in_world(world: &mut World, animator: &mut Animator<World>, act: impl FnOnce(&mut World)) {
    // It is some other animator of the game's own.
    if world.contains_resource::<Tweens>() || !world.contains_resource::<Driver>() {
        return act(world);
    }
    world.insert_resource(Tweens(std::mem::take(animator)));
    Driver::clear_backlog(world);
    act(world);
    world.flush();
    world.remove_resource::<Tweens>().into_iter().for_each(|tweens| *animator = tweens.0);
}

/// Adds `play` and `tweens` to `Commands`.
pub trait PlayCommands: sealed::Commands {
    /// Plays an animation when the commands are applied, and so after the spawns that come before it. For its id, use
    /// [`Tweens`].
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static);

    /// Calls `act` with the animator when the commands are applied. Unlike `ResMut<Tweens>`, it works in an observer
    /// that a callback has caused, where it waits until the update is over.
    fn tweens(&mut self, act: impl FnOnce(&mut Tweens) + Send + 'static);
}

mod sealed {
    pub trait Commands {}

    impl Commands for bevy_ecs::system::Commands<'_, '_> {}
}

impl PlayCommands for Commands<'_, '_> {
    #[track_caller]
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static) {
        let place = Location::caller();
        self.tweens(move |tweens| {
            let id = tweens.play(animation);
            host::set_place(tweens, id, place);
        });
    }

    fn tweens(&mut self, act: impl FnOnce(&mut Tweens) + Send + 'static) {
        self.queue(|world: &mut World| with_tweens(world, |world| act(&mut world.get_resource_or_init())));
    }
}

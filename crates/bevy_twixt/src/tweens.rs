//! The two ways to start an animation from a system.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use twixt::{Animator, IntoAnim};

use crate::plugin::after_update;

/// The app's [`Animator`], whose state is the `World`. Take it as `ResMut<Tweens>`.
///
/// It is out of the world while callbacks run. They have it as their `cx`, and an observer that they trigger must use
/// [`Commands::play`](PlayCommands::play).
#[derive(Resource, Clone, Debug, Default)]
pub struct Tweens(Animator<World>);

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

/// Adds `play` to `Commands`.
pub trait PlayCommands: sealed::Commands {
    /// Plays an animation when the commands are applied, and so after the spawns that come before it. For its id, use
    /// [`Tweens`].
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static);
}

mod sealed {
    pub trait Commands {}

    impl Commands for bevy_ecs::system::Commands<'_, '_> {}
}

impl PlayCommands for Commands<'_, '_> {
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static) {
        self.queue(|world: &mut World| {
            if let Some(mut tweens) = world.get_resource_mut::<Tweens>() {
                tweens.play(animation);
            } else {
                after_update(world, |world| _ = world.get_resource_or_init::<Tweens>().play(animation));
            }
        });
    }
}

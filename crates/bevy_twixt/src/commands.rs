//! Playing through `Commands`, and on an entity.

use std::panic::Location;

use bevy_ecs::prelude::*;
use twixt::{Anim, AnimId, IntoAnim, host};

use crate::Tweens;
use crate::animators::Which;
use crate::rollback::with_animator;
use crate::signals::announce;

pub type Place = &'static Location<'static>;

/// Adds `play` and `tweens` to `Commands`.
pub trait PlayCommands: sealed::Sealed {
    /// Plays an animation when the commands are applied, and so after the spawns that come before it. For its id, use
    /// [`Tweens`].
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static);

    /// Calls `act` with the animator when the commands are applied.
    fn tweens(&mut self, act: impl FnOnce(&mut Tweens) + Send + 'static);
}

/// Adds `play` to `EntityCommands` and `EntityWorldMut`.
pub trait PlayOnEntity: sealed::Sealed {
    /// Plays what `make` gives for the entity, which owns it, and whose observers hear its [`AnimEnded`](crate::AnimEnded).
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
    /// fn open(door: Entity, commands: &mut Commands) {
    ///     commands.entity(door).play(|door| component!(door, Transform.translation.y).to(3.0, secs(1.0)));
    /// }
    /// ```
    fn play<A: IntoAnim<World>>(&mut self, make: impl FnOnce(Entity) -> A) -> &mut Self;
}

mod sealed {
    use bevy_ecs::prelude::*;

    pub trait Sealed {}

    impl Sealed for Commands<'_, '_> {}
    impl Sealed for EntityCommands<'_> {}
    impl Sealed for EntityWorldMut<'_> {}
}

impl PlayCommands for Commands<'_, '_> {
    #[track_caller]
    fn play(&mut self, animation: impl IntoAnim<World> + Send + 'static) {
        let place = Location::caller();
        self.queue(move |world: &mut World| {
            with_animator(world, None, move |world, which| {
                _ = which.animator(world).map(|it| host::play_at(it, animation, place))
            });
        });
    }

    fn tweens(&mut self, act: impl FnOnce(&mut Tweens) + Send + 'static) {
        self.queue(|world: &mut World| Which::Tweens.when_free(world, |world| act(&mut world.get_resource_or_init())));
    }
}

impl PlayOnEntity for EntityCommands<'_> {
    #[track_caller]
    fn play<A: IntoAnim<World>>(&mut self, make: impl FnOnce(Entity) -> A) -> &mut Self {
        let command = play_on(self.id(), make(self.id()).into(), Location::caller());
        self.commands_mut().queue(command);
        self
    }
}

impl PlayOnEntity for EntityWorldMut<'_> {
    #[track_caller]
    fn play<A: IntoAnim<World>>(&mut self, make: impl FnOnce(Entity) -> A) -> &mut Self {
        self.world_scope(play_on(self.id(), make(self.id()).into(), Location::caller()));
        self
    }
}

/// Plays an animation as an entity's own.
pub fn play_owned(world: &mut World, which: Which, owner: Entity, animation: Anim<World>, place: Place) -> AnimId {
    let play = |animator| host::play_announced(animator, animation.owned_by(owner), place, announce);
    which.animator(world).map_or_else(AnimId::default, play)
}

fn play_on(owner: Entity, animation: Anim<World>, place: Place) -> impl FnOnce(&mut World) + Send + 'static {
    move |world: &mut World| {
        with_animator(world, Some(owner), move |world, which| _ = play_owned(world, which, owner, animation, place));
    }
}

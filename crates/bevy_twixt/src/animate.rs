//! An animation as a component.

use std::fmt::{self, Debug, Formatter};
use std::panic::Location;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use twixt::{__private as host, Anim, AnimId, IntoAnim};

use crate::tweens::with_tweens;
use crate::{PlayCommands, Tweens};

type Make = Box<dyn FnOnce(Entity) -> Anim<World> + Send + Sync>;

/// Plays an animation when it is added to an entity, and stops that when it is removed or replaced, or the entity goes.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
/// fn spawn_coin(mut commands: Commands) {
///     let bob = |coin| component!(coin, Transform.translation.y).by(8.0, secs(1.0)).yoyo().forever();
///     commands.spawn((Transform::default(), Animate::new(bob)));
/// }
/// ```
#[derive(Component)]
#[component(on_insert = begin, on_discard = end)]
pub struct Animate {
    make: Option<Make>,
    #[cfg(feature = "clips")]
    pub(crate) clip: Option<bevy_asset::Handle<crate::ClipAsset>>,
    id: AnimId,
    place: &'static Location<'static>,
}

impl Animate {
    /// Plays what `make` gives for the entity.
    #[must_use]
    #[track_caller]
    pub fn new<A: IntoAnim<World>>(make: impl FnOnce(Entity) -> A + Send + Sync + 'static) -> Self {
        Self { make: Some(Box::new(|entity| make(entity).into())), ..Self::idle() }
    }

    /// Plays a clip on the entity once that has loaded, and again whenever its file changes. It needs
    /// [`ClipPlugin`](crate::ClipPlugin).
    #[cfg(feature = "clips")]
    #[must_use]
    #[track_caller]
    pub fn clip(clip: bevy_asset::Handle<crate::ClipAsset>) -> Self {
        Self { clip: Some(clip), ..Self::idle() }
    }

    #[track_caller]
    fn idle() -> Self {
        Self {
            make: None,
            #[cfg(feature = "clips")]
            clip: None,
            id: AnimId::default(),
            place: Location::caller(),
        }
    }

    /// The animation, for the controls on [`Tweens`].
    #[must_use]
    pub const fn id(&self) -> AnimId {
        self.id
    }
}

impl Debug for Animate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Animate").field(&self.id).finish()
    }
}

fn begin(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| with_tweens(world, move |world| play(world, entity)));
}

fn end(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(id) = world.get::<Animate>(entity).map(Animate::id).filter(|&id| id != AnimId::default()) {
        world.commands().tweens(move |tweens| _ = tweens.remove(id));
    }
}

/// Plays what an entity's `Animate` says, in place of what it played before.
pub fn play(world: &mut World, entity: Entity) {
    let Some(mut animate) = world.get_mut::<Animate>(entity) else { return };
    let (old, place, animation) = (animate.id, animate.place, animate.make.take().map(|make| make(entity)));
    #[cfg(feature = "clips")]
    let animation = animation.or_else(|| crate::clips::build(world, entity));
    let Some(animation) = animation else { return };
    // When a callback despawns the entity, `end` has to wait for the update to be over. Other callbacks must not.
    let animation = if host::has_callbacks(&animation) { animation.owned_by(entity) } else { animation };
    let mut tweens = world.get_resource_or_init::<Tweens>();
    tweens.remove(old);
    let id = tweens.play(animation);
    host::set_place(&mut tweens, id, place);
    world.get_mut::<Animate>(entity).into_iter().for_each(|mut animate| animate.id = id);
}

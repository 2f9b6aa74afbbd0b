//! An animation as a component.

use std::fmt::{self, Debug, Formatter};
use std::panic::Location;
use std::sync::Arc;

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::{FromReflect, PartialReflect, Reflect, ReflectFromReflect};
use twixt::{Anim, AnimId, Animator, Clock, Data, IntoAnim, Span, host};

use crate::animators::Which;
use crate::commands::{Place, play_owned};
use crate::owners::{Alive, Owning};
use crate::rollback;

/// It gives `None` for a clip that has not loaded.
type Make = Arc<dyn Fn(Entity, &World) -> Option<Anim<World>> + Send + Sync>;

/// Plays an animation when it is added to an entity, and stops that when it is removed or replaced.
///
/// The entity owns the animation, and its observers hear the [`AnimEnded`](crate::AnimEnded). A clone of the component
/// plays anew on the entity that it is added to. The default one plays nothing.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
/// fn spawn_coin(mut commands: Commands) {
///     let bob = |coin| component!(coin, Transform.translation.y).by(8.0, secs(1.0)).yoyo().forever();
///     commands.spawn((Transform::default(), Animate::new(bob)));
/// }
/// ```
#[derive(Component, Clone, Default, Reflect)]
#[component(on_insert = begin, on_discard = end, clone_behavior = Custom(clone_unplayed))]
#[require(Owning)]
#[reflect(Component, Clone, Default, FromReflect, from_reflect = false)]
pub struct Animate {
    #[reflect(ignore)]
    make: Option<(Make, Place)>,
    #[cfg(feature = "clips")]
    #[reflect(ignore)]
    pub(crate) clip: Option<bevy_asset::AssetId<crate::ClipAsset>>,
    #[reflect(ignore)]
    played: Option<(Which, AnimId)>,
}

impl Animate {
    /// Plays what `make` gives for the entity.
    #[must_use]
    #[track_caller]
    pub fn new<A: IntoAnim<World>>(make: impl FnOnce(Entity) -> A + Data) -> Self {
        Self::with(|entity, _| make(entity))
    }

    /// As [`new`](Self::new), for an animation that depends on the entity's components, or on anything else in the world.
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
    /// let fly = Animate::with(|bullet, world| {
    ///     let ahead = world.get::<Transform>(bullet).copied().unwrap_or_default().forward();
    ///     component!(bullet, Transform.translation).by(ahead * 50.0, secs(1.0)).then_despawn(bullet)
    /// });
    /// ```
    #[must_use]
    #[track_caller]
    pub fn with<A: IntoAnim<World>>(make: impl FnOnce(Entity, &World) -> A + Data) -> Self {
        let make: Make = Arc::new(move |entity, world| Some(make.clone()(entity, world).into()));
        Self { make: Some((make, Location::caller())), ..Self::default() }
    }

    /// Plays a clip on the entity once that has loaded. When its file changes, it plays again from where it first began.
    /// It needs [`ClipPlugin`](crate::ClipPlugin).
    #[cfg(feature = "clips")]
    #[must_use]
    #[track_caller]
    pub fn clip(clip: bevy_asset::Handle<crate::ClipAsset>) -> Self {
        let id = clip.id();
        // It is kept after its end, so that it can be wound back.
        let make: Make = Arc::new(move |entity, world| crate::clips::build(world, &clip, entity).map(Anim::keep));
        Self { make: Some((make, Location::caller())), clip: Some(id), played: None }
    }

    /// Gives options to what it plays, or adds to that: `.options(|clip, gem| clip.times(3).then_despawn(gem))`.
    #[must_use]
    pub fn options(mut self, change: impl FnOnce(Anim<World>, Entity) -> Anim<World> + Data) -> Self {
        self.make = self.make.map(|(make, place)| {
            (Arc::new(move |entity, world: &World| Some(change.clone()(make(entity, world)?, entity))) as Make, place)
        });
        self
    }

    /// Plays it on `clock`.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        self.options(move |animation, _| animation.clock(clock))
    }

    /// The animation, for the controls on [`Tweens`](crate::Tweens). It is a stale id until that has been played.
    #[must_use]
    pub fn id(&self) -> AnimId {
        self.played.map_or_else(AnimId::default, |(_, id)| id)
    }
}

impl Debug for Animate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Animate").field(&self.id()).finish()
    }
}

/// A file cannot hold a closure, so one that is read from a file plays nothing.
impl FromReflect for Animate {
    fn from_reflect(reflected: &dyn PartialReflect) -> Option<Self> {
        Some(reflected.try_downcast_ref().cloned().unwrap_or_default())
    }
}

fn clone_unplayed(source: &SourceComponent<'_>, context: &mut ComponentCloneCtx<'_, '_>) {
    if let Some(animate) = source.read::<Animate>() {
        context.write_target_component(Animate { played: None, ..animate.clone() });
    }
}

fn begin(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let was_played = world.get::<Animate>(entity).is_some_and(|it| matches!(it.played, Some((Which::Tweens, _))));
    // What a rollback puts back is already playing, in the `Tweens` that it puts back too.
    if !(was_played && rollback::is_between_ticks(&world)) {
        world.commands().queue(move |world: &mut World| play(world, entity));
    }
}

fn end(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some((which, id)) = world.get::<Animate>(entity).and_then(|animate| animate.played) {
        // If the whole entity has gone, that is a lost owner.
        let stop = move |world: &mut World| {
            if world.get_entity(entity).is_ok() {
                playing(world, entity, (which, id)).into_iter().for_each(|animator| _ = animator.remove(id));
            }
        };
        world.commands().queue(move |world: &mut World| which.when_free(world, stop));
    }
}

/// The animator, if that id is still the entity's. One that has been restored from a snapshot gives its ids out again.
fn playing(world: &mut World, entity: Entity, (which, id): (Which, AnimId)) -> Option<&mut Animator<World>> {
    which.animator(world).filter(|animator| host::owner_of(animator, id) == Some(Alive(entity)))
}

/// Plays what an entity's `Animate` says, in place of what that played before.
pub fn play(world: &mut World, entity: Entity) {
    let Some(Animate { make: Some((make, place)), .. }) = world.get(entity).cloned() else { return };
    rollback::with_animator(world, Some(entity), move |world, which| {
        let is_current = |animate: &&Animate| animate.make.as_ref().is_some_and(|own| Arc::ptr_eq(&own.0, &make));
        let Some(old) = world.get(entity).filter(is_current).map(|animate| animate.played) else { return };
        let animation = make(entity, world);
        if let Some(old @ (_, id)) = old.filter(|_| animation.is_some())
            && let Some(animator) = playing(world, entity, old)
        {
            animator.seek(id, Span::ZERO);
            animator.remove(id);
        }
        let played = animation.map(|it| (which, play_owned(world, which, entity, it, place)));
        world.get_mut::<Animate>(entity).into_iter().for_each(|mut animate| animate.played = played);
    });
}

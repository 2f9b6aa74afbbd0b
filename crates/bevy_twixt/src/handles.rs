//! Properties inside components and resources.

use std::any::type_name;
use std::fmt::{self, Display, Formatter};
use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use disqualified::ShortName;
use twixt::host::Held;
use twixt::{Handle, Touch};

use crate::rollback::has_despawned;
use crate::warnings::warn_once;

/// Names a field of an entity's component: `component!(entity, Transform.translation.x)`.
///
/// What follows the entity is written as in [`prop!`](twixt::prop).
#[macro_export]
macro_rules! component {
    ($entity:expr, $($path:tt)+) => { $crate::twixt::prop!($($path)+ in $crate::InComponent::new($entity)) };
}

/// Names a field of a resource: `resource!(Score.shown)`. It is written as in [`prop!`](twixt::prop).
#[macro_export]
macro_rules! resource {
    ($($path:tt)+) => { $crate::twixt::prop!($($path)+ in $crate::InResource::new()) };
}

/// The key of a property from [`component!`]: an entity's `C`.
pub struct InComponent<C>(pub(crate) Entity, PhantomData<fn() -> C>);

/// The key of a property from [`resource!`]: the resource `R`.
pub struct InResource<R>(PhantomData<fn() -> R>);

impl<C> InComponent<C> {
    /// The `C` of `entity`.
    #[must_use]
    pub const fn new(entity: Entity) -> Self {
        Self(entity, PhantomData)
    }
}

impl<R> InResource<R> {
    /// The one `R`.
    #[must_use]
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<R> Default for InResource<R> {
    fn default() -> Self {
        Self::new()
    }
}

/// From this many components on, a query finds them faster than the world does.
const MANY: usize = 32;

type Finder<C> = QueryState<&'static mut C, Allow<Disabled>>;

/// It misses entities that a game's own disabling component hides. The animator then asks the world for those.
#[derive(Resource)]
struct Lookup<C: Component<Mutability = Mutable>>(Option<Box<Finder<C>>>);

/// Calls `act` with the target, and marks it as changed if `touch` is a change.
#[inline]
fn touched<T, R>(mut target: Mut<'_, T>, touch: Touch, act: impl FnOnce(&mut T) -> R) -> R {
    // Writing the same value again is only a change if something else has written since.
    let changes = touch == Touch::Change || touch == Touch::Repeat && target.is_changed();
    act(if changes { &mut target } else { target.bypass_change_detection() })
}

/// For a handle whose `touch` does all the work.
macro_rules! by_touch {
    () => {
        fn write<R>(self, world: &mut World, change: impl FnOnce(&mut Self::Target) -> R) -> Option<R> {
            self.touch(world, Touch::Change, change)
        }

        fn read<R>(self, world: &mut World, look: impl FnOnce(&mut Self::Target) -> R) -> Option<R> {
            self.touch(world, Touch::Look, look)
        }
    };
}
#[cfg(feature = "asset")]
pub(crate) use by_touch;

impl<C: Component<Mutability = Mutable>> Handle for InComponent<C> {
    type World = World;
    type Target = C;

    by_touch!();

    #[inline]
    fn touch<R>(self, world: &mut World, touch: Touch, act: impl FnOnce(&mut C) -> R) -> Option<R> {
        if has_despawned(world, self.0) {
            return None;
        }
        let result = world.get_mut::<C>(self.0).map(|component| touched(component, touch, act));
        if result.is_none() && touch == Touch::Start && world.get_entity(self.0).is_ok() {
            let (entity, name) = (self.0, type_name::<C>());
            warn_once(world, name, format_args!("a tween cannot begin, because the entity {entity} has no `{name}`"));
        }
        result
    }

    #[inline]
    fn touch_each(
        world: &mut World,
        touch: Touch,
        mut handles: impl ExactSizeIterator<Item = Self>,
        mut act: impl FnMut(&mut C) -> bool,
    ) {
        if handles.len() < MANY {
            handles.all(|handle| handle.touch(world, touch, &mut act) == Some(true));
            return;
        }
        let kept = world.get_resource_mut::<Lookup<C>>().and_then(|mut lookup| lookup.0.take());
        let mut state = kept.unwrap_or_else(|| Box::new(world.query_filtered()));
        let mut query = state.query_mut(&mut *world);
        // With `all`, the query's state would be read from memory for each.
        for handle in handles {
            if !query.get_mut(handle.0).is_ok_and(|component| touched(component, touch, &mut act)) {
                break;
            }
        }
        world.get_resource_or_insert_with(|| Lookup::<C>(None)).0 = Some(state);
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(Held<'_>)) {
        map(Held::new(&mut self.0));
    }

    fn describe(&self, path: &dyn Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        Some(write!(f, "{}{path} of {}", ShortName::of::<C>(), self.0))
    }
}

impl<T: Resource<Mutability = Mutable>> Handle for InResource<T> {
    type World = World;
    type Target = T;

    by_touch!();

    fn touch<R>(self, world: &mut World, touch: Touch, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (result, name) = (world.get_resource_mut().map(|it| touched(it, touch, act)), type_name::<T>());
        if result.is_none() && touch == Touch::Start {
            warn_once(world, name, format_args!("a tween cannot begin, because the app has no resource `{name}`"));
        }
        result
    }

    fn describe(&self, path: &dyn Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        Some(write!(f, "{}{path}", ShortName::of::<T>()))
    }
}

/// What `derive` would give, without its bounds on `T`.
macro_rules! key_traits {
    ($name:ident $([$bound:path])?, |$this:ident| $value:expr) => {
        impl<T $(: $bound)?> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T $(: $bound)?> Copy for $name<T> {}

        impl<T $(: $bound)?> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T $(: $bound)?> Eq for $name<T> {}

        /// The type is hashed because a path does not name it, and a whole is matched to its parts by the hash.
        impl<T: 'static $(+ $bound)?> std::hash::Hash for $name<T> {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $this = self;
                (std::any::TypeId::of::<T>(), $value).hash(state);
            }
        }

        impl<T $(: $bound)?> std::fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $this = self;
                f.debug_tuple(std::any::type_name::<Self>()).field(&$value).finish()
            }
        }
    };
}
#[cfg(any(feature = "asset", feature = "state"))]
pub(crate) use key_traits;

key_traits!(InComponent, |this| this.0);
key_traits!(InResource, |_this| ());

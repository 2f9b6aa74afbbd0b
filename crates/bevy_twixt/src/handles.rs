//! Properties inside components and resources.

use std::any::{TypeId, type_name};
use std::fmt::{self, Debug, Formatter};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use twixt::Handle;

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
pub struct InComponent<C>(Entity, PhantomData<fn() -> C>);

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

impl<C: Component<Mutability = Mutable>> Handle for InComponent<C> {
    type World = World;
    type Target = C;

    #[inline]
    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut C) -> R) -> Option<R> {
        world.get_mut::<C>(self.0).map(|mut component| change(&mut component))
    }

    fn read<R>(self, world: &mut World, look: impl FnOnce(&mut C) -> R) -> Option<R> {
        world.get_mut::<C>(self.0).map(|mut component| look(component.bypass_change_detection()))
    }
}

impl<T: Resource<Mutability = Mutable>> Handle for InResource<T> {
    type World = World;
    type Target = T;

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        world.get_resource_mut::<T>().map(|mut resource| change(&mut resource))
    }

    fn read<R>(self, world: &mut World, look: impl FnOnce(&mut T) -> R) -> Option<R> {
        world.get_resource_mut::<T>().map(|mut resource| look(resource.bypass_change_detection()))
    }
}

/// What `derive` would give, without its bounds on `T`.
macro_rules! key_traits {
    ($name:ident, |$this:ident| $value:expr) => {
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T> Eq for $name<T> {}

        /// The type is hashed because a path does not name it, and a whole is matched to its parts by the hash.
        impl<T: 'static> Hash for $name<T> {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                let $this = self;
                (TypeId::of::<T>(), $value).hash(state);
            }
        }

        impl<T> Debug for $name<T> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let $this = self;
                f.debug_tuple(type_name::<Self>()).field(&$value).finish()
            }
        }
    };
}

key_traits!(InComponent, |this| this.0);
key_traits!(InResource, |_this| ());

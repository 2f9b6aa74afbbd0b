//! States as owners.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_state::state::{State, States};
use twixt::{Anim, Handle, IntoAnim, ScriptBuilder, TimerBuilder};

use crate::handles::key_traits;
use crate::plugin::Driver;

/// Adds `while_in` to animations, timers and scripts.
pub trait WhileIn<Kind>: Sized + sealed::WhileIn<Kind> {
    /// Ties it to a state, as `owned_by` does to an entity. It ends as `TargetLost` when the app leaves that state, even
    /// if it is waiting or paused. It cannot be saved, so make it `transient` if you save.
    fn while_in<S: States>(self, state: S) -> Self::Tied {
        self.tie(InState::<S>(hash(&state), PhantomData))
    }
}

impl<Kind, A: sealed::WhileIn<Kind>> WhileIn<Kind> for A {}

mod sealed {
    pub trait WhileIn<Kind> {
        type Tied;

        fn tie(self, owner: impl twixt::Handle<World = bevy_ecs::world::World>) -> Self::Tied;
    }
}

impl<A: IntoAnim<World>> sealed::WhileIn<()> for A {
    type Tied = Anim<World>;

    fn tie(self, owner: impl Handle<World = World>) -> Anim<World> {
        self.into().owned_by(owner)
    }
}

macro_rules! builders {
    ($($builder:ident),*) => {$(
        impl sealed::WhileIn<Self> for $builder<'_, World> {
            type Tied = Self;

            fn tie(self, owner: impl Handle<World = World>) -> Self {
                self.owned_by(owner)
            }
        }
    )*};
}

builders!(TimerBuilder, ScriptBuilder);

/// A key is `Copy`, which a state need not be, so this holds its hash.
struct InState<S>(u64, PhantomData<fn() -> S>);

key_traits!(InState, |this| this.0);

fn hash<S: States>(state: &S) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

fn present<S: States>(world: &World) -> Option<u64> {
    world.get_resource::<State<S>>().map(|state| hash(state.get()))
}

impl<S: States> Handle for InState<S> {
    type World = World;
    type Target = ();

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut ()) -> R) -> Option<R> {
        let now = present::<S>(world);
        if let Some(mut driver) = world.get_resource_mut::<Driver>() {
            driver.states.entry(TypeId::of::<S>()).or_insert((present::<S>, now));
        }
        (now == Some(self.0)).then(|| change(&mut ()))
    }
}

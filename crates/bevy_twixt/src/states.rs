//! States as owners.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::marker::PhantomData;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_state::state::{State, States};
use bevy_state::state_scoped::DespawnOnExit;
use twixt::host::{Held, OwnerKind};
use twixt::{Anim, Handle, IntoAnim, ScriptBuilder, TimerBuilder};

use crate::animators::Which;
use crate::handles::key_traits;
use crate::owners::disown;

/// Adds `while_in` to animations, timers and scripts.
pub trait WhileIn<Kind>: Sized + sealed::WhileIn<Kind> {
    /// Ties it to a state, as `owned_by` does to an entity. It ends as `TargetLost` whenever `DespawnOnExit` would despawn:
    /// when the app leaves that state, or sets it again. It cannot be saved, so make it `transient` if you save.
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

/// An entity that lasts for one stay in a state, so that Bevy itself says when that is over.
#[derive(Component)]
#[component(on_despawn = end_stay::<S>)]
struct Stay<S: States>(InState<S>);

#[derive(Resource)]
struct LatestStay<S: States>(InState<S>, Entity);

impl<S: States> Handle for InState<S> {
    type World = World;
    type Target = ();

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut ()) -> R) -> Option<R> {
        let state = world.get_resource::<State<S>>().map(State::get).filter(|&state| hash(state) == self.0)?;
        if world.get_resource::<LatestStay<S>>().is_none_or(|it| it.0 != self || world.get_entity(it.1).is_err()) {
            let stay = world.spawn((Stay(self), DespawnOnExit(state.clone()))).id();
            world.insert_resource(LatestStay(self, stay));
        }
        Some(change(&mut ()))
    }

    fn owner_kind(&self) -> OwnerKind {
        OwnerKind::Scope
    }

    fn map_ids(&mut self, _: &mut dyn FnMut(Held<'_>)) {}
}

fn end_stay<S: States>(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(&Stay::<S>(state)) = world.get(entity) {
        world.commands().queue(move |world: &mut World| disown(world, [Which::Tweens, Which::Looks], state));
    }
}

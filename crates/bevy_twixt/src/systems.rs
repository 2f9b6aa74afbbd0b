//! Systems as callbacks.

use std::alloc::Layout;
use std::any::type_name;
use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{BoxedSystem, RunSystemError};
use bevy_ecs::world::WorldId;
use twixt::{AnimId, Cx, Data, Script, TimerBuilder};

/// Adds `run` to a timer.
pub trait TimerSystems: sealed::Sealed {
    /// Starts it, with a system for its callback. The system keeps its `Local`s from one firing to the next.
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
    /// fn spawn_foe(mut commands: Commands) {
    ///     commands.spawn(Transform::default());
    /// }
    ///
    /// fn begin(mut tweens: ResMut<Tweens>) {
    ///     tweens.timer(secs(1.0)).run(spawn_foe);
    /// }
    /// ```
    fn run<M>(self, system: impl IntoSystem<(), (), M>) -> AnimId;
}

/// Adds `run` to a script.
pub trait ScriptSystems: sealed::Sealed {
    /// As `call`, with a system. It gives `None` if that was skipped, as one is whose `Single` finds nothing, or failed.
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_transform::prelude::*, bevy_twixt::prelude::*};
    /// async fn wave(s: Script<World>) {
    ///     while s.run(|foes: Query<&Transform>| foes.count()).await > Some(0) {
    ///         s.wait(millis(100)).await;
    ///     }
    /// }
    /// ```
    fn run<T: Data, M>(&self, system: impl IntoSystem<(), T, M>) -> impl Future<Output = Option<T>> + Send;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for twixt::TimerBuilder<'_, bevy_ecs::world::World> {}
    impl Sealed for twixt::Script<bevy_ecs::world::World> {}
}

impl TimerSystems for TimerBuilder<'_, World> {
    #[track_caller]
    fn run<M>(self, system: impl IntoSystem<(), (), M>) -> AnimId {
        self.start_with(Runner::new(system), Runner::call)
    }
}

impl ScriptSystems for Script<World> {
    fn run<T: Data, M>(&self, system: impl IntoSystem<(), T, M>) -> impl Future<Output = Option<T>> + Send {
        let mut system: BoxedSystem<(), T> = Box::new(IntoSystem::into_system(system));
        self.call(move |world, _| {
            system.initialize(world);
            run(&mut system, world)
        })
    }
}

/// A system as a callback's data. Clones share it, so a snapshot does not hold its `Local`s, as with any other system.
#[derive(Clone)]
pub struct Runner {
    /// With the world that it has been readied for.
    system: Arc<Mutex<(BoxedSystem, Option<WorldId>)>>,
    /// Those of the function, whose captures cannot be mapped.
    pub name: &'static str,
    pub layout: Layout,
}

impl Runner {
    pub fn new<M, S: IntoSystem<(), (), M>>(system: S) -> Self {
        let system: BoxedSystem = Box::new(IntoSystem::into_system(system));
        Self { system: Arc::new(Mutex::new((system, None))), name: type_name::<S>(), layout: Layout::new::<S>() }
    }

    pub fn call(world: &mut World, _: &mut Cx<'_, World>, runner: &mut Self) {
        let (system, home) = &mut *runner.system.lock().unwrap_or_else(PoisonError::into_inner);
        let ready = || {
            system.initialize(world);
            world.id()
        };
        if *home.get_or_insert_with(ready) == world.id() {
            run(system, world);
        } else {
            log::error!("the system `{}` was not run, because it belongs to another world", runner.name);
        }
    }
}

/// As a schedule does: it applies the system's commands, and gives an error to the app's handler.
fn run<T: 'static>(system: &mut BoxedSystem<(), T>, world: &mut World) -> Option<T> {
    match system.run((), world) {
        Ok(output) => Some(output),
        Err(RunSystemError::Skipped(_)) => None,
        Err(RunSystemError::Failed(error)) => {
            let context = ErrorContext::System { name: system.name(), last_run: system.get_last_run() };
            world.fallback_error_handler()(error, context);
            None
        }
    }
}

//! Where in a frame the animators run.
//!
//! | Schedule | System | Does |
//! | --- | --- | --- |
//! | `First` | `open_frame` | Takes shakes off, so that the game only sees and moves what is under them |
//! | The plugin's | `frame`, `fixed_tick` or `own_tick` | Plays the step |
//! | `PostUpdate` | `show` | Begins what was played after that, and puts shakes back on |

use std::any::TypeId;
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_app::{AnimationSystems, FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::TimeSystems;
use bevy_transform::TransformSystems;
use twixt::host::{self, Kind, Lifted, Step};

use crate::animators::{Backlog, Which, flush};
use crate::mapping::{Mapper, Mappers, mappers};
use crate::rollback::{Rollback, frame_animator};
use crate::time::{self, Ledger};
use crate::{Animate, Looks, Tweens};

/// Runs [`Tweens`] every frame. It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have.
///
/// An app can have two: one in a schedule with a `Time` of its own, such as bevy_ggrs's, and one in a schedule of
/// Bevy's. The second then runs [`Looks`].
#[derive(Clone, Debug)]
pub struct TwixtPlugin {
    schedule: InternedScheduleLabel,
    marker: Option<TypeId>,
    mappers: Vec<(TypeId, Mapper)>,
}

/// The system that writes animated values and runs callbacks, to order your own against. In `PostUpdate`, it is also
/// the one that puts shakes on.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TwixtSystems;

/// Runs in `Update`.
impl Default for TwixtPlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

impl TwixtPlugin {
    /// Runs in `schedule`.
    ///
    /// In a fixed one, `Clock::MAIN` advances by exactly one timestep a tick, while real time and [`Tweens::FRAME`] go on
    /// in `Update`. In one that has a `Time` of its own, such as bevy_ggrs's, every clock goes by that. A schedule of
    /// your own counts as one of those, unless it is in `MainScheduleOrder` or `FixedMainScheduleOrder` by now.
    #[must_use]
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), marker: None, mappers: Vec::new() }
    }

    /// Says that entities with a `C` are rolled back. What they play is then in [`Tweens`] and not in [`Looks`], even if
    /// they are spawned outside this plugin's schedule, as in `Startup`.
    #[must_use]
    pub fn rolls_back<C: Component>(self) -> Self {
        Self { marker: Some(TypeId::of::<C>()), ..self }
    }

    /// Lets [`Tweens`] map the entities in a type of yours: an event, a message, a key or a callback's data.
    #[must_use]
    pub fn maps<T: MapEntities + 'static>(mut self) -> Self {
        self.mappers.extend(mappers::<T>());
        self
    }
}

impl Plugin for TwixtPlugin {
    fn build(&self, app: &mut App) {
        let is_it = |labels: Option<&Vec<_>>| labels.is_some_and(|labels| labels.contains(&self.schedule));
        let is_fixed = is_it(app.world().get_resource::<FixedMainScheduleOrder>().map(|order| &order.labels));
        let is_main = is_it(app.world().get_resource::<MainScheduleOrder>().map(|order| &order.labels));
        let has = |app: &App| [app.world().contains_resource::<Ledger>(), app.world().contains_resource::<Rollback>()];
        assert!(
            !has(app)[usize::from(!is_fixed && !is_main)],
            "the app has a `TwixtPlugin` for that kind of schedule already"
        );
        if has(app) == [false; 2] {
            app.init_resource::<Tweens>()
                .init_resource::<Shakes>()
                .init_resource::<Backlog>()
                .register_type::<Animate>();
            app.add_systems(First, open_frame.after(TimeSystems).before(TwixtSystems));
            app.add_systems(PostUpdate, show.in_set(TwixtSystems).after(Stepping));
            app.configure_sets(PostUpdate, TwixtSystems.in_set(AnimationSystems).before(TransformSystems::Propagate));
        } else {
            app.init_resource::<Looks>();
        }
        if !self.mappers.is_empty() {
            let mappers = Arc::new(Mappers::with(self.mappers.clone()));
            app.world_mut().resource_mut::<Tweens>().mappers = mappers.clone();
            app.insert_resource(Registered(mappers));
        }

        let stepping = |system: fn(&mut World)| system.in_set(TwixtSystems).in_set(Stepping);
        if is_fixed {
            // What is played ahead of a long frame's ticks must not be given that frame's time after them.
            let early =
                stepping(between_ticks).run_if(has_requests).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
            app.init_resource::<Ledger>().add_systems(RunFixedMainLoop, early);
            app.add_systems(self.schedule, stepping(fixed_tick)).add_systems(Update, stepping(between_ticks));
        } else if is_main {
            app.init_resource::<Ledger>().add_systems(self.schedule, stepping(frame));
        } else {
            app.insert_resource(Rollback { schedule: self.schedule, marker: self.marker });
            app.add_systems(self.schedule, stepping(own_tick));
        }
        if [PostUpdate.intern(), Last.intern()].contains(&self.schedule) {
            app.add_systems(Last, show.after(Stepping));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stepping;

/// What `maps` was given, for a `Tweens` that the game has made anew.
#[derive(Resource)]
struct Registered(Arc<Mappers>);

fn lend_mappers(world: &mut World) {
    if let Some(mappers) = world.get_resource::<Registered>().map(|registered| registered.0.clone()) {
        world.get_resource_mut::<Tweens>().into_iter().for_each(|mut tweens| tweens.mappers = mappers.clone());
    }
}

fn has_requests(world: &World) -> bool {
    let looks = world.get_resource::<Looks>().map(|looks| &**looks);
    looks.or_else(|| world.get_resource::<Tweens>().map(|tweens| &**tweens)).is_some_and(host::has_requests)
}

fn update(world: &mut World, step: impl FnOnce(&mut World) -> Step) {
    if let Some(which) = frame_animator(world) {
        let step = step(world);
        which.update(world, step);
    }
}

fn open_frame(world: &mut World) {
    let [looks, tweens] =
        quietly(world, |world| [Which::Looks, Which::Tweens].map(|which| which.host().unshake(world)));
    world.resource_mut::<Shakes>().0 = [tweens, looks];
    lend_mappers(world);
    // What was played between two frames has all of this one's time.
    update(world, |world| {
        Ledger::open(world);
        time::instant(world, Kind::CatchUp)
    });
}

fn frame(world: &mut World) {
    update(world, Ledger::frame);
}

fn fixed_tick(world: &mut World) {
    update(world, Ledger::tick);
}

fn between_ticks(world: &mut World) {
    let has_requests = has_requests(world);
    update(world, |world| {
        let mut step = Ledger::frame(world);
        step.main = None;
        step
    });
    // `MAIN` stood still for that, so what was played on it has yet to show its start.
    if has_requests {
        update(world, |world| time::instant(world, Kind::Frame));
    }
}

fn own_tick(world: &mut World) {
    Which::Tweens.update(world, time::own(world));
    lend_mappers(world);
}

fn show(world: &mut World) {
    update(world, |world| time::instant(world, Kind::CatchUp));
    let lifted = std::mem::take(&mut world.resource_mut::<Shakes>().0);
    quietly(world, |world| {
        [Which::Tweens, Which::Looks].into_iter().zip(lifted).for_each(|(which, it)| which.host().shake(world, it));
    });
    flush(world);
}

/// Those of `Tweens` and `Looks`, while they are off.
#[derive(Resource, Default)]
struct Shakes([Lifted; 2]);

/// An offset that is the same as in the last frame is no change, whatever else has been written to its component.
fn quietly<R>(world: &mut World, act: impl FnOnce(&mut World) -> R) -> R {
    world.last_change_tick_scope(world.read_change_tick(), act)
}

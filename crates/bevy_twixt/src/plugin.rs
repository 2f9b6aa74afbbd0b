//! Drives the animator from Bevy's clocks. `Clock::ROOT` is real time. `Clock::MAIN` is kept to virtual or fixed time,
//! and `Tweens::FRAME` to virtual time, each by a *drive* that multiplies the speed that the game gives it.

use std::any::TypeId;
use std::collections::BTreeMap;

use bevy_app::prelude::*;
use bevy_app::{AnimationSystems, FixedMainScheduleOrder, MainScheduleOrder};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::world::CommandQueue;
use bevy_time::{Fixed, Real, Time, Virtual};
use bevy_transform::TransformSystems;
use twixt::{__private as host, Clock, Report, Span};

use crate::Tweens;

/// A fixed tick is played as a short burst of real time at this speed, so that menus on real time barely notice it.
/// Whole milliseconds and all of twixt's frame rates divide by it.
const BURST: i64 = 100;

/// Runs [`Tweens`] every frame. It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have.
#[derive(Clone, Debug)]
pub struct TwixtPlugin {
    schedule: InternedScheduleLabel,
}

/// The system that writes animated values and runs callbacks, to order your own against.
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
    /// in `Update`. In one that has a `Time` of its own, such as bevy_ggrs's, every clock goes by that.
    #[must_use]
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for TwixtPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Tweens>().init_resource::<Driver>();
        let is_fixed = FixedMainScheduleOrder::default().labels.contains(&self.schedule);
        let is_main = MainScheduleOrder::default().labels.contains(&self.schedule);
        let before_layout =
            |system: fn(&mut World)| system.in_set(AnimationSystems).before(TransformSystems::Propagate);
        if is_fixed {
            app.add_systems(self.schedule, fixed_tick.in_set(TwixtSystems));
            app.add_systems(Update, between_ticks.in_set(TwixtSystems));
        } else if self.schedule == PostUpdate.intern() {
            app.add_systems(PostUpdate, before_layout(frame).in_set(TwixtSystems));
        } else if is_main {
            app.add_systems(self.schedule, frame.in_set(TwixtSystems));
        } else {
            app.add_systems(self.schedule, own_time.in_set(TwixtSystems));
        }
        if self.schedule == PostUpdate.intern() {
            app.add_systems(Last, catch_up);
        } else if is_fixed || is_main {
            app.add_systems(PostUpdate, before_layout(catch_up));
        }
    }
}

/// A system that takes the offsets of shakes and punches off until [`TwixtSystems`] puts them back. Run it
/// before your own systems that move a shaken field from where it is, as `smooth_nudge` does.
pub fn unshake(world: &mut World) {
    world.try_resource_scope(|world, mut tweens: Mut<Tweens>| tweens.unshake(world));
}

/// The hash of a state, if the app has one of that type.
type StateReader = fn(&World) -> Option<u64>;

#[derive(Resource, Default)]
pub struct Driver {
    /// What must wait until `Tweens` is back in the world.
    pub backlog: CommandQueue,
    /// The types of state that have owned something, each with what it was last seen to be.
    pub states: BTreeMap<TypeId, (StateReader, Option<u64>)>,
    /// Fixed time that was too little to play, and real time that bursts have used ahead of its frame.
    unplayed: Span,
    borrowed: Span,
    has_warned: bool,
}

impl Driver {
    pub fn clear_backlog(world: &mut World) {
        if let Some(mut driver) = world.get_resource_mut::<Self>().filter(|driver| !driver.backlog.is_empty()) {
            std::mem::take(&mut driver.backlog).apply(world);
        }
    }

    fn has_state_changed(world: &mut World) -> bool {
        let mut states = std::mem::take(&mut world.resource_mut::<Self>().states);
        let changed = states.values_mut().map(|(read, seen)| std::mem::replace(seen, read(world)) != *seen);
        let has_changed = changed.filter(|&changed| changed).count() > 0;
        world.resource_mut::<Self>().states = states;
        has_changed
    }
}

pub fn warn_of_no_plugin(world: &mut World) {
    #[derive(Resource)]
    struct Warned;

    if !world.contains_resource::<Warned>() {
        world.insert_resource(Warned);
        log::warn!("an animation was not played, because the app has no `TwixtPlugin`");
    }
}

/// `drives` are for `MAIN` and `FRAME`.
fn run(world: &mut World, drives: [f32; 2], update: impl FnOnce(&mut Tweens, &mut World) -> Report) {
    let has_state_changed = Driver::has_state_changed(world);
    let report = world.try_resource_scope(|world, mut tweens: Mut<Tweens>| {
        [Clock::MAIN, Tweens::FRAME]
            .into_iter()
            .zip(drives)
            .for_each(|(clock, drive)| host::drive(&mut tweens, clock, drive));
        if has_state_changed {
            host::look_for_owners(&mut tweens, world);
        }
        update(&mut tweens, world)
    });
    Driver::clear_backlog(world);
    if let Some(report) = report.filter(|report| !report.is_clean())
        && !std::mem::replace(&mut world.resource_mut::<Driver>().has_warned, true)
    {
        log::warn!("an update of `Tweens` cut something short or refused it, which is only said once: {report:?}");
    }
}

/// It is patient, because a system that is not ordered against this one can play on an entity that is yet to spawn.
fn advance(world: &mut World, step: Span, drives: [f32; 2], is_stall: bool) {
    run(world, drives, |tweens, world| host::update(tweens, world, step, host::Frame { is_patient: true, is_stall }));
}

/// This frame's real time, how fast virtual time went in it, and whether it was too long for that to keep up.
fn frame_times(world: &World) -> (Span, f32, bool) {
    let (real, game) = (world.resource::<Time<Real>>().delta(), world.resource::<Time<Virtual>>());
    let is_stall = real > game.max_delta();
    let is_capped = is_stall || game.delta() >= game.max_delta();
    (real.into(), if is_capped { game.delta().div_duration_f32(real) } else { game.effective_speed() }, is_stall)
}

fn frame(world: &mut World) {
    let (real, speed, is_stall) = frame_times(world);
    advance(world, real, [speed; 2], is_stall);
}

fn own_time(world: &mut World) {
    let (own, game) = (world.resource::<Time>(), world.resource::<Time<Virtual>>());
    let (step, speed, is_stall) = match (own.elapsed(), own.delta()) == (game.elapsed(), game.delta()) {
        true => frame_times(world),
        false => (own.delta().into(), 1.0, false),
    };
    run(world, [speed; 2], |tweens, world| {
        host::update(tweens, world, step, host::Frame { is_patient: false, is_stall })
    });
}

fn fixed_tick(world: &mut World) {
    let tick = Span::from(world.resource::<Time<Fixed>>().delta());
    let mut driver = world.resource_mut::<Driver>();
    let due = driver.unplayed + tick;
    let step = due / BURST;
    driver.unplayed = due - step * BURST;
    driver.borrowed += step;
    advance(world, step, [BURST as f32, 0.0], false);
}

fn between_ticks(world: &mut World) {
    let (real, speed, is_stall) = frame_times(world);
    let step = real - std::mem::take(&mut world.resource_mut::<Driver>().borrowed);
    let share = if step > Span::ZERO { real.as_secs_f64() / step.as_secs_f64() } else { 1.0 };
    advance(world, step, [0.0, (f64::from(speed) * share) as f32], is_stall);
}

/// Shows what was played too late for this frame's update, so that the first frame drawn has its start.
fn catch_up(world: &mut World) {
    if world.get_resource::<Tweens>().is_some_and(|tweens| host::has_requests(tweens)) {
        let speed = world.resource::<Time<Virtual>>().effective_speed();
        run(world, [speed; 2], |tweens, world| host::catch_up(tweens, world));
    }
}

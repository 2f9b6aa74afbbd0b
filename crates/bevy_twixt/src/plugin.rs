//! Drives the animator from Bevy's clocks. `Clock::ROOT` is real time, and `Clock::MAIN` is kept to virtual time.

use bevy_app::{App, FixedFirst, FixedLast, FixedPostUpdate, FixedPreUpdate, FixedUpdate, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::world::CommandQueue;
use bevy_time::{Fixed, Real, Time, Virtual};
use twixt::{Clock, Span};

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
    /// Runs in `schedule`. In a fixed one, `Clock::MAIN` advances by exactly one timestep a tick, and real time goes on
    /// in `Update`, so that menus still move while the game is paused.
    #[must_use]
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for TwixtPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Tweens>().init_resource::<Driver>();
        let fixed = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        if fixed.contains(&self.schedule) {
            app.add_systems(self.schedule, fixed_tick.in_set(TwixtSystems));
            app.add_systems(Update, between_ticks.in_set(TwixtSystems));
        } else {
            app.add_systems(self.schedule, frame.in_set(TwixtSystems));
        }
    }
}

#[derive(Resource, Default)]
struct Driver {
    /// What must wait until `Tweens` is back in the world.
    backlog: CommandQueue,
    /// Fixed time that was too little to play, and real time that bursts have used ahead of its frame.
    unplayed: Span,
    borrowed: Span,
}

pub fn after_update(world: &mut World, action: impl FnOnce(&mut World) + Send + 'static) {
    world.get_resource_or_init::<Driver>().backlog.push(action);
}

fn advance(world: &mut World, step: Span, main_speed: f32) {
    world.try_resource_scope(|world, mut tweens: Mut<Tweens>| {
        tweens.set_speed(Clock::MAIN, main_speed);
        tweens.update(world, step);
    });
    std::mem::take(&mut world.get_resource_or_init::<Driver>().backlog).apply(world);
}

fn frame(world: &mut World) {
    let (real, game) = (world.resource::<Time<Real>>().delta(), world.resource::<Time<Virtual>>());
    // Virtual time leaves out most of a very long frame.
    let speed = if real > game.max_delta() { game.delta().div_duration_f32(real) } else { game.effective_speed() };
    advance(world, real.into(), speed);
}

fn fixed_tick(world: &mut World) {
    let tick = Span::from(world.resource::<Time<Fixed>>().delta());
    let mut driver = world.get_resource_or_init::<Driver>();
    let due = driver.unplayed + tick;
    let step = due / BURST;
    driver.unplayed = due - step * BURST;
    driver.borrowed += step;
    advance(world, step, BURST as f32);
}

fn between_ticks(world: &mut World) {
    let real = Span::from(world.resource::<Time<Real>>().delta());
    let borrowed = std::mem::take(&mut world.get_resource_or_init::<Driver>().borrowed);
    advance(world, real - borrowed, 0.0);
}

//! A headless app for tests to animate.

use std::cell::RefCell;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_twixt::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Level(pub f32);

#[derive(Resource, Default)]
pub struct Log(pub Vec<String>);

pub fn app_with(plugin: TwixtPlugin) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin)).init_resource::<Log>();
    let entity = app.world_mut().spawn(Level(0.0)).id();
    // Bevy's first frame takes no time.
    step(&mut app, 0);
    (app, entity)
}

pub fn app() -> (App, Entity) {
    app_with(TwixtPlugin::default())
}

pub fn step(app: &mut App, ms: u64) -> &World {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(ms))).update();
    app.world()
}

pub fn tweens(app: &mut App) -> Mut<'_, Tweens> {
    app.world_mut().resource_mut()
}

pub fn level(world: &World, entity: Entity) -> f32 {
    world.get::<Level>(entity).unwrap().0
}

/// Takes the log so far.
pub fn log(app: &mut App) -> String {
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0).join(" ")
}

pub fn note(word: &'static str) -> impl bevy_twixt::twixt::Callback<World> {
    move |world: &mut World, _: &mut Cx<World>| world.resource_mut::<Log>().0.push(word.into())
}

/// Rises by 1 a millisecond.
pub fn rise(entity: Entity) -> Anim<World> {
    component!(entity, Level.0).from_to(0.0, 2048.0, millis(2048)).into()
}

thread_local!(static LOGGED: RefCell<Vec<String>> = RefCell::default());

/// Takes what the plugin has logged on this thread. The first call turns the log on.
pub fn logged() -> Vec<String> {
    struct Logger;

    impl ::log::Log for Logger {
        fn enabled(&self, _: &::log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &::log::Record<'_>) {
            if record.target().starts_with("bevy_twixt") {
                LOGGED.with_borrow_mut(|lines| lines.push(record.args().to_string()));
            }
        }

        fn flush(&self) {}
    }

    _ = ::log::set_logger(&Logger);
    ::log::set_max_level(::log::LevelFilter::Warn);
    LOGGED.take()
}

pub fn levels(app: &mut App) -> Vec<f32> {
    let mut all: Vec<f32> = app.world_mut().query::<&Level>().iter(app.world()).map(|level| level.0).collect();
    all.sort_by(f32::total_cmp);
    all
}

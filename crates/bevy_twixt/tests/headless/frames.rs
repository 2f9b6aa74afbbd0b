//! What a frame shows, wherever in it the game's systems run.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::prelude::*;
use bevy_twixt::prelude::*;

use crate::support::*;

/// An app for each place that a system can have around the plugin's.
fn each_order<M>(plugin: &TwixtPlugin, system: impl IntoSystem<(), (), M> + Clone) -> Vec<(App, Entity)> {
    let places =
        [(PreUpdate.intern(), true), (Update.intern(), true), (Update.intern(), false), (PostUpdate.intern(), true)];
    let app = |(schedule, is_before)| {
        let (mut app, entity) = app_with(plugin.clone());
        let system = IntoSystem::into_system(system.clone());
        app.add_systems(schedule, if is_before { system.before(TwixtSystems) } else { system.after(TwixtSystems) });
        (app, entity)
    };
    places.map(app).into()
}

fn plugins() -> [TwixtPlugin; 3] {
    [TwixtPlugin::default(), TwixtPlugin::in_schedule(PostUpdate), TwixtPlugin::in_schedule(FixedUpdate)]
}

#[test]
fn what_is_played_or_restarted_in_a_long_frame_shows_its_start() {
    let play = |level: Single<Entity, With<Level>>, mut tweens: ResMut<Tweens>, mut frame: Local<u32>| {
        *frame += 1;
        let fade = component!(*level, Level.0).from_to(8.0, 0.0, millis(200)).clock(Tweens::FRAME).tag("fade").keep();
        let kept = tweens.tagged("fade");
        match *frame {
            1 => _ = tweens.play(fade),
            4 => _ = tweens.restart(kept),
            _ => {}
        }
    };
    for (case, (mut app, entity)) in plugins().iter().flat_map(|plugin| each_order(plugin, play)).enumerate() {
        let shown = [250, 50, 150, 250, 100].map(|ms| level(step(&mut app, ms), entity));
        assert_eq!(shown, [8.0, 6.0, 0.0, 8.0, 4.0], "case {case}");
    }
}

#[test]
fn a_system_can_spawn_and_play_wherever_it_is() {
    let spawn = |mut commands: Commands, mut tweens: ResMut<Tweens>| {
        let entity = commands.spawn(Level(0.0)).id();
        tweens.play(component!(entity, Level.0).to(5.0, millis(50)));
        tweens.timer(millis(50)).times(1).owned_by(entity).start(note("fired"));
    };
    let schedules =
        [First.intern(), PreUpdate.intern(), FixedUpdate.intern(), Update.intern(), PostUpdate.intern(), Last.intern()];
    for (home, own) in schedules.into_iter().flat_map(|home| schedules.map(|own| (home, own))) {
        let (mut app, _) = app_with(TwixtPlugin::in_schedule(home));
        app.add_systems(own, spawn.run_if(run_once).before_ignore_deferred(TwixtSystems));
        (0..8).for_each(|_| _ = step(&mut app, 20));
        assert_eq!((levels(&mut app), log(&mut app)), (vec![0.0, 5.0], "fired".into()), "{own:?} with {home:?}");
    }
}

#[test]
fn a_value_keeps_moving_when_its_tween_is_replaced_in_each_frame() {
    fn close_in(entity: Entity) -> Anim<World> {
        component!(entity, Level.0).to(64.0, millis(32)).into()
    }
    let plays: [fn(&mut Commands, Entity); 3] = [
        |commands, entity| commands.play(close_in(entity)),
        |commands, entity| commands.play(close_in(entity).tag("move")),
        |commands, entity| _ = commands.entity(entity).insert(Animate::new(close_in)),
    ];
    for play in plays {
        let system = move |level: Single<Entity, With<Level>>, mut commands: Commands| play(&mut commands, *level);
        for (mut app, entity) in each_order(&TwixtPlugin::default(), system) {
            assert_eq!([16; 4].map(|ms| level(step(&mut app, ms), entity)), [0.0, 32.0, 48.0, 56.0]);
        }
    }
}

#[derive(Resource, Default)]
struct Changes(usize);

fn count_changes(app: &mut App) {
    let count = |changed: Query<(), Changed<Level>>, mut changes: ResMut<Changes>| changes.0 += changed.count();
    app.init_resource::<Changes>().add_systems(Last, count);
}

fn changes_in(app: &mut App, frames: usize) -> usize {
    app.insert_resource(Changes(0));
    (0..frames).for_each(|_| _ = step(app, 16));
    app.world().resource::<Changes>().0
}

#[test]
fn a_held_shake_is_no_change_until_its_animator_is_replaced() {
    for plugin in plugins() {
        let (mut app, entity) = app_with(plugin);
        count_changes(&mut app);
        let shake = tweens(&mut app).play(component!(entity, Level.0).shake(6.0, secs(9.0)));
        assert!(changes_in(&mut app, 5) >= 4);
        tweens(&mut app).pause(shake);
        changes_in(&mut app, 2);
        assert!(changes_in(&mut app, 9) == 0 && level(app.world(), entity) != 0.0);
        app.add_systems(Update, (|mut tweens: ResMut<Tweens>| *tweens = Tweens::default()).run_if(run_once));
        assert_eq!((changes_in(&mut app, 9), level(app.world(), entity)), (1, 0.0));
    }
}

#[test]
fn real_time_keeps_up_however_fast_the_ticks_come() {
    let (mut app, _) = app_with(TwixtPlugin::in_schedule(FixedUpdate));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(150.0);
    (0..50).for_each(|_| _ = step(&mut app, 16));
    assert_eq!(tweens(&mut app).now(), millis(800));
}

#[test]
fn timers_scripts_and_queues_count_from_the_frame_that_started_them() {
    let start = |mut tweens: ResMut<Tweens>, mut is_done: Local<bool>| {
        if !std::mem::replace(&mut *is_done, true) {
            tweens.after(millis(100), note("timer"));
            tweens.run(|s| async move {
                s.wait(millis(100)).await;
                s.call(note("script")).await;
            });
            (0..2).for_each(|_| _ = tweens.play(wait(millis(50)).queue("line").on_complete(note("queue"))));
        }
    };
    for (mut app, _) in each_order(&TwixtPlugin::default(), start) {
        let logs = [250, 99, 1].map(|ms| (step(&mut app, ms).entities().len(), log(&mut app)).1);
        assert_eq!(logs, ["", "queue", "timer queue script"]);
    }
}

#[test]
fn gameplay_that_is_played_between_ticks_shows_its_start() {
    let play = |mut level: Single<(Entity, &mut Level)>, mut tweens: ResMut<Tweens>| {
        level.1.0 = 9.0;
        tweens.play(rise(level.0));
    };
    for (mut app, entity) in each_order(&TwixtPlugin::in_schedule(FixedUpdate), play) {
        assert_eq!(level(step(&mut app, 1), entity), 0.0);
    }
}

#[test]
fn a_bullet_from_a_timer_is_in_the_same_place_at_any_frame_rate() {
    let spawners: [fn(&mut World); 3] = [
        |world| _ = world.spawn((Level(0.0), Animate::new(rise))),
        |world| _ = world.commands().spawn((Level(0.0), Animate::new(rise))),
        |world| _ = world.commands().spawn(Level(0.0)).play(rise),
    ];
    for (frame, spawn) in [1, 20, 200].into_iter().flat_map(|frame| spawners.map(|spawn| (frame, spawn))) {
        let (mut app, _) = app();
        tweens(&mut app).after(millis(130), move |world, _| spawn(world));
        (0..600 / frame).for_each(|_| _ = step(&mut app, frame));
        assert_eq!(levels(&mut app), [0.0, 470.0]);
    }
}

#[test]
fn a_system_that_adds_to_a_shaken_field_loses_nothing() {
    let walk = |mut level: Single<&mut Level>| level.0 += 1.0;
    for (mut app, entity) in plugins().iter().flat_map(|plugin| each_order(plugin, walk)) {
        tweens(&mut app).play(component!(entity, Level.0).shake(5.0, millis(500)));
        let offsets: Vec<f32> = (1..=60_u8).map(|frame| level(step(&mut app, 16), entity) - f32::from(frame)).collect();
        assert!(offsets.iter().any(|offset| offset.abs() > 2.0) && offsets[59] == 0.0, "{offsets:?}");
    }
}

#[test]
fn advance_by_moves_paused_time() {
    let (mut app, entity) = app();
    let real = app.world_mut().spawn(Level(0.0)).id();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    tweens(&mut app).play(rise(entity));
    tweens(&mut app).play(rise(real).clock(Clock::ROOT));
    tweens(&mut app).after(millis(200), note("due"));
    for (frame, game) in [(17, 100.0), (0, 200.0), (15, 300.0)] {
        app.world_mut().resource_mut::<Time<Virtual>>().advance_by(Duration::from_millis(100));
        assert_eq!((level(step(&mut app, frame), entity), log(&mut app) == "due"), (game, game == 200.0));
    }
    assert_eq!([entity, real].map(|it| level(app.world(), it)), [300.0, 32.0]);

    let nudge = |mut time: ResMut<Time<Virtual>>| time.advance_by(Duration::from_millis(10));
    app.add_systems(Update, (nudge.before(TwixtSystems), nudge.after(TwixtSystems)));
    assert_eq!([16, 16].map(|ms| level(step(&mut app, ms), entity)), [310.0, 330.0]);
}

#[test]
fn frames_that_a_run_condition_skips_are_not_made_up() {
    let (mut app, entity) = app();
    app.configure_sets(Update, TwixtSystems.run_if(|time: Res<Time>| time.delta() < Duration::from_millis(50)));
    tweens(&mut app).play(rise(entity));
    assert_eq!([16, 100, 16].map(|ms| level(step(&mut app, ms), entity)), [16.0, 16.0, 32.0]);
}

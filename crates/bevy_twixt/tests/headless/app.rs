//! The plugin in a real, headless `App`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_color::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_twixt::prelude::*;

#[derive(Component, Default)]
struct Glow {
    level: f32,
    tint: Color,
    rings: [f32; 2],
}

#[derive(Component, Default)]
struct Heat {
    level: f32,
}

#[cfg(not(feature = "tests020"))]
type HeatAdded<'w, 't> = On<'w, 't, Add, Heat>;
#[cfg(feature = "tests020")]
type HeatAdded<'w, 't> = On<'w, 't, Add<Heat>>;

#[derive(Resource, Default)]
struct Score {
    shown: u32,
    log: Vec<String>,
}

fn app_with(plugin: TwixtPlugin) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin)).init_resource::<Score>();
    let entity = app.world_mut().spawn((Transform::default(), Glow::default(), Heat::default())).id();
    // Bevy's first frame takes no time.
    step(&mut app, 0);
    (app, entity)
}

fn app() -> (App, Entity) {
    app_with(TwixtPlugin::default())
}

fn step(app: &mut App, ms: u64) -> &World {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(ms))).update();
    app.world()
}

fn tweens(app: &mut App) -> Mut<'_, Tweens> {
    app.world_mut().resource_mut()
}

fn levels(world: &World, entity: Entity) -> [f32; 2] {
    [world.get::<Glow>(entity).unwrap().level, world.get::<Heat>(entity).unwrap().level]
}

#[test]
fn systems_tween_components_and_resources() {
    let (mut app, entity) = app();
    let start = move |mut commands: Commands, mut tweens: ResMut<Tweens>| {
        commands.play(component!(entity, Glow.level).to(8.0, millis(200)));
        tweens.play(component!(entity, Heat.level).to(4.0, millis(200)));
        tweens.play(resource!(Score.shown).to(1000, millis(200)));
    };
    app.add_systems(Update, start.run_if(run_once).before(TwixtSystems));
    step(&mut app, 50);
    let world = step(&mut app, 50);
    assert_eq!((levels(world, entity), world.resource::<Score>().shown), ([2.0, 1.0], 250));
}

#[test]
fn bevys_own_types_blend() {
    let (mut app, entity) = app();
    let goal =
        Transform::from_xyz(4.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0)).with_scale(Vec3::splat(3.0));
    tweens(&mut app).play(component!(entity, Transform).to(goal, millis(200)));
    tweens(&mut app).play(component!(entity, Transform.translation.y).to(-6.0, millis(50)));
    tweens(&mut app).play(component!(entity, Glow.tint).from_to(
        Color::srgba(1.0, 0.0, 0.0, 0.0),
        Color::srgb(0.0, 0.0, 1.0),
        millis(200),
    ));
    let world = step(&mut app, 100);
    let half = world.get::<Transform>(entity).unwrap();
    assert_eq!((half.translation, half.scale), (Vec3::new(2.0, -6.0, 0.0), Vec3::splat(2.0)));
    assert!(half.rotation.abs_diff_eq(Quat::from_rotation_z(0.5), 1e-6));
    assert_eq!(world.get::<Glow>(entity).unwrap().tint, Color::srgba(0.0, 0.0, 1.0, 0.5));
    assert!(
        (bevy_twixt::twixt::lerp(Rot2::degrees(170.0), Rot2::degrees(-150.0), 0.5).as_degrees() + 170.0).abs() < 1e-3
    );
}

#[test]
fn a_timeline_spans_entities_and_calls_back_with_the_world() {
    let (mut app, first) = app();
    let second = app.world_mut().spawn(Glow::default()).id();
    let ring = 1;
    tweens(&mut app).play(
        component!(first, Glow.level)
            .spring_to(1.0, Spring::new(millis(50), 0.0))
            .with(component!(first, Transform.translation).shake(Vec3::ONE, millis(50)))
            .at(millis(100), component!(second, Glow.rings[ring]).to(10.0, millis(100)))
            .then_call(move |world, _| _ = world.despawn(first)),
    );
    tweens(&mut app).every(millis(50), |world, _| world.resource_mut::<Score>().shown += 1);
    assert_ne!(step(&mut app, 30).get::<Transform>(first).unwrap().translation, Vec3::ZERO);
    let world = step(&mut app, 120);
    assert_eq!((levels(world, first)[0], world.get::<Glow>(second).unwrap().rings), (1.0, [0.0, 5.0]));
    assert_eq!((world.get::<Transform>(first).unwrap().translation, world.resource::<Score>().shown), (Vec3::ZERO, 3));
    assert!(step(&mut app, 50).get_entity(first).is_err());
}

type AnyChanged = Or<(Changed<Heat>, Changed<Transform>)>;

#[test]
fn only_what_is_written_is_marked_changed() {
    let (mut app, entity) = app();
    let watch = |glows: Query<(), Changed<Glow>>, others: Query<(), AnyChanged>, mut score: ResMut<Score>| {
        score.log.push(format!("{}{}", glows.count(), others.count()));
    };
    app.add_systems(Update, watch.after(TwixtSystems));
    tweens(&mut app).play(component!(entity, Glow.level).to(1.0, millis(20)).delay(millis(25)));
    (0..6).for_each(|_| _ = step(&mut app, 10));
    assert_eq!(component!(entity, Heat.level).get(app.world_mut()), Some(0.0));
    assert_eq!(step(&mut app, 10).resource::<Score>().log, ["11", "00", "10", "10", "10", "00", "00"]);
}

#[test]
fn despawning_ends_tweens_and_observers_hear_of_it() {
    #[derive(EntityEvent, Clone)]
    struct Landed(Entity);

    let (mut app, entity) = app();
    app.add_observer(|ended: On<AnimEnded>, mut tweens: ResMut<Tweens>, mut score: ResMut<Score>| {
        score.log.push(format!("{:?} {:?}", ended.id, ended.status));
        tweens.play(resource!(Score.shown).set(7));
    });
    app.world_mut()
        .entity_mut(entity)
        .observe(|_: On<Landed>, mut score: ResMut<Score>| score.log.push("landed".into()));
    tweens(&mut app).play(component!(entity, Glow.level).to(1.0, millis(100)).forever().notify());
    tweens(&mut app).play(component!(entity, Heat.level).to(1.0, millis(10)).trigger(Landed(entity)));
    step(&mut app, 10);
    app.world_mut().despawn(entity);
    let heir = app.world_mut().spawn(Glow::default()).id();
    assert_eq!(step(&mut app, 10).resource::<Score>().log, ["landed", "#1 TargetLost"]);
    let world = step(&mut app, 10);
    assert_eq!(
        (world.resource::<Score>().shown, world.get::<Glow>(heir).unwrap().level, world.resource::<Tweens>().len()),
        (7, 0.0, 0)
    );
}

#[test]
fn an_observer_inside_a_callback_can_play_through_commands() {
    let (mut app, _) = app();
    app.add_observer(|added: HeatAdded, mut commands: Commands| {
        commands.play(component!(added.entity, Heat.level).set(3.0))
    });
    tweens(&mut app).after(millis(5), |world, _| _ = world.spawn(Heat::default()));
    (0..2).for_each(|_| _ = step(&mut app, 10));
    assert_eq!(app.world_mut().query::<&Heat>().iter(app.world()).map(|heat| heat.level).sum::<f32>(), 3.0);
}

/// One tween on virtual time and one on real time, each rising by 1 a millisecond.
fn race(app: &mut App, entity: Entity) {
    tweens(app).play(component!(entity, Glow.level).to(2048.0, millis(2048)));
    tweens(app).play(component!(entity, Heat.level).to(2048.0, millis(2048)).clock(Clock::ROOT));
}

#[test]
fn an_observer_that_a_callback_sets_off_has_the_animator_at_that_instant() {
    for frame in [1, 25, 100] {
        let (mut app, first) = app();
        let old = tweens(&mut app).play(component!(first, Glow.level).to(128.0, millis(128)));
        app.add_observer(move |added: HeatAdded, mut tweens: ResMut<Tweens>| {
            assert_eq!((tweens.now(), tweens.status(old), tweens.inspect().len()), (millis(36), Status::Running, 2));
            tweens.pause(old);
            tweens.play(component!(added.entity, Heat.level).to(128.0, millis(128)));
        });
        tweens(&mut app).after(millis(36), move |world, cx| {
            let held: &mut Animator<World> = cx;
            world.spawn(Heat::default());
            assert_eq!(held.status(old), Status::Paused);
        });
        (0..100 / frame).for_each(|_| _ = step(&mut app, frame));
        let heat = app.world_mut().query::<&Heat>().iter(app.world()).map(|heat| heat.level).sum::<f32>();
        assert_eq!((levels(app.world(), first)[0], heat), (36.0, 64.0));
    }
}

#[test]
fn the_main_clock_follows_virtual_time() {
    let (mut app, entity) = app();
    race(&mut app, entity);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    assert_eq!(levels(step(&mut app, 100), entity), [50.0, 100.0]);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(levels(step(&mut app, 100), entity), [50.0, 200.0]);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    // Bevy cuts a frame to 250 ms of virtual time, before its speed in 0.19 and after it in 0.20.
    assert_eq!(levels(step(&mut app, 1000), entity), [if cfg!(feature = "tests020") { 300.0 } else { 175.0 }, 1200.0]);
}

#[test]
fn a_fixed_schedule_moves_in_whole_ticks_while_real_time_goes_on() {
    let (mut app, entity) = app_with(TwixtPlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_seconds(0.02));
    race(&mut app, entity);
    assert_eq!([15, 15, 35].map(|ms| levels(step(&mut app, ms), entity)), [[0.0, 15.0], [20.0, 30.0], [60.0, 65.0]]);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(levels(step(&mut app, 100), entity), [60.0, 165.0]);
}

//! Animations that begin and end with entities, and what other systems see of them.

use bevy_app::prelude::*;
use bevy_color::prelude::*;
#[cfg(feature = "tests020")]
use bevy_curve as curve;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_math::StableInterpolate;
#[cfg(not(feature = "tests020"))]
use bevy_math::curve;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use bevy_twixt::prelude::*;

use crate::support::*;

#[test]
fn a_spawn_shows_its_start_in_the_first_frame_whatever_the_order() {
    let spawn = |mut commands: Commands, mut tweens: ResMut<Tweens>| {
        let [plain, late] = [0; 2].map(|_| commands.spawn(Level(9.0)).id());
        tweens.play(component!(plain, Level.0).from_to(1.0, 2.0, millis(100)));
        tweens.play(component!(late, Level.0).from_to(3.0, 4.0, millis(100)).delay(secs(1.0)).prefill().owned_by(late));
    };
    let systems = [
        spawn.run_if(run_once).before_ignore_deferred(TwixtSystems),
        spawn.run_if(run_once).after(TwixtSystems),
        spawn.run_if(run_once),
    ];
    for system in systems {
        let (mut app, _) = app();
        app.add_systems(Update, system);
        step(&mut app, 0);
        assert_eq!(levels(&mut app), [0.0, 1.0, 3.0]);
        step(&mut app, 50);
        assert_eq!(levels(&mut app), [0.0, 1.5, 3.0]);
    }
}

#[test]
fn events_and_callbacks_keep_their_order_at_any_step() {
    #[derive(EntityEvent, Clone)]
    struct Landed(Entity);

    for frame in [1, 16, 200] {
        let (mut app, entity) = app();
        app.world_mut().entity_mut(entity).observe(|_: On<Landed>, mut log: ResMut<Log>, tweens: Res<Tweens>| {
            log.0.push(format!("landed@{}", tweens.now()));
        });
        let fall = component!(entity, Level.0).to(1.0, millis(50)).trigger(Landed(entity));
        tweens(&mut app).play(fall.then_call(move |world, _| _ = world.despawn(entity)).then_call(note("gone")));
        (0..200 / frame).for_each(|_| _ = step(&mut app, frame));
        assert_eq!(log(&mut app), "landed@50ms gone");
    }
}

#[test]
fn an_observer_that_a_callback_causes_has_every_control() {
    let (mut app, entity) = app();
    let id = tweens(&mut app).play(rise(entity));
    app.add_observer(move |_: On<AnimEnded>, mut commands: Commands| {
        commands.tweens(move |tweens| _ = tweens.set_speed(id, 2.0))
    });
    #[derive(Event)]
    struct Hit;
    app.add_observer(move |_: On<Hit>, mut commands: Commands| commands.tweens(move |tweens| _ = tweens.pause(id)));
    tweens(&mut app).play(wait::<World>(millis(10)).notify());
    tweens(&mut app).after(millis(15), |world, _| world.trigger(Hit));
    assert_eq!([20, 20].map(|ms| level(step(&mut app, ms), entity)), [10.0 + 2.0 * 5.0; 2]);
}

#[test]
fn a_held_value_is_not_marked_changed() {
    let changes = |animation: fn(Entity) -> Anim<World>, meddle: fn(&mut App, Entity, AnimId)| {
        let (mut app, entity) = app();
        let watch = |changed: Query<(), Changed<Level>>, mut log: ResMut<Log>| log.0.push(changed.count().to_string());
        app.add_systems(Last, watch);
        let id = tweens(&mut app).play(animation(entity));
        for frame in 0..8 {
            (frame == 2).then(|| meddle(&mut app, entity, id));
            (frame == 7).then(|| tweens(&mut app).stop(id));
            step(&mut app, 10);
        }
        log(&mut app).replace(' ', "")
    };
    let frames = |entity| component!(entity, Level.0).stepped([1.0, 2.0, 3.0], millis(45)).into();
    assert_eq!(changes(frames, |_, _, _| {}), "10001000");
    assert_eq!(changes(frames, |app, entity, _| app.world_mut().get_mut::<Level>(entity).unwrap().0 = 9.0), "10101000");
    assert_eq!(
        changes(|entity| component!(entity, Level.0).to(1.0, millis(20)).gap(millis(35)).times(2).into(), |_, _, _| {}),
        "11000110"
    );
    assert_eq!(
        changes(
            |entity| component!(entity, Level.0).shake(1.0, secs(1.0)).into(),
            |app, _, id| _ = tweens(app).pause(id)
        ),
        "11000001"
    );
}

#[test]
fn animate_plays_while_it_is_on_its_entity() {
    let (mut app, _) = app();
    let parent =
        app.world_mut().spawn((Level(0.0), Animate::new(rise), children![(Level(0.0), Animate::new(rise))])).id();
    step(&mut app, 16);
    app.world_mut().entity_mut(parent).insert(Animate::new(|entity| rise(entity).on_end(note("end"))));
    step(&mut app, 16);
    app.world_mut().entity_mut(parent).remove::<Animate>();
    step(&mut app, 16);
    let child = app.world().get::<Children>(parent).unwrap()[0];
    assert_eq!(([parent, child].map(|it| level(app.world(), it)), log(&mut app)), ([16.0, 48.0], "end".into()));
    app.world_mut().despawn(parent);
    assert!(step(&mut app, 0).resource::<Tweens>().is_empty());
}

#[test]
fn what_an_entity_owns_ends_with_it_even_within_a_frame() {
    #[derive(Message, Clone)]
    struct Gone;

    let (mut app, entity) = app();
    app.add_message::<Gone>();
    app.world_mut()
        .entity_mut(entity)
        .insert(Animate::new(|_| wait::<World>(millis(20)).then_call(note("shot")).forever()));
    tweens(&mut app).timer(millis(30)).owned_by(entity).start(note("tick"));
    tweens(&mut app).after(millis(50), move |world, _| _ = world.despawn(entity));
    let other = app.world_mut().spawn_empty().id();
    tweens(&mut app).play(wait::<World>(millis(10)).then_write(Gone).then_despawn(other));
    step(&mut app, 200);
    assert_eq!((log(&mut app), tweens(&mut app).len()), ("shot tick shot".into(), 0));
    assert!(app.world().get_entity(other).is_err() && app.world().resource::<Messages<Gone>>().len() == 1);
}

#[test]
fn disabled_entities_go_on_moving() {
    let (mut app, _) = app();
    let all: Vec<Entity> = (0..100).map(|_| app.world_mut().spawn((Level(0.0), Animate::new(rise))).id()).collect();
    app.world_mut().entity_mut(all[7]).insert(Disabled);
    step(&mut app, 16);
    app.world_mut().entity_mut(all[8]).remove::<Level>();
    assert_eq!(
        (level(step(&mut app, 16), all[7]), level(app.world(), all[99]), tweens(&mut app).len()),
        (32.0, 32.0, 99)
    );
}

#[test]
fn a_fade_and_a_flash_overlap() {
    #[derive(Component)]
    struct Sprite(Color);

    let (mut app, _) = app();
    let entity = app.world_mut().spawn(Sprite(Color::srgb(0.0, 0.0, 1.0))).id();
    tweens(&mut app).play(component!(entity, Sprite.0.alpha()).to(0.0, millis(400)));
    step(&mut app, 100);
    tweens(&mut app).play(component!(entity, Sprite.0.opaque()).to(Color::srgb(1.0, 0.0, 0.0), millis(200)));
    assert_eq!(step(&mut app, 100).get::<Sprite>(entity).unwrap().0, Color::srgba(0.5, 0.0, 0.5, 0.5));
    assert_eq!(tweens(&mut app).stop_prop(component!(entity, Sprite.0)), 2);
}

#[test]
fn bevys_easings_are_the_same_curves() {
    use curve::EaseFunction::{self, *};
    use curve::{Curve, JumpAt};
    #[rustfmt::skip]
    let all = [
        Linear, QuadraticIn, QuadraticOut, QuadraticInOut, CubicIn, CubicOut, CubicInOut, QuarticIn, QuarticOut,
        QuarticInOut, QuinticIn, QuinticOut, QuinticInOut, SmoothStepIn, SmoothStepOut, SmoothStep, SmootherStepIn,
        SmootherStepOut, SmootherStep, SineIn, SineOut, SineInOut, CircularIn, CircularOut, CircularInOut, ExponentialIn,
        ExponentialOut, ExponentialInOut, ElasticIn, ElasticOut, ElasticInOut, BackIn, BackOut, BackInOut, BounceIn,
        BounceOut, BounceInOut, Steps(4, JumpAt::Start), Steps(4, JumpAt::End), Steps(4, JumpAt::None),
        Steps(4, JumpAt::Both), Elastic(20.0),
    ];
    let error = |curve: EaseFunction| {
        let (ours, times) = (Easing::from(curve), (1..97_u8).map(|step| f32::from(step) / 97.0));
        times.map(|t| (ours.apply(t) - curve.sample_clamped(t)).abs()).fold(0.0, f32::max)
    };
    let wrong: Vec<_> = all.into_iter().map(|curve| (curve, error(curve))).filter(|found| found.1 > 0.002).collect();
    assert_eq!(wrong, []);
}

#[test]
fn bevys_easings_with_parameters_have_its_values_and_can_be_saved() {
    use curve::{Curve, EaseFunction, JumpAt};
    let jumps = [JumpAt::Start, JumpAt::End, JumpAt::None, JumpAt::Both];
    let steps = [0, 1, 2, 3, 8].into_iter().flat_map(|count| jumps.map(|jump| EaseFunction::Steps(count, jump)));
    for curve in steps.chain([-7.0, 0.5, 20.0, 90.0, 400.0].map(EaseFunction::Elastic)) {
        let ours = Easing::from(curve);
        assert_eq!(ours.to_string().parse(), Ok(ours));
        for t in (0..=1024_u16).map(|step| f32::from(step) / 1024.0) {
            assert!((ours.apply(t) - curve.sample_clamped(t)).abs() < 1e-5, "{curve:?} at {t}");
        }
    }
    assert_eq!(Easing::from(EaseFunction::Elastic(0.0)).apply(0.5), 0.5);
}

#[test]
fn mapped_entities_keep_their_claims_owners_and_data() {
    let (mut app, old) = app();
    let id = tweens(&mut app).play(rise(old).keep());
    tweens(&mut app).play(wait::<World>(millis(100)).then_despawn(old).owned_by(old));
    step(&mut app, 16);
    app.world_mut().despawn(old);
    let new = app.world_mut().spawn(Level(16.0)).id();
    tweens(&mut app).map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    assert_eq!(level(step(&mut app, 16), new), 32.0);
    tweens(&mut app).play(component!(new, Level.0).set(0.0));
    assert!(step(&mut app, 100).get_entity(new).is_err() && tweens(&mut app).status(id) == Status::Replaced);
}

#[test]
fn a_tag_goes_with_its_entity_when_that_is_mapped() {
    let (mut app, old) = app();
    let id = tweens(&mut app).play(rise(old).tag("rise").owned_by(old));
    let new = app.world_mut().spawn(Level(16.0)).id();
    assert_eq!([old, new].map(|entity| tweens(&mut app).tagged_on(entity, "rise")), [id, AnimId::default()]);
    tweens(&mut app).map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    assert_eq!([old, new].map(|entity| tweens(&mut app).tagged_on(entity, "rise")), [AnimId::default(), id]);
}

#[test]
fn the_games_speed_multiplies_virtual_times() {
    let (mut app, entity) = app();
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    tweens(&mut app).play(rise(entity));
    tweens(&mut app).set_speed(Clock::MAIN, 0.0);
    tweens(&mut app).timer(millis(120)).times(1).clock(Clock::ROOT).start(|_, cx| _ = cx.set_speed(Clock::MAIN, 4.0));
    assert_eq!([100, 100].map(|ms| level(step(&mut app, ms), entity)), [0.0, 160.0]);
    assert_eq!(tweens(&mut app).speed(Clock::MAIN), Some(4.0));
}

#[test]
fn a_schedule_with_its_own_time_goes_by_that() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Tick;

    let (mut app, entity) = app_with(TwixtPlugin::in_schedule(Tick));
    tweens(&mut app).play(rise(entity));
    step(&mut app, 33);
    for _ in 0..5 {
        app.world_mut().resource_mut::<Time>().advance_by(millis(10).into());
        app.world_mut().run_schedule(Tick);
    }
    assert_eq!(level(app.world(), entity), 50.0);
}

#[test]
fn gameplay_moves_in_ticks_while_looks_move_every_frame() {
    let (mut app, body) = app_with(TwixtPlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_seconds(0.02));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    let glow = app.world_mut().spawn((Level(0.0), Animate::new(|entity| rise(entity).clock(Tweens::FRAME)))).id();
    tweens(&mut app).play(rise(body));
    let shown =
        [30, 30, 70].map(|ms| [level(step(&mut app, ms), body), (level(app.world(), glow) * 1e3).round() / 1e3]);
    assert_eq!(shown, [[0.0, 15.0], [20.0, 30.0], [60.0, 65.0]]);
}

#[test]
fn a_stall_does_not_flood_real_time_timers() {
    let (mut app, _) = app();
    tweens(&mut app).timer(millis(100)).clock(Clock::ROOT).start(note("real"));
    tweens(&mut app).every(millis(100), note("game"));
    step(&mut app, 60_070);
    assert_eq!(log(&mut app), "real game game");
    step(&mut app, 200);
    assert_eq!(log(&mut app), "real game real game");
}

#[test]
fn post_update_comes_before_propagation() {
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, TransformPlugin, TwixtPlugin::in_schedule(PostUpdate)));
    let slide = |entity| component!(entity, Transform.translation.x).to(64.0, millis(64));
    let entity = app.world_mut().spawn((Transform::default(), Animate::new(slide))).id();
    step(&mut app, 0);
    assert_eq!(step(&mut app, 16).get::<GlobalTransform>(entity).unwrap().translation().x, 16.0);
}

#[test]
fn a_camera_that_is_nudged_shakes_by_its_strength() {
    let (mut app, entity) = app();
    let nudge = |mut camera: Single<&mut Level>, time: Res<Time>| camera.0.smooth_nudge(&0.0, 2.0, time.delta_secs());
    app.add_systems(Update, nudge);
    tweens(&mut app).play(component!(entity, Level.0).shake(6.0, secs(2.0)).steady());
    let furthest = (0..120).map(|_| level(step(&mut app, 16), entity).abs()).fold(0.0, f32::max);
    assert!((4.0..=6.0).contains(&furthest), "{furthest}");
}

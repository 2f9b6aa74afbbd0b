//! What an entity plays, and who hears of its end.

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_twixt::prelude::*;
use bevy_twixt::twixt::__private::check as held;

use crate::support::*;

fn hear(who: &'static str) -> impl Fn(On<AnimEnded>, ResMut<Log>) {
    move |ended, mut log| log.0.push(format!("{who}:{:?}", ended.status))
}

#[test]
fn an_ending_reaches_its_owners_observers_once() {
    fn short(_: Entity) -> Anim<World> {
        wait(millis(10))
    }

    let ways: [fn(&mut EntityCommands); 5] = [
        |entity| _ = entity.play(short),
        |entity| _ = entity.insert(Animate::new(short)),
        |entity| _ = entity.insert(Animate::new(|entity| short(entity).notify())),
        |entity| _ = entity.play(|entity| short(entity).then(short(entity).notify())),
        |entity| {
            let id = entity.id();
            entity.commands().play(short(id).owned_by(id).notify());
        },
    ];
    for way in ways {
        let (mut app, other) = app();
        app.add_observer(hear("app")).world_mut().entity_mut(other).observe(hear("other"));
        way(app.world_mut().commands().spawn_empty().observe(hear("owner")));
        app.world_mut().flush();
        step(&mut app, 50);
        assert_eq!(log(&mut app), "app:Completed owner:Completed");
    }
}

#[test]
fn a_despawn_ends_and_frees_all_that_the_entity_owns_at_once() {
    let (mut app, target) = app();
    let owner = app.world_mut().spawn(Animate::new(move |_| rise(target))).play(|_| wait(secs(9.0))).id();
    tweens(&mut app).play(wait(millis(1)).keep().owned_by(owner));
    let paused = tweens(&mut app).timer(secs(1.0)).owned_by(owner).start(note("never"));
    tweens(&mut app).pause(paused);
    step(&mut app, 16);
    app.add_observer(hear("app")).world_mut().despawn(owner);
    assert_eq!(level(step(&mut app, 16), target), 16.0);
    assert_eq!((log(&mut app), held(&tweens(&mut app))), ("app:TargetLost app:TargetLost".into(), 0));
}

#[test]
fn an_entity_that_has_been_cleared_still_owns_what_it_played() {
    let (mut app, target) = app();
    let owner = app.world_mut().spawn_empty().play(|_| rise(target)).id();
    step(&mut app, 16);
    app.world_mut().entity_mut(owner).clear();
    step(&mut app, 16);
    app.world_mut().despawn(owner);
    assert_eq!(level(step(&mut app, 16), target), 32.0);
}

#[test]
fn an_animate_from_after_a_snapshot_stops_nothing_else() {
    let ways: [fn(EntityWorldMut); 3] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<Animate>(),
        |mut entity| _ = entity.insert(Animate::default()),
    ];
    for way in ways {
        let (mut app, other) = app();
        let snapshot = tweens(&mut app).clone();
        let entity = app.world_mut().spawn((Level(0.0), Animate::new(rise))).id();
        *tweens(&mut app) = snapshot;
        assert_eq!(tweens(&mut app).play(rise(other)), app.world().get::<Animate>(entity).unwrap().id());
        way(app.world_mut().entity_mut(entity));
        assert_eq!(level(step(&mut app, 16), other), 16.0);
    }
}

#[test]
fn a_snapshot_does_not_bring_back_what_a_despawned_entity_owned() {
    let (mut app, target) = app();
    let owner = app.world_mut().spawn_empty().play(|_| rise(target)).id();
    step(&mut app, 16);
    let snapshot = tweens(&mut app).clone();
    app.world_mut().despawn(owner);
    tweens(&mut app).clone_from(&snapshot);
    assert_eq!(level(step(&mut app, 16), target), 16.0);
}

#[test]
fn each_kind_of_copy_plays_on_its_own_entity() {
    let (mut app, _) = app();
    let first = app.world_mut().spawn((Level(0.0), Animate::new(rise))).id();
    step(&mut app, 16);
    let world = app.world_mut();
    let (copy, types) = (world.get::<Animate>(first).unwrap().clone(), world.resource::<AppTypeRegistry>().clone());
    world.entity_mut(first).clone_and_spawn();
    let reflected = types.read().get_type_data::<ReflectComponent>(std::any::TypeId::of::<Animate>()).unwrap().clone();
    reflected.insert(&mut world.spawn(Level(0.0)), &copy, &types.read());
    world.spawn((Level(0.0), copy));
    step(&mut app, 16);
    assert_eq!(levels(&mut app), [0.0, 16.0, 16.0, 16.0, 32.0]);
}

#[test]
fn with_reads_the_entity_that_it_is_spawned_with() {
    let (mut app, _) = app();
    let double = Animate::with(|entity, world| component!(entity, Level.0).by(level(world, entity), millis(16)));
    app.world_mut().spawn_batch([(double.clone(), Level(3.0)), (double, Level(5.0))]).for_each(drop);
    step(&mut app, 16);
    assert_eq!(levels(&mut app), [0.0, 6.0, 10.0]);
}

#[test]
fn a_tag_is_each_entitys_own_and_playing_on_a_despawned_one_is_harmless() {
    let (mut app, first) = app();
    let [second, gone] = [0; 2].map(|_| app.world_mut().spawn(Level(0.0)).id());
    app.add_observer(hear("app"));
    let mut commands = app.world_mut().commands();
    commands.entity(gone).despawn();
    for entity in [first, second, first, gone] {
        commands.entity(entity).play(|_| wait(secs(1.0)).tag("job"));
    }
    app.world_mut().flush();
    (0..2).for_each(|_| _ = step(&mut app, 16));
    assert_eq!((log(&mut app), tweens(&mut app).len()), ("app:Replaced app:TargetLost".into(), 2));
}

#[test]
fn a_value_closure_can_spawn_and_despawn_what_is_animated() {
    let (mut app, target) = app();
    let owner = app.world_mut().spawn_empty().play(|_| rise(target)).id();
    let swap = move |world: &mut World, _: f32| {
        if world.try_despawn(owner).is_ok() {
            world.spawn((Level(0.0), Animate::new(rise)));
        }
    };
    tweens(&mut app).play(tween_value(0.0, 1.0, secs(1.0), swap).delay(millis(20)));
    (0..3).for_each(|_| _ = step(&mut app, 16));
    assert_eq!(levels(&mut app), [16.0, 32.0]);
}

#[test]
fn what_waits_in_a_queue_ends_with_its_entity() {
    let (mut app, entity) = app();
    tweens(&mut app).play(wait::<World>(secs(9.0)).queue("talk"));
    app.world_mut().entity_mut(entity).play(|entity| rise(entity).queue("talk"));
    step(&mut app, 16);
    app.world_mut().despawn(entity);
    assert_eq!(step(&mut app, 16).resource::<Tweens>().len(), 1);
}

#[test]
fn losing_only_the_component_is_announced_in_that_frame() {
    for frame in [1, 16, 200] {
        let (mut app, entity) = app();
        let hear = |ended: On<AnimEnded>, mut log: ResMut<Log>| log.0.push(format!("{:?}", ended.status));
        app.world_mut().entity_mut(entity).play(|it| component!(it, Level.0).to(1.0, millis(20))).observe(hear);
        step(&mut app, 10);
        app.world_mut().entity_mut(entity).remove::<Level>();
        step(&mut app, frame);
        assert_eq!(log(&mut app), "TargetLost");
    }
}

#[test]
fn what_was_stopped_before_it_began_is_freed_with_its_owner() {
    let (mut app, entity) = app();
    let id = tweens(&mut app).play(rise(entity).keep().owned_by(entity));
    tweens(&mut app).stop(id);
    step(&mut app, 16);
    app.world_mut().despawn(entity);
    assert_eq!(step(&mut app, 16).resource::<Tweens>().status(id), Status::Gone);
}

#[test]
fn an_animation_that_despawns_its_owner_at_its_end_completes() {
    let (mut app, entity) = app();
    let hear = |ended: On<AnimEnded>, mut log: ResMut<Log>| log.0.push(format!("{:?}", ended.status));
    let fly = |it| component!(it, Level.0).to(1.0, millis(20)).then_despawn(it).on_complete(note("hit"));
    app.world_mut().entity_mut(entity).insert(Animate::new(fly)).observe(hear);
    assert!(step(&mut app, 20).get_entity(entity).is_err());
    assert_eq!(log(&mut app), "hit Completed");
}

#[test]
fn an_animate_waits_for_a_resource_scope_to_end() {
    let (mut app, old) = app();
    app.world_mut().entity_mut(old).insert(Animate::new(rise));
    step(&mut app, 16);
    app.world_mut().resource_scope(|world, _: Mut<Tweens>| {
        world.entity_mut(old).remove::<Animate>();
        world.spawn((Level(0.0), Animate::new(rise)));
    });
    step(&mut app, 32);
    assert_eq!(levels(&mut app), [16.0, 32.0]);
}

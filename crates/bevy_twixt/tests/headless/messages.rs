//! What the plugin says to a developer.

use bevy_app::prelude::*;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_twixt::prelude::*;

use crate::support::*;

#[test]
fn no_plugin_and_a_cut_each_warn_once() {
    logged();
    let mut bare = App::new();
    bare.add_systems(Update, |mut commands: Commands| commands.play(wait::<World>(secs(1.0))));
    (0..3).for_each(|_| bare.update());
    assert!(matches!(&logged()[..], [warning] if warning.contains("no `TwixtPlugin`")));

    let (mut app, _) = app();
    tweens(&mut app).set_callback_limit(2);
    tweens(&mut app).every(millis(1), |_, _| {});
    (0..3).for_each(|_| _ = step(&mut app, 16));
    assert!(matches!(&logged()[..], [warning] if warning.contains("cut_short: true")));
}

#[test]
fn a_missing_component_warns_once_by_name() {
    let plays: [fn(&mut Tweens, Entity); 3] = [
        |tweens, entity| _ = tweens.play(component!(entity, Transform.translation.x).to(1.0, secs(1.0))),
        |tweens, entity| _ = tweens.play(component!(entity, Transform.scale.x).shake(1.0, secs(1.0)).delay(millis(5))),
        |tweens, entity| tweens.follow(component!(entity, Transform.translation.x).to(1.0, secs(1.0))),
    ];
    logged();
    for (case, play) in plays.into_iter().enumerate() {
        let (mut app, entity) = app();
        app.add_systems(Update, move |mut tweens: ResMut<Tweens>| play(&mut tweens, entity));
        (0..3).for_each(|_| _ = step(&mut app, 16));
        let lines = logged();
        assert!(
            matches!(&lines[..], [it] if it.contains(&format!("{entity} has no")) && it.contains("::Transform")),
            "case {case}: {lines:?}"
        );
    }
}

#[test]
fn a_target_that_comes_late_or_goes_is_no_mistake() {
    logged();
    let (mut app, gone) = app();
    let spawn = move |mut commands: Commands, mut tweens: ResMut<Tweens>| {
        tweens.play(rise(commands.spawn(Level(0.0)).id()));
        tweens.play(rise(gone).delay(millis(20)));
        commands.entity(gone).despawn();
    };
    app.add_systems(Update, spawn.run_if(run_once).before_ignore_deferred(TwixtSystems));
    (0..3).for_each(|_| _ = step(&mut app, 16));
    assert_eq!((logged(), levels(&mut app)), (vec![], vec![32.0]));
}

#[test]
fn explain_and_inspect_name_the_entity_and_the_component() {
    let (mut app, entity) = app();
    app.insert_resource(Log(vec![String::new(); 4]));
    tweens(&mut app).play(rise(entity).with(resource!(Log.0[3]).set(String::new())));
    step(&mut app, 512 / 4);
    let tweens = tweens(&mut app);
    assert_eq!(tweens.explain(component!(entity, Level.0)), format!("Level.0 of {entity} is held by #1 (6% done)."));
    let paths: Vec<_> = tweens.inspect().flat_map(|info| info.tracks).map(|track| track.path).collect();
    assert_eq!(paths, [format!("Level.0 of {entity}"), "Log.0[] (key 3)".into()]);
}

#[test]
fn what_cannot_be_mapped_is_named_once() {
    #[derive(EntityEvent, Clone)]
    struct Landed(Entity);
    #[derive(Message, Clone)]
    struct Scored(#[expect(dead_code, reason = "only its size matters")] u32);

    logged();
    let (mut app, entity) = app();
    for _ in 0..2 {
        tweens(&mut app)
            .play(rise(entity).trigger(Landed(entity)).then_write(Scored(1)).then_run(|| {}).then_despawn(entity));
        tweens(&mut app).map_entities(&mut EntityHashMap::default());
    }
    assert!(matches!(&logged()[..], [error] if error.contains("::Landed`")));

    tweens(&mut app).after(secs(1.0), move |world, _| _ = world.despawn(entity));
    tweens(&mut app).timer(secs(1.0)).run(move |mut commands: Commands| commands.entity(entity).despawn());
    tweens(&mut app).map_entities(&mut EntityHashMap::default());
    assert!(matches!(&logged()[..], [error] if error.contains("what_cannot_be_mapped_is_named_once::{{closure}}")));
}

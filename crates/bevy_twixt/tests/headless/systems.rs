//! Systems as callbacks.

use bevy_ecs::error::{ErrorContext, FallbackErrorHandler};
use bevy_ecs::prelude::*;
use bevy_twixt::prelude::*;

use crate::support::*;

#[test]
fn a_system_runs_at_its_instant_and_can_play() {
    for frame in [1, 25, 100] {
        let (mut app, entity) = app();
        let turn = |level: Single<(Entity, &Level)>, mut tweens: ResMut<Tweens>, mut log: ResMut<Log>| {
            log.0.push(format!("{}@{}", level.1.0, tweens.now()));
            tweens.play(component!(level.0, Level.0).by(-128.0, millis(128)));
        };
        tweens(&mut app).play(rise(entity));
        tweens(&mut app).play(wait(millis(36)).then_run(turn).then_call(note("after")));
        (0..100 / frame).for_each(|_| _ = step(&mut app, frame));
        assert_eq!((log(&mut app), level(app.world(), entity)), ("36@36ms after".into(), -28.0));
    }
}

#[test]
fn a_timers_system_has_locals_and_commands_of_its_own() {
    let spawn = |mut count: Local<f32>, mut commands: Commands| {
        *count += 1000.0;
        commands.spawn((Level(*count), Animate::new(|it| component!(it, Level.0).by(256.0, millis(256)))));
    };
    let (mut app, _) = app();
    tweens(&mut app).timer(millis(64)).times(2).run(spawn);
    tweens(&mut app).timer(millis(96)).times(1).run(spawn);
    step(&mut app, 160);
    assert_eq!(levels(&mut app), [0.0, 1064.0, 1096.0, 2032.0]);
}

#[test]
fn any_kind_of_system_will_do() {
    struct NotClone(&'static str);

    let (mut app, _) = app();
    app.insert_resource(FallbackErrorHandler(
        |error: BevyError, _: ErrorContext| ::log::warn!(target: "bevy_twixt", "{error}"),
    ));
    logged();
    let word = NotClone("captured");
    let systems = wait(millis(1))
        .then_run(|world: &mut World| world.resource_mut::<Log>().0.push("exclusive".into()))
        .then_run(move |mut log: ResMut<Log>| log.0.push({ &word }.0.into()))
        .then_run((|| "piped".to_string()).pipe(|In(word): In<String>, mut log: ResMut<Log>| log.0.push(word)))
        .then_run(|_: Single<&Animate>, mut log: ResMut<Log>| log.0.push("skipped".into()))
        .then_run(|| -> Result { Err("it failed".into()) });
    tweens(&mut app).play(systems);
    step(&mut app, 16);
    assert_eq!(log(&mut app), "exclusive captured piped");
    assert!(matches!(&logged()[..], [error] if error.contains("it failed")));
}

#[test]
fn a_script_awaits_what_a_system_returns() {
    let (mut app, entity) = app();
    tweens(&mut app).play(rise(entity));
    tweens(&mut app).run(|s| async move {
        s.wait(millis(40)).await;
        let found = s.run(|level: Single<&Level>, tweens: Res<Tweens>| (level.0, tweens.len())).await;
        let skipped = s.run(|_: Single<&Animate>| 1).await;
        s.run(move |mut log: ResMut<Log>| log.0.push(format!("{found:?} {skipped:?}"))).await;
    });
    step(&mut app, 100);
    assert_eq!(log(&mut app), "Some((40.0, 2)) None");
}

#[test]
fn replacing_the_animator_in_a_callback_ends_the_old_ones_update() {
    let resets: [fn() -> Anim<World>; 2] = [
        || wait(millis(10)).then_run(|mut tweens: ResMut<Tweens>| *tweens = Tweens::default()),
        || wait(millis(10)).then_call(|_, cx| **cx = Animator::clone(&Tweens::default())),
    ];
    for reset in resets {
        let (mut app, entity) = app();
        tweens(&mut app).after(millis(20), note("never"));
        tweens(&mut app).play(reset());
        step(&mut app, 100);
        tweens(&mut app).play(rise(entity));
        assert_eq!(
            (level(step(&mut app, 16), entity), log(&mut app), tweens(&mut app).len()),
            (16.0, String::new(), 1)
        );
    }
}

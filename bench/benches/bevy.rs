//! Whole `app.update()` calls with many moving `Transform`s. Run it with `--features bevy --bench bevy`.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_tweening::lens::TransformPositionLens;
use bevy_tweening::{AnimCompletedEvent, PlaybackState, RepeatCount, RepeatStrategy, TweenAnim, TweeningPlugin};
use bevy_twixt::InComponent;
use bevy_twixt::prelude::*;
use twixt_bench::plan::{Curves, Planned, plan};
use twixt_bench::trial::{Case, FRAMES, Once, Trial};

mod runner;

fn goal(tween: &Planned) -> Vec3 {
    Vec3::new(tween.from, tween.to, 0.0)
}

/// Every entity goes to and fro for ever, with its own length.
fn trial(count: usize, set_up: fn(&mut App), animate: fn(&mut World, Entity, &Planned)) -> impl Trial {
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(frames(1).into()));
    set_up(&mut app);
    let plan = plan(count, Curves::QUAD);
    let entities: Vec<Entity> = plan.iter().map(|_| app.world_mut().spawn(Transform::default()).id()).collect();
    entities.iter().zip(&plan).for_each(|(&entity, tween)| animate(app.world_mut(), entity, tween));

    (0..=30).for_each(|_| app.update());
    for (&entity, tween) in entities.iter().zip(&plan) {
        let expected = goal(tween) * Easing::InOutQuad.apply(0.5 / tween.seconds());
        assert!(
            app.world().get::<Transform>(entity).is_some_and(|it| it.translation.abs_diff_eq(expected, 0.01)),
            "outputs differ"
        );
    }
    // This is past the first pass of every sequence.
    (0..400).for_each(|_| app.update());
    let places = |app: &App| Vec::from_iter(entities.iter().map(|&it| app.world().get::<Transform>(it).copied()));
    let before = places(&app);
    (0..5).for_each(|_| app.update());
    let moved = before.iter().zip(places(&app)).filter(|(before, after)| *before != after).count();
    assert!(moved > count * 9 / 10, "only {moved} still move");
    Once {
        state: app,
        units: count * FRAMES,
        prepare: |_: &mut App| {},
        work: |app: &mut App| (0..FRAMES).for_each(|_| app.update()),
    }
}

fn with_twixt(world: &mut World, entity: Entity, tween: &Planned) {
    let step = component!(entity, Transform.translation).to(goal(tween), tween.length).ease(Easing::InOutQuad);
    world.entity_mut(entity).insert(Animate::new(|_| step.yoyo().forever()));
}

fn with_tweening(world: &mut World, entity: Entity, tween: &Planned) {
    let lens = TransformPositionLens { start: Vec3::ZERO, end: goal(tween) };
    let step = bevy_tweening::Tween::new(EaseFunction::QuadraticInOut, Duration::from(tween.length), lens);
    let step = step.with_repeat_count(RepeatCount::Infinite).with_repeat_strategy(RepeatStrategy::MirroredRepeat);
    world.entity_mut(entity).insert(TweenAnim::new(step));
}

/// The same way out, and then back with another curve.
fn twixt_sequence(world: &mut World, entity: Entity, tween: &Planned) {
    let place = component!(entity, Transform.translation);
    let out = place.from_to(Vec3::ZERO, goal(tween), tween.length).ease(Easing::InOutQuad);
    let back = place.from_to(goal(tween), Vec3::ZERO, tween.length).ease(Easing::OutBack);
    world.entity_mut(entity).insert(Animate::new(|_| out.then(back).forever()));
}

fn tweening_sequence(world: &mut World, entity: Entity, tween: &Planned) {
    let leg = |curve: EaseFunction, start: Vec3, end: Vec3| {
        bevy_tweening::Tween::new(curve, Duration::from(tween.length), TransformPositionLens { start, end })
    };
    let out = leg(EaseFunction::QuadraticInOut, Vec3::ZERO, goal(tween));
    let back = leg(EaseFunction::BackOut, goal(tween), Vec3::ZERO);
    world.entity_mut(entity).insert(TweenAnim::new(out.then(back)).with_destroy_on_completed(false));
}

/// Its sequences do not repeat. A longer one would be unfair to it, because it visits every leg in every frame.
fn rewind_sequences(mut completed: MessageReader<AnimCompletedEvent>, mut anims: Query<&mut TweenAnim>) {
    for event in completed.read() {
        if let Ok(mut anim) = anims.get_mut(event.anim_entity) {
            anim.stop();
            anim.playback_state = PlaybackState::Playing;
        }
    }
}

#[derive(Component)]
struct Bare(Vec3, f32);

fn move_bare(time: Res<Time>, mut movers: Query<(&mut Transform, &Bare)>) {
    for (mut transform, Bare(goal, rate)) in &mut movers {
        let cycles = time.elapsed_secs() * rate / 2.0 + 0.5;
        let done = 2.0 * (cycles - cycles as u32 as f32 - 0.5).abs();
        transform.translation = *goal * twixt_bench::peers::branchless_quad(1.0, done);
    }
}

/// Whole frames in which nothing moves. A third of the `Animate`s have ended, a third wait to move, and a third to shake.
/// In a game that is paused, they are all under way.
fn idle(count: usize, is_paused: bool) -> impl Trial {
    let mut app = App::new();
    app.add_plugins((TimePlugin, TwixtPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frames(1).into()));
    let make = move |index: usize, x: Prop<World, f32, InComponent<Transform>>| -> Anim<World> {
        match index % 3 {
            _ if is_paused => x.to(1.0, secs(9.0)).into(),
            0 => x.to(1.0, frames(1)).into(),
            1 => x.to(1.0, secs(1.0)).delay(secs(1e7)).into(),
            _ => x.shake(1.0, secs(1.0)).delay(secs(1e7)).into(),
        }
    };
    for index in 0..count {
        let animate = Animate::new(move |entity| make(index, component!(entity, Transform.translation.x)));
        app.world_mut().spawn((Transform::default(), animate));
    }
    (0..5).for_each(|_| app.update());
    is_paused.then(|| app.world_mut().resource_mut::<Time<Virtual>>().pause());
    Once {
        state: app,
        units: FRAMES,
        prepare: |_: &mut App| {},
        work: |app: &mut App| (0..FRAMES).for_each(|_| app.update()),
    }
}

fn main() {
    let idle = [("no `Animate`", 0, false), ("100,000 that wait", 100_000, false), ("100,000, paused", 100_000, true)]
        .map(|(name, count, is_paused)| Case::new("A still frame", name, move || idle(count, is_paused)));
    let with_bare = |world: &mut World, entity: Entity, tween: &Planned| {
        _ = world.entity_mut(entity).insert(Bare(goal(tween), 1.0 / tween.seconds()))
    };
    let sequences = [
        Case::new("10,000 sequences", "bevy_twixt", || {
            trial(10_000, |app| _ = app.add_plugins(TwixtPlugin::default()), twixt_sequence)
        }),
        Case::new("10,000 sequences", "bevy_tweening", || {
            let set_up = |app: &mut App| _ = app.add_plugins(TweeningPlugin).add_systems(PostUpdate, rewind_sequences);
            trial(10_000, set_up, tweening_sequence)
        }),
    ];
    let plain = [("10,000", 10_000), ("100,000", 100_000)].into_iter().flat_map(|(work, count)| {
        [
            Case::new(work, "bevy_twixt", move || {
                trial(count, |app| _ = app.add_plugins(TwixtPlugin::default()), with_twixt)
            }),
            Case::new(work, "bevy_tweening", move || {
                trial(count, |app| _ = app.add_plugins(TweeningPlugin), with_tweening)
            }),
            Case::new(work, "hand-written system", move || {
                trial(count, |app| _ = app.add_systems(Update, move_bare), with_bare)
            }),
        ]
    });
    runner::run(plain.chain(sequences).chain(idle));
}

//! Assets, states, clips and saves, on Bevy's real types.

use std::path::Path;

use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_twixt::prelude::*;
use bevy_twixt::twixt::Registry;

use crate::support::*;

fn with_assets(files: &Dir) -> App {
    let (mut app, root) = (app().0, files.clone());
    app.register_asset_source(
        AssetSourceId::Default,
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() })),
    );
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));
    app
}

#[derive(Asset, TypePath)]
struct Material {
    glow: f32,
}

#[test]
fn an_asset_is_tweened_until_it_goes() {
    let mut app = with_assets(&Dir::default());
    app.init_asset::<Material>();
    let handle = app.world_mut().resource_mut::<Assets<Material>>().add(Material { glow: 0.0 });
    let id = tweens(&mut app).play(asset!(&handle, Material.glow).to(8.0, millis(200)).keep());
    assert_eq!(step(&mut app, 100).resource::<Assets<Material>>().get(&handle).unwrap().glow, 4.0);
    assert!(
        app.world_mut()
            .resource_mut::<Messages<AssetEvent<Material>>>()
            .drain()
            .any(|event| event.is_modified(&handle))
    );
    drop(handle);
    (0..2).for_each(|_| _ = step(&mut app, 10));
    assert_eq!(tweens(&mut app).status(id), Status::TargetLost);
}

#[test]
fn a_held_asset_is_modified_only_when_it_has_been_replaced() {
    let mut app = with_assets(&Dir::default());
    app.init_asset::<Material>();
    let handle = app.world_mut().resource_mut::<Assets<Material>>().add(Material { glow: 0.0 });
    tweens(&mut app).play(asset!(&handle, Material.glow).stepped([1.0, 2.0], secs(1.0)));
    let id = handle.id();
    let replace = move |mut frame: Local<u32>, mut materials: ResMut<Assets<Material>>| {
        *frame += 1;
        (*frame == 4).then(|| materials.insert(id, Material { glow: 9.0 }));
    };
    let draw =
        move |mut events: MessageReader<AssetEvent<Material>>, all: Res<Assets<Material>>, mut log: ResMut<Log>| {
            let is_modified = events.read().filter(|event| event.is_modified(id)).count() > 0;
            log.0.push(if is_modified { all.get(id).unwrap().glow.to_string() } else { "-".into() });
        };
    app.add_systems(Update, replace.after(TwixtSystems)).add_systems(Last, draw);
    (0..8).for_each(|_| _ = step(&mut app, 10));
    assert_eq!(log(&mut app), "1 - - 9 1 - - -");
}

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    Level(String),
}

#[test]
fn setting_a_state_again_ends_what_it_owns_as_it_despawns() {
    let (mut app, _) = app();
    let enter = |mut tweens: ResMut<Tweens>, mut commands: Commands| {
        tweens.timer(millis(200)).while_in(Screen::Menu).start(note("tick"));
        commands.spawn((Level(1.0), DespawnOnExit(Screen::Menu)));
    };
    app.add_plugins(StatesPlugin).init_state::<Screen>().add_systems(OnEnter(Screen::Menu), enter);
    for _ in 0..3 {
        step(&mut app, 0);
        (0..10).for_each(|_| _ = step(&mut app, 100));
        assert_eq!((log(&mut app), levels(&mut app)), ("tick tick tick tick tick".into(), vec![0.0, 1.0]));
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu);
    }
}

#[test]
fn a_fade_on_entering_a_state_shows_its_start_after_a_long_frame_and_can_leave_it() {
    let (mut app, entity) = app();
    let enter = move |mut commands: Commands| {
        let fade = component!(entity, Level.0).from_to(1.0, 0.0, millis(200));
        commands.play(fade.then_run(|mut next: ResMut<NextState<Screen>>| next.set(Screen::Menu)));
    };
    let cave = Screen::Level("cave".into());
    app.add_plugins(StatesPlugin).init_state::<Screen>().add_systems(OnEnter(cave.clone()), enter);
    app.world_mut().resource_mut::<NextState<Screen>>().set(cave);
    assert_eq!([250, 100, 100].map(|ms| level(step(&mut app, ms), entity)), [1.0, 0.5, 0.0]);
    assert_eq!(*step(&mut app, 1).resource::<State<Screen>>(), Screen::Menu);
}

#[test]
fn leaving_a_state_ends_what_it_owns_even_while_that_waits() {
    let (mut app, entity) = app();
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    tweens(&mut app).play(rise(entity).while_in(Screen::Menu).on_end(note("tween")));
    tweens(&mut app).timer(millis(100)).while_in(Screen::Menu).start(note("never"));
    tweens(&mut app)
        .script()
        .while_in(Screen::Menu)
        .on_end(note("script"))
        .start(|s| async move { s.wait(secs(9.0)).await });
    step(&mut app, 16);
    for screen in [Screen::Level("cave".into()), Screen::Menu] {
        app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        step(&mut app, 16);
    }
    assert_eq!(
        (level(step(&mut app, 200), entity), log(&mut app), tweens(&mut app).len()),
        (16.0, "tween script".into(), 0)
    );
}

fn registry() -> Registry<World> {
    bevy_twixt::registry().prop("level", component!(Entity::PLACEHOLDER, Level.0))
}

/// Files are read on other threads.
fn wait_until(app: &mut App, is_done: impl Fn(&mut World) -> bool) {
    let done = (0..5000).any(|_| {
        step(app, 0);
        std::thread::sleep(millis(2).into());
        is_done(app.world_mut())
    });
    assert!(done);
}

#[test]
fn a_clip_plays_again_when_its_file_changes_but_not_when_that_is_bad() {
    let (files, path) = (Dir::default(), "pop.clip.ron");
    let write = |prop: &str, from: u8| {
        files.insert_asset_text(
            Path::new(path),
            &format!("\u{feff}(prop: {prop:?}, from: {from}, to: {}, time: \"1s\")\r\n", from + 10),
        );
    };
    let mut app = with_assets(&files);
    app.add_plugins(ClipPlugin::new(registry()));
    write("level", 10);
    let server = app.world().resource::<AssetServer>().clone();
    let entity = app.world_mut().spawn((Level(0.0), Animate::clip(server.load(path)))).id();
    wait_until(&mut app, |world| level(world, entity) == 10.0);

    write("level", 20);
    server.reload(path);
    wait_until(&mut app, |world| level(world, entity) == 20.0);

    write("levle", 30);
    server.reload(path);
    wait_until(&mut app, |world| {
        let mut failures = world.resource_mut::<Messages<AssetLoadFailedEvent<ClipAsset>>>();
        failures.drain().any(|failure| failure.error.to_string().contains("the nearest is `level`"))
    });
    let late = app.world_mut().spawn((Level(0.0), Animate::clip(server.get_handle(path).unwrap()))).id();
    assert_eq!(
        ([level(step(&mut app, 100), entity), level(app.world(), late)], tweens(&mut app).len()),
        ([21.0; 2], 2)
    );
}

#[test]
fn a_relative_clip_reloads_from_where_it_first_began_even_on_a_disabled_entity() {
    let (files, path) = (Dir::default(), "nudge.clip.json");
    let mut app = with_assets(&files);
    app.add_plugins(ClipPlugin::new(registry()));
    let server = app.world().resource::<AssetServer>().clone();
    let write = |by: u8| {
        let steps = format!(r#"{{ "prop": "level", "by": {by}, "time": "100ms" }}"#);
        files.insert_asset_text(Path::new(path), &format!(r#"{{ "sequence": [{steps}, {steps}] }}"#));
    };
    write(4);
    let entity = app.world_mut().spawn((Level(1.0), Disabled, Animate::clip(server.load(path)))).id();
    let mut last = AnimId::default();
    for (by, time, shown) in [(4, 250, 9.0), (6, 150, 10.0), (8, 250, 17.0)] {
        write(by);
        (by > 4).then(|| server.reload(path));
        wait_until(&mut app, |world| world.get::<Animate>(entity).unwrap().id() != last);
        last = app.world().get::<Animate>(entity).unwrap().id();
        assert_eq!([0, time].map(|ms| level(step(&mut app, ms), entity)), [1.0, shown]);
    }
}

#[test]
fn a_clip_takes_options_and_a_clock_and_gives_callbacks_its_entity() {
    let (files, path) = (Dir::default(), "pop.clip.ron");
    files.insert_asset_text(Path::new(path), r#"(prop: "level", to: 8, time: "100ms", on_complete: "despawn")"#);
    let mut app = with_assets(&files);
    app.add_plugins(ClipPlugin::new(registry()));
    app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Virtual>>().pause();
    let clip = Animate::clip(app.world().resource::<AssetServer>().load(path));
    let entity =
        app.world_mut().spawn((Level(0.0), clip.options(|clip, _| clip.delay(millis(50))).clock(Clock::ROOT))).id();
    wait_until(&mut app, |world| !world.resource::<Tweens>().is_empty());
    assert_eq!(level(step(&mut app, 100), entity), 4.0);
    assert!(step(&mut app, 50).get_entity(entity).is_err());
}

#[test]
fn what_an_entity_plays_is_saved_and_ends_with_its_new_self() {
    let (mut before, old) = app();
    before.world_mut().entity_mut(old).play(|_| wait(secs(9.0))).insert(Animate::new(rise));
    step(&mut before, 16);
    let save = serde_json::to_value(registry().save(&tweens(&mut before)).unwrap()).unwrap();

    let (mut after, _) = app();
    let new = after.world_mut().spawn(Level(16.0)).id();
    **tweens(&mut after) = registry().load(save).unwrap();
    tweens(&mut after).map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    assert_eq!((level(step(&mut after, 16), new), tweens(&mut after).len()), (32.0, 2));
    after.world_mut().despawn(new);
    assert!(step(&mut after, 0).resource::<Tweens>().is_empty());
}

#[test]
fn tweens_on_components_are_saved_and_mapped() {
    let (mut before, old) = app();
    tweens(&mut before).play(rise(old).clock(Tweens::FRAME).then_despawn(old).owned_by(old));
    step(&mut before, 16);
    let save = serde_json::to_value(registry().save(&tweens(&mut before)).unwrap()).unwrap();

    let (mut after, _) = app();
    let new = after.world_mut().spawn(Level(16.0)).id();
    **tweens(&mut after) = registry().load(save).unwrap();
    tweens(&mut after).map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    assert_eq!(level(step(&mut after, 16), new), 32.0);
    (0..10).for_each(|_| _ = step(&mut after, 250));
    assert!(after.world().get_entity(new).is_err());
}

#[test]
fn a_state_does_not_make_tags_meet() {
    let (mut app, first) = app();
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    for entity in [first, app.world_mut().spawn(Level(0.0)).id()] {
        app.world_mut().entity_mut(entity).play(|entity| rise(entity).tag("move").while_in(Screen::Menu));
    }
    let timer = tweens(&mut app).timer(secs(1.0)).tag("spawn").while_in(Screen::Menu).start(note("spawn"));
    step(&mut app, 16);
    assert_eq!((levels(&mut app), tweens(&mut app).tagged("spawn")), (vec![16.0; 2], timer));
}

#[test]
fn a_timer_can_be_started_beside_the_call_that_sets_its_state() {
    let (mut app, _) = app();
    let begin = |mut next: ResMut<NextState<Screen>>, mut tweens: ResMut<Tweens>| {
        next.set(Screen::Level("cave".into()));
        tweens.timer(millis(40)).while_in(Screen::Level("cave".into())).start(note("tick"));
    };
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    app.add_systems(Update, begin.run_if(run_once).before(TwixtSystems));
    (0..6).for_each(|_| _ = step(&mut app, 20));
    assert_eq!(log(&mut app), "tick tick");
}

#[test]
fn a_restart_ends_what_waits_in_a_queue() {
    let (mut app, _) = app();
    let enter = |mut commands: Commands| {
        commands.play(wait(millis(5)).then_call(note("line")).queue("talk").while_in(Screen::Menu))
    };
    tweens(&mut app).play(wait::<World>(millis(100)).queue("talk"));
    app.add_plugins(StatesPlugin).init_state::<Screen>().add_systems(OnEnter(Screen::Menu), enter);
    for _ in 0..3 {
        step(&mut app, 16);
        app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu);
    }
    (0..9).for_each(|_| _ = step(&mut app, 16));
    assert_eq!(log(&mut app), "line");
}

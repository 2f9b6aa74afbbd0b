//! UI, assets, states, clips and saves, on Bevy's real types.

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;

use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_twixt::prelude::*;
use bevy_twixt::twixt::{Registry, lerp};
use bevy_ui::prelude::*;
use support::*;

#[test]
fn lengths_blend_within_a_unit_and_jump_between_two() {
    let (mut app, _) = app();
    let entity = app.world_mut().spawn(Node { width: percent(20), ..Node::default() }).id();
    let length = millis(200);
    tweens(&mut app).play(all((
        component!(entity, Node.left).to(px(100), length),
        component!(entity, Node.width).by(percent(40), length),
        component!(entity, Node.padding).to(UiRect::axes(px(8), vh(4)), length),
        component!(entity, UiTransform.translation).to(Val2::percent(10, 20), length),
        component!(entity, Node.top).shake(px(9), length),
    )));
    let (node, moved) =
        (step(&mut app, 100).get::<Node>(entity).unwrap().clone(), app.world().get::<UiTransform>(entity).unwrap());
    assert_eq!(
        (node.left, node.width, node.padding, moved.translation),
        (px(50), percent(40), UiRect::axes(px(4), vh(2)), Val2::percent(5, 10))
    );
    assert!(
        matches!(node.top, Val::Px(_)) && matches!(step(&mut app, 100).get::<Node>(entity).unwrap().top, Val::Auto)
    );
    assert_eq!([0.4, 0.5].map(|t| lerp(px(10), percent(80), t)), [px(10), percent(80)]);

    for _ in 0..20 {
        tweens(&mut app).follow(component!(entity, Node.left).spring_to(percent(100), Spring::default()));
        step(&mut app, 100);
    }
    assert_eq!((app.world().get::<Node>(entity).unwrap().left, tweens(&mut app).len()), (percent(100), 0));
}

fn with_assets(files: &Dir) -> App {
    let (mut app, root) = (app().0, files.clone());
    app.register_asset_source(
        AssetSourceId::Default,
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() })),
    );
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));
    app
}

#[test]
fn an_asset_is_tweened_until_it_goes() {
    #[derive(Asset, TypePath)]
    struct Material {
        glow: f32,
    }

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
fn leaving_a_state_ends_what_it_owns_even_while_that_waits() {
    #[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
    enum Screen {
        #[default]
        Menu,
        Level(String),
    }

    let (mut app, entity) = app();
    app.add_plugins(StatesPlugin).init_state::<Screen>();
    tweens(&mut app).play(rise(entity).while_in(Screen::Menu).on_end(note("tween")));
    tweens(&mut app).timer(millis(100)).while_in(Screen::Menu).start(note("never"));
    tweens(&mut app)
        .script()
        .while_in(Screen::Menu)
        .on_end(note("script"))
        .start(|s| async move { s.wait(secs(9.0)).await });
    for screen in [Screen::Menu, Screen::Level("cave".into()), Screen::Menu] {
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

//! `Animate` in Bevy's scene notation.

use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_scene::ScenePlugin;
use bevy_scene::prelude::*;
use bevy_twixt::prelude::*;

use crate::support::*;

#[test]
fn each_spawn_of_a_scene_plays() {
    let double = |entity, world: &World| component!(entity, Level.0).by(level(world, entity), millis(32));
    let (mut app, _) = app();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), ScenePlugin));
    for _ in 0..2 {
        let scene = bsn! { Animate::new(rise) Level(0.0) Children [ Animate::with(double) Level(2.0) ] };
        app.world_mut().spawn_scene(scene).unwrap();
    }
    step(&mut app, 16);
    assert_eq!(levels(&mut app), [0.0, 3.0, 3.0, 16.0, 16.0]);
}

//! Catch the gems. The arrow keys move, P pauses, and Tab shows what is playing.

mod level;
mod menu;
mod panel;

use bevy::prelude::*;
use bevy_twixt::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Menu,
    Level,
}

fn main() -> AppExit {
    let any = Entity::PLACEHOLDER;
    let clip_names = bevy_twixt::registry()
        .prop("scale", component!(any, Transform.scale))
        .prop("rotation", component!(any, Transform.rotation));
    let window = Window { title: "Gems".into(), resolution: (720, 480).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((TwixtPlugin::default(), ClipPlugin::new(clip_names)))
        .init_state::<Screen>()
        .insert_resource(ClearColor(Color::srgb_u8(0x14, 0x15, 0x1f)))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_plugins((menu::plugin, level::plugin, panel::plugin))
        .run()
}

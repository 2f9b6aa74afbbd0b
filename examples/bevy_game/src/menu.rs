//! The title screen, and the panel that drops in while the game is paused.

use bevy::prelude::*;
use bevy_twixt::prelude::*;

use crate::Screen;

const PANEL: Color = Color::srgb(0.22, 0.23, 0.34);
const ACCENT: Color = Color::srgb(0.85, 0.45, 0.1);

#[derive(Component)]
struct PausePanel;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), spawn_title)
        .add_systems(OnEnter(Screen::Level), spawn_pause_panel)
        .add_systems(Update, (press_play, pause));
}

pub fn label(text: &str, size: f32) -> impl Bundle {
    (Text::new(text), TextFont::from_font_size(size))
}

fn slide_in(delay: Span) -> Animate {
    Animate::new(move |node| {
        let x = component!(node, UiTransform.translation.x);
        x.from_to(vw(-70), vw(0), millis(600)).ease(EaseFunction::BackOut.into()).delay(delay).prefill()
    })
}

fn spawn_title(mut commands: Commands) {
    let column = Node {
        margin: auto().all(),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(32),
        ..default()
    };
    let button = Node { padding: UiRect::axes(px(48), px(12)), ..default() };
    commands.spawn((
        DespawnOnExit(Screen::Menu),
        column,
        children![
            (label("GEMS", 72.0), slide_in(Span::ZERO)),
            (Button, button, BackgroundColor(PANEL), slide_in(millis(150)), children![label("Play", 32.0)]),
        ],
    ));
}

fn press_play(button: Single<(Entity, &Interaction)>, mut tweens: ResMut<Tweens>, mut next: ResMut<NextState<Screen>>) {
    let (button, &interaction) = *button;
    let (scale, fill) = if interaction == Interaction::None { (1.0, PANEL) } else { (1.15, ACCENT) };
    tweens.follow(component!(button, UiTransform.scale).spring_to(Vec2::splat(scale), Spring::new(millis(250), 0.4)));
    tweens.follow(component!(button, BackgroundColor.0).to(fill, millis(120)));
    if interaction == Interaction::Pressed {
        next.set(Screen::Level);
    }
}

fn spawn_pause_panel(mut commands: Commands) {
    let node = Node {
        top: percent(-30),
        margin: auto().horizontal(),
        align_self: AlignSelf::Start,
        padding: px(24).all(),
        ..default()
    };
    commands.spawn((
        DespawnOnExit(Screen::Level),
        PausePanel,
        node,
        BackgroundColor(ACCENT),
        children![label("Paused", 40.0)],
    ));
}

/// Pausing virtual time stops the level's tweens, timers and script. The panel is on real time.
fn pause(
    panel: Single<Entity, With<PausePanel>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<Time<Virtual>>,
    mut tweens: ResMut<Tweens>,
) {
    if keys.just_pressed(KeyCode::KeyP) {
        time.toggle();
    }
    let top = percent(if time.is_paused() { 35 } else { -30 });
    tweens.follow(component!(*panel, Node.top).to(top, millis(500)).ease(Easing::OutBounce).clock(Clock::ROOT));
}

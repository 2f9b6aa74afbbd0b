//! The game: a scripted intro, and then gems that fall until three are missed.

use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;
use bevy_twixt::prelude::*;

use crate::Screen;
use crate::menu::label;

const FLOOR: f32 = -190.0;
const TEAL: Color = Color::srgb(0.22, 0.85, 0.75);
const PINK: Color = Color::srgb(1.0, 0.4, 0.5);

#[derive(Component)]
struct Paddle;

#[derive(Component)]
struct ScoreText;

#[derive(Resource, Default)]
struct Score {
    points: u32,
    shown: u32,
    misses: u32,
}

/// Where a gem has landed, and in what colour to show that.
#[derive(Event)]
struct Splash(Vec3, Color);

pub fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .add_systems(OnEnter(Screen::Level), begin)
        .add_systems(Update, (steer, show_score))
        .add_observer(splash);
}

fn begin(mut commands: Commands, mut tweens: ResMut<Tweens>, mut score: ResMut<Score>) {
    *score = Score::default();
    let level = DespawnOnExit(Screen::Level);
    let rise = |paddle| component!(paddle, Transform.translation.y).to(FLOOR - 24.0, millis(600)).ease(Easing::OutBack);
    let looks = (Sprite::from_color(Color::WHITE, vec2(150.0, 18.0)), Transform::from_xyz(0.0, -300.0, 1.0));
    commands.spawn((level.clone(), Paddle, looks, Animate::new(rise)));
    commands.spawn((level.clone(), ScoreText, label("", 28.0), Node { margin: px(12).all(), ..default() }));
    let banner = commands.spawn((level, Text2d::default(), TextFont::from_font_size(64.0))).id();
    tweens.script().owned_by(banner).start(move |s| story(s, banner));
}

fn announce(banner: Entity, words: &str) -> Anim<World> {
    let pop =
        component!(banner, Transform.scale).from_to(Vec3::splat(2.0), Vec3::ONE, millis(300)).ease(Easing::OutBack);
    let fade = component!(banner, TextColor.0.alpha()).from_to(1.0, 0.0, millis(800)).ease(Easing::InCubic);
    all((component!(banner, Text2d.0).set(words.into()), pop, fade))
}

async fn story(s: Script<World>, banner: Entity) {
    s.play(announce(banner, "Ready").then(announce(banner, "Catch!"))).await;
    let gems = s.call(|_, cx| cx.timer(millis(700)).immediately().while_in(Screen::Level).run(drop_gem)).await;
    s.until(|world| world.resource::<Score>().misses >= 3).await;
    s.call(move |_, cx| cx.stop(gems)).await;
    s.play(announce(banner, "Game over")).await;
    s.run(|mut next: ResMut<NextState<Screen>>| next.set(Screen::Menu)).await;
}

fn drop_gem(mut commands: Commands, assets: Res<AssetServer>, mut angle: Local<f32>) {
    let place = Transform::from_xyz(220.0 * angle.sin(), 200.0, 0.0).with_scale(Vec3::ZERO);
    *angle += 0.9;
    let looks = (Sprite::from_color(TEAL, Vec2::splat(30.0)), Animate::clip(assets.load("gem.clip.ron")));
    commands
        .spawn((DespawnOnExit(Screen::Level), place, looks))
        .play(|gem| component!(gem, Transform.translation.y).to(FLOOR, secs(2.2)).ease(Easing::InQuad))
        .observe(land);
}

fn land(
    ended: On<AnimEnded>,
    places: Query<&Transform>,
    paddle: Single<(Entity, &Transform), With<Paddle>>,
    camera: Single<Entity, With<Camera2d>>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) -> Result {
    // The clip ends too, when its file is edited.
    if ended.status != Status::Completed {
        return Ok(());
    }
    let place = places.get(ended.entity)?.translation;
    let is_caught = (place.x - paddle.1.translation.x).abs() < 90.0;
    if is_caught {
        score.points += 100;
        commands.entity(paddle.0).play(|it| component!(it, Transform.scale).punch(vec3(0.2, -0.5, 0.0), millis(400)));
    } else {
        score.misses += 1;
        let jolt = |it| component!(it, Transform.translation).shake(vec3(10.0, 10.0, 0.0), millis(400));
        commands.entity(*camera).play(|it| jolt(it).seed(score.misses));
    }
    commands.trigger(Splash(place, if is_caught { TEAL } else { PINK }));
    commands.entity(ended.entity).despawn();
    Ok(())
}

/// A ring that grows while its own material fades.
fn splash(
    splash: On<Splash>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    let Splash(place, color) = *splash;
    let material = materials.add(ColorMaterial { color, alpha_mode: AlphaMode2d::Blend, ..default() });
    let fade = asset!(&material, ColorMaterial.color.alpha()).to(0.0, millis(900));
    let ring = (Mesh2d(meshes.add(Annulus::new(14.0, 17.0))), MeshMaterial2d(material));
    commands.spawn((ring, Transform::from_translation(place))).play(|ring| {
        let grow = component!(ring, Transform.scale).to(Vec3::splat(5.0), millis(900)).ease(Easing::OutCubic);
        grow.with(fade).then_despawn(ring)
    });
}

fn steer(mut paddle: Single<&mut Transform, With<Paddle>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let way = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    paddle.translation.x = (paddle.translation.x + way * 500.0 * time.delta_secs()).clamp(-285.0, 285.0);
}

fn show_score(mut text: Single<&mut Text, With<ScoreText>>, score: Res<Score>, mut tweens: ResMut<Tweens>) {
    tweens.follow(resource!(Score.shown).to(score.points, millis(500)));
    text.0 = format!("{:04}   Missed {}", score.shown, score.misses);
}

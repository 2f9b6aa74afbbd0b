//! The game: a scripted intro, and then gems that fall until three are missed.

use bevy::prelude::*;
use bevy_twixt::prelude::*;

use crate::Screen;
use crate::menu::label;

const FLOOR: f32 = -190.0;
const TEAL: Color = Color::srgb(0.22, 0.85, 0.75);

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

#[derive(EntityEvent, Clone)]
struct Landed(Entity);

pub fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .add_systems(OnEnter(Screen::Level), begin)
        .add_systems(Update, (steer, show_score).before(TwixtSystems))
        .add_observer(land);
}

fn begin(mut commands: Commands, mut tweens: ResMut<Tweens>, mut score: ResMut<Score>) {
    *score = Score::default();
    let level = DespawnOnExit(Screen::Level);
    let paddle = commands
        .spawn((
            level.clone(),
            Paddle,
            Sprite::from_color(Color::WHITE, vec2(150.0, 18.0)),
            Transform::from_xyz(0.0, -300.0, 1.0),
        ))
        .id();
    let banner = commands.spawn((level.clone(), Text2d::default(), TextFont::from_font_size(64.0))).id();
    commands.spawn((level, ScoreText, label("", 28.0), Node { margin: px(12).all(), ..default() }));
    tweens.script().while_in(Screen::Level).start(move |s| story(s, paddle, banner));
}

async fn announce(s: &Script<World>, banner: Entity, words: &str) {
    let pop =
        component!(banner, Transform.scale).from_to(Vec3::splat(2.0), Vec3::ONE, millis(300)).ease(Easing::OutBack);
    let fade = component!(banner, TextColor.0.alpha()).from_to(1.0, 0.0, millis(800)).ease(Easing::InCubic);
    s.play(all((component!(banner, Text2d.0).set(words.into()), pop, fade))).await;
}

async fn story(s: Script<World>, paddle: Entity, banner: Entity) {
    s.play(component!(paddle, Transform.translation.y).to(FLOOR - 24.0, millis(600)).ease(Easing::OutBack)).await;
    for words in ["Ready", "Catch!"] {
        announce(&s, banner, words).await;
    }
    let gems = s.call(|_, cx| cx.timer(millis(700)).immediately().while_in(Screen::Level).start(drop_gem)).await;
    s.until(|world| world.resource::<Score>().misses >= 3).await;
    s.call(move |_, cx| cx.stop(gems)).await;
    announce(&s, banner, "Game over").await;
    s.call(|world, _| world.resource_mut::<NextState<Screen>>().set(Screen::Menu)).await;
}

fn drop_gem(world: &mut World, cx: &mut Cx<World>) {
    let (x, clip) = (220.0 * (cx.count() as f32 * 0.9 - 0.9).sin(), world.load_asset("gem.clip.ron"));
    let looks =
        (Sprite::from_color(TEAL, Vec2::splat(30.0)), Transform::from_xyz(x, 200.0, 0.0).with_scale(Vec3::ZERO));
    let gem = world.spawn((DespawnOnExit(Screen::Level), looks, Animate::clip(clip))).id();
    let fall = component!(gem, Transform.translation.y).to(FLOOR, secs(2.2)).ease(Easing::InQuad);
    cx.play(fall.trigger(Landed(gem)).then_despawn(gem).owned_by(gem));
}

#[expect(clippy::too_many_arguments, reason = "it is a system")]
fn land(
    landed: On<Landed>,
    places: Query<&Transform>,
    paddle: Single<(Entity, &Transform), With<Paddle>>,
    camera: Single<Entity, With<Camera2d>>,
    mut score: ResMut<Score>,
    mut tweens: ResMut<Tweens>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) -> Result {
    let place = places.get(landed.0)?.translation;
    let is_caught = (place.x - paddle.1.translation.x).abs() < 90.0;
    if is_caught {
        score.points += 100;
        tweens.play(component!(paddle.0, Transform.scale).punch(vec3(0.2, -0.5, 0.0), millis(400)));
    } else {
        score.misses += 1;
        tweens.play(
            component!(*camera, Transform.translation).shake(vec3(10.0, 10.0, 0.0), millis(400)).seed(score.misses),
        );
    }

    // A ring that grows while its own material fades.
    let material = materials.add(ColorMaterial {
        alpha_mode: bevy::sprite_render::AlphaMode2d::Blend,
        ..ColorMaterial::from_color(if is_caught { TEAL } else { Color::srgb(1.0, 0.4, 0.5) })
    });
    let fade = asset!(&material, ColorMaterial.color.alpha()).to(0.0, millis(900));
    let ripple = move |ring| {
        component!(ring, Transform.scale)
            .to(Vec3::splat(5.0), millis(900))
            .ease(Easing::OutCubic)
            .with(fade)
            .then_despawn(ring)
    };
    commands.spawn((
        Mesh2d(meshes.add(Annulus::new(14.0, 17.0))),
        MeshMaterial2d(material),
        Transform::from_translation(place),
        Animate::new(ripple),
    ));
    Ok(())
}

fn steer(mut paddle: Single<&mut Transform, With<Paddle>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let way = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    paddle.translation.x = (paddle.translation.x + way * 500.0 * time.delta_secs()).clamp(-285.0, 285.0);
}

fn show_score(mut text: Single<&mut Text, With<ScoreText>>, score: Res<Score>, mut tweens: ResMut<Tweens>) {
    tweens.follow(resource!(Score.shown).to(score.points, millis(500)));
    text.0 = format!("{:04}   Missed {}", score.shown, score.misses);
}

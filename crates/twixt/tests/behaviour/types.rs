//! Every motion on every kind of value does what it does on an `f32`, at any frame rate.

use std::f32::consts::TAU;

use glam032::{DQuat, IVec3, Quat, Vec2, Vec3};
use twixt::prelude::*;
use twixt::{Data, Degrees, Lerp, LinearRgb, Oklab, Radians, Srgb};

use crate::agreement::{Subject, agrees_with_f32};

#[derive(Clone, Lerp)]
struct Pose {
    rot: Quat,
    pos: Vec3,
}

#[derive(Clone, Lerp)]
struct Sprite {
    tint: Srgb,
    pose: Pose,
    #[lerp(snap)]
    name: &'static str,
    size: [i16; 3],
}

const AXIS: Vec3 = Vec3::new(0.48, 0.6, 0.64);

fn turn(degrees: f32) -> Quat {
    Quat::from_axis_angle(AXIS, degrees.to_radians())
}

fn degrees(turn: Quat) -> f32 {
    2.0 * turn.xyz().dot(AXIS).atan2(turn.w).to_degrees()
}

fn pose(x: f32) -> Pose {
    Pose { rot: turn(x), pos: Vec3::splat(x) }
}

/// For a type that is its own change: `make(a)` plus `make(b)` is `make(a + b)`.
fn check<T: Lerp + Data>(tolerance: f32, make: fn(f32) -> T, read: fn(&T) -> Vec<f32>) {
    agrees_with_f32(Subject { make, change: Some(make), read, tolerance });
}

#[test]
fn numbers_agree() {
    check(1e-3, f64::from, |&x| vec![x as f32]);
    check(1e-3, |x| fixed::types::I16F16::from_num(x), |x| vec![x.to_num()]);
    check(1e-3, |x| (Vec2::splat(x), kurbo::Point::new(x.into(), 0.0)), |x| vec![x.0.y, x.1.x as f32]);
    check(1e-3, Degrees, |x| vec![x.0]);
    check(1e-2, |x| Radians(x.to_radians()), |x| vec![x.0.to_degrees()]);
    check(1e-3, |x| secs(f64::from(x)), |x| vec![x.as_secs_f32()]);
}

#[test]
fn integers_agree_but_for_rounding() {
    check(1.01, |x| [x.round() as i32; 16], |x| x.map(|x| x as f32).into());
    check(1.01, |x| IVec3::splat(x.round() as i32), |x| x.as_vec3().to_array().into());
}

#[test]
fn rotations_agree() {
    check(0.01, turn, |&x| vec![degrees(x)]);
    check(0.01, |x| turn(x).as_dquat(), |x: &DQuat| vec![degrees(x.as_quat())]);
    check(0.01, |x| mint::Quaternion::from(turn(x).to_array()), |&x| vec![degrees(Quat::from_array(x.into()))]);
    let about_z = |x: f32| glam033::Quat::from_rotation_z(x.to_radians());
    check(0.01, about_z, |x| vec![2.0 * x.z.atan2(x.w).to_degrees()]);
}

fn grey(x: f32) -> [f32; 4] {
    [0.3 + x / 400.0, 0.3 + x / 400.0, 0.3 + x / 400.0, 1.0]
}

/// The grey that has this much of the light of white.
fn lit(light: f32) -> [f32; 4] {
    color::AlphaColor::<color::LinearSrgb>::new([light, light, light, 1.0]).convert::<color::Srgb>().components
}

fn light(grey: [f32; 4]) -> f32 {
    color::AlphaColor::<color::Srgb>::new(grey).convert::<color::LinearSrgb>().components[1]
}

#[test]
fn colours_agree_in_their_own_spaces() {
    fn colour<T: Lerp + Data>(make: fn(f32) -> T, read: fn(&T) -> Vec<f32>) {
        agrees_with_f32(Subject { make, change: None, read, tolerance: 0.1 });
    }
    colour(|x| Srgb(grey(x)), |x| vec![(x.0[0] - 0.3) * 400.0]);
    colour(|x| Srgb([1.0, 0.5, 0.0, grey(x)[0]]), |x| vec![(x.0[3] - 0.3) * 400.0]);
    colour(|x| LinearRgb(lit(grey(x)[0])), |x| vec![(light(x.0) - 0.3) * 400.0]);
    colour(|x| Oklab(lit(grey(x)[0].powi(3))), |x| vec![(light(x.0).cbrt() - 0.3) * 400.0]);
    let hue = |x: f32| color::AlphaColor::<color::Oklch>::new([0.5, 0.1, (x + 330.0) % 360.0, 1.0]);
    colour(hue, |x| vec![(x.components[2] + 150.0).rem_euclid(360.0) - 120.0]);
    colour(|x| color::OpaqueColor::<color::Lab>::new([x, 0.0, 0.0]), |x| vec![x.components[0]]);
}

#[test]
fn structs_that_mix_them_agree() {
    check(0.01, pose, |x| vec![degrees(x.rot), x.pos.y]);
    let make = |x: f32| Sprite { tint: Srgb(grey(x)), pose: pose(x), name: "hen", size: [x.round() as i16; 3] };
    let read = |x: &Sprite| vec![(x.tint.0[0] - 0.3) * 400.0, degrees(x.pose.rot), x.pose.pos.x, x.size[2].into()];
    agrees_with_f32(Subject { make, change: None, read, tolerance: 1.01 });
}

#[test]
fn a_chase_arrives_though_a_view_or_a_setter_rounds() {
    let (mut game, mut anim) = (([0_u8, 0, 0, 255], 0_i32), Animator::new());
    type Game = ([u8; 4], i32);
    let pixels = Prop::get_set("x", |game: &Game| game.1 as f32, |game, x| game.1 = x.round() as i32);
    for _ in 0..480 {
        anim.play(prop!(Game.0 as Oklab).spring_to([200, 100, 50, 255].into(), Spring::new(millis(400), 0.0)));
        anim.play(pixels.spring_to(100.0, Spring::new(millis(400), 0.0)));
        anim.update(&mut game, Span::frames_at(1, 240));
    }
    assert_eq!(game, ([200, 100, 50, 255], 100));
}

#[test]
fn a_rotation_keeps_its_velocity_when_the_axis_changes() {
    let mut tween = Tween::spring(Quat::IDENTITY, Quat::from_rotation_x(1.5), Spring::new(millis(400), 0.5));
    for goal in [Quat::from_rotation_y(-1.0), Quat::from_rotation_z(1.2), Quat::from_rotation_x(-0.5)] {
        let (before, now) = (tween.update(millis(79)), tween.update(millis(1) / 10));
        tween.retarget(goal);
        let rates = [now * before.inverse(), tween.update(millis(1) / 10) * now.inverse()].map(|turn| turn.xyz() * 2e4);
        assert!(rates[0].distance(rates[1]) < 0.03 * rates[0].length(), "{rates:?}");
    }
}

#[test]
fn a_type_with_only_lerp_still_springs_and_overshoots() {
    #[derive(Clone, Debug, PartialEq)]
    struct Opaque(f32);
    impl Lerp for Opaque {
        fn lerp(from: &Self, to: &Self, t: f32) -> Self {
            Self(from.0 + (to.0 - from.0) * t)
        }
    }
    let mut spring = Tween::spring(Opaque(0.0), Opaque(100.0), Spring::new(millis(400), 0.0));
    let mut glide = Tween::new(Opaque(0.0), Opaque(100.0), secs(1.0)).ease(Easing::OutBack);
    let (mut plain_spring, mut plain_glide) = (spring.clone(), glide.clone());
    for _ in 0..50 {
        assert!(spring.retarget(Opaque(100.0)) && glide.retarget(Opaque(100.0)));
        assert!((spring.update(frames(1)).0 - plain_spring.update(frames(1)).0).abs() < 0.01);
        assert!((glide.update(frames(1)).0 - plain_glide.update(frames(1)).0).abs() < 0.01);
    }
}

#[test]
fn a_half_turn_goes_the_way_that_its_sign_says() {
    for (start, sign) in (0..200).map(|step| (step as f32 * 0.37 - 37.0, [1.0, -1.0][step % 2])) {
        let (mut game, mut anim) = ((start, start, Quat::from_rotation_z(start)), Animator::new());
        type Game = (f32, f32, Quat);
        anim.play(prop!(Game.0 as Radians).by(Radians(sign * TAU / 2.0), secs(1.0)));
        anim.play(prop!(Game.1 as Degrees).by(Degrees(sign * 180.0), secs(1.0)));
        anim.play(prop!(Game.2).by(Quat::from_rotation_z(sign * TAU / 2.0), secs(1.0)));
        anim.update(&mut game, millis(500));
        assert!(
            (game.0 - start - sign * TAU / 4.0).abs() < 1e-4 && (game.1 - start - sign * 90.0).abs() < 1e-4,
            "{start}"
        );
        assert!(game.2.abs_diff_eq(Quat::from_rotation_z(start + sign * TAU / 4.0), 1e-4), "{start}");
    }
}

#[test]
fn relative_moves_do_not_wear_a_value_out() {
    let (mut turn, mut tint) = (Quat::IDENTITY, color::AlphaColor::<color::Srgb>::new([0.0, 0.0, 0.0, 1.0]));
    for _ in 0..100_000 {
        turn = Lerp::plus(&turn, &Quat::from_xyzw(0.1, 0.2, 0.3, 0.927_362));
        tint = Lerp::plus(&tint, &color::AlphaColor::BLACK);
    }
    assert!((turn.length() - 1.0).abs() < 1e-6 && tint.components[3] == 1.0, "{turn} {tint:?}");
}

#[test]
fn a_jolt_on_a_struct_leaves_nothing_behind_but_what_the_game_set() {
    let (mut game, mut anim) = (pose(33.0), Animator::new());
    anim.play(prop!(Pose).shake(pose(10.0), millis(300)));
    anim.play(prop!(Pose).punch(pose(20.0), millis(200)));
    anim.update(&mut game, millis(20));
    assert!(degrees(game.rot) > 40.0);
    game.pos.x = 7.0;
    (0..30).for_each(|_| _ = anim.update(&mut game, millis(11)));
    assert_eq!((game.rot, game.pos), (turn(33.0), Vec3::new(7.0, 33.0, 33.0)));
}

#[test]
fn a_colour_that_overshoots_toward_clear_stays_near_its_goal() {
    let [red, blue] = [[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.1]].map(color::AlphaColor::<color::Srgb>::new);
    for (from, to, easing) in
        [(red, blue, Easing::OutBack), (blue, red, Easing::InBack), (red, blue, Easing::OutElastic)]
    {
        let mut tween = Tween::new(from, to, secs(1.0)).ease(easing);
        let reach = if easing == Easing::OutElastic { 0.5 } else { 0.13 };
        assert!(
            (0..1000).flat_map(|_| tween.update(millis(1)).components).all(|c| (-reach..=1.0 + reach).contains(&c))
        );
    }
}

#[test]
fn a_start_that_is_not_finite_is_at_the_goal_at_once() {
    for wild in [f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
        let (mut game, mut anim) = (([wild, 0.0], [wild; 3], Quat::from_array([wild; 4])), Animator::new());
        type Game = ([f32; 2], [f32; 3], Quat);
        anim.play(prop!(Game.0).to([5.0, 8.0], secs(1.0)));
        anim.play(prop!(Game.1[0]).to(5.0, secs(1.0)));
        anim.play(prop!(Game.1[1]).keys([(secs(1.0), 5.0)]));
        anim.play(prop!(Game.1[2]).spline([5.0], secs(1.0)));
        anim.play(prop!(Game.2).to(Quat::IDENTITY, secs(1.0)));
        anim.update(&mut game, millis(250));
        assert_eq!(game, ([5.0, 2.0], [5.0; 3], Quat::IDENTITY));
        assert_eq!(Tween::new(wild, 5.0, secs(1.0)).update(millis(250)), 5.0);
    }
    assert_eq!(Tween::new(f32::INFINITY, f32::INFINITY, secs(1.0)).update(millis(250)), f32::INFINITY);
}

#[test]
fn oklab_is_the_color_crates() {
    let ours = twixt::lerp(Oklab([0.9, 0.2, 0.1, 1.0]), Oklab([0.1, 0.4, 0.8, 1.0]), 0.37).0;
    let [from, to] = [[0.9, 0.2, 0.1, 1.0], [0.1, 0.4, 0.8, 1.0]]
        .map(|end| color::AlphaColor::<color::Srgb>::new(end).convert::<color::Oklab>());
    let theirs = from.lerp_rect(to, 0.37).convert::<color::Srgb>().components;
    assert!(ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-5));
}

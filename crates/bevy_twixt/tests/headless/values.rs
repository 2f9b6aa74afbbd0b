//! Bevy's own types move as an `f32` does.

#[path = "../../../twixt/tests/support/agreement.rs"]
mod agreement;

use agreement::{Subject, agrees_with_f32};
use bevy_color::{Alpha, Color, ColorToComponents, Hsla, Hue, LinearRgba, Oklaba, Oklcha, Srgba};
use bevy_math::{Dir2, Dir3, Quat, Rect, Rot2, URect, Vec2, Vec3};
use bevy_transform::components::Transform;
use twixt::prelude::*;
use twixt::{Data, Lerp, Radians, lerp};

#[test]
fn transforms_and_rotations_agree_with_a_number() {
    fn place(x: f32) -> Transform {
        Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(x.to_radians()))
    }
    let read = |it: &Transform| vec![it.translation.x, 2.0 * it.rotation.y.atan2(it.rotation.w).to_degrees()];
    agrees_with_f32(Subject { make: place, change: Some(place), read, tolerance: 0.02 });
    let scaled = |x: f32| Transform::from_scale(Vec3::splat(x));
    agrees_with_f32(Subject { make: scaled, change: None, read: |it| vec![it.scale.z], tolerance: 0.02 });
    let read = |it: &Rot2| vec![it.as_degrees()];
    agrees_with_f32(Subject { make: Rot2::degrees, change: Some(Rot2::degrees), read, tolerance: 0.02 });
}

#[test]
fn colours_agree_with_a_number() {
    fn colour<T: Lerp + Data>(make: fn(f32) -> T, read: fn(&T) -> Vec<f32>) {
        agrees_with_f32(Subject { make, change: None, read, tolerance: 0.05 });
    }
    colour(|x| Srgba::rgb(x / 100.0, 0.0, 0.0), |it| vec![it.red * 100.0]);
    colour(|x| LinearRgba::rgb(0.0, x / 100.0, 0.0), |it| vec![it.green * 100.0]);
    colour(|x| Oklaba::lab(0.5, 0.0, x / 100.0), |it| vec![it.b * 100.0]);
    colour(|x| Hsla::hsl((x + 330.0) % 360.0, 1.0, 0.5), |it| vec![(it.hue + 150.0) % 360.0 - 120.0]);
    colour(|x| Color::from(Oklcha::lch(0.5, 0.1, x + 100.0)), |it| vec![Oklcha::from(*it).hue() - 100.0]);
    colour(|x| Color::WHITE.with_alpha(0.3 + x / 400.0), |it| vec![(it.alpha() - 0.3) * 400.0]);
}

#[test]
fn a_colour_that_overshoots_toward_clear_stays_near_its_goal() {
    let mut tween = Tween::new(Srgba::RED, Srgba::BLUE.with_alpha(0.1), secs(1.0)).ease(Easing::OutBack);
    assert!((0..100).flat_map(|_| tween.update(millis(10)).to_f32_array()).all(|c| (-0.13..=1.13).contains(&c)));
}

#[test]
fn a_flat_rotation_turns_as_it_is_told_and_stays_one() {
    for (start, sign) in (0..200).map(|step| (Rot2::radians(step as f32 * 0.37), [1.0, -1.0][step % 2])) {
        let half_way = lerp(start, Lerp::plus(&start, &Rot2::degrees(sign * 180.0)), 0.5);
        assert!((start.angle_to(half_way).to_degrees() - sign * 90.0).abs() < 0.01, "{start:?}");
    }
    let worn = (0..100_000).fold(Rot2::IDENTITY, |turned, _| Lerp::plus(&turned, &Rot2::radians(0.1)));
    assert!((worn.length() - 1.0).abs() < 1e-6);
    let spun = Tween::spin(Rot2::IDENTITY, Radians(10.0), secs(1.0)).update(millis(700));
    assert!(spun.angle_to(Rot2::radians(7.0)).abs() < 1e-5);
}

#[test]
fn a_glow_fades_evenly_whatever_its_alpha() {
    let glow = LinearRgba::RED * 10.0;
    assert_eq!([lerp(glow, LinearRgba::BLACK, 0.1).red, lerp(LinearRgba::BLACK, glow, 0.25).red], [9.0, 2.5]);
    assert_eq!(lerp(Color::from(glow), Color::BLACK, 0.5), Color::linear_rgba(5.0, 0.0, 0.0, 5.5));
}

#[test]
fn rectangles_blend_by_their_corners() {
    assert_eq!(
        lerp(Rect::new(0.0, 0.0, 4.0, 4.0), Rect::new(8.0, 4.0, 16.0, 8.0), 0.25),
        Rect::new(2.0, 1.0, 7.0, 5.0)
    );
    assert_eq!(lerp(URect::new(0, 0, 4, 4), URect::new(8, 4, 16, 8), 0.5), URect::new(4, 2, 10, 6));
}

#[test]
fn directions_turn_at_an_even_speed_and_stay_a_unit_long() {
    let (sin, cos) = (0.5, 0.75_f32.sqrt());
    assert!(lerp(Dir2::X, Dir2::NEG_Y, 1.0 / 3.0).abs_diff_eq(Vec2::new(cos, -sin), 1e-6));
    assert!(lerp(Dir3::Y, Dir3::Z, 1.0 / 3.0).abs_diff_eq(Vec3::new(0.0, cos, sin), 1e-6));
    assert!(lerp(Dir3::Y, Dir3::Z, 2.0).abs_diff_eq(Vec3::NEG_Y, 1e-6));
    let (flat, round) = (lerp(Dir2::X, Dir2::NEG_X, 0.5), lerp(Dir3::X, Dir3::NEG_X, 0.5));
    assert!(flat.x.abs() < 1e-6 && round.x.abs() < 1e-6 && round.is_normalized());
    assert_eq!([f32::NAN, 0.5].map(|t| lerp(Dir3::X, Dir3::X, t)), [Dir3::X; 2]);
}

//! Splines, paths, headings and spins.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam032::{Quat, Vec2, Vec3};
use twixt::prelude::*;
use twixt::{Degrees, Radians};

use crate::support::*;

#[test]
fn a_spline_never_doubles_back() {
    fn turns(way: &[f32]) -> usize {
        let mut rises: Vec<bool> = way
            .windows(2)
            .map(|step| step[1] - step[0])
            .filter(|step| step.abs() > 1e-4)
            .map(|step| step > 0.0)
            .collect();
        rises.dedup();
        rises.len()
    }
    let mut random = fastrand::Rng::with_seed(8);
    let others = (0..200).map(|_| [(); 4].map(|()| random.f32() * [1.0, 100.0][random.usize(..2)]));
    for points in others.chain([[0.0, 100.0, 101.0, 200.0], [0.0, 100.0, 100.0, 200.0]]) {
        let mut tween = Tween::spline(points[0], &points[1..], millis(300));
        let way: Vec<f32> = (0..=300).map(|ms| tween.update(millis(i64::from(ms > 0)))).collect();
        assert!(turns(&way) <= turns(&points), "{points:?}");
    }
}

#[test]
fn a_closed_spline_comes_round_with_no_corner() {
    let square = [Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    // Naming the start again at the end changes nothing.
    for points in [&square[..3], &square] {
        let mut plain = Tween::spline(Vec2::ZERO, points, secs(1.0)).closed().forever();
        let (mut pos, mut anim) = (Vec2::ZERO, Animator::new());
        anim.play(prop!(Vec2).spline(points.iter().copied(), secs(1.0)).closed().forever());
        let [before, start, after, corner] = [999, 1, 1, 249].map(|ms| {
            anim.update(&mut pos, millis(ms));
            assert_eq!(plain.update(millis(ms)), pos);
            pos
        });
        assert!((start, corner) == (Vec2::ZERO, Vec2::X) && (before + after).length() < 0.05 * after.length());
    }
}

#[test]
fn an_overshoot_goes_on_along_the_tangent_or_round_a_closed_path() {
    let at = |path: &str, easing: Easing, ms: i64| {
        Tween::along(Vec2::ZERO, &kurbo::BezPath::from_svg(path).unwrap(), secs(1.0)).ease(easing).update(millis(ms))
    };
    assert!(at("M0 0 L100 0", Easing::OutBack, 580).abs_diff_eq(Vec2::new(110.0, 0.0), 0.01));
    assert!(at("M0 0 L0 0 L0 50 L50 50", Easing::InBack, 420).abs_diff_eq(Vec2::new(0.0, -10.0), 0.01));
    assert!(at("M0 0 H25 V25 H0 Z", Easing::OutBack, 580).abs_diff_eq(Vec2::new(10.0, 0.0), 0.01));
    assert!(at("M0 0 H25 V25 H0 Z", Easing::InBack, 420).abs_diff_eq(Vec2::new(0.0, 10.0), 0.01));
}

#[test]
fn a_heading_faces_the_way_along_a_path() {
    let circle = kurbo::Circle::new((0.0, 0.0), 100.0);
    let (mut game, mut anim) = ((0.0, 0.0, Quat::IDENTITY), Animator::new());
    type Ship = (f32, f32, Quat);
    anim.play(prop!(Ship.0).heading_along(&circle, secs(1.0)));
    anim.play(prop!(Ship.1 as Degrees).heading_along(&circle, secs(1.0)));
    anim.play(prop!(Ship.2).heading_along(&circle, secs(1.0)));
    let mut plain = Tween::heading_along(Radians(0.0), &circle, secs(1.0));
    for tenth in 0..=10 {
        let step = millis(100 * i64::from(tenth > 0));
        anim.update(&mut game, step);
        let facings = [game.0, game.1.to_radians(), plain.update(step).0].map(Vec2::from_angle);
        let tangent = Vec2::from_angle(tenth as f32 * TAU / 10.0 + FRAC_PI_2);
        assert!(facings.iter().chain([&(game.2 * Vec3::X).truncate()]).all(|facing| facing.distance(tangent) < 0.005));
    }
    let nowhere = kurbo::Line::new((1.0, 1.0), (1.0, 1.0));
    assert_eq!(Tween::heading_along(3.0, &nowhere, secs(1.0)).update(millis(100)), 3.0);
}

#[test]
fn a_spin_turns_as_far_as_it_is_written() {
    let spin = Tween::spin(Degrees(10.0), Degrees(-720.0), secs(1.0));
    for (mut tween, expected) in [
        (spin, [-530.0, -710.0, -710.0]),
        (spin.times(2), [-530.0, -1070.0, -1430.0]),
        (spin.yoyo().times(3), [-530.0, -350.0, -170.0]),
    ] {
        assert_eq!([(); 3].map(|()| tween.update(millis(750)).0), expected);
    }
    let (mut coin, mut anim) = (Quat::from_rotation_x(1.0), Animator::new());
    anim.play(prop!(Quat).spin(Vec3::Y * TAU * 1.5, secs(1.0)));
    anim.update(&mut coin, millis(500));
    assert!(coin.abs_diff_eq(Quat::from_rotation_y(TAU * 0.75) * Quat::from_rotation_x(1.0), 1e-6));
    assert_eq!(Tween::spin(1.0_f32, f32::NAN, secs(1.0)).update(millis(500)), 1.0);
}

#[test]
fn an_endless_spin_is_as_even_after_a_month() {
    let (mut rig, _) = Rig::playing(prop!(Game.x as Degrees).spin(Degrees(100.0), secs(1.0)).forever());
    for wait in [0, 900, 230_000, 2_592_000_000] {
        let mut last = rig.step(wait).x;
        for _ in 0..100 {
            let now = rig.step(10).x;
            assert!(((now - std::mem::replace(&mut last, now)).rem_euclid(360.0) - 1.0).abs() < 0.01, "{now}");
        }
    }
}

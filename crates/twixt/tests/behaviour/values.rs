//! What can be blended.

use crate::support::assert_near;
use twixt::prelude::*;
use twixt::{
    LinearRgb, Oklab, Radians, Srgb, inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, remap, remap_clamped,
};

#[test]
fn wide_integers_keep_every_bit() {
    assert_eq!(lerp(u64::MAX - 10, u64::MAX, 0.5), u64::MAX - 5);
    assert_eq!(lerp(i64::MIN, i64::MAX - 1, 0.5), -1);
    assert_eq!(lerp(0, u128::MAX - 3, 0.25), u128::MAX / 4);
    assert_eq!(lerp(16_777_217_i32, 16_777_221, 0.5), 16_777_219);
    assert_eq!([-1e30, f32::INFINITY, f32::NAN, 1e-40].map(|t| lerp(5_i8, 100, t)), [i8::MIN, i8::MAX, 5, 5]);
}

#[test]
fn integers_agree_with_exact_arithmetic() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..50_000 {
        let (from, to, parts) =
            (random.i32(..) >> random.u32(..32), random.i32(..) >> random.u32(..32), random.i64(-1 << 21..1 << 21));
        let way = (i64::from(to) - i64::from(from)) * parts;
        let expected = i64::from(from) + way.signum() * ((way.abs() + (1 << 19)) >> 20);
        let t = parts as f32 / (1 << 20) as f32;
        assert_eq!(
            i64::from(lerp(from, to, t)),
            expected.clamp(i32::MIN.into(), i32::MAX.into()),
            "{from} to {to} at {t}"
        );
        assert_eq!(lerp(i128::from(from), to.into(), t), i128::from(expected));
    }
}

#[test]
fn ranges_can_be_empty_or_reversed() {
    assert_eq!(
        (lerp(10.0, 0.0, 1.5), lerp_clamped(10.0, 0.0, 1.5), lerp((0_u8, 1.0), (10, 3.0), 0.5)),
        (-5.0, 0.0, (5, 2.0))
    );
    assert_eq!(
        [inverse_lerp(10, 0, 15), inverse_lerp_clamped(10, 0, 15), inverse_lerp(3.0, 3.0, 9.0)],
        [-0.5, 0.0, 0.0]
    );
    assert_eq!(inverse_lerp([0.0, 0.0], [4.0, 0.0], [1.0, 9.0]), 0.25);
    assert_eq!(
        (remap(30, (20, 0), (0.0, 8.0)), remap_clamped(30, (20, 0), (0.0, 8.0)), remap(1, (2, 2), (5, 9))),
        (-4.0, 0.0, 5)
    );
}

#[test]
fn derive_handles_generic_tuple_and_snapped_fields() {
    #[derive(Clone, Debug, PartialEq, Lerp)]
    struct Pair<T>(T, T);
    #[derive(Clone, Debug, PartialEq, Lerp)]
    struct Tagged<T, Tag: Clone> {
        pair: Pair<T>,
        #[lerp(snap)]
        tag: Tag,
    }
    let (from, to) = (Tagged { pair: Pair(0, 10), tag: "a" }, Tagged { pair: Pair(6, 18), tag: "b" });
    let mut tween = Tween::at_speed(from, to.clone(), 10.0);
    assert_eq!([500, 500].map(|ms| tween.update(millis(ms))), [Tagged { pair: Pair(3, 14), tag: "a" }, to]);
}

#[test]
fn radians_take_the_short_way() {
    assert_near(lerp(Radians(0.1), Radians(std::f32::consts::TAU - 0.3), 0.5).0, -0.1);
}

#[test]
fn a_transparent_colour_lends_no_hue() {
    let (clear_red, blue) = ([1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]);
    let middles = [
        lerp(Srgb(clear_red), Srgb(blue), 0.5).0,
        lerp(LinearRgb(clear_red), LinearRgb(blue), 0.5).0,
        lerp(Oklab(clear_red), Oklab(blue), 0.5).0,
    ];
    middles
        .iter()
        .flat_map(|middle| middle.iter().zip([0.0, 0.0, 1.0, 0.5]))
        .for_each(|(&actual, expected)| assert_near(actual, expected));
    assert!(
        [-0.5, 1.5]
            .iter()
            .flat_map(|&t| lerp(Oklab(clear_red), Oklab(blue), t).0)
            .all(|part| (0.0..=1.0).contains(&part))
    );
}

#[test]
fn a_foreign_type_is_tweened_through_a_view() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Foreign([f32; 4]);
    impl From<[f32; 4]> for Foreign {
        fn from(parts: [f32; 4]) -> Self {
            Self(parts)
        }
    }
    impl From<Foreign> for [f32; 4] {
        fn from(color: Foreign) -> Self {
            color.0
        }
    }
    let (mut tints, mut anim) = ([Foreign([0.0, 0.0, 0.0, 1.0]); 2], Animator::new());
    type Tints = [Foreign; 2];
    anim.play(prop!(Tints[0] as [f32; 4]).to([1.0; 4], millis(100)));
    anim.play(prop!(Tints[1] as [f32; 4] as LinearRgb).to(LinearRgb([1.0; 4]), millis(100)));
    anim.update(&mut tints, millis(50));
    assert_eq!(tints[0], Foreign([0.5, 0.5, 0.5, 1.0]));
    assert_near(tints[1].0[0], 0.735_357);
}

#[test]
fn each_glam_version_blends_vectors_and_rotations() {
    macro_rules! check {
        ($($glam:ident),*) => {$({
            use $glam::{IVec2, Quat, Vec3};
            assert_eq!(lerp(Vec3::ZERO, Vec3::new(2.0, 4.0, 8.0), 0.25), Vec3::new(0.5, 1.0, 2.0));
            assert_eq!(lerp(IVec2::ZERO, IVec2::new(10, -10), 0.26), IVec2::new(3, -3));
            let quarter = lerp(Quat::IDENTITY, -Quat::from_rotation_z(2.0), 0.25);
            assert!(quarter.abs_diff_eq(Quat::from_rotation_z(0.5), 1e-6), "{quarter}");

            let (mut turn, mut anim) = (Quat::from_rotation_z(1.0), Animator::new());
            anim.play(prop!(Quat).by(Quat::from_rotation_z(0.5), millis(1)));
            anim.update(&mut turn, millis(1));
            assert!(turn.abs_diff_eq(Quat::from_rotation_z(1.5), 1e-6), "{turn}");
        })*};
    }
    check!(glam027, glam032, glam033, glam034);
}

#[test]
fn mint_and_fixed_types_blend() {
    use fixed::types::I16F16;
    assert_eq!(
        lerp(mint::Point2 { x: 0.0, y: 2.0 }, mint::Point2 { x: 4.0, y: 4.0 }, 0.5),
        mint::Point2 { x: 2.0, y: 3.0 }
    );
    assert_eq!(
        [0.25, 1e6].map(|t| lerp(I16F16::from_num(1), I16F16::from_num(2), t)),
        [I16F16::from_num(1.25), I16F16::MAX]
    );
}

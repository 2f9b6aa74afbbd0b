//! Transforms, rectangles, directions and rotations.

use core::f32::consts::TAU;

use super::bevy_math::{Dir2, Dir3, IRect, IVec2, Quat, Rect, Rot2, URect, UVec2, Vec2, Vec3};
use super::bevy_transform::components::Transform;

use crate::value::rotation::rotation;
use crate::value::{Lerp, Radians, displace, gap};

transform!(Transform { translation: Vec3, scale: Vec3, rotation: Quat });

members! {
    Rect { min: Vec2, max: Vec2 }
    IRect { min: IVec2, max: IVec2 }
    URect { min: UVec2, max: UVec2 }
}

/// Turns as the `Rot2` that takes `Dir2::X` to it does.
impl Lerp for Dir2 {
    const OFFSETS: usize = 1;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        pointing(Lerp::lerp(&turn(from), &turn(to), t)).unwrap_or(*from)
    }

    fn plus(value: &Self, change: &Self) -> Self {
        pointing(Lerp::plus(&turn(value), &turn(change))).unwrap_or(*value)
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        gap(&turn(from), &turn(to), index)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        if offset(0) != 0.0 {
            *value = pointing(displace(turn(value), offset)).unwrap_or(*value);
        }
    }
}

fn turn(direction: &Dir2) -> Rot2 {
    Rot2 { cos: direction.x, sin: direction.y }
}

fn pointing(Rot2 { cos, sin }: Rot2) -> Option<Dir2> {
    Dir2::from_xy(cos, sin).ok()
}

/// Turns the shorter way, at an even speed. Its offsets are those of its vector, which is then made a unit long again.
impl Lerp for Dir3 {
    const OFFSETS: usize = 3;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let across = from.cross(**to);
        let axis = across.try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
        let (sin, cos) = libm::sincosf(libm::atan2f(across.length(), from.dot(**to)) * t);
        Self::new(**from * cos + axis.cross(**from) * sin).unwrap_or(*from)
    }

    /// Half-way to `change`, as the sum of the two vectors points.
    fn plus(value: &Self, change: &Self) -> Self {
        Self::new(**value + **change).unwrap_or(*value)
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        gap(&**from, &**to, index)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        let moved = displace(**value, offset);
        if moved != **value {
            *value = Self::new(moved).unwrap_or(*value);
        }
    }
}

fn angle(rotation: &Rot2) -> Radians {
    Radians(libm::atan2f(rotation.sin, rotation.cos))
}

fn turned_to(angle: f64) -> Rot2 {
    let (sin, cos) = libm::sincos(angle);
    Rot2 { sin: sin as f32, cos: cos as f32 }
}

/// Turns the shorter way. Its offset is in radians.
impl Lerp for Rot2 {
    const OFFSETS: usize = 1;
    const WHOLE_TURN: f64 = core::f64::consts::TAU;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let (sin, cos) = libm::sincosf(Lerp::lerp(&angle(from), &angle(to), t).0);
        Self { sin, cos }
    }

    fn plus(value: &Self, change: &Self) -> Self {
        let sum = *value * *change;
        if change.cos < 0.0 && change.sin.abs() < 1e-6 {
            // A half turn's sign only shows in its rounding: π is a little over. Stopping just short of it keeps that.
            let turn = (TAU / 2.0 - 2e-6).copysign(if change.sin > 0.0 { -1.0 } else { 1.0 });
            turned_to(f64::from(angle(value).0) + f64::from(turn))
        } else if (sum.length_squared() - 1.0).abs() > 1e-6 {
            turned_to(angle(&sum).0.into())
        } else {
            sum
        }
    }

    fn offset_between(from: &Self, to: &Self, _: usize) -> f64 {
        gap(&angle(from), &angle(to), 0)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        if offset(0) != 0.0 {
            *value = turned_to(f64::from(angle(value).0) + offset(0));
        }
    }
}

rotation!(Rot2, Radians, zero: Rot2::IDENTITY);

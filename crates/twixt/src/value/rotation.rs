use super::Lerp;

/// A value that can `spin`, or show a heading: [`Degrees`](crate::Degrees), [`Radians`](crate::Radians), a quaternion,
/// Bevy's `Rot2`, or a bare float in radians.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rotation",
    note = "name the part that turns, as in `prop!(Game.ship.rotation)` or `prop!(Game.heading as Degrees)`"
)]
pub trait Rotation: Lerp + sealed::Rotation {
    /// A turn of any size. For an angle, it is an angle. For a quaternion, it is an axis times an angle in radians:
    /// `Vec3::Y * TAU` is once round.
    type Turn: Lerp;
}

pub(crate) mod sealed {
    pub trait Rotation {
        const ZERO: Self;
    }
}

macro_rules! rotation {
    ($type:ty, $turn:ty, zero: $zero:expr) => {
        impl $crate::Rotation for $type {
            type Turn = $turn;
        }

        impl $crate::value::rotation::sealed::Rotation for $type {
            const ZERO: Self = $zero;
        }
    };
}
pub(super) use rotation;

rotation!(f32, f32, zero: 0.0);
rotation!(f64, f64, zero: 0.0);

use super::Lerp;
use super::rotation::rotation;

/// The shortest turn between two angles. One that is half a turn, but for rounding, keeps its sign.
pub(super) fn shortest(from: f32, to: f32, whole: f32) -> f64 {
    let (written, whole) = (f64::from(to) - f64::from(from), f64::from(whole));
    let (turn, rounding) = (libm::remainder(written, whole), f64::from(from.abs().max(to.abs()) * f32::EPSILON));
    if turn * written < 0.0 && whole / 2.0 - turn.abs() <= rounding { turn + whole.copysign(written) } else { turn }
}

macro_rules! angle {
    ($(#[$doc:meta])* $name:ident, $turn:expr) => {
        $(#[$doc])*
        ///
        /// It is not wrapped on the way, and ends on the goal as written. A half turn goes the way that its sign says.
        /// To turn the long way or several times round, use `spin`.
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(pub f32);

        impl Lerp for $name {
            const COMPONENTS: usize = 1;
            const WHOLE_TURN: f64 = $turn as f64;

            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                Self(from.0 + Self::difference(from, to, 0) as f32 * t)
            }
            fn component(value: &Self, _: usize) -> f64 {
                value.0.into()
            }
            fn set_component(value: &mut Self, _: usize, to: f64) {
                value.0 = to as f32;
            }
            fn difference(from: &Self, to: &Self, _: usize) -> f64 {
                shortest(from.0, to.0, $turn)
            }
        }

        rotation!($name, $name, zero: $name(0.0));

        impl From<f32> for $name {
            fn from(angle: f32) -> Self {
                Self(angle)
            }
        }

        impl From<$name> for f32 {
            fn from(angle: $name) -> Self {
                angle.0
            }
        }
    };
}

angle! {
    /// An angle in degrees that turns the shortest way. For an `f32` field, write `prop!(Ship.heading as Degrees)`.
    Degrees, 360.0_f32
}

angle! {
    /// An angle in radians that turns the shortest way. For an `f32` field, write `prop!(Ship.heading as Radians)`.
    Radians, core::f32::consts::TAU
}

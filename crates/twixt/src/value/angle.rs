use super::Lerp;

macro_rules! angle {
    ($(#[$doc:meta])* $name:ident, $turn:expr) => {
        $(#[$doc])*
        ///
        /// It is not wrapped on the way, and ends on the goal as written. To turn plainly from one number to another,
        /// the long way or several times round, tween the `f32` itself.
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(pub f32);

        impl Lerp for $name {
            const COMPONENTS: usize = 1;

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
                libm::remainder(f64::from(to.0) - f64::from(from.0), f64::from($turn))
            }
        }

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

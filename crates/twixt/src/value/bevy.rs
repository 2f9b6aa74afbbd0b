//! Bevy's own types. They are here because only this crate or Bevy's may implement `Lerp` for them.

use bevy_color::{Alpha, Color, Hsla, Hsva, LinearRgba, Mix, Oklaba, Oklcha, Srgba};
use bevy_math::Rot2;
use bevy_transform::components::Transform;

use super::{Lerp, Radians};

impl Lerp for Transform {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        Self {
            translation: Lerp::lerp(&from.translation, &to.translation, t),
            rotation: Lerp::lerp(&from.rotation, &to.rotation, t),
            scale: Lerp::lerp(&from.scale, &to.scale, t),
        }
    }

    /// Adds the translation, turns further by the rotation, and multiplies by the scale.
    fn plus(value: &Self, change: &Self) -> Self {
        Self {
            translation: value.translation + change.translation,
            rotation: Lerp::plus(&value.rotation, &change.rotation),
            scale: value.scale * change.scale,
        }
    }
}

/// Turns the shorter way.
impl Lerp for Rot2 {
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let [from, to] = [from, to].map(|end| Radians(libm::atan2f(end.sin, end.cos)));
        let (sin, cos) = libm::sincosf(Lerp::lerp(&from, &to, t).0);
        Self { sin, cos }
    }

    fn plus(value: &Self, change: &Self) -> Self {
        *value * *change
    }
}

macro_rules! colours {
    ($($colour:ty),*) => {$(
        /// Blends as Bevy's `mix` does, in the first colour's space, but a transparent end lends none of its hue.
        impl Lerp for $colour {
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                let alpha = Lerp::lerp(&from.alpha(), &to.alpha(), t);
                // Weighting the ends by their alpha is the same as premultiplying them.
                let weight = if alpha > 0.0 { t * to.alpha() / alpha } else { t };
                from.mix(to, weight).with_alpha(alpha.clamp(0.0, 1.0))
            }

            /// Adds in linear light.
            fn plus(value: &Self, change: &Self) -> Self {
                (LinearRgba::from(*value) + LinearRgba::from(*change)).into()
            }
        }
    )*};
}

colours!(Color, Srgba, LinearRgba, Hsla, Hsva, Oklaba, Oklcha);

//! Transforms, rotations and colours.

use core::f32::consts::TAU;

use super::bevy_color::*;
use super::bevy_math::{Quat, Rot2, Vec3};
use super::bevy_transform::components::Transform;

use crate::value::rotation::rotation;
use crate::value::{Lerp, Radians, alpha, count, displace, gap};

type Parts = (Vec3, Vec3, Quat);

fn parts(transform: &Transform) -> Parts {
    (transform.translation, transform.scale, transform.rotation)
}

fn whole((translation, scale, rotation): Parts) -> Transform {
    Transform { translation, rotation, scale }
}

/// Its offsets are those of its translation, its scale and its rotation.
impl Lerp for Transform {
    const OFFSETS: usize = count::<Parts>();

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        whole(Lerp::lerp(&parts(from), &parts(to), t))
    }

    /// Adds the translation, turns further by the rotation, and multiplies by the scale.
    fn plus(value: &Self, change: &Self) -> Self {
        Self { scale: value.scale * change.scale, ..whole(Lerp::plus(&parts(value), &parts(change))) }
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        gap(&parts(from), &parts(to), index)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        *value = whole(displace(parts(value), offset));
    }

    fn take_back(value: &mut Self, base: &Self, shown: &Self) {
        let mut found = parts(value);
        Lerp::take_back(&mut found, &parts(base), &parts(shown));
        *value = whole(found);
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

/// Lets an offset be measured in the first colour's own space.
trait Channels: Copy {
    fn offset_to(self, to: Self, index: usize) -> f64;

    fn with_offsets(self, offset: &dyn Fn(usize) -> f64) -> Self;
}

macro_rules! spaces {
    ($($space:ident $hue:expr),*) => {
        $(impl Channels for $space {
            fn offset_to(self, to: Self, index: usize) -> f64 {
                alpha::offset_between(&self.to_f32_array(), &to.to_f32_array(), $hue, index)
            }

            fn with_offsets(self, offset: &dyn Fn(usize) -> f64) -> Self {
                Self::from_f32_array(alpha::with_offsets(self.to_f32_array(), $hue, offset))
            }
        })*

        #[cfg(feature = "alloc")]
        impl crate::value::opacity::Opacity for Color {
            fn of(colour: &mut Self) -> &mut f32 {
                match colour {
                    $(Self::$space(colour) => &mut colour.alpha,)*
                }
            }
        }

        $(#[cfg(feature = "alloc")]
        impl crate::value::opacity::Opacity for $space {
            fn of(colour: &mut Self) -> &mut f32 {
                &mut colour.alpha
            }
        })*

        impl Channels for Color {
            fn offset_to(self, to: Self, index: usize) -> f64 {
                match self { $(Self::$space(from) => from.offset_to(to.into(), index),)* }
            }

            fn with_offsets(self, offset: &dyn Fn(usize) -> f64) -> Self {
                match self { $(Self::$space(colour) => colour.with_offsets(offset).into(),)* }
            }
        }
    };
}

with_newer_spaces! {
    Srgba None, LinearRgba None, Laba None, Oklaba None, Xyza None,
    Hsla Some(0), Hsva Some(0), Hwba Some(0), Lcha Some(2), Oklcha Some(2)
}

macro_rules! colours {
    ($($colour:ty),*) => {$(
        /// Blends as Bevy's `mix` does, in the first colour's space, but a transparent end lends none of its hue.
        impl Lerp for $colour {
            const OFFSETS: usize = 4;

            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                let (weight, _) = alpha::channel_weight(from.alpha(), to.alpha(), t);
                from.mix(to, weight).with_alpha(Lerp::lerp(&from.alpha(), &to.alpha(), t).clamp(0.0, 1.0))
            }

            /// Adds in linear light.
            fn plus(value: &Self, change: &Self) -> Self {
                let sum = LinearRgba::from(*value) + LinearRgba::from(*change);
                sum.with_alpha(sum.alpha.clamp(0.0, 1.0)).into()
            }

            fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                from.offset_to(*to, index)
            }

            fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                *value = value.with_offsets(offset);
            }
        }
    )*};
}

colours!(Color, Srgba, LinearRgba, Hsla, Hsva, Oklaba, Oklcha);

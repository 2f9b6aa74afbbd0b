//! Colours in each of Bevy's spaces.

use super::bevy_color::*;
use crate::value::{Lerp, alpha};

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
                let most = from.alpha().max(to.alpha()).max(1.0);
                from.mix(to, weight).with_alpha(Lerp::lerp(&from.alpha(), &to.alpha(), t).clamp(0.0, most))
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

colours!(Color, Srgba, LinearRgba, Hsla, Hsva, Hwba, Laba, Lcha, Oklaba, Oklcha, Xyza);

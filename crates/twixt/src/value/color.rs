//! Colours. Blending is premultiplied, so a transparent end lends none of its hue.

use color::{AlphaColor, ColorSpace, ColorSpaceLayout, HueDirection, OpaqueColor};

use super::{Lerp, alpha, spaces};

const fn hue<S: ColorSpace>() -> Option<usize> {
    match S::LAYOUT {
        ColorSpaceLayout::HueFirst => Some(0),
        ColorSpaceLayout::HueThird => Some(2),
        _ => None,
    }
}

/// Blends in its own colour space, hues by the shorter way. Alpha stays within `0..=1`.
impl<S: ColorSpace> Lerp for AlphaColor<S> {
    const OFFSETS: usize = 4;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let mixed = from.lerp(*to, t, HueDirection::Shorter);
        let opacity = if mixed.components[3] > 0.0 { mixed.components[3].min(1.0) } else { 0.0 };
        match alpha::channel_weight(from.components[3], to.components[3], t) {
            (weight, true) => Lerp::lerp(&from.discard_alpha(), &to.discard_alpha(), weight).with_alpha(opacity),
            (_, false) => mixed.with_alpha(opacity),
        }
    }

    fn plus(value: &Self, change: &Self) -> Self {
        let sum = *value + *change;
        sum.with_alpha(sum.components[3].clamp(0.0, 1.0))
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        alpha::offset_between(&from.components, &to.components, hue::<S>(), index)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        value.components = alpha::with_offsets(value.components, hue::<S>(), offset);
    }
}

/// Blends in its own colour space, hues by the shorter way.
impl<S: ColorSpace> Lerp for OpaqueColor<S> {
    const OFFSETS: usize = 3;

    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        from.lerp(*to, t, HueDirection::Shorter)
    }

    fn plus(value: &Self, change: &Self) -> Self {
        *value + *change
    }

    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        alpha::offset_between(&from.components, &to.components, hue::<S>(), index)
    }

    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
        value.components = alpha::with_offsets(value.components, hue::<S>(), offset);
    }
}

/// Refuses bytes, such as `[255, 128, 0, 255]`. Any other float that is out of range is what a game has saved.
#[cfg(feature = "serde")]
fn read_channels<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<[f32; 4], D::Error> {
    use serde::Deserialize;
    use serde::de::Error;

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a colour's numbers are from 0 to 1")]
    enum Channel {
        Whole(i64),
        Float(#[serde(with = "crate::any_float")] f32),
    }

    /// A clip knows it by this name, and is strict with floats too.
    #[derive(Deserialize)]
    #[serde(rename = "TwixtColour", expecting = "a colour's four numbers")]
    struct Channels(Channel, Channel, Channel, Channel);

    if !deserializer.is_human_readable() {
        return Deserialize::deserialize(deserializer);
    }
    let Channels(r, g, b, a) = Channels::deserialize(deserializer)?;
    let [r, g, b, a] = [r, g, b, a].map(|channel| match channel {
        Channel::Whole(whole @ -1..=1) => Ok(whole as f32),
        Channel::Whole(whole) => Err(D::Error::custom(format_args!(
            "a colour's numbers are from 0 to 1: for {whole} out of 255, write {:.3}",
            whole as f32 / 255.0
        ))),
        Channel::Float(255.0) => Err(D::Error::custom("a colour's numbers are from 0 to 1: divide bytes by 255")),
        Channel::Float(float) => Ok(float),
    });
    Ok([r?, g?, b?, a?])
}

macro_rules! blended_in {
    ($(#[$doc:meta])* $name:ident, $space:ty, $enter:expr, $leave:expr) => {
        $(#[$doc])*
        ///
        /// It holds ordinary sRGB red, green, blue and straight alpha, from 0 to 1, and stays in that range. It
        /// converts to and from `[f32; 4]` and `[u8; 4]`, so `as` in `prop!` can view such a field as this type.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(#[cfg_attr(feature = "serde", serde(deserialize_with = "read_channels"))] pub [f32; 4]);

        impl $name {
            fn enter(&self) -> AlphaColor<$space> {
                let [r, g, b, alpha] = self.0;
                OpaqueColor::new($enter([r, g, b])).with_alpha(alpha)
            }

            fn leave(colour: AlphaColor<$space>) -> Self {
                let [r, g, b] = $leave(colour.discard_alpha().components);
                Self([r, g, b, colour.components[3]].map(|c: f32| c.clamp(0.0, 1.0)))
            }
        }

        impl Lerp for $name {
            const OFFSETS: usize = 4;

            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                Self::leave(Lerp::lerp(&from.enter(), &to.enter(), t))
            }

            fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                if from == to { 0.0 } else { Lerp::offset_between(&from.enter(), &to.enter(), index) }
            }

            fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                let offsets = [0, 1, 2, 3].map(offset);
                if offsets != [0.0; 4] {
                    let mut colour = value.enter();
                    Lerp::add_offsets(&mut colour, &|index| offsets[index]);
                    *value = Self::leave(colour);
                }
            }

            fn plus(value: &Self, change: &Self) -> Self {
                Self(Lerp::plus(&value.0, &change.0).map(|c| c.clamp(0.0, 1.0)))
            }
        }

        impl From<[f32; 4]> for $name {
            fn from(rgba: [f32; 4]) -> Self {
                Self(rgba)
            }
        }

        impl From<$name> for [f32; 4] {
            fn from(color: $name) -> Self {
                color.0
            }
        }

        impl From<[u8; 4]> for $name {
            fn from([r, g, b, a]: [u8; 4]) -> Self {
                Self(AlphaColor::from_rgba8(r, g, b, a).components)
            }
        }

        impl From<$name> for [u8; 4] {
            fn from(color: $name) -> Self {
                AlphaColor::<color::Srgb>::new(color.0).to_rgba8().to_u8_array()
            }
        }
    };
}

blended_in! {
    /// A colour that blends its sRGB numbers, as most engines do: cheap, but dark in the middle.
    Srgb, color::Srgb, core::convert::identity, core::convert::identity
}

blended_in! {
    /// A colour that blends in linear light, as two lamps would mix.
    LinearRgb, color::LinearSrgb, spaces::to_linear, spaces::from_linear
}

blended_in! {
    /// A colour that blends in Oklab, which looks the most even.
    Oklab, color::Oklab, spaces::to_oklab, spaces::from_oklab
}

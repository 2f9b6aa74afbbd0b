//! Colours. Blending is premultiplied, so a transparent end lends none of its hue.

use color::{AlphaColor, ColorSpace, HueDirection, OpaqueColor};

use super::Lerp;

/// Blends in its own colour space, hues by the shorter way. Alpha stays within `0..=1`.
impl<S: ColorSpace> Lerp for AlphaColor<S> {
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let mixed = from.lerp(*to, t, HueDirection::Shorter);
        let alpha = mixed.components[3];
        if alpha > 0.0 {
            mixed.with_alpha(alpha.min(1.0))
        } else {
            Lerp::lerp(&from.discard_alpha(), &to.discard_alpha(), t).with_alpha(0.0)
        }
    }
    fn plus(value: &Self, change: &Self) -> Self {
        *value + *change
    }
}

/// Blends in its own colour space, hues by the shorter way.
impl<S: ColorSpace> Lerp for OpaqueColor<S> {
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        from.lerp(*to, t, HueDirection::Shorter)
    }
    fn plus(value: &Self, change: &Self) -> Self {
        *value + *change
    }
}

macro_rules! blended_in {
    ($(#[$doc:meta])* $name:ident, $space:ty) => {
        $(#[$doc])*
        ///
        /// It holds ordinary sRGB red, green, blue and straight alpha, from 0 to 1, and stays in that range. It
        /// converts to and from `[f32; 4]` and `[u8; 4]`, so `as` in `prop!` can view such a field as this type.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(pub [f32; 4]);

        impl Lerp for $name {
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                let [from, to] = [from, to].map(|end| AlphaColor::<color::Srgb>::new(end.0).convert::<$space>());
                Self(Lerp::lerp(&from, &to, t).convert::<color::Srgb>().components.map(|c| c.clamp(0.0, 1.0)))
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
    Srgb, color::Srgb
}

blended_in! {
    /// A colour that blends in linear light, as two lamps would mix.
    LinearRgb, color::LinearSrgb
}

blended_in! {
    /// A colour that blends in Oklab, which looks the most even.
    Oklab, color::Oklab
}

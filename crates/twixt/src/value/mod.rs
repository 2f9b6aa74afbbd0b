//! What can be tweened.

mod angle;
#[cfg(feature = "bevy019")]
mod bevy;
#[cfg(feature = "color")]
mod color;
mod compound;
#[cfg(feature = "fixed")]
mod fixed;
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam034"))]
mod glam;
#[cfg(feature = "kurbo")]
mod kurbo;
#[cfg(feature = "mint")]
mod mint;
mod number;
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam034", feature = "mint"))]
mod quaternion;
mod range;

#[cfg(feature = "color")]
pub use self::color::{LinearRgb, Oklab, Srgb};
pub use angle::{Degrees, Radians};
pub use range::{inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, remap, remap_clamped};

/// A value that can be blended, and so tweened.
///
/// Floats, integers, arrays and tuples have it, and `#[derive(Lerp)]` gives it to your structs. Features add `glam`,
/// `mint`, `fixed` and `color` types. For a type that you cannot implement it on, see `as` in `prop!`.
///
/// Only [`lerp`](Lerp::lerp) is required. The other items show the value as a list of numbers, which `by`,
/// `to_at_speed`, shakes and splines need, and which lets a spring keep its velocity. None takes `self`, so none
/// clashes with an engine's own `lerp` method.
///
/// ```
/// use twixt::{Lerp, lerp};
///
/// #[derive(Clone, Debug, PartialEq, Lerp)]
/// struct Sprite {
///     size: [f32; 2],
///     alpha: u8,
///     #[lerp(snap)]
///     name: &'static str,
/// }
///
/// let egg = Sprite { size: [8.0, 8.0], alpha: 0, name: "egg" };
/// let hen = Sprite { size: [16.0, 24.0], alpha: 200, name: "hen" };
/// assert_eq!(lerp(egg, hen, 0.5), Sprite { size: [12.0, 16.0], alpha: 100, name: "egg" });
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be tweened, because it does not implement `Lerp`",
    note = "derive `Lerp` for your own struct, or turn on twixt's feature for this type's crate",
    note = "a foreign type can be tweened as another: `prop!(Game.tint as [f32; 4])`",
    note = "`set` and `stepped` animate values that do not blend"
)]
pub trait Lerp: Clone {
    /// How many numbers make up the value. Zero if it is not a list of independent numbers, as a rotation is not.
    const COMPONENTS: usize = 0;

    /// The value `t` of the way from `from` to `to`. Easings that overshoot pass `t` outside `0..=1`.
    fn lerp(from: &Self, to: &Self, t: f32) -> Self;

    /// The number at `index`, which is below [`COMPONENTS`](Lerp::COMPONENTS).
    #[expect(unused_variables, reason = "the names are for the reader")]
    fn component(value: &Self, index: usize) -> f64 {
        0.0
    }

    /// Sets the number at `index`, as nearly as the type can hold it.
    #[expect(unused_variables, reason = "the names are for the reader")]
    fn set_component(value: &mut Self, index: usize, to: f64) {}

    /// How far the number at `index` travels from `from` to `to`.
    fn difference(from: &Self, to: &Self, index: usize) -> f64 {
        Self::component(to, index) - Self::component(from, index)
    }

    /// The goal of a relative tween. By default it adds each component.
    fn plus(value: &Self, change: &Self) -> Self {
        displace(value.clone(), |index| Self::component(change, index))
    }
}

/// As `Lerp::lerp`, but exact at both ends whatever the type does.
#[inline(always)]
pub(crate) fn blend<T: Lerp>(from: &T, to: &T, weight: f32) -> T {
    let between = T::lerp(from, to, weight);
    let value = if weight == 0.0 { from.clone() } else { between };
    if weight == 1.0 { to.clone() } else { value }
}

#[inline(always)]
pub(crate) fn is_finite<T: Lerp>(value: &T) -> bool {
    (0..T::COMPONENTS).fold(true, |all, index| all & T::component(value, index).is_finite())
}

/// Adds `offset(index)` to each component.
pub(crate) fn displace<T: Lerp>(mut value: T, offset: impl Fn(usize) -> f64) -> T {
    for index in 0..T::COMPONENTS {
        let offset = offset(index);
        if offset != 0.0 {
            let moved = T::component(&value, index) + offset;
            T::set_component(&mut value, index, moved);
        }
    }
    value
}

pub(crate) fn distance<T: Lerp>(from: &T, to: &T) -> f64 {
    libm::sqrt((0..T::COMPONENTS).map(|index| T::difference(from, to, index)).map(|d| d * d).sum())
}

/// Stops the build where a motion that needs components is used on a type with none.
pub(crate) const fn require_components<T: Lerp>() {
    const { assert!(T::COMPONENTS > 0, "this motion needs a value made of numbers: see `Lerp::COMPONENTS`") }
}

/// Implements `Lerp` for a type through an array or number that it converts to and from.
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam034", feature = "mint", feature = "kurbo"))]
macro_rules! lerp_through {
    ([$($generics:tt)*] $outer:ty => $inner:ty) => {
        impl<$($generics)*> $crate::Lerp for $outer {
            const COMPONENTS: usize = <$inner as $crate::Lerp>::COMPONENTS;

            #[inline]
            fn lerp(from: &Self, to: &Self, t: f32) -> Self {
                <$inner as $crate::Lerp>::lerp(&(*from).into(), &(*to).into(), t).into()
            }
            fn component(value: &Self, index: usize) -> f64 {
                <$inner as $crate::Lerp>::component(&(*value).into(), index)
            }
            fn set_component(value: &mut Self, index: usize, to: f64) {
                let mut inner: $inner = (*value).into();
                $crate::Lerp::set_component(&mut inner, index, to);
                *value = inner.into();
            }
            fn difference(from: &Self, to: &Self, index: usize) -> f64 {
                <$inner as $crate::Lerp>::difference(&(*from).into(), &(*to).into(), index)
            }
            fn plus(value: &Self, change: &Self) -> Self {
                <$inner as $crate::Lerp>::plus(&(*value).into(), &(*change).into()).into()
            }
        }
    };
}
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam034", feature = "mint", feature = "kurbo"))]
pub(crate) use lerp_through;

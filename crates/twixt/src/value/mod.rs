//! What can be tweened.

#[cfg(any(feature = "bevy019", feature = "bevy020", feature = "color"))]
mod alpha;
mod angle;
#[cfg(any(feature = "bevy019", feature = "bevy020"))]
mod bevy;
#[cfg(feature = "color")]
mod color;
mod compound;
#[cfg(feature = "fixed")]
mod fixed;
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam033", feature = "glam034"))]
mod glam;
#[cfg(feature = "kurbo")]
mod kurbo;
#[cfg(feature = "mint")]
mod mint;
mod number;
mod numbers;
#[cfg(feature = "alloc")]
pub(crate) mod opacity;
#[cfg(any(feature = "glam027", feature = "glam032", feature = "glam033", feature = "glam034", feature = "mint"))]
mod quaternion;
mod range;
mod rotation;
#[cfg(feature = "color")]
mod spaces;

#[cfg(feature = "color")]
pub use self::color::{LinearRgb, Oklab, Srgb};
pub use angle::{Degrees, Radians};
pub(crate) use numbers::{
    change_by, count, displace, distance, gap, in_units_of, is_finite, is_same, mended, print, print_beside,
    require_numbers,
};
#[cfg(feature = "alloc")]
pub(crate) use numbers::{is_in_other_unit, size};
pub use range::{inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, remap, remap_clamped};
pub use rotation::Rotation;

/// A value that can be blended, and so tweened.
///
/// Floats, integers, arrays and tuples have it, and `#[derive(Lerp)]` gives it to your structs. Features add `glam`,
/// `mint`, `fixed` and `color` types. For a type that you cannot implement it on, see `as` in `prop!`.
///
/// Only [`lerp`](Lerp::lerp) is required. The other items put numbers on the value, which `by`, `to_at_speed`, shakes
/// and splines need, and which lets a spring keep its velocity. A value that is a list of numbers gives its
/// [`COMPONENTS`](Lerp::COMPONENTS). One that is not, such as a rotation or a colour, gives its
/// [`OFFSETS`](Lerp::OFFSETS). None takes `self`, so none clashes with an engine's own `lerp` method.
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

    /// How many numbers measure a change in the rest of the value. A rotation in space has three: how far it turns
    /// about each axis.
    const OFFSETS: usize = 0;

    /// Whether its components and offsets tell of all that blends.
    #[doc(hidden)]
    const IS_MEASURED: bool = Self::COMPONENTS + Self::OFFSETS > 0;

    /// For a [`Rotation`], once round in its numbers. For any other type, zero.
    #[doc(hidden)]
    const WHOLE_TURN: f64 = 0.0;

    /// Whether it is a bare float, which may be more than an angle, and so keeps its whole turns.
    #[doc(hidden)]
    const IS_BARE: bool = false;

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
        numbers::add_components(value.clone(), |index| Self::component(change, index))
    }

    /// The offset at `index` that takes `from` to `to`. It is below [`OFFSETS`](Lerp::OFFSETS).
    #[expect(unused_variables, reason = "the names are for the reader")]
    fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
        0.0
    }

    /// Moves the value by `offset(index)` for each of its [`OFFSETS`](Lerp::OFFSETS). Zeros must leave it as it is.
    #[expect(unused_variables, reason = "the names are for the reader")]
    fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {}

    /// Puts back from `base` each part that is still as it was `shown`. A part that is not was set by the game.
    #[doc(hidden)]
    fn take_back(value: &mut Self, base: &Self, shown: &Self) {
        numbers::take_back(value, base, shown);
    }
}

/// As `Lerp::lerp`, but exact at both ends whatever the type does.
#[inline(always)]
pub(crate) fn blend<T: Lerp>(from: &T, to: &T, weight: f32) -> T {
    let between = T::lerp(from, to, weight);
    let value = if weight == 0.0 { from.clone() } else { between };
    if weight == 1.0 { to.clone() } else { value }
}

/// Implements `Lerp` for a type through an array or number that it converts to and from.
#[cfg(any(
    feature = "glam027",
    feature = "glam032",
    feature = "glam033",
    feature = "glam034",
    feature = "mint",
    feature = "kurbo"
))]
macro_rules! lerp_through {
    ([$($generics:tt)*] $outer:ty => $inner:ty) => {
        impl<$($generics)*> $crate::Lerp for $outer {
            const COMPONENTS: usize = <$inner as $crate::Lerp>::COMPONENTS;
            const OFFSETS: usize = <$inner as $crate::Lerp>::OFFSETS;
            const IS_MEASURED: bool = <$inner as $crate::Lerp>::IS_MEASURED;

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

            fn offset_between(from: &Self, to: &Self, index: usize) -> f64 {
                <$inner as $crate::Lerp>::offset_between(&(*from).into(), &(*to).into(), index)
            }

            fn add_offsets(value: &mut Self, offset: &dyn Fn(usize) -> f64) {
                let mut inner: $inner = (*value).into();
                $crate::Lerp::add_offsets(&mut inner, offset);
                *value = inner.into();
            }
        }
    };
}
#[cfg(any(
    feature = "glam027",
    feature = "glam032",
    feature = "glam033",
    feature = "glam034",
    feature = "mint",
    feature = "kurbo"
))]
pub(crate) use lerp_through;

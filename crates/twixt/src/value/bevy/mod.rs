//! Bevy's own types. They are here because only this crate or Bevy's may implement `Lerp` for them.
//!
//! Each file is compiled once for each version of Bevy, and finds that version's crates in the module above it.
#![allow(clippy::duplicate_mod, reason = "each copy is for other types")]

#[macro_use]
mod structs;

#[cfg(feature = "bevy019")]
#[path = "."]
#[allow(clippy::single_component_path_imports, reason = "the files find them through `super`")]
mod v019 {
    use bevy_math::curve as bevy_curve;
    #[cfg(feature = "bevy019ui")]
    use bevy_ui::{self, Val as Corner};
    use {bevy_color, bevy_math, bevy_transform};

    macro_rules! with_newer_spaces {
        ($($older:tt)*) => { spaces! { $($older)* } };
    }

    mod colours;
    mod curves;
    #[cfg(feature = "bevy019ui")]
    mod ui;
    mod values;

    #[cfg(feature = "bevy019ui")]
    crate::value::bevy::units!(Px, Percent, Vw, Vh, VMin, VMax);
}

#[cfg(feature = "bevy020")]
#[path = "."]
mod v020 {
    #[cfg(feature = "bevy020ui")]
    use bevy_ui020::{self as bevy_ui, CornerRadius as Corner};
    use {
        bevy_color020 as bevy_color, bevy_curve020 as bevy_curve, bevy_math020 as bevy_math,
        bevy_transform020 as bevy_transform,
    };

    macro_rules! with_newer_spaces {
        ($($older:tt)*) => { spaces! { $($older)*, Okhsla Some(0), Okhsva Some(0), Okhwba Some(0) } };
    }

    mod colours;
    #[cfg(feature = "bevy020ui")]
    mod corners;
    mod curves;
    #[cfg(feature = "bevy020ui")]
    mod ui;
    mod values;

    #[cfg(feature = "bevy020ui")]
    crate::value::bevy::units!(Px, Percent, Vw, Vh, VMin, VMax, Em, Rem);
}

/// Defines `number`, which gives the number in a `Val` that has one of these units.
#[cfg(any(feature = "bevy019ui", feature = "bevy020ui"))]
macro_rules! units {
    ($($unit:ident),*) => {
        const fn number(length: &mut bevy_ui::Val) -> Option<&mut f32> {
            match length {
                $(bevy_ui::Val::$unit(number))|* => Some(number),
                bevy_ui::Val::Auto => None,
            }
        }
    };
}
#[cfg(any(feature = "bevy019ui", feature = "bevy020ui"))]
use units;

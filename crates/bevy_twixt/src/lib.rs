#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod animate;
#[cfg(feature = "asset")]
mod assets;
#[cfg(feature = "clips")]
mod clips;
mod handles;
mod owners;
mod plugin;
#[cfg(feature = "serde")]
mod saving;
mod signals;
#[cfg(feature = "state")]
mod states;
mod tweens;

pub use animate::Animate;
#[cfg(feature = "asset")]
pub use assets::InAsset;
#[cfg(feature = "clips")]
pub use clips::{ClipAsset, ClipPlugin};
pub use handles::{InComponent, InResource};
pub use plugin::{TwixtPlugin, TwixtSystems, unshake};
#[cfg(feature = "serde")]
pub use saving::registry;
pub use signals::{AnimEnded, AnimEvents};
#[cfg(feature = "state")]
pub use states::WhileIn;
pub use tweens::{PlayCommands, Tweens};
pub use twixt;

/// This crate and twixt's prelude, for `use bevy_twixt::prelude::*` beside Bevy's.
pub mod prelude {
    pub use twixt::prelude::*;

    #[cfg(feature = "state")]
    pub use crate::WhileIn;
    #[cfg(feature = "asset")]
    pub use crate::asset;
    pub use crate::{
        AnimEnded, AnimEvents, Animate, PlayCommands, Tweens, TwixtPlugin, TwixtSystems, component, resource,
    };
    #[cfg(feature = "clips")]
    pub use crate::{ClipAsset, ClipPlugin};
}

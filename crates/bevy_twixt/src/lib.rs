#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod animate;
mod animators;
#[cfg(feature = "asset")]
mod assets;
#[cfg(feature = "clips")]
mod clips;
mod commands;
mod handles;
mod mapping;
mod owners;
mod plugin;
mod rollback;
#[cfg(feature = "serde")]
mod saving;
mod signals;
#[cfg(feature = "state")]
mod states;
mod systems;
mod time;
mod warnings;

pub use animate::Animate;
pub use animators::{Looks, Tweens};
#[cfg(feature = "asset")]
pub use assets::InAsset;
#[cfg(feature = "clips")]
pub use clips::{ClipAsset, ClipPlugin};
pub use commands::{PlayCommands, PlayOnEntity};
pub use handles::{InComponent, InResource};
pub use plugin::{TwixtPlugin, TwixtSystems};
#[cfg(feature = "serde")]
pub use saving::registry;
pub use signals::{AnimEnded, AnimEvents};
#[cfg(feature = "state")]
pub use states::WhileIn;
pub use systems::{ScriptSystems, TimerSystems};
pub use twixt;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}

/// This crate and twixt's prelude, for `use bevy_twixt::prelude::*` beside Bevy's.
pub mod prelude {
    pub use twixt::prelude::*;

    #[cfg(feature = "state")]
    pub use crate::WhileIn;
    #[cfg(feature = "asset")]
    pub use crate::asset;
    pub use crate::{
        AnimEnded, AnimEvents, Animate, Looks, PlayCommands, PlayOnEntity, ScriptSystems, TimerSystems, Tweens,
        TwixtPlugin, TwixtSystems, component, resource,
    };
    #[cfg(feature = "clips")]
    pub use crate::{ClipAsset, ClipPlugin};
}

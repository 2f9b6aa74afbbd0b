#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod handles;
mod plugin;
mod signals;
mod tweens;

pub use handles::{InComponent, InResource};
pub use plugin::{TwixtPlugin, TwixtSystems};
pub use signals::{AnimEnded, AnimEvents};
pub use tweens::{PlayCommands, Tweens};
pub use twixt;

/// This crate and twixt's prelude, for `use bevy_twixt::prelude::*` beside Bevy's.
pub mod prelude {
    pub use twixt::prelude::*;

    pub use crate::{AnimEnded, AnimEvents, PlayCommands, Tweens, TwixtPlugin, TwixtSystems, component, resource};
}

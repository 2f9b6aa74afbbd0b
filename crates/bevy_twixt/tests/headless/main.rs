//! The plugin, in apps with no window.
#![allow(unexpected_cfgs, reason = "only the manifest for Bevy 0.20 has the feature `tests020`")]

mod app;
mod entities;
mod features;
mod frames;
// bevy_ggrs is not out for Bevy 0.20.
#[cfg(not(feature = "tests020"))]
mod ggrs;
mod messages;
mod owners;
mod scenes;
mod support;
mod systems;
mod ui;
mod values;

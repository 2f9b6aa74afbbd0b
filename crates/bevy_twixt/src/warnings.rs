//! Mistakes that are made on every frame are only worth one line of the log.

use std::collections::BTreeSet;
use std::fmt::Arguments;

use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
struct Said(BTreeSet<&'static str>);

/// Logs the first message about each `subject`.
#[cold]
pub fn warn_once(world: &mut World, subject: &'static str, message: Arguments<'_>) {
    if world.get_resource_or_init::<Said>().0.insert(subject) {
        log::warn!("{message}. This is only said once.");
    }
}

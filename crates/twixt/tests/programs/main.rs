//! Random programs, under each promise that holds for all programs; and save files.

mod allocations;
mod clips;
mod first_frame;
mod following;
mod formats;
mod hostile;
mod memory;
mod options;
mod plain_files;
mod program;
mod released_saves;
mod save_files;
mod saving;
mod step_size;
#[path = "../support/mod.rs"]
mod support;

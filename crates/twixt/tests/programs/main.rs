//! Random programs, under each promise that holds for all programs; and save files.

mod allocations;
mod clips;
mod formats;
mod hostile;
mod plain_files;
mod program;
mod save_files;
mod saving;
mod step_size;
#[path = "../support/mod.rs"]
mod support;

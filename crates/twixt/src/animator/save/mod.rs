//! Save files. `format` is what a file holds; `write` and `read` convert an animator to it and from it; and `registry`
//! names the properties and callbacks, whose types only the game knows. `import` reads the formats of earlier releases.

mod error;
mod file;
mod format;
mod import;
mod motions;
mod read;
mod registry;
#[cfg_attr(not(feature = "std"), path = "no_scripts.rs")]
mod scripts;
mod write;

pub use error::{LoadError, SaveError};
pub use file::Save;
pub use motions::{AnyMotion, Curves, SavedTrack};
pub use registry::{Entry, Registry, Subject, Usage};

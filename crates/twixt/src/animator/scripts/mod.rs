//! Async functions as animations.
//!
//! Each `await` is a *letter*, which `running` mostly answers by playing an animation and waiting for its end. A future cannot be
//! cloned or saved, but the *record* of its answers can, and a *replay* of that makes another that stands where it did.

mod answer;
mod join;
mod mailbox;
mod record;
mod running;
mod script;
mod story;
mod tickets;

pub use answer::{Answer, Other};
pub use mailbox::Ask;
pub use record::Kind;
#[cfg(feature = "serde")]
pub use record::{Entry, Record};
#[cfg(feature = "serde")]
pub use running::Resume;
pub use script::{Script, ScriptFn, Source, Until};
pub use story::{Mistake, Story, Wait};

//! The engine's data. Each store keeps its own invariant, which heads its file, and calls no other.

mod agenda;
mod animations;
mod budget;
mod clocks;
mod groups;
mod history;
mod kernel;
mod legs;
mod reuse;
mod ring;
mod slab;
mod slots;
mod tables;
#[cfg(any(feature = "std", feature = "serde"))]
mod tally;

pub use animations::{Animation, Animations, Extras, Flags, Hook, Inner, RingId};
pub use budget::Budget;
#[cfg(feature = "serde")]
pub use clocks::MAX_DEPTH;
pub use clocks::{Clocks, Line, Setting};
pub use groups::{Groups, Membership};
pub use history::{History, MOST_NAMES, Place, Played, Trace};
pub use kernel::BLOCK;
pub use legs::{Leg, LegFlags, Standing};
pub use reuse::{Spares, copy_into, push_snug, sorted};
pub(super) use reuse::{clone_boxed, clone_fields};
pub use ring::{Edge, Event, Item, Mark, Phase, Ring, RingFlags, Timing};
pub use slab::{Id, Map, Numbers, Slab};
pub use slots::{Slot, Slots};
pub use tables::{Layer, Progress, Rows, Sort, Tables};
#[cfg(any(feature = "std", feature = "serde"))]
pub use tally::Tally;

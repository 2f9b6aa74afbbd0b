//! Integer time, and the one function from elapsed time to a place in a repeating motion.

mod playback;
mod span;
#[cfg(feature = "alloc")]
mod speed;
mod text;

pub(crate) use playback::{Playback, Position, Turn};
pub use span::{Seconds, Span, frames, millis, secs};
pub use text::ParseSpanError;
#[cfg(feature = "alloc")]
pub(crate) use {
    playback::fraction,
    speed::{Instant, Pace, Speed},
};

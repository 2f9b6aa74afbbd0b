//! Integer time, and the one function from elapsed time to a place in a repeating motion.

mod playback;
mod span;
#[cfg(feature = "alloc")]
mod speed;
mod text;

pub(crate) use playback::{Laps, Playback, Position, Turn};
pub use span::{Seconds, Span, frames, millis, secs};
#[cfg(feature = "alloc")]
pub(crate) use speed::{NEVER, Pace, Speed};
pub use text::ParseSpanError;

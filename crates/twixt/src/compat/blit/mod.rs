//! The timers and tweens of the 32blit SDK, with its timing to the millisecond and its values to the bit.
//!
//! An [`Engine`] owns them, where the SDK has global lists, and an id takes the place of a pointer.
//!
//! ```
//! use twixt::compat::blit::{Engine, Timer, Tween, tween_linear};
//!
//! let mut engine = Engine::<u32>::new();
//! let spawner = engine.add_timer(Timer::new(|_timer, _engine, enemies| *enemies += 1, 1000, -1));
//! let fade = engine.add_tween(Tween::new(tween_linear, 0.0, 255.0, 1000, 1));
//! engine[spawner].start();
//! engine[fade].start();
//!
//! let mut enemies = 0;
//! engine.tick(1020, &mut enemies);
//! assert_eq!((enemies, engine[fade].value), (1, 260.1)); // past its end value, as on the console
//! ```
//!
//! # Where it differs from the SDK
//!
//! - An endless timer or tween counts its loops, as the SDK's documentation says and its code does not.
//! - Timers go on across the wrap of the `u32` clock.
//! - Anything can be added, started or removed inside a callback.
//! - A tween of duration 0 ends at `to`.
//! - `start` before `init` does nothing, and `stop` before the first `start` gives [`State::Stopped`].
//! - Lowering `loops` to `loop_count` or below ends with the current loop.
//!
//! As in the SDK, `loops` of 0 or less repeats for ever.

mod engine;
mod functions;
mod state;
mod timer;
mod tween;

pub use engine::{Engine, TimerId, TweenId};
pub use functions::{
    lerp_inverse, lerp_map, lerp_map_vec2, lerp_vec2, tween_ease_in_out_quad, tween_ease_in_quad, tween_ease_out_quad,
    tween_linear, tween_sine,
};
pub use state::State;
pub use timer::{Timer, TimerCallback};
pub use tween::{Tween, TweenFunction};

//! The tween list from a well-known PICO-8 forum post, with that console's numbers. It needs the `fixed` feature.
//!
//! Time is counted in calls of [`tween_update`](Tweens::tween_update). A tween goes one frame past its destination, and
//! lands on it in the frame after:
//!
//! ```
//! use twixt::compat::pico8::{Num, Tweens, linear};
//! use twixt::prop;
//!
//! struct Ball { x: Num }
//!
//! let (mut ball, mut tweens) = (Ball { x: Num::from(0) }, Tweens::new());
//! tweens.tween(&mut ball, prop!(Ball.x), 100, 4, linear);
//! for expected in [25, 50, 75, 100, 125, 100] {
//!     tweens.tween_update(&mut ball);
//!     assert_eq!(ball.x, Num::from(expected));
//! }
//! ```
//!
//! Two tweens on one property both run, and the later one writes last. One whose target has gone is dropped.
//!
//! The recordings that this is tested against come from the emulators z8lua and zepto8, and not from PICO-8 itself.

mod functions;
mod num;
mod tweens;

pub use functions::{in_out_quad, linear, out_bounce};
pub use num::Num;
pub use tweens::Tweens;

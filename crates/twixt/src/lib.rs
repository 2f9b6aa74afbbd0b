//! Tweens and timers for games. One line moves a field of a plain struct, with the same result at any frame rate.
//!
//! ```
//! use twixt::prelude::*;
//!
//! struct Game { x: f32, enemies: u32 }
//! let (mut game, mut anim) = (Game { x: 0.0, enemies: 0 }, Animator::<Game>::new());
//!
//! anim.play(prop!(Game.x).to(104.0, frames(60)).ease(Easing::OutBounce));
//! anim.every(secs(1.0), |game, _| game.enemies += 1);
//!
//! for _ in 0..120 {
//!     anim.update(&mut game, secs(1.0 / 60.0));
//! }
//! assert_eq!((game.x, game.enemies), (104.0, 2));
//! ```
//!
//! | To | Look at |
//! | --- | --- |
//! | Name a field, and pick a motion for it | [`prop!`], [`Prop`] |
//! | Set an easing, a delay, repeats and callbacks | [`Move`], [`Easing`], [`Cx`] |
//! | Put things in order | [`Anim`], [`all`], [`stagger`], [`At`] |
//! | Write a cutscene that branches, loops or waits for the player | [`Script`] |
//! | Play, control, pause and run timers | [`Animator`], [`Clock`] |
//! | Tween your own types | [`Lerp`](trait@Lerp) |
//! | Do without an animator, or an allocator | [`Tween`], [`Timer`] |
//! | Port from 32blit or PICO-8 | [`compat`] |
//!
//! This is the reference. To learn twixt, start with `docs/guide.md`, which is in the repository and in this package.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` (default) | `alloc`, scripts, vector instructions chosen at run time, and parsing of CSS `linear()` |
//! | `derive` (default) | `#[derive(Lerp)]` |
//! | `alloc` | The animator and `compat` |
//! | `serde` | Save files, clips, and settings as text |
//! | `glam027`, `glam032`, `glam033`, `glam034`, `mint`, `color`, `fixed`, `bevy019`, `bevy020`, `bevy019ui`, `bevy020ui` | `Lerp` for those crates' types. `glam027` needs `std`, and the Bevy plugin turns on its own |
//! | `host` | The module `host`, for writing an engine's plugin |
//! | `kurbo` | Motion along a path |
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod animator;
#[cfg(feature = "serde")]
mod any_float;
#[cfg(feature = "alloc")]
pub mod compat;
mod easing;
#[cfg(doctest)]
mod manual;
mod motion;
mod padding;
#[cfg(feature = "alloc")]
mod property;
#[cfg(feature = "serde")]
mod text_serde;
mod time;
mod value;

#[cfg(feature = "host")]
pub use animator::host;
#[cfg(feature = "serde")]
pub use animator::{Clip, ClipError, LoadError, Registry, Save, SaveError};
#[cfg(feature = "std")]
pub use animator::{Script, ScriptBuilder, ScriptFn, Until};
pub use easing::{Easing, ParseEasingError, Shape, StepPosition};
#[cfg(feature = "kurbo")]
pub use motion::{Along, Heading};
pub use motion::{
    Glide, Keyframe, Keys, Lag, Motion, Seamless, Shake, Spin, Spline, Spring, Sprung, Status, Stepped, Timer, Tween,
};
#[cfg(feature = "serde")]
pub use text_serde::as_flicks;
pub use time::{ParseSpanError, Seconds, Span, frames, millis, secs};
#[cfg(feature = "derive")]
pub use twixt_derive::Lerp;
pub use value::{Degrees, Lerp, Radians, Rotation};
#[cfg(feature = "color")]
pub use value::{LinearRgb, Oklab, Srgb};
pub use value::{inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, remap, remap_clamped};

#[cfg(feature = "alloc")]
pub use {
    animator::{
        Anim, AnimId, AnimInfo, AnimKind, AnimList, Animator, At, Callback, CallbackOnce, CallbackWith, Clock, Cx,
        Data, Ending, Group, Inspection, IntoAnim, IntoOwner, Move, Origin, Report, SeekTo, Sink, Timed, TimerBuilder,
        TrackInfo, Waiting, all, call, call_with, sequence, stagger, stagger_from, tween_value, wait,
    },
    motion::{Additive, Flipbook, IntoKey, Pull, SlopedKeys},
    property::{Handle, Key, Prop, access::Touch},
};

/// What most games need, for `use twixt::prelude::*`.
///
/// No name here clashes with Bevy's prelude or macroquad's, which is why [`Timer`] is left out.
pub mod prelude {
    #[cfg(feature = "derive")]
    pub use twixt_derive::Lerp;

    #[cfg(feature = "std")]
    pub use crate::Script;
    #[cfg(feature = "alloc")]
    pub use crate::{
        Anim, AnimId, Animator, At, Clock, Cx, Prop, all, call, prop, sequence, stagger, tween_value, wait,
    };
    pub use crate::{Easing, Span, Spring, Status, Tween, frames, millis, secs};
}

/// For the code that `prop!` expands to, and for twixt's own tests. It can change at any time.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod __private {
    pub use crate::animator::check;
    pub use crate::property::access::{handled, nested, place};
    pub use crate::property::views::{opaque, view};
    pub use crate::value::opacity::Opacity;
}

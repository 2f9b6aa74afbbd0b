//! Tweens and timers for games.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod animator;
#[cfg(feature = "alloc")]
pub mod compat;
mod easing;
mod motion;
#[cfg(feature = "alloc")]
mod property;
#[cfg(feature = "serde")]
mod text_serde;
mod time;
mod value;

#[cfg(feature = "serde")]
pub use animator::{LoadError, Registry, Save, SaveError};
pub use easing::{Easing, ParseEasingError, Shape, StepPosition};
#[cfg(feature = "kurbo")]
pub use motion::Along;
pub use motion::{Glide, Keyframe, Keys, Lag, Motion, Shake, Spline, Spring, Sprung, Status, Stepped, Timer, Tween};
pub use time::{ParseSpanError, Seconds, Span, frames, millis, secs};
#[cfg(feature = "derive")]
pub use twixt_derive::Lerp;
pub use value::{Degrees, Lerp, Radians};
#[cfg(feature = "color")]
pub use value::{LinearRgb, Oklab, Srgb};
pub use value::{inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, remap, remap_clamped};

#[cfg(feature = "alloc")]
pub use {
    animator::{
        Anim, AnimId, AnimList, Animator, At, Callback, CallbackWith, Clock, Cx, Data, Group, IntoAnim, Move, Origin,
        Report, SeekTo, Sink, Timed, TimerBuilder, all, call, call_with, stagger, stagger_from, tween_value, wait,
    },
    property::{Handle, Key, Prop},
};

/// What most games need, for `use twixt::prelude::*`.
///
/// No name here clashes with Bevy's prelude or macroquad's, which is why [`Timer`] is left out.
pub mod prelude {
    #[cfg(feature = "derive")]
    pub use twixt_derive::Lerp;

    #[cfg(feature = "alloc")]
    pub use crate::{Anim, AnimId, Animator, At, Clock, Cx, Prop, all, call, prop, stagger, tween_value, wait};
    pub use crate::{Easing, Span, Spring, Status, Tween, frames, millis, secs};
}

/// For the code that `prop!` expands to. It can change at any time.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod __private {
    pub use crate::property::Path;
    pub use crate::property::access::{handled, place, view};
}

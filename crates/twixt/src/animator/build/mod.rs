//! Builders: friendly descriptions of animations, which `play` takes apart.

mod anim;
mod at;
mod compose;
mod motions;
mod options;
mod plan;
#[cfg(feature = "std")]
mod script;
mod single;
mod timer;

pub use anim::Anim;
pub use at::At;
pub use compose::{AnimList, Origin, all, call, call_with, sequence, stagger, stagger_from, wait};
pub use motions::tween_value;
pub use plan::{Options, Part, Plan, Settings};
#[cfg(feature = "std")]
pub use script::ScriptBuilder;
pub use single::Move;
pub use timer::TimerBuilder;

use super::stores::Place;
use super::{AnimId, Animator};

/// Anything that can be played or put in a timeline: a [`Move`] or an [`Anim`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an animation of `{W}`",
    note = "a property becomes one with `.to(goal, length)`, and must start from the animator's own state type",
    note = "for several at once use `all((a, b))`, and for a closure use `call(closure)`"
)]
pub trait IntoAnim<W: 'static>: Into<Anim<W>> + sealed::Launch<W> {}

pub(super) mod sealed {
    pub trait Launch<W: 'static> {
        fn launch(self, animator: &mut super::Animator<W>, place: super::Place) -> super::AnimId;
    }
}

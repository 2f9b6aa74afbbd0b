//! A track is a motion, what it writes to, and the start value that it has read.

use alloc::boxed::Box;
use core::any::Any;

use crate::Easing;
use crate::animator::stores::{Rows, Sort, Spares, clone_boxed};
use crate::motion::{Momentum, Retarget};
use crate::property::Named;
use crate::property::access::Touch;
use crate::time::{Playback, Position};

/// What is still to be worked out from the start value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    Fixed,
    Relative,
    AtSpeed(f32),
    /// The start value is given, and shows while the track waits.
    Prefill,
    /// As `Prefill`, and its goal is the value that it finds.
    From,
    /// A `From` that has its goal. It stays so, for another `From` to take that over.
    Home,
}

impl Aim {
    #[inline]
    pub const fn prefills(self) -> bool {
        matches!(self, Self::Prefill | Self::From | Self::Home)
    }

    /// Whether the motion's goal is the real one.
    #[inline]
    pub(super) const fn has_goal(self) -> bool {
        !matches!(self, Self::Relative | Self::From)
    }
}

/// What a track can be asked to show.
#[derive(Clone, Copy)]
pub enum Pose {
    /// The value that the target had before the track first began.
    Before,
    /// The start value that it was given, although it has not begun.
    Prefill,
    At(Position),
}

/// What the engine needs to know of a track.
#[derive(Clone, Copy)]
pub struct Facts {
    /// The engine fills in what depends on the leg.
    pub sort: Sort,
    pub aim: Aim,
    pub retarget: Retarget,
    /// It has a start value: one that it was given, or has read.
    pub has_start: bool,
    pub has_begun: bool,
}

/// Stands in for the game's state while several tracks work out one value, so that a setter only sees the result.
pub type StandIn = Box<dyn Any + Send + Sync>;

/// `world` is the game's state or a [`StandIn`]. A method that returns a `bool` gives false if the target has gone.
pub trait Track: Any + Send + Sync {
    fn property(&self) -> Option<&dyn Named>;

    fn facts(&self) -> Facts;

    /// An empty table for tracks of its type.
    fn new_rows(&self) -> Box<dyn Rows>;

    fn has_target(&mut self, world: &mut dyn Any) -> bool;

    /// Reads the start value, and takes over the momentum of the track that it replaces.
    fn begin(&mut self, world: &mut dyn Any, momentum: Option<&Momentum>) -> bool;

    /// Writes nothing that it does not know yet.
    fn show(&mut self, world: &mut dyn Any, pose: Pose) -> bool;

    /// Whether the target is known to hold its value for `at`, or with `None` its goal. `None` if it has gone.
    fn is_showing(&mut self, world: &mut dyn Any, at: Option<Position>) -> Option<bool>;

    /// A hash of the target's value, if `follow` can take it.
    fn value_print(&mut self, world: &mut dyn Any) -> Option<u64>;

    /// Its value for `at` must have been written.
    fn momentum(&mut self, world: &mut dyn Any, at: Position, has_parts: bool) -> Momentum;

    /// Takes over a momentum before it begins.
    fn inherit(&mut self, momentum: &Momentum);

    fn set_ease(&mut self, ease: Easing);

    /// The one value that it is known to head for. A motion that never has one stands for itself.
    fn goal(&self) -> Option<&dyn Any>;

    fn heads_for(&self, goal: &dyn Any) -> bool;

    /// False if `goal` has another type. `at` is `None` before the track begins.
    fn retarget(&mut self, goal: &dyn Any, at: Option<Position>) -> bool;

    /// Its `Option<T>` and its `M`, whose types are the same however its property was written.
    fn start_and_motion(&self) -> [&dyn Any; 2];

    /// Measures it from `start`, or else from the target's value. Returns any length that it found, and if asked its
    /// value at the `end` of a playback with that length.
    fn forecast(
        &mut self,
        world: &mut dyn Any,
        start: Option<&dyn Any>,
        end: Option<Playback>,
    ) -> (Option<i64>, Option<Box<dyn Any>>);

    /// Moves its whole way, by passing each of its values through the world while `add` changes that.
    fn shift(&mut self, world: &mut dyn Any, add: &mut dyn FnMut(&mut dyn Any));

    /// Puts its offset on top of the target, for `lift` to take off. One that does not last is scaled.
    fn lay(&mut self, world: &mut dyn Any, at: Position, scale: f32);

    /// Takes its offset off what the game has not written since. Returns whether the game has.
    fn lift(&mut self, world: &mut dyn Any) -> bool;

    /// Marks the target as changed, if it has had an offset that is not going to be put back.
    fn stir(&mut self, world: &mut dyn Any);

    /// Sets how far an additive track has come.
    fn reach(&mut self, at: Position);

    /// Adds to the target what it has reached and not banked.
    fn add(&mut self, world: &mut dyn Any);

    fn bank(&mut self);

    /// Counts so many whole passes of an additive track as not banked.
    #[cfg(feature = "serde")]
    fn unbank(&mut self, passes: f64);

    /// One that holds the target's value, as if it had had this touch.
    fn stand_in(&mut self, world: &mut dyn Any, touch: Touch, spares: &mut Spares) -> Option<StandIn>;

    /// Writes what a stand-in has come to.
    fn flush(&mut self, world: &mut dyn Any, stand_in: &dyn Any);

    /// [`Handle::map_ids`](crate::Handle::map_ids).
    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>));

    /// [`Sample::goal_print`](crate::motion::Sample::goal_print).
    #[cfg(feature = "std")]
    fn goal_print(&self) -> u64;
    #[cfg(feature = "serde")]
    fn describe(&self) -> Description<'_>;

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Track>>;
}

clone_boxed!(Track);

/// What a registry needs in order to name and to save a track.
#[cfg(feature = "serde")]
pub struct Description<'a> {
    /// A [`Bound`](super::Bound) with `()` for its target, so that its type is the same however its property was written.
    pub detached: Box<dyn Any>,
    pub address: Option<[u64; 3]>,
    pub views: Option<u64>,
    pub closure: Option<(&'a dyn Any, &'static str)>,
}

//! What a callback is given.

use core::any::Any;
use core::fmt::{self, Debug, Formatter};
use core::ops::{Deref, DerefMut};

use super::engine::{Firing, Shell};
use crate::{
    AnimId, Animator, Callback, CallbackOnce, Clock, Data, Group, IntoAnim, Key, Motion, Move, Prop, SeekTo, Span,
    Status, Timed, TimerBuilder,
};

/// A callback's view of the animator: which firing this is, and everything that [`Animator`] can do.
///
/// It dereferences to the animator, so it can be passed to a function that takes `&mut Animator<W>`. What a callback
/// starts or changes takes effect from the callback's own instant, however long the frame was.
pub struct Cx<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    firing: Firing,
}

/// Gives the state and the animator their types back, for the callback that is running.
#[inline(never)]
pub(super) fn typed<'a, W>(world: &'a mut dyn Any, shell: &'a mut dyn Shell) -> (&'a mut W, Cx<'a, W>) {
    let firing = shell.engine().frame.firing;
    let animator = (shell as &mut dyn Any).downcast_mut();
    let ((world, animator), firing) = world.downcast_mut().zip(animator).zip(firing).expect("`update` has these types");
    (world, Cx { animator, firing })
}

/// Repeats controls on `Cx`, because `cx.stop(cx.id())` does not compile through `DerefMut`.
macro_rules! forward {
    ($($name:ident $([$($generics:tt)*])? ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[doc = concat!("[`Animator::", stringify!($name), "`].")]
        #[track_caller]
        pub fn $name $(<$($generics)*>)? (&mut self, $($argument: $type),*) -> $result {
            self.animator.$name($($argument),*)
        }
    )*};
}

impl<W> Cx<'_, W> {
    /// The animation that this callback belongs to.
    #[must_use]
    pub const fn id(&self) -> AnimId {
        self.firing.id
    }

    /// The clock of the animation that this callback belongs to. What it starts runs on [`Clock::MAIN`] unless it is
    /// given this.
    #[must_use]
    pub const fn clock(&self) -> Clock {
        self.firing.clock
    }

    /// How many times this callback has fired, this time included. A restart begins the count again.
    #[must_use]
    pub const fn count(&self) -> u64 {
        self.firing.count
    }

    /// How the animation ended, in `on_end` and `on_complete`.
    #[must_use]
    pub const fn ending(&self) -> Option<Status> {
        self.firing.ending
    }

    /// Writes every moving value for this instant. That has been done already, unless more than 1,024 are moving.
    pub fn sync(&mut self, world: &mut W) {
        self.animator.engine.get_mut().sync(world);
    }

    forward! {
        pause(id: AnimId) -> bool;
        resume(id: AnimId) -> bool;
        stop(id: AnimId) -> bool;
        remove(id: AnimId) -> bool;
        restart(id: AnimId) -> bool;
        complete(id: AnimId) -> bool;
        reverse(id: AnimId) -> bool;
        advance(id: AnimId, span: Span) -> bool;
        seek(id: AnimId, to: impl SeekTo) -> bool;
        set_speed(target: impl Timed, speed: f32) -> bool;
        set_period(id: AnimId, period: Span) -> bool;
        set_paused(clock: Clock, paused: bool) -> bool;
        remove_clock(clock: Clock) -> bool;
        retarget[T: Data, K: Key](prop: Prop<W, T, K>, goal: T) -> bool;
        stop_prop[T, K: Key](prop: Prop<W, T, K>) -> usize;
        stop_group(group: impl Into<Group>) -> usize;
        play(animation: impl IntoAnim<W>) -> AnimId;
        follow[T: Data, K: Key, M: Motion<T> + Data](tween: Move<W, T, Prop<W, T, K>, M>) -> ();
        after(delay: Span, callback: impl CallbackOnce<W>) -> AnimId;
        every(period: Span, callback: impl Callback<W>) -> AnimId;
        timer(period: Span) -> TimerBuilder<'_, W>;
    }
}

impl<W> Deref for Cx<'_, W> {
    type Target = Animator<W>;

    fn deref(&self) -> &Animator<W> {
        self.animator
    }
}

impl<W> DerefMut for Cx<'_, W> {
    fn deref_mut(&mut self) -> &mut Animator<W> {
        self.animator
    }
}

impl<W> Debug for Cx<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cx").field("id", &self.id()).field("count", &self.count()).finish_non_exhaustive()
    }
}

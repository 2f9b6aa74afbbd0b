//! What a callback is given, and how it is called.

use core::fmt::{self, Debug, Formatter};
use core::ops::{Deref, DerefMut};

use crate::animator::agenda::{Chain, Op};
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::{Hook, When};
use crate::{
    AnimId, Animator, Callback, Clock, Data, Group, IntoAnim, Key, Lerp, Motion, Move, Prop, SeekTo, Span, Status,
    Timed, TimerBuilder,
};

/// The callback that is running.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub id: AnimId,
    pub chain: Chain,
    clock: Clock,
    /// Its chain has used up rule 9's limit, so what it asks for waits for the next update.
    pub is_cut: bool,
    count: u64,
    merged: u64,
    ending: Option<Status>,
}

/// A callback's view of the animator: which firing this is, and everything that [`Animator`] can do.
///
/// It dereferences to the animator, so it can be passed to a function that takes `&mut Animator<W>`. What a callback
/// starts or changes takes effect from the callback's own instant, however long the frame was.
pub struct Cx<'a, W: 'static> {
    animator: &'a mut Animator<W>,
    firing: Firing,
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

    /// How many firings this call stands for: 1, unless the [callback limit](Animator::set_callback_limit) was passed.
    #[must_use]
    pub const fn merged(&self) -> u64 {
        self.firing.merged
    }

    /// How the animation ended, in `on_end` and `on_complete`.
    #[must_use]
    pub const fn ending(&self) -> Option<Status> {
        self.firing.ending
    }

    /// Changes the period of the timer that is firing. False if this is no timer.
    ///
    /// For another timer, write `Animator::set_period(cx, id, period)`.
    pub fn set_period(&mut self, period: Span) -> bool {
        self.animator.set_period(self.firing.id, period)
    }

    /// Writes every moving value for this instant. Without it, only this animation's own values are up to date.
    pub fn sync(&mut self, world: &mut W) {
        if self.animator.agenda.is_open() {
            self.animator.show_all(world);
        }
    }

    /// Makes the rest of this callback belong to another animation.
    #[cfg(feature = "std")]
    pub(super) fn pass_to(&mut self, root: crate::animator::storage::Slot) {
        self.firing = Firing { id: self.animator.animations.id(root), ending: None, count: 1, ..self.firing };
        self.animator.run.firing = Some(self.firing);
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
        set_paused(clock: Clock, paused: bool) -> bool;
        remove_clock(clock: Clock) -> bool;
        retarget[T: Data, K: Key](prop: Prop<W, T, K>, goal: T) -> bool;
        stop_prop[T, K: Key](prop: Prop<W, T, K>) -> usize;
        stop_group(group: impl Into<Group>) -> usize;
        play(animation: impl IntoAnim<W>) -> AnimId;
        follow[T: Lerp + Data, K: Key, M: Motion<T> + Data](tween: Move<W, T, Prop<W, T, K>, M>) -> ();
        after(delay: Span, callback: impl Callback<W>) -> AnimId;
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

impl<W> Animator<W> {
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn call_hook(&mut self, world: &mut W, node: Node, hook: u32, ending: Option<Status>, parting: bool) {
        let Node { root, index, slot } = node;
        let (is_closed, reversed) =
            (self.animations.is(root, Flags::CLOSED), self.animations.is(root, Flags::REVERSED));
        if !is_closed && (self.animations.is(root, Flags::TRACK) || self.animations.timeline(root).is_some()) {
            self.settle(world, node);
        }
        let Some(&Hook { when, owed, .. }) = self.callbacks.get(slot, hook) else { return };
        // A shorter step would have found the target gone before this pass ended.
        let is_lost = when == When::Loop && owed == 1 && self.animations.quiet(slot) == Some(Status::TargetLost);
        let Some((mut callback, count, merged)) = self.callbacks.lend(slot, hook, parting || !is_closed && !is_lost)
        else {
            return;
        };

        let (id, clock) = (self.animations.id(root), self.schedule.handle(self.clock_of(root)));
        let chain = &mut self.animations.need_work(root).chain;
        let is_cut = self.run.chains.charge(chain) >= self.run.call_limit;
        let (firing, lease) =
            (Firing { id, chain: *chain, clock, is_cut, count, merged, ending }, self.run.lease.address());
        self.run.firing = Some(firing);
        callback.call(world, &mut Cx { animator: self, firing });
        if lease != self.run.lease.address() || !self.agenda.is_open() {
            return self.abandon_update(); // The callback has replaced the whole animator.
        }
        self.run.firing = None;
        self.callbacks.give_back(slot, hook, callback);
        if index > 0 && when != When::Update && self.animations.is(root, Flags::REVERSED) != reversed {
            self.issue(root, Op::Recross(index));
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_cut(&self) -> bool {
        self.run.firing.as_ref().is_some_and(|firing| firing.is_cut)
    }
}

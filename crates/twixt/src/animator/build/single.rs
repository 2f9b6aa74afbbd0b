use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};

use super::options::anim_options;
use super::sealed::Launch;
use super::{Anim, At, IntoAnim};
use crate::animator::hook::{Call, Callback, CallbackWith, Data, Hooks, Plain, When, WithData};
use crate::animator::lanes::Lane;
use crate::animator::players::Settings;
use crate::animator::players::cue::{Outline, Role};
use crate::animator::players::part::Part;
use crate::animator::reuse::clone_fields;
use crate::animator::track::{Aim, Bound, Sink, Target, Track};
use crate::animator::{AnimId, Animator};
use crate::easing::Curve;
use crate::motion::{ease_option, timing_options};
use crate::time::Playback;
use crate::{Glide, Key, Keys, Lerp, Motion, Prop, Shake, Span, Spline, Sprung, Stepped};

/// One motion of one value, ready for options and then for [`play`](Animator::play). [`Prop::to`] and its kin make it.
///
/// It holds the motion `M` of a `T`, written to `P`. To store one or return it from a function, turn it into an
/// [`Anim`] with `.into()`.
#[must_use = "a tween does nothing until it is played"]
pub struct Move<W: 'static, T: 'static, P = Prop<W, T>, M = Glide<T>> {
    track: Bound<W, T, P, M>,
    playback: Playback,
    hooks: Hooks<W>,
    settings: Settings,
}

clone_fields!([W, T: Clone, P: Clone, M: Clone] Move<W, T, P, M> { track, playback, hooks, settings });

impl<W, T, P, M> Move<W, T, P, M> {
    #[inline(always)]
    pub(super) fn new(target: P, from: Option<T>, motion: M, aim: Aim, length: Span) -> Self {
        let (track, playback) = (Bound::new(target, from, motion, aim), Playback::once(length.length()));
        Self { track, playback, hooks: Hooks::new(), settings: Settings::default() }
    }

    #[inline(always)]
    fn on(mut self, when: When, callback: Box<dyn Call<W>>) -> Self {
        self.hooks.push(when, Some(callback));
        self
    }
}

impl<W, T, P> Move<W, T, P, Glide<T>> {
    ease_option!(track.motion);
}

impl<W, T, P, S> Move<W, T, P, Spline<S>> {
    ease_option!(track.motion);
}

#[cfg(feature = "kurbo")]
impl<W, T, P> Move<W, T, P, crate::Along> {
    ease_option!(track.motion);
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> Move<W, T, P, M> {
    timing_options!(playback);
    anim_options!();

    #[inline(always)]
    fn boxed(self, make_box: impl FnOnce(Bound<W, T, P, M>) -> Box<dyn Track<W>>) -> Anim<W> {
        let part = Part::new(Some(make_box(self.track)), self.hooks);
        Anim::leaf((Outline::new(Role::Leaf, self.playback), part), self.settings)
    }

    #[inline(never)]
    fn launch_player(self, animator: &mut Animator<W>) -> AnimId {
        self.boxed(|track| animator.pool.boxed(track)).launch(animator)
    }
}

impl<W, T, P, C> Move<W, T, P, Glide<T, C>> {
    /// Shapes the movement with a closure from `0..=1` to the fraction of the way gone.
    pub fn ease_with<F: Fn(f32) -> f32 + Data>(self, curve: F) -> Move<W, T, P, Glide<T, F>> {
        let Self { track, playback, hooks, settings } = self;
        let track = Bound::new(track.target, track.from, track.motion.with_curve(curve), track.aim);
        Move { track, playback, hooks, settings }
    }
}

impl<W, T, P> Move<W, T, P, Shake<T>> {
    /// Picks another random pattern for a shake. The same seed always gives the same one.
    pub fn seed(mut self, seed: u32) -> Self {
        self.track.motion.seed = seed;
        self
    }

    /// Jolts or swings this many times a second. By default a shake makes 25, and a punch 2.5 in its length.
    pub fn frequency(mut self, hz: f32) -> Self {
        self.track.motion.frequency = Some(hz);
        self
    }
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> From<Move<W, T, P, M>> for Anim<W> {
    fn from(single: Move<W, T, P, M>) -> Self {
        single.boxed(|track| Box::new(track))
    }
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> IntoAnim<W> for Move<W, T, P, M> where Self: Launch<W> {}

/// The plain tween, which runs as a lane if its options let it.
impl<W, T: Lerp + Data, K: Key, C: Curve + Data> Launch<W> for Move<W, T, Prop<W, T, K>, Glide<T, C>> {
    #[inline(always)]
    fn launch(self, animator: &mut Animator<W>) -> AnimId {
        // Taken apart first, so that the compiler need not build the whole of it in memory.
        let Self { track, playback, mut hooks, settings } = self;
        let easing = track.motion.ease.as_easing().copied().filter(|_| !matches!(track.aim, Aim::AtSpeed(_)));
        let home = easing.and_then(
            #[inline(always)]
            |easing| animator.column_for(track.target, &easing, &playback, &hooks, &settings),
        );
        let Some(home) = home else {
            return Self { track, playback, hooks, settings }.launch_player(animator);
        };
        let on_complete = hooks.get_mut(0).and_then(|hook| hook.callback.take());
        let is_relative = track.aim == Aim::Relative;
        let lane = Lane { prop: track.target, from: track.from, to: track.motion.to, is_relative, on_complete };
        animator.play_lane(home, lane, &playback, &settings)
    }
}

macro_rules! launch_as_player {
    ($($(#[$attribute:meta])* [$($generics:tt)*] $target:ty, $motion:ty;)*) => {$(
        $(#[$attribute])*
        impl<W, T: Data, $($generics)*> Launch<W> for Move<W, T, $target, $motion>
        where
            $target: Target<W, T>,
            $motion: Motion<T> + Data,
        {
            fn launch(self, animator: &mut Animator<W>) -> AnimId {
                self.launch_player(animator)
            }
        }
    )*};
}

launch_as_player! {
    [F, C] Sink<F>, Glide<T, C>;
    [P] P, Sprung<T>;
    [P] P, Shake<T>;
    [P, S] P, Keys<S>;
    [P, S] P, Stepped<S>;
    [P, S] P, Spline<S>;
    #[cfg(feature = "kurbo")]
    [P] P, crate::Along;
}

impl<W, T, P: Target<W, T>, M> Debug for Move<W, T, P, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let path = self.track.target.identity().map_or("", |identity| identity.path);
        f.debug_struct("Move").field("path", &path).field("length", &Span(self.playback.length)).finish_non_exhaustive()
    }
}

use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};
use core::panic::Location;

use super::options::anim_options;
use super::sealed::Launch;
use super::{Anim, At, IntoAnim, Options, Plan};
use crate::animator::callback::{Call, Callback, CallbackWith, Data, Plain, When, WithData};
use crate::animator::stores::{Place, clone_fields};
use crate::animator::typed::{Aim, Bound, Target};
use crate::animator::{AnimId, Animator};
use crate::easing::Curve;
use crate::motion::timing_options;
use crate::property::Named;
use crate::time::Playback;
use crate::{Additive, Easing, Glide, Key, Lerp, Motion, Prop, Seamless, Shake, Span, Spin, Spline, Sprung};

/// One motion of one value, ready for options and then for [`play`](Animator::play). [`Prop::to`] and its kin make it.
///
/// It holds the motion `M` of a `T`, written to `P`. To store one or return it from a function, turn it into an
/// [`Anim`] with `.into()`.
#[must_use = "a tween does nothing until it is played"]
pub struct Move<W: 'static, T: 'static, P = Prop<W, T>, M = Glide<T>> {
    track: Bound<W, T, P, M>,
    pub(super) options: Options,
}

clone_fields!([W, T: Clone, P: Clone, M: Clone] Move<W, T, P, M> { track, options });

impl<W, T, P, M> Move<W, T, P, M> {
    #[inline(never)]
    pub(super) fn new(target: P, from: Option<T>, motion: M, aim: Aim, length: Span) -> Self {
        Self { track: Bound::new(target, from, motion, aim), options: Options::new(Playback::once(length.length())) }
    }

    fn map_motion<N>(self, change: impl FnOnce(M) -> N) -> Move<W, T, P, N> {
        Move { track: self.track.map_motion(change), options: self.options }
    }

    #[inline(never)]
    fn on(mut self, when: When, callback: Box<dyn Call>) -> Self {
        self.options.hooks.add(when, callback);
        self
    }
}

/// `ease`, for a motion that has one easing for its whole length, at `motion.$path`.
macro_rules! ease_option {
    ($($path:tt)+) => {
        /// Shapes the movement with a curve. The default is [`Easing::Linear`].
        #[inline(always)]
        pub const fn ease(mut self, easing: Easing) -> Self {
            (self.track.motion.$($path)+, self.options.is_eased) = (easing, true);
            self
        }
    };
}

impl<W, T, P> Move<W, T, P, Glide<T>> {
    ease_option!(ease);
}

impl<W, T, P, S> Move<W, T, P, Spline<S>> {
    ease_option!(ease);

    /// Goes on from the last point back to the start, with no corner there.
    pub fn closed(self) -> Move<W, T, P, Seamless<Spline<S>>> {
        self.map_motion(Seamless)
    }
}

impl<W, T, P, S> Move<W, T, P, Seamless<Spline<S>>> {
    ease_option!(0.ease);
}

impl<W, T, P> Move<W, T, P, Spin> {
    ease_option!(ease);
}

#[cfg(feature = "kurbo")]
impl<W, T, P> Move<W, T, P, crate::Heading<T>> {
    ease_option!(ease);
}

impl<W, T: Lerp, P> Move<W, T, P, Sprung<T>> {
    /// Sets out at this many units a second, as after a fling, and not with the velocity of what it replaces.
    ///
    /// It has a number for each of the value's, in any type: a float for a `u8`, a `Vec2` for a `Vec2`, and for a
    /// quaternion an axis times radians a second. A struct's rotations and colours come after its other numbers.
    pub fn velocity(mut self, velocity: impl Lerp) -> Self {
        self.track.motion.fling(&velocity);
        self
    }
}

#[cfg(feature = "kurbo")]
impl<W, T, P> Move<W, T, P, crate::Along> {
    ease_option!(ease);
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> Move<W, T, P, M> {
    timing_options!(options.playback);
    anim_options!(options.settings);
}

impl<W, T, P, C> Move<W, T, P, Glide<T, C>> {
    /// Shapes the movement with a closure from `0..=1` to the fraction of the way gone.
    pub fn ease_with<F: Fn(f32) -> f32 + Data>(self, curve: F) -> Move<W, T, P, Glide<T, F>> {
        self.map_motion(|glide| glide.with_curve(curve))
    }

    /// Makes a `from_to` show its start while it waits, so that a staggered list does not flash its final state.
    ///
    /// The start is written once, when the whole animation is played, and takes the property from any older tween that
    /// moves or prefills it. It is not written if an earlier child of the timeline moves any of that property.
    pub fn prefill(mut self) -> Self {
        if self.track.from.is_some() && self.track.aim == Aim::Fixed {
            self.track.aim = Aim::Prefill;
        }
        self
    }
}

impl<W, T: Lerp, K, C: Curve> Move<W, T, Prop<W, T, K>, Glide<T, C>> {
    /// Makes a `by` add its change to whatever else moves the property, and take nothing over.
    ///
    /// Each update adds its share of the change to what the field holds, so it goes together with your own `+=`. Each
    /// pass adds the change again. If another animation is moving the property, its whole route shifts, goals and all.
    /// On a `to` or a `to_at_speed` the goal counts as the change, and a `from_to` adds the way between its two values.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// let (mut x, mut anim) = (0.0, Animator::<f32>::new());
    /// for _ in 0..3 {
    ///     anim.play(prop!(f32).by(32.0, millis(200)).additive()); // a key press
    ///     anim.update(&mut x, millis(70));
    /// }
    /// anim.update(&mut x, millis(200));
    /// assert_eq!(x, 96.0);
    /// ```
    pub fn additive(mut self) -> Move<W, T, Prop<W, T, K>, Additive<T, C>> {
        let (aim, from) = (core::mem::take(&mut self.track.aim), self.track.from.take());
        let mut additive = self.map_motion(|glide| Additive::new(glide, from));
        if let Aim::AtSpeed(speed) = aim {
            additive.options.playback.length = additive.track.motion.length_at_speed(speed).length();
        }
        additive
    }
}

impl<W, T, P> Move<W, T, P, Additive<T>> {
    ease_option!(ease);
}

impl<W, T, P, C> Move<W, T, P, Additive<T, C>> {
    /// Shapes the movement with a closure from `0..=1` to the fraction of the way gone.
    pub fn ease_with<F: Fn(f32) -> f32 + Data>(self, ease: F) -> Move<W, T, P, Additive<T, F>> {
        self.map_motion(|Additive { change, banked, reached, .. }| Additive { change, ease, banked, reached })
    }
}

impl<W> Animator<W> {
    /// Keeps a property heading for a goal. Call it every frame with the tween or spring that your state implies.
    ///
    /// It starts only if the goal has changed, or the value has left it; the next update looks at that. At rest nothing
    /// runs or is written, and no callback is called. A goal that is not finite is ignored. With `to_at_speed` and no
    /// easing, it is a chase at a steady speed.
    ///
    /// It replaces other tweens on the property, so show a press with `punch` or on another field. With `keep`,
    /// only the latest tween is kept.
    ///
    /// It also takes a [`flipbook`](Prop::flipbook), which plays on for as long as it is the same one, and rests on its
    /// last frame. A [`from`](Prop::from) is always at its goal, and so does nothing here.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// struct Button { hovered: bool, scale: f32 }
    /// let (mut button, mut anim) = (Button { hovered: true, scale: 1.0 }, Animator::new());
    /// for _ in 0..60 {
    ///     anim.follow(prop!(Button.scale).to(if button.hovered { 1.2 } else { 1.0 }, millis(150)));
    ///     anim.update(&mut button, frames(1));
    /// }
    /// assert!(button.scale == 1.2 && anim.is_empty());
    /// ```
    #[track_caller]
    pub fn follow<T: Data, K: Key, M: Motion<T> + Data>(&mut self, mut tween: Move<W, T, Prop<W, T, K>, M>) {
        crate::motion::require_goal::<T, M>();
        let Move { track, options } = &mut tween;
        if track.aim != Aim::From && track.motion.goal().is_none_or(|goal| M::is_same(goal, goal)) {
            self.engine.get_mut().follow(track.target.print(), track, options, Location::caller());
        }
    }
}

impl<W, T, P> Move<W, T, P, Shake<T>> {
    /// Picks another random pattern. The same seed always gives the same one. A punch with a seed above 0 sets out to
    /// either side, with half to all of its strength.
    pub fn seed(mut self, seed: u32) -> Self {
        self.track.motion.seed = seed;
        self
    }

    /// Jolts or swings this many times a second. By default a shake makes 25, and a punch 2.5 in its length.
    pub fn frequency(mut self, hz: f32) -> Self {
        self.track.motion.frequency = Some(hz);
        self
    }

    /// Keeps its full strength to the end. Each pass goes on from the last, so with `forever` it never repeats.
    pub fn steady(self) -> Move<W, T, P, Seamless<Shake<T>>> {
        self.map_motion(Seamless)
    }
}

impl<W, T, P> Move<W, T, P, Seamless<Shake<T>>> {
    /// Picks another random pattern.
    pub fn seed(mut self, seed: u32) -> Self {
        self.track.motion.0.seed = seed;
        self
    }

    /// Jolts or swings this many times a second.
    pub fn frequency(mut self, hz: f32) -> Self {
        self.track.motion.0.frequency = Some(hz);
        self
    }
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> From<Move<W, T, P, M>> for Anim<W> {
    #[inline(never)]
    fn from(single: Move<W, T, P, M>) -> Self {
        Self::of(Plan::leaf(Some(Box::new(single.track)), single.options))
    }
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> IntoAnim<W> for Move<W, T, P, M> where Self: Launch<W> {}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> Launch<W> for Move<W, T, P, M> {
    #[inline(never)]
    fn launch(mut self, animator: &mut Animator<W>, place: Place) -> AnimId {
        let mut engine = animator.engine.get_mut();
        let animation = engine.play_one(Some(&self.track), &mut self.options, Some(place));
        engine.id_of(animation)
    }
}

impl<W, T, P: Target<W, T>, M> Debug for Move<W, T, P, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let path = fmt::from_fn(|f| self.track.target.property().map_or(Ok(()), |property| write!(f, "{property}")));
        f.debug_struct("Move")
            .field("path", &path)
            .field("length", &Span(self.options.playback.length))
            .finish_non_exhaustive()
    }
}

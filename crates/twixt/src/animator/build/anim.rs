use alloc::boxed::Box;
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;

use super::options::anim_options;
use super::sealed::Launch;
use super::{At, IntoAnim, Plan};
use crate::animator::callback::{Call, Callback, CallbackWith, Data, Plain, When, WithData};
use crate::animator::stores::Place;
use crate::animator::{AnimId, Animator};
use crate::motion::timing_options;
use crate::{Easing, Span};

/// Any animation, ready to play: a timeline, a wait, a call, or a [`Move`](crate::Move) after `.into()`.
///
/// It is a description, and does nothing until it is played. Build it once and play clones of it if you like.
///
/// ```
/// use twixt::prelude::*;
///
/// #[derive(Default)]
/// struct Card { x: f32, width: f32, face_up: bool }
///
/// fn deal() -> Anim<Card> {
///     prop!(Card.x).to(200.0, millis(300))
///         .label("flip")
///         .then(prop!(Card.width).from_to(1.0, 0.0, millis(100)))
///         .then(prop!(Card.face_up).set(true))
///         .then(prop!(Card.width).to(1.0, millis(100)))
/// }
///
/// let (mut card, mut anim) = (Card::default(), Animator::new());
/// anim.play(deal());
/// anim.update(&mut card, millis(450));
/// assert_eq!((card.x, card.width, card.face_up), (200.0, 0.5, true));
/// ```
#[must_use = "an animation does nothing until it is played"]
pub struct Anim<W: 'static> {
    /// It is boxed, so that a chain of calls in a game passes one word along.
    pub(in crate::animator) plan: Box<Plan>,
    state: PhantomData<fn(&mut W)>,
}

impl<W> Clone for Anim<W> {
    fn clone(&self) -> Self {
        Self::of(self.plan.clone())
    }
}

/// An empty timeline, to add to with [`then`](Anim::then) and [`at`](Anim::at).
impl<W> Default for Anim<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Anim<W> {
    /// An empty timeline, to add to with [`then`](Self::then) and [`at`](Self::at).
    pub fn new() -> Self {
        Self::of(Plan::timeline())
    }

    pub(in crate::animator) const fn of(plan: Box<Plan>) -> Self {
        Self { plan, state: PhantomData }
    }

    /// Makes it one child of whatever is added to it.
    pub(in crate::animator) fn close(mut self) -> Self {
        self.plan.is_open = false;
        self
    }

    #[inline(never)]
    pub(in crate::animator) fn on(mut self, when: When, callback: Box<dyn Call>) -> Self {
        self.plan.root.hooks.add(when, callback);
        self
    }

    /// How long it takes, with its delay and its repeats. `None` if it is endless, or has a `to_at_speed`, whose length
    /// is not known until it plays.
    #[must_use]
    pub fn length(&self) -> Option<Span> {
        self.plan.length()
    }

    /// Gives `easing` to each tween in it so far that has not been given one. Keys keep their own.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Game { x: f32, y: f32 }
    /// let (x, y) = (prop!(Game.x).to(8.0, secs(1.0)), prop!(Game.y).to(8.0, secs(1.0)));
    /// let slide = all((x, y.ease(Easing::Linear))).ease_all(Easing::OutCubic); // `y` stays linear
    /// ```
    pub fn ease_all(mut self, easing: Easing) -> Self {
        self.plan.ease_all(easing);
        self
    }

    timing_options!(plan.root.outline.playback);
    anim_options!(plan.settings);
}

impl<W> IntoAnim<W> for Anim<W> {}

impl<W> Launch<W> for Anim<W> {
    fn launch(self, animator: &mut Animator<W>, place: Place) -> AnimId {
        let mut engine = animator.engine.get_mut();
        let animation = engine.play(self.plan, Some(place));
        engine.id_of(animation)
    }
}

impl<W> Debug for Anim<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tracks = self.plan.parts().filter_map(|node| node.track.as_ref()?.property());
        f.write_str("Anim ")?;
        f.debug_list().entries(tracks.map(|property| fmt::from_fn(move |f| write!(f, "{property}")))).finish()
    }
}

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::options::anim_options;
use super::sealed::Launch;
use super::{At, IntoAnim};
use crate::Span;
use crate::animator::animations::TimerStyle;
use crate::animator::callback::{Call, Callback, CallbackWith, Data, Hooks, Plain, When, WithData};
use crate::animator::id::Name;
use crate::animator::run::{Part, Settings};
use crate::animator::storage::clone_fields;
use crate::animator::timeline::{Outline, Role, total_time};
use crate::animator::{AnimId, Animator};
use crate::motion::timing_options;
use crate::property::hash_text;
use crate::time::Playback;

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
    root: Part<W>,
    /// The root's descendants, each before its own. A flat list can be dropped and cloned without recursion.
    rest: VecDeque<Part<W>>,
    settings: Settings<W>,
    /// Whether further children join this timeline. If not, it becomes the first child of a new one.
    is_open: bool,
}

clone_fields!([W] Anim<W> { root, rest, settings, is_open });

/// An empty timeline, to add to with [`then`](Anim::then) and [`at`](Anim::at).
impl<W> Default for Anim<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Anim<W> {
    /// An empty timeline, to add to with [`then`](Self::then) and [`at`](Self::at).
    pub fn new() -> Self {
        Self { is_open: true, ..Self::bare(Role::Timeline, 0) }
    }

    pub(super) fn bare(role: Role, length: i64) -> Self {
        Self::leaf(
            Part { outline: Outline::new(role, Playback::once(length)), track: None, hooks: Hooks::new() },
            Settings::default(),
        )
    }

    #[inline]
    pub(super) const fn leaf(root: Part<W>, settings: Settings<W>) -> Self {
        Self { root, rest: VecDeque::new(), settings, is_open: false }
    }

    pub(in crate::animator) fn marker(name: &str) -> Self {
        let (hash, mut marker) = (hash_text(name.as_bytes()), Self::bare(Role::Leaf, 0));
        marker.root.outline.role = Role::Label(hash);
        marker.settings.labels.push((hash, Name::new(name)));
        marker
    }

    #[cfg(feature = "serde")]
    pub(in crate::animator) fn of_track(track: Box<dyn crate::animator::tracks::Track<W>>, length: Span) -> Self {
        let mut animation = Self::bare(Role::Leaf, length.length());
        animation.root.track = Some(track);
        animation
    }

    /// Whether `play` would refuse it for its nesting.
    #[cfg(feature = "serde")]
    pub(in crate::animator) fn is_too_deep(&self) -> bool {
        let traits: Vec<_> = self.parts().map(Part::traits).collect();
        crate::animator::timeline::Timeline::new(&self.outlines(), |node| traits[node], false).is_none()
    }

    fn outlines(&self) -> Vec<Outline> {
        let mut outlines: Vec<Outline> = self.parts().map(|part| part.outline).collect();
        outlines[0].size = outlines.len() as u32;
        outlines
    }

    /// Makes it one child of whatever is added to it.
    pub(in crate::animator) fn close(mut self) -> Self {
        self.is_open = false;
        self
    }

    pub(in crate::animator) fn on(mut self, when: When, callback: Box<dyn Call<W>>) -> Self {
        self.root.hooks.push(when, Some(callback), 0);
        self
    }

    /// Fixes the root's size, now that its options are final. With no passes, only its ending is left.
    fn seal(&mut self) {
        let Part { outline, track, hooks } = &mut self.root;
        if outline.playback.passes == 0 {
            *outline = Outline::new(Role::Leaf, Playback { delay: outline.playback.delay, ..Playback::once(0) });
            *track = None;
            for hook in core::mem::replace(hooks, Hooks::new())
                .into_iter()
                .filter(|hook| matches!(hook.when, When::Complete | When::End))
            {
                hooks.push(hook.when, hook.callback, 0);
            }
            self.rest.clear();
        }
        outline.size = self.rest.len() as u32 + 1;
    }

    pub(super) fn append(mut self, place: At, mut child: Self) -> Self {
        if !self.is_open || self.root.outline.playback != Playback::once(0) || !self.root.hooks.is_empty() {
            self = Self::new().append(At::START, self);
        }
        child.seal();
        let Self { mut root, mut rest, settings, .. } = child;
        (root.outline.anchor, root.outline.offset) = (place.anchor, place.offset.0);
        // The shorter list moves, so a long chain is quick to build from either end.
        if rest.len() > self.rest.len() {
            rest.push_front(root);
            core::mem::replace(&mut self.rest, rest).into_iter().rev().for_each(|node| self.rest.push_front(node));
        } else {
            self.rest.push_back(root);
            self.rest.append(&mut rest);
        }
        self.settings.adopt(settings);
        self
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn launch_as(mut self, animator: &mut Animator<W>, timer: Option<TimerStyle>) -> AnimId {
        self.seal();
        let Self { root, rest, settings, .. } = self;
        animator.play_parts(root, rest.into(), settings, timer)
    }

    /// Plays it with one more `on_end`.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(in crate::animator) fn launch_then(mut self, animator: &mut Animator<W>, last: Box<dyn Call<W>>) -> AnimId {
        self.root.hooks.push(When::End, Some(last), 0);
        self.launch_as(animator, None)
    }

    /// How long it takes, with its delay and its repeats. `None` if it is endless, or has a `to_at_speed`, whose length
    /// is not known until it plays.
    #[must_use]
    pub fn length(&self) -> Option<Span> {
        if self.root.outline.playback.passes == 0 {
            return Some(Span(self.root.outline.playback.delay));
        }
        let is_known = self.parts().filter_map(|part| part.track.as_ref()).all(|track| !track.is_unmeasured());
        Some(Span(total_time(&self.outlines()))).filter(|&length| is_known && length < Span::MAX)
    }

    #[cfg(any(feature = "serde", feature = "std"))]
    pub(in crate::animator) const fn settings(&mut self) -> &mut Settings<W> {
        &mut self.settings
    }

    pub(in crate::animator) fn parts(&self) -> impl Iterator<Item = &Part<W>> {
        core::iter::once(&self.root).chain(&self.rest)
    }

    timing_options!(root.outline.playback);
    anim_options!();
}

impl<W> IntoAnim<W> for Anim<W> {}

impl<W> Launch<W> for Anim<W> {
    fn launch(self, animator: &mut Animator<W>) -> AnimId {
        self.launch_as(animator, None)
    }
}

impl<W> Debug for Anim<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tracks = self.parts().filter_map(|node| node.track.as_ref()?.property());
        f.write_str("Anim ")?;
        f.debug_list().entries(tracks.map(|property| fmt::from_fn(move |f| write!(f, "{property}")))).finish()
    }
}

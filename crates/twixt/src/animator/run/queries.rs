//! Questions about what is running.

use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::time::Playback;
use crate::{AnimId, Animator, Key, Prop, Span, Status, Timed};

impl<W> Animator<W> {
    /// The time on [`Clock::ROOT`](crate::Clock::ROOT): all the steps so far, or inside a callback its own instant.
    #[must_use]
    pub fn now(&self) -> Span {
        Span(self.schedule.now().try_into().unwrap_or(i64::MAX))
    }

    /// How many animations are running or paused. A timeline counts once.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.animations.active()
    }

    /// Whether nothing is running or paused.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.animations.active() == 0
    }

    /// What an animation is doing. Once it has ended it is [`Status::Gone`], unless it was played with `keep`.
    #[must_use]
    pub fn status(&self, id: AnimId) -> Status {
        self.find(id).map_or(Status::Gone, |root| self.animations.status(root))
    }

    /// An animation's own time, delay included.
    #[must_use]
    pub fn elapsed(&self, id: AnimId) -> Option<Span> {
        self.find(id).map(|root| Span(self.elapsed_of(root)))
    }

    /// An animation's own time until it ends. For an endless one, such as a timer, it is until the end of this pass.
    /// A `to_at_speed` counts as no time until it has been measured.
    #[must_use]
    pub fn remaining(&self, id: AnimId) -> Option<Span> {
        let (playback, elapsed) = self.timing(self.find(id)?);
        Some(Span(playback.remaining(elapsed, self.is_reversed(id))))
    }

    /// The fraction of an animation's time that has passed, or of this pass if it is endless. It is not eased.
    ///
    /// `None` once it has gone, so a cooldown's bar is `progress(id).unwrap_or(1.0)`.
    #[must_use]
    pub fn progress(&self, id: AnimId) -> Option<f32> {
        let (playback, elapsed) = self.timing(self.find(id)?);
        let is_unmeasured = self.find(id).is_some_and(|root| self.animations.is(root, Flags::UNMEASURED));
        Some(if is_unmeasured { 0.0 } else { playback.progress(elapsed) })
    }

    /// Whether an animation is heading back to its start, or was when it ended.
    #[must_use]
    pub fn is_reversed(&self, id: AnimId) -> bool {
        self.find(id).is_some_and(|root| self.animations.is(root, Flags::REVERSED))
    }

    /// The speed that [`set_speed`](Self::set_speed) gave an animation or a clock.
    #[must_use]
    pub fn speed(&self, target: impl Timed) -> Option<f32> {
        match target.which() {
            Ok(id) => self.find(id).map(|root| self.animations.speed(root).factor()),
            Err(clock) => self.schedule.find(clock).map(|clock| self.schedule.setting(clock).speed.factor()),
        }
    }

    /// Whether anything moves a property, a part of it or a whole that it is in, or is waiting or paused to do so.
    #[must_use]
    pub fn is_animating<T, K: Key>(&self, prop: Prop<W, T, K>) -> bool {
        self.any_overlap(&prop, false, &mut |node, _| self.is_ahead(node) && !self.is_tentative(node.root))
    }

    /// The slot of an animation that the game can still see: an ended one only if it is kept, or to its own callbacks.
    #[inline]
    pub(in crate::animator) fn find(&self, id: AnimId) -> Option<Slot> {
        self.animations.find(id).filter(|&root| !self.is_tentative(root)).filter(|&root| {
            self.animations.status(root).is_active()
                || self.animations.is(root, Flags::KEEP)
                || self.run.firing.is_some_and(|firing| firing.id == id)
        })
    }

    /// Whether a track has anything left to write.
    pub(in crate::animator) fn is_ahead(&self, Node { root, index, slot }: Node) -> bool {
        // A restart or a seek that has yet to be carried out may bring any track back.
        let has_jumped = self.animations.is_pending(root)
            && (self.animations.is(root, Flags::CLOSED) || self.time_of(root) != self.elapsed_of(root));
        self.animations.status(root).is_active()
            && self.animations.quiet(slot).is_none()
            && (has_jumped || self.view(root).head.is_ahead(index))
    }

    /// An animation's playback and elapsed time.
    fn timing(&self, root: Slot) -> (Playback, i64) {
        (self.cue(Node::root(root)).playback(), self.elapsed_of(root))
    }
}

//! Questions about what is running.

use super::owner::Owner;
use super::stores::Flags;
use crate::{AnimId, Animator, Clock, Group, IntoOwner, Key, Prop, Span, Status, Timed};

impl<W> Animator<W> {
    /// The time on [`Clock::ROOT`](crate::Clock::ROOT): all the steps so far, or inside a callback its own instant.
    #[must_use]
    pub fn now(&self) -> Span {
        self.engine.get().now()
    }

    /// How many animations are running or paused. A timeline counts once.
    #[must_use]
    pub fn len(&self) -> usize {
        self.engine.get().animations.active()
    }

    /// Whether nothing is running or paused.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What an animation is doing. Once it has ended it is [`Status::Gone`], unless it was played with `keep`.
    #[must_use]
    pub fn status(&self, id: AnimId) -> Status {
        let engine = self.engine.get();
        engine.find(id).map_or(Status::Gone, |it| engine.animations[it].status())
    }

    /// The animation that has this [`tag`](crate::Anim::tag) and no owner, or else a stale id.
    #[must_use]
    pub fn tagged(&self, tag: impl Into<Group>) -> AnimId {
        self.engine.get().tagged_id(tag.into().0, None)
    }

    /// The animation that has this tag and this owner, named as it was for `owned_by`, or else a stale id.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Game { foes: [u32; 2] }
    /// # let mut anim = Animator::<Game>::new();
    /// let foe = |i: usize| prop!(Game.foes[i]);
    /// for i in [0, 1, 1] {
    ///     anim.timer(secs(2.0)).tag("shoot").owned_by(foe(i)).start(move |game, _| game.foes[i] += 1);
    /// }
    /// assert!(anim.len() == 2 && anim.stop(anim.tagged_on(foe(1), "shoot")));
    /// ```
    #[must_use]
    pub fn tagged_on<Kind>(&self, owner: impl IntoOwner<W, Kind>, tag: impl Into<Group>) -> AnimId {
        self.engine.get().tagged_id(tag.into().0, Some(super::owner::owner(owner.into_owner()).property()))
    }

    /// An animation's own time, delay included.
    #[must_use]
    pub fn elapsed(&self, id: AnimId) -> Option<Span> {
        let engine = self.engine.get();
        engine.find(id).map(|it| Span(engine.elapsed_of(it)))
    }

    /// An animation's own time until it ends. For an endless one, such as a timer, it is until the end of this pass.
    ///
    /// `None` for a script, and for a timeline with an endless child. Until a `to_at_speed` begins, its length is a
    /// forecast from the first update.
    #[must_use]
    pub fn remaining(&self, id: AnimId) -> Option<Span> {
        let engine = self.engine.get();
        engine.find(id).and_then(|it| engine.remaining(it))
    }

    /// The fraction of an animation's time that has passed, or of this pass if it is endless. It is not eased.
    ///
    /// `None` once it has gone, so a cooldown's bar is `progress(id).unwrap_or(1.0)`. Also `None` for a script, and for
    /// a timeline with an endless child.
    #[must_use]
    pub fn progress(&self, id: AnimId) -> Option<f32> {
        let engine = self.engine.get();
        engine.find(id).and_then(|it| engine.progress(it))
    }

    /// Whether an animation is heading back to its start, or was when it ended.
    #[must_use]
    pub fn is_reversed(&self, id: AnimId) -> bool {
        let engine = self.engine.get();
        engine.find(id).is_some_and(|it| engine.animations[it].is(Flags::BACKWARD))
    }

    /// The speed that [`set_speed`](Self::set_speed) gave an animation or a clock.
    #[must_use]
    pub fn speed(&self, target: impl Timed) -> Option<f32> {
        let engine = self.engine.get();
        match target.which() {
            Ok(id) => engine.find(id).map(|it| engine.own_speed(it).factor()),
            Err(clock) => engine.clocks.find(clock).map(|clock| engine.clocks[clock].setting.speed.factor()),
        }
    }

    /// Whether [`set_paused`](Self::set_paused) has paused this very clock.
    #[must_use]
    pub fn is_paused(&self, clock: Clock) -> bool {
        let engine = self.engine.get();
        engine.clocks.find(clock).is_some_and(|clock| engine.clocks[clock].setting.paused)
    }

    /// Whether anything moves a property, a part of it or a whole that it is in, or is waiting or paused to do so.
    #[must_use]
    pub fn is_animating<T, K: Key>(&self, prop: Prop<W, T, K>) -> bool {
        self.engine.get().is_animating(&prop)
    }
}

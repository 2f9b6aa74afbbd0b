//! Looking inside: what is running, how things ended, and why a property moves.

mod debug;
mod endings;
mod explain;

use alloc::string::{String, ToString};
use alloc::vec::{IntoIter, Vec};
use core::fmt::{self, Debug, Display, Formatter};
use core::ops::Range;
use core::panic::Location;

pub use endings::Ending;

use super::engine::Engine;
use super::stores::{Animation, Flags, Id, Leg, Membership, RingId, sorted};
use crate::time::NEVER;
use crate::{AnimId, Animator, Clock, Span, Status};

/// One animation, as [`Animator::inspect`] found it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimInfo {
    /// Its id, which the controls take.
    pub id: AnimId,
    /// What it is.
    pub kind: AnimKind,
    /// What it is doing.
    pub status: Status,
    /// The clock that it runs on.
    pub clock: Clock,
    /// The name or number of its group. For a name that this animator has not seen, it is a short hash.
    pub group: Option<String>,
    /// Its tag, given as its group is.
    pub tag: Option<String>,
    /// The queue that it is in, until it ends.
    pub queue: Option<String>,
    /// What it is waiting for, other than time. For a script, that includes what it awaits.
    pub waiting: Option<Waiting>,
    /// As [`Animator::progress`], or 0 where that has no answer.
    pub progress: f32,
    /// When its first pass begins and ends, in its own time. An end that never comes is [`Span::MAX`].
    pub pass: Range<Span>,
    /// The time in the first pass that is like the present one.
    pub playhead: Span,
    /// What it moves, in the order written. For a script, what it is playing now.
    pub tracks: Vec<TrackInfo>,
    /// Its labels and their times, in order of time.
    pub labels: Vec<(String, Span)>,
    /// Where it was played, if [`Animator::keep_history`] was on.
    pub played_at: Option<&'static Location<'static>>,
}

/// What an animation is, in an [`AnimInfo`]. It prints as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnimKind {
    /// One motion of one value.
    Tween,
    /// Several things in order or together.
    Timeline,
    /// What `after`, `every` and `timer` start.
    Timer,
    /// A `wait` or a `call` by itself.
    Wait,
    /// An async function.
    Script,
}

impl Display for AnimKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(["tween", "timeline", "timer", "wait", "script"][*self as usize])
    }
}

/// What holds an animation up, in an [`AnimInfo`]. It prints as a phrase: `waits in its queue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Waiting {
    /// Another is before it in a queue.
    Queue,
    /// A timer's `when` or a script's `until` is false.
    Condition,
    /// A script's `join`.
    Join,
}

impl Display for Waiting {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(["waits in its queue", "waits for its condition", "waits for another animation"][*self as usize])
    }
}

/// One motion on one property, in an [`AnimInfo`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackInfo {
    /// Its property, such as `.ball.x`, or `value` for a `tween_value`.
    pub path: String,
    /// When it begins and ends, in the first pass of its animation.
    pub span: Range<Span>,
    /// Why it writes nothing any more: it was replaced or stopped, or has lost its target.
    pub silenced: Option<Status>,
}

/// The animations in an animator, in the order of `play`. Skipping some costs nothing.
pub struct Inspection<'a, W: 'static> {
    animator: &'a Animator<W>,
    listed: IntoIter<AnimId>,
}

impl<W> Inspection<'_, W> {
    /// One animation by its id, wherever the iterator has got to.
    #[must_use]
    pub fn get(&self, id: AnimId) -> Option<AnimInfo> {
        let engine = self.animator.engine.get();
        engine.find(id).map(|it| engine.info(it))
    }
}

impl<W> Iterator for Inspection<'_, W> {
    type Item = AnimInfo;

    fn next(&mut self) -> Option<AnimInfo> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<AnimInfo> {
        self.listed.nth(skipped).and_then(|id| self.get(id))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.listed.size_hint()
    }
}

impl<W> ExactSizeIterator for Inspection<'_, W> {}

impl<W> Debug for Inspection<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspection").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<W> Animator<W> {
    /// Lists every animation that is running, paused or kept, as plain records.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Game { x: f32 }
    /// # let mut anim = Animator::new();
    /// anim.play(prop!(Game.x).to(8.0, secs(1.0)).group("level"));
    /// let info = anim.inspect().next().unwrap();
    /// assert_eq!((info.group.as_deref(), info.tracks[0].path.as_str()), (Some("level"), ".x"));
    /// ```
    #[must_use]
    pub fn inspect(&self) -> Inspection<'_, W> {
        let engine = self.engine.get();
        let listed: Vec<_> = engine.listed().into_iter().map(|it| engine.animations[it].id).collect();
        Inspection { animator: self, listed: listed.into_iter() }
    }

    /// Every clock that has not been removed, from [`Clock::ROOT`] on.
    pub fn clocks(&self) -> impl Iterator<Item = Clock> {
        let clocks = &self.engine.get().clocks;
        clocks.handles().iter().filter_map(|handle| clocks[handle.1?].handle).collect::<Vec<_>>().into_iter()
    }
}

impl Engine {
    /// The animations that the game can see, in order.
    fn listed(&self) -> Vec<Id<Animation>> {
        let all = self.animations.iter().filter(|&it| !self.animations[it].is(Flags::TENTATIVE | Flags::AWAITED));
        let found = all.map(|it| (self.animations[it].id, it)).filter(|&(id, _)| self.find(id).is_some());
        sorted(found.collect()).into_iter().map(|(_, animation)| animation).collect()
    }

    /// An animation's legs as they were written, each with the elapsed time at which it first begins.
    fn legs_as_written(&self, animation: Id<Animation>) -> Vec<(Id<Leg>, i64)> {
        let (mut legs, delay) = (Vec::new(), self.animations[animation].delay);
        self.visit_legs(RingId::root(animation), (delay, 0), &mut |start, place, leg| legs.push((place, leg, start)));
        sorted(legs).into_iter().map(|(_, leg, start)| (leg, start)).collect()
    }

    pub fn path(&self, leg: Id<Leg>) -> String {
        self.tables.look(leg, |track| track.property().map_or("value".into(), ToString::to_string))
    }

    fn info(&self, animation: Id<Animation>) -> AnimInfo {
        let (it, extras) = (&self.animations[animation], self.animations.extras(animation));
        let (playback, elapsed) = (it.playback(), self.elapsed_of(animation));
        let labels = extras.into_iter().flat_map(|extras| &extras.labels);
        let mut labels: Vec<_> =
            labels.map(|&(name, at)| (self.history.name(name), Span(it.delay) + Span(at))).collect();
        labels.sort_by_key(|label| label.1);
        let awaited = self.awaited(animation).into_iter().filter_map(|id| self.animations.find(id));
        let tracks =
            awaited.chain([animation]).flat_map(|other| self.track_infos(other, elapsed - self.elapsed_of(other)));
        AnimInfo {
            id: it.id,
            kind: self.kind(animation),
            status: it.status(),
            clock: self.clocks.handle(it.clock),
            group: self.group_of(animation).map(|group| self.history.name(group)),
            tag: self.tag_of(animation).map(|tag| self.history.name(tag)),
            queue: self.queue_of(animation).map(|queue| self.history.name(queue)),
            waiting: self.waiting(animation),
            progress: self.progress(animation).unwrap_or(0.0),
            pass: Span(playback.delay)..Span(playback.delay) + Span(playback.length),
            playhead: Span(elapsed.min(playback.delay)) + Span(playback.position(elapsed - playback.delay).retraced()),
            tracks: tracks.collect(),
            labels,
            played_at: extras.and_then(|extras| extras.place).filter(|_| self.history.is_on()),
        }
    }

    pub fn group_of(&self, animation: Id<Animation>) -> Option<u64> {
        self.lists(animation).find_map(|list| if let Membership::Group(hash) = list { Some(hash) } else { None })
    }

    fn waiting(&self, animation: Id<Animation>) -> Option<Waiting> {
        let it = &self.animations[animation];
        let is_until = it.is(Flags::AWAITED) && it.is(Flags::EACH_FRAME) && self.kind(animation) == AnimKind::Wait;
        match () {
            () if !it.status().is_active() => None,
            () if self.is_queued(animation) => Some(Waiting::Queue),
            () if it.is(Flags::READY) || is_until && it.ring.length == NEVER => Some(Waiting::Condition),
            () if self.joined(animation).is_some() => Some(Waiting::Join),
            () => self.awaited(animation).into_iter().find_map(|id| self.waiting(self.animations.find(id)?)),
        }
    }

    /// Its tag and its queue, each after a comma.
    fn job(&self, animation: Id<Animation>) -> String {
        let names = [("tag", self.tag_of(animation)), ("queue", self.queue_of(animation))].into_iter();
        names.filter_map(|(kind, name)| Some(alloc::format!(", {kind} `{}`", self.history.name(name?)))).collect()
    }

    /// `offset` is added to their times.
    fn track_infos(&self, animation: Id<Animation>, offset: i64) -> impl Iterator<Item = TrackInfo> {
        self.legs_as_written(animation).into_iter().map(move |(leg, start)| {
            let (it, start) = (&self.tables[leg], Span(start) + Span(offset));
            let own = it.ring.inner().map(|_| &self.animations[it.ring]).filter(|ring| ring.leg.is_some());
            let length = own.map_or(it.length, |ring| ring.playback().span());
            TrackInfo { path: self.path(leg), span: start..start + Span(length), silenced: it.loss() }
        })
    }
}

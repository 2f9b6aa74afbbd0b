//! Looking inside: what is running, how things ended, and why a property moves.

mod endings;
mod explain;

use alloc::string::{String, ToString};
use alloc::vec::{IntoIter, Vec};
use core::fmt::{self, Debug, Formatter};
use core::ops::Range;
use core::panic::Location;

pub use endings::Ending;

use super::animations::Flags;
use super::storage::Slot;
use crate::{AnimId, Animator, Clock, Span, Status};

/// One animation, as [`Animator::inspect`] found it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimInfo {
    /// Its id, which the controls take.
    pub id: AnimId,
    /// A word for what it is: `tween`, `timeline`, `timer`, `wait` or `script`.
    pub kind: &'static str,
    /// What it is doing.
    pub status: Status,
    /// The clock that it runs on.
    pub clock: Clock,
    /// The name or number of its group. For a name that this animator has not seen, it is a short hash.
    pub group: Option<String>,
    /// As [`Animator::progress`].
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
    ids: IntoIter<AnimId>,
}

impl<W> Inspection<'_, W> {
    /// One animation by its id, wherever the iterator has got to.
    #[must_use]
    pub fn get(&self, id: AnimId) -> Option<AnimInfo> {
        self.animator.find(id).map(|root| self.animator.info(root))
    }
}

impl<W> Iterator for Inspection<'_, W> {
    type Item = AnimInfo;

    fn next(&mut self) -> Option<AnimInfo> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<AnimInfo> {
        self.ids.nth(skipped).map(|id| self.animator.info(id.slot))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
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
        Inspection { animator: self, ids: self.listed().into_iter() }
    }

    /// Every clock that has not been removed, from [`Clock::ROOT`] on.
    pub fn clocks(&self) -> impl Iterator<Item = Clock> {
        let clocks = (0..self.schedule.len()).map(|index| self.schedule.handle(self.schedule.nth(index)));
        clocks.filter(|&clock| self.schedule.find(clock).is_some())
    }

    /// The animations that the game can see, in order.
    pub(super) fn listed(&self) -> Vec<AnimId> {
        let is_listed = |id: &AnimId| !self.animations.is(id.slot, Flags::UNLISTED) && self.find(*id).is_some();
        let mut ids: Vec<AnimId> = self.animations.ids().filter(is_listed).collect();
        ids.sort_unstable();
        ids
    }

    pub(super) fn kind(&self, root: Slot) -> &'static str {
        match () {
            () if self.is_script(root) => "script",
            () if self.animations.timeline(root).is_some() => "timeline",
            () if self.animations.is(root, Flags::TRACK) => "tween",
            () if self.animations.is(root, Flags::TIMER) => "timer",
            () => "wait",
        }
    }

    fn info(&self, root: Slot) -> AnimInfo {
        let (id, head) = (self.animations.id(root), self.view(root).head);
        let (playback, elapsed) = (head.root.playback(), self.elapsed_of(root));
        let labels = self.animations.timeline(root).into_iter().flat_map(|timeline| timeline.labels());
        let mut labels: Vec<_> =
            labels.map(|&(name, node)| (self.history.name(name), Span(head.first_start(node)))).collect();
        labels.sort_by_key(|label| label.1);
        let awaited = (0..).map_while(|index| self.awaited(root, index)).filter_map(|id| self.animations.find(id));
        AnimInfo {
            id,
            kind: self.kind(root),
            status: self.animations.status(root),
            clock: self.schedule.handle(self.clock_of(root)),
            group: self.animations.group(root).map(|group| self.history.name(group)),
            progress: self.progress(id).unwrap_or(0.0),
            pass: Span(playback.delay)..Span(playback.delay) + Span(playback.length),
            playhead: Span(elapsed.min(playback.delay)) + Span(playback.position(elapsed - playback.delay).retraced()),
            tracks: awaited
                .chain([root])
                .flat_map(|other| self.track_infos(other, elapsed - self.elapsed_of(other)))
                .collect(),
            labels,
            played_at: self.history.place(root),
        }
    }

    /// `offset` is added to their times.
    fn track_infos(&self, root: Slot, offset: i64) -> impl Iterator<Item = TrackInfo> {
        let head = self.view(root).head;
        self.animations.nodes(root).filter(|node| self.animations.is(node.slot, Flags::TRACK)).map(move |node| {
            let (start, playback) =
                (Span(head.first_start(node.index)) + Span(offset), head.cue(node.index).playback());
            TrackInfo {
                path: self.tracks.look(node.slot, |track| track.property().map_or("value".into(), ToString::to_string)),
                span: start..start + Span(if node.index == 0 { playback.length } else { playback.span() }),
                silenced: self.animations.quiet(node.slot),
            }
        })
    }
}

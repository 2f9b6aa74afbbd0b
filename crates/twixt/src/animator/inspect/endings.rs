//! The history of how things ended.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::panic::Location;

use crate::animator::animations::{Flags, Node};
use crate::animator::history::{Place, Played, Trace};
use crate::animator::storage::Slot;
use crate::{AnimId, Animator, Span, Status};

/// How the motion on one property ended, or an animation that had none. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The animation. It may have gone on without this property.
    pub id: AnimId,
    /// The property, such as `.ball.x`, or a word such as `timer`.
    pub path: String,
    /// How it ended.
    pub status: Status,
    /// [`Animator::now`] at that moment.
    pub at: Span,
    /// Where the animation was played.
    pub played_at: Option<&'static Location<'static>>,
    /// The animation that took the property, and where that was played.
    pub replaced_by: Option<(AnimId, Option<&'static Location<'static>>)>,
}

/// `#7`, and where it was played.
pub fn mention((id, place): Played) -> impl Display {
    fmt::from_fn(move |f| match place {
        Some(place) => write!(f, "{id:?}, played at {}:{}", place.file(), place.line()),
        None => write!(f, "{id:?}"),
    })
}

impl Ending {
    pub(super) fn of<W>(trace: &Trace<W>) -> Self {
        let path = match &trace.subject {
            Ok(piece) => piece.property().map(ToString::to_string).unwrap_or_default(),
            Err(kind) => kind.to_string(),
        };
        let Trace { played: (id, played_at), status, at, replaced_by, .. } = *trace;
        Self { id, path, status, at, played_at, replaced_by }
    }

    /// What happened, and when.
    pub(super) fn outcome(&self) -> impl Display {
        fmt::from_fn(|f| {
            write!(f, "at {:.2} s it ", self.at.as_secs_f64())?;
            match (self.status, self.replaced_by) {
                (_, Some(winner)) => write!(f, "was replaced by {}", mention(winner)),
                (Status::Replaced, _) => f.write_str("was replaced"),
                (Status::Completed, _) => f.write_str("completed"),
                (Status::TargetLost, _) => f.write_str("lost its target or its owner"),
                _ => f.write_str("was stopped"),
            }
        })
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.path, mention((self.id, self.played_at)), self.outcome())
    }
}

impl<W> Animator<W> {
    /// Remembers the last so many [endings](Self::endings), at most 100,000, and where each animation from now on is
    /// played. That makes starting and ending slower, so it is off until you ask. 0 turns it off again.
    pub fn keep_history(&mut self, endings: usize) {
        self.history.set_limit(endings);
    }

    /// How things have ended, the latest first. It is empty without [`keep_history`](Self::keep_history).
    pub fn endings(&self) -> impl Iterator<Item = Ending> {
        self.history.traces().map(Ending::of)
    }

    /// Notes where an animation was played, and gives its id back.
    #[cfg_attr(feature = "std", inline(always))]
    pub(crate) fn placed(&mut self, id: AnimId, place: Place) -> AnimId {
        if self.history.is_on() {
            self.note_place(id, place);
        }
        id
    }

    #[cold]
    fn note_place(&mut self, id: AnimId, place: Place) {
        self.animations.find(id).into_iter().for_each(|root| self.history.set_place(root, place));
    }

    /// The animation that the game knows, which for one that a script awaits is the script.
    pub(super) fn played(&self, root: Slot) -> Played {
        let id = self.awaiter(root).unwrap_or(self.animations.id(root));
        (id, self.animations.find(id).and_then(|root| self.history.place(root)))
    }

    /// Notes how a track ends, unless it has gone quiet before.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn trace(&mut self, node: Node, status: Status, winner: Option<Slot>) {
        if self.history.is_on() {
            self.push_trace(node, status, winner);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn trace_all(&mut self, root: Slot, status: Status) {
        for index in 0..if self.history.is_on() { self.animations.node_count(root) } else { 0 } {
            self.push_trace(self.animations.node(root, index), status, None);
        }
    }

    #[cold]
    fn push_trace(&mut self, Node { root, index, slot }: Node, status: Status, winner: Option<Slot>) {
        let subject = if self.animations.quiet(slot).is_some() {
            return;
        } else if self.claims.contains(slot) {
            Ok(self.tracks.look(slot, |track| track.piece()))
        } else if index == 0 && !self.animations.is(root, Flags::UNLISTED) && self.kind(root) != "timeline" {
            Err(self.kind(root))
        } else {
            return;
        };
        let (played, replaced_by) = (self.played(root), winner.map(|winner| self.played(winner)));
        self.history.push(Trace { played, subject, status, at: self.now(), replaced_by });
    }
}

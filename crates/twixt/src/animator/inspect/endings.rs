//! The history of how things ended.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::panic::Location;

use crate::animator::stores::{Played, Trace};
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
    pub(super) fn of(trace: &Trace) -> Self {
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
        self.engine.get_mut().history.set_limit(endings);
    }

    /// How things have ended, the latest first. It is empty without [`keep_history`](Self::keep_history).
    pub fn endings(&self) -> impl Iterator<Item = Ending> {
        self.engine.get().history.traces().map(Ending::of).collect::<alloc::vec::Vec<_>>().into_iter()
    }
}

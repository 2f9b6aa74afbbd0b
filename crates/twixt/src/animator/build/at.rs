use alloc::string::String;
use core::ops::{Add, Sub};

use crate::Span;
use crate::animator::engine::Anchor;
use crate::property::hash_text;

/// Where a child starts in a timeline, for [`Anim::at`](crate::Anim::at).
///
/// Add or subtract a [`Span`] for an offset: `At::PREV_END - millis(100)` overlaps the child before. A `Span` alone is
/// a time from the start, and a string is a label. No child starts before its timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct At {
    pub(super) anchor: Anchor,
    pub(super) offset: Span,
}

impl At {
    /// The start of the timeline.
    pub const START: Self = Self::new(Anchor::Start);
    /// The latest end of any child so far, which is where `then` goes.
    pub const END: Self = Self::new(Anchor::End);
    /// The start of the child before, after its delay, which is where `with` goes.
    pub const PREV_START: Self = Self::new(Anchor::PrevStart);
    /// The end of the child before.
    pub const PREV_END: Self = Self::new(Anchor::PrevEnd);

    const fn new(anchor: Anchor) -> Self {
        Self { anchor, offset: Span::ZERO }
    }

    /// The last label of this name written earlier in this timeline, or in one of its children. An unknown one counts as [`At::END`].
    #[must_use]
    pub const fn label(name: &str) -> Self {
        Self::new(Anchor::Label(hash_text(name.as_bytes())))
    }
}

impl From<Span> for At {
    fn from(time: Span) -> Self {
        Self::START + time
    }
}

impl From<&str> for At {
    fn from(name: &str) -> Self {
        Self::label(name)
    }
}

impl From<&String> for At {
    fn from(name: &String) -> Self {
        Self::label(name)
    }
}

impl Add<Span> for At {
    type Output = Self;
    fn add(self, offset: Span) -> Self {
        Self { offset: self.offset + offset, ..self }
    }
}

impl Sub<Span> for At {
    type Output = Self;
    fn sub(self, offset: Span) -> Self {
        Self { offset: self.offset - offset, ..self }
    }
}

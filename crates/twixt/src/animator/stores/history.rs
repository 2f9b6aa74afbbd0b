//! The store of what is only kept to be looked at: names, and if the game asks, endings.
//!
//! Invariant: the names are in order, and neither they nor the endings are more than their limit.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::panic::Location;

use super::clone_fields;
use crate::animator::id::Name;
use crate::animator::typed::Track;
use crate::property::unmix;
use crate::{AnimId, AnimKind, Span, Status};

pub const MOST_NAMES: usize = 256;
const MOST_ENDINGS: usize = 100_000;

pub type Place = &'static Location<'static>;

/// An animation, and where it was played if that is known.
pub type Played = (AnimId, Option<Place>);

/// How a track ended, or an animation that has none.
#[derive(Clone)]
pub struct Trace {
    pub played: Played,
    /// For what has no property, its kind.
    pub subject: Result<Box<dyn Track>, AnimKind>,
    pub status: Status,
    pub at: Span,
    pub replaced_by: Option<Played>,
}

#[derive(Default)]
pub struct History {
    names: Vec<(u64, Name)>,
    limit: usize,
    traces: VecDeque<Trace>,
}

clone_fields!([] History { names, limit, traces });

impl History {
    pub fn learn(&mut self, hash: u64, name: Name) {
        if !name.is_empty()
            && self.names.len() < MOST_NAMES
            && let Err(at) = self.names.binary_search_by_key(&hash, |name| name.0)
        {
            self.names.insert(at, (hash, name));
        }
    }

    /// The name of a group or a label, the number that a group was made from, or else the hash.
    pub fn name(&self, hash: u64) -> String {
        match (self.names.binary_search_by_key(&hash, |name| name.0), i32::try_from(!unmix(hash) as i64)) {
            (Ok(at), _) => self.names[at].1.as_str().into(),
            (_, Ok(number)) => number.to_string(),
            _ => alloc::format!("#{:04x}", hash & 0xffff),
        }
    }

    #[inline]
    pub const fn is_on(&self) -> bool {
        self.limit > 0
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit.min(MOST_ENDINGS);
        self.traces.drain(..self.traces.len().saturating_sub(self.limit));
        self.traces.shrink_to(self.limit);
    }

    pub fn push(&mut self, trace: Trace) {
        if self.traces.len() >= self.limit {
            self.traces.pop_front();
        }
        self.traces.push_back(trace);
    }

    /// The latest first.
    pub fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.traces.iter().rev()
    }
}

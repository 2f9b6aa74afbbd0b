//! The store of what is only kept to be looked at: names, and if the game asks, source places and endings.
//!
//! Invariant: the names are in order, and neither they nor the endings are more than their limit.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::panic::Location;

use super::id::Name;
use super::storage::{BySlot, Records, Slot, clone_fields};
use super::tracks::Track;
use crate::property::unmix;
use crate::{AnimId, Span, Status};

pub const MOST_NAMES: usize = 256;
const MOST_ENDINGS: usize = 100_000;

pub type Place = &'static Location<'static>;

/// An animation, and where it was played if that is known.
pub type Played = (AnimId, Option<Place>);

/// How a track ended, or an animation that has none.
pub struct Trace<W: 'static> {
    pub played: Played,
    /// It reaches the track's property. For what has none, a word for that.
    pub subject: Result<Box<dyn Track<W>>, &'static str>,
    pub status: Status,
    pub at: Span,
    pub replaced_by: Option<Played>,
}

clone_fields!([W] Trace<W> { played, subject, status, at, replaced_by });

pub struct History<W: 'static> {
    names: Vec<(u64, Name)>,
    limit: usize,
    places: Records<Place>,
    traces: VecDeque<Trace<W>>,
}

clone_fields!([W] History<W> { names, limit, places, traces });

impl<W> History<W> {
    pub fn new() -> Self {
        Self { names: Vec::new(), limit: 0, places: Records::default(), traces: VecDeque::new() }
    }

    #[inline]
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

    #[inline(always)]
    pub const fn is_on(&self) -> bool {
        self.limit > 0
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit.min(MOST_ENDINGS);
        self.traces.drain(..self.traces.len().saturating_sub(self.limit));
        if limit == 0 {
            (self.places, self.traces) = Default::default();
        }
    }

    pub fn set_place(&mut self, root: Slot, place: Place) {
        *self.places.get_or_insert(root, || place) = place;
    }

    pub fn place(&self, root: Slot) -> Option<Place> {
        self.places.get(root).copied()
    }

    #[inline(always)]
    pub fn remove(&mut self, root: Slot) {
        self.places.remove(root);
    }

    pub fn push(&mut self, trace: Trace<W>) {
        self.traces.drain(..(self.traces.len() + 1).saturating_sub(self.limit.max(1)));
        self.traces.push_back(trace);
    }

    /// The latest first.
    pub fn traces(&self) -> impl Iterator<Item = &Trace<W>> {
        self.traces.iter().rev()
    }

    pub fn by_slot(&mut self) -> &mut dyn BySlot {
        &mut self.places
    }

    /// Checks the invariant, and gives the slots that have places.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        assert!(self.names.is_sorted_by_key(|name| name.0) && self.names.len() <= MOST_NAMES, "the names are wrong");
        assert!(self.traces.len() <= self.limit, "there are too many endings");
        self.places.slots()
    }
}

//! A list in the order of tickets.
//!
//! Invariant: at most half of its places are gaps.

use alloc::vec::Vec;

use crate::animator::stores::clone_fields;

/// What is removed leaves a gap, so that one answer among thousands does not shift the rest. Unlike a `BTreeMap`, it
/// reuses its memory in a snapshot.
pub struct Tickets<T> {
    places: Vec<(u32, Option<T>)>,
    len: usize,
}

clone_fields!([T: Clone] Tickets<T> { places, len });

impl<T> Default for Tickets<T> {
    fn default() -> Self {
        Self { places: Vec::new(), len: 0 }
    }
}

impl<T> Tickets<T> {
    pub const fn len(&self) -> usize {
        self.len
    }

    /// `ticket` must come after all the others.
    pub fn push(&mut self, ticket: u32, item: T) {
        self.places.push((ticket, Some(item)));
        self.len += 1;
    }

    fn place(&self, ticket: u32) -> Option<usize> {
        self.places.binary_search_by_key(&ticket, |place| place.0).ok()
    }

    pub fn get(&self, ticket: u32) -> Option<&T> {
        self.places[self.place(ticket)?].1.as_ref()
    }

    pub fn get_mut(&mut self, ticket: u32) -> Option<&mut T> {
        self.place(ticket).and_then(|at| self.places[at].1.as_mut())
    }

    pub fn remove(&mut self, ticket: u32) -> Option<T> {
        let item = self.place(ticket).and_then(|at| self.places[at].1.take())?;
        self.len -= 1;
        if self.places.len() > 2 * self.len {
            self.places.retain(|place| place.1.is_some());
        }
        Some(item)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.places.iter().filter_map(|place| place.1.as_ref())
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.len = 0;
        self.places.drain(..).filter_map(|place| place.1)
    }
}

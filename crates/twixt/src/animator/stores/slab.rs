//! Records that refer to each other by number.
//!
//! This is not the `slab` crate, because a snapshot must reuse the memory inside each record, and because a list that
//! doubles would waste more than a tween may take.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use hashbrown::HashTable;

use super::{clone_fields, push_snug, sorted};
use crate::property::mix;

/// The number of a `T` in its slab.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

/// A place that is free holds the default value.
#[derive(Default)]
pub struct Slab<T> {
    items: Vec<T>,
    /// Bare indices, so that all slabs share the code that grows, sorts and searches this.
    free: Vec<u32>,
}

clone_fields!([T: Clone] Slab<T> { items, free });

impl<T: Default> Slab<T> {
    #[inline]
    pub fn insert(&mut self, item: T) -> Id<T> {
        let Some(index) = self.free.pop() else {
            push_snug(&mut self.items, item);
            return Id::new(self.items.len() - 1);
        };
        self.items[index as usize] = item;
        Id::new(index as usize)
    }

    #[inline]
    pub fn remove(&mut self, id: Id<T>) -> T {
        self.free.push(id.index() as u32);
        core::mem::take(&mut self[id])
    }

    pub const fn len(&self) -> usize {
        self.items.len() - self.free.len()
    }

    /// How many places there are, free ones included.
    pub const fn places(&self) -> usize {
        self.items.len()
    }

    /// Free places too.
    pub fn ids(&self) -> impl Iterator<Item = Id<T>> + use<T> {
        (0..self.items.len()).map(Id::new)
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Moves the last items into the free places. What it returns says where each has gone, and is then handed to
    /// [`end_packing`](Self::end_packing).
    pub fn pack(&mut self) -> Moves<T> {
        let (len, free) = (self.len(), sorted(core::mem::take(&mut self.free)));
        for index in len..self.items.len() {
            if free.binary_search(&(index as u32)).is_err() {
                self.items.swap(index, packed(index, len, &free));
            }
        }
        self.items.truncate(len);
        Moves { len, free, items: PhantomData }
    }

    pub fn end_packing(&mut self, moves: Moves<T>) {
        self.free = moves.free;
        self.free.clear();
    }

    /// Drops the free places at the end.
    pub fn trim(&mut self) {
        self.free = sorted(core::mem::take(&mut self.free));
        while self.free.pop_if(|last| *last as usize + 1 == self.items.len()).is_some() {
            self.items.pop();
        }
        self.free.reverse();
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.free.shrink_to_fit();
    }
}

impl<T> Index<Id<T>> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.items[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// Where packing has moved a slab's items.
pub struct Moves<T> {
    len: usize,
    free: Vec<u32>,
    items: PhantomData<fn() -> T>,
}

/// Where an index goes when `len` items are packed. The first item from beyond the new end takes the first free place,
/// and so on.
fn packed(index: usize, len: usize, free: &[u32]) -> usize {
    let free_below = |index: usize| free.partition_point(|&free| (free as usize) < index);
    index.checked_sub(len).map_or(index, |beyond| free[beyond - (free_below(index) - free_below(len))] as usize)
}

impl<T> Moves<T> {
    pub fn of(&self, id: Id<T>) -> Id<T> {
        Id::new(packed(id.index(), self.len, &self.free))
    }

    pub fn fix<'a>(&self, ids: impl IntoIterator<Item = &'a mut Id<T>>)
    where
        T: 'a,
    {
        ids.into_iter().for_each(|id| *id = self.of(*id));
    }
}

/// A record that is in a circular list of its own kind, which is known by its first.
pub trait Linked: Sized + Default {
    /// The one before it, and the one after.
    fn links(&self) -> [Id<Self>; 2];

    fn links_mut(&mut self) -> &mut [Id<Self>; 2];
}

impl<T: Linked> Slab<T> {
    /// Makes `id` the last of a list, and returns the first.
    pub fn link(&mut self, first: Option<Id<T>>, id: Id<T>) -> Id<T> {
        let (next, last) = first.map_or((id, id), |first| (first, self[first].links()[0]));
        *self[id].links_mut() = [last, next];
        (self[last].links_mut()[1], self[next].links_mut()[0]) = (id, id);
        next
    }

    /// Returns the first of what is left.
    pub fn unlink(&mut self, first: Option<Id<T>>, id: Id<T>) -> Option<Id<T>> {
        let [before, next] = self[id].links();
        (self[before].links_mut()[1], self[next].links_mut()[0]) = (next, before);
        if first == Some(id) { (next != id).then_some(next) } else { first }
    }

    pub fn after(&self, first: Option<Id<T>>, id: Id<T>) -> Option<Id<T>> {
        Some(self[id].links()[1]).filter(|&next| Some(next) != first)
    }

    pub fn list(&self, first: Option<Id<T>>) -> impl Iterator<Item = Id<T>> {
        core::iter::successors(first, move |&id| self.after(first, id))
    }
}

/// A record that can be looked up by something in it.
pub trait Keyed: Default {
    fn hash(&self) -> u64;
}

/// A slab, and an index of those of its items that have been `list`ed.
#[derive(Default)]
pub struct Map<T> {
    pub slab: Slab<T>,
    index: HashTable<u32>,
}

/// It has no type parameter, so that all maps share the code that grows an index.
#[inline]
fn index(index: &mut HashTable<u32>, hash: u64, place: u32, rehash: &dyn Fn(&u32) -> u64) {
    index.insert_unique(hash, place, rehash);
}

impl<T: Keyed> Map<T> {
    #[inline]
    pub fn find(&self, hash: u64, mut is_it: impl FnMut(Id<T>) -> bool) -> Option<Id<T>> {
        self.index.find(hash, |&at| is_it(Id::new(at as usize))).map(|&at| Id::new(at as usize))
    }

    #[inline]
    pub fn list(&mut self, id: Id<T>) {
        index(&mut self.index, self.slab[id].hash(), id.index() as u32, &|&at| self.slab[Id::new(at as usize)].hash());
    }

    #[inline]
    pub fn unlist(&mut self, id: Id<T>) {
        _ = self.index.find_entry(self.slab[id].hash(), |&at| at as usize == id.index()).map(|entry| entry.remove());
    }

    pub fn pack(&mut self) -> Moves<T> {
        let moves = self.slab.pack();
        self.index.iter_mut().for_each(|at| *at = moves.of(Id::new(*at as usize)).index() as u32);
        moves
    }

    pub fn shrink_to_fit(&mut self) {
        self.slab.shrink_to_fit();
        self.index.shrink_to_fit(|&at| self.slab[Id::new(at as usize)].hash());
    }
}

impl<T: Keyed + Clone> Clone for Map<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    /// An index that was once much larger is not copied at that size.
    fn clone_from(&mut self, source: &Self) {
        self.slab.clone_from(&source.slab);
        if source.index.len() * 8 >= source.index.capacity() && self.index.capacity() <= 2 * source.index.capacity() {
            return self.index.clone_from(&source.index);
        }
        self.index.clear();
        source.index.iter().for_each(|&at| self.list(Id::new(at as usize)));
    }
}

impl<T> Index<Id<T>> for Map<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.slab[id]
    }
}

impl<T> IndexMut<Id<T>> for Map<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.slab[id]
    }
}

/// A place or a count for each of some keys.
#[derive(Clone, Default)]
pub struct Numbers(HashTable<(u64, Option<usize>)>);

impl Numbers {
    pub fn of(&mut self, key: u64) -> &mut Option<usize> {
        let entry = self.0.entry(mix(key), |entry| entry.0 == key, |entry| mix(entry.0));
        &mut entry.or_insert((key, None)).into_mut().1
    }
}

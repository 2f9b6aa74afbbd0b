//! Records that only some slots have.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::{BySlot, Id, NONE, Slot, clone_fields, push_snug};

enum Entry<T> {
    /// The next free entry.
    Free(u32),
    Full(T),
}

impl<T: Clone> Clone for Entry<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Free(next) => Self::Free(*next),
            Self::Full(item) => Self::Full(item.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Full(item), Self::Full(source)) => item.clone_from(source),
            (this, _) => *this = source.clone(),
        }
    }
}

/// Items that keep their index until they are removed.
pub struct Slab<T> {
    entries: Vec<Entry<T>>,
    free: u32,
    len: u32,
}

clone_fields!([T: Clone] Slab<T> { entries, free, len });

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: NONE, len: 0 }
    }
}

impl<T> Slab<T> {
    pub const fn len(&self) -> usize {
        self.len as usize
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get(&self, index: u32) -> Option<&T> {
        if let Entry::Full(item) = self.entries.get(index as usize)? { Some(item) } else { None }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        if let Entry::Full(item) = self.entries.get_mut(index as usize)? { Some(item) } else { None }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().filter_map(|entry| if let Entry::Full(item) = entry { Some(item) } else { None })
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn insert(&mut self, item: T) -> u32 {
        self.len += 1;
        if let Some(entry @ &mut Entry::Free(next)) = self.entries.get_mut(self.free as usize) {
            *entry = Entry::Full(item);
            return core::mem::replace(&mut self.free, next);
        }
        push_snug(&mut self.entries, Entry::Full(item));
        self.entries.len() as u32 - 1
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, index: u32) -> Option<T> {
        let entry = self.entries.get_mut(index as usize).filter(|entry| matches!(entry, Entry::Full(_)))?;
        let Entry::Full(item) = core::mem::replace(entry, Entry::Free(self.free)) else { return None };
        (self.free, self.len) = (index, self.len - 1);
        Some(item)
    }

    /// Closes the gaps, given every index that is in use.
    pub fn pack<'a>(&mut self, indexes: impl Iterator<Item = &'a mut u32>) {
        let mut gap = 0;
        for index in indexes.filter(|index| (self.len..NONE).contains(*index)) {
            while matches!(self.entries[gap], Entry::Full(_)) {
                gap += 1;
            }
            self.entries.swap(gap, *index as usize);
            *index = gap as u32;
        }
        self.entries.truncate(self.len as usize);
        self.free = NONE;
    }

    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[cfg_attr(feature = "std", inline(always))]
    fn index(&self, index: u32) -> &T {
        self.get(index).expect("the index is in use")
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[cfg_attr(feature = "std", inline(always))]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.get_mut(index).expect("the index is in use")
    }
}

/// At most one `T` for each slot. A slot without one costs four bytes, or none if no later slot has had one.
pub struct Records<T> {
    indexes: Vec<u32>,
    items: Slab<T>,
}

/// A copy of one that is empty need not have its gaps.
impl<T: Clone> Clone for Records<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        if source.len() == 0 {
            self.indexes.clear();
            self.items.entries.clear();
            (self.items.free, self.items.len) = (NONE, 0);
        } else {
            self.indexes.clone_from(&source.indexes);
            self.items.clone_from(&source.items);
        }
    }
}

impl<T> Default for Records<T> {
    fn default() -> Self {
        Self { indexes: Vec::new(), items: Slab::default() }
    }
}

impl<T> Records<T> {
    pub const fn len(&self) -> usize {
        self.items.len()
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.items.get(*self.indexes.get(slot.index())?)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        self.items.get_mut(*self.indexes.get(slot.index())?)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.indexes).filter(|&(_, &index)| index != NONE).map(|(slot, _)| Slot(slot))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut()
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get_or_insert(&mut self, slot: Slot, make: impl FnOnce() -> T) -> &mut T {
        while self.indexes.len() <= slot.index() {
            push_snug(&mut self.indexes, NONE);
        }
        let index = &mut self.indexes[slot.index()];
        if *index == NONE {
            *index = self.items.insert(make());
        }
        &mut self.items[*index]
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, slot: Slot) -> Option<T> {
        if self.items.len == 0 {
            return None;
        }
        self.items.remove(core::mem::replace(self.indexes.get_mut(slot.index())?, NONE))
    }
}

impl<T> BySlot for Records<T> {
    fn renumber(&mut self, from: Slot, to: Slot) {
        if from.index() < self.indexes.len() {
            self.indexes.swap(from.index(), to.index());
        }
    }

    fn pack(&mut self, slots: usize) {
        self.indexes.truncate(slots);
        self.items.pack(self.indexes.iter_mut());
    }

    fn shrink_to_fit(&mut self) {
        while self.indexes.pop_if(|index| *index == NONE).is_some() {}
        self.indexes.shrink_to_fit();
        self.items.shrink_to_fit();
    }
}

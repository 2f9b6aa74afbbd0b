//! The store of hooks, by the slot of their node. It counts firings, and calls nothing.
//!
//! Invariant: a slot with further hooks or debts has a first hook.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::callback::{Call, Hook, Hooks, When};
use super::storage::{BySlot, Pool, Records, Slot, clone_fields};

/// The kinds of hook that a node has.
#[derive(Clone, Copy)]
pub struct Kinds(u8);

impl Kinds {
    #[inline(always)]
    pub const fn has(self, when: When) -> bool {
        self.0 & 1 << when as u8 != 0
    }
}

pub struct Callbacks<W: 'static> {
    first: Records<Hook<W>>,
    further: Records<Vec<Hook<W>>>,
    /// For each hook, the firings that are too many for its `owed`.
    debts: Records<Vec<u64>>,
    pool: Pool,
}

clone_fields!([W] Callbacks<W> { first, further, debts; pool });

impl<W> Callbacks<W> {
    pub fn new() -> Self {
        Self {
            first: Records::default(),
            further: Records::default(),
            debts: Records::default(),
            pool: Pool::default(),
        }
    }

    /// Boxes a timer's callback, in the box of one that has ended if there is any.
    pub fn boxed(&mut self, callback: impl Call<W>) -> Box<dyn Call<W>> {
        self.pool.boxed(callback)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn insert(&mut self, slot: Slot, Hooks { first, rest }: Hooks<W>) {
        if let Some(first) = first {
            self.first.get_or_insert(slot, || first);
        }
        if !rest.is_empty() {
            self.further.get_or_insert(slot, || rest);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn remove(&mut self, slot: Slot) {
        let Some(first) = self.first.remove(slot) else { return };
        if let (When::Loop, Some(callback)) = (first.when, first.callback) {
            self.pool.recycle(callback);
        }
        self.further.remove(slot);
        self.debts.remove(slot);
    }

    #[inline(always)]
    pub fn any(&self, slot: Slot) -> bool {
        self.first.get(slot).is_some()
    }

    /// Reads what a call will touch.
    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) -> u32 {
        self.first.get(slot).map_or(0, |hook| hook.owed ^ u32::from(hook.callback.is_some()))
    }

    #[inline]
    pub fn has(&self, slot: Slot, when: When) -> bool {
        self.of(slot).any(|hook| hook.when == when)
    }

    #[inline]
    pub fn of(&self, slot: Slot) -> impl Iterator<Item = &Hook<W>> {
        (0..).map_while(move |hook| self.get(slot, hook))
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn get(&self, slot: Slot, hook: u32) -> Option<&Hook<W>> {
        match hook {
            0 => self.first.get(slot),
            _ => self.further.get(slot)?.get(hook as usize - 1),
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn get_mut(&mut self, slot: Slot, hook: u32) -> Option<&mut Hook<W>> {
        match hook {
            0 => self.first.get_mut(slot),
            _ => self.further.get_mut(slot)?.get_mut(hook as usize - 1),
        }
    }

    #[inline(always)]
    pub fn kinds(&self, slot: Slot) -> Kinds {
        Kinds(self.of(slot).fold(0, |kinds, hook| kinds | 1 << hook.when as u8))
    }

    /// Counts firings of a node's hooks of one kind, and returns how many such hooks it has.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn owe(&mut self, slot: Slot, when: When, firings: u64) -> u32 {
        let (mut hook, mut found) = (0, 0);
        while let Some(entry) = self.get_mut(slot, hook) {
            if entry.when == when {
                let owed = firings.saturating_add(entry.owed.into());
                (entry.owed, found) = (owed.try_into().unwrap_or(u32::MAX), found + 1);
                if let Some(excess @ 1..) = owed.checked_sub(u32::MAX.into()) {
                    self.add_debt(slot, hook as usize, excess);
                }
            }
            hook += 1;
        }
        found
    }

    #[cold]
    fn add_debt(&mut self, slot: Slot, hook: usize, firings: u64) {
        let debts = self.debts.get_or_insert(slot, Vec::new);
        debts.resize(debts.len().max(hook + 1), 0);
        debts[hook] = debts[hook].saturating_add(firings);
    }

    /// Clears what a hook is owed. If `calls`, it also lends the callback, with its count and those firings.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn lend(&mut self, slot: Slot, hook: u32, calls: bool) -> Option<(Box<dyn Call<W>>, u64, u64)> {
        let debt = self.debts.get_mut(slot).and_then(|debts| debts.get_mut(hook as usize)).map_or(0, core::mem::take);
        let entry = self.get_mut(slot, hook)?;
        let firings = debt.saturating_add(core::mem::take(&mut entry.owed).into());
        let callback = entry.callback.take_if(|_| firings > 0 && calls)?;
        entry.count = entry.count.saturating_add(firings);
        Some((callback, entry.count, firings))
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn give_back(&mut self, slot: Slot, hook: u32, callback: Box<dyn Call<W>>) {
        if let Some(entry) = self.get_mut(slot, hook) {
            entry.callback = Some(callback);
        }
    }

    pub fn data(&mut self, slot: Slot) -> impl Iterator<Item = &mut dyn core::any::Any> {
        let hooks = self.first.get_mut(slot).into_iter().chain(self.further.get_mut(slot).into_iter().flatten());
        hooks.filter_map(|hook| hook.callback.as_mut()?.data())
    }

    pub fn reset_counts(&mut self, slot: Slot) {
        let further = self.further.get_mut(slot).into_iter().flatten();
        self.first.get_mut(slot).into_iter().chain(further).for_each(|hook| hook.count = 0);
    }

    pub fn by_slot(&mut self) -> [&mut dyn BySlot; 3] {
        [&mut self.first, &mut self.further, &mut self.debts]
    }

    pub fn drop_spares(&mut self) {
        self.pool = Pool::default();
    }

    /// Checks the invariant, and gives the slots that have hooks.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        assert!(self.further.slots().chain(self.debts.slots()).all(|slot| self.any(slot)), "a hook has no first");
        self.first.slots()
    }
}

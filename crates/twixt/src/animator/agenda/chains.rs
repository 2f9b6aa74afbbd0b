//! Rule 9's count for callbacks that start each other.

use alloc::vec::Vec;

use crate::animator::storage::{NONE, clone_fields};

/// How many starts a chain may have waiting. Beyond that it is *flooded*, and its firings merge.
const MOST_HELD: u32 = 10_000;

/// The callbacks that descend from one animation in one update share one count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    update: u32,
    index: u32,
}

#[derive(Clone, Copy, Default)]
struct Count {
    calls: u32,
    held: u32,
}

#[derive(Default)]
pub struct Chains {
    counts: Vec<Count>,
    /// For each chain of the last update, if that cut any: its index in this one, and whether it was flooded.
    carried: Vec<(u32, bool)>,
    /// Counts updates, and is never 0 during one.
    update: u32,
    any_held: bool,
}

clone_fields!([] Chains { counts, carried, update, any_held });

impl Chains {
    #[cfg_attr(feature = "std", inline(always))]
    pub fn open(&mut self) {
        self.update = self.update.checked_add(1).unwrap_or(1);
        self.carried.clear();
        if core::mem::take(&mut self.any_held) {
            self.carried.extend(self.counts.iter().map(|count| (NONE, count.held >= MOST_HELD)));
        }
        self.counts.clear();
    }

    /// Counts a callback in `chain`, which begins anew in each update, and returns how many it has had.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn charge(&mut self, chain: &mut Chain) -> u32 {
        if chain.update != self.update || chain.index as usize >= self.counts.len() {
            *chain = self.add();
        }
        let calls = &mut self.counts[chain.index as usize].calls;
        *calls = calls.saturating_add(1);
        *calls
    }

    #[inline(always)]
    fn add(&mut self) -> Chain {
        self.counts.push(Count::default());
        Chain { update: self.update, index: self.counts.len() as u32 - 1 }
    }

    /// Counts a start that must wait for the next update.
    pub fn hold(&mut self, chain: Chain) {
        self.any_held = true;
        self.counts
            .get_mut(chain.index as usize)
            .into_iter()
            .for_each(|count| count.held = count.held.saturating_add(1));
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn is_flooded(&self, chain: Chain) -> bool {
        self.any_held
            && chain.update == self.update
            && self.counts.get(chain.index as usize).is_some_and(|count| count.held >= MOST_HELD)
    }

    /// Takes up a chain that the last update cut, if it was flooded or `always`, and returns how many callbacks it has
    /// had since. All its branches go on sharing one count, or their work would multiply with each update.
    pub fn carry(&mut self, chain: &mut Chain, always: bool) -> u32 {
        let old = chain.index as usize;
        if chain.update.wrapping_add(1) == self.update
            && self.carried.get(old).is_some_and(|carried| carried.1 || always)
        {
            if self.carried[old].0 == NONE {
                self.carried[old].0 = self.add().index;
            }
            *chain = Chain { update: self.update, index: self.carried[old].0 };
        }
        self.counts.get(chain.index as usize).filter(|_| chain.update == self.update).map_or(0, |count| count.calls)
    }

    pub fn shrink_to_fit(&mut self) {
        self.counts.shrink_to_fit();
        self.carried.shrink_to_fit();
    }
}

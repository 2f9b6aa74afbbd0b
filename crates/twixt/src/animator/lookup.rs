//! Numbers things by a 64-bit print, in the order that they are first seen. `alloc` has no hash map.

use alloc::vec::Vec;

use super::reuse::clone_fields;
use crate::property::mix;

const EMPTY: u16 = u16::MAX;

#[derive(Default)]
pub struct Lookup {
    prints: Vec<u64>,
    /// Indexes into `prints`, by open addressing. It is at most a quarter full, so that the first try nearly always hits.
    table: Vec<u16>,
}

clone_fields!([] Lookup { prints, table });

impl Lookup {
    /// The place in the table that holds `print`, or where it would go.
    #[inline]
    fn place(&self, print: u64) -> usize {
        let mask = self.table.len().wrapping_sub(1);
        let mut place = mix(print) as usize & mask;
        while self
            .table
            .get(place)
            .and_then(|&index| self.prints.get(usize::from(index)))
            .is_some_and(|&held| held != print)
        {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline]
    pub fn get(&self, print: u64) -> Option<u16> {
        self.table.get(self.place(print)).copied().filter(|&index| index != EMPTY)
    }

    /// The index for a new print. `None` when there are no more.
    pub fn add(&mut self, print: u64) -> Option<u16> {
        let added = u16::try_from(self.prints.len()).ok().filter(|&index| index != EMPTY)?;
        self.prints.push(print);
        let mut first_unplaced = added;
        if self.table.len() < 4 * self.prints.len() {
            (self.table, first_unplaced) = (alloc::vec![EMPTY; (2 * self.table.len()).max(8)], 0);
        }
        for index in first_unplaced..=added {
            let place = self.place(self.prints[usize::from(index)]);
            self.table[place] = index;
        }
        Some(added)
    }
}

//! Lanes: the fast way that a plain tween runs, as one row of a column of others like it.
//!
//! A lane can only play from start to end. Any control turns it into a player, until it is plain again.

mod column;
mod convert;
mod kernel;
mod lifecycle;
mod times;
mod values;

use alloc::vec::Vec;

use super::reuse::clone_fields;
pub(super) use column::Column;
pub(super) use kernel::Kernel;
pub(super) use lifecycle::Lane;

/// A sorted list from a 64-bit print to a small index.
#[derive(Default)]
pub struct Lookup {
    entries: Vec<(u64, u16)>,
}

clone_fields!([] Lookup { entries });

impl Lookup {
    /// The index for `print`. A new print gets the next one, and `add` is told. `None` when the list is full.
    #[inline]
    pub fn index_of(&mut self, print: u64, add: impl FnOnce()) -> Option<u16> {
        match self.entries.binary_search_by_key(&print, |entry| entry.0) {
            Ok(found) => Some(self.entries[found].1),
            Err(place) => {
                let index = u16::try_from(self.entries.len()).ok().filter(|&index| index < u16::MAX)?;
                self.entries.insert(place, (print, index));
                add();
                Some(index)
            }
        }
    }
}

//! A home for the stops of parsed `linear()` curves.
//!
//! `Easing` is small and `Copy`, so it can only borrow its stops, and they must outlive every copy. Each distinct list
//! is stored once, for the life of the process, within a fixed budget.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use std::sync::{Mutex, PoisonError};

const BUDGET_BYTES: usize = 32 << 20;
const BYTES_PER_LIST: usize = 64;

struct Pool {
    lists: BTreeMap<Vec<[u32; 2]>, &'static [(f32, f32)]>,
    bytes: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { lists: BTreeMap::new(), bytes: 0 });

/// `None` once the budget is spent.
pub fn keep(stops: &[(f32, f32)]) -> Option<&'static [(f32, f32)]> {
    let bits: Vec<[u32; 2]> = stops.iter().map(|(time, value)| [time.to_bits(), value.to_bits()]).collect();
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(kept) = pool.lists.get(&bits) {
        return Some(kept);
    }
    pool.bytes = Some(pool.bytes + BYTES_PER_LIST + 2 * size_of_val(stops)).filter(|&bytes| bytes <= BUDGET_BYTES)?;
    let kept: &'static [(f32, f32)] = Box::leak(stops.into());
    pool.lists.insert(bits, kept);
    Some(kept)
}

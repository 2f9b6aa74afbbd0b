//! Finding the ends of moving rows by looking through their table, which spares each an entry in its clock's queue.

use alloc::vec::Vec;

use super::{Kind, TableId, Tracks};
use crate::animator::storage::{Id, Slot};
use crate::animator::{AnimId, Clock};
use crate::time::Instant;

/// A table with this few moving rows is not worth a look. Tests have small tables, and need both ways tried.
const SMALL: usize = if cfg!(debug_assertions) { 4 } else { 128 };

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Ends up to this time of its clock are not looked for again.
    horizon: Instant,
    next_scan: Option<Instant>,
}

impl Outlook {
    pub const NONE: Self = Self { horizon: Instant::MIN, next_scan: None };
}

pub enum Watch {
    /// The caller must see to it.
    Refused,
    Covered,
    /// It will be found, if the caller scans this table at this time.
    Scan(TableId, Instant),
}

impl<W> Tracks<W> {
    /// Asks that a scan find a track's `end`.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn watch(&mut self, slot: Slot, end: Instant, now: impl FnOnce() -> Instant) -> Watch {
        let id = TableId(self.places[slot.index()].table);
        let (table, row) = self.at_mut(slot);
        let outlook = &mut table.outlook;
        if row >= table.moving || table.moving <= SMALL || table.kind != Kind::Uniform || end <= outlook.horizon {
            return Watch::Refused;
        }
        if outlook.next_scan.is_some_and(|scan| scan <= end) {
            return Watch::Covered;
        }
        // As soon as the horizon is passed, so that a run of ever earlier ends asks for one scan and not one each.
        let time = end.min(now().max(outlook.horizon + 1));
        outlook.next_scan = Some(time);
        Watch::Scan(id, time)
    }

    /// A table's clock, and when it is to be scanned.
    #[inline]
    pub fn next_scan(&self, table: TableId) -> Option<(Clock, Instant)> {
        self.tables.get(table.index()).and_then(|table| Some((table.home.clock, table.outlook.next_scan?)))
    }

    /// The scan that will look at a moving row.
    pub fn scan_for(&self, slot: Slot) -> Option<(TableId, Instant)> {
        let table = TableId(self.places[slot.index()].table);
        self.next_scan(table).filter(|_| self.is_moving(slot)).map(|scan| (table, scan.1))
    }

    /// Lists the moving rows that end by `horizon`, with the time until then and no serial, and plans the next scan.
    pub fn scan(&mut self, table: TableId, now: Instant, horizon: Instant, ends: &mut Vec<(i64, AnimId)>) {
        let table = &mut self.tables[table.index()];
        let reach = i64::try_from(horizon - now).unwrap_or(i64::MAX).min(i64::MAX - 1);
        let mut found = |row: usize, left: i64| ends.push((left, AnimId { serial: 0, slot: table.slots[row] }));
        let next = self.kernel.ends(&table.times, table.moving, now, reach, &mut found);
        table.outlook =
            Outlook { horizon, next_scan: (next < i64::MAX).then(|| (now + i128::from(next)).max(horizon + 1)) };
    }
}

//! The store of tracks. Each is a row in a table for all its life, and a frame is one pass over the rows that move.
//! It knows nothing of callbacks, controls or claims.
//!
//! Invariant: a slot's place is the row that names it, and a table with moving rows is in the list of such tables.

mod glides;
mod kernel;
mod shields;
mod sorting;
mod springs;
mod table;
mod target;
mod times;
mod timing;
mod track;
mod uniform;
mod watch;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

pub use shields::Shield;
pub use sorting::Home;
pub use target::{Sink, Target};
pub use timing::{Rhythm, Stride, Timing};
pub use track::{Aim, Bound, Track};
pub use watch::Watch;

use super::Clock;
use super::storage::{BySlot, Id, NONE, Records, Rings, Slot, clone_fields, id_type, push_snug};
use crate::motion::Momentum;
use crate::property::Kinship;
use crate::time::{Instant, Playback, Position};
use kernel::Kernel;
use table::{AnyColumns, Columns, Row, Sweep};
use times::Times;

id_type!(TableId);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Its rows share an accessor and a rhythm, and have vector code.
    Uniform,
    /// Its rows could be uniform, if their timing had a rhythm.
    Waiting,
    Mixed,
    Additive,
}

struct Table<W: 'static> {
    /// How many rows move. They come first.
    moving: usize,
    slots: Vec<Slot>,
    times: Times,
    columns: Box<dyn AnyColumns<W>>,
    kind: Kind,
    home: Home,
    print: u64,
    /// That of its rows, if they have keys.
    family: u64,
    is_listed: bool,
    outlook: watch::Outlook,
}

clone_fields!([W] Table<W> { moving, slots, times, columns, kind, home, print, family, is_listed, outlook });

#[derive(Clone, Copy)]
struct Place {
    table: u32,
    row: u32,
}

const NOWHERE: Place = Place { table: NONE, row: 0 };

pub struct Tracks<W: 'static> {
    places: Vec<Place>,
    tables: Vec<Table<W>>,
    by_print: Rings<TableId>,
    /// The table that last gained a row, which is the likeliest to gain the next.
    latest: TableId,
    by_family: Rings<TableId>,
    /// The tables that may have moving rows.
    listed: Vec<TableId>,
    shields: Records<Vec<Shield<W>>>,
    kernel: Kernel,
    /// The table that is being written, and how far that has come.
    writing: (u32, [usize; 2]),
}

clone_fields!([W] Tracks<W> { places, tables, by_print, latest, by_family, listed, shields, kernel, writing });

impl<W> Tracks<W> {
    pub fn new() -> Self {
        Self {
            places: Vec::new(),
            tables: Vec::new(),
            by_print: Rings::default(),
            latest: TableId(0),
            by_family: Rings::default(),
            listed: Vec::new(),
            shields: Records::default(),
            kernel: Kernel::detect(),
            writing: (NONE, [0; 2]),
        }
    }

    #[inline(always)]
    fn at(&self, slot: Slot) -> (&Table<W>, usize) {
        let Place { table, row } = self.places[slot.index()];
        (&self.tables[table as usize], row as usize)
    }

    #[inline(always)]
    fn at_mut(&mut self, slot: Slot) -> (&mut Table<W>, usize) {
        let Place { table, row } = self.places[slot.index()];
        (&mut self.tables[table as usize], row as usize)
    }

    #[inline(always)]
    fn find_table(&self, print: u64) -> Option<TableId> {
        let is_it = |table: &TableId| self.tables.get(table.index()).is_some_and(|table| table.print == print);
        Some(self.latest).filter(is_it).or_else(|| self.by_print.find(print, false).find(is_it))
    }

    #[cold]
    fn add_table(
        &mut self,
        print: u64,
        family: u64,
        kind: Kind,
        home: Home,
        columns: Box<dyn AnyColumns<W>>,
    ) -> TableId {
        let (slots, times, outlook) = (Vec::new(), Times::new(home.rhythm), watch::Outlook::NONE);
        let table = Table { moving: 0, slots, times, columns, kind, home, print, family, is_listed: false, outlook };
        push_snug(&mut self.tables, table);
        self.index(TableId::new(self.tables.len() - 1))
    }

    fn index(&mut self, table: TableId) -> TableId {
        self.by_print.insert(table, self.tables[table.index()].print);
        self.by_family.insert(table, self.tables[table.index()].family);
        table
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn push<C: Columns<W>>(&mut self, table: TableId, slot: Slot, track: C::Track) {
        let columns: &mut dyn Any = &mut *self.tables[table.index()].columns;
        columns.downcast_mut::<C>().expect("a table's print covers its type").push(track);
        self.place(table, slot);
    }

    #[inline]
    fn place(&mut self, id: TableId, slot: Slot) {
        while self.places.len() <= slot.index() {
            push_snug(&mut self.places, NOWHERE);
        }
        self.latest = id;
        let table = &mut self.tables[id.index()];
        self.places[slot.index()] = Place { table: id.0, row: table.slots.len() as u32 };
        table.times.push();
        push_snug(&mut table.slots, slot);
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        self.shields.remove(slot);
        self.remove_row(slot);
    }

    #[inline]
    fn remove_row(&mut self, slot: Slot) {
        if self.at(slot).0.moving < self.at(slot).0.slots.len() {
            self.set_moving(slot, false);
        }
        let Place { table, row } = core::mem::replace(&mut self.places[slot.index()], NOWHERE);
        let (table, at) = (&mut self.tables[table as usize], row as usize);
        table.slots.swap_remove(at);
        table.times.swap_remove(at);
        table.moving = table.moving.min(table.slots.len());
        if let Some(moved) = table.slots.get(at) {
            self.places[moved.index()].row = row;
        }
        table.columns.swap_remove(at);
    }

    fn move_from<C: Columns<W>>(&mut self, slot: Slot, home: Home) {
        let (table, row) = self.at(slot);
        let columns: &dyn Any = &*table.columns;
        if let Some(track) = columns.downcast_ref::<C>().map(|columns| columns.look(row, Clone::clone)) {
            self.remove_row(slot);
            Row::insert(track, self, slot, home);
        }
    }

    #[cold]
    fn rehome(&mut self, slot: Slot, change: impl FnOnce(Home) -> Home) {
        let table = self.at(slot).0;
        table.columns.mover()(self, slot, change(table.home));
    }

    /// Readies a track to be retargeted. True if it has stopped moving for that, and forgotten its stride.
    pub fn bend(&mut self, slot: Slot) -> bool {
        let moves = self.is_moving(slot);
        if self.at(slot).0.kind == Kind::Uniform && !self.at(slot).0.home.bends {
            self.rehome(slot, |home| Home { bends: true, ..home });
        }
        moves && !self.is_moving(slot)
    }

    /// Sets a track moving, by `timing`.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn aim(&mut self, slot: Slot, timing: &Timing, now: impl FnOnce() -> Instant) {
        let (table, stride) = (self.at(slot).0, timing.stride(now));
        let rhythm = stride.map(|stride| stride.rhythm);
        let fits = match table.home.rhythm {
            Some(own) => rhythm.is_some_and(|rhythm| own.admits(rhythm)),
            None => rhythm.is_none() || table.kind != Kind::Waiting,
        };
        if !fits {
            self.rehome(slot, |home| Home { rhythm, ..home });
        }
        self.set_moving(slot, true);
        let (table, row) = self.at_mut(slot);
        match stride.filter(|_| table.kind == Kind::Uniform) {
            Some(stride) => table.times.set_stride(row, stride),
            None => table.times.set_timing(row, timing, stride),
        }
    }

    /// Has a row remember a stride before it moves. False if its table has no place for one.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_stride(&mut self, slot: Slot, stride: Stride) -> bool {
        let (table, row) = self.at_mut(slot);
        if table.kind == Kind::Uniform {
            table.times.set_stride(row, stride);
        }
        table.kind == Kind::Uniform
    }

    /// The playback of a row that has a forward stride, and its own time. A short one only knows that while it lasts.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn stride_at(&self, slot: Slot, now: Instant) -> (Playback, Instant) {
        let (table, row) = self.at(slot);
        let (time, length) = table.times.time(row, now);
        (table.home.rhythm.unwrap_or(Rhythm::Long).playback(length), time)
    }

    /// Whether a row moves, with a forward stride that says all that `playback` does.
    pub fn moves_by(&self, slot: Slot, playback: Playback) -> bool {
        let (table, row) = self.at(slot);
        let has_stride = table.kind == Kind::Uniform && !table.home.bends && table.home.rhythm != Some(Rhythm::Lap);
        has_stride && row < table.moving && self.stride_at(slot, 0).0 == playback
    }

    /// When a row that has a forward stride ends, if it does.
    #[inline(always)]
    pub fn end(&self, slot: Slot, now: impl FnOnce() -> Instant) -> Option<Instant> {
        let (table, row) = self.at(slot);
        table.times.end(row, now)
    }

    /// Where it is then.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn last_position(&self, slot: Slot) -> Position {
        let (table, row) = self.at(slot);
        let playback = table.home.rhythm.unwrap_or(Rhythm::Long).playback(table.times.time(row, 0).1);
        playback.within(playback.passes - 1, playback.length)
    }

    #[inline(always)]
    pub fn clock(&self, slot: Slot) -> Clock {
        self.at(slot).0.home.clock
    }

    #[inline(always)]
    pub fn is_moving(&self, slot: Slot) -> bool {
        let (table, row) = self.at(slot);
        row < table.moving
    }

    /// Returns whether that is a change. A row that is set moving goes by the times that it had.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_moving(&mut self, slot: Slot, moves: bool) -> bool {
        let Place { table: id, row } = self.places[slot.index()];
        let (table, row) = (&mut self.tables[id as usize], row as usize);
        if moves == (row < table.moving) {
            return false;
        }
        let border = table.moving - usize::from(!moves);
        table.moving = border + usize::from(moves);
        if row != border {
            table.slots.swap(row, border);
            table.times.swap(row, border);
            table.columns.swap(row, border);
            self.places[table.slots[row].index()].row = row as u32;
            self.places[slot.index()].row = border as u32;
        }
        if !core::mem::replace(&mut table.is_listed, true) {
            self.listed.push(TableId(id));
        }
        true
    }

    #[inline(always)]
    pub fn is_additive(&self, slot: Slot) -> bool {
        self.at(slot).0.kind == Kind::Additive
    }

    #[inline]
    pub fn look<R>(&self, slot: Slot, look: impl FnOnce(&dyn Track<W>) -> R) -> R {
        let ((table, row), mut look, mut result) = (self.at(slot), Some(look), None);
        table.columns.look(row, &mut |track| result = look.take().map(|look| look(track)));
        result.expect("a table looks once")
    }

    #[inline]
    pub fn edit<R>(&mut self, slot: Slot, edit: impl FnOnce(&mut dyn Track<W>) -> R) -> R {
        let ((table, row), mut edit, mut result) = (self.at_mut(slot), Some(edit), None);
        table.columns.edit(row, &mut |track| result = edit.take().map(|edit| edit(track)));
        result.expect("a table edits once")
    }

    /// Whether two tracks have the very same property.
    #[inline]
    pub fn share_property(&self, a: Slot, b: Slot) -> bool {
        let name = |slot: Slot| self.at(slot).0.columns.name(self.at(slot).1);
        name(a).zip(name(b)).is_some_and(|(ours, theirs)| {
            ours.0 == theirs.0 && (ours.1.equals(theirs.1) == Some(true) || self.are_composed_alike(a, b))
        })
    }

    #[cold]
    fn are_composed_alike(&self, a: Slot, b: Slot) -> bool {
        self.look(a, |a| self.look(b, |b| a.property()?.kinship(b.property()?))) == Some(Kinship::Same)
    }

    /// [`Track::wants_momentum`].
    #[inline(always)]
    pub fn wants_momentum(&self, slot: Slot) -> bool {
        let (table, row) = self.at(slot);
        table.columns.wants_momentum(row)
    }

    /// Where a row is that has been aimed, or has a stride.
    #[inline(always)]
    pub fn position(&self, slot: Slot, now: Instant) -> Position {
        let (table, row) = self.at(slot);
        table.times.position(row, now)
    }

    /// [`Track::begin`].
    #[inline(always)]
    pub fn begin(&mut self, world: &mut W, slot: Slot, momentum: Option<&Momentum>) -> bool {
        let (table, row) = self.at_mut(slot);
        table.columns.begin(world, row, momentum)
    }

    /// The tracks of a family whose members have keys.
    pub fn members(&self, family: u64) -> impl Iterator<Item = Slot> {
        self.by_family.find(family, false).flat_map(|table| &self.tables[table.index()].slots).copied()
    }

    /// Writes the moving rows on each clock that `time_on` gives a time for, and lists those whose target has gone.
    #[inline]
    pub fn write(&mut self, world: &mut W, time_on: impl Fn(Clock) -> Option<Instant>, lost: &mut Vec<Slot>) {
        let mut at = 0;
        while let Some(id) = self.listed.get(at) {
            let Table { moving, slots, times, columns, home, is_listed, .. } = &mut self.tables[id.index()];
            if *moving == 0 {
                (*is_listed, _) = (false, self.listed.swap_remove(at));
                continue;
            }
            if let Some(now) = time_on(home.clock) {
                self.writing = (id.0, [0; 2]);
                let done = &mut self.writing.1;
                columns.write(world, Sweep { times, slots: &slots[..*moving], now, kernel: self.kernel, lost, done });
            }
            at += 1;
        }
        self.writing.0 = NONE;
    }

    /// The track that `write` had come to, if a panic has cut it short.
    pub fn take_culprit(&mut self) -> Option<Slot> {
        let (table, [first, offset]) = core::mem::replace(&mut self.writing, (NONE, [0; 2]));
        self.tables.get(table as usize)?.slots.get(first + offset).copied()
    }

    #[inline]
    pub const fn table_count(&self) -> usize {
        self.tables.len()
    }

    /// Drops all but the newest `spare` of those on live clocks. Tables get new ids, so what they had planned is to be
    /// planned again.
    pub fn drop_empty_tables(&mut self, spare: usize, is_live: impl Fn(Clock) -> bool) {
        self.tables.retain(|table| !table.slots.is_empty() || is_live(table.home.clock));
        let mut empty = self.tables.iter().filter(|table| table.slots.is_empty()).count();
        self.tables.retain(|table| {
            empty -= usize::from(table.slots.is_empty());
            !table.slots.is_empty() || empty < spare
        });
        self.by_print.clear();
        self.by_family.clear();
        self.listed.clear();
        for id in (0..self.tables.len()).map(TableId::new) {
            self.index(id);
            let table = &self.tables[id.index()];
            table.slots.iter().for_each(|slot| self.places[slot.index()].table = id.0);
            self.listed.extend(table.is_listed.then_some(id));
        }
    }

    /// Checks the invariant, and gives the slots that have tracks.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        assert!(self.by_print.check().eq(self.by_family.check()));
        for (id, table) in (0..).zip(&self.tables) {
            let is_placed = |(row, slot): (u32, &Slot)| matches!(self.places[slot.index()], place if (place.table, place.row) == (id, row));
            assert!((0..).zip(&table.slots).all(is_placed), "a row is not at its place");
            assert!(table.moving <= table.slots.len() && (table.moving == 0 || table.is_listed), "rows move unlisted");
            assert!(self.find_table(table.print) == Some(TableId(id)), "a table cannot be found");
        }
        assert!(self.listed.len() == self.tables.iter().filter(|table| table.is_listed).count());
        assert!(self.shields.slots().all(|slot| self.places[slot.index()].table != NONE), "a shield has no track");
        (0..).zip(&self.places).filter(|(_, place)| place.table != NONE).map(|(slot, _)| Slot(slot))
    }
}

impl<W> BySlot for Tracks<W> {
    fn renumber(&mut self, from: Slot, to: Slot) {
        if self.places.get(from.index()).is_some_and(|place| place.table != NONE) {
            self.places.swap(from.index(), to.index());
            let (table, row) = self.at_mut(to);
            table.slots[row] = to;
            self.shields.renumber(from, to);
        }
    }

    fn pack(&mut self, slots: usize) {
        self.places.truncate(slots);
        self.shields.pack(slots);
    }

    fn shrink_to_fit(&mut self) {
        for table in &mut self.tables {
            table.slots.shrink_to_fit();
            table.times.shrink_to_fit();
            table.columns.shrink_to_fit();
        }
        self.places.shrink_to_fit();
        self.tables.shrink_to_fit();
        self.listed.shrink_to_fit();
        self.shields.shrink_to_fit();
        (self.by_print, self.by_family) = (self.by_print.clone(), self.by_family.clone());
    }
}

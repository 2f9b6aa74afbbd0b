//! The store of legs, and of the tables that hold their tracks.
//!
//! A table has one row for each leg of one sort, as columns. Plain rows that move come first, and are written a block
//! at a time. Other rows that move come next, and are written one by one. The rest come last, and cost a frame nothing.
//!
//! Invariant: a leg and its row name each other, and only a row with a plain curve is among the first.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::ops::{Index, IndexMut, Range};

use super::kernel::{self, BLOCK, LONGEST, Times};
use super::slab::Moves;
use super::{Clocks, Id, Leg, LegFlags, Line, Slab, Timing, clone_boxed, clone_fields, push_snug};
use crate::Spring;
use crate::animator::typed::{Pose, Track};
use crate::motion::{Plain, Swing};

/// How a track's values reach its property.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Holds,
    Adds,
    Shakes,
}

/// What the rows of one table have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sort {
    pub rows: TypeId,
    pub layer: Layer,
    pub is_spring: bool,
    /// The type of their values, if those go through a setter.
    pub setter: Option<TypeId>,
    /// How many wholes their properties have. Shallow tables are written first, which puts wholes before parts.
    pub depth: usize,
    /// The game could tell when one of them lost its target.
    pub is_watched: bool,
    /// The easing that they were played with, in a crowd. A block is eased once for each easing in it.
    pub easing: Option<u8>,
}

/// With fewer legs than this, a table for each easing would cost more than it saves.
const CROWD: usize = 1024;

/// How far a write of many rows has come, in case it panics: the first row of a run, and how many of that are done.
pub type Progress = [usize; 2];

/// The typed half of a table. A plain track is taken apart into columns, and `curve` is the piece that is not here.
pub trait Rows: Any + Send + Sync {
    /// `track` has this table's type. Like `replace` and `edit`, it returns the track's curve if that is plain.
    fn push(&mut self, track: &dyn Any) -> Option<Plain>;

    /// Whether `track` has this table's type, and the row's very accessor and key.
    fn is_twin(&self, row: usize, track: &dyn Any) -> bool;

    fn replace(&mut self, row: usize, twin: &dyn Any) -> Option<Plain>;

    fn look(&self, row: usize, curve: Option<Plain>, look: &mut dyn FnMut(&dyn Track));

    fn edit(&mut self, row: usize, curve: Option<Plain>, edit: &mut dyn FnMut(&mut dyn Track)) -> Option<Plain>;

    /// [`Track::show`], which leaves a plain track as it is.
    fn show(&mut self, row: usize, curve: Option<Plain>, world: &mut dyn Any, pose: Pose) -> bool;

    /// Writes plain rows by their weights, or with no weights only looks for the targets of any rows. It leaves out
    /// those that have a bit in `skip`, and returns a bit for each that it did not find.
    fn write(
        &mut self,
        world: &mut dyn Any,
        rows: Range<usize>,
        weights: Option<&[f32]>,
        skip: u128,
        at: &mut Progress,
    ) -> u128;

    fn swap(&mut self, a: usize, b: usize);

    fn swap_remove(&mut self, row: usize);

    /// Closes gaps, and with `shrink` gives spare memory back.
    fn pack(&mut self, shrink: bool);

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Rows>>;
}

clone_boxed!(Rows);

/// In place of an easing, for a row whose track is not plain.
const NOT_PLAIN: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Zone {
    Blocks,
    Singles,
    Idle,
}

pub struct Table {
    pub sort: Sort,
    /// Where the first two zones end.
    ends: [usize; 2],
    /// The place of the row that last left the blocks, until another has taken it.
    vacated: Option<Id<()>>,
    legs: Vec<Id<Leg>>,
    /// While a row follows its clock, the time at which its position is 0. Otherwise, its position.
    zeros: Vec<i64>,
    /// Negative for a row that runs backwards.
    lengths: Vec<f32>,
    clocks: Vec<Id<Line>>,
    /// That of all the rows in blocks, if they are known to share one. It spares each frame reading that column.
    only_clock: Option<Id<Line>>,
    easings: Vec<u8>,
    /// Empty unless it is a table of springs.
    springs: Vec<(Spring, Swing)>,
    typed: Box<dyn Rows>,
}

clone_fields!([] Table { sort, ends, vacated, legs, zeros, lengths, clocks, only_clock, easings, springs, typed });

/// Does the same to each column that every table has.
macro_rules! each_column {
    ($table:expr, |$column:ident| $action:expr) => {
        each_column!($table, $column, $action, legs zeros lengths clocks easings)
    };
    ($table:expr, $column:ident, $action:expr, $($field:ident)*) => {$({
        let $column = &mut $table.$field;
        $action;
    })*};
}

impl Table {
    #[inline]
    fn curve(&self, row: usize) -> Option<Plain> {
        match self.easings[row] {
            NOT_PLAIN => None,
            _ if self.sort.is_spring => Some(Plain::Sprung(self.springs[row].0)),
            easing => Some(Plain::Eased(easing)),
        }
    }

    #[inline]
    fn set_curve(&mut self, row: usize, curve: Option<Plain>) {
        self.easings[row] = match curve {
            None => NOT_PLAIN,
            Some(Plain::Eased(easing)) => easing,
            Some(Plain::Sprung(spring)) => {
                if self.springs[row].0 != spring {
                    self.springs[row] = (spring, spring.swing());
                }
                0
            }
        };
    }

    #[inline]
    const fn zone(&self, row: usize) -> Zone {
        match row {
            _ if row < self.ends[0] => Zone::Blocks,
            _ if row < self.ends[1] => Zone::Singles,
            _ => Zone::Idle,
        }
    }

    fn swap(&mut self, legs: &mut Slab<Leg>, a: usize, b: usize) {
        each_column!(self, |column| column.swap(a, b));
        if self.sort.is_spring {
            self.springs.swap(a, b);
        }
        self.typed.swap(a, b);
        (legs[self.legs[a]].row, legs[self.legs[b]].row) = (a as u32, b as u32);
    }

    /// Takes a row across one boundary at a time, by swapping it with the row at that boundary.
    ///
    /// One that joins the blocks then takes the place of the last to leave them. Mostly they have one target, and rows that
    /// stay in the order of their targets are quicker to write.
    #[inline]
    fn set_zone(&mut self, legs: &mut Slab<Leg>, mut row: usize, zone: Zone) -> usize {
        let (was_in_block, mut now) = (row < self.ends[0], self.zone(row) as usize);
        if was_in_block && zone != Zone::Blocks {
            self.vacated = Some(Id::new(row));
        }
        while now != zone as usize {
            let place = if now < zone as usize {
                (self.ends[now], now) = (self.ends[now] - 1, now + 1);
                self.ends[now - 1]
            } else {
                (self.ends[now - 1], now) = (self.ends[now - 1] + 1, now - 1);
                self.ends[now] - 1
            };
            if place != row {
                self.swap(legs, row, place);
                row = place;
            }
        }
        if let Some(place) = self.vacated.take_if(|place| !was_in_block && zone == Zone::Blocks && place.index() <= row)
        {
            self.swap(legs, row, place.index());
            row = place.index();
        }
        row
    }

    /// The rows that are written a block at a time, and all that move.
    pub const fn zones(&self) -> [usize; 2] {
        self.ends
    }

    #[inline]
    pub fn leg(&self, row: usize) -> Id<Leg> {
        self.legs[row]
    }

    /// Whether all its rows that move are on clocks that stand still.
    #[inline]
    pub fn is_still(&self, clocks: &Clocks) -> bool {
        let first = if self.only_clock.is_some() { self.ends[0].saturating_sub(1) } else { 0 };
        self.clocks[first..self.ends[1]].iter().all(|&clock| clocks.is_frozen(clock))
    }

    /// Writes one block of plain rows. Returns a bit for each that is left to be written by itself, because its target
    /// was not found or its clock stands still.
    pub fn write(&mut self, world: &mut dyn Any, rows: Range<usize>, clocks: &Clocks, at: &mut Progress) -> u128 {
        let (own, lengths) = (&self.clocks[rows.clone()], &self.lengths[rows.clone()]);
        if rows.start == 0 && self.only_clock.is_none() {
            self.only_clock = Some(own[0]).filter(|first| self.clocks[..self.ends[0]].iter().all(|it| it == first));
        }
        let first = self.only_clock.unwrap_or_else(|| own[0]);
        let mut times = Times { now: clocks.time(first), zeros: &self.zeros[rows.clone()], lengths };
        let (mut frozen, mut zeros) = (0, None);
        if self.only_clock.is_none() && own.iter().fold(false, |differs, &clock| differs | (clock != first)) {
            let zeros = zeros.insert([0; BLOCK]);
            for (index, (&clock, zero)) in own.iter().zip(times.zeros).enumerate() {
                zeros[index] = zero.wrapping_sub(clocks.time(clock));
                frozen |= u128::from(clocks.is_frozen(clock)) << index;
            }
            (times.now, times.zeros) = (0, &zeros[..own.len()]);
        } else if clocks.is_frozen(first) {
            return u128::MAX >> (128 - own.len());
        }
        let weights = &mut [0.0; BLOCK];
        match self.sort.is_spring {
            true => kernel::spring(times, &self.springs[rows.clone()], weights),
            false => kernel::ease(times, &self.easings[rows.clone()], weights),
        }
        frozen | self.typed.write(world, rows, Some(weights), frozen, at)
    }

    /// Returns a bit for each row of a block whose target was not found.
    pub fn probe(&mut self, world: &mut dyn Any, rows: Range<usize>, at: &mut Progress) -> u128 {
        self.typed.write(world, rows, None, 0, at)
    }
}

#[derive(Default)]
pub struct Tables {
    pub legs: Slab<Leg>,
    pub tables: Vec<Table>,
    /// The tables in the order that they are written.
    pub by_depth: Vec<u16>,
    moving: usize,
}

clone_fields!([] Tables { legs, tables, by_depth, moving });

impl Tables {
    /// Gives a new leg an idle row, with a copy of `track`.
    pub fn insert(&mut self, leg: Leg, sort: Sort, track: &dyn Track) -> Id<Leg> {
        let sort = Sort { easing: sort.easing.filter(|_| self.legs.len() >= CROWD), ..sort };
        let index = self.tables.iter().position(|table| table.sort == sort).unwrap_or_else(|| self.add(sort, track));
        let table = &mut self.tables[index];
        let row = table.legs.len();
        let leg = self.legs.insert(Leg { table: index as u16, row: row as u32, ..leg });
        each_column!(table, |column| push_snug(column, Default::default()));
        if sort.is_spring {
            let last = table.springs.last().copied();
            push_snug(&mut table.springs, last.unwrap_or_else(|| (Spring::default(), Spring::default().swing())));
        }
        table.legs[row] = leg;
        let curve = table.typed.push(track);
        table.set_curve(row, curve);
        leg
    }

    #[cold]
    fn add(&mut self, sort: Sort, track: &dyn Track) -> usize {
        let place = self.by_depth.partition_point(|&table| self.tables[usize::from(table)].sort.depth <= sort.depth);
        self.by_depth.insert(place, self.tables.len() as u16);
        let ((legs, zeros, lengths, clocks, easings, springs), typed) = (Default::default(), track.new_rows());
        let (ends, vacated, only_clock) = ([0; 2], None, None);
        let table = Table { sort, ends, vacated, legs, zeros, lengths, clocks, only_clock, easings, springs, typed };
        push_snug(&mut self.tables, table);
        self.tables.len() - 1
    }

    pub fn remove(&mut self, leg: Id<Leg>) {
        let row = self.set_zone(leg, Zone::Idle);
        let table = &mut self.tables[usize::from(self.legs[leg].table)];
        self.legs[table.legs[table.legs.len() - 1]].row = row as u32;
        each_column!(table, |column| column.swap_remove(row));
        if table.sort.is_spring {
            table.springs.swap_remove(row);
        }
        table.typed.swap_remove(row);
        self.legs.remove(leg);
    }

    #[inline]
    fn row(&self, leg: Id<Leg>) -> (&Table, usize) {
        (&self.tables[usize::from(self[leg].table)], self[leg].row as usize)
    }

    #[inline]
    fn row_mut(&mut self, leg: Id<Leg>) -> (&mut Table, usize) {
        (&mut self.tables[usize::from(self.legs[leg].table)], self.legs[leg].row as usize)
    }

    #[inline]
    fn set_zone(&mut self, leg: Id<Leg>, zone: Zone) -> usize {
        let (table, row) = (&mut self.tables[usize::from(self.legs[leg].table)], self.legs[leg].row as usize);
        self.moving = self.moving + usize::from(zone != Zone::Idle) - usize::from(row < table.ends[1]);
        table.set_zone(&mut self.legs, row, zone)
    }

    pub const fn moving(&self) -> usize {
        self.moving
    }

    #[inline]
    pub fn sort(&self, leg: Id<Leg>) -> &Sort {
        &self.row(leg).0.sort
    }

    /// Whether its row is written in each frame, as that of a leg that rests is too.
    #[inline]
    pub fn is_moving(&self, leg: Id<Leg>) -> bool {
        let (table, row) = self.row(leg);
        row < table.ends[1]
    }

    /// The clock that its row follows, and how.
    #[inline]
    pub fn course(&self, leg: Id<Leg>) -> Option<(Id<Line>, Timing)> {
        let ((table, row), mirrored) = (self.row(leg), self[leg].is(LegFlags::MIRRORED));
        let timing = Timing { zero: table.zeros[row], backward: table.lengths[row].is_sign_negative(), mirrored };
        (row < table.ends[1] && !self[leg].is(LegFlags::RESTING)).then_some((table.clocks[row], timing))
    }

    /// Brings each column of its row into the cache, by swapping the row with itself.
    #[inline]
    pub fn prefetch(&mut self, leg: Id<Leg>) {
        let Leg { table, row, .. } = self[leg];
        self.tables[usize::from(table)].swap(&mut self.legs, row as usize, row as usize);
    }

    /// How far from its start it is.
    #[inline]
    pub fn position(&self, leg: Id<Leg>, clocks: &Clocks) -> i64 {
        let (table, row) = self.row(leg);
        let position = self.course(leg).map_or(table.zeros[row], |(clock, timing)| timing.position(clocks.time(clock)));
        position.max(0).min(self[leg].length)
    }

    /// Sets its row moving.
    #[inline]
    pub fn start(&mut self, leg: Id<Leg>, clock: Id<Line>, timing: Timing) {
        let ((table, row), length) = (self.row(leg), self[leg].length);
        let is_plain = table.easings[row] != NOT_PLAIN && !timing.mirrored && (1..LONGEST).contains(&length);
        self[leg].flags.set(LegFlags::MIRRORED, timing.mirrored);
        self[leg].flags.remove(LegFlags::RESTING);
        self.set_zone(leg, if is_plain { Zone::Blocks } else { Zone::Singles });
        let (table, row) = self.row_mut(leg);
        let length = if timing.backward { -(length as f32) } else { length as f32 };
        (table.zeros[row], table.lengths[row], table.clocks[row]) = (timing.zero, length, clock);
        table.only_clock.take_if(|only| *only != clock);
    }

    /// Holds it at `position`. If it `rests`, it is still written.
    #[inline]
    pub fn hold(&mut self, leg: Id<Leg>, position: i64, rests: bool) {
        self[leg].flags.set(LegFlags::RESTING, rests);
        let row = self.set_zone(leg, if rests { Zone::Singles } else { Zone::Idle });
        self.row_mut(leg).0.zeros[row] = position;
    }

    pub fn look<R>(&self, leg: Id<Leg>, look: impl FnOnce(&dyn Track) -> R) -> R {
        let ((table, row), mut look, mut result) = (self.row(leg), Some(look), None);
        table.typed.look(row, table.curve(row), &mut |track| result = look.take().map(|look| look(track)));
        result.expect("a table always calls back")
    }

    pub fn edit<R>(&mut self, leg: Id<Leg>, edit: impl FnOnce(&mut dyn Track) -> R) -> R {
        let (mut edit, mut result) = (Some(edit), None);
        self.edit_any(leg, &mut |track| result = edit.take().map(|edit| edit(track)));
        result.expect("a table always calls back")
    }

    fn edit_any(&mut self, leg: Id<Leg>, edit: &mut dyn FnMut(&mut dyn Track)) {
        let (table, row) = self.row_mut(leg);
        let curve = table.typed.edit(row, table.curve(row), edit);
        table.set_curve(row, curve);
        if curve.is_none() && table.zone(row) == Zone::Blocks {
            self.set_zone(leg, Zone::Singles);
        }
    }

    #[inline]
    pub fn show(&mut self, leg: Id<Leg>, world: &mut dyn Any, pose: Pose) -> bool {
        let (table, row) = self.row_mut(leg);
        table.typed.show(row, table.curve(row), world, pose)
    }

    #[inline]
    pub fn is_twin(&self, leg: Id<Leg>, track: &dyn Track) -> bool {
        let (table, row) = self.row(leg);
        table.typed.is_twin(row, track)
    }

    /// Gives an idle leg another track.
    #[inline]
    pub fn replace(&mut self, leg: Id<Leg>, twin: &dyn Track) {
        let (table, row) = self.row_mut(leg);
        let curve = table.typed.replace(row, twin);
        table.set_curve(row, curve);
    }

    /// Closes the gaps that freed legs have left. What it returns goes back to `legs.end_packing`.
    pub fn pack(&mut self) -> Moves<Leg> {
        let moves = self.legs.pack();
        moves.fix(self.legs.items_mut().iter_mut().filter(|leg| leg.slot.is_some()).flat_map(|leg| &mut leg.links));
        for table in &mut self.tables {
            moves.fix(&mut table.legs);
            table.typed.pack(false);
        }
        moves
    }

    pub fn shrink_to_fit(&mut self) {
        self.legs.shrink_to_fit();
        for table in &mut self.tables {
            each_column!(table, |column| column.shrink_to_fit());
            table.springs.shrink_to_fit();
            table.typed.pack(true);
        }
    }

    pub fn check(&self) {
        for (index, table) in self.tables.iter().enumerate() {
            for (row, &leg) in table.legs.iter().enumerate() {
                assert_eq!(
                    (usize::from(self[leg].table), self[leg].row as usize),
                    (index, row),
                    "a leg has lost its row"
                );
                assert!(row >= table.ends[0] || table.curve(row).is_some(), "a row in a block is not plain");
            }
        }
        assert_eq!(
            self.tables.iter().map(|table| table.legs.len()).sum::<usize>(),
            self.legs.len(),
            "a row has leaked"
        );
        assert_eq!(self.tables.iter().map(|table| table.ends[1]).sum::<usize>(), self.moving, "the count is wrong");
    }
}

impl Index<Id<Leg>> for Tables {
    type Output = Leg;

    #[inline]
    fn index(&self, leg: Id<Leg>) -> &Leg {
        &self.legs[leg]
    }
}

impl IndexMut<Id<Leg>> for Tables {
    #[inline]
    fn index_mut(&mut self, leg: Id<Leg>) -> &mut Leg {
        &mut self.legs[leg]
    }
}

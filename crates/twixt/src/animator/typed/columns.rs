//! The typed half of a table.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::ops::Range;

use hashbrown::HashTable;

use super::target::Shared;
use super::{Aim, Bound, Pose, Target, Track};
use crate::Prop;
use crate::animator::Data;
use crate::animator::stores::{Id, Progress, Rows, Slab, clone_fields, copy_into, push_snug};
use crate::motion::{Motion, Plain, Retarget};
use crate::property::{Named, mix};

/// What a row has beside its ends.
#[derive(Clone)]
enum Start<T> {
    /// Its first end means nothing yet.
    Unread,
    Relative,
    AtSpeed(f32),
    Given,
    Prefill,
    /// It has begun, and the target had this value.
    Before(T),
    /// It is not plain, and is kept whole.
    Apart(u32),
}

/// Numbers the accessors that a table has met, by their addresses.
#[derive(Default)]
struct SiteNumbers {
    all: HashTable<([u64; 3], u32)>,
}

clone_fields!([] SiteNumbers { all });

impl SiteNumbers {
    /// A new one gets `next`.
    fn of(&mut self, address: [u64; 3], next: u32) -> u32 {
        let hash = |address: &[u64; 3]| mix(address[0] ^ address[1].rotate_left(21) ^ address[2]);
        let entry = self.all.entry(hash(&address), |entry| entry.0 == address, |entry| hash(&entry.0));
        entry.or_insert((address, next)).get().1
    }
}

/// A place for a track that is kept whole.
type Apart<W, T, P, M> = Option<Bound<W, T, P, M>>;

pub struct Columns<W: 'static, T: 'static, P: Target<W, T>, M> {
    sites: Vec<u32>,
    /// Empty for `tween_value`.
    keys: Vec<P::Key>,
    /// The start and the goal. Empty for a motion that is never plain.
    ends: Vec<[T; 2]>,
    starts: Vec<Start<T>>,
    apart: Slab<Apart<W, T, P, M>>,
    shared: Vec<Shared<W, T, P::Key>>,
    numbers: SiteNumbers,
    /// Where the latest search ended. A game mostly plays a list in order, so a new track tries there first.
    trail: [u32; 2],
    /// The values of one block.
    scratch: Vec<T>,
}

clone_fields!([W, T: Data, P: Target<W, T>, M: Data] Columns<W, T, P, M> { sites, keys, ends, starts, apart, shared, numbers, trail; scratch });

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> Columns<W, T, P, M> {
    /// Test it with an `if` of its own, and the code for plain rows is not compiled for other motions.
    const MAY_BE_PLAIN: bool = !matches!(M::RETARGET, Retarget::Refused);

    pub fn new() -> Self {
        Self {
            sites: Vec::new(),
            keys: Vec::new(),
            ends: Vec::new(),
            starts: Vec::new(),
            apart: Slab::default(),
            shared: Vec::new(),
            numbers: SiteNumbers::default(),
            trail: [0; 2],
            scratch: Vec::new(),
        }
    }

    fn cast(track: &dyn Any) -> &Bound<W, T, P, M> {
        track.downcast_ref().expect("a table is only given tracks of its own type")
    }

    fn site_of(&mut self, prop: &Prop<W, T, P::Key>) -> u32 {
        let site = self.numbers.of(prop.reach.address(), self.shared.len() as u32);
        if site as usize == self.shared.len() {
            push_snug(&mut self.shared, Shared { reach: prop.reach, searches: <dyn Named>::has_step(prop, b"[.") });
        }
        site
    }

    /// Puts a track in a row, whose accessor it has.
    #[inline]
    fn store(&mut self, row: usize, track: &Bound<W, T, P, M>) -> Option<Plain> {
        if let Start::Apart(old) = self.starts[row] {
            self.apart.remove(Id::new(old as usize));
        }
        if Self::MAY_BE_PLAIN
            && let (Some(prop), Some(goal)) = (track.target.as_prop(), track.motion.goal())
            && !matches!(track.aim, Aim::From | Aim::Home)
            && !prop.reach.has_setter()
            && !self.shared[self.sites[row] as usize].searches
            && let from = track.from.as_ref().unwrap_or(goal)
            && let Some(curve) = track.motion.plain(from)
        {
            (self.keys[row], self.ends[row]) = (prop.key, [from.clone(), goal.clone()]);
            self.starts[row] = match (&track.before, track.aim) {
                (Some(before), _) => Start::Before(before.clone()),
                (_, Aim::Relative) => Start::Relative,
                (_, Aim::AtSpeed(speed)) => Start::AtSpeed(speed),
                (_, Aim::Prefill) if track.from.is_some() => Start::Prefill,
                _ if track.from.is_some() => Start::Given,
                _ => Start::Unread,
            };
            return Some(curve);
        }
        self.starts[row] = Start::Apart(self.apart.insert(Some(track.clone())).index() as u32);
        None
    }

    /// The track of a plain row.
    #[inline]
    fn load(&self, row: usize, curve: Option<Plain>) -> Option<Bound<W, T, P, M>> {
        if !Self::MAY_BE_PLAIN {
            return None;
        }
        let curve = curve?;
        let ([from, goal], reach) = (self.ends[row].clone(), self.shared[self.sites[row] as usize].reach);
        let (from, aim, before) = match &self.starts[row] {
            Start::Before(before) => (Some(from), Aim::Fixed, Some(before.clone())),
            Start::Given => (Some(from), Aim::Fixed, None),
            Start::Prefill => (Some(from), Aim::Prefill, None),
            Start::Relative => (None, Aim::Relative, None),
            Start::AtSpeed(speed) => (None, Aim::AtSpeed(*speed), None),
            Start::Unread | Start::Apart(_) => (None, Aim::Fixed, None),
        };
        let target = P::from_prop(Prop { key: self.keys[row], reach })?;
        let mut track = Bound::new(target, from, M::from_plain(curve, goal)?, aim);
        track.before = before;
        Some(track)
    }

    fn apart_id(&self, row: usize) -> Option<Id<Apart<W, T, P, M>>> {
        if let Start::Apart(index) = self.starts[row] { Some(Id::new(index as usize)) } else { None }
    }

    fn apart_mut(&mut self, row: usize) -> Option<&mut Bound<W, T, P, M>> {
        self.apart_id(row).and_then(|id| self.apart[id].as_mut())
    }
}

/// Hands each run of rows with one accessor to that, from the row `done` up to the first that it cannot write.
#[inline(never)]
fn write_runs<W, T: Clone, K: Copy>(
    shared: &[Shared<W, T, K>],
    world: &mut W,
    sites: &[u32],
    keys: &[K],
    values: &[T],
    done: &mut usize,
) {
    let (keys, mut end) = (&keys[..sites.len()], *done);
    while end < sites.len() && *done == end {
        let site = sites[end];
        let Some(access) = shared[site as usize].access() else { return };
        end += 1;
        if sites.get(end) == Some(&site) {
            end = if shared.len() == 1 { sites.len() } else { sites.len().min(end + count_alike(&sites[end..])) };
        }
        access.write_all(world, &keys[..end], values, done);
    }
}

/// How many are equal to the first, before any that differs. Mostly all are, which vector code can tell.
#[inline(never)]
fn count_alike(sites: &[u32]) -> usize {
    let is_uniform = sites.last() == sites.first() && sites.iter().fold(0, |bits, site| bits | site ^ sites[0]) == 0;
    if is_uniform { sites.len() } else { sites.iter().take_while(|&&site| site == sites[0]).count() }
}

/// Does the same to each column that is in use.
macro_rules! each_column {
    ($columns:expr, |$column:ident| $action:expr) => {
        each_column!($columns, $column, $action, sites keys ends starts)
    };
    ($columns:expr, $column:ident, $action:expr, $($field:ident)*) => {$({
        let $column = &mut $columns.$field;
        if !$column.is_empty() {
            $action;
        }
    })*};
}

impl<W, T: Data, P: Target<W, T>, M: Motion<T> + Data> Rows for Columns<W, T, P, M> {
    fn push(&mut self, track: &dyn Any) -> Option<Plain> {
        let (track, row) = (Self::cast(track), self.sites.len());
        let site = track.target.as_prop().map_or(0, |prop| self.site_of(prop));
        push_snug(&mut self.sites, site);
        push_snug(&mut self.starts, Start::Unread);
        if let Some(prop) = track.target.as_prop() {
            push_snug(&mut self.keys, prop.key);
        }
        if let Some(goal) = track.motion.goal() {
            push_snug(&mut self.ends, [goal.clone(), goal.clone()]);
        }
        self.store(row, track)
    }

    fn is_twin(&self, row: usize, track: &dyn Any) -> bool {
        let Some(prop) = track.downcast_ref::<Bound<W, T, P, M>>().and_then(|track| track.target.as_prop()) else {
            return false;
        };
        self.keys[row] == prop.key && self.shared[self.sites[row] as usize].reach.address() == prop.reach.address()
    }

    fn replace(&mut self, row: usize, twin: &dyn Any) -> Option<Plain> {
        self.store(row, Self::cast(twin))
    }

    fn look(&self, row: usize, curve: Option<Plain>, look: &mut dyn FnMut(&dyn Track)) {
        let loaded = self.load(row, curve);
        if let Some(track) = loaded.as_ref().or_else(|| self.apart[self.apart_id(row)?].as_ref()) {
            look(track);
        }
    }

    fn edit(&mut self, row: usize, curve: Option<Plain>, edit: &mut dyn FnMut(&mut dyn Track)) -> Option<Plain> {
        if let Some(mut track) = self.load(row, curve) {
            edit(&mut track);
            return self.store(row, &track);
        }
        let (latest, track) = (self.trail, self.apart_mut(row)?);
        track.trail = if track.trail == [0; 2] { latest } else { track.trail };
        edit(track);
        (self.keys[row], self.trail) = (track.target.as_prop()?.key, track.trail);
        None
    }

    fn show(&mut self, row: usize, curve: Option<Plain>, world: &mut dyn Any, pose: Pose) -> bool {
        let mut loaded = self.load(row, curve);
        loaded.as_mut().or_else(|| self.apart_mut(row)).is_some_and(|track| track.show(world, pose))
    }

    fn write(
        &mut self,
        world: &mut dyn Any,
        rows: Range<usize>,
        weights: Option<&[f32]>,
        skip: u128,
        [first, done]: &mut Progress,
    ) -> u128 {
        let (Some(world), Some(keys)) = (world.downcast_mut::<W>(), self.keys.get(rows.clone())) else { return 0 };
        self.scratch.clear();
        if Self::MAY_BE_PLAIN
            && let Some(weights) = weights
        {
            let blend =
                |([from, goal], &weight): (&[T; 2], _)| M::blend(from, goal, weight).unwrap_or_else(|| goal.clone());
            self.scratch.extend(self.ends[rows.clone()].iter().zip(weights).map(blend));
        }
        let (sites, mut missed) = (&self.sites[rows.clone()], 0);
        (*first, *done) = (rows.start, 0);
        while *done < keys.len() {
            let end = keys.len().min(*done + (skip >> *done).trailing_zeros() as usize);
            write_runs(&self.shared, world, &sites[..end], keys, &self.scratch, done);
            if *done < keys.len() {
                (missed, *done) = (missed | 1 << *done, *done + 1);
            }
        }
        missed
    }

    fn swap(&mut self, a: usize, b: usize) {
        each_column!(self, |column| column.swap(a, b));
    }

    fn swap_remove(&mut self, row: usize) {
        if let Some(id) = self.apart_id(row) {
            self.apart.remove(id);
        }
        each_column!(self, |column| column.swap_remove(row));
    }

    fn pack(&mut self, shrink: bool) {
        // Firmware has no peaks to speak of, and no room for this code in every table.
        if cfg!(feature = "std") {
            let moves = self.apart.pack();
            for start in &mut self.starts {
                if let Start::Apart(index) = start {
                    *index = moves.of(Id::new(*index as usize)).index() as u32;
                }
            }
            self.apart.end_packing(moves);
            if shrink {
                *self = self.clone();
            }
        }
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Rows>> {
        Some(copy_into(self, into)?)
    }
}

//! Tracks that share an accessor and an easing or a kind of spring, taken apart into columns for vector code.

use alloc::vec::Vec;

use super::kernel::BLOCK;
use super::table::{Columns, Sweep};
use super::target::Target;
use super::track::{Aim, Bound};
use crate::animator::Data;
use crate::animator::storage::{clone_fields, push_snug};
use crate::animator::timeline::Pose;
use crate::motion::Sample;
use crate::property::AnyKey;

/// Below this, setting up the vector loops costs more than they save.
const FEW: usize = 4;

/// The columns for one kind of motion.
pub trait Motions<T>: Data {
    type Motion: Sample<T> + Data;

    fn push(&mut self, motion: Self::Motion);

    fn get(&self, row: usize) -> Self::Motion;

    fn set(&mut self, row: usize, motion: Self::Motion);

    fn columns(&mut self, action: impl Reorder);

    /// Fills `values` for the rows from `first` on, whose start values are `from`.
    fn sample(&self, sweep: &mut Sweep<'_>, first: usize, from: &[T], values: &mut [T]);
}

/// Something that is done to every column. An optional one is empty, or has every row.
pub trait Reorder: Copy {
    fn apply<X>(self, column: &mut Vec<X>);

    #[cfg_attr(feature = "std", inline(always))]
    fn apply_optional<X>(self, column: &mut Vec<X>) {
        if !column.is_empty() || size_of::<Self>() == 0 {
            self.apply(column);
        }
    }
}

macro_rules! reorder {
    ($($name:ident($($field:ident),*) => $method:ident;)*) => {$(
        #[derive(Clone, Copy)]
        struct $name { $($field: usize),* }

        impl Reorder for $name {
            #[inline(always)]
            fn apply<X>(self, column: &mut Vec<X>) {
                column.$method($(self.$field),*);
            }
        }
    )*};
}

reorder! {
    Swap(a, b) => swap;
    Remove(row) => swap_remove;
    Shrink() => shrink_to_fit;
}

/// How far a row has come with its start value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Unread,
    UnreadRelative,
    Given,
    Prefilled,
    Read,
}

pub struct Uniform<T, P, K, S> {
    /// Its key means nothing.
    target: P,
    keys: Vec<K>,
    starts: Vec<Start>,
    from: Vec<T>,
    /// Only children of timelines are ever put back, so other tables do without.
    before: Vec<T>,
    keeps_before: bool,
    motions: S,
    block: Vec<T>,
}

clone_fields!([T: Clone, P: Clone, K: Clone, S: Clone] Uniform<T, P, K, S> {
    target, keys, starts, from, before, keeps_before, motions; block
});

impl<T, P, K, S: Motions<T>> Uniform<T, P, K, S> {
    pub fn new(target: P, keeps_before: bool, motions: S) -> Self {
        let (keys, starts, from, before, block) = (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self { target, keys, starts, from, before, keeps_before, motions, block }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn columns(&mut self, action: impl Reorder) {
        action.apply(&mut self.keys);
        action.apply(&mut self.starts);
        action.apply(&mut self.from);
        action.apply_optional(&mut self.before);
        self.motions.columns(action);
    }
}

#[cfg_attr(feature = "std", inline(always))]
fn start_of<W, T, P, M>(track: &Bound<W, T, P, M>) -> Start {
    match (&track.from, &track.before) {
        (Some(_), Some(_)) => Start::Read,
        (Some(_), None) if track.aim == Aim::Prefill => Start::Prefilled,
        (Some(_), None) => Start::Given,
        (None, _) if track.aim == Aim::Relative => Start::UnreadRelative,
        (None, _) => Start::Unread,
    }
}

impl<W: 'static, T: Data, P: Target<W, T>, S: Motions<T>> Columns<W> for Uniform<T, P, P::Key, S> {
    type Track = Bound<W, T, P, S::Motion>;

    #[cfg_attr(feature = "std", inline(always))]
    fn push(&mut self, track: Self::Track) {
        // The goal stands in the place of values that have not been read.
        let goal = || track.motion.goal().expect("tweens and springs have goals").clone();
        push_snug(&mut self.starts, start_of(&track));
        push_snug(&mut self.keys, track.target.key());
        push_snug(&mut self.from, track.from.unwrap_or_else(goal));
        if self.keeps_before {
            push_snug(&mut self.before, track.before.unwrap_or_else(goal));
        }
        self.motions.push(track.motion);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.columns(Swap { a, b });
    }

    fn swap_remove(&mut self, row: usize) {
        self.columns(Remove { row });
    }

    fn shrink_to_fit(&mut self) {
        self.columns(Shrink {});
        self.block = Vec::new();
    }

    #[inline(always)]
    fn look<R>(&self, row: usize, look: impl FnOnce(&Self::Track) -> R) -> R {
        look(&self.track(row))
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn edit<R>(&mut self, row: usize, edit: impl FnOnce(&mut Self::Track) -> R) -> R {
        let mut track = self.track(row);
        let result = edit(&mut track);
        (self.starts[row], self.keys[row]) = (start_of(&track), track.target.key());
        if let (Some(before), Some(place)) = (track.before, self.before.get_mut(row)) {
            *place = before;
        }
        if let Some(from) = track.from {
            self.from[row] = from;
        }
        self.motions.set(row, track.motion);
        result
    }

    #[inline(always)]
    fn has_begun(&self, row: usize) -> bool {
        self.starts[row] == Start::Read
    }

    fn name(&self, row: usize) -> Option<(u64, &dyn AnyKey)> {
        Some((self.target.property()?.identity().family, &self.keys[row]))
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn show(&mut self, world: &mut W, row: usize, pose: Pose) -> bool {
        let value = match pose {
            _ if self.starts[row] != Start::Read => return true,
            Pose::Before => self.before.get(row).unwrap_or(&self.from[row]).clone(),
            Pose::At(at) => self.motions.get(row).sample(&self.from[row], at),
        };
        self.target.with_key(self.keys[row]).write(world, value)
    }

    fn write(&mut self, world: &mut W, mut sweep: Sweep<'_>) {
        let moving = sweep.slots.len();
        if moving <= FEW || !sweep.times.are_near(moving, sweep.now) {
            for (row, &slot) in sweep.slots.iter().enumerate() {
                sweep.done[0] = row;
                if !self.show(world, row, Pose::At(sweep.times.position(row, sweep.now))) {
                    sweep.lost.push(slot);
                }
            }
            return;
        }
        if self.block.len() < moving.min(BLOCK) {
            self.block.resize(moving.min(BLOCK), self.from[0].clone());
        }
        for first in (0..moving).step_by(BLOCK) {
            let rows = first..moving.min(first + BLOCK);
            let (keys, values) = (&self.keys[rows.clone()], &mut self.block[..rows.len()]);
            sweep.done[0] = first;
            self.motions.sample(&mut sweep, first, &self.from[rows.clone()], values);
            if !self.target.write_all(world, keys, values, &mut sweep.done[1]) {
                let rows = sweep.slots[rows].iter().zip(keys).zip(values);
                let lost = rows.filter(|((_, key), value)| !self.target.with_key(**key).write(world, T::clone(value)));
                sweep.lost.extend(lost.map(|((slot, _), _)| slot));
            }
        }
    }
}

impl<T: Clone, P, K: Copy, S: Motions<T>> Uniform<T, P, K, S> {
    #[cfg_attr(feature = "std", inline(always))]
    fn track<W>(&self, row: usize) -> Bound<W, T, P, S::Motion>
    where
        P: Target<W, T, Key = K>,
    {
        let start = self.starts[row];
        let from = matches!(start, Start::Given | Start::Prefilled | Start::Read).then(|| self.from[row].clone());
        let aim = match start {
            Start::UnreadRelative => Aim::Relative,
            Start::Prefilled => Aim::Prefill,
            _ => Aim::Fixed,
        };
        let mut track = Bound::new(self.target.with_key(self.keys[row]), from, self.motions.get(row), aim);
        track.before = (start == Start::Read).then(|| self.before.get(row).unwrap_or(&self.from[row]).clone());
        track
    }
}

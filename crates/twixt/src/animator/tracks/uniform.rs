//! Tracks that share an accessor and an easing or a kind of spring, taken apart into columns for vector code.

use alloc::vec::Vec;

use super::kernel::BLOCK;
use super::table::{Columns, Sweep};
use super::track::{Aim, Bound, Target};
use crate::animator::Data;
use crate::animator::storage::{clone_fields, push_snug};
use crate::animator::timeline::Pose;
use crate::easing::Curve;
use crate::motion::{Pivot, Sample, Swing};
use crate::property::AnyKey;
use crate::property::access::Tally;
use crate::value::{blend, is_finite};
use crate::{Easing, Glide, Lerp, Sprung};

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

    #[inline(always)]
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

    #[inline(always)]
    fn columns(&mut self, action: impl Reorder) {
        action.apply(&mut self.keys);
        action.apply(&mut self.starts);
        action.apply(&mut self.from);
        action.apply_optional(&mut self.before);
        self.motions.columns(action);
    }
}

#[inline(always)]
fn start_of<W, T, P, M>(track: &Bound<W, T, P, M>) -> Start {
    match (&track.from, &track.before) {
        (Some(_), Some(_)) => Start::Read,
        (Some(_), None) => Start::Given,
        (None, _) if track.aim == Aim::Relative => Start::UnreadRelative,
        (None, _) => Start::Unread,
    }
}

/// A motion's goal, to stand in the place of values that have not been read.
pub trait Goal<T> {
    fn goal(&self) -> &T;
}

impl<T> Goal<T> for Glide<T> {
    fn goal(&self) -> &T {
        &self.to
    }
}

impl<T> Goal<T> for Sprung<T> {
    fn goal(&self) -> &T {
        &self.to
    }
}

impl<W: 'static, T: Data, P: Target<W, T>, S: Motions<T, Motion: Goal<T>>> Columns<W> for Uniform<T, P, P::Key, S> {
    type Track = Bound<W, T, P, S::Motion>;

    #[inline(always)]
    fn push(&mut self, track: Self::Track) {
        push_snug(&mut self.starts, start_of(&track));
        push_snug(&mut self.keys, track.target.key());
        push_snug(&mut self.from, track.from.unwrap_or_else(|| track.motion.goal().clone()));
        if self.keeps_before {
            push_snug(&mut self.before, track.before.unwrap_or_else(|| track.motion.goal().clone()));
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

    #[inline(always)]
    fn edit<R>(&mut self, row: usize, edit: impl FnOnce(&mut Self::Track) -> R) -> R {
        let mut track = self.track(row);
        let result = edit(&mut track);
        self.starts[row] = start_of(&track);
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

    #[inline(always)]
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
    #[inline(always)]
    fn track<W>(&self, row: usize) -> Bound<W, T, P, S::Motion>
    where
        P: Target<W, T, Key = K>,
    {
        let start = self.starts[row];
        let from = matches!(start, Start::Given | Start::Read).then(|| self.from[row].clone());
        let aim = if start == Start::UnreadRelative { Aim::Relative } else { Aim::Fixed };
        let mut track = Bound::new(self.target.with_key(self.keys[row]), from, self.motions.get(row), aim);
        track.before = (start == Start::Read).then(|| self.before.get(row).unwrap_or(&self.from[row]).clone());
        track
    }
}

pub struct Glides<T> {
    easing: Easing,
    to: Vec<T>,
    /// Only tables of retargeted glides have the rest: each pivot's pass, its value, and its fraction with the easing's
    /// weight there.
    bends: bool,
    passes: Vec<Option<u64>>,
    pivots: Vec<T>,
    marks: Vec<[f32; 2]>,
}

clone_fields!([T: Clone] Glides<T> { easing, to, bends, passes, pivots, marks });

impl<T> Glides<T> {
    pub const fn new(easing: Easing, bends: bool) -> Self {
        Self { easing, to: Vec::new(), bends, passes: Vec::new(), pivots: Vec::new(), marks: Vec::new() }
    }
}

impl<T: Lerp + Data> Motions<T> for Glides<T> {
    type Motion = Glide<T>;

    #[inline(always)]
    fn push(&mut self, glide: Glide<T>) {
        push_snug(&mut self.to, glide.to.clone());
        if self.bends {
            push_snug(&mut self.passes, None);
            push_snug(&mut self.pivots, glide.to.clone());
            push_snug(&mut self.marks, [f32::NAN; 2]);
            self.set(self.to.len() - 1, glide);
        }
    }

    #[inline(always)]
    fn get(&self, row: usize) -> Glide<T> {
        let pivot = |pass: u64| Pivot { pass, fraction: self.marks[row][0], value: self.pivots[row].clone() };
        Glide {
            to: self.to[row].clone(),
            ease: self.easing,
            pivot: self.passes.get(row).and_then(|pass| pass.map(pivot)),
        }
    }

    #[inline(always)]
    fn set(&mut self, row: usize, glide: Glide<T>) {
        self.to[row] = glide.to;
        if self.bends {
            (self.passes[row], self.marks[row]) = (None, [f32::NAN; 2]);
            if let Some(Pivot { pass, fraction, value }) = glide.pivot {
                let weight = self.easing.weight(fraction);
                (self.passes[row], self.pivots[row], self.marks[row]) = (Some(pass), value, [fraction, weight]);
            }
        }
    }

    #[inline(always)]
    fn columns(&mut self, action: impl Reorder) {
        action.apply(&mut self.to);
        if self.bends {
            action.apply(&mut self.passes);
            action.apply(&mut self.pivots);
            action.apply(&mut self.marks);
        }
    }

    fn sample(&self, sweep: &mut Sweep<'_>, first: usize, from: &[T], values: &mut [T]) {
        let (kernel, to, weights) = (sweep.kernel, &self.to[first..], &mut [0.0; BLOCK][..values.len()]);
        kernel.fractions(sweep.times, first, sweep.now, weights);
        if !self.bends {
            kernel.ease(&self.easing, weights);
            return kernel.blend(from, to, weights, values, &mut sweep.done[1]);
        }
        let fractions = &mut [0.0; BLOCK][..values.len()];
        fractions.copy_from_slice(weights);
        kernel.ease(&self.easing, weights);
        kernel.bend(&self.marks[first..], self.easing.is_monotone(), fractions, weights);
        let arrives = self.easing.weight(1.0) == 1.0;
        if arrives && !weights.iter().fold(false, |any, weight| any | weight.is_nan()) {
            return kernel.blend(&self.pivots[first..], to, weights, values, &mut sweep.done[1]);
        }
        let mut tally = Tally::new(&mut sweep.done[1]);
        for (row, (value, &mut weight)) in values.iter_mut().zip(weights).enumerate() {
            let odd =
                (!arrives || weight.is_nan()).then(|| self.get(first + row).sample_forward(&from[row], fractions[row]));
            *value = odd.flatten().unwrap_or_else(|| blend(&self.pivots[first + row], &to[row], weight));
            tally.count += 1;
        }
    }
}

pub struct Springs<T> {
    springs: Vec<Sprung<T>>,
    /// What vector code needs of each of `springs`.
    to: Vec<T>,
    swings: Vec<Swing>,
    from_rest: Vec<bool>,
    creep: bool,
}

clone_fields!([T: Clone] Springs<T> { springs, to, swings, from_rest, creep });

impl<T> Springs<T> {
    pub const fn new(creep: bool) -> Self {
        Self { springs: Vec::new(), to: Vec::new(), swings: Vec::new(), from_rest: Vec::new(), creep }
    }
}

impl<T: Lerp + Data> Motions<T> for Springs<T> {
    type Motion = Sprung<T>;

    #[inline(always)]
    fn push(&mut self, sprung: Sprung<T>) {
        push_snug(&mut self.to, sprung.to.clone());
        push_snug(&mut self.swings, sprung.spring.swing());
        push_snug(&mut self.from_rest, sprung.is_from_rest());
        push_snug(&mut self.springs, sprung);
    }

    #[inline(always)]
    fn get(&self, row: usize) -> Sprung<T> {
        self.springs[row].clone()
    }

    #[inline(always)]
    fn set(&mut self, row: usize, sprung: Sprung<T>) {
        (self.to[row], self.from_rest[row]) = (sprung.to.clone(), sprung.is_from_rest());
        self.springs[row] = sprung;
    }

    #[inline(always)]
    fn columns(&mut self, action: impl Reorder) {
        action.apply(&mut self.springs);
        action.apply(&mut self.to);
        action.apply(&mut self.swings);
        action.apply(&mut self.from_rest);
    }

    fn sample(&self, sweep: &mut Sweep<'_>, first: usize, from: &[T], values: &mut [T]) {
        let (rows, responses) = (first..first + values.len(), &mut [(0.0, 0.0); BLOCK][..values.len()]);
        sweep.kernel.responses(sweep.times, first, sweep.now, &self.swings, self.creep, responses);
        if self.from_rest[rows.clone()].iter().fold(true, |all, &one| all & one)
            && from.iter().fold(true, |all, from| all & is_finite(from))
        {
            let weights = &mut [0.0; BLOCK][..values.len()];
            for (weight, &(left, _)) in weights.iter_mut().zip(&*responses) {
                *weight = if left.is_nan() { 1.0 } else { (1.0 - left) as f32 };
            }
            return sweep.kernel.blend(from, &self.to[rows], weights, values, &mut sweep.done[1]);
        }
        let mut tally = Tally::new(&mut sweep.done[1]);
        for (((value, from), sprung), &mut response) in
            values.iter_mut().zip(from).zip(&self.springs[rows]).zip(responses)
        {
            *value = sprung.sample_response(from, Some(response).filter(|response| !response.0.is_nan()));
            tally.count += 1;
        }
    }
}

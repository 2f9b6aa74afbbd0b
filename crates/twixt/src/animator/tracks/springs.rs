//! The columns of a uniform table of springs.

use alloc::vec::Vec;

use super::kernel::BLOCK;
use super::table::Sweep;
use super::uniform::{Motions, Reorder};
use crate::animator::Data;
use crate::animator::storage::{clone_fields, push_snug};
use crate::motion::{Momentum, Swing};
use crate::property::access::Tally;
use crate::value::is_finite;
use crate::{Lerp, Spring, Sprung};

/// How many places of a momentum most values need.
const NARROW: usize = 4;

pub struct Springs<T> {
    to: Vec<T>,
    springs: Vec<Spring>,
    /// A table has its momenta in one of these.
    narrow: Vec<[[f32; NARROW]; 2]>,
    wide: Vec<Momentum>,
    /// What vector code needs of the above.
    swings: Vec<Swing>,
    from_rest: Vec<bool>,
    creep: bool,
}

clone_fields!([T: Clone] Springs<T> { to, springs, narrow, wide, swings, from_rest, creep });

impl<T: Lerp> Springs<T> {
    const IS_NARROW: bool = Momentum::places::<T>().end <= NARROW;

    pub fn new(creep: bool) -> Self {
        let (narrow, wide) = (Vec::new(), Vec::new());
        Self { to: Vec::new(), springs: Vec::new(), narrow, wide, swings: Vec::new(), from_rest: Vec::new(), creep }
    }
}

#[inline(always)]
fn narrow(momentum: &Momentum) -> [[f32; NARROW]; 2] {
    [&momentum.velocity, &momentum.slack].map(|list| core::array::from_fn(|place| list[place]))
}

impl<T: Lerp + Data> Motions<T> for Springs<T> {
    type Motion = Sprung<T>;

    #[cfg_attr(feature = "std", inline(always))]
    fn push(&mut self, Sprung { to, spring, momentum }: Sprung<T>) {
        push_snug(&mut self.to, to);
        push_snug(&mut self.springs, spring);
        push_snug(&mut self.swings, spring.swing());
        push_snug(&mut self.from_rest, momentum.is_none::<T>());
        if Self::IS_NARROW {
            push_snug(&mut self.narrow, narrow(&momentum))
        } else {
            push_snug(&mut self.wide, momentum)
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn get(&self, row: usize) -> Sprung<T> {
        let mut momentum = if Self::IS_NARROW { Momentum::NONE } else { self.wide[row] };
        if Self::IS_NARROW {
            momentum.velocity[..NARROW].copy_from_slice(&self.narrow[row][0]);
            momentum.slack[..NARROW].copy_from_slice(&self.narrow[row][1]);
        }
        Sprung { to: self.to[row].clone(), spring: self.springs[row], momentum }
    }

    #[inline(always)]
    fn set(&mut self, row: usize, Sprung { to, momentum, .. }: Sprung<T>) {
        (self.to[row], self.from_rest[row]) = (to, momentum.is_none::<T>());
        if Self::IS_NARROW { self.narrow[row] = narrow(&momentum) } else { self.wide[row] = momentum }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn columns(&mut self, action: impl Reorder) {
        action.apply(&mut self.to);
        action.apply(&mut self.springs);
        action.apply(&mut self.swings);
        action.apply(&mut self.from_rest);
        if Self::IS_NARROW { action.apply(&mut self.narrow) } else { action.apply(&mut self.wide) }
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
        for (((value, from), row), &mut response) in values.iter_mut().zip(from).zip(rows).zip(responses) {
            *value = self.get(row).sample_response(from, Some(response).filter(|response| !response.0.is_nan()));
            tally.count += 1;
        }
    }
}

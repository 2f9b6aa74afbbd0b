//! The columns of a uniform table of tweens.

use alloc::vec::Vec;

use super::kernel::BLOCK;
use super::table::Sweep;
use super::uniform::{Motions, Reorder};
use crate::animator::Data;
use crate::animator::storage::{clone_fields, push_snug};
use crate::easing::Curve;
use crate::motion::{Pivot, Sample};
use crate::property::access::Tally;
use crate::value::blend;
use crate::{Easing, Glide, Lerp};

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

    #[cfg_attr(feature = "std", inline(always))]
    fn push(&mut self, glide: Glide<T>) {
        push_snug(&mut self.to, glide.to.clone());
        if self.bends {
            push_snug(&mut self.passes, None);
            push_snug(&mut self.pivots, glide.to.clone());
            push_snug(&mut self.marks, [f32::NAN; 2]);
            self.set(self.to.len() - 1, glide);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn get(&self, row: usize) -> Glide<T> {
        let pivot = |pass: u64| Pivot { pass, fraction: self.marks[row][0], value: self.pivots[row].clone() };
        Glide {
            to: self.to[row].clone(),
            ease: self.easing,
            pivot: self.passes.get(row).and_then(|pass| pass.map(pivot)),
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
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

    #[cfg_attr(feature = "std", inline(always))]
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
            let odd = (!arrives || weight.is_nan()).then(|| {
                let glide = self.get(first + row);
                glide.sample_forward(&from[row], glide.prepare_forward(fractions[row]))
            });
            *value = odd.flatten().unwrap_or_else(|| blend(&self.pivots[first + row], &to[row], weight));
            tally.count += 1;
        }
    }
}

//! The typed half of a column: keys, starts and goals.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::Kernel;
use crate::animator::hook::Data;
use crate::animator::reuse::{Pool, clone_boxed, clone_fields, push_snug};
use crate::animator::slots::{Kind, Phase, Slot, flag};
use crate::animator::track::{Aim, Bound, Track};
use crate::property::Words;
use crate::property::access::Access;
use crate::value::blend;
use crate::{Easing, Glide, Key, Lerp, Prop};

/// How far a row has come with its start value.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub is_read: bool,
    pub is_relative: bool,
    pub has_begun: bool,
}

impl Start {
    #[inline]
    pub fn of(slot: &Slot) -> Self {
        let has_begun = slot.kind != Kind::Lane(Phase::Waiting);
        Self { is_read: slot.has(flag::READS_START), is_relative: slot.has(flag::RELATIVE), has_begun }
    }
}

/// Methods that touch the world return false if a target has gone.
pub trait Values<W: 'static>: Any + Send + Sync {
    fn swap(&mut self, a: usize, b: usize);

    fn swap_remove(&mut self, row: usize);

    fn key_words(&self, row: usize, limit: u32) -> Words;

    fn prefetch(&self, row: usize);

    fn begin(&mut self, world: &mut W, row: usize, start: Start) -> bool;

    fn write(&self, world: &mut W, row: usize, weight: f32) -> bool;

    fn write_block(&mut self, world: &mut W, first: usize, weights: &[f32], kernel: Kernel) -> bool;

    /// The row as a track for a player.
    fn track(&self, row: usize, easing: Easing, start: Start, pool: &mut Pool) -> Box<dyn Track<W>>;

    /// Adds a row for a track that `track` made, if it has begun and is still plain.
    fn adopt(&mut self, track: &dyn Any) -> bool;

    clone_boxed!(declare Values);
}

clone_boxed!(Values);

pub struct Typed<W: 'static, T: 'static, K: 'static> {
    /// Its key means nothing.
    prop: Prop<W, T, K>,
    keys: Vec<K>,
    from: Vec<T>,
    to: Vec<T>,
    block: Vec<T>,
}

clone_fields!([W, T: Clone, K: Key] Typed<W, T, K> { prop, keys, from, to; block });

impl<W, T, K> Typed<W, T, K> {
    pub const fn new(prop: Prop<W, T, K>) -> Self {
        Self { prop, keys: Vec::new(), from: Vec::new(), to: Vec::new(), block: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, key: K, from: T, to: T) {
        push_snug(&mut self.keys, key);
        push_snug(&mut self.from, from);
        push_snug(&mut self.to, to);
    }
}

impl<W, T: Lerp + Data, K: Key> Values<W> for Typed<W, T, K> {
    fn swap(&mut self, a: usize, b: usize) {
        self.keys.swap(a, b);
        self.from.swap(a, b);
        self.to.swap(a, b);
    }

    fn swap_remove(&mut self, row: usize) {
        self.keys.swap_remove(row);
        self.from.swap_remove(row);
        self.to.swap_remove(row);
    }

    fn key_words(&self, row: usize, limit: u32) -> Words {
        Words::of(self.keys[row], limit)
    }

    fn prefetch(&self, row: usize) {
        if !core::mem::needs_drop::<T>() {
            core::hint::black_box((self.keys[row], self.from[row].clone(), self.to[row].clone()));
        }
    }

    fn begin(&mut self, world: &mut W, row: usize, start: Start) -> bool {
        let Some(current) = self.prop.reach.read(world, self.keys[row]) else { return false };
        if start.is_relative {
            self.to[row] = T::plus(&current, &self.to[row]);
        }
        self.from[row] = current;
        true
    }

    fn write(&self, world: &mut W, row: usize, weight: f32) -> bool {
        self.prop.reach.write(world, self.keys[row], blend(&self.from[row], &self.to[row], weight))
    }

    fn write_block(&mut self, world: &mut W, first: usize, weights: &[f32], kernel: Kernel) -> bool {
        let rows = first..first + weights.len();
        let (keys, from, to) = (&self.keys[rows.clone()], &self.from[rows.clone()], &self.to[rows]);
        if self.block.len() < weights.len() {
            self.block.resize(weights.len(), from[0].clone());
        }
        kernel.blend(from, to, weights, &mut self.block);
        self.prop.reach.as_dyn().write_all(world, keys, &self.block[..keys.len()])
    }

    fn track(&self, row: usize, easing: Easing, start: Start, pool: &mut Pool) -> Box<dyn Track<W>> {
        let from = (start.has_begun || !start.is_read).then(|| self.from[row].clone());
        let aim = if start.is_relative && !start.has_begun { Aim::Relative } else { Aim::Fixed };
        let mut track =
            Bound::new(self.prop.with_key(self.keys[row]), from, Glide::new(self.to[row].clone(), easing), aim);
        if start.has_begun {
            track.before.clone_from(&track.from);
        }
        pool.boxed(track)
    }

    fn adopt(&mut self, track: &dyn Any) -> bool {
        let Some(Bound { target, motion, from: Some(from), .. }) =
            track.downcast_ref::<Bound<W, T, Prop<W, T, K>, Glide<T>>>()
        else {
            return false;
        };
        if motion.is_straight() {
            self.push(target.key, from.clone(), motion.to.clone());
        }
        motion.is_straight()
    }

    clone_boxed!(define Values);
}

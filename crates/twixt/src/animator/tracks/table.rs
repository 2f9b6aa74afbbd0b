//! The typed half of a table: its tracks, by row.

use alloc::vec::Vec;
use core::any::Any;

use super::kernel::{BLOCK, Kernel};
use super::target::Target;
use super::times::Times;
use super::track::{Bound, Track};
use super::{Home, Tracks};
use crate::Motion;
use crate::animator::Data;
use crate::animator::storage::{Slot, clone_boxed, clone_fields, push_snug};
use crate::animator::timeline::Pose;
use crate::motion::Momentum;
use crate::property::AnyKey;
use crate::property::access::Tally;
use crate::time::Instant;

/// The writing of one table's moving rows.
pub struct Sweep<'a> {
    pub times: &'a mut Times,
    pub slots: &'a [Slot],
    pub now: Instant,
    pub kernel: Kernel,
    /// Gains the tracks whose targets have gone.
    pub lost: &'a mut Vec<Slot>,
    /// If the game's code panics, these add up to the row that it was for.
    pub done: &'a mut [usize; 2],
}

/// One way to store tracks.
pub trait Columns<W: 'static>: Data {
    type Track: Row<W>;

    fn push(&mut self, track: Self::Track);

    fn swap(&mut self, a: usize, b: usize);

    fn swap_remove(&mut self, row: usize);

    fn shrink_to_fit(&mut self);

    fn look<R>(&self, row: usize, look: impl FnOnce(&Self::Track) -> R) -> R;

    fn edit<R>(&mut self, row: usize, edit: impl FnOnce(&mut Self::Track) -> R) -> R;

    /// True only if `begin` would do nothing.
    fn has_begun(&self, _row: usize) -> bool {
        false
    }

    /// The family and the key of a row's property.
    fn name(&self, row: usize) -> Option<(u64, &dyn AnyKey)>;

    fn show(&mut self, world: &mut W, row: usize, pose: Pose) -> bool;

    /// Writes the moving rows.
    fn write(&mut self, world: &mut W, sweep: Sweep<'_>);
}

/// A track whose type is known.
pub trait Row<W: 'static>: Track<W> + Clone {
    fn insert(self, tracks: &mut Tracks<W>, slot: Slot, home: Home);

    /// What `show_forward` needs to know at this fraction of its one forward pass. NaN stays so.
    fn prepare_forward(&self, fraction: f32) -> f32;

    /// As `show`, in that pass. `None` if `prepared` is NaN, or not enough to go by.
    fn show_forward(&mut self, world: &mut W, prepared: f32) -> Option<bool>;
}

impl<W: 'static, T: Data, P: Target<W, T>, M: Motion<T> + Data> Row<W> for Bound<W, T, P, M> {
    fn insert(self, tracks: &mut Tracks<W>, slot: Slot, home: Home) {
        tracks.insert(slot, self, home);
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn prepare_forward(&self, fraction: f32) -> f32 {
        if fraction.is_nan() { fraction } else { self.motion.prepare_forward(fraction) }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn show_forward(&mut self, world: &mut W, prepared: f32) -> Option<bool> {
        let from = self.from.as_ref().filter(|_| self.before.is_some() && !prepared.is_nan())?;
        let value = self.motion.sample_forward(from, prepared)?;
        self.echo = Default::default();
        Some(self.target.write(world, value))
    }
}

/// [`Columns`] of any type.
pub trait AnyColumns<W: 'static>: Any + Send + Sync {
    fn swap(&mut self, a: usize, b: usize);

    fn swap_remove(&mut self, row: usize);

    fn shrink_to_fit(&mut self);

    fn look(&self, row: usize, look: &mut dyn FnMut(&dyn Track<W>));

    fn edit(&mut self, row: usize, edit: &mut dyn FnMut(&mut dyn Track<W>));

    fn name(&self, row: usize) -> Option<(u64, &dyn AnyKey)>;

    fn wants_momentum(&self, row: usize) -> bool;

    fn begin(&mut self, world: &mut W, row: usize, momentum: Option<&Momentum>) -> bool;

    fn show(&mut self, world: &mut W, row: usize, pose: Pose) -> bool;

    fn write(&mut self, world: &mut W, sweep: Sweep<'_>);

    /// The function that takes one of its tracks to another table.
    fn mover(&self) -> fn(&mut Tracks<W>, Slot, Home);

    clone_boxed!(declare AnyColumns);
}

clone_boxed!(AnyColumns);

impl<W: 'static, C: Columns<W>> AnyColumns<W> for C {
    fn swap(&mut self, a: usize, b: usize) {
        Columns::swap(self, a, b);
    }

    fn swap_remove(&mut self, row: usize) {
        Columns::swap_remove(self, row);
    }

    fn shrink_to_fit(&mut self) {
        Columns::shrink_to_fit(self);
    }

    fn look(&self, row: usize, look: &mut dyn FnMut(&dyn Track<W>)) {
        Columns::look(self, row, |track| look(track));
    }

    fn edit(&mut self, row: usize, edit: &mut dyn FnMut(&mut dyn Track<W>)) {
        Columns::edit(self, row, |track| edit(track));
    }

    fn name(&self, row: usize) -> Option<(u64, &dyn AnyKey)> {
        Columns::name(self, row)
    }

    fn wants_momentum(&self, row: usize) -> bool {
        Columns::look(self, row, Track::wants_momentum)
    }

    fn begin(&mut self, world: &mut W, row: usize, momentum: Option<&Momentum>) -> bool {
        self.has_begun(row) || Columns::edit(self, row, |track| track.begin(world, momentum))
    }

    fn show(&mut self, world: &mut W, row: usize, pose: Pose) -> bool {
        Columns::show(self, world, row, pose)
    }

    fn write(&mut self, world: &mut W, sweep: Sweep<'_>) {
        Columns::write(self, world, sweep);
    }

    fn mover(&self) -> fn(&mut Tracks<W>, Slot, Home) {
        Tracks::move_from::<C>
    }

    clone_boxed!(define AnyColumns);
}

/// Whole tracks, each with its own accessor and easing.
pub struct Mixed<B>(pub Vec<B>);

clone_fields!([B: Clone] Mixed<B> { 0 });

impl<W: 'static, B: Row<W>> Columns<W> for Mixed<B> {
    type Track = B;

    fn push(&mut self, track: B) {
        push_snug(&mut self.0, track);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }

    fn swap_remove(&mut self, row: usize) {
        self.0.swap_remove(row);
    }

    fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    #[inline(always)]
    fn look<R>(&self, row: usize, look: impl FnOnce(&B) -> R) -> R {
        look(&self.0[row])
    }

    #[inline(always)]
    fn edit<R>(&mut self, row: usize, edit: impl FnOnce(&mut B) -> R) -> R {
        edit(&mut self.0[row])
    }

    fn name(&self, row: usize) -> Option<(u64, &dyn AnyKey)> {
        self.0[row].property().map(|property| (property.identity().family, property.key()))
    }

    #[inline(always)]
    fn show(&mut self, world: &mut W, row: usize, pose: Pose) -> bool {
        self.0[row].show(world, pose)
    }

    fn write(&mut self, world: &mut W, Sweep { times, slots, now, kernel, lost, done }: Sweep<'_>) {
        let mut fractions = [0.0; BLOCK / 4];
        let blocks = self.0[..slots.len()].chunks_mut(fractions.len());
        for (first, tracks) in (0..).step_by(fractions.len()).zip(blocks) {
            kernel.plain_fractions(times, first, now, &mut fractions[..tracks.len()]);
            done[0] = first;
            let mut tally = Tally::new(&mut done[1]);
            // In one loop, the branches of the easings keep some processors from predicting the calls of the accessors.
            for (track, fraction) in tracks.iter().zip(&mut fractions) {
                *fraction = track.prepare_forward(*fraction);
                tally.count += 1;
            }
            tally.count = 0;
            for (track, &prepared) in tracks.iter_mut().zip(&fractions) {
                let row = first + tally.count;
                if !track.show_forward(world, prepared).unwrap_or_else(|| show_at(track, world, times, row, now)) {
                    lost.push(slots[row]);
                }
                tally.count += 1;
            }
        }
    }
}

#[inline(never)]
fn show_at<W: 'static>(track: &mut impl Track<W>, world: &mut W, times: &Times, row: usize, now: Instant) -> bool {
    track.show(world, Pose::At(times.position(row, now)))
}

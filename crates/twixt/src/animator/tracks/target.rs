//! Where a track's values go.

use crate::animator::Data;
use crate::property::Named;
use crate::property::access::Access;
use crate::{Key, Prop};

/// Where values go: a property, or a closure.
pub trait Target<W, T>: Data {
    type Key: Key;

    fn property(&self) -> Option<&dyn Named>;

    fn key(&self) -> Self::Key;

    fn with_key(&self, key: Self::Key) -> Self;

    /// Equal for targets that differ only in their keys.
    fn print(&self) -> u64;

    /// A hash of the types that it takes values through, if that is known.
    #[cfg(feature = "serde")]
    fn views(&self) -> Option<u64> {
        None
    }

    /// What would be read back after `value` was written, as far as is known.
    fn stored(&self, value: T) -> T {
        value
    }

    /// Whether it may store something other than it is given.
    fn converts(&self) -> bool {
        false
    }

    fn read(&self, world: &mut W) -> Option<T>;

    /// False if the target has gone.
    fn write(&mut self, world: &mut W, value: T) -> bool;

    /// As `write`, for the same value as last time.
    fn rewrite(&mut self, world: &mut W, value: T) -> bool {
        self.write(world, value)
    }

    fn map_ids(&mut self, _map: &mut dyn FnMut(&mut u64)) {}

    /// Writes a value for each key, and counts them in `done`. False unless all were written.
    fn write_all(&self, _world: &mut W, _keys: &[Self::Key], _values: &[T], _done: &mut usize) -> bool {
        false
    }
}

impl<W, T: Clone, K: Key> Target<W, T> for Prop<W, T, K> {
    type Key = K;

    #[inline(always)]
    fn property(&self) -> Option<&dyn Named> {
        Some(self)
    }

    #[inline(always)]
    fn key(&self) -> K {
        self.key
    }

    #[inline(always)]
    fn with_key(&self, key: K) -> Self {
        Prop::with_key(*self, key)
    }

    #[inline(always)]
    fn print(&self) -> u64 {
        self.reach.print()
    }

    #[cfg(feature = "serde")]
    fn views(&self) -> Option<u64> {
        self.reach.views()
    }

    fn stored(&self, value: T) -> T {
        self.reach.as_dyn().stored(value)
    }

    fn converts(&self) -> bool {
        self.reach.converts()
    }

    #[inline(always)]
    fn read(&self, world: &mut W) -> Option<T> {
        self.get(world)
    }

    #[inline(always)]
    fn write(&mut self, world: &mut W, value: T) -> bool {
        self.reach.write(world, self.key, value)
    }

    fn rewrite(&mut self, world: &mut W, value: T) -> bool {
        self.reach.as_dyn().rewrite(world, self.key, value)
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(&mut u64)) {
        crate::Handle::map_ids(self, map);
    }

    #[inline(always)]
    fn write_all(&self, world: &mut W, keys: &[K], values: &[T], done: &mut usize) -> bool {
        self.reach.as_dyn().write_all(world, keys, values, done)
    }
}

/// The closure that [`tween_value`](crate::tween_value) hands its values to.
#[derive(Clone, Copy, Debug)]
pub struct Sink<F>(pub(in crate::animator) F);

impl<W, T, F: FnMut(&mut W, T) + Data> Target<W, T> for Sink<F> {
    type Key = ();

    fn property(&self) -> Option<&dyn Named> {
        None
    }

    fn key(&self) {}

    fn with_key(&self, (): ()) -> Self {
        self.clone()
    }

    fn print(&self) -> u64 {
        0
    }

    fn read(&self, _: &mut W) -> Option<T> {
        None
    }

    fn write(&mut self, world: &mut W, value: T) -> bool {
        self.0(world, value);
        true
    }
}

//! Reading and writing a property. What is `pub` here is for the code that `prop!` expands to.

use core::any::Any;
use core::marker::PhantomData;

use super::name::StepKeys;
use super::{AnyKey, Handle, Named, type_print};

/// A way to a `T` inside a `W`. A write gives false if the target has gone.
pub trait Access<W, T, K: Copy>: Send + Sync + 'static {
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone;

    fn write(&self, world: &mut W, key: K, value: T) -> bool;

    /// Calls `visit` with the value, and if `changes` keeps what it leaves.
    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T));

    /// As `write`, for the same value as last time.
    fn rewrite(&self, world: &mut W, key: K, value: T) -> bool {
        self.write(world, key, value)
    }

    /// [`Handle::map_ids`], given the key of its first step.
    fn map_ids(&self, _first: &mut dyn AnyKey, _map: &mut dyn FnMut(&mut u64)) {}

    /// A short cut for `visit` with `changes`. `None` if there is none, or the target has gone.
    fn place<'w>(&self, _world: &'w mut W, _key: K) -> Option<&'w mut T> {
        None
    }

    /// What would be read back after `value` was written, as far as is known.
    fn stored(&self, value: T) -> T {
        value
    }

    /// The property that it starts from, given the key of its first step.
    fn outer<'k>(&self, _first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
        None
    }

    /// One loop with the path compiled into it, so that a block of values costs one dynamic call. It counts in `done`.
    fn write_all(&self, world: &mut W, keys: &[K], values: &[T], done: &mut usize) -> bool
    where
        T: Clone,
    {
        let (mut all_found, mut tally) = (true, Tally::new(done));
        let mut write = |(&key, value): (&K, &T)| {
            if !self.write(world, key, value.clone()) {
                all_found = false;
            }
            tally.count += 1;
        };
        let ((key_chunks, last_keys), (value_chunks, last_values)) = (keys.as_chunks::<8>(), values.as_chunks::<8>());
        key_chunks.iter().zip(value_chunks).for_each(|(keys, values)| keys.iter().zip(values).for_each(&mut write));
        last_keys.iter().zip(last_values).for_each(write);
        all_found
    }

    /// The key's parts, if the path has several steps with keys.
    fn step_keys<'k>(&self, _key: &'k K) -> Option<&'k dyn StepKeys> {
        None
    }

    fn step_keys_mut<'k>(&self, _key: &'k mut K) -> Option<&'k mut dyn StepKeys> {
        None
    }

    /// Its address would not do: the compiler may copy a constant.
    fn print(&self) -> u64 {
        type_print::<Self>()
    }

    /// A hash of the types that `as` takes the value through.
    fn views(&self) -> u64 {
        0
    }
}

/// Counts a loop's turns in a register, and gives the count even if one of them panics.
#[derive(Debug)]
pub(crate) struct Tally<'a> {
    pub count: usize,
    result: &'a mut usize,
}

impl<'a> Tally<'a> {
    #[inline(always)]
    pub const fn new(result: &'a mut usize) -> Self {
        Self { count: 0, result }
    }
}

impl Drop for Tally<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.result = self.count;
    }
}

type Types<W, T, K> = PhantomData<fn(W, K) -> T>;

/// An accessor that names its types, so that they can be inferred from the key inward.
#[derive(Debug)]
pub struct Typed<W, T, K, A>(pub(super) A, pub(super) Types<W, T, K>);

/// A closure that finds a place.
#[derive(Clone, Copy, Debug)]
pub struct Place<F>(F);

/// The place that `find` finds. The key's type reaches the closure through the first argument.
pub const fn place<W, T, K, F>(_: PhantomData<K>, find: F) -> Typed<W, T, K, Place<F>>
where
    F: Fn(&mut W, K) -> Option<&mut T>,
{
    Typed(Place(find), PhantomData)
}

impl<W, T, K: Copy, F> Access<W, T, K> for Place<F>
where
    F: Fn(&mut W, K) -> Option<&mut T> + Send + Sync + 'static,
{
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone,
    {
        self.0(world, key).cloned()
    }

    #[inline(always)]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        self.0(world, key).map(|place| *place = value).is_some()
    }

    fn visit(&self, world: &mut W, key: K, _: bool, visit: &mut dyn FnMut(&mut T)) {
        self.0(world, key).into_iter().for_each(visit);
    }

    #[inline(always)]
    fn place<'w>(&self, world: &'w mut W, key: K) -> Option<&'w mut T> {
        self.0(world, key)
    }
}

/// A closure that takes a `Handle` from the key, and a place inside its target.
#[derive(Clone, Copy, Debug)]
pub struct Handled<G, F>(G, Place<F>);

/// The place that `find` finds in the target of the handle that `handle_of` gives.
pub const fn handled<H: Handle, T, K, G, F>(
    _: PhantomData<K>,
    handle_of: G,
    find: F,
) -> Typed<H::World, T, K, Handled<G, F>>
where
    G: Fn(K) -> H,
    F: Fn(&mut H::Target, K) -> Option<&mut T>,
{
    Typed(Handled(handle_of, Place(find)), PhantomData)
}

impl<H: Handle, T, K: Copy, G, F> Access<H::World, T, K> for Handled<G, F>
where
    G: Fn(K) -> H + Send + Sync + 'static,
    Place<F>: Access<H::Target, T, K>,
{
    fn read(&self, world: &mut H::World, key: K) -> Option<T>
    where
        T: Clone,
    {
        self.0(key).read(world, |target| self.1.read(target, key)).flatten()
    }

    #[inline(always)]
    fn write(&self, world: &mut H::World, key: K, value: T) -> bool {
        self.0(key).write(world, |target| self.1.write(target, key, value)) == Some(true)
    }

    fn rewrite(&self, world: &mut H::World, key: K, value: T) -> bool {
        self.0(key).rewrite(world, |target| self.1.write(target, key, value)) == Some(true)
    }

    fn write_all(&self, world: &mut H::World, keys: &[K], values: &[T], done: &mut usize) -> bool
    where
        T: Clone,
    {
        let (mut all_found, mut tally) = (true, Tally::new(done));
        // The short cut has a loop to itself, which then need not copy each handle to the stack for the long way.
        for (&key, value) in keys.iter().zip(values) {
            let Some(target) = self.0(key).place(world) else { break };
            all_found &= self.1.write(target, key, value.clone());
            tally.count += 1;
        }
        let first = tally.count;
        let rest = keys[first..].iter().zip(&values[first..]).enumerate().map(|(at, (key, value))| {
            tally.count = first + at;
            (self.0(*key), (key, value))
        });
        all_found & H::write_each(world, rest, |target, (&key, value)| self.1.write(target, key, value.clone()))
    }

    fn visit(&self, world: &mut H::World, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        let inner = |target: &mut H::Target| self.1.visit(target, key, changes, visit);
        _ = if changes { self.0(key).write(world, inner) } else { self.0(key).read(world, inner) };
    }

    #[inline(always)]
    fn place<'w>(&self, world: &'w mut H::World, key: K) -> Option<&'w mut T> {
        self.1.place(self.0(key).place(world)?, key)
    }

    fn outer<'k>(&self, first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
        (first as &dyn Any).downcast_ref::<H>()?.as_property()
    }

    fn map_ids(&self, first: &mut dyn AnyKey, map: &mut dyn FnMut(&mut u64)) {
        (first as &mut dyn Any).downcast_mut::<H>().into_iter().for_each(|handle| handle.map_ids(map));
    }
}

/// Reads as `()` for as long as a handle has a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Presence;

pub(crate) const fn presence<H: Handle>() -> Typed<H::World, (), H, Presence> {
    Typed(Presence, PhantomData)
}

impl<H: Handle> Access<H::World, (), H> for Presence {
    fn read(&self, world: &mut H::World, handle: H) -> Option<()> {
        handle.read(world, |_| ())
    }

    fn write(&self, world: &mut H::World, handle: H, (): ()) -> bool {
        Access::read(self, world, handle).is_some()
    }

    fn visit(&self, world: &mut H::World, handle: H, _: bool, visit: &mut dyn FnMut(&mut ())) {
        handle.read(world, |_| visit(&mut ()));
    }

    fn outer<'k>(&self, first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
        (first as &dyn Any).downcast_ref::<H>()?.as_property()
    }

    fn map_ids(&self, first: &mut dyn AnyKey, map: &mut dyn FnMut(&mut u64)) {
        (first as &mut dyn Any).downcast_mut::<H>().into_iter().for_each(|handle| handle.map_ids(map));
    }
}

/// An accessor whose key is a tuple, with a part for each step.
#[derive(Clone, Copy, Debug)]
pub struct Nested<A>(A);

/// Marks an accessor that has several keys.
pub const fn nested<W, T, K, A: Copy>(inner: Typed<W, T, K, A>) -> Typed<W, T, K, Nested<A>> {
    Typed(Nested(inner.0), PhantomData)
}

impl<W, T, K: Copy + StepKeys, A: Access<W, T, K>> Access<W, T, K> for Nested<A> {
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone,
    {
        self.0.read(world, key)
    }

    #[inline(always)]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        self.0.write(world, key, value)
    }

    fn rewrite(&self, world: &mut W, key: K, value: T) -> bool {
        self.0.rewrite(world, key, value)
    }

    fn write_all(&self, world: &mut W, keys: &[K], values: &[T], done: &mut usize) -> bool
    where
        T: Clone,
    {
        self.0.write_all(world, keys, values, done)
    }

    fn step_keys<'k>(&self, key: &'k K) -> Option<&'k dyn StepKeys> {
        Some(key)
    }

    fn step_keys_mut<'k>(&self, key: &'k mut K) -> Option<&'k mut dyn StepKeys> {
        Some(key)
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        self.0.visit(world, key, changes, visit);
    }

    fn place<'w>(&self, world: &'w mut W, key: K) -> Option<&'w mut T> {
        self.0.place(world, key)
    }

    fn outer<'k>(&self, first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
        self.0.outer(first)
    }

    fn map_ids(&self, first: &mut dyn AnyKey, map: &mut dyn FnMut(&mut u64)) {
        self.0.map_ids(first, map);
    }
}

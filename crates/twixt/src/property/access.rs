//! Reading and writing a property. What is `pub` here is for the code that `prop!` expands to.

use core::any::Any;
use core::marker::PhantomData;

use super::name::StepKeys;
use super::{AnyKey, Handle, Named, Words, mix, type_print};

/// A way to a `T` inside a `W`. A write gives false if the target has gone.
pub trait Access<W, T, K: Copy>: Send + Sync + 'static {
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone;

    fn write(&self, world: &mut W, key: K, value: T) -> bool;

    /// Calls `visit` with the value, and if `changes` keeps what it leaves.
    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T));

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
pub struct Typed<W, T, K, A>(pub(super) A, Types<W, T, K>);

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
}

/// An `F` seen as another type.
#[derive(Debug)]
pub struct View<F, A>(A, PhantomData<fn(F) -> F>);

impl<F, A: Copy> Clone for View<F, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F, A: Copy> Copy for View<F, A> {}

/// Converts what `inner` reads to a `T`, and back for writing.
pub const fn view<T, W, F, K, A: Copy>(inner: Typed<W, F, K, A>) -> Typed<W, T, K, View<F, A>> {
    Typed(View(inner.0, PhantomData), PhantomData)
}

impl<W, T: Into<F>, F: Clone + Into<T> + 'static, K: Copy, A: Access<W, F, K>> Access<W, T, K> for View<F, A> {
    fn read(&self, world: &mut W, key: K) -> Option<T> {
        self.0.read(world, key).map(Into::into)
    }

    #[inline(always)]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        self.0.write(world, key, value.into())
    }

    fn step_keys<'k>(&self, key: &'k K) -> Option<&'k dyn StepKeys> {
        self.0.step_keys(key)
    }

    fn step_keys_mut<'k>(&self, key: &'k mut K) -> Option<&'k mut dyn StepKeys> {
        self.0.step_keys_mut(key)
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        self.0.visit(world, key, changes, &mut |field| {
            let mut value = field.clone().into();
            visit(&mut value);
            if changes {
                *field = value.into();
            }
        });
    }

    fn stored(&self, value: T) -> T {
        self.0.stored(value.into()).into()
    }

    fn outer<'k>(&self, first: &'k dyn AnyKey) -> Option<&'k dyn Named> {
        self.0.outer(first)
    }

    fn views(&self) -> u64 {
        mix(self.0.views()) ^ type_print::<F>()
    }
}

/// Every way that a `Prop` can be made.
pub(crate) enum Reach<W: 'static, T: 'static, K: 'static> {
    Macro(&'static dyn Access<W, T, K>),
    Find(fn(&mut W) -> Option<&mut T>),
    FindKeyed(fn(&mut W, K) -> Option<&mut T>),
    GetSet(fn(&W) -> T, fn(&mut W, T)),
    GetSetKeyed(fn(&W, K) -> Option<T>, fn(&mut W, K, T)),
}

impl<W, T, K> Clone for Reach<W, T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T, K> Copy for Reach<W, T, K> {}

impl<W, T, K: Copy> Reach<W, T, K> {
    #[inline(always)]
    pub fn as_dyn(&self) -> &dyn Access<W, T, K> {
        if let Self::Macro(access) = self { *access } else { self }
    }

    /// Accessors with the same print run the same code. The converse does not hold.
    #[inline(always)]
    pub fn print(&self) -> u64 {
        match *self {
            Self::Macro(access) => return access.print(),
            Self::Find(find) => Words::of(find, u32::MAX),
            Self::FindKeyed(find) => Words::of(find, u32::MAX),
            Self::GetSet(get, set) => Words::of((get, set), u32::MAX),
            Self::GetSetKeyed(get, set) => Words::of((get, set), u32::MAX),
        }
        .hash
    }

    /// Whether a value may go through a view or a setter.
    pub fn converts(&self) -> bool {
        match self {
            Self::Macro(access) => access.views() != 0,
            Self::Find(_) | Self::FindKeyed(_) => false,
            Self::GetSet(..) | Self::GetSetKeyed(..) => true,
        }
    }

    /// [`Access::views`], if that is known.
    #[cfg(feature = "serde")]
    pub fn views(&self) -> Option<u64> {
        if let Self::Macro(access) = self { Some(access.views()) } else { None }
    }
}

impl<W, T, K: Copy> Access<W, T, K> for Reach<W, T, K> {
    #[inline]
    fn read(&self, world: &mut W, key: K) -> Option<T>
    where
        T: Clone,
    {
        match self {
            Self::Macro(access) => access.read(world, key),
            Self::Find(find) => find(world).cloned(),
            Self::FindKeyed(find) => find(world, key).cloned(),
            Self::GetSet(get, _) => Some(get(world)),
            Self::GetSetKeyed(get, _) => get(world, key),
        }
    }

    #[inline]
    fn write(&self, world: &mut W, key: K, value: T) -> bool {
        match self {
            Self::Macro(access) => return access.write(world, key, value),
            Self::Find(find) => find(world).map(|place| *place = value),
            Self::FindKeyed(find) => find(world, key).map(|place| *place = value),
            Self::GetSet(_, set) => {
                set(world, value);
                return true;
            }
            Self::GetSetKeyed(get, set) => get(world, key).map(|_| set(world, key, value)),
        }
        .is_some()
    }

    fn visit(&self, world: &mut W, key: K, changes: bool, visit: &mut dyn FnMut(&mut T)) {
        let value = match self {
            Self::Macro(access) => return access.visit(world, key, changes, visit),
            Self::Find(_) | Self::FindKeyed(_) => return self.place(world, key).into_iter().for_each(visit),
            Self::GetSet(get, _) => Some(get(world)),
            Self::GetSetKeyed(get, _) => get(world, key),
        };
        if let Some(mut value) = value {
            visit(&mut value);
            _ = changes && self.write(world, key, value);
        }
    }

    #[inline(always)]
    fn place<'w>(&self, world: &'w mut W, key: K) -> Option<&'w mut T> {
        if let Self::Macro(access) = self {
            return access.place(world, key);
        }
        match self {
            Self::Find(find) => find(world),
            Self::FindKeyed(find) => find(world, key),
            _ => None,
        }
    }
}

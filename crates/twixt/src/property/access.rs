//! Reading and writing a property. What is `pub` here is for the code that `prop!` expands to.
//!
//! Each `prop!` in a game compiles the two methods of [`Access`] and no more. All else that is known of a path is data.

use core::any::Any;
use core::marker::PhantomData;

use super::name::{AnyKey, StepKeys};
use super::{Handle, Key, Named, Path};

/// What is about to happen to a [`Handle`]'s target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// It is only read.
    #[default]
    Look,
    /// It is read for a tween that begins, which ends at once if there is no target.
    Start,
    /// It is given a new value.
    Change,
    /// It is given the same value as last time, so an engine need not mark it as changed.
    Repeat,
}

impl Touch {
    /// Whether it is given a value.
    #[must_use]
    pub const fn writes(self) -> bool {
        matches!(self, Self::Change | Self::Repeat)
    }
}

/// One trip to a target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errand {
    pub(crate) touch: Touch,
    /// Where the path's first searches last found their items, and how many searches this trip has made.
    pub(crate) trail: [u32; 2],
    pub(crate) searches: usize,
}

impl Errand {
    pub(crate) const fn new(touch: Touch) -> Self {
        Self { touch, trail: [0; 2], searches: 0 }
    }

    /// The index of a list's item. `look(first, count)` gives how far past `first` it is, if it is among those.
    pub fn search(&mut self, look: &mut dyn FnMut(usize, usize) -> Option<usize>) -> Option<usize> {
        let Some(last) = self.trail.get_mut(self.searches) else { return look(0, usize::MAX) };
        self.searches += 1;
        // An item mostly stays where it was, or moves by one as another comes or goes.
        let near = (*last as usize).saturating_sub(1);
        let found = look(near, 3).map(|past| near + past).or_else(|| look(0, usize::MAX))?;
        *last = found as u32;
        Some(found)
    }
}

/// A way to a `T` inside a `W`.
pub trait Access<W, T, K: Copy>: Send + Sync + 'static {
    /// Calls `act` with the value, if its target exists.
    fn visit(&self, world: &mut W, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T));

    /// Writes a value for each key from the index `done` on, or with no values only looks for the targets. It stops
    /// where it finds none, and keeps `done` up to date, so that the caller knows how far it got even if it panics.
    fn write_all(&self, world: &mut W, keys: &[K], values: &[T], done: &mut usize)
    where
        T: Clone,
    {
        let touch = if values.is_empty() { Touch::Look } else { Touch::Change };
        for (index, &key) in keys.iter().enumerate().skip(*done) {
            self.visit(world, key, &mut Errand::new(touch), &mut |place| {
                values.get(index).into_iter().for_each(|value| place.clone_from(value));
                *done += 1;
            });
            if *done == index {
                return;
            }
        }
    }
}

/// What `as` does to a value on its way to the field.
pub trait Converts<T> {
    /// What would be read back after `value` was written.
    fn stored(value: T) -> T {
        value
    }

    /// A hash of the types that it goes through.
    fn views() -> u64 {
        0
    }
}

/// One `prop!` in a game's source.
#[derive(Debug)]
pub struct Site<W, T: 'static, K: 'static, A: ?Sized> {
    pub(super) path: Path,
    pub(super) keys: &'static Keys<K>,
    pub(super) handle: Option<&'static HandleKey>,
    pub(super) view: Option<Conversion<T>>,
    pub(super) world: PhantomData<fn(W)>,
    pub(super) access: A,
}

/// [`Converts`], as data.
pub(super) type Conversion<T> = (fn(T) -> T, fn() -> u64);

/// How to take a key apart into those of its path's steps.
#[derive(Debug)]
pub(super) struct Keys<K> {
    pub get: fn(&K, usize) -> Option<&dyn AnyKey>,
    #[cfg_attr(not(any(feature = "host", feature = "serde")), expect(dead_code, reason = "only they change keys"))]
    pub get_mut: fn(&mut K, usize) -> Option<&mut dyn AnyKey>,
}

impl<K: Key> Keys<K> {
    pub const ONE: Self = Self {
        get: |key, step| (step == 0 && !(key as &dyn Any).is::<()>()).then_some(key),
        get_mut: |key, step| (step == 0).then_some(key),
    };
}

#[cfg(feature = "host")]
type IdMap<'a> = &'a mut dyn FnMut(super::Held<'_>);

/// What a path's first key offers if it is a [`Handle`].
#[derive(Debug)]
pub(super) struct HandleKey {
    pub as_property: fn(&dyn AnyKey) -> Option<&dyn Named>,
    #[cfg(feature = "host")]
    pub owner_kind: fn(&dyn AnyKey) -> super::OwnerKind,
    #[cfg(feature = "host")]
    pub map_ids: fn(&mut dyn AnyKey, IdMap<'_>),
    #[cfg(feature = "host")]
    pub describe: fn(&dyn AnyKey, &dyn core::fmt::Display, &mut core::fmt::Formatter<'_>) -> Option<core::fmt::Result>,
}

/// A closure that finds a place.
#[derive(Clone, Copy, Debug)]
pub struct Place<F>(F);

/// The place that `find` finds. The key's type reaches the closure through the first argument.
pub const fn place<W, T, K: Key, F>(_: PhantomData<K>, path: &'static str, find: F) -> Site<W, T, K, Place<F>>
where
    F: for<'w> Fn(&'w mut W, K, &mut Errand) -> Option<&'w mut T>,
{
    let keys = const { &Keys::ONE };
    Site { path: Path::new(path), keys, handle: None, view: None, world: PhantomData, access: Place(find) }
}

impl<T, F> Converts<T> for Place<F> {}

impl<W, T, K: Copy, F> Access<W, T, K> for Place<F>
where
    F: for<'w> Fn(&'w mut W, K, &mut Errand) -> Option<&'w mut T> + Send + Sync + 'static,
{
    fn visit(&self, world: &mut W, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T)) {
        if let Some(place) = self.0(world, key, errand) {
            act(place);
        }
    }

    fn write_all(&self, world: &mut W, keys: &[K], values: &[T], done: &mut usize)
    where
        T: Clone,
    {
        let mut index = *done;
        while index < keys.len() {
            *done = index;
            let Some(place) = self.0(world, keys[index], &mut Errand::new(Touch::Change)) else { return };
            if index < values.len() {
                *place = values[index].clone();
            }
            index += 1;
        }
        *done = index;
    }
}

/// A closure that takes a `Handle` from the key, and a place inside its target.
#[derive(Clone, Copy, Debug)]
pub struct Handled<G, F>(G, F);

/// The place that `find` finds in the target of the handle that `handle_of` gives.
pub const fn handled<H: Handle, T, K: Key, G, F>(
    _: PhantomData<K>,
    path: &'static str,
    handle_of: G,
    find: F,
) -> Site<H::World, T, K, Handled<G, F>>
where
    G: Fn(K) -> H,
    F: for<'w> Fn(&'w mut H::Target, K, &mut Errand) -> Option<&'w mut T>,
{
    let handle = const {
        &HandleKey {
            as_property: |key| (key as &dyn Any).downcast_ref::<H>()?.as_property(),
            #[cfg(feature = "host")]
            owner_kind: |key| (key as &dyn Any).downcast_ref().map(H::owner_kind).unwrap_or_default(),
            #[cfg(feature = "host")]
            describe: |key, path, f| (key as &dyn Any).downcast_ref::<H>()?.describe(path, f),
            #[cfg(feature = "host")]
            map_ids: |key, map| (key as &mut dyn Any).downcast_mut::<H>().into_iter().for_each(|it| it.map_ids(map)),
        }
    };
    let keys = const { &Keys::ONE };
    Site {
        path: Path::new(path),
        keys,
        handle: Some(handle),
        view: None,
        world: PhantomData,
        access: Handled(handle_of, find),
    }
}

impl<T, G, F> Converts<T> for Handled<G, F> {}

impl<H: Handle, T, K: Copy, G, F> Access<H::World, T, K> for Handled<G, F>
where
    G: Fn(K) -> H + Send + Sync + 'static,
    F: for<'w> Fn(&'w mut H::Target, K, &mut Errand) -> Option<&'w mut T> + Send + Sync + 'static,
{
    fn visit(&self, world: &mut H::World, key: K, errand: &mut Errand, act: &mut dyn FnMut(&mut T)) {
        self.0(key).visit(world, errand, |target, errand| _ = self.1(target, key, errand).map(act));
    }

    fn write_all(&self, world: &mut H::World, keys: &[K], values: &[T], done: &mut usize)
    where
        T: Clone,
    {
        let touch = if values.is_empty() { Touch::Look } else { Touch::Change };
        H::touch_each(world, touch, keys[*done..].iter().map(|&key| self.0(key)), |target| {
            let Some(place) = self.1(target, keys[*done], &mut Errand::new(touch)) else { return false };
            if let Some(value) = values.get(*done) {
                *place = value.clone();
            }
            *done += 1;
            true
        });
    }
}

/// Marks a path whose key is a tuple, with a part for each step.
pub const fn nested<W, T, K: StepKeys, A: Copy>(site: Site<W, T, K, A>) -> Site<W, T, K, A> {
    Site { keys: const { &Keys { get: K::get, get_mut: K::get_mut } }, ..site }
}

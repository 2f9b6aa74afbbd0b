//! Properties: names for places in a game's state, which may have gone by the time they are used.

pub(crate) mod access;
mod identity;
mod name;
mod reach;
mod syntax;
pub(crate) mod views;

use core::any::Any;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use access::{Access, Typed};
pub use identity::Path;
pub(crate) use identity::{Identity, Words, hash_text, mix, type_print, unmix};
pub(crate) use name::{AnyKey, Kinship, Named};
use reach::Reach;

/// What can pick a property out of a collection: an index, an id, a slot map's key. Any such type is one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a property's key",
    note = "a key is `Copy + Eq + Hash`: a number, a `&'static str`, or an enum or id that derives them"
)]
pub trait Key: Copy + Eq + Hash + Send + Sync + 'static {}

impl<K: Copy + Eq + Hash + Send + Sync + 'static> Key for K {}

/// A key that finds its own target, for a path to start from: `prop!(Button.scale in handle)`.
///
/// Every [`Prop`] is one, so an animation that takes a handle works wherever its target is kept. Implement it to reach
/// into an ECS. Two handles name the same target when they are equal.
///
/// ```
/// use twixt::{Handle, prelude::*};
///
/// #[derive(Default)]
/// struct Button { scale: f32 }
/// #[derive(Default)]
/// struct Game { ok: Button, row: [Button; 3] }
///
/// fn press<H: Handle<Target = Button>>(button: H) -> Anim<H::World> {
///     prop!(Button.scale in button).from_to(0.8, 1.0, millis(200)).into()
/// }
///
/// let mut anim = Animator::new();
/// anim.play(press(prop!(Game.ok)).with(press(prop!(Game.row[2]))));
/// assert!(anim.is_animating(prop!(Game.row[2].scale))); // it is the same property
/// ```
pub trait Handle: Key {
    /// The state that the animator updates.
    type World;
    /// The type that the property's path starts from.
    type Target;

    /// Calls `change` with the target, if it exists.
    fn write<R>(self, world: &mut Self::World, change: impl FnOnce(&mut Self::Target) -> R) -> Option<R>;

    /// As `write`, for a closure that will change nothing. Override it if `write` marks the target as changed.
    fn read<R>(self, world: &mut Self::World, look: impl FnOnce(&mut Self::Target) -> R) -> Option<R> {
        self.write(world, look)
    }

    /// As `write`, for the same value as last time.
    #[doc(hidden)]
    fn rewrite<R>(self, world: &mut Self::World, change: impl FnOnce(&mut Self::Target) -> R) -> Option<R> {
        self.write(world, change)
    }

    /// As `write` for each handle in turn, with the item beside it. False unless all were found.
    #[doc(hidden)]
    #[inline(always)]
    fn write_each<X>(
        world: &mut Self::World,
        items: impl ExactSizeIterator<Item = (Self, X)>,
        mut change: impl FnMut(&mut Self::Target, X) -> bool,
    ) -> bool {
        items.fold(true, |all, (handle, item)| all & (handle.write(world, |target| change(target, item)) == Some(true)))
    }

    /// Lets `map` change the entity in it.
    #[doc(hidden)]
    fn map_ids(&mut self, _map: &mut dyn FnMut(&mut u64)) {}

    /// A short cut for `write`, where nothing has to be done after it.
    #[doc(hidden)]
    #[inline(always)]
    fn place(self, _world: &mut Self::World) -> Option<&mut Self::Target> {
        None
    }

    #[doc(hidden)]
    fn as_property(&self) -> Option<&dyn Named> {
        None
    }
}

/// A place of type `T` inside a `W`, found with a key `K`. Make one with [`prop!`](crate::prop!).
///
/// It is a small `Copy` value that borrows nothing, so it can be stored, passed around, and used after its target has
/// gone. Two properties are the same when their paths and keys are, wherever they were written.
///
/// The constructors here cover what the macro cannot. Their `name` stands for the path: `"ball.x"` is the same
/// property as `prop!(Game.ball.x)`, and a part of `"ball"`.
pub struct Prop<W: 'static, T: 'static, K: 'static = ()> {
    path: Path,
    pub(crate) key: K,
    pub(crate) reach: Reach<W, T, K>,
}

impl<W, T> Prop<W, T> {
    /// A property that a closure finds. `None` means that the target has gone.
    #[must_use]
    pub const fn new(name: &'static str, find: fn(&mut W) -> Option<&mut T>) -> Self {
        Self { path: Path::new(name), key: (), reach: Reach::Find(find) }
    }

    /// A property behind a getter and a setter.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Mixer(f32);
    /// # impl Mixer { fn volume(&self) -> f32 { self.0 } fn set_volume(&mut self, to: f32) { self.0 = to } }
    /// let volume = Prop::get_set("volume", Mixer::volume, Mixer::set_volume);
    /// # let (mut anim, mut mixer) = (Animator::new(), Mixer(1.0));
    /// anim.play(volume.to(0.0, secs(2.0)));
    /// # anim.update(&mut mixer, secs(1.0));
    /// # assert_eq!(mixer.0, 0.5);
    /// ```
    #[must_use]
    pub const fn get_set(name: &'static str, get: fn(&W) -> T, set: fn(&mut W, T)) -> Self {
        Self { path: Path::new(name), key: (), reach: Reach::GetSet(get, set) }
    }
}

impl<W, T, K: Key> Prop<W, T, K> {
    /// As [`Prop::new`], with a key that the closure is given.
    #[must_use]
    pub const fn keyed(name: &'static str, key: K, find: fn(&mut W, K) -> Option<&mut T>) -> Self {
        Self { path: Path::new(name), key, reach: Reach::FindKeyed(find) }
    }

    /// As [`Prop::get_set`], with a key. `set` is only called when `get` finds something.
    #[must_use]
    pub const fn keyed_get_set(name: &'static str, key: K, get: fn(&W, K) -> Option<T>, set: fn(&mut W, K, T)) -> Self {
        Self { path: Path::new(name), key, reach: Reach::GetSetKeyed(get, set) }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_macro<A: Access<W, T, K>>(path: Path, key: K, access: &'static Typed<W, T, K, A>) -> Self {
        Self { path, key, reach: Reach::Macro(&access.0) }
    }

    /// The same path with another key.
    #[must_use]
    pub const fn with_key(self, key: K) -> Self {
        Self { key, ..self }
    }

    /// Its value, if its target exists.
    pub fn get(&self, world: &mut W) -> Option<T>
    where
        T: Clone,
    {
        self.reach.read(world, self.key)
    }
}

impl<W, T, K: Key> Prop<W, T, K> {
    #[inline(never)]
    fn visit<R>(self, world: &mut W, changes: bool, visit: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (mut visit, mut result) = (Some(visit), None);
        self.reach.visit(world, self.key, changes, &mut |value| result = visit.take().map(|visit| visit(value)));
        result
    }

    fn written_key(&self, step: usize) -> Option<&dyn AnyKey> {
        match self.reach.as_dyn().step_keys(&self.key) {
            Some(keys) => keys.get(step),
            None => (step == 0 && !(&self.key as &dyn Any).is::<()>()).then_some(&self.key),
        }
    }

    /// This path with the keys of `other`, if that is then the same property.
    #[cfg(feature = "serde")]
    pub(crate) fn as_twin_of(mut self, other: &dyn Named) -> Option<Self> {
        let reach = self.reach;
        self.key.assign(other.key());
        for (step, key) in other.keys().enumerate().filter(|_| other.outer().is_some()) {
            match reach.as_dyn().step_keys_mut(&mut self.key) {
                Some(keys) => keys.get_mut(step)?.assign(key),
                None => self.key.assign(key),
            }
        }
        (other.kinship(&self) == Some(Kinship::Same)).then_some(self)
    }
}

impl<W, T, K: Key> Handle for Prop<W, T, K> {
    type World = W;
    type Target = T;

    #[inline(always)]
    fn write<R>(self, world: &mut W, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        match self.place(world) {
            Some(place) => Some(change(place)),
            None => self.visit(world, true, change),
        }
    }

    fn read<R>(self, world: &mut W, look: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.visit(world, false, look)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn place(self, world: &mut W) -> Option<&mut T> {
        self.reach.place(world, self.key)
    }

    #[doc(hidden)]
    fn as_property(&self) -> Option<&dyn Named> {
        Some(self)
    }

    #[doc(hidden)]
    fn map_ids(&mut self, map: &mut dyn FnMut(&mut u64)) {
        let access = self.reach.as_dyn();
        match access.step_keys_mut(&mut self.key) {
            Some(keys) => keys.get_mut(0).into_iter().for_each(|first| access.map_ids(first, map)),
            None => access.map_ids(&mut self.key, map),
        }
    }
}

impl<W, T, K: Key> Named for Prop<W, T, K> {
    #[inline(always)]
    fn identity(&self) -> Identity {
        match self.outer() {
            None => Identity::new(self.path.hash, &Words::of(self.key, u32::MAX)),
            Some(_) => <dyn Named>::composed_identity(self),
        }
    }

    #[inline(always)]
    fn outer(&self) -> Option<&dyn Named> {
        // Most keys are too small to hold a property, so flat ones pay nothing for this.
        if const { size_of::<K>() < size_of::<Prop<(), ()>>() } {
            return None;
        }
        self.reach.as_dyn().outer(self.written_key(0)?)
    }

    fn own_path(&self) -> &'static str {
        self.path.text
    }

    fn key(&self) -> &dyn AnyKey {
        &self.key
    }

    fn own_key(&self, step: usize) -> Option<&dyn AnyKey> {
        self.written_key(step + usize::from(self.outer().is_some()))
    }
}

impl<W, T, K: Copy> Clone for Prop<W, T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T, K: Copy> Copy for Prop<W, T, K> {}

impl<W, T, K: Key> PartialEq for Prop<W, T, K> {
    fn eq(&self, other: &Self) -> bool {
        self.identity().family == other.identity().family && <dyn Named>::has_same_keys(self, other)
    }
}

impl<W, T, K: Key> Eq for Prop<W, T, K> {}

impl<W, T, K: Key> Hash for Prop<W, T, K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().print.hash(state);
    }
}

impl<W, T, K: Key> Debug for Prop<W, T, K> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self as &dyn Named)
    }
}

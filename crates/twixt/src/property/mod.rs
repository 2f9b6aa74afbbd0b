//! Properties: names for places in a game's state, which may have gone by the time they are used.

pub(crate) mod access;
mod identity;
mod name;
mod syntax;

use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use access::{Access, Reach, Typed};
pub use identity::Path;
pub(crate) use identity::{Identity, Words, hash_text, mix, type_print};
pub(crate) use name::{AnyKey, Kinship, Named};

/// What can pick a property out of a collection: an index, an id, a slot map's key. Any such type is one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a property's key",
    note = "a key is `Copy + Eq + Hash`: a number, a `&'static str`, or an enum or id that derives them"
)]
pub trait Key: Copy + Eq + Hash + Send + Sync + 'static {}

impl<K: Copy + Eq + Hash + Send + Sync + 'static> Key for K {}

/// A key that finds its own target, for worlds that are not plain structs. It lets `prop!` reach into an ECS:
/// `prop!(Position.x in handle)`.
///
/// Two handles name the same target when they are equal.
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

impl<W, T, K: Key> Named for Prop<W, T, K> {
    #[inline(always)]
    fn identity(&self) -> Identity {
        Identity::new(self.path, self.key)
    }

    fn key(&self) -> &dyn AnyKey {
        &self.key
    }

    fn step_key(&self, step: usize) -> Option<&dyn AnyKey> {
        match self.reach.as_dyn().step_keys(&self.key) {
            Some(keys) => keys.get(step),
            None => (step == 0).then_some(&self.key),
        }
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
        self.identity().family == other.identity().family && self.key == other.key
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
        write!(f, "{}", self.identity())
    }
}

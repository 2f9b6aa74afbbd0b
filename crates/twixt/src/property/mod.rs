//! Properties: names for places in a game's state, which may have gone by the time they are used.

pub(crate) mod access;
#[cfg(feature = "host")]
mod held;
mod identity;
mod name;
mod reach;
mod syntax;
pub(crate) mod views;

use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use access::{Access, Errand, HandleKey, Keys, Site, Touch};
#[cfg(feature = "host")]
pub use held::{Held, OwnerKind};
use identity::Path;
pub(crate) use identity::{Words, hash_text, mix, type_print, unmix};
pub(crate) use name::{AnyKey, Named, Prefix};
pub(crate) use reach::Reach;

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
/// into an ECS, for which only `write` is required. Two handles name the same target when they are equal.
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

    /// As `read` or `write`, whichever `touch` needs. Override it to tell more kinds of touch apart.
    #[inline]
    fn touch<R>(self, world: &mut Self::World, touch: Touch, act: impl FnOnce(&mut Self::Target) -> R) -> Option<R> {
        if touch.writes() { self.write(world, act) } else { self.read(world, act) }
    }

    /// Touches the target of each handle in turn. It stops at one that it does not find, or when `act` gives false.
    ///
    /// Override it if an ECS finds many targets faster at once. A handle at which it stops is then tried by itself.
    #[inline]
    fn touch_each(
        world: &mut Self::World,
        touch: Touch,
        mut handles: impl ExactSizeIterator<Item = Self>,
        mut act: impl FnMut(&mut Self::Target) -> bool,
    ) {
        handles.all(|handle| handle.touch(world, touch, &mut act) == Some(true));
    }

    /// What it is as an owner, to a plugin.
    #[cfg(feature = "host")]
    fn owner_kind(&self) -> OwnerKind {
        OwnerKind::Polled
    }

    /// Gives `map` the ids in it, for [`map_ids`](crate::host::map_ids). By default that is the whole handle.
    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(Held<'_>)) {
        map(Held::new(self));
    }

    /// Writes the name of a property, given its `path`, for `explain` and `inspect`. With `None`, they show its keys.
    #[cfg(feature = "host")]
    #[expect(unused_variables, reason = "the names are for the reader")]
    fn describe(&self, path: &dyn fmt::Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn visit(self, world: &mut Self::World, errand: &mut Errand, act: impl FnOnce(&mut Self::Target, &mut Errand)) {
        self.touch(world, errand.touch, |target| act(target, errand));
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
/// property as `prop!(Game.ball.x)`, and a part of `"ball"`. A key belongs to the name's first `[]`, if it has one.
pub struct Prop<W: 'static, T: 'static, K: 'static = ()> {
    pub(crate) key: K,
    pub(crate) reach: Reach<W, T, K>,
}

impl<W, T> Prop<W, T> {
    /// A property that a closure finds. `None` means that the target has gone.
    #[must_use]
    pub const fn new(name: &'static str, find: fn(&mut W) -> Option<&mut T>) -> Self {
        Self { key: (), reach: Reach::Find(Path::new(name), find) }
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
        Self { key: (), reach: Reach::GetSet(Path::new(name), get, set) }
    }
}

impl<W, T, K: Key> Prop<W, T, K> {
    /// As [`Prop::new`], with a key that the closure is given.
    #[must_use]
    pub const fn keyed(name: &'static str, key: K, find: fn(&mut W, K) -> Option<&mut T>) -> Self {
        Self { key, reach: Reach::FindKeyed(Path::new(name), find) }
    }

    /// As [`Prop::get_set`], with a key. `set` is only called when `get` finds something.
    #[must_use]
    pub const fn keyed_get_set(name: &'static str, key: K, get: fn(&W, K) -> Option<T>, set: fn(&mut W, K, T)) -> Self {
        Self { key, reach: Reach::GetSetKeyed(Path::new(name), get, set) }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_macro<A: Access<W, T, K>>(key: K, site: &'static Site<W, T, K, A>) -> Self {
        Self { key, reach: Reach::Macro(site) }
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
        self.read(world, |value| value.clone())
    }

    fn reach<R>(&self, world: &mut W, errand: &mut Errand, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        let (mut act, mut result) = (Some(act), None);
        self.reach.access().visit(world, self.key, errand, &mut |value| result = act.take().map(|act| act(value)));
        result
    }

    /// False if the target has gone.
    pub(crate) fn put(&self, world: &mut W, errand: &mut Errand, value: T) -> bool {
        self.reach(world, errand, |place| *place = value).is_some()
    }

    pub(crate) fn fetch(&self, world: &mut W, errand: &mut Errand) -> Option<T>
    where
        T: Clone,
    {
        self.reach(world, errand, |value| value.clone())
    }

    /// Its first key, if that is a handle.
    #[inline]
    fn handle(&self) -> Option<(&'static HandleKey, &dyn AnyKey)> {
        let Reach::Macro(Site { keys, handle: Some(handle), .. }) = self.reach else { return None };
        Some((handle, (keys.get)(&self.key, 0)?))
    }

    const fn keys_of_steps(&self) -> &'static Keys<K> {
        if let Reach::Macro(site) = self.reach { site.keys } else { const { &Keys::ONE } }
    }

    /// This path with the keys of `other`, if that is then the same property.
    #[cfg(feature = "serde")]
    pub(crate) fn as_twin_of(mut self, other: &dyn Named) -> Option<Self> {
        self.key.assign(other.key());
        for (step, key) in other.keys().enumerate().filter(|_| other.outer().is_some()) {
            (self.keys_of_steps().get_mut)(&mut self.key, step)?.assign(key);
        }
        other.is(&self).then_some(self)
    }
}

impl<W, T, K: Key> Handle for Prop<W, T, K> {
    type World = W;
    type Target = T;

    fn write<R>(self, world: &mut W, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.reach(world, &mut Errand::new(Touch::Change), change)
    }

    fn read<R>(self, world: &mut W, look: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.reach(world, &mut Errand::new(Touch::Look), look)
    }

    fn touch<R>(self, world: &mut W, touch: Touch, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.reach(world, &mut Errand::new(touch), act)
    }

    #[doc(hidden)]
    fn visit(self, world: &mut W, errand: &mut Errand, act: impl FnOnce(&mut T, &mut Errand)) {
        // The outer path keeps the first places of the trail, and the inner one has the last.
        let mut inner = Errand { searches: errand.searches.max(1), ..*errand };
        self.reach(world, errand, |target| act(target, &mut inner));
        if inner.searches > 1 {
            errand.trail[1] = inner.trail[1];
        }
    }

    #[doc(hidden)]
    fn as_property(&self) -> Option<&dyn Named> {
        Some(self)
    }

    #[cfg(feature = "host")]
    fn owner_kind(&self) -> OwnerKind {
        let handle = self.handle().filter(|_| self.own_path().is_empty());
        handle.map_or(OwnerKind::Polled, |(handle, key)| (handle.owner_kind)(key))
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(Held<'_>)) {
        let (mut handle, mut step) = (self.handle().map(|(handle, _)| handle), 0);
        while let Some(key) = (self.keys_of_steps().get_mut)(&mut self.key, step) {
            match handle.take() {
                Some(handle) => (handle.map_ids)(key, map),
                None => map(key.held()),
            }
            step += 1;
        }
    }
}

impl<W, T, K: Key> Named for Prop<W, T, K> {
    #[inline]
    fn print(&self) -> u32 {
        match self.outer() {
            None => identity::print(self.reach.path().hash, &Words::of(self.key)),
            Some(_) => <dyn Named>::print_of(self, <dyn Named>::whole_path(self)),
        }
    }

    #[inline]
    fn outer(&self) -> Option<&dyn Named> {
        self.handle().and_then(|(handle, key)| (handle.as_property)(key))
    }

    #[cfg(feature = "host")]
    fn describe(&self, path: &dyn fmt::Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        match self.outer() {
            Some(outer) => outer.describe(path, f),
            None => self.handle().and_then(|(handle, key)| (handle.describe)(key, path, f)),
        }
    }

    fn own_path(&self) -> &'static str {
        self.reach.path().text
    }

    fn key(&self) -> &dyn AnyKey {
        &self.key
    }

    fn own_key(&self, step: usize) -> Option<&dyn AnyKey> {
        (self.keys_of_steps().get)(&self.key, step + usize::from(self.outer().is_some()))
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
        <dyn Named>::is(self, other)
    }
}

impl<W, T, K: Key> Eq for Prop<W, T, K> {}

impl<W, T, K: Key> Hash for Prop<W, T, K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.print().hash(state);
    }
}

impl<W, T, K: Key> Debug for Prop<W, T, K> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self as &dyn Named)
    }
}

//! Where a track's values go.

use alloc::boxed::Box;
use core::any::{Any, type_name};
use core::fmt::{self, Debug, Formatter};

use crate::animator::Data;
use crate::property::access::{Access, Errand};
use crate::property::{Named, Reach};
use crate::{Key, Prop};

/// A property, or a closure.
pub trait Target<W: 'static, T: 'static>: Data {
    type Key: Key;

    /// What a table keeps in its columns, unless the target must keep something of its own from one write to the next.
    fn as_prop(&self) -> Option<&Prop<W, T, Self::Key>>;

    fn from_prop(prop: Prop<W, T, Self::Key>) -> Option<Self>;

    fn read(&self, world: &mut W, errand: &mut Errand) -> Option<T>;

    /// False if the target has gone.
    fn write(&mut self, world: &mut W, errand: &mut Errand, value: T) -> bool;

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>));

    /// The closure, and the name of its type.
    fn closure(&self) -> Option<(&dyn Any, &'static str)> {
        None
    }

    fn property(&self) -> Option<&dyn Named> {
        self.as_prop().map(|prop| prop as &dyn Named)
    }
}

impl<W, T: Clone, K: Key> Target<W, T> for Prop<W, T, K> {
    type Key = K;

    #[inline]
    fn as_prop(&self) -> Option<&Self> {
        Some(self)
    }

    #[inline]
    fn from_prop(prop: Self) -> Option<Self> {
        Some(prop)
    }

    fn read(&self, world: &mut W, errand: &mut Errand) -> Option<T> {
        self.fetch(world, errand)
    }

    fn write(&mut self, world: &mut W, errand: &mut Errand, value: T) -> bool {
        self.put(world, errand, value)
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        crate::Handle::map_ids(self, map);
    }
}

/// An accessor with no key, which the rows of a table share.
pub struct Shared<W: 'static, T: 'static, K: 'static> {
    pub reach: Reach<W, T, K>,
    /// Its path has a search, which goes faster if the track remembers where that last ended.
    pub searches: bool,
}

impl<W, T, K: Copy> Shared<W, T, K> {
    /// `None` if each row must go its own way.
    #[inline]
    pub fn access(&self) -> Option<&dyn Access<W, T, K>> {
        (!self.searches).then(|| self.reach.access())
    }
}

impl<W, T, K> Clone for Shared<W, T, K> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

trait Show<W, T>: Any + Send + Sync {
    fn show(&mut self, world: &mut W, value: T);

    fn copy(&self) -> Box<dyn Show<W, T>>;

    #[cfg(feature = "host")]
    fn held(&mut self) -> crate::host::Held<'_>;
}

impl<W, T, F: FnMut(&mut W, T) + Data> Show<W, T> for F {
    fn show(&mut self, world: &mut W, value: T) {
        self(world, value);
    }

    fn copy(&self) -> Box<dyn Show<W, T>> {
        Box::new(self.clone())
    }

    #[cfg(feature = "host")]
    fn held(&mut self) -> crate::host::Held<'_> {
        crate::host::Held::new(self)
    }
}

/// The closure that [`tween_value`](crate::tween_value) hands its values to.
// It is boxed, so that each closure does not compile a table of its own.
pub struct Sink<W: 'static, T: 'static>(Box<dyn Show<W, T>>, &'static str);

impl<W, T> Sink<W, T> {
    pub(in crate::animator) fn new<F: FnMut(&mut W, T) + Data>(show: F) -> Self {
        Self(Box::new(show), type_name::<F>())
    }
}

impl<W, T> Clone for Sink<W, T> {
    fn clone(&self) -> Self {
        Self(self.0.copy(), self.1)
    }
}

impl<W, T> Debug for Sink<W, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sink").field(&self.1).finish()
    }
}

impl<W, T> Target<W, T> for Sink<W, T> {
    type Key = ();

    fn as_prop(&self) -> Option<&Prop<W, T>> {
        None
    }

    fn from_prop(_: Prop<W, T>) -> Option<Self> {
        None
    }

    fn read(&self, _: &mut W, _: &mut Errand) -> Option<T> {
        None
    }

    fn write(&mut self, world: &mut W, _: &mut Errand, value: T) -> bool {
        self.0.show(world, value);
        true
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        map(self.0.held());
    }

    fn closure(&self) -> Option<(&dyn Any, &'static str)> {
        Some((&*self.0, self.1))
    }
}

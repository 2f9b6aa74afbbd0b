//! What a handle tells a host: the ids that it holds, and what it is as an owner.

use core::alloc::Layout;
use core::any::{Any, type_name};

/// Something of the game's that an animator holds, which [`map_ids`](crate::host::map_ids) lets a plugin change.
#[derive(Debug)]
#[non_exhaustive]
pub struct Held<'a> {
    /// The thing, to downcast to the types that the plugin knows.
    pub value: &'a mut dyn Any,
    /// The name of its type, for a message about one that it does not know.
    pub type_name: &'static str,
    /// Its size and alignment, which may show that it cannot hold an entity.
    pub layout: Layout,
}

impl<'a> Held<'a> {
    /// For a [`Handle`](crate::Handle) to show the id inside it.
    pub fn new<T: Any>(value: &'a mut T) -> Self {
        Self { value, type_name: type_name::<T>(), layout: Layout::new::<T>() }
    }
}

/// How the animator treats a handle that owns an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OwnerKind {
    /// It looks for it in each update.
    #[default]
    Polled,
    /// A plugin calls [`disown`](crate::host::disown) when it has gone, so what it owns costs a frame nothing more. The
    /// animator looks for it only as an animation is played, calls back or ends.
    Reported,
    /// As `Reported`, for a level or a screen. Tags take no notice of it, so the things in it keep their own.
    Scope,
}

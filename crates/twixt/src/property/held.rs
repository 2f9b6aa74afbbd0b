//! A value of the game's, as a host is shown it.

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

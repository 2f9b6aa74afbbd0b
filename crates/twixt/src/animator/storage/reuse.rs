//! Keeping memory for next time: in snapshots, and between one animation and the next.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

/// Implements `Clone` with no bound on the type's parameters, and with a `clone_from` that reuses each field's memory.
/// Fields after `;` are scratch space, which a clone starts without. `then` names a method that finishes a clone.
macro_rules! clone_fields {
    ([$($generics:tt)*] $type:ty { 0 }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }

            fn clone_from(&mut self, source: &Self) {
                self.0.clone_from(&source.0);
            }
        }
    };
    ([$($generics:tt)*] $type:ty { $($(#[$cfg:meta])? $field:ident),* $(; $($scratch:ident),*)? } $(then $finish:ident)?) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                let clone = Self { $($(#[$cfg])? $field: Clone::clone(&self.$field),)* $($($scratch: Default::default(),)*)? };
                $(let mut clone = clone; clone.$finish();)?
                clone
            }

            fn clone_from(&mut self, source: &Self) {
                $($(#[$cfg])? Clone::clone_from(&mut self.$field, &source.$field);)*
                $(self.$finish();)?
            }
        }
    };
}
pub(in crate::animator) use clone_fields;

/// The methods that let a box of `dyn $trait<W>` be cloned; and, given just the trait, that `Clone`.
macro_rules! clone_boxed {
    (declare $trait:ident) => {
        fn boxed(&self) -> alloc::boxed::Box<dyn $trait<W>>;
        /// False if `other` has another type.
        fn clone_onto(&self, other: &mut dyn core::any::Any) -> bool;
    };
    (define $trait:ident) => {
        fn boxed(&self) -> alloc::boxed::Box<dyn $trait<W>> {
            alloc::boxed::Box::new(self.clone())
        }
        fn clone_onto(&self, other: &mut dyn core::any::Any) -> bool {
            other.downcast_mut::<Self>().map(|other| other.clone_from(self)).is_some()
        }
    };
    ($trait:ident) => {
        impl<W: 'static> Clone for alloc::boxed::Box<dyn $trait<W>> {
            fn clone(&self) -> Self {
                (**self).boxed()
            }

            fn clone_from(&mut self, source: &Self) {
                if !(**source).clone_onto(&mut **self) {
                    *self = source.clone();
                }
            }
        }
    };
}
pub(in crate::animator) use clone_boxed;

/// Pushes, growing a large vector by 3% where `Vec` would double it.
#[cfg_attr(feature = "std", inline(always))]
pub fn push_snug<T>(items: &mut Vec<T>, item: T) {
    #[cold]
    fn grow<T>(items: &mut Vec<T>) {
        let len = items.len();
        items.reserve_exact((len / 32).max(len.clamp(1, 64)));
    }
    if items.len() == items.capacity() {
        grow(items);
    }
    items.push(item);
}

type Spare = Box<dyn Any + Send + Sync>;

/// Boxes whose contents are finished with, by type.
#[derive(Debug, Default)]
pub struct Pool {
    shelves: Vec<Shelf>,
}

#[derive(Debug)]
struct Shelf {
    kind: TypeId,
    spare: Vec<Spare>,
    /// How many boxes the pool has allocated. It takes no more back, as builders make boxes of their own.
    made: usize,
}

impl Pool {
    pub fn boxed<T: Any + Send + Sync>(&mut self, value: T) -> Box<T> {
        // A value that owns something must be dropped when its animation ends, so its box cannot wait here.
        if size_of::<T>() == 0 || core::mem::needs_drop::<T>() {
            return Box::new(value);
        }
        let shelf = self.shelf(TypeId::of::<T>());
        if let Some(Ok(mut spare)) = shelf.spare.pop().map(Spare::downcast) {
            *spare = value;
            return spare;
        }
        shelf.made += 1;
        shelf.spare.reserve(shelf.made.min(8));
        Box::new(value)
    }

    fn shelf(&mut self, kind: TypeId) -> &mut Shelf {
        let index = self.shelves.iter().position(|shelf| shelf.kind == kind).unwrap_or_else(|| {
            self.shelves.push(Shelf { kind, spare: Vec::new(), made: 0 });
            self.shelves.len() - 1
        });
        &mut self.shelves[index]
    }

    pub fn recycle(&mut self, spare: Spare) {
        let kind = (*spare).type_id();
        if let Some(shelf) = self.shelves.iter_mut().find(|shelf| shelf.kind == kind && shelf.spare.len() < shelf.made)
        {
            shelf.spare.push(spare);
        }
    }
}

//! Asking for little memory, and keeping it for next time.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

/// Implements `Clone` with no bound on the type's parameters, and with a `clone_from` that reuses each field's memory.
/// Fields after `;` are scratch space, which a clone starts without.
macro_rules! clone_fields {
    ([$($generics:tt)*] $type:ty { $($(#[$cfg:meta])? $field:ident),* $(; $($scratch:ident),*)? }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($(#[$cfg])? $field: Clone::clone(&self.$field),)* $($($scratch: Default::default(),)*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $($(#[$cfg])? Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}
pub(in crate::animator) use clone_fields;

/// Implements `Clone` for a box of a trait that has `fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn ..>>`.
macro_rules! clone_boxed {
    ($trait:ident) => {
        impl Clone for alloc::boxed::Box<dyn $trait> {
            fn clone(&self) -> Self {
                self.copy(None).expect("it was given nothing to copy into")
            }

            fn clone_from(&mut self, source: &Self) {
                if let Some(new) = source.copy(Some(&mut **self)) {
                    *self = new;
                }
            }
        }
    };
}
pub(in crate::animator) use clone_boxed;

/// Overwrites `into` if that has the same type. If not, it gives a new box.
pub fn copy_into<T: Clone + 'static>(source: &T, into: Option<&mut dyn Any>) -> Option<Box<T>> {
    match into.and_then(<dyn Any>::downcast_mut::<T>) {
        Some(into) => {
            into.clone_from(source);
            None
        }
        None => Some(Box::new(source.clone())),
    }
}

/// How many more items a full list makes room for: 3% once it is large, where `Vec` would double. Firmware has no
/// memory to spare in a small one either.
pub fn snug(len: usize) -> usize {
    (len / 32).max(len.clamp(1, if cfg!(feature = "std") { 64 } else { 4 }))
}

#[inline]
pub fn push_snug<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact(snug(items.len()));
    }
    items.push(item);
}

/// A heap sort, because each use of `sort_unstable` takes several kilobytes of flash.
pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    if items.is_sorted() { items } else { BinaryHeap::from(items).into_sorted_vec() }
}

type Spare = Box<dyn Any + Send + Sync>;

/// Boxes whose contents are finished with, by type.
#[derive(Default)]
pub struct Spares(Vec<(TypeId, Vec<Spare>)>);

impl Spares {
    fn shelf(&mut self, kind: TypeId) -> &mut Vec<Spare> {
        let index = self.0.iter().position(|shelf| shelf.0 == kind).unwrap_or_else(|| {
            self.0.push((kind, Vec::new()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    pub fn give(&mut self, spare: Spare) {
        self.shelf((*spare).type_id()).push(spare);
    }

    pub fn boxed<T: 'static>(&mut self, value: T) -> Box<T> {
        match self.shelf(TypeId::of::<T>()).pop().map(|spare| spare.downcast::<T>()) {
            Some(Ok(mut spare)) => {
                *spare = value;
                spare
            }
            _ => Box::new(value),
        }
    }
}

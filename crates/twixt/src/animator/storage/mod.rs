//! The containers that the stores are made of. Each keeps its memory for next time, in `clone_from` too.

mod records;
mod reuse;
mod rings;
mod sort;

pub use records::{Records, Slab};
pub use reuse::{Pool, push_snug};
pub(super) use reuse::{clone_boxed, clone_fields};
pub use rings::Rings;
pub use sort::Sort;

pub const NONE: u32 = u32::MAX;

/// A position in one store's list.
pub trait Id: Copy + Eq {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $crate::animator::storage::Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(super) use id_type;

id_type! {
    /// Names an animation, or a child of a timeline, in every store. A lone tween's track has its animation's slot.
    Slot
}

impl Slot {
    pub const NONE: Self = Self(NONE);
}

/// What every store that is indexed by slot does, so that the animator can forget its peak.
pub trait BySlot {
    /// Moves what it has for `from` to `to`, for which it has nothing.
    fn renumber(&mut self, from: Slot, to: Slot);

    /// Packs what it has, now that all of it is in the first `slots` slots.
    fn pack(&mut self, slots: usize);

    fn shrink_to_fit(&mut self);
}

/// Flags in an integer.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident: $bits:ty { $($(#[$flag_doc:meta])* $flag:ident = $bit:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name($bits);

        impl $name {
            pub const NONE: Self = Self(0);
            $($(#[$flag_doc])* pub const $flag: Self = Self(1 << $bit);)*

            #[inline(always)]
            pub const fn has(self, flag: Self) -> bool {
                self.0 & flag.0 != 0
            }

            #[inline(always)]
            pub const fn with(self, flag: Self, is_set: bool) -> Self {
                Self(if is_set { self.0 | flag.0 } else { self.0 & !flag.0 })
            }
        }
    };
}
pub(super) use flags;

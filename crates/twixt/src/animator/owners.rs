//! The store of what each animation needs to exist.
//!
//! An owner is a track with no motion, on a property that reads as `()` for as long as its target is there.
//!
//! Invariant: no animation has an empty list.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::storage::{BySlot, Records, Slot, clone_fields};
use super::tracks::{Aim, Bound, Track};
use crate::property::Path;
use crate::property::access::presence;
use crate::{Handle, Prop, Stepped};

/// What [`owned_by`](crate::Anim::owned_by) takes: any [`Handle`], and what a plugin adds, such as Bevy's `Entity`.
///
/// `Kind` only lets another crate implement it for a type that is not its own, and is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot own an animation of `{W}`",
    note = "name the owner with `prop!`"
)]
pub trait IntoOwner<W, Kind> {
    /// The handle that has a target for as long as the owner exists.
    fn into_owner(self) -> impl Handle<World = W>;
}

impl<H: Handle> IntoOwner<H::World, ()> for H {
    fn into_owner(self) -> impl Handle<World = H::World> {
        self
    }
}

pub type Owner<W> = Box<dyn Track<W>>;

pub fn owner<H: Handle>(handle: H) -> Owner<H::World> {
    let property = Prop::from_macro(const { Path::new("") }, handle, const { &presence::<H>() });
    Box::new(Bound::new(property, None, Stepped::<[(); 0]>([]), Aim::Fixed))
}

struct Ties<W: 'static> {
    owners: Vec<Owner<W>>,
    /// An owner was found to have gone. It makes no difference if that comes back.
    is_cut: bool,
}

clone_fields!([W] Ties<W> { owners, is_cut });

pub struct Owners<W: 'static>(Records<Ties<W>>);

clone_fields!([W] Owners<W> { 0 });

impl<W> Owners<W> {
    pub fn new() -> Self {
        Self(Records::default())
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn insert(&mut self, root: Slot, owners: Vec<Owner<W>>) {
        if !owners.is_empty() {
            self.0.get_or_insert(root, || Ties { owners, is_cut: false });
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, root: Slot) {
        self.0.remove(root);
    }

    #[inline(always)]
    pub fn of(&self, root: Slot) -> &[Owner<W>] {
        self.0.get(root).map_or(&[], |ties| &ties.owners)
    }

    pub fn of_mut(&mut self, root: Slot) -> &mut [Owner<W>] {
        self.0.get_mut(root).map_or(&mut [], |ties| &mut ties.owners)
    }

    #[inline(always)]
    pub fn any(&self, root: Slot) -> bool {
        self.0.len() > 0 && self.0.get(root).is_some()
    }

    /// Whether an owner has gone, and if so whether this is the first time that it is missed.
    pub fn missing(&mut self, world: &mut W, root: Slot) -> Option<bool> {
        let ties = self.0.get_mut(root)?;
        let is_missing = ties.is_cut || !ties.owners.iter().all(|owner| owner.has_target(world));
        is_missing.then(|| !core::mem::replace(&mut ties.is_cut, true))
    }

    pub fn by_slot(&mut self) -> &mut dyn BySlot {
        &mut self.0
    }

    /// Checks the invariant, and gives the slots that have owners.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        self.0.slots().inspect(|&root| assert!(!self.of(root).is_empty(), "a list of owners is empty"))
    }
}

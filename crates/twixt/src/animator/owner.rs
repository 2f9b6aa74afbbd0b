//! What an animation can be tied to.

use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;

use super::stores::{clone_boxed, copy_into};
use crate::property::Named;
use crate::property::access::{Errand, Touch, handled};
use crate::{Handle, Key, Prop};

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

/// An owner without its types.
pub trait Owner: Any + Send + Sync {
    fn exists(&mut self, world: &mut dyn Any) -> bool;

    /// [`Handle::map_ids`].
    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>));

    /// [`Handle::owner_kind`].
    #[cfg(feature = "host")]
    fn kind(&self) -> crate::host::OwnerKind;

    fn property(&self) -> &dyn Named;

    /// The type of its handle.
    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str;

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Owner>>;
}

clone_boxed!(Owner);

/// A handle as a property, and where its searches last ended.
struct Presence<W: 'static, T: 'static, K: 'static>(Prop<W, T, K>, [u32; 2]);

impl<W, T, K: Copy> Clone for Presence<W, T, K> {
    fn clone(&self) -> Self {
        Self(self.0, self.1)
    }
}

pub fn owner<H: Handle>(handle: H) -> impl Owner {
    let site = const { &handled(PhantomData, "", |handle: H| handle, |target, _, _| Some(target)) };
    Presence(Prop::from_macro(handle, site), [0; 2])
}

impl<W, T, K: Key> Owner for Presence<W, T, K> {
    fn exists(&mut self, world: &mut dyn Any) -> bool {
        let (mut errand, mut exists) = (Errand { trail: self.1, ..Errand::new(Touch::Look) }, false);
        if let Some(world) = world.downcast_mut() {
            self.0.reach.access().visit(world, self.0.key, &mut errand, &mut |_| exists = true);
        }
        self.1 = errand.trail;
        exists
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        self.0.map_ids(map);
    }

    #[cfg(feature = "host")]
    fn kind(&self) -> crate::host::OwnerKind {
        self.0.owner_kind()
    }

    fn property(&self) -> &dyn Named {
        &self.0
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        core::any::type_name::<K>()
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Owner>> {
        Some(copy_into(self, into)?)
    }
}

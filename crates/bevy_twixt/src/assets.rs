//! Properties inside assets.

use bevy_asset::{Asset, AssetId, Assets};
use bevy_ecs::prelude::*;
use twixt::Handle;

use crate::handles::key_traits;

/// Names a field of an asset: `asset!(&handle, ColorMaterial.color)`. It is written as in [`prop!`](twixt::prop).
///
/// All entities that share the asset change together. The tween does not keep the asset alive.
#[macro_export]
macro_rules! asset {
    ($handle:expr, $($path:tt)+) => { $crate::twixt::prop!($($path)+ in $crate::InAsset::new($handle)) };
}

/// The key of a property from [`asset!`]: one `A`.
pub struct InAsset<A: Asset>(AssetId<A>);

impl<A: Asset> InAsset<A> {
    /// The asset that a handle or an id names.
    #[must_use]
    pub fn new(asset: impl Into<AssetId<A>>) -> Self {
        Self(asset.into())
    }
}

impl<A: Asset> Handle for InAsset<A> {
    type World = World;
    type Target = A;

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut A) -> R) -> Option<R> {
        world.get_resource_mut::<Assets<A>>()?.get_mut(self.0).map(|mut asset| change(&mut asset))
    }

    fn read<R>(self, world: &mut World, look: impl FnOnce(&mut A) -> R) -> Option<R> {
        world.get_resource_mut::<Assets<A>>()?.bypass_change_detection().get_mut_untracked(self.0).map(look)
    }

    #[doc(hidden)]
    fn rewrite<R>(self, world: &mut World, change: impl FnOnce(&mut A) -> R) -> Option<R> {
        self.read(world, change)
    }
}

key_traits!(InAsset[Asset], |this| this.0);

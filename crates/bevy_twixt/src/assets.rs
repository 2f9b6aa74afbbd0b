//! Properties inside assets.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Formatter};

use bevy_asset::{Asset, AssetEvent, AssetId, Assets};
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use disqualified::ShortName;
use twixt::host::Held;
use twixt::{Handle, Touch};

use crate::handles::{by_touch, key_traits};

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

    by_touch!();

    fn touch<R>(self, world: &mut World, touch: Touch, act: impl FnOnce(&mut A) -> R) -> Option<R> {
        world.get_resource::<Assets<A>>()?.get(self.0)?;
        let is_change = touch.writes() && Edits::is_change(world, self.0, touch);
        let mut assets = world.get_resource_mut::<Assets<A>>()?;
        if is_change {
            assets.get_mut(self.0).map(|asset| act(asset.into_inner()))
        } else {
            assets.bypass_change_detection().get_mut_untracked(self.0).map(act)
        }
    }

    fn map_ids(&mut self, _: &mut dyn FnMut(Held<'_>)) {}

    fn describe(&self, path: &dyn Display, f: &mut Formatter<'_>) -> Option<fmt::Result> {
        Some(write!(f, "{}{path} of {}", ShortName::of::<A>(), self.0))
    }
}

/// Tells the game's changes to assets from ours. An asset has no tick of its own, so this counts `Modified` messages.
#[derive(Resource)]
struct Edits<A: Asset> {
    cursor: MessageCursor<AssetEvent<A>>,
    /// How many messages the next batch will have from us.
    ours: HashMap<AssetId<A>, u32>,
    /// Those that had more in the last.
    theirs: HashSet<AssetId<A>>,
}

impl<A: Asset> Edits<A> {
    /// Whether a write must be told of. Writing the same value again must be, if the game has changed the asset since.
    fn is_change(world: &mut World, asset: AssetId<A>, touch: Touch) -> bool {
        let new = || Self { cursor: MessageCursor::default(), ours: HashMap::new(), theirs: HashSet::new() };
        let mut cursor = std::mem::take(&mut world.get_resource_or_insert_with(new).cursor);
        let messages = world.get_resource::<Messages<AssetEvent<A>>>();
        let has_missed = messages.is_some_and(|messages| cursor.missed_messages(messages) > 0);
        let batch: Vec<_> = messages.map(|messages| cursor.read(messages).copied().collect()).unwrap_or_default();
        let edits = world.resource_mut::<Self>().into_inner();
        edits.cursor = cursor;
        if has_missed || !batch.is_empty() {
            edits.count(&batch);
        }
        let is_change = edits.theirs.remove(&asset) || touch == Touch::Change;
        if is_change {
            *edits.ours.entry(asset).or_default() += 1;
        }
        is_change
    }

    fn count(&mut self, batch: &[AssetEvent<A>]) {
        self.theirs.clear();
        for event in batch {
            let AssetEvent::Modified { id } = *event else { continue };
            match self.ours.get_mut(&id) {
                Some(left @ 1..) => *left -= 1,
                _ => _ = self.theirs.insert(id),
            }
        }
        self.ours.clear();
    }
}

key_traits!(InAsset[Asset], |this| this.0);

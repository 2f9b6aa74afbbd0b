//! Tweens on entities in save files.

use bevy_ecs::prelude::*;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twixt::{Registry, prop};

use crate::owners::Alive;
use crate::signals::{announce, despawn, notify};
use crate::{InComponent, InResource};

/// A [`Registry`] that knows `owned_by(entity)` as the owner `"entity"`, and `then_despawn` as the callback `"despawn"`.
/// It knows what triggers `AnimEnded` too.
///
/// Add your components with any entity as the example: `.prop("x", component!(Entity::PLACEHOLDER, Transform.translation.x))`.
pub fn registry() -> Registry<World> {
    Registry::new()
        .owner("entity", prop!(() in Alive(Entity::PLACEHOLDER)))
        .callback_with("despawn", despawn)
        .callback("twixt.notify", notify)
        .callback("twixt.announce", announce)
}

fn read_entity<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
    Entity::try_from_bits(u64::deserialize(deserializer)?).ok_or_else(|| Error::custom("that number is no entity"))
}

impl<C> Serialize for InComponent<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.to_bits())
    }
}

impl<'de, C> Deserialize<'de> for InComponent<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_entity(deserializer).map(Self::new)
    }
}

impl Serialize for Alive {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.to_bits())
    }
}

impl<'de> Deserialize<'de> for Alive {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_entity(deserializer).map(Self)
    }
}

/// An empty list, which every format can hold.
impl<R> Serialize for InResource<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [0_u8; 0].serialize(serializer)
    }
}

impl<'de, R> Deserialize<'de> for InResource<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[IgnoredAny; 0]>::deserialize(deserializer).map(|_| Self::new())
    }
}

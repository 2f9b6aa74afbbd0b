//! Giving entities their new ids, after a rollback or a load.

use std::alloc::Layout;
use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use twixt::host::{self, Held};
use twixt::{AnimId, Span};

use crate::Tweens;
use crate::systems::Runner;

pub type Mapper = fn(&mut dyn Any, &mut dyn EntityMapper);

/// For a `T`, and for the `Option<T>` that a script has from a system.
pub fn mappers<T: MapEntities + 'static>() -> [(TypeId, Mapper); 2] {
    [mapper::<T>(), mapper::<Option<T>>()]
}

fn mapper<T: MapEntities + 'static>() -> (TypeId, Mapper) {
    (TypeId::of::<T>(), |value, mut map| value.downcast_mut::<T>().into_iter().for_each(|it| it.map_entities(&mut map)))
}

/// How to map each type that is known to hold entities, or known to hold none.
#[derive(Debug)]
pub struct Mappers {
    known: BTreeMap<TypeId, Mapper>,
    /// The other types that have been named in the log.
    refused: Mutex<BTreeSet<&'static str>>,
}

impl Default for Mappers {
    fn default() -> Self {
        Self::with([])
    }
}

macro_rules! type_ids {
    ($($type:ty),*) => { [$(TypeId::of::<$type>(), TypeId::of::<Option<$type>>()),*] };
}

impl Mappers {
    pub fn with(more: impl IntoIterator<Item = (TypeId, Mapper)>) -> Self {
        let plain = type_ids!(u64, i64, usize, isize, f64, &str, String, Span, AnimId, std::time::Duration);
        let plain = plain.map(|id| (id, (|_, _| {}) as Mapper));
        let usual = [mappers::<Entity>(), mappers::<Option<Entity>>(), mappers::<Vec<Entity>>()].into_iter().flatten();
        Self { known: plain.into_iter().chain(usual).chain(more).collect(), refused: Mutex::default() }
    }

    fn map(&self, held: Held<'_>, mapper: &mut dyn EntityMapper) {
        match (self.known.get(&(*held.value).type_id()), held.value.downcast_ref::<Runner>()) {
            (Some(map), _) => map(held.value, mapper),
            (None, Some(runner)) => self.refuse(runner.name, runner.layout),
            (None, None) => self.refuse(held.type_name, held.layout),
        }
    }

    fn refuse(&self, name: &'static str, layout: Layout) {
        let may_hold_entity = layout.size() >= size_of::<Entity>() && layout.align() >= align_of::<Entity>();
        if may_hold_entity && self.refused.lock().unwrap_or_else(PoisonError::into_inner).insert(name) {
            log::error!(
                "`Tweens` cannot map the entities in `{name}`, so if it holds one, that keeps its old id. Give a type to \
                 `TwixtPlugin::maps`. Give a closure its entity as data, with `call_with` or its kin, and do not capture it."
            );
        }
    }
}

/// Maps the entities in properties and owners, and each `Entity`, `Option<Entity>` or `Vec<Entity>` that is a key, a
/// value, a callback's data or a script's answer. [`TwixtPlugin::maps`](crate::TwixtPlugin::maps) adds types to those.
///
/// Any other type that has room for an entity is named in the log as an error, once.
impl MapEntities for Tweens {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let mappers = self.mappers.clone();
        host::map_ids(self, |held| mappers.map(held, mapper));
    }
}

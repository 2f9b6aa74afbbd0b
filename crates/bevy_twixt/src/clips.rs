//! Clip files as assets.

use std::error::Error;
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_asset::io::Reader;
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use twixt::{Anim, Clip, ClipError, Registry};

use crate::{Animate, TwixtSystems};

/// A [`Clip`] from a `.clip.json` or `.clip.ron` file, for [`Animate::clip`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ClipAsset(pub Clip);

/// Loads clip files, and plays them again when they change. Add it after Bevy's `AssetPlugin`.
///
/// A file with a mistake fails to load, which Bevy logs, and so the last good clip stays.
#[derive(Clone, Debug)]
pub struct ClipPlugin(Names);

#[derive(Resource, TypePath, Clone, Debug)]
struct Names(Arc<Registry<World>>);

impl ClipPlugin {
    /// `registry` names what clips may use. A component's property is on the entity that plays the clip, and a
    /// callback whose data is an `Entity` is given that one.
    #[must_use]
    pub fn new(registry: Registry<World>) -> Self {
        Self(Names(Arc::new(registry)))
    }
}

impl Names {
    fn build(&self, clip: &Clip, entity: Entity) -> Result<Anim<World>, ClipError> {
        self.0.build_with(clip, entity.to_bits(), entity)
    }
}

impl Plugin for ClipPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<ClipAsset>().register_asset_loader(self.0.clone()).insert_resource(self.0.clone());
        app.add_systems(Update, replay.before(TwixtSystems));
    }
}

impl AssetLoader for Names {
    type Asset = ClipAsset;
    type Settings = ();
    type Error = Box<dyn Error + Send + Sync>;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ClipAsset, Self::Error> {
        let mut text = String::new();
        reader.read_to_string(&mut text).await?;
        let text = text.trim_start_matches('\u{feff}');
        let is_ron = context.path().path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        let clip = if is_ron { ron::from_str(text)? } else { serde_json::from_str(text)? };
        self.build(&clip, Entity::PLACEHOLDER).map(drop)?;
        Ok(ClipAsset(clip))
    }

    fn extensions(&self) -> &[&str] {
        &["clip.json", "clip.ron"]
    }
}

/// `None` until it has loaded.
pub fn build(world: &World, clip: &Handle<ClipAsset>, entity: Entity) -> Option<Anim<World>> {
    let built = world.get_resource::<Names>()?.build(&world.get_resource::<Assets<ClipAsset>>()?.get(clip)?.0, entity);
    built.inspect_err(|error| log::error!("the clip of {entity} cannot be played: {error}")).ok()
}

fn replay(
    mut events: MessageReader<AssetEvent<ClipAsset>>,
    players: Query<(Entity, &Animate), Allow<Disabled>>,
    mut commands: Commands,
) {
    for event in events.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else { continue };
        let is_due = |animate: &Animate| event.is_modified(id) || animate.id() == twixt::AnimId::default();
        for (entity, animate) in &players {
            if animate.clip == Some(id) && is_due(animate) {
                commands.queue(move |world: &mut World| crate::animate::play(world, entity));
            }
        }
    }
}

//! A game under bevy_ggrs's sync test, whose entities are despawned and come back in each rollback.

#[path = "../tests/support/mod.rs"]
mod support;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use bevy_twixt::prelude::*;
use support::*;

type Match = GgrsConfig<u8, usize>;

#[derive(Resource, Clone, Default, Hash)]
struct Score(u64);

#[derive(Resource, Default)]
struct Mismatches(u32);

fn score(world: &mut World, cx: &mut Cx<World>) {
    let mut score = world.resource_mut::<Score>();
    score.0 =
        score.0.wrapping_mul(31).wrapping_add(cx.now().as_flicks() as u64 + cx.ending().map_or(9, |it| it as u64));
}

async fn ghost(s: Script<World>) {
    let ghost = s.call(|world, _| world.spawn((Level(0.0), Rollback)).id()).await;
    s.play(component!(ghost, Level.0).to(5.0, millis(90))).await;
    s.play(component!(ghost, Level.0).to(1.0, millis(40)).then_despawn(ghost).on_end(score)).await;
}

fn play(
    frame: Res<RollbackFrameCount>,
    levels: Query<(Entity, &Level)>,
    mut commands: Commands,
    mut tweens: ResMut<Tweens>,
) {
    if frame.0 % 5 == 0 {
        let foe = commands.spawn((Level(0.0), Rollback)).id();
        tweens.play(component!(foe, Level.0).to(90.0, millis(170)).on_end(score).then_despawn(foe));
        tweens.timer(millis(45)).owned_by(foe).start(score);
    }
    if frame.0 % 13 == 0 {
        tweens.run(ghost);
    }
    // This must take over from a tween that was played before the entity last came back.
    if let Some((foe, _)) = levels.iter().find(|(_, level)| (75.0..80.0).contains(&level.0)) {
        tweens.play(component!(foe, Level.0).to(0.0, secs(1.0)));
    }
}

/// Gives how many frames differed, and the score.
fn sync_test(maps_entities: bool) -> (u32, u64) {
    let session = SessionBuilder::<Match>::new().with_num_players(1).unwrap().with_check_distance(7);
    let session = session.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap();
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, GgrsPlugin::<Match>::default(), TwixtPlugin::in_schedule(GgrsSchedule)))
        .insert_resource(Session::SyncTest(session))
        .init_resource::<Score>()
        .init_resource::<Mismatches>()
        .rollback_resource_with_clone::<Tweens>()
        .rollback_resource_with_clone::<Score>()
        .rollback_component_with_copy::<Level>()
        .checksum_resource_with_hash::<Score>()
        .checksum_component::<Level>(|level| level.0.to_bits().into())
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Match>([(0, 0)].into()))
        })
        .add_systems(GgrsSchedule, play.before(TwixtSystems))
        .add_observer(|_: On<SyncTestMismatch>, mut count: ResMut<Mismatches>| count.0 += 1);
    if maps_entities {
        app.update_resource_with_map_entities::<Tweens>();
    }
    (0..300).for_each(|_| _ = step(&mut app, 17));
    (app.world().resource::<Mismatches>().0, app.world().resource::<Score>().0)
}

#[test]
fn rolling_back_every_frame_changes_nothing() {
    assert!(matches!(sync_test(true), (0, 1..)));
}

#[test]
fn the_session_notices_entities_that_are_not_mapped() {
    assert!(sync_test(false).0 > 0);
}

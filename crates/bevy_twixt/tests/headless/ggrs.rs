//! Games under bevy_ggrs's sync test, whose entities are despawned and come back in each rollback.

use bevy_app::prelude::*;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackDespawnCommandExtension, RollbackFrameCount};
use bevy_twixt::prelude::*;
use bevy_twixt::twixt::call_with;

use crate::support::*;

type Match = GgrsConfig<u8, usize>;

#[derive(Resource, Clone, Default, Hash)]
struct Score(u64);

/// Each foe's heat, and the one that is aimed at.
#[derive(Resource, Clone, Default)]
struct Board {
    heat: EntityHashMap<f32>,
    aim: Option<Entity>,
}

impl MapEntities for Board {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        self.heat = self.heat.drain().map(|(foe, heat)| (mapper.get_mapped(foe), heat)).collect();
        self.aim.map_entities(mapper);
    }
}

#[derive(Resource, Default)]
struct Mismatches(u32);

#[derive(EntityEvent, Clone, MapEntities)]
struct Landed(#[entities] Entity);

#[derive(Message, Clone, MapEntities)]
struct Hit(#[entities] Entity);

fn add(world: &mut World, number: u64) {
    let now = world.resource::<Tweens>().now().as_flicks() as u64;
    let mut score = world.resource_mut::<Score>();
    score.0 = score.0.wrapping_mul(31).wrapping_add(now + number);
}

fn score(world: &mut World, cx: &mut Cx<World>) {
    add(world, cx.ending().map_or(9, |it| it as u64));
}

fn score_level(world: &mut World, foe: Option<Entity>) {
    add(world, foe.and_then(|foe| world.get::<Level>(foe)).map_or(1, |level| level.0.to_bits().into()));
}

fn plugin() -> TwixtPlugin {
    TwixtPlugin::in_schedule(GgrsSchedule).rolls_back::<Rollback>().maps::<Landed>().maps::<Hit>()
}

/// `play` runs on every fifth frame.
fn game<M>(plugin: TwixtPlugin, play: impl IntoScheduleConfigs<ScheduleSystem, M>) -> App {
    let hear = |mut hits: ResMut<Messages<Hit>>, mut commands: Commands| {
        hits.drain().for_each(|hit| commands.queue(move |world: &mut World| score_level(world, Some(hit.0))));
    };
    let hear_of = |commands: &mut Commands, foe| commands.queue(move |world: &mut World| score_level(world, Some(foe)));
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, GgrsPlugin::<Match>::default(), plugin))
        .init_resource::<Score>()
        .init_resource::<Board>()
        .init_resource::<Mismatches>()
        .add_message::<Hit>()
        .rollback_resource_with_clone::<Tweens>()
        .rollback_resource_with_clone::<Score>()
        .rollback_resource_with_clone::<Board>()
        .update_resource_with_map_entities::<Board>()
        .rollback_component_with_copy::<Level>()
        .rollback_component_with_clone::<Animate>()
        .checksum_resource_with_hash::<Score>()
        .checksum_resource::<Board>(|board| board.heat.values().map(|heat| u64::from(heat.to_bits())).sum())
        .checksum_component::<Level>(|level| level.0.to_bits().into())
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Match>([(0, 0)].into()))
        })
        .add_systems(GgrsSchedule, play.run_if(|frame: Res<RollbackFrameCount>| frame.0 % 5 == 0).before(TwixtSystems))
        .add_systems(GgrsSchedule, hear.after(TwixtSystems))
        .add_observer(move |landed: On<Landed>, mut commands: Commands| hear_of(&mut commands, landed.0))
        .add_observer(move |ended: On<AnimEnded>, mut commands: Commands| {
            let is_lost = ended.status == Status::TargetLost;
            hear_of(&mut commands, if is_lost { Entity::PLACEHOLDER } else { ended.entity });
        })
        .add_observer(|_: On<SyncTestMismatch>, mut count: ResMut<Mismatches>| count.0 += 1);
    app
}

/// Gives how many frames differed, and the score.
fn run(app: &mut App, distance: usize) -> (u32, u64) {
    let session = SessionBuilder::<Match>::new().with_num_players(1).unwrap().with_check_distance(distance);
    let session = session.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap();
    app.insert_resource(Session::SyncTest(session));
    (0..200).for_each(|_| _ = step(app, 17));
    (app.world().resource::<Mismatches>().0, app.world().resource::<Score>().0)
}

/// Rolling back on every frame must end with the score that never rolling back does.
#[track_caller]
fn assert_in_step<M>(play: impl IntoScheduleConfigs<ScheduleSystem, M> + Clone) {
    logged();
    let [straight, rolled] = [0, 7]
        .map(|distance| run(game(plugin(), play.clone()).update_resource_with_map_entities::<Tweens>(), distance));
    assert_eq!((rolled, logged()), (straight, vec![]));
    assert!(matches!(rolled, (0, 1..)));
}

fn foe(commands: &mut Commands) -> Entity {
    commands.spawn((Level(0.0), Rollback)).id()
}

fn fall(foe: Entity) -> Anim<World> {
    component!(foe, Level.0).to(90.0, millis(170)).into()
}

async fn ghost(s: Script<World>) {
    s.run(|levels: Query<&Level>| levels.count()).await;
    let ghost = s.run(|mut commands: Commands| vec![foe(&mut commands)]).await.unwrap()[0];
    s.play(component!(ghost, Level.0).to(5.0, millis(90))).await;
    s.play(component!(ghost, Level.0).to(1.0, millis(40)).then_despawn(ghost).on_end(score)).await;
}

fn tweens_timers_and_scripts(levels: Query<(Entity, &Level)>, mut commands: Commands, mut tweens: ResMut<Tweens>) {
    let foe = foe(&mut commands);
    tweens.play(fall(foe).on_end(score).then_despawn(foe));
    tweens.play(component!(foe, Level.0).shake(3.0, millis(120)));
    tweens.timer(millis(45)).owned_by(foe).start(score);
    tweens.run(ghost);
    // This must take over from a tween that was played before the entity last came back.
    if let Some((foe, _)) = levels.iter().find(|(_, level)| level.0 > 80.0) {
        tweens.play(component!(foe, Level.0).to(0.0, secs(1.0)));
    }
}

fn events_and_messages(mut commands: Commands) {
    let foe = foe(&mut commands);
    commands.play(fall(foe).trigger(Landed(foe)).then_write(Hit(foe)).then(wait(millis(40))).then_despawn(foe));
}

#[test]
fn tweens_timers_and_scripts_stay_in_step() {
    assert_in_step(tweens_timers_and_scripts);
}

#[test]
fn the_session_notices_entities_that_are_not_mapped() {
    assert!(run(&mut game(plugin(), tweens_timers_and_scripts), 7).0 > 0);
}

#[test]
fn events_and_messages_stay_in_step() {
    assert_in_step(events_and_messages);
}

#[test]
fn an_event_that_cannot_be_mapped_is_named() {
    logged();
    let mut app = game(TwixtPlugin::in_schedule(GgrsSchedule).maps::<Hit>(), events_and_messages);
    run(app.update_resource_with_map_entities::<Tweens>(), 7);
    assert!(matches!(&logged()[..], [error] if error.contains("`headless::ggrs::Landed`")));
}

#[test]
fn entities_in_keys_values_and_data_stay_in_step() {
    assert_in_step(|mut commands: Commands, mut board: ResMut<Board>| {
        let foe = foe(&mut commands);
        board.heat.insert(foe, 0.0);
        let get = |world: &World, foe| world.get::<Level>(foe).map(|level| level.0);
        let level =
            Prop::keyed_get_set("level", foe, get, |world, foe, to| _ = world.entity_mut(foe).insert(Level(to)));
        let steps = all((resource!(Board.heat[&foe]).to(5.0, millis(150)), level.to(7.0, millis(150))))
            .then(resource!(Board.aim).set(Some(foe)))
            .then_call(|world, _| score_level(world, world.resource::<Board>().aim))
            .then(call_with(Some(foe), |world, _, foe| score_level(world, *foe)));
        commands.play(steps.then_despawn(foe));
    });
}

#[test]
fn animate_stays_in_step_as_it_is_added_copied_removed_and_despawned() {
    assert_in_step(|old: Query<(Entity, &Level, Has<Animate>)>, mut commands: Commands| {
        for (foe, level, is_animated) in &old {
            match level.0 {
                _ if !is_animated => commands.entity(foe).despawn(),
                50.0.. => _ = commands.entity(foe).remove::<Animate>(),
                _ => {}
            }
        }
        commands.spawn((Level(0.0), Rollback, Animate::new(|foe| fall(foe).then_despawn(foe).delay(millis(50)))));
        let done = commands
            .spawn((Level(0.0), Rollback, Animate::new(|foe| component!(foe, Level.0).by(1.0, millis(20)))))
            .id();
        commands.entity(done).play(|foe| wait(millis(100)).then_despawn(foe));
    });
}

#[test]
fn despawn_rollback_counts_as_a_despawn() {
    assert_in_step(|old: Query<(Entity, &Level)>, mut commands: Commands, mut tweens: ResMut<Tweens>| {
        old.iter().for_each(|(foe, _)| commands.entity(foe).despawn_rollback());
        let foe = foe(&mut commands);
        tweens.timer(millis(30)).owned_by(foe).start(score);
        tweens.play(fall(foe).on_end(score));
        commands.entity(foe).play(|_| wait(secs(9.0)));
    });
}

#[test]
fn a_second_plugin_runs_looks_beside_the_rollback() {
    let mut app = game(plugin(), tweens_timers_and_scripts);
    app.add_plugins(TwixtPlugin::default()).update_resource_with_map_entities::<Tweens>();

    #[derive(Component)]
    struct Menu([f32; 2]);
    let slide = |menu, index: usize| component!(menu, Menu.0[index]).to(4096.0, millis(4096));
    let menu = app.world_mut().spawn((Menu([0.0; 2]), Animate::new(move |menu| slide(menu, 0)))).id();
    app.world_mut().resource_mut::<Looks>().play(slide(menu, 1));
    let lift = app
        .world_mut()
        .spawn((Level(0.0), Animate::new(|lift| component!(lift, Level.0).to(9.0, secs(9.0)))))
        .insert(Rollback)
        .id();
    step(&mut app, 0);
    assert_eq!((step(&mut app, 16).get::<Menu>(menu).unwrap().0, level(app.world(), lift)), ([16.0; 2], 0.0));

    assert!(matches!(run(&mut app, 7), (0, 1..)) && level(app.world(), lift) > 3.0);
    assert_eq!(app.world().get::<Menu>(menu).unwrap().0, [16.0 + 200.0 * 17.0; 2]);
    assert_eq!(app.world().resource::<Looks>().len(), 2);
    let id = app.world().get::<Animate>(menu).unwrap().id();
    assert_eq!(tweens(&mut app).status(id), Status::Gone);
}

//! A plugin for a toy engine, written with nothing but `twixt::host`.

use twixt::Handle;
use twixt::host::{self, Host, Kind, OwnerKind, Step};
use twixt::prelude::*;

struct World {
    anim: Animator<World>,
    heights: Vec<Option<f32>>,
    endings: Vec<(Option<Entity>, Status)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Entity(usize);

impl Handle for Entity {
    type World = World;
    type Target = f32;

    fn write<R>(self, world: &mut World, change: impl FnOnce(&mut f32) -> R) -> Option<R> {
        world.heights.get_mut(self.0)?.as_mut().map(change)
    }

    fn owner_kind(&self) -> OwnerKind {
        OwnerKind::Reported
    }
}

const HOST: Host<World> = Host::new(|world| Some(&mut world.anim));

fn world() -> World {
    World { anim: host::animator(), heights: vec![Some(0.0)], endings: Vec::new() }
}

/// One unit in each millisecond.
fn rise(entity: usize) -> Anim<World> {
    prop!(f32 in Entity(entity)).by(1024.0, millis(1024)).into()
}

fn hear(world: &mut World, cx: &mut Cx<'_, World>) {
    world.endings.push((host::owner_of(cx, cx.id()), cx.ending().unwrap()));
}

fn step(world: &mut World, kind: Kind, ms: u32) -> Vec<Option<f32>> {
    assert!(HOST.update(world, Step::new(kind, millis(ms.into()))).is_clean());
    world.heights.clone()
}

#[test]
fn what_is_played_moves_in_a_tick_and_begins_at_the_end_of_a_frame() {
    for (kind, first) in [(Kind::Tick, 256.0), (Kind::Rollback, 256.0), (Kind::Frame, 0.0)] {
        let mut world = world();
        world.anim.play(rise(0));
        assert_eq!(step(&mut world, kind, 256), [Some(first)], "{kind:?}");
        assert_eq!(step(&mut world, kind, 16), [Some(first + 16.0)], "{kind:?}");
    }
}

#[test]
fn a_catch_up_shows_the_start_of_what_is_new_and_writes_nothing_else() {
    let mut world = world();
    world.anim.play(rise(0));
    step(&mut world, Kind::Tick, 16);
    world.heights = vec![Some(-1.0), Some(0.0)];
    world.anim.play(prop!(f32 in Entity(1)).from_to(5.0, 9.0, secs(1.0)));
    assert!(host::has_requests(&world.anim));
    assert_eq!(step(&mut world, Kind::CatchUp, 0), [Some(-1.0), Some(5.0)]);
    assert!(!host::has_requests(&world.anim));
}

#[test]
fn each_clock_moves_by_its_own_length() {
    let mut world = world();
    world.heights = vec![Some(0.0); 3];
    for (entity, clock) in [Clock::ROOT, Clock::MAIN, host::FRAME].into_iter().enumerate() {
        world.anim.play(rise(entity).clock(clock));
    }
    let mut step = Step::new(Kind::Tick, millis(64));
    (step.main, step.frame) = (Some(millis(16)), None);
    HOST.update(&mut world, step);
    assert_eq!(world.heights, [Some(64.0), Some(16.0), Some(0.0)]);
}

#[test]
fn a_target_has_one_step_in_which_to_spawn_except_in_a_rollback() {
    for (kind, wait, height) in [(Kind::Tick, 1, 8.0 + 16.0), (Kind::Tick, 2, 0.0), (Kind::Rollback, 1, 0.0)] {
        let mut world = world();
        world.anim.play(rise(1));
        (0..wait).for_each(|_| _ = step(&mut world, kind, 8));
        world.heights.push(Some(0.0));
        assert_eq!(step(&mut world, kind, 16)[1], Some(height), "{kind:?} after {wait}");
        assert_eq!(world.anim.len(), usize::from(height > 0.0));
    }
}

#[test]
fn a_reported_owner_ends_what_it_owns_when_the_plugin_says_so() {
    let mut world = world();
    world.heights.push(Some(0.0));
    world.anim.play(rise(0).owned_by(Entity(1)).keep().on_end(hear));
    step(&mut world, Kind::Tick, 16);
    world.heights[1] = None;
    host::disown(&mut world.anim, Entity(1));
    assert_eq!(step(&mut world, Kind::Tick, 16), [Some(16.0), None]);
    assert_eq!((world.endings, world.anim.inspect().count()), (vec![(Some(Entity(1)), Status::TargetLost)], 0));
}

#[test]
fn a_shake_is_only_on_between_shake_and_unshake() {
    let (mut world, mut plain, mut offset) = (world(), Animator::new(), 0.0_f32);
    world.anim.play(prop!(f32 in Entity(0)).punch(8.0, secs(1.0)));
    plain.play(prop!(f32).punch(8.0, secs(1.0)));
    for frame in 1..=10 {
        let lifted = HOST.unshake(&mut world);
        world.heights[0] = world.heights[0].map(|height| height + 1.0);
        assert_eq!(step(&mut world, Kind::Tick, 16), [Some(frame as f32)]);
        HOST.shake(&mut world, lifted);
        plain.update(&mut offset, millis(16));
        assert!(offset.abs() > 0.01 && (world.heights[0].unwrap() - frame as f32 - offset).abs() < 1e-5);
    }
}

#[test]
fn mapped_ids_move_targets_owners_and_data() {
    let mut world = world();
    let note = |world: &mut World, _: &mut Cx<'_, World>, entity: &mut Entity| {
        world.endings.push((Some(*entity), Status::Completed));
    };
    world.anim.play(rise(0).owned_by(Entity(0)).on_complete_with(Entity(0), note).on_end(hear));
    step(&mut world, Kind::Tick, 24);
    world.heights.insert(0, None);
    host::map_ids(&mut world.anim, |held| held.value.downcast_mut().into_iter().for_each(|Entity(id)| *id += 1));
    assert_eq!(step(&mut world, Kind::Tick, 1000), [None, Some(1024.0)]);
    assert_eq!(world.endings, [(Some(Entity(1)), Status::Completed); 2]);
}

#[test]
fn the_animator_refuses_a_value_closure_and_reports_it() {
    let mut world = world();
    world.anim.play(tween_value(0.0, 1.0, secs(1.0), |world: &mut World, _: f32| {
        assert!(host::is_busy(&world.anim));
        world.anim.play(rise(0));
    }));
    assert!(HOST.update(&mut world, Step::new(Kind::Tick, millis(16))).refused > 0);
    assert_eq!((host::is_busy(&world.anim), world.anim.len()), (false, 1));
}

//! Turns Bevy's clocks into steps. `Clock::ROOT` is real time, `Clock::MAIN` is virtual or fixed time, and
//! `Tweens::FRAME` is virtual time.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};
use twixt::Span;
use twixt::host::{Kind, Step};

/// A fixed tick is played as a short burst of real time at this speed, so that menus on real time barely notice it.
/// Whole milliseconds and all of twixt's frame rates divide by it.
const BURST: i64 = 100;
/// The fastest that a clock can run.
const FASTEST: i64 = 10_000;

/// The time that has passed on Bevy's clocks, and has not been played.
#[derive(Resource, Default)]
pub struct Ledger {
    /// What real and virtual time last read. A delta would miss what `advance_by` has added.
    seen: Option<[Duration; 2]>,
    /// It is negative when bursts have used it ahead of its frame.
    real: Span,
    game: Span,
}

impl Ledger {
    /// Comes at the start of a frame. What the last did not play, because of a run condition, is dropped.
    pub fn open(world: &mut World) {
        let mut ledger = world.resource_mut::<Self>();
        (ledger.real, ledger.game) = (ledger.real.min(Span::ZERO), Span::ZERO);
        Self::read(world);
    }

    fn read(world: &mut World) -> Mut<'_, Self> {
        let (real, game) = (world.resource::<Time<Real>>(), world.resource::<Time<Virtual>>());
        let now = [real.elapsed(), game.elapsed()];
        let before = [now[0].saturating_sub(real.delta()), now[1].saturating_sub(game.delta())];
        let mut ledger = world.resource_mut::<Self>();
        let seen = ledger.seen.replace(now).unwrap_or(before);
        ledger.real += now[0].saturating_sub(seen[0]).into();
        ledger.game += now[1].saturating_sub(seen[1]).into();
        ledger
    }

    /// All that is left of this frame.
    pub fn frame(world: &mut World) -> Step {
        let mut ledger = Self::read(world);
        let game = std::mem::take(&mut ledger.game);
        let real = ledger.real.max((game + Span::from_flicks(FASTEST - 1)) / FASTEST);
        ledger.real -= real;
        by_virtual_time(world, Kind::Frame, real, game)
    }

    /// One fixed tick.
    pub fn tick(world: &mut World) -> Step {
        let tick = Span::from(world.resource::<Time<Fixed>>().delta());
        let speed = world.resource::<Time<Virtual>>().effective_speed_f64().ceil() as i64;
        let mut step = Step::new(Kind::Tick, tick / if speed > BURST { FASTEST } else { BURST });
        (step.main, step.frame) = (Some(tick), None);
        world.resource_mut::<Self>().real -= step.real;
        step
    }
}

/// A step that takes no time.
pub fn instant(world: &World, kind: Kind) -> Step {
    by_virtual_time(world, kind, Span::ZERO, Span::ZERO)
}

/// A step of the `Time` that the running schedule has. A schedule that has set none goes by Bevy's clocks.
pub fn own(world: &World) -> Step {
    let (own, game) = (world.resource::<Time>(), world.resource::<Time<Virtual>>());
    if (own.elapsed(), own.delta()) == (game.elapsed(), game.delta()) {
        by_virtual_time(world, Kind::Rollback, world.resource::<Time<Real>>().delta().into(), game.delta().into())
    } else {
        Step::new(Kind::Rollback, own.delta().into())
    }
}

fn by_virtual_time(world: &World, kind: Kind, real: Span, game: Span) -> Step {
    let (time, mut step) = (world.resource::<Time<Virtual>>(), Step::new(kind, real));
    let game = (game > Span::ZERO || time.effective_speed_f64() > 0.0).then_some(game);
    (step.main, step.frame, step.is_stall) = (game, game, real > time.max_delta().into());
    step
}

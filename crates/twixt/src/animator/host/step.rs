//! One update's time, and what kind of update it is.

use crate::animator::engine::{Engine, Manner, World};
use crate::time::Speed;
use crate::{AnimId, Clock, Span};

/// What an update is for.
///
/// Except in a `Rollback`, an animation whose target or owner is missing at its start waits, because an engine may be
/// yet to spawn that. It then makes up the time, or gives up in the second update that takes any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The step had passed before the game's code ran. So what that has played or restarted begins at the step's end,
    /// and shows its start however long the frame was.
    Frame,
    /// The game's code is simulating the step, so what it has played moves in it.
    Tick,
    /// A tick that may be played again, and must then give the same. It looks for every owner, reported or not.
    Rollback,
    /// It only begins what has been asked for since the last update, and does nothing if nothing has.
    CatchUp,
}

/// What [`Host::update`](super::Host::update) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it is for.
    pub kind: Kind,
    /// How far [`Clock::ROOT`] moves.
    pub real: Span,
    /// How far [`Clock::MAIN`] moves, before any speed that the game gives it. That is at most 10,000 times `real`.
    /// With `None` it stands still, and so nothing on it begins.
    pub main: Option<Span>,
    /// The same for [`FRAME`](super::FRAME).
    pub frame: Option<Span>,
    /// The game has stood still, so a timer that is on neither of those clocks fires only once.
    pub is_stall: bool,
}

impl Step {
    /// One in which every clock moves by `length`.
    #[must_use]
    pub const fn new(kind: Kind, length: Span) -> Self {
        Self { kind, real: length, main: Some(length), frame: Some(length), is_stall: false }
    }
}

impl Engine {
    /// Readies the next update to be that step, and gives its length.
    pub(super) fn begin_step(&mut self, world: World<'_>, step: Step) -> Span {
        let Step { kind, real, main, frame, is_stall } = step;
        if self.is_in_callback() {
            return real;
        }
        self.recover();
        let is_stale = core::mem::take(&mut self.host.has_driven_speed);
        for (clock, span) in [(Clock::MAIN, main), (Clock::FRAME, frame)] {
            let drive = span.map_or(Speed::STILL, |span| Speed::covering(span.step(), real.step()));
            self.change_clock(clock, &|setting| {
                setting.drive = drive;
                setting.speed = if is_stale && clock == Clock::MAIN { Speed::NORMAL } else { setting.speed };
            });
        }
        if !core::mem::replace(&mut self.host.knows_owners, true) || kind == Kind::Rollback {
            self.look_for_all_owners(world);
        }
        if kind == Kind::Frame && real > Span::ZERO {
            self.hold_new();
        }
        let patient_until = if kind == Kind::Rollback { AnimId::default() } else { self.animations.last_id };
        let (is_instant, is_brief) = (real == Span::ZERO, kind == Kind::CatchUp);
        self.host.manner = Manner { patient_until, is_instant, is_stall, is_brief, leaves_shakes: true };
        real
    }
}

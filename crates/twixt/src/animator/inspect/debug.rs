//! One line for each animation.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use crate::animator::engine::Engine;
use crate::animator::stores::{Animation, Flags, Id, Layer, Leg, LegFlags};
use crate::{AnimKind, Animator};

/// How many of a timeline's moving properties are named.
const MOST_PATHS: usize = 8;

/// Lists each animation in the order of `play`: `#3 .ball.x 40% Running on MAIN`.
impl<W> Debug for Animator<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.engine.get().describe_all(f)
    }
}

impl Engine {
    fn describe_all(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Animator at {} ", self.now())?;
        f.debug_list().entries(self.listed().into_iter().map(|it| fmt::from_fn(move |f| self.describe(f, it)))).finish()
    }

    fn describe(&self, f: &mut Formatter<'_>, animation: Id<Animation>) -> fmt::Result {
        let it = &self.animations[animation];
        write!(f, "{:?} ", it.id)?;
        self.describe_legs(f, animation)?;
        let (percent, clock) =
            ((self.progress(animation).unwrap_or(0.0) * 100.0 + 0.5) as u8, self.clocks.handle(it.clock));
        let reversed = if it.is(Flags::BACKWARD) { " in reverse" } else { "" };
        let frozen =
            if self.clocks.find(clock).is_some_and(|clock| self.clocks.is_frozen(clock)) { " (paused)" } else { "" };
        write!(f, " {percent}% {:?}{reversed} on {clock:?}{frozen}{}", it.status(), self.job(animation))?;
        self.waiting(animation).map_or(Ok(()), |waiting| write!(f, ", {waiting}"))
    }

    fn describe_leg(&self, f: &mut Formatter<'_>, leg: Id<Leg>) -> fmt::Result {
        let what = match self.tables.sort(leg).layer {
            Layer::Holds => "",
            Layer::Adds => "change of ",
            Layer::Shakes => "shake of ",
        };
        write!(f, "{what}{}", self.path(leg))
    }

    fn describe_legs(&self, f: &mut Formatter<'_>, animation: Id<Animation>) -> fmt::Result {
        match (self.kind(animation), self.animations[animation].ring.leg) {
            (_, Some(leg)) => return self.describe_leg(f, leg),
            (AnimKind::Script, _) => {
                f.write_str("script(")?;
                let awaited = self.awaited(animation).into_iter().filter_map(|id| self.animations.find(id));
                for (count, awaited) in awaited.take(MOST_PATHS).enumerate() {
                    f.write_str(if count > 0 { ", " } else { "" })?;
                    self.describe_legs(f, awaited)?;
                }
            }
            (AnimKind::Timeline, _) => {
                let legs = self.legs_as_written(animation).into_iter().map(|(leg, _)| leg);
                let (moving, others): (Vec<_>, Vec<_>) = legs
                    .filter(|&leg| self.tables[leg].loss().is_none())
                    .partition(|&leg| self.tables[leg].is(LegFlags::INSIDE));
                let later: Vec<_> = others.into_iter().filter(|&leg| moving.is_empty() && self.is_ahead(leg)).collect();
                f.write_str(if later.is_empty() { "timeline(" } else { "timeline(later " })?;
                for (count, leg) in moving.into_iter().chain(later).take(MOST_PATHS + 1).enumerate() {
                    f.write_str(if count > 0 { ", " } else { "" })?;
                    if count < MOST_PATHS { self.describe_leg(f, leg) } else { f.write_str("..") }?;
                }
            }
            (kind, _) => return write!(f, "{kind}"),
        }
        f.write_str(")")
    }
}

//! A motion bound to what it writes, behind one trait so that a timeline can mix types.

use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;

use super::{Home, Target, Tracks};
use crate::Stepped;
use crate::animator::Data;
use crate::animator::storage::{Slot, clone_boxed, clone_fields};
use crate::animator::timeline::Pose;
use crate::motion::{Momentum, Motion, Retarget};
use crate::property::{Identity, Named};
use crate::time::Position;

/// What is still to be worked out from the start value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    Fixed,
    Relative,
    AtSpeed(f32),
    /// The start value is given, and shows while the track waits.
    Prefill,
}

/// Methods that touch the world return false if the target has gone.
pub trait Track<W: 'static>: Any + Send + Sync {
    fn property(&self) -> Option<&dyn Named>;

    fn identity(&self) -> Option<Identity> {
        self.property().map(Named::identity)
    }

    /// Moves it out of its box, and into a table.
    fn install(self: Box<Self>, tracks: &mut Tracks<W>, slot: Slot, home: Home);

    /// The target's type, for messages.
    fn name(&self) -> &'static str;

    /// [`Target::print`].
    #[cfg(feature = "serde")]
    fn print(&self) -> u64;

    /// [`Target::views`].
    #[cfg(feature = "serde")]
    fn views(&self) -> Option<u64>;

    #[cfg(feature = "serde")]
    fn target(&self) -> &dyn Any;

    /// A copy with `()` for its target, so that its type is the same however its property was written.
    #[cfg(feature = "serde")]
    fn detach(&self) -> Box<dyn Any>;

    fn is_additive(&self) -> bool;

    /// Whether it is additive, and its change stays.
    fn is_lasting(&self) -> bool;

    fn prefills(&self) -> bool;

    /// Writes the start value that it was given.
    fn prefill(&mut self, world: &mut W);

    /// Whether its goal is `goal`, which is a `T`.
    fn heads_for(&self, goal: &dyn Any) -> bool;

    /// [`Sample::goal_print`](crate::motion::Sample::goal_print).
    #[cfg(feature = "std")]
    fn goal_print(&self) -> u64;

    /// Whether its target is there, and not at its goal.
    fn has_way_to_go(&self, world: &mut W) -> bool;

    fn has_target(&self, world: &mut W) -> bool;

    /// Counts a lasting track's change up to `at` as made, or with `None` none of it.
    fn bank(&mut self, at: Option<Position>);

    /// Passes each of its values through the world, with the offset that `adder` has `at` put on it there.
    fn shift(&mut self, world: &mut W, adder: &mut dyn Track<W>, at: Position);

    fn is_unmeasured(&self) -> bool;

    fn will_read_start(&self) -> bool;

    fn has_begun(&self) -> bool;

    /// Whether its goal is yet to be worked out from its start value.
    fn is_relative(&self) -> bool;

    /// Whether `begin` would use the momentum of the track that this one replaces.
    fn wants_momentum(&self) -> bool;

    /// Reads the start value, if it has never been read.
    fn begin(&mut self, world: &mut W, momentum: Option<&Momentum>) -> bool;

    /// Writes nothing before `begin`. An additive track only checks for its target.
    fn show(&mut self, world: &mut W, pose: Pose) -> bool;

    /// Its value for `at` must have been written.
    fn momentum(&self, world: &mut W, at: Position) -> Momentum;

    fn retargets(&self) -> Retarget;

    /// `goal` is a `T`; false if it is not. `at` is `None` before the track begins.
    fn retarget(&mut self, goal: &dyn Any, at: Option<Position>) -> bool;

    /// Its length from the target's present value, if that is still to be found.
    fn measure(&mut self, world: &mut W) -> Option<i64>;

    /// Stashes the target's value, and writes the one that it would have at `end`.
    fn rehearse(&mut self, world: &mut W, end: Position);

    /// Remembers the target's value for `unstash` to put back.
    fn stash(&mut self, world: &mut W);

    fn unstash(&mut self, world: &mut W);

    /// A track with the same target and no motion, for `stash` and `unstash`.
    fn piece(&self) -> Box<dyn Track<W>>;

    /// Puts an additive track's offset on its target, for `lift` to take off.
    fn overlay(&mut self, world: &mut W, at: Position);

    fn lift(&mut self, world: &mut W);

    /// Writes the value as it is, if `lift` has changed that by a `rewrite`.
    fn stir(&mut self, world: &mut W);

    /// [`Handle::map_ids`](crate::Handle::map_ids).
    fn map_ids(&mut self, map: &mut dyn FnMut(&mut u64));

    clone_boxed!(declare Track);
}

clone_boxed!(Track);

/// What tells a value that is held from one that moves, so that an engine need not mark its target as changed.
#[derive(Clone, Copy, Default)]
pub struct Echo {
    /// The [`stamp`](crate::motion::Sample::stamp) of its last write, or 0.
    stamp: u32,
    /// The write before had the same.
    is_still: bool,
}

impl Echo {
    #[cfg_attr(feature = "std", inline(always))]
    fn repeats(&mut self, stamp: u64) -> bool {
        let stamp = (crate::property::mix(stamp) as u32).max(1);
        *self = Self { stamp, is_still: stamp == self.stamp };
        self.is_still
    }
}

pub struct Bound<W, T, P, M> {
    pub target: P,
    pub motion: M,
    pub aim: Aim,
    /// The start value. For an additive track, the value that it left in the world.
    pub from: Option<T>,
    /// `Pose::Before`, which is `None` until the track begins. For an additive track, the value under its offset.
    pub before: Option<T>,
    pub echo: Echo,
    world: PhantomData<fn(&mut W)>,
}

clone_fields!([W, T: Clone, P: Clone, M: Clone] Bound<W, T, P, M> { target, motion, aim, from, before, echo, world });

impl<W, T, P, M> Bound<W, T, P, M> {
    #[inline]
    pub const fn new(target: P, from: Option<T>, motion: M, aim: Aim) -> Self {
        Self { target, motion, aim, from, before: None, echo: Echo { stamp: 0, is_still: false }, world: PhantomData }
    }

    #[inline(always)]
    pub fn replace_motion<N>(self, new: N) -> (Bound<W, T, P, N>, M) {
        let Self { target, motion, aim, from, before, echo, world } = self;
        (Bound { target, motion: new, aim, from, before, echo, world }, motion)
    }
}

impl<W: 'static, T: Data, P: Target<W, T>, M: Motion<T> + Data> Track<W> for Bound<W, T, P, M> {
    #[inline(always)]
    fn property(&self) -> Option<&dyn Named> {
        self.target.property()
    }

    fn install(self: Box<Self>, tracks: &mut Tracks<W>, slot: Slot, home: Home) {
        tracks.insert(slot, *self, home);
    }

    fn name(&self) -> &'static str {
        core::any::type_name::<P>()
    }

    #[cfg(feature = "serde")]
    fn print(&self) -> u64 {
        self.target.print()
    }

    #[cfg(feature = "serde")]
    fn views(&self) -> Option<u64> {
        self.target.views()
    }

    #[cfg(feature = "serde")]
    fn target(&self) -> &dyn Any {
        &self.target
    }

    #[cfg(feature = "serde")]
    fn detach(&self) -> Box<dyn Any> {
        let Self { motion, aim, from, before, echo, world, .. } = self.clone();
        Box::new(Bound { target: (), motion, aim, from, before, echo, world })
    }

    fn is_additive(&self) -> bool {
        M::ADDITIVE
    }

    fn is_lasting(&self) -> bool {
        M::LASTS
    }

    fn prefills(&self) -> bool {
        self.aim == Aim::Prefill
    }

    fn prefill(&mut self, world: &mut W) {
        if let Some(from) = &self.from {
            self.target.write(world, from.clone());
        }
    }

    fn heads_for(&self, goal: &dyn Any) -> bool {
        self.motion
            .goal()
            .zip(goal.downcast_ref())
            .is_some_and(|(own, goal)| M::is_same(own, goal) && !self.is_relative())
    }

    #[cfg(feature = "std")]
    fn goal_print(&self) -> u64 {
        self.motion.goal_print()
    }

    fn has_way_to_go(&self, world: &mut W) -> bool {
        let goal = self.motion.goal().map(|goal| self.target.stored(goal.clone()));
        goal.zip(self.target.read(world)).is_some_and(|(goal, value)| !M::is_same(&goal, &value))
    }

    fn has_target(&self, world: &mut W) -> bool {
        self.target.read(world).is_some()
    }

    fn bank(&mut self, at: Option<Position>) {
        self.motion.bank(at);
        if M::LASTS {
            (self.from, self.before) = (None, None);
        }
    }

    fn shift(&mut self, world: &mut W, adder: &mut dyn Track<W>, at: Position) {
        let (is_relative, Self { target, motion, from, before, .. }) = (self.is_relative(), self);
        let Some(present) = target.read(world).filter(|_| !is_relative && !M::ADDITIVE) else { return };
        let mut shift = |value: &mut T| {
            target.write(world, value.clone());
            adder.overlay(world, at);
            target.read(world).into_iter().for_each(|shifted| *value = shifted);
            adder.unstash(world);
        };
        motion.shift(&present, &mut shift);
        from.iter_mut().chain(before).for_each(shift);
        target.write(world, present);
    }

    fn is_unmeasured(&self) -> bool {
        matches!(self.aim, Aim::AtSpeed(_))
    }

    fn will_read_start(&self) -> bool {
        self.from.is_none() && !M::ADDITIVE
    }

    fn has_begun(&self) -> bool {
        self.before.is_some()
    }

    fn is_relative(&self) -> bool {
        self.aim == Aim::Relative
    }

    fn wants_momentum(&self) -> bool {
        M::RETARGET == Retarget::StartsOver && self.before.is_none()
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn begin(&mut self, world: &mut W, momentum: Option<&Momentum>) -> bool {
        if !M::ADDITIVE {
            self.echo = Echo::default();
        }
        if self.before.is_some() || M::ADDITIVE {
            return true;
        }
        let Some(current) = self.target.read(world).or_else(|| self.from.clone()) else { return false };
        let from = self.from.get_or_insert_with(|| current.clone());
        let current = if self.aim == Aim::Prefill { from.clone() } else { current };
        if core::mem::take(&mut self.aim) == Aim::Relative {
            self.motion.make_relative(from);
        }
        self.motion.mend(from).into_iter().for_each(|mended| *from = mended);
        self.motion.inherit(*momentum.unwrap_or(&Momentum::NONE));
        self.before = Some(current);
        true
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn show(&mut self, world: &mut W, pose: Pose) -> bool {
        if M::ADDITIVE {
            // Here it may be left, with no offset put back.
            if matches!(pose, Pose::At(at) if at.is_end() || at.time == 0) {
                self.stir(world);
            }
            return self.has_target(world);
        }
        let (Some(from), Some(before)) = (&self.from, &self.before) else { return true };
        let (value, is_held) = match pose {
            Pose::Before => {
                self.echo = Echo::default();
                (before.clone(), false)
            }
            Pose::At(at) => (self.motion.sample(from, at), self.echo.repeats(self.motion.stamp(at))),
        };
        if is_held { self.target.rewrite(world, value) } else { self.target.write(world, value) }
    }

    fn momentum(&self, world: &mut W, at: Position) -> Momentum {
        let Some(from) = &self.from else { return Momentum::NONE };
        let mut momentum = self.motion.momentum(from, at);
        if M::RETARGET == Retarget::StartsOver
            && self.target.converts()
            && let Some(read) = self.target.read(world)
        {
            self.motion.allow_for(&mut momentum, &self.motion.sample(from, at), &read);
        }
        momentum
    }

    fn retargets(&self) -> Retarget {
        M::RETARGET
    }

    fn retarget(&mut self, goal: &dyn Any, at: Option<Position>) -> bool {
        let Some(goal) = goal.downcast_ref::<T>() else { return false };
        self.echo = Echo::default();
        self.motion.retarget(goal.clone(), self.from.as_mut().zip(at));
        if self.aim == Aim::Relative {
            self.aim = Aim::Fixed;
        }
        true
    }

    fn measure(&mut self, world: &mut W) -> Option<i64> {
        let Aim::AtSpeed(speed) = self.aim else { return None };
        self.aim = Aim::Fixed;
        Some(self.motion.length_at(&self.target.read(world)?, speed).length())
    }

    fn rehearse(&mut self, world: &mut W, end: Position) {
        let mut rehearsal = self.clone();
        self.stash(world);
        if self.before.is_some() {
            rehearsal.begin(world, None);
            rehearsal.show(world, Pose::At(end));
        }
    }

    fn stash(&mut self, world: &mut W) {
        self.before = self.target.read(world);
    }

    fn unstash(&mut self, world: &mut W) {
        if let Some(value) = self.before.take() {
            self.target.write(world, value);
        }
    }

    fn piece(&self) -> Box<dyn Track<W>> {
        Box::new(Bound::new(self.target.clone(), None, Stepped::<[T; 0]>([]), Aim::Fixed))
    }

    fn overlay(&mut self, world: &mut W, at: Position) {
        self.stash(world);
        if let Some(base) = &self.before {
            let value = self.motion.sample(base, at);
            if self.echo.repeats(self.motion.stamp(at)) {
                self.target.rewrite(world, value)
            } else {
                self.target.write(world, value)
            };
            // Read back, because a setter or a view may store something a little different.
            self.from = self.target.read(world);
        }
    }

    fn lift(&mut self, world: &mut W) {
        if let (Some(base), Some(shown)) = (self.before.take(), self.from.take())
            && let Some(current) = self.target.read(world)
        {
            let value = M::lift(current, &base, &shown);
            if self.echo.is_still {
                self.target.rewrite(world, value)
            } else {
                self.target.write(world, value)
            };
        }
    }

    fn stir(&mut self, world: &mut W) {
        if core::mem::take(&mut self.echo).is_still
            && let Some(value) = self.target.read(world)
        {
            self.target.write(world, value);
        }
    }

    fn map_ids(&mut self, map: &mut dyn FnMut(&mut u64)) {
        self.target.map_ids(map);
    }

    clone_boxed!(define Track);
}

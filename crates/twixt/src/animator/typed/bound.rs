//! The one type of track: a motion that is bound to a target.

use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::columns::Columns;
#[cfg(feature = "serde")]
use super::track::Description;
use super::track::Facts;
use super::{Aim, Pose, StandIn, Target, Track};
use crate::Easing;
use crate::animator::Data;
use crate::animator::stores::{Layer, Rows, Sort, Spares, clone_fields, copy_into};
use crate::motion::{Momentum, Motion, Plain, Retarget};
use crate::property::access::{Errand, Touch};
use crate::property::{Named, mix};
use crate::time::{Playback, Position};

/// What a [`StandIn`] is: the value, and the strongest touch that it has had.
struct Cell<T>(T, Touch);

pub struct Bound<W, T, P, M> {
    pub target: P,
    pub motion: M,
    pub aim: Aim,
    /// The start value. For a track on top, the value that it left in the world.
    pub from: Option<T>,
    /// `Pose::Before`, which is `None` until the track begins. For a track on top, the value under its offset.
    pub before: Option<T>,
    /// A hash of the [`stamp`](crate::motion::Sample::stamp) of its last write, or 0.
    pub(super) stamp: u32,
    pub(super) trail: [u32; 2],
    world: PhantomData<fn(&mut W)>,
}

clone_fields!([W, T: Clone, P: Clone, M: Clone] Bound<W, T, P, M> { target, motion, aim, from, before, stamp, trail, world });

impl<W, T, P, M> Bound<W, T, P, M> {
    #[inline]
    pub const fn new(target: P, from: Option<T>, motion: M, aim: Aim) -> Self {
        Self { target, motion, aim, from, before: None, stamp: 0, trail: [0; 2], world: PhantomData }
    }

    pub fn map_motion<N>(self, change: impl FnOnce(M) -> N) -> Bound<W, T, P, N> {
        Bound { before: self.before, ..Bound::new(self.target, self.from, change(self.motion), self.aim) }
    }
}

impl<W: 'static, T: Data, P: Target<W, T>, M: Motion<T> + Data> Bound<W, T, P, M> {
    const HAS_GOAL: bool = !matches!(M::RETARGET, Retarget::Refused);

    fn read(&mut self, world: &mut dyn Any) -> Option<T> {
        self.read_for(world, Touch::Look)
    }

    fn read_for(&mut self, world: &mut dyn Any, touch: Touch) -> Option<T> {
        let Some(world) = world.downcast_mut() else {
            return world.downcast_ref().map(|Cell::<T>(value, _)| value.clone());
        };
        let errand = &mut Errand { trail: self.trail, ..Errand::new(touch) };
        let value = self.target.read(world, errand);
        self.trail = errand.trail;
        value
    }

    fn write(&mut self, world: &mut dyn Any, touch: Touch, value: T) -> bool {
        let Some(world) = world.downcast_mut() else {
            let put = |cell: &mut Cell<T>| *cell = Cell(value, if cell.1 == Touch::Change { cell.1 } else { touch });
            return world.downcast_mut().map(put).is_some();
        };
        let errand = &mut Errand { trail: self.trail, ..Errand::new(touch) };
        let is_written = self.target.write(world, errand, value);
        self.trail = errand.trail;
        is_written
    }

    /// Tells a value that is held from one that moves.
    fn touch(&mut self, at: Position, scale: f32) -> Touch {
        let stamp = (mix(self.motion.stamp(at)) as u32 ^ scale.to_bits()).max(1);
        if core::mem::replace(&mut self.stamp, stamp) == stamp { Touch::Repeat } else { Touch::Change }
    }

    /// What would be read back after `value` was written, as far as is known.
    fn stored(&self, value: T) -> T {
        match self.target.as_prop().and_then(|prop| prop.reach.view()) {
            Some((stored, _)) => stored(value),
            None => value,
        }
    }

    pub(super) fn start_at(&mut self, present: T, momentum: Option<&Momentum>) {
        let from = self.from.get_or_insert_with(|| present.clone());
        self.before = Some(if matches!(self.aim, Aim::Prefill | Aim::Home) { from.clone() } else { present.clone() });
        match self.aim {
            Aim::Relative => self.motion.make_relative(from),
            Aim::From => self.motion.retarget(present, None),
            _ => {}
        }
        self.aim = if matches!(self.aim, Aim::From | Aim::Home) { Aim::Home } else { Aim::Fixed };
        if let Some(mended) = self.motion.mend(from) {
            *from = mended;
        }
        if let Some(momentum) = momentum {
            self.inherit(momentum);
        }
    }

    pub(super) fn measure(&self, start: &T) -> Option<i64> {
        let Aim::AtSpeed(speed) = self.aim else { return None };
        Some(self.motion.length_at(start, speed).length())
    }
}

// The tests of `M`'s constants leave out the code that the engine never calls for that motion.
impl<W: 'static, T: Data, P: Target<W, T>, M: Motion<T> + Data> Track for Bound<W, T, P, M> {
    fn property(&self) -> Option<&dyn Named> {
        self.target.property()
    }

    fn facts(&self) -> Facts {
        let layer = [Layer::Holds, Layer::Shakes, Layer::Adds][usize::from(M::ADDITIVE) + usize::from(M::LASTS)];
        let setter = self.target.as_prop().filter(|prop| prop.reach.has_setter()).map(|_| TypeId::of::<T>());
        let (rows, is_spring) = (TypeId::of::<Self>(), M::RETARGET == Retarget::StartsOver);
        let easing = match self.motion.goal().filter(|_| !is_spring).and_then(|goal| self.motion.plain(goal)) {
            Some(Plain::Eased(easing)) => Some(easing),
            _ => None,
        };
        let sort = Sort { rows, layer, is_spring, setter, depth: 0, is_watched: false, easing };
        let (has_start, has_begun) = (self.from.is_some(), self.before.is_some());
        Facts { sort, aim: self.aim, retarget: M::RETARGET, has_start, has_begun }
    }

    fn new_rows(&self) -> Box<dyn Rows> {
        Box::new(Columns::<W, T, P, M>::new())
    }

    fn has_target(&mut self, world: &mut dyn Any) -> bool {
        self.target.as_prop().is_none() || self.read(world).is_some()
    }

    fn begin(&mut self, world: &mut dyn Any, momentum: Option<&Momentum>) -> bool {
        let present = self
            .read_for(world, Touch::Start)
            .or_else(|| self.from.clone().filter(|_| self.target.as_prop().is_none()));
        present.map(|present| (!M::ADDITIVE).then(|| self.start_at(present, momentum))).is_some()
    }

    #[inline]
    fn show(&mut self, world: &mut dyn Any, pose: Pose) -> bool {
        if Self::HAS_GOAL
            && matches!((pose, self.aim), (Pose::Prefill, Aim::From))
            && let Some(present) = self.read(world)
        {
            self.motion.retarget(present, None);
            self.aim = Aim::Home;
        }
        let (value, touch) = match (pose, &self.from, &self.before) {
            _ if M::ADDITIVE => return true,
            (Pose::At(at), Some(from), Some(_)) => (self.motion.sample(from, at), self.touch(at, 0.0)),
            (Pose::Before, _, Some(value)) | (Pose::Prefill, Some(value), _) => {
                self.stamp = 0;
                (value.clone(), Touch::Change)
            }
            _ => return true,
        };
        self.write(world, touch, value)
    }

    fn is_showing(&mut self, world: &mut dyn Any, at: Option<Position>) -> Option<bool> {
        let value = match at {
            _ if !Self::HAS_GOAL => return (!M::CAN_FOLLOW || self.has_target(world)).then_some(false),
            Some(at) => self.motion.sample(self.from.as_ref()?, at),
            None => self.motion.goal()?.clone(),
        };
        let present = self.read_for(world, if at.is_some() { Touch::Look } else { Touch::Start })?;
        Some(M::is_same(&self.stored(value), &present))
    }

    fn value_print(&mut self, world: &mut dyn Any) -> Option<u64> {
        if M::CAN_FOLLOW { self.read(world).map(|value| self.motion.print(&value)) } else { None }
    }

    fn momentum(&mut self, world: &mut dyn Any, at: Position, has_parts: bool) -> Momentum {
        if M::ADDITIVE {
            return self.read(world).map_or(Momentum::NONE, |base| self.motion.momentum(&base, at));
        }
        let converts = self.target.as_prop().is_some_and(|prop| prop.reach.has_setter() || prop.reach.view().is_some());
        let read = (Self::HAS_GOAL && (converts || has_parts)).then(|| self.read(world));
        let Some(from) = &self.from else { return Momentum::NONE };
        let mut momentum = self.motion.momentum(from, at);
        match read.flatten().map(|read| (self.motion.sample(from, at), read)) {
            Some((written, read)) if converts => self.motion.allow_for(&mut momentum, &written, &read),
            Some((written, read)) => M::halt_parts(&mut momentum, &written, &read),
            None => {}
        }
        momentum
    }

    #[inline]
    fn inherit(&mut self, momentum: &Momentum) {
        self.motion.inherit(*momentum);
    }

    fn set_ease(&mut self, ease: Easing) {
        self.motion.set_ease(ease);
    }

    fn goal(&self) -> Option<&dyn Any> {
        if !Self::HAS_GOAL {
            return Some(&self.motion);
        }
        self.motion.goal().filter(|_| self.aim.has_goal()).map(|goal| goal as &dyn Any)
    }

    fn heads_for(&self, goal: &dyn Any) -> bool {
        if !Self::HAS_GOAL {
            return goal.downcast_ref().is_some_and(|other| self.motion.is_like(other));
        }
        let goals = self.motion.goal().zip(goal.downcast_ref());
        self.aim.has_goal() && goals.is_some_and(|(own, goal)| M::is_same(own, goal))
    }

    fn retarget(&mut self, goal: &dyn Any, at: Option<Position>) -> bool {
        let Some(goal) = goal.downcast_ref::<T>() else { return false };
        self.motion.retarget(goal.clone(), self.from.as_mut().zip(at));
        self.stamp = 0;
        self.aim = match self.aim {
            Aim::Relative => Aim::Fixed,
            Aim::From => Aim::Home,
            other => other,
        };
        true
    }

    fn start_and_motion(&self) -> [&dyn Any; 2] {
        [&self.from, &self.motion]
    }

    fn forecast(
        &mut self,
        world: &mut dyn Any,
        start: Option<&dyn Any>,
        end: Option<Playback>,
    ) -> (Option<i64>, Option<Box<dyn Any>>) {
        let start = start.and_then(<dyn Any>::downcast_ref).cloned().or_else(|| self.read(world));
        let Some(start) = start.filter(|_| !M::ADDITIVE) else { return (None, None) };
        let length = self.measure(&start);
        let Some(end) = end else { return (length, None) };
        let (end, mut trial) = (Playback { length: length.unwrap_or(end.length), ..end }, self.clone());
        trial.start_at(start, None);
        let at = end.within(end.passes.saturating_sub(1), end.length);
        (length, trial.from.map(|from| Box::new(trial.motion.sample(&from, at)) as Box<dyn Any>))
    }

    fn shift(&mut self, world: &mut dyn Any, add: &mut dyn FnMut(&mut dyn Any)) {
        let Some(present) = self.read(world).filter(|_| !M::ADDITIVE && self.aim != Aim::Relative) else { return };
        let mut shifted = self.clone();
        let mut shift = |value: &mut T| {
            self.write(world, Touch::Change, value.clone());
            add(world);
            if let Some(sum) = self.read(world) {
                *value = sum;
            }
        };
        shifted.motion.shift(&present, &mut shift);
        for value in shifted.from.iter_mut().chain(&mut shifted.before) {
            shift(value);
        }
        self.write(world, Touch::Change, present);
        *self = shifted;
    }

    fn lay(&mut self, world: &mut dyn Any, at: Position, scale: f32) {
        if M::ADDITIVE
            && let Some(base) = self.read(world)
        {
            self.motion.reach(at);
            let (value, touch) = (self.motion.scaled(&base, at, scale), self.touch(at, scale));
            self.write(world, touch, value);
            // It is read back, because a setter or a view may store something a little different.
            (self.before, self.from) = (Some(base), self.read(world));
        }
    }

    fn lift(&mut self, world: &mut dyn Any) -> bool {
        if M::ADDITIVE
            && let (Some(base), Some(shown)) = (self.before.take(), self.from.take())
            && let Some(current) = self.read(world)
        {
            if M::LASTS && !M::is_same(&current, &shown) {
                return true;
            }
            self.write(world, Touch::Repeat, M::lift(current, &base, &shown));
        }
        false
    }

    fn stir(&mut self, world: &mut dyn Any) {
        if M::ADDITIVE
            && core::mem::take(&mut self.stamp) != 0
            && let Some(value) = self.read(world)
        {
            self.write(world, Touch::Change, value);
        }
    }

    fn reach(&mut self, at: Position) {
        self.motion.reach(at);
    }

    fn add(&mut self, world: &mut dyn Any) {
        if M::LASTS
            && let Some(base) = self.read(world)
        {
            self.write(world, Touch::Change, self.motion.sample(&base, Playback::once(0).within(0, 0)));
        }
    }

    fn bank(&mut self) {
        self.motion.bank();
    }

    #[cfg(feature = "serde")]
    fn unbank(&mut self, passes: f64) {
        if let Some(crate::Additive::<T> { banked, ease, .. }) = (&mut self.motion as &mut dyn Any).downcast_mut() {
            *banked -= passes * f64::from(crate::easing::Curve::weight(ease, 1.0));
        }
    }

    fn stand_in(&mut self, world: &mut dyn Any, touch: Touch, spares: &mut Spares) -> Option<StandIn> {
        Some(spares.boxed(Cell(self.read(world)?, touch)))
    }

    fn flush(&mut self, world: &mut dyn Any, stand_in: &dyn Any) {
        if let Some(Cell::<T>(value, touch @ (Touch::Change | Touch::Repeat))) = stand_in.downcast_ref() {
            self.write(world, *touch, value.clone());
            if M::LASTS && self.from.is_some() {
                self.from = self.read(world);
            }
        }
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        self.target.map_ids(map);
        let mut map = |value: &mut T| map(crate::host::Held::new(value));
        if self.motion.map_values(&mut map) {
            for value in self.from.iter_mut().chain(&mut self.before) {
                map(value);
            }
        }
    }

    #[cfg(feature = "std")]
    fn goal_print(&self) -> u64 {
        self.motion.goal_print()
    }

    #[cfg(feature = "serde")]
    fn describe(&self) -> Description<'_> {
        let detached = Bound::<W, T, (), M>::new((), self.from.clone(), self.motion.clone(), self.aim);
        let (detached, prop) = (Box::new(Bound { before: self.before.clone(), ..detached }), self.target.as_prop());
        let (address, views) = (prop.map(|prop| prop.reach.address()), prop.and_then(|prop| prop.reach.views()));
        Description { detached, address, views, closure: self.target.closure() }
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Track>> {
        Some(copy_into(self, into)?)
    }
}

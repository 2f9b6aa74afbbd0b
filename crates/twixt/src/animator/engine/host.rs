//! What an engine's plugin needs of the animator, and a game does not. It is public only through `__private`.

use alloc::vec::Vec;
use core::any::Any;

use super::{Engine, World};
use crate::animator::stores::{Animation, Clocks, Flags, Id, Leg, RingId, Slots};
use crate::time::Speed;
use crate::{Anim, AnimId, Animator, Clock, Lag, Report, Span, Status};

/// How an update differs from a plain one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// What was played before this update and cannot find a target waits for the next, as that may be yet to spawn.
    pub is_patient: bool,
    /// The game has stood still, so timers on clocks that are not driven fire only once.
    pub is_stall: bool,
}

#[derive(Clone, Default)]
pub struct Host {
    frame: Frame,
    /// The last id from before this update.
    last: AnimId,
    /// The starts that patience has put off in it.
    postponed: Vec<Id<Animation>>,
    /// This update only carries out what was asked for, and writes nothing else.
    pub is_brief: bool,
    /// It came from a save in which a plugin's drive is the speed of `MAIN`.
    pub has_driven_speed: bool,
}

/// A clock beside `MAIN`, which [`with_frame_clock`] makes.
pub const FRAME_CLOCK: Clock = Clock::FRAME;

/// A new animator that has [`FRAME_CLOCK`].
pub fn with_frame_clock<W>() -> Animator<W> {
    let mut animator = Animator::new();
    animator.engine.clocks.add_as(Some(FRAME_CLOCK), Clocks::ROOT);
    animator
}

/// Multiplies the speed that the game gives a clock, without the game seeing it.
pub fn drive<W>(animator: &mut Animator<W>, clock: Clock, factor: f32) {
    if let Some(drive) = Speed::new(factor) {
        let is_stale = clock == Clock::MAIN && core::mem::take(&mut animator.engine.host.has_driven_speed);
        animator.engine.change_clock(clock, &|setting| {
            (setting.drive, setting.speed) = (drive, if is_stale { Speed::NORMAL } else { setting.speed });
        });
    }
}

/// [`Animator::update`], with options.
pub fn update<W>(animator: &mut Animator<W>, world: &mut W, step: Span, frame: Frame) -> Report {
    (animator.engine.host.frame, animator.engine.host.last) = (frame, animator.engine.animations.last_id);
    animator.update(world, step)
}

/// Whether anything has been asked for since the last update.
pub fn has_requests<W>(animator: &Animator<W>) -> bool {
    !animator.engine.controls.is_empty() || !animator.engine.starts.is_empty()
}

/// Carries out what has been asked for since the last update, and writes only the values of those animations.
pub fn catch_up<W>(animator: &mut Animator<W>, world: &mut W) -> Report {
    animator.engine.host.is_brief = true;
    animator.update(world, Span::ZERO)
}

/// Looks for the owners of every animation, even those that wait.
pub fn look_for_owners<W>(animator: &mut Animator<W>, world: &mut W) {
    animator.engine.look_for_all_owners(world);
}

/// Whether it calls anything.
pub fn has_callbacks<W>(animation: &Anim<W>) -> bool {
    animation.plan.parts().any(|part| !part.hooks.is_empty())
}

/// For a plugin that plays an animation later than it was asked to: notes where that was.
pub fn set_place<W>(animator: &mut Animator<W>, id: AnimId, place: &'static core::panic::Location<'static>) {
    let Engine { animations, history, .. } = &mut animator.engine;
    animations
        .find(id)
        .filter(|_| history.is_on())
        .into_iter()
        .for_each(|it| animations.extras_mut(it).place = Some(place));
}

/// Gives `map` each id in a handle, as a `u64`; and each callback's data and script's answer, as what it is.
pub fn map_ids<W>(animator: &mut Animator<W>, map: &mut dyn FnMut(&mut dyn Any, bool)) {
    animator.engine.map_ids(map);
}

/// For tests: panics unless the animator keeps its invariants. Returns how many animations it holds.
pub fn check<W>(animator: &Animator<W>) -> usize {
    animator.engine.check()
}

impl Engine {
    fn map_ids(&mut self, map: &mut dyn FnMut(&mut dyn Any, bool)) {
        for hook in self.animations.hooks.items_mut() {
            hook.callback.iter_mut().filter_map(|callback| callback.data()).for_each(|data| map(data, false));
        }
        for extras in self.animations.all_extras() {
            extras.owners.iter_mut().for_each(|owner| owner.map_ids(&mut |id| map(id, true)));
            #[cfg(feature = "std")]
            extras.story.iter_mut().for_each(|story| story.map_answers(&mut |answer| map(answer, false)));
        }
        let tagged: Vec<_> = self.animations.iter().filter_map(|it| Some((it, self.tag_of(it)?))).collect();
        tagged.into_iter().for_each(|(animation, tag)| self.set_tag(animation, tag));
        // Each slot's legs in the order that they joined it: those on top are listed from the newest on.
        let (mut legs, mut has_changed) = (Vec::new(), false);
        for slot in self.slots.iter() {
            let latest =
                self.slots.wholes(slot).fold(self.slots[slot].played, |latest, it| latest.max(self.slots[it].played));
            let (first, holder) = (legs.len(), self.slots[slot].holder);
            legs.extend(self.legs_on(slot).map(|leg| (leg, holder == Some(leg), latest)));
            let on_top = legs[first..]
                .iter()
                .take_while(|it| self.tables[it.0].is(crate::animator::stores::LegFlags::ON_TOP))
                .count();
            legs[first..first + on_top].reverse();
        }
        for &(leg, ..) in &legs {
            self.tables.edit(leg, |track| {
                track.map_ids(&mut |id| {
                    let old = *id;
                    map(id, true);
                    has_changed |= *id != old;
                });
            });
        }
        if has_changed {
            self.slots = Slots::default();
            legs.into_iter().for_each(|(leg, holds, played)| self.reseat(leg, holds, played));
        }
    }

    fn reseat(&mut self, leg: Id<Leg>, holds: bool, played: u64) {
        let Some(slot) = self.slot_for(&*self.export(leg)) else { return };
        self.join_slot(leg, slot);
        self.slots[slot].played = self.slots[slot].played.max(played);
        if let Some(old) = holds.then(|| self.slots[slot].holder.replace(leg)).flatten() {
            self.halt(old);
        }
    }

    /// Puts a start off until the next update, if this one is patient and the animation lacks something that it needs now.
    #[inline]
    pub(super) fn postpone(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        self.host.frame.is_patient && self.postpone_if_early(animation, world)
    }

    fn postpone_if_early(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let it = &self.animations[animation];
        if it.id > self.host.last || it.is(Flags::POSTPONED) || it.status() != Status::Running {
            return false;
        }
        let (mut needed, delay) = (core::mem::take(&mut self.layers.singles), it.delay);
        self.visit_legs(RingId::root(animation), (delay, 0), &mut |start, _, leg| {
            needed.extend((start == 0 || self.aim(leg).prefills()).then_some(leg));
        });
        let is_early = needed.drain(..).any(|leg| !self.on_track(leg, world, |track, world| track.has_target(world)));
        self.layers.singles = needed;
        if !is_early && self.owners_exist(animation, world) {
            return false;
        }
        self.animations[animation].flags |= Flags::STARTING | Flags::POSTPONED;
        self.host.postponed.push(animation);
        true
    }

    /// Ends what a plugin has asked of one update.
    #[inline]
    pub(super) fn resume_postponed(&mut self) {
        (self.host.frame, self.host.is_brief) = Default::default();
        self.starts.extend(self.host.postponed.drain(..));
    }

    #[inline]
    pub(super) fn write_if_brief(&mut self, animation: Id<Animation>, world: World<'_>) {
        if self.host.is_brief {
            self.write_own(animation, world);
        }
    }

    /// What a long frame does to a timer now.
    #[inline]
    pub(super) fn lag(&self, animation: Id<Animation>) -> Option<Lag> {
        let it = &self.animations[animation];
        let is_driven = || {
            self.clocks.lineage(it.clock).any(|it| matches!(self.clocks[it].handle, Some(Clock::MAIN | Clock::FRAME)))
        };
        match it.lag? {
            Lag::CatchUp if self.host.frame.is_stall && !is_driven() => Some(Lag::KeepPhase),
            lag => Some(lag),
        }
    }
}

//! `when` and `up_to`. Each is a callback of twixt's own, which comes before the game's on a timer.

use alloc::boxed::Box;
use core::any::Any;
use core::marker::PhantomData;

use super::callback::{Call, Data, When};
use super::engine::{Engine, Request, Shell, World};
use super::stores::{Animation, Flags, Id, Phase, RingFlags, RingId, copy_into};
use crate::property::mix;
use crate::{AnimId, Span, Status};

/// Sets a timer's period to one between two.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Draw {
    pub shortest: Span,
    pub longest: Span,
    pub seed: u32,
}

impl Draw {
    /// The period after so many firings. Saves and replays rely on these exact numbers.
    pub fn period(&self, fired: u64) -> Span {
        let bits = mix(mix(mix(!u64::from(self.seed)).wrapping_add(fired)));
        let choices = (self.longest.length() - self.shortest.length()).max(0) as u128 + 1;
        Span(self.shortest.length() + ((u128::from(bits) * choices) >> 64) as i64)
    }
}

impl Call for Draw {
    fn call(&mut self, _: World<'_>, shell: &mut dyn Shell) {
        let engine = &mut *shell.engine();
        let Some(it) = engine.firing_animation().map(|timer| &engine.animations[timer]) else { return };
        engine.set_period(it.id, self.period(it.ring.pass + u64::from(it.ring.phase == Phase::After)));
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        "up_to"
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

/// Lets a timer fire only while a condition holds. It is the timer's first `on_loop`, and also its `on_update`.
pub struct Gate<W, D, F> {
    pub data: D,
    pub condition: F,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "it is for the errors of saves"))]
    name: &'static str,
    state: PhantomData<fn(&mut W)>,
}

impl<W, D, F> Gate<W, D, F> {
    pub fn new(data: D, condition: F) -> Self {
        Self { data, condition, name: core::any::type_name::<F>(), state: PhantomData }
    }
}

/// One whose condition takes no data.
pub fn plain_gate<W: 'static, F: Fn(&mut W) -> bool + Data>(
    condition: F,
) -> Gate<W, (), impl Fn(&mut W, &()) -> bool + Data> {
    Gate { name: core::any::type_name::<F>(), ..Gate::new((), move |world: &mut W, (): &()| condition(world)) }
}

impl<W, D: Clone, F: Clone> Clone for Gate<W, D, F> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), condition: self.condition.clone(), ..*self }
    }
}

impl<W: 'static, D: Data, F: Fn(&mut W, &D) -> bool + Data> Call for Gate<W, D, F> {
    fn call(&mut self, world: World<'_>, shell: &mut dyn Shell) {
        shell.engine().pass_gate(&mut || world.downcast_mut().is_some_and(|world| (self.condition)(world, &self.data)));
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        self.name
    }

    #[cfg(feature = "host")]
    fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        map(crate::host::Held::new(&mut self.data));
        map(crate::host::Held::new(&mut self.condition));
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

impl Engine {
    fn firing_animation(&self) -> Option<Id<Animation>> {
        self.animations.find(self.frame.firing?.id)
    }

    /// At the end of a period, holds a timer whose condition is false. In an update, fires one whose condition is true.
    fn pass_gate(&mut self, condition: &mut dyn FnMut() -> bool) {
        let Some((timer, firing)) = self.firing_animation().zip(self.frame.firing) else { return };
        let it = &self.animations[timer];
        if self.animations.hooks[firing.hook].when == When::Loop {
            let jumps = |request: Request| matches!(request, Request::Restart | Request::Seek(_));
            let moves_on = it.pending > 1 && self.controls.iter().any(|it| it.animation == timer && jumps(it.request));
            let waits = it.status().is_active() && !moves_on;
            if !condition() {
                self.drop_calls(timer);
                self.set_ready(timer, waits);
            }
        } else if it.is(Flags::READY) && self.would_run(timer) && condition() {
            // A period of zero has had its firing for this update.
            self.animations[timer].ring.flags.remove(RingFlags::AWAKE);
            self.set_ready(timer, false);
            // They go first, before another timer's condition is looked at, and this gate is not asked again.
            let others = self.calls.len();
            self.call(RingId::root(timer), When::Loop, None);
            self.calls.rotate_left(others);
            self.calls.pop_front();
        }
    }

    /// Whether only its condition holds it up.
    fn would_run(&self, timer: Id<Animation>) -> bool {
        let it = &self.animations[timer];
        let is_frozen = self.clocks[it.clock].parent.is_some_and(|clock| self.clocks.is_frozen(clock));
        let is_halted = it.status() != Status::Running || it.pending > 0 || self.own_speed(timer).factor() == 0.0;
        !is_frozen && !is_halted && !self.is_queued(timer)
    }

    pub fn set_ready(&mut self, timer: Id<Animation>, is_ready: bool) {
        if self.animations[timer].is(Flags::READY) != is_ready {
            self.animations[timer].flags.toggle(Flags::READY);
            self.hold(timer);
        }
    }

    /// Cuts an `advance` short where a timer that has a condition is ready, as its time may stop there.
    pub fn until_ready(&self, id: AnimId, span: Span) -> Span {
        let Some((timer, it)) = self.find(id).map(|timer| (timer, &self.animations[timer])) else { return span };
        let mut hooks = self.animations.hooks_from(it.ring.hooks).map(|hook| self.animations.hooks[hook].when);
        if it.lag.is_none() || it.is(Flags::BACKWARD) || !hooks.any(|when| when == When::Update) {
            return span;
        }
        let (position, playback) = (self.position_of(timer), it.ring.playback());
        let has_not_fired = it.is(Flags::READY | Flags::STARTING) || it.pending > 0;
        let ready = playback.pass_end(playback.passes_ended(position - i64::from(has_not_fired)));
        span.min(Span(ready.saturating_sub(position).max(0)))
    }
}

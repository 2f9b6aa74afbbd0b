//! Controls on clocks, and speeds. An animation that has a speed of its own, or is held, runs on a clock of its own.

use super::Engine;
use crate::animator::stores::{Animation, Clocks, Id, Line, Membership, Setting};
use crate::time::{NEVER, Speed};
use crate::{AnimId, Clock};

impl Engine {
    pub fn new_clock_in(&mut self, parent: Clock) -> Clock {
        self.clocks.find(parent).map_or(Clock::DEAD, |parent| self.clocks.add(parent))
    }

    pub fn change_clock(&mut self, clock: Clock, change: &dyn Fn(&mut Setting)) -> bool {
        let Some(clock) = self.clocks.find(clock).filter(|&clock| clock != Clocks::ROOT) else { return false };
        let mut setting = self.clocks[clock].setting;
        change(&mut setting);
        self.set_clock(clock, setting);
        true
    }

    fn set_clock(&mut self, clock: Id<Line>, setting: Setting) {
        let was_frozen = self.clocks.is_frozen(clock);
        self.clocks.set(clock, setting);
        self.frame.has_frozen |=
            self.frame.is_open && !self.frame.is_synced && !was_frozen && self.clocks.is_frozen(clock);
    }

    pub fn set_speed(&mut self, target: Result<AnimId, Clock>, speed: f32) -> bool {
        let Some(speed) = Speed::new(speed) else { return false };
        let id = match target {
            Ok(id) => id,
            Err(clock) => return self.change_clock(clock, &|setting| setting.speed = speed),
        };
        let Some(animation) = self.find_if(id, |_| true) else { return false };
        self.set_own_speed(animation, speed);
        for id in self.awaited(animation) {
            self.animations.find(id).into_iter().for_each(|awaited| self.set_own_speed(awaited, speed));
        }
        true
    }

    pub(super) fn own_setting(&self, animation: Id<Animation>) -> Setting {
        let clock = &self.clocks[self.animations[animation].clock];
        if clock.handle.is_none() { clock.setting } else { Setting::default() }
    }

    pub fn own_speed(&self, animation: Id<Animation>) -> Speed {
        self.own_setting(animation).speed
    }

    pub fn set_own_speed(&mut self, animation: Id<Animation>, speed: Speed) {
        self.set_own_clock(animation, Setting { speed, ..self.own_setting(animation) });
    }

    pub(super) fn set_own_clock(&mut self, animation: Id<Animation>, setting: Setting) {
        if self.own_setting(animation) != setting {
            let mut clock = self.animations[animation].clock;
            if self.clocks[clock].handle.is_some() {
                clock = self.clocks.add_as(None, clock);
                self.move_to_clock(animation, clock);
            }
            self.set_clock(clock, setting);
            if let Some(parent) = self.clocks[clock].parent.filter(|_| setting == Setting::default()) {
                self.move_to_clock(animation, parent);
                self.clocks.remove(clock);
            }
        }
    }

    fn move_to_clock(&mut self, animation: Id<Animation>, clock: Id<Line>) {
        let position = self.position_of(animation);
        (self.animations[animation].clock, self.animations[animation].due) = (clock, NEVER);
        self.set_position(animation, position);
        self.reschedule(animation);
    }

    pub fn remove_clock(&mut self, clock: Clock) -> bool {
        let Some(top) = self.clocks.find(clock).filter(|_| clock != Clock::ROOT && clock != Clock::MAIN) else {
            return false;
        };
        let doomed = self.clocks.subtree(top);
        let handles: alloc::vec::Vec<Clock> = doomed.iter().filter_map(|&clock| self.clocks[clock].handle).collect();
        let ids = handles.into_iter().flat_map(|handle| self.members(Membership::Clock(handle))).collect();
        for id in crate::animator::stores::sorted(ids) {
            self.remove(id);
            self.animations.find(id).into_iter().for_each(|animation| self.leave_clock(animation));
        }
        doomed.into_iter().rev().for_each(|clock| self.clocks.remove(clock));
        true
    }

    /// For an animation that has ended. It has callbacks to run yet, for which it needs some clock.
    pub(super) fn leave_clock(&mut self, animation: Id<Animation>) {
        (self.animations[animation].clock, self.animations[animation].due) = (Clocks::ROOT, NEVER);
        if self.animations.extras(animation).is_some() {
            self.leave_lists(animation, &|list| matches!(list, Membership::Clock(_)));
        }
    }

    /// Sets every clock back to zero, so that no run of huge steps can use one up.
    #[cold]
    pub(super) fn reset_clocks(&mut self) {
        let all: alloc::vec::Vec<_> = self.animations.iter().map(|it| (it, self.position_of(it))).collect();
        let (now, time) = (self.clocks.now(), &mut self.time);
        (time.epoch, time.target) = (time.epoch.saturating_add(now), time.target - now);
        time.last_play = time.last_play.filter(|&last| last == now).map(|_| 0);
        self.budget.shift(now);
        self.clocks.reset();
        self.frame.synced_at = 0;
        for (animation, position) in all {
            let it = &mut self.animations[animation];
            it.due = NEVER;
            if it.status() == crate::Status::Running {
                it.zero = crate::animator::stores::Timing::through(position, 0, it.timing().backward).zero;
            }
            self.reschedule(animation);
        }
    }
}

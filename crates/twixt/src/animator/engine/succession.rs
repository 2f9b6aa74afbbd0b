//! What a new animation takes from the last on its properties: the goal of a `from`, a velocity, or the rest of a pull.

use core::iter::successors;

use super::{Engine, World};
use crate::Status;
use crate::animator::stores::{Animation, Flags, Id, Leg, LegFlags, RingId};
use crate::animator::typed::Aim;
use crate::time::Playback;

/// How many of the latest things on top of its property a pull looks at.
const NEAREST: usize = 16;

impl Engine {
    /// For one that is about to end for its tag, and so will not be there when `animation` claims its properties.
    pub(super) fn take_over_from(&mut self, old: Id<Animation>, animation: Id<Animation>) {
        self.pass_goals(old, animation);
        for (start, _, leg) in self.legs_in_order(animation) {
            let holder = self.tables[leg].slot.and_then(|slot| self.slots[slot].holder);
            if self.tables.sort(leg).is_spring
                && self.queue_of(animation).is_none()
                && start.saturating_add(self.animations[animation].delay) == 0
                && let Some(holder) = holder.filter(|&holder| self.animation_of(holder) == old)
                && let Some(momentum) = self.momentum_between(holder, leg, &mut ())
            {
                self.tables.edit(leg, |track| track.inherit(&momentum));
            }
        }
    }

    /// Visits each `from` that has no goal yet, and is its animation's first tween on that property.
    fn each_from(&mut self, animation: Id<Animation>, visit: &mut dyn FnMut(&mut Self, Id<Leg>)) {
        if self.animations[animation].is(Flags::PREFILLS) {
            self.each_leg(RingId::root(animation), &mut |this, leg| {
                if this.aim(leg) == Aim::From && this.older_leg(leg).is_none_or(|it| this.animation_of(it) != animation)
                {
                    visit(this, leg);
                }
            });
        }
    }

    /// Gives a `from` the goal of the first one among `other` and its siblings.
    fn copy_goal(&mut self, other: Id<Leg>, leg: Id<Leg>) {
        let mut home = None;
        self.each_sibling(other, &mut |this, it| home = home.or((this.aim(it) == Aim::Home).then_some(it)));
        let home = home.filter(|&home| self.tables[home].loss().is_none()).map(|home| self.export(home));
        if let Some(goal) = home.as_ref().and_then(|home| home.goal()) {
            self.tables.edit(leg, |track| track.retarget(goal, None));
        }
    }

    /// For the one before `animation` in a queue or with its tag.
    pub(super) fn pass_goals(&mut self, old: Id<Animation>, animation: Id<Animation>) {
        self.each_from(animation, &mut |this, leg| {
            let other = this.older_legs(leg).find(|&it| this.animation_of(it) == old);
            other.into_iter().for_each(|other| this.copy_goal(other, leg));
        });
    }

    /// As `pass_goals`, from the animations that hold its properties and are not done with them.
    pub(super) fn keep_goals(&mut self, animation: Id<Animation>, world: World<'_>) {
        self.each_from(animation, &mut |this, leg| {
            let (Some(slot), mut has_more) = (this.tables[leg].slot, false) else { return };
            let Some(holder) = this.slots[slot].holder else { return };
            this.each_sibling(holder, &mut |this, it| has_more |= this.is_to_come(it));
            if has_more {
                this.commit_around(slot, world);
                this.copy_goal(holder, leg);
            }
        });
    }

    /// Its leg, if it is one pass of a pull, which nothing waits for or may bring back.
    fn lone_pull(&self, animation: Id<Animation>) -> Option<Id<Leg>> {
        let it = &self.animations[animation];
        let is_plain = it.status() == Status::Running
            && it.playback() == Playback::once(it.ring.length)
            && (it.pending, it.ring.hooks.is_none()) == (0, true)
            && !it.is(Flags::KEEP | Flags::BACKWARD | Flags::HEARD);
        it.ring.leg.filter(|&leg| is_plain && self.tables[leg].is(LegFlags::ON_TOP) && self.is_like(leg, leg))
    }

    /// Whether whatever pauses, stops or saves one of two animations does the same to the other, short of their ids.
    fn share_a_fate(&self, a: Id<Animation>, b: Id<Animation>) -> bool {
        let [ours, theirs] = [a, b].map(|it| (self.animations[it].clock, self.animations[it].is(Flags::TRANSIENT)));
        let mut owners = self.animations.owners(b);
        ours == theirs
            && self.lists(a).eq(self.lists(b))
            && self.animations.owners(a).all(|own| owners.next().is_some_and(|other| own.is(other)))
            && owners.next().is_none()
    }

    /// Starts a lone pull, in place of the last one like it, whose swing it carries on. True if it has begun.
    pub(super) fn start_pull(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let Some((leg, slot)) = self.lone_pull(animation).and_then(|leg| Some((leg, self.tables[leg].slot?))) else {
            return false;
        };
        // A slot lists what sits on top from the newest on.
        let last = successors(self.newer_leg(leg), |&it| self.newer_leg(it)).take(NEAREST).find(|&it| {
            let old = self.animation_of(it);
            self.lone_pull(old) == Some(it) && self.is_like(leg, it) && self.share_a_fate(animation, old)
        });
        if let Some(last) = last {
            self.write_around(slot, world);
            let at = self.position(last);
            let swing = self.on_track(last, world, |track, world| track.momentum(world, at, false));
            self.tables.edit(leg, |track| track.inherit(&swing));
            self.end(self.animation_of(last), Status::Replaced);
        }
        // It begins even on a clock that stands still, so that it shows during a hit stop.
        let is_frozen = self.clocks.is_frozen(self.animations[animation].clock);
        if is_frozen {
            self.serve(animation, world);
        }
        is_frozen
    }
}

//! What a new animation takes from the last on its properties: the goal of a `from`, a velocity, or the rest of a pull.

use core::iter::successors;

use super::{Engine, World};
use crate::Status;
use crate::animator::stores::{Animation, Flags, Id, Layer, Leg, LegFlags, Phase, RingId};
use crate::animator::typed::Aim;
use crate::time::Playback;

impl Engine {
    /// For one that is about to end for its tag, and so will not be there when `animation` claims its properties.
    pub(super) fn take_over_from(&mut self, old: Id<Animation>, animation: Id<Animation>) {
        self.keep_goals(animation);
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

    fn aim(&self, leg: Id<Leg>) -> Aim {
        self.tables.look(leg, |track| track.facts().aim)
    }

    /// Gives each `from` that is its first on a property the goal of one in an animation that is not done with that.
    pub(super) fn keep_goals(&mut self, animation: Id<Animation>) {
        if !self.animations[animation].is(Flags::PREFILLS) {
            return;
        }
        self.each_leg(RingId::root(animation), &mut |this, leg| {
            let is_other = |other: &Id<Leg>| this.animation_of(*other) != animation;
            let is_first = this.aim(leg) == Aim::From && this.older_leg(leg).as_ref().is_none_or(is_other);
            let Some(slot) = this.tables[leg].slot.filter(|_| is_first) else { return };
            // One that has yet to start may have been given a goal for its tag.
            let unstarted = successors(this.older_leg(leg), |&leg| this.older_leg(leg))
                .take_while(|&it| this.animations[this.animation_of(it)].is(Flags::STARTING))
                .find(|&it| this.aim(it) == Aim::Home && this.is_to_come(it));
            let Some(last) = unstarted.or(this.slots[slot].holder).filter(is_other) else { return };
            let (mut home, mut has_more) = (None, false);
            this.each_sibling(last, &mut |this, it| {
                (home, has_more) =
                    (home.or((this.aim(it) == Aim::Home).then_some(it)), has_more || this.is_to_come(it));
            });
            if let Some(goal) = home.filter(|_| has_more).map(|it| this.export(it)).as_ref().and_then(|it| it.goal()) {
                this.tables.edit(leg, |track| track.retarget(goal, None));
            }
        });
    }

    /// Its leg, if it is one pass of something that sits on top, which nothing waits for or may bring back.
    fn lone_offset(&self, animation: Id<Animation>) -> Option<Id<Leg>> {
        let it = &self.animations[animation];
        let is_plain = it.status() == Status::Running
            && it.playback() == Playback::once(it.ring.length)
            && (it.pending, it.ring.hooks.is_none()) == (0, true)
            && !it.is(Flags::KEEP | Flags::BACKWARD | Flags::HEARD);
        it.ring.leg.filter(|&leg| is_plain && self.tables.sort(leg).layer == Layer::Shakes)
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

    /// Lets a pull that starts take the place of the last one like it, and carry on that one's swing.
    pub(super) fn merge_pull(&mut self, animation: Id<Animation>, world: World<'_>) {
        let leg = self.lone_offset(animation);
        let Some((leg, slot)) = leg.and_then(|leg| Some((leg, self.tables[leg].slot?))) else { return };
        // On a clock that stands still it cannot begin, and so cannot show what another does.
        let is_frozen = self.clocks.is_frozen(self.animations[animation].clock);
        // A slot lists what sits on top from the newest on.
        let earlier = successors(self.newer_leg(leg), |&it| self.newer_leg(it));
        let last = earlier.take_while(|&it| self.tables[it].is(LegFlags::ON_TOP)).find(|&it| {
            let old = self.animation_of(it);
            let is_like = |goal: &dyn core::any::Any| self.tables.look(it, |other| other.heads_for(goal));
            self.lone_offset(old) == Some(it)
                && (!is_frozen || self.animations[old].ring.phase == Phase::Before)
                && self.tables.look(leg, |own| own.goal().is_some_and(is_like))
                && self.share_a_fate(animation, old)
        });
        if let Some(last) = last {
            self.write_around(slot, world);
            let at = self.position(last);
            let swing = self.on_track(last, world, |track, world| track.momentum(world, at, false));
            self.tables.edit(leg, |track| track.inherit(&swing));
            self.end(self.animation_of(last), Status::Replaced);
        }
    }
}

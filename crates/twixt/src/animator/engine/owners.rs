//! Ending what has lost an owner.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Engine, World};
use crate::Status;
use crate::animator::owner::Owner;
use crate::animator::stores::{Animation, Flags, Id, Item, Phase, RingId, sorted};

/// An animation with more owners than this looks for them once in each update, and not after every callback.
const MOST_OWNERS: usize = 64;

impl Engine {
    /// Gives an animation its owners, in place of any that it had.
    pub fn own(&mut self, animation: Id<Animation>, owners: Vec<Box<dyn Owner>>) {
        self.animations[animation].flags |= if owners.is_empty() { Flags::empty() } else { Flags::OWNED };
        #[cfg(feature = "host")]
        self.list_reported(animation, &owners);
        self.animations.extras_mut(animation).owners = owners;
    }

    #[cfg(feature = "host")]
    fn list_reported(&mut self, animation: Id<Animation>, owners: &[Box<dyn Owner>]) {
        use crate::animator::stores::Membership;
        self.leave_lists(animation, &|list| matches!(list, Membership::Owner(_)));
        for owner in owners {
            if owner.kind() != crate::host::OwnerKind::Polled {
                self.join_list(animation, Membership::Owner(owner.property().print()));
            } else {
                self.animations[animation].flags |= Flags::POLLED;
                self.polls = true;
            }
        }
    }

    /// Comes before an animation writes or calls anything. False if an owner has gone, and it has been ended for that.
    #[inline]
    pub fn has_owners(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let exist = self.owners_exist(animation, world);
        if !exist {
            self.disown(animation);
        }
        exist
    }

    #[inline]
    pub fn owners_exist(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        !self.animations[animation].is(Flags::OWNED) || self.look_for_owners(animation, world)
    }

    fn look_for_owners(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        let (busy, epoch, opened) = (self.frame.busy.replace(animation), self.frame.epoch, self.frame.opened);
        let extras = self.animations.extras_mut(animation);
        let is_seen = extras.owners_seen >= if extras.owners.len() > MOST_OWNERS { opened } else { epoch };
        let exist = is_seen || extras.owners.iter_mut().all(|owner| owner.exists(world));
        extras.owners_seen = if exist { epoch } else { 0 };
        self.frame.busy = busy;
        exist && self.awaiter(animation).is_none_or(|script| self.owners_exist(script, world))
    }

    /// It makes no difference if the owner comes back. A script hears of it when what it awaits ends.
    #[cold]
    pub fn disown(&mut self, animation: Id<Animation>) {
        self.abort(animation, Status::TargetLost);
        self.discard(animation);
        self.drop_calls(animation);
    }

    /// What waits, is paused or is kept would never find that its owner has gone. So all look on the update's first
    /// whole second, which is the same instant at any frame rate.
    #[inline]
    pub(super) fn plan_roll_call(&mut self) {
        let (second, now) = (crate::millis(1000).0, self.clocks.now());
        self.frame.roll_call = Some(now.saturating_add(second - (self.time.epoch % second + now % second) % second));
    }

    pub(super) fn call_roll(&mut self, world: World<'_>) {
        if self.polls || !self.hears_of_owners() {
            self.look_for_all_owners(world);
        }
    }

    pub fn look_for_all_owners(&mut self, world: World<'_>) {
        self.frame.epoch += 1;
        self.frame.opened = self.frame.epoch;
        let (mut orphans, may_have_owners) = (Vec::new(), !self.animations.all_extras().is_empty());
        for animation in (0..if may_have_owners { self.animations.places() } else { 0 }).map(Id::new) {
            let it: &Animation = &self.animations[animation];
            let (id, is_listed) = (it.id, !it.is(Flags::STARTING | Flags::TENTATIVE | Flags::REMOVED));
            orphans.extend((is_listed && !self.owners_exist(animation, world)).then_some((id, animation)));
        }
        sorted(orphans).into_iter().for_each(|(_, animation)| self.disown(animation));
    }

    /// Whether it has an owner whose loss no host will report.
    #[inline]
    pub(super) fn is_polled(&self, animation: Id<Animation>) -> bool {
        let it = &self.animations[animation];
        it.is(Flags::OWNED) && (it.is(Flags::POLLED) || !self.hears_of_owners())
    }

    /// Makes sure that an animation which has begun to write looks for its owners before each write.
    #[inline]
    pub fn watch_owners(&mut self, animation: Id<Animation>) {
        if self.is_polled(animation) && !self.animations[animation].is(Flags::WATCHED) {
            self.animations[animation].flags |= Flags::WATCHED;
            self.watched.push(self.animations[animation].id);
        }
    }

    #[inline]
    pub(super) fn check_owners(&mut self, world: World<'_>) {
        if !self.watched.is_empty() {
            self.check_watched(world);
        }
    }

    fn check_watched(&mut self, world: World<'_>) {
        let (mut index, mut orphans) = (0, Vec::new());
        while let Some(&id) = self.watched.get(index) {
            let animation = self.animations.find(id);
            if let Some(animation) = animation.filter(|&it| self.is_writing(RingId::root(it))) {
                let is_frozen = self.clocks.is_frozen(self.animations[animation].clock);
                orphans.extend((!is_frozen && !self.owners_exist(animation, world)).then_some((id, animation)));
                index += 1;
            } else {
                animation.into_iter().for_each(|it| self.animations[it].flags.remove(Flags::WATCHED));
                self.watched.swap_remove(index);
            }
        }
        sorted(orphans).into_iter().for_each(|(_, animation)| self.disown(animation));
    }

    /// What began last is the likeliest to be moving, so the search starts there.
    fn is_writing(&self, id: RingId) -> bool {
        let ring = &self.animations[id];
        let behind = if ring.phase == Phase::Inside { &ring.marks[..ring.cursor as usize] } else { &[] };
        ring.leg.is_some_and(|leg| self.tables.course(leg).is_some())
            || behind.iter().rev().filter(|mark| mark.is_begin()).any(|mark| match mark.item() {
                Item::Leg(leg) => self.tables.course(leg).is_some(),
                Item::Ring(inner) => self.is_writing(RingId::of(inner)),
            })
    }
}

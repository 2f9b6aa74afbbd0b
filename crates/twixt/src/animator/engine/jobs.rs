//! Tags and queues, and whatever else waits for an animation to end.
//!
//! What waits is *held*: it runs on a clock of its own, which is paused. So the game's own pause is another thing.

use alloc::vec::Vec;

use super::{Engine, World};
use crate::animator::build::Settings;
use crate::animator::stores::{Animation, Flags, Id, Membership, RingId, Setting};
use crate::property::Named;
use crate::{AnimId, Status};

/// The engine reaches this file and `succession` through these pointers, which the calls that need them bring along.
/// That leaves both out of a game that makes no such call.
pub struct Jobs {
    /// It has been played.
    pub(super) play: fn(&mut Engine, Id<Animation>, &Settings),
    /// Its start has come up. False if there is no more to do for that.
    pub(super) start: fn(&mut Engine, Id<Animation>, World<'_>) -> bool,
    /// It is [`Flags::HEARD`], has ended, and has run its callbacks.
    pub(super) end: fn(&mut Engine, Id<Animation>),
}

pub const JOBS: &Jobs = &Jobs { play: Engine::take_job, start: Engine::start_job, end: Engine::end_job };

impl Engine {
    fn take_job(&mut self, animation: Id<Animation>, settings: &Settings) {
        let Some(more) = &settings.more else { return };
        more.tag.iter().chain(&more.queue).for_each(|name| self.history.learn(name.0, name.1));
        if let Some(queue) = more.queue.filter(|_| !settings.follows) {
            self.join_queue(animation, queue.0);
        }
        if let Some(tag) = more.tag {
            self.set_tag(animation, tag.0);
            // What `follow` asks for may not be needed.
            if !settings.follows {
                self.replace_tagged(animation, Self::end);
            }
        }
    }

    fn start_job(&mut self, animation: Id<Animation>, world: World<'_>) -> bool {
        if self.hold(animation) && self.animations[animation].status().is_active() {
            self.reschedule(animation);
            return false;
        }
        if self.animations[animation].is(Flags::FOLLOWS) {
            self.replace_tagged(animation, Self::end_at_once);
        }
        self.keep_goals(animation, world);
        !self.start_pull(animation, world)
    }

    fn end_job(&mut self, animation: Id<Animation>) {
        self.animations[animation].flags.remove(Flags::HEARD);
        if let Some(queue) = self.queue_of(animation) {
            let was_first = !self.is_queued(animation);
            self.leave_lists(animation, &|list| list == Membership::Queue(queue));
            self.hold(animation);
            let next = self.groups.members(Membership::Queue(queue)).next().and_then(|id| self.animations.find(id));
            if let Some(next) = next {
                was_first.then(|| self.pass_goals(animation, next));
                self.hold(next);
            }
        }
        #[cfg(feature = "std")]
        self.wake_joiners(animation);
    }

    /// It has the tag once for each of its owners, or once with none.
    pub fn set_tag(&mut self, animation: Id<Animation>, tag: u64) {
        self.leave_lists(animation, &|list| matches!(list, Membership::Tag(..)));
        let prints: Vec<_> = self.tag_owners(animation).map(|owner| Some(owner.print())).collect();
        for print in if prints.is_empty() { &[None] } else { &prints[..] } {
            self.join_list(animation, Membership::Tag(tag, *print));
        }
    }

    /// The owners that tell its tag from another's.
    fn tag_owners(&self, animation: Id<Animation>) -> impl Iterator<Item = &dyn Named> {
        let owners = self.animations.extras(animation).into_iter().flat_map(|extras| &extras.owners);
        #[cfg(feature = "host")]
        let owners = owners.filter(|owner| owner.kind() != crate::host::OwnerKind::Scope);
        owners.map(|owner| owner.property())
    }

    pub fn tag_of(&self, animation: Id<Animation>) -> Option<u64> {
        self.lists(animation).find_map(|list| if let Membership::Tag(tag, _) = list { Some(tag) } else { None })
    }

    /// What has a tag and that owner, or none. Owners with one print may still differ.
    fn tagged<'a>(&'a self, tag: u64, owner: Option<&'a dyn Named>) -> impl Iterator<Item = Id<Animation>> {
        let listed = self.groups.members(Membership::Tag(tag, owner.map(Named::print)));
        listed
            .filter_map(|id| self.animations.find(id))
            .filter(move |&it| owner.is_none_or(|owner| self.animations.owners(it).any(|own| own.is(owner))))
    }

    pub fn tagged_id(&self, tag: u64, owner: Option<&dyn Named>) -> AnimId {
        self.id_of(self.tagged(tag, owner).find(|&it| self.find(self.animations[it].id).is_some()))
    }

    fn replace_tagged(&mut self, animation: Id<Animation>, end: fn(&mut Self, Id<Animation>, Status)) {
        let Some(tag) = self.tag_of(animation) else { return };
        let owners = self.tag_owners(animation).map(Some);
        let owners = owners.chain(self.tag_owners(animation).next().is_none().then_some(None));
        let older: Vec<_> = owners.flat_map(|owner| self.tagged(tag, owner)).filter(|&it| it != animation).collect();
        for old in older {
            self.leave_lists(old, &|list| matches!(list, Membership::Tag(..)));
            if self.animations[old].status().is_active() {
                self.take_over_from(old, animation);
            }
            let it = &self.animations[old];
            if it.is(Flags::AWAITED) && it.ring.leg.is_some() && self.position_of(old) <= 0 {
                // As when it loses its property, it still takes its length, so that two scripts cannot spin.
                self.each_leg(RingId::root(old), &mut |this, leg| this.lose(leg, Status::Replaced, Some(animation)));
            } else if it.status().is_active() {
                end(self, old, Status::Replaced);
                self.discard(old);
            } else if it.is(Flags::KEEP) {
                self.discard(old);
            }
        }
    }

    pub fn join_queue(&mut self, animation: Id<Animation>, queue: u64) {
        self.join_list(animation, Membership::Queue(queue));
        self.animations[animation].flags |= Flags::HEARD;
    }

    pub fn queue_of(&self, animation: Id<Animation>) -> Option<u64> {
        self.lists(animation).find_map(|list| if let Membership::Queue(queue) = list { Some(queue) } else { None })
    }

    /// Whether it, or the script that awaits it, is behind another in a queue.
    pub fn is_queued(&self, animation: Id<Animation>) -> bool {
        let first = self.queue_of(animation).and_then(|queue| self.groups.members(Membership::Queue(queue)).next());
        first.is_some_and(|first| first != self.animations[animation].id)
            || self.awaiter(animation).is_some_and(|script| self.is_queued(script))
    }

    /// Stops its time if it has something to wait for, and says so. When the wait is over, it counts as played anew.
    pub fn hold(&mut self, animation: Id<Animation>) -> bool {
        let paused = self.animations[animation].is(Flags::READY) || self.is_queued(animation);
        self.set_held(animation, paused);
        let it = &mut self.animations[animation];
        let is_over = it.is(Flags::HELD) && !paused;
        it.flags.set(Flags::HELD, paused);
        if is_over && it.status().is_active() && !it.is(Flags::STARTING) {
            it.flags |= Flags::STARTING;
            self.animations[animation].played = self.this_play();
            self.starts.push_back(animation);
        }
        let awaited: Vec<AnimId> = if is_over { self.awaited(animation) } else { Vec::new() };
        awaited.into_iter().for_each(|id| _ = self.animations.find(id).map(|it| self.hold(it)));
        paused
    }

    /// One that is late stays still all the same.
    pub(super) fn set_held(&mut self, animation: Id<Animation>, is_held: bool) {
        // It has no values that are out of date, so those of other clocks that stand still need not be written.
        let (has_frozen, paused) = (self.frame.has_frozen, is_held || self.animations[animation].is(Flags::LATE));
        self.set_own_clock(animation, Setting { paused, ..self.own_setting(animation) });
        self.frame.has_frozen = has_frozen;
    }
}

//! `join`. What the script awaits is an endless wait, which is cut short when the other animation ends.

use crate::animator::engine::{Engine, JOBS};
use crate::animator::stores::{Animation, Flags, Id, Membership};
use crate::{AnimId, Status};

impl Engine {
    pub fn join(&mut self, waiter: Id<Animation>, other: Id<Animation>) {
        self.join_list(waiter, Membership::Ending(self.animations[other].id));
        self.animations[other].flags |= Flags::HEARD;
        self.jobs = Some(JOBS);
    }

    /// As `join`, with no wait for one that the game sees as ended.
    pub(super) fn join_id(&mut self, waiter: Id<Animation>, id: AnimId) {
        match self.find(id).map(|other| (other, self.animations[other].status())) {
            Some((other, status)) if status.is_active() => self.join(waiter, other),
            found => self.end_join(waiter, found.map(|found| found.1)),
        }
    }

    pub fn wake_joiners(&mut self, ended: Id<Animation>) {
        let (list, status) = (Membership::Ending(self.animations[ended].id), self.animations[ended].status());
        for id in self.members(list) {
            self.animations.find(id).into_iter().for_each(|waiter| self.end_join(waiter, Some(status)));
        }
    }

    /// The wait ends by its own time, so a script that is paused hears of it when it goes on.
    pub fn end_join(&mut self, waiter: Id<Animation>, ending: Option<Status>) {
        self.leave_lists(waiter, &|list| matches!(list, Membership::Ending(_)));
        let length = self.position_of(waiter).max(0);
        let it = &mut self.animations[waiter];
        (it.ring.length, it.loss, it.flags) = (length, ending, it.flags | Flags::LINGERS);
        self.reschedule(waiter);
    }
}

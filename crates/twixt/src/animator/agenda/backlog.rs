//! The controls that wait for each animation, linked so that finding one animation's takes no search of the agenda.

use super::Op;
use crate::AnimId;
use crate::animator::storage::{NONE, Slab, clone_fields};

/// One animation's controls, oldest first.
#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    first: u32,
    last: u32,
    /// The agenda's batch at the last of them.
    pub(super) batch: u32,
}

impl Default for Backlog {
    #[inline(always)]
    fn default() -> Self {
        Self { first: NONE, last: NONE, batch: 0 }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    id: AnimId,
    op: Op,
    next: u32,
}

/// The entries of all backlogs. Each has one command in the agenda, and is freed when that comes up.
#[derive(Default)]
pub struct Backlogs(Slab<Entry>);

clone_fields!([] Backlogs { 0 });

impl Backlogs {
    #[inline]
    pub fn get(&self, at: u32) -> (AnimId, Op) {
        (self.0[at].id, self.0[at].op)
    }

    pub fn places(&self, backlog: Backlog) -> impl Iterator<Item = u32> {
        let place = |at: u32| (at != NONE).then_some(at);
        core::iter::successors(place(backlog.first), move |&at| place(self.0[at].next))
    }

    pub fn push(&mut self, backlog: &mut Backlog, id: AnimId, op: Op) -> u32 {
        let at = self.0.insert(Entry { id, op, next: NONE });
        self.link(backlog, backlog.last, at);
        backlog.last = at;
        at
    }

    /// Moves a backlog to new entries, and gives their places in order. The old ones are left for no animation.
    pub fn renew(&mut self, backlog: &mut Backlog, mut each: impl FnMut(u32)) {
        let mut at = backlog.first;
        (backlog.first, backlog.last) = (NONE, NONE);
        while let Some(old) = self.0.get_mut(at) {
            let (id, op, next) = (core::mem::take(&mut old.id), old.op, old.next);
            each(self.push(backlog, id, op));
            at = next;
        }
    }

    /// Frees an entry, and takes it out of its animation's backlog if it has an animation.
    pub fn remove(&mut self, at: u32, backlog: Option<&mut Backlog>) {
        if let Some(backlog) = backlog {
            let before = self.places(*backlog).take_while(|&other| other != at).last().unwrap_or(NONE);
            self.link(backlog, before, self.0[at].next);
            if backlog.last == at {
                backlog.last = before;
            }
        }
        self.0.remove(at);
        if self.0.len() == 0 {
            self.0.pack(core::iter::empty());
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    fn link(&mut self, backlog: &mut Backlog, before: u32, next: u32) {
        *self.0.get_mut(before).map_or(&mut backlog.first, |before| &mut before.next) = next;
    }
}

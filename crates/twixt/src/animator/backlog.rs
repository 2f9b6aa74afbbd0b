//! The controls that wait for each player, linked so that finding one player's takes no search of the agenda.

use alloc::vec::Vec;

use super::AnimId;
use super::agenda::Op;
use super::reuse::clone_fields;
use super::slots::NONE;

/// One player's controls, oldest first.
#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    first: u32,
    last: u32,
    /// The agenda's batch at the last of them.
    pub batch: u32,
}

impl Backlog {
    pub const EMPTY: Self = Self { first: NONE, last: NONE, batch: 0 };
}

#[derive(Clone, Copy)]
struct Entry {
    id: AnimId,
    op: Op,
    next: u32,
}

/// The entries of all backlogs. Each has one command in the agenda, and is freed when that comes up.
#[derive(Default)]
pub struct Backlogs {
    entries: Vec<Entry>,
    free: Vec<u32>,
}

clone_fields!([] Backlogs { entries, free });

impl Backlogs {
    #[inline]
    pub fn get(&self, at: u32) -> (AnimId, Op) {
        let Entry { id, op, .. } = self.entries[at as usize];
        (id, op)
    }

    pub fn ops(&self, backlog: Backlog) -> impl Iterator<Item = Op> {
        self.places(backlog).map(|at| self.get(at).1)
    }

    fn places(&self, backlog: Backlog) -> impl Iterator<Item = u32> {
        let place = |at: u32| (at != NONE).then_some(at);
        core::iter::successors(place(backlog.first), move |&at| place(self.entries[at as usize].next))
    }

    pub fn push(&mut self, backlog: &mut Backlog, id: AnimId, op: Op) -> u32 {
        let entry = Entry { id, op, next: NONE };
        let at = self.free.pop().unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        });
        self.entries[at as usize] = entry;
        self.link(backlog, backlog.last, at);
        backlog.last = at;
        at
    }

    /// Moves a backlog to new entries, and gives their places in order. The old ones are left for no player.
    pub fn renew(&mut self, backlog: &mut Backlog, mut each: impl FnMut(u32)) {
        let mut at = backlog.first;
        (backlog.first, backlog.last) = (NONE, NONE);
        while at != NONE {
            let old = &mut self.entries[at as usize];
            let (id, op, next) = (core::mem::take(&mut old.id), old.op, old.next);
            each(self.push(backlog, id, op));
            at = next;
        }
    }

    /// Frees an entry, and takes it out of its player's backlog if it has a player.
    pub fn remove(&mut self, at: u32, backlog: Option<&mut Backlog>) {
        self.free.push(at);
        let Some(backlog) = backlog else { return };
        let before = self.places(*backlog).take_while(|&other| other != at).last().unwrap_or(NONE);
        self.link(backlog, before, self.entries[at as usize].next);
        if backlog.last == at {
            backlog.last = before;
        }
    }

    fn link(&mut self, backlog: &mut Backlog, before: u32, next: u32) {
        *(if before == NONE { &mut backlog.first } else { &mut self.entries[before as usize].next }) = next;
    }
}

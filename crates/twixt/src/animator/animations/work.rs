//! What an animation only needs while something is being done to it.

use super::{Animations, Flags};
use crate::animator::agenda::{Backlog, Chain};
use crate::animator::storage::{Id, NONE, Slot};

/// It is made when it is first needed, and lasts until an update ends with nothing left to do.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub root: Slot,
    /// Ops that wait for it. While there are any, its values show `time`.
    pub pending: u32,
    /// Those of them that are controls.
    pub backlog: Backlog,
    /// The playhead's.
    pub time: i64,
    pub run: u32,
    pub spins: bool,

    /// A control has taken its tracks out of the moving rows, and they are yet to be put back.
    pub is_astray: bool,
    /// It was moving when a callback led it astray, and so is still written.
    pub is_shown_astray: bool,
    /// `complete` or `advance` is taking it through its events.
    pub is_rushing: bool,
    /// `complete` has ended it, and has not come to its `on_complete` and `on_end`.
    pub owes_end: bool,

    /// What it has used of rule 9's limits in this update: callbacks, routine events in a row, and values written for callbacks.
    pub calls: u32,
    pub streak: u32,
    pub written: u32,
    pub chain: Chain,
    /// It has firings that were merged and not yet called.
    pub owes_calls: bool,
    /// The travel until which it is out of the queue, and behind.
    pub parked: Option<i64>,
    /// The moment for which it last wrote its values.
    pub shown: Option<u32>,
}

impl Animations {
    #[inline(always)]
    pub fn work(&self, root: Slot) -> Option<&Work> {
        self.works.get(self.headers[root.index()].link as usize)
    }

    #[inline(always)]
    pub fn work_mut(&mut self, root: Slot) -> Option<&mut Work> {
        self.works.get_mut(self.headers[root.index()].link as usize)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn need_work(&mut self, root: Slot) -> &mut Work {
        let header = &mut self.headers[root.index()];
        if header.link == NONE {
            let time = if header.flags.has(Flags::FACES_BACK) { i64::MAX } else { 0 };
            header.link = self.works.len() as u32;
            self.works.push(Work { root, time, run: self.runs.1, ..Work::default() });
        }
        &mut self.works[header.link as usize]
    }

    #[inline(always)]
    pub fn works(&self) -> &[Work] {
        &self.works
    }

    #[inline(always)]
    pub fn is_pending(&self, root: Slot) -> bool {
        self.work(root).is_some_and(|work| work.pending > 0)
    }

    #[inline(always)]
    pub fn is_astray(&self, root: Slot) -> bool {
        self.work(root).is_some_and(|work| work.is_astray)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn drop_work(&mut self, root: Slot) {
        let at = core::mem::replace(&mut self.headers[root.index()].link, NONE);
        if at != NONE {
            self.works.swap_remove(at as usize);
            if let Some(moved) = self.works.get(at as usize) {
                self.headers[moved.root.index()].link = at;
            }
        }
    }

    /// Has its playhead forget what it has crossed.
    pub fn begin_run(&mut self, root: Slot) {
        self.runs.0 = self.runs.0.wrapping_add(1);
        self.need_work(root).run = self.runs.0;
    }

    /// Begins an update's accounts.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn open(&mut self, mut carry: impl FnMut(&mut Chain)) {
        self.runs = (self.runs.0.wrapping_add(1), self.runs.0.wrapping_add(1));
        for work in &mut self.works {
            (work.run, work.calls, work.streak, work.written) = (self.runs.1, 0, 0, 0);
            carry(&mut work.chain);
        }
    }

    /// Drops the work that the next update has no use for.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn close(&mut self, is_carried: impl Fn(Chain) -> bool) {
        for at in (0..self.works.len()).rev() {
            let work = &self.works[at];
            if !(work.pending > 0
                || work.spins
                || work.is_astray
                || work.owes_calls
                || work.parked.is_some()
                || is_carried(work.chain))
            {
                self.drop_work(work.root);
            }
        }
    }
}

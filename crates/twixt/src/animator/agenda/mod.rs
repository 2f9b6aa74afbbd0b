//! The store of what has been asked for and needs the world, in the order that it must happen.
//!
//! Invariant: between updates, all of it is in one line, and each control in that is in its animation's backlog.

mod backlog;
mod chains;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

pub use backlog::Backlog;
pub use chains::{Chain, Chains};

use super::AnimId;
use super::id::Series;
use super::storage::clone_fields;
use crate::Status;
use backlog::Backlogs;

/// The part of a control that touches the world. The rest has happened already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Keeps an animation that a cut chain played from moving, until an update in which that chain has calls to spare.
    Hold,
    Pause,
    Resume,
    Seek(i64),
    /// To a label, whose time is not known until distances have been measured.
    SeekNode(u32),
    Reverse,
    /// Goes back over the node whose callback reversed the animation, without calling it again.
    Recross(u32),
    Restart,
    Complete,
    /// To an elapsed time.
    Advance(i64),
    /// The rest of a `Complete` or an `Advance`, after one of its callbacks: up to this travel.
    Rush(i64),
    /// The rest of an `Advance` whose callbacks have seen their own instant: this much more time, and whether the animation
    /// was paused before them.
    Hasten(i64, bool),
    Prefill,
    /// One step of a script's `complete` or `advance`.
    #[cfg_attr(not(any(feature = "serde", feature = "std")), expect(dead_code, reason = "there are no scripts"))]
    Hurry,
    End(Status),
    Silence(u32),
    /// A timer forgets the time that its `Lag` drops.
    Lag,
    /// `ending` is what `Cx::ending` gives. Only a call that is `parting` runs after the animation has ended.
    Call {
        node: u32,
        hook: u32,
        ending: Option<Status>,
        parting: bool,
    },
}

impl Op {
    /// Whether it follows a change of state. One animation's controls must be carried out in the order of those changes.
    #[inline]
    const fn is_control(self) -> bool {
        !matches!(
            self,
            Self::Hold | Self::Recross(_) | Self::Rush(_) | Self::Hasten(..) | Self::Lag | Self::Call { .. }
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Start(Series),
    Op(AnimId, Op),
    /// An op that is a control, by its place in the backlogs.
    Control(u32),
    /// Writes what is on the clocks that have just stopped.
    ShowStopped,
}

#[derive(Default)]
pub struct Agenda {
    /// Starts, and other commands from between updates.
    waiting: VecDeque<Command>,
    /// Commands from the step or callback under way, first to last.
    issued: Vec<Command>,
    /// Commands that come before anything else, last to first.
    urgent: Vec<Command>,
    /// Commands from chains that were cut.
    deferred: Vec<Command>,
    is_open: bool,
    /// Changes whenever `issued` begins anew.
    batch: u32,
    backlogs: Backlogs,
}

clone_fields!([] Agenda { waiting, issued, urgent, deferred, is_open, batch, backlogs });

impl Agenda {
    /// Whether an update is under way.
    #[inline(always)]
    pub const fn is_open(&self) -> bool {
        self.is_open
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn start(&mut self, id: AnimId) {
        if let Some(Command::Start(series)) = self.waiting.back_mut()
            && series.extend(id)
        {
            return;
        }
        self.waiting.push_back(Command::Start(Series::of(id)));
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn issue(&mut self, command: Command, cut: bool) {
        if cut {
            self.deferred.push(command);
        } else if self.is_open {
            self.issued.push(command);
        } else {
            self.waiting.push_back(command);
        }
    }

    /// Issues an op for the animation whose backlog this is.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn issue_op(&mut self, backlog: &mut Backlog, id: AnimId, op: Op, cut: bool) {
        if !op.is_control() {
            return self.issue(Command::Op(id, op), cut);
        }
        if core::mem::replace(&mut backlog.batch, self.batch) != self.batch && self.is_open && !cut {
            // What is issued now runs before all that was issued earlier, so the animation's earlier controls come along.
            self.backlogs.renew(backlog, |at| self.issued.push(Command::Control(at)));
        }
        let at = self.backlogs.push(backlog, id, op);
        self.issue(Command::Control(at), cut);
    }

    /// The animation that a command is for, and its op.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn op_of(&self, command: Command) -> Option<(AnimId, Op)> {
        match command {
            Command::Op(id, op) => Some((id, op)),
            Command::Control(at) => Some(self.backlogs.get(at)),
            Command::Start(_) | Command::ShowStopped => None,
        }
    }

    /// Forgets a control that has come up.
    pub fn retire(&mut self, at: u32, backlog: Option<&mut Backlog>) {
        self.backlogs.remove(at, backlog);
    }

    pub fn controls(&self, backlog: Backlog) -> impl Iterator<Item = Op> {
        self.backlogs.places(backlog).map(|at| self.backlogs.get(at).1)
    }

    #[inline(always)]
    pub const fn has_issued(&self) -> bool {
        !self.issued.is_empty()
    }

    #[inline(always)]
    pub const fn open(&mut self) {
        self.is_open = true;
    }

    /// Whatever is left, by a cut or a panic, goes first in the next update. Returns how many commands were cut.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn close(&mut self) -> usize {
        self.is_open = false;
        let cut = self.deferred.len();
        if cut + self.issued.len() + self.urgent.len() > 0 {
            let left = self.issued.drain(..).chain(self.urgent.drain(..).rev()).chain(self.deferred.drain(..));
            left.rev().for_each(|command| self.waiting.push_front(command));
        }
        cut
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn next_urgent(&mut self) -> Option<Command> {
        self.batch = self.batch.wrapping_add(1);
        while let Some(command) = self.issued.pop() {
            if self.issued.is_empty() {
                return Some(command);
            }
            self.urgent.push(command);
        }
        self.urgent.pop()
    }

    /// The serial of the animation that starts next, or the greatest there is if another command comes first.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn peek(&self) -> Option<u64> {
        self.waiting
            .front()
            .map(|next| if let Command::Start(series) = next { series.first().serial } else { u64::MAX })
    }

    /// Of a series, only the first id is taken.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn pop(&mut self) -> Option<Command> {
        match self.waiting.front_mut()? {
            Command::Start(series) if series.rest().is_some() => {
                Some(Command::Start(core::mem::replace(series, series.rest()?)))
            }
            _ => self.waiting.pop_front(),
        }
    }

    /// All that waits. Between updates it is in order.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.waiting.iter().chain(&self.issued).chain(&self.urgent).chain(&self.deferred).copied()
    }

    pub fn shrink_to_fit(&mut self) {
        [&mut self.issued, &mut self.urgent, &mut self.deferred].into_iter().for_each(Vec::shrink_to_fit);
        self.waiting.shrink_to_fit();
        self.backlogs.shrink_to_fit();
    }
}

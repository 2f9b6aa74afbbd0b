//! What has been asked for and needs the world, in the order that it must happen; and rule 9's limit on chains.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::AnimId;
use super::backlog::{Backlog, Backlogs};
use super::reuse::clone_fields;
use super::slots::NONE;
use crate::Status;

/// The part of a control that touches the world. The rest has happened already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Keeps a player that a cut chain played from moving, until an update in which that chain has calls to spare.
    Hold,
    Pause,
    Resume,
    Seek(i64),
    /// To a label, whose time is not known until distances have been measured.
    SeekNode(u32),
    Reverse,
    /// Goes back over the node whose callback reversed the player, without calling it again.
    Recross(u32),
    Restart,
    Complete,
    /// The rest of a `Complete`, after one of its callbacks.
    Rush,
    End(Status),
    Silence(u32),
    /// A timer forgets the time that its `Lag` drops.
    Lag,
    /// `ending` is what `Cx::ending` gives. Only a call that is `parting` runs after the player has ended.
    Call {
        node: u32,
        hook: u32,
        ending: Option<Status>,
        parting: bool,
    },
}

impl Op {
    /// Whether it follows a change of state. One player's controls must be carried out in the order of those changes.
    #[inline]
    const fn is_control(self) -> bool {
        !matches!(self, Self::Hold | Self::Recross(_) | Self::Rush | Self::Lag | Self::Call { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Player(AnimId, Op),
    /// An op that is a control, by its place in the backlogs.
    Control(u32),
    /// Writes what is on the clocks that have just stopped.
    ShowStopped,
}

pub enum Next {
    Start(u32),
    Command(Command),
}

/// The callbacks that descend from one animation in one update share one count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    update: u32,
    index: u32,
}

#[derive(Default)]
pub struct Agenda {
    /// Slots that were played, with `NONE` in the place of each command in `waiting`.
    starts: VecDeque<u32>,
    /// Commands from between updates.
    waiting: VecDeque<Command>,
    /// Commands from the step or callback under way, first to last.
    issued: Vec<Command>,
    /// Commands that come before anything else, last to first.
    urgent: Vec<Command>,
    /// Commands from chains that were cut.
    deferred: Vec<Command>,
    chains: Vec<u32>,
    /// If the last update cut any chain, the index that each of its chains has in this one.
    carried: Vec<u32>,
    /// Counts updates, and is never 0 during one.
    pub update: u32,
    pub updating: bool,
    /// Changes whenever `issued` begins anew.
    batch: u32,
    pub backlogs: Backlogs,
}

clone_fields!([] Agenda { starts, waiting, issued, urgent, deferred, chains, carried, update, updating, batch, backlogs });

impl Agenda {
    #[inline]
    pub fn start(&mut self, slot: u32) {
        if self.starts.len() == self.starts.capacity() {
            self.starts.reserve_exact(self.starts.len() / 4 + 4);
        }
        self.starts.push_back(slot);
    }

    #[inline]
    pub fn issue(&mut self, command: Command, cut: bool) {
        if cut {
            self.deferred.push(command);
        } else if self.updating {
            self.issued.push(command);
        } else {
            self.waiting.push_back(command);
            self.start(NONE);
        }
    }

    /// Issues an op for the player whose backlog this is.
    pub fn issue_op(&mut self, backlog: &mut Backlog, id: AnimId, op: Op, cut: bool) {
        if !op.is_control() {
            return self.issue(Command::Player(id, op), cut);
        }
        if core::mem::replace(&mut backlog.batch, self.batch) != self.batch && self.updating && !cut {
            // What is issued now runs before all that was issued earlier, so the player's earlier controls come along.
            self.backlogs.renew(backlog, |at| self.issued.push(Command::Control(at)));
        }
        let at = self.backlogs.push(backlog, id, op);
        self.issue(Command::Control(at), cut);
    }

    /// The player that a command is for, and its op.
    #[inline]
    pub fn op_of(&self, command: Command) -> Option<(AnimId, Op)> {
        match command {
            Command::Player(id, op) => Some((id, op)),
            Command::Control(at) => Some(self.backlogs.get(at)),
            Command::ShowStopped => None,
        }
    }

    #[inline]
    pub fn has_issued(&self) -> bool {
        !self.issued.is_empty()
    }

    #[inline]
    pub fn open(&mut self) {
        (self.updating, self.update) = (true, self.update.checked_add(1).unwrap_or(1));
        self.chains.clear();
    }

    /// Whatever is left, by a cut or a panic, goes first in the next update. Returns how many commands were cut.
    #[inline]
    pub fn close(&mut self) -> usize {
        self.updating = false;
        let cut = self.deferred.len();
        self.carried.clear();
        if cut > 0 {
            self.carried.resize(self.chains.len(), NONE);
        }
        let left = self.issued.drain(..).chain(self.urgent.drain(..).rev()).chain(self.deferred.drain(..));
        for command in left.rev() {
            self.waiting.push_front(command);
            self.starts.push_front(NONE);
        }
        cut
    }

    #[inline]
    pub fn next_urgent(&mut self) -> Option<Command> {
        self.batch = self.batch.wrapping_add(1);
        while let Some(command) = self.issued.pop() {
            self.urgent.push(command);
        }
        self.urgent.pop()
    }

    /// The slot that starts next, or `NONE` if a command comes first.
    #[inline]
    pub fn peek(&self) -> Option<u32> {
        self.starts.front().copied()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Next> {
        match self.starts.pop_front()? {
            NONE => self.waiting.pop_front().map(Next::Command),
            slot => Some(Next::Start(slot)),
        }
    }

    /// Counts a callback in `chain`, which begins anew in each update, and returns how many it has had.
    #[inline]
    pub fn charge(&mut self, chain: &mut Chain) -> u32 {
        if chain.update != self.update || chain.index as usize >= self.chains.len() {
            *chain = self.new_chain();
        }
        let calls = &mut self.chains[chain.index as usize];
        *calls = calls.saturating_add(1);
        *calls
    }

    #[inline]
    fn new_chain(&mut self) -> Chain {
        self.chains.push(0);
        Chain { update: self.update, index: self.chains.len() as u32 - 1 }
    }

    /// Takes up a chain that the last update cut, and returns how many callbacks it has had since. All its branches
    /// go on sharing one count, or their work would multiply with each update.
    pub fn carry(&mut self, chain: &mut Chain) -> u32 {
        let old = chain.index as usize;
        if chain.update.wrapping_add(1) != self.update || old >= self.carried.len() {
            return 0;
        }
        if self.carried[old] == NONE {
            self.carried[old] = self.new_chain().index;
        }
        *chain = Chain { update: self.update, index: self.carried[old] };
        self.chains[chain.index as usize]
    }

    /// How many ops wait for a player.
    pub fn count_for(&self, id: AnimId) -> usize {
        let all = self.waiting.iter().chain(&self.issued).chain(&self.urgent).chain(&self.deferred);
        all.filter(|&&command| self.op_of(command).is_some_and(|(other, _)| other == id)).count()
    }

    /// Everything that waits for the next update, in order.
    #[cfg(feature = "serde")]
    pub fn pending(&self) -> impl Iterator<Item = Next> {
        let mut waiting = self.waiting.iter().copied();
        self.starts.iter().filter_map(move |&slot| {
            if slot == NONE { waiting.next().map(Next::Command) } else { Some(Next::Start(slot)) }
        })
    }
}

//! What has been asked for and needs the world, in the order that it must happen; and rule 9's limit on chains.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::AnimId;
use super::reuse::clone_fields;
use super::slots::NONE;
use crate::Status;

/// The part of a control that touches the world. The rest has happened already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Nothing but a delay: a player does not move while any op waits for it.
    Hold,
    Pause,
    Resume,
    Seek(i64),
    Reverse,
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

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Player(AnimId, Op),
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
    /// Counts updates, and is never 0 during one.
    pub update: u32,
    pub updating: bool,
}

clone_fields!([] Agenda { starts, waiting, issued, urgent, deferred, chains, update, updating });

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
        let left = self.issued.drain(..).chain(self.urgent.drain(..).rev()).chain(self.deferred.drain(..));
        for command in left.rev() {
            self.waiting.push_front(command);
            self.starts.push_front(NONE);
        }
        cut
    }

    #[inline]
    pub fn next_urgent(&mut self) -> Option<Command> {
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
            *chain = Chain { update: self.update, index: self.chains.len() as u32 };
            self.chains.push(0);
        }
        let calls = &mut self.chains[chain.index as usize];
        *calls = calls.saturating_add(1);
        *calls
    }

    /// How many ops wait for a player.
    pub fn count_for(&self, id: AnimId) -> u32 {
        let all = self.waiting.iter().chain(&self.issued).chain(&self.urgent).chain(&self.deferred);
        all.filter(|command| matches!(command, Command::Player(other, _) if *other == id)).count() as u32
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

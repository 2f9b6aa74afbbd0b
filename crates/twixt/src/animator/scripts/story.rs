//! One script: its function, its record, and what it waits for.

use alloc::sync::Arc;
use alloc::task::Wake;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::{Context, Waker};
use std::sync::{Mutex, PoisonError};

use super::mailbox::{Letter, Mailbox};
use super::record::Record;
use super::script::Running;
use super::tickets::Tickets;
use super::{Answer, Ask, Kind, Source};
use crate::animator::stores::{Place, Tally, sorted};
use crate::{AnimId, Span, Status};

/// A request that is being answered, by the animation `id`.
#[derive(Clone, Copy)]
pub struct Wait {
    pub ticket: u32,
    pub kind: Kind,
    pub id: AnimId,
}

impl Wait {
    /// The ticket of the wait before a pass, which no request has.
    pub const PRELUDE: u32 = u32::MAX;

    pub fn prelude(id: AnimId) -> Self {
        Self { ticket: Self::PRELUDE, kind: Kind::Wait, id }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// After this many answers, a replay did something else.
    Differs(u32),
    Foreign,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs(answers) => write!(
                f,
                "does something else than its record says after {answers} answers: its code has changed, or it reads a global"
            ),
            Self::Foreign => f.write_str("awaits a future that is not made of `Script`'s calls"),
        }
    }
}

/// Our futures have no use for a waker, so one that keeps or rings this is foreign.
#[derive(Default)]
struct Bell(AtomicBool);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

/// What a clone does without.
struct Live {
    /// It is only ever reached through `get_mut`. The mutex makes the animator `Sync`.
    future: Mutex<Running>,
    mailbox: Arc<Mailbox>,
    bell: (Arc<Bell>, Waker),
    /// The letters before this ticket have been taken.
    taken: u32,
}

impl Live {
    fn new(source: &Source) -> Self {
        let (mailbox, bell) = (Arc::<Mailbox>::default(), Arc::<Bell>::default());
        Self { future: Mutex::new(source.begin(mailbox.clone())), mailbox, bell: (bell.clone(), bell.into()), taken: 0 }
    }

    /// Runs it to its next `await`, after so many answers. False if it has returned.
    fn poll(&mut self, answers: u32) -> Result<bool, Mistake> {
        let (future, (bell, waker)) = (self.future.get_mut().unwrap_or_else(PoisonError::into_inner), &self.bell);
        let goes_on = future.as_mut().poll(&mut Context::from_waker(waker)).is_pending();
        let tray = self.mailbox.open();
        if tray.is_confused {
            Err(Mistake::Differs(answers))
        } else if bell.0.load(Relaxed) || Arc::strong_count(bell) > 2 || goes_on && tray.unanswered == 0 {
            Err(Mistake::Foreign)
        } else {
            Ok(goes_on)
        }
    }

    /// Returns what the letter asked for, if it is there and has no answer.
    fn deliver(&mut self, ticket: u32, answer: Answer) -> Option<Kind> {
        let mut tray = self.mailbox.open();
        let letter = tray.letters.get_mut(ticket).filter(|letter| letter.answer.is_none())?;
        let (kind, is_ordinary) = (letter.kind, answer.get() == Some(()));
        letter.answer = Some(if kind == Kind::Play && is_ordinary { Answer::of(Status::Completed) } else { answer });
        tray.unanswered -= 1;
        Some(kind)
    }
}

pub struct Story {
    pub source: Source,
    pub delay: Span,
    /// How many passes it makes in all, and how many it has begun.
    pub passes: u64,
    pub begun: u64,
    /// How much time it has yet to be hurried through. `Span::MAX` is for `complete`.
    pub hurry: Option<Span>,
    /// While it is hurried: its conditions have been looked at since the last answer.
    pub has_looked: bool,
    /// How many steps it has been hurried through.
    pub effort: u32,
    /// Where in its code a skip has been beside a false `until`, each with the next ticket at the time.
    pub passed: Vec<(Place, u32)>,
    record: Record,
    waiting: Tickets<Wait>,
    /// That of its mailbox, which a replay must come to as well. A save has none, as numbers may have been tuned since.
    print: Option<u64>,
    live: Option<Live>,
}

impl Clone for Story {
    fn clone(&self) -> Self {
        Self {
            source: self.source.clone(),
            record: self.record.clone(),
            waiting: self.waiting.clone(),
            passed: self.passed.clone(),
            live: None,
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let (mut record, mut waiting) = (core::mem::take(&mut self.record), core::mem::take(&mut self.waiting));
        record.clone_from(&source.record);
        waiting.clone_from(&source.waiting);
        *self = Self {
            source: source.source.clone(),
            record,
            waiting,
            passed: source.passed.clone(),
            live: None,
            ..*source
        };
    }
}

impl Story {
    pub fn new(source: Source, delay: Span, passes: u64) -> Self {
        let (record, waiting) = (Record::default(), Tickets::default());
        Self {
            source,
            delay,
            passes,
            begun: 0,
            hurry: None,
            has_looked: false,
            effort: 0,
            passed: Vec::new(),
            record,
            waiting,
            print: None,
            live: None,
        }
    }

    #[cfg(feature = "serde")]
    pub fn with_past(mut self, record: Record, waiting: Vec<Wait>) -> Self {
        waiting.into_iter().for_each(|wait| self.wait_for(wait));
        Self { record, ..self }
    }

    #[cfg(feature = "serde")]
    pub const fn record(&self) -> &Record {
        &self.record
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Wait> {
        self.waiting.iter()
    }

    pub fn find(&self, ticket: u32) -> Option<Wait> {
        self.waiting.get(ticket).copied()
    }

    pub fn wait_for(&mut self, wait: Wait) {
        self.waiting.push(wait.ticket, wait);
    }

    /// Forgets this pass, but for what it waits for.
    pub fn forget(&mut self) {
        self.record.clear();
        self.live = None;
    }

    /// Lets `map` change its function, and the answers that are not plain. Its future holds the old ones, and so is dropped.
    #[cfg(feature = "host")]
    pub fn map_ids(&mut self, map: &mut dyn FnMut(crate::host::Held<'_>)) {
        self.record.others.iter_mut().for_each(|other| *other = (**other).mapped(map));
        self.source.map_ids(map);
        self.live.take_if(|_| !self.record.others.is_empty());
    }

    /// Makes sure that it has a future, by a replay if need be. That has no effect on the game.
    pub fn revive(&mut self) -> Result<(), Mistake> {
        if self.live.is_some() || self.waiting().next().is_none_or(|wait| wait.ticket == Wait::PRELUDE) {
            return Ok(());
        }
        let (mut live, mut tally) = (Live::new(&self.source), Tally::default());
        self.record.replay(&mut |step, answer| {
            let ticket = tally.ticket.wrapping_add_signed(step);
            let goes_on = tally.answers < self.record.tally.answers && live.poll(tally.answers)?;
            let kind = goes_on.then(|| live.deliver(ticket, answer)).flatten();
            tally.add(ticket, kind.ok_or(Mistake::Differs(tally.answers))? as u8);
            Ok(())
        })?;
        let waiting = self.waiting.iter().map(|wait| (wait.ticket, wait.kind));
        let asked = |letter: &Letter| letter.answer.is_none().then_some((letter.ticket, letter.kind));
        let is_there = live.poll(tally.answers)? && live.mailbox.open().letters.iter().filter_map(asked).eq(waiting);
        let print = live.mailbox.open().print;
        if !is_there || tally != self.record.tally || print != *self.print.get_or_insert(print) {
            return Err(Mistake::Differs(tally.answers));
        }
        live.taken = live.mailbox.open().next_ticket;
        self.live = Some(live);
        Ok(())
    }

    /// Takes the closure of a `call` or an `until` out of the mailbox, or puts it back.
    pub fn swap_ask(&mut self, ticket: u32, ask: Option<Ask>) -> Option<Ask> {
        core::mem::replace(&mut self.live.as_ref()?.mailbox.open().letters.get_mut(ticket)?.ask, ask)
    }

    /// Answers what it waited for, and runs it to its next `await`. False if the pass is over.
    pub fn answer(&mut self, Wait { ticket, kind, .. }: Wait, answer: Answer) -> Result<bool, Mistake> {
        self.waiting.remove(ticket);
        self.has_looked = false;
        // While it runs it is not in the story, so that a panic drops it.
        let mut live = self.live.take().unwrap_or_else(|| Live::new(&self.source));
        if ticket == Wait::PRELUDE {
            self.begun += 1;
        } else {
            self.record.push(ticket, kind, &answer);
            live.deliver(ticket, answer);
        }
        let goes_on = live.poll(self.record.tally.answers)?;
        self.print = Some(live.mailbox.open().print);
        self.live = goes_on.then_some(live);
        Ok(goes_on)
    }

    /// Notes where in its code it now waits. True if it has come round to a place that was noted before.
    pub fn has_come_round(&mut self) -> bool {
        let Some(tray) = self.live.as_ref().map(|live| live.mailbox.open()) else { return false };
        tray.letters.iter().filter_map(|letter| Some((letter.place?, letter.ticket))).any(|(place, ticket)| {
            let since = self.passed.iter().find(|passed| passed.0 == place).map(|passed| passed.1);
            self.passed.extend(since.is_none().then_some((place, tray.next_ticket)));
            since.is_some_and(|since| ticket >= since)
        })
    }

    /// Its only request, if that is a `call` and it waits for nothing.
    pub fn lone_call(&self, id: AnimId) -> Option<Wait> {
        let tray = self.live.as_ref().filter(|_| self.waiting.len() == 0)?.mailbox.open();
        let only = (tray.letters.len() == 1).then(|| tray.letters.iter().next()).flatten();
        let &Letter { ticket, kind, answer: None, .. } = only? else { return None };
        (kind == Kind::Call).then_some(Wait { ticket, kind, id })
    }

    /// Stops waiting for what it has dropped the future of, or for everything if it has no future.
    pub fn take_dropped(&mut self) -> Vec<AnimId> {
        let Some(live) = &self.live else { return self.waiting.drain().map(|wait| wait.id).collect() };
        let dropped = sorted(core::mem::take(&mut live.mailbox.open().dropped));
        dropped.into_iter().filter_map(|ticket| Some(self.waiting.remove(ticket)?.id)).collect()
    }

    /// The first letter that nothing is answering yet. A closure stays in the mailbox until it is needed.
    pub fn take_ask(&mut self) -> Option<(u32, Kind, Option<Ask>)> {
        let Live { mailbox, taken, .. } = self.live.as_mut()?;
        let mut tray = mailbox.open();
        while *taken < tray.next_ticket {
            *taken += 1;
            if let Some(Letter { ticket, kind, ask, answer: None, .. }) = tray.letters.get_mut(*taken - 1) {
                return Some((
                    *ticket,
                    *kind,
                    ask.take_if(|ask| matches!(ask, Ask::Play(_) | Ask::Wait(_) | Ask::Join(_))),
                ));
            }
        }
        None
    }
}

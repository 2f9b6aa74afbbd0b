//! Where a script leaves what it asks for, and finds their answers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Poll};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tickets::Tickets;
use super::{Answer, Kind};
use crate::animator::build::{Part, Plan};
use crate::animator::engine::{Outline, Shell};
use crate::animator::stores::Place;
use crate::property::mix;
use crate::{AnimId, Data, Span};

type Call = Box<dyn FnOnce(&mut dyn Any, &mut dyn Shell) -> Answer + Send>;
type Condition = Box<dyn Fn(&mut dyn Any) -> bool + Send>;

pub enum Ask {
    Play(Box<Plan>),
    Wait(Span),
    Call(Call),
    /// With whether a skip goes through it.
    Until(Condition, bool),
    Join(AnimId),
}

impl Ask {
    /// Adds its times, properties and goals to a hash.
    fn print(&self, hash: u64) -> u64 {
        let add = |hash: u64, number: u64| mix(mix(hash).wrapping_add(number));
        let Self::Play(plan) = self else {
            return if let Self::Wait(length) = self { add(hash, length.0 as u64) } else { hash };
        };
        plan.parts().fold(hash, |hash, Part { outline: Outline { playback, offset, .. }, track, .. }| {
            // Only an index or an id counts as a key, because a plugin maps the entity in a handle.
            let property = track.as_ref().and_then(|track| track.property());
            let keys = property.filter(|it| it.has_step(b"[")).map(|it| it.words(2)).filter(|words| words.count == 1);
            let family = property.map_or(0, |property| property.whole_path().family());
            let goal = track.as_ref().map_or(0, |track| track.goal_print());
            let times = [(playback.delay ^ offset) as u64, playback.length as u64, playback.passes];
            times.into_iter().chain([family, keys.map_or(0, |words| words.hash), goal]).fold(hash, add)
        })
    }
}

pub struct Letter {
    pub ticket: u32,
    pub kind: Kind,
    /// Where in the game's code a `play` or a `wait` is.
    pub place: Option<Place>,
    /// `None` once it has been taken.
    pub ask: Option<Ask>,
    pub answer: Option<Answer>,
}

#[derive(Default)]
pub struct Tray {
    /// One for each future that has been polled, and has neither returned nor been dropped.
    pub letters: Tickets<Letter>,
    /// How many of those have no answer.
    pub unanswered: usize,
    pub next_ticket: u32,
    /// A hash of the numbers in all that has been asked for.
    pub print: u64,
    /// The tickets of those that were dropped with no answer.
    pub dropped: Vec<u32>,
    /// An answer had another type than was asked for.
    pub is_confused: bool,
}

#[derive(Default)]
pub struct Mailbox(Mutex<Tray>);

/// The future of an answer. It leaves its letter when it is first polled, and takes that back if it is dropped.
pub struct Reply<'a, T> {
    mailbox: &'a Mailbox,
    kind: Kind,
    place: Option<Place>,
    /// `None` once it has been left, under `ticket`.
    pub ask: Option<Ask>,
    ticket: u32,
    answer: PhantomData<fn() -> T>,
}

impl<T> Drop for Reply<'_, T> {
    fn drop(&mut self) {
        if self.ask.is_none() {
            self.mailbox.take_back(self.ticket);
        }
    }
}

impl<T: Data> Future for Reply<'_, T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        if let Some(ask) = self.ask.take() {
            self.ticket = self.mailbox.leave(self.kind, self.place, ask);
            // Answers only come between polls.
            return Poll::Pending;
        }
        let mut tray = self.mailbox.open();
        let Some(answer) = tray.letters.get(self.ticket).and_then(|it| it.answer.as_ref()).map(Answer::get) else {
            return Poll::Pending;
        };
        tray.is_confused |= answer.is_none();
        answer.map_or(Poll::Pending, Poll::Ready)
    }
}

impl Mailbox {
    pub fn open(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub const fn ask<T>(&self, kind: Kind, place: Option<Place>, ask: Ask) -> Reply<'_, T> {
        Reply { mailbox: self, kind, place, ask: Some(ask), ticket: 0, answer: PhantomData }
    }

    fn leave(&self, kind: Kind, place: Option<Place>, ask: Ask) -> u32 {
        let mut tray = self.open();
        let ticket = tray.next_ticket;
        tray.next_ticket = ticket.saturating_add(1);
        tray.print = ask.print(tray.print);
        tray.letters.push(ticket, Letter { ticket, kind, place, ask: Some(ask), answer: None });
        tray.unanswered += 1;
        ticket
    }

    fn take_back(&self, ticket: u32) {
        let mut tray = self.open();
        let letter = tray.letters.remove(ticket);
        if letter.as_ref().is_some_and(|letter| letter.answer.is_none()) {
            tray.dropped.push(ticket);
            tray.unanswered -= 1;
        }
        // It can hold the game's own values, so it is dropped with the mailbox closed.
        drop((tray, letter));
    }
}

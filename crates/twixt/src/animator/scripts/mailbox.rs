//! Where a script leaves what it asks for, and finds their answers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::future::poll_fn;
use core::task::Poll;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tickets::Tickets;
use super::{Answer, Print};
use crate::animator::build::Plan;
use crate::animator::engine::Shell;
use crate::{Data, Span};

type Call = Box<dyn FnOnce(&mut dyn Any, &mut dyn Shell) -> Answer + Send>;
type Condition = Box<dyn Fn(&mut dyn Any) -> bool + Send>;

pub enum Ask {
    Play(Box<Plan>),
    Wait(Span),
    Call(Call),
    Until(Condition),
}

pub struct Letter {
    pub ticket: u32,
    pub print: Print,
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
    /// The tickets of those that were dropped with no answer.
    pub dropped: Vec<u32>,
    /// An answer had another type than was asked for.
    pub is_confused: bool,
}

#[derive(Default)]
pub struct Mailbox(Mutex<Tray>);

/// Takes a letter back if its future is dropped.
struct Receipt<'a>(&'a Mailbox, u32);

impl Drop for Receipt<'_> {
    fn drop(&mut self) {
        let mut tray = self.0.open();
        let letter = tray.letters.remove(self.1);
        if letter.as_ref().is_some_and(|letter| letter.answer.is_none()) {
            tray.dropped.push(self.1);
            tray.unanswered -= 1;
        }
        // It can hold the game's own values, so it is dropped with the mailbox closed.
        drop((tray, letter));
    }
}

impl Mailbox {
    pub fn open(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves a letter, and gives the future of its answer.
    pub fn ask<T: Data>(&self, print: Print, ask: Ask) -> impl Future<Output = T> + Send {
        let mut tray = self.open();
        let receipt = Receipt(self, tray.next_ticket);
        tray.next_ticket = tray.next_ticket.saturating_add(1);
        tray.letters.push(receipt.1, Letter { ticket: receipt.1, print, ask: Some(ask), answer: None });
        tray.unanswered += 1;
        let mut is_first = true;
        poll_fn(move |_| {
            let Receipt(mailbox, ticket) = &receipt;
            // Answers only come between polls.
            if core::mem::take(&mut is_first) {
                return Poll::Pending;
            }
            let mut tray = mailbox.open();
            let Some(answer) = tray.letters.get(*ticket).and_then(|it| it.answer.as_ref()).map(Answer::get) else {
                return Poll::Pending;
            };
            tray.is_confused |= answer.is_none();
            answer.map_or(Poll::Pending, Poll::Ready)
        })
    }
}

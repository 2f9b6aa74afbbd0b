//! Where a script leaves its requests, and finds their answers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::future::poll_fn;
use core::task::Poll;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Answer, Print};
use crate::{Anim, Cx, Data, Span};

type Call<W> = Box<dyn FnOnce(&mut W, &mut Cx<'_, W>) -> Answer + Send>;

pub enum Request<W: 'static> {
    Play(Box<Anim<W>>),
    Wait(Span),
    Call(Call<W>),
    Until(Box<dyn Fn(&mut W) -> bool + Send>),
}

pub struct Letter<W: 'static> {
    pub ticket: u32,
    pub print: Print,
    /// `None` once it has been taken.
    pub request: Option<Request<W>>,
    pub answer: Option<Answer>,
}

pub struct Tray<W: 'static> {
    /// One for each future that has been polled, and has neither returned nor been dropped.
    pub letters: Vec<Letter<W>>,
    pub next_ticket: u32,
    /// An answer had another type than was asked for.
    pub is_confused: bool,
}

impl<W> Tray<W> {
    pub fn find(&mut self, ticket: u32) -> Option<&mut Letter<W>> {
        self.letters.iter_mut().find(|letter| letter.ticket == ticket)
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Letter<W>> {
        self.letters.iter().filter(|letter| letter.answer.is_none())
    }
}

pub struct Mailbox<W: 'static>(Mutex<Tray<W>>);

/// Takes a request back if its future is dropped.
struct Receipt<'a, W: 'static>(&'a Mailbox<W>, u32);

impl<W> Drop for Receipt<'_, W> {
    fn drop(&mut self) {
        let letter = self.0.open().letters.extract_if(.., |letter| letter.ticket == self.1).next();
        // It can hold the game's own values, so it is dropped with the mailbox closed.
        drop(letter);
    }
}

impl<W> Mailbox<W> {
    pub const fn new() -> Self {
        Self(Mutex::new(Tray { letters: Vec::new(), next_ticket: 0, is_confused: false }))
    }

    pub fn open(&self) -> MutexGuard<'_, Tray<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves a request, and gives the future of its answer.
    pub fn ask<T: Data>(&self, print: Print, request: Request<W>) -> impl Future<Output = T> + Send {
        let mut tray = self.open();
        let receipt = Receipt(self, tray.next_ticket);
        tray.next_ticket = tray.next_ticket.saturating_add(1);
        tray.letters.push(Letter { ticket: receipt.1, print, request: Some(request), answer: None });
        let mut is_first = true;
        poll_fn(move |_| {
            let Receipt(mailbox, ticket) = &receipt;
            // Answers only come between polls.
            if core::mem::take(&mut is_first) {
                return Poll::Pending;
            }
            let mut tray = mailbox.open();
            let Some(answer) = tray.find(*ticket).and_then(|letter| letter.answer.as_ref()).map(Answer::get) else {
                return Poll::Pending;
            };
            tray.is_confused |= answer.is_none();
            answer.map_or(Poll::Pending, Poll::Ready)
        })
    }
}

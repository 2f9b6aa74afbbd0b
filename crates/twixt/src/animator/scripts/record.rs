//! What a script asked for, and the answers that it was given.
//!
//! Whatever repeats is kept once, with a count. So a loop takes no more room for going on.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Answer, Other};
use crate::Status;
use crate::animator::stores::{Tally, clone_fields, push_snug};

/// What an `await` asks for. Saves hold these numbers, in the hash of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Play = 0,
    Wait = 1,
    Call = 2,
    Until = 3,
    Join = 4,
}

/// The longest run of entries that is looked for again.
const LONGEST_REPEAT: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    /// How far its ticket is from that of the answer before; and the number of its type and its bits, or a type of 0
    /// for the next of the others. A play that completed has `()`, so that ordinary answers are all alike.
    Answer(i32, u8, u64),
    /// So many entries before this one come so many more times.
    Repeat(u32, u32),
}

#[derive(Default)]
pub struct Record {
    pub entries: Vec<Entry>,
    /// The answers that are not in their entries, in order.
    pub others: Vec<Arc<dyn Other>>,
    pub tally: Tally,
}

clone_fields!([] Record { entries, others, tally });

impl Record {
    pub fn push(&mut self, ticket: u32, kind: Kind, answer: &Answer) {
        let is_ordinary = kind == Kind::Play && answer.get() == Some(Status::Completed);
        let (tag, bits) = match if is_ordinary { Answer::of(()) } else { answer.clone() } {
            Answer::Plain(tag, bits) => (tag, bits),
            Answer::Other(other) => {
                push_snug(&mut self.others, other);
                (0, 0)
            }
        };
        push_snug(&mut self.entries, Entry::Answer(self.tally.add(ticket, kind as u8), tag, bits));
        while let Some((kept, repeat)) = self.find_repeat() {
            self.entries.truncate(kept);
            self.entries.push(repeat);
        }
    }

    /// If the last entries are a repeat, how many come before it, and the entry that counts it.
    fn find_repeat(&self) -> Option<(usize, Entry)> {
        let (newest, older) = self.entries.split_last()?;
        let mut ends = (1_u32..).zip(older.iter().rev().take(LONGEST_REPEAT));
        ends.find_map(|(length, end)| {
            let (counted, times) = match *end {
                Entry::Repeat(span, times) if span == length => (1, times + 1),
                _ if end == newest => (0, 1),
                _ => return None,
            };
            let (before, last) = self.entries.split_at(self.entries.len() - length as usize);
            let earlier = &before[..before.len() - counted];
            (earlier.ends_with(last) && stands_alone(last)).then_some((earlier.len(), Entry::Repeat(length, times)))
        })
    }

    /// Whether each repeat is of a run that `push` could have found, which is what keeps a replay in bounds.
    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        self.entries.iter().enumerate().all(|(at, entry)| match *entry {
            Entry::Repeat(span, _) => {
                (1..=LONGEST_REPEAT.min(at)).contains(&(span as usize))
                    && stands_alone(&self.entries[at - span as usize..at])
            }
            Entry::Answer(..) => true,
        })
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.others.clear();
        self.tally = Tally::default();
    }

    /// Gives `visit` each answer in order, with its step from the last ticket.
    pub fn replay<E>(&self, visit: &mut dyn FnMut(i32, Answer) -> Result<(), E>) -> Result<(), E> {
        let mut others = self.others.iter().cloned().map(Answer::Other);
        unfold(&self.entries, 0..self.entries.len(), &mut |step, tag, bits| {
            visit(step, (tag == 0).then(|| others.next()).flatten().unwrap_or(Answer::Plain(tag, bits)))
        })
    }
}

/// Whether no repeat among them reaches back before the first.
fn stands_alone(entries: &[Entry]) -> bool {
    (0..).zip(entries).all(|(at, entry)| !matches!(*entry, Entry::Repeat(span, _) if span > at))
}

fn unfold<E>(
    entries: &[Entry],
    mut places: core::ops::Range<usize>,
    visit: &mut dyn FnMut(i32, u8, u64) -> Result<(), E>,
) -> Result<(), E> {
    places.try_for_each(|at| match entries[at] {
        Entry::Answer(step, tag, bits) => visit(step, tag, bits),
        Entry::Repeat(span, times) => (0..times).try_for_each(|_| unfold(entries, at - span as usize..at, visit)),
    })
}

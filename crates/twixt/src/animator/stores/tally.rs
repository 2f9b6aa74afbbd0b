//! A summary of a script's record. It is apart from scripts because older saves are read in builds that have none.

use crate::property::mix;

/// How many answers a record has, its last ticket, and a hash of the kinds of its requests in order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub answers: u32,
    pub ticket: u32,
    pub kinds: u64,
}

impl Tally {
    /// Returns how far `ticket` is from the last.
    pub fn add(&mut self, ticket: u32, kind: u8) -> i32 {
        (self.answers, self.kinds) =
            (self.answers.saturating_add(1), mix(self.kinds.wrapping_add(u64::from(kind) + 1)));
        ticket.wrapping_sub(core::mem::replace(&mut self.ticket, ticket)) as i32
    }
}

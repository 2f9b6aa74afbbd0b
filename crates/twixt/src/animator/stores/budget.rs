//! The one limit on an update, and the search for a runaway.

use super::Numbers;
use crate::frames;

#[derive(Clone)]
pub struct Budget {
    size: u32,
    spent: u32,
    /// What each chain has spent. That is only counted once a budget has run out, up to the root instant `watch_until`.
    tally: Numbers,
    watch_until: i64,
    /// A chain that has spent a whole budget in that time.
    pub runaway: Option<u32>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { size: 1_000_000, spent: 0, tally: Numbers::default(), watch_until: 0, runaway: None }
    }
}

impl Budget {
    pub const MOST: u32 = 10_000_000;

    pub const fn size(&self) -> u32 {
        self.size
    }

    pub fn resize(&mut self, size: u32) {
        self.size = size.clamp(1, Self::MOST);
    }

    pub const fn renew(&mut self) {
        self.spent = 0;
    }

    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.spent >= self.size
    }

    #[inline]
    pub fn spend(&mut self, events: u32, chain: u32, now: i64) {
        self.spent = self.spent.saturating_add(events);
        if now < self.watch_until || self.is_spent() {
            self.watch(events, chain, now);
        }
    }

    #[cold]
    fn watch(&mut self, events: u32, chain: u32, now: i64) {
        if now >= self.watch_until {
            return (self.tally, self.watch_until) = (Numbers::default(), now + frames(1).0);
        }
        let spent = self.tally.of(chain.into()).get_or_insert(0);
        *spent = spent.saturating_add(events as usize);
        if *spent >= self.size as usize {
            (self.runaway, *spent) = (Some(chain), 0);
        }
    }

    /// For when the root's time is set back by this much.
    pub const fn shift(&mut self, by: i64) {
        self.watch_until = self.watch_until.saturating_sub(by);
    }
}

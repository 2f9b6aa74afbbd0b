//! The store of scripts. It polls their futures, and knows nothing of time.
//!
//! Each `await` is a *request*, which `run` mostly answers by playing an animation and waiting for its end. A future cannot be
//! cloned or saved, but the *record* of its answers can, and a *replay* of that makes another that stands where it did.
//!
//! Invariant: what a script waits for is in the order of its tickets.

mod mailbox;
mod record;
mod script;
mod story;

pub use mailbox::Request;
pub use record::{Answer, Kind, Print};
#[cfg(feature = "serde")]
pub use record::{Entry, Other, Record};
pub use script::{Script, ScriptFn, Source};
pub use story::{Mistake, Story, Wait};

use super::AnimId;
use super::storage::{BySlot, Records, Slot, clone_fields};

pub struct Scripts<W: 'static> {
    stories: Records<Story<W>>,
    /// For an animation that a script has played, that script.
    awaiters: Records<AnimId>,
}

clone_fields!([W] Scripts<W> { stories, awaiters });

impl<W> Scripts<W> {
    pub fn new() -> Self {
        Self { stories: Records::default(), awaiters: Records::default() }
    }

    pub fn insert(&mut self, root: Slot, story: Story<W>) {
        self.stories.get_or_insert(root, || story);
    }

    #[inline(always)]
    pub fn get(&self, root: Slot) -> Option<&Story<W>> {
        self.stories.get(root)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, root: Slot) -> Option<&mut Story<W>> {
        self.stories.get_mut(root)
    }

    pub fn link(&mut self, awaited: Slot, script: AnimId) {
        self.awaiters.get_or_insert(awaited, || script);
    }

    #[inline(always)]
    pub fn awaiter(&self, root: Slot) -> Option<AnimId> {
        self.awaiters.get(root).copied()
    }

    #[inline(always)]
    pub fn remove(&mut self, root: Slot) {
        self.stories.remove(root);
        self.awaiters.remove(root);
    }

    pub fn by_slot(&mut self) -> [&mut dyn BySlot; 2] {
        [&mut self.stories, &mut self.awaiters]
    }

    /// Checks the invariant, and gives the slots that it has anything for.
    pub fn check(&self) -> impl Iterator<Item = Slot> {
        let is_in_order = |story: &Story<W>| story.waiting().is_sorted_by_key(|wait| wait.ticket);
        assert!(self.stories.slots().filter_map(|root| self.get(root)).all(is_in_order), "tickets are out of order");
        self.stories.slots().chain(self.awaiters.slots())
    }
}

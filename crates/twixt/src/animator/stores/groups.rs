//! The store of which animations belong together, so that they can be found without a search of all.
//!
//! Invariant: the first member of each list is in the index.

use super::slab::{Keyed, Linked};
use super::{Extras, Id, Map, clone_fields};
use crate::property::mix;
use crate::{AnimId, Clock};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Membership {
    Group(u64),
    Clock(Clock),
}

impl Default for Membership {
    fn default() -> Self {
        Self::Group(0)
    }
}

impl Membership {
    const fn hash(self) -> u64 {
        match self {
            Self::Group(hash) => hash,
            Self::Clock(clock) => mix(clock.0 as u64),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Member {
    of: Membership,
    id: AnimId,
    links: [Id<Member>; 2],
}

impl Keyed for Member {
    fn hash(&self) -> u64 {
        self.of.hash()
    }
}

impl Linked for Member {
    fn links(&self) -> [Id<Self>; 2] {
        self.links
    }

    fn links_mut(&mut self) -> &mut [Id<Self>; 2] {
        &mut self.links
    }
}

#[derive(Default)]
pub struct Groups {
    members: Map<Member>,
}

clone_fields!([] Groups { members });

impl Groups {
    fn first(&self, of: Membership) -> Option<Id<Member>> {
        self.members.find(of.hash(), |member| self.members[member].of == of)
    }

    /// Its id is filled in by `name`.
    pub fn join(&mut self, of: Membership) -> Id<Member> {
        let (first, member) = (self.first(of), self.members.slab.insert(Member { of, ..Member::default() }));
        if self.members.slab.link(first, member) == member {
            self.members.list(member);
        }
        member
    }

    pub fn name(&mut self, member: Id<Member>, id: AnimId) {
        self.members[member].id = id;
    }

    pub fn leave(&mut self, member: Id<Member>) {
        let first = self.first(self.members[member].of);
        let next = self.members.slab.unlink(first, member);
        if next != first {
            self.members.unlist(member);
            next.into_iter().for_each(|next| self.members.list(next));
        }
        self.members.slab.remove(member);
    }

    pub fn membership(&self, member: Id<Member>) -> Membership {
        self.members[member].of
    }

    pub fn members(&self, of: Membership) -> impl Iterator<Item = AnimId> {
        self.members.slab.list(self.first(of)).map(|member| self.members[member].id)
    }

    pub const fn len(&self) -> usize {
        self.members.slab.len()
    }

    pub fn pack(&mut self, extras: &mut [Extras]) {
        let moves = self.members.pack();
        moves.fix(self.members.slab.items_mut().iter_mut().flat_map(|member| &mut member.links));
        moves.fix(extras.iter_mut().flat_map(|extras| extras.group.iter_mut().chain(&mut extras.on_clock)));
        self.members.slab.end_packing(moves);
    }

    pub fn shrink_to_fit(&mut self) {
        self.members.shrink_to_fit();
    }
}

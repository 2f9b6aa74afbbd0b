//! The store of which animations belong together, so that they can be found without a search of all.
//!
//! Invariant: the first member of each list is in the index, and a list is in the order of joining. The members that one
//! animation has in different lists form a chain, whose first it holds.

use super::slab::{Keyed, Linked};
use super::{Extras, Id, Map, clone_fields};
use crate::property::mix;
use crate::{AnimId, Clock};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Membership {
    Group(u64),
    /// One that can be removed.
    Clock(Clock),
    /// With the print of an owner.
    Tag(u64, Option<u32>),
    Queue(u64),
    /// The print of an owner that a host reports.
    #[cfg(feature = "host")]
    Owner(u32),
    /// Those that wait for this to end.
    Ending(AnimId),
}

impl Default for Membership {
    fn default() -> Self {
        Self::Group(0)
    }
}

impl Membership {
    const fn hash(self) -> u64 {
        match self {
            Self::Group(hash) | Self::Queue(hash) | Self::Tag(hash, None) => hash,
            Self::Tag(hash, Some(owner)) => mix(hash ^ owner as u64),
            #[cfg(feature = "host")]
            Self::Owner(owner) => mix(owner as u64),
            Self::Ending(id) => id.spread(),
            Self::Clock(clock) => mix(clock.0 as u64),
        }
    }
}

pub type Chain = Option<Id<Member>>;

#[derive(Clone, Copy, Default)]
pub struct Member {
    of: Membership,
    id: AnimId,
    links: [Id<Member>; 2],
    next: Chain,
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

    /// An animation that has no id yet is given it by `name`.
    pub fn join(&mut self, chain: &mut Chain, of: Membership, id: AnimId) {
        let (first, member) = (self.first(of), Member { of, id, next: *chain, ..Member::default() });
        let member = *chain.insert(self.members.slab.insert(member));
        if self.members.slab.link(first, member) == member {
            self.members.list(member);
        }
    }

    pub fn name(&mut self, mut chain: Chain, id: AnimId) {
        while let Some(member) = chain {
            (self.members[member].id, chain) = (id, self.members[member].next);
        }
    }

    /// Takes the members that are in `lists` out of those, and out of their chain.
    pub fn leave(&mut self, chain: &mut Chain, lists: &dyn Fn(Membership) -> bool) {
        let mut rest = chain.take();
        while let Some(member) = rest {
            rest = core::mem::replace(&mut self.members[member].next, *chain);
            if !lists(self.members[member].of) {
                *chain = Some(member);
                continue;
            }
            let first = self.first(self.members[member].of);
            let next = self.members.slab.unlink(first, member);
            if next != first {
                self.members.unlist(member);
                next.into_iter().for_each(|next| self.members.list(next));
            }
            self.members.slab.remove(member);
        }
    }

    /// In no particular order.
    pub fn lists(&self, chain: Chain) -> impl Iterator<Item = Membership> {
        core::iter::successors(chain, |&member| self.members[member].next).map(|member| self.members[member].of)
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
        moves.fix(self.members.slab.items_mut().iter_mut().flat_map(|member| &mut member.next));
        moves.fix(extras.iter_mut().flat_map(|extras| &mut extras.lists));
        self.members.slab.end_packing(moves);
    }

    pub fn shrink_to_fit(&mut self) {
        self.members.shrink_to_fit();
    }
}

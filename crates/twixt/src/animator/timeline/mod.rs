//! A flattened timeline, and the playhead that walks it. It knows nothing of values, callbacks or the animator.
//!
//! Node 0 is the root. Every animation has one, so it is kept apart, and a [`Timeline`] holds only the rest.
//!
//! Invariant: the active list holds just the nodes that have begun and not ended, and their parents are in a pass.

mod cue;
mod layout;
mod playhead;
mod relay;
mod skip;

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

pub use cue::{Cue, Frame, Pose, Rest, Traits};
pub use layout::{Anchor, Outline, Role, total_time};
pub use playhead::{Crossing, Event, Playhead, PutBack};

use super::storage::{Slot, Sort, clone_fields};

#[derive(Clone, Copy)]
struct Node {
    cue: Cue,
    /// `Slot::NONE` unless it has a track or hooks.
    slot: Slot,
    /// The branch that it runs in.
    branch: u32,
    /// Where it opens in the written order. It closes after all its descendants.
    rank: u32,
    active_at: u32,
}

/// A timeline that is crossed, with its children. The root is branch 0, which only stores its cursor.
#[derive(Clone)]
struct Branch {
    node: u32,
    closing_rank: u32,
    /// Its part of the list of children. Its marks have twice these places.
    children: Range<u32>,
    /// How many of all the marks lie before the playhead, or need no crossing.
    cursor: u32,
    frame: Frame,
}

/// What a flat timeline does without.
#[derive(Default)]
struct Nest {
    /// Those after the root, by node.
    branches: Vec<Branch>,
    /// The next event of each active child that has laps, and the next mark of each of `branches` that is in a pass.
    events: BinaryHeap<Reverse<Event>>,
    /// Children that spin, and have had this update's pass.
    spun: Vec<u32>,
    /// Names with their nodes, sorted.
    labels: Vec<(u64, u32)>,
    /// The tree as it was written, for as long as some of its lengths are unknown.
    outlines: Vec<Outline>,
    /// A run, and a travel before which none of its events is notable.
    dull_until: Option<(u32, i64)>,
    /// `complete` has taken it past the longest span, where times no longer tell its marks apart.
    is_saturated: bool,
}

clone_fields!([] Nest { branches, events, spun, labels, outlines, dull_until, is_saturated });

pub struct Timeline {
    /// Each before its descendants.
    nodes: Box<[Node]>,
    /// Three lists in one allocation, a quarter, a half and a quarter of it. First, the children by branch and start.
    /// Then their *marks*, which are `2 * node` for a start and one more for an end, by branch and time. Last, the
    /// active children in no order.
    lists: Box<[u32]>,
    active: u32,
    /// The root's.
    cursor: u32,
    nest: Option<Box<Nest>>,
}

clone_fields!([] Timeline { nodes, lists, active, cursor, nest });

impl Timeline {
    /// How many nodes it has, with the root.
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.nodes.len() as u32 + 1
    }

    #[inline(always)]
    pub fn slot(&self, node: u32) -> Slot {
        self.node(node).slot
    }

    pub fn cue(&self, node: u32) -> &Cue {
        &self.node(node).cue
    }

    pub fn set_slot(&mut self, node: u32, slot: Slot) {
        self.node_mut(node).slot = slot;
    }

    #[inline(always)]
    pub fn active(&self) -> &[u32] {
        &self.lists[3 * self.children()..][..self.active as usize]
    }

    /// Puts the active list in the order written.
    pub fn sort_active(&mut self) {
        let first = 3 * self.children();
        let active = &mut self.lists[first..][..self.active as usize];
        if !active.is_sorted() {
            active.order();
            (0..).zip(active).for_each(|(at, node)| self.nodes[*node as usize - 1].active_at = at);
        }
    }

    /// The names of its labels, with their nodes.
    pub fn labels(&self) -> &[(u64, u32)] {
        self.nest.as_ref().map_or(&[], |nest| &nest.labels)
    }

    /// The first node that is a label of this name.
    pub fn label(&self, name: u64) -> Option<u32> {
        let labels = self.labels();
        labels.get(labels.partition_point(|label| label.0 < name)).filter(|label| label.0 == name).map(|label| label.1)
    }

    /// Reads what its next event will touch.
    #[inline(always)]
    pub fn prefetch(&self) -> u32 {
        let ends = self
            .nodes
            .first()
            .zip(self.nodes.get(1))
            .map_or(0, |(a, b)| a.cue.start as u32 ^ b.cue.start as u32 ^ b.active_at);
        ends ^ self.lists.first().unwrap_or(&0) ^ u32::from(self.nest.is_some())
    }

    pub fn check(&self, root: &Cue) {
        let mut active = 0;
        for (index, node) in (1..).zip(&self.nodes).filter(|(_, node)| node.cue.is_active()) {
            let parent = self.parent(index);
            assert!(if parent == 0 { root } else { &self.node(parent).cue }.is_in_pass(), "a child outruns its parent");
            assert!(self.active().get(node.active_at as usize) == Some(&index), "an active node is not listed");
            active += 1;
        }
        assert!(active == self.active, "a node that is not active is listed");
    }

    #[inline(always)]
    fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize - 1]
    }

    #[inline(always)]
    fn node_mut(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize - 1]
    }

    #[inline(always)]
    fn children(&self) -> usize {
        self.lists.len() / 4
    }

    #[inline(always)]
    fn marks(&self) -> &[u32] {
        &self.lists[self.children()..3 * self.children()]
    }

    #[inline(always)]
    fn mark(&self, at: u32) -> u32 {
        self.lists[self.children() + at as usize]
    }

    #[inline(always)]
    fn branches(&self) -> &[Branch] {
        self.nest.as_ref().map_or(&[], |nest| &nest.branches)
    }

    fn nest(&mut self) -> &mut Nest {
        self.nest.get_or_insert_default()
    }

    /// The branch that a timeline's node stands for.
    #[inline(always)]
    fn branch_of(&self, node: u32) -> u32 {
        self.branches().partition_point(|branch| branch.node <= node) as u32
    }

    /// The nearest ancestor that is not inert.
    #[inline(always)]
    fn parent(&self, node: u32) -> u32 {
        self.node(node).branch.checked_sub(1).map_or(0, |branch| self.branches()[branch as usize].node)
    }

    /// A branch's part of the list of children, and its cursor.
    #[cfg_attr(feature = "std", inline(always))]
    fn extent(&self, branch: u32) -> (Range<u32>, u32) {
        match branch.checked_sub(1).map(|branch| &self.branches()[branch as usize]) {
            Some(branch) => (branch.children.clone(), branch.cursor),
            None => {
                (0..self.branches().first().map_or(self.children() as u32, |next| next.children.start), self.cursor)
            }
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn set_cursor(&mut self, branch: u32, cursor: u32) {
        match branch {
            0 => self.cursor = cursor,
            _ => self.nest().branches[branch as usize - 1].cursor = cursor,
        }
    }

    /// A child's opening or closing rank.
    #[cfg_attr(feature = "std", inline(always))]
    fn rank(&self, node: u32, closes: bool) -> u32 {
        match self.node(node) {
            child if closes && child.cue.is(Traits::TIMELINE) => {
                self.branches()[self.branch_of(node) as usize - 1].closing_rank
            }
            child => child.rank + u32::from(closes),
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn activate(&mut self, node: u32) {
        self.lists[3 * self.children() + self.active as usize] = node;
        self.node_mut(node).active_at = self.active;
        self.active += 1;
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn deactivate(&mut self, node: u32) {
        self.active -= 1;
        let (first, at) = (3 * self.children(), self.node(node).active_at);
        let moved = self.lists[first + self.active as usize];
        (self.lists[first + at as usize], self.node_mut(moved).active_at) = (moved, at);
    }
}

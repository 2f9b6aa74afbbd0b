//! Turns a written tree into start times, with loops and not recursion, so that no shape can overflow the stack.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Branch, Cue, Frame, Nest, Node, Playhead, Timeline, Traits};
use crate::animator::storage::{Slot, Sort};
use crate::time::Playback;

/// Only timelines with callbacks or repeats of their own count; the others are inert.
const MAX_DEPTH: u8 = 64;
/// Skipping ahead plays a few passes at each level, so its cost is a power of this.
const MAX_REPEAT_DEPTH: u8 = 8;
/// How many written levels down a label can be found. It keeps the time to lay out any tree linear.
const MAX_LABEL_DEPTH: usize = 256;

/// What a child's start is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    End,
    PrevStart,
    PrevEnd,
    Label(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A track, a wait or a call.
    Leaf,
    Timeline,
    Label(u64),
}

/// A node as it was written. A tree is a list of them, each before its descendants.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub role: Role,
    /// The length of a timeline comes from its children.
    pub playback: Playback,
    pub anchor: Anchor,
    pub offset: i64,
    /// The nodes in its subtree, itself included.
    pub size: u32,
}

impl Outline {
    pub const fn new(role: Role, playback: Playback) -> Self {
        Self { role, playback, anchor: Anchor::End, offset: 0, size: 1 }
    }
}

/// A node, in the parent that it was written in.
#[derive(Clone, Copy)]
struct Placed {
    parent: usize,
    rank: u32,
    playback: Playback,
}

/// A timeline whose children are being placed.
struct Open {
    node: usize,
    end: i64,
    prev_start: i64,
    prev_end: i64,
}

impl Timeline {
    /// Lays out a tree, given what each node's hooks make of it. With `is_unmeasured` it can be laid out again.
    /// `None` if it is nested too deeply.
    pub fn new(outlines: &[Outline], traits: impl Fn(usize) -> Traits, is_unmeasured: bool) -> Option<(Cue, Self)> {
        let placed = place(outlines);
        let mut root = Cue::new(placed[0].playback, traits(0).with(Traits::TIMELINE, true).with(Traits::LAPS, true));
        let (mut nodes, mut nest) = (Vec::<Node>::with_capacity(outlines.len() - 1), Nest::default());
        // For each node: the branch that its children run in, and how many branches and repeats that is inside.
        let mut inner = Vec::with_capacity(outlines.len());
        inner.push((0, 1, u8::from(root.passes > 1)));
        for (node, (outline, placed)) in outlines.iter().zip(&placed).enumerate().skip(1) {
            let (mut cue, (branch, depth, repeats)) = (Cue::new(placed.playback, traits(node)), inner[placed.parent]);
            if let Some(parent) = nodes.get(placed.parent.wrapping_sub(1)).filter(|parent| parent.cue.is(Traits::INERT))
            {
                cue.start = parent.cue.start.saturating_add(cue.start);
            }
            let is_timeline = outline.role == Role::Timeline;
            let is_branch = is_timeline && (cue.passes > 1 || cue.is(Traits::HOOKS));
            cue.set(Traits::TIMELINE, is_timeline);
            cue.set(Traits::LAPS, is_timeline || cue.is(Traits::LAPS));
            cue.set(Traits::INERT, outline.role != Role::Leaf && !is_branch);
            if let Role::Label(name) = outline.role {
                nest.labels.push((name, node as u32));
            }
            if is_branch {
                let closing_rank = placed.rank + 2 * outline.size - 1;
                nest.branches.push(Branch {
                    node: node as u32,
                    closing_rank,
                    children: 0..0,
                    cursor: 0,
                    frame: Frame::ROOT,
                });
                inner.push((nest.branches.len() as u32, depth + 1, repeats + u8::from(cue.passes > 1)));
            } else {
                inner.push((branch, depth, repeats));
            }
            if inner[node].1 > MAX_DEPTH || inner[node].2 > MAX_REPEAT_DEPTH {
                return None;
            }
            nodes.push(Node { cue, slot: Slot::NONE, branch, rank: placed.rank, active_at: 0 });
        }
        nest.labels.order();
        nest.outlines.extend(if is_unmeasured { outlines } else { &[] });
        let has_laps = nodes.iter().any(|node| node.cue.is(Traits::LAPS) && !node.cue.is(Traits::INERT));
        let nest = (has_laps || is_unmeasured || !nest.labels.is_empty()).then(|| Box::new(nest));
        let children = nodes.iter().filter(|node| !node.cue.is(Traits::INERT)).count();
        let lists = alloc::vec![0; 4 * children].into();
        let mut timeline = Self { nodes: nodes.into(), lists, active: 0, cursor: 0, nest };
        timeline.list_children(&mut root);
        Some((root, timeline))
    }

    fn list_children(&mut self, root: &mut Cue) {
        let Self { nodes, lists, nest, .. } = self;
        let count = lists.len() / 4;
        let children = (1..).zip(nodes.iter()).filter(|(_, node)| !node.cue.is(Traits::INERT));
        lists.iter_mut().zip(children).for_each(|(place, (node, _))| *place = node);
        let (children, node) = (&mut lists[..count], |node: &u32| &nodes[*node as usize - 1]);
        children.order_by(|child| (node(child).branch, node(child).cue.start, *child));
        for (index, branch) in (1..).zip(nest.iter_mut().flat_map(|nest| &mut nest.branches)) {
            let first_of = |index: u32| children.partition_point(|child| node(child).branch < index) as u32;
            branch.children = first_of(index)..first_of(index + 1);
        }
        for node in (1..self.len()).rev() {
            let cue = self.node(node).cue;
            if !cue.is(Traits::INERT) && (cue.is(Traits::HOOKS) || cue.is(Traits::LOUD)) {
                match self.parent(node) {
                    0 => root.set(Traits::LOUD, true),
                    parent => self.node_mut(parent).cue.set(Traits::LOUD, true),
                }
            }
        }
        self.sort_marks();
    }

    /// Lists the marks in order of time, and then as written.
    pub(super) fn sort_marks(&mut self) {
        let mut lists = core::mem::take(&mut self.lists);
        let count = lists.len() / 4;
        let (children, marks) = lists[..3 * count].split_at_mut(count);
        (0..).zip(marks.iter_mut()).for_each(|(at, mark)| *mark = 2 * children[at / 2] + at as u32 % 2);
        marks.order_by(|&mark| {
            let (Node { cue, branch, .. }, is_end) = (self.node(mark / 2), mark % 2 == 1);
            (*branch, cue.boundary(if is_end { cue.last_stage() - 1 } else { 0 }), self.rank(mark / 2, is_end))
        });
        self.lists = lists;
    }

    /// A tree that lays out as this one did. Once that is final, each node is simply placed at its start.
    #[cfg(feature = "serde")]
    pub fn outlines(&self, root: &Cue) -> Vec<Outline> {
        if let Some(nest) = self.nest.as_ref().filter(|nest| !nest.outlines.is_empty()) {
            return nest.outlines.clone();
        }
        let mut outlines = alloc::vec![Outline::new(Role::Timeline, root.playback())];
        let mut open = alloc::vec![0];
        for (index, Node { cue, rank, .. }) in (1..).zip(&self.nodes) {
            for closed in open.drain(2 * index - *rank as usize..) {
                outlines[closed].size = (index - closed) as u32;
            }
            let parent = self.nodes.get(open[open.len() - 1].wrapping_sub(1));
            let origin = parent.filter(|parent| parent.cue.is(Traits::INERT)).map_or(0, |parent| parent.cue.start);
            let role = if cue.is(Traits::TIMELINE) { Role::Timeline } else { Role::Leaf };
            let playback = Playback { delay: 0, ..cue.playback() };
            outlines.push(Outline { role, playback, anchor: Anchor::Start, offset: cue.start - origin, size: 1 });
            open.push(index);
        }
        open.into_iter().for_each(|closed| outlines[closed].size = self.len() - closed as u32);
        for &(name, node) in self.nest.iter().flat_map(|nest| &nest.labels) {
            outlines[node as usize].role = Role::Label(name);
        }
        outlines
    }
}

impl Playhead<&mut Timeline> {
    /// Lays it out again before it has begun, now that the lengths of some nodes are known.
    pub fn measure(&mut self, lengths: &[(u32, i64)]) {
        let mut outlines = core::mem::take(&mut self.tree_mut().nest().outlines);
        lengths.iter().for_each(|&(node, length)| outlines[node as usize].playback.length = length);
        if let Some((root, mut new)) = Timeline::new(&outlines, |node| self.cue(node as u32).traits, false) {
            new.nodes.iter_mut().zip(&self.tree().nodes).for_each(|(new, old)| new.slot = old.slot);
            (self.root, *self.tree_mut()) = (root, new);
        }
    }
}

/// The time that a tree takes, which is `i64::MAX` if it never ends.
pub fn total_time(outlines: &[Outline]) -> i64 {
    place(outlines)[0].playback.total()
}

/// Gives each node its start, as its delay, and each timeline its length.
fn place(outlines: &[Outline]) -> Vec<Placed> {
    let (mut placed, mut open) = (Vec::<Placed>::with_capacity(outlines.len()), Vec::<Open>::new());
    let mut labels: BTreeMap<u64, usize> = BTreeMap::new();
    for (next, outline) in outlines.iter().enumerate() {
        let (parent, rank) = (open.last().map_or(0, |parent| parent.node), (2 * next - open.len()) as u32);
        placed.push(Placed { parent, rank, playback: outline.playback });
        open.push(Open { node: next, end: 0, prev_start: 0, prev_end: 0 });

        while let Some(Open { node, end, .. }) =
            open.pop_if(|top| top.node + outlines[top.node].size as usize <= next + 1)
        {
            let outline = &outlines[node];
            if outline.role == Role::Timeline {
                placed[node].playback.length = end;
            }
            let Some(parent) = open.last_mut() else { break };
            let anchor = match outline.anchor {
                Anchor::Start => 0,
                Anchor::End => parent.end,
                Anchor::PrevStart => parent.prev_start,
                Anchor::PrevEnd => parent.prev_end,
                Anchor::Label(name) => {
                    let label = labels.get(&name).filter(|&label| (parent.node..node).contains(label));
                    label.and_then(|&label| start_within(&placed, label, parent.node)).unwrap_or(parent.end)
                }
            };
            let start = anchor.saturating_add(outline.offset).saturating_add(outline.playback.delay).max(0);
            placed[node].playback.delay = start;
            if let Role::Label(name) = outline.role {
                labels.insert(name, node);
            } else {
                (parent.prev_start, parent.prev_end) = (start, placed[node].playback.total());
                parent.end = parent.end.max(parent.prev_end);
            }
        }
    }
    placed
}

/// When `node` first begins, in the pass of its ancestor `ancestor`. `None` if that is too far above it.
fn start_within(placed: &[Placed], mut node: usize, ancestor: usize) -> Option<i64> {
    let mut start = 0_i64;
    for _ in 0..=MAX_LABEL_DEPTH {
        if node <= ancestor {
            return Some(start);
        }
        start = start.saturating_add(placed[node].playback.delay);
        node = placed[node].parent;
    }
    None
}

//! From a tree as it was written to rings and marks. It uses loops and not recursion, so no shape can overflow the stack.

use alloc::vec::Vec;

use super::Engine;
use crate::animator::callback::When;
use crate::animator::stores::{
    Animation, Edge, Flags, Hook, Id, Inner, Item, Layer, Leg, LegFlags, Mark, Numbers, Ring, RingFlags, RingId, sorted,
};
use crate::time::Playback;

/// Only timelines with callbacks or repeats of their own count, as the others are flattened.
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
    /// A tween, a wait or a call.
    Leaf,
    Timeline,
    Label(u64),
}

/// The timing of a node. A tree is a list of nodes, each before its descendants.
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

/// A node whose leg and hooks are in the stores.
#[derive(Clone, Copy)]
pub struct Node {
    pub outline: Outline,
    pub leg: Option<Id<Leg>>,
    pub hooks: Option<Id<Hook>>,
}

/// A node, in the parent that it was written in. Its start there is its delay.
#[derive(Clone, Copy)]
pub struct Placed {
    pub parent: usize,
    pub playback: Playback,
}

/// A timeline whose children are being placed.
struct Open {
    node: usize,
    end: i64,
    prev_start: i64,
    prev_end: i64,
}

/// Takes each node's outline, and whether it has callbacks.
pub fn is_too_deep(nodes: &mut dyn Iterator<Item = (Outline, bool)>) -> bool {
    // Where each timeline around this node ends, and the rings and repeats that its children are inside.
    let mut around: Vec<(usize, u8, u8)> = Vec::new();
    for (index, (outline, has_hooks)) in nodes.enumerate().filter(|(_, node)| node.0.role == Role::Timeline) {
        while around.pop_if(|outer| outer.0 <= index).is_some() {}
        let (repeats, (_, rings, loops)) = (outline.playback.passes > 1, around.last().copied().unwrap_or_default());
        let (rings, loops) = (rings + u8::from(index == 0 || repeats || has_hooks), loops + u8::from(repeats));
        if rings > MAX_DEPTH || loops > MAX_REPEAT_DEPTH {
            return true;
        }
        around.push((index + outline.size as usize, rings, loops));
    }
    false
}

/// The time that a tree takes, which is `NEVER` if it is endless.
pub fn total_time(outlines: &[Outline]) -> i64 {
    place(outlines)[0].playback.total()
}

/// Gives each node its start, and each timeline its length.
pub fn place(outlines: &[Outline]) -> Vec<Placed> {
    let (mut placed, mut open) = (Vec::<Placed>::with_capacity(outlines.len()), Vec::<Open>::new());
    let mut labels = Numbers::default();
    for (next, outline) in outlines.iter().enumerate() {
        placed.push(Placed { parent: open.last().map_or(0, |parent| parent.node), playback: outline.playback });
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
                    let label = labels.of(name).filter(|label| (parent.node..node).contains(label));
                    label.and_then(|label| start_within(&placed, label, parent.node)).unwrap_or(parent.end)
                }
            };
            let start = anchor.saturating_add(outline.offset).saturating_add(outline.playback.delay).max(0);
            placed[node].playback.delay = start;
            if let Role::Label(name) = outline.role {
                *labels.of(name) = Some(node);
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

impl Engine {
    /// Gives an animation its rings, none of which has begun.
    pub fn lay_out(&mut self, animation: Id<Animation>, nodes: &[Node]) {
        let root = RingId::root(animation);
        self.animations[animation].delay = nodes[0].outline.playback.delay;
        if let [node] = nodes {
            self.animations[root] = Ring::new(&node.outline.playback, node.leg, node.hooks);
            return self.seal(root, Vec::new());
        }
        let placed = place(&nodes.iter().map(|node| node.outline).collect::<Vec<_>>());
        self.animations[root] = Ring::new(&placed[0].playback, None, nodes[0].hooks);
        let mut rings = alloc::vec![(root, Vec::new())];
        // For each node: the ring that its children are in, where it starts in that, and where in the animation.
        let mut origins = alloc::vec![(0, 0_i64, 0_i64); nodes.len()];
        for (index, (node, &Placed { parent, playback })) in nodes.iter().zip(&placed).enumerate().skip(1) {
            let (outer, origin, first) = origins[parent];
            let (start, first) = (origin.saturating_add(playback.delay), first.saturating_add(playback.delay));
            origins[index] = (outer, start, first);
            let item = match (node.outline.role, node.leg) {
                (Role::Label(name), _) => {
                    self.animations.extras_mut(animation).labels.push((name, first));
                    continue;
                }
                _ if playback.passes > 1 || node.hooks.is_some() => {
                    let ring = Ring::new(&playback, node.leg, node.hooks);
                    let inner = self.animations.inner.insert(Inner { ring, animation, ..Inner::default() });
                    origins[index] = (rings.len(), 0, first);
                    rings.push((RingId::of(inner), Vec::new()));
                    Item::Ring(inner)
                }
                (_, Some(leg)) => Item::Leg(leg),
                (_, None) => continue,
            };
            let end = start.saturating_add(playback.span());
            let marks = [(start, Edge::Begin), (end, Edge::End)];
            rings[outer].1.extend(marks.map(|(at, edge)| Mark::new(item, start, at, index as u32, edge)));
        }
        for (ring, marks) in rings.into_iter().rev() {
            let marks = if marks.is_sorted() { marks } else { self.cut_overlaps(sorted(marks)) };
            self.seal(ring, marks);
        }
    }

    /// Ends each leg where a later one on its property begins, so that the values are the same in both directions.
    fn cut_overlaps(&self, mut marks: Vec<Mark>) -> Vec<Mark> {
        let (mut moving, mut cuts) = (Numbers::default(), Numbers::default());
        for index in 0..marks.len() {
            let (mark, Item::Leg(leg)) = (marks[index], marks[index].item()) else { continue };
            let Some(slot) = self.tables[leg].slot.filter(|_| !self.tables[leg].is(LegFlags::ON_TOP)) else { continue };
            let moving = moving.of(slot.index() as u64);
            if mark.is_begin() {
                moving.replace(index).into_iter().for_each(|other| *cuts.of(marks[other].place().into()) = Some(index));
            } else if let Some(by) = cuts.of(mark.place().into()).map(|by| marks[by]) {
                marks[index] = Mark::new(mark.item(), mark.start, by.at, by.place(), Edge::Cut);
            } else {
                *moving = None;
            }
        }
        sorted(marks)
    }

    /// Gives a ring its marks, and works out what follows from those. Its inner rings must have theirs.
    pub fn seal(&mut self, id: RingId, marks: Vec<Mark>) {
        let (animation, ring) = (self.animations.owner_of(id), &self.animations[id]);
        let (mut flags, mut each_frame) = (RingFlags::empty(), ring.playback().spins());
        for hook in self.animations.hooks_from(ring.hooks) {
            flags.set(
                RingFlags::CALLS,
                flags.contains(RingFlags::CALLS) || self.animations.hooks[hook].when == When::Loop,
            );
            each_frame |= self.animations.hooks[hook].when == When::Update;
        }
        let own = ring.leg.map(|leg| Mark::new(Item::Leg(leg), 0, 0, 0, Edge::Begin));
        for &mark in own.iter().chain(&marks).filter(|mark| mark.is_begin()) {
            match mark.item() {
                Item::Leg(leg) => {
                    (self.tables[leg].ring, flags) = (id, flags | RingFlags::MOVES);
                    flags.set(
                        RingFlags::ADDS,
                        flags.contains(RingFlags::ADDS) || self.tables.sort(leg).layer == Layer::Adds,
                    );
                }
                Item::Ring(inner) => {
                    let inner = &mut self.animations.inner[inner];
                    (inner.outer, inner.start, inner.rank) = (id, mark.at, mark.rank);
                    flags |= inner.ring.flags & (RingFlags::CALLS | RingFlags::ADDS | RingFlags::MOVES);
                    flags.set(RingFlags::CALLS, flags.contains(RingFlags::CALLS) || inner.ring.hooks.is_some());
                    if self.animations[id].open.is_none() {
                        self.animations[id].open = Some(self.animations.open.insert(Default::default()));
                    }
                }
            }
        }
        let ring = &mut self.animations[id];
        (ring.flags, ring.marks) = (ring.flags | flags, marks.into());
        if each_frame {
            self.animations[animation].flags |= Flags::EACH_FRAME;
        }
    }
}

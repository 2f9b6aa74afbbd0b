//! Turns a written tree into start times, with loops and not recursion, so that no shape can overflow the stack.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::cue::{Anchor, Cue, Role};

/// Only timelines with callbacks or repeats of their own count; the others are dissolved.
pub const MAX_DEPTH: u8 = 64;
/// Skipping ahead plays a few passes at each level, so its cost is a power of this.
pub const MAX_REPEAT_DEPTH: u8 = 8;
/// How many written levels down a label can be found. It keeps the time to lay out any tree linear.
const MAX_LABEL_DEPTH: usize = 256;

/// A timeline whose children are being placed.
struct Open {
    node: usize,
    end: i64,
    prev_start: i64,
    prev_end: i64,
}

/// Fills in each cue's place, and lists children by parent and start. False if the tree is nested too deeply.
pub fn lay_out(cues: &mut [Cue], children: &mut Vec<u32>) -> bool {
    children.clear();
    if let [only] = cues {
        if only.outline.role == Role::Timeline {
            only.outline.playback.length = 0;
        }
        return true;
    }
    place(cues);

    let mut depths: Vec<(u8, u8)> = Vec::with_capacity(cues.len());
    for node in 0..cues.len() {
        let (parent, cue) = (cues[cues[node].parent as usize], &mut cues[node]);
        let (mut depth, mut repeats) = depths.get(cue.parent as usize).copied().unwrap_or_default();
        if parent.dissolved {
            (cue.parent, cue.start) = (parent.parent, parent.start.saturating_add(cue.start));
        }
        if cue.outline.role == Role::Timeline {
            cue.dissolved = node > 0 && cue.playback().passes == 1 && !cue.has_hooks;
            depth += u8::from(!cue.dissolved);
            repeats += u8::from(cue.playback().passes > 1);
        }
        if depth > MAX_DEPTH || repeats > MAX_REPEAT_DEPTH {
            return false;
        }
        depths.push((depth, repeats));
        cue.children = (0, 0);
        if node > 0 && !cue.dissolved && !matches!(cue.outline.role, Role::Label(_)) {
            children.push(node as u32);
        }
    }

    for &node in children.iter().rev() {
        let Cue { parent, has_hooks, loud, .. } = cues[node as usize];
        cues[parent as usize].loud |= has_hooks || loud;
    }
    children.sort_unstable_by_key(|&node| (cues[node as usize].parent, cues[node as usize].start, node));
    for (index, &node) in (0..).zip(children.iter()) {
        let (first, end) = &mut cues[cues[node as usize].parent as usize].children;
        (*first, *end) = (if *end == 0 { index } else { *first }, index + 1);
    }
    true
}

/// Gives each node its start within the parent that it was written in, and each timeline its length.
fn place(cues: &mut [Cue]) {
    let mut open: Vec<Open> = Vec::new();
    let mut labels: BTreeMap<u64, usize> = BTreeMap::new();
    for next in 0..cues.len() {
        cues[next].parent = open.last().map_or(0, |parent| parent.node as u32);
        cues[next].rank = (2 * next - open.len()) as u32;
        open.push(Open { node: next, end: 0, prev_start: 0, prev_end: 0 });

        while let Some(Open { node, end, .. }) =
            open.pop_if(|top| top.node + cues[top.node].outline.size as usize <= next + 1)
        {
            if cues[node].outline.role == Role::Timeline {
                cues[node].outline.playback.length = end;
            }
            let Some(parent) = open.last_mut() else { break };
            let outline = cues[node].outline;
            let anchor = match outline.anchor {
                Anchor::Start => 0,
                Anchor::End => parent.end,
                Anchor::PrevStart => parent.prev_start,
                Anchor::PrevEnd => parent.prev_end,
                Anchor::Label(name) => {
                    let label = labels.get(&name).filter(|&label| (parent.node..node).contains(label));
                    label.and_then(|&label| start_within(cues, label, parent.node)).unwrap_or(parent.end)
                }
            };
            let start = anchor.saturating_add(outline.offset).saturating_add(outline.playback.delay).max(0);
            cues[node].start = start;
            if let Role::Label(name) = outline.role {
                labels.insert(name, node);
            } else {
                (parent.prev_start, parent.prev_end) = (start, start.saturating_add(outline.playback.span()));
                parent.end = parent.end.max(parent.prev_end);
            }
        }
    }
}

/// The elapsed time at which `node` first begins.
pub fn first_start(cues: &[Cue], node: usize) -> Option<i64> {
    Some(cues[0].start.saturating_add(start_within(cues, node, 0)?))
}

/// When `node` first begins, in the pass of its ancestor `ancestor`. `None` if that is too far above it.
fn start_within(cues: &[Cue], mut node: usize, ancestor: usize) -> Option<i64> {
    let mut start = 0_i64;
    for _ in 0..=MAX_LABEL_DEPTH {
        if node <= ancestor {
            return Some(start);
        }
        start = start.saturating_add(cues[node].start);
        node = cues[node].parent as usize;
    }
    None
}

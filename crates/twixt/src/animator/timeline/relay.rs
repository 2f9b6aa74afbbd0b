//! The commonest thing that a timeline does: its one active child ends, and the next begins at the same instant.
//!
//! That is two events, or four where the timeline goes round. A *relay* crosses them together, and leaves the playhead
//! just as they would.

use core::ops::Deref;

use super::{Cue, Playhead, PutBack, Timeline, Traits};
use crate::time::Turn;

/// Below this, sums of a few times cannot overflow.
const NEAR: i64 = i64::MAX / 4;

#[derive(Clone, Copy)]
pub struct Relay {
    pub from: u32,
    pub to: u32,
    /// The animation's time.
    pub time: i64,
    /// When `to` ends, which is the next event.
    pub until: i64,
    goes_round: bool,
}

impl<T: Deref<Target = Timeline>> Playhead<T> {
    /// Its next events, if they are a relay that calls nothing and cannot be routine.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn relay(&self) -> Option<Relay> {
        let (tree, root) = (self.tree.as_deref()?, &self.root);
        if tree.nest.is_some() || tree.active != 1 || root.turn != Turn::Repeat || self.reversed {
            return None;
        }
        let marks = tree.marks();
        let goes_round = tree.cursor as usize + 1 == marks.len();
        let (end, next) = (*marks.get(tree.cursor as usize)?, if goes_round { 0 } else { tree.cursor as usize + 1 });
        let &[start, after] = marks.get(next..)?.first_chunk()?;
        let (from, to) = (tree.cue(end / 2), tree.cue(start / 2));
        let (origin, time, span) = (root.boundary(root.stage - 1), from.boundary(1), to.playback().span());
        let is_fresh = |cue: &Cue| !cue.is(Traits::HOOKS) && cue.run != self.run;
        let joins = match goes_round {
            true => {
                let repeats = root.gap == 0 && root.stage + 2 < root.last_stage();
                repeats && !root.is(Traits::LOUD) && root.run != self.run && time == root.length && to.start == 0
            }
            false => time == to.start && to.stage == 0,
        };
        let is_near = origin.max(time) < NEAR && (1..NEAR).contains(&span);
        (end % 2 == 1 && start + 1 == after && after % 2 == 1 && joins && is_near && is_fresh(from) && is_fresh(to))
            .then(|| {
                let time = origin + time;
                Relay { from: end / 2, to: start / 2, time, until: time + span, goes_round }
            })
    }
}

impl Playhead<&mut Timeline> {
    #[cfg_attr(feature = "std", inline(always))]
    pub fn cross_relay(&mut self, Relay { from, to, time, goes_round, .. }: Relay, put_back: &mut PutBack) {
        let (run, tree) = (self.run, self.tree_mut());
        tree.node_mut(from).cue.go_on(1, run);
        tree.deactivate(from);
        tree.cursor += 1;
        if goes_round {
            self.root.go_on(2, run);
            self.enter_pass(0, put_back);
        }
        let tree = self.tree_mut();
        tree.node_mut(to).cue.go_on(1, run);
        tree.activate(to);
        tree.cursor += 1;
        self.time = time;
    }
}

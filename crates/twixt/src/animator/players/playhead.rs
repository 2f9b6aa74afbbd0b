//! Walks a timeline one event at a time, in either direction. It knows nothing of values or callbacks.
//!
//! An event is a node moving to its next stage. Each node that can move has its next event in one heap, ordered by
//! *travel* (the player's time, negated when it plays backwards) and then by the written order.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cue::{Cue, Frame, Role};
use crate::animator::reuse::clone_fields;
use crate::animator::track::Pose;
use crate::time::{Position, Turn};

/// Travel, rank and node.
pub type Event = (i64, i64, u32);

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub node: u32,
    pub travel: i64,
    /// It passed its start, or its end.
    pub at_start: bool,
    pub at_end: bool,
    pub entered: bool,
    /// It stopped being active, and this is what it leaves behind.
    pub left: Option<Pose>,
    pub ended_pass: bool,
}

/// Which of its rests a subtree is put in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Before,
    /// As `Before`, except that what begins at time zero shows its start value.
    Start,
    End,
}

#[derive(Default)]
pub struct Playhead {
    pub cues: Vec<Cue>,
    pub children: Vec<u32>,
    /// The nodes that have begun and not ended, in no order.
    pub active: Vec<u32>,
    pub(super) events: BinaryHeap<Reverse<Event>>,
    /// Nodes whose passes take no time, and that have had this update's.
    pub resting: Vec<u32>,
    /// The time of the last event, or where a control has held it.
    pub time: i64,
    pub reversed: bool,
    /// Counts updates and seeks. Within one, a node that has gone round twice is known to do nothing new.
    pub(super) run: u32,
    /// No event before this travel is notable.
    pub(super) dull_until: i64,
}

clone_fields!([] Playhead { cues, children, active, events, resting, time, reversed, run, dull_until });

impl Playhead {
    #[inline]
    pub fn cue(&self, node: u32) -> &Cue {
        &self.cues[node as usize]
    }

    /// Whether a later node has this one's property for now.
    #[inline]
    pub fn is_covered(&self, node: u32) -> bool {
        self.cue(node).covered_by.is_some_and(|other| self.cue(other).stage > 0)
    }

    /// Converts between the player's time and travel.
    #[inline]
    pub const fn travel(&self, time: i64) -> i64 {
        if self.reversed { -time } else { time }
    }

    #[inline]
    pub fn next(&self) -> Option<Event> {
        self.events.peek().map(|event| event.0)
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.cue(0).stage == if self.reversed { 0 } else { self.cue(0).last_stage() }
    }

    #[inline]
    fn outer_frame(&self, node: u32) -> Frame {
        if node == 0 { Frame::ROOT } else { self.cue(self.cue(node).parent).frame }
    }

    /// Whether the node's own time is going forward.
    #[inline]
    pub fn advances(&self, node: u32) -> bool {
        self.outer_frame(node).flipped == self.reversed
    }

    /// Whether the time of the node's `position` is going forward.
    pub fn runs_forward(&self, node: u32) -> bool {
        self.advances(node) != self.outer_frame(node).mirrored
    }

    /// Where an active node is at the player's `time`.
    #[inline]
    pub fn position(&self, node: u32, time: i64) -> Position {
        let frame = self.outer_frame(node);
        let at = self.cue(node).position(narrow(frame.origin + frame.signed(i128::from(time))));
        if frame.mirrored { at.mirrored() } else { at }
    }

    /// The travel at which the node crosses the boundary after `stage`. Nothing lies outside its parent's pass.
    #[inline]
    pub(super) fn travel_to(&self, node: u32, stage: u64) -> i64 {
        let (cue, frame) = (self.cue(node), self.outer_frame(node));
        let time = match cue.boundary(stage) {
            i64::MAX if !frame.flipped => i64::MAX,
            boundary => narrow(frame.signed(i128::from(boundary) - frame.origin)),
        };
        self.travel(time).min(frame.until)
    }

    fn set_frame(&mut self, node: u32) -> Frame {
        let until = self.travel_to(node, self.cue(node).stage - u64::from(!self.advances(node)));
        self.cues[node as usize].frame = Frame { until, ..self.cue(node).inner_frame(self.outer_frame(node)) };
        self.cue(node).frame
    }

    /// The travel at which an active node will stop being so.
    pub fn travel_to_exit(&self, node: u32) -> i64 {
        self.travel_to(node, if self.advances(node) { self.cue(node).last_stage() - 1 } else { 0 })
    }

    /// Whether the node is active or may become so.
    pub fn is_ahead(&self, node: u32) -> bool {
        let lineage = core::iter::successors(Some(node), |&node| (node > 0).then(|| self.cue(node).parent));
        lineage.map(|node| self.cue(node)).fold(true, |is_ahead, cue| match cue.is_active() {
            true => is_ahead || cue.playback().passes > 1,
            false => (cue.stage == 0) != self.reversed && cue.start < i64::MAX,
        })
    }

    #[inline]
    pub(super) fn schedule(&mut self, node: u32) {
        let (cue, frame) = (self.cue(node), self.outer_frame(node));
        let stage = match self.advances(node) {
            true if cue.stage >= cue.last_stage() => return,
            true if !self.reversed && cue.playback().spins() && cue.stage > 0 && !cue.is_in_pass() => {
                return self.resting.push(node);
            }
            true => cue.stage,
            false if cue.stage == 0 => return,
            false => cue.stage - 1,
        };
        let rank = frame.rank + frame.signed(if stage % 2 == 0 { cue.rank.into() } else { cue.closing_rank() });
        self.events.push(Reverse((self.travel_to(node, stage), self.travel(rank), node)));
    }

    /// Lets resting nodes make another pass.
    pub fn wake(&mut self) {
        while let Some(node) = self.resting.pop() {
            self.events.push(Reverse((self.travel(self.time), self.cue(node).rank.into(), node)));
        }
    }

    /// Works out frames, events and the active list from the stages alone.
    pub fn reschedule(&mut self) {
        self.events.clear();
        self.resting.clear();
        self.active.clear();
        self.dull_until = i64::MIN;
        self.schedule_tree(0);
    }

    fn schedule_tree(&mut self, node: u32) {
        self.schedule(node);
        if self.cue(node).is_active() {
            self.activate(node);
        }
        if self.cue(node).outline.role == Role::Timeline && self.cue(node).is_in_pass() {
            self.set_frame(node);
            let (first, end) = self.cue(node).children;
            (first..end).for_each(|index| self.schedule_tree(self.children[index as usize]));
        }
    }

    pub fn face(&mut self, reversed: bool) {
        if core::mem::replace(&mut self.reversed, reversed) != reversed {
            self.reschedule();
        }
    }

    /// Goes back to before the root's delay.
    pub fn rewind(&mut self, show: &mut dyn FnMut(u32, Pose)) {
        self.rest(0, Rest::Start, show);
        (self.time, self.reversed) = (0, false);
        self.reschedule();
    }

    pub fn sort_active(&mut self) {
        self.active.sort_unstable();
        (0..).zip(&self.active).for_each(|(at, &node)| self.cues[node as usize].active_at = at);
    }

    fn activate(&mut self, node: u32) {
        self.cues[node as usize].active_at = self.active.len() as u32;
        self.active.push(node);
    }

    fn deactivate(&mut self, node: u32) {
        let at = self.cue(node).active_at;
        self.active.swap_remove(at as usize);
        if let Some(&moved) = self.active.get(at as usize) {
            self.cues[moved as usize].active_at = at;
        }
    }

    /// Takes the next event. `show` is given the nodes that a timeline puts back as it wraps. The caller must then
    /// `schedule` the node, which lets it skip passes first.
    pub(super) fn cross(&mut self, show: &mut dyn FnMut(u32, Pose)) -> Option<Crossing> {
        let Reverse((travel, _, node)) = self.events.pop()?;
        if travel < i64::MAX {
            self.time = self.travel(travel.max(self.travel(self.time)));
        }
        let (forward, run) = (self.advances(node), self.run);
        let cue = &mut self.cues[node as usize];
        cue.crossings = if core::mem::replace(&mut cue.run, run) == run { cue.crossings.saturating_add(1) } else { 1 };
        let (was_active, boundary) = (cue.is_active(), if forward { cue.stage } else { cue.stage - 1 });
        cue.stage = boundary + u64::from(forward);
        let mut crossing = Crossing {
            node,
            travel,
            at_start: boundary == 0,
            at_end: boundary + 1 == cue.last_stage(),
            entered: !was_active,
            left: None,
            ended_pass: !cue.is_in_pass() && !core::mem::take(&mut cue.lap_is_told),
        };

        if !was_active {
            self.activate(node);
        } else if !self.cue(node).is_active() {
            self.deactivate(node);
            let rest = match forward {
                true => Rest::End,
                false if node == 0 || self.cue(node).start == 0 => Rest::Start,
                false => Rest::Before,
            };
            crossing.left = Some(self.pose(node, rest));
            if rest == Rest::Before {
                self.undo_openers(node, show);
            }
        }
        let cue = self.cue(node);
        if cue.outline.role == Role::Timeline && cue.is_in_pass() {
            self.enter_pass(node, show);
        } else if !forward && cue.is_active() && cue.playback().turn == Turn::Repeat {
            // A gap holds the end of the pass before it, from whichever side it is entered.
            self.each_child(node, Rest::End, |this, child| this.rest(child, Rest::End, show));
        }
        Some(crossing)
    }

    fn enter_pass(&mut self, node: u32, show: &mut dyn FnMut(u32, Pose)) {
        let frame = self.set_frame(node);
        let rest = if frame.flipped == self.reversed { Rest::Before } else { Rest::End };
        self.each_child(node, rest, |this, child| {
            if (this.cue(child).stage == 0) != (rest == Rest::Before) {
                this.rest(child, rest, show);
            }
            this.schedule(child);
        });
    }

    /// Children in the order that leaves the right one's value: the last to start for `End`, or else the first.
    fn each_child(&mut self, node: u32, rest: Rest, mut visit: impl FnMut(&mut Self, u32)) {
        let (first, end) = self.cue(node).children;
        for index in first..end {
            visit(self, self.children[if rest == Rest::End { index } else { first + (end - 1 - index) } as usize]);
        }
    }

    fn pose(&self, node: u32, rest: Rest) -> Pose {
        let cue = self.cue(node);
        match rest {
            Rest::End => Pose::At(cue.last_position()),
            Rest::Start if cue.playback().length > 0 => Pose::At(cue.playback().within(0, 0)),
            Rest::Start | Rest::Before => Pose::Before,
        }
    }

    /// Puts a subtree before its start or after its end.
    fn rest(&mut self, node: u32, rest: Rest, show: &mut dyn FnMut(u32, Pose)) {
        let cue = &mut self.cues[node as usize];
        cue.stage = if rest == Rest::End { cue.last_stage() } else { 0 };
        let inner = if rest == Rest::End && cue.last_position().turn != Turn::Repeat { Rest::Start } else { rest };
        show(node, self.pose(node, rest));
        self.each_child(node, inner, |this, child| {
            this.rest(
                child,
                if inner == Rest::Start && this.cue(child).start > 0 { Rest::Before } else { inner },
                show,
            );
        });
    }

    /// Takes away the start values that a timeline's first children show, now that time is before the timeline.
    fn undo_openers(&mut self, node: u32, show: &mut dyn FnMut(u32, Pose)) {
        self.each_child(node, Rest::Before, |this, child| {
            if this.cue(child).start == 0 {
                show(child, Pose::Before);
                this.undo_openers(child, show);
            }
        });
    }
}

#[inline]
fn narrow(time: i128) -> i64 {
    time.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64
}

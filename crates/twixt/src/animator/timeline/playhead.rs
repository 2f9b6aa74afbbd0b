//! Walks an animation one event at a time, in either direction.
//!
//! An event is a node moving to its next stage. Events are ordered by *travel* (the animation's time, negated when it
//! plays backwards) and then by the written order. Each branch's children start and end in an order that never changes,
//! so a cursor finds the next of those, and turning round costs nothing for the children that are not active.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Deref;

use super::cue::narrow;
use super::{Cue, Frame, Rest, Timeline, Traits};
use crate::animator::storage::{Slot, Sort};
use crate::time::{Position, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub travel: i64,
    rank: i64,
    pub node: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub node: u32,
    pub travel: i64,
    /// It passed its start, or its end.
    pub at_start: bool,
    pub at_end: bool,
    pub entered: bool,
    /// It stopped being active, and is left here.
    pub left: Option<Rest>,
    pub ended_pass: bool,
}

/// The nodes that a timeline has put back as it wrapped or rewound, in the order that leaves the right values.
pub type PutBack = Vec<(u32, Rest)>;

/// An animation's root, and its timeline if it has one. `T` is a shared or an exclusive reference to that.
pub struct Playhead<T> {
    pub root: Cue,
    /// The time of the last event, or where a control has held it.
    pub time: i64,
    pub reversed: bool,
    /// Names the update or seek under way. Within one, a node that has gone round twice is known to do nothing new.
    pub run: u32,
    pub(super) tree: Option<T>,
}

impl<T: Deref<Target = Timeline>> Playhead<T> {
    #[inline(always)]
    pub const fn new(root: Cue, tree: Option<T>, time: i64, reversed: bool, run: u32) -> Self {
        Self { root, time, reversed, run, tree }
    }

    /// For a node that is not the root.
    #[inline(always)]
    pub(super) fn tree(&self) -> &Timeline {
        self.tree.as_ref().expect("a child has a timeline")
    }

    #[inline(always)]
    pub fn cue(&self, node: u32) -> &Cue {
        if node == 0 { &self.root } else { &self.tree().node(node).cue }
    }

    #[inline(always)]
    pub fn slot(&self, root: Slot, node: u32) -> Slot {
        if node == 0 { root } else { self.tree().slot(node) }
    }

    /// The animation's time at which a node first begins.
    pub fn first_start(&self, node: u32) -> i64 {
        self.lineage(node).fold(0, |start, node| start.saturating_add(self.cue(node).start))
    }

    /// Converts between the animation's time and travel.
    #[inline(always)]
    pub const fn travel(&self, time: i64) -> i64 {
        if self.reversed { -time } else { time }
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.root.stage == if self.reversed { 0 } else { self.root.last_stage() }
    }

    /// Whether a node waits for the next update, to make a pass that takes no time.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn is_spinning(&self) -> bool {
        let has_spun = |tree: &T| tree.nest.as_ref().is_some_and(|nest| !nest.spun.is_empty());
        !self.reversed && self.root.is_spinning() && !self.root.is(Traits::AWAKE)
            || self.tree.as_ref().is_some_and(has_spun)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn next(&self) -> Option<Event> {
        if let Some(tree) = self.tree.as_deref().filter(|_| self.root.is_in_pass()) {
            let mark = self.next_mark(0);
            let nested = tree.nest.as_ref().and_then(|nest| nest.events.peek()).map(|event| event.0);
            match (mark, nested) {
                (Some(mark), Some(nested)) => return Some(mark.min(nested)),
                (Some(event), None) | (None, Some(event)) => return Some(event),
                (None, None) => {}
            }
        }
        self.event_in(&Frame::ROOT, 0)
    }

    /// The frame that a node lies in.
    #[inline(always)]
    pub fn frame(&self, node: u32) -> Frame {
        if node == 0 { Frame::ROOT } else { self.branch_frame(self.tree().node(node).branch) }
    }

    /// Whether the node's own time is going forward.
    #[inline(always)]
    pub fn advances(&self, node: u32) -> bool {
        self.frame(node).flipped == self.reversed
    }

    /// Whether the time of the node's `position` is going forward.
    pub fn runs_forward(&self, node: u32) -> bool {
        self.advances(node) != self.frame(node).mirrored
    }

    /// Where an active node is at the animation's `time`.
    #[inline(always)]
    pub fn position(&self, node: u32, time: i64) -> Position {
        self.frame(node).position(self.cue(node), time)
    }

    /// The travel at which an active node will stop being so.
    #[inline(always)]
    pub fn travel_to_exit(&self, node: u32) -> i64 {
        let (cue, frame) = (self.cue(node), self.frame(node));
        self.travel_to(&frame, cue, if frame.flipped == self.reversed { cue.last_stage() - 1 } else { 0 })
    }

    /// The node and its ancestors that are not inert, up to the root.
    pub fn lineage(&self, node: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(node), |&node| (node > 0).then(|| self.tree().parent(node)))
    }

    /// Whether the node is active or may become so.
    pub fn is_ahead(&self, node: u32) -> bool {
        self.lineage(node).map(|node| self.cue(node)).fold(true, |is_ahead, cue| match cue.is_active() {
            true => is_ahead || cue.passes > 1,
            false => (cue.stage == 0) != self.reversed && cue.start < i64::MAX,
        })
    }

    /// The nodes below one that is not inert.
    pub fn descendants(&self, node: u32) -> core::ops::Range<u32> {
        match self.tree.as_deref() {
            Some(tree) if node > 0 => node + 1..node + (tree.rank(node, true) - tree.rank(node, false)).div_ceil(2),
            tree => 1..tree.map_or(1, Timeline::len),
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn branch_frame(&self, branch: u32) -> Frame {
        match branch {
            0 => self.inner_frame(&Frame::ROOT, &self.root, 2 * i64::from(self.tree().len()) - 1),
            _ => self.tree().branches()[branch as usize - 1].frame,
        }
    }

    #[inline(always)]
    fn inner_frame(&self, outer: &Frame, cue: &Cue, ranks: i64) -> Frame {
        let until = self.travel_to(outer, cue, cue.stage.saturating_sub(u64::from(outer.flipped != self.reversed)));
        cue.inner_frame(outer, ranks, until)
    }

    /// The travel at which a cue crosses the boundary after `stage`. Nothing lies outside its parent's pass.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn travel_to(&self, frame: &Frame, cue: &Cue, stage: u64) -> i64 {
        let time = match cue.boundary(stage) {
            i64::MAX if !frame.flipped => i64::MAX,
            boundary => narrow(frame.signed(i128::from(boundary) - frame.origin)),
        };
        self.travel(time).min(frame.until)
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn event_at(&self, frame: &Frame, node: u32, stage: u64) -> Event {
        let rank = if node == 0 {
            0
        } else {
            i64::from(frame.rank) + frame.signed(i64::from(self.tree().rank(node, stage % 2 == 1)))
        };
        Event { travel: self.travel_to(frame, self.cue(node), stage), rank: self.travel(rank), node }
    }

    /// A node's own next event.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn event_in(&self, frame: &Frame, node: u32) -> Option<Event> {
        let cue = self.cue(node);
        let stage = match frame.flipped == self.reversed {
            true if cue.stage >= cue.last_stage() => return None,
            true if !self.reversed && cue.is_spinning() => {
                let rank = if node == 0 { 0 } else { self.tree().rank(node, false).into() };
                return cue.is(Traits::AWAKE).then_some(Event { travel: self.time, rank, node });
            }
            true => cue.stage,
            false => cue.stage.checked_sub(1)?,
        };
        Some(self.event_at(frame, node, stage))
    }

    /// Whether a mark is its child's next event. Those of a child with laps only serve to enter it.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn applies(&self, mark: u32, forward: bool) -> bool {
        let cue = &self.tree().node(mark / 2).cue;
        match (mark % 2 == 1) == forward {
            true => !cue.is(Traits::LAPS) && cue.stage == 1,
            false => cue.stage == if forward { 0 } else { cue.last_stage() },
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn next_mark(&self, branch: u32) -> Option<Event> {
        let (frame, (children, cursor)) = (self.branch_frame(branch), self.tree().extent(branch));
        let at = if frame.flipped == self.reversed { cursor } else { cursor.wrapping_sub(1) };
        let mark = (2 * children.start..2 * children.end).contains(&at).then(|| self.tree().mark(at))?;
        Some(self.mark_event(&frame, mark))
    }

    #[inline(always)]
    pub(super) fn mark_event(&self, frame: &Frame, mark: u32) -> Event {
        self.event_at(frame, mark / 2, if mark % 2 == 1 { self.cue(mark / 2).last_stage() - 1 } else { 0 })
    }
}

impl Playhead<&mut Timeline> {
    #[inline(always)]
    pub(super) fn tree_mut(&mut self) -> &mut Timeline {
        self.tree.as_mut().expect("a child has a timeline")
    }

    #[inline(always)]
    pub fn cue_mut(&mut self, node: u32) -> &mut Cue {
        if node == 0 { &mut self.root } else { &mut self.tree_mut().node_mut(node).cue }
    }

    /// Takes `event`, which is the next. The caller must then `schedule` its node, which lets it skip passes first.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn cross(&mut self, Event { travel, node, .. }: Event, put_back: &mut PutBack) -> Crossing {
        if travel < i64::MAX {
            self.time = self.travel(travel.max(self.travel(self.time)));
        }
        let (forward, run) = (self.advances(node), self.run);
        let cue = self.cue_mut(node);
        cue.count(1, run);
        let (was_active, boundary) = (cue.is_active(), if forward { cue.stage } else { cue.stage - 1 });
        cue.stage = boundary + u64::from(forward);
        let ended_pass = !cue.is_in_pass() && !cue.is(Traits::LAP_TOLD);
        cue.traits =
            cue.traits.with(Traits::AWAKE, false).with(Traits::LAP_TOLD, cue.is(Traits::LAP_TOLD) && cue.is_in_pass());
        let cue = *cue;
        let left = (was_active && !cue.is_active()).then_some(match forward {
            true => Rest::End,
            false if node == 0 || cue.start == 0 => Rest::Start,
            false => Rest::Before,
        });

        if node > 0 {
            let (tree, is_mark) = (self.tree_mut(), !(was_active && cue.is(Traits::LAPS)));
            let branch = tree.node(node).branch;
            if branch > 0 || !is_mark {
                tree.nest().events.pop();
            }
            if !was_active {
                tree.activate(node);
            } else if left.is_some() {
                tree.deactivate(node);
            }
            if is_mark {
                self.find_mark(branch, forward);
            }
        }
        if cue.is(Traits::TIMELINE) {
            if left == Some(Rest::Before) {
                self.undo_openers(node, put_back);
            } else if cue.is_in_pass() {
                self.enter_pass(node, put_back);
            } else if !forward && cue.is_active() && cue.turn == Turn::Repeat {
                // A gap holds the end of the pass before it, from whichever side it is entered.
                self.each_child(node, Rest::End, |this, child| this.rest(child, Rest::End, put_back));
            }
        }
        let (at_start, at_end) = (boundary == 0, boundary + 1 == cue.last_stage());
        Crossing { node, travel, at_start, at_end, entered: !was_active, left, ended_pass }
    }

    /// Queues the next event of an active child that has laps. Those of other nodes are found when they are needed.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn schedule(&mut self, node: u32) {
        if node > 0 && self.cue(node).is(Traits::LAPS) && self.cue(node).is_active() {
            self.queue(node);
        }
    }

    fn queue(&mut self, node: u32) {
        match self.event_in(&self.frame(node), node) {
            Some(event) => self.tree_mut().nest().events.push(Reverse(event)),
            None => self.tree_mut().nest().spun.push(node),
        }
    }

    /// Lets the nodes that spin make another pass.
    pub fn wake(&mut self) {
        self.root.set(Traits::AWAKE, self.root.is_spinning());
        while let Some(node) = self.tree.as_mut().and_then(|tree| tree.nest.as_mut()?.spun.pop()) {
            self.cue_mut(node).set(Traits::AWAKE, true);
            self.queue(node);
        }
    }

    pub fn face(&mut self, reversed: bool) {
        if core::mem::replace(&mut self.reversed, reversed) != reversed {
            self.reschedule(false);
        }
    }

    /// Works out frames and events from the stages. `afresh` is for stages that the playhead did not come to by itself.
    pub fn reschedule(&mut self, afresh: bool) {
        self.root.set(Traits::AWAKE, false);
        let Some(tree) = &mut self.tree else { return };
        if afresh {
            tree.active = 0;
            for node in 1..tree.len() {
                if tree.node(node).cue.is_active() {
                    tree.activate(node);
                }
            }
        }
        if let Some(nest) = &mut tree.nest {
            nest.events.clear();
            nest.spun.clear();
            nest.dull_until = None;
        }
        tree.sort_active();
        for at in 0..=self.tree().active as usize {
            let node = at.checked_sub(1).map_or(0, |at| self.tree().active()[at]);
            self.cue_mut(node).set(Traits::AWAKE, false);
            self.schedule(node);
            if self.cue(node).is(Traits::TIMELINE) && self.cue(node).is_in_pass() {
                let (branch, forward) = self.set_frame(node);
                self.open(branch, forward, afresh);
            }
        }
    }

    /// Goes back to before the root's delay.
    pub fn rewind(&mut self, put_back: &mut PutBack) {
        self.rest(0, Rest::Start, put_back);
        (self.time, self.reversed) = (0, false);
        if let Some(tree) = self.tree.as_mut().filter(|tree| tree.is_saturated()) {
            tree.nest().is_saturated = false;
            tree.sort_marks();
        }
        self.reschedule(true);
    }

    /// Works out the frame of a timeline's pass. Gives its branch, and whether time goes forward in it.
    #[cfg_attr(feature = "std", inline(always))]
    fn set_frame(&mut self, node: u32) -> (u32, bool) {
        if node == 0 {
            return (0, self.branch_frame(0).flipped == self.reversed);
        }
        let (branch, tree) = (self.tree().branch_of(node), self.tree());
        let ranks = i64::from(tree.rank(node, false)) + i64::from(tree.rank(node, true));
        let frame = self.inner_frame(&self.frame(node), self.cue(node), ranks);
        self.tree_mut().nest().branches[branch as usize - 1].frame = frame;
        (branch, frame.flipped == self.reversed)
    }

    /// Finds a branch's next mark, from its cursor or `afresh` from the side that the pass is entered on.
    #[inline]
    fn open(&mut self, branch: u32, forward: bool, afresh: bool) {
        let (children, is_saturated) = (self.tree().extent(branch).0, self.tree().is_saturated());
        if is_saturated {
            self.sort_by_travel(branch, forward);
        }
        if afresh || is_saturated {
            self.tree_mut().set_cursor(branch, 2 * if forward { children.start } else { children.end });
        }
        self.find_mark(branch, forward);
    }

    #[cold]
    fn sort_by_travel(&mut self, branch: u32, forward: bool) {
        let (frame, children, first) =
            (self.branch_frame(branch), self.tree().extent(branch).0, self.tree().children());
        let places = first + 2 * children.start as usize..first + 2 * children.end as usize;
        let mut marks = self.tree().lists[places.clone()].to_vec();
        marks.order_by(|&mark| self.mark_event(&frame, mark));
        if !forward {
            marks.reverse();
        }
        self.tree_mut().lists[places].copy_from_slice(&marks);
    }

    /// Moves a branch's cursor up to the next mark that applies.
    #[cfg_attr(feature = "std", inline(always))]
    fn find_mark(&mut self, branch: u32, forward: bool) {
        let (children, mut cursor) = self.tree().extent(branch);
        if forward {
            while cursor < 2 * children.end && !self.applies(self.tree().mark(cursor), true) {
                cursor += 1;
            }
        } else {
            while cursor > 2 * children.start && !self.applies(self.tree().mark(cursor - 1), false) {
                cursor -= 1;
            }
        }
        self.tree_mut().set_cursor(branch, cursor);
        if branch > 0 {
            self.queue_mark(branch);
        }
    }

    #[inline(never)]
    fn queue_mark(&mut self, branch: u32) {
        let next = self.next_mark(branch).map(Reverse);
        self.tree_mut().nest().events.extend(next);
    }

    #[inline]
    pub(super) fn enter_pass(&mut self, node: u32, put_back: &mut PutBack) {
        let (branch, forward) = self.set_frame(node);
        let rest = if forward { Rest::Before } else { Rest::End };
        self.each_child(node, rest, |this, child| {
            if (this.cue(child).stage == 0) != forward {
                this.rest(child, rest, put_back);
            }
        });
        self.open(branch, forward, true);
    }

    /// Children in the order that leaves the right one's value: the last to start for `End`, or else the first.
    #[cfg_attr(feature = "std", inline(always))]
    fn each_child(&mut self, node: u32, rest: Rest, mut visit: impl FnMut(&mut Self, u32)) {
        if !self.cue(node).is(Traits::TIMELINE) {
            return;
        }
        let children = self.tree().extent(self.tree().branch_of(node)).0;
        for at in children.clone() {
            let at = if rest == Rest::End { at } else { children.start + (children.end - 1 - at) };
            visit(self, self.tree().lists[at as usize]);
        }
    }

    /// Puts a subtree before its start or after its end.
    fn rest(&mut self, node: u32, rest: Rest, put_back: &mut PutBack) {
        let cue = self.cue_mut(node);
        cue.stage = if rest == Rest::End { cue.last_stage() } else { 0 };
        let inner = if rest == Rest::End && cue.last_position().turn != Turn::Repeat { Rest::Start } else { rest };
        put_back.push((node, rest));
        self.each_child(node, inner, |this, child| {
            let rest = if inner == Rest::Start && this.cue(child).start > 0 { Rest::Before } else { inner };
            this.rest(child, rest, put_back);
        });
    }

    /// Takes away the start values that a timeline's first children show, now that time is before the timeline.
    fn undo_openers(&mut self, node: u32, put_back: &mut PutBack) {
        self.each_child(node, Rest::Before, |this, child| {
            if this.cue(child).start == 0 {
                put_back.push((child, Rest::Before));
                this.undo_openers(child, put_back);
            }
        });
    }
}

impl Timeline {
    #[inline(always)]
    pub(super) fn is_saturated(&self) -> bool {
        self.nest.as_ref().is_some_and(|nest| nest.is_saturated)
    }
}

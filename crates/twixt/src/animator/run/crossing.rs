//! What happens when a playhead crosses an event: tracks begin and end, and callbacks come due.

use super::lifecycle::Wake;
use crate::animator::Animator;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::When;
use crate::animator::storage::Slot;
use crate::animator::timeline::{Crossing, Event, Pose, Rest, Traits};
use crate::time::{Instant, Position, Turn};
use crate::{Lag, Status};

/// After this many routine events in a row, an animation steps out of the queue and catches up in leaps.
const STREAK_BEFORE_PARKING: u32 = 256;

/// What becomes of the callbacks that a playhead passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    Made,
    /// They are counted, and each is called once later.
    Merged,
    Skipped,
}

impl<W> Animator<W> {
    /// Whether it has callbacks left in this update.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn calls(&self, root: Slot) -> Calls {
        let work = self.animations.work(root);
        if work.is_some_and(|work| work.calls >= self.run.call_limit || self.run.chains.is_flooded(work.chain)) {
            Calls::Merged
        } else {
            Calls::Made
        }
    }

    /// Takes an animation through its events at one instant, until one of them asks for something.
    pub(super) fn step(&mut self, world: &mut W, root: Slot, mut wake: Wake) {
        let (id, instant) = (self.animations.id(root), wake.time);
        self.run.busy = id;
        if self.animations.work(root).is_some_and(|work| work.parked.is_some()) {
            self.unpark(world);
            return;
        }
        if self.is_orphan(world, root) {
            return self.review(root);
        }
        if wake.ends == root
            && self.animations.course(root).is_none()
            && self.animations.is(root, Flags::BEGUN)
            && self.run.parked.is_empty()
            && !self.animations.is(root, Flags::KEEP)
        {
            return self.end_row(world, root);
        }
        if self.animations.course(root).is_none() {
            self.need_course(root);
            wake = self.wake(root).unwrap_or(wake);
        }
        loop {
            let calls = self.calls(root);
            if wake.is_worn
                && wake.event.is_some_and(|event| self.view(root).head.is_routine(event, calls == Calls::Merged))
            {
                let work = self.animations.need_work(root);
                work.streak += 1;
                // A flood's thousands each cross one first, or every unparking would bring all back to the same event.
                let merged_streak = u32::from(work.calls < self.run.call_limit);
                if work.streak > if calls == Calls::Merged { merged_streak } else { STREAK_BEFORE_PARKING } {
                    return self.park(world, root, calls);
                }
            } else {
                self.animations.work_mut(root).into_iter().for_each(|work| work.streak = 0);
                // Catching up can replace it.
                if self.unpark(world) && self.animations.find(id).is_none_or(|root| self.animations.is_pending(root)) {
                    return;
                }
            }
            let Some(event) = wake.event else { return self.finish(world, root) };
            self.cross(world, root, event, None, calls);
            let Some(next) = self.assess(root) else { return };
            if next.time > instant || self.agenda.has_issued() {
                return self.plan(root, next);
            }
            wake = next;
        }
    }

    /// Takes a timeline that nothing is being done to from one child to the next, if that is what is due at `time`.
    /// False if it is left to `step`.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn relay(&mut self, world: &mut W, root: Slot, time: Instant) -> bool {
        let is_left_alone = |this: &Self| this.animations.work(root).is_none() && this.animations.loss(root).is_none();
        let Some(course) = self.animations.course(root) else { return false };
        let (head, clock) = (self.animations.playhead(root, course), course.clock);
        let Some(relay) = head.relay() else { return false };
        let pace = self.animations.pace(root, course);
        let is_plain = is_left_alone(self) && self.run.parked.is_empty() && !self.claims.any_covered();
        if !is_plain || pace.outer_at(relay.time.into()) != Some(time) {
            return false;
        }
        let node = |index: u32| Node { root, index, slot: head.slot(root, index) };
        let (from, to) = (node(relay.from), node(relay.to));
        let goal = Pose::At(head.cue(from.index).last_position());
        self.run.busy = self.animations.id(root);
        if self.is_orphan(world, root) {
            self.review(root);
            return true;
        } else if self.writes(from.slot) && !self.write_track(world, from, goal) {
            return false;
        }
        self.release(from);
        self.run.scratch.put_back.clear();
        self.animations.steer(
            root,
            #[inline(always)]
            |head| head.cross_relay(relay, &mut self.run.scratch.put_back),
        );
        self.put_back(world, root);
        self.begin_track(world, to);
        match pace.outer_at(relay.until.into()).filter(|_| is_left_alone(self)) {
            Some(time) => self.plan(root, Wake { clock, time, event: None, ends: to.slot, is_worn: false }),
            None => self.review(root),
        }
        true
    }

    /// The first step of an animation that has no course. Only its track begins, so it still needs none.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn begin_row(&mut self, world: &mut W, root: Slot) {
        if !self.is_orphan(world, root) {
            self.animations.set(root, Flags::BEGUN, true);
            self.begin_track(world, Node::root(root));
        }
        self.review(root);
    }

    /// Its last step. Unless it is kept, it is freed before its row forgets the time.
    #[cfg_attr(feature = "std", inline(always))]
    fn end_row(&mut self, world: &mut W, root: Slot) {
        let node = Node::root(root);
        self.animations.set(root, Flags::SPENT, true);
        self.show_track(world, node, Some(Pose::At(self.tracks.last_position(root))));
        self.release(node);
        if self.animations.course(root).is_none() { self.finish(world, root) } else { self.review(root) }
    }

    /// Ends an animation that has crossed its last event.
    #[cfg_attr(feature = "std", inline(always))]
    fn finish(&mut self, world: &mut W, root: Slot) {
        if self.animations.rate(root).is_some() {
            self.alter(root, |state| state.status = Status::Completed);
        }
        self.animations.set_status(root, Status::Completed);
        self.close(world, root, Status::Completed);
        self.review(root);
    }

    /// Takes a looping animation out of the queue until something notable happens, to it or to anything else.
    fn park(&mut self, world: &mut W, root: Slot, calls: Calls) {
        let view = self.view(root);
        let travel_at = |time| view.head.travel(self.elapsed_at(root, &view, time));
        let (here, until) =
            (travel_at(self.schedule.time(view.clock)), travel_at(self.schedule.final_time(view.clock)));
        let until = until.min(view.head.next_notable(calls == Calls::Merged));
        if until <= here {
            return self.catch_up(world, root, here);
        }
        self.animations.need_work(root).parked = Some(until);
        self.run.parked.push(self.animations.id(root));
        self.wake(root).into_iter().for_each(|wake| self.plan(root, wake));
    }

    /// Brings parked animations up to just before now. False if there were none.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn unpark(&mut self, world: &mut W) -> bool {
        let any = !self.run.parked.is_empty();
        while let Some(id) = self.run.parked.pop() {
            let Some(root) = self.animations.find(id) else { continue };
            let busy = core::mem::replace(&mut self.run.busy, id);
            self.animations.need_work(root).parked = None;
            self.catch_up(world, root, self.view(root).head.travel(self.elapsed_of(root)) - 1);
            self.run.busy = busy;
        }
        any
    }

    fn catch_up(&mut self, world: &mut W, root: Slot, limit: i64) {
        let calls = self.calls(root);
        // Its time is the playhead's for now, as it is while an op is carried out.
        self.animations.need_work(root).pending += 1;
        while let Some(event) =
            self.next_by(root, limit).filter(|&event| self.view(root).head.is_routine(event, calls == Calls::Merged))
        {
            self.cross(world, root, event, Some(limit), calls);
        }
        let work = self.animations.need_work(root);
        (work.pending, work.streak) = (work.pending - 1, 0);
        self.review(root);
    }

    /// Its next event, if that is no further on than `limit`.
    pub(super) fn next_by(&self, root: Slot, limit: i64) -> Option<Event> {
        self.view(root).head.next().filter(|event| event.travel <= limit)
    }

    /// Crosses its next event. With a `limit`, routine passes up to that travel are left out.
    pub(super) fn cross(&mut self, world: &mut W, root: Slot, mut event: Event, limit: Option<i64>, calls: Calls) {
        if self.measure(world, root) {
            let Some(first) = self.next_by(root, i64::MAX) else { return };
            event = first;
        }
        let put_back = &mut self.run.scratch.put_back;
        put_back.clear();
        let (crossing, skipped, cue, slot) = self.animations.steer(
            root,
            #[inline(always)]
            |head| {
                let crossing = head.cross(event, put_back);
                let skipped = limit.map_or(0, |limit| head.leap(crossing, limit, calls != Calls::Made));
                head.schedule(event.node);
                (crossing, skipped, *head.cue(event.node), head.slot(root, event.node))
            },
        );
        let node = Node { root, index: event.node, slot };
        self.put_back(world, root);
        if crossing.entered {
            self.begin_track(world, node);
        } else if let Some(rest) = crossing.left {
            self.show_track(world, node, Some(cue.pose(rest)));
            self.release(node);
        } else if slot != root || !cue.is(Traits::TIMELINE) {
            self.engage(node);
        }
        if cue.is(Traits::LOUD) && !cue.is_in_pass() && self.is_lasting(slot) && self.animations.quiet(slot).is_none() {
            let playback = cue.playback();
            let start = Position { turn: Turn::Yoyo, ..playback.within(0, playback.length) };
            let end = if cue.is_active() { playback.within(cue.pass(), cue.length) } else { cue.last_position() };
            self.bank(world, node, if cue.stage == 0 { start } else { end });
        }
        if self.claims.any_covered() {
            self.uncover(world, root, crossing.left.filter(|&rest| rest != Rest::End).map(|_| node.index));
        }
        if calls != Calls::Skipped && cue.is(Traits::HOOKS) {
            self.fire(node, crossing, calls);
        }
        if calls == Calls::Merged && skipped > 0 {
            self.owe_passes(node, skipped);
        }
    }

    fn fire(&mut self, node: Node, crossing: Crossing, calls: Calls) {
        let quiet = self.animations.quiet(node.slot);
        // The root's ending belongs to the animation. A child's callbacks keep their places whichever way time goes.
        let completes = crossing.at_end && node.index > 0;
        let due = [
            (When::Start, crossing.at_start && (node.index > 0 || crossing.entered)),
            (When::Update, crossing.left.is_some()),
            (When::Loop, crossing.ended_pass),
            (When::Complete, completes),
            (When::End, completes),
        ];
        // A quiet or a lasting track calls nothing, but its passes must still use up the limit, or they would never be skipped.
        let (mut spent, kinds) =
            (u32::from(quiet.is_some() || self.is_lasting(node.slot)), self.callbacks.kinds(node.slot));
        for (when, is_due) in due {
            if !is_due || !kinds.has(when) || quiet.is_some() && when != When::End {
                continue;
            }
            let hooks = self.callbacks.owe(node.slot, when, 1);
            if calls == Calls::Made {
                let ending = matches!(when, When::Complete | When::End).then_some(quiet.unwrap_or(Status::Completed));
                self.issue_calls(node, Some(when), ending, false);
                spent += hooks;
            } else {
                self.note_debt(node.root);
            }
        }
        if spent > 0 {
            let work = self.animations.need_work(node.root);
            work.calls = work.calls.saturating_add(spent);
        }
        if crossing.ended_pass && self.lag(node.root).is_some_and(|lag| lag != Lag::CatchUp) {
            self.issue(node.root, Op::Lag);
        }
    }

    /// Asks for a call of each hook of the node that is owed one, and is of the kind `when` if that is given.
    #[inline]
    pub(super) fn issue_calls(&mut self, node: Node, when: Option<When>, ending: Option<Status>, parting: bool) {
        let mut next = 0;
        while let Some(hook) = self.callbacks.get(node.slot, next) {
            if hook.owed > 0 && when.is_none_or(|when| when == hook.when) {
                self.issue(node.root, Op::Call { node: node.index, hook: next, ending, parting });
            }
            next += 1;
        }
    }

    /// Counts the firings in passes that were left out.
    fn owe_passes(&mut self, top: Node, passes: u64) {
        self.callbacks.owe(top.slot, When::Loop, passes);
        for index in self.view(top.root).head.descendants(top.index) {
            let (head, slot) = (self.view(top.root).head, self.animations.node(top.root, index).slot);
            if head.cue(index).is(Traits::HOOKS) && self.animations.quiet(slot).is_none() {
                let above = head.lineage(index).skip(1).take_while(|&node| node > top.index);
                let runs = above.map(|node| head.cue(node).passes).fold(passes, u64::saturating_mul);
                self.callbacks.owe(slot, When::Loop, runs.saturating_mul(head.cue(index).passes));
                for when in [When::Start, When::Update, When::Complete, When::End] {
                    self.callbacks.owe(slot, when, runs);
                }
            }
        }
        self.note_debt(top.root);
    }

    fn note_debt(&mut self, root: Slot) {
        if !core::mem::replace(&mut self.animations.need_work(root).owes_calls, true) {
            self.run.owing.push(self.animations.id(root));
        }
    }

    /// Asks for the one call that stands for each callback's merged firings.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn pay_debts(&mut self, root: Slot, parting: bool) {
        if self.animations.work_mut(root).is_some_and(|work| core::mem::take(&mut work.owes_calls)) {
            self.run.report.merged = self.run.report.merged.saturating_add(1);
            (0..self.animations.node_count(root))
                .for_each(|index| self.issue_calls(self.animations.node(root, index), None, None, parting));
        }
    }
}

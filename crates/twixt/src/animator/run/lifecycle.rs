//! An animation between its events: asking for ops, changing its time, planning its next event, ending and freeing it.

use crate::Status;
use crate::animator::Animator;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node, Rate};
use crate::animator::callback::When;
use crate::animator::schedule::{ClockId, Due};
use crate::animator::storage::Slot;
use crate::animator::timeline::Event;
use crate::animator::tracks::Watch;
use crate::time::{Instant, Pace, Speed};

/// What controls change at once, and queries show.
pub struct State {
    pub status: Status,
    pub reversed: bool,
    pub speed: Speed,
    pub elapsed: i64,
}

/// When an animation next needs to be stepped.
#[derive(Clone, Copy)]
pub struct Wake {
    pub clock: ClockId,
    pub time: Instant,
    /// `None` if it has crossed its last, is parked, or has no course.
    pub event: Option<Event>,
    /// The node whose pass ends there, or `Slot::NONE`.
    pub ends: Slot,
    /// The event may be routine.
    pub is_worn: bool,
}

impl<W> Animator<W> {
    /// Asks for an op, and keeps the playhead at the present until that is done.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn issue(&mut self, root: Slot, op: Op) {
        if !matches!(op, Op::Call { .. }) {
            self.lead_astray(root);
        }
        let time = self.animations.course(root).map_or(0, |_| self.time_of(root));
        let (id, is_cut) = (self.animations.id(root), self.is_cut());
        let work = self.animations.need_work(root);
        (work.time, work.pending) = (time, work.pending + 1);
        // Between updates it has shown this instant already, and must not again before the op is done.
        work.is_shown_astray &= self.agenda.is_open();
        self.agenda.issue_op(&mut work.backlog, id, op, is_cut);
    }

    /// Stops its rows from moving, until `review` finds that it has no ops left.
    pub(in crate::animator) fn lead_astray(&mut self, root: Slot) {
        if self.animations.is_astray(root) {
            return;
        }
        self.need_course(root);
        let mut moves = false;
        self.each_active(root, false, |this, node| {
            moves = this.animations.status(root) == Status::Running;
            if this.animations.is(node.slot, Flags::TRACK) {
                this.tracks.set_moving(node.slot, false);
            }
        });
        let work = self.animations.need_work(root);
        (work.is_astray, work.is_shown_astray) = (true, moves);
    }

    /// Changes its state, and starts a new stretch of its time from that. An op or a `review` must go with it.
    pub(super) fn alter(&mut self, root: Slot, change: impl FnOnce(&mut State)) {
        self.lead_astray(root);
        let (status, reversed) = (self.animations.status(root), self.animations.is(root, Flags::REVERSED));
        let mut state = State { status, reversed, speed: self.animations.speed(root), elapsed: self.elapsed_of(root) };
        change(&mut state);
        self.set_state(root, state, self.schedule.time(self.clock_of(root)));
    }

    /// Gives it the state that it has when its clock reads `outer`.
    pub(in crate::animator) fn set_state(
        &mut self,
        root: Slot,
        State { status, reversed, speed, elapsed }: State,
        outer: Instant,
    ) {
        self.animations.set_status(root, status);
        self.animations.set(root, Flags::REVERSED, reversed);
        let inner = if reversed { -elapsed } else { elapsed }.into();
        let pace = Pace { outer, inner, speed: if status == Status::Running { speed } else { Speed::STILL } };
        self.animations.set_rate(root, Rate { speed, pace });
    }

    pub(super) fn end(&mut self, root: Slot, status: Status) {
        self.halt_script(root);
        self.issue(root, Op::End(status));
        self.alter(root, |state| state.status = status);
    }

    /// Whether nobody could tell if it were freed at once, in place of being ended.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_disposable(&self, root: Slot) -> bool {
        let is_idle = self
            .animations
            .work(root)
            .is_none_or(|work| work.pending == 0 && !work.owes_calls && work.parked.is_none());
        is_idle
            && !self.animations.is(root, Flags::KEEP)
            && self.animations.timeline(root).is_none()
            && !self.callbacks.has(root, When::End)
            && !self.is_script(root)
            && !self.history.is_on()
    }

    /// Ends it or frees it if that is due, and otherwise sees to it that it moves and is woken.
    #[inline]
    pub(in crate::animator) fn review(&mut self, root: Slot) {
        if let Some(wake) = self.assess(root) {
            self.plan(root, wake);
        }
    }

    /// Whether `review` would have nothing to do but plan its next event.
    #[inline]
    pub(super) fn is_settled(&self, root: Slot) -> bool {
        self.animations.loss(root).is_none()
            && self.animations.work(root).is_none_or(|work| !work.is_astray && !work.owes_end)
    }

    /// As `review`, but leaves the waking to the caller.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn assess(&mut self, root: Slot) -> Option<Wake> {
        if self.animations.is_pending(root) || self.animations.is(root, Flags::STARTING) {
            return None;
        }
        let (status, take) = (self.animations.status(root), core::mem::take::<bool>);
        if self.animations.work_mut(root).is_some_and(|work| take(&mut work.owes_end)) && !status.is_active() {
            self.issue(root, Op::End(status));
        } else if !status.is_active() && !self.animations.is(root, Flags::KEEP) {
            self.free(root);
        } else if let Some(loss) = self.silence(root).filter(|_| status.is_active()) {
            self.end(root, loss);
        } else {
            if self.animations.work_mut(root).is_some_and(|work| take(&mut work.is_astray)) && status == Status::Running
            {
                self.each_active(root, false, Self::engage);
                self.shed_course(root);
            }
            return self.wake(root);
        }
        None
    }

    /// It follows from the animation's state alone, so an entry in a queue is live just if it agrees with this.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn wake(&self, root: Slot) -> Option<Wake> {
        let work = self.animations.work(root);
        if self.animations.status(root) != Status::Running
            || self.animations.is(root, Flags::STARTING)
            || work.is_some_and(|work| work.pending > 0)
        {
            return None;
        }
        if self.animations.course(root).is_none() && self.animations.is(root, Flags::BEGUN) {
            let clock = self.tracks.clock(root).id();
            let time = self.tracks.end(root, || self.schedule.time(clock))?;
            return Some(Wake { clock, time, event: None, ends: root, is_worn: false });
        }
        let view = self.view(root);
        let wake = |time: Instant| Wake { clock: view.clock, time, event: None, ends: Slot::NONE, is_worn: false };
        if let Some(travel) = work.and_then(|work| work.parked) {
            return view.pace.outer_at(travel.into()).map(wake);
        }
        if view.head.is_finished() {
            // On a fast clock, its last event may lie a few flicks before now, and it must keep that place.
            let (now, end) = (self.schedule.time(view.clock), view.head.travel_to_exit(0));
            return Some(wake(view.pace.outer_at(end.into()).map_or(now, |end| end.min(now))));
        }
        let event = view.head.next().filter(|event| event.travel < i64::MAX)?;
        let ends = if view.head.cue(event.node).is_in_pass() { view.head.slot(root, event.node) } else { Slot::NONE };
        Some(Wake {
            event: Some(event),
            ends,
            is_worn: view.head.is_dull(event.node, true),
            ..wake(view.pace.outer_at(event.travel.into())?)
        })
    }

    /// Has a scan of a table or an entry in the queue wake it.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn plan(&mut self, root: Slot, Wake { clock, time, ends, .. }: Wake) {
        let has_row = self.animations.is(ends, Flags::TRACK);
        match if has_row { self.tracks.watch(ends, time, || self.schedule.time(clock)) } else { Watch::Refused } {
            Watch::Covered => {}
            Watch::Scan(table, time) => self.enqueue(clock, Due { time, serial: 0, index: table.0 }),
            Watch::Refused => self.enqueue(clock, Due { time, serial: self.animations.id(root).serial, index: root.0 }),
        }
    }

    /// Takes a track out of the moving rows, whose scans its animation may have been counting on.
    #[inline]
    pub(super) fn halt(&mut self, node: Node) {
        if self.tracks.set_moving(node.slot, false) {
            self.wake(node.root).into_iter().for_each(|wake| self.plan(node.root, wake));
        }
    }

    #[inline]
    pub(super) fn free(&mut self, root: Slot) {
        self.owners.remove(root);
        self.history.remove(root);
        #[cfg(feature = "std")]
        self.scripts.remove(root);
        self.animations.remove(root, |slot, has_track| {
            if has_track {
                self.claims.remove(slot);
                self.tracks.remove(slot);
            }
            self.callbacks.remove(slot);
        });
    }
}

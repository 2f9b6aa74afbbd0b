//! Reading an animation's time and playhead, from its course or from its row.

use crate::Status;
use crate::animator::Animator;
use crate::animator::animations::{Course, Flags, Node};
use crate::animator::callback::When;
use crate::animator::schedule::ClockId;
use crate::animator::storage::Slot;
use crate::animator::timeline::{Cue, Playhead, Timeline, Traits};
use crate::time::{Instant, Pace, Position, Speed};

pub struct View<'a> {
    pub head: Playhead<&'a Timeline>,
    pub clock: ClockId,
    /// From its clock's time to its travel.
    pub pace: Pace,
}

impl<W> Animator<W> {
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn view(&self, root: Slot) -> View<'_> {
        if let Some(course) = self.animations.course(root) {
            return View {
                head: self.animations.playhead(root, course),
                clock: course.clock,
                pace: self.animations.pace(root, course),
            };
        }
        self.view_of_row(root)
    }

    #[inline(never)]
    fn view_of_row(&self, root: Slot) -> View<'_> {
        let clock = self.tracks.clock(root).id();
        let now = self.schedule.time(clock);
        let (playback, time) = self.tracks.stride_at(root, now);
        let cue = Cue::new(playback, Traits::NONE.with(Traits::HOOKS, self.callbacks.any(root)));
        let stage = [Flags::BEGUN, Flags::SPENT].map(|flag| u64::from(self.animations.is(root, flag)));
        let pace = match self.animations.status(root) {
            Status::Running => Pace::starting(now - time),
            _ => Pace { outer: now, inner: playback.total().into(), speed: Speed::STILL },
        };
        View { head: Playhead::new(Cue { stage: stage[0] + stage[1], ..cue }, None, 0, false, 0), clock, pace }
    }

    /// For an animation with no course.
    #[cfg_attr(feature = "std", inline(always))]
    fn is_row_active(&self, root: Slot) -> bool {
        self.animations.is(root, Flags::BEGUN) && !self.animations.is(root, Flags::SPENT)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn is_under_way(&self, root: Slot) -> bool {
        self.animations.course(root).map_or_else(|| self.is_row_active(root), |course| course.root.is_active())
    }

    /// Comes before anything that its row could not tell of.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn need_course(&mut self, root: Slot) {
        if self.animations.course(root).is_none() {
            let View { head, clock, pace } = self.view_of_row(root);
            let (cue, time) = (head.root, pace.elapsed(self.schedule.time(clock), false, head.root.playback().reach()));
            self.animations.set_course(root, cue, None, clock, pace.outer);
            self.animations.work_mut(root).into_iter().for_each(|work| work.time = time);
        }
    }

    /// Lets a tween that a control has left as plain as it began do without its course again.
    pub(super) fn shed_course(&mut self, root: Slot) {
        let Some(&Course { root: cue, .. }) = self.animations.course(root) else { return };
        let is_plain = cue.start == 0
            && cue.traits.with(Traits::HOOKS, false) == Traits::NONE
            && self.animations.is(root, Flags::TRACK)
            && !self.animations.is(root, Flags::REVERSED)
            && !self.callbacks.has(root, When::Start);
        if is_plain && self.tracks.moves_by(root, cue.playback()) {
            self.animations.drop_course(root);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn clock_of(&self, root: Slot) -> ClockId {
        self.animations.course(root).map_or_else(|| self.tracks.clock(root).id(), |course| course.clock)
    }

    /// Its own time, as queries give it.
    #[inline]
    pub(in crate::animator) fn elapsed_of(&self, root: Slot) -> i64 {
        let view = self.view(root);
        self.elapsed_at(root, &view, self.schedule.time(view.clock))
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn elapsed_at(&self, root: Slot, view: &View<'_>, clock_time: Instant) -> i64 {
        let reach =
            if self.animations.is(root, Flags::UNMEASURED) { i64::MAX - 1 } else { view.head.root.playback().reach() };
        view.pace.elapsed(clock_time, self.animations.is(root, Flags::REVERSED), reach)
    }

    /// The time that its values show.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn time_of(&self, root: Slot) -> i64 {
        self.animations
            .work(root)
            .filter(|work| work.pending > 0 && self.animations.course(root).is_some())
            .map_or_else(|| self.elapsed_of(root), |work| work.time)
    }

    /// Where an active node is now.
    #[inline]
    pub(super) fn position_of(&self, node: Node) -> Position {
        self.view(node.root).head.position(node.index, self.time_of(node.root))
    }

    /// Where an active node is now, whether it has more to come, and whether the time of that position goes forward.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn bearing(&self, node: Node) -> (Position, bool, bool) {
        if self.animations.course(node.root).is_none() {
            let now = self.schedule.time(self.tracks.clock(node.slot).id());
            return (
                self.tracks.position(node.slot, now),
                self.tracks.end(node.slot, || now).is_none_or(|end| end > now),
                true,
            );
        }
        let (head, time) = (self.view(node.root).head, self.time_of(node.root));
        (
            head.position(node.index, time),
            head.travel_to_exit(node.index) > head.travel(time),
            head.runs_forward(node.index),
        )
    }

    #[inline]
    pub(in crate::animator) fn cue(&self, node: Node) -> Cue {
        *self.view(node.root).head.cue(node.index)
    }

    /// Visits the nodes that have begun and not ended. With `in_order`, that is as they were written.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn each_active(&mut self, root: Slot, in_order: bool, mut visit: impl FnMut(&mut Self, Node)) {
        if !self.is_under_way(root) {
            return;
        }
        if in_order {
            self.animations.timeline_mut(root).into_iter().for_each(Timeline::sort_active);
        }
        let (mut node, mut at) = (Some(Node::root(root)), 0);
        while let Some(next) = node {
            visit(self, next);
            let timeline = self.animations.timeline(root);
            node = timeline.and_then(|timeline| {
                timeline.active().get(at).map(|&index| Node { root, index, slot: timeline.slot(index) })
            });
            at += 1;
        }
    }
}

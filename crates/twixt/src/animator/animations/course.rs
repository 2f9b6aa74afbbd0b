//! Where an animation is in time.

use super::{Animations, Flags};
use crate::Status;
use crate::animator::schedule::ClockId;
use crate::animator::storage::{NONE, Slot};
use crate::animator::timeline::{Cue, Playhead, Timeline};
use crate::time::{Instant, Pace, Speed};

/// A plain tween does without one until something happens to it, because its row says the same.
#[derive(Clone, Copy)]
pub struct Course {
    pub root: Cue,
    pub clock: ClockId,
    /// Its clock's time when its own was zero, unless it has a `Rate`.
    origin: i64,
    pub(super) timeline: u32,
}

/// For an animation whose time a control has changed.
#[derive(Clone, Copy)]
pub struct Rate {
    /// As the game set it. The pace's own is still while the animation does not run.
    pub speed: Speed,
    /// From its clock's time to its travel.
    pub pace: Pace,
}

impl Animations {
    #[inline(always)]
    pub fn course(&self, root: Slot) -> Option<&Course> {
        self.courses.get(root)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn set_course(&mut self, root: Slot, cue: Cue, timeline: Option<Timeline>, clock: ClockId, origin: Instant) {
        let timeline = timeline.map_or(NONE, |timeline| self.timelines.insert(timeline));
        self.courses.get_or_insert(root, || Course { root: cue, clock, origin: origin as i64, timeline });
        if i64::try_from(origin).is_err() {
            self.set_rate(root, Rate { speed: Speed::NORMAL, pace: Pace::starting(origin) });
        }
    }

    /// For a lone track whose row says the same.
    pub fn drop_course(&mut self, root: Slot) {
        self.courses.remove(root);
        self.rates.remove(root);
        self.set(root, Flags::BEGUN, true);
        self.set(root, Flags::SPENT, false);
    }

    /// For an animation that has ended on a clock that is being removed.
    pub fn move_to_root_clock(&mut self, root: Slot) {
        self.by_clock.remove(root);
        self.courses.get_mut(root).into_iter().for_each(|course| course.clock = ClockId::ROOT);
    }

    #[inline(always)]
    pub fn rate(&self, root: Slot) -> Option<&Rate> {
        self.rates.get(root)
    }

    pub fn set_rate(&mut self, root: Slot, rate: Rate) {
        *self.rates.get_or_insert(root, || rate) = rate;
    }

    #[inline(always)]
    pub fn speed(&self, root: Slot) -> Speed {
        self.rate(root).map_or(Speed::NORMAL, |rate| rate.speed)
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub fn pace(&self, root: Slot, course: &Course) -> Pace {
        match self.rate(root) {
            Some(rate) => rate.pace,
            None if self.status(root) == Status::Running => Pace::starting(course.origin.into()),
            // Only playing to its end stops it without a rate.
            None => Pace { outer: 0, inner: course.root.playback().total().into(), speed: Speed::STILL },
        }
    }

    #[inline(always)]
    pub fn timeline(&self, root: Slot) -> Option<&Timeline> {
        self.timelines.get(self.courses.get(root)?.timeline)
    }

    #[inline(always)]
    pub fn timeline_mut(&mut self, root: Slot) -> Option<&mut Timeline> {
        self.timelines.get_mut(self.courses.get(root)?.timeline)
    }

    /// What a playhead has besides its cues. With no work, no event lies behind its time.
    #[cfg_attr(feature = "std", inline(always))]
    fn bearings(&self, root: Slot) -> (i64, bool, u32) {
        let faces_back = self.is(root, Flags::FACES_BACK);
        let (time, run) =
            self.work(root).map_or((if faces_back { i64::MAX } else { 0 }, self.runs.1), |work| (work.time, work.run));
        (time, faces_back, run)
    }

    #[inline(always)]
    pub fn playhead(&self, root: Slot, course: &Course) -> Playhead<&Timeline> {
        let (time, reversed, run) = self.bearings(root);
        Playhead::new(course.root, self.timelines.get(course.timeline), time, reversed, run)
    }

    /// Moves the playhead of an animation that has a course.
    #[cfg_attr(feature = "std", inline(always))]
    pub fn steer<R>(&mut self, root: Slot, steer: impl FnOnce(&mut Playhead<&mut Timeline>) -> R) -> R {
        let (time, reversed, run) = self.bearings(root);
        let course = self.courses.get_mut(root).expect("it has a course");
        let mut head = Playhead::new(course.root, self.timelines.get_mut(course.timeline), time, reversed, run);
        let result = steer(&mut head);
        let (time, faces_back, spins) = (head.time, head.reversed, head.is_spinning() || head.root.is_spinning());
        course.root = head.root;
        self.set(root, Flags::FACES_BACK, faces_back);
        if let Some(work) = if spins { Some(self.need_work(root)) } else { self.work_mut(root) } {
            (work.time, work.spins) = (time, spins);
        }
        result
    }
}

//! Tags, queues, conditions, joins and pulls: rule 11.

use super::Model;
use super::controls::Request;
use crate::program::{Hook, Kind, MS, Motion, PULL_BOUNCE, PULL_MS, Prop};
use twixt::Status;

/// A script that waits for an animation, and how and when it went on.
#[derive(Clone, Copy)]
pub struct Join {
    pub anim: Option<usize>,
    pub outcome: Option<(Status, i64)>,
}

impl Model<'_> {
    /// Ends what has the tag of the animation that is about to be played. Returns the goal of a `from` that it keeps.
    pub(super) fn take_tag(&mut self, spec: usize) -> Option<[f32; 2]> {
        let tag = self.specs[spec].job.tag?;
        let a = self.anims.iter().rposition(|anim| self.specs[anim.spec].job.tag == Some(tag))?;
        let goal = self.specs[spec].root.prop().and_then(|prop| self.goal_to_keep(prop));
        let is_from = |spec: usize| matches!(self.specs[spec].root.kind, Kind::Tween(_, Motion::From(_), ..));
        let unsure = is_from(spec) && (0..self.anims.len()).any(|b| self.is_waiting(b) && is_from(self.anims[b].spec));
        self.leave_out(unsure, "the goal of a from that replaces one with a request waiting");
        self.leave_out(self.driven == Some(a), "a tag taken from one that a control is moving");
        self.leave_out(self.rests.iter().any(|rest| rest.anim == a), "a control on a part that is at rest");
        let is_active = self.anims[a].status.is_active();
        self.anims[a].removed |= is_active || self.anims[a].keep;
        if is_active {
            self.anims[a].status = Status::Replaced;
            self.requests.push_back((a, Request::Stop(Status::Replaced)));
        }
        goal.filter(|_| is_active)
    }

    /// The first that is in an animation's queue.
    fn head(&self, a: usize) -> Option<usize> {
        self.anims[a].queue.and_then(|queue| self.anims.iter().position(|anim| anim.queue == Some(queue)))
    }

    pub(super) fn is_held(&self, a: usize) -> bool {
        self.anims[a].ready || self.head(a).is_some_and(|head| head != a)
    }

    /// Tells queues and scripts of what has ended and run its callbacks.
    pub(super) fn hand_on(&mut self) {
        for a in 0..self.anims.len() {
            if self.anims[a].status.is_active() || self.is_waiting(a) {
                continue;
            }
            for join in self.joins.iter_mut().filter(|join| join.anim == Some(a)) {
                join.outcome.get_or_insert((self.anims[a].status, self.now));
            }
            let was_head = self.head(a) == Some(a);
            let queue = self.anims[a].queue.take().filter(|_| was_head);
            let Some(next) = queue.and_then(|_| self.anims.iter().position(|anim| anim.queue == queue)) else {
                continue;
            };
            self.anims[next].plan = self.now;
            let has_started = !self.requests.iter().any(|request| matches!(request, (b, Request::Play) if *b == next));
            if has_started && self.anims[next].status.is_active() {
                self.leave_out(!self.requests.is_empty(), "the next in a queue against other requests");
                self.anims[next].has_waited = true;
                self.requests.push_back((next, Request::Play));
            }
        }
    }

    /// A timer's condition is that the boss is there.
    pub(super) fn is_barred(&self, a: usize) -> bool {
        self.specs[self.anims[a].spec].job.when && self.is_missing(Prop::Boss)
    }

    /// What the end of an update does for timers that are ready.
    pub(super) fn look_at_conditions(&mut self) {
        for a in 0..self.anims.len() {
            let anim = &self.anims[a];
            let runs = anim.status == Status::Running && !(self.clock_paused && anim.second_clock);
            if anim.ready && runs && !self.is_barred(a) {
                self.anims[a].ready = false;
                let controlled = self.fire(a, self.anims[a].root, Hook::Loop, None);
                self.leave_out(
                    !self.requests.is_empty() || controlled.is_some(),
                    "requests from a timer that had waited",
                );
            }
        }
    }

    pub(super) fn join(&mut self, spec: usize) {
        let anim = self.latest(spec).filter(|&a| !self.anims[a].is_gone());
        let status = anim.map_or(Status::Gone, |a| self.anims[a].status);
        self.joins.push(Join { anim, outcome: (!status.is_active()).then_some((status, self.now)) });
    }

    /// What the pulls add to each field: the sum of their textbook swings, times the player's scale.
    pub(super) fn pulled(&self) -> [f32; 5] {
        let (frequency, ratio) = (std::f64::consts::TAU * 1000.0 / PULL_MS as f64, 1.0 - f64::from(PULL_BOUNCE));
        let (decay, beat, mut sums) = (frequency * ratio, frequency * (1.0 - ratio * ratio).sqrt(), [0.0; 5]);
        for &(prop, strength, since) in &self.pulls {
            let t = (self.now - since) as f64 / (1000 * MS) as f64;
            let swing = (-decay * t).exp() * ((beat * t).cos() + decay / beat * (beat * t).sin());
            sums[prop.fields().start] += strength * swing as f32 * self.shake_scale;
        }
        sums
    }
}

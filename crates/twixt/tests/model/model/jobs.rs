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
        let goal = self.goal_for(spec, a);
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

    /// What a `from` is given by the one before it in its queue, or with its tag.
    fn goal_for(&self, spec: usize, old: usize) -> Option<[f32; 2]> {
        let (anim, new) = (&self.anims[old], &self.specs[spec].root);
        let (state, is_from) =
            (&anim.states[anim.root.name], matches!(anim.root.kind, Kind::Tween(_, Motion::From(_), ..)));
        let goal = state.route.map(|route| route.goal).or(anim.home);
        let goal = goal.filter(|_| is_from && anim.root.prop() == new.prop() && state.lost.is_none());
        let adds =
            self.anims.iter().any(|other| other.nodes.iter().any(|it| it.is_additive() && it.prop() == new.prop()));
        self.leave_out(goal.is_some() && adds, "handing on the goal of a from that may have been shifted");
        goal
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
            self.anims[next].home = self.anims[next].home.or_else(|| self.goal_for(self.anims[next].spec, a));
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

//! Who has a property, and what becomes of those who lose it: rules 6 and 7.

use super::Model;
use super::controls::Request;
use crate::program::{Hook, Node, Prop, Turn};
use std::ops::Range;
use twixt::Status;

#[derive(Clone, Copy)]
pub struct Claim {
    pub anim: usize,
    name: usize,
    plan: i64,
}

impl<'a> Model<'a> {
    /// The tweens of an animation that claim, and have not been lost.
    pub(super) fn live_tweens(&self, a: usize) -> Vec<(&'a Node, Prop)> {
        let mut tweens = self.anims[a].tweens();
        tweens.retain(|(node, _)| !node.is_additive() && self.anims[a].states[node.name].lost.is_none());
        tweens
    }

    /// Whether another animation has a use for `prop`, now or later.
    fn is_wanted(&self, a: usize, prop: Prop) -> bool {
        let wants = |b: usize| self.live_tweens(b).iter().any(|t| t.1.overlaps(prop) && !self.anims[b].is_over(t.0));
        (0..self.anims.len()).any(|b| b != a && (self.anims[b].status.is_active() || self.is_waiting(b)) && wants(b))
    }

    /// Has a tween claim its property unless it already has, and says whether it may go on.
    pub(super) fn claim(&mut self, a: usize, node: &'a Node, prop: Prop) -> bool {
        let plan = self.anims[a].plan;
        let is_later = |other: Prop| self.claims[other as usize].is_some_and(|claim| claim.plan > plan);
        let claimed = self.anims[a].states[node.name].claimed;
        let refused = !claimed && (is_later(prop) || prop.is_part_of(Prop::Pos) && is_later(Prop::Pos));
        if self.is_missing(prop) {
            let has_more = self.live_tweens(a).iter().filter(|tween| tween.1 == prop).count() > 1;
            self.leave_out(refused || has_more || self.is_wanted(a, prop), "a contest for a target that has gone");
            self.lose(a, &[node], Status::TargetLost);
            return false;
        }
        if refused {
            self.lose(a, &[node], Status::Replaced);
            return false;
        }
        if claimed {
            return true;
        }
        let taken: Vec<Prop> =
            Prop::ALL.into_iter().filter(|&p| p == prop || p.is_part_of(prop) && !is_later(p)).collect();
        let requests = self.requests.len();
        for &other in &taken {
            if let Some(last) = self.claims[other as usize].filter(|last| last.anim != a) {
                self.replace(last, other, plan);
            }
        }
        self.leave_out(self.requests.len() > requests + 1, "the order of several losses at once");
        self.rests.retain(|rest| !taken.contains(&rest.prop));
        self.claims[prop as usize] = Some(Claim { anim: a, name: node.name, plan });
        self.anims[a].states[node.name].claimed = true;
        true
    }

    fn replace(&mut self, last: Claim, prop: Prop, plan: i64) {
        let anim = &self.anims[last.anim];
        let tweens = self.live_tweens(last.anim).into_iter().filter(|&(node, p)| p == prop && !anim.is_over(node));
        let mut losers: Vec<&Node> = tweens.map(|tween| tween.0).collect();
        if losers.is_empty() {
            return;
        }
        let is_control = |(a, request): &(usize, Request)| *a == last.anim && !matches!(request, Request::Ended(_));
        self.leave_out(self.requests.iter().any(is_control), "a claim against an animation with a control waiting");
        if anim.status == Status::Running {
            self.leave_out(!anim.states[last.name].claimed, "a claim against one from before a control");
            losers.retain(|node| plan != anim.plan || anim.states[node.name].route.is_some());
            let has_arrived = |node: &&Node| {
                let mut marks = anim.ahead().iter().filter(|mark| mark.node.name == node.name);
                anim.states[node.name].route.is_some() && marks.all(|mark| mark.time == anim.at)
            };
            let (arrived, losers): (Vec<_>, Vec<_>) = losers.into_iter().partition(has_arrived);
            for node in arrived {
                self.anims[last.anim].states[node.name].inside = None;
                self.rests.retain(|rest| rest.whole != (last.anim, node.name));
            }
            self.lose(last.anim, &losers, Status::Replaced);
            if let Some((a, Request::Ended(nodes))) = self.requests.back_mut().filter(|request| request.0 == last.anim)
            {
                self.farewells.extend(nodes.drain(..).map(|(node, why)| (*a, node, why)));
            }
        }
    }

    /// A control counts as a play. Tweens that are under way claim now, and the others as time comes into them, which
    /// for those with a mark in `soon` is at this instant too.
    pub(super) fn play_again(&mut self, a: usize, soon: Range<usize>) {
        self.anims[a].plan = self.now;
        self.anims[a].states.iter_mut().for_each(|state| state.claimed = false);
        let requests = self.requests.len();
        for (node, prop) in self.live_tweens(a) {
            let (anim, state) = (&self.anims[a], &self.anims[a].states[node.name]);
            if state.inside.is_some() {
                self.claim(a, node, prop);
            } else if state.route.is_some() && !anim.marks[soon.clone()].iter().any(|mark| mark.node.name == node.name)
            {
                let unsure = self.is_wanted(a, prop) || self.is_missing(prop);
                self.leave_out(unsure, "whether a control claims for a tween that time is not in");
            }
        }
        self.leave_out(self.requests.len() > requests + 1, "the order of several losses at once");
    }

    pub(super) fn check_unclaimed_writes(&self, a: usize, node: &Node) {
        for (tween, prop) in self.live_tweens(a) {
            let unclaimed =
                !self.anims[a].states[tween.name].claimed && node.nodes().iter().any(|n| n.name == tween.name);
            let is_taken = |p: Prop| p.overlaps(prop) && self.claims[p as usize].is_some_and(|claim| claim.anim != a);
            self.leave_out(
                unclaimed && Prop::ALL.into_iter().any(is_taken),
                "a new pass before a tween has claimed again",
            );
        }
    }

    /// Finds what the game has removed since the last update.
    pub(super) fn lose_targets(&mut self) {
        let requests = self.requests.len();
        for a in 0..self.anims.len() {
            for (node, prop) in self.live_tweens(a) {
                let (anim, state) = (&self.anims[a], &self.anims[a].states[node.name]);
                let is_behind = self.is_missing(prop) && state.route.is_some() && anim.is_over(node) && anim.backwards;
                self.leave_out(is_behind && anim.status.is_active(), "putting back a target that has gone");
                if !self.is_missing(prop) || state.route.is_none() || anim.is_over(node) {
                    continue;
                }
                if self.is_moving(a) && state.inside.is_some() {
                    self.lose(a, &[node], Status::TargetLost);
                } else {
                    let unsure = anim.status == Status::Running || self.is_waiting(a);
                    self.leave_out(
                        unsure,
                        "a target that goes between passes, on a paused clock or with a control waiting",
                    );
                }
            }
        }
        self.leave_out(self.requests.len() > requests + 1, "the order of several losses at once");
    }

    /// The children that are there for their callbacks, and so keep an animation going.
    fn calls(&self, a: usize) -> Vec<&'a Node> {
        let is_call = |node: &&Node| !node.callbacks.is_empty() && node.nodes().iter().all(|n| n.prop().is_none());
        self.anims[a].nodes.iter().copied().filter(is_call).collect()
    }

    /// Whether losses have left an animation with no reason to go on.
    pub(super) fn has_nothing_left(&self, a: usize) -> bool {
        let anim = &self.anims[a];
        let is_lost = |node: &Node| anim.states[node.name].lost.is_some();
        let is_spent = |node: &Node| is_lost(node) || anim.length.is_none() && anim.is_over(node);
        if !anim.nodes.iter().any(|node| is_lost(node)) || !anim.tweens().iter().all(|tween| is_spent(tween.0)) {
            return false;
        }
        let calls = self.calls(a);
        let plain = anim.nodes.iter().any(|node| node.times.is_none() && node.nodes().iter().any(|n| is_lost(n)));
        let unsure = !plain || anim.backwards || !calls.is_empty() && calls.iter().all(|call| anim.is_over(call));
        self.leave_out(
            anim.length.is_none() && unsure,
            "an endless animation left with waits, past calls, or reversed",
        );
        calls.is_empty()
    }

    fn lose(&mut self, a: usize, tweens: &[&'a Node], why: Status) {
        if tweens.is_empty() {
            return;
        }
        self.leave_out(self.driven == Some(a), "a loss while a control moves the animation");
        for &node in tweens {
            let state = &mut self.anims[a].states[node.name];
            (state.lost, state.inside) = (Some(why), None);
            self.rests.retain(|rest| rest.whole != (a, node.name));
        }
        if self.has_nothing_left(a) {
            let mixed = self.anims[a].states.iter().any(|state| state.lost.is_some_and(|other| other != why));
            self.leave_out(mixed, "the ending of one that was both replaced and lost");
            self.anims[a].status = why;
            let ended = self.unended(a).into_iter().map(|node| (node, why)).collect();
            self.requests.push_back((a, Request::Ended(ended)));
        }
    }

    fn check_unended(&self, a: usize, child: &Node) {
        let anim = &self.anims[a];
        let holds = |outer: &Node| outer.name != child.name && outer.nodes().iter().any(|node| node.name == child.name);
        let turns = anim.nodes.iter().any(|outer| outer.turn != Turn::None && holds(outer));
        let unsure = turns || anim.backwards || anim.states[child.name].ended != anim.is_over(child);
        self.leave_out(unsure, "whether a child has ended, between passes or going backwards");
    }

    /// The nodes whose `on_end` runs when an animation ends early, in order.
    pub(super) fn unended(&mut self, a: usize) -> Vec<&'a Node> {
        self.rests.retain(|rest| rest.whole.0 != a);
        let (root, mut nodes) = (self.anims[a].root, Vec::<&Node>::new());
        for child in root.nodes().into_iter().filter(|node| node.name != root.name) {
            if child.callback(Hook::End).is_some() {
                self.check_unended(a, child);
                if !std::mem::replace(&mut self.anims[a].states[child.name].ended, true) {
                    nodes.push(child);
                }
            }
        }
        let inner = |outer: &&Node| outer.nodes().iter().filter(|n| nodes.iter().any(|m| m.name == n.name)).count();
        self.leave_out(
            nodes.iter().any(|outer| inner(outer) > 1),
            "a child's on_end against those of its own children",
        );
        nodes.extend(root.callback(Hook::End).map(|_| root));
        nodes
    }
}

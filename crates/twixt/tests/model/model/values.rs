//! What tweens write: rules 2 and 5, and the wholes, parts and additive tweens of rule 6.

use super::Model;
use super::marks::{Edge, Mark};
use crate::program::{Ease, Kind, Motion, Node, Prop, Turn, Values, spread};
use twixt::Status;

/// A number for each field of a property. One that has a single field uses the first.
type Pair = [f32; 2];

/// A tween's values, less its animation's shift.
#[derive(Clone, Copy)]
pub struct Route {
    before: Pair,
    start: Pair,
    pub goal: Pair,
}

/// A part that has arrived, and stays at its goal until a whole ends.
#[derive(Clone, Copy)]
pub struct Rest {
    pub anim: usize,
    pub prop: Prop,
    /// An animation, and the name of its tween.
    pub whole: (usize, usize),
    value: Option<f32>,
}

fn ease(ease: Ease, t: f32) -> f32 {
    match ease {
        Ease::Linear => t,
        Ease::InQuad => t * t,
        Ease::OutCubic => 1.0 - (1.0 - t).powi(3),
        Ease::OutBack => 1.0 + 2.70158 * (t - 1.0).powi(3) + 1.70158 * (t - 1.0).powi(2),
        Ease::InPower => t.powf(2.5),
        Ease::Flipbook => f32::from(t >= 0.375),
        // The cubic from 0 to 1 whose slope goes from 2 to -1.
        Ease::Slopes => 2.0 * t - t.powi(3),
    }
}

/// How far a tween is from its start to its goal, at a time in the pass of `mark`.
fn share(mark: Mark, time: i64) -> f32 {
    let (Kind::Tween(_, _, 1.., easing), [zero, one]) = (&mark.node.kind, mark.span) else { return 1.0 };
    let t = ((time - zero) as f64 / (one - zero) as f64) as f32;
    // Frames and slopes can only retrace their steps.
    if mark.flipped && !matches!(easing, Ease::Flipbook | Ease::Slopes) {
        1.0 - ease(*easing, 1.0 - t)
    } else {
        ease(*easing, t)
    }
}

impl Route {
    fn at(self, share: f32) -> Pair {
        [0, 1].map(|i| self.start[i] + (self.goal[i] - self.start[i]) * share)
    }

    fn jumps(self, prop: Prop) -> bool {
        (0..prop.fields().len()).any(|i| self.before[i] != self.start[i])
    }
}

impl<'a> Model<'a> {
    pub(super) fn is_missing(&self, prop: Prop) -> bool {
        self.values[prop.fields().start].is_none()
    }

    fn writes(&self, a: usize) -> bool {
        self.is_moving(a) || self.driven == Some(a)
    }

    /// The tweens that are inside a pass, as their animation, their property and the mark that they came in by.
    fn under_way(&self, of: impl Fn(usize) -> bool) -> Vec<(usize, Prop, Mark<'a>)> {
        let marks = |a: usize| self.anims[a].states.iter().filter_map(move |state| Some((a, state.inside?)));
        let all = (0..self.anims.len()).filter(|&a| of(a)).flat_map(marks);
        all.filter_map(|(a, mark)| Some((a, mark.node.prop()?, mark))).collect()
    }

    fn put_in(&self, values: &mut Values, a: usize, prop: Prop, pair: Pair) {
        for (field, value) in prop.fields().zip(pair) {
            values[field] = values[field].map(|_| value + self.anims[a].shift[field]);
        }
    }

    /// The game's values, once the chosen animations have written theirs.
    pub(super) fn written(&self, by: impl Fn(usize) -> bool) -> Values {
        let (mut values, tweens) = (self.values, self.under_way(&by));
        for wholes in [true, false] {
            for &(a, prop, mark) in tweens.iter().filter(|tween| (tween.1 == Prop::Pos) == wholes) {
                if let Some(route) = self.anims[a].states[mark.node.name].route {
                    self.put_in(&mut values, a, prop, route.at(share(mark, self.anims[a].at)));
                }
            }
            for rest in self.rests.iter().filter(|rest| wholes && by(rest.whole.0)) {
                values[rest.prop.fields().start] = rest.value;
            }
        }
        values
    }

    /// Brings every moving value to this instant.
    pub(super) fn write(&mut self) {
        for (a, prop, mark) in self.under_way(|a| self.writes(a)) {
            if let Kind::Tween(_, Motion::Additive(change), ..) = mark.node.kind {
                let total = f32::from(change) * share(mark, self.anims[a].at);
                let added = std::mem::replace(&mut self.anims[a].states[mark.node.name].added, total);
                if total != added {
                    self.add(prop, total - added);
                }
            }
        }
        self.values = self.written(|a| self.writes(a));
    }

    /// As `write`, when the game is about to look.
    pub(super) fn observe(&mut self) {
        self.write();
        let might_write = |a: usize| {
            let held_up = self.is_waiting(a) && self.anims[a].status != Status::Stopped;
            self.writes(a) || self.anims[a].status == Status::Running || held_up
        };
        let mut otherwise = self.written(might_write);
        self.rests.iter().filter(|rest| !self.writes(rest.whole.0)).for_each(|rest| {
            otherwise[rest.prop.fields().start] = rest.value;
        });
        self.leave_out(otherwise != self.values, "whether a tween writes on a paused clock, or with a request waiting");
    }

    fn add(&mut self, prop: Prop, change: f32) {
        let field = prop.fields().start;
        self.values[field] = self.values[field].map(|value| value + change);
        for a in 0..self.anims.len() {
            let anim = &self.anims[a];
            let mut tweens = self.live_tweens(a);
            tweens.retain(|tween| tween.1 == prop);
            let begun = tweens.iter().any(|(node, _)| anim.states[node.name].route.is_some());
            if begun && (anim.status.is_active() || self.is_waiting(a)) && tweens.iter().any(|t| !anim.is_over(t.0)) {
                let moves = self.writes(a) && tweens.iter().any(|(node, _)| anim.states[node.name].inside.is_some());
                self.leave_out(!moves, "an additive tween over a route that stands still");
                self.anims[a].shift[field] += change;
            }
        }
    }

    /// Writes one of a tween's values, if it has begun and is not lost.
    fn put(&mut self, a: usize, node: &Node, pick: impl Fn(Route) -> Pair) {
        let state = &self.anims[a].states[node.name];
        let (Some(prop), Some(route), None) = (node.prop(), state.route, state.lost) else { return };
        self.leave_out(self.is_missing(prop), "putting back a target that has gone");
        let mut values = self.values;
        self.put_in(&mut values, a, prop, pick(route));
        self.values = values;
    }

    /// Puts the properties of a node back to what they were before it first moved them.
    pub(super) fn rewind(&mut self, a: usize, node: &Node) {
        for tween in node.nodes().into_iter().rev() {
            self.put(a, tween, |route| route.before);
        }
    }

    /// Shows a node as it is at the end of its last pass.
    fn show_end(&mut self, a: usize, node: &Node) {
        let returns = node.turn != Turn::None && node.times.is_some_and(|times| times % 2 == 0);
        if node.prop().is_some() {
            self.put(a, node, |route| if returns { route.start } else { route.goal });
        } else if returns {
            let jumps = |tween: &&Node| {
                self.anims[a].states[tween.name].route.zip(tween.prop()).is_some_and(|(r, p)| r.jumps(p))
            };
            self.leave_out(node.nodes().iter().any(jumps), "a from_to at the end of a timeline that has gone back");
            self.rewind(a, node);
        } else {
            node.children().into_iter().for_each(|(_, child)| self.show_end(a, child));
        }
    }

    /// What crossing a mark does to values. `seen` says that a callback of this crossing will look at them.
    pub(super) fn move_over(&mut self, a: usize, mark: Mark<'a>, forwards: bool, seen: bool) {
        let node = mark.node;
        let wraps = mark.pass > 0 && node.turn == Turn::None;
        match (mark.edge, forwards) {
            (Edge::Hold, true) => {}
            (Edge::Hold, false) => {
                self.check_unclaimed_writes(a, node);
                self.show_end(a, node);
                let children = node.nodes().into_iter().filter(|child| child.name != node.name);
                children.for_each(|child| self.anims[a].states[child.name].ended = true);
            }
            (Edge::Begin, true) if wraps && node.prop().is_none() => {
                self.check_unclaimed_writes(a, node);
                self.rewind(a, node);
            }
            _ if node.prop().is_none() => {}
            (Edge::Begin, true) | (Edge::End, false) => {
                self.leave_out(seen && node.pass() == 0, "what a set's callbacks see backwards");
                self.enter(a, mark);
            }
            (Edge::End, true) | (Edge::Begin, false) => self.leave(a, mark, seen),
        }
    }

    /// That of a `from` which was the last to claim the property, and has more to do.
    fn goal_to_keep(&self, prop: Prop) -> Option<Pair> {
        let anim = &self.anims[self.claims[prop as usize]?.anim];
        let (Kind::Tween(_, Motion::From(_), ..), state) = (&anim.root.kind, &anim.states[anim.root.name]) else {
            return None;
        };
        let route =
            state.route.filter(|_| anim.status.is_active() && state.lost.is_none() && !anim.is_over(anim.root))?;
        self.leave_out(anim.shift != [0.0; 5], "keeping the goal of a from that has been shifted");
        Some(route.goal)
    }

    fn enter(&mut self, a: usize, mark: Mark<'a>) {
        let Kind::Tween(prop, motion, ..) = mark.node.kind else { return };
        let home = self.anims[a].home.or_else(|| self.goal_to_keep(prop));
        if !mark.node.is_additive() && !self.claim(a, mark.node, prop) {
            return;
        }
        let mut before = [0.0; 2];
        for (value, field) in before.iter_mut().zip(prop.fields()) {
            *value = self.values[field].unwrap_or_default() - self.anims[a].shift[field];
        }
        let state = &mut self.anims[a].states[mark.node.name];
        state.inside = Some(mark);
        let (start, goal) = match motion {
            Motion::To(goal) | Motion::Set(goal) => (before, spread(goal)),
            Motion::FromTo(start, goal) => (spread(start), spread(goal)),
            Motion::From(start) => (spread(start), home.unwrap_or(std::mem::replace(&mut before, spread(start)))),
            Motion::By(change) => (before, [0, 1].map(|i| before[i] + spread(change)[i])),
            Motion::Additive(change) => return state.added = f32::from(change) * share(mark, mark.time),
        };
        state.route.get_or_insert(Route { before, start, goal });
        self.write();
    }

    fn leave(&mut self, a: usize, mark: Mark<'a>, seen: bool) {
        let (node, anim) = (mark.node, &mut self.anims[a]);
        if anim.states[node.name].inside.take().is_none() {
            return;
        }
        let (Some(prop), Some(route)) = (node.prop(), anim.states[node.name].route) else { return };
        let (is_root, is_over) = (node.name == anim.root.name, anim.is_over(node));
        if mark.is_start() {
            let [late, in_late_timeline] = mark.late;
            let unsure = if late { is_root || seen } else { in_late_timeline };
            self.leave_out(
                unsure && route.jumps(prop),
                "a from_to left backwards, as a root, nested or with a callback",
            );
            if late || node.pass() == 0 {
                self.put(a, node, |route| route.before);
                self.write();
            }
        }
        // A next pass at this very instant is no pause in its motion.
        let mut next = self.anims[a].ahead().iter().filter(|next| next.time == mark.time && next.edge != Edge::Hold);
        let seen = seen || next.clone().any(|next| !next.node.callbacks.is_empty());
        let goes_on = next.any(|next| next.node.name == node.name);
        if self.rests.iter().any(|rest| rest.whole == (a, node.name)) {
            self.leave_out(!is_over && !goes_on, "a part at rest on a whole that is between passes");
            self.rests.retain(|rest| !is_over || rest.whole != (a, node.name));
        }
        for b in (0..self.anims.len()).filter(|&b| b != a && self.anims[b].status.is_active()).collect::<Vec<_>>() {
            for (whole, _) in self.live_tweens(b).into_iter().filter(|tween| prop.is_part_of(tween.1)) {
                let state = &self.anims[b].states[whole.name];
                if state.route.is_some() && !self.anims[b].is_over(whole) {
                    let arrives = is_over && !mark.is_start() && state.inside.is_some() && self.is_moving(b);
                    self.leave_out(
                        !arrives && (seen || !goes_on),
                        "a part that stops over a whole, other than by arriving",
                    );
                    if arrives {
                        let value = self.values[prop.fields().start];
                        self.rests.push(Rest { anim: a, prop, whole: (b, whole.name), value });
                    }
                }
            }
        }
    }
}

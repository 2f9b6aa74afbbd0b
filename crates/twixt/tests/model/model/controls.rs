//! Plays and controls: what they show at once, and what they do when their turn comes. This is rule 8.

use super::marks::{Edge, HORIZON, unroll};
use super::{Anim, Caller, Model, State};
use crate::program::{Action, Control, Event, Hook, Kind, MS, Motion, Node, Prop};
use std::ops::Range;
use twixt::Status;

#[derive(Clone)]
pub enum Request<'a> {
    Play,
    Pause,
    Resume,
    Stop(Status),
    Restart,
    Reverse,
    Seek(i64),
    /// An `advance`, or a `complete`: on to this time with callbacks, and whether that is the end.
    Hurry(i64, bool),
    /// The `on_end` callbacks of a loss.
    Ended(Vec<(&'a Node, Status)>),
}

impl Anim<'_> {
    /// Where it ends, going the way that questions show.
    fn finish(&self) -> Option<i64> {
        if self.reversed { Some(self.start().min(self.elapsed)) } else { self.length }
    }

    /// The marks on the way to `time`.
    fn way_to(&self, time: i64) -> Range<usize> {
        let cursor = self.cursor_past(time);
        cursor.min(self.cursor)..cursor.max(self.cursor)
    }
}

impl<'a> Model<'a> {
    pub(super) fn act(&mut self, action: Action, caller: Option<Caller<'a>>) {
        match action {
            Action::Play(spec) => self.play(spec),
            Action::Control(spec, control) => {
                let applied = self.latest(spec).is_some_and(|a| self.control(a, control, caller));
                self.record(Event::Answered(applied));
            }
        }
    }

    fn play(&mut self, i: usize) {
        let spec = &self.specs[i];
        let (nodes, home, mut marks) = (spec.root.nodes(), self.take_tag(i), unroll(&spec.root, 0));
        if let (Kind::Timer(period), Some(seed)) = (&spec.root.kind, spec.job.seed) {
            let ends = crate::calls::firings(*period, seed, 3 * HORIZON);
            for mark in &mut marks {
                let passes = mark.pass as usize + usize::from(mark.edge == Edge::End);
                mark.time = spec.root.delay * MS + passes.checked_sub(1).map_or(0, |last| ends[last]);
            }
        }
        let length = if spec.job.seed.is_some() { marks[marks.len() - 1].time } else { spec.root.length() * MS };
        self.requests.push_back((self.anims.len(), Request::Play));
        self.anims.push(Anim {
            spec: i,
            root: &spec.root,
            states: vec![State::default(); nodes.iter().map(|node| node.name + 1).max().unwrap_or(0)],
            nodes: nodes.into(),
            marks: marks.into(),
            length: (!spec.root.is_endless()).then_some(length),
            keep: spec.keep,
            removed: false,
            second_clock: spec.second_clock,
            speed: 1.0,
            status: Status::Running,
            elapsed: 0,
            reversed: false,
            at: 0,
            backwards: false,
            cursor: 0,
            plan: self.now,
            shift: [0.0; 5],
            hushed: None,
            queue: spec.job.queue,
            has_waited: false,
            ready: false,
            home,
        });
    }

    /// Changes what questions show, and asks for the rest.
    fn control(&mut self, a: usize, control: Control, caller: Option<Caller<'a>>) -> bool {
        let anim = &self.anims[a];
        let own = caller.filter(|caller| caller.anim == a);
        let hurried = self.requests.iter().any(|request| matches!(request, (b, Request::Hurry(..)) if *b == a));
        let hurried = caller.is_some() && (hurried || self.driven == Some(a));
        self.leave_out(hurried, "a callback's control on an animation that is being completed or advanced");
        if anim.is_gone() {
            let revives = own.is_some_and(|own| own.node.name == anim.root.name) && control == Control::Restart;
            if !revives || anim.removed {
                let needs_life =
                    matches!(control, Control::Pause | Control::Resume | Control::Stop | Control::Complete);
                let lingers = own.is_some() || self.is_waiting(a);
                self.leave_out(lingers && !needs_life, "a control on one that has ended and is not yet freed");
                return false;
            }
        }
        let (status, active) = (anim.status, anim.status.is_active());
        let has_properties = !matches!(status, Status::Replaced | Status::TargetLost);
        self.leave_out(!active && anim.shift != [0.0; 5], "whether a route stays shifted once it has ended");
        let is_added_to = |prop| {
            let mut marks = self.anims.iter().flat_map(|other| &other.states).filter_map(|state| state.inside);
            marks.any(|mark| mark.node.is_additive() && mark.node.prop() == Some(prop))
        };
        let unsure = self.live_tweens(a).into_iter().any(|(node, prop)| anim.is_over(node) && is_added_to(prop));
        let moves_time = matches!(control, Control::Seek(_) | Control::Reverse);
        self.leave_out(moves_time && unsure, "going back into a tween that ended under an additive one");
        let is_partly_lost = !has_properties && !self.live_tweens(a).is_empty();
        self.leave_out(moves_time && is_partly_lost, "going back into what an endless animation did not lose");
        let cut_short = anim.length.is_none() && status == Status::Completed;
        self.leave_out(moves_time && cut_short, "seeking or reversing an endless animation that has completed");
        self.leave_out(moves_time && matches!(anim.root.kind, Kind::Timer(_)), "seeking or reversing a timer");
        let (job, hurries) = (self.specs[anim.spec].job, matches!(control, Control::Advance(_) | Control::Complete));
        self.leave_out(
            hurries && (job.when || job.seed.is_some()),
            "hurrying a timer with a condition or random periods",
        );
        let back_to_delay = match control {
            Control::Complete => anim.start() > 0,
            Control::Advance(time) => anim.start() > 0 && anim.elapsed - time * MS < anim.start(),
            _ => false,
        };
        self.leave_out(anim.reversed && back_to_delay, "the elapsed time of one that is hurried back to its delay");
        self.leave_out(self.rests.iter().any(|rest| rest.anim == a), "a control on a part that is at rest");

        let anim = &mut self.anims[a];
        let within = |time: i64| time.clamp(0, anim.length.unwrap_or(i64::MAX));
        let request = match control {
            Control::Pause if status == Status::Running => {
                anim.status = Status::Paused;
                Request::Pause
            }
            Control::Resume if status == Status::Paused => {
                anim.status = Status::Running;
                Request::Resume
            }
            Control::Stop | Control::Remove if active => {
                (anim.status, anim.removed) = (Status::Stopped, control == Control::Remove);
                Request::Stop(Status::Stopped)
            }
            Control::Remove => {
                anim.removed = true;
                return true;
            }
            Control::Restart => {
                (anim.status, anim.elapsed, anim.reversed) = (Status::Running, 0, false);
                Request::Restart
            }
            Control::Reverse if has_properties => {
                anim.status = if active { status } else { Status::Running };
                anim.reversed = !anim.reversed;
                anim.hushed = own.map(|own| (own.node.name, own.hook));
                Request::Reverse
            }
            Control::Seek(time) if has_properties => {
                anim.elapsed = within(time * MS);
                let (time, at_end) = (anim.elapsed, Some(anim.elapsed) == anim.finish());
                anim.status = match status {
                    Status::Completed if !at_end => Status::Running,
                    Status::Stopped => Status::Paused,
                    other => other,
                };
                self.leave_out(at_end && status != Status::Running, "seeking to the end of one that is not running");
                Request::Seek(time)
            }
            Control::Advance(time) if active => {
                anim.elapsed = within(anim.elapsed + if anim.reversed { -time * MS } else { time * MS });
                let (time, at_end) = (anim.elapsed, Some(anim.elapsed) == anim.finish());
                self.leave_out(at_end && status == Status::Paused, "advancing a paused animation to its end");
                Request::Hurry(time, false)
            }
            Control::Complete if active => {
                let end = self.end_for_complete(a);
                (self.anims[a].status, self.anims[a].elapsed) = (Status::Completed, end);
                Request::Hurry(end, true)
            }
            Control::Speed(speed) => {
                anim.speed = speed;
                let unsure = !self.requests.is_empty() && (self.is_due(a) || self.is_waiting(a));
                self.leave_out(unsure, "whether a change of speed holds up events");
                return true;
            }
            _ => return false,
        };
        self.requests.push_back((a, request));
        true
    }

    fn end_for_complete(&self, a: usize) -> i64 {
        let anim = &self.anims[a];
        if anim.length.is_some() {
            return anim.finish().unwrap_or_default();
        }
        let mut passes = anim.marks.iter().filter(|mark| mark.node.name == anim.root.name && mark.edge == Edge::End);
        let around = passes.find(|end| end.time - anim.root.pass() * MS < anim.elapsed && anim.elapsed < end.time);
        let unsure = anim.root.times.is_some() || anim.reversed || around.is_none();
        self.leave_out(unsure, "completing what is endless by a child, reversed, or not inside a pass");
        around.map_or(0, |end| end.time)
    }

    pub(super) fn carry_out(&mut self) {
        // It may start an animation from the value that another has at this instant.
        self.write();
        let Some((a, request)) = self.requests.pop_front() else { return };
        let anim = &self.anims[a];
        let harmless = match request {
            Request::Play => matches!(anim.root.kind, Kind::Timer(_)) || self.is_held(a),
            Request::Pause | Request::Stop(_) | Request::Ended(_) => true,
            _ => false,
        };
        self.leave_out(self.is_stalled(a) && !harmless, "a play, or a control that counts as one, on a paused clock");
        match request {
            Request::Play => self.start(a),
            Request::Pause => self.rests.retain(|rest| rest.anim != a),
            Request::Resume => self.claim_in_place(a),
            Request::Reverse => {
                self.anims[a].backwards ^= true;
                if self.anims[a].status != Status::Paused {
                    self.claim_in_place(a);
                }
            }
            Request::Stop(why) => {
                for node in self.unended(a) {
                    self.fire(a, node, Hook::End, self.anims[a].states[node.name].lost.or(Some(why)));
                }
            }
            Request::Ended(nodes) => {
                for (node, why) in nodes {
                    self.fire(a, node, Hook::End, Some(why));
                }
            }
            Request::Restart => self.restart(a),
            Request::Seek(time) => self.seek(a, time),
            Request::Hurry(time, ends) => self.hurry(a, time, ends),
        }
        self.bid_farewell();
    }

    fn start(&mut self, a: usize) {
        let (log, requests) = (self.log.len(), self.requests.len());
        let is_from = matches!(self.anims[a].root.kind, Kind::Tween(_, Motion::From(_), ..));
        self.leave_out(is_from && !self.is_due(a) && !self.is_held(a), "a from that is controlled before it begins");
        let is_behind = self.requests.iter().any(|request| !matches!(request.1, Request::Play));
        self.leave_out(is_from && is_behind, "a request against the start of a from, which claims before it begins");
        let is_part = self.anims[a].root.prop().is_some_and(|prop| prop.is_part_of(Prop::Pos));
        let is_under = self.claims[Prop::Pos as usize].is_some_and(|claim| self.is_moving(claim.anim));
        self.leave_out(is_from && is_part && is_under, "a from that shows its start on a whole that moves");
        while self.is_due(a) {
            // It is clear that another play waits for the rest of this start, but not that a control or a loss does.
            let anim = &self.anims[a];
            let rest = anim.marks[anim.way_to(0)].iter().map(|mark| mark.node).chain([anim.root]);
            let calls_back =
                rest.take(anim.way_to(0).len() + usize::from(anim.length == Some(0))).any(|n| !n.callbacks.is_empty());
            let interrupted = self.log.len() > log || self.requests.len() > requests;
            let overtaken = match self.requests.front() {
                None | Some((_, Request::Play)) => false,
                Some((_, Request::Ended(_))) => calls_back || anim.way_to(0).len() > 1,
                Some(_) => true,
            };
            self.leave_out(interrupted && overtaken, "a request against the rest of a play's first instant");
            self.event(a);
        }
    }

    fn claim_in_place(&mut self, a: usize) {
        let anim = &self.anims[a];
        let (soon, moves) = (anim.way_to(anim.at), self.is_moving(a));
        self.play_again(a, if moves { soon } else { 0..0 });
        let unsure = !moves && self.written(|b| b == a || self.is_moving(b)) != self.values;
        self.leave_out(unsure, "whether one that claims again writes before it moves");
    }

    fn restart(&mut self, a: usize) {
        let anim = &self.anims[a];
        let shifted = anim.shift != [0.0; 5] || anim.nodes.iter().any(|node| node.is_additive());
        self.leave_out(shifted, "restarting an additive tween, or a route that one has shifted");
        self.rests.retain(|rest| rest.whole.0 != a);
        let anim = &mut self.anims[a];
        (anim.at, anim.cursor, anim.backwards, anim.hushed) = (0, 0, false, None);
        anim.states.iter_mut().for_each(|state| *state = State { route: state.route, ..State::default() });
        anim.plan = self.now;
        let (root, requests) = (anim.root, self.requests.len());
        for (node, prop) in self.live_tweens(a) {
            if self.anims[a].states[node.name].route.is_some() {
                self.claim(a, node, prop);
            }
        }
        self.leave_out(self.requests.len() > requests + 1, "the order of several losses at once");
        self.rewind(a, root);
        self.leave_out(self.written(|b| self.is_moving(b)) != self.values, "putting back a part of a whole that moves");
    }

    /// Lets a control move an animation to `time`, whatever its status.
    fn drive(&mut self, a: usize, time: i64) {
        self.leave_out(self.anims[a].length.is_none() && time > HORIZON, "beyond what was unrolled");
        self.anims[a].hushed = None;
        self.driven = Some(a);
        self.play_again(a, self.anims[a].way_to(time));
        self.bid_farewell();
    }

    fn arrive(&mut self, a: usize, time: i64) {
        self.anims[a].at = time;
        self.write();
        self.driven = None;
    }

    fn seek(&mut self, a: usize, time: i64) {
        self.drive(a, time);
        let cursor = self.anims[a].cursor_past(time);
        while self.anims[a].cursor != cursor {
            self.cross(a, cursor < self.anims[a].cursor, false);
        }
        self.arrive(a, time);
        let anim = &self.anims[a];
        let loops = anim.next_mark().is_none() && anim.root.callback(Hook::Loop).is_some();
        self.leave_out(loops, "the last on_loop of one that is sought to its end");
    }

    fn hurry(&mut self, a: usize, time: i64, completes: bool) {
        let requests = self.requests.len();
        self.drive(a, time);
        let anim = &self.anims[a];
        let mut marks = anim.way_to(time).len();
        if completes && anim.length.is_none() {
            // The next pass may begin at the same instant.
            let ends = |mark: &super::Mark| mark.node.name == anim.root.name && mark.edge == Edge::End;
            marks = anim.ahead().iter().position(ends).map_or(0, |last| last + 1);
        }
        let unsure = "a request made on the way, against the rest of a complete or an advance";
        for _ in 0..marks {
            let anim = &self.anims[a];
            let is_heard =
                anim.next_mark().is_some_and(|mark| !mark.node.callbacks.is_empty() || mark.node.prop().is_some());
            self.leave_out(self.requests.len() > requests && is_heard, unsure);
            self.cross(a, self.anims[a].backwards, true);
        }
        self.arrive(a, time);
        let anim = &self.anims[a];
        if completes || anim.next_mark().is_none() && anim.next_time() == time {
            self.leave_out(self.requests.len() > requests && !anim.root.callbacks.is_empty(), unsure);
            if !completes {
                self.leave_out(self.is_waiting(a), "a control after an advance to the end");
                self.anims[a].status = Status::Completed;
            }
            self.rests.retain(|rest| rest.whole.0 != a);
            self.completion(a);
        }
    }
}

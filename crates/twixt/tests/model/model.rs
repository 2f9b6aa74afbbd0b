//! The animator as `docs/rules.md` describes it, written to be read and not to be fast.
//!
//! An animation is unrolled into all the marks that its time can cross, and the next event is found by looking at every
//! animation. Where the rules allow two answers, the model gives none: `leave_out` names the corner, and the program
//! is not used. This file has time and events.

mod claims;
mod controls;
mod jobs;
mod marks;
mod values;

use crate::program::{
    Action, Entry, Event, FIRST_VALUES, Hook, Kind, MS, Node, Prop, Site, Spec, Step, Turn, Values, spread,
};
use claims::Claim;
use controls::Request;
use marks::{Edge, HORIZON, Mark};
use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use twixt::Status;
use values::{Rest, Route};

/// What an animation remembers of one of its nodes.
#[derive(Clone, Default)]
struct State<'a> {
    /// The mark by which time came into the pass that it is in.
    inside: Option<Mark<'a>>,
    /// Read when a tween first begins.
    route: Option<Route>,
    /// How much of this pass an additive tween has added.
    added: f32,
    /// Since the last play, or control that counts as one.
    claimed: bool,
    lost: Option<Status>,
    ended: bool,
    counts: [u64; 4],
}

#[derive(Clone)]
struct Anim<'a> {
    spec: usize,
    root: &'a Node,
    nodes: Rc<[&'a Node]>,
    marks: Rc<[Mark<'a>]>,
    /// `None` if it is endless.
    length: Option<i64>,
    /// By name.
    states: Vec<State<'a>>,
    keep: bool,
    removed: bool,
    second_clock: bool,
    speed: f32,
    // What questions show, which a control changes at once.
    status: Status,
    elapsed: i64,
    reversed: bool,
    // What has been carried out. The marks before `cursor` are behind it, seen from its start.
    at: i64,
    backwards: bool,
    cursor: usize,
    /// The instant of the last play, or control that counts as one.
    plan: i64,
    /// How far additive tweens have moved its route on each field.
    shift: [f32; 5],
    /// The callback that has just reversed it, which the next crossing does not call.
    hushed: Option<(usize, Hook)>,
    /// Until it has ended.
    queue: Option<u32>,
    /// Its turn has come, which counts as a play at that instant.
    has_waited: bool,
    /// A timer that waits for its condition.
    ready: bool,
    /// For a `from`: the goal of the one before it, in its queue or with its tag.
    home: Option<[f32; 2]>,
}

impl<'a> Anim<'a> {
    fn is_gone(&self) -> bool {
        self.removed || !(self.keep || self.status.is_active())
    }

    fn tweens(&self) -> Vec<(&'a Node, Prop)> {
        self.nodes.iter().filter_map(|&node| Some((node, node.prop()?))).collect()
    }

    fn ahead(&self) -> &[Mark<'a>] {
        if self.backwards { &self.marks[..self.cursor] } else { &self.marks[self.cursor..] }
    }

    fn next_mark(&self) -> Option<Mark<'a>> {
        if self.backwards { self.ahead().last().copied() } else { self.ahead().first().copied() }
    }

    /// Its start is after its delay, so going backwards it does not wait for that again.
    fn start(&self) -> i64 {
        self.root.delay * MS
    }

    /// Its own time at its next mark, or else at its end.
    fn next_time(&self) -> i64 {
        let end = if self.backwards { self.start().min(self.at) } else { self.length.unwrap_or(i64::MAX) };
        self.next_mark().map_or(end, |mark| mark.time)
    }

    /// Over for good: time will not come to it again unless a control says so.
    fn is_over(&self, node: &Node) -> bool {
        !self.ahead().iter().any(|mark| mark.node.name == node.name)
    }

    /// The cursor that has crossed every mark at `time`.
    fn cursor_past(&self, time: i64) -> usize {
        self.marks.partition_point(|mark| mark.time < time || mark.time == time && !self.backwards)
    }
}

/// A callback that is running.
#[derive(Clone, Copy)]
struct Caller<'a> {
    anim: usize,
    node: &'a Node,
    hook: Hook,
}

#[derive(Clone)]
pub struct Model<'a> {
    specs: &'a [Spec],
    now: i64,
    values: Values,
    clock_paused: bool,
    clock_speed: f32,
    /// In the order played. Nothing is freed.
    anims: Vec<Anim<'a>>,
    requests: VecDeque<(usize, Request<'a>)>,
    /// The `on_end` callbacks of what has just been replaced, which come before the winner's own.
    farewells: Vec<(usize, &'a Node, Status)>,
    /// The animation that a control is moving through its marks.
    driven: Option<usize>,
    /// The last claim on each property.
    claims: [Option<Claim>; 6],
    rests: Vec<Rest>,
    joins: Vec<jobs::Join>,
    /// Each with its strength and its instant.
    pulls: Vec<(Prop, f32, i64)>,
    shake_scale: f32,
    /// What the last update left on top of each field.
    offsets: [f32; 5],
    reacted: Vec<Site>,
    steps: usize,
    corner: Cell<Option<&'static str>>,
    pub log: Vec<Entry>,
}

impl<'a> Model<'a> {
    pub fn new(specs: &'a [Spec]) -> Self {
        Self {
            specs,
            now: 0,
            values: FIRST_VALUES,
            clock_paused: false,
            clock_speed: 1.0,
            anims: vec![],
            requests: VecDeque::new(),
            farewells: vec![],
            driven: None,
            claims: [None; 6],
            rests: vec![],
            joins: vec![],
            pulls: vec![],
            shake_scale: 1.0,
            offsets: [0.0; 5],
            reacted: vec![],
            steps: 0,
            corner: Cell::new(None),
            log: vec![],
        }
    }

    /// Takes one step, or names the open corner that it reached.
    pub fn step(&mut self, step: Step) -> Result<(), &'static str> {
        match step {
            Step::Update(time) => self.update(time * MS),
            Step::Act(action) => self.act(action, None),
            Step::Write(prop, number) => prop.fields().zip(spread(number)).for_each(|(i, v)| {
                (self.values[i], self.offsets[i]) = (Some(v), 0.0);
            }),
            Step::RemoveBoss => self.values[Prop::Boss.fields().start] = None,
            Step::ClockPaused(paused) => self.clock_paused = paused,
            Step::ClockSpeed(speed) => self.clock_speed = speed,
            Step::Pull(prop, strength) => {
                let is_behind = self.requests.iter().any(|request| !matches!(request.1, Request::Play));
                self.leave_out(is_behind, "a request behind a play, against events that a control made due");
                self.pulls.push((prop, strength, self.now));
            }
            Step::ShakeScale(scale) => self.shake_scale = scale,
            Step::Join(spec) => {
                self.update(0);
                self.join(spec);
            }
            Step::Skip => {
                self.update(0);
                self.joins.last_mut().map(|join| join.outcome.get_or_insert((Status::Running, self.now)));
            }
        }
        let elapsed = |anim: &Anim| self.specs[anim.spec].job.seed.is_none().then_some(anim.elapsed);
        let shown = |anim: &Anim| if anim.is_gone() { (Status::Gone, None) } else { (anim.status, elapsed(anim)) };
        let joins = self.joins.iter().map(|join| join.outcome).collect();
        self.record(Event::After { step: self.steps, plays: self.anims.iter().map(shown).collect(), joins });
        self.steps += 1;
        self.corner.get().map_or(Ok(()), Err)
    }

    pub fn is_gone(&self, spec: usize) -> bool {
        self.latest(spec).is_none_or(|a| self.anims[a].is_gone())
    }

    fn latest(&self, spec: usize) -> Option<usize> {
        self.anims.iter().rposition(|anim| anim.spec == spec)
    }

    fn leave_out(&self, reached: bool, corner: &'static str) {
        if reached && self.corner.get().is_none() {
            self.corner.set(Some(corner));
        }
    }

    fn record(&mut self, event: Event) {
        self.log.push(Entry(event, std::array::from_fn(|i| self.values[i].map(|value| value + self.offsets[i]))));
    }

    fn is_waiting(&self, a: usize) -> bool {
        self.requests.iter().any(|request| request.0 == a)
    }

    fn is_stalled(&self, a: usize) -> bool {
        self.clock_paused && self.anims[a].second_clock || self.is_held(a)
    }

    fn is_moving(&self, a: usize) -> bool {
        self.anims[a].status == Status::Running && !self.is_stalled(a) && !self.is_waiting(a)
    }

    fn is_due(&self, a: usize) -> bool {
        self.is_moving(a) && self.anims[a].next_time() == self.anims[a].at
    }

    /// How fast its time goes, in quarters, so that time stays in integers.
    fn quarters(&self, a: usize) -> i64 {
        let anim = &self.anims[a];
        (4.0 * anim.speed * if anim.second_clock { self.clock_speed } else { 1.0 }) as i64
    }

    fn update(&mut self, step: i64) {
        self.offsets = [0.0; 5];
        self.lose_targets();
        self.run(0);
        self.look_at_conditions();
        self.run(step);
        self.offsets = self.pulled();
    }

    fn run(&mut self, step: i64) {
        let (end, mut behind_play) = (self.now + step, false);
        while self.corner.get().is_none() {
            self.hand_on();
            let due = (0..self.anims.len()).find(|&a| self.is_due(a));
            match (self.requests.front(), due) {
                (Some(&(played, Request::Play)), Some(a)) if a < played || self.anims[played].has_waited => {
                    self.event(a)
                }
                (Some((_, request)), _) => {
                    let is_play = matches!(request, Request::Play);
                    let unsure = behind_play && !is_play && due.is_some();
                    self.leave_out(unsure, "a request behind a play, against events that a control made due");
                    self.carry_out();
                    behind_play = (behind_play || is_play) && !self.requests.is_empty();
                }
                (None, Some(a)) => self.event(a),
                (None, None) => {
                    self.observe();
                    if self.now == end {
                        return;
                    }
                    self.pass_time(end - self.now);
                }
            }
        }
    }

    /// Goes on to the next event, or by `most` if that is sooner.
    fn pass_time(&mut self, most: i64) {
        let moving: Vec<usize> = (0..self.anims.len()).filter(|&a| self.is_moving(a)).collect();
        let until =
            |&a: &usize| (self.anims[a].next_time() - self.anims[a].at).abs().min(HORIZON) * 4 / self.quarters(a);
        let time = moving.iter().map(until).fold(most, i64::min);
        for a in moving {
            let quarters = time * self.quarters(a);
            self.leave_out(time == 0 || quarters % 4 != 0, "speeds that split a flick");
            let anim = &mut self.anims[a];
            anim.at += if anim.backwards { -quarters / 4 } else { quarters / 4 };
            anim.elapsed = anim.at;
            self.leave_out(self.anims[a].length.is_none() && self.anims[a].at > HORIZON, "beyond what was unrolled");
        }
        self.now += time;
        self.write();
    }

    fn event(&mut self, a: usize) {
        if self.anims[a].next_mark().is_some() {
            self.cross(a, self.anims[a].backwards, true);
        } else {
            self.anims[a].status = Status::Completed;
            self.completion(a);
        }
    }

    fn completion(&mut self, a: usize) {
        for hook in [Hook::Complete, Hook::End] {
            self.fire(a, self.anims[a].root, hook, Some(Status::Completed));
        }
    }

    /// Moves an animation over one mark. Playing, reversing and every control that moves time come down to this.
    fn cross(&mut self, a: usize, backwards: bool, with_callbacks: bool) {
        let anim = &mut self.anims[a];
        let mark = anim.marks[anim.cursor - usize::from(backwards)];
        anim.at = mark.time;
        self.write();
        let anim = &mut self.anims[a];
        anim.cursor = if backwards { anim.cursor - 1 } else { anim.cursor + 1 };
        let (node, is_root, hushed) = (mark.node, mark.node.name == anim.root.name, anim.hushed.take());
        // The way that the node's own time goes, which a yoyo around it turns.
        let forwards = backwards == mark.mirrored;
        let leaves = mark.edge == if forwards { Edge::End } else { Edge::Begin };
        let hooks = [
            (Hook::Start, mark.is_start() && (forwards || !is_root), None),
            (Hook::Loop, leaves, None),
            (Hook::Complete, mark.is_end() && !is_root, Some(Status::Completed)),
            (Hook::End, mark.is_end() && !is_root, Some(Status::Completed)),
        ];
        let mut hooks: Vec<_> = hooks
            .into_iter()
            .filter(|&(hook, due, _)| with_callbacks && due && node.callback(hook).is_some())
            .collect();

        if leaves && self.is_barred(a) {
            self.anims[a].ready = true;
            return;
        }
        let requests = self.requests.len();
        if self.anims[a].states[node.name].lost.is_none() {
            self.move_over(a, mark, forwards, !hooks.is_empty());
        }
        self.bid_farewell();
        let state = &mut self.anims[a].states[node.name];
        if let Some(why) = state.lost {
            hooks.retain(|hook| hook.0 == Hook::End);
            hooks.iter_mut().for_each(|hook| hook.2 = Some(why));
            if !self.anims[a].status.is_active() && self.driven != Some(a) {
                return;
            }
        }
        let state = &mut self.anims[a].states[node.name];
        if mark.is_end() || mark.is_start() {
            state.ended = mark.is_end() && forwards;
        }
        if leaves {
            self.leave_out(
                self.has_nothing_left(a),
                "an endless animation whose last tween ends after the others' loss",
            );
        }
        let instant_claim = node.pass() == 0 && !node.callbacks.is_empty() && self.requests.len() > requests;
        self.leave_out(instant_claim, "a set's callbacks against the on_end of what it replaces");
        self.leave_out(mark.is_start() && hooks.len() > 1, "on_start against on_loop, backwards");
        let wraps = !forwards && leaves && mark.pass > 0 && node.turn == Turn::None;
        self.leave_out(wraps && !hooks.is_empty(), "which of two passes an on_loop sees, backwards");
        if hooks.iter().any(|&(hook, ..)| hushed == Some((node.name, hook))) {
            self.leave_out(hooks.len() > 1, "the other callbacks of a crossing that reverses itself");
            hooks.clear();
        }
        for (hook, _, ending) in hooks {
            let controlled = self.fire(a, node, hook, ending);
            let is_last = if forwards { mark.is_end() } else { mark.is_start() };
            // A timer has nothing left to call or to lose, so what it does to others cannot be in a doubtful order.
            let matters = !matches!(node.kind, Kind::Timer(_)) || controlled == Some(self.anims[a].spec);
            self.leave_out(
                controlled.is_some() && hook == Hook::Loop && is_last && matters,
                "a control from the last on_loop",
            );
        }
    }

    fn bid_farewell(&mut self) {
        for (a, node, why) in std::mem::take(&mut self.farewells) {
            let controlled = self.fire(a, node, Hook::End, Some(why));
            self.leave_out(controlled.is_some(), "a control from the on_end of what is being replaced");
        }
    }

    /// Runs a callback if there is one, and says which spec it used a control or a tag on.
    fn fire(&mut self, a: usize, node: &'a Node, hook: Hook, ending: Option<Status>) -> Option<usize> {
        let callback = node.callback(hook)?;
        let restarting = self.requests.iter().any(|request| matches!(request, (b, Request::Restart) if *b == a));
        self.leave_out(restarting, "the count of a callback whose restart is waiting");
        self.observe();
        let count = &mut self.anims[a].states[node.name].counts[hook as usize];
        *count += 1;
        let (count, site) = (*count, (self.anims[a].spec, node.name, hook));
        self.record(Event::Fired { site, now: self.now, count, ending });
        match callback.reaction {
            Some((when, action)) if when == count && !self.reacted.contains(&site) => {
                self.reacted.push(site);
                self.act(action, Some(Caller { anim: a, node, hook }));
                match action {
                    Action::Control(spec, _) => Some(spec),
                    Action::Play(spec) => {
                        let tag = self.specs[spec].job.tag?;
                        Some(if self.specs[site.0].job.tag == Some(tag) { site.0 } else { spec })
                    }
                }
            }
            _ => None,
        }
    }
}

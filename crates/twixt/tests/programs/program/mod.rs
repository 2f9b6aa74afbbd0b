//! Random programs: competing tweens, nested timelines, clocks, timers, and callbacks that meddle with them all.
//!
//! Every choice comes from one generator inside the world, so two runs stay alike only while their events do.

use fastrand::Rng;
use twixt::prelude::*;
use twixt::{Lag, Origin, Registry, call_with, stagger_from};

use crate::support::{Point, effort};

mod action;
mod extras;

const CROWD: usize = 14;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct World {
    pub numbers: [f32; 5],
    pub points: [Point; 2],
    /// Moved many at a time, as only then do tracks get tables of their own.
    pub crowd: [f32; CROWD],
    pub count: i32,
    pub sunk: f32,
    pub spare: Option<f32>,
    pub log: Vec<String>,
    pub ids: Vec<AnimId>,
    pub clocks: Vec<Clock>,
    seed: u64,
    /// How many more things callbacks may do.
    energy: u32,
    /// Whether to use arguments that make no sense, and features that depend on the frame rate.
    hostile: bool,
    crowded: bool,
    /// Whether to use tags, queues and the other calls of an action game.
    action: bool,
    /// Whether its conditions never change, as only then is a timer's `when` the same at any step.
    pub is_exact: bool,
    /// Whether to leave out the checks of invariants, which take most of the time, because other runs make them.
    #[serde(skip)]
    pub is_trusted: bool,
}

/// Logs its firing, and perhaps acts.
pub fn meddle(world: &mut World, cx: &mut Cx<World>, tag: &mut u16) {
    if world.log.len() < 5000 {
        world.log.push(format!(
            "{tag} {:?} at {:?} n={} {:?} len={}",
            cx.id(),
            cx.now(),
            cx.count(),
            cx.ending(),
            cx.len()
        ));
    }
    if world.energy > 0 && world.below(3) == 0 {
        world.energy -= 1;
        if world.below(4) == 0 {
            cx.sync(world);
            world.log.push(world.values());
        }
        let own = cx.id();
        (0..=world.below(2)).for_each(|_| world.act(cx, Some(own)));
    }
}

pub fn meddle_plainly(world: &mut World, cx: &mut Cx<World>) {
    meddle(world, cx, &mut 0);
}

pub fn sink(world: &mut World, value: f32) {
    world.sunk = value;
}

pub fn wobble(t: f32) -> f32 {
    t + t * (1.0 - t) * 3.0
}

pub fn registry() -> Registry<World> {
    Registry::new()
        .prop("number", prop!(World.numbers[0]))
        .prop("point", prop!(World.points[0]))
        .prop("x", prop!(World.points[0].x))
        .prop("y", prop!(World.points[0].y))
        .prop("crowd", prop!(World.crowd[0]))
        .prop("whole crowd", prop!(World.crowd))
        .prop("count", prop!(World.count))
        .prop("spare", prop!(World.spare?))
        .owner("owner", prop!(World.spare?))
        .value_callback("sink", sink)
        .callback("plain", meddle_plainly)
        .callback_with("meddle", meddle)
        .condition_with("in range", action::is_in_range)
        .script("watch", action::watch)
        .curve("wobble", wobble)
        .script("wander", extras::wander)
        .answer::<(u8, u64)>("choice")
}

impl World {
    pub fn new(seed: u64, hostile: bool) -> Self {
        Self {
            numbers: [1.0, 2.0, 3.0, 4.0, 5.0],
            points: Default::default(),
            crowd: [0.0; CROWD],
            count: 0,
            sunk: 0.0,
            spare: Some(0.0),
            log: Vec::new(),
            ids: vec![AnimId::default()],
            clocks: vec![Clock::MAIN, Clock::MAIN, Clock::ROOT],
            seed,
            energy: 60,
            hostile,
            crowded: seed % 4 == 2,
            action: seed % 3 == 1,
            is_exact: false,
            is_trusted: false,
        }
    }

    /// `Debug` prints floats in full, so equal text means equal bits.
    pub fn values(&self) -> String {
        format!("{:?} {:?} {:?} {}", self.numbers, self.points, self.crowd, self.count)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        let mut random = Rng::with_seed(self.seed);
        let number = random.u32(..limit as u32);
        self.seed = random.get_seed();
        number as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn is_wild(&mut self) -> bool {
        self.hostile && self.below(6) == 0
    }

    /// Mostly round, so that things often fall on one instant.
    pub fn span(&mut self) -> Span {
        if self.is_wild() {
            return self.pick(&[
                Span::ZERO,
                Span::MAX,
                -Span::MAX,
                millis(-5),
                Span::from_flicks(1),
                secs(1e7),
                Span::MAX / 2,
            ]);
        }
        match self.below(8) {
            0 => Span::from_flicks(self.below(200_000_000) as i64 + 5_000_000),
            1 => frames(self.below(20) as i64 + 1),
            _ => millis(50 * (self.below(6) as i64 + 1)),
        }
    }

    fn length(&mut self) -> Span {
        if self.below(10) == 0 { Span::ZERO } else { self.span() }
    }

    fn number(&mut self) -> f32 {
        if self.is_wild() {
            self.pick(&[f32::NAN, f32::INFINITY, -1e38, 0.0])
        } else {
            self.below(2001) as f32 / 10.0 - 100.0
        }
    }

    fn speed(&mut self) -> f32 {
        if self.is_wild() {
            self.pick(&[f32::NAN, f32::INFINITY, -1.0, 1e-30, 9999.0])
        } else {
            self.pick(&[0.0, 0.37, 0.5, 1.0, 1.0, 1.618, 3.0])
        }
    }

    fn point(&mut self) -> Point {
        Point { x: self.number(), y: self.number() }
    }

    fn easing(&mut self) -> Easing {
        let special = [Easing::ThereAndBack, Easing::cubic_bezier(0.3, -0.5, 0.6, 1.4), Easing::Custom(wobble)];
        if self.below(6) == 0 { self.pick(&special) } else { self.pick(&Easing::PENNER) }
    }

    fn prop(&mut self) -> Prop<World, f32, usize> {
        let (i, point) = (self.below(if self.hostile { 6 } else { 5 }), self.below(2));
        self.pick(&[
            prop!(World.numbers[i]),
            prop!(World.numbers[i]),
            prop!(World.points[point].x),
            prop!(World.points[point].y),
        ])
    }

    fn leaf(&mut self) -> Anim<World> {
        let (prop, goal, length, easing, point) =
            (self.prop(), self.number(), self.length(), self.easing(), self.below(2));
        let (whole, spring) = (prop!(World.points[point]), Spring::new(self.span(), self.number() / 150.0));
        if self.action && self.below(4) == 0 {
            return self.action_leaf();
        } else if self.below(5) == 0 {
            return self.extra_leaf();
        }
        match self.below(19) {
            0 => prop.from_to(self.number(), goal, length).ease(easing).into(),
            1 => prop.by(goal, length).ease(easing).into(),
            2 => prop.set(goal).into(),
            3 => prop.to_at_speed(goal, self.number().abs() * 5.0 + 100.0).into(),
            4 => prop.spring_to(goal, spring).into(),
            5 => prop.keys([(length, goal, easing), (self.span(), self.number(), Easing::Linear)]).into(),
            6 => prop.stepped([goal, self.number()], length).into(),
            7 => prop.shake(goal, length).seed(point as u32).into(),
            8 => whole.punch(self.point(), length).into(),
            9 => whole.to(self.point(), length).ease(easing).into(),
            10 => whole.spline([self.point(), self.point()], length).ease(easing).into(),
            11 => prop!(World.count).to(goal as i32, length).ease(easing).into(),
            12 => wait(length),
            13 | 14 => call_with(self.below(100) as u16, meddle),
            15 => tween_value(0.0, goal, length, sink).into(),
            16 if self.hostile => prop!(World.spare?).to(goal, length).into(),
            _ => prop.to(goal, length).ease(easing).into(),
        }
    }

    pub fn tree(&mut self, depth: usize) -> Anim<World> {
        let mut tree = match if depth == 0 { 0 } else { self.below(5) } {
            0 | 1 => self.leaf(),
            2 => {
                let (origin, each) = (self.pick(&[Origin::First, Origin::Last, Origin::Center]), self.span());
                stagger_from(origin, each, (0..self.below(4)).map(|_| self.tree(depth - 1)).collect::<Vec<_>>())
            }
            _ => (0..=self.below(3)).fold(Anim::new(), |timeline, _| {
                let anchor = self.pick(&[At::START, At::END, At::END, At::PREV_START, At::PREV_END, At::label("here")]);
                let place = if self.below(3) == 0 { anchor + self.span() - self.span() } else { anchor };
                let timeline = if self.below(4) == 0 { timeline.label("here") } else { timeline };
                timeline.at(place, self.tree(depth - 1))
            }),
        };
        for _ in 0..self.below(4) {
            let tag = self.below(100) as u16;
            tree = match self.below(12) {
                0 => tree.delay(self.span()),
                1 => tree.times(if self.is_wild() { u32::MAX } else { self.below(4) as u32 }),
                2 => tree.times(2).gap(self.span()),
                3 => tree.yoyo(),
                4 => tree.times(3).ping_pong(),
                // A gap keeps an endless pass from taking no time.
                5 if self.below(2) == 0 => tree.gap(if self.hostile { Span::ZERO } else { self.span() }).forever(),
                6 => tree.on_start(meddle_plainly),
                7 => tree.on_loop(meddle_plainly),
                8 => tree.on_complete_with(tag, meddle),
                9 => tree.on_end_with(tag, meddle),
                10 if self.hostile => tree.on_update(meddle_plainly),
                _ => tree,
            };
        }
        tree
    }

    /// A tween that does not go through `Anim`.
    fn play_plain(&mut self, anim: &mut Animator<World>, clock: Clock) -> AnimId {
        let (prop, goal, length) = (self.prop(), self.number(), self.length());
        let tween = if self.below(3) == 0 { prop.by(goal, length) } else { prop.to(goal, length) };
        let tween = tween.ease(self.pick(&[Easing::Linear, Easing::OutBack])).clock(clock);
        let tween = if self.below(3) == 0 { tween.delay(self.span()) } else { tween };
        let (point, tag) = (self.below(2), self.below(100) as u16);
        match self.below(7) {
            0 => anim.play(tween.times(3)),
            1 if length > Span::ZERO => anim.play(tween.forever().yoyo()),
            2 | 3 => anim.play(tween.on_complete_with(tag, meddle)),
            4 => anim.play(tween.group(point)),
            5 => anim.play(prop!(World.points[point]).to(self.point(), length).clock(clock)),
            _ => anim.play(tween),
        }
    }

    /// Plays one kind of animation on all of the crowd, each with its own length.
    fn play_crowd(&mut self, anim: &mut Animator<World>, clock: Clock) {
        let (kind, repeat, easing, scale) = (self.below(9), self.below(12), self.easing(), self.pick(&[1, 1, 1, 30]));
        for i in 0..CROWD {
            let (prop, goal, length) = (prop!(World.crowd[i]), self.number(), self.span() * scale);
            let tween = prop.to(goal, length).ease(easing);
            let one: Anim<World> = match kind {
                0 => prop.from_to(self.number(), goal, length).ease(easing).into(),
                1 => prop.by(goal, length).ease(easing).into(),
                2 | 3 => prop.spring_to(goal, Spring::new(length, self.number() / 150.0)).into(),
                4 | 5 => tween.then(prop.from_to(self.number(), 0.0, self.span()).ease(Easing::OutBack)),
                6 => tween.on_complete_with(i as u16, meddle).into(),
                _ => tween.into(),
            };
            let one = match repeat {
                0 if length > Span::ZERO => one.forever(),
                1 if length > Span::ZERO => one.forever().yoyo(),
                2 => one.times(3).ping_pong(),
                3 => one.times(4).yoyo().keep(),
                4 => one.delay(self.span()),
                5 => one.times(2).on_loop(meddle_plainly),
                6 => one.keep(),
                _ => one,
            };
            anim.play(one.clock(clock)).note_in(self);
        }
    }

    fn act_on_crowd(&mut self, anim: &mut Animator<World>, clock: Clock) {
        let choice = self.below(14);
        if choice < 4 {
            return self.play_crowd(anim, clock);
        } else if choice == 4 {
            anim.play(prop!(World.crowd).to([self.number(); CROWD], self.span())).note_in(self);
            return;
        }
        for (i, id) in self.ids.clone().into_iter().rev().take(CROWD).enumerate() {
            match choice {
                5 | 6 => anim.retarget(prop!(World.crowd[i]), self.number()),
                7 | 8 => anim.reverse(id),
                9 => anim.seek(id, self.span()),
                10 => anim.pause(id) || anim.resume(id),
                11 => anim.set_speed(id, self.speed()),
                12 => anim.restart(id),
                _ => i % 2 == 0 && anim.stop(id),
            };
        }
    }

    /// Updates, and checks the invariants of the animator's stores.
    pub fn step(&mut self, anim: &mut Animator<World>, step: Span) -> twixt::Report {
        let report = anim.update(self, step);
        self.check(anim);
        report
    }

    /// Makes one random call. `own` is the animation whose callback is running.
    pub fn act(&mut self, anim: &mut Animator<World>, own: Option<AnimId>) {
        if own.is_none() && self.below(20) == 0 {
            self.toggle_owner();
        }
        self.call(anim, own);
        self.check(anim);
    }

    fn check(&self, anim: &Animator<World>) {
        if !self.is_trusted {
            twixt::__private::check(anim);
        }
    }

    /// From now on its callbacks only log.
    pub fn tire(&mut self) {
        self.energy = 0;
    }

    fn recent_id(&mut self) -> AnimId {
        let back = self.below(self.ids.len().min(6));
        self.ids[self.ids.len() - 1 - back]
    }

    fn call(&mut self, anim: &mut Animator<World>, own: Option<AnimId>) {
        let recent = self.recent_id();
        let id = own.filter(|_| self.below(3) == 0).unwrap_or(recent);
        let clock = self.pick(&self.clocks.clone());
        if self.crowded && self.below(if own.is_some() { 8 } else { 2 }) == 0 {
            return self.act_on_crowd(anim, clock);
        }
        if self.action && self.below(3) == 0 {
            return self.action_call(anim, clock);
        } else if self.below(6) == 0 {
            return self.extra_call(anim, id, clock);
        }
        let choice = self.below(34);
        let done = match choice {
            0..=5 => self.play_plain(anim, clock).note_in(self),
            6..=11 => {
                let tree = self.tree(3).clock(clock).group(self.below(3));
                anim.play(if self.below(2) == 0 { tree.keep() } else { tree }).note_in(self)
            }
            12 => {
                let lag =
                    if self.hostile { self.pick(&[Lag::CatchUp, Lag::KeepPhase, Lag::FromNow]) } else { Lag::CatchUp };
                let timer = anim.timer(self.span()).clock(clock).lag(lag);
                let timer = if self.below(2) == 0 { timer.times(self.below(4) as u32) } else { timer };
                if self.below(3) == 0 { timer.immediately() } else { timer }.start_with(7, meddle).note_in(self)
            }
            13 => anim.pause(id),
            14 | 15 => anim.resume(id),
            16 => anim.stop(id),
            17 => anim.restart(id),
            18 => anim.complete(id),
            19 | 20 => anim.seek(id, self.length() * self.below(4) as i64),
            21 => anim.seek(id, "here"),
            22 => anim.reverse(id),
            23 => anim.set_speed(id, self.speed()),
            24 => anim.set_speed(clock, self.speed()),
            25 => anim.set_paused(clock, self.below(3) == 0),
            26 => anim.set_period(id, self.span()),
            27 => anim.retarget(self.prop(), self.number()),
            28 if self.below(2) == 0 => anim.stop_prop(self.prop()) > 0,
            28 => anim.stop_prop(prop!(World.points)) > 0,
            29 => anim.stop_group(self.below(3)) > 0,
            30 => {
                self.clocks.push(anim.new_clock_in(clock));
                anim.set_speed(*self.clocks.last().unwrap(), self.speed())
            }
            31 if self.below(3) == 0 => anim.remove_clock(clock),
            31 => anim.remove(id),
            32 if self.hostile => {
                self.spare = self.spare.xor(Some(1.0));
                own.is_some() && anim.update(self, millis(1)).reentered
            }
            _ => {
                let index = self.below(5);
                self.numbers[index] = self.number();
                anim.is_animating(self.prop())
            }
        };
        self.log.push(format!("call {choice} on {id:?}: {done} {:?} {:?} {anim:?}", anim.status(id), anim.elapsed(id)));
    }
}

trait Noted {
    fn note_in(self, world: &mut World) -> bool;
}

impl Noted for AnimId {
    fn note_in(self, world: &mut World) -> bool {
        world.ids.push(self);
        true
    }
}

/// Fails at the first line where two logs differ.
#[track_caller]
pub fn assert_same_log(a: &World, b: &World, seed: u64) {
    let first = a.log.iter().zip(&b.log).position(|(a, b)| a != b).unwrap_or(a.log.len().min(b.log.len()));
    let around = |log: &[String]| log[first.saturating_sub(8)..log.len().min(first + 2)].join("\n");
    assert!(a.log == b.log, "seed {seed}, line {first}:\n{}\n--- against ---\n{}", around(&a.log), around(&b.log));
}

/// The seeds to try: a few, times the [`effort`]. `TWIXT_SEEDS=7..8` picks others.
pub fn seeds(few: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("TWIXT_SEEDS") else { return 0..few * effort() };
    let (start, end) = range.split_once("..").expect("TWIXT_SEEDS is a range");
    start.parse().unwrap()..end.parse().unwrap()
}

//! Draws random programs.

use crate::program::*;
use fastrand::Rng;
use std::ops::Range;

/// Draws the pieces of one program.
pub struct Dice {
    rng: Rng,
    specs: usize,
    /// A few for each program, so that some are all contests and some have none.
    props: Vec<Prop>,
    /// The chance of each callback, in percent. Callbacks make an engine write values, which could hide a fault.
    callbacks: u32,
    names: usize,
    /// Whether it draws the calls of an action game too.
    action: bool,
}

impl Dice {
    pub fn new(seed: u64, action: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let props = (0..rng.usize(2..8)).map(|_| Prop::ALL[rng.usize(..6)]).collect();
        Self { specs: rng.usize(2..7), props, callbacks: [5, 25, 45][rng.usize(..3)], names: 0, action, rng }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn time(&mut self, ticks: Range<i64>) -> Ms {
        50 * self.rng.i64(ticks)
    }

    fn number(&mut self) -> i8 {
        self.rng.i8(-20..=20)
    }

    fn prop(&mut self) -> Prop {
        self.props[self.rng.usize(..self.props.len())]
    }

    pub fn specs(&mut self) -> Vec<Spec> {
        let count = self.specs;
        let spec = |_| {
            self.names = 0;
            let spec =
                Spec { root: self.node(0), keep: self.chance(40), second_clock: self.chance(20), job: Job::default() };
            if self.action { self.with_job(spec) } else { spec }
        };
        (0..count).map(spec).collect()
    }

    fn with_job(&mut self, mut spec: Spec) -> Spec {
        let [tag, queue] = [30, 40].map(|percent| self.chance(percent).then(|| self.rng.u32(..2)));
        let ease_all = self.chance(50).then(|| self.pick(&[Ease::InQuad, Ease::OutBack, Ease::InPower]));
        let is_timer = matches!(spec.root.kind, Kind::Timer(_));
        let (when, seed) = (is_timer && self.chance(60), (is_timer && self.chance(30)).then(|| self.rng.u32(..)));
        if let Kind::Tween(_, motion @ Motion::To(_), ..) = &mut spec.root.kind {
            (*motion, spec.root.delay) = (Motion::From(self.number()), 0);
        }
        if when {
            self.props.push(Prop::Boss);
        }
        Spec { job: Job { tag, queue, ease_all, when, seed }, ..spec }
    }

    fn tween(&mut self) -> Kind {
        let (prop, number) = (self.prop(), self.number());
        if self.action && self.chance(25) {
            let (motion, length) = (Motion::FromTo(self.number(), number), self.time(1..9));
            return Kind::Tween(prop, motion, length, self.pick(&[Ease::InPower, Ease::Flipbook, Ease::Slopes]));
        }
        let motion = match self.rng.u32(..12) {
            0 => return Kind::Tween(prop, Motion::Set(number), 0, Ease::Linear),
            1..4 if matches!(prop, Prop::X | Prop::Y) => Motion::Additive(number),
            4..6 => Motion::FromTo(self.number(), number),
            6..8 => Motion::By(number),
            _ => Motion::To(number),
        };
        Kind::Tween(
            prop,
            motion,
            self.time(1..9),
            self.pick(&[Ease::Linear, Ease::InQuad, Ease::OutCubic, Ease::OutBack]),
        )
    }

    fn child(&mut self, depth: u32) -> (Place, Node) {
        let at = Place::At(self.time(0..8));
        (self.pick(&[Place::Then, Place::Then, Place::With, at]), self.node(depth))
    }

    fn node(&mut self, depth: u32) -> Node {
        let name = self.names;
        // The kind is drawn once, or timelines, which are refused most often, would become rare.
        let roll = self.rng.u32(..20);
        loop {
            self.names = name + 1;
            let kind = match (depth, roll) {
                (0, 0..8) | (1, 0..4) | (2, 0) => {
                    Kind::Timeline((0..self.rng.u32(1..5)).map(|_| self.child(depth + 1)).collect())
                }
                (0, 8..=10) => Kind::Timer(self.time(1..7)),
                (1.., 8..=10) => Kind::Call,
                (_, 11) => Kind::Wait(self.time(1..5)),
                _ => self.tween(),
            };
            let (own, is_timer) = match kind {
                Kind::Call => (Some(Hook::Complete), false),
                Kind::Timer(_) => (Some(Hook::Loop), true),
                _ => (None, false),
            };
            let mut node = Node { name, kind, delay: 0, times: Some(1), gap: 0, turn: Turn::None, callbacks: vec![] };
            if self.chance(25) {
                node.delay = self.time(1..5);
            }
            if self.chance(if is_timer { 70 } else { 30 }) {
                node.times = if depth < 2 && self.chance(25) { None } else { Some(self.rng.i64(2..4)) };
                if !is_timer {
                    node.gap = self.pick(&[0, 0, 50, 100]);
                    node.turn = self.pick(&[Turn::None, Turn::None, Turn::Yoyo, Turn::PingPong]);
                }
            }
            let own = own.map(|own| if node.times == Some(1) { own } else { Hook::Loop });
            for hook in [Hook::Start, Hook::Loop, Hook::Complete, Hook::End] {
                if own.map_or_else(|| self.chance(self.callbacks), |own| own == hook) {
                    let reaction = self.chance(25).then(|| (self.pick(&[1, 1, 1, 2]), self.action()));
                    node.callbacks.push(Callback { hook, reaction });
                }
            }
            if node.is_defined() {
                return node;
            }
        }
    }

    fn action(&mut self) -> Action {
        let spec = self.rng.usize(..self.specs);
        let control = match self.rng.u32(..24) {
            0..2 => Control::Pause,
            2..5 => Control::Resume,
            5 => Control::Stop,
            6 => self.pick(&[Control::Stop, Control::Remove]),
            7..9 => Control::Restart,
            9..11 => Control::Seek(self.time(0..12)),
            11..14 => Control::Reverse,
            14 => Control::Complete,
            15 => Control::Advance(self.time(0..8)),
            16 => Control::Speed(self.pick(&[0.5, 1.0, 2.0])),
            _ => return Action::Play(spec),
        };
        Action::Control(spec, control)
    }

    pub fn step(&mut self) -> Step {
        if self.action && self.chance(20) {
            return match self.rng.u32(..10) {
                0..3 => Step::Pull(self.pick(&[Prop::X, Prop::Pos0]), f32::from(self.number()) / 20.0),
                3 => Step::ShakeScale(self.pick(&[0.0, 0.5, 1.0])),
                4 | 5 => Step::Join(self.rng.usize(..self.specs)),
                6 => Step::Skip,
                7 => Step::RemoveBoss,
                _ => Step::Write(Prop::Boss, self.number()),
            };
        }
        match self.rng.u32(..40) {
            0..15 => Step::Update(self.time(0..6)),
            15..17 => Step::Write(self.prop(), self.number()),
            17 if self.props.contains(&Prop::Boss) => Step::RemoveBoss,
            18 if self.props.contains(&Prop::Boss) => Step::Write(Prop::Boss, self.number()),
            19 => Step::ClockPaused(self.chance(40)),
            20 => Step::ClockSpeed(self.pick(&[0.5, 1.0, 2.0])),
            _ => Step::Act(self.action()),
        }
    }
}

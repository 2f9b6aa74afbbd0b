//! Programs as data: how they are made smaller, and what a run of one logs.

use std::ops::Range;
use twixt::Status;

/// Milliseconds. Programs use multiples of 50, so that ties are common.
pub type Ms = i64;
/// Flicks in a millisecond.
pub const MS: i64 = 705_600;
/// Stands for the length of what is endless.
const ENDLESS: Ms = 1_000_000;
/// The spring of every pull.
pub const PULL_MS: Ms = 300;
pub const PULL_BOUNCE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prop {
    Pos,
    Pos0,
    Pos1,
    X,
    Y,
    Boss,
}

impl Prop {
    pub const ALL: [Self; 6] = [Self::Pos, Self::Pos0, Self::Pos1, Self::X, Self::Y, Self::Boss];

    /// Which of the game's five numbers it covers.
    pub fn fields(self) -> Range<usize> {
        if self == Self::Pos { 0..2 } else { self as usize - 1..self as usize }
    }

    pub fn is_part_of(self, whole: Self) -> bool {
        whole == Self::Pos && matches!(self, Self::Pos0 | Self::Pos1)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self == other || self.is_part_of(other) || other.is_part_of(self)
    }
}

/// One number of a program as a value for each field of a property. They differ, so that a mix-up shows.
pub fn spread(number: i8) -> [f32; 2] {
    [f32::from(number), 3.0 - f32::from(number)]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    To(i8),
    FromTo(i8, i8),
    /// Only as a root with no delay.
    From(i8),
    By(i8),
    Set(i8),
    Additive(i8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ease {
    Linear,
    InQuad,
    OutCubic,
    OutBack,
    /// Of 2.5.
    InPower,
    /// These two stand for other motions between the values of a `FromTo`: two frames, and two keys with slopes.
    Flipbook,
    Slopes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Then,
    With,
    At(Ms),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Tween(Prop, Motion, Ms, Ease),
    Wait(Ms),
    /// Its callback is its `Complete` hook, or if it repeats its `Loop` hook.
    Call,
    /// Its callback is its `Loop` hook.
    Timer(Ms),
    Timeline(Vec<(Place, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    None,
    Yoyo,
    PingPong,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    Start,
    Loop,
    Complete,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Callback {
    pub hook: Hook,
    /// What it does when `cx.count()` is this, once in the whole program, so that no program runs away.
    pub reaction: Option<(u64, Action)>,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Unique in its animation, and kept by shrinking.
    pub name: usize,
    pub kind: Kind,
    pub delay: Ms,
    /// `None` is `forever`.
    pub times: Option<i64>,
    pub gap: Ms,
    pub turn: Turn,
    pub callbacks: Vec<Callback>,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub root: Node,
    pub keep: bool,
    pub second_clock: bool,
    pub job: Job,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Job {
    pub tag: Option<u32>,
    pub queue: Option<u32>,
    /// Its tweens that have this easing get it from `ease_all`.
    pub ease_all: Option<Ease>,
    /// For a timer: it waits for the boss to be there; and the seed of periods of up to twice its own.
    pub when: bool,
    pub seed: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pause,
    Resume,
    Stop,
    Remove,
    Restart,
    Seek(Ms),
    Reverse,
    Complete,
    Advance(Ms),
    Speed(f32),
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Play(usize),
    /// Acts on the latest play of that spec, or on the default id if there was none.
    Control(usize, Control),
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Update(Ms),
    Act(Action),
    /// The game's own write. On `Boss` it brings the target back.
    Write(Prop, i8),
    RemoveBoss,
    ClockPaused(bool),
    ClockSpeed(f32),
    Pull(Prop, f32),
    ShakeScale(f32),
    /// Starts a script that joins the latest play of that spec, beside a skippable `until` that stays false.
    Join(usize),
    /// Completes the latest such script.
    Skip,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub specs: Vec<Spec>,
    pub steps: Vec<Step>,
}

/// `pos[0]`, `pos[1]`, `x`, `y` and `boss`.
pub type Values = [Option<f32>; 5];
pub const FIRST_VALUES: Values = [Some(1.0), Some(2.0), Some(3.0), Some(4.0), Some(5.0)];

/// A callback: its spec, its node's name and its hook.
pub type Site = (usize, usize, Hook);

/// What must agree exactly. Times are in flicks.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Fired {
        site: Site,
        now: i64,
        count: u64,
        ending: Option<Status>,
    },
    Answered(bool),
    /// The status and elapsed time of every play so far.
    After {
        step: usize,
        plays: Vec<(Status, Option<i64>)>,
        /// How and when each `Join` has gone on. One that was skipped has `Running`.
        joins: Vec<Option<(Status, i64)>>,
    },
}

#[derive(Clone, Debug)]
pub struct Entry(pub Event, pub Values);

impl Node {
    pub fn prop(&self) -> Option<Prop> {
        if let Kind::Tween(prop, ..) = self.kind { Some(prop) } else { None }
    }

    pub fn is_additive(&self) -> bool {
        matches!(self.kind, Kind::Tween(_, Motion::Additive(_), ..))
    }

    pub fn callback(&self, hook: Hook) -> Option<Callback> {
        self.callbacks.iter().copied().find(|callback| callback.hook == hook)
    }

    /// Each child, with the time in a pass at which its delay begins.
    pub fn children(&self) -> Vec<(Ms, &Self)> {
        let Kind::Timeline(children) = &self.kind else { return vec![] };
        let (mut previous, mut end, mut placed) = (0, 0, vec![]);
        for (place, child) in children {
            let time = match *place {
                Place::Then => end,
                Place::With => previous,
                Place::At(time) => time,
            };
            (previous, end) = (time + child.delay, end.max(time + child.length()));
            placed.push((time, child));
        }
        placed
    }

    /// Itself and all that is in it: children in the order written, each before its timeline.
    pub fn nodes(&self) -> Vec<&Self> {
        let Kind::Timeline(children) = &self.kind else { return vec![self] };
        children.iter().flat_map(|(_, child)| child.nodes()).chain([self]).collect()
    }

    pub fn pass(&self) -> Ms {
        match self.kind {
            Kind::Tween(_, _, length, _) | Kind::Wait(length) | Kind::Timer(length) => length,
            Kind::Call => 0,
            Kind::Timeline(_) => self.children().iter().map(|(time, child)| time + child.length()).max().unwrap_or(0),
        }
    }

    pub fn length(&self) -> Ms {
        self.times.map_or(ENDLESS, |times| self.delay + times * self.pass() + (times - 1) * self.gap)
    }

    pub fn is_endless(&self) -> bool {
        self.length() >= ENDLESS
    }

    /// Whether the rules say what its shape means. Corners that depend on the run are found by the model.
    pub fn is_defined(&self) -> bool {
        let (children, nodes) = (self.children(), self.nodes());
        let inner = &nodes[..nodes.len() - 1];
        let repeats = self.times != Some(1);
        let meet = |a: &Self, b: &Self| a.prop().zip(b.prop()).is_some_and(|(a, b)| a.overlaps(b));
        let in_order = children.iter().enumerate().all(|(i, (time, child))| {
            children[..i].iter().all(|(earlier_time, earlier)| {
                let shared = earlier.nodes().iter().any(|a| child.nodes().iter().any(|b| meet(a, b)));
                !earlier.is_endless() && (!shared || earlier_time + earlier.length() <= time + child.delay)
            })
        });
        let mixed = inner.iter().any(|a| inner.iter().any(|b| meet(a, b) && a.is_additive() != b.is_additive()));
        let has_inside = repeats || self.callback(Hook::Start).or(self.callback(Hook::Loop)).is_some();
        let has_its_callback = match &self.kind {
            Kind::Call => self.callback(if repeats { Hook::Loop } else { Hook::Complete }).is_some(),
            Kind::Timer(_) => self.callback(Hook::Loop).is_some(),
            Kind::Timeline(children) => !children.is_empty(),
            _ => true,
        };
        let open = mixed
            || self.pass() == 0 && has_inside && !(matches!(self.kind, Kind::Call) && self.gap > 0)
            || repeats && self.pass() >= ENDLESS
            || self.turn == Turn::PingPong && inner.iter().any(|node| node.turn != Turn::None)
            || !repeats && (self.gap > 0 || self.turn != Turn::None);
        in_order && has_its_callback && !open && children.iter().all(|(_, child)| child.is_defined())
    }

    /// Every way to drop one thing from it.
    fn smaller(&self) -> Vec<Self> {
        let mut all = vec![];
        let mut edit = |applies: bool, change: &dyn Fn(&mut Self)| {
            if applies {
                let mut node = self.clone();
                change(&mut node);
                all.push(node);
            }
        };
        if let Kind::Timeline(children) = &self.kind {
            for (i, (place, child)) in children.iter().enumerate() {
                let with =
                    |others: &[(Place, Self)]| Kind::Timeline([&children[..i], others, &children[i + 1..]].concat());
                edit(true, &|node| *node = child.clone());
                edit(true, &|node| node.kind = with(&[]));
                edit(*place != Place::Then, &|node| node.kind = with(&[(Place::Then, child.clone())]));
                for smaller in child.smaller() {
                    edit(true, &|node| node.kind = with(&[(*place, smaller.clone())]));
                }
            }
        }
        for (i, callback) in self.callbacks.iter().enumerate() {
            edit(true, &|node| _ = node.callbacks.remove(i));
            edit(callback.reaction.is_some(), &|node| node.callbacks[i].reaction = None);
        }
        if let Kind::Tween(prop, motion, length, ease) = self.kind {
            edit(ease != Ease::Linear, &|node| node.kind = Kind::Tween(prop, motion, length, Ease::Linear));
        }
        edit(self.times != Some(1), &|node| (node.times, node.gap, node.turn) = (Some(1), 0, Turn::None));
        edit(self.times.is_none_or(|times| times > 2), &|node| node.times = Some(2));
        edit(self.delay > 0, &|node| node.delay = 0);
        edit(self.gap > 0, &|node| node.gap = 0);
        edit(self.turn != Turn::None, &|node| node.turn = Turn::None);
        all
    }
}

impl Program {
    /// Every way to drop one thing from it.
    pub fn smaller(&self) -> Vec<Self> {
        let mut all = vec![];
        for i in (0..self.steps.len()).rev() {
            let with = |others: &[Step], dropped: usize| Self {
                specs: self.specs.clone(),
                steps: [&self.steps[..i], others, &self.steps[i + dropped..]].concat(),
            };
            all.push(with(&[], 1));
            if let [Step::Update(a), Step::Update(b), ..] = self.steps[i..] {
                all.push(with(&[Step::Update(a + b)], 2));
            }
        }
        for i in self.played() {
            let spec = &self.specs[i];
            let roots = spec.root.smaller().into_iter().filter(Node::is_defined);
            let specs = roots
                .map(|root| Spec { root, ..*spec })
                .chain(spec.keep.then(|| Spec { keep: false, ..spec.clone() }))
                .chain((spec.job != Job::default()).then(|| Spec { job: Job::default(), ..spec.clone() }))
                .chain(spec.second_clock.then(|| Spec { second_clock: false, ..spec.clone() }));
            for spec in specs {
                let mut program = self.clone();
                program.specs[i] = spec;
                all.push(program);
            }
        }
        all
    }

    /// The specs that a step plays, or a callback of one that is played.
    pub fn played(&self) -> Vec<usize> {
        let mut actions: Vec<Action> = self
            .steps
            .iter()
            .filter_map(|step| if let Step::Act(action) = step { Some(*action) } else { None })
            .collect();
        let mut played = vec![];
        while let Some(action) = actions.pop() {
            if let Action::Play(i) = action
                && !played.contains(&i)
            {
                played.push(i);
                let callbacks = self.specs[i].root.nodes().into_iter().flat_map(|node| &node.callbacks);
                actions.extend(callbacks.filter_map(|callback| Some(callback.reaction?.1)));
            }
        }
        played.sort_unstable();
        played
    }
}

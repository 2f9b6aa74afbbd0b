//! Runs random programs on the animator and on a plain model of `docs/rules.md`, and compares what they log.
//!
//! `TWIXT_SEEDS=a..b` chooses the programs. With `--nocapture` it prints how often each open corner was left out.

mod dice;
mod model;
mod program;

use dice::Dice;
use fastrand::Rng;
use model::Model;
use program::{Action, Callback, Control, Ease, Entry, Event, Hook, Kind, Motion, Node, Place, Program};
use program::{FIRST_VALUES, MS, Prop, Site, Spec, Step, Turn, Values, spread};
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use twixt::{Anim, AnimId, Animator, Clock, Cx, Easing, Span, call, millis, prop, wait};

const DEFAULT_SEEDS: Range<u64> = 0..600;
const MOST_SHOWN: usize = 10;
const STEPS: usize = 50;
const TOLERANCE: f32 = 1e-3;

struct Game {
    pos: [f32; 2],
    x: f32,
    y: f32,
    boss: Option<f32>,
    specs: Vec<Spec>,
    clock: Clock,
    plays: Vec<(usize, AnimId)>,
    reacted: Vec<Site>,
    log: Vec<Entry>,
}

impl Game {
    fn log(&mut self, event: Event) {
        let values = [Some(self.pos[0]), Some(self.pos[1]), Some(self.x), Some(self.y), self.boss];
        self.log.push(Entry(event, values));
    }

    fn act(&mut self, anim: &mut Animator<Self>, action: Action) {
        match action {
            Action::Play(i) => {
                let id = play(anim, i, &self.specs[i], self.clock);
                self.plays.push((i, id));
            }
            Action::Control(i, control) => {
                let id = self.plays.iter().rfind(|play| play.0 == i).map(|play| play.1).unwrap_or_default();
                self.log(Event::Answered(match control {
                    Control::Pause => anim.pause(id),
                    Control::Resume => anim.resume(id),
                    Control::Stop => anim.stop(id),
                    Control::Remove => anim.remove(id),
                    Control::Restart => anim.restart(id),
                    Control::Seek(time) => anim.seek(id, millis(time)),
                    Control::Reverse => anim.reverse(id),
                    Control::Complete => anim.complete(id),
                    Control::Advance(time) => anim.advance(id, millis(time)),
                    Control::Speed(speed) => anim.set_speed(id, speed),
                }));
            }
        }
    }
}

fn closure(spec: usize, name: usize, callback: Callback) -> impl Fn(&mut Game, &mut Cx<'_, Game>) + Copy + use<> {
    let site = (spec, name, callback.hook);
    move |game, cx| {
        game.log(Event::Fired { site, now: cx.now().as_flicks(), count: cx.count(), ending: cx.ending() });
        if let Some((count, action)) = callback.reaction
            && count == cx.count()
            && !game.reacted.contains(&site)
        {
            game.reacted.push(site);
            game.act(cx, action);
        }
    }
}

fn tween(prop: Prop, motion: Motion, length: Span, ease: Ease) -> Anim<Game> {
    let ease = match ease {
        Ease::Linear => Easing::Linear,
        Ease::InQuad => Easing::InQuad,
        Ease::OutCubic => Easing::OutCubic,
        Ease::OutBack => Easing::OutBack,
    };
    macro_rules! on {
        ($prop:expr, $value:expr) => {
            match motion {
                Motion::To(goal) => $prop.to($value(goal), length).ease(ease).into(),
                Motion::FromTo(start, goal) => $prop.from_to($value(start), $value(goal), length).ease(ease).into(),
                Motion::By(change) => $prop.by($value(change), length).ease(ease).into(),
                Motion::Set(value) => $prop.set($value(value)).into(),
                Motion::Additive(change) => $prop.by($value(change), length).additive().ease(ease).into(),
            }
        };
    }
    match prop {
        Prop::Pos => on!(prop!(Game.pos), spread),
        Prop::Pos0 => on!(prop!(Game.pos[0]), f32::from),
        Prop::Pos1 => on!(prop!(Game.pos[1]), f32::from),
        Prop::X => on!(prop!(Game.x), f32::from),
        Prop::Y => on!(prop!(Game.y), f32::from),
        Prop::Boss => on!(prop!(Game.boss?), f32::from),
    }
}

fn build(spec: usize, node: &Node) -> Anim<Game> {
    let mut anim = match &node.kind {
        &Kind::Tween(prop, motion, length, ease) => tween(prop, motion, millis(length), ease),
        &Kind::Wait(length) => wait(millis(length)),
        Kind::Call => call(closure(spec, node.name, node.callbacks[0])),
        Kind::Timer(_) => unreachable!("a timer is no child"),
        Kind::Timeline(children) => children.iter().fold(Anim::new(), |timeline, (place, child)| match *place {
            Place::Then => timeline.then(build(spec, child)),
            Place::With => timeline.with(build(spec, child)),
            Place::At(time) => timeline.at(millis(time), build(spec, child)),
        }),
    };
    anim = anim.delay(millis(node.delay)).gap(millis(node.gap));
    anim = match node.times {
        // There and back needs no count.
        Some(2) if node.turn != Turn::None => anim,
        Some(times) => anim.times(times as u32),
        None => anim.forever(),
    };
    anim = match node.turn {
        Turn::None => anim,
        Turn::Yoyo => anim.yoyo(),
        Turn::PingPong => anim.ping_pong(),
    };
    node.callbacks.iter().skip(usize::from(matches!(node.kind, Kind::Call))).fold(anim, |anim, &callback| {
        let closure = closure(spec, node.name, callback);
        match callback.hook {
            Hook::Start => anim.on_start(closure),
            Hook::Loop => anim.on_loop(closure),
            Hook::Complete => anim.on_complete(closure),
            Hook::End => anim.on_end(closure),
        }
    })
}

fn play(anim: &mut Animator<Game>, i: usize, spec: &Spec, second_clock: Clock) -> AnimId {
    let (root, clock) = (&spec.root, if spec.second_clock { second_clock } else { Clock::MAIN });
    let Kind::Timer(period) = root.kind else {
        let built = build(i, root).clock(clock);
        return anim.play(if spec.keep { built.keep() } else { built });
    };
    let mut timer = anim.timer(millis(period)).delay(millis(root.delay)).clock(clock);
    if let Some(times) = root.times {
        timer = timer.times(times as u32);
    }
    if spec.keep {
        timer = timer.keep();
    }
    timer.start(closure(i, root.name, root.callbacks[0]))
}

/// The steps that one `Update` is cut into: some empty, some that end on a likely event, and some anywhere.
fn cut(flicks: i64, rng: &mut Rng) -> Vec<i64> {
    let mut ends: Vec<i64> = (0..rng.u32(1..6)).map(|_| rng.i64(0..=flicks)).chain([0, flicks]).collect();
    ends.iter_mut().filter(|_| rng.bool()).for_each(|end| *end -= *end % (25 * MS));
    ends.sort_unstable();
    ends.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The animator's log, and its panic if it had one, so that a program that panics is shrunk too.
fn run(program: &Program, in_pieces: bool) -> (Vec<Entry>, Option<String>) {
    let mut anim = Animator::new();
    let [pos0, pos1, x, y, boss] = FIRST_VALUES.map(Option::unwrap);
    let (specs, clock, pos, boss) = (program.specs.clone(), anim.new_clock(), [pos0, pos1], Some(boss));
    let mut game = Game { pos, x, y, boss, specs, clock, plays: vec![], reacted: vec![], log: vec![] };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        for (i, &step) in program.steps.iter().enumerate() {
            match step {
                Step::Update(time) => {
                    // Seeded by the instant, so that dropping an action leaves the cuts where they were.
                    let mut rng = Rng::with_seed((anim.now().as_flicks() + time) as u64);
                    for flicks in if in_pieces { cut(time * MS, &mut rng) } else { vec![time * MS] } {
                        anim.update(&mut game, Span::from_flicks(flicks));
                    }
                }
                Step::Act(action) => game.act(&mut anim, action),
                Step::Write(Prop::Pos, number) => game.pos = spread(number),
                Step::Write(Prop::Pos0, number) => game.pos[0] = number.into(),
                Step::Write(Prop::Pos1, number) => game.pos[1] = number.into(),
                Step::Write(Prop::X, number) => game.x = number.into(),
                Step::Write(Prop::Y, number) => game.y = number.into(),
                Step::Write(Prop::Boss, number) => game.boss = Some(number.into()),
                Step::RemoveBoss => game.boss = None,
                Step::ClockPaused(paused) => _ = anim.set_paused(clock, paused),
                Step::ClockSpeed(speed) => _ = anim.set_speed(clock, speed),
            }
            let plays = game.plays.iter().map(|&(_, id)| (anim.status(id), anim.elapsed(id).map(Span::as_flicks)));
            game.log(Event::After { step: i, plays: plays.collect() });
        }
    }));
    let panic = outcome.err().map(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        text.unwrap_or("no message").to_owned()
    });
    (game.log, panic)
}

fn are_close(a: Values, b: Values) -> bool {
    a.iter().zip(b).all(|(a, b)| a.zip(b).map_or(*a == b, |(a, b)| (a - b).abs() <= TOLERANCE))
}

/// Both logs around the first place where they do not `agree`.
fn difference(logs: [(&str, &[Entry]); 2], agree: fn(Values, Values) -> bool) -> Option<String> {
    let [(_, a), (_, b)] = logs;
    let same = a.iter().zip(b).take_while(|(a, b)| a.0 == b.0 && agree(a.1, b.1)).count();
    let excerpt = |(title, log): (&str, &[Entry])| {
        let lines = log.iter().enumerate().take(same + 4).skip(same.saturating_sub(6));
        let lines: Vec<_> =
            lines.map(|(i, entry)| format!("{} {entry}\n", if i == same { '>' } else { ' ' })).collect();
        format!("{title}:\n{}", lines.concat())
    };
    (same < a.len().max(b.len())).then(|| logs.map(excerpt).concat())
}

/// What is wrong with the animator's runs of a program. Nothing is, if it reaches a corner that the rules leave open.
fn fault(program: &Program) -> Option<String> {
    let mut model = Model::new(&program.specs);
    program.steps.iter().try_for_each(|&step| model.step(step)).ok()?;
    let [whole, pieces] = [false, true].map(|in_pieces| run(program, in_pieces));
    let titles = ["animator", "animator, with each update cut into pieces"];
    for (title, (log, panic)) in titles.into_iter().zip([&whole, &pieces]) {
        if let Some(difference) = difference([("model", &model.log), (title, log)], are_close) {
            return Some(difference + &panic.as_ref().map_or(String::new(), |panic| format!("panicked: {panic}\n")));
        }
    }
    let bits = difference([(titles[0], &whole.0), (titles[1], &pieces.0)], |a, b| a == b)?;
    Some(format!("the bits depend on the size of the steps\n{bits}"))
}

fn shrink(mut program: Program) -> Program {
    while let Some(smaller) = program.smaller().into_iter().find(|smaller| fault(smaller).is_some()) {
        program = smaller;
    }
    program
}

/// A program, and how many callbacks it runs. Steps are tried on the model, and left out if they reach an open corner.
fn draw(seed: u64, left_out: &mut BTreeMap<&'static str, usize>) -> (Program, usize) {
    let mut dice = Dice::new(seed);
    let specs = dice.specs();
    let (mut model, mut steps) = (Model::new(&specs), vec![]);
    while steps.len() < STEPS {
        // A step's requests are carried out in the next update, so the two stand or fall together.
        let mut turn = vec![];
        while !matches!(turn.last(), Some(Step::Update(_))) {
            turn.push(match dice.step() {
                // Most controls on a stale id would be wasted steps.
                Step::Act(Action::Control(spec, _)) if model.is_gone(spec) && turn.len() != 2 => {
                    Step::Act(Action::Play(spec))
                }
                step => step,
            });
        }
        let mut trial = model.clone();
        match turn.iter().try_for_each(|&step| trial.step(step)) {
            Ok(()) => {
                model = trial;
                steps.extend(turn);
            }
            Err(corner) => *left_out.entry(corner).or_default() += 1,
        }
    }
    let fired = model.log.iter().filter(|entry| matches!(entry.0, Event::Fired { .. })).count();
    (Program { specs, steps }, fired)
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("TWIXT_SEEDS") else { return DEFAULT_SEEDS };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.expect("TWIXT_SEEDS should be a range such as 0..500")
}

#[test]
fn the_animator_agrees_with_the_model() {
    let (mut events, mut left_out, mut faults) = (0, BTreeMap::new(), vec![]);
    for seed in seeds() {
        let (program, fired) = draw(seed, &mut left_out);
        events += fired;
        if fault(&program).is_some() {
            let program = shrink(program);
            faults.push(format!("TWIXT_SEEDS={seed}..{}\n{program}{}", seed + 1, fault(&program).unwrap_or_default()));
        }
        if faults.len() == MOST_SHOWN {
            break;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let programs = seeds().count();
    println!("{programs} programs ran {events} callbacks. Left out: {left_out:#?}");
    // A few programs may well be quiet.
    assert!(programs < 100 || events > 15 * programs, "{programs} programs ran only {events} callbacks");
}

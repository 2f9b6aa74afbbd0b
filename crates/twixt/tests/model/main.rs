//! Runs random programs on the animator and on a plain model of `docs/rules.md`, and compares what they log.
//!
//! `TWIXT_SEEDS=a..b` chooses the programs. With `--nocapture` it prints how often each open corner was left out.

mod calls;
mod dice;
mod model;
mod print;
mod program;

use dice::Dice;
use fastrand::Rng;
use model::Model;
use program::{
    Action, Control, Entry, Event, FIRST_VALUES, MS, PULL_BOUNCE, PULL_MS, Program, Prop, Site, Spec, Step, Values,
    spread,
};
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use twixt::{AnimId, Animator, Clock, Span, Spring, Status, millis, prop};

const DEFAULT_SEEDS: Range<u64> = 0..600;
const MOST_SHOWN: usize = 10;
const STEPS: usize = 50;
const PULL: Spring = Spring::new(millis(PULL_MS), PULL_BOUNCE);
const TOLERANCE: f32 = 1e-3;

struct Game {
    pos: [f32; 2],
    x: f32,
    y: f32,
    boss: Option<f32>,
    specs: Vec<Spec>,
    clock: Clock,
    plays: Vec<(usize, AnimId)>,
    joins: Vec<(AnimId, Option<(Status, i64)>)>,
    reacted: Vec<Site>,
    log: Vec<Entry>,
}

impl Game {
    fn log(&mut self, event: Event) {
        let values = [Some(self.pos[0]), Some(self.pos[1]), Some(self.x), Some(self.y), self.boss];
        self.log.push(Entry(event, values));
    }

    fn latest(&self, spec: usize) -> AnimId {
        self.plays.iter().rfind(|play| play.0 == spec).map(|play| play.1).unwrap_or_default()
    }

    fn act(&mut self, anim: &mut Animator<Self>, action: Action) {
        match action {
            Action::Play(i) => {
                let id = calls::play(anim, i, &self.specs[i], self.clock);
                self.plays.push((i, id));
            }
            Action::Control(i, control) => {
                let id = self.latest(i);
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
    let mut game = Game { pos, x, y, boss, specs, clock, plays: vec![], joins: vec![], reacted: vec![], log: vec![] };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        for (i, &step) in program.steps.iter().enumerate() {
            match step {
                Step::Update(time) => {
                    if program.specs.iter().any(|spec| spec.job.when) {
                        // A condition only changes between updates, so it is seen here however the rest is cut.
                        anim.update(&mut game, Span::ZERO);
                    }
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
                Step::Pull(Prop::X, by) => _ = anim.play(prop!(Game.x).pull(by, PULL)),
                Step::Pull(_, by) => _ = anim.play(prop!(Game.pos[0]).pull(by, PULL)),
                Step::ShakeScale(scale) => _ = anim.set_shake_scale(scale),
                Step::Join(_) | Step::Skip => {
                    anim.update(&mut game, Span::ZERO);
                    match step {
                        Step::Join(spec) => {
                            game.joins.push((calls::join(&mut anim, game.latest(spec), game.joins.len()), None))
                        }
                        _ => _ = game.joins.last().map(|join| anim.complete(join.0)),
                    }
                    anim.update(&mut game, Span::ZERO);
                }
            }
            // A timer whose period changes counts its time as if it had always had the present one.
            let elapsed = |spec: usize, id| anim.elapsed(id).filter(|_| program.specs[spec].job.seed.is_none());
            let plays = game.plays.iter().map(|&(spec, id)| (anim.status(id), elapsed(spec, id).map(Span::as_flicks)));
            let joins = game.joins.iter().map(|join| join.1).collect();
            game.log(Event::After { step: i, plays: plays.collect(), joins });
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
fn draw(seed: u64, action: bool, left_out: &mut BTreeMap<&'static str, usize>) -> (Program, usize) {
    let mut dice = Dice::new(seed, action);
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
    agree(false);
}

#[test]
fn it_agrees_on_the_calls_of_an_action_game() {
    agree(true);
}

fn agree(action: bool) {
    let (mut events, mut left_out, mut faults) = (0, BTreeMap::new(), vec![]);
    for seed in seeds() {
        let (program, fired) = draw(seed, action, &mut left_out);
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

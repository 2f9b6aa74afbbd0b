//! Programs and logs as text.

use crate::program::*;
use std::fmt::{self, Display, Formatter};

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(spec) => write!(f, "Play a{spec}"),
            Self::Control(spec, control) => write!(f, "{control:?} a{spec}"),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{} ", self.name)?;
        match &self.kind {
            Kind::Tween(prop, motion, length, Ease::Linear) => write!(f, "{prop:?}.{motion:?} {length}ms")?,
            Kind::Tween(prop, motion, length, ease) => write!(f, "{prop:?}.{motion:?} {length}ms {ease:?}")?,
            Kind::Timeline(children) => {
                let children: Vec<_> = children.iter().map(|(place, child)| format!("{place:?} {child}")).collect();
                write!(f, "[{}]", children.join(", "))?;
            }
            other => write!(f, "{other:?}")?,
        }
        let options = [
            (self.delay > 0, format!("delay({})", self.delay)),
            (self.times != Some(1), self.times.map_or("forever".into(), |times| format!("times({times})"))),
            (self.gap > 0, format!("gap({})", self.gap)),
            (self.turn != Turn::None, format!("{:?}", self.turn)),
        ];
        options.iter().filter(|(given, _)| *given).try_for_each(|(_, option)| write!(f, " {option}"))?;
        self.callbacks.iter().try_for_each(|Callback { hook, reaction }| match reaction {
            Some((count, action)) => write!(f, " on{hook:?}(at count {count}: {action})"),
            None => write!(f, " on{hook:?}"),
        })
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for i in self.played() {
            let Spec { root, keep, second_clock, job } = &self.specs[i];
            let (keep, clock) = (if *keep { " keep" } else { "" }, if *second_clock { " second_clock" } else { "" });
            let job = if *job == Job::default() { String::new() } else { format!(" {job:?}") };
            writeln!(f, "  a{i} = {root}{keep}{clock}{job}")?;
        }
        self.steps.iter().enumerate().try_for_each(|(i, step)| match step {
            Step::Act(action) => writeln!(f, "  {i}: {action}"),
            other => writeln!(f, "  {i}: {other:?}"),
        })
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ms = |flicks: i64| flicks as f64 / MS as f64;
        match &self.0 {
            Event::Fired { site: (spec, name, hook), now, count, ending } => {
                write!(f, "a{spec}#{name} on{hook:?} at {}ms, count {count}, ending {ending:?}", ms(*now))?;
            }
            Event::Answered(answer) => return write!(f, "the control returned {answer}"),
            Event::After { step, plays, joins } => {
                write!(f, "after step {step}:")?;
                joins
                    .iter()
                    .try_for_each(|join| write!(f, " join {:?}", join.map(|(status, now)| (status, ms(now)))))?;
                plays.iter().try_for_each(|(status, elapsed)| match elapsed {
                    Some(elapsed) => write!(f, " {status:?}@{}", ms(*elapsed)),
                    None => write!(f, " {status:?}"),
                })?;
            }
        }
        let [pos0, pos1, x, y, boss] = self.1.map(|value| value.map_or("none".into(), |value| format!("{value:.3}")));
        write!(f, " | pos {pos0} {pos1} x {x} y {y} boss {boss}")
    }
}

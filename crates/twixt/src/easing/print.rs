//! Easings as text that parses back.

use core::fmt::{self, Display, Formatter};

use super::shape::Kind;
use super::{Easing, StepPosition, css};
use crate::padding::pad;

/// Prints `easeOutBack`, `easeOutBack(2.5)`, `linear`, or CSS. [`Easing::Custom`] prints `custom`, which is the one
/// text that does not parse back.
impl Display for Easing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, fmt::from_fn(|f| self.print(f)))
    }
}

impl Easing {
    fn print(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kind = match (self, self.identifier()) {
            (Self::Linear, _) => return f.write_str("linear"),
            (Self::ThereAndBack, _) => return f.write_str("thereAndBack"),
            (_, Some(name)) => return write!(f, "ease{name}"),
            (Self::Shaped(shape), None) => shape.kind,
            (_, None) => return f.write_str("custom"),
        };
        match kind {
            Kind::Bezier(points @ [x1, y1, x2, y2]) => match css::KEYWORDS.iter().find(|known| known.1 == points) {
                Some((keyword, _)) => f.write_str(keyword),
                None => write!(f, "cubic-bezier({x1}, {y1}, {x2}, {y2})"),
            },
            Kind::Steps(count, position) => match css::POSITIONS.iter().find(|known| known.1 == position) {
                Some((name, _)) if position != StepPosition::End => write!(f, "steps({count}, {name})"),
                _ => write!(f, "steps({count})"),
            },
            Kind::Stops(stops) => {
                for (i, &(time, value)) in stops.iter().enumerate() {
                    write!(f, "{}{value} ", if i == 0 { "linear(" } else { ", " })?;
                    print_percent(f, time)?;
                }
                f.write_str(")")
            }
            Kind::Back(ends, overshoot) => write!(f, "ease{ends:?}Back({overshoot})"),
            Kind::Power(ends, power) => write!(f, "ease{ends:?}Power({power})"),
            Kind::Wobble(omega) => write!(f, "bevyElastic({omega})"),
            Kind::Elastic { ends, amplitude, period, .. } => write!(f, "ease{ends:?}Elastic({amplitude}, {period})"),
        }
    }
}

/// Prefers a round percentage, where that reads back as the same fraction.
fn print_percent(f: &mut Formatter<'_>, fraction: f32) -> fmt::Result {
    let exact = f64::from(fraction) * 100.0;
    let round = libm::round(exact * 1e4) / 1e4;
    write!(f, "{}%", if (round / 100.0) as f32 == fraction { round } else { exact })
}

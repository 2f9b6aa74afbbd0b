//! Spans as a designer writes them.

use core::fmt::{self, Debug, Display, Formatter};
use core::str::FromStr;

use super::span::{SECOND, Span, secs};
use crate::padding::pad;

const MAX_TEXT: usize = 64;

const UNITS: [(i64, &[&str]); 6] = [
    (SECOND * 3600, &["h", "hr", "hrs", "hour", "hours"]),
    (SECOND * 60, &["min", "mins", "minute", "minutes"]),
    (SECOND, &["s", "sec", "secs", "second", "seconds"]),
    (SECOND / 60, &["f", "frame", "frames"]),
    (SECOND / 1000, &["ms", "msec", "msecs", "millis", "millisecond", "milliseconds"]),
    (1, &["flick", "flicks"]),
];

/// Why text is not a [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSpanError(&'static str);

impl Display for ParseSpanError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for ParseSpanError {}

/// Reads a number and a unit (`ms`, `s`, `min`, `h`, `frames` at 60 Hz, or `flicks`), in any letter case and with any
/// spaces, from at most 64 bytes.
impl FromStr for Span {
    type Err = ParseSpanError;

    fn from_str(text: &str) -> Result<Self, ParseSpanError> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.len() > MAX_TEXT {
            return Err(ParseSpanError("a time is at most 64 bytes long"));
        }
        if text.contains(',') {
            return Err(ParseSpanError("a comma in a time is ambiguous: write `1.5 s` or `1500 ms`"));
        }
        if text.trim_start_matches(['+', '-']).get(..3).is_some_and(|word| word.eq_ignore_ascii_case("nan")) {
            return Err(ParseSpanError("the time is not a number"));
        }
        let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
        let number = number.trim_end();
        let count: f64 =
            number.parse().map_err(|_| ParseSpanError("a time is one number and a unit, like `250ms` or `1.5 s`"))?;
        let &(flicks, _) = UNITS
            .iter()
            .find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(unit)))
            .ok_or(ParseSpanError("a time needs one of these units: ms, s, min, h, frames, flicks"))?;

        let too_long = ParseSpanError("a time is at most 414 years");
        if let Ok(whole) = number.parse::<i64>() {
            return whole.checked_mul(flicks).map(Span).ok_or(too_long);
        }
        if unit.eq_ignore_ascii_case("f") && number.contains(['.', 'e', 'E']) {
            return Err(ParseSpanError("`f` after a fraction is ambiguous: write `0.3 s` or `0.3 frames`"));
        }
        let exact = count * flicks as f64;
        if exact.abs() < i64::MAX as f64 { Ok(secs(exact / SECOND as f64)) } else { Err(too_long) }
    }
}

impl Span {
    /// As a whole number of the largest unit that has one, if that is not flicks.
    fn in_whole_units(self) -> Option<(i64, &'static str)> {
        let units = [(SECOND, "s"), (SECOND / 1000, "ms"), (SECOND / 60, " frames")];
        units.into_iter().find(|(flicks, _)| self.0 % flicks == 0).map(|(flicks, unit)| (self.0 / flicks, unit))
    }
}

/// Prints text for people: `2s`, `250ms` or `7 frames`, or else about four digits of it, as in `186.7ms`.
impl Display for Span {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.in_whole_units().is_some() {
            return Debug::fmt(self, f);
        }
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let (flicks, unit) = if size < SECOND as u64 { (SECOND as u64 / 1000, "ms") } else { (SECOND as u64, "s") };
        let digits = (1..9).find(|&digits| size >= 1000 * flicks / 10_u64.pow(digits)).unwrap_or(9);
        let scale = 10_u64.pow(digits);
        let part = (size % flicks * scale + flicks / 2) / flicks;
        pad(f, format_args!("{sign}{}.{:02$}{unit}", size / flicks + part / scale, part % scale, digits as usize))
    }
}

/// Prints text that parses back to the same span, which is also what serde writes: `250ms`, or `1234 flicks`.
impl Debug for Span {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (count, unit) = self.in_whole_units().unwrap_or((self.0, " flicks"));
        pad(f, format_args!("{count}{unit}"))
    }
}

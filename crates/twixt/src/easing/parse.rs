//! Easings from CSS, and from Penner's names as people write them.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use super::shape::{Ends, MAX_PARAMETER, MIN_PERIOD};
use super::{Easing, StepPosition, css, penner};

const MAX_TEXT: usize = 32 * 1024;
pub const MAX_STOPS: usize = 256;

const FAMILIES: [&str; 10] = ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"];
const ENDS: [(&str, Ends); 3] = [("in", Ends::In), ("out", Ends::Out), ("inout", Ends::InOut)];

/// Why text is not an [`Easing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseEasingError(&'static str);

type Parsed<T> = Result<T, ParseEasingError>;

const UNKNOWN: ParseEasingError = ParseEasingError(
    "unknown easing: use in, out or in-out with sine, quad, cubic, quart, quint, expo, circ, back, elastic or bounce \
     (as in `easeOutBack` or `quad-in-out`); `linear`, `thereAndBack`, `easeOutBack(overshoot)` or \
     `easeOutElastic(amplitude, period)`; or CSS: `ease`, `ease-in`, `ease-out`, `ease-in-out`, `step-start`, \
     `step-end`, `cubic-bezier()`, `steps()` or `linear()`",
);

impl Display for ParseEasingError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for ParseEasingError {}

/// Reads one CSS easing function (without `calc()`), or a Penner name in any case and word order: `easeInOutQuad`,
/// `in_out_quad`, `InOutQuad`, `quad-in-out`. Back and elastic take their parameters in brackets.
///
/// Text is at most 32 KiB, numbers are within ±1,000,000, and `linear()` has at most 256 stops. Parsing `linear()`
/// needs the `std` feature: each distinct list of stops is kept for the life of the process, up to 32 MiB in all.
impl FromStr for Easing {
    type Err = ParseEasingError;

    fn from_str(text: &str) -> Parsed<Self> {
        require(text.len() <= MAX_TEXT, "an easing is at most 32 KiB long")?;
        let text = text.trim_start_matches('\u{feff}').trim();
        let Some((name, rest)) = text.split_once('(') else { return keyword(text) };
        let arguments = rest.strip_suffix(')').ok_or(ParseEasingError("an easing with `(` must end with `)`"))?;
        if name.eq_ignore_ascii_case("cubic-bezier") {
            cubic_bezier(arguments)
        } else if name.eq_ignore_ascii_case("steps") {
            steps(arguments)
        } else if name.eq_ignore_ascii_case("linear") {
            linear(arguments)
        } else {
            with_parameters(name, arguments)
        }
    }
}

fn require(condition: bool, otherwise: &'static str) -> Parsed<()> {
    if condition { Ok(()) } else { Err(ParseEasingError(otherwise)) }
}

fn keyword(text: &str) -> Parsed<Easing> {
    let is = |keyword: &str| text.eq_ignore_ascii_case(keyword);
    if let Some(&(_, [x1, y1, x2, y2])) = css::KEYWORDS.iter().find(|known| is(known.0)) {
        Ok(Easing::cubic_bezier(x1, y1, x2, y2))
    } else if is("step-start") {
        Ok(Easing::steps(1, StepPosition::Start))
    } else if is("step-end") {
        Ok(Easing::steps(1, StepPosition::End))
    } else if spells(text, "linear", "") {
        Ok(Easing::Linear)
    } else if spells(text, "thereandback", "") {
        Ok(Easing::ThereAndBack)
    } else {
        let (family, ends) = penner_name(text)?;
        Ok(Easing::PENNER[1 + 3 * family + ends])
    }
}

/// Whether `text` is these two words, whatever the case and separators, with or without "ease" before or between.
fn spells(text: &str, first: &str, second: &str) -> bool {
    let letters = text.chars().filter(|&c| !c.is_whitespace() && !"-_.".contains(c)).map(|c| c.to_ascii_lowercase());
    [["", first, "", second], ["ease", first, "", second], ["", first, "ease", second]]
        .iter()
        .any(|words| letters.clone().eq(words.iter().flat_map(|word| word.chars())))
}

/// Indexes into `FAMILIES` and `ENDS`.
fn penner_name(text: &str) -> Parsed<(usize, usize)> {
    let mut pairs = (0..FAMILIES.len()).flat_map(|family| (0..ENDS.len()).map(move |ends| (family, ends)));
    let named = |&(family, ends): &(usize, usize)| {
        spells(text, ENDS[ends].0, FAMILIES[family]) || spells(text, FAMILIES[family], ENDS[ends].0)
    };
    pairs.find(named).ok_or(UNKNOWN)
}

fn with_parameters(name: &str, arguments: &str) -> Parsed<Easing> {
    require(name.trim_end() == name, "no space may come before an easing's `(`")?;
    let (family, ends) = penner_name(name)?;
    let ends = ENDS[ends].1;
    match FAMILIES[family] {
        "back" => numbers(arguments, "back takes one number: the overshoot").map(|[s]| Easing::back(ends, s)),
        "elastic" => {
            let usage = "elastic takes an amplitude of 1 or more, and then perhaps a period of 0.001 or more";
            let usual = if ends == Ends::InOut { penner::PERIOD_IN_OUT } else { penner::PERIOD };
            let [amplitude, period] =
                if arguments.contains(',') { numbers(arguments, usage)? } else { [number(arguments)? as f32, usual] };
            require(amplitude >= 1.0 && period >= MIN_PERIOD, usage)?;
            Ok(Easing::elastic(ends, amplitude, period))
        }
        _ => Err(ParseEasingError("of Penner's curves, only back and elastic take parameters")),
    }
}

fn cubic_bezier(arguments: &str) -> Parsed<Easing> {
    let [x1, y1, x2, y2] = numbers(arguments, "`cubic-bezier()` takes four numbers, with commas between")?;
    require([x1, x2].iter().all(|x| (0.0..=1.0).contains(x)), "the x values of `cubic-bezier()` are from 0 to 1")?;
    Ok(Easing::cubic_bezier(x1, y1, x2, y2))
}

fn steps(arguments: &str) -> Parsed<Easing> {
    let (count, position) = arguments.split_once(',').unwrap_or((arguments, "end"));
    let &(_, position) = css::POSITIONS.iter().find(|known| known.0.eq_ignore_ascii_case(position.trim())).ok_or(
        ParseEasingError("the position in `steps()` is start, end, jump-start, jump-end, jump-both or jump-none"),
    )?;
    let count: u32 = count.trim().parse().unwrap_or(0);
    require((1..=MAX_PARAMETER as u32).contains(&count), "`steps()` takes a whole number from 1 to 1,000,000")?;
    require(count > 1 || position != StepPosition::None, "`steps()` with jump-none needs two steps or more")?;
    Ok(Easing::steps(count, position))
}

fn linear(arguments: &str) -> Parsed<Easing> {
    require(arguments.contains(','), "`linear()` takes two stops or more, with commas between")?;
    // A stop that gives no time holds NaN until its neighbours are known.
    let mut stops = [(f32::NAN, 0.0); MAX_STOPS];
    let mut count = 0;
    let mut latest = f32::NEG_INFINITY;
    for text in arguments.split(',') {
        let (value, times) = stop(text)?;
        let first = times[0].or((count == 0).then_some(0.0));
        for time in [first].into_iter().chain(times[1].map(Some)) {
            require(count < MAX_STOPS, "`linear()` has at most 256 stops")?;
            latest = time.map_or(latest, |time| time.max(latest));
            stops[count] = (time.map_or(f32::NAN, |_| latest), value);
            count += 1;
        }
    }
    let stops = &mut stops[..count];
    if stops[count - 1].0.is_nan() {
        stops[count - 1].0 = latest.max(1.0);
    }
    spread_evenly(stops);

    #[cfg(feature = "std")]
    return super::stop_pool::keep(stops)
        .map(Easing::linear_stops)
        .ok_or(ParseEasingError("this process has parsed its limit of 32 MiB of distinct `linear()` curves"));
    #[cfg(not(feature = "std"))]
    Err(ParseEasingError("parsing `linear()` needs the `std` feature; without it use `Easing::linear_stops`"))
}

/// A value, with up to two percentages before it or after it.
fn stop(text: &str) -> Parsed<(f32, [Option<f32>; 2])> {
    let usage = ParseEasingError("a stop in `linear()` is one number, with up to two percentages on one side of it");
    let (mut value, mut times, mut time_came_first) = (None, [None; 2], false);
    for word in text.split_inclusive('%').flat_map(str::split_whitespace) {
        match word.strip_suffix('%') {
            Some(percent) if value.is_none() || !time_came_first => {
                time_came_first = value.is_none();
                *times.iter_mut().find(|time| time.is_none()).ok_or(usage)? = Some((number(percent)? / 100.0) as f32);
            }
            None if value.is_none() => value = Some(number(word)? as f32),
            _ => return Err(usage),
        }
    }
    Ok((value.ok_or(usage)?, times))
}

fn spread_evenly(stops: &mut [(f32, f32)]) {
    let mut known = 0;
    for next in 1..stops.len() {
        if !stops[next].0.is_nan() {
            let (from, to) = (f64::from(stops[known].0), f64::from(stops[next].0));
            for (i, stop) in stops[known..next].iter_mut().enumerate() {
                stop.0 = (from + (to - from) * i as f64 / (next - known) as f64) as f32;
            }
            known = next;
        }
    }
}

fn numbers<const N: usize>(arguments: &str, usage: &'static str) -> Parsed<[f32; N]> {
    require(arguments.split(',').count() == N, usage)?;
    let mut values = [0.0; N];
    for (value, text) in values.iter_mut().zip(arguments.split(',')) {
        *value = number(text)? as f32;
    }
    Ok(values)
}

/// Rust's grammar for numbers is CSS's, plus words such as `inf` and a point with no digit after it.
fn number(text: &str) -> Parsed<f64> {
    let text = text.trim();
    let is_css = text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains(".e") && !text.contains(".E");
    let value: Option<f64> = text.parse().ok().filter(|_| is_css);
    let value = value.ok_or(ParseEasingError("an easing's argument is not a plain number like `0.25`"))?;
    require(value.abs() <= f64::from(MAX_PARAMETER), "an easing's numbers are within ±1,000,000")?;
    Ok(value)
}

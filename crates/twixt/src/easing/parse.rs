//! Easings from CSS, and from Penner's names as people write them.

use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use super::names::Name;
use super::shape::{Ends, MAX_PARAMETER, MIN_PERIOD, MIN_POWER};
use super::{Easing, StepPosition, css, penner, tokens};

const MAX_TEXT: usize = 32 * 1024;
pub const MAX_STOPS: usize = 256;

/// Why text is not an [`Easing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseEasingError(&'static str);

type Parsed<T> = Result<T, ParseEasingError>;

const UNKNOWN: ParseEasingError = ParseEasingError(
    "unknown easing: use in, out or in-out with sine, quad, cubic, quart, quint, expo, circ, back, elastic or bounce \
     (as in `easeOutBack` or `quad-in-out`); `linear`, `thereAndBack`, `easeOutPower(2.5)`, `easeOutBack(2)` or \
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
/// `in_out_quad`, `InOutQuad`, `quad-in-out`. Back, elastic and `easeInPower` take their parameters in brackets. The names that GSAP,
/// tween.js, Phaser, Motion and Bevy give these curves are read too: `power2.out`, `Quadratic.InOut`, `easeOut`.
///
/// Text is at most 32 KiB, numbers are within ±1,000,000, and `linear()` has at most 256 stops. Parsing `linear()`
/// needs the `std` feature: each distinct list of stops is kept for the life of the process, up to 32 MiB in all.
impl FromStr for Easing {
    type Err = ParseEasingError;

    fn from_str(text: &str) -> Parsed<Self> {
        require(text.len() <= MAX_TEXT, "an easing is at most 32 KiB long")?;
        let text = tokens::trim(text.trim_start_matches('\u{feff}'));
        let Some((written, rest)) = tokens::split_once(text, '(') else {
            // The browsers' own tests list this one spelling as a mistake.
            require(text != "easeIn", "`easeIn` is not CSS: write `ease-in`")?;
            return Name::new(text).curve().ok_or(UNKNOWN);
        };
        let arguments = rest.strip_suffix(')').ok_or(ParseEasingError("an easing with `(` must end with `)`"))?;
        require(tokens::trim(written) == written, "no space may come before an easing's `(`")?;
        match Name::new(written) {
            name if name.is("cubicbezier") => cubic_bezier(arguments),
            name if name.is("steps") || name.is("stepped") => steps(arguments),
            name if name.is("linear") => linear(arguments),
            name if name.is("bevyelastic") => numbers(arguments, "`bevyElastic()` takes one number: the frequency")
                .map(|[omega]| Easing::wobble(omega)),
            name => with_parameters(&name, arguments),
        }
    }
}

fn require(condition: bool, otherwise: &'static str) -> Parsed<()> {
    if condition { Ok(()) } else { Err(ParseEasingError(otherwise)) }
}

fn with_parameters(name: &Name, arguments: &str) -> Parsed<Easing> {
    if let Some(ends) = name.power() {
        let usage = "a power is one number, of 0.001 or more";
        let [power] = numbers(arguments, usage)?;
        return require(power >= MIN_POWER, usage).map(|()| Easing::power(ends, power));
    }
    let (family, ends, _) = name.penner().ok_or(UNKNOWN)?;
    let count = tokens::arguments(arguments).count();
    match family {
        "back" => numbers(arguments, "back takes one number: the overshoot").map(|[s]| Easing::back(ends, s)),
        "elastic" => {
            let ambiguous = "`elastic` with one number is an amplitude in GSAP and a frequency in Bevy: write `elastic.out(..)` or `bevyElastic(..)`";
            require(count > 1 || !name.is("elastic"), ambiguous)?;
            let usage = "elastic takes an amplitude of 1 or more, and then perhaps a period of 0.001 or more";
            let usual = if ends == Ends::InOut { penner::PERIOD_IN_OUT } else { penner::PERIOD };
            let [amplitude, period] =
                if count > 1 { numbers(arguments, usage)? } else { [number(arguments)? as f32, usual] };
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
    let (count, position) = tokens::split_once(arguments, ',').unwrap_or((arguments, "end"));
    let position = tokens::trim(position);
    // Bevy writes `JumpAt::Both`.
    let bevys = position.get(..8).filter(|path| path.eq_ignore_ascii_case("JumpAt::")).map(|_| &position[8..]);
    let is_it = |name: &str| name.strip_prefix("jump-").zip(bevys).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    let &(_, position) =
        css::POSITIONS.iter().find(|known| known.0.eq_ignore_ascii_case(position) || is_it(known.0)).ok_or(
            ParseEasingError("the position in `steps()` is start, end, jump-start, jump-end, jump-both or jump-none"),
        )?;
    let count: u32 = tokens::trim(count).parse().unwrap_or(0);
    require((1..=MAX_PARAMETER as u32).contains(&count), "`steps()` takes a whole number from 1 to 1,000,000")?;
    require(count > 1 || position != StepPosition::None, "`steps()` with jump-none needs two steps or more")?;
    Ok(Easing::steps(count, position))
}

fn linear(arguments: &str) -> Parsed<Easing> {
    require(tokens::split_once(arguments, ',').is_some(), "`linear()` takes two stops or more, with commas between")?;
    // A stop that gives no time holds NaN until its neighbours are known.
    let mut stops = [(f32::NAN, 0.0); MAX_STOPS];
    let mut count = 0;
    let mut latest = f32::NEG_INFINITY;
    for text in tokens::arguments(arguments) {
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
    for word in tokens::words(text) {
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
    require(tokens::arguments(arguments).count() == N, usage)?;
    let mut values = [0.0; N];
    for (value, text) in values.iter_mut().zip(tokens::arguments(arguments)) {
        *value = number(text)? as f32;
    }
    Ok(values)
}

/// Rust's grammar for numbers is CSS's, plus words such as `inf` and a point with no digit after it.
fn number(text: &str) -> Parsed<f64> {
    let text = tokens::trim(text);
    let is_css = text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains(".e") && !text.contains(".E");
    let value: Option<f64> = text.parse().ok().filter(|_| is_css);
    let value = value.ok_or(ParseEasingError("an easing's argument is not a plain number like `0.25`"))?;
    require(value.abs() <= f64::from(MAX_PARAMETER), "an easing's numbers are within ±1,000,000")?;
    Ok(value)
}

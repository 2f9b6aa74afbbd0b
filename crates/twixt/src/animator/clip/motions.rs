//! The words that give a property its motion.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::keys::read_keys;
use super::words::{choose, nearest};
use super::{Read, Value, Words};
use crate::animator::save::{AnyMotion, Curves, SavedTrack};
use crate::animator::typed::Aim;
use crate::value::count;
use crate::{Easing, Flipbook, Glide, Lerp, Pull, Shake, Span, Spin, Spline, Spring, Sprung};

#[rustfmt::skip]
pub const MOTIONS: [&str; 13] = [
    "to", "by", "to_at_speed", "spring_to", "keys", "spline", "spin", "shake", "punch", "pull", "set", "stepped", "flipbook",
];

/// Gives the track for a motion's word and that word's value, and the track's length.
pub type Reader<T> = fn(&str, &Value, &mut Words<'_>, &Curves) -> Read<(SavedTrack<T, ()>, Span)>;

pub fn easing(value: Option<&Value>, curves: &Curves) -> Read<Easing> {
    let Some(value) = value else { return Ok(Easing::Linear) };
    if let Value::List(points) = value {
        let points: Vec<String> =
            points.iter().take(5).map(|it| Ok(it.read::<f32>()?.to_string())).collect::<Read<_>>()?;
        return alloc::format!("cubic-bezier({})", points.join(",")).parse().map_err(|cause| value.flaw(cause));
    }
    let (name, custom) = (value.text()?, choose(value.text()?, curves.iter().copied(), "curve"));
    custom.map(Easing::Custom).or_else(|_| name.parse()).map_err(|cause| {
        if name.contains('(') {
            return value.flaw(cause);
        }
        let named: Vec<String> = Easing::NAMED.iter().map(Easing::to_string).collect();
        let short = named.iter().map(|name| name.trim_start_matches("ease"));
        let known = named.iter().map(String::as_str).chain(short).chain(curves.iter().map(|curve| curve.0));
        value.flaw(format_args!("{cause}; {}", nearest(name, known)))
    })
}

fn time(words: &mut Words<'_>) -> Read<Span> {
    words.need("time")?.length()
}

/// One for each of a value's numbers.
pub fn numbers(value: &Value, count: usize, is_f64: bool) -> Read<Vec<f64>> {
    let number = |item: &Value| if is_f64 { item.read() } else { item.read::<f32>().map(f64::from) };
    let numbers: Vec<f64> = value.items().iter().map(number).collect::<Read<_>>()?;
    if numbers.len() == count {
        Ok(numbers)
    } else {
        Err(value.flaw(format_args!("this property takes {count} numbers here")))
    }
}

pub fn read_stepped<T: DeserializeOwned>(
    word: &str,
    value: &Value,
    words: &mut Words<'_>,
    _: &Curves,
) -> Read<(SavedTrack<T, ()>, Span)> {
    let (motion, length) = match word {
        "set" => (AnyMotion::Set(value.read()?), Span::ZERO),
        "stepped" => (AnyMotion::Stepped(value.read()?), words.need("each")?.length()? * value.list()?.len() as i64),
        "flipbook" => {
            let frame = |frame: &Value| match frame.list() {
                Ok([value, time]) => Ok((value.read()?, time.length()?)),
                _ => Err(frame.flaw("a frame is `[value, time]`")),
            };
            let book = Flipbook::new(value.list()?.iter().map(frame).collect::<Read<Vec<_>>>()?);
            let length = book.length();
            (AnyMotion::Flipbook(book), length)
        }
        _ => {
            let takes = "`set`, `stepped` or `flipbook`";
            return Err(value.flaw(format_args!("this property does not blend, so it takes {takes} and not `{word}`")));
        }
    };
    Ok((SavedTrack::unbegun(motion, None, Aim::Fixed), length))
}

pub fn read_blended<T: Lerp + DeserializeOwned>(
    word: &str,
    value: &Value,
    words: &mut Words<'_>,
    curves: &Curves,
) -> Read<(SavedTrack<T, ()>, Span)> {
    let is_additive = word == "by" && words.flag("additive")?;
    if count::<T>() == 0 && (is_additive || matches!(word, "to_at_speed" | "spline" | "shake" | "punch" | "pull")) {
        return Err(value.flaw("this motion needs a property that is made of numbers"));
    }
    let is_eased = matches!(word, "to" | "from" | "by" | "to_at_speed" | "spline" | "spin");
    let ease = easing(is_eased.then(|| words.take("ease")).flatten(), curves)?;
    let (mut from, mut aim) = (None, Aim::Fixed);
    let (motion, length) = match word {
        "by" if is_additive => (AnyMotion::Additive { change: value.read_change()?, ease, banked: 0.0 }, time(words)?),
        "to" | "by" | "to_at_speed" => {
            from = if word == "to" { words.read("from")? } else { None };
            aim = match word {
                "by" => Aim::Relative,
                "to_at_speed" => Aim::AtSpeed(words.need("speed")?.rate()?),
                _ if from.is_some() && words.flag("prefill")? => Aim::Prefill,
                _ => Aim::Fixed,
            };
            (
                AnyMotion::Glide(Glide::new(if word == "by" { value.read_change()? } else { value.read()? }, ease)),
                if word == "to_at_speed" { Span::ZERO } else { time(words)? },
            )
        }
        "from" => {
            (from, aim) = (Some(value.read()?), Aim::From);
            (AnyMotion::Glide(Glide::new(value.read()?, ease)), time(words)?)
        }
        "spring_to" => {
            let spring = words.read::<Spring>("spring")?.unwrap_or_default();
            let mut sprung = Sprung::new(value.read()?, spring);
            if let Some(velocity) = words.take("velocity") {
                let velocity = numbers(velocity, count::<T>(), false)?;
                sprung.set_velocity(|index| velocity[index]);
            }
            (AnyMotion::Spring(sprung), spring.settle_time())
        }
        "pull" => {
            let spring = words.read::<Spring>("spring")?.unwrap_or_default();
            (AnyMotion::Pull(Pull::new(value.read_change()?, spring)), spring.settle_time())
        }
        "keys" => read_keys(value, words, curves)?,
        "spline" => {
            let kind = if words.flag("closed")? { AnyMotion::ClosedSpline } else { AnyMotion::Spline };
            (kind(Spline { points: value.read()?, ease }), time(words)?)
        }
        "spin" if T::WHOLE_TURN == 0.0 => return Err(value.flaw("this property is not a rotation")),
        "spin" => {
            let is_f64 = size_of::<T>() == 8 * T::COMPONENTS || size_of::<T>() > 16;
            let turn = numbers(value, count::<T>(), is_f64)?;
            let mut spin = Spin::of_numbers::<T>([0, 1, 2].map(|index| turn.get(index).copied().unwrap_or(0.0)));
            spin.ease = ease;
            (AnyMotion::Spin(spin), time(words)?)
        }
        "shake" | "punch" => {
            let kind = if words.flag("steady")? { AnyMotion::SteadyShake } else { AnyMotion::Shake };
            let (seed, frequency) =
                (words.read("seed")?.unwrap_or(0), words.take("frequency").map(Value::rate).transpose()?);
            (kind(Shake { strength: value.read_change()?, punch: word == "punch", seed, frequency }), time(words)?)
        }
        _ => return read_stepped(word, value, words, curves),
    };
    Ok((SavedTrack::unbegun(motion, from, aim), length))
}

//! A clip's keyframes.

use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::motions::{easing, numbers};
use super::{Read, Value, Words};
use crate::animator::save::{AnyMotion, Curves};
use crate::value::count;
use crate::{Keyframe, Lerp, SlopedKeys, Span};

/// A key as it was written: a list or a map.
struct Written<'a> {
    at: &'a Value,
    value: &'a Value,
    ease: Option<&'a Value>,
    slopes: Option<[&'a Value; 2]>,
}

fn written(key: &Value) -> Read<Written<'_>> {
    let (at, value, ease, slopes) = match key.list() {
        Ok([at, value]) => (at, value, None, None),
        Ok([at, value, ease]) => (at, value, Some(ease), None),
        Ok([at, value, into, out]) => (at, value, None, Some([into, out])),
        Ok(_) => {
            return Err(key.flaw("a keyframe is `[time, value]`, `[time, value, easing]` or `[time, value, in, out]`"));
        }
        Err(_) => {
            let mut words = Words::new(key, &["at", "value", "ease", "in", "out"], "word")?;
            let (at, value, into) = (words.need("at")?, words.need("value")?, words.take("in"));
            let slopes = into.map(|into| words.need("out").map(|out| [into, out])).transpose()?;
            let ease = slopes.is_none().then(|| words.take("ease")).flatten();
            words.finish(if slopes.is_some() { "in" } else { "value" })?;
            (at, value, ease, slopes)
        }
    };
    Ok(Written { at, value, ease, slopes })
}

/// The share of the whole time that `"50%"` stands for, or CSS's `from` and `to`.
fn share(at: &Value) -> Option<Read<f64>> {
    let text = at.text().ok()?;
    let percent = match text.strip_suffix('%') {
        Some(number) => number.trim().parse().ok(),
        None => Some([("from", 0.0), ("to", 100.0)].into_iter().find(|end| end.0.eq_ignore_ascii_case(text))?.1),
    };
    let percent = percent.filter(|percent: &f64| (0.0..=100.0).contains(percent));
    Some(percent.map(|percent| percent / 100.0).ok_or_else(|| at.flaw("a key's percentage is a number from 0 to 100")))
}

pub fn read_keys<T: Lerp + DeserializeOwned>(
    list: &Value,
    words: &mut Words<'_>,
    curves: &Curves,
) -> Read<(AnyMotion<T>, Span)> {
    let written: Vec<Written<'_>> = list.list()?.iter().map(written).collect::<Read<_>>()?;
    let has_shares = written.iter().any(|key| share(key.at).is_some());
    let whole = if has_shares { words.need("time")?.length()? } else { Span::ZERO };
    let part = |share: f64| Span(libm::round(whole.0 as f64 * share) as i64).min(whole);
    let timed = written.iter().map(|key| Ok((share(key.at).map_or_else(|| key.at.length(), |it| it.map(part))?, key)));
    let mut keys: Vec<(Span, &Written<'_>)> = timed.collect::<Read<_>>()?;
    keys.sort_by_key(|key| key.0);
    let length = keys.last().map_or(whole, |last| last.0.max(whole));
    if written.iter().all(|key| key.slopes.is_none()) {
        let eased =
            keys.iter().map(|&(at, key)| Ok(Keyframe::new(at, key.value.read()?).ease(easing(key.ease, curves)?)));
        return Ok((AnyMotion::Keys(eased.collect::<Read<_>>()?), length));
    } else if count::<T>() == 0 {
        return Err(list.flaw("slopes need a property that is made of numbers"));
    }
    let sloped = keys.iter().map(|&(at, key)| {
        let sides = key.slopes.ok_or_else(|| key.at.flaw("this key needs slopes, as the others have them"))?;
        let [into, out] = sides.map(|side| numbers(side, count::<T>(), true));
        Ok((at, key.value.read()?, into?.into_iter().zip(out?).map(Into::into).collect()))
    });
    Ok((AnyMotion::SlopedKeys(SlopedKeys::new(sloped.collect::<Read<_>>()?).0), length))
}

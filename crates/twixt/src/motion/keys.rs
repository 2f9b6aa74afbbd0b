use super::{Momentum, Sample, Tween};
use crate::easing::Curve;
use crate::time::{Position, Turn};
use crate::value::{blend, mended};
use crate::{Easing, Lerp, Span};

/// A value to reach at a time, and the easing of the way to it.
///
/// `(time, value)` and `(time, value, easing)` convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Keyframe<T> {
    pub(crate) at: Span,
    value: T,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl<T> Keyframe<T> {
    /// Reaches `value` at the time `at`, counted from the start of the pass.
    #[must_use]
    pub const fn new(at: Span, value: T) -> Self {
        Self { at, value, ease: Easing::Linear }
    }

    /// Eases the way from the key before to this one.
    #[must_use]
    pub const fn ease(mut self, easing: Easing) -> Self {
        self.ease = easing;
        self
    }
}

impl<T> From<(Span, T)> for Keyframe<T> {
    fn from((at, value): (Span, T)) -> Self {
        Self::new(at, value)
    }
}

impl<T> From<(Span, T, Easing)> for Keyframe<T> {
    fn from((at, value, ease): (Span, T, Easing)) -> Self {
        Self { at, value, ease }
    }
}

/// The motion through [`Keyframe`]s, which `S` holds: an array, a slice or a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Keys<S>(pub(crate) List<S>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct List<S> {
    pub keys: S,
    /// They are known to be in order, and so can be searched quickly.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_sorted: bool,
}

impl<S: PartialEq> PartialEq for List<S> {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl<S> Keys<S> {
    pub(crate) fn new<T>(keys: S) -> Self
    where
        S: AsRef<[Keyframe<T>]>,
    {
        let is_sorted = keys.as_ref().is_sorted_by_key(|key| key.at);
        Self(List { keys, is_sorted })
    }

    /// The last key up to `time` and the first after it. Those at one time keep the order written.
    fn around<T>(&self, time: i64) -> [Option<&Keyframe<T>>; 2]
    where
        S: AsRef<[Keyframe<T>]>,
    {
        let (keys, is_passed) = (self.0.keys.as_ref(), |key: &Keyframe<T>| key.at.0 <= time);
        if self.0.is_sorted {
            let (passed, ahead) = keys.split_at(keys.partition_point(is_passed));
            return [passed.last(), ahead.first()];
        }
        let [passed, ahead] = [true, false].map(|side| keys.iter().filter(move |key| is_passed(key) == side));
        [passed.max_by_key(|key| key.at), ahead.min_by_key(|key| key.at)]
    }

    pub(crate) fn length<T>(&self) -> Span
    where
        S: AsRef<[Keyframe<T>]>,
    {
        self.0.keys.as_ref().iter().map(|key| key.at).max().unwrap_or_default()
    }
}

impl<T: Lerp, S: AsRef<[Keyframe<T>]>> Sample<T> for Keys<S> {
    fn sample(&self, from: &T, at: Position) -> T {
        let time = at.retraced();
        let [last, next] = self.around(time);
        let (since, from) = last.map_or((0, from), |key| (key.at.length(), &key.value));
        let Some(next) = next else { return from.clone() };
        let length = (next.at.length() - since).max(0);
        let at_segment = Position { time: (time - since).clamp(0, length), length, turn: Turn::Repeat, ..at };
        let at_segment = match at.turn {
            Turn::PingPong => at_segment.mirrored(),
            Turn::Yoyo if at.is_end() => at,
            _ => at_segment,
        };
        blend(from, &next.value, at_segment.weight(|t| next.ease.weight(t)))
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        super::items::<Keyframe<T>>(&mut self.0.keys).for_each(|key| shift(&mut key.value));
    }

    fn mend(&self, from: &T) -> Option<T> {
        mended(from, from).and_then(|_| mended(from, &self.around(i64::MIN)[1]?.value))
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::sampled(self, from, at)
    }
}

impl<T: Lerp, S: AsRef<[Keyframe<T>]>> Tween<T, Keys<S>> {
    /// Goes from `from` through `keys`, in any order.
    ///
    /// ```
    /// use twixt::{Easing, Keyframe, Tween, millis};
    ///
    /// let keys = [Keyframe::new(millis(100), 8.0), Keyframe::new(millis(300), 0.0).ease(Easing::InQuad)];
    /// assert_eq!(Tween::keys(0.0, keys).update(millis(200)), 6.0);
    /// ```
    #[must_use]
    pub fn keys(from: T, keys: S) -> Self {
        let keys = Keys::new(keys);
        let length = keys.length();
        Self::with_motion(from, keys, length)
    }
}

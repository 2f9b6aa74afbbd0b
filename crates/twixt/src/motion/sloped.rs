use alloc::vec::Vec;

use super::{Keyframe, Keys, Momentum, Sample};
use crate::time::Position;
use crate::value::{count, displace, gap, mended};
use crate::{Lerp, Span};

/// The motion through keys that have slopes: a cubic Hermite curve, as in Godot and glTF.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct SlopedKeys<T>(Vec<SlopedKey<T>>);

/// A time, a value, and for each of its numbers the units a second at which it arrives and leaves.
pub type SlopedKey<T> = (Span, T, Vec<[f64; 2]>);

impl<T> SlopedKeys<T> {
    /// Also gives its length.
    pub(crate) fn new(mut keys: Vec<SlopedKey<T>>) -> (Self, Span) {
        keys.sort_by_key(|key| key.0);
        let length = keys.last().map_or(Span::ZERO, |last| last.0);
        (Self(keys), length)
    }
}

impl<T: Lerp> Sample<T> for SlopedKeys<T> {
    fn sample(&self, from: &T, at: Position) -> T {
        let (passed, ahead) = self.0.split_at(self.0.partition_point(|key| key.0.0 <= at.retraced()));
        let (since, from, leaving) = passed.last().map_or((0, from, &[][..]), |key| (key.0.length(), &key.1, &key.2));
        let Some((until, to, arriving)) = ahead.first().filter(|next| next.0.0 > since) else { return from.clone() };
        let t = (at.retraced() - since) as f64 / (until.0 - since) as f64;
        let bend = t * (1.0 - t) * Span(until.0 - since).as_secs_f64();
        displace(from.clone(), |index| {
            let slope = |of: &[[f64; 2]], side: usize| of.get(index).map(|it| it[side]).filter(|it| it.is_finite());
            let [out, into] = [slope(leaving, 1), slope(arriving, 0)].map(Option::unwrap_or_default);
            gap(from, to, index) * t * t * (3.0 - 2.0 * t) + bend * (out * (1.0 - t) - into * t)
        })
    }

    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T)) {
        self.0.iter_mut().for_each(|key| shift(&mut key.1));
    }

    fn mend(&self, from: &T) -> Option<T> {
        mended(from, &self.0.first()?.1)
    }

    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::sampled(self, from, at)
    }
}

/// One key for [`keys`](crate::Prop::keys): what converts to a [`Keyframe`], or `(time, value, slope in, slope out)`.
///
/// `Kind` only tells the two apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key of `{T}`",
    note = "a key is `(time, value)`, `(time, value, easing)` or `(time, value, slope in, slope out)`"
)]
pub trait IntoKey<T, Kind>: Sized {
    /// What a list of these makes.
    type Motion;

    /// The motion and its length.
    #[doc(hidden)]
    fn join(keys: impl Iterator<Item = Self>) -> (Self::Motion, Span);
}

impl<T, K: Into<Keyframe<T>>> IntoKey<T, ()> for K {
    type Motion = Keys<Vec<Keyframe<T>>>;

    fn join(keys: impl Iterator<Item = Self>) -> (Self::Motion, Span) {
        let mut keys: Vec<Keyframe<T>> = keys.map(Into::into).collect();
        keys.sort_by_key(|key| key.at);
        let length = keys.last().map_or(Span::ZERO, |last| last.at);
        (Keys::new(keys), length)
    }
}

impl<T: Lerp, V: Lerp> IntoKey<T, [V; 2]> for (Span, T, V, V) {
    type Motion = SlopedKeys<T>;

    fn join(keys: impl Iterator<Item = Self>) -> (Self::Motion, Span) {
        const {
            let fits = V::OFFSETS == 0 && V::COMPONENTS == count::<T>() && V::COMPONENTS > 0;
            assert!(fits, "a slope has one plain number for each of the value's: three for a quaternion");
        }
        let slopes = |sides: [V; 2]| {
            (0..V::COMPONENTS).map(|index| sides.each_ref().map(|side| V::component(side, index))).collect()
        };
        SlopedKeys::new(keys.map(|(at, value, into, out)| (at, value, slopes([into, out]))).collect())
    }
}

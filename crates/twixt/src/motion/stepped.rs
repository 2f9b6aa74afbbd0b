use super::{Sample, Tween};
use crate::Span;
use crate::time::{Position, Turn};

/// The motion that shows values in turn without blending. `S` holds them: an array, a slice or a `Vec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Stepped<S>(pub(crate) S);

impl<T: Clone, S: AsRef<[T]>> Sample<T> for Stepped<S> {
    #[cfg(feature = "alloc")]
    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        super::items(&mut self.0).for_each(shift);
    }

    #[cfg(feature = "host")]
    fn map_values(&mut self, map: &mut dyn FnMut(&mut T)) -> bool
    where
        Self: 'static,
        T: 'static,
    {
        super::items(&mut self.0).for_each(map);
        true
    }

    fn sample(&self, from: &T, at: Position) -> T {
        // With no time to retrace, a pass that goes back can only be a jump to the start.
        if at.length == 0 && at.pass % 2 == 1 && at.turn != Turn::Repeat {
            return from.clone();
        }
        let values = self.0.as_ref();
        usize::try_from(self.stamp(at))
            .ok()
            .and_then(|index| values.get(index))
            .or(values.last())
            .unwrap_or(from)
            .clone()
    }

    /// The index of its value, or one past them all.
    fn stamp(&self, at: Position) -> u64 {
        let each = at.length.checked_div(self.0.as_ref().len() as i64);
        each.and_then(|each| at.retraced().checked_div(each)).map_or(u64::MAX, |index| index as u64)
    }
}

impl<T: Clone, S: AsRef<[T]>> Tween<T, Stepped<S>> {
    /// Shows each of `values` for `each`: sprite frames, a `bool`, an enum. `from` shows during a delay.
    ///
    /// ```
    /// use twixt::{Tween, millis};
    ///
    /// let mut walk = Tween::stepped("idle", ["left", "mid", "right", "mid"], millis(100)).forever();
    /// assert_eq!(walk.update(millis(650)), "right");
    /// ```
    #[must_use]
    pub fn stepped(from: T, values: S, each: Span) -> Self {
        let length = each * values.as_ref().len() as i64;
        Self::with_motion(from, Stepped(values), length)
    }
}

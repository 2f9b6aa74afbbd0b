use core::ops::Range;

use super::Sample;
use crate::time::{Position, millis};
use crate::value::{count, gap};
use crate::{Lerp, Span};

/// How many of a value's numbers a spring keeps track of. The rest start from rest.
const MOST: usize = 16;

/// What a spring takes over from the motion that it replaces: two lists, with a place for each of a value's numbers.
///
/// For a value with no components, a place comes before those. It holds the share of the way left that is covered in a
/// second, which is all that can be kept of a value with no numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Momentum {
    /// Units a second.
    pub velocity: [f32; MOST],
    /// What rounding took off the value. Without it, an integer that gets a new spring every frame would stall.
    #[cfg_attr(feature = "serde", serde(with = "stored_slack"))]
    pub slack: [f32; MOST],
}

impl Momentum {
    pub const NONE: Self = Self { velocity: [0.0; MOST], slack: [0.0; MOST] };

    /// The places of a `T`'s numbers.
    #[inline(always)]
    pub const fn places<T: Lerp>() -> Range<usize> {
        match (T::COMPONENTS, count::<T>()) {
            (0, count) if T::IS_MEASURED && count < MOST => 1..1 + count,
            (0, _) => 1..1,
            (_, count) => 0..if count < MOST { count } else { MOST },
        }
    }

    /// The velocity and the slack of one of a `T`'s numbers.
    #[inline(always)]
    pub fn of<T: Lerp>(&self, index: usize) -> (f64, f64) {
        Self::places::<T>()
            .nth(index)
            .map_or((0.0, 0.0), |place| (self.velocity[place].into(), self.slack[place].into()))
    }

    #[inline(always)]
    pub fn is_none<T: Lerp>(&self) -> bool {
        (0..Self::places::<T>().end).all(|place| self.velocity[place] == 0.0 && self.slack[place] == 0.0)
    }

    /// With `velocity(index)` for each of a `T`'s numbers.
    pub fn new<T: Lerp>(velocity: impl Fn(usize) -> f64) -> Self {
        let mut momentum = Self::NONE;
        Self::places::<T>().enumerate().for_each(|(index, place)| momentum.velocity[place] = velocity(index) as f32);
        momentum
    }

    /// The rate of `change(earlier, later, index)` over a few milliseconds around `at`.
    pub fn around<T: Lerp>(at: Position, change: impl Fn(Position, Position, usize) -> f64) -> Self {
        let reach = millis(2).0.min(at.length / 64);
        let (earlier, later) = (at.shifted(-reach), at.shifted(reach));
        if at.is_end() || earlier == later {
            return Self::NONE;
        }
        Self::new::<T>(|index| change(earlier, later, index) / Span(later.time - earlier.time).as_secs_f64())
    }

    /// That of any motion, from two samples.
    pub fn sampled<T: Lerp>(motion: &impl Sample<T>, from: &T, at: Position) -> Self {
        Self::around::<T>(at, |earlier, later, index| {
            gap(&motion.sample(from, earlier), &motion.sample(from, later), index)
        })
    }

    /// Drops that of the components which another tween holds, and so are not `read` as they were `written`.
    pub fn halt_parts<T: Lerp>(&mut self, written: &T, read: &T) {
        for place in (0..T::COMPONENTS.min(MOST)).filter(|&place| T::difference(written, read, place) != 0.0) {
            (self.velocity[place], self.slack[place]) = (0.0, 0.0);
        }
    }

    /// As taken over from another motion, and not given by the game. Files have no room for a flag, so the sign of a
    /// zero says so.
    pub fn inherited(mut self) -> Self {
        self.slack[0] = if self.slack[0] == 0.0 { -0.0 } else { self.slack[0] };
        self
    }

    pub const fn is_inherited(&self) -> bool {
        self.slack[0].to_bits() != 0
    }

    /// With its velocity multiplied, and none where that is not finite.
    #[inline]
    pub fn scaled(mut self, factor: f32) -> Self {
        for speed in &mut self.velocity {
            *speed = if (*speed * factor).is_finite() { *speed * factor } else { 0.0 };
        }
        self
    }
}

/// A file has four numbers, unless the fourth is `MORE`: then the real one and all the others follow. A plain `Tween`
/// in a binary format has no version or length by which to tell.
#[cfg(feature = "serde")]
mod stored_slack {
    use core::fmt::{self, Formatter};

    use serde::de::{Error, SeqAccess, Visitor};
    use serde::ser::SerializeTuple;
    use serde::{Deserializer, Serializer};

    use super::MOST;

    const MORE: f32 = 1e38;

    pub fn serialize<S: Serializer>(slack: &[f32; MOST], serializer: S) -> Result<S::Ok, S::Error> {
        let is_short = slack[3] != MORE && slack[4..].iter().all(|&number| number == 0.0);
        let rest: [&[f32]; 2] = if is_short { [&slack[3..4], &[]] } else { [&[MORE], &slack[3..]] };
        let mut tuple = serializer.serialize_tuple(if is_short { 4 } else { MOST + 1 })?;
        [&slack[..3], rest[0], rest[1]].into_iter().flatten().try_for_each(|number| tuple.serialize_element(number))?;
        tuple.end()
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; MOST], D::Error> {
        struct Slack;

        impl<'de> Visitor<'de> for Slack {
            type Value = [f32; MOST];

            fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.write_str("a spring's slack")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Self::Value, A::Error> {
                let mut read = |places: &mut [f32]| {
                    places.iter_mut().try_for_each(|place| {
                        *place =
                            numbers.next_element()?.ok_or_else(|| A::Error::custom("a spring's slack is cut short"))?;
                        Ok(())
                    })
                };
                let mut slack = [0.0; MOST];
                read(&mut slack[..4])?;
                if slack[3] == MORE {
                    read(&mut slack[3..])?;
                }
                Ok(slack)
            }
        }

        deserializer.deserialize_tuple(MOST + 1, Slack)
    }
}

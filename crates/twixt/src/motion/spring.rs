use core::f64::consts::TAU;

use super::swing::Swing;
use crate::{Span, millis, secs};

const DURATIONS: [Span; 2] = [millis(1), millis(3_600_000)];

/// How a spring feels: how quickly it moves, and how much it bounces.
///
/// Springs are solved exactly, so they never explode and do not depend on the frame rate. Each lands on its goal after
/// [`settle_time`](Spring::settle_time), by when less than 1/10,000 of the way is left.
///
/// In a text file it has a `duration` and perhaps a `bounce`, or a `stiffness`, a `damping` and perhaps a `mass`.
///
/// ```
/// use twixt::{Spring, Tween, millis};
///
/// let mut camera = Tween::spring(0.0, 100.0, Spring::new(millis(400), 0.2));
/// camera.update(millis(100));
/// camera.retarget(-50.0); // no jump, in value or in velocity
/// assert_eq!(camera.update(millis(2000)), -50.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "stored::Read"))]
pub struct Spring {
    duration: Span,
    bounce: f32,
}

/// Half a second, with no bounce.
impl Default for Spring {
    fn default() -> Self {
        Self::new(millis(500), 0.0)
    }
}

impl Spring {
    /// A spring that seems to take `duration`, which is the period of its swing without damping.
    ///
    /// A `bounce` of 0 arrives as fast as is possible without overshoot, toward 1 swings for longer, and toward -1 is
    /// sluggish. `duration` is clamped to between 1 ms and an hour, and `bounce` to ±0.999, with NaN as 0.
    #[must_use]
    pub const fn new(duration: Span, bounce: f32) -> Self {
        let [shortest, longest] = DURATIONS;
        let duration = if duration.0 < shortest.0 { shortest } else { duration };
        let duration = if duration.0 > longest.0 { longest } else { duration };
        Self { duration, bounce: if bounce.is_nan() { 0.0 } else { bounce.clamp(-0.999, 0.999) } }
    }

    /// A spring from its physical constants, converted for [`Spring::new`] and clamped by it.
    #[must_use]
    pub fn physical(stiffness: f32, damping: f32, mass: f32) -> Self {
        let (duration, bounce) = feel(stiffness, damping, mass);
        Self::new(duration, bounce)
    }

    /// When it lands on its goal, whatever the distance: the length of a tween that uses it.
    #[must_use]
    #[inline]
    pub fn settle_time(&self) -> Span {
        // What is left of the way is at most (1 + u) / e^u after u time constants. This u makes that 1/10,000.
        const TIME_CONSTANTS: f64 = 11.76;
        let (frequency, ratio) = self.constants();
        let decay = frequency * if ratio > 1.0 { 1.0 / (ratio + libm::sqrt(ratio * ratio - 1.0)) } else { ratio };
        let exact = 1000.0 * TIME_CONSTANTS / decay;
        millis(exact as i64 + i64::from((exact as i64 as f64) < exact))
    }

    /// The undamped angular frequency, and the damping ratio.
    #[inline]
    pub(super) fn constants(&self) -> (f64, f64) {
        let bounce = f64::from(self.bounce);
        (TAU / self.duration.as_secs_f64(), if bounce < 0.0 { 1.0 / (1.0 + bounce) } else { 1.0 - bounce })
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn swing(&self) -> Swing {
        let (frequency, ratio) = self.constants();
        Swing::new(frequency, ratio)
    }

    /// The offset from the goal after `time` flicks: of a spring let go one unit away, and of one struck at the goal
    /// to a unit of speed. Every other start is a sum of these two.
    pub(super) fn response(&self, time: i64) -> (f64, f64) {
        let (frequency, ratio) = self.constants();
        let (gone, drift) = Swing::new(frequency, ratio).moment(time as f64).response();
        (1.0 - f64::from(gone), f64::from(drift) / (frequency * ratio))
    }
}

/// The duration and the bounce that physical constants come to.
fn feel(stiffness: f32, damping: f32, mass: f32) -> (Span, f32) {
    let [stiffness, damping, mass] = [stiffness, damping, mass].map(|constant| f64::from(constant).max(0.0));
    let ratio = damping / (2.0 * libm::sqrt(stiffness * mass));
    let bounce = if ratio > 1.0 { 1.0 / ratio - 1.0 } else { 1.0 - ratio };
    (secs(TAU * libm::sqrt(mass / stiffness)), bounce as f32)
}

/// A spring as it is written in a file.
#[cfg(feature = "serde")]
mod stored {
    use alloc::string::String;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer};

    use super::{DURATIONS, Span, Spring, feel};

    #[derive(Deserialize)]
    #[serde(rename = "Spring", deny_unknown_fields)]
    struct Packed {
        duration: Span,
        #[serde(default)]
        bounce: f32,
    }

    #[derive(Default, Deserialize)]
    #[serde(rename = "Spring", default, deny_unknown_fields)]
    struct Written {
        duration: Given<Span>,
        bounce: Given<f32>,
        stiffness: Given<f32>,
        damping: Given<f32>,
        mass: Given<f32>,
        #[serde(rename = "comment")]
        _comment: Given<String>,
        #[serde(rename = "$schema")]
        _schema: Given<String>,
    }

    /// Unlike an `Option`, it needs no `Some` in RON.
    #[derive(Default)]
    struct Given<T>(Option<T>);

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            T::deserialize(deserializer).map(|value| Self(Some(value)))
        }
    }

    /// A `duration` and perhaps a `bounce`; or in text, a `stiffness`, a `damping` and perhaps a `mass`.
    #[derive(Debug)]
    pub struct Read(Spring);

    impl From<Read> for Spring {
        fn from(read: Read) -> Self {
            read.0
        }
    }

    /// `Spring::new` would clamp these, which in a file would hide a slip.
    fn checked<E: Error>((duration, bounce): (Span, f32)) -> Result<Read, E> {
        if !(DURATIONS[0]..=DURATIONS[1]).contains(&duration) {
            Err(E::custom(format_args!("a spring's duration is from 1 ms to 1 h, and not {duration}")))
        } else if !(-1.0..=1.0).contains(&bounce) {
            Err(E::custom(format_args!("a bounce is from -1 to 1, and not {bounce}")))
        } else {
            Ok(Read(Spring::new(duration, bounce)))
        }
    }

    impl<'de> Deserialize<'de> for Read {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if !deserializer.is_human_readable() {
                return Packed::deserialize(deserializer).and_then(|spring| checked((spring.duration, spring.bounce)));
            }
            let Written { duration, bounce, stiffness, damping, mass, .. } = Written::deserialize(deserializer)?;
            let is_in_range =
                |(duration, bounce)| (DURATIONS[0]..=DURATIONS[1]).contains(&duration) && bounce >= -0.999;
            match (duration.0, bounce.0, stiffness.0, damping.0, mass.0) {
                (Some(duration), bounce, None, None, None) => checked((duration, bounce.unwrap_or(0.0))),
                (None, None, Some(stiffness), Some(damping), mass) => match mass.unwrap_or(1.0) {
                    mass if stiffness > 0.0
                        && damping >= 0.0
                        && mass > 0.0
                        && is_in_range(feel(stiffness, damping, mass)) =>
                    {
                        Ok(Self(Spring::physical(stiffness, damping, mass)))
                    }
                    mass => Err(D::Error::custom(format_args!(
                        "a spring cannot have stiffness {stiffness}, damping {damping} and mass {mass}: stiffness and \
                         mass are above 0 and give a period from 1 ms to 1 h, and damping is from 0 to 1,000 times critical"
                    ))),
                },
                _ => Err(D::Error::custom(
                    "a spring has either `duration` and perhaps `bounce`, or `stiffness`, `damping` and perhaps `mass`",
                )),
            }
        }
    }
}

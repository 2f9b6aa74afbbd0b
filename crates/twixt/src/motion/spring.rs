use core::f64::consts::TAU;

use super::swing::Swing;
use crate::{Span, millis, secs};

/// How a spring feels: how quickly it moves, and how much it bounces.
///
/// Springs are solved exactly, so they never explode and do not depend on the frame rate. Each lands on its goal after
/// [`settle_time`](Spring::settle_time), by when less than 1/10,000 of the way is left.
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Unchecked"))]
pub struct Spring {
    duration: Span,
    bounce: f32,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Spring", deny_unknown_fields)]
struct Unchecked {
    duration: Span,
    #[serde(default)]
    bounce: f32,
}

#[cfg(feature = "serde")]
impl From<Unchecked> for Spring {
    fn from(spring: Unchecked) -> Self {
        Self::new(spring.duration, spring.bounce)
    }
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
        let (shortest, longest) = (millis(1), millis(3_600_000));
        let duration = if duration.0 < shortest.0 { shortest } else { duration };
        let duration = if duration.0 > longest.0 { longest } else { duration };
        Self { duration, bounce: if bounce.is_nan() { 0.0 } else { bounce.clamp(-0.999, 0.999) } }
    }

    /// A spring from its physical constants, converted for [`Spring::new`] and clamped by it.
    #[must_use]
    pub fn physical(stiffness: f32, damping: f32, mass: f32) -> Self {
        let [stiffness, damping, mass] = [stiffness, damping, mass].map(|constant| f64::from(constant).max(0.0));
        let ratio = damping / (2.0 * libm::sqrt(stiffness * mass));
        let bounce = if ratio > 1.0 { 1.0 / ratio - 1.0 } else { 1.0 - ratio };
        Self::new(secs(TAU * libm::sqrt(mass / stiffness)), bounce as f32)
    }

    /// When it lands on its goal, whatever the distance: the length of a tween that uses it.
    #[must_use]
    pub fn settle_time(&self) -> Span {
        // What is left of the way is at most (1 + u) / e^u after u time constants. This u makes that 1/10,000.
        const TIME_CONSTANTS: f64 = 11.76;
        let (frequency, ratio) = self.constants();
        let decay = frequency * if ratio > 1.0 { 1.0 / (ratio + libm::sqrt(ratio * ratio - 1.0)) } else { ratio };
        millis(libm::ceil(1000.0 * TIME_CONSTANTS / decay) as i64)
    }

    /// The undamped angular frequency, and the damping ratio.
    pub(super) fn constants(&self) -> (f64, f64) {
        let bounce = f64::from(self.bounce);
        (TAU / self.duration.as_secs_f64(), if bounce < 0.0 { 1.0 / (1.0 + bounce) } else { 1.0 - bounce })
    }

    pub(crate) fn swing(&self) -> Swing {
        let (frequency, ratio) = self.constants();
        Swing { decay: frequency * ratio, beat: frequency * libm::sqrt((1.0 - ratio * ratio).abs()) }
    }

    /// Whether it is damped more than it takes to keep it from swinging.
    pub(crate) fn creeps(&self) -> bool {
        self.constants().1 > 1.0
    }

    /// [`Swing::response`], after `time` flicks.
    pub(super) fn response(&self, time: i64) -> (f64, f64) {
        self.swing().response(Span(time).as_secs_f64(), self.creeps())
    }
}

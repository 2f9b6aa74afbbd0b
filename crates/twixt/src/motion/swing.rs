//! The closed form of a spring. It has no branches and calls no library, so one formula serves scalar and vector code.

use core::f64::consts::{LOG2_E, TAU};

use crate::Span;
use crate::easing::math::{exp2_less_one, sin_quarter, sin_turns};

/// Adding this rounds a number below 2^51 to a whole one.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// A spring's rates, for each flick.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    /// Turns. A spring that is too damped to swing has a second, faster decay instead, which is a negative power of 2.
    beat: f64,
    /// The power of 2 by which it dies away.
    fade: f32,
    /// How fast it decays, over how fast it swings.
    lean: f32,
}

/// How far a spring's decay and swing have come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub fade: f32,
    /// Within half a turn of zero. If `lean` is negative, it is the second decay.
    pub beat: f32,
    pub lean: f32,
}

impl Swing {
    /// From the undamped angular frequency and the damping ratio.
    pub fn new(frequency: f64, ratio: f64) -> Self {
        // Just short of critical damping, the formula for a swing serves.
        let (frequency, root) = (frequency * Span(1).as_secs_f64(), libm::sqrt((1.0 - ratio * ratio).abs()).max(1e-5));
        let (beat, decay, lean) = match ratio > 1.0 {
            true => (-2.0 * LOG2_E * root, 1.0 / (ratio + root), -ratio / root),
            false => (root / TAU, ratio, ratio / root),
        };
        Self { beat: frequency * beat, fade: (-LOG2_E * frequency * decay) as f32, lean: lean as f32 }
    }

    /// After `time` flicks. Whole turns come off before the rest is narrowed, so a long swing keeps its phase.
    #[inline(always)]
    pub fn moment(self, time: f64) -> Moment {
        let beat = self.beat * time;
        let whole = if self.lean < 0.0 { 0.0 } else { (beat + ROUNDER) - ROUNDER };
        Moment { fade: self.fade * time as f32, beat: (beat - whole) as f32, lean: self.lean }
    }
}

impl Moment {
    /// The share of the way that a spring from rest has gone, within 2e-6; and how far one that was struck at its goal
    /// has drifted, in units of its first speed over its rate of decay.
    ///
    /// Each factor is kept as its difference from 1. So the first small steps are accurate, and a spring that is
    /// played anew in every frame gathers no error.
    #[inline(always)]
    pub fn response(self) -> (f32, f32) {
        let decayed = |power: f32| exp2_less_one(if power > -100.0 { power } else { -100.0 });
        let (envelope, half_sine) = (decayed(self.fade), sin_quarter(0.5 * self.beat));
        let (creep, sine) = (0.5 * decayed(self.beat), sin_turns(self.beat));
        let (even, odd) = if self.lean < 0.0 { (creep, creep) } else { (-2.0 * half_sine * half_sine, sine) };
        let odd = odd * self.lean;
        (-((envelope + odd) + even + envelope * (even + odd)), odd + envelope * odd)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Spring, millis};

    #[test]
    fn the_response_is_the_textbook_one() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100_000 {
            let bounce = random.choice([0.0, 1e-5, -1e-5, 0.999, -0.999, 0.3, 1.0, -1.0]).unwrap() * random.f32();
            let spring = Spring::new(millis(random.i64(1..20_000)), bounce);
            let time = spring.settle_time() * random.f32().powi(3);
            let ((frequency, ratio), t) = (spring.constants(), time.as_secs_f64());
            let (decay, beat) = (frequency * ratio, frequency * (1.0 - ratio * ratio).abs().sqrt().max(1e-7));
            let (even, odd) = if ratio > 1.0 {
                let (slow, fast) = (((beat - decay) * t).exp(), ((-beat - decay) * t).exp());
                ((slow + fast) / 2.0, (slow - fast) / (2.0 * beat))
            } else {
                ((-decay * t).exp() * (beat * t).cos(), (-decay * t).exp() * (beat * t).sin() / beat)
            };
            let (left, struck) = spring.response(time.0);
            assert!((left - (even + decay * odd)).abs() < 2e-6, "{spring:?} at {time}");
            assert!((struck - odd).abs() * frequency < 2e-6, "{spring:?} at {time}");
        }
    }
}

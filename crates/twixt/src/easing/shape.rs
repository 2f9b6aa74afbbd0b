//! Curves with parameters.

use core::fmt::{self, Debug, Formatter};

use super::css::{self, StepPosition};
use super::{Easing, penner};

/// The largest size of any parameter. It keeps every result finite.
pub const MAX_PARAMETER: f32 = 1e6;
pub const MIN_PERIOD: f32 = 0.001;
pub const MIN_POWER: f32 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ends {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bezier([f32; 4]),
    Steps(u32, StepPosition),
    Stops(&'static [(f32, f32)]),
    Back(Ends, f32),
    Power(Ends, f32),
    Elastic {
        ends: Ends,
        amplitude: f32,
        period: f32,
        phase: f32,
    },
    /// Bevy's `Elastic`, with its angular frequency.
    Wobble(f32),
}

/// The parameters of an [`Easing::Shaped`] curve. Print the easing to see them.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) kind: Kind,
    /// Going through a pointer leaves that code out of firmware that builds no such curve.
    evaluate: fn(&Kind, f32) -> f32,
}

impl Shape {
    pub(super) fn apply(&self, t: f32) -> f32 {
        (self.evaluate)(&self.kind, t)
    }

    pub(super) fn is_monotone(&self) -> bool {
        match self.kind {
            Kind::Bezier([_, y1, _, y2]) => (0.0..=1.0).contains(&y1) && (0.0..=1.0).contains(&y2),
            Kind::Steps(..) | Kind::Power(..) => true,
            _ => false,
        }
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Debug for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Easing::Shaped(*self))
    }
}

fn reflect(ends: Ends, t: f32, curve: &dyn Fn(f32) -> f32) -> f32 {
    match ends {
        Ends::In => penner::ease_in(t, curve),
        Ends::Out => penner::ease_out(t, curve),
        Ends::InOut => penner::ease_in_out(t, curve),
    }
}

/// Apart from the rest, because `powf` takes 2 KB of flash.
fn evaluate_power(kind: &Kind, t: f32) -> f32 {
    let Kind::Power(ends, power) = *kind else { return t };
    reflect(ends, t, &|t| libm::powf(t, power))
}

/// Apart too, for `sin`.
fn evaluate_wobble(kind: &Kind, t: f32) -> f32 {
    let Kind::Wobble(omega) = *kind else { return t };
    let (sin, cos) = libm::sincosf(omega * t);
    let swing = if omega.is_normal() { sin / omega } else { t };
    1.0 - (1.0 - t) * (1.0 - t) * (2.0 * swing + cos)
}

fn evaluate(kind: &Kind, t: f32) -> f32 {
    match *kind {
        Kind::Bezier(points) => css::cubic_bezier(points, t),
        Kind::Steps(count, position) => css::steps(count, position, t),
        Kind::Stops(stops) => css::linear(stops, t),
        Kind::Back(ends, overshoot) => reflect(ends, t, &|t| penner::back(t, overshoot)),
        Kind::Power(..) | Kind::Wobble(_) => t,
        Kind::Elastic { ends, amplitude, period, phase } => {
            reflect(ends, t, &|t| amplitude * penner::elastic(t, period, phase))
        }
    }
}

const fn shaped(kind: Kind) -> Easing {
    Easing::Shaped(Shape { kind, evaluate })
}

const fn clamp(value: f32, min: f32, max: f32) -> f32 {
    (if value.is_nan() { 0.0 } else { value }).clamp(min, max)
}

const fn bounded(value: f32) -> f32 {
    clamp(value, -MAX_PARAMETER, MAX_PARAMETER)
}

/// Constructors never fail: NaN counts as 0, and each number is clamped to its stated range and to ±1,000,000.
impl Easing {
    /// CSS `cubic-bezier()`. `x1` and `x2` are clamped to `0..=1`.
    #[must_use]
    pub const fn cubic_bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        shaped(Kind::Bezier([clamp(x1, 0.0, 1.0), bounded(y1), clamp(x2, 0.0, 1.0), bounded(y2)]))
    }

    /// CSS `steps()`. There is at least one step, or two with [`StepPosition::None`].
    #[must_use]
    pub const fn steps(count: u32, position: StepPosition) -> Self {
        let min = if matches!(position, StepPosition::None) { 2 } else { 1 };
        let max = MAX_PARAMETER as u32;
        let count = if count < min { min } else { count };
        shaped(Kind::Steps(if count > max { max } else { count }, position))
    }

    /// CSS `linear()`: straight lines through `(time, value)` stops.
    ///
    /// Anything but 2 to 256 stops in order of time, with numbers in range, gives [`Easing::Linear`].
    #[must_use]
    pub const fn linear_stops(stops: &'static [(f32, f32)]) -> Self {
        let mut valid = stops.len() >= 2 && stops.len() <= super::parse::MAX_STOPS;
        let mut i = 0;
        while valid && i < stops.len() {
            let (time, value) = stops[i];
            valid =
                time.abs() <= MAX_PARAMETER / 100.0 && bounded(value) == value && (i == 0 || stops[i - 1].0 <= time);
            i += 1;
        }
        if valid { shaped(Kind::Stops(stops)) } else { Self::Linear }
    }

    /// [`Easing::InBack`] with another overshoot than its 1.70158.
    #[must_use]
    pub const fn in_back(overshoot: f32) -> Self {
        Self::back(Ends::In, overshoot)
    }

    /// [`Easing::OutBack`] with another overshoot than its 1.70158.
    #[must_use]
    pub const fn out_back(overshoot: f32) -> Self {
        Self::back(Ends::Out, overshoot)
    }

    /// [`Easing::InOutBack`] with another overshoot than its 2.59491.
    #[must_use]
    pub const fn in_out_back(overshoot: f32) -> Self {
        Self::back(Ends::InOut, overshoot)
    }

    /// [`Easing::InElastic`] with another amplitude (1 or more) and period (0.001 or more) than its 1 and 0.3.
    #[must_use]
    pub fn in_elastic(amplitude: f32, period: f32) -> Self {
        Self::elastic(Ends::In, amplitude, period)
    }

    /// [`Easing::OutElastic`] with another amplitude (1 or more) and period (0.001 or more) than its 1 and 0.3.
    #[must_use]
    pub fn out_elastic(amplitude: f32, period: f32) -> Self {
        Self::elastic(Ends::Out, amplitude, period)
    }

    /// [`Easing::InOutElastic`] with another amplitude (1 or more) and period (0.001 or more) than its 1 and 0.45.
    #[must_use]
    pub fn in_out_elastic(amplitude: f32, period: f32) -> Self {
        Self::elastic(Ends::InOut, amplitude, period)
    }

    /// Speeds up as `t` to any power of 0.001 or more: 2 is [`Easing::InQuad`], and 3 is [`Easing::InCubic`].
    #[must_use]
    pub const fn in_power(power: f32) -> Self {
        Self::power(Ends::In, power)
    }

    /// Slows down as [`in_power`](Self::in_power) speeds up.
    #[must_use]
    pub const fn out_power(power: f32) -> Self {
        Self::power(Ends::Out, power)
    }

    /// Speeds up as [`in_power`](Self::in_power) does, and then slows down.
    #[must_use]
    pub const fn in_out_power(power: f32) -> Self {
        Self::power(Ends::InOut, power)
    }

    pub(super) const fn power(ends: Ends, power: f32) -> Self {
        let kind = Kind::Power(ends, clamp(power, MIN_POWER, MAX_PARAMETER));
        Self::Shaped(Shape { kind, evaluate: evaluate_power })
    }

    pub(crate) const fn wobble(omega: f32) -> Self {
        Self::Shaped(Shape { kind: Kind::Wobble(bounded(omega)), evaluate: evaluate_wobble })
    }

    pub(super) const fn back(ends: Ends, overshoot: f32) -> Self {
        shaped(Kind::Back(ends, bounded(overshoot)))
    }

    pub(super) fn elastic(ends: Ends, amplitude: f32, period: f32) -> Self {
        let (amplitude, period) = (clamp(amplitude, 1.0, MAX_PARAMETER), clamp(period, MIN_PERIOD, MAX_PARAMETER));
        // The phase at which a wave of this amplitude passes through 1.
        let phase = 0.5 - libm::asinf(1.0 / amplitude) / core::f32::consts::TAU;
        shaped(Kind::Elastic { ends, amplitude, period, phase })
    }
}

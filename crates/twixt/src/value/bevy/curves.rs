//! Bevy's easings as ours.

use super::bevy_curve::{Curve, EaseFunction, JumpAt};
use crate::{Easing, StepPosition};

/// The same curve, to within 0.002. Bevy's bounces, its `BackInOut` and its `SmootherStep`s are not among ours, and so
/// become [`Easing::Custom`]. To save one, register it: `.curve("bounce", |t| EaseFunction::BounceOut.sample_clamped(t))`.
impl From<EaseFunction> for Easing {
    fn from(curve: EaseFunction) -> Self {
        macro_rules! as_it_is {
            ($name:ident) => {
                Self::Custom(|t| EaseFunction::$name.sample_clamped(t))
            };
        }
        // With these for x, a Bézier's y is a cubic in time.
        let cubic = |first: f32, second: f32| Self::cubic_bezier(1.0 / 3.0, first, 2.0 / 3.0, second);
        match curve {
            EaseFunction::QuadraticIn => Self::InQuad,
            EaseFunction::QuadraticOut => Self::OutQuad,
            EaseFunction::QuadraticInOut => Self::InOutQuad,
            EaseFunction::CubicIn => Self::InCubic,
            EaseFunction::CubicOut => Self::OutCubic,
            EaseFunction::CubicInOut => Self::InOutCubic,
            EaseFunction::QuarticIn => Self::InQuart,
            EaseFunction::QuarticOut => Self::OutQuart,
            EaseFunction::QuarticInOut => Self::InOutQuart,
            EaseFunction::QuinticIn => Self::InQuint,
            EaseFunction::QuinticOut => Self::OutQuint,
            EaseFunction::QuinticInOut => Self::InOutQuint,
            EaseFunction::SineIn => Self::InSine,
            EaseFunction::SineOut => Self::OutSine,
            EaseFunction::SineInOut => Self::InOutSine,
            EaseFunction::CircularIn => Self::InCirc,
            EaseFunction::CircularOut => Self::OutCirc,
            EaseFunction::CircularInOut => Self::InOutCirc,
            EaseFunction::ExponentialIn => Self::InExpo,
            EaseFunction::ExponentialOut => Self::OutExpo,
            EaseFunction::ExponentialInOut => Self::InOutExpo,
            EaseFunction::ElasticIn => Self::InElastic,
            EaseFunction::ElasticOut => Self::OutElastic,
            EaseFunction::ElasticInOut => Self::InOutElastic,
            EaseFunction::BackIn => Self::InBack,
            EaseFunction::BackOut => Self::OutBack,
            EaseFunction::BackInOut => as_it_is!(BackInOut),
            EaseFunction::BounceIn => as_it_is!(BounceIn),
            EaseFunction::BounceOut => as_it_is!(BounceOut),
            EaseFunction::BounceInOut => as_it_is!(BounceInOut),
            EaseFunction::SmoothStepIn => cubic(0.0, 0.5),
            EaseFunction::SmoothStepOut => cubic(0.5, 1.0),
            EaseFunction::SmoothStep => cubic(0.0, 1.0),
            EaseFunction::SmootherStepIn => as_it_is!(SmootherStepIn),
            EaseFunction::SmootherStepOut => as_it_is!(SmootherStepOut),
            EaseFunction::SmootherStep => as_it_is!(SmootherStep),
            // CSS has no such steps.
            EaseFunction::Steps(0, JumpAt::End | JumpAt::None) => Self::linear_stops(&[(0.0, 0.0), (1.0, 0.0)]),
            EaseFunction::Steps(0, _) => Self::steps(1, StepPosition::Start),
            EaseFunction::Steps(1, JumpAt::None) => Self::steps(1, StepPosition::End),
            EaseFunction::Steps(count, jump) => {
                let position = match jump {
                    JumpAt::Start => StepPosition::Start,
                    JumpAt::End => StepPosition::End,
                    JumpAt::None => StepPosition::None,
                    JumpAt::Both => StepPosition::Both,
                };
                Self::steps(count.try_into().unwrap_or(u32::MAX), position)
            }
            EaseFunction::Elastic(omega) => Self::wobble(omega),
            _ => Self::Linear,
        }
    }
}

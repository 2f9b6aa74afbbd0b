use super::{Momentum, Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::{Laps, Position};
use crate::value::displace;
use crate::{Easing, Lerp, Rotation, Span};

/// After this many whole turns, an endless spin takes them off. An `f32` still has 1/500 of a degree there.
const MOST_TURNS: f64 = 64.0;

/// The motion that turns a [`Rotation`] by any amount. Each pass goes on from the last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Spin {
    /// The change in each of the value's numbers.
    turn: [f64; 3],
    /// The size of a whole turn, if those can be taken off unseen.
    #[cfg_attr(feature = "serde", serde(default))]
    whole: Option<f64>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: Easing,
}

impl Spin {
    pub(crate) fn new<T: Rotation>(turn: &T::Turn) -> Self {
        let number = |index: usize| if index < T::Turn::COMPONENTS { Lerp::component(turn, index) } else { 0.0 };
        Self::of_numbers::<T>([0, 1, 2].map(number))
    }

    pub(crate) fn of_numbers<T: Lerp>(turn: [f64; 3]) -> Self {
        let turn = if turn.iter().all(|number| number.is_finite()) { turn } else { [0.0; 3] };
        Self { turn, whole: (!T::IS_BARE).then_some(T::WHOLE_TURN), ease: Easing::Linear }
    }

    fn weight(&self, at: Position) -> f64 {
        at.weight(|t| self.ease.weight(t)).into()
    }

    fn size(&self) -> f64 {
        libm::sqrt(self.turn.iter().map(|number| number * number).sum())
    }

    fn turn(&self, index: usize) -> f64 {
        self.turn.get(index).copied().unwrap_or(0.0)
    }
}

impl<T: Lerp> Sample<T> for Spin {
    fn set_ease(&mut self, ease: Easing) {
        self.ease = ease;
    }

    fn sample(&self, from: &T, at: Position) -> T {
        let mut laps = at.laps() as f64 * f64::from(self.ease.weight(1.0));
        if let (Laps::Endless, Some(whole)) = (at.laps, self.whole) {
            let size = self.size();
            laps = if size > 0.0 { libm::fmod(laps * size, MOST_TURNS * whole) / size } else { 0.0 };
        }
        let gone = laps + self.weight(at);
        displace(from.clone(), |index| self.turn(index) * gone)
    }

    /// A rotation that is turned takes its axis with it.
    #[cfg(feature = "alloc")]
    fn shift(&mut self, example: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        let size = self.size();
        if T::OFFSETS == self.turn.len() && size > 0.0 {
            let mut ends = [example.clone(), displace(example.clone(), |index| self.turn(index) / size)];
            ends.iter_mut().for_each(shift);
            let axis = Self { turn: [0, 1, 2].map(|index| crate::value::gap(&ends[0], &ends[1], index)), ..*self };
            if axis.size() > 0.0 {
                self.turn = axis.turn.map(|number| number * size / axis.size());
            }
        }
    }

    fn momentum(&self, _: &T, at: Position) -> Momentum {
        Momentum::around::<T>(at, |earlier, later, index| {
            self.turn(index) * (self.weight(later) - self.weight(earlier))
        })
    }
}

impl<T> Tween<T, Spin> {
    ease_option!(motion);
}

impl<T: Rotation> Tween<T, Spin> {
    /// Turns from `from` by `turn` in `length`, however far that is.
    ///
    /// ```
    /// use twixt::{Degrees, Tween, secs};
    ///
    /// let mut wheel = Tween::spin(Degrees(0.0), Degrees(360.0), secs(1.0)).forever();
    /// assert_eq!(wheel.update(secs(2.25)), Degrees(810.0));
    /// ```
    pub fn spin(from: T, turn: T::Turn, length: Span) -> Self {
        Self::with_motion(from, Spin::new::<T>(&turn), length)
    }
}

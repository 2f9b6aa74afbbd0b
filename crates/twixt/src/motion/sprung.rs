use super::{Chase, Momentum, Plain, Retarget, Sample, Tween};
use crate::time::{Position, Turn};
use crate::value::{blend, count, displace, gap, is_finite, is_same, mended, print, print_beside};
use crate::{Lerp, Spring};

/// Over a shorter way than this, the offsets of a rotation or a colour lie in a straight line, but for its square.
const STRAIGHT: f64 = 0.01;

/// The motion of a [`Spring`] toward a goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Sprung<T> {
    pub(crate) to: T,
    pub(crate) spring: Spring,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) momentum: Momentum,
}

impl<T> Sprung<T> {
    pub(crate) const fn new(to: T, spring: Spring) -> Self {
        Self { to, spring, momentum: Momentum::NONE }
    }

    /// The start, the goal and the time of the swing that `at` is in.
    fn swing<'a>(&'a self, from: &'a T, at: Position) -> (&'a T, &'a T, i64) {
        if at.turn == Turn::PingPong { (&self.to, from, at.time) } else { (from, &self.to, at.retraced()) }
    }
}

impl<T: Lerp> Sprung<T> {
    pub(crate) fn fling<V: Lerp>(&mut self, velocity: &V) {
        const {
            let fits = V::OFFSETS == 0 && V::COMPONENTS == count::<T>();
            assert!(fits, "a velocity has one plain number for each of the value's: three for a quaternion");
        }
        self.set_velocity(|index| V::component(velocity, index));
    }

    pub(crate) fn set_velocity(&mut self, number: impl Fn(usize) -> f64) {
        self.momentum = Momentum::new::<T>(number).scaled(1.0);
        // A zero that was given is negative, which keeps `inherit` from filling it in.
        if self.momentum.velocity[0] == 0.0 {
            self.momentum.velocity[0] = -0.0;
        }
    }

    /// Itself from rest, for a later pass than the one that took another motion's momentum over.
    #[inline]
    fn repeated(&self, at: Position) -> Option<Self> {
        (at.is_repeat && self.momentum.is_inherited()).then(|| Self::new(self.to.clone(), self.spring))
    }

    /// The share of the way that it set out to cover in a second.
    #[inline]
    fn closing(&self) -> f64 {
        if T::COMPONENTS == 0 { self.momentum.velocity[0].into() } else { 0.0 }
    }

    /// It is the blend that a spring from rest would give, moved by what is left of its momentum.
    #[inline]
    fn between(&self, from: &T, to: &T, (left, struck): (f64, f64)) -> T {
        // A chase never reaches its end, so without this one NaN would stay in it for ever.
        if !is_finite(from) {
            return to.clone();
        }
        let value = blend(from, to, (1.0 - left + self.closing() * struck) as f32);
        if self.momentum.is_none::<T>() {
            return value;
        }
        displace(value.clone(), |index| {
            if index >= T::COMPONENTS {
                return self.carried((left, struck), index);
            }
            let blended = T::difference(from, to, index) * (1.0 - left);
            let lost = rounding(&value, index, blended - T::difference(from, &value, index));
            self.gone(from, to, (left, struck), index) - blended + lost
        })
    }

    fn carried(&self, (left, struck): (f64, f64), index: usize) -> f64 {
        let (velocity, slack) = self.momentum.of::<T>(index);
        velocity * struck + slack * left
    }

    /// How far a number would be from `from`, if nothing were rounded.
    #[inline]
    fn gone(&self, from: &T, to: &T, (left, struck): (f64, f64), index: usize) -> f64 {
        let (velocity, slack) = self.momentum.of::<T>(index);
        gap(from, to, index) * (1.0 - left) + velocity * struck + slack * left
    }

    /// Two values an eighth of the blend apart, around the present one. Offsets need not lie in a straight line.
    fn stretch(&self, from: &T, to: &T, response @ (left, _): (f64, f64)) -> [T; 2] {
        let first = (1.0 - left as f32 - 0.0625).clamp(0.0, 0.875);
        [first, first + 0.125].map(|weight| displace(blend(from, to, weight), |index| self.carried(response, index)))
    }
}

/// `error` if it is too small for a component to hold, and otherwise zero: a type may blend in a way of its own.
fn rounding<T: Lerp>(value: &T, index: usize, error: f64) -> f64 {
    let mut nudged = value.clone();
    T::set_component(&mut nudged, index, T::component(value, index) + error * 0.99);
    if error.is_finite() && T::component(&nudged, index) == T::component(value, index) { error } else { 0.0 }
}

impl<T: Lerp> Sample<T> for Sprung<T> {
    const RETARGET: Retarget = Retarget::StartsOver;
    const CAN_FOLLOW: bool = T::IS_MEASURED;

    fn sample(&self, from: &T, at: Position) -> T {
        if let Some(repeat) = self.repeated(at) {
            return repeat.sample(from, at);
        }
        let (from, to, time) = self.swing(from, at);
        if time >= at.length { to.clone() } else { self.between(from, to, self.spring.response(time)) }
    }

    #[inline]
    fn plain(&self, from: &T) -> Option<Plain> {
        // The sign of a zero says that the velocity was given.
        let is_at_rest = self.momentum.is_none::<T>() && self.momentum.velocity[0].to_bits() == 0;
        (is_at_rest && is_finite(from)).then_some(Plain::Sprung(self.spring))
    }

    #[inline]
    fn from_plain(curve: Plain, to: T) -> Option<Self> {
        if let Plain::Sprung(spring) = curve { Some(Self::new(to, spring)) } else { None }
    }

    #[inline]
    fn blend(from: &T, goal: &T, weight: f32) -> Option<T> {
        Some(blend(from, goal, weight))
    }

    fn momentum(&self, start: &T, at: Position) -> Momentum {
        if at.is_end() {
            return Momentum::NONE;
        } else if let Some(repeat) = self.repeated(at) {
            return repeat.momentum(start, at);
        }
        let ((from, to, time), mut momentum) = (self.swing(start, at), self.momentum);
        let ((frequency, ratio), (left, struck)) = (self.spring.constants(), self.spring.response(time));
        let rate = |way: f64, speed: f64| {
            way * frequency * frequency * struck + speed * (left - 2.0 * ratio * frequency * struck)
        };
        let (places, closing) = (Momentum::places::<T>(), rate(1.0, self.closing()));
        if T::COMPONENTS == 0 {
            // It has no bound where a bouncy spring passes its goal.
            let share = (closing / (left - self.closing() * struck)).clamp(-frequency, frequency);
            momentum.velocity[0] = if places.is_empty() { share as f32 } else { 0.0 };
        }
        let value = if time >= at.length { to.clone() } else { self.between(from, to, (left, struck)) };
        let stretch = (T::OFFSETS > 0).then(|| self.stretch(from, to, (left, struck)));
        for (index, place) in places.enumerate() {
            let (speed, slack) = self.momentum.of::<T>(index);
            let way = gap(from, to, index);
            let error = self.gone(from, to, (left, struck), index) - gap(from, &value, index);
            let (velocity, slack) = match &stretch {
                Some([near, far]) if index >= T::COMPONENTS => {
                    let way = if way.abs() < STRAIGHT { way } else { 8.0 * gap(near, far, index) };
                    (way * closing + rate(-slack, speed), if error.abs() < STRAIGHT * STRAIGHT { error } else { 0.0 })
                }
                _ => (rate(way - slack, speed), rounding(&value, index, error)),
            };
            (momentum.velocity[place], momentum.slack[place]) = (velocity as f32, slack as f32);
        }
        momentum.scaled(if at.turn == Turn::Yoyo { -1.0 } else { 1.0 })
    }

    /// Less than an `f32` can show is no loss, and more than a unit is a setter's own doing.
    fn allow_for(&self, momentum: &mut Momentum, written: &T, read: &T) {
        for (index, place) in Momentum::places::<T>().enumerate() {
            let size = if index < T::COMPONENTS { T::component(written, index).abs() } else { 0.0 };
            let lost = gap(read, written, index);
            if lost.abs() > 1e-5 * size && lost.abs() <= 1.0 {
                momentum.slack[place] += lost as f32;
            }
        }
    }

    fn mend(&self, from: &T) -> Option<T> {
        if T::OFFSETS > 0 && is_finite(from) { mended(from, &self.to) } else { None }
    }

    #[inline]
    fn inherit(&mut self, momentum: Momentum) {
        if self.momentum.velocity[0].to_bits() == 0 {
            self.momentum = momentum.inherited();
        }
    }

    #[inline]
    fn goal(&self) -> Option<&T> {
        Some(&self.to)
    }

    fn chase(&self, from: &T, at: Position, goal: &T) -> Option<Chase<T>> {
        Chase::new(self, from, at, goal)
    }

    fn goal_print(&self) -> u64 {
        print(&self.to)
    }

    fn print(&self, value: &T) -> u64 {
        print_beside(value, &self.to)
    }

    fn halt_parts(momentum: &mut Momentum, written: &T, read: &T) {
        momentum.halt_parts(written, read);
    }

    fn is_same(a: &T, b: &T) -> bool {
        is_same(a, b)
    }

    #[cfg(feature = "alloc")]
    fn shift(&mut self, _: &T, shift: &mut dyn FnMut(&mut T))
    where
        Self: 'static,
        T: 'static,
    {
        shift(&mut self.to);
    }

    fn retarget(&mut self, goal: T, now: Option<(&mut T, Position)>) {
        if let Some((from, at)) = now {
            (*from, self.momentum) = (self.sample(from, at), self.momentum(from, at).inherited());
        }
        self.to = goal;
    }
}

impl<T: Lerp> Tween<T, Sprung<T>> {
    /// Springs from rest at `from` to `to`. [`retarget`](Self::retarget) lets it chase a goal that moves.
    #[must_use]
    pub fn spring(from: T, to: T, spring: Spring) -> Self {
        Self::with_motion(from, Sprung::new(to, spring), spring.settle_time())
    }

    /// Sets out at this many units a second, as after a fling. It has a number for each of the value's.
    #[must_use]
    pub fn velocity(mut self, velocity: impl Lerp) -> Self {
        self.motion.fling(&velocity);
        self
    }
}

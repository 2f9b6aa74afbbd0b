use super::{Chase, Lead, Momentum, Plain, Retarget, Sample, Tween, ease_option};
use crate::easing::Curve;
use crate::time::Position;
use crate::value::{blend, displace, distance, gap, is_same, mended, print, print_beside};
use crate::{Easing, Lerp, Span, secs};

/// The ordinary motion: from a start to a goal, along an easing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[cfg_attr(
    feature = "serde",
    serde(bound(deserialize = "T: serde::Deserialize<'de>, C: serde::Deserialize<'de> + Default"))
)]
pub struct Glide<T, C = Easing> {
    pub(crate) to: T,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) ease: C,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) pivot: Option<Pivot<T>>,
}

/// Where a pass was when it got its latest goal. That pass goes through `value`; later ones go straight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pivot<T> {
    pub pass: u64,
    pub fraction: f32,
    pub value: T,
}

/// How much of the way from a pivot to the end of a pass has gone, and whether that is all that the curve does. It takes
/// the fractions now, at the pivot and at that end, and the curve's weights at those.
#[inline]
fn rest_of_way([now, then, end]: [f32; 3], [eased, eased_then, eased_end]: [f32; 3], is_monotone: bool) -> (f32, bool) {
    // The rest of the curve is stretched over the new way, unless that would magnify an overshoot.
    let left = eased_end - eased_then;
    let is_little = left.abs() < if is_monotone { 1e-3 } else { 0.5 };
    let (gone, way) = if is_little { (now - then, end - then) } else { (eased - eased_then, left) };
    (if now == end { 1.0 } else { gone / way }, !is_little | is_monotone)
}

impl<T> Glide<T> {
    pub(crate) const fn new(to: T, ease: Easing) -> Self {
        Self { to, ease, pivot: None }
    }
}

impl<T, C> Glide<T, C> {
    pub(crate) fn with_curve<F>(self, ease: F) -> Glide<T, F> {
        Glide { to: self.to, ease, pivot: self.pivot }
    }
}

impl<T> Tween<T, Glide<T>> {
    ease_option!(motion);
}

/// What a moment of a pass comes to: `weight` of the way from `start` to `end`, and `overshoot` times the whole way.
struct Leg<'a, T> {
    start: &'a T,
    end: &'a T,
    weight: f32,
    overshoot: f32,
}

impl<T: Lerp, C: Curve> Glide<T, C> {
    /// `curve` gives the weight at a fraction of this pass.
    #[inline]
    fn leg<'a>(&'a self, from: &'a T, pass: u64, now: f32, curve: impl Fn(f32) -> f32) -> Leg<'a, T> {
        let eased = curve(now);
        let Some(pivot) = self.pivot.as_ref().filter(|pivot| pivot.pass == pass) else {
            return Leg { start: from, end: &self.to, weight: eased, overshoot: 0.0 };
        };
        let fractions @ [_, turned, end] = [now, pivot.fraction, if now < pivot.fraction { -0.0 } else { 1.0 }];
        let weights @ [_, then, last] = [eased, curve(turned), curve(end)];
        let (weight, is_all) = rest_of_way(fractions, weights, self.ease.as_easing().is_some_and(Easing::is_monotone));
        let overshoot = if is_all { 0.0 } else { (eased - then) - (last - then) * weight };
        Leg { start: &pivot.value, end: if last < 0.5 { from } else { &self.to }, weight, overshoot }
    }

    #[inline]
    fn leg_at<'a>(&'a self, from: &'a T, at: Position) -> Leg<'a, T> {
        self.leg(from, at.pass, at.fraction(), |t| at.weight(|_| self.ease.weight(t)))
    }

    /// How far a component would be from `from`, if it were not rounded.
    fn gone(&self, from: &T, at: Position, index: usize) -> f64 {
        let Leg { start, end, weight, overshoot } = self.leg_at(from, at);
        let along = T::difference(from, start, index) + T::difference(start, end, index) * f64::from(weight);
        if overshoot == 0.0 { along } else { along + T::difference(from, &self.to, index) * f64::from(overshoot) }
    }

    #[inline]
    fn value(&self, from: &T, Leg { start, end, weight, overshoot }: Leg<'_, T>) -> T {
        if overshoot == 0.0 || weight == 0.0 {
            blend(start, end, weight)
        } else if T::IS_MEASURED && self.ease.as_easing().is_some() {
            displace(blend(start, end, weight), |index| gap(from, &self.to, index) * f64::from(overshoot))
        } else {
            // With only `lerp` to go by, it heads for the point on the whole way that comes to the same. A closure
            // does so too, which keeps `f64` code out of the smallest programs.
            let end = if core::ptr::eq(end, &self.to) { 1.0 } else { 0.0 };
            T::lerp(start, &T::lerp(from, &self.to, end + overshoot / weight), weight)
        }
    }
}

impl<T: Lerp, C: Curve> Sample<T> for Glide<T, C> {
    const RETARGET: Retarget = Retarget::KeepsDeadline;
    const CAN_FOLLOW: bool = T::IS_MEASURED;

    #[inline]
    fn sample(&self, from: &T, at: Position) -> T {
        self.value(from, self.leg_at(from, at))
    }

    #[inline]
    fn plain(&self, _: &T) -> Option<Plain> {
        let index = self.ease.as_easing()?.index().filter(|&index| index < Easing::PENNER.len())?;
        self.pivot.is_none().then_some(Plain::Eased(index as u8))
    }

    #[inline]
    fn from_plain(curve: Plain, to: T) -> Option<Self> {
        let Plain::Eased(index) = curve else { return None };
        Some(Self { to, ease: C::from_easing(*Easing::PENNER.get(usize::from(index))?)?, pivot: None })
    }

    #[inline]
    fn blend(from: &T, goal: &T, weight: f32) -> Option<T> {
        Some(blend(from, goal, weight))
    }

    /// Components go by the weights, which are smooth even where the value is an integer.
    fn momentum(&self, from: &T, at: Position) -> Momentum {
        Momentum::around::<T>(at, |earlier, later, index| match index < T::COMPONENTS {
            true => self.gone(from, later, index) - self.gone(from, earlier, index),
            false => gap(&self.sample(from, earlier), &self.sample(from, later), index),
        })
    }

    fn set_ease(&mut self, ease: Easing) {
        C::from_easing(ease).into_iter().for_each(|ease| self.ease = ease);
    }

    fn unrounded(&self, from: &T, at: Position, index: usize) -> Option<f64> {
        Some(self.gone(from, at, index))
    }

    #[inline]
    fn mend(&self, from: &T) -> Option<T> {
        mended(from, &self.to)
    }

    fn retarget(&mut self, goal: T, now: Option<(&mut T, Position)>) {
        if now.is_none() || !is_same(&self.to, &goal) {
            let pivot = |(from, at): (&mut T, Position)| Pivot {
                pass: at.pass,
                fraction: at.fraction(),
                value: self.sample(from, at),
            };
            self.pivot = now.map(pivot);
        }
        self.to = goal;
    }

    fn goal(&self) -> Option<&T> {
        Some(&self.to)
    }

    fn pivot(&self) -> Option<&Pivot<T>> {
        self.pivot.as_ref()
    }

    fn chase(&self, from: &T, at: Position, goal: &T) -> Option<Chase<T>> {
        Chase::new(self, from, at, goal)
    }

    fn lead(&mut self, chase: Chase<T>, length: impl Fn(&Self, &T) -> i64) -> Option<Lead<T>> {
        Some(chase.lead(self, length))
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
        self.pivot.iter_mut().for_each(|pivot| shift(&mut pivot.value));
    }

    fn make_relative(&mut self, from: &T) {
        self.to = T::plus(from, &self.to);
    }

    fn length_at(&self, from: &T, speed: f32) -> Span {
        time_for(distance(from, &self.to), speed)
    }
}

/// A speed that is not above zero covers the way at once.
pub(super) fn time_for(distance: f64, speed: f32) -> Span {
    // Through `f32`, so that the length snaps by the precision that the speed has.
    if speed > 0.0 { secs((distance / f64::from(speed)) as f32) } else { Span::ZERO }
}

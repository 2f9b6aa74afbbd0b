//! How `follow` keeps up with a goal that moves on.
//!
//! A tween that started over for every new goal would never get past a delay, a slow start or the rounding of an
//! integer. So while the goal stays ahead, each tween carries on from the last.

use super::glide::Pivot;
use super::{Glide, Sample};
use crate::Lerp;
use crate::easing::Curve;
use crate::time::{Playback, Position};
use crate::value::{count, gap, is_same, print, print_beside};

/// An integer that is half-way between two values may round either way. This much earlier or later, it is not.
const TIE: i64 = crate::millis(1).0 / 10;

/// A motion whose goal has moved on: where it is, and where it last set out.
#[derive(Debug)]
pub struct Chase<T> {
    value: T,
    /// The value to set out from again.
    onward: T,
    at: Position,
    anchor: Pivot<T>,
}

/// What carries on a chase: its start value, and where it is in its one pass.
pub type Lead<T> = (T, Position);

/// Moves each integer in `value` one nearer to `goal`, as often as makes up for what rounding has `lost`. Otherwise one
/// that moves by under a half in each frame would stall for as long as another part of the goal moves.
fn dithered<T: Lerp>(value: &T, goal: &T, lost: impl Fn(usize) -> f64) -> T {
    let mut onward = value.clone();
    for index in 0..if count::<T>() > 1 { T::COMPONENTS } else { 0 } {
        let (here, way) = (T::component(value, index), T::difference(value, goal, index));
        T::set_component(&mut onward, index, here + 0.25);
        let is_integer = T::component(&onward, index) == here;
        let chance = || (print(goal) ^ print_beside(value, goal).rotate_left(32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let steps = is_integer && way != 0.0 && lost(index) * way.signum() > chance() as f64 / u64::MAX as f64;
        T::set_component(&mut onward, index, if steps { here + way.signum() } else { here });
    }
    onward
}

impl<T: Lerp> Chase<T> {
    /// `None` if the motion is over, or would have to turn round for `goal`.
    pub fn new(motion: &impl Sample<T>, from: &T, at: Position, goal: &T) -> Option<Self> {
        let (value, old_goal) = (motion.sample(from, at), motion.goal()?);
        let ahead = (0..count::<T>()).map(|index| gap(&value, old_goal, index) * gap(&value, goal, index));
        let anchor = motion.pivot().cloned().unwrap_or_else(|| Pivot { pass: 0, fraction: 0.0, value: from.clone() });
        (ahead.sum::<f64>() >= 0.0 && !at.is_end()).then(|| {
            let lost = |index: usize| Some(motion.unrounded(from, at, index)? - T::difference(from, &value, index));
            Self { onward: dithered(&value, goal, |index| lost(index).unwrap_or(0.0)), value, at, anchor }
        })
    }

    pub(super) fn lead<C: Curve>(self, glide: &mut Glide<T, C>, length: impl Fn(&Glide<T, C>, &T) -> i64) -> Lead<T> {
        let Self { value, onward, at, anchor: Pivot { fraction: then, value: anchor, .. } } = self;
        let time_at = |share: f32, length: i64| (f64::from(share) * length as f64) as i64;
        let set_out = |glide: &mut Glide<T, C>, from: T, share: f32, since: i64| {
            let pass = Playback::once(length(glide, &from));
            let time = time_at(share, pass.length);
            glide.pivot =
                (time > 0).then(|| Pivot { pass: 0, fraction: pass.within(0, time).fraction(), value: from.clone() });
            (from, pass.within(0, time.saturating_add(since)))
        };

        // If it would have come to the same value for the new goal, it goes on as it is, and nothing is rounded off.
        let kept = set_out(glide, anchor, then, at.time.saturating_sub(time_at(then, at.length)));
        let is_near = |by: i64| is_same(&glide.sample(&kept.0, kept.1.shifted(by)), &value);
        if [0, -TIE, TIE].into_iter().any(is_near) && !kept.1.is_end() {
            return kept;
        }
        // It goes through its easing until a stretch is as quick as a straight line, and then repeats that stretch.
        let (now, eased) = (at.fraction(), glide.ease.weight(then));
        let gone = glide.ease.weight(now) - eased;
        let is_slow = gone < (now - then) * (1.0 - eased);
        // A goal that changes only once, and late, still gets half the time, unless that would pull back twice.
        let latest = if then == 0.0 && gone > 0.0 { 0.5 } else { 1.0 };
        set_out(glide, onward, if is_slow { now.min(latest) } else { then }, 0)
    }
}

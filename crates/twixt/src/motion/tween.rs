use super::glide::time_for;
use super::run::{Run, run_verbs, timing_options};
use super::{Chase, Glide, Motion, Retarget, Status};
use crate::time::{Playback, Position};
use crate::value::{distance, is_same, require_numbers};
use crate::{Easing, Lerp, Span};

/// A value that moves over time, and that its owner advances. It needs no allocator, and is `Copy` when `T` is.
///
/// ```
/// use twixt::{Easing, Status, Tween, millis};
///
/// let mut fade = Tween::new(0_u8, 200, millis(400)).ease(Easing::InQuad);
/// assert_eq!(fade.update(millis(200)), 50);
/// assert_eq!(fade.update(millis(999)), 200);
/// assert_eq!(fade.status(), Status::Completed);
/// ```
///
/// `M` is the kind of movement, set by the constructor: a spring is a `Tween<f32, Sprung<f32>>`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[cfg_attr(feature = "serde", serde(bound(serialize = "T: serde::Serialize, M: serde::Serialize")))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: serde::Deserialize<'de>, M: serde::Deserialize<'de>")))]
pub struct Tween<T, M = Glide<T>> {
    #[cfg_attr(feature = "serde", serde(with = "crate::any_float"))]
    from: T,
    #[cfg_attr(feature = "serde", serde(with = "crate::any_float"))]
    pub(super) motion: M,
    timing: Playback,
    #[cfg_attr(feature = "serde", serde(default))]
    run: Run,
}

impl<T, M> Tween<T, M> {
    pub(super) const fn with_motion(from: T, motion: M, length: Span) -> Self {
        Self { from, motion, timing: Playback::once(length.length()), run: Run::NEW }
    }

    pub(super) fn map_motion<N>(self, change: impl FnOnce(M) -> N) -> Tween<T, N> {
        Tween { from: self.from, motion: change(self.motion), timing: self.timing, run: self.run }
    }

    timing_options!(timing);
    run_verbs!();

    /// Runs it forwards from the beginning, delay included, whatever it was doing.
    pub fn restart(&mut self) {
        self.run = Run::at_speed(self.run.speed());
    }

    /// Turns it round where it is. One that has ended runs again, back the way it came.
    pub fn reverse(&mut self) {
        self.run.reversed ^= true;
        self.run.status = self.run.status.after_reverse();
    }

    /// Whether it is heading back to its start.
    #[must_use]
    pub const fn is_reversed(&self) -> bool {
        self.run.reversed
    }

    /// How many passes have ended.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.run.without_speed().passes(&self.timing)
    }

    /// The length of one pass.
    #[must_use]
    pub const fn length(&self) -> Span {
        Span(self.timing.length)
    }

    fn position(&self) -> Option<Position> {
        let at = self.run.position(&self.timing);
        match (self.run.status, self.run.reversed) {
            (Status::Completed, false) => at.map(|_| self.timing.rest(self.run.time(&self.timing))),
            (Status::Completed, true) => (self.timing.span() > 0).then(|| self.timing.rewound()),
            _ => at,
        }
    }
}

impl<T: Clone, M: Motion<T>> Tween<T, M> {
    /// Advances it by `step`, and returns its value. A step that is negative or over a year counts as zero.
    pub fn update(&mut self, step: Span) -> T {
        self.run.advance(&self.timing, step.step());
        self.value()
    }

    /// Its value now.
    #[must_use]
    pub fn value(&self) -> T {
        let sample = |at| self.motion.sample(self.motion.mend(&self.from).as_ref().unwrap_or(&self.from), at);
        self.position().map_or_else(|| self.from.clone(), sample)
    }

    /// Heads for a new goal from where it is. A tween keeps its deadline; a spring keeps its velocity, and runs again
    /// if it had settled. False for other motions, and for a tween that has ended, which can still
    /// [`follow`](Self::follow). Later passes go from the first start to the new goal.
    pub fn retarget(&mut self, goal: T) -> bool {
        let at = self.position();
        let applies = match M::RETARGET {
            Retarget::Refused => false,
            Retarget::KeepsDeadline => self.run.status.is_active(),
            Retarget::StartsOver => true,
        };
        if applies {
            self.motion.mend(&self.from).filter(|_| at.is_some()).into_iter().for_each(|from| self.from = from);
            self.motion.retarget(goal, at.map(|at| (&mut self.from, at)));
        }
        if M::RETARGET == Retarget::StartsOver {
            let status = self.run.status.after_reverse();
            self.run = Run { elapsed: self.run.elapsed.min(Span(self.timing.delay)), status, ..Run::NEW };
        }
        applies
    }
}

impl<T: Lerp, M: Motion<T>> Tween<T, M> {
    /// Sets out for `goal` from where it is, unless that is its goal already. Call it every frame with the goal that
    /// your state implies. A tween that turns round takes its full length again, and a spring keeps its velocity. While
    /// the goal moves on ahead, it keeps up, and does not wait for its delay or ease in again.
    ///
    /// It works after the tween has ended, and leaves a paused one paused. A goal that is not finite is ignored.
    ///
    /// ```
    /// use twixt::{Tween, millis};
    ///
    /// let mut scale = Tween::new(1.0, 1.0, millis(200));
    /// for (hovered, shown) in [(false, 1.0), (true, 1.5), (true, 2.0), (true, 2.0), (false, 1.5)] {
    ///     scale.follow(if hovered { 2.0 } else { 1.0 });
    ///     assert_eq!(scale.update(millis(100)), shown);
    /// }
    /// ```
    pub fn follow(&mut self, goal: T) {
        super::require_goal::<T, M>();
        let is_under_way = self.run.status.is_active() && !self.run.reversed;
        let is_headed = if is_under_way {
            self.motion.goal().is_some_and(|own| is_same(own, &goal))
        } else {
            is_same(&self.value(), &goal)
        };
        if is_headed || !is_same(&goal, &goal) {
            return;
        }
        let at = self.position().filter(|at| is_under_way && at.pass == 0);
        let from = self.motion.mend(&self.from).unwrap_or_else(|| self.from.clone());
        let chase = at.and_then(|at| Chase::new(&self.motion, &from, at, &goal));
        // The delay is waited once, when it sets out. A spring that turns round is still on its way.
        let is_setting_out = !is_under_way
            || M::RETARGET == Retarget::KeepsDeadline && chase.is_none() && self.run.time(&self.timing) > 0;
        let mut elapsed = if is_setting_out { Span::ZERO } else { self.run.elapsed.min(Span(self.timing.delay)) };
        if M::RETARGET == Retarget::StartsOver {
            self.retarget(goal);
        } else {
            self.from = self.value();
            self.motion.retarget(goal, None);
        }
        let (speed, fixed) = (self.run.speed(), self.timing.length);
        let length = |motion: &M, from: &T| if speed > 0.0 { motion.length_at(from, speed).length() } else { fixed };
        if let Some((from, at)) = chase.and_then(|chase| self.motion.lead(chase, length)) {
            (self.from, elapsed) = (from, elapsed + Span(at.time));
        }
        self.timing.length = length(&self.motion, &self.from);
        self.run = Run { elapsed, status: self.run.status.after_reverse(), ..Run::at_speed(speed) };
    }
}

impl<T: Lerp> Tween<T> {
    /// Goes from `from` to `to` in `length`.
    #[must_use]
    pub const fn new(from: T, to: T, length: Span) -> Self {
        Self::with_motion(from, Glide::new(to, Easing::Linear), length)
    }

    /// Goes from `from` to `to` at `speed` units a second, and at that speed to each goal that it is told to
    /// [`follow`](Self::follow). A speed that is not above zero arrives at once.
    #[must_use]
    pub fn at_speed(from: T, to: T, speed: f32) -> Self {
        require_numbers::<T>();
        let length = time_for(distance(&from, &to), speed);
        Self { run: Run::at_speed(if speed > 0.0 { speed } else { 0.0 }), ..Self::new(from, to, length) }
    }
}

impl<T, C> Tween<T, Glide<T, C>> {
    /// Shapes the movement with a closure from `0..=1` to the fraction of the way gone.
    #[must_use]
    pub fn ease_with<F: Fn(f32) -> f32>(self, curve: F) -> Tween<T, Glide<T, F>> {
        self.map_motion(|glide| glide.with_curve(curve))
    }

    /// Changes the length of a pass, in place of any speed. The value does not jump, and the count of passes stays.
    pub fn set_length(&mut self, length: Span) {
        let (old, time) = (self.timing, self.run.time(&self.timing));
        (self.timing.length, self.run) = (length.length(), self.run.without_speed());
        if time > 0 || self.run.status == Status::Completed && !self.run.reversed {
            let at = old.position(time);
            let scaled = (i128::from(at.time) * i128::from(self.timing.length)).checked_div(at.length.into());
            let in_gap = time - old.pass_start(at.pass) - at.time;
            let within = Span(scaled.map_or(self.timing.length, |scaled| scaled as i64)) + Span(in_gap);
            self.run.place(&self.timing, (Span(old.delay) + Span(self.timing.pass_start(at.pass)) + within).0);
        }
    }
}

//! The random tweens that every contender is given.

use twixt::prelude::*;

use crate::trial::{DT, FRAMES};

/// Which easings a plan uses: one place in [`Easing::PENNER`], or any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curves {
    /// Just this one.
    One(usize),
    /// A random one of the 31 for each tween.
    Mixed,
}

impl Curves {
    /// In-out-quad.
    pub const QUAD: Self = Self::One(6);
    /// In-out-sine.
    pub const SINE: Self = Self::One(3);
    /// Out-elastic.
    pub const ELASTIC: Self = Self::One(26);
}

/// One tween, which writes to the value with its own index.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    /// Its start value.
    pub from: f32,
    /// Its goal.
    pub to: f32,
    /// Its length, from 1 to 3 s.
    pub length: Span,
    /// How many frames ago it started.
    pub age: i64,
    /// Its place in [`Easing::PENNER`].
    pub curve: usize,
}

impl Planned {
    /// Its length in seconds.
    pub fn seconds(&self) -> f32 {
        self.length.as_secs_f32()
    }

    /// Its age in seconds.
    pub fn elapsed(&self) -> f32 {
        self.age as f32 * DT
    }

    /// Its easing.
    pub fn easing(&self) -> Easing {
        Easing::PENNER[self.curve]
    }
}

/// Tweens at random phases, none of which ends within a batch.
pub fn plan(count: usize, curves: Curves) -> Vec<Planned> {
    let mut random = fastrand::Rng::with_seed(6);
    let one = |_| {
        let length = millis(random.i64(1000..3000));
        let age = random.i64(0..length.as_millis() * 60 / 1000 - FRAMES as i64 - 1);
        let curve = if let Curves::One(curve) = curves { curve } else { random.usize(..31) };
        Planned { from: random.f32() * 100.0, to: random.f32() * 100.0, length, age, curve }
    };
    (0..count).map(one).collect()
}

/// An animator that has played each tween in turn, and sought it to its phase. Like the other contenders, it then writes
/// its values in order.
pub fn animate<W>(
    plan: &[Planned],
    world: &mut W,
    play: impl Fn(&mut Animator<W>, usize, &Planned) -> AnimId,
) -> Animator<W> {
    let mut anim = Animator::new();
    for (first, batch) in (0..).step_by(1000).zip(plan.chunks(1000)) {
        for (index, tween) in (first..).zip(batch) {
            let id = play(&mut anim, index, tween);
            anim.seek(id, frames(tween.age));
        }
        anim.update(world, Span::ZERO);
    }
    anim
}

/// A fixed shuffle of the places that tweens write to.
pub fn shuffled(count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    fastrand::Rng::with_seed(7).shuffle(&mut places);
    places
}

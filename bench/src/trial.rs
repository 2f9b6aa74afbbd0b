//! One contender doing one kind of work.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Frames in a timed batch. Every planned tween has longer than this to run.
pub const FRAMES: usize = 24;
/// The step of every frame, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// Something that can be timed again and again.
pub trait Trial {
    /// Times one batch, and says how many units of work it held.
    fn batch(&mut self) -> (Duration, usize);

    /// The values that the last batch left, for comparing contenders. Empty if that makes no sense.
    fn output(&self) -> Vec<f32>;
}

/// A named trial, which is only built when its turn comes.
pub struct Case {
    /// The work, which contenders share.
    pub work: String,
    /// Who does it.
    pub contender: &'static str,
    /// Builds it.
    pub build: Box<dyn Fn() -> Box<dyn Trial>>,
}

impl Case {
    /// Boxes `build`.
    pub fn new<T: Trial + 'static>(work: &str, contender: &'static str, build: impl Fn() -> T + 'static) -> Self {
        Self { work: work.to_owned(), contender, build: Box::new(move || Box::new(build())) }
    }
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.work, self.contender)
    }
}

/// Frames of a game: a `runner` that holds the tweens, and the `world` that they write to.
#[derive(Debug)]
pub struct Frames<R, W, F> {
    start: Option<R>,
    runner: R,
    world: W,
    units: usize,
    frame: F,
    output: fn(&W) -> Vec<f32>,
}

impl<R: Clone, W, F: FnMut(&mut R, &mut W)> Frames<R, W, F> {
    /// Each batch replays the same frames, after one that is not timed and warms the caches.
    pub fn replayed(runner: R, world: W, units: usize, output: fn(&W) -> Vec<f32>, frame: F) -> Self {
        Self { start: Some(runner.clone()), runner, world, units, frame, output }
    }

    /// Each batch goes on from the last, after `warm_up` frames.
    pub fn steady(mut runner: R, mut world: W, units: usize, warm_up: usize, mut frame: F) -> Self {
        (0..warm_up).for_each(|_| frame(&mut runner, &mut world));
        Self { start: None, runner, world, units, frame, output: |_| Vec::new() }
    }
}

impl<R: Clone, W, F: FnMut(&mut R, &mut W)> Trial for Frames<R, W, F> {
    fn batch(&mut self) -> (Duration, usize) {
        if let Some(start) = &self.start {
            self.runner.clone_from(start);
            (self.frame)(&mut self.runner, &mut self.world);
        }
        let began = Instant::now();
        (0..FRAMES).for_each(|_| (self.frame)(black_box(&mut self.runner), black_box(&mut self.world)));
        (began.elapsed(), FRAMES * self.units)
    }

    fn output(&self) -> Vec<f32> {
        (self.output)(&self.world)
    }
}

/// Work that is done once, after a set-up that is not timed.
#[derive(Debug)]
pub struct Once<S, P, F> {
    /// What both work on.
    pub state: S,
    /// How much work it is.
    pub units: usize,
    /// The set-up.
    pub prepare: P,
    /// The work.
    pub work: F,
}

impl<S, P: FnMut(&mut S), F: FnMut(&mut S)> Trial for Once<S, P, F> {
    fn batch(&mut self) -> (Duration, usize) {
        (self.prepare)(&mut self.state);
        let began = Instant::now();
        (self.work)(black_box(&mut self.state));
        (began.elapsed(), self.units)
    }

    fn output(&self) -> Vec<f32> {
        Vec::new()
    }
}

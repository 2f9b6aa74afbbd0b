use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::Num;
use crate::{Handle, Key, Prop};

/// One frame of a tween. False once it should be dropped.
type Frame<W> = Box<dyn FnMut(&mut W) -> bool + Send + Sync>;

/// The post's global `tweens` table, for properties of a `W`.
pub struct Tweens<W> {
    running: Vec<Frame<W>>,
}

impl<W> Default for Tweens<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Tweens<W> {
    /// An empty list.
    #[must_use]
    pub const fn new() -> Self {
        Self { running: Vec::new() }
    }

    /// Begins to move `property` from its present value to `destination`, in `duration` frames.
    ///
    /// `function` gets the elapsed frames, the start value, the change and the duration. For an `f32` field, write
    /// `prop!(Game.x as Num)`.
    pub fn tween<K: Key>(
        &mut self,
        target: &mut W,
        property: Prop<W, Num, K>,
        destination: impl Into<Num>,
        duration: impl Into<Num>,
        function: impl Fn(Num, Num, Num, Num) -> Num + Send + Sync + 'static,
    ) {
        let Some(base) = property.get(target) else { return };
        let (change, duration, mut elapsed) = (destination.into() - base, duration.into(), Num::default());
        self.running.push(Box::new(move |target| {
            let is_over = elapsed > duration;
            elapsed += 1;
            let value = if is_over { base + change } else { function(elapsed, base, change, duration) };
            property.write(target, |place| *place = value).is_some() && !is_over
        }));
    }

    /// Advances every tween by one frame, oldest first.
    pub fn tween_update(&mut self, target: &mut W) {
        self.running.retain_mut(|frame| frame(target));
    }

    /// How many tweens are in the list.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.running.len()
    }

    /// Whether the list is empty.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.running.is_empty()
    }
}

impl<W> Debug for Tweens<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tweens").field("len", &self.len()).finish()
    }
}

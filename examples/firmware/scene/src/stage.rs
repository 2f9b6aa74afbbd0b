use twixt::Lerp;
use twixt::prelude::*;

/// What the acts animate, and the sum of all that they have shown.
#[derive(Default)]
pub struct Stage {
    /// Nearly fills a group of vector lanes. Over 16 tweens would double the stores, beyond the RAM of a micro:bit.
    pub row: [f32; 15],
    pub pos: [f32; 2],
    pub level: u8,
    sum: u64,
}

impl Stage {
    pub fn add(&mut self, word: u64) {
        self.sum = (self.sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }

    pub fn add_value<T: Lerp>(&mut self, value: &T) {
        (0..T::COMPONENTS).for_each(|index| self.add(T::component(value, index).to_bits()));
    }

    /// Plays 40 uneven frames.
    pub fn run(&mut self, anim: &mut Animator<Self>) {
        for step in steps() {
            anim.update(self, step);
            self.add_value(&(self.row, self.pos, self.level));
            self.add(anim.len() as u64);
        }
    }
}

pub fn steps() -> impl Iterator<Item = Span> {
    (0..40_u8).map(|frame| secs(0.004_321 * f32::from(1 + frame * 5 % 13)))
}

pub fn note(stage: &mut Stage, cx: &mut Cx<'_, Stage>) {
    stage.add(cx.now().as_flicks() as u64);
    stage.add(cx.count());
}

pub fn checksum() -> u64 {
    let mut stage = Stage::default();
    crate::acts::ACTS.iter().for_each(|act| act(&mut stage));
    stage.sum
}

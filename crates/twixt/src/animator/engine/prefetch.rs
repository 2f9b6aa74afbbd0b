//! Among thousands of animations, an event mostly waits for memory. Reading ahead for many at once overlaps those waits.

use core::hint::black_box;

use super::Engine;
use crate::animator::stores::{Id, Item, Leg, Line, Ring};

/// For how many events it reads ahead.
const BATCH: usize = 32;

/// The leg that a ring is likely to leave next, and the one that it would then enter.
#[inline]
fn next_legs(ring: &Ring) -> [Option<Id<Leg>>; 2] {
    let marks = ring.marks.iter().skip(ring.cursor as usize).chain(&ring.marks);
    let mut legs = marks.map(|mark| if let Item::Leg(leg) = mark.item() { Some(leg) } else { None });
    [ring.leg.or(legs.next().flatten()), legs.next().flatten()]
}

impl Engine {
    /// Reads what a clock's next events in this update are likely to need, and gives how many those are.
    ///
    /// Each loop follows the ids that the last has fetched.
    #[inline(never)]
    pub(super) fn prefetch(&mut self, clock: Id<Line>) -> usize {
        let (mut animations, mut count) = ([None; BATCH], 0);
        for (animation, id) in animations.iter_mut().zip(self.clocks.upcoming(clock, self.time.target)) {
            (*animation, count) = (self.animations.find(id), count + 1);
        }
        let mut legs = [[None; 2]; BATCH];
        for (legs, &animation) in legs.iter_mut().zip(animations[..count].iter().flatten()) {
            black_box((self.animations[animation].due, self.animations[animation].clock));
            *legs = next_legs(&self.animations[animation].ring);
        }
        let all = || legs[..count].as_flattened().iter().flatten();
        all().for_each(|&leg| _ = black_box((self.tables[leg].slot, self.tables[leg].flags)));
        let slots = legs[..count].iter().filter_map(|&[_, entered]| self.tables[entered?].slot);
        black_box(slots.flat_map(|slot| self.slots.wholes(slot)).count());
        all().for_each(|&leg| self.tables.prefetch(leg));
        count
    }
}

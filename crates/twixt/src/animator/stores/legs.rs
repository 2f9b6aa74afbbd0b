//! A leg is one track's part in an animation: where the playhead is to it, and whether it may write.

use super::slab::Linked;
use super::{Id, RingId, Slot};
use crate::Status;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Standing {
    /// It has not begun, or a control has made it let go.
    #[default]
    Unclaimed,
    /// It writes without asking, in this pass and all others.
    Claimed,
    /// It writes nothing more until its animation restarts. With `Completed` it is a transient offset from a save,
    /// which still takes its time.
    Lost(Status),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct LegFlags: u8 {
        /// The playhead is between its ends.
        const INSIDE = 1;
        /// The playhead is beyond its end.
        const PASSED = 1 << 1;
        /// It has read its start value.
        const BEGUN = 1 << 2;
        /// [`Timing::mirrored`](super::Timing::mirrored).
        const MIRRORED = 1 << 3;
        /// It has arrived, and its row keeps it there while a whole around it moves.
        const RESTING = 1 << 4;
        /// A shake or an additive leg, which claims nothing.
        const ON_TOP = 1 << 5;
        /// For a walk over the legs in order of time: this one has come up.
        const SEEN = 1 << 6;
        /// A save leaves its track out.
        const TRANSIENT = 1 << 7;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Leg {
    pub length: i64,
    pub ring: RingId,
    /// A `tween_value` has none.
    pub slot: Option<Id<Slot>>,
    /// In its slot's list.
    pub links: [Id<Leg>; 2],
    pub table: u16,
    pub row: u32,
    pub standing: Standing,
    pub flags: LegFlags,
}

impl Leg {
    #[inline]
    pub const fn is(&self, flags: LegFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub const fn loss(&self) -> Option<Status> {
        if let Standing::Lost(why) = self.standing { Some(why) } else { None }
    }
}

impl Linked for Leg {
    fn links(&self) -> [Id<Self>; 2] {
        self.links
    }

    fn links_mut(&mut self) -> &mut [Id<Self>; 2] {
        &mut self.links
    }
}

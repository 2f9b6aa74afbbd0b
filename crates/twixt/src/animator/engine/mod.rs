//! All of an animator but its type of state. It is compiled once, here, and sees the game's state as `dyn Any`.
//!
//! `launch` lays a plan out as rings. `update` takes whatever is next: a callback, a request or an animation's next
//! event. `crossing` takes a ring over one event, `claims` says which leg may write, and `writing` writes.

mod check;
mod claims;
mod clocks;
mod controls;
mod crossing;
mod ending;
mod follow;
mod hosted;
mod jobs;
mod landing;
mod launch;
mod layers;
mod layout;
mod measure;
mod owners;
mod prefetch;
mod properties;
mod queries;
mod requests;
mod succession;
mod tidy;
mod update;
mod writing;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

#[cfg(feature = "serde")]
pub use follow::FOLLOWING;
use follow::Following;
#[cfg(feature = "host")]
pub use hosted::Manner;
pub use jobs::{JOBS, Jobs};
pub use layout::{Anchor, Node, Outline, Role, total_time};
#[cfg(feature = "serde")]
pub use layout::{is_too_deep, place};
pub use measure::{MEASURER, Measurer};
pub use requests::{Control, Request};
pub use update::{Firing, Report, Shell, goes_on, update};

use super::stores::{
    Animation, Animations, Budget, Clocks, Groups, History, Hook, Id, Leg, Progress, Slots, Spares, Tables,
    clone_fields,
};
use crate::{AnimId, Status};

/// The game's state.
pub type World<'a> = &'a mut dyn core::any::Any;

/// A callback that has come due. With no hook, it is the turn of an animation that has ended to be freed.
#[derive(Clone, Copy)]
pub struct Due {
    animation: Id<Animation>,
    hook: Option<Id<Hook>>,
    ending: Option<Status>,
}

#[derive(Default)]
pub struct Engine {
    pub animations: Animations,
    pub clocks: Clocks,
    pub tables: Tables,
    pub slots: Slots,
    pub groups: Groups,
    pub history: History,
    pub budget: Budget,
    pub time: Time,

    /// What comes first of all, in order.
    pub calls: VecDeque<Due>,
    /// The requests are these two lists, which merge in the order asked. A start is kept apart because it is small.
    pub controls: VecDeque<Control>,
    pub starts: VecDeque<Id<Animation>>,
    /// How many starts have ever left their list.
    pub started: u64,

    /// Animations with an `on_update`, or with a loop that takes no time. Ids in these lists may be stale.
    each_frame: Vec<AnimId>,
    /// Animations with owners, which may be writing.
    watched: Vec<AnimId>,
    /// The shaking legs of each animation that has one under way, in the order of `play`.
    shakes: Vec<(AnimId, Id<Leg>)>,
    /// What `follow` asked for in the last update, and was not needed.
    tentative: Vec<Id<Animation>>,
    pub following: Option<&'static Following>,
    /// Legs from a save that rest at whatever value the next update finds.
    pub unread: Vec<Id<Leg>>,
    layers: layers::Layers,
    pub frame: Frame,
    pub host: hosted::Hosted,
    /// It has had an owner that no host reports.
    polls: bool,
    pub measurer: Option<&'static Measurer>,
    pub jobs: Option<&'static Jobs>,
    /// `None` is 1.
    pub shake_scale: Option<f32>,

    pub spares: Spares,
    pub lease: update::Lease,
}

clone_fields!([] Engine {
    animations, clocks, tables, slots, groups, history, budget, time, calls, controls, starts, started, each_frame,
    watched, shakes, tentative, following, unread, layers, frame, host, polls, measurer, jobs, shake_scale; spares, lease
});

// These are not inlined, so that a game does not compile them.
impl Engine {
    #[inline(never)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy that is outside any update, even if this is inside one.
    #[inline(never)]
    pub fn snapshot(&self) -> Self {
        let mut copy = Self::new();
        copy.restore(self);
        copy
    }

    #[inline(never)]
    pub fn restore(&mut self, source: &Self) {
        self.clone_from(source);
        self.host.knows_owners = false;
        self.recover();
    }
}

/// What is known of time, beside the clocks.
#[derive(Clone, Copy, Default)]
pub struct Time {
    /// How far the root clock has been set back, in all.
    pub epoch: i64,
    /// The root time that the steps so far add up to.
    pub target: i64,
    /// Counts the instants at which something was played. `last_play` is the latest.
    pub plays: u64,
    pub last_play: Option<i64>,
    /// How many places the clocks had when they were last packed.
    clock_places: usize,
}

/// How far an update has come.
#[derive(Clone, Default)]
pub struct Frame {
    pub is_open: bool,
    pub firing: Option<Firing>,
    pub report: Report,
    /// The root instant at which it began, until targets have been looked for.
    unprobed: Option<i64>,
    /// Whether every moving value has been written for the present instant; and when that last was.
    is_synced: bool,
    synced_at: i64,
    /// A callback has stopped a clock whose values were not up to date.
    has_frozen: bool,
    /// Legs that a callback has stopped while they were not up to date, with where they last were.
    unwritten: Vec<(Id<Leg>, i64)>,
    /// How many rounds of `on_update` it has had, and how many animations those have been through.
    looks: u8,
    looked: usize,
    /// The root instant at which all owners are to be looked for.
    roll_call: Option<i64>,
    /// Changes whenever the game has had a chance to remove an owner.
    pub epoch: u64,
    /// What that was at the start of the update.
    opened: u64,
    /// The animation whose rows are on the playhead, and whether that runs backwards.
    sweeping: Option<(Id<Animation>, bool)>,
    /// No callback, claim or ending comes before this root instant, so passes up to it may be skipped.
    horizon: Option<i64>,
    /// Passes that could have been skipped, since the horizon was last worked out.
    idle_passes: usize,
    /// How many of the next events have been read ahead for.
    prefetched: usize,

    /// Whom to blame for a panic outside a callback: an animation, a leg, and a table that is being written.
    busy: Option<Id<Animation>>,
    suspect: Option<Id<Leg>>,
    writing: Option<usize>,
    progress: Progress,
}

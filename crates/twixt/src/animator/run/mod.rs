//! `update` and the controls: the only code that works on more than one store.

mod check;
mod clock_controls;
mod controls;
mod crossing;
mod cx;
mod debug;
mod follow;
pub mod host;
mod lasting;
mod launch;
mod lifecycle;
mod measure;
mod ops;
mod owned;
mod prefill;
mod prop_controls;
mod queries;
mod quiet;
#[cfg_attr(not(feature = "std"), path = "no_scripts.rs")]
mod scripts;
mod show;
mod takeover;
mod tidy;
mod update;
mod view;

use alloc::vec::Vec;

pub use controls::{SeekTo, Timed};
pub use cx::Cx;
pub use launch::{Part, Settings};
#[cfg(feature = "serde")]
pub use lifecycle::State;
#[cfg(all(feature = "serde", feature = "std"))]
pub use scripts::Resume;
pub use update::Report;

use super::AnimId;
use super::agenda::Chains;
use super::schedule::ClockId;
use super::storage::{Slot, clone_fields};
use super::timeline::PutBack;
use crate::property::Kinship;

pub const MAX_CALL_LIMIT: u32 = 10_000_000;

/// What `update` keeps between one event and the next.
pub struct Run {
    pub(super) host: host::Host,
    call_limit: u32,
    chains: Chains,
    report: Report,
    /// Changes with each update, and whenever time moves within one.
    moment: u32,
    /// Whether every moving value has been written for the present instant.
    is_synced: bool,
    firing: Option<cx::Firing>,
    /// The animation to blame for a panic outside a callback.
    busy: AnimId,

    /// Nodes that may have to be written by hand. A root stands for all its tracks.
    by_hand: Vec<(AnimId, u32)>,
    /// The tracks that may be writing, of animations that have owners.
    owned: Vec<(AnimId, u32)>,
    /// The additive tracks that may be under way.
    overlays: Vec<(AnimId, u32)>,
    /// Animations that are out of the queue, and behind.
    parked: Vec<AnimId>,
    /// Animations with merged firings to call.
    owing: Vec<AnimId>,
    /// Clocks that a callback has stopped, whose values have yet to be written for that instant.
    stopped: Vec<ClockId>,
    /// How many clocks have gone since empty tables were last dropped.
    clocks_removed: usize,

    lease: update::Lease,
    scratch: Scratch,
}

clone_fields!([] Run { host, call_limit, chains, report, moment, is_synced, firing, busy, by_hand, owned, overlays, parked, owing, stopped,
    clocks_removed; lease, scratch
});

/// Lists that mean nothing between uses, and are only kept for their memory.
#[derive(Default)]
struct Scratch {
    put_back: PutBack,
    lost: Vec<Slot>,
    listeners: Vec<Slot>,
    kin: Vec<(Kinship, u64, u32, Slot)>,
    ends: Vec<(i64, AnimId)>,
    chosen: Vec<(AnimId, Option<u32>)>,
}

impl Run {
    pub fn new() -> Self {
        Self {
            host: host::Host::default(),
            call_limit: 10_000,
            chains: Chains::default(),
            report: Report::default(),
            moment: 0,
            is_synced: true,
            firing: None,
            busy: AnimId::default(),
            by_hand: Vec::new(),
            owned: Vec::new(),
            overlays: Vec::new(),
            parked: Vec::new(),
            owing: Vec::new(),
            stopped: Vec::new(),
            clocks_removed: 0,
            lease: update::Lease::default(),
            scratch: Scratch::default(),
        }
    }

    #[cfg(feature = "serde")]
    pub const fn call_limit(&self) -> u32 {
        self.call_limit
    }
}

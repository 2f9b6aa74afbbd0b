//! [`Animator`]: runs tweens, timelines and timers on a game's own state.

mod agenda;
mod backlog;
mod build;
mod claims;
mod clock;
mod clock_controls;
mod controls;
mod cx;
mod debug;
mod families;
mod hook;
mod id;
mod lanes;
mod lookup;
mod players;
mod prop_controls;
mod queries;
mod queue;
mod reuse;
#[cfg(feature = "serde")]
mod save;
mod show;
mod slots;
mod track;
mod update;

use alloc::vec::Vec;

pub use build::{
    Anim, AnimList, At, IntoAnim, Move, Origin, TimerBuilder, all, call, call_with, stagger, stagger_from, tween_value,
    wait,
};
pub use clock::Clock;
pub use controls::{SeekTo, Timed};
pub use cx::Cx;
pub use hook::{Callback, CallbackWith, Data};
pub use id::{AnimId, Group};
#[cfg(feature = "serde")]
pub use save::{LoadError, Registry, Save, SaveError};
pub use track::Sink;
pub use update::Report;

use crate::Status;
use crate::time::Instant;
use slots::Kind;

const DEFAULT_CALL_LIMIT: u32 = 10_000;
const MAX_CALL_LIMIT: u32 = 10_000_000;

/// Runs tweens, timelines and timers on a state of type `W`.
///
/// Keep it beside the state, not inside it, and call [`update`](Self::update) once a frame. That is the only time
/// that it touches the state. Code that starts tweens takes `&mut Animator<W>`.
///
/// ```
/// use twixt::prelude::*;
///
/// struct Game { x: f32, enemies: u32 }
///
/// let mut game = Game { x: 0.0, enemies: 0 };
/// let mut anim = Animator::<Game>::new();
/// anim.play(prop!(Game.x).to(104.0, frames(60)).ease(Easing::OutBounce));
/// anim.every(millis(250), |game, _| game.enemies += 1);
///
/// for _ in 0..60 {
///     anim.update(&mut game, secs(1.0 / 60.0));
/// }
/// assert_eq!((game.x, game.enemies), (104.0, 4));
/// ```
///
/// A clone made between updates is a complete snapshot, and `clone_from` restores one without allocating once it has
/// the memory. In a clone that a callback makes, that callback's animation is stopped. `Debug` lists what is running.
pub struct Animator<W: 'static> {
    clocks: clock::Clocks,
    agenda: agenda::Agenda,
    slots: slots::Slots,
    families: families::Families,
    columns: Vec<lanes::Column<W>>,
    column_lookup: lookup::Lookup,
    players: players::Players<W>,
    kernel: lanes::Kernel,

    /// That of the last animation played.
    serial: u64,
    /// Where the animations from a save were put, by serial.
    loaded: Vec<(u64, u32)>,
    /// How many animations are running or paused.
    active: usize,
    call_limit: u32,
    report: Report,
    /// Whether every moving value has been written for the present instant.
    synced: bool,
    firing: Option<cx::Firing>,
    /// The animation to blame for a panic outside a callback.
    busy: AnimId,

    /// The shakes and punches under way.
    overlays: Vec<(AnimId, u32)>,
    /// Players that wait for the next update, for a pass that takes no time.
    resting: Vec<AnimId>,
    /// Players that are out of the queue, and behind.
    parked: Vec<u32>,
    /// Players with merged firings to call.
    owing: Vec<AnimId>,
    /// Clocks that a callback has stopped, whose values have yet to be written for that instant.
    stopped: Vec<u32>,

    pool: reuse::Pool,
    lost: Vec<u32>,
    listeners: Vec<(u64, u32)>,
    kin: Vec<(families::Kinship, u64, u32)>,
    ends: Vec<(u32, Instant)>,
    chosen: Vec<(AnimId, Option<u32>)>,
}

reuse::clone_fields!([W] Animator<W> {
    clocks, agenda, slots, families, columns, column_lookup, players, kernel, serial, loaded, active, call_limit, report,
    synced, firing, busy, overlays, resting, parked, owing, stopped;
    pool, lost, listeners, kin, ends, chosen
} then abandon_update);

impl<W> Default for Animator<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Animator<W> {
    /// An animator with nothing playing, at time zero.
    #[must_use]
    pub fn new() -> Self {
        Self {
            clocks: clock::Clocks::new(),
            agenda: agenda::Agenda::default(),
            slots: slots::Slots::new(),
            families: families::Families::default(),
            columns: Vec::new(),
            column_lookup: lookup::Lookup::default(),
            players: players::Players::new(),
            kernel: lanes::Kernel::detect(),
            serial: 0,
            loaded: Vec::new(),
            active: 0,
            call_limit: DEFAULT_CALL_LIMIT,
            report: Report::default(),
            synced: true,
            firing: None,
            busy: AnimId::default(),
            overlays: Vec::new(),
            resting: Vec::new(),
            parked: Vec::new(),
            owing: Vec::new(),
            stopped: Vec::new(),
            pool: reuse::Pool::default(),
            lost: Vec::new(),
            listeners: Vec::new(),
            kin: Vec::new(),
            ends: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// Starts a tween or a timeline now. Its first values are written in the next update that its clock runs in.
    ///
    /// It is refused if its clock has been removed, if timelines with callbacks or repeats of their own nest more than
    /// 64 deep, or if repeating ones nest more than 8 deep. The id is then [`Gone`](Status::Gone), and the next
    /// [`Report`] counts it.
    #[inline(always)]
    pub fn play(&mut self, animation: impl IntoAnim<W>) -> AnimId {
        animation.launch(self)
    }

    /// Sets how many callbacks one animation, or one chain of callbacks that start each other, may run in an update.
    /// The default is 10,000, and it is clamped to between 1 and 10,000,000.
    ///
    /// An animation's further firings merge into one call of each callback, where [`Cx::merged`] says how many it
    /// stands for. A chain goes on in the next update.
    pub fn set_callback_limit(&mut self, limit: u32) {
        self.call_limit = limit.clamp(1, MAX_CALL_LIMIT);
    }

    /// The slot of an animation, even one that has ended and only waits to be freed.
    #[inline]
    fn slot_of(&self, id: AnimId) -> Option<u32> {
        let holds =
            |&slot: &u32| self.slots.get(slot).is_some_and(|slot| slot.serial == id.serial && slot.is_animation());
        if holds(&id.slot) {
            return Some(id.slot);
        }
        match self.loaded.binary_search_by_key(&id.serial, |entry| entry.0) {
            Ok(found) => Some(self.loaded[found].1).filter(holds),
            // An id that went through a file on its own, while the animator stayed.
            Err(place) if id.slot == slots::NONE && id.serial > 0 && place == self.loaded.len() => {
                self.slots.iter().map(|(slot, _)| slot).find(holds)
            }
            Err(_) => None,
        }
    }

    #[inline]
    fn player_of(&self, id: AnimId) -> Option<u32> {
        self.slot_of(id).map(|slot| &self.slots[slot]).filter(|slot| slot.kind == Kind::Player).map(|slot| slot.row)
    }

    /// The slot of an animation that the game can still see: an ended one only if it is kept, or to its own callbacks.
    #[inline]
    fn find(&self, id: AnimId) -> Option<u32> {
        self.slot_of(id).filter(|&slot| {
            let is_kept = self.slots[slot].kind == Kind::Player && self.players[self.slots[slot].row].state.keep;
            self.status_of(slot).is_active() || is_kept || self.firing.is_some_and(|firing| firing.id == id)
        })
    }

    #[inline]
    fn status_of(&self, slot: u32) -> Status {
        match self.slots[slot].kind {
            Kind::Player => self.players[self.slots[slot].row].state.status,
            Kind::Lane(slots::Phase::Ended) => Status::Completed,
            _ => Status::Running,
        }
    }

    /// The animation that a slot of any kind belongs to.
    fn animation_of(&self, slot: u32) -> AnimId {
        let entry = &self.slots[slot];
        match entry.kind {
            Kind::Track => self.players[entry.row].state.id,
            Kind::Member => self.animation_of(entry.row),
            _ => AnimId { serial: entry.serial, slot },
        }
    }
}

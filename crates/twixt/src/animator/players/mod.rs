//! Players: the general way that an animation runs. One holds a timeline, a timer, or a tween that needs more than a
//! lane gives.

mod crossing;
pub(super) mod cue;
pub(super) mod layout;
mod lifecycle;
mod measure;
mod ops;
pub(super) mod part;
pub(super) mod playhead;
mod skip;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::agenda::Chain;
use super::backlog::Backlog;
use super::reuse::clone_fields;
use super::slots::NONE;
use super::{AnimId, Group};
use crate::time::{Instant, Pace, Speed};
use crate::{Lag, Status};
use part::Part;
use playhead::Playhead;

/// The options that only a whole animation has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub clock: Option<super::Clock>,
    pub group: Option<Group>,
    pub keep: bool,
    pub transient: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct TimerStyle {
    pub immediate: bool,
    pub lag: Lag,
}

/// What a player has used of rule 9's limits in one update.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    pub update: u32,
    pub calls: u32,
    /// Routine events in a row.
    pub streak: u32,
}

/// A player's state, apart from its timeline. Controls change it at once, while the playhead follows through ops.
#[derive(Clone, Copy)]
pub struct State {
    /// The default id marks a player that is free for reuse.
    pub id: AnimId,
    pub clock: u32,
    pub keep: bool,
    /// Not even its own `on_end` can control it.
    pub removed: bool,
    pub transient: bool,
    pub timer: Option<TimerStyle>,
    /// The slot that makes it a member of its group.
    pub membership: u32,
    /// The column that it came from, and goes back to when it is a plain tween again.
    pub home: Option<u16>,

    pub status: Status,
    pub reversed: bool,
    pub speed: Speed,
    /// From its clock's time to its travel.
    pub pace: Pace,

    /// Ops that wait for it. While there are any, its time is the playhead's.
    pub pending: u32,
    /// Those of them that are controls.
    pub backlog: Backlog,
    /// Its ending has been carried out.
    pub closed: bool,
    pub rushing: bool,
    /// The clock time of its live entry in the queue.
    pub wake: Option<Instant>,
    /// Its place in its clock's list of players that write.
    pub listed_at: u32,
    /// The update and root time for which it last wrote its values.
    pub shown: Option<(u32, Instant)>,
    /// How many of its tracks are not quiet, plus its calls; and why the last track went quiet.
    pub voices: u32,
    pub loss: Option<Status>,
    /// Where the search for a voice that is still ahead last found one, and begins next time.
    pub voice_ahead: u32,

    pub unmeasured: bool,
    /// Whether any of its tracks has lost its property, or a piece of it, to another of them.
    pub has_covers: bool,
    /// Whether it hands values to closures each frame, and so must take its turn in order.
    pub has_listeners: bool,

    pub spending: Spending,
    pub chain: Chain,
    pub parked: bool,
    /// It has firings that were merged and not yet called.
    pub owes: bool,
}

impl State {
    pub fn new(id: AnimId, clock: u32, now: Instant) -> Self {
        Self {
            id,
            clock,
            keep: false,
            removed: false,
            transient: false,
            timer: None,
            membership: NONE,
            home: None,
            status: Status::Running,
            reversed: false,
            speed: Speed::NORMAL,
            pace: Pace { outer: now, inner: 0, speed: Speed::NORMAL },
            pending: 0,
            backlog: Backlog::EMPTY,
            closed: false,
            rushing: false,
            wake: None,
            listed_at: NONE,
            shown: None,
            voices: 0,
            loss: None,
            voice_ahead: 0,
            unmeasured: false,
            has_covers: false,
            has_listeners: false,
            spending: Spending::default(),
            chain: Chain::default(),
            parked: false,
            owes: false,
        }
    }
}

pub struct Player<W: 'static> {
    pub state: State,
    pub head: Playhead,
    /// One for each of the playhead's cues.
    pub parts: Vec<Part<W>>,
}

clone_fields!([W] Player<W> { state, head, parts });

impl<W> Player<W> {
    /// Its elapsed time when its clock reads `now`.
    #[inline]
    pub fn elapsed(&self, now: Instant) -> i64 {
        let (state, root) = (&self.state, self.head.cue(0));
        let travel = state.pace.inner_at(now);
        let reach = if state.unmeasured { i64::MAX - 1 } else { root.playback().reach() };
        (if state.reversed { travel.saturating_neg() } else { travel }).clamp(0, reach.into()) as i64
    }

    /// Starts a new stretch of its time, for its status, speed and direction.
    pub fn set_elapsed(&mut self, now: Instant, elapsed: i64) {
        let state = &mut self.state;
        let speed = if state.status == Status::Running { state.speed } else { Speed::STILL };
        state.pace = Pace { outer: now, inner: if state.reversed { -elapsed } else { elapsed }.into(), speed };
    }

    /// The time that its values show.
    #[inline]
    pub fn time(&self, now: Instant) -> i64 {
        if self.state.pending > 0 { self.head.time } else { self.elapsed(now) }
    }

    /// Whether a node keeps it going. The root's callbacks do not, nor do those on a track, which go quiet with it.
    fn is_voice(&self, node: u32) -> bool {
        let part = &self.parts[node as usize];
        if part.track.is_some() { part.quiet.is_none() } else { node > 0 && !part.hooks.is_empty() }
    }

    pub fn count_voices(&mut self) {
        self.state.voices = (0..self.parts.len() as u32).filter(|&node| self.is_voice(node)).count() as u32;
        self.state.loss = self.parts.iter().find_map(|part| part.quiet);
    }

    /// Lets its quiet tracks speak again.
    pub fn forgive(&mut self) {
        self.parts.iter_mut().for_each(|part| part.quiet = None);
        self.count_voices();
    }

    /// Whether all its tracks are quiet, and it has no calls.
    pub const fn is_mute(&self) -> bool {
        self.state.loss.is_some() && self.state.voices == 0
    }

    /// How it must end, if it is mute, or has only quiet tracks ahead and one of them is endless.
    #[inline]
    pub fn silence(&mut self) -> Option<Status> {
        let loss = self.state.loss?;
        (self.is_mute() || self.head.cue(0).playback().length == i64::MAX && !self.has_voice_ahead()).then_some(loss)
    }

    fn has_voice_ahead(&mut self) -> bool {
        let (last, nodes) = (self.state.voice_ahead, self.parts.len() as u32);
        let found = (last..nodes).chain(0..last).find(|&node| self.is_voice(node) && self.head.is_ahead(node));
        self.state.voice_ahead = found.unwrap_or(0);
        found.is_some() || self.state.reversed
    }
}

pub struct Players<W: 'static> {
    all: Vec<Player<W>>,
    free: Vec<u32>,
}

clone_fields!([W] Players<W> { all, free });

impl<W> Players<W> {
    pub const fn new() -> Self {
        Self { all: Vec::new(), free: Vec::new() }
    }

    /// An empty player, with the memory of an earlier one if there is any.
    #[inline]
    pub fn insert(&mut self, state: State) -> u32 {
        if let Some(index) = self.free.pop() {
            self[index].state = state;
            return index;
        }
        self.all.push(Player { state, head: Playhead::default(), parts: Vec::new() });
        self.free.reserve(self.all.len());
        self.all.len() as u32 - 1
    }

    #[inline]
    pub fn remove(&mut self, index: u32) {
        let player = &mut self[index];
        player.state.id = AnimId::default();
        player.parts.clear();
        player.head.cues.clear();
        (player.head.time, player.head.reversed) = (0, false);
        self.free.push(index);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player<W>> {
        self.all.iter().filter(|player| player.state.id != AnimId::default())
    }
}

impl<W> Index<u32> for Players<W> {
    type Output = Player<W>;

    #[inline(always)]
    fn index(&self, index: u32) -> &Player<W> {
        &self.all[index as usize]
    }
}

impl<W> IndexMut<u32> for Players<W> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Player<W> {
        &mut self.all[index as usize]
    }
}

//! Starting a lane and ending it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::column::{Column, Extra};
use super::times::{LONG, SHORT, Times};
use super::values::{Start, Typed};
use crate::animator::cx::Firing;
use crate::animator::hook::{Call, Data, Hooks, When};
use crate::animator::players::Settings;
use crate::animator::queue::Due;
use crate::animator::slots::{Kind, Phase, Slot, flag};
use crate::animator::{AnimId, Animator};
use crate::property::{mix, type_print};
use crate::time::{Instant, Playback, Turn};
use crate::{Easing, Key, Lerp, Prop, Status};

/// Each count of passes has its own columns, so unusual counts are left to players.
const MOST_PASSES: u64 = 8;
/// A column this small queues each end at once.
const SMALL: usize = 16;

/// A tween that is about to become a lane.
pub struct Lane<W: 'static, T: 'static, K: 'static> {
    pub prop: Prop<W, T, K>,
    pub from: Option<T>,
    pub to: T,
    pub is_relative: bool,
    pub on_complete: Option<Box<dyn Call<W>>>,
}

impl<W> Animator<W> {
    /// The column for a plain tween, if it can be a lane.
    #[inline(always)]
    pub(in crate::animator) fn column_for<T: Lerp + Data, K: Key>(
        &mut self,
        prop: Prop<W, T, K>,
        easing: &Easing,
        playback: &Playback,
        hooks: &Hooks<W>,
        settings: &Settings,
    ) -> Option<u16> {
        let Playback { delay, length, gap, passes, turn } = *playback;
        let repeats_plainly = (2..=MOST_PASSES).contains(&passes) || playback.is_endless();
        let fits = passes == 1 || repeats_plainly && length > 0 && gap == 0 && turn != Turn::PingPong;
        if !fits || delay.max(length) >= LONG || settings.keep || !hooks.only_completes() || self.is_cut() {
            return None;
        }
        let (curve, clock) = (easing.index()?, self.clocks.find(settings.clock.unwrap_or_default())?);
        let (is_long, has_extras) =
            (playback.total() > SHORT || passes > 1, !hooks.is_empty() || settings.group.is_some());
        let traits = [is_long, has_extras, delay > 0, turn == Turn::Yoyo]
            .iter()
            .fold(0, |bits, &bit| bits << 1 | u64::from(bit));
        let mode = u64::from(clock) << 32 | (passes & 0xff) << 16 | (curve as u64) << 8 | traits;
        let identity = prop.identity();
        let print = mix(identity.family ^ mix(type_print::<T>() ^ prop.reach.address() as u64)).wrapping_add(mode);
        let shape = Playback { passes, turn, ..Playback::once(0) };
        self.column_lookup.get(print).or_else(|| self.add_column(print, prop, curve, shape, clock, is_long))
    }

    #[cold]
    fn add_column<T: Lerp + Data, K: Key>(
        &mut self,
        print: u64,
        prop: Prop<W, T, K>,
        curve: usize,
        shape: Playback,
        clock: u32,
        is_long: bool,
    ) -> Option<u16> {
        let home = self.column_lookup.add(print)?;
        self.columns.push(Column {
            live: 0,
            easing: Easing::NAMED[curve],
            shape,
            values: Box::new(Typed::new(prop)),
            times: Times { is_long, ..Times::default() },
            slots: Vec::new(),
            delays: Vec::new(),
            extras: Vec::new(),
            clock,
            family: self.families.index_of(prop.identity()),
            listed: false,
            horizon: Instant::MIN,
            next_scan: None,
        });
        Some(home)
    }

    #[inline(always)]
    pub(in crate::animator) fn play_lane<T: Lerp + Data, K: Key>(
        &mut self,
        home: u16,
        lane: Lane<W, T, K>,
        playback: &Playback,
        settings: &Settings,
    ) -> AnimId {
        let flags = [
            (lane.from.is_none(), flag::READS_START),
            (lane.is_relative, flag::RELATIVE),
            (settings.transient, flag::TRANSIENT),
            (playback.delay == 0, flag::STARTING),
        ];
        let flags = flags.iter().fold(0, |flags, &(is_set, flag)| if is_set { flags | flag } else { flags });
        let values: &mut dyn Any = &mut *self.columns[usize::from(home)].values;
        let Some(values) = values.downcast_mut::<Typed<W, T, K>>() else { return AnimId::default() };
        values.push(lane.prop.key, lane.from.unwrap_or_else(|| lane.to.clone()), lane.to);
        self.seat_lane(home, lane.prop.identity().print, flags, playback, lane.on_complete, settings)
    }

    #[inline]
    fn seat_lane(
        &mut self,
        home: u16,
        print: u64,
        flags: u8,
        playback: &Playback,
        on_complete: Option<Box<dyn Call<W>>>,
        settings: &Settings,
    ) -> AnimId {
        (self.serial, self.active) = (self.serial + 1, self.active + 1);
        let (serial, column) = (self.serial, &self.columns[usize::from(home)]);
        let slot = Slot { home, flags, ..Slot::new(Kind::Lane(Phase::Waiting), serial, column.slots.len() as u32) };
        let (slot, clock) = (self.slots.insert_listed(slot, print), column.clock);
        let start = self.clocks.time(clock) + i128::from(playback.delay);
        let extra = Extra { on_complete, membership: self.join(slot, settings.group), chain: self.chain() };
        self.columns[usize::from(home)].push(slot, start, playback, extra);
        if playback.delay > 0 {
            self.schedule(clock, Due { time: start, serial, index: slot });
        } else {
            self.agenda.start(slot);
        }
        AnimId { serial, slot }
    }

    #[inline]
    pub(in crate::animator) fn lane(&self, slot: u32) -> (&Column<W>, usize) {
        (&self.columns[usize::from(self.slots[slot].home)], self.slots[slot].row as usize)
    }

    #[inline]
    pub(in crate::animator) fn begin_lane(&mut self, world: &mut W, slot: u32) {
        self.claim(world, slot, self.lane(slot).0.family, false);
        let entry @ Slot { home, row, .. } = self.slots[slot];
        let (column, start) = (&mut self.columns[usize::from(home)], Start::of(&entry));
        if start.is_read && !column.values.begin(world, row as usize, start) {
            return self.drop_lane(slot);
        }
        self.set_moving(slot);
    }

    /// Puts a lane among the moving rows, and sees to it that its end is noticed.
    #[inline]
    pub(super) fn set_moving(&mut self, slot: u32) {
        let Slot { serial, home, row, .. } = self.slots[slot];
        let column = &mut self.columns[usize::from(home)];
        self.slots[slot].kind = Kind::Lane(Phase::Running);
        let row = column.set_live(row as usize, true, &mut self.slots);
        let clock = column.clock;
        if !core::mem::replace(&mut column.listed, true) {
            self.clocks[clock].columns.push(home);
        }
        let now = self.clocks.time(clock);
        let end = column.end(row, now);
        if end <= column.horizon || column.live <= SMALL {
            self.schedule(clock, Due { time: end, serial, index: slot });
        } else if column.next_scan.is_none_or(|scan| scan > end) {
            // As soon as the horizon is passed, so that a run of ever earlier ends asks for one scan and not one each.
            let time = end.min(now.max(column.horizon + 1));
            self.plan_scan(home, Some(time));
        }
    }

    fn plan_scan(&mut self, home: u16, time: Option<Instant>) {
        let column = &mut self.columns[usize::from(home)];
        let clock = column.clock;
        column.next_scan = time;
        if let Some(time) = time {
            self.schedule(clock, Due { time, serial: 0, index: home.into() });
        }
    }

    /// Queues the ends that this update reaches.
    pub(in crate::animator) fn scan(&mut self, home: u16, from: Instant) {
        let column = &mut self.columns[usize::from(home)];
        let (clock, mut ends) = (column.clock, core::mem::take(&mut self.ends));
        let horizon = self.clocks.time_at(clock, self.clocks.target);
        let next = column.scan(from, horizon, self.kernel, &mut ends);
        // Ending a lane touches a dozen cold cache lines, one after another. Here the loads can all overlap.
        for &(row, _) in &ends {
            column.prefetch(row as usize, &self.slots);
        }
        ends.iter().for_each(|&(row, _)| self.slots.prefetch_bucket(column.slots[row as usize]));
        for (row, time) in ends.drain(..) {
            let index = self.columns[usize::from(home)].slots[row as usize];
            self.schedule(clock, Due { time, serial: self.slots[index].serial, index });
        }
        self.ends = ends;
        self.plan_scan(home, next);
    }

    /// Takes a lane that has begun out of the moving rows.
    #[inline]
    pub(in crate::animator) fn retire(&mut self, slot: u32, phase: Phase) {
        let Slot { home, row, .. } = self.slots[slot];
        self.columns[usize::from(home)].set_live(row as usize, false, &mut self.slots);
        self.slots.set_owner(slot, false);
        self.slots[slot].kind = Kind::Lane(phase);
    }

    #[inline]
    pub(in crate::animator) fn end_lane(&mut self, world: &mut W, slot: u32) {
        let (Slot { serial, home, kind, .. }, (column, row)) = (self.slots[slot], self.lane(slot));
        if column.playback(row).span() > LONG {
            self.inflate(slot);
            return;
        }
        let found = kind == Kind::Lane(Phase::Spent) || column.write_row(world, row, self.clocks.time(column.clock));
        let extra = self.columns[usize::from(home)].extras.get_mut(row).filter(|_| found);
        let Some((mut callback, chain)) = extra.and_then(|extra| Some((extra.on_complete.take()?, extra.chain))) else {
            return self.drop_lane(slot);
        };
        self.retire(slot, Phase::Ended);
        self.active -= 1;
        let (id, clock) = (AnimId { serial, slot }, self.clocks.handle(self.columns[usize::from(home)].clock));
        self.call(world, &mut *callback, Firing::new(id, clock, chain, Some(Status::Completed)));
        if !self.agenda.updating {
            return; // The callback has replaced the whole animator.
        }
        // The callback may have restarted its own animation, which makes it a player.
        if let Some(player) = self.player_of(id) {
            self.players[player].parts[0].hooks.push(When::Complete, Some(callback)).count = 1;
            self.review(player);
        } else if self.slot_of(id).is_some() {
            self.drop_lane(slot);
        }
    }

    /// Ends a lane with no callback. Only a player has an `on_end`.
    #[inline]
    pub(in crate::animator) fn drop_lane(&mut self, slot: u32) {
        let Slot { home, row, kind, .. } = self.slots[slot];
        if let Some(extra) = self.columns[usize::from(home)].remove(row as usize, &mut self.slots) {
            self.slots.remove(extra.membership);
        }
        self.active -= usize::from(kind != Kind::Lane(Phase::Ended));
        self.slots.remove(slot);
    }
}

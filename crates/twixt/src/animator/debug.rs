//! Answers "why is this moving?".

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::slots::Kind;
use super::{AnimId, Animator};

/// How many of a timeline's moving properties are named.
const MOST_PATHS: usize = 8;

/// Lists each animation in the order of `play`: `#3 .ball.x 40% Running on MAIN`.
impl<W> Debug for Animator<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let animations = self.slots.iter().filter(|(_, entry)| entry.is_animation());
        let mut ids: Vec<AnimId> = animations.map(|(slot, _)| self.animation_of(slot)).collect();
        ids.retain(|&id| self.find(id).is_some());
        ids.sort_unstable();
        write!(f, "Animator at {} ", self.now())?;
        f.debug_list().entries(ids.iter().map(|&id| fmt::from_fn(move |f| self.describe(f, id)))).finish()
    }
}

impl<W> Animator<W> {
    fn describe(&self, f: &mut Formatter<'_>, id: AnimId) -> fmt::Result {
        write!(f, "{id:?} ")?;
        let entry = &self.slots[id.slot];
        let clock = if entry.kind == Kind::Player {
            self.describe_player(f, entry.row)?;
            self.players[entry.row].state.clock
        } else {
            let column = self.lane(id.slot).0;
            self.families.identity(column.family, entry.print).map_or(Ok(()), |identity| write!(f, "{identity}"))?;
            column.clock
        };
        let percent = (self.progress(id).unwrap_or(0.0) * 100.0 + 0.5) as u8;
        let reversed = if self.is_reversed(id) { " in reverse" } else { "" };
        let frozen = if self.clocks.is_frozen(clock) { " (paused)" } else { "" };
        write!(f, " {percent}% {:?}{reversed} on {:?}{frozen}", self.status(id), self.clocks.handle(clock))
    }

    fn describe_player(&self, f: &mut Formatter<'_>, index: u32) -> fmt::Result {
        let player = &self.players[index];
        let path = |node: u32| {
            let track = player.parts[node as usize].track.as_ref()?;
            let shakes = if track.is_additive() { "shake of " } else { "" };
            Some(fmt::from_fn(move |f| match track.identity() {
                Some(identity) => write!(f, "{shakes}{identity}"),
                None => f.write_str("value"),
            }))
        };
        if player.parts.len() == 1 {
            let kind = if player.state.timer.is_some() { "timer" } else { "wait" };
            return if let Some(path) = path(0) { write!(f, "{path}") } else { f.write_str(kind) };
        }
        let tracks = (0..player.parts.len() as u32)
            .filter(|&node| player.parts[node as usize].quiet.is_none() && path(node).is_some());
        let moves = |node: u32| player.head.cue(node).is_active();
        let waits = !tracks.clone().any(moves) && tracks.clone().any(|node| player.head.is_ahead(node));
        f.write_str(if waits { "timeline(later " } else { "timeline(" })?;
        let named = tracks.filter(|&node| if waits { player.head.is_ahead(node) } else { moves(node) });
        for (count, path) in named.filter_map(path).take(MOST_PATHS + 1).enumerate() {
            f.write_str(if count > 0 { ", " } else { "" })?;
            if count < MOST_PATHS { write!(f, "{path}") } else { f.write_str("..") }?;
        }
        f.write_str(")")
    }
}

//! Answers "why is this moving?".

use core::fmt::{self, Debug, Formatter};

use crate::animator::animations::{Flags, Node};
use crate::animator::storage::Slot;
use crate::{AnimId, Animator};

/// How many of a timeline's moving properties are named.
const MOST_PATHS: usize = 8;

/// Lists each animation in the order of `play`: `#3 .ball.x 40% Running on MAIN`.
impl<W> Debug for Animator<W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ids = self.listed();
        write!(f, "Animator at {} ", self.now())?;
        f.debug_list().entries(ids.iter().map(|&id| fmt::from_fn(move |f| self.describe(f, id)))).finish()
    }
}

impl<W> Animator<W> {
    fn describe(&self, f: &mut Formatter<'_>, id: AnimId) -> fmt::Result {
        write!(f, "{id:?} ")?;
        self.describe_tracks(f, id.slot)?;
        let clock = self.clock_of(id.slot);
        let percent = (self.progress(id).unwrap_or(0.0) * 100.0 + 0.5) as u8;
        let reversed = if self.is_reversed(id) { " in reverse" } else { "" };
        let frozen = if self.schedule.is_frozen(clock) { " (paused)" } else { "" };
        write!(f, " {percent}% {:?}{reversed} on {:?}{frozen}", self.status(id), self.schedule.handle(clock))
    }

    fn describe_tracks(&self, f: &mut Formatter<'_>, root: Slot) -> fmt::Result {
        let path = |Node { slot, .. }: Node| {
            self.animations.is(slot, Flags::TRACK).then_some(fmt::from_fn(move |f| {
                self.tracks.look(slot, |track| match track.property() {
                    Some(property) if track.is_lasting() => write!(f, "change of {property}"),
                    Some(property) if track.is_additive() => write!(f, "shake of {property}"),
                    Some(property) => write!(f, "{property}"),
                    None => f.write_str("value"),
                })
            }))
        };
        if self.is_script(root) {
            f.write_str("script(")?;
            let awaited = (0..MOST_PATHS).map_while(|index| self.awaited(root, index));
            for (count, awaited) in awaited.filter_map(|id| self.animations.find(id)).enumerate() {
                f.write_str(if count > 0 { ", " } else { "" })?;
                self.describe_tracks(f, awaited)?;
            }
            return f.write_str(")");
        }
        if self.animations.node_count(root) == 1 {
            let kind = if self.animations.is(root, Flags::TIMER) { "timer" } else { "wait" };
            return if let Some(path) = path(Node::root(root)) { write!(f, "{path}") } else { f.write_str(kind) };
        }
        let head = self.view(root).head;
        let tracks = self
            .animations
            .nodes(root)
            .filter(|&node| self.animations.quiet(node.slot).is_none() && path(node).is_some());
        let moves = |node: Node| head.cue(node.index).is_active();
        let waits = !tracks.clone().any(moves) && tracks.clone().any(|node| head.is_ahead(node.index));
        f.write_str(if waits { "timeline(later " } else { "timeline(" })?;
        let named = tracks.filter(|&node| if waits { head.is_ahead(node.index) } else { moves(node) });
        for (count, path) in named.filter_map(path).take(MOST_PATHS + 1).enumerate() {
            f.write_str(if count > 0 { ", " } else { "" })?;
            if count < MOST_PATHS { write!(f, "{path}") } else { f.write_str("..") }?;
        }
        f.write_str(")")
    }
}

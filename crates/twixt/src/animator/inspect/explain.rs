//! Answers "why does this move?", and "why does it not?".

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Ending;
use super::endings::mention;
use crate::animator::animations::Node;
use crate::animator::storage::Slot;
use crate::property::{Kinship, Named};
use crate::{AnimId, Animator, Key, Prop, Span, Status};

/// How many animations one sentence names.
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Holds,
    OnTop,
    Waits,
    Past,
}

impl<W> Animator<W> {
    /// Says what holds a property, what sits on top of it and what waits for it. If nothing holds it, it says what last
    /// did and how that ended, which needs [`keep_history`](Self::keep_history). The words are for people, and may change.
    ///
    /// ```
    /// # use twixt::prelude::*;
    /// # struct Game { x: f32 }
    /// # let (mut game, mut anim) = (Game { x: 0.0 }, Animator::new());
    /// anim.play(prop!(Game.x).to(8.0, secs(1.0)));
    /// anim.update(&mut game, millis(400));
    /// anim.set_paused(Clock::MAIN, true);
    /// assert_eq!(anim.explain(prop!(Game.x)), ".x is held by #1 (40% done, but its clock MAIN stands still).");
    /// ```
    #[must_use]
    pub fn explain<T, K: Key>(&self, prop: Prop<W, T, K>) -> String {
        self.explain_any(&prop)
    }

    fn explain_any(&self, property: &dyn Named) -> String {
        let mut found = Vec::new();
        self.any_overlap(property, false, &mut |node, kinship| {
            if !self.is_tentative(node.root) {
                found.push((self.role(node), self.animations.id(node.root), node.index, node.slot, kinship));
            }
            false
        });
        found.sort_unstable();
        found.dedup_by_key(|found| (found.0, found.1));
        let list = |role: Role| {
            let all = found.iter().filter(|found| found.0 == role);
            let mut named: Vec<String> = all
                .clone()
                .take(MOST_NAMED)
                .map(|found| self.account(found.0, self.animations.node_at(found.3), found.4))
                .collect();
            named.extend(all.count().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1)));
            (!named.is_empty()).then(|| named.join(" and "))
        };
        let trace = || {
            let overlaps = |piece: &dyn Named| property.kinship(piece).is_some();
            self.history
                .traces()
                .find(|trace| trace.subject.as_ref().is_ok_and(|piece| piece.property().is_some_and(overlaps)))
        };
        let first = match (
            list(Role::Holds),
            list(Role::Past).filter(|_| !self.history.is_on() || self.has_just_finished(&found)),
        ) {
            (Some(holders), _) => format!("{property} is held by {holders}."),
            (None, Some(past)) => format!("Nothing holds {property}. It was last moved by {past}."),
            (None, None) => match trace().map(Ending::of) {
                Some(last) => format!(
                    "Nothing holds {property}. It was last moved by {}: {}.",
                    mention((last.id, last.played_at)),
                    last.outcome()
                ),
                None if self.history.is_on() || !found.is_empty() => format!("Nothing holds {property}."),
                None => format!("Nothing holds {property}. To learn what last did, call `keep_history`."),
            },
        };
        let rest = [("On top", Role::OnTop), ("Waiting", Role::Waits)]
            .map(|(title, role)| list(role).map(|list| format!(" {title}: {list}.")));
        rest.into_iter().flatten().fold(first, |text, sentence| text + &sentence)
    }

    /// Whether a timeline that goes on has played such a track to its end, which the history does not know yet.
    fn has_just_finished(&self, found: &[(Role, AnimId, u32, Slot, Kinship)]) -> bool {
        found.iter().any(|&(role, id, _, slot, _)| {
            role == Role::Past && self.status(id).is_active() && self.animations.quiet(slot).is_none()
        })
    }

    fn role(&self, node: Node) -> Role {
        match self.is_ahead(node) {
            false => Role::Past,
            true if self.claims.holds(node.slot) => Role::Holds,
            true if self.tracks.is_additive(node.slot) && self.cue(node).is_active() => Role::OnTop,
            true => Role::Waits,
        }
    }

    fn account(&self, role: Role, node: Node, kinship: Kinship) -> String {
        let (root, clock) = (node.root, self.clock_of(node.root));
        let (id, status) = (self.animations.id(root), self.animations.status(root));
        let until_start = self.view(root).head.first_start(node.index) - self.elapsed_of(root);
        let state = match role {
            Role::Past => match self.animations.quiet(node.slot).unwrap_or(status) {
                Status::Running | Status::Paused => "that part of it is over".to_string(),
                ending => format!("{ending:?}"),
            },
            _ if status == Status::Paused => "paused".into(),
            Role::Waits if until_start > 0 => format!("begins in {:.2} s", Span(until_start).as_secs_f64()),
            Role::Waits if node.index == 0 || self.cue(Node::root(root)).stage == 0 => {
                "begins in the next update".into()
            }
            Role::Waits => "in a later pass".into(),
            Role::Holds | Role::OnTop => format!("{:.0}% done", self.progress(id).unwrap_or(0.0) * 100.0),
        };
        let hitch = match role {
            Role::Past => String::new(),
            _ if self.schedule.is_frozen(clock) => {
                format!(", but its clock {:?} stands still", self.schedule.handle(clock))
            }
            _ if self.speed(id) == Some(0.0) => ", but its speed is 0".into(),
            _ => String::new(),
        };
        let path = self.tracks.look(node.slot, |track| {
            track.property().filter(|_| kinship != Kinship::Same).map(|path| format!("on {path}, "))
        });
        format!("{} ({}{state}{hitch})", mention(self.played(root)), path.unwrap_or_default())
    }
}

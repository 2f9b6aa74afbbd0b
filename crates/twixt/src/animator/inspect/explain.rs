//! Answers "why does this move?", and "why does it not?".

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::endings::mention;
use super::{AnimKind, Ending, Waiting};
use crate::animator::engine::Engine;
use crate::animator::stores::{Animation, Flags, Id, Leg, LegFlags, Phase, RingId};
use crate::property::Named;
use crate::{Animator, Key, Prop, Span, Status};

/// How many animations one sentence names.
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Holds,
    OnTop,
    Waits,
    Past,
}

/// The first few of `count` accounts, and how many more there are.
fn some_of(count: usize, accounts: impl Iterator<Item = String>) -> Option<String> {
    let more = (count > MOST_NAMED).then(|| format!("{} more", count - MOST_NAMED));
    (count > 0).then(|| accounts.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(" and "))
}

impl<W> Animator<W> {
    /// Says what holds a property, what sits on top of it, what waits for it, and which timers and scripts it owns.
    /// If nothing holds it, it says what last did and how that ended, which needs [`keep_history`](Self::keep_history).
    /// The words are for people, and may change.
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
        self.engine.get().explain(&prop)
    }
}

impl Engine {
    fn explain(&self, property: &dyn Named) -> String {
        let legs =
            self.overlapping(property).filter(|&leg| !self.animations[self.animation_of(leg)].is(Flags::TENTATIVE));
        let mut found: Vec<_> =
            legs.map(|leg| (self.role(leg), self.animations[self.animation_of(leg)].id, leg)).collect();
        found.sort_by_key(|found| (found.0, found.1));
        found.dedup_by_key(|found| (found.0, found.1));
        let list = |role: Role| {
            let all = found.iter().filter(|found| found.0 == role);
            some_of(all.clone().count(), all.map(|found| self.account(role, found.2, property)))
        };
        let trace = || {
            let overlaps = |other: &dyn Named| property.is_in(other) || other.is_in(property);
            self.history
                .traces()
                .find(|trace| trace.subject.as_ref().is_ok_and(|it| it.property().is_some_and(overlaps)))
        };
        // A timeline that goes on has played such a leg to its end, which the history does not know yet.
        let has_just_finished = found.iter().any(|&(role, _, leg)| {
            role == Role::Past
                && self.animations[self.animation_of(leg)].status().is_active()
                && self.tables[leg].loss().is_none()
        });
        let first = match (list(Role::Holds), list(Role::Past).filter(|_| !self.history.is_on() || has_just_finished)) {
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
        let owned = self.owned(property);
        let owned = some_of(owned.len(), owned.into_iter()).map(|list| format!(" It owns {list}."));
        rest.into_iter().chain([owned]).flatten().fold(first, |text, sentence| text + &sentence)
    }

    fn role(&self, leg: Id<Leg>) -> Role {
        let (it, is_running) = (&self.tables[leg], self.animations[self.animation_of(leg)].status() == Status::Running);
        match self.is_to_come(leg) {
            false => Role::Past,
            true if !it.is(LegFlags::INSIDE) => Role::Waits,
            true if it.is(LegFlags::ON_TOP) => Role::OnTop,
            true if is_running => Role::Holds,
            true => Role::Waits,
        }
    }

    fn account(&self, role: Role, leg: Id<Leg>, property: &dyn Named) -> String {
        let (animation, mut start) = (self.animation_of(leg), 0);
        let it = &self.animations[animation];
        self.visit_legs(RingId::root(animation), (0, 0), &mut |at, _, other| {
            start = if other == leg { at } else { start }
        });
        let until_start = start.saturating_sub(self.position_of(animation));
        let state = match role {
            Role::Past => match self.tables[leg].loss().unwrap_or(it.status()) {
                Status::Running | Status::Paused => "that part of it is over".to_string(),
                ending => format!("{ending:?}"),
            },
            _ if it.status() == Status::Paused => "paused".into(),
            Role::Waits if self.is_queued(animation) => Waiting::Queue.to_string(),
            Role::Waits if until_start > 0 => format!("begins in {:.2} s", Span(until_start).as_secs_f64()),
            Role::Waits if it.ring.phase == Phase::Before => "begins in the next update".into(),
            Role::Waits => "in a later pass".into(),
            Role::Holds | Role::OnTop => {
                self.progress(animation).map_or("with no end".into(), |done| format!("{:.0}% done", done * 100.0))
            }
        };
        let hitch = match self.clocks.handle(it.clock) {
            _ if role == Role::Past || !self.clocks.is_frozen(it.clock) => String::new(),
            _ if it.is(Flags::HELD) && role == Role::Waits => String::new(),
            _ if it.is(Flags::HELD) => format!(", but it {}", Waiting::Queue),
            _ if self.own_speed(animation).factor() == 0.0 => ", but its speed is 0".into(),
            clock => format!(", but its clock {clock:?} stands still"),
        };
        let is_other = self.tables.look(leg, |track| track.property().is_some_and(|own| !own.is(property)));
        let path = if is_other { format!("on {}, ", self.path(leg)) } else { String::new() };
        let job = self.awaiter(animation).into_iter().chain([animation]).map(|it| self.job(it)).collect::<String>();
        format!("{} ({path}{state}{hitch}{job})", mention(self.played(animation)))
    }

    /// The timers and scripts that a property owns, which no leg would lead to.
    fn owned(&self, property: &dyn Named) -> Vec<String> {
        let is_it = |owner: &dyn Named| owner.outer().is_some_and(|owner| owner.is(property));
        let owned = self.listed().into_iter().filter(|&it| self.animations.owners(it).any(is_it));
        let account = |it: Id<Animation>| {
            let waiting = self.waiting(it).map(|waiting| format!(", {waiting}")).unwrap_or_default();
            format!("{} ({}{}{waiting})", mention(self.played(it)), self.kind(it), self.job(it))
        };
        owned.filter(|&it| matches!(self.kind(it), AnimKind::Timer | AnimKind::Script)).map(account).collect()
    }
}

//! Taking a ring over its events. Playing, reversing, seeking and yoyo all come down to `cross`.

use core::cmp::Reverse;

use super::{Due, Engine, Request, World};
use crate::animator::callback::When;
use crate::animator::stores::{
    Animation, Event, Id, Inner, Item, Leg, LegFlags, Line, Mark, Phase, RingFlags, RingId, Timing,
};
use crate::animator::typed::Pose;
use crate::time::{NEVER, Playback, Position, Turn};
use crate::{Lag, Status};

/// What stays the same while one animation crosses its events.
pub struct Walk<'a> {
    pub animation: Id<Animation>,
    /// What its rows follow: its own clock, or the playhead.
    pub clock: Id<Line>,
    /// Callbacks are passed over.
    pub is_silent: bool,
    /// Nothing looks at it before this time, so passes up to there may be skipped.
    pub horizon: i64,
    pub world: World<'a>,
}

/// Where a ring or a leg is left when the playhead is outside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    Before,
    /// As `Before`, except that what begins at once shows its start value, because a pass cannot go back any further.
    Start,
    /// As `Before`, for one that has just been left at `Start`. Only what begins at once has any more to show.
    Out,
    End,
}

impl Rest {
    /// For a child that begins at `position`.
    const fn at(self, position: i64) -> Self {
        if position > 0 && matches!(self, Self::Start) { Self::Before } else { self }
    }

    /// For a leg of this `length`, which ends at `end`.
    fn pose(self, length: i64, end: Position) -> Pose {
        match self {
            Self::End => Pose::At(end),
            Self::Start if length > 0 => Pose::At(Playback::once(length).rewound()),
            Self::Start | Self::Before | Self::Out => Pose::Before,
        }
    }
}

const fn mirrored_if(timing: Timing, at: Position) -> Position {
    if timing.mirrored { at.mirrored() } else { at }
}

impl Engine {
    /// Crosses the event that `next` has given for `time`.
    #[inline]
    pub(super) fn cross(&mut self, ring: RingId, timing: Timing, (time, event): (i64, Event), walk: &mut Walk<'_>) {
        match event {
            Event::EnterPass => self.enter_pass(ring, timing, walk),
            Event::LeavePass => self.leave_pass(ring, timing, time, walk),
            Event::Mark(mark) => self.cross_mark(ring, self.animations[ring].in_pass(timing), mark, walk),
            Event::Inner(inner) => self.cross_inner(ring, self.animations[ring].in_pass(timing), inner, walk),
        }
    }

    fn cross_inner(&mut self, ring: RingId, pass: Timing, inner: Id<Inner>, walk: &mut Walk<'_>) {
        self.animations[ring].open.into_iter().for_each(|open| _ = self.animations.open[open].pop());
        let timing = pass.from(self.animations.inner[inner].start);
        self.cross(RingId::of(inner), timing, self.animations.next(RingId::of(inner), timing), walk);
        self.queue_inner(ring, pass, inner);
    }

    /// Notes when an open ring has its next event.
    fn queue_inner(&mut self, outer: RingId, pass: Timing, inner: Id<Inner>) {
        let Inner { ring, start, rank, .. } = &self.animations.inner[inner];
        if let Some(open) = self.animations[outer].open.filter(|_| !ring.is_finished(pass.backward)) {
            let entry = (self.animations.next(RingId::of(inner), pass.from(*start)).0, pass.order(*rank), inner);
            self.animations.open[open].push(Reverse(entry));
        }
    }

    #[inline]
    fn cross_mark(&mut self, ring: RingId, pass: Timing, mark: Mark, walk: &mut Walk<'_>) {
        let cursor = &mut self.animations[ring].cursor;
        *cursor = if pass.backward { *cursor - 1 } else { *cursor + 1 };
        let is_entering = mark.is_begin() != pass.backward;
        let rest = if mark.is_begin() { Rest::Start.at(mark.at) } else { Rest::End };
        match mark.item() {
            Item::Leg(leg) if is_entering => self.enter(leg, pass.from(mark.start), walk),
            Item::Leg(leg) => {
                let length = self.tables[leg].length;
                let end = mirrored_if(pass, Playback::once(length).within(0, mark.at - mark.start));
                self.leave(leg, !pass.backward, rest.pose(length, end), walk.world);
            }
            Item::Ring(inner) => {
                self.animations[RingId::of(inner)].flags.set(RingFlags::OPEN, is_entering);
                if is_entering {
                    self.queue_inner(ring, pass, inner);
                } else if rest == Rest::Before {
                    self.rest(RingId::of(inner), Rest::Out, walk.world);
                }
            }
        }
    }

    fn enter_pass(&mut self, id: RingId, timing: Timing, walk: &mut Walk<'_>) {
        let ring = &mut self.animations[id];
        let (is_first, is_last) = (ring.phase == Phase::Before, ring.is_finished(false));
        let is_next = !is_first && !timing.backward;
        (ring.phase, ring.pass) = (Phase::Inside, ring.pass + u64::from(is_next));
        ring.flags.remove(RingFlags::AWAKE);
        let (pass, leg, starts_over) = (ring.in_pass(timing), ring.leg, is_next && ring.turn == Turn::Repeat);
        ring.cursor = if pass.backward { ring.marks.len() as u32 } else { 0 };
        if starts_over {
            self.rest_children(id, Rest::Before, walk.world);
        }
        leg.into_iter().for_each(|leg| self.enter(leg, pass, walk));
        if !walk.is_silent && self.animations[id].hooks.is_some() {
            let ends = is_last && id.inner().is_some();
            self.fire(id, [(When::Start, is_first), (When::Complete, ends), (When::End, ends)].into_iter());
        }
    }

    fn leave_pass(&mut self, id: RingId, timing: Timing, time: i64, walk: &mut Walk<'_>) {
        let (ring, backward) = (&mut self.animations[id], timing.backward);
        let (pass, left) = (ring.in_pass(timing), ring.passes_left(backward));
        (ring.phase, ring.laps) = (Phase::After, (ring.laps + 1).min(2));
        if backward {
            (ring.phase, ring.pass) = if left == 0 { (Phase::Before, 0) } else { (Phase::After, ring.pass - 1) };
        }
        let (playback, leg, number) = (ring.playback(), ring.leg, ring.pass);
        if left > 0 {
            self.pay_for_pass(id, backward, time, walk);
        }
        // A gap holds the end of the pass before it, from whichever side it is entered.
        if let Some(leg) = leg {
            let rest = if backward && left == 0 { Rest::Start } else { Rest::End };
            let end = mirrored_if(timing, playback.within(number, playback.length));
            self.leave(leg, !pass.backward, rest.pose(playback.length, end), walk.world);
        } else if backward && left > 0 && playback.turn == Turn::Repeat {
            self.rest_children(id, Rest::End, walk.world);
        }
        let ring = &self.animations[id];
        if !walk.is_silent && ring.hooks.is_some() && (left == 0 || ring.is(RingFlags::CALLS)) {
            // An animation's own ending is not its ring's. A child's callbacks keep their places whichever way time goes.
            let [starts, ends] = [backward, !backward].map(|way| way && left == 0 && id.inner().is_some());
            let whens = [When::Start, When::Update, When::Loop, When::Complete, When::End];
            self.fire(id, whens.into_iter().zip([starts, left == 0, true, ends, ends]));
            if !backward
                && self.lag(walk.animation).is_some_and(|lag| lag != Lag::CatchUp)
                && walk.clock == self.animations[walk.animation].clock
            {
                self.ask(walk.animation, Request::Lag);
            }
        }
    }

    /// For a ring that has left a pass at `time`, and has more: skips those that it can, or else charges for the next.
    fn pay_for_pass(&mut self, id: RingId, backward: bool, time: i64, walk: &Walk<'_>) {
        let ring = &mut self.animations[id];
        if ring.can_skip(walk.is_silent) {
            self.frame.idle_passes += 1;
            if walk.horizon >= time && !ring.playback().spins() {
                // A whole pass is left to be played before anything looks, and that writes all that the others would.
                let unseen =
                    (walk.horizon.abs_diff(time)).checked_div(ring.playback().period() as u64).unwrap_or(u64::MAX);
                // It is an even number, so that a yoyo goes on in the same direction.
                let skipped = unseen.min(ring.passes_left(backward)).saturating_sub(2) & !1;
                ring.pass = if backward { ring.pass - skipped } else { ring.pass + skipped };
            }
        } else if ring.laps >= 2 {
            let children = ring.marks.len() as u32 / 2 + u32::from(ring.leg.is_some());
            self.spend(children, walk.animation);
        }
    }

    /// Makes a ring's hooks of these kinds due, kind by kind. Those of a leg that is lost only hear of its end.
    fn fire(&mut self, ring: RingId, whens: impl Iterator<Item = (When, bool)>) {
        let loss = self.animations[ring].leg.and_then(|leg| self.tables[leg].loss());
        for (when, _) in whens.filter(|&(when, is_due)| is_due && (loss.is_none() || when == When::End)) {
            self.call(ring, when, (when >= When::Complete).then_some(loss.unwrap_or(Status::Completed)));
        }
    }

    /// Makes a ring's hooks of one kind due.
    pub fn call(&mut self, ring: RingId, when: When, ending: Option<Status>) {
        let (animation, before) = (self.animations.owner_of(ring), self.calls.len());
        let hooks = self.animations.hooks_from(self.animations[ring].hooks);
        for hook in hooks.filter(|&hook| self.animations.hooks[hook].when == when) {
            self.calls.push_back(Due { animation, hook: Some(hook), ending });
        }
        if self.calls.len() > before && (when != When::Update || self.frame.looks == 0) {
            self.spend((self.calls.len() - before) as u32, animation);
        }
    }

    #[inline]
    pub fn spend(&mut self, events: u32, animation: Id<Animation>) {
        self.budget.spend(events, self.animations[animation].chain, self.clocks.now());
    }

    /// Puts a ring before its first pass or after its last, and writes what it shows there.
    pub(super) fn rest(&mut self, id: RingId, rest: Rest, world: World<'_>) {
        let ring = &mut self.animations[id];
        ring.flags.remove(RingFlags::OPEN | RingFlags::CAPPED);
        let playback = ring.playback();
        (ring.phase, ring.pass) =
            if rest == Rest::End { (Phase::After, playback.passes - 1) } else { (Phase::Before, 0) };
        let (leg, end) = (ring.leg, playback.within(ring.pass, ring.length));
        let inside = if ring.is_turned() { Rest::Start } else { rest };
        match leg {
            Some(leg) => self.pose(leg, inside == Rest::End, rest.pose(playback.length, end), world),
            None => self.rest_children(id, inside, world),
        }
    }

    fn rest_children(&mut self, id: RingId, rest: Rest, world: World<'_>) {
        self.animations[id].open.into_iter().for_each(|open| self.animations.open[open].clear());
        let (count, is_end) = (self.animations[id].marks.len(), rest == Rest::End);
        for index in 0..count {
            // Of two legs on one property, the one that is nearest to that end of the pass goes last.
            let mark = self.animations[id].marks[if is_end { index } else { count - 1 - index }];
            match mark.item() {
                _ if mark.is_begin() == is_end || rest == Rest::Out && mark.at > 0 => {}
                Item::Ring(inner) => self.rest(RingId::of(inner), rest.at(mark.at), world),
                Item::Leg(leg) => {
                    let length = self.tables[leg].length;
                    let end = Playback::once(length).within(0, mark.at - mark.start);
                    self.pose(leg, is_end, rest.at(mark.at).pose(length, end), world);
                }
            }
        }
    }

    /// Sets all that the playhead is inside to a new timing. `resume` does that for each leg.
    pub fn retime(&mut self, id: RingId, timing: Timing, resume: &mut dyn FnMut(&mut Self, Id<Leg>, Timing)) {
        let ring = &self.animations[id];
        let (pass, leg, open) = (ring.in_pass(timing), ring.leg, ring.open);
        if ring.phase != Phase::Inside {
            return;
        }
        let behind = ring.cursor as usize;
        leg.into_iter().for_each(|leg| resume(self, leg, pass));
        open.into_iter().for_each(|open| self.animations.open[open].clear());
        for index in 0..behind {
            let mark = self.animations[id].marks[index];
            match mark.item() {
                _ if !mark.is_begin() => {}
                Item::Leg(leg) if self.tables[leg].is(LegFlags::INSIDE) => resume(self, leg, pass.from(mark.at)),
                Item::Ring(inner) if self.animations[RingId::of(inner)].is(RingFlags::OPEN) => {
                    self.retime(RingId::of(inner), pass.from(mark.at), resume);
                    self.queue_inner(id, pass, inner);
                }
                _ => {}
            }
        }
    }

    /// No callback, claim or ending of a ring comes before this time.
    pub fn quiet_until(&self, id: RingId, timing: Timing) -> i64 {
        let ring = &self.animations[id];
        let (left, playback) = (ring.passes_left(timing.backward), ring.playback());
        if left > 0 && ring.phase != Phase::Before && ring.can_skip(false) {
            let last =
                if timing.backward { playback.length } else { playback.pass_start(ring.pass.saturating_add(left)) };
            return if playback.spins() { NEVER } else { timing.time(last) };
        }
        let (pass, inner) = (ring.in_pass(timing), |inner: Id<Inner>| self.animations.inner[inner].start);
        let open = self.animations.open_rings(id).map(|it| self.quiet_until(RingId::of(it), pass.from(inner(it))));
        open.fold(ring.next(timing, None).0, i64::min)
    }

    /// Visits a ring and all inside it, each before its own.
    #[inline]
    pub fn each_ring(&mut self, id: RingId, visit: &mut dyn FnMut(&mut Self, RingId)) {
        visit(self, id);
        for index in 0..self.animations[id].open.map_or(0, |_| self.animations[id].marks.len()) {
            let mark = self.animations[id].marks[index];
            if let (Item::Ring(inner), true) = (mark.item(), mark.is_begin()) {
                self.each_ring(RingId::of(inner), visit);
            }
        }
    }

    pub fn each_leg(&mut self, id: RingId, visit: &mut dyn FnMut(&mut Self, Id<Leg>)) {
        self.animations[id].leg.into_iter().for_each(|leg| visit(self, leg));
        for index in 0..self.animations[id].marks.len() {
            let mark = self.animations[id].marks[index];
            match mark.item() {
                _ if !mark.is_begin() => {}
                Item::Leg(leg) => visit(self, leg),
                Item::Ring(inner) => self.each_leg(RingId::of(inner), visit),
            }
        }
    }

    /// As `each_leg`, with where each first begins and its place in the order written, given those of the ring.
    pub fn visit_legs(&self, id: RingId, (start, place): (i64, u32), visit: &mut dyn FnMut(i64, u32, Id<Leg>)) {
        self.animations[id].leg.into_iter().for_each(|leg| visit(start, place, leg));
        for mark in self.animations[id].marks.iter().filter(|mark| mark.is_begin()) {
            match (mark.item(), start.saturating_add(mark.at)) {
                (Item::Leg(leg), start) => visit(start, mark.place(), leg),
                (Item::Ring(inner), start) => self.visit_legs(RingId::of(inner), (start, mark.place()), visit),
            }
        }
    }
}

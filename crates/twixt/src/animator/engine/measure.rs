//! The length of a `to_at_speed`. It is forecast when its animation begins, and checked when it begins itself.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::layout::{Placed, place};
use super::{Anchor, Engine, Node, Outline, Role, World};
use crate::animator::stores::{
    Animation, Event, Flags, Id, Item, Leg, LegFlags, Numbers, Phase, Ring, RingId, Timing, sorted,
};

/// The engine reaches this file through these pointers, which a `to_at_speed` brings along. That leaves 4 KB out of
/// firmware that has none.
pub struct Measurer {
    forecast: fn(&mut Engine, Id<Animation>, World<'_>),
    check: fn(&mut Engine, Id<Animation>, Timing, Event, World<'_>) -> bool,
}

pub const MEASURER: &Measurer = &Measurer { forecast: Engine::forecast, check: Engine::check_forecast };

/// Gives the node `changed`, which begins now, a new length. What has begun stays put, and nothing moves into the past.
fn resize(nodes: &mut [Node], changed: usize, length: i64) {
    let placed = |nodes: &[Node]| place(&nodes.iter().map(|node| node.outline).collect::<Vec<_>>());
    let old = placed(nodes);
    nodes[changed].outline.playback.length = length;
    let (new, mut around, mut now) = (placed(nodes), changed, 0_i64);
    while around > 0 {
        let Placed { parent, playback } = old[around];
        now = now.saturating_add(playback.delay);
        // Only later children of the timelines around it can be measured from its end.
        let mut sibling = around + nodes[around].outline.size as usize;
        while old.get(sibling).is_some_and(|it| it.parent == parent) {
            let (start, outline) = (old[sibling].playback.delay.min(now), &mut nodes[sibling].outline);
            if start < now || new[sibling].playback.delay < now {
                (outline.anchor, outline.offset, outline.playback.delay) = (Anchor::Start, start, 0);
            }
            sibling += outline.size as usize;
        }
        around = parent;
    }
}

impl Engine {
    /// Forecasts the lengths of `to_at_speed`, and lays the animation out again. It has not begun.
    pub(super) fn measure(&mut self, animation: Id<Animation>, world: World<'_>) {
        self.animations[animation].flags.remove(Flags::UNMEASURED);
        self.animations[animation].flags.insert(Flags::MEASURED);
        self.measurer.into_iter().for_each(|measurer| (measurer.forecast)(self, animation, world));
    }

    fn forecast(&mut self, animation: Id<Animation>, world: World<'_>) {
        let it = &self.animations[animation];
        let mut lone =
            [Node { outline: Outline::new(Role::Leaf, it.playback()), leg: it.ring.leg, hooks: it.ring.hooks }];
        let mut written = match it.ring.leg {
            Some(_) => Vec::new(),
            None => core::mem::take(&mut self.animations.extras_mut(animation).nodes),
        };
        let nodes = if written.is_empty() { &mut lone[..] } else { &mut written[..] };
        // A distance is from where the last child on that property leaves it.
        let (mut latest, mut ends) = (Numbers::default(), Vec::<Option<Box<dyn Any>>>::new());
        let last = nodes.len() - 1;
        for (index, Node { outline: Outline { playback, .. }, leg, .. }) in nodes.iter_mut().enumerate() {
            let Some((leg, Leg { slot: Some(slot), flags, .. })) = leg.map(|leg| (leg, self.tables[leg])) else {
                continue;
            };
            if flags.contains(LegFlags::ON_TOP) {
                continue;
            }
            self.write_around(slot, world);
            let start = if ends.is_empty() { None } else { *latest.of(slot.index() as u64) };
            let (start, end) = (start.and_then(|at| ends[at].as_deref()), (index < last).then_some(*playback));
            let (length, end) = self.on_track(leg, world, |track, world| track.forecast(world, start, end));
            playback.length = length.unwrap_or(playback.length);
            self.tables[leg].length = playback.length;
            if end.is_some() {
                *latest.of(slot.index() as u64) = Some(ends.len());
                ends.push(end);
            }
        }
        if last > 0 { self.lay_out_again(animation, written) } else { self.lay_out(animation, &lone) }
    }

    /// Comes before a timeline crosses `event`. If that begins a leg whose forecast was wrong, it lays the timeline out
    /// again, and returns true.
    #[inline]
    pub(super) fn remeasure(
        &mut self,
        animation: Id<Animation>,
        timing: Timing,
        event: Event,
        world: World<'_>,
    ) -> bool {
        self.animations[animation].has_forecast()
            && self.measurer.is_some_and(|measurer| (measurer.check)(self, animation, timing, event, world))
    }

    fn leg_entered(&self, id: RingId, timing: Timing, event: Event) -> Option<Id<Leg>> {
        let ring = &self.animations[id];
        match event {
            Event::EnterPass => ring.leg.filter(|_| ring.phase == Phase::Before),
            Event::Mark(mark) => {
                if let Item::Leg(leg) = mark.item() {
                    mark.is_begin().then_some(leg)
                } else {
                    None
                }
            }
            Event::Inner(inner) => {
                let timing = ring.in_pass(timing).from(self.animations.inner[inner].start);
                self.leg_entered(RingId::of(inner), timing, self.animations.next(RingId::of(inner), timing).1)
            }
            Event::LeavePass => None,
        }
    }

    fn check_forecast(&mut self, animation: Id<Animation>, timing: Timing, event: Event, world: World<'_>) -> bool {
        let Some(leg) = self.leg_entered(RingId::root(animation), timing, event) else { return false };
        let it = self.tables[leg];
        let Some(slot) = it.slot.filter(|_| !it.is(LegFlags::BEGUN | LegFlags::ON_TOP) && it.loss().is_none()) else {
            return false;
        };
        self.write_around(slot, world);
        self.commit_around(slot, world);
        let (length, _) = self.on_track(leg, world, |track, world| track.forecast(world, None, None));
        let Some(length) = length.filter(|&length| length != it.length) else { return false };
        let mut nodes = core::mem::take(&mut self.animations.extras_mut(animation).nodes);
        let changed = nodes.iter().position(|node| node.leg == Some(leg)).unwrap_or_default();
        resize(&mut nodes, changed, length);
        self.tables[leg].length = length;

        // The marks that have been crossed are the same ones as before, so each ring goes on from where it was.
        let state = |ring: &Ring| (ring.phase, ring.pass, ring.cursor, ring.laps, ring.flags);
        let states: Vec<_> =
            self.rings_by_node(animation).into_iter().map(|(_, it)| state(&self.animations[it])).collect();
        self.lay_out_again(animation, nodes);
        for ((_, ring), state) in self.rings_by_node(animation).into_iter().zip(states) {
            let ring = &mut self.animations[ring];
            (ring.phase, ring.pass, ring.cursor, ring.laps, ring.flags) = state;
        }
        self.retime(RingId::root(animation), timing, &mut |_, _, _| {});
        true
    }

    fn lay_out_again(&mut self, animation: Id<Animation>, nodes: Vec<Node>) {
        self.animations.extras_mut(animation).labels.clear();
        self.free_ring(RingId::root(animation), false);
        self.lay_out(animation, &nodes);
        self.animations.extras_mut(animation).nodes = nodes;
    }

    /// An animation's rings in the order written, each after the place of its node.
    pub fn rings_by_node(&self, animation: Id<Animation>) -> Vec<(u32, RingId)> {
        let (mut rings, mut next) = (alloc::vec![(0, RingId::root(animation))], 0);
        while let Some(&(_, ring)) = rings.get(next) {
            for mark in self.animations[ring].marks.iter().filter(|mark| mark.is_begin()) {
                if let Item::Ring(inner) = mark.item() {
                    rings.push((mark.place(), RingId::of(inner)));
                }
            }
            next += 1;
        }
        sorted(rings)
    }
}

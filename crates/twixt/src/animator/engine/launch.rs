//! Putting a new animation in the stores, and its start.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::layout::is_too_deep;
use super::{Engine, Node, Outline, Role, World};
use crate::animator::build::{Options, Part, Plan, Settings};
use crate::animator::callback::Hooks;
use crate::animator::stores::{
    Animation, Flags, Hook, Id, Layer, Leg, LegFlags, Line, Membership, Phase, Place, RingId, Sort, Standing, sorted,
};
use crate::animator::typed::{Aim, Pose, Track};
use crate::motion::Retarget;
use crate::{AnimId, Clock, Status};

impl Engine {
    /// Plays a timeline, or anything else that has been made a plan.
    pub fn play(&mut self, mut plan: Box<Plan>, place: Option<Place>) -> Option<Id<Animation>> {
        plan.seal();
        if plan.rest.is_empty() && !plan.root.is_transient {
            let Plan { root: Part { outline, track, hooks, is_eased, .. }, settings, .. } = *plan;
            return self.play_one(
                track.as_deref(),
                &mut Options { playback: outline.playback, hooks, settings, is_eased },
                place,
            );
        }
        let fits = !is_too_deep(&mut plan.parts().map(|part| (part.outline, !part.hooks.is_empty())));
        let clock = self.clock_for(&plan.settings, fits)?;
        let plan = &mut *plan;
        let is_watched = plan.settings.is_watched(plan.parts().any(|part| !part.hooks.is_empty()));
        let (animation, parts) = (self.animations.insert(), [&mut plan.root].into_iter().chain(&mut plan.rest));
        let seat = |part: &mut Part| {
            let node = self.seat(animation, part.outline, part.track.as_deref(), &mut part.hooks, is_watched);
            node.leg.into_iter().for_each(|leg| self.tables[leg].flags.set(LegFlags::TRANSIENT, part.is_transient));
            node
        };
        let nodes: Vec<Node> = parts.map(seat).collect();
        self.lay_out(animation, &nodes);
        if self.animations[animation].is(Flags::UNMEASURED) && nodes.len() > 1 {
            self.animations.extras_mut(animation).nodes = nodes;
        }
        self.launch(animation, clock, &mut plan.settings, place);
        self.enlist(animation, self.next_id());
        Some(animation)
    }

    /// Plays what has no children, which needs no list of nodes and so allocates nothing.
    pub fn play_one(
        &mut self,
        track: Option<&dyn Track>,
        options: &mut Options,
        place: Option<Place>,
    ) -> Option<Id<Animation>> {
        let animation = self.launch_one(track, options, place)?;
        self.enlist(animation, self.next_id());
        Some(animation)
    }

    /// As `play_one`, but it has no id yet.
    pub(super) fn launch_one(
        &mut self,
        track: Option<&dyn Track>,
        options: &mut Options,
        place: Option<Place>,
    ) -> Option<Id<Animation>> {
        let Options { playback, hooks, settings, .. } = options;
        let track = track.filter(|_| playback.passes > 0);
        hooks.drop_unreached(playback);
        let (clock, is_watched) = (self.clock_for(settings, true)?, settings.is_watched(!hooks.is_empty()));
        let animation = self.animations.insert();
        let node = self.seat(animation, Outline::new(Role::Leaf, *playback), track, hooks, is_watched);
        self.lay_out(animation, &[node]);
        self.launch(animation, clock, settings, place);
        Some(animation)
    }

    /// `None`, and a note in the report, if the animation is refused.
    fn clock_for(&mut self, settings: &Settings, fits: bool) -> Option<Id<Line>> {
        let clock = self.clocks.find(settings.clock.unwrap_or_default()).filter(|_| fits);
        self.frame.report.refused = self.frame.report.refused.saturating_add(clock.is_none().into());
        clock
    }

    pub fn seat(
        &mut self,
        animation: Id<Animation>,
        outline: Outline,
        track: Option<&dyn Track>,
        hooks: &mut Hooks,
        is_watched: bool,
    ) -> Node {
        let leg = track.map(|track| self.seat_leg(animation, track, outline.playback.length, is_watched));
        let mut first = None;
        while let Some(hook) = hooks.pop() {
            first = Some(self.animations.hooks.insert(Hook { next: first, ..hook }));
        }
        Node { outline, leg, hooks: first }
    }

    pub fn seat_leg(&mut self, animation: Id<Animation>, track: &dyn Track, length: i64, is_watched: bool) -> Id<Leg> {
        let (facts, slot) = (track.facts(), self.slot_for(track));
        let (depth, layer) = (slot.map_or(0, |slot| self.slots.wholes(slot).count()), facts.sort.layer);
        let mut leg = Leg { length, ring: RingId::root(animation), ..Leg::default() };
        leg.flags.set(LegFlags::BEGUN, facts.has_begun);
        leg.flags.set(LegFlags::ON_TOP, layer != Layer::Holds);
        let leg = self.tables.insert(leg, Sort { depth, is_watched, ..facts.sort }, track);
        slot.into_iter().for_each(|slot| self.join_slot(leg, slot));
        self.layers.adders += usize::from(layer == Layer::Adds);
        self.animations[animation].flags |= match facts.aim {
            Aim::AtSpeed(_) => Flags::UNMEASURED,
            Aim::Prefill | Aim::From | Aim::Home => Flags::PREFILLS,
            Aim::Fixed | Aim::Relative => Flags::empty(),
        };
        leg
    }

    /// Sets a new animation running from now, and asks for its start.
    fn launch(&mut self, animation: Id<Animation>, clock: Id<Line>, settings: &mut Settings, place: Option<Place>) {
        self.apply(animation, clock, settings);
        if place.is_some() && self.history.is_on() {
            self.animations.extras_mut(animation).place = place;
        }
        self.animations.set_status(animation, Status::Running);
        self.ask_start(animation);
    }

    pub fn apply(&mut self, animation: Id<Animation>, clock: Id<Line>, settings: &mut Settings) {
        let it = &mut self.animations[animation];
        it.clock = clock;
        it.flags.set(Flags::KEEP, settings.keep);
        it.flags.set(Flags::TRANSIENT, settings.transient);
        self.measurer = self.measurer.or(settings.measurer);
        if let Some(group) = settings.group {
            self.history.learn(group.0, group.1);
            self.join_list(animation, Membership::Group(group.0));
        }
        if let Some(handle) = self.clocks[clock].handle.filter(|clock| ![Clock::ROOT, Clock::MAIN].contains(clock)) {
            self.join_list(animation, Membership::Clock(handle));
        }
        if let Some(more) = &mut settings.more {
            more.labels.iter().for_each(|&(hash, name)| self.history.learn(hash, name));
            self.own(animation, core::mem::take(&mut more.owners));
        }
        if let Some(jobs) = settings.jobs {
            self.jobs = Some(jobs);
            (jobs.play)(self, animation, settings);
        }
    }

    pub fn join_list(&mut self, animation: Id<Animation>, list: Membership) {
        let id = self.animations[animation].id;
        self.groups.join(&mut self.animations.extras_mut(animation).lists, list, id);
    }

    pub fn leave_lists(&mut self, animation: Id<Animation>, lists: &dyn Fn(Membership) -> bool) {
        self.groups.leave(&mut self.animations.extras_mut(animation).lists, lists);
    }

    /// Those that it is a member of.
    pub fn lists(&self, animation: Id<Animation>) -> impl Iterator<Item = Membership> {
        self.groups.lists(self.animations.extras(animation).and_then(|extras| extras.lists))
    }

    #[inline]
    pub(super) fn ask_start(&mut self, animation: Id<Animation>) {
        let (played, chain) = (self.this_play(), self.frame.firing.map(|firing| firing.chain));
        let (it, now) = (&self.animations[animation], self.clocks.time(self.animations[animation].clock));
        let (zero, next) = (now.saturating_add(it.delay), self.next_id());
        let it = &mut self.animations[animation];
        (it.zero, it.played, it.chain) = (zero, played, chain.unwrap_or(next.0 as u32));
        it.flags |= Flags::STARTING;
        self.starts.push_back(animation);
        chain.into_iter().for_each(|chain| self.budget.spend(1, chain, self.clocks.now()));
    }

    /// The number of the present instant, among those at which something was played.
    #[inline]
    pub(super) fn this_play(&mut self) -> u64 {
        self.time.plays += u64::from(self.time.last_play.replace(self.clocks.now()) != Some(self.clocks.now()));
        self.time.plays
    }

    /// Whether anything has been played at this instant.
    pub fn has_played(&self) -> bool {
        self.time.last_play == Some(self.clocks.now())
    }

    /// The default one for an animation that was refused.
    pub fn id_of(&self, animation: Option<Id<Animation>>) -> AnimId {
        animation.map_or(AnimId::default(), |animation| self.animations[animation].id)
    }

    pub const fn next_id(&self) -> AnimId {
        AnimId(self.animations.last_id.0 + 1)
    }

    /// Gives an animation its id, which is greater than all others, and puts that in the lists that need it.
    pub fn enlist(&mut self, animation: Id<Animation>, id: AnimId) {
        self.animations.name(animation, id);
        if let Some(extras) = self.animations.extras(animation) {
            self.groups.name(extras.lists, id);
        }
        if self.animations[animation].is(Flags::EACH_FRAME) {
            self.each_frame.push(id);
        }
    }

    /// Carries out a play.
    pub(super) fn start(&mut self, animation: Id<Animation>, world: World<'_>) {
        self.animations[animation].flags.remove(Flags::STARTING);
        let following = self.following.filter(|_| self.animations[animation].is(Flags::TENTATIVE));
        if following.is_some_and(|following| !(following.confirm)(self, animation, world)) {
            return;
        }
        if self.postpone(animation, world) {
            return;
        } else if self.hears_of_owners() {
            // A host only reports the owners that it has been asked about, and this may be about to wait.
            self.has_owners(animation, world);
        }
        if self.jobs.is_some_and(|jobs| !(jobs.start)(self, animation, world)) {
            return;
        }
        let it = &self.animations[animation];
        if it.status().is_active()
            && self.has_owners(animation, world)
            && self.animations[animation].is(Flags::PREFILLS)
        {
            self.prefill(animation, world);
        }
        let it = &self.animations[animation];
        if it.pending > 0 || it.status() != Status::Running {
            return self.review(animation, world);
        }
        if self.clocks.is_frozen(it.clock) {
            self.replace_unbegun(animation);
            return self.enqueue(animation);
        }
        self.serve(animation, world);
    }

    /// An animation's legs, each with the position at which it first begins, in order of that.
    pub fn legs_in_order(&self, animation: Id<Animation>) -> Vec<(i64, u32, Id<Leg>)> {
        let mut legs = Vec::new();
        self.visit_legs(RingId::root(animation), (0, 0), &mut |start, place, leg| legs.push((start, place, leg)));
        sorted(legs)
    }

    /// Shows the start of each leg that was asked to, unless an earlier one of the animation moves any of its property.
    #[cold]
    fn prefill(&mut self, animation: Id<Animation>, world: World<'_>) {
        for (index, (.., leg)) in self.legs_in_order(animation).into_iter().enumerate() {
            let Leg { slot, standing, .. } = self.tables[leg];
            let is_earlier =
                |other: Id<Leg>| self.tables[other].is(LegFlags::SEEN) && self.animation_of(other) == animation;
            if standing == Standing::Unclaimed
                && self.aim(leg).prefills()
                && slot.is_none_or(|slot| index == 0 || !self.legs_around(slot).any(is_earlier))
                && self.take_slot(leg, world)
            {
                // A target that is missing now may be there when the leg begins.
                self.on_track(leg, world, |track, world| track.show(world, Pose::Prefill));
            }
            let is_claimant = !self.tables[leg].is(LegFlags::ON_TOP);
            self.tables[leg].flags.set(LegFlags::SEEN, is_claimant);
        }
    }

    /// For a tween that cannot begin because its clock stands still: replaces those before it that it makes pointless.
    #[cold]
    fn replace_unbegun(&mut self, animation: Id<Animation>) {
        // Whether a lone tween that begins at once shows the value that it finds, and whether it has no use for that.
        let uses_start = |this: &Self, other: Id<Animation>| {
            let it = &this.animations[other];
            let is_waiting = it.status() == Status::Running && it.pending == 0 && it.ring.phase == Phase::Before;
            let leg =
                it.ring.leg.filter(|_| is_waiting && it.delay == 0 && it.clock == this.animations[animation].clock)?;
            let facts = this.tables.look(leg, |track| track.facts());
            let is_instant = it.ring.length == 0 && !it.is(Flags::UNMEASURED);
            let ignores = facts.has_start || is_instant && facts.aim != Aim::Relative;
            (facts.sort.layer == Layer::Holds)
                .then_some((!ignores && !is_instant && facts.retarget != Retarget::Refused, ignores))
        };
        let (Some((_, ignores)), Some(mut leg)) = (uses_start(self, animation), self.animations[animation].ring.leg)
        else {
            return;
        };
        while let Some(older) = self.older_leg(leg)
            && uses_start(self, self.animation_of(older)).is_some_and(|(shows, _)| shows || ignores)
        {
            self.lose(older, Status::Replaced, Some(animation));
            leg = older;
        }
    }
}

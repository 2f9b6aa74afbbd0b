//! From an animator to a save.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::file::Named;
use super::format::{self, Action, MAX_ITEMS, Progress, Rate, Row, Scene, Side, Trait, VERSION};
use super::registry::Subject;
use super::{Registry, Save, SaveError};
use crate::animator::callback::When;
use crate::animator::engine::{Anchor, Control, Engine, Node, Outline, Request, Role};
use crate::animator::stores::{
    Animation, Clocks, Flags, Hook, Id, Item, Layer, Leg, LegFlags, Line, Phase, RingFlags, RingId, Standing, sorted,
};
use crate::time::{Playback, Turn};
use crate::{Animator, Span, Status};

/// A node as it will be saved, and the ring that it is now, if any.
type Written = (Node, Option<RingId>);

impl<W> Registry<W> {
    /// Everything that `animator` is running, apart from what is `transient`.
    ///
    /// Save the game's state at the same moment: the two only make sense together.
    ///
    /// # Errors
    ///
    /// If an animation uses something that is not registered, or if this is called from a callback.
    pub fn save(&self, animator: &Animator<W>) -> Result<Save, SaveError> {
        let engine = &*animator.engine.get();
        if engine.frame.is_open || !engine.calls.is_empty() {
            return Err(SaveError::MidUpdate);
        }
        let (tracks, callbacks, answers) = Default::default();
        let mut save = Save { version: VERSION, playing: engine.saved_scene(), tracks, callbacks, answers };
        let (mut saved, mut owners) = (Vec::new(), Vec::new());
        for animation in engine.in_order_played() {
            let nodes = engine.nodes_of(animation);
            let mut is_left_out = engine.is_transient(animation, &nodes);
            let mut parts = self.save_parts(engine, animation, &nodes, is_left_out);
            if parts.is_err() && engine.is_dispensable(animation, &nodes) {
                (parts, is_left_out) = (self.save_parts(engine, animation, &nodes, true), true);
            }
            let [tracks, callbacks, own] = parts?;
            if !is_left_out || !tracks.is_empty() {
                save.playing.animations.push(engine.saved_animation(animation, &nodes, is_left_out));
                save.playing.owners.extend(own.iter().map(|_| saved.len() as u64));
                save.tracks.extend(tracks);
                save.callbacks.extend(callbacks);
                owners.extend(own);
                saved.push((!is_left_out).then_some(animation));
            }
        }
        save.tracks.extend(owners);
        save.playing.requests = engine.saved_requests(&saved);
        self.save_scripts(engine, &saved, &mut save)?;
        let Scene { clocks, animations, requests, .. } = &save.playing;
        let lengths = [animations.len(), save.tracks.len(), save.callbacks.len(), requests.len(), clocks.len()];
        let fits =
            lengths.into_iter().chain(animations.iter().map(|it| it.nodes.len())).all(|length| length <= MAX_ITEMS);
        if fits { Ok(save) } else { Err(SaveError::TooLarge) }
    }

    /// An animation's tracks, callbacks and owners.
    fn save_parts(
        &self,
        engine: &Engine,
        animation: Id<Animation>,
        nodes: &[Written],
        is_left_out: bool,
    ) -> Result<[Named; 3], SaveError> {
        let track = |leg: Id<Leg>| {
            let is_transient = is_left_out || engine.tables[leg].is(LegFlags::TRANSIENT);
            (!is_transient || engine.has_offset(leg)).then(|| {
                let saved = self.save_subject(&Subject::Track(engine.export(leg)));
                saved.map_err(|error| if is_transient { SaveError::Shaken(engine.path(leg)) } else { error })
            })
        };
        let tracks = nodes.iter().filter_map(|node| track(node.0.leg?)).collect::<Result<_, _>>();
        if is_left_out {
            return Ok([tracks?, Vec::new(), Vec::new()]);
        }
        self.script_name(engine, animation)?;
        let callbacks =
            engine.hooks_of(nodes).filter(|hook| !hook.is_transient).filter_map(|hook| hook.callback.as_deref());
        let owners = engine.animations.extras(animation).into_iter().flat_map(|extras| &extras.owners);
        Ok([
            tracks?,
            callbacks.map(|callback| self.save_callback(callback)).collect::<Result<_, _>>()?,
            owners.map(|owner| self.save_subject(&Subject::Owner(owner.clone()))).collect::<Result<_, _>>()?,
        ])
    }
}

impl Engine {
    fn in_order_played(&self) -> Vec<Id<Animation>> {
        let is_named = |it: &Id<Animation>| !self.animations[*it].is(Flags::TENTATIVE);
        let mut all: Vec<_> =
            self.animations.iter().filter(is_named).map(|it| (self.animations[it].id, 0, it)).collect();
        // What is tentative comes just before whatever was played next.
        let mut next = self.next_id();
        for (place, &start) in self.starts.iter().enumerate().rev() {
            match is_named(&start) {
                true => next = self.animations[start].id,
                false if self.animations[start].status() == Status::Running => {
                    all.push((next, place as i64 - i64::MAX, start))
                }
                false => {}
            }
        }
        sorted(all).into_iter().map(|(.., it)| it).collect()
    }

    fn hooks_of(&self, nodes: &[Written]) -> impl Iterator<Item = &Hook> {
        nodes.iter().flat_map(|node| self.animations.hooks_from(node.0.hooks)).map(|hook| &self.animations.hooks[hook])
    }

    /// Whether it was played as that, or has only children that were.
    fn is_transient(&self, animation: Id<Animation>, nodes: &[Written]) -> bool {
        let legs = nodes.iter().filter_map(|node| Some(self.tables[node.0.leg?].is(LegFlags::TRANSIENT)));
        let hooks = self.hooks_of(nodes).filter(|hook| hook.callback.is_some()).map(|hook| hook.is_transient);
        self.animations[animation].is(Flags::TRANSIENT) || legs.chain(hooks).min() == Some(true)
    }

    /// Whether it is a shake, or an additive leg that goes there and back, with an offset in the state. A save holds that
    /// even if it is transient, to take it off.
    fn has_offset(&self, leg: Id<Leg>) -> bool {
        let (it, is_active) = (&self.tables[leg], self.animations[self.animation_of(leg)].status().is_active());
        let goes_back =
            |ring: RingId| self.animations[ring].turn != Turn::Repeat && self.animations[ring].is_under_way();
        match self.tables.sort(leg).layer {
            Layer::Holds => false,
            Layer::Shakes => self.tables.look(leg, |track| track.facts().has_begun),
            Layer::Adds if self.unread.contains(&leg) => true,
            Layer::Adds => {
                is_active
                    && it.is(LegFlags::BEGUN)
                    && it.loss().is_none()
                    && self.animations.outwards(it.ring).any(goes_back)
            }
        }
    }

    /// Whether it has ended, and nothing but a script that has dropped it is still to hear of that. It need not be
    /// registered.
    fn is_dispensable(&self, animation: Id<Animation>, nodes: &[Written]) -> bool {
        let (it, listeners) =
            (&self.animations[animation], self.hooks_of(nodes).filter(|hook| hook.when == When::End).count());
        let is_over = it.status() == Status::Stopped || it.status() == Status::Completed && it.pending == 0;
        is_over && !it.is(Flags::KEEP) && listeners <= usize::from(it.is(Flags::AWAITED))
    }

    /// With no animations or requests yet.
    fn saved_scene(&self) -> Scene {
        let clocks = self.clocks.handles().iter().map(|&(generation, line)| format::Clock {
            generation,
            parent: line.and_then(|line| self.clocks[line].parent).map(|parent| self.clocks.handle(parent).0),
            paused: line.is_some_and(|line| self.clocks[line].setting.paused),
            rate: self.saved_rate(line.unwrap_or(Clocks::ROOT)),
        });
        Scene {
            now: self.now(),
            carried: Span(self.time.target - self.clocks.now()),
            last_id: self.animations.last_id.0,
            budget: self.budget.size(),
            plays: self.time.plays,
            has_played: self.has_played(),
            shake_scale: self.shake_scale(),
            clocks: clocks.collect(),
            animations: Vec::new(),
            requests: Vec::new(),
            owners: Vec::new(),
            scripts: Vec::new(),
        }
    }

    fn saved_rate(&self, clock: Id<Line>) -> Rate {
        Rate { per_second: Span(self.clocks[clock].setting.speed.flicks()), since: Span(self.clocks.phase(clock)) }
    }

    /// A tree that lays out as the animation did. Once that is final, each node is simply placed at its start.
    fn nodes_of(&self, animation: Id<Animation>) -> Vec<Written> {
        let extras = self.animations.extras(animation);
        if let Some(extras) = extras.filter(|extras| !extras.nodes.is_empty()) {
            let mut nodes: Vec<Written> = extras.nodes.iter().map(|&node| (node, None)).collect();
            self.rings_by_node(animation).into_iter().for_each(|(place, ring)| nodes[place as usize].1 = Some(ring));
            return nodes;
        }
        let (mut nodes, labels) = (Vec::new(), extras.map_or(&[][..], |extras| &extras.labels));
        self.write_ring(RingId::root(animation), 0, labels, &mut nodes);
        nodes[0].0.outline.playback.delay = self.animations[animation].delay;
        nodes
    }

    fn write_ring(&self, id: RingId, start: i64, labels: &[(u64, i64)], nodes: &mut Vec<Written>) {
        let node = |role: Role, playback: Playback, offset: i64| Node {
            outline: Outline { anchor: Anchor::Start, offset, ..Outline::new(role, playback) },
            leg: None,
            hooks: None,
        };
        let (ring, first) = (&self.animations[id], nodes.len());
        nodes.push((Node { leg: ring.leg, hooks: ring.hooks, ..node(Role::Leaf, ring.playback(), start) }, Some(id)));
        for (_, mark) in
            sorted(ring.marks.iter().filter(|mark| mark.is_begin()).map(|&mark| (mark.place(), mark)).collect())
        {
            match mark.item() {
                Item::Ring(inner) => self.write_ring(RingId::of(inner), mark.at, &[], nodes),
                Item::Leg(leg) => {
                    let leaf = node(Role::Leaf, Playback::once(self.tables[leg].length), mark.at);
                    nodes.push((Node { leg: Some(leg), ..leaf }, None));
                }
            }
        }
        nodes.extend(labels.iter().map(|&(name, at)| (node(Role::Label(name), Playback::once(0), at), None)));
        if nodes.len() > first + 1 {
            // A wait gives it its length.
            nodes.push((node(Role::Leaf, Playback::once(ring.length), 0), None));
            (nodes[first].0.outline.role, nodes[first].0.outline.size) = (Role::Timeline, (nodes.len() - first) as u32);
        }
    }

    /// One that is left out has been removed, and is only there for its offsets.
    fn saved_animation(&self, animation: Id<Animation>, nodes: &[Written], is_left_out: bool) -> format::Animation {
        let it = &self.animations[animation];
        let (flags, status) = if is_left_out { (Flags::REMOVED, Status::Stopped) } else { (it.flags, it.status()) };
        format::Animation {
            id: it.id.0,
            clock: self.clocks.handle(it.clock).0,
            rate: self.saved_rate(if self.clocks[it.clock].handle.is_none() { it.clock } else { Clocks::ROOT }),
            group: self.group_of(animation).map(Into::into),
            job: if is_left_out { format::Job::default() } else { self.saved_job(animation) },
            timer: it.lag.map(|lag| format::TimerStyle { immediate: it.is(Flags::IMMEDIATE), lag: lag.into() }),
            traits: Trait::ALL.into_iter().filter_map(|(name, flag)| flags.contains(flag).then_some(name)).collect(),
            status: status.into(),
            loss: it.loss.map(Into::into),
            position: Span(self.position_of(animation).clamp(-i64::MAX + 1, i64::MAX - 1)),
            played: it.played,
            landing: self.landing(animation).map(Into::into),
            nodes: nodes.iter().map(|&node| self.saved_node(node, is_left_out)).collect(),
        }
    }

    fn saved_job(&self, animation: Id<Animation>) -> format::Job {
        let [tag, queue] = [self.tag_of(animation), self.queue_of(animation)].map(|name| name.map(Into::into));
        format::Job { tag, queue, joins: self.joined(animation).map(|id| id.0) }
    }

    fn saved_node(&self, (Node { outline, leg, hooks }, ring): Written, is_left_out: bool) -> format::Node {
        let ring = ring.map(|ring| &self.animations[ring]);
        let [is_inside, is_after] = match (ring, leg) {
            (Some(ring), _) => [ring.is(RingFlags::OPEN), ring.phase != Phase::Before],
            (_, Some(leg)) => [LegFlags::INSIDE, LegFlags::PASSED].map(|flag| self.tables[leg].is(flag)),
            _ => [false; 2],
        };
        let hooks = self.animations.hooks_from(hooks).map(|hook| &self.animations.hooks[hook]);
        format::Node {
            role: outline.role.into(),
            descendants: outline.size - 1,
            anchor: outline.anchor.into(),
            offset: Span(outline.offset),
            timing: outline.playback,
            side: [[Side::Before, Side::After], [Side::Inside; 2]][usize::from(is_inside)][usize::from(is_after)],
            progress: match ring.map(|ring| (ring.phase, ring.pass)) {
                Some((Phase::Inside, pass)) => Progress::InPass(pass),
                Some((Phase::After, pass)) => Progress::AfterPass(pass),
                _ => Progress::Before,
            },
            leg: leg.map(|leg| self.saved_leg(leg, is_left_out)),
            hooks: hooks
                .map(|it| format::Hook {
                    when: it.when.into(),
                    count: it.count,
                    live: it.callback.is_some() && !it.is_transient && !is_left_out,
                })
                .collect(),
        }
    }

    fn saved_leg(&self, leg: Id<Leg>, is_left_out: bool) -> format::Leg {
        let is_transient = is_left_out || self.tables[leg].is(LegFlags::TRANSIENT);
        let is_offset = is_transient && self.has_offset(leg);
        let it = &self.tables[leg];
        let outwards = it.slot.into_iter().flat_map(|slot| self.slots.wholes(slot).chain([slot]));
        format::Leg {
            live: !is_transient || is_offset,
            standing: match it.standing {
                _ if is_offset && it.loss().is_none() => format::Standing::Lost(Status::Completed.into()),
                Standing::Unclaimed => format::Standing::Unclaimed,
                Standing::Claimed => format::Standing::Claimed,
                Standing::Lost(why) => format::Standing::Lost(why.into()),
            },
            holds: it.slot.is_some_and(|slot| self.slots[slot].holder == Some(leg)),
            claimed_by: outwards.map(|slot| self.slots[slot].played).max().unwrap_or(0),
            row: match self.tables.course(leg) {
                Some((clock, _)) if clock != Clocks::PLAYHEAD => Row::Moving,
                _ if it.is(LegFlags::RESTING) => Row::Resting,
                _ => Row::Idle,
            },
            position: Span(self.tables.position(leg, &self.clocks)),
            mirrored: it.is(LegFlags::MIRRORED),
        }
    }

    /// Those for the animations that are `saved`.
    fn saved_requests(&self, saved: &[Option<Id<Animation>>]) -> Vec<format::Request> {
        let places: BTreeMap<_, u32> =
            saved.iter().zip(0..).filter_map(|(it, place)| Some((it.as_ref()?, place))).collect();
        let (mut starts, mut requests) = (self.starts.iter().zip(self.started..).peekable(), Vec::new());
        let mut push = |animation: &Id<Animation>, action: Action, from: i64, reversed: bool| {
            requests.extend(places.get(animation).map(|&animation| format::Request {
                animation,
                action,
                from: Span(from),
                reversed,
            }));
        };
        for &Control { animation, request, from, backward, after } in &self.controls {
            while let Some((start, _)) = starts.next_if(|start| start.1 < after) {
                push(start, Action::Start, 0, false);
            }
            push(&animation, action(request), from.clamp(-i64::MAX + 1, i64::MAX - 1), backward);
        }
        starts.for_each(|(start, _)| push(start, Action::Start, 0, false));
        requests
    }
}

fn action(request: Request) -> Action {
    match request {
        Request::Settle | Request::Recross(_) => Action::Settle,
        Request::Seek(to) => Action::Seek(Span(to)),
        Request::SeekLabel(name) => Action::SeekLabel(name.into()),
        Request::Advance(to) => Action::Advance(Span(to)),
        Request::Onward(left, was_paused) => Action::Onward(Span(left), was_paused),
        Request::Complete => Action::Complete,
        Request::Restart => Action::Restart,
        Request::End(status) => Action::End(status.into()),
        Request::Lag => Action::Lag,
        #[cfg(feature = "std")]
        Request::Hurry => Action::Hurry,
    }
}

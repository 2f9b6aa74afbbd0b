//! From a save to an animator. What the engine takes for granted is checked on the way, or worked out anew.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::{IntoIter, Vec};

use super::error::Omissions;
use super::file::Contents;
use super::format::{self, Action, Progress, Rate, Row, Scene, Side, Status};
use super::motions::invalid;
use super::registry::Subject;
use super::{LoadError, Registry};
use crate::animator::build::Settings;
use crate::animator::callback::{Call, Hooks};
use crate::animator::engine::{Control, Engine, FOLLOWING, JOBS, MEASURER, Node, Outline, Request, is_too_deep};
use crate::animator::home::Home;
use crate::animator::id::Group;
use crate::animator::stores::{
    Animation, Budget, Clocks, Flags, Hook, Id, Item, Leg, LegFlags, MAX_DEPTH, Mark, Phase, RingFlags, RingId,
    Setting, Standing,
};
use crate::animator::typed::{Aim, Bound, Sink, Track};
use crate::time::{NEVER, Playback, Speed};
use crate::{AnimId, AnimKind, Animator, Clock, Span, Stepped, secs};

pub type Checked<T = ()> = Result<T, LoadError>;

pub fn check(condition: bool, otherwise: &str) -> Checked {
    if condition { Ok(()) } else { Err(invalid(otherwise)) }
}

fn ending(status: Status) -> Checked<crate::Status> {
    let status = crate::Status::from(status);
    check(!status.is_active() && status != crate::Status::Gone, "a loss or an ending has a status that is neither")
        .map(|()| status)
}

fn position(position: Span) -> Checked<i64> {
    check(position.0.unsigned_abs() < NEVER as u64, "a position is out of range").map(|()| position.0)
}

/// The file's tracks and callbacks, which its nodes take in order.
struct Supplies {
    tracks: IntoIter<Option<Box<Subject>>>,
    callbacks: IntoIter<Option<Box<dyn Call>>>,
    /// Takes the place of a track that has been left out, and writes nothing.
    blank: Box<dyn Track>,
}

impl Rate {
    pub fn speed(&self) -> Checked<Speed> {
        let speed = Speed::from_flicks(self.per_second.0).ok_or_else(|| invalid("a speed is not from 0 to 10,000"))?;
        check((Span::ZERO..secs(1.0)).contains(&self.since), "a rate's `since` is not within a second").map(|()| speed)
    }
}

fn restore_clocks(saved: &[format::Clock]) -> Checked<Clocks> {
    let starts_right = matches!(saved, [root, main, ..] if (root.parent, main.parent, root.generation, main.generation) == (None, Some(0), 0, 0));
    check(starts_right, "its first two clocks are not the root and the main one")?;
    let mut by_depth = Vec::new();
    for (index, clock) in (0_u32..).zip(saved).skip(1) {
        let parent = |&clock: &u32| saved.get(clock as usize)?.parent;
        let depth = core::iter::successors(Some(index), parent).take(MAX_DEPTH + 1).position(|clock| clock == 0);
        check(depth.is_some() || clock.parent.is_none(), "a clock is not within 64 steps of the root")?;
        by_depth.push((depth, index, clock));
    }
    by_depth.sort_unstable_by_key(|&(depth, index, _)| (depth, index));
    let mut clocks = Clocks::bare();
    for (_, index, &format::Clock { generation, parent, paused, ref rate }) in by_depth {
        let Some(parent) = parent.and_then(|parent| clocks.handles().get(parent as usize)?.1) else {
            clocks.set_handle(Clock(index, generation), None);
            continue;
        };
        let clock = clocks.add_as(Some(Clock(index, generation)), parent);
        clocks.set(clock, Setting { speed: rate.speed()?, paused, drive: Speed::NORMAL });
        clocks.set_phase(clock, rate.since.0);
    }
    Ok(clocks)
}

/// Takes each node's role, descendants, anchor, offset and timing, and checks that they form one tree.
pub fn outlines(nodes: Vec<(format::Role, u32, format::Anchor, Span, Playback)>) -> Checked<Vec<Outline>> {
    check(
        nodes.first().is_some_and(|root| root.1 as usize == nodes.len() - 1),
        "the first node does not hold the rest",
    )?;
    let (mut ends, mut outlines) = (Vec::<u64>::new(), Vec::new());
    for (at, (role, descendants, anchor, offset, playback)) in (0_u64..).zip(nodes) {
        while ends.pop_if(|end| *end < at).is_some() {}
        let end = at + u64::from(descendants);
        check(ends.last().is_none_or(|&outer| end <= outer), "a node reaches outside its timeline")?;
        ends.push(end);
        check(role == format::Role::Timeline || descendants == 0, "a node that is no timeline has children")?;
        check(playback.passes > 0, "a node has no passes")?;
        outlines.push(Outline {
            role: role.into(),
            playback,
            anchor: anchor.into(),
            offset: offset.0,
            size: descendants + 1,
        });
    }
    Ok(outlines)
}

impl<W> Registry<W> {
    pub(super) fn restore(&self, scene: Scene, contents: Contents, omissions: &Omissions) -> Checked<Animator<W>> {
        let (Contents { tracks, callbacks, answers, has_driven_speed }, mut loaded) = (contents, Engine::new());
        let blank =
            Box::new(Bound::<W, (), _, _>::new(Sink::new(|_: &mut W, ()| {}), Some(()), Stepped([()]), Aim::Fixed));
        let (engine, mut supplies) =
            (&mut loaded, Supplies { tracks: tracks.into_iter(), callbacks: callbacks.into_iter(), blank });
        let (all, mut orphans) = (engine.restore_scene(&scene, &mut supplies)?, Vec::new());
        (engine.host.has_driven_speed, engine.measurer, engine.jobs) = (has_driven_speed, Some(MEASURER), Some(JOBS));
        for place in &scene.owners {
            let animation = usize::try_from(*place).ok().and_then(|place| all.get(place));
            match (animation, supplies.tracks.next().map(|subject| subject.map(|it| *it))) {
                (Some(&animation), Some(Some(Subject::Owner(owner)))) => {
                    engine.animations.extras_mut(animation).owners.push(owner)
                }
                (Some(&animation), Some(None)) => orphans.push(animation),
                _ => return Err(invalid("an owner has no animation, or is not among the tracks")),
            }
        }
        for &animation in &all {
            if engine.animations.extras(animation).is_some() {
                let owners = core::mem::take(&mut engine.animations.extras_mut(animation).owners);
                engine.own(animation, owners);
            }
        }
        check(supplies.tracks.len() + supplies.callbacks.len() == 0, "it has tracks or callbacks that nothing uses")?;
        scene.requests.iter().try_for_each(|request| engine.restore_request(request, &all))?;
        self.restore_scripts(engine, &scene.scripts, answers, omissions)?;
        all.iter().zip(&scene.animations).try_for_each(|(&it, saved)| engine.restore_job(it, &saved.job))?;
        // What is transient is not there, so another may now be first in a queue.
        all.iter().for_each(|&animation| _ = engine.hold(animation));
        all.into_iter().try_for_each(|animation| engine.set_going(animation))?;
        orphans.into_iter().for_each(|animation| _ = engine.remove(engine.animations[animation].id));
        Ok(Animator { engine: Home::Own(loaded), state: core::marker::PhantomData })
    }
}

impl Engine {
    fn restore_scene(&mut self, scene: &Scene, supplies: &mut Supplies) -> Checked<Vec<Id<Animation>>> {
        check(scene.now.min(scene.carried) >= Span::ZERO, "its time is negative")?;
        check(scene.last_id.max(scene.plays) < 1 << 62, "its last id or its count of plays is too large")?;
        check((1..=Budget::MOST).contains(&scene.budget), "its budget is not from 1 to 10,000,000")?;
        check((0.0..=f32::MAX).contains(&scene.shake_scale), "its shake scale is negative or not finite")?;
        self.shake_scale = Some(scene.shake_scale.abs());
        self.clocks = restore_clocks(&scene.clocks)?;
        self.budget.resize(scene.budget);
        (self.time.epoch, self.time.target) = (scene.now.0, scene.carried.0.min(NEVER - 1));
        (self.time.plays, self.time.last_play) = (scene.plays, scene.has_played.then_some(0));
        let restore = |saved: &format::Animation| {
            let is_next = saved.id == 0 || (self.next_id().0..=scene.last_id).contains(&saved.id);
            let animation = check(is_next, "the id is out of order, or past the last one");
            animation.and_then(|()| self.restore_animation(saved, supplies)).map_err(|error| match error {
                LoadError::Invalid(why) => LoadError::Invalid(format!("in animation {}, {why}", saved.id)),
                other => other,
            })
        };
        let all = scene.animations.iter().map(restore).collect();
        self.animations.last_id = AnimId(scene.last_id);
        all
    }

    fn restore_animation(&mut self, saved: &format::Animation, supplies: &mut Supplies) -> Checked<Id<Animation>> {
        let clock = self.clocks.handles().get(saved.clock as usize).and_then(|handle| handle.1);
        let (clock, speed) = (clock.ok_or_else(|| invalid("the clock does not exist"))?, saved.rate.speed()?);
        let (status, mut flags) =
            (crate::Status::from(saved.status), saved.traits.iter().map(|it| it.flag()).collect::<Flags>());
        check(saved.status != Status::Gone, "the status is `gone`")?;
        check(
            !flags.contains(Flags::REMOVED) || !flags.contains(Flags::KEEP) && !status.is_active(),
            "it is removed, and also kept or running",
        )?;
        let (is_lone, has_leg) = (saved.nodes.len() == 1, saved.nodes.first().is_some_and(|root| root.leg.is_some()));
        check(saved.timer.is_none() || is_lone && !has_leg, "a timer has children or a track")?;
        check(saved.id > 0 || has_leg && status == crate::Status::Running && speed == Speed::NORMAL, "it has no id")?;
        check(saved.timer.is_some() || !flags.contains(Flags::READY), "it is ready, and no timer")?;
        flags.set(Flags::TENTATIVE, saved.id == 0);
        self.following = self.following.or(flags.intersects(Flags::FOLLOWS | Flags::TENTATIVE).then_some(FOLLOWING));
        flags.set(Flags::IMMEDIATE, saved.timer.is_some_and(|style| style.immediate));

        let animation = self.animations.insert();
        let nodes = self.restore_nodes(animation, saved, flags.contains(Flags::KEEP), supplies)?;
        let group = saved.group.map(|hash| Group(hash.0, Default::default()));
        self.apply(animation, clock, &mut Settings { group, ..Settings::default() });
        let it = &mut self.animations[animation];
        (it.flags, it.played, it.chain) = (it.flags | flags, saved.played.min(self.time.plays), saved.id as u32);
        if flags.contains(Flags::MEASURED) {
            it.flags.remove(Flags::UNMEASURED);
        }
        (it.lag, it.loss) = (saved.timer.map(|style| style.lag.into()), saved.loss.map(ending).transpose()?);
        if let Some(landing) = &saved.landing {
            self.animations.extras_mut(animation).landing = Some(landing.0);
        }
        self.set_own_speed(animation, speed);
        self.animations.set_status(animation, status);
        self.set_position(animation, position(saved.position)?);
        if speed != Speed::NORMAL {
            self.clocks.set_phase(self.animations[animation].clock, saved.rate.since.0);
        }
        if saved.id > 0 {
            self.enlist(animation, AnimId(saved.id));
        }
        let is_measured = !self.animations[animation].is(Flags::UNMEASURED);
        self.restore_ring(
            RingId::root(animation),
            if is_measured { saved.nodes[0].progress } else { Progress::Before },
            &saved.nodes,
        )?;
        self.cap(animation, flags.contains(Flags::LINGERS));
        self.restore_legs(animation, &nodes, saved).map(|()| animation)
    }

    fn restore_nodes(
        &mut self,
        animation: Id<Animation>,
        saved: &format::Animation,
        keep: bool,
        supplies: &mut Supplies,
    ) -> Checked<Vec<Node>> {
        let outlines = outlines(
            saved.nodes.iter().map(|it| (it.role, it.descendants, it.anchor, it.offset, it.timing)).collect(),
        )?;
        let mut shapes = outlines.iter().zip(&saved.nodes).map(|(&outline, node)| (outline, !node.hooks.is_empty()));
        check(!is_too_deep(&mut shapes), "timelines are nested too deeply")?;
        let (is_watched, mut nodes) = (keep || saved.nodes.iter().any(|node| !node.hooks.is_empty()), Vec::new());
        for (outline, node) in outlines.into_iter().zip(&saved.nodes) {
            check(node.leg.is_none() || node.role == format::Role::Leaf, "a timeline or label has a track")?;
            check(
                node.hooks.is_empty() || !matches!(node.role, format::Role::Label(_)) || nodes.is_empty(),
                "a label has callbacks",
            )?;
            let track = match node
                .leg
                .as_ref()
                .filter(|leg| leg.live)
                .map(|_| supplies.tracks.next().map(|it| it.map(|it| *it)))
            {
                Some(Some(Some(Subject::Track(track)))) => Some(track),
                None | Some(Some(None)) => None,
                Some(_) => return Err(invalid("there are too few tracks")),
            };
            let mut hooks = Hooks::default();
            for hook in &node.hooks {
                let callback =
                    hook.live.then(|| supplies.callbacks.next().ok_or_else(|| invalid("there are too few callbacks")));
                hooks.push(Hook {
                    callback: callback.transpose()?.flatten(),
                    when: hook.when.into(),
                    count: hook.count,
                    ..Hook::default()
                });
            }
            let blank = node.leg.as_ref().map(|_| &*supplies.blank);
            let node = self.seat(animation, outline, track.as_deref().or(blank), &mut hooks, is_watched);
            node.leg.into_iter().for_each(|leg| self.tables[leg].flags.set(LegFlags::TRANSIENT, track.is_none()));
            nodes.push(node);
        }
        self.lay_out(animation, &nodes);
        if self.animations[animation].is(Flags::UNMEASURED) && nodes.len() > 1 {
            self.animations.extras_mut(animation).nodes = nodes.clone();
        }
        Ok(nodes)
    }

    /// Puts a ring's cursor after the last mark that its nodes have passed, and takes the rest from that.
    fn restore_ring(&mut self, id: RingId, progress: Progress, nodes: &[format::Node]) -> Checked {
        let ring = &mut self.animations[id];
        (ring.phase, ring.pass) = match progress {
            Progress::Before => (Phase::Before, 0),
            Progress::InPass(pass) => (Phase::Inside, pass),
            Progress::AfterPass(pass) => (Phase::After, pass),
        };
        let has_end = ring.phase != Phase::After || ring.length < NEVER;
        check(ring.pass < ring.playback().passes.min(1 << 63) && has_end, "a node is past its last pass")?;
        let is_behind = |mark: &Mark| match nodes[mark.place() as usize].side {
            _ if mark.at == NEVER || mark.edge() == crate::animator::stores::Edge::Cut => false,
            side => side == Side::After || side == Side::Inside && mark.is_begin(),
        };
        let cursor = match ring.phase {
            Phase::Inside => ring.marks.iter().rposition(is_behind).map_or(0, |last| last + 1),
            Phase::After if !ring.is_turned() => ring.marks.len(),
            _ => 0,
        };
        let (is_inside, marks) = (ring.phase == Phase::Inside, ring.marks.clone());
        ring.cursor = cursor as u32;
        ring.leg.into_iter().for_each(|leg| self.tables[leg].flags.set(LegFlags::INSIDE, is_inside));
        for &mark in &marks[..cursor] {
            match mark.item() {
                Item::Leg(leg) => self.tables[leg].flags.set(LegFlags::INSIDE, mark.is_begin()),
                Item::Ring(inner) => self.animations[RingId::of(inner)].flags.set(RingFlags::OPEN, mark.is_begin()),
            }
        }
        for (index, &mark) in marks.iter().enumerate().filter(|(_, mark)| mark.is_begin()) {
            match mark.item() {
                Item::Leg(leg) => self.tables[leg].flags.set(LegFlags::PASSED, index < cursor),
                Item::Ring(inner) => {
                    let progress = match &self.animations[RingId::of(inner)] {
                        ring if ring.is(RingFlags::OPEN) => nodes[mark.place() as usize].progress,
                        ring if index < cursor => Progress::AfterPass(ring.playback().passes - 1),
                        _ => Progress::Before,
                    };
                    self.restore_ring(RingId::of(inner), progress, nodes)?;
                }
            }
        }
        Ok(())
    }

    fn restore_legs(&mut self, animation: Id<Animation>, nodes: &[Node], saved: &format::Animation) -> Checked {
        let (legs, mut moving) =
            (nodes.iter().zip(&saved.nodes).filter_map(|(node, saved)| node.leg.zip(saved.leg.as_ref())), Vec::new());
        let mut is_bereft = false;
        for (leg, saved) in legs {
            let Leg { slot, flags, .. } = self.tables[leg];
            self.tables[leg].standing = match saved.standing {
                format::Standing::Unclaimed => Standing::Unclaimed,
                format::Standing::Claimed => Standing::Claimed,
                format::Standing::Lost(why) => Standing::Lost(ending(why)?),
            };
            // Its track was there, and has been left out of this load.
            if saved.live && flags.contains(LegFlags::TRANSIENT) {
                self.tables[leg].standing = Standing::Lost(crate::Status::TargetLost);
                (self.animations[animation].loss, is_bereft) = (Some(crate::Status::TargetLost), true);
            }
            let mut may_move = self.tables[leg].loss().is_none();
            if let Some(slot) = slot {
                self.slots[slot].played = self.slots[slot].played.max(saved.claimed_by.min(self.time.plays));
                let holder = &mut self.slots[slot].holder;
                *holder = holder.or((saved.holds && !flags.contains(LegFlags::ON_TOP)).then_some(leg));
                may_move = flags.contains(LegFlags::ON_TOP) || *holder == Some(leg);
            }
            let rests = saved.row == Row::Resting
                && may_move
                && slot.is_some()
                && !flags.intersects(LegFlags::ON_TOP | LegFlags::INSIDE);
            self.tables.hold(leg, saved.position.0, rests);
            self.tables[leg].flags.set(LegFlags::MIRRORED, saved.mirrored);
            let is_left_out = self.is_adder(leg) && self.tables[leg].loss() == Some(crate::Status::Completed);
            self.unread.extend((rests && !flags.contains(LegFlags::BEGUN) || is_left_out).then_some(leg));
            moving.extend((saved.row == Row::Moving && may_move).then_some(leg));
            let at = self.position(leg);
            self.tables.edit(leg, |track| track.reach(at));
        }
        if is_bereft && self.animations[animation].is(Flags::TENTATIVE) {
            self.animations.set_status(animation, crate::Status::Stopped);
        } else if is_bereft {
            self.end_if_spent(animation);
        }
        moving.sort_unstable();
        let it = &self.animations[animation];
        if let (crate::Status::Running, clock) = (it.status(), it.clock) {
            self.retime(RingId::root(animation), it.timing(), &mut |this, leg, timing| {
                if moving.binary_search(&leg).is_ok() {
                    this.tables.start(leg, clock, timing);
                }
            });
        }
        Ok(())
    }

    fn restore_job(&mut self, animation: Id<Animation>, job: &format::Job) -> Checked {
        let (is_tentative, is_wait) =
            (self.animations[animation].is(Flags::TENTATIVE), self.kind(animation) == AnimKind::Wait);
        check(job.queue.is_none() || !is_tentative, "a tween that only follows is in a queue")?;
        let is_open = self.animations[animation].playback() == Playback::once(NEVER);
        check(job.joins.is_none() || is_wait && is_open, "what joins another animation is no endless wait")?;
        job.tag.into_iter().for_each(|tag| self.set_tag(animation, tag.0));
        job.queue.into_iter().for_each(|queue| self.join_queue(animation, queue.0));
        #[cfg(feature = "std")]
        match job.joins.map(|id| self.animations.find(AnimId(id))) {
            Some(Some(other)) => self.join(animation, other),
            Some(None) => self.end_join(animation, Some(crate::Status::Stopped)),
            None => {}
        }
        Ok(())
    }

    fn restore_request(&mut self, saved: &format::Request, all: &[Id<Animation>]) -> Checked {
        let &animation = all
            .get(saved.animation as usize)
            .ok_or_else(|| invalid("a request is for an animation that it does not hold"))?;
        let it = &mut self.animations[animation];
        let request = match saved.action {
            Action::Start => {
                check(!it.is(Flags::STARTING), "an animation is played twice")?;
                it.flags |= Flags::STARTING;
                self.starts.push_back(animation);
                return Ok(());
            }
            _ if it.is(Flags::TENTATIVE) => return Err(invalid("a tween that only follows has another request")),
            Action::Seek(to) => Request::Seek(position(to)?),
            Action::SeekLabel(name) => Request::SeekLabel(name.0),
            Action::Advance(to) => Request::Advance(position(to)?),
            Action::Onward(left, was_paused) => Request::Onward(left.length(), was_paused),
            Action::Complete => Request::Complete,
            Action::Restart => Request::Restart,
            Action::End(status) => Request::End(ending(status)?),
            Action::Lag => Request::Lag,
            #[cfg(feature = "std")]
            Action::Hurry => Request::Hurry,
            #[cfg(not(feature = "std"))]
            Action::Hurry => Request::Settle,
            Action::Settle => Request::Settle,
        };
        it.pending += 1;
        let (from, after) = (position(saved.from)?, self.starts.len() as u64);
        self.controls.push_back(Control { animation, request, from, backward: saved.reversed, after });
        Ok(())
    }

    /// Puts an animation in the queues and lists that its state calls for.
    fn set_going(&mut self, animation: Id<Animation>) -> Checked {
        let it = &self.animations[animation];
        check(it.is(Flags::STARTING) || !it.is(Flags::TENTATIVE), "a tween that only follows has no start")?;
        let (is_waiting, status, mut is_needed) =
            (it.pending > 0 || it.is(Flags::STARTING), it.status(), it.is(Flags::KEEP));
        self.visit_legs(RingId::root(animation), (0, 0), &mut |_, _, leg| {
            is_needed |= self.tables[leg].is(LegFlags::RESTING)
        });
        self.watch_owners(animation);
        self.list_shakes(animation);
        match status {
            _ if is_waiting => {}
            crate::Status::Running => self.enqueue(animation),
            _ if !status.is_active() && self.animations[animation].is(Flags::HEARD) => {
                self.ask(animation, Request::Settle)
            }
            _ if status.is_active() || is_needed || self.landing(animation).is_some() => {}
            _ => self.ask(animation, Request::Settle),
        }
        Ok(())
    }
}

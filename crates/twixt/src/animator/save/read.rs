//! From a save to an animator. Everything that the animator takes for granted is checked on the way.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::{IntoIter, Vec};

use super::format::{self, Animation, Node, Progress, Rate, Request, Role, Scene, Status, Ties};
use super::motions::invalid;
use super::scripts::Answers;
use super::{LoadError, Registry};
use crate::animator::agenda::Op;
use crate::animator::animations::{self, Flags, TimerStyle};
use crate::animator::callback::{Call, Hooks};
use crate::animator::id::Group;
use crate::animator::run::{MAX_CALL_LIMIT, Part, Settings, State};
use crate::animator::schedule::{ClockId, MAX_DEPTH, Schedule, Setting};
use crate::animator::storage::Slot;
use crate::animator::timeline::{Outline, Traits};
use crate::animator::tracks::{Shield, Track};
use crate::time::Speed;
use crate::{AnimId, Animator, Span, secs};

type Checked<T = ()> = Result<T, LoadError>;

pub fn check(condition: bool, otherwise: &str) -> Checked {
    if condition { Ok(()) } else { Err(invalid(otherwise)) }
}

fn is_ending(status: Status) -> bool {
    !crate::Status::from(status).is_active() && status != Status::Gone
}

/// The file's tracks and callbacks, which its nodes take in order.
struct Supplies<W: 'static> {
    tracks: IntoIter<Box<dyn Track<W>>>,
    callbacks: IntoIter<Box<dyn Call<W>>>,
}

impl Rate {
    fn speed(&self) -> Checked<Speed> {
        let speed = Speed::from_flicks(self.per_second.0).ok_or_else(|| invalid("a speed is not from 0 to 10,000"))?;
        check((Span::ZERO..secs(1.0)).contains(&self.since), "a rate's `since` is not within a second").map(|()| speed)
    }
}

fn restore_clocks(now: Span, clocks: &[format::Clock]) -> Checked<Schedule> {
    let starts_right = matches!(clocks, [root, main, ..] if (root.parent, main.parent, root.generation, main.generation) == (None, Some(0), 0, 0));
    check(starts_right, "its first two clocks are not the root and the main one")?;
    let mut by_depth = Vec::new();
    for (index, clock) in (0_u32..).zip(clocks).skip(1) {
        let parent = |&clock: &u32| clocks.get(clock as usize)?.parent;
        let depth = core::iter::successors(Some(index), parent).take(MAX_DEPTH + 1).position(|clock| clock == 0);
        check(depth.is_some() || clock.parent.is_none(), "a clock is not within 64 steps of the root")?;
        by_depth.push((depth, index, clock));
    }
    by_depth.sort_unstable_by_key(|&(depth, index, _)| (depth, index));
    let mut schedule = Schedule::bare(now.0.into(), clocks.iter().map(|clock| clock.generation));
    for (_, index, &format::Clock { parent, paused, ref rate, .. }) in by_depth {
        let state = parent.map(|parent| {
            rate.speed().map(|speed| (ClockId(parent), Setting { speed, paused, drive: Speed::NORMAL }, rate.since.0))
        });
        schedule.restore(ClockId(index), state.transpose()?);
    }
    Ok(schedule)
}

impl<W> Registry<W> {
    pub(super) fn restore(
        &self,
        scene: Scene,
        tracks: Vec<Box<dyn Track<W>>>,
        callbacks: Vec<Box<dyn Call<W>>>,
        answers: Answers,
        ties: Option<Ties>,
    ) -> Checked<Animator<W>> {
        let (is_first_version, ties) = (ties.is_none(), &ties.unwrap_or_default());
        let mut animator = Animator::restore(scene, tracks, callbacks, ties)?;
        animator.run.host.has_driven_speed = is_first_version;
        self.restore_scripts(&mut animator, ties, answers)?;
        Ok(animator)
    }
}

impl<W> Animator<W> {
    fn restore(
        scene: Scene,
        tracks: Vec<Box<dyn Track<W>>>,
        callbacks: Vec<Box<dyn Call<W>>>,
        ties: &Ties,
    ) -> Checked<Self> {
        check(scene.now >= Span::ZERO, "its time is negative")?;
        check(scene.last_id < 1 << 63, "its last id is too large")?;
        check((1..=MAX_CALL_LIMIT).contains(&scene.callback_limit), "its callback limit is not from 1 to 10,000,000")?;
        let mut animator = Self { schedule: restore_clocks(scene.now, &scene.clocks)?, ..Self::new() };
        animator.set_callback_limit(scene.callback_limit);

        let mut supplies = Supplies { tracks: tracks.into_iter(), callbacks: callbacks.into_iter() };
        for animation in scene.animations {
            let clock = scene.clocks.get(animation.clock as usize);
            check(
                (animator.animations.serial() + 1..=scene.last_id).contains(&animation.id),
                "the id is out of order, or past the last one",
            )
            .and(check(
                clock.is_some_and(|clock| animation.clock == 0 || clock.parent.is_some()),
                "the clock does not exist",
            ))
            .and_then(|()| animator.restore_animation(&animation, &mut supplies))
            .map_err(|error| match error {
                LoadError::Invalid(why) => LoadError::Invalid(format!("in animation {}, {why}", animation.id)),
                other => other,
            })?;
        }
        for ids in ties.owners.chunk_by(u64::eq) {
            let root = animator.animations.find(AnimId { serial: ids[0], slot: Slot::NONE });
            let root = root.filter(|&root| !animator.owners.any(root));
            check(ids.len() <= supplies.tracks.len(), "there are too few tracks")?;
            let owners = supplies.tracks.by_ref().take(ids.len()).collect();
            animator.owners.insert(root.ok_or_else(|| invalid("an owner has no animation"))?, owners);
        }
        check(supplies.tracks.len() + supplies.callbacks.len() == 0, "it has tracks or callbacks that nothing uses")?;
        animator.animations.resume_after(scene.last_id);
        animator.restore_requests(scene.requests)?;
        for AnimId { slot: root, .. } in animator.animations.ids().collect::<Vec<_>>() {
            for index in 0..animator.animations.node_count(root) {
                let node = animator.animations.node(root, index);
                if animator.animations.is(node.slot, Flags::TRACK) && animator.tracks.is_additive(node.slot) {
                    animator.add_overlay(node);
                }
                animator.watch_owners(node);
            }
            animator.stall(root, false);
            animator.review(root);
        }
        animator.animations.close(|_| false);
        Ok(animator)
    }

    fn restore_animation(&mut self, saved: &Animation, supplies: &mut Supplies<W>) -> Checked {
        let (status, clock) = (crate::Status::from(saved.status), ClockId(saved.clock));
        check(saved.status != Status::Gone, "the status is `gone`")?;
        check(!saved.removed || !saved.keep && !status.is_active(), "it is removed, and also kept or running")?;
        check(saved.elapsed.min(saved.applied.elapsed) >= Span::ZERO, "an elapsed time is negative")?;
        check(saved.timer.is_none() || saved.nodes.len() == 1, "a timer has children")?;
        check_tree(&saved.nodes)?;
        let speed = saved.rate.speed()?;

        let mut shields = Vec::new();
        let mut parts: Vec<_> = (0..)
            .zip(&saved.nodes)
            .map(|(index, node)| restore_node(index, node, supplies, &mut shields))
            .collect::<Checked<_>>()?;
        let root = self
            .seat(saved.id, clock, parts.remove(0), parts)
            .ok_or_else(|| invalid("timelines are nested too deeply"))?;
        shields
            .into_iter()
            .for_each(|(index, shield)| self.tracks.shields_mut(self.animations.node(root, index).slot).push(shield));
        self.apply(
            root,
            Settings {
                group: saved.group.map(|hash| Group(hash.0, Default::default())),
                keep: saved.keep,
                ..Settings::default()
            },
        );
        saved.timer.into_iter().for_each(|style| {
            self.animations.set_timer(root, TimerStyle { immediate: style.immediate, lag: style.lag.into() })
        });
        self.animations.set(root, Flags::REMOVED, saved.removed);
        self.animations.set(root, Flags::CLOSED, saved.applied.ended);
        self.lead_astray(root);
        let state = State { status, reversed: saved.reversed, speed, elapsed: saved.elapsed.0 };
        self.set_state(root, state, self.schedule.time(clock) - i128::from(saved.rate.since.0));
        self.restore_progress(root, saved)?;
        self.restore_claims(root, saved)
    }

    fn restore_progress(&mut self, root: Slot, saved: &Animation) -> Checked {
        let is_unmeasured = self.animations.is(root, Flags::UNMEASURED);
        self.animations.steer(root, |head| {
            (head.time, head.reversed) = (saved.applied.elapsed.0, saved.applied.reversed);
            for (index, node) in (0..).zip(&saved.nodes) {
                let cue = head.cue_mut(index);
                cue.stage = match node.progress {
                    Progress::Before => 0,
                    Progress::InPass(pass) => pass.saturating_mul(2).saturating_add(1),
                    Progress::AfterPass(pass) => pass.saturating_mul(2).saturating_add(2),
                };
                if let Some(passes) = node.cut_to {
                    check(cue.playback().is_endless() && passes > 0, "a node that is not endless was cut short")?;
                    (cue.passes, cue.traits) = (passes, cue.traits.with(Traits::CAPPED, true));
                }
                check(
                    cue.stage <= if cue.is(Traits::INERT) { 0 } else { cue.last_stage() },
                    "a node is past its last pass",
                )?;
                check(cue.stage == 0 || !is_unmeasured, "it has begun with a distance that is not measured")?;
            }
            if saved.nodes.iter().any(|node| node.cut_to.is_some()) {
                head.saturate();
            }
            check(head.is_nested(), "a node is running while its timeline is not")?;
            check(head.is_in_order(), "a timeline's children have not begun and ended in order")?;
            head.reschedule(true);
            Ok(())
        })
    }

    fn restore_claims(&mut self, root: Slot, saved: &Animation) -> Checked {
        for (index, claim) in (0..).zip(&saved.nodes).filter_map(|(index, node)| Some((index, node.track.as_ref()?))) {
            let node = self.animations.node(root, index);

            if claim.owns {
                let is_free = self.is_claimant(node.slot) && self.rival(node.slot).is_none();
                check(is_free && self.cue(node).is_active(), "a track owns a property that it cannot")?;
                self.claims.set_holds(node.slot, true);
            }
            let has_read = !self.cue(node).is_active()
                || !claim.owns
                || self.tracks.look(node.slot, |track| !track.will_read_start());
            check(has_read, "a track is under way with no start value")?;
            claim.quiet.into_iter().for_each(|reason| self.animations.quieten(node, reason.into()));
            claim
                .covered_by
                .filter(|_| self.claims.contains(node.slot))
                .into_iter()
                .for_each(|by| self.claims.cover(node.slot, saved.id, by));
        }
        let agrees = self.animations.loss(root).is_some() == saved.loss.is_some() && saved.loss.is_none_or(is_ending);
        saved.loss.into_iter().for_each(|loss| self.animations.quieten(animations::Node::root(root), loss.into()));
        check(agrees, "the loss is no ending, or does not agree with the quiet tracks")
    }

    fn restore_requests(&mut self, requests: Vec<(u64, Request)>) -> Checked {
        // Nothing has been freed yet, so every slot has a place here.
        let faces_back = |slot: usize| self.animations.is(Slot(slot as u32), Flags::FACES_BACK);
        let mut reversed: Vec<bool> = (0..self.animations.used()).map(faces_back).collect();
        for (serial, request) in requests {
            let root = self.animations.find(AnimId { serial, slot: Slot::NONE });
            let root = root.ok_or_else(|| invalid("a request is for an animation that it does not hold"))?;
            match request {
                Request::Reverse => reversed[root.0 as usize] ^= true,
                Request::Restart => reversed[root.0 as usize] = false,
                _ => {}
            }
            self.restore_request(root, request)?;
        }
        let agrees = self
            .animations
            .ids()
            .all(|id| self.animations.is(id.slot, Flags::REVERSED) == reversed[id.slot.0 as usize]);
        check(agrees, "an animation's direction does not follow from its requests")
    }

    fn restore_request(&mut self, root: Slot, request: Request) -> Checked {
        let (id, exists) = (self.animations.id(root), |node: u32| node < self.animations.node_count(root));
        check(!self.is_tentative(root), "a tween that only follows has another request")?;
        let op = match request {
            Request::Play | Request::Follow => {
                check(!self.animations.is(root, Flags::STARTING), "an animation is played twice")?;
                self.animations.set(root, Flags::STARTING, true);
                self.agenda.start(id);
                if matches!(request, Request::Follow) {
                    self.make_tentative(id);
                }
                return Ok(());
            }
            Request::Hold => Op::Hold,
            Request::Pause => Op::Pause,
            Request::Resume => Op::Resume,
            Request::Seek(to) if (Span::ZERO..Span::MAX).contains(&to) => Op::Seek(to.0),
            Request::SeekNode(node) if exists(node) => Op::SeekNode(node),
            Request::Reverse => Op::Reverse,
            Request::Restart => Op::Restart,
            Request::Complete => Op::Complete,
            Request::Advance(to) if to.0.unsigned_abs() < i64::MAX as u64 => Op::Advance(to.0),
            Request::Hurry => Op::Hurry,
            Request::Prefill => Op::Prefill,
            Request::End(status) if is_ending(status) => Op::End(status.into()),
            Request::Silence(node)
                if exists(node) && self.animations.is(self.animations.node(root, node).slot, Flags::TRACK) =>
            {
                Op::Silence(node)
            }
            Request::Seek(_) | Request::Advance(_) | Request::SeekNode(_) | Request::End(_) | Request::Silence(_) => {
                return Err(invalid("a request has a time, status or node that it cannot"));
            }
        };
        let work = self.animations.need_work(root);
        work.pending += 1;
        self.agenda.issue_op(&mut work.backlog, id, op, false);
        Ok(())
    }
}

/// Checks that the nodes form one tree, and refer only to each other.
fn check_tree(nodes: &[Node]) -> Checked {
    check(
        nodes.first().is_some_and(|root| root.descendants as usize == nodes.len() - 1),
        "the first node does not hold the rest",
    )?;
    let mut ends: Vec<u64> = Vec::new();
    for (at, node) in (0_u64..).zip(nodes) {
        while ends.pop_if(|end| *end < at).is_some() {}
        let end = at + u64::from(node.descendants);
        check(ends.last().is_none_or(|&outer| end <= outer), "a node reaches outside its timeline")?;
        ends.push(end);
        check(node.role == Role::Timeline || node.descendants == 0, "a node that is no timeline has children")?;
        check(node.timing.passes > 0, "a node has no passes")?;
        if let Some(claim) = &node.track {
            check(node.role == Role::Leaf, "a timeline or label has a track")?;
            check(claim.quiet.is_none_or(is_ending), "a track is quiet for a reason that is no ending")?;
            let mut siblings = claim.shields.iter().chain([&claim.covered_by]).flatten();
            check(siblings.all(|&node| (node as usize) < nodes.len()), "a track refers to a node that does not exist")?;
        }
    }
    Ok(())
}

fn restore_node<W>(
    index: u32,
    node: &Node,
    supplies: &mut Supplies<W>,
    shields: &mut Vec<(u32, Shield<W>)>,
) -> Checked<Part<W>> {
    let (role, anchor) = (node.role.into(), node.anchor.into());
    let outline = Outline { role, playback: node.timing, anchor, offset: node.offset.0, size: node.descendants + 1 };
    let mut part = Part { outline, track: None, hooks: Hooks::new() };
    let mut next_track = || supplies.tracks.next().ok_or_else(|| invalid("there are too few tracks"));
    if let Some(claim) = &node.track {
        part.track = Some(next_track()?);
        for &sibling in &claim.shields {
            let sibling = sibling.filter(|&node| node > 0);
            shields.push((index, Shield { piece: next_track()?.piece(), sibling, transient: false }));
        }
    }
    for hook in &node.hooks {
        let callback =
            hook.live.then(|| supplies.callbacks.next().ok_or_else(|| invalid("there are too few callbacks")));
        part.hooks.push(hook.when.into(), callback.transpose()?, hook.count);
    }
    Ok(part)
}

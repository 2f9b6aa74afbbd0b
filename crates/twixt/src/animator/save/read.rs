//! From a save to an animator. Everything that the animator takes for granted is checked on the way.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::{IntoIter, Vec};

use super::LoadError;
use super::format::{self, Animation, Node, Progress, Rate, Request, Scene};
use super::motions::invalid;
use crate::animator::agenda::Op;
use crate::animator::clock::{ClockState, MAX_CLOCK_DEPTH};
use crate::animator::hook::{Call, Hooks};
use crate::animator::players::State;
use crate::animator::players::cue::{Outline, Role};
use crate::animator::players::part::{Part, Shield};
use crate::animator::slots::{NONE, flag};
use crate::animator::track::Track;
use crate::animator::{AnimId, Animator, MAX_CALL_LIMIT};
use crate::time::{Instant, Pace, Speed};
use crate::{Span, Status, secs};

type Checked<T = ()> = Result<T, LoadError>;

fn check(condition: bool, otherwise: &str) -> Checked {
    if condition { Ok(()) } else { Err(invalid(otherwise)) }
}

fn is_ending(status: Status) -> bool {
    !status.is_active() && status != Status::Gone
}

/// The file's tracks and callbacks, which its nodes take in order.
struct Supplies<W: 'static> {
    tracks: IntoIter<Box<dyn Track<W>>>,
    callbacks: IntoIter<Box<dyn Call<W>>>,
}

impl Rate {
    /// Its speed, and a pace for it that is at `inner` when the time above was `since` before `now`.
    fn pace(&self, now: Instant, inner: Instant, runs: bool) -> Checked<(Speed, Pace)> {
        let speed = Speed::from_flicks(self.per_second.0).ok_or_else(|| invalid("a speed is not from 0 to 10,000"))?;
        check((Span::ZERO..secs(1.0)).contains(&self.since), "a rate's `since` is not within a second")?;
        Ok((
            speed,
            Pace { outer: now - i128::from(self.since.0), inner, speed: if runs { speed } else { Speed::STILL } },
        ))
    }
}

impl<W> Animator<W> {
    pub(super) fn restore(
        scene: Scene,
        tracks: Vec<Box<dyn Track<W>>>,
        callbacks: Vec<Box<dyn Call<W>>>,
    ) -> Checked<Self> {
        check(scene.now >= Span::ZERO, "its time is negative")?;
        check(scene.last_id < 1 << 63, "its last id is too large")?;
        check((1..=MAX_CALL_LIMIT).contains(&scene.callback_limit), "its callback limit is not from 1 to 10,000,000")?;
        let mut animator = Self { serial: scene.last_id, call_limit: scene.callback_limit, ..Self::new() };
        (animator.clocks.now, animator.clocks.target) = (scene.now.0.into(), scene.now.0.into());
        animator.restore_clocks(&scene.clocks)?;

        let mut supplies = Supplies { tracks: tracks.into_iter(), callbacks: callbacks.into_iter() };
        for animation in scene.animations {
            let id = animation.id;
            animator.restore_animation(animation, &mut supplies).map_err(|error| match error {
                LoadError::Invalid(why) => LoadError::Invalid(format!("in animation {id}, {why}")),
                other => other,
            })?;
        }
        check(supplies.tracks.len() + supplies.callbacks.len() == 0, "it has tracks or callbacks that nothing uses")?;
        animator.restore_requests(scene.requests)?;
        for at in 0..animator.loaded.len() {
            animator.review(animator.slots[animator.loaded[at].1].row);
        }
        Ok(animator)
    }

    fn restore_clocks(&mut self, clocks: &[format::Clock]) -> Checked {
        let starts_right = matches!(clocks, [root, main, ..] if (root.parent, main.parent, root.generation, main.generation) == (None, Some(0), 0, 0));
        check(starts_right, "its first two clocks are not the root and the main one")?;
        self.clocks.all = clocks.iter().map(|clock| ClockState::new(clock.parent)).collect();
        let mut by_depth = Vec::new();
        for (index, clock) in (0_u32..).zip(clocks) {
            let parent = |&clock: &u32| clocks.get(clock as usize)?.parent;
            let depth =
                core::iter::successors(Some(index), parent).take(MAX_CLOCK_DEPTH + 1).position(|clock| clock == 0);
            check(depth.is_some() || clock.parent.is_none(), "a clock is not within 64 steps of the root")?;
            by_depth.push((depth, index));
        }
        by_depth.sort_unstable();
        for (_, index) in by_depth {
            let clock = &clocks[index as usize];
            self.clocks[index].generation = clock.generation;
            if let Some(parent) = clock.parent {
                let (speed, pace) = clock.rate.pace(self.clocks.time(parent), 0, !clock.paused)?;
                let state = &mut self.clocks[index];
                (state.speed, state.paused, state.pace) = (speed, clock.paused, pace);
            }
        }
        Ok(())
    }

    fn restore_animation(&mut self, saved: Animation, supplies: &mut Supplies<W>) -> Checked {
        let previous = self.loaded.last().map_or(0, |entry| entry.0);
        check(previous < saved.id && saved.id <= self.serial, "the id is out of order, or past the last one")?;
        let clock = self.clocks.all.get(saved.clock as usize);
        check(clock.is_some_and(|clock| saved.clock == 0 || clock.parent.is_some()), "the clock does not exist")?;
        check(saved.status != Status::Gone, "the status is `gone`")?;
        check(!saved.removed || !saved.keep && !saved.status.is_active(), "it is removed, and also kept or running")?;
        check(saved.elapsed.min(saved.applied.elapsed) >= Span::ZERO, "an elapsed time is negative")?;
        check(saved.timer.is_none() || saved.nodes.len() == 1, "a timer has children")?;
        check_tree(&saved.nodes)?;

        let (now, travel) =
            (self.clocks.time(saved.clock), if saved.reversed { -saved.elapsed } else { saved.elapsed });
        let (speed, pace) = saved.rate.pace(now, travel.0.into(), saved.status == Status::Running)?;
        let Animation { keep, removed, timer, status, reversed, .. } = saved;
        let state = State::new(AnimId { serial: saved.id, slot: NONE }, saved.clock, now);
        let state = State { keep, removed, timer, status, reversed, speed, pace, closed: saved.applied.ended, ..state };
        let nodes: Vec<_> = saved.nodes.iter().map(|node| restore_node(node, supplies)).collect::<Checked<_>>()?;
        let index = self.build(state, nodes.into_iter()).ok_or_else(|| invalid("timelines are nested too deeply"))?;
        let loss = &mut self.players[index].state.loss;
        let agrees = loss.is_some() == saved.loss.is_some() && saved.loss.is_none_or(is_ending);
        check(agrees, "the loss is no ending, or does not agree with the quiet tracks")?;
        *loss = saved.loss;
        let id = self.seat(index, saved.group);
        self.loaded.push((id.serial, id.slot));
        self.restore_progress(index, &saved)
    }

    fn restore_progress(&mut self, index: u32, saved: &Animation) -> Checked {
        let player = &mut self.players[index];
        (player.head.time, player.head.reversed) = (saved.applied.elapsed.0, saved.applied.reversed);
        for (at, node) in saved.nodes.iter().enumerate() {
            let parent_is_in_pass = at == 0 || player.head.cue(player.head.cues[at].parent).is_in_pass();
            let (cue, part) = (&mut player.head.cues[at], &player.parts[at]);
            if let Some(passes) = node.cut_to {
                check(cue.playback().is_endless() && passes > 0, "a node that is not endless was cut short")?;
                (cue.outline.playback.passes, cue.capped) = (passes, true);
            }
            cue.stage = match node.progress {
                Progress::Before => 0,
                Progress::InPass(pass) => pass.saturating_mul(2).saturating_add(1),
                Progress::AfterPass(pass) => pass.saturating_mul(2).saturating_add(2),
            };
            let is_inert = cue.dissolved || at > 0 && matches!(node.role, Role::Label(_));
            check(cue.stage <= if is_inert { 0 } else { cue.last_stage() }, "a node is past its last pass")?;
            check(!cue.is_active() || parent_is_in_pass, "a node is running while its timeline is not")?;

            let is_additive = part.track.as_ref().is_some_and(|track| track.is_additive());
            if is_additive {
                self.overlays.push((player.state.id, at as u32));
            }
            if node.track.as_ref().is_some_and(|claim| claim.owns) {
                let is_free = self.slots.get(part.link).is_some_and(|link| self.slots.owner(link.print).is_none());
                check(is_free && cue.is_active() && !is_additive, "a track owns a property that it cannot")?;
                self.slots.set_owner(part.link, true);
            }
            cue.covered_by = node.track.as_ref().and_then(|claim| claim.covered_by);
            player.state.has_covers |= cue.covered_by.is_some() || !part.shields.is_empty();
        }
        player.head.reschedule();
        Ok(())
    }

    fn restore_requests(&mut self, requests: Vec<(u64, Request)>) -> Checked {
        // No player has been freed yet, so this is in the order of their indexes.
        let mut reversed: Vec<bool> = self.players.iter().map(|player| player.head.reversed).collect();
        for (serial, request) in requests {
            let index = self.player_of(AnimId { serial, slot: NONE });
            let index = index.ok_or_else(|| invalid("a request is for an animation that it does not hold"))?;
            match request {
                Request::Reverse => reversed[index as usize] ^= true,
                Request::Restart => reversed[index as usize] = false,
                _ => {}
            }
            self.restore_request(index, request)?;
        }
        let agrees = self.players.iter().map(|player| player.state.reversed).eq(reversed);
        check(agrees, "an animation's direction does not follow from its requests")
    }

    fn restore_request(&mut self, index: u32, request: Request) -> Checked {
        let player = &mut self.players[index];
        let id = player.state.id;
        let op = match request {
            Request::Play => {
                check(!self.slots[id.slot].has(flag::STARTING), "an animation is played twice")?;
                self.slots[id.slot].flags |= flag::STARTING;
                self.agenda.start(id.slot);
                return Ok(());
            }
            Request::Hold => Op::Hold,
            Request::Pause => Op::Pause,
            Request::Resume => Op::Resume,
            Request::Seek(to) if (Span::ZERO..Span::MAX).contains(&to) => Op::Seek(to.0),
            Request::SeekNode(node) if (node as usize) < player.parts.len() => Op::SeekNode(node),
            Request::Reverse => Op::Reverse,
            Request::Restart => Op::Restart,
            Request::Complete => Op::Complete,
            Request::End(status) if is_ending(status) => Op::End(status),
            Request::Silence(node) if player.parts.get(node as usize).is_some_and(|part| part.track.is_some()) => {
                Op::Silence(node)
            }
            _ => return Err(invalid("a request has a time, status or node that it cannot")),
        };
        player.state.pending += 1;
        self.agenda.issue_op(&mut player.state.backlog, id, op, false);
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

fn restore_node<W>(node: &Node, supplies: &mut Supplies<W>) -> Checked<(Outline, Part<W>)> {
    let mut part = Part::new(None, Hooks::new());
    let mut next_track = || supplies.tracks.next().ok_or_else(|| invalid("there are too few tracks"));
    if let Some(claim) = &node.track {
        (part.track, part.quiet) = (Some(next_track()?), claim.quiet);
        for &sibling in &claim.shields {
            part.shields.push(Shield { piece: next_track()?.piece(), sibling, transient: false });
        }
    }
    for hook in &node.hooks {
        let callback =
            hook.live.then(|| supplies.callbacks.next().ok_or_else(|| invalid("there are too few callbacks")));
        part.hooks.push(hook.when, callback.transpose()?).count = hook.count;
    }
    let (role, playback, anchor) = (node.role, node.timing, node.anchor);
    Ok((Outline { role, playback, anchor, offset: node.offset.0, size: node.descendants + 1 }, part))
}

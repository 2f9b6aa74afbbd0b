//! From an animator to a save.

use alloc::vec::Vec;

use super::file::Named;
use super::format::{self, Animation, Applied, Claim, Hook, MAX_ITEMS, Node, Progress, Rate, Request, Scene, VERSION};
use super::{Registry, Save, SaveError};
use crate::animator::agenda::{Next, Op};
use crate::animator::hook::When;
use crate::animator::id::Group;
use crate::animator::players::Player;
use crate::animator::players::cue::Cue;
use crate::animator::players::part::Part;
use crate::animator::slots::{Kind, flag};
use crate::time::Playback;
use crate::{Animator, Span, Status};

impl<W> Registry<W> {
    /// Everything that `animator` is running, apart from `transient` animations.
    ///
    /// Save the game's state at the same moment: the two only make sense together.
    ///
    /// # Errors
    ///
    /// If an animation uses something that is not registered, or if this is called from a callback.
    pub fn save(&self, animator: &Animator<W>) -> Result<Save, SaveError> {
        if animator.agenda.updating || animator.clocks.target != animator.clocks.now {
            return Err(SaveError::MidUpdate);
        }
        // A file has one form for every animation, however it is being run.
        let mut animator = animator.clone();
        let lanes: Vec<u32> =
            animator.slots.iter().filter(|(_, slot)| matches!(slot.kind, Kind::Lane(_))).map(|(at, _)| at).collect();
        for slot in lanes {
            animator.inflate(slot);
        }
        for index in animator.slots.iter().filter(|(_, slot)| slot.kind == Kind::Player).map(|(_, slot)| slot.row) {
            let player = &mut animator.players[index];
            player.parts.iter_mut().for_each(|part| part.shields.retain(|shield| !shield.transient));
            // One that was stopped, and only waits for the next update to be freed, need not be registered.
            let is_over = player.state.status == Status::Stopped && !player.state.keep;
            if is_over && !player.parts.iter().any(|part| part.hooks.has(When::End)) {
                player.state.transient |= self.save_parts(player, &mut Vec::new(), &mut Vec::new()).is_err();
            }
        }
        let mut players: Vec<&Player<W>> = animator.players.iter().filter(|player| !player.state.transient).collect();
        players.sort_unstable_by_key(|player| player.state.id);

        let scene = Scene {
            now: animator.now(),
            last_id: animator.serial,
            callback_limit: animator.call_limit,
            clocks: (0..animator.clocks.all.len() as u32).map(|clock| animator.saved_clock(clock)).collect(),
            animations: players.iter().map(|player| animator.saved_animation(player)).collect(),
            requests: animator.saved_requests()?,
        };
        let mut save = Save { version: VERSION, scene, tracks: Vec::new(), callbacks: Vec::new() };
        for player in &players {
            self.save_parts(player, &mut save.tracks, &mut save.callbacks)?;
        }
        let lengths = [
            players.len(),
            save.tracks.len(),
            save.callbacks.len(),
            save.scene.requests.len(),
            save.scene.clocks.len(),
        ];
        let fits = lengths
            .into_iter()
            .chain(players.iter().map(|player| player.parts.len()))
            .all(|length| length <= MAX_ITEMS);
        if fits { Ok(save) } else { Err(SaveError::TooLarge) }
    }

    fn save_parts(&self, player: &Player<W>, tracks: &mut Named, callbacks: &mut Named) -> Result<(), SaveError> {
        for part in &player.parts {
            for track in part.track.iter().chain(part.shields.iter().map(|shield| &shield.piece)) {
                tracks.push(self.save_track(&**track)?);
            }
            for callback in part.hooks.iter().filter_map(|hook| hook.callback.as_ref()) {
                callbacks.push(self.save_callback(&**callback)?);
            }
        }
        Ok(())
    }
}

impl<W> Animator<W> {
    fn saved_clock(&self, clock: u32) -> format::Clock {
        let state = &self.clocks[clock];
        let since = state.parent.map_or(0, |parent| state.pace.recent_anchor(self.clocks.time(parent)).0);
        let rate = Rate { per_second: Span(state.speed.flicks()), since: Span(since) };
        format::Clock { generation: state.generation, parent: state.parent, paused: state.paused, rate }
    }

    fn saved_animation(&self, player: &Player<W>) -> Animation {
        let (state, now) = (&player.state, self.clocks.time(player.state.clock));
        let (since, travel) = state.pace.recent_anchor(now);
        let elapsed = if state.reversed { travel.saturating_neg() } else { travel };
        Animation {
            id: state.id.serial,
            clock: state.clock,
            group: self.slots.get(state.membership).map(|member| Group(member.print)),
            keep: state.keep,
            removed: state.removed,
            timer: state.timer,
            status: state.status,
            loss: state.loss,
            reversed: state.reversed,
            rate: Rate { per_second: Span(state.speed.flicks()), since: Span(since) },
            elapsed: Span(elapsed.clamp(0, i64::MAX.into()) as i64),
            applied: Applied { elapsed: Span(player.time(now)), reversed: player.head.reversed, ended: state.closed },
            nodes: player.head.cues.iter().zip(&player.parts).map(|(cue, part)| self.saved_node(cue, part)).collect(),
        }
    }

    fn saved_node(&self, cue: &Cue, part: &Part<W>) -> Node {
        let playback = *cue.playback();
        Node {
            role: cue.outline.role,
            descendants: cue.outline.size - 1,
            anchor: cue.outline.anchor,
            offset: Span(cue.outline.offset),
            timing: if cue.capped { Playback { passes: Playback::ENDLESS, ..playback } } else { playback },
            cut_to: cue.capped.then_some(playback.passes),
            progress: match cue.stage {
                0 => Progress::Before,
                _ if cue.is_in_pass() => Progress::InPass(cue.pass()),
                _ => Progress::AfterPass(cue.pass()),
            },
            track: part.track.as_ref().map(|_| Claim {
                owns: self.slots.get(part.link).is_some_and(|link| link.has(flag::OWNER)),
                quiet: part.quiet,
                covered_by: cue.covered_by,
                shields: part.shields.iter().map(|shield| shield.sibling).collect(),
            }),
            hooks: part
                .hooks
                .iter()
                .map(|hook| Hook { when: hook.when, count: hook.count, live: hook.callback.is_some() })
                .collect(),
        }
    }

    fn saved_requests(&self) -> Result<Vec<(u64, Request)>, SaveError> {
        let mut requests = Vec::new();
        for next in self.agenda.pending() {
            let (id, request) = match next {
                Next::Start(slot) => (self.animation_of(slot), Request::Play),
                Next::Command(command) => {
                    let (id, op) = self.agenda.op_of(command).ok_or(SaveError::MidUpdate)?;
                    (id, request(op).ok_or(SaveError::MidUpdate)?)
                }
            };
            if self.player_of(id).is_some_and(|player| !self.players[player].state.transient) {
                requests.push((id.serial, request));
            }
        }
        Ok(requests)
    }
}

/// `None` for the ops that only a panic leaves waiting.
fn request(op: Op) -> Option<Request> {
    Some(match op {
        Op::Hold => Request::Hold,
        Op::Pause => Request::Pause,
        Op::Resume => Request::Resume,
        Op::Seek(to) => Request::Seek(Span(to)),
        Op::SeekNode(node) => Request::SeekNode(node),
        Op::Reverse => Request::Reverse,
        Op::Restart => Request::Restart,
        Op::Complete => Request::Complete,
        Op::End(status) => Request::End(status),
        Op::Silence(node) => Request::Silence(node),
        Op::Rush | Op::Lag | Op::Recross(_) | Op::Call { .. } => return None,
    })
}

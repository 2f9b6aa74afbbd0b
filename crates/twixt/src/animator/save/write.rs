//! From an animator to a save.

use alloc::vec::Vec;

use super::file::Named;
use super::format::{self, Animation, Applied, Claim, Hook, MAX_ITEMS, Progress, Rate, Request, Scene, Ties, VERSION};
use super::{Registry, Save, SaveError};
use crate::animator::agenda::{Command, Op};
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::When;
use crate::animator::storage::Slot;
use crate::animator::timeline::{Cue, Outline, Role, Traits};
use crate::animator::tracks::Shield;
use crate::time::{Playback, Speed};
use crate::{AnimId, Animator, Span, Status};

impl<W> Registry<W> {
    /// Everything that `animator` is running, apart from `transient` animations.
    ///
    /// Save the game's state at the same moment: the two only make sense together.
    ///
    /// # Errors
    ///
    /// If an animation uses something that is not registered, or if this is called from a callback.
    pub fn save(&self, animator: &Animator<W>) -> Result<Save, SaveError> {
        if animator.agenda.is_open() || animator.schedule.target() != animator.schedule.now() {
            return Err(SaveError::MidUpdate);
        }
        let animations = &animator.animations;
        let is_unnamed = |root: Slot| {
            self.save_parts(animator, root, &mut Vec::new(), &mut Vec::new()).is_err()
                || animator.owners.of(root).iter().any(|owner| self.save_owner(&**owner).is_err())
        };
        // One that was stopped, and only waits for the next update to be freed, need not be registered.
        let is_left_out = |root: Slot| {
            let is_over = animations.status(root) == Status::Stopped && !animations.is(root, Flags::KEEP);
            // Nor need what a script has dropped, if nothing else hears of its end.
            let is_dropped = is_over && animator.awaiter(root).is_some() && animator.callbacks.of(root).count() == 1;
            animations.is(root, Flags::TRANSIENT)
                || is_dropped && is_unnamed(root)
                || is_over
                    && !animations.nodes(root).any(|node| animator.callbacks.has(node.slot, When::End))
                    && is_unnamed(root)
        };
        let mut ids: Vec<AnimId> = animations.ids().filter(|id| !is_left_out(id.slot)).collect();
        ids.sort_unstable();

        let scene = Scene {
            now: animator.now(),
            last_id: animations.serial(),
            callback_limit: animator.run.call_limit(),
            clocks: animator.saved_clocks(),
            animations: ids.iter().map(|&id| animator.saved_animation(id)).collect(),
            requests: animator.saved_requests(&ids)?,
        };
        let mut save = Save {
            version: VERSION,
            scene,
            tracks: Vec::new(),
            callbacks: Vec::new(),
            answers: Vec::new(),
            ties: Ties::default(),
        };
        for id in &ids {
            self.save_parts(animator, id.slot, &mut save.tracks, &mut save.callbacks)?;
        }
        for id in &ids {
            for owner in animator.owners.of(id.slot) {
                save.ties.owners.push(id.serial);
                save.tracks.push(self.save_owner(&**owner)?);
            }
        }
        self.save_scripts(animator, &ids, &mut save)?;
        let lengths =
            [ids.len(), save.tracks.len(), save.callbacks.len(), save.scene.requests.len(), save.scene.clocks.len()];
        let fits = lengths
            .into_iter()
            .chain(save.scene.animations.iter().map(|saved| saved.nodes.len()))
            .all(|length| length <= MAX_ITEMS);
        if fits { Ok(save) } else { Err(SaveError::TooLarge) }
    }

    fn save_parts(
        &self,
        animator: &Animator<W>,
        root: Slot,
        tracks: &mut Named,
        callbacks: &mut Named,
    ) -> Result<(), SaveError> {
        self.script_name(animator, root)?;
        for node in animator.animations.nodes(root) {
            if animator.animations.is(node.slot, Flags::TRACK) {
                tracks.push(animator.tracks.look(node.slot, |track| self.save_track(track))?);
            }
            for shield in animator.saved_shields(node) {
                tracks.push(self.save_track(&*shield.piece)?);
            }
            for callback in animator.callbacks.of(node.slot).filter_map(|hook| hook.callback.as_ref()) {
                callbacks.push(self.save_callback(&**callback)?);
            }
        }
        Ok(())
    }
}

impl<W> Animator<W> {
    fn saved_clocks(&self) -> Vec<format::Clock> {
        let clocks = self.schedule.describe().map(|(generation, state)| {
            let (paused, speed, since) =
                state.map_or((false, Speed::NORMAL, 0), |(_, setting, since)| (setting.paused, setting.speed, since));
            let rate = Rate { per_second: Span(speed.flicks()), since: Span(since) };
            format::Clock { generation, parent: state.map(|state| state.0.0), paused, rate }
        });
        clocks.collect()
    }

    fn saved_animation(&self, AnimId { serial, slot: root }: AnimId) -> Animation {
        let (animations, view) = (&self.animations, self.view(root));
        let (since, travel) = view.pace.recent_anchor(self.schedule.time(view.clock));
        let (is, cue) = (|flag: Flags| animations.is(root, flag), &view.head.root);
        let elapsed = if is(Flags::REVERSED) { travel.saturating_neg() } else { travel };
        let outlines = animations
            .timeline(root)
            .map_or_else(|| alloc::vec![Outline::new(Role::Leaf, cue.playback())], |timeline| timeline.outlines(cue));
        let nodes = animations
            .nodes(root)
            .zip(outlines)
            .map(|(node, outline)| self.saved_node(node, outline, view.head.cue(node.index)));
        Animation {
            id: serial,
            clock: view.clock.0,
            group: animations.group(root).map(Into::into),
            keep: is(Flags::KEEP),
            removed: is(Flags::REMOVED),
            timer: animations
                .timer(root)
                .map(|style| format::TimerStyle { immediate: style.immediate, lag: style.lag.into() }),
            status: animations.status(root).into(),
            loss: animations.loss(root).map(Into::into),
            reversed: is(Flags::REVERSED),
            rate: Rate { per_second: Span(animations.speed(root).flicks()), since: Span(since) },
            elapsed: Span(elapsed.clamp(0, i64::MAX.into()) as i64),
            applied: Applied {
                elapsed: Span(self.time_of(root)),
                reversed: view.head.reversed,
                ended: is(Flags::CLOSED),
            },
            nodes: nodes.collect(),
        }
    }

    fn saved_shields(&self, node: Node) -> impl Iterator<Item = &Shield<W>> {
        let is_quiet =
            move |sibling: u32| self.animations.quiet(self.animations.node(node.root, sibling).slot).is_some();
        self.tracks
            .shields(node.slot)
            .iter()
            .filter(move |shield| !shield.transient && !shield.sibling.is_some_and(is_quiet))
    }

    fn saved_node(&self, node: Node, outline: Outline, cue: &Cue) -> format::Node {
        let is_capped = cue.is(Traits::CAPPED);
        let hooks = self.callbacks.of(node.slot);
        format::Node {
            role: outline.role.into(),
            descendants: outline.size - 1,
            anchor: outline.anchor.into(),
            offset: Span(outline.offset),
            timing: if is_capped {
                Playback { passes: Playback::ENDLESS, ..outline.playback }
            } else {
                outline.playback
            },
            cut_to: is_capped.then_some(cue.passes),
            progress: match cue.stage {
                0 => Progress::Before,
                _ if cue.is_in_pass() => Progress::InPass(cue.pass()),
                _ => Progress::AfterPass(cue.pass()),
            },
            track: self.animations.is(node.slot, Flags::TRACK).then(|| Claim {
                owns: self.claims.holds(node.slot),
                quiet: self.animations.quiet(node.slot).map(Into::into),
                covered_by: self.claims.coverer(node.slot),
                shields: self.saved_shields(node).map(|shield| Some(shield.sibling.unwrap_or(0))).collect(),
            }),
            hooks: hooks
                .map(|hook| Hook { when: hook.when.into(), count: hook.count, live: hook.callback.is_some() })
                .collect(),
        }
    }

    /// Those for `ids`, which are in order.
    fn saved_requests(&self, ids: &[AnimId]) -> Result<Vec<(u64, Request)>, SaveError> {
        let mut requests = Vec::new();
        for command in self.agenda.commands() {
            if let Command::Start(series) = command {
                let follows = |id: AnimId| self.animations.find(id).is_some_and(|root| self.is_tentative(root));
                requests.extend(
                    series.ids().map(|id| (id.serial, if follows(id) { Request::Follow } else { Request::Play })),
                );
            } else {
                let (id, op) = self.agenda.op_of(command).ok_or(SaveError::MidUpdate)?;
                requests.push((id.serial, request(op).ok_or(SaveError::MidUpdate)?));
            }
        }
        requests.retain(|request| ids.binary_search_by_key(&request.0, |id| id.serial).is_ok());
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
        Op::End(status) => Request::End(status.into()),
        Op::Silence(node) => Request::Silence(node),
        Op::Advance(to) => Request::Advance(Span(to)),
        Op::Hurry => Request::Hurry,
        Op::Prefill => Request::Prefill,
        Op::Rush(_) | Op::Hasten(..) | Op::Lag | Op::Recross(_) | Op::Call { .. } => return None,
    })
}

//! Running scripts. A script's root only holds its id and options. Each of its requests is an unlisted animation, whose
//! last callback runs the script on. So time, ties and rule 9 are those of any other chain of callbacks.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Settings;
use super::crossing::Calls;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node};
use crate::animator::callback::{Call, When};
use crate::animator::scripts::{Answer, Kind, Mistake, Request, Story, Wait};
use crate::animator::storage::{Slot, clone_boxed};
use crate::time::{Playback, Speed};
use crate::{Anim, AnimId, Animator, Cx, Span, Status, wait};

/// The callback on what a script awaits.
#[derive(Clone)]
pub struct Resume;

impl<W: 'static> Call<W> for Resume {
    fn call(&mut self, world: &mut W, cx: &mut Cx<'_, W>) {
        let (awaited, ending) = (cx.id(), cx.ending());
        let Some((root, wait)) = cx.awaiting(awaited) else { return };
        // From here on, it is the script that a panic stops, and that a `call` belongs to.
        cx.pass_to(root);
        if !cx.is_orphan(world, root) && resume(world, cx, root, wait, ending).is_err() {
            cx.fail(root);
        }
    }

    fn name(&self) -> &'static str {
        "script"
    }

    clone_boxed!(define Call);
}

fn resume<W>(
    world: &mut W,
    cx: &mut Cx<'_, W>,
    root: Slot,
    mut wait: Wait,
    ending: Option<Status>,
) -> Result<(), Mistake> {
    cx.story(root).revive()?;
    let (script, lease) = (cx.id(), cx.run.lease.address());
    loop {
        let answer = match (wait.print.kind(), ending) {
            (Kind::Play, Some(ending)) => Answer::of(ending),
            (Kind::Wait, Some(Status::Completed)) => Answer::of(()),
            (Kind::Call, Some(Status::Completed)) | (Kind::Until, None) => {
                match cx.story(root).swap_request(wait.ticket, None) {
                    Some(Request::Call(callback)) => callback(world, cx),
                    Some(Request::Until(condition)) if condition(world) => Answer::of(()),
                    request => {
                        cx.story(root).swap_request(wait.ticket, request);
                        return Ok(());
                    }
                }
            }
            _ => {
                cx.end(root, Status::Stopped);
                return Ok(());
            }
        };
        // A `call` can have stopped or restarted the script, or replaced the whole animator.
        let is_same =
            cx.agenda.is_open() && cx.run.lease.address() == lease && cx.animations.find(script) == Some(root);
        if !is_same || !cx.story(root).waiting().iter().any(|other| other.id == wait.id) {
            return Ok(());
        }
        cx.stop(wait.id);
        let goes_on = cx.story(root).answer(wait, answer)?;
        match (ending == Some(Status::Completed)).then(|| cx.take_lone_call(world, root, wait.id)).flatten() {
            Some(call) => wait = call,
            None => {
                cx.serve(root, goes_on);
                return Ok(());
            }
        }
    }
}

impl<W> Animator<W> {
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn is_script(&self, root: Slot) -> bool {
        self.scripts.get(root).is_some()
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn awaiter(&self, root: Slot) -> Option<AnimId> {
        self.scripts.awaiter(root)
    }

    fn story(&mut self, root: Slot) -> &mut Story<W> {
        self.scripts.get_mut(root).expect("it is a script")
    }

    /// The script that waits for an animation.
    fn awaiting(&self, id: AnimId) -> Option<(Slot, Wait)> {
        let root = self.animations.find(self.scripts.awaiter(self.animations.find(id)?)?)?;
        self.scripts.get(root)?.waiting().iter().find(|wait| wait.id == id).map(|&wait| (root, wait))
    }

    /// The animation for the `index`th thing that a script waits for.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn awaited(&self, root: Slot, index: usize) -> Option<AnimId> {
        Some(self.scripts.get(root)?.waiting().get(index)?.id)
    }

    pub(in crate::animator) fn begin_script(&mut self, id: AnimId, story: Story<W>) {
        if let Some(root) = self.animations.find(id) {
            self.scripts.insert(root, story);
            self.restart_script(root);
        }
    }

    pub(super) fn restart_script(&mut self, root: Slot) {
        self.halt_script(root);
        if let Some(story) = self.scripts.get_mut(root) {
            story.begun = 0;
            let delay = story.delay;
            self.next_pass(root, delay);
        }
    }

    /// Stops all that it awaits, and forgets this pass.
    #[inline]
    pub(super) fn halt_script(&mut self, root: Slot) {
        if let Some(story) = self.scripts.get_mut(root) {
            story.hurry = None;
            story.forget();
            self.stop_dropped(root);
        }
    }

    fn stop_dropped(&mut self, root: Slot) {
        while let Some(id) = self.story(root).take_dropped() {
            self.stop(id);
        }
    }

    #[cold]
    fn fail(&mut self, root: Slot) {
        self.run.report.failed_scripts = self.run.report.failed_scripts.saturating_add(1);
        self.end(root, Status::Stopped);
    }

    fn next_pass(&mut self, root: Slot, delay: Span) {
        let story = self.story(root);
        if story.begun >= story.passes || story.passes == Playback::ENDLESS && story.hurry == Some(Span::MAX) {
            return self.end(root, Status::Completed);
        }
        let id = self.play_awaited(root, wait(delay));
        self.story(root).wait_for(Wait::prelude(id));
    }

    /// If all that a script asks for is a `call`, and nothing has to come first, that needs no animation of its own. It
    /// then waits under the id of the one that has just ended.
    fn take_lone_call(&mut self, world: &mut W, root: Slot, id: AnimId) -> Option<Wait> {
        let wait = self.story(root).lone_call(id)?;
        let is_free = !self.agenda.has_issued()
            && self.animations.status(root) == Status::Running
            && self.animations.speed(root) != Speed::STILL
            && !self.schedule.is_frozen(self.clock_of(root))
            && self.owners.of(root).iter().all(|owner| owner.has_target(world));
        let firing = self.run.firing.as_mut().filter(|_| is_free)?;
        (self.run.chains.charge(&mut firing.chain) + 1 < self.run.call_limit)
            .then(|| self.story(root).wait_for(wait))?;
        Some(wait)
    }

    /// Brings what is playing for a script into line with what it now asks for.
    fn serve(&mut self, root: Slot, goes_on: bool) {
        self.stop_dropped(root);
        while let Some((ticket, print, request)) = self.story(root).take_request() {
            let animation = match request {
                Some(Request::Play(animation)) => *animation,
                Some(Request::Wait(length)) => wait(length),
                _ if print.kind() == Kind::Until => wait(Span::MAX).on(When::Update, Box::new(Resume)),
                _ => wait(Span::ZERO),
            };
            let id = self.play_awaited(root, animation);
            self.story(root).wait_for(Wait { ticket, print, id });
        }
        if !goes_on {
            self.story(root).forget();
            self.next_pass(root, Span::ZERO);
        }
        // Skipping an endless loop would use up every later update too.
        if self.is_cut() {
            self.story(root).hurry = None;
        } else if self.story(root).hurry.is_some() {
            self.issue(root, Op::Hurry);
        }
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn play_awaited(&mut self, root: Slot, mut animation: Anim<W>) -> AnimId {
        let Settings { clock, keep, transient, owners, .. } = animation.settings();
        (*clock, *keep) = (Some(self.schedule.handle(self.clock_of(root))), false);
        *transient |= self.animations.is(root, Flags::TRANSIENT);
        owners.extend_from_slice(self.owners.of(root));
        let id = animation.launch_then(self, Box::new(Resume));
        let Some(awaited) = self.animations.find(id) else { return self.play_stopped(root) };
        self.adopt(root, awaited);
        if self.animations.rate(root).is_some() {
            self.set_own_speed(awaited, self.animations.speed(root));
            _ = self.animations.status(root) == Status::Paused && self.pause(id);
        }
        id
    }

    /// Stands in for an animation that was refused, or left out of a save.
    pub(in crate::animator) fn play_stopped(&mut self, root: Slot) -> AnimId {
        let id = self.play_awaited(root, wait(Span::ZERO));
        self.stop(id);
        id
    }

    pub(in crate::animator) fn adopt(&mut self, root: Slot, awaited: Slot) {
        self.scripts.link(awaited, self.animations.id(root));
        self.animations.set_listed(awaited, false);
    }

    /// Asks for a script to be taken through `span` of its time. False if it is no script.
    pub(super) fn hurry_script(&mut self, root: Slot, span: Span) -> bool {
        let Some(story) = self.scripts.get_mut(root) else { return false };
        (story.hurry, story.has_looked) = (Some(story.hurry.unwrap_or_default() + span), false);
        self.issue(root, Op::Hurry);
        true
    }

    /// Takes a hurried script as far as the first event of what it awaits, and asks for this again.
    pub(super) fn hurry(&mut self, world: &mut W, root: Slot) {
        let Some(story @ &Story { hurry: Some(hurry), has_looked, .. }) = self.scripts.get(root) else { return };
        let waiting = story.waiting().to_vec();
        // The answer to one that has ended will ask again.
        let slot = |wait: &Wait| self.animations.find(wait.id).filter(|&slot| self.animations.status(slot).is_active());
        let Some(slots) = waiting.iter().map(slot).collect::<Option<Vec<Slot>>>() else { return };
        // One whose start is still to come up has not been reviewed.
        if let Some((slot, loss)) = slots.iter().find_map(|&slot| Some((slot, self.silence(slot)?))) {
            return self.end(slot, loss);
        }
        let conditions = || waiting.iter().zip(&slots).filter(|(wait, _)| wait.print.kind() == Kind::Until);
        if !has_looked && conditions().next().is_some() {
            self.story(root).has_looked = true;
            for (_, &slot) in conditions() {
                self.callbacks.owe(slot, When::Update, 1);
                self.issue_calls(Node::root(slot), Some(When::Update), None, false);
            }
            return self.issue(root, Op::Hurry);
        }
        slots.iter().for_each(|&slot| _ = self.measure(world, slot));
        let left = |this: &Self, slot: Slot| {
            this.remaining(this.animations.id(slot))
                .filter(|_| this.cue(Node::root(slot)).playback().total() < i64::MAX)
        };
        let first = slots.iter().filter_map(|&slot| left(self, slot)).min();
        let step = match first {
            Some(first) => first.min(hurry),
            None if hurry < Span::MAX => hurry,
            None if conditions().next().is_some() => return self.story(root).hurry = None,
            None => return waiting.iter().for_each(|wait| _ = self.complete(wait.id)),
        };
        // Branches go one event at a time, so that their callbacks keep their order, until that is rule 9's limit.
        let is_careful = self.calls(root) == Calls::Made;
        self.animations.need_work(root).calls += u32::from(is_careful);
        let until_event = |&slot: &Slot| {
            let head = self.view(slot).head;
            let next = head.next().filter(|_| is_careful && (slots.len() > 1 || head.root.stage == 0))?;
            Some(Span(next.travel.saturating_sub(head.travel(self.elapsed_of(slot))).max(0)))
        };
        let event = slots.iter().filter_map(until_event).min().filter(|&event| event < step);
        let step = event.unwrap_or(step);
        let goes_on = event.is_some() || first == Some(step);
        self.story(root).hurry = goes_on.then_some(if hurry == Span::MAX { hurry } else { hurry - step });
        let (ending, others): (Vec<Slot>, Vec<Slot>) = slots.iter().partition(|&&slot| left(self, slot) == Some(step));
        others.into_iter().for_each(|slot| _ = self.advance(self.animations.id(slot), step));
        ending.into_iter().for_each(|slot| _ = self.complete(self.animations.id(slot)));
        if event.is_some() {
            self.issue(root, Op::Hurry);
        }
    }
}

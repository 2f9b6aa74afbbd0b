//! Running scripts. A script's own animation only holds its id and options. Each thing that it awaits is an animation
//! that the game does not see, whose last callback runs the script on. So time, ties and the budget are those of any
//! other chain of callbacks.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

use super::{Answer, Ask, Kind, Mistake, Story, Wait};
use crate::animator::build::Plan;
use crate::animator::callback::{Call, When};
use crate::animator::engine::{Engine, Firing, Request, Shell, World};
use crate::animator::stores::{Animation, Flags, Id, RingId, Timing, copy_into};
use crate::time::{NEVER, Playback};
use crate::{AnimId, Span, Status};

/// A skip gives up after this many steps, as the script may be an endless loop.
const MOST_EFFORT: u32 = 10_000;

/// The callback on what a script awaits.
#[derive(Clone)]
pub struct Resume;

impl Call for Resume {
    fn call(&mut self, world: World<'_>, shell: &mut dyn Shell) {
        let mut engine = shell.engine();
        let Some((firing, (script, wait))) = engine.frame.firing.and_then(|it| Some((it, engine.awaiting(it.id)?)))
        else {
            return;
        };
        // From here on, it is the script that a panic stops, and that a `call` belongs to.
        let (id, clock) = (engine.animations[script].id, engine.clocks.handle(engine.animations[script].clock));
        engine.frame.firing = Some(Firing { id, clock, ending: None, count: 1, ..firing });
        let is_owned = { engine }.has_owners(script, world);
        if is_owned && resume(world, shell, script, wait, firing.ending).is_err() {
            let engine = &mut *shell.engine();
            engine.frame.report.failed_scripts = engine.frame.report.failed_scripts.saturating_add(1);
            engine.end(script, Status::Stopped);
        }
    }

    #[cfg(feature = "serde")]
    fn name(&self) -> &'static str {
        "script"
    }

    fn copy(&self, into: Option<&mut dyn Any>) -> Option<Box<dyn Call>> {
        Some(copy_into(self, into)?)
    }
}

fn resume(
    world: World<'_>,
    shell: &mut dyn Shell,
    script: Id<Animation>,
    mut wait: Wait,
    ending: Option<Status>,
) -> Result<(), Mistake> {
    shell.engine().story_mut(script).revive()?;
    let lease = shell.engine().lease.clone();
    loop {
        let answer = match (wait.kind, ending) {
            (Kind::Play, Some(ending)) => Answer::of(ending),
            (Kind::Wait, Some(Status::Completed)) => Answer::of(()),
            (Kind::Join, Some(_)) => {
                let animations = &shell.engine().animations;
                Answer::of(animations.find(wait.id).and_then(|it| animations[it].loss).unwrap_or(Status::Gone))
            }
            (Kind::Call, Some(Status::Completed)) | (Kind::Until, None) => {
                let is_skipping = shell.engine().story_mut(script).hurry == Some(Span::MAX);
                let ask = shell.engine().story_mut(script).swap_ask(wait.ticket, None);
                match ask {
                    Some(Ask::Call(callback)) => callback(world, shell),
                    Some(Ask::Until(condition, skips)) if skips && is_skipping || condition(world) => Answer::of(()),
                    ask => {
                        shell.engine().story_mut(script).swap_ask(wait.ticket, ask);
                        return Ok(());
                    }
                }
            }
            _ => {
                shell.engine().end(script, Status::Stopped);
                return Ok(());
            }
        };
        // A `call` can have stopped or restarted the script, or replaced the whole animator.
        let engine = &mut *shell.engine();
        if !lease.is_for(engine) || engine.story_mut(script).find(wait.ticket).is_none_or(|own| own.id != wait.id) {
            return Ok(());
        }
        engine.frame.epoch += u64::from(wait.kind == Kind::Call);
        engine.stop(wait.id);
        let goes_on = engine.story_mut(script).answer(wait, answer)?;
        match (ending == Some(Status::Completed)).then(|| engine.take_lone_call(script, wait.id, world)).flatten() {
            Some(call) => wait = call,
            None => {
                engine.answer_asks(script, goes_on);
                return Ok(());
            }
        }
    }
}

impl Engine {
    pub fn story(&self, animation: Id<Animation>) -> Option<&Story> {
        self.animations.extras(animation)?.story.as_deref()
    }

    pub fn is_script(&self, animation: Id<Animation>) -> bool {
        self.story(animation).is_some()
    }

    fn story_mut(&mut self, script: Id<Animation>) -> &mut Story {
        self.animations.extras_mut(script).story.as_mut().expect("it is a script")
    }

    /// The script that waits for an animation.
    fn awaiting(&self, id: AnimId) -> Option<(Id<Animation>, Wait)> {
        let (script, ticket) = self.animations.extras(self.animations.find(id)?)?.awaiter?;
        let script = self.animations.find(script)?;
        self.story(script)?.find(ticket).filter(|wait| wait.id == id).map(|wait| (script, wait))
    }

    pub fn begin_script(&mut self, script: Id<Animation>, story: Story) {
        self.animations.extras_mut(script).story = Some(Box::new(story));
        self.restart_script(script);
    }

    pub fn restart_script(&mut self, script: Id<Animation>) {
        if self.is_script(script) {
            self.halt_script(script);
            let story = self.story_mut(script);
            story.begun = 0;
            let delay = story.delay;
            self.next_script_pass(script, delay);
        }
    }

    /// Stops all that it awaits, and forgets this pass.
    #[inline]
    pub fn halt_script(&mut self, script: Id<Animation>) {
        if self.is_script(script) {
            self.story_mut(script).hurry = None;
            self.story_mut(script).forget();
            self.stop_dropped(script);
        }
    }

    fn stop_dropped(&mut self, script: Id<Animation>) {
        for id in self.story_mut(script).take_dropped() {
            self.animations.find(id).into_iter().for_each(|dropped| self.abort(dropped, Status::Stopped));
        }
    }

    fn next_script_pass(&mut self, script: Id<Animation>, delay: Span) {
        let story = self.story_mut(script);
        if story.begun >= story.passes || story.passes == Playback::ENDLESS && story.hurry == Some(Span::MAX) {
            return self.end(script, Status::Completed);
        }
        let id = self.play_awaited(script, Wait::PRELUDE, Plan::wait(delay));
        self.story_mut(script).wait_for(Wait::prelude(id));
    }

    /// If all that a script asks for is a `call`, and nothing has to come first, that runs at once. It waits under the
    /// id of the animation that has just ended.
    fn take_lone_call(&mut self, script: Id<Animation>, id: AnimId, world: World<'_>) -> Option<Wait> {
        let (wait, it) = (self.story(script)?.lone_call(id)?, &self.animations[script]);
        let is_hurried = self.story(script)?.hurry.is_some();
        let is_free = it.status() == Status::Running && !self.clocks.is_frozen(it.clock) && !self.budget.is_spent();
        if !is_free || self.has_asked() || !self.owners_exist(script, world) {
            return None;
        }
        self.spend(1, script);
        self.story_mut(script).effort += u32::from(is_hurried);
        self.story_mut(script).wait_for(wait);
        Some(wait)
    }

    /// Brings what is playing for a script into line with what it now asks for.
    fn answer_asks(&mut self, script: Id<Animation>, goes_on: bool) {
        self.stop_dropped(script);
        while let Some((ticket, kind, ask)) = self.story_mut(script).take_ask() {
            let joined = if let Some(Ask::Join(id)) = ask { Some(id) } else { None };
            let mut plan = match ask {
                Some(Ask::Play(plan)) => plan,
                Some(Ask::Wait(length)) => Plan::wait(length),
                _ => Plan::wait(if kind == Kind::Call { Span::ZERO } else { Span::MAX }),
            };
            if kind == Kind::Until {
                plan.root.hooks.add(When::Update, Box::new(Resume));
            }
            let id = self.play_awaited(script, ticket, plan);
            self.story_mut(script).wait_for(Wait { ticket, kind, id });
            self.find(id).zip(joined).into_iter().for_each(|(waiter, other)| self.join_id(waiter, other));
        }
        if !goes_on {
            self.story_mut(script).forget();
            self.next_script_pass(script, Span::ZERO);
        }
        let story = self.story_mut(script);
        story.hurry = story.hurry.filter(|_| story.effort < 2 * MOST_EFFORT);
        if story.hurry.is_some() {
            story.effort += 1;
            self.ask(script, Request::Hurry);
        }
    }

    fn play_awaited(&mut self, script: Id<Animation>, ticket: u32, mut plan: Box<Plan>) -> AnimId {
        let (it, speed) = (&self.animations[script], self.own_speed(script));
        let (is_paused, chain) = (it.status() == Status::Paused, it.chain);
        (plan.settings.clock, plan.settings.keep) = (plan.settings.clock.or(Some(self.clocks.handle(it.clock))), false);
        // What is transient still takes its time in a loaded script, unless that depends on an owner.
        if plan.settings.more.as_ref().is_none_or(|more| more.owners.is_empty()) {
            plan.confine_transient();
        }
        // Its tag is its owner's alone, which is the script's unless it has its own.
        if let Some(more) = plan.settings.more.as_mut().filter(|more| more.tag.is_some() && more.owners.is_empty()) {
            self.animations.extras(script).into_iter().for_each(|extras| more.owners.clone_from(&extras.owners));
        }
        plan.settings.transient |= it.is(Flags::TRANSIENT);
        plan.root.hooks.add(When::End, Box::new(Resume));
        let Some(awaited) = self.play(plan, None) else { return self.play_stopped(script, ticket) };
        self.adopt(script, ticket, awaited);
        self.animations[awaited].chain = chain;
        self.set_own_speed(awaited, speed);
        _ = is_paused && self.pause(self.animations[awaited].id);
        self.animations[awaited].id
    }

    /// Stands in for an animation that was refused, or left out of a save.
    pub fn play_stopped(&mut self, script: Id<Animation>, ticket: u32) -> AnimId {
        let id = self.play_awaited(script, ticket, Plan::wait(Span::ZERO));
        self.stop(id);
        id
    }

    pub fn adopt(&mut self, script: Id<Animation>, ticket: u32, awaited: Id<Animation>) {
        let owned = self.animations[script].flags.intersection(Flags::OWNED | Flags::POLLED);
        self.animations.extras_mut(awaited).awaiter = Some((self.animations[script].id, ticket));
        self.animations.change(awaited, |it| it.flags |= Flags::AWAITED | owned);
    }

    /// Asks for a script to be taken through `span` of its time. False if it is no script.
    pub fn hurry_script(&mut self, script: Id<Animation>, span: Span) -> bool {
        if self.is_script(script) {
            let story = self.story_mut(script);
            story.passed.clear();
            (story.hurry, story.has_looked, story.effort) = (Some(story.hurry.unwrap_or_default() + span), false, 0);
            self.ask(script, Request::Hurry);
        }
        self.is_script(script)
    }

    /// Takes a hurried script as far as the first event of what it awaits, and asks for this again.
    pub fn hurry(&mut self, script: Id<Animation>, world: World<'_>) {
        let Some(story @ &Story { hurry: Some(hurry), has_looked, effort, .. }) = self.story(script) else { return };
        // The answer to one that has ended will ask again.
        let active = |wait: &Wait| self.animations.find(wait.id).filter(|&it| self.animations[it].status().is_active());
        let Some(awaited) = story.waiting().map(active).collect::<Option<Vec<_>>>() else { return };
        let open = story.waiting().zip(&awaited).filter(|(wait, _)| matches!(wait.kind, Kind::Until | Kind::Join));
        let conditions: Vec<_> = open.map(|(_, &it)| it).collect();
        if !self.starts.is_empty() || awaited.iter().any(|&it| self.animations[it].pending > 0) {
            return self.ask(script, Request::Hurry);
        } else if !has_looked && !conditions.is_empty() {
            self.story_mut(script).has_looked = true;
            conditions.into_iter().for_each(|it| self.call(RingId::root(it), When::Update, None));
            return self.ask(script, Request::Hurry);
        } else if hurry == Span::MAX && !conditions.is_empty() && self.story_mut(script).has_come_round() {
            // What loops beside a choice is waiting for the player too.
            return self.story_mut(script).hurry = None;
        }
        awaited.iter().for_each(|&it| self.measure_for(it, 0, world));
        let left = |this: &Self, it: Id<Animation>| {
            this.remaining(it).filter(|_| this.animations[it].playback().total() < NEVER)
        };
        let first = awaited.iter().filter_map(|&it| left(self, it)).min();
        let step = match first {
            Some(first) => first.min(hurry),
            None if hurry < Span::MAX => hurry,
            None if !conditions.is_empty() => return self.story_mut(script).hurry = None,
            None => return awaited.into_iter().for_each(|it| _ = self.complete(self.animations[it].id)),
        };
        // Branches go one event at a time, so that their callbacks keep their order.
        let branches = if awaited.len() > 1 && effort < MOST_EFFORT { &awaited[..] } else { &[] };
        let event = branches.iter().map(|&it| self.until_event(it)).min().filter(|&event| event < step);
        let (step, story) = (event.unwrap_or(step), self.story_mut(script));
        let goes_on = event.is_some() || first == Some(step);
        story.hurry = goes_on.then_some(if hurry == Span::MAX { hurry } else { hurry - step });
        story.effort += 1;
        // All come up to the instant first. Those with an event there then go through it in the order of play.
        let (mut due, is_alone) = (Vec::new(), awaited.len() == 1);
        for it in awaited {
            let (id, ends) = (self.animations[it].id, left(self, it) == Some(step));
            let last = if is_alone { step } else { step.min(Span(1)) };
            let is_due = is_alone || ends || self.until_event(it) <= step;
            _ = (!is_due || last < step) && self.advance(id, if is_due { step - last } else { step });
            due.extend(is_due.then_some((id, ends, last)));
        }
        due.into_iter().for_each(|(id, ends, last)| _ = if ends { self.complete(id) } else { self.advance(id, last) });
        if event.is_some() {
            self.ask(script, Request::Hurry);
        }
    }

    /// It leaves the animation's rings on another timing, so a control must follow.
    fn until_event(&mut self, animation: Id<Animation>) -> Span {
        let timing = Timing::through(self.position_of(animation), 0, self.animations[animation].is(Flags::BACKWARD));
        self.retime(RingId::root(animation), timing, &mut |_, _, _| {});
        Span(self.animations.next(RingId::root(animation), timing).0.max(0))
    }
}

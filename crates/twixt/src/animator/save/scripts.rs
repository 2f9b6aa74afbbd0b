//! Scripts in a save: their names, their records, and the replay that checks them.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::{IntoIter, Vec};
use core::any::Any;
use core::panic::AssertUnwindSafe;
use core::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Omissions;
use super::format::{self, MAX_ITEMS};
use super::motions::invalid;
use super::read::check;
use super::registry::{Entry as Name, Usage, require_new, require_no_captures};
use super::{LoadError, Registry, Save, SaveError};
use crate::animator::callback::Call;
use crate::animator::engine::Engine;
use crate::animator::scripts::{Entry, Kind, Other, Record, Resume, Source, Story, Wait};
use crate::animator::stores::{Animation, Flags, Id, Tally};

use crate::time::{NEVER, Playback};
use crate::{AnimId, Data, ScriptFn, Span};

/// What a registry has for scripts.
pub struct Names {
    scripts: Vec<(&'static str, Source)>,
    pub answers: Vec<Name<dyn Other>>,
}

pub type Answers = Vec<Option<Box<dyn Other>>>;

/// Loading replays them all, which for this many takes seconds.
const MOST_ANSWERS: u32 = 1 << 26;

impl Names {
    pub const fn new() -> Self {
        Self { scripts: Vec::new(), answers: Vec::new() }
    }
}

fn wide<T: Data + ToString + FromStr>(name: &'static str) -> Name<dyn Other> {
    let text_of = |answer: &dyn Other| (answer as &dyn Any).downcast_ref().map(T::to_string);
    // What is not a number is an answer of the wrong type, which the replay reports.
    Name::of_data(name, Usage::Internal, text_of, |text| {
        text.parse::<T>().map_or(Box::new(()) as Box<dyn Other>, |number| Box::new(number))
    })
}

impl<W> Registry<W> {
    /// Names an `async fn` that is run as a script.
    ///
    /// A save holds the answers that it has had, and loading runs the function again on those. So a save only loads
    /// while the function still awaits the same kinds of things in the same order, up to where it was. Its numbers
    /// can change.
    #[track_caller]
    pub fn script<F: Future<Output = ()> + Send + 'static, S: ScriptFn<W, F>>(
        mut self,
        name: &'static str,
        script: S,
    ) -> Self {
        require_no_captures::<S>();
        require_new(name, self.scripts.scripts.iter().map(|entry| entry.0));
        if self.scripts.scripts.is_empty() {
            self.callbacks.push(Name::of_data(
                "twixt.script",
                Usage::Internal,
                |call: &dyn Call| (call as &dyn Any).is::<Resume>().then_some(()),
                |()| Box::new(Resume),
            ));
            // As text, because several formats have no such numbers.
            self.scripts.answers.extend([wide::<u128>("twixt.u128"), wide::<i128>("twixt.i128")]);
        }
        self.scripts.scripts.push((name, Source::new(script)));
        self
    }

    /// Names a type that a script's `call` returns. `()`, `bool`, numbers, `Status` and `AnimId` need no name.
    #[track_caller]
    pub fn answer<T: Data + Serialize + DeserializeOwned>(mut self, name: &'static str) -> Self {
        require_new(name, self.scripts.answers.iter().map(|entry| entry.name));
        let data_of = |answer: &dyn Other| (answer as &dyn Any).downcast_ref::<T>().cloned();
        self.scripts.answers.push(Name::of_data(name, Usage::Internal, data_of, |answer| Box::new(answer)));
        self
    }

    /// The name of an animation's function, if it is a script.
    pub(super) fn script_name(
        &self,
        engine: &Engine,
        animation: Id<Animation>,
    ) -> Result<Option<&'static str>, SaveError> {
        let Some(Story { source, .. }) = engine.story(animation) else { return Ok(None) };
        let found = self.scripts.scripts.iter().find(|entry| entry.1.has_type_of(source));
        found.map(|entry| Some(entry.0)).ok_or_else(|| SaveError::Unregistered(format!("the script `{}`", source.name)))
    }

    /// Saves those among the animations that are `saved`.
    pub(super) fn save_scripts(
        &self,
        engine: &Engine,
        saved: &[Option<Id<Animation>>],
        save: &mut Save,
    ) -> Result<(), SaveError> {
        let ids: BTreeSet<AnimId> = saved.iter().flatten().map(|&it| engine.animations[it].id).collect();
        for (script, story) in saved.iter().flatten().filter_map(|&it| Some((it, engine.story(it)?))) {
            let (name, Record { entries, others, tally }) =
                (self.script_name(engine, script)?.unwrap_or(""), story.record());
            for answer in others {
                let saved = self.scripts.answers.iter().find_map(|entry| self.save_with(entry, &**answer));
                let unregistered = || format!("the answer of type `{}` in the script `{name}`", (**answer).name());
                save.answers.push(saved.unwrap_or_else(|| Err(SaveError::Unregistered(unregistered())))?);
            }
            if entries.len().max(save.answers.len()) > MAX_ITEMS || tally.answers > MOST_ANSWERS {
                return Err(SaveError::TooLarge);
            }
            let serial = |id: AnimId| if ids.contains(&id) { id.0 } else { 0 };
            let entry = |entry: &Entry| match *entry {
                Entry::Answer(step, tag, bits) => format::Entry::Answer(step, tag, bits.into()),
                Entry::Repeat(span, times) => format::Entry::Repeat(span, times),
            };
            save.playing.scripts.push(format::Script {
                id: engine.animations[script].id.0,
                name: name.to_string(),
                delay: story.delay,
                passes: story.passes.try_into().ok(),
                begun: story.begun,
                hurry: story.hurry,
                record: entries.iter().map(entry).collect(),
                others: others.len() as u32,
                tally: (tally.answers, tally.ticket, tally.kinds.into()),
                waiting: story.waiting().map(|it| (it.ticket, it.kind as u8, serial(it.id))).collect(),
            });
        }
        Ok(())
    }

    pub(super) fn restore_scripts(
        &self,
        engine: &mut Engine,
        scripts: &[format::Script],
        answers: Answers,
        omissions: &Omissions,
    ) -> Result<(), LoadError> {
        let mut answers = answers.into_iter();
        for saved in scripts {
            let record = saved.restore_record(&mut answers)?;
            let source = self.scripts.scripts.iter().find(|entry| entry.0 == saved.name).map(|entry| entry.1.clone());
            let source = source.ok_or_else(|| LoadError::Unregistered(format!("the script `{:.80}`", saved.name)));
            let restored = source.and_then(|source| engine.restore_script(saved, source, record));
            let restored = restored.map_err(|error| match error {
                LoadError::Invalid(why) => LoadError::Invalid(format!("the script `{:.80}` {why}", saved.name)),
                other => other,
            });
            if omissions.allow(restored)?.is_none() {
                saved.waiting.iter().map(|wait| wait.2).chain([saved.id]).for_each(|id| _ = engine.remove(AnimId(id)));
            }
        }
        // What a script has dropped, or played before it was stopped, still has its ending to come.
        for animation in engine.animations.iter().collect::<Vec<_>>() {
            let hooks = engine.animations.hooks_from(engine.animations[animation].ring.hooks);
            let mut callbacks = hooks.filter_map(|hook| engine.animations.hooks[hook].callback.as_deref());
            if callbacks.any(|call| (call as &dyn Any).is::<Resume>()) {
                drop(callbacks);
                engine.animations.change(animation, |it| it.flags |= Flags::AWAITED);
            }
        }
        check(answers.len() == 0, "it has answers that nothing uses")
    }
}

impl format::Script {
    /// `None` if one of its answers has been left out.
    fn restore_record(&self, answers: &mut IntoIter<Option<Box<dyn Other>>>) -> Result<Option<Record>, LoadError> {
        let entry = |entry: &format::Entry| match *entry {
            format::Entry::Answer(step, tag, bits) => Entry::Answer(step, tag, bits.0),
            format::Entry::Repeat(span, times) => Entry::Repeat(span, times),
        };
        let tally = Tally { answers: self.tally.0, ticket: self.tally.1, kinds: self.tally.2.0 };
        let others: Vec<_> = answers.take(self.others as usize).collect();
        check(others.len() == self.others as usize, "there are too few answers")?;
        let others: Option<_> = others.into_iter().map(|other| other.map(Arc::from)).collect();
        Ok(others.map(|others| Record { entries: self.record.iter().map(entry).collect(), others, tally }))
    }
}

impl Engine {
    fn restore_script(
        &mut self,
        saved: &format::Script,
        source: Source,
        record: Option<Record>,
    ) -> Result<(), LoadError> {
        let record = record.ok_or_else(|| invalid("has an answer that was left out"))?;
        check(record.is_sound() && record.tally.answers <= MOST_ANSWERS, "has a record that is damaged or too long")?;
        let (serial, mut story) =
            (saved.id, Story::new(source, saved.delay, saved.passes.map_or(Playback::ENDLESS, u64::from)));
        (story.begun, story.hurry) = (saved.begun, saved.hurry);
        let wait = |&(ticket, kind, id): &(_, u8, _)| {
            let kind = *[Kind::Play, Kind::Wait, Kind::Call, Kind::Until, Kind::Join].get(usize::from(kind))?;
            Some(Wait { ticket, kind, id: AnimId(id) })
        };
        let waiting: Option<Vec<Wait>> = saved.waiting.iter().map(wait).collect();
        let mut waiting = waiting.ok_or_else(|| invalid("waits for no known kind of thing"))?;
        let free = |this: &Self, id: AnimId| {
            this.animations.find(id).filter(|&it| !this.is_script(it) && !this.animations[it].is(Flags::AWAITED))
        };
        let root = free(self, AnimId(serial)).ok_or_else(|| invalid("has no animation of its own"))?;
        let it = &self.animations[root];
        let is_plain = self.kind(root) == crate::AnimKind::Wait
            && !it.is(Flags::BACKWARD)
            && it.playback() == Playback::once(NEVER);
        check(is_plain, "has another kind of animation")?;
        check(
            story.delay.min(story.hurry.unwrap_or_default()) >= Span::ZERO && story.begun < 1 << 63,
            "has a time or a count that it cannot",
        )?;
        check(it.status().is_active() != waiting.is_empty(), "waits when it has ended, or for nothing")?;
        let is_before_pass = waiting.first().is_none_or(|wait| wait.ticket == Wait::PRELUDE);
        let is_blank =
            record.entries.is_empty() && waiting.len() <= 1 && waiting.iter().all(|wait| wait.kind == Kind::Wait);
        check(!is_before_pass || is_blank, "has a record of a pass that it has not begun")?;
        check(waiting.is_sorted_by(|a, b| a.ticket < b.ticket), "waits for things out of order")?;
        for wait in &mut waiting {
            if wait.id.0 == 0 {
                wait.id = self.play_stopped(root, wait.ticket);
            } else {
                let awaited = free(self, wait.id).filter(|_| wait.id.0 > serial);
                self.adopt(root, wait.ticket, awaited.ok_or_else(|| invalid("waits for an animation that it cannot"))?);
            }
        }
        let mut story = story.with_past(record, waiting);
        // A damaged answer can be any number, such as an index that the script has no item for.
        let replayed = std::panic::catch_unwind(AssertUnwindSafe(|| story.revive()));
        replayed
            .map_err(|_| invalid("panics when it is given its record"))?
            .map_err(|mistake| invalid(&mistake.to_string()))?;
        self.animations.extras_mut(root).story = Some(Box::new(story));
        Ok(())
    }
}

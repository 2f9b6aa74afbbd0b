//! The words that say what a part of a clip is, where it goes, and what options it has.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use super::motions::{MOTIONS, easing};
use super::words::{choose, letters, nearest};
use super::{Read, Value, Words};
use crate::animator::build::{Options, Plan};
use crate::animator::callback::{Call, When};
use crate::animator::engine::{JOBS, MEASURER, is_too_deep};
use crate::animator::save::{Entry, Subject, Usage};
use crate::animator::stores::Layer;
use crate::time::Playback;
use crate::{Anim, At, Clock, Group, Origin, Registry, Span, stagger_from, wait};

const KINDS: [&str; 8] = ["prop", "tween_value", "wait", "call", "label", "sequence", "all", "stagger"];

const HOOKS: [(&str, When); 5] = [
    ("on_start", When::Start),
    ("on_update", When::Update),
    ("on_loop", When::Loop),
    ("on_complete", When::Complete),
    ("on_end", When::End),
];

const ANCHORS: [(&str, At); 4] =
    [("start", At::START), ("end", At::END), ("prev_start", At::PREV_START), ("prev_end", At::PREV_END)];

#[rustfmt::skip]
const OTHER_WORDS: [&str; 33] = [
    "key", "data", "from", "time", "speed", "ease", "spring", "velocity", "each", "origin", "closed", "seed", "frequency",
    "steady", "additive", "prefill", "at", "offset", "delay", "times", "forever", "gap", "yoyo", "ping_pong", "clock",
    "ease_all", "group", "tag", "queue", "keep", "transient", "owned_by", "owner",
];

struct Builder<'a, W: 'static> {
    registry: &'a Registry<W>,
    key: Option<&'a dyn Any>,
    data: Option<&'a dyn Any>,
    vocabulary: Vec<&'static str>,
    /// By its letters: each label so far as it was first written, and how many steps had been read at its last use.
    labels: BTreeMap<String, (&'a str, usize)>,
    steps: usize,
}

pub fn build<W>(registry: &Registry<W>, clip: &Value, key: Option<&dyn Any>, data: Option<&dyn Any>) -> Read<Anim<W>> {
    let vocabulary = KINDS.into_iter().chain(MOTIONS).chain(HOOKS.map(|hook| hook.0)).chain(OTHER_WORDS).collect();
    let mut builder = Builder { registry, key, data, vocabulary, labels: BTreeMap::new(), steps: 0 };
    let mut animation = builder.step(builder.words(clip)?)?;
    (animation.plan.settings.measurer, animation.plan.settings.jobs) = (Some(MEASURER), Some(JOBS));
    animation.plan.root.outline.size = animation.plan.rest.len() as u32 + 1;
    let is_refused = is_too_deep(&mut animation.plan.parts().map(|part| (part.outline, !part.hooks.is_empty())));
    if is_refused { Err(clip.flaw("repeats are nested more than 8 deep")) } else { Ok(animation) }
}

fn named<'a, T: ?Sized>(
    name: &Value,
    entries: impl Iterator<Item = &'a Entry<T>> + Clone,
    what: &str,
) -> Read<&'a Entry<T>> {
    choose(name.text()?, entries.map(|entry| (entry.name, entry)), what).map_err(|why| name.flaw(why))
}

fn one_of<T: Copy>(name: &Value, choices: &[(&str, T)], what: &str) -> Read<T> {
    choose(name.text()?, choices.iter().copied(), what).map_err(|why| name.flaw(why))
}

impl<'a, W> Builder<'a, W> {
    fn words(&self, step: &'a Value) -> Read<Words<'a>> {
        Words::new(step, &self.vocabulary, "word")
    }

    fn step(&mut self, mut words: Words<'a>) -> Read<Anim<W>> {
        self.steps += 1;
        let (mut kind, value) = words.one_of(&KINDS)?;
        let mut animation = match kind {
            "prop" | "tween_value" => {
                let (usage, what) =
                    if kind == "prop" { (Usage::Property, "property") } else { (Usage::Value, "value callback") };
                let (entry, is_eased) = (self.entry(value, usage, what)?, words.has("ease"));
                // Beside another motion, `from` is an option of that.
                let is_from = kind == "prop" && words.has("from") && !MOTIONS.iter().any(|motion| words.has(motion));
                let (motion, goal) = words.one_of(if is_from { &["from"] } else { &MOTIONS })?;
                let (track, length) = self.track(entry, motion, goal, &mut words)?;
                let Subject::Track(track) = *track else { return Err(value.flaw("this is an owner")) };
                if usage == Usage::Value && (!track.facts().has_start || track.facts().sort.layer != Layer::Holds) {
                    return Err(words.whole.flaw("`tween_value` takes `from` and `to`"));
                }
                kind = motion;
                Anim::of(Plan::leaf(Some(track), Options { is_eased, ..Options::new(Playback::once(length.length())) }))
            }
            "wait" => wait(value.length()?),
            "call" => Anim::of(Plan::call(self.callback(value, &mut words)?)),
            "label" => return words.finish(kind).and_then(|()| self.label(value)),
            "stagger" => {
                let origins = [("first", Origin::First), ("last", Origin::Last), ("center", Origin::Center)];
                let origin = words.take("origin").map_or(Ok(Origin::First), |name| one_of(name, &origins, "origin"))?;
                let each = words.need("each")?.read()?;
                let items = value.list()?.iter().map(|item| self.step(self.words(item)?));
                stagger_from(origin, each, items.collect::<Read<Vec<_>>>()?)
            }
            _ => self.timeline(value, if kind == "all" { At::START } else { At::END })?,
        };
        if let Some(ease) = words.take("ease_all") {
            animation = animation.ease_all(easing(Some(ease), &self.registry.curves)?);
        }
        let animation = self.settings(self.hooks(timing(animation, &mut words)?, &mut words)?, &mut words)?;
        words.finish(kind).map(|()| animation)
    }

    fn entry(&self, name: &Value, usage: Usage, what: &str) -> Read<&'a Entry<Subject>> {
        named(name, self.registry.tracks.iter().filter(move |entry| entry.usage == usage), what)
    }

    fn track(
        &self,
        entry: &Entry<Subject>,
        motion: &str,
        goal: &Value,
        words: &mut Words<'_>,
    ) -> Read<(Box<Subject>, Span)> {
        let read = entry.read.as_ref().expect("every track's entry has it");
        read(motion, goal, words, self.key, &self.registry.curves)
    }

    fn timeline(&mut self, children: &'a Value, usual: At) -> Read<Anim<W>> {
        let (first, mut timeline) = (self.steps, Anim::new());
        for child in children.list()? {
            let mut words = self.words(child)?;
            let place = words.take("at").map_or(Ok(usual), |at| self.place(at, first))?;
            timeline = timeline.at(place + words.read("offset")?.unwrap_or(Span::ZERO), self.step(words)?);
        }
        Ok(timeline.close())
    }

    fn label(&mut self, name: &'a Value) -> Read<Anim<W>> {
        let (text, steps) = (name.text()?, self.steps);

        let label = self.labels.entry(label_key(text)).or_insert((text, steps));
        label.1 = steps;
        Ok(Anim::of(Plan::label(label.0)))
    }

    /// `first` is how many steps had been read when its timeline began. A label wins over a time or an anchor.
    fn place(&self, at: &Value, first: usize) -> Read<At> {
        let Ok(text) = at.text() else { return at.length().map(At::from) };
        let is_in_reach = |label: &&(&str, usize)| label.1 > first;
        let label = self.labels.get(&label_key(text)).filter(is_in_reach).map(|label| At::label(label.0));
        if label.is_none() && is_time(text) {
            return at.length().map(At::from);
        }
        label.or_else(|| one_of(at, &ANCHORS, "").ok()).ok_or_else(|| {
            let known =
                self.labels.values().filter(is_in_reach).map(|label| label.0).chain(ANCHORS.map(|anchor| anchor.0));
            at.flaw(format_args!("no such label comes earlier in this timeline; {}", nearest(text, known)))
        })
    }

    fn callback(&self, name: &Value, words: &mut Words<'_>) -> Read<Box<dyn Call>> {
        let entry =
            named(name, self.registry.callbacks.iter().filter(|entry| entry.usage != Usage::Internal), "callback")?;
        let given = self.data.filter(|_| !words.has("data")).zip(entry.with_data.as_ref());
        if let Some(call) = given.and_then(|(data, with_data)| with_data(data)) {
            return Ok(call);
        }
        let data = if entry.usage == Usage::WithData { words.need("data")? } else { &Value::Nothing };
        let loaded = (entry.load)(&mut <dyn erased_serde::Deserializer<'_>>::erase(data.typed()), &[]);
        loaded.map_err(|cause| data.flaw(cause))?.map_err(|cause| data.flaw(cause))
    }

    fn hooks(&self, mut animation: Anim<W>, words: &mut Words<'a>) -> Read<Anim<W>> {
        for (word, when) in HOOKS {
            for hook in words.take(word).map_or(&[][..], Value::items) {
                let (name, mut words) = self.name_and_words(hook, "call")?;
                animation = animation.on(when, self.callback(name, &mut words)?);
                words.finish("call")?;
            }
        }
        Ok(animation)
    }

    /// For what is either a bare name, or a map that has the name under `word`.
    fn name_and_words(&self, value: &'a Value, word: &str) -> Read<(&'a Value, Words<'a>)> {
        let Value::Map(_) = value else { return Ok((value, Words::none(value))) };
        let mut words = self.words(value)?;
        Ok((words.need(word)?, words))
    }

    fn settings(&self, mut animation: Anim<W>, words: &mut Words<'a>) -> Read<Anim<W>> {
        if let Some(name) = words.take("clock") {
            animation = animation.clock(one_of(name, &[("main", Clock::MAIN), ("root", Clock::ROOT)], "clock")?);
        }
        for (word, option) in ["group", "tag", "queue"].into_iter().zip([Anim::group, Anim::tag, Anim::queue]) {
            animation = match words.take(word) {
                Some(number @ (Value::Int(_) | Value::Large(_))) => {
                    option(animation, Group::from(number.read::<i128>()? as u64))
                }
                Some(name) => option(animation, name.text()?.into()),
                None => animation,
            };
        }
        for owner in words.take("owned_by").map_or(&[][..], Value::items) {
            let (name, mut words) = self.name_and_words(owner, "owner")?;
            let (owner, _) =
                self.track(self.entry(name, Usage::Owner, "owner")?, "set", &Value::Nothing, &mut words)?;
            if let Subject::Owner(owner) = *owner {
                animation.plan.settings.add_owner(owner);
            }
            words.finish("owner")?;
        }
        animation.plan.settings.keep |= words.flag("keep")?;
        animation.plan.settings.transient |= words.flag("transient")?;
        Ok(animation)
    }
}

fn is_time(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
}

/// Labels are the same if their letters are, except that a sign counts.
fn label_key(text: &str) -> String {
    text.chars().take_while(|&first| first == '-').chain(letters(text)).collect()
}

fn timing<W>(animation: Anim<W>, words: &mut Words<'_>) -> Read<Anim<W>> {
    let animation = animation.delay(words.length("delay")?.unwrap_or_default());
    let (times, is_endless) = (words.read("times")?, words.flag("forever")?);
    let (yoyo, ping_pong, gap) = (words.flag("yoyo")?, words.flag("ping_pong")?, words.take("gap"));
    let animation = match (times, is_endless, gap) {
        (Some(_), true, _) => return Err(words.whole.flaw("`times` does not go with `forever`")),
        (None, true, _) => animation.forever(),
        (Some(times), false, _) => animation.times(times),
        (None, false, Some(gap)) if !yoyo && !ping_pong => {
            return Err(gap.flaw("this does nothing without `times` or `forever`"));
        }
        (None, false, _) => animation,
    };
    let animation = animation.gap(gap.map_or(Ok(Span::ZERO), Value::length)?);
    match (yoyo, ping_pong) {
        (true, true) => Err(words.whole.flaw("`yoyo` does not go with `ping_pong`")),
        (true, false) => Ok(animation.yoyo()),
        (false, true) => Ok(animation.ping_pong()),
        (false, false) => Ok(animation),
    }
}

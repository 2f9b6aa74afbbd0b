//! What the builders make, without its types.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::At;
use crate::animator::callback::{Call, Hooks, When};
use crate::animator::engine::{JOBS, Jobs, Measurer, Outline, Role, total_time};
use crate::animator::id::Name;
use crate::animator::owner::Owner;
use crate::animator::stores::MOST_NAMES;
use crate::animator::typed::{Aim, Track};
use crate::property::hash_text;
use crate::time::Playback;
use crate::{Clock, Easing, Group, Span};

/// The options that only a whole animation has.
#[derive(Clone, Default)]
pub struct Settings {
    pub clock: Option<Clock>,
    pub group: Option<Group>,
    pub keep: bool,
    pub transient: bool,
    /// `follow` has asked for it.
    pub follows: bool,
    /// Its only callback is the one that [`play_announced`](crate::host::play_announced) has given it.
    #[cfg(feature = "host")]
    pub is_only_announced: bool,
    pub measurer: Option<&'static Measurer>,
    pub jobs: Option<&'static Jobs>,
    pub more: Option<Box<More>>,
}

#[derive(Clone, Default)]
pub struct More {
    pub owners: Vec<Box<dyn Owner>>,
    /// The names of its labels, by hash.
    pub labels: Vec<(u64, Name)>,
    pub tag: Option<Group>,
    pub queue: Option<Group>,
}

impl Settings {
    /// Whether the game could tell at what instant a target was lost.
    #[inline]
    pub const fn is_watched(&self, has_hooks: bool) -> bool {
        #[cfg(feature = "host")]
        let has_hooks = has_hooks && !self.is_only_announced;
        self.keep || has_hooks
    }

    pub fn add_owner(&mut self, owner: Box<dyn Owner>) {
        self.more.get_or_insert_default().owners.push(owner);
    }

    pub fn set_tag(&mut self, tag: Group) {
        (self.more.get_or_insert_default().tag, self.jobs) = (Some(tag), Some(JOBS));
    }

    pub fn set_queue(&mut self, queue: Group) {
        (self.more.get_or_insert_default().queue, self.jobs) = (Some(queue), Some(JOBS));
    }

    /// Takes on those of a child.
    fn adopt(&mut self, child: Self) {
        (self.clock, self.group) = (self.clock.or(child.clock), self.group.or(child.group));
        (self.keep, self.measurer) = (self.keep || child.keep, self.measurer.or(child.measurer));
        self.jobs = self.jobs.or(child.jobs);
        if let Some(mut child) = child.more {
            let More { owners, labels, tag, queue } = &mut **self.more.get_or_insert_default();
            (*tag, *queue) = (tag.or(child.tag), queue.or(child.queue));
            // The shorter list moves, as with parts.
            if child.owners.len() > owners.len() {
                core::mem::swap(owners, &mut child.owners);
            }
            owners.append(&mut child.owners);
            labels.extend(child.labels.into_iter().take(MOST_NAMES.saturating_sub(labels.len())));
        }
    }
}

/// All but the track of something that has no children.
#[derive(Clone)]
pub struct Options {
    pub playback: Playback,
    pub hooks: Hooks,
    pub settings: Settings,
    pub is_eased: bool,
}

impl Options {
    #[inline]
    pub fn new(playback: Playback) -> Self {
        Self { playback, hooks: Hooks::default(), settings: Settings::default(), is_eased: false }
    }

    /// Whether it has none but a length and a clock.
    #[inline]
    pub fn is_bare(&self) -> bool {
        let Settings { group, keep, transient, more, .. } = &self.settings;
        self.playback == Playback::once(self.playback.length)
            && self.hooks.is_empty()
            && !(*keep || *transient || group.is_some() || more.is_some())
    }
}

/// A node as it was written, with what it writes and calls.
#[derive(Clone)]
pub struct Part {
    pub outline: Outline,
    pub track: Option<Box<dyn Track>>,
    pub hooks: Hooks,
    pub is_transient: bool,
    /// It has been given an easing.
    pub is_eased: bool,
}

/// Any animation, before it is played.
#[derive(Clone)]
pub struct Plan {
    pub root: Part,
    /// The root's descendants, each before its own. A flat list can be dropped and cloned without recursion.
    pub rest: VecDeque<Part>,
    pub settings: Settings,
    /// Whether further children join this timeline. If not, it becomes the first child of a new one.
    pub is_open: bool,
    /// It is a `call`, whose first hook belongs to each of its passes.
    pub is_call: bool,
}

impl Plan {
    /// With no children yet.
    pub fn timeline() -> Box<Self> {
        let mut plan = Self::wait(Span::ZERO);
        (plan.root.outline.role, plan.is_open) = (Role::Timeline, true);
        plan
    }

    pub fn wait(length: Span) -> Box<Self> {
        Self::leaf(None, Options::new(Playback::once(length.length())))
    }

    pub fn call(callback: Box<dyn Call>) -> Box<Self> {
        let mut call = Self::wait(Span::ZERO);
        call.root.hooks.add(When::Complete, callback);
        call.is_call = true;
        call
    }

    pub fn leaf(track: Option<Box<dyn Track>>, Options { playback, hooks, settings, is_eased }: Options) -> Box<Self> {
        let root = Part { outline: Outline::new(Role::Leaf, playback), track, hooks, is_transient: false, is_eased };
        Box::new(Self { root, rest: VecDeque::new(), settings, is_open: false, is_call: false })
    }

    pub fn label(name: &str) -> Box<Self> {
        let (hash, mut label) = (hash_text(name.as_bytes()), Self::wait(Span::ZERO));
        label.root.outline.role = Role::Label(hash);
        label.settings.more.get_or_insert_default().labels.push((hash, Name::new(name)));
        label
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        core::iter::once(&self.root).chain(&self.rest)
    }

    /// Fixes the root's size, now that its options are final.
    pub fn seal(&mut self) {
        let Part { outline, track, hooks, .. } = &mut self.root;
        if self.is_call && outline.playback.passes != 1 {
            hooks.iter_mut().take(1).for_each(|call| call.when = When::Loop);
        }
        if outline.playback.passes == 0 {
            (outline.role, *track) = (Role::Leaf, None);
            hooks.drop_unreached(&mut outline.playback);
            self.rest.clear();
        }
        outline.size = self.rest.len() as u32 + 1;
    }

    pub fn ease_all(&mut self, easing: Easing) {
        for part in core::iter::once(&mut self.root).chain(&mut self.rest).filter(|part| !part.is_eased) {
            part.track.iter_mut().for_each(|track| track.set_ease(easing));
            part.is_eased = true;
        }
    }

    /// Makes `transient` apply to what it has so far, and not to what is joined to that.
    pub fn confine_transient(&mut self) {
        if core::mem::take(&mut self.settings.transient) {
            for part in core::iter::once(&mut self.root).chain(&mut self.rest) {
                part.is_transient = true;
                part.hooks.iter_mut().for_each(|hook| hook.is_transient = true);
            }
        }
    }

    pub fn append(mut self: Box<Self>, place: At, mut child: Box<Self>) -> Box<Self> {
        let playback = self.root.outline.playback;
        if !self.is_open || playback != Playback::once(0) || playback.is_counted.0 || !self.root.hooks.is_empty() {
            self = Self::timeline().append(At::START, self);
        }
        child.seal();
        self.confine_transient();
        child.confine_transient();
        let Self { mut root, mut rest, settings, .. } = *child;
        (root.outline.anchor, root.outline.offset) = (place.anchor, place.offset.0);
        // The shorter list moves, so a long chain is quick to build from either end.
        if rest.len() > self.rest.len() {
            rest.push_front(root);
            core::mem::replace(&mut self.rest, rest).into_iter().rev().for_each(|part| self.rest.push_front(part));
        } else {
            self.rest.push_back(root);
            self.rest.extend(rest);
        }
        self.settings.adopt(settings);
        self
    }

    /// [`Anim::length`](super::Anim::length).
    pub fn length(&self) -> Option<Span> {
        if self.root.outline.playback.passes == 0 {
            return Some(Span(self.root.outline.playback.delay));
        }
        let mut outlines: Vec<Outline> = self.parts().map(|part| part.outline).collect();
        outlines[0].size = outlines.len() as u32;
        let mut tracks = self.parts().filter_map(|part| part.track.as_ref());
        let is_known = tracks.all(|track| !matches!(track.facts().aim, Aim::AtSpeed(_)));
        Some(Span(total_time(&outlines))).filter(|&length| is_known && length < Span::MAX)
    }
}

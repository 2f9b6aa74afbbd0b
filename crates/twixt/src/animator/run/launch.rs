//! Putting a new animation in the stores.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::Motion;
use crate::animator::agenda::Op;
use crate::animator::animations::{Flags, Node, TimerStyle};
use crate::animator::callback::{Hooks, When};
use crate::animator::history::MOST_NAMES;
use crate::animator::id::Name;
use crate::animator::owners::Owner;
use crate::animator::schedule::ClockId;
use crate::animator::storage::{Slot, clone_fields};
use crate::animator::timeline::{Cue, Outline, Role, Timeline, Traits};
use crate::animator::tracks::{Bound, Home, Rhythm, Stride, Target, Track};
use crate::animator::{AnimId, Animator, Clock, Data, Group};
use crate::time::Playback;

/// The options that only a whole animation has.
pub struct Settings<W: 'static> {
    pub clock: Option<Clock>,
    pub group: Option<Group>,
    pub keep: bool,
    pub transient: bool,
    pub owners: Vec<Owner<W>>,
    /// The names of its labels, by hash.
    pub labels: Vec<(u64, Name)>,
}

clone_fields!([W] Settings<W> { clock, group, keep, transient, owners, labels });

impl<W> Default for Settings<W> {
    #[cfg_attr(feature = "std", inline(always))]
    fn default() -> Self {
        Self { clock: None, group: None, keep: false, transient: false, owners: Vec::new(), labels: Vec::new() }
    }
}

impl<W> Settings<W> {
    /// Takes on those of a child.
    pub fn adopt(&mut self, mut child: Self) {
        (self.clock, self.group) = (self.clock.or(child.clock), self.group.or(child.group));
        (self.keep, self.transient) = (self.keep || child.keep, self.transient || child.transient);
        // The shorter list moves, as with nodes.
        if child.owners.len() > self.owners.len() {
            core::mem::swap(&mut self.owners, &mut child.owners);
        }
        self.owners.append(&mut child.owners);
        self.labels.extend(child.labels.into_iter().take(MOST_NAMES.saturating_sub(self.labels.len())));
    }
}

/// A node as it was written, with what it writes and calls.
pub struct Part<W: 'static> {
    pub outline: Outline,
    pub track: Option<Box<dyn Track<W>>>,
    pub hooks: Hooks<W>,
}

clone_fields!([W] Part<W> { outline, track, hooks });

impl<W> Part<W> {
    pub fn traits(&self) -> Traits {
        traits(&self.hooks, self.track.as_ref().is_some_and(|track| track.is_lasting()))
    }
}

/// A lasting change is like a callback at its end: leaving out a pass would be noticed.
#[cfg_attr(feature = "std", inline(always))]
fn traits<W>(hooks: &Hooks<W>, lasts: bool) -> Traits {
    let loops = hooks.has(When::Loop);
    let traits = Traits::NONE.with(Traits::HOOKS, lasts || !hooks.is_empty());
    traits.with(Traits::LOUD, lasts || loops).with(Traits::LAPS, loops)
}

impl<W> Animator<W> {
    /// Plays one track, whose type is known, with no box.
    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn play_track<T: Data, P: Target<W, T>, M: Motion<T> + Data>(
        &mut self,
        track: Bound<W, T, P, M>,
        playback: Playback,
        hooks: Hooks<W>,
        settings: Settings<W>,
    ) -> AnimId {
        let Some(clock) = self.schedule.find(settings.clock.unwrap_or_default()) else { return self.refuse() };
        let (root, cue) =
            (self.animations.add(self.animations.serial() + 1, clock), Cue::new(playback, traits(&hooks, M::LASTS)));
        let home = self.enrol(Node::root(root), &track, &cue, settings.clock.unwrap_or_default());
        let prefills = track.prefills();
        self.tracks.insert(root, track, home);
        self.seat_lone(root, &cue, clock, hooks);
        self.launch(root, settings, prefills)
    }

    /// Plays a tree, which is given as its root and then each descendant before its own.
    pub(in crate::animator) fn play_parts(
        &mut self,
        root: Part<W>,
        rest: Vec<Part<W>>,
        settings: Settings<W>,
        timer: Option<TimerStyle>,
    ) -> AnimId {
        let prefills = rest.iter().chain([&root]).filter_map(|part| part.track.as_ref()).any(|track| track.prefills());
        let clock = self.schedule.find(settings.clock.unwrap_or_default());
        let Some(root) = clock.and_then(|clock| self.seat(self.animations.serial() + 1, clock, root, rest)) else {
            return self.refuse();
        };
        timer.into_iter().for_each(|style| self.animations.set_timer(root, style));
        self.launch(root, settings, prefills)
    }

    #[cold]
    fn refuse(&mut self) -> AnimId {
        self.run.report.refused = self.run.report.refused.saturating_add(1);
        AnimId::default()
    }

    /// `None` if it is nested too deeply.
    pub(in crate::animator) fn seat(
        &mut self,
        serial: u64,
        clock: ClockId,
        first: Part<W>,
        rest: Vec<Part<W>>,
    ) -> Option<Slot> {
        if first.outline.role != Role::Timeline {
            let (root, cue) = (self.animations.add(serial, clock), Cue::new(first.outline.playback, first.traits()));
            self.install(Node::root(root), first.track, &cue, clock);
            self.seat_lone(root, &cue, clock, first.hooks);
            return Some(root);
        }
        let outlines: Vec<Outline> = core::iter::once(&first).chain(&rest).map(|part| part.outline).collect();
        let is_unmeasured = rest.iter().any(|part| part.track.as_ref().is_some_and(|track| track.is_unmeasured()));
        let (cue, mut timeline) =
            Timeline::new(&outlines, |node| rest.get(node.wrapping_sub(1)).unwrap_or(&first).traits(), is_unmeasured)?;
        let root = self.animations.add(serial, clock);
        self.add_hooks(Node::root(root), first.hooks);
        for (index, part) in (1..).zip(rest).filter(|(_, part)| part.track.is_some() || !part.hooks.is_empty()) {
            let node = self.animations.add_child(root, index);
            timeline.set_slot(index, node.slot);
            self.install(node, part.track, timeline.cue(index), clock);
            self.add_hooks(node, part.hooks);
        }
        self.seat_course(root, cue, Some(timeline), clock);
        Some(root)
    }

    #[cfg_attr(feature = "std", inline(always))]
    fn seat_lone(&mut self, root: Slot, cue: &Cue, clock: ClockId, hooks: Hooks<W>) {
        let is_plain = cue.start == 0 && !(hooks.has(When::Start) || hooks.has(When::Update) || cue.is(Traits::LAPS));
        if !Rhythm::of(cue).is_some_and(|rhythm| is_plain && self.seat_row(root, rhythm, cue.length, clock)) {
            self.seat_course(root, *cue, None, clock);
        }
        if !hooks.is_empty() {
            self.add_hooks(Node::root(root), hooks);
        }
    }

    /// False unless the animation's row can say all that a course would.
    #[inline]
    fn seat_row(&mut self, root: Slot, rhythm: Rhythm, length: i64, clock: ClockId) -> bool {
        let stride = Stride::new(rhythm, self.schedule.time(clock), length);
        self.animations.is(root, Flags::TRACK) && stride.is_some_and(|stride| self.tracks.set_stride(root, stride))
    }

    #[inline(never)]
    fn seat_course(&mut self, root: Slot, cue: Cue, timeline: Option<Timeline>, clock: ClockId) {
        self.animations.set_course(root, cue, timeline, clock, self.schedule.time(clock));
    }

    fn install(&mut self, node: Node, track: Option<Box<dyn Track<W>>>, cue: &Cue, clock: ClockId) {
        if let Some(track) = track {
            let home = self.enrol(node, &*track, cue, self.schedule.handle(clock));
            track.install(&mut self.tracks, node.slot, home);
        }
    }

    /// Tells the other stores of a track, and says where it goes among the tables.
    #[cfg_attr(feature = "std", inline(always))]
    fn enrol(&mut self, node: Node, track: &(impl Track<W> + ?Sized), cue: &Cue, clock: Clock) -> Home {
        self.animations.set(node.slot, Flags::TRACK, true);
        match track.property() {
            Some(property) => self.claims.insert(node.slot, property.identity(), property),
            None => self.animations.set(node.root, Flags::LISTENS, true),
        }
        if track.is_unmeasured() {
            self.animations.set(node.root, Flags::UNMEASURED, true);
        }
        Home { clock, rhythm: Rhythm::of(cue), is_child: node.index > 0, bends: false }
    }

    #[inline]
    fn add_hooks(&mut self, node: Node, hooks: Hooks<W>) {
        if hooks.has(When::Update) {
            self.animations.set(node.root, Flags::LISTENS, true);
        }
        self.callbacks.insert(node.slot, hooks);
    }

    #[cfg_attr(feature = "std", inline(always))]
    pub(in crate::animator) fn apply(&mut self, root: Slot, settings: Settings<W>) {
        self.animations.set(root, Flags::KEEP, settings.keep);
        self.animations.set(root, Flags::TRANSIENT, settings.transient);
        if let Some(Group(hash, name)) = settings.group {
            self.animations.join(root, hash);
            self.history.learn(hash, name);
        }
        settings.labels.into_iter().for_each(|(hash, name)| self.history.learn(hash, name));
        self.owners.insert(root, settings.owners);
    }

    #[inline]
    fn launch(&mut self, root: Slot, settings: Settings<W>, prefills: bool) -> AnimId {
        self.apply(root, settings);
        if prefills {
            self.issue(root, Op::Prefill);
        }
        let id = self.animations.id(root);
        if let Some(firing) = &self.run.firing {
            self.animations.need_work(root).chain = firing.chain;
            if firing.is_cut {
                self.run.chains.hold(firing.chain);
                self.issue(root, Op::Hold);
                return id;
            }
        }
        self.animations.set(root, Flags::STARTING, true);
        self.agenda.start(id);
        id
    }
}

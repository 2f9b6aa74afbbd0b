//! What an engine's plugin needs of the animator, and a game does not. It is public only through `__private`.

use alloc::vec::Vec;
use core::any::Any;

use crate::animator::agenda::{Command, Op};
use crate::animator::animations::{Flags, Node};
use crate::animator::schedule::Setting;
use crate::animator::storage::Slot;
use crate::time::Speed;
use crate::{Anim, AnimId, Animator, Clock, Lag, Report, Span};

/// How an update differs from a plain one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// What was played before this update and cannot find a target waits for the next, as that may be yet to spawn.
    pub is_patient: bool,
    /// The game has stood still, so timers on clocks that are not driven fire only once.
    pub is_stall: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Host {
    frame: Frame,
    /// The last serial from before this update, and how many ops patience has put off in it.
    last: u64,
    postponed: u32,
    /// This update only carries out what was asked for, and writes nothing else.
    pub is_brief: bool,
    /// It came from a version 1 save, in which a plugin's drive is the speed of `MAIN`.
    pub has_driven_speed: bool,
}

/// A clock beside `MAIN`, which [`with_frame_clock`] makes.
pub const FRAME_CLOCK: Clock = Clock::FRAME;

/// A new animator that has [`FRAME_CLOCK`].
pub fn with_frame_clock<W>() -> Animator<W> {
    let mut animator = Animator::new();
    animator.schedule.add_frame_clock();
    animator
}

/// Multiplies the speed that the game gives a clock, without the game seeing it.
pub fn drive<W>(animator: &mut Animator<W>, clock: Clock, factor: f32) {
    if let Some((id, drive)) = animator.schedule.find(clock).filter(|_| clock != Clock::ROOT).zip(Speed::new(factor)) {
        let setting = animator.schedule.setting(id);
        let is_stale = clock == Clock::MAIN && core::mem::take(&mut animator.run.host.has_driven_speed);
        animator
            .schedule
            .set(id, Setting { drive, speed: if is_stale { Speed::NORMAL } else { setting.speed }, ..setting });
    }
}

/// [`Animator::update`], with options.
pub fn update<W>(animator: &mut Animator<W>, world: &mut W, step: Span, frame: Frame) -> Report {
    animator.run.host =
        Host { frame, last: animator.animations.serial(), postponed: 0, is_brief: false, ..animator.run.host };
    let report = animator.update(world, step);
    animator.run.host.frame = Frame::default();
    Report { deferred: report.deferred.saturating_sub(animator.run.host.postponed), ..report }
}

/// Whether anything has been asked for since the last update.
pub fn has_requests<W>(animator: &Animator<W>) -> bool {
    animator.agenda.peek().is_some()
}

/// Carries out what has been asked for since the last update, and writes only the values of those animations.
pub fn catch_up<W>(animator: &mut Animator<W>, world: &mut W) -> Report {
    (animator.run.host.is_brief, animator.run.host.last) = (true, animator.animations.serial());
    let report = animator.update(world, Span::ZERO);
    animator.run.host.is_brief = false;
    report
}

/// Looks for the owners of every animation, even those that wait.
pub fn look_for_owners<W>(animator: &mut Animator<W>, world: &mut W) {
    animator.unshake(world);
    let mut ids: Vec<AnimId> = animator.owners.check().map(|root| animator.animations.id(root)).collect();
    ids.sort_unstable();
    for AnimId { slot, .. } in ids {
        if !animator.animations.is(slot, Flags::STARTING) && animator.is_orphan(world, slot) {
            animator.review(slot);
        }
    }
}

/// Whether it calls anything.
pub fn has_callbacks<W>(animation: &Anim<W>) -> bool {
    animation.parts().any(|part| !part.hooks.is_empty())
}

/// Gives `map` each id in a handle, as a `u64`; and each callback's data and script's answer, as what it is.
pub fn map_ids<W>(animator: &mut Animator<W>, map: &mut dyn FnMut(&mut dyn Any, bool)) {
    for AnimId { slot: root, .. } in animator.animations.ids().collect::<Vec<_>>() {
        for index in 0..animator.animations.node_count(root) {
            let node = animator.animations.node(root, index);
            animator.callbacks.data(node.slot).for_each(|data| map(data, false));
            if animator.animations.is(node.slot, Flags::TRACK) {
                animator.map_track(node, &mut |id| map(id, true));
            }
        }
        animator.owners.of_mut(root).iter_mut().for_each(|owner| owner.map_ids(&mut |id| map(id, true)));
        #[cfg(feature = "std")]
        animator
            .scripts
            .get_mut(root)
            .into_iter()
            .for_each(|story| story.map_answers(&mut |answer| map(answer, false)));
    }
}

impl<W> Animator<W> {
    fn map_track(&mut self, Node { root, slot, .. }: Node, map: &mut dyn FnMut(&mut u64)) {
        let mut has_changed = false;
        self.tracks.edit(slot, |track| {
            track.map_ids(&mut |id| {
                let old = *id;
                map(id);
                has_changed |= *id != old;
            });
        });
        if !self.tracks.shields(slot).is_empty() {
            self.tracks.shields_mut(slot).iter_mut().for_each(|shield| shield.piece.map_ids(map));
        }
        if has_changed {
            let (holds, coverer) = (self.claims.holds(slot), self.claims.coverer(slot));
            self.claims.remove(slot);
            self.tracks.look(slot, |track| track.property().map(|it| self.claims.insert(slot, it.identity(), it)));
            self.claims.set_holds(slot, holds);
            coverer.into_iter().for_each(|by| self.claims.cover(slot, self.animations.id(root).serial, by));
        }
    }

    /// Puts an op off until the next update, if this one is patient and the animation lacks something that it needs now.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn postpone(&mut self, world: &mut W, root: Slot, op: Op) -> bool {
        self.run.host.frame.is_patient && self.postpone_if_early(world, root, op)
    }

    #[inline(never)]
    fn postpone_if_early(&mut self, world: &mut W, root: Slot, op: Op) -> bool {
        let id = self.animations.id(root);
        self.run.busy = id;
        let head = self.view(root).head;
        let mut tracks = self.animations.nodes(root).filter(|node| self.claims.contains(node.slot));
        let mut is_missing = |node: Node| {
            self.tracks.look(node.slot, |track| {
                (track.prefills() || head.first_start(node.index) == 0) && !track.has_target(world)
            })
        };
        let is_early = id.serial <= self.run.host.last
            && (tracks.any(&mut is_missing) || !self.owners.of(root).iter().all(|owner| owner.has_target(world)));
        drop(tracks);
        if is_early {
            self.lead_astray(root);
            let time = self.time_of(root);
            let work = self.animations.need_work(root);
            (work.time, work.pending) = (time, work.pending + 1);
            self.agenda.issue_op(&mut work.backlog, id, op, true);
            self.run.host.postponed += 1;
        }
        is_early
    }

    /// What a long frame does to a timer now.
    #[cfg_attr(feature = "std", inline(always))]
    pub(super) fn lag(&self, root: Slot) -> Option<Lag> {
        let is_driven = || {
            self.schedule
                .lineage(self.clock_of(root))
                .any(|clock| matches!(self.schedule.handle(clock), Clock::MAIN | Clock::FRAME))
        };
        match self.animations.timer(root)?.lag {
            Lag::CatchUp if self.run.host.frame.is_stall && !is_driven() => Some(Lag::KeepPhase),
            lag => Some(lag),
        }
    }

    /// The middle of a brief update.
    #[cold]
    pub(super) fn serve_requests(&mut self, world: &mut W) {
        let mut ids = Vec::new();
        for command in self.agenda.commands() {
            match command {
                Command::Start(series) => ids.extend(series.ids()),
                _ => ids.extend(self.agenda.op_of(command).map(|op| op.0)),
            }
        }
        self.run_events(world);
        ids.extend(
            (self.run.host.last..self.animations.serial()).map(|last| AnimId { serial: last + 1, slot: Slot::NONE }),
        );
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            if let Some(root) = self.animations.find(id).filter(|_| self.agenda.is_open()) {
                self.run.busy = id;
                self.show_animation(world, root);
            }
        }
        self.run_events(world);
    }
}

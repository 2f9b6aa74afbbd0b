//! What a node of a timeline writes and calls.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::Status;
use crate::animator::hook::Hooks;
use crate::animator::reuse::clone_fields;
use crate::animator::slots::NONE;
use crate::animator::track::{Pose, Track};

/// A piece of a track's property that a newer track has taken. Writes to the whole leave it as it is.
pub struct Shield<W: 'static> {
    /// Reaches the newer track's property.
    pub piece: Box<dyn Track<W>>,
    /// The newer track's node, if it is in the same timeline. The shield then holds once that has begun, and
    /// while it is not covered.
    pub sibling: Option<u32>,
    /// The newer track is left out of saves, and so is this.
    pub transient: bool,
}

clone_fields!([W] Shield<W> { piece, sibling, transient });

pub struct Part<W: 'static> {
    pub track: Option<Box<dyn Track<W>>>,
    pub hooks: Hooks<W>,
    /// The slot that lists its property, if it has one.
    pub link: u32,
    /// Why it writes nothing more until a restart.
    pub quiet: Option<Status>,
    pub shields: Vec<Shield<W>>,
}

clone_fields!([W] Part<W> { track, hooks, link, quiet, shields });

impl<W> Part<W> {
    #[inline]
    pub const fn new(track: Option<Box<dyn Track<W>>>, hooks: Hooks<W>) -> Self {
        Self { track, hooks, link: NONE, quiet: None, shields: Vec::new() }
    }

    /// `holds` says whether a sibling's shield does. False if the target has gone.
    #[inline]
    pub fn show(&mut self, world: &mut W, pose: Pose, holds: impl Fn(u32) -> bool) -> bool {
        let Some(track) = &mut self.track else { return true };
        for shield in self.shields.iter_mut().filter(|shield| shield.sibling.is_none_or(&holds)) {
            shield.piece.stash(world);
        }
        let found = track.show(world, pose);
        self.shields.iter_mut().for_each(|shield| shield.piece.unstash(world));
        found
    }

    /// Shows a node that its timeline puts back. Siblings are put back in order, and so need no shield.
    pub fn put_back(&mut self, world: &mut W, pose: Pose) {
        if self.quiet.is_none() {
            self.show(world, pose, |_| false);
        }
    }
}

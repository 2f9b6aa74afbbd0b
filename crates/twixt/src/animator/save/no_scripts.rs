//! What the rest of `save` asks about scripts, in a build with no `std` and so with none.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::format::Ties;
use super::read::check;
use super::registry::Entry;
use super::{LoadError, Registry, Save, SaveError};
use crate::animator::storage::Slot;
use crate::{AnimId, Animator};

pub struct Names<W> {
    pub answers: Vec<Entry<()>>,
    world: PhantomData<fn(W)>,
}

pub type Answers = Vec<Box<()>>;

impl<W> Names<W> {
    pub const fn new() -> Self {
        Self { answers: Vec::new(), world: PhantomData }
    }
}

impl<W> Registry<W> {
    pub(super) const fn script_name(&self, _: &Animator<W>, _: Slot) -> Result<Option<&'static str>, SaveError> {
        Ok(None)
    }

    pub(super) const fn save_scripts(&self, _: &Animator<W>, _: &[AnimId], _: &mut Save) -> Result<(), SaveError> {
        Ok(())
    }

    pub(super) fn restore_scripts(&self, _: &mut Animator<W>, ties: &Ties, _: Answers) -> Result<(), LoadError> {
        check(ties.scripts.is_empty(), "it has a script, which needs twixt's `std` feature")
    }
}

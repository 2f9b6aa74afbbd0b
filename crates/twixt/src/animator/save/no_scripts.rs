//! What the rest of `save` asks about scripts, in a build with no `std` and so with none.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::error::Omissions;
use super::format::Script;
use super::read::check;
use super::registry::Entry;
use super::{LoadError, Registry, Save, SaveError};
use crate::animator::engine::Engine;
use crate::animator::stores::{Animation, Id};

pub struct Names {
    pub answers: Vec<Entry<()>>,
}

pub type Answers = Vec<Option<Box<()>>>;

impl Names {
    pub const fn new() -> Self {
        Self { answers: Vec::new() }
    }
}

impl<W> Registry<W> {
    pub(super) const fn script_name(&self, _: &Engine, _: Id<Animation>) -> Result<Option<&'static str>, SaveError> {
        Ok(None)
    }

    pub(super) const fn save_scripts(
        &self,
        _: &Engine,
        _: &[Option<Id<Animation>>],
        _: &mut Save,
    ) -> Result<(), SaveError> {
        Ok(())
    }

    pub(super) fn restore_scripts(
        &self,
        _: &mut Engine,
        scripts: &[Script],
        _: Answers,
        _: &Omissions,
    ) -> Result<(), LoadError> {
        check(scripts.is_empty(), "it has a script, which needs twixt's `std` feature")
    }
}

use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use super::format::VERSION;

/// Why an animator could not be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// An animation that is not `transient` uses something that the registry does not name. This says what.
    Unregistered(String),
    /// It is in the middle of an update: inside a callback, or with callbacks left due by a panic.
    MidUpdate,
    /// It holds more than a save can: 2,097,152 animations, children of one timeline, tracks or callbacks.
    TooLarge,
}

impl Display for SaveError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unregistered(what) => {
                write!(f, "cannot save {what}: add it to the `Registry`, or play its animation with `transient`")
            }
            Self::MidUpdate => f.write_str("an animator can only be saved between updates"),
            Self::TooLarge => f.write_str("a save holds at most 2,097,152 of each thing"),
        }
    }
}

impl core::error::Error for SaveError {}

/// Why a save could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// Its format has this version, which a later twixt wrote, or none did.
    Version(u32),
    /// It names something that the registry does not. This says what.
    Unregistered(String),
    /// It is cut short, too large, not a save, or does not make sense. This says why.
    Invalid(String),
}

impl Display for LoadError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => {
                write!(f, "the save has format version {version}, and this twixt reads 1 to {VERSION}")
            }
            Self::Unregistered(what) => write!(f, "the save uses {what}, which is not in the `Registry`"),
            Self::Invalid(why) => write!(f, "the save is not valid: {why}"),
        }
    }
}

impl core::error::Error for LoadError {}

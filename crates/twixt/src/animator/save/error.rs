use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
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
    /// It holds more than a save can: 2,097,152 animations, children of one timeline, tracks or callbacks, or
    /// 67,108,864 answers in one pass of a script.
    TooLarge,
    /// A shake, a punch or an additive yoyo that is not saved has its offset in the state, and the registry does not name
    /// its property, so a loaded game could not take that off. This names the property.
    Shaken(String),
}

impl Display for SaveError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unregistered(what) if what.contains("{{closure}}") => write!(
                f,
                "cannot save {what}, which is a closure: register a function in its place, or play its animation with \
                 `transient`. To give a callback data, use `Registry::callback_with` and a call such as `on_complete_with`"
            ),
            Self::Unregistered(what) => write!(
                f,
                "cannot save {what}: add it to the `Registry` with the method for its kind (`prop`, `owner`, `callback` \
                 and so on), or play its animation with `transient`"
            ),
            Self::MidUpdate => f.write_str("an animator can only be saved between updates"),
            Self::TooLarge => {
                f.write_str("a save holds at most 2,097,152 of each thing, and 67,108,864 answers of a script")
            }
            Self::Shaken(path) => write!(
                f,
                "cannot save while a transient animation has an offset in `{path}`: add that property to the `Registry`, \
                 or for a shake call `unshake` before saving"
            ),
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

/// Why things have been left out of a load, each cause once. `None` if nothing may be.
pub struct Omissions(pub Option<RefCell<Vec<LoadError>>>);

impl Omissions {
    const MOST: usize = 1000;

    /// `None` if it is an error, and has been noted.
    pub fn allow<T>(&self, result: Result<T, LoadError>) -> Result<Option<T>, LoadError> {
        let (Some(causes), Err(cause)) = (&self.0, &result) else { return result.map(Some) };
        let mut causes = causes.borrow_mut();
        if causes.len() < Self::MOST && !causes.contains(cause) {
            causes.push(cause.clone());
        }
        Ok(None)
    }
}

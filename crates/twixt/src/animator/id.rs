use alloc::string::String;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use super::slots::NONE;
use crate::property::{hash_text, mix};

/// Names an animation in the [`Animator`](crate::Animator) that played it.
///
/// An animator never gives out an id twice, short of a rollback. Once its animation has gone, controls on it do nothing and return false, and its status is
/// [`Gone`](crate::Status::Gone). The default id is such a one, so a field of this type needs no `Option`.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct AnimId {
    /// Counts up from 1 in the order of `play`.
    pub(super) serial: u64,
    /// Where to look first. It is not part of the identity, because loading a save moves animations.
    #[cfg_attr(feature = "serde", serde(skip, default = "nowhere"))]
    pub(super) slot: u32,
}

const fn nowhere() -> u32 {
    NONE
}

impl Default for AnimId {
    fn default() -> Self {
        Self { serial: 0, slot: nowhere() }
    }
}

impl PartialEq for AnimId {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for AnimId {}

impl PartialOrd for AnimId {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// The order in which they were played.
impl Ord for AnimId {
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.serial.cmp(&other.serial)
    }
}

impl Hash for AnimId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl Debug for AnimId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.serial)
    }
}

/// A tag for stopping several animations at once. A string or a number converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Group(pub(super) u64);

impl From<&str> for Group {
    fn from(name: &str) -> Self {
        Self(hash_text(name.as_bytes()))
    }
}

impl From<&String> for Group {
    fn from(name: &String) -> Self {
        name.as_str().into()
    }
}

macro_rules! numbered {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Group {
            fn from(number: $integer) -> Self {
                Self(mix(!(number as u64)))
            }
        }
    )*};
}

numbered!(i32, u32, u64, usize);

//! The names that a game holds: ids, groups and clocks.

use alloc::string::String;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use crate::property::{hash_text, mix};

/// Names an animation in the [`Animator`](crate::Animator) that played it.
///
/// An animator never gives out an id twice, short of a rollback. Once its animation has gone, controls on it do nothing
/// and return false, and its status is [`Gone`](crate::Status::Gone). The default id is such a one, so a field of this
/// type needs no `Option`.
///
/// Ids sort in the order that they were played.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct AnimId(pub(crate) u64);

impl AnimId {
    /// Its hash in the engine's index.
    #[inline]
    pub(super) const fn spread(self) -> u64 {
        mix(self.0)
    }
}

impl Debug for AnimId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The start of a group's or a label's name, to be shown. It is no part of their identity, so all are equal.
#[derive(Clone, Copy, Default)]
pub struct Name([u8; 24]);

impl Name {
    #[inline]
    pub fn new(name: &str) -> Self {
        let (mut bytes, length) = ([0; 24], name.floor_char_boundary(24));
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        Self(bytes)
    }

    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0[0] == 0
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl PartialEq for Name {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The name of a group, a tag or a queue. A string or a number converts to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Group(
    #[cfg_attr(feature = "serde", serde(with = "crate::text_serde::as_hash"))] pub(super) u64,
    #[cfg_attr(feature = "serde", serde(skip))] pub(super) Name,
);

impl Debug for Group {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Group").field(&self.0).finish()
    }
}

impl From<&str> for Group {
    fn from(name: &str) -> Self {
        Self(hash_text(name.as_bytes()), Name::new(name))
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
                Self(mix(!(number as u64)), Name::default())
            }
        }
    )*};
}

numbered!(i32, u32, u64, usize);

/// A flow of time that animations run on, which can be paused and sped up.
///
/// Get one from [`new_clock`](crate::Animator::new_clock). Like an id, one that was removed does nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clock(pub(crate) u32, pub(crate) u32);

impl Clock {
    /// The time given to `update`. It cannot be paused, sped up or removed.
    pub const ROOT: Self = Self(0, 0);
    /// The clock that animations run on unless told otherwise. It cannot be removed.
    pub const MAIN: Self = Self(1, 0);

    /// A plugin's clock for looks. No game's own clock comes to this generation.
    pub(crate) const FRAME: Self = Self(2, 1 << 31);
    pub(super) const DEAD: Self = Self(u32::MAX, 0);
}

/// [`Clock::MAIN`].
impl Default for Clock {
    fn default() -> Self {
        Self::MAIN
    }
}

impl Debug for Clock {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ROOT => f.write_str("ROOT"),
            Self::MAIN => f.write_str("MAIN"),
            Self::FRAME => f.write_str("FRAME"),
            Self(index, generation) => write!(f, "Clock({index}v{generation})"),
        }
    }
}

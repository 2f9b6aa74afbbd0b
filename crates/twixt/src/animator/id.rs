use alloc::string::String;
use core::fmt::{self, Debug, Formatter};
use core::hash::{Hash, Hasher};

use super::storage::Slot;
use crate::property::{hash_text, mix};

/// Names an animation in the [`Animator`](crate::Animator) that played it.
///
/// An animator never gives out an id twice, short of a rollback. Once its animation has gone, controls on it do nothing
/// and return false, and its status is [`Gone`](crate::Status::Gone). The default id is such a one, so a field of this
/// type needs no `Option`.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct AnimId {
    /// Counts up from 1 in the order of `play`.
    pub(super) serial: u64,
    /// Where to look first. It is not part of the identity, because loading and packing move animations.
    #[cfg_attr(feature = "serde", serde(skip, default = "nowhere"))]
    pub(super) slot: Slot,
}

const fn nowhere() -> Slot {
    Slot::NONE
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

/// Ids with serials in a row and evenly spaced slots, as animations that are played together have.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    serial: u64,
    slot: u32,
    count: u16,
    stride: i16,
}

impl Series {
    #[inline]
    pub const fn of(id: AnimId) -> Self {
        Self { serial: id.serial, slot: id.slot.0, count: 1, stride: 0 }
    }

    #[inline]
    pub const fn first(&self) -> AnimId {
        AnimId { serial: self.serial, slot: Slot(self.slot) }
    }

    /// Adds an id, unless it does not come next.
    #[inline]
    pub fn extend(&mut self, id: AnimId) -> bool {
        let stride = if self.count == 1 { id.slot.0.wrapping_sub(self.slot) as i16 } else { self.stride };
        let next = Self { stride, ..*self }.nth(self.count);
        let fits = self.count < u16::MAX && (next.serial, next.slot) == (id.serial, id.slot);
        if fits {
            (self.count, self.stride) = (self.count + 1, stride);
        }
        fits
    }

    /// All but the first.
    #[inline]
    pub fn rest(&self) -> Option<Self> {
        let AnimId { serial, slot } = self.nth(1);
        (self.count > 1).then_some(Self { serial, slot: slot.0, count: self.count - 1, ..*self })
    }

    pub fn get(&self, serial: u64) -> Option<AnimId> {
        u16::try_from(serial.checked_sub(self.serial)?).ok().filter(|&n| n < self.count).map(|n| self.nth(n))
    }

    pub fn ids(self) -> impl Iterator<Item = AnimId> {
        (0..self.count).map(move |n| self.nth(n))
    }

    #[inline]
    fn nth(&self, n: u16) -> AnimId {
        let slot = Slot(self.slot.wrapping_add_signed(i32::from(n) * i32::from(self.stride)));
        AnimId { serial: self.serial + u64::from(n), slot }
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

/// A tag for stopping several animations at once. A string or a number converts to it.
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

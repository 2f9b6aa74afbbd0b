//! When two properties are the same, or one is a part of the other.
//!
//! A *composed* property starts from another, its *outer* one. Its path and its keys are the outer one's and then its
//! own, so nothing here can tell it from the flat property that says the same.

use core::any::Any;
use core::fmt::{self, Display, Formatter};
use core::hash::Hash;
use core::iter::successors;

use super::identity::{EMPTY, absorb};
use super::{Identity, Key, Words, mix};

/// A key whose type is not known.
pub trait AnyKey: Any {
    /// `None` for a key of another type.
    fn equals(&self, other: &dyn AnyKey) -> Option<bool>;

    fn feed(&self, words: &mut Words);

    /// Does nothing for a key of another type.
    fn assign(&mut self, other: &dyn AnyKey);
}

impl<K: Key> AnyKey for K {
    fn equals(&self, other: &dyn AnyKey) -> Option<bool> {
        (other as &dyn Any).downcast_ref().map(|other| self == other)
    }

    fn feed(&self, words: &mut Words) {
        Hash::hash(self, words);
    }

    fn assign(&mut self, other: &dyn AnyKey) {
        *self = (other as &dyn Any).downcast_ref().copied().unwrap_or(*self);
    }
}

/// The key of a path that has several steps with keys.
pub trait StepKeys {
    fn get(&self, step: usize) -> Option<&dyn AnyKey>;

    fn get_mut(&mut self, step: usize) -> Option<&mut dyn AnyKey>;
}

macro_rules! tuples {
    () => {};
    ($First:ident $first:ident $($Rest:ident $rest:ident)*) => {
        impl<$First: Key, $($Rest: Key),*> StepKeys for ($First, $($Rest),*) {
            fn get(&self, step: usize) -> Option<&dyn AnyKey> {
                let ($first, $($rest),*) = self;
                [$first as &dyn AnyKey, $($rest),*].get(step).copied()
            }

            fn get_mut(&mut self, step: usize) -> Option<&mut dyn AnyKey> {
                let ($first, $($rest),*) = self;
                [$first as &mut dyn AnyKey, $($rest),*].into_iter().nth(step)
            }
        }

        tuples!($($Rest $rest)*);
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);

/// What another property is to this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Whole,
    Same,
    Part,
}

/// A property whose types are not known.
pub trait Named {
    fn identity(&self) -> Identity;

    fn outer(&self) -> Option<&dyn Named>;

    /// Its path from its outer property on.
    fn own_path(&self) -> &'static str;

    /// Its key as it was made, with the outer property in it.
    fn key(&self) -> &dyn AnyKey;

    /// The key of one of its own steps that have any.
    fn own_key(&self, step: usize) -> Option<&dyn AnyKey>;
}

/// Whether a step that starts with this byte is written with no dot.
const fn is_undotted(byte: u8) -> bool {
    matches!(byte, b'[' | b'?' | b'{')
}

impl dyn Named + '_ {
    /// The properties that it is composed of, outermost first.
    fn layers(&self) -> impl Iterator<Item = &dyn Named> {
        let outwards = move || successors(Some(self), |layer| layer.outer());
        (0..outwards().count()).rev().filter_map(move |depth| outwards().nth(depth))
    }

    /// Its path, in pieces.
    fn pieces(&self) -> impl Iterator<Item = &'static str> {
        let paths = self.layers().map(Named::own_path).filter(|path| !path.is_empty()).enumerate();
        paths.flat_map(|(at, path)| [if at == 0 || is_undotted(path.as_bytes()[0]) { "" } else { "." }, path])
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        self.pieces().flat_map(str::bytes)
    }

    pub fn path(&self) -> impl Display {
        fmt::from_fn(|f| self.pieces().try_for_each(|piece| f.write_str(piece)))
    }

    /// The keys of its steps.
    pub fn keys(&self) -> impl Iterator<Item = &dyn AnyKey> {
        self.layers().flat_map(|layer| (0..).map_while(|step| layer.own_key(step)))
    }

    pub fn words(&self, limit: u32) -> Words {
        let mut words = Words::new(limit);
        match self.outer() {
            None => self.key().feed(&mut words),
            Some(_) => self.keys().for_each(|key| key.feed(&mut words)),
        }
        words
    }

    pub(super) fn composed_identity(&self) -> Identity {
        Identity::new(mix(self.bytes().fold(EMPTY, absorb)), &self.words(u32::MAX))
    }

    pub fn has_keyed_step(&self) -> bool {
        self.layers().any(|layer| layer.own_path().contains('['))
    }

    /// The families that this one lies inside, and for each whether the rest of the path has a step with a key.
    pub fn wholes(&self) -> impl Iterator<Item = (u64, bool)> {
        let (mut keyed_steps, mut hash) = (self.bytes().filter(|&byte| byte == b'[').count(), EMPTY);
        self.bytes().enumerate().filter_map(move |(at, byte)| {
            let whole = (mix(hash), keyed_steps > 0);
            (hash, keyed_steps) = (absorb(hash, byte), keyed_steps - usize::from(byte == b'['));
            (at == 0 || byte == b'.' || is_undotted(byte)).then_some(whole)
        })
    }

    /// What `other` is to this, if they overlap.
    pub fn kinship(&self, other: &dyn Named) -> Option<Kinship> {
        let (ours, theirs) = (self.identity().family, other.identity().family);
        let inside = |part: &dyn Named, whole: u64| part.wholes().find(|found| found.0 == whole).map(|found| found.1);
        if ours == theirs {
            self.has_same_keys(other).then_some(Kinship::Same)
        } else if let Some(is_keyed) = inside(self, theirs) {
            (self.has_same_keys(other) || is_keyed && self.has_keys_of(other)).then_some(Kinship::Whole)
        } else {
            let is_keyed = inside(other, ours)?;
            (self.has_same_keys(other) || is_keyed && other.has_keys_of(self)).then_some(Kinship::Part)
        }
    }

    pub(super) fn has_same_keys(&self, other: &dyn Named) -> bool {
        if self.outer().is_none() && other.outer().is_none() {
            return self.key().equals(other.key()) == Some(true);
        }
        self.keys().count() == other.keys().count()
            && self.keys().zip(other.keys()).all(|(ours, theirs)| ours.equals(theirs) == Some(true))
    }

    /// Whether its key is that of `whole` and then more. A constructor's key has no steps, so only its words can say.
    fn has_keys_of(&self, whole: &dyn Named) -> bool {
        let words = whole.words(u32::MAX);
        self.identity().words > words.count
            && self.words(words.count).hash == words.hash
            && self.keys().zip(whole.keys()).all(|(ours, theirs)| ours.equals(theirs) != Some(false))
    }
}

fn small_number(key: &dyn AnyKey) -> Option<u32> {
    let mut words = Words::new(2);
    key.feed(&mut words);
    words.hash.try_into().ok().filter(|_| words.count == 1)
}

/// The path, and the keys if they are small numbers.
impl Display for dyn Named + '_ {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let dot = if self.bytes().next().is_some_and(is_undotted) { "" } else { "." };
        write!(f, "{dot}{}", self.path())?;
        match self.words(u32::MAX) {
            Words { count: 0, .. } => Ok(()),
            Words { count: 1, hash, .. } if hash >> 32 == 0 => write!(f, " (key {hash})"),
            _ if self.keys().all(|key| small_number(key).is_some()) => {
                let mut keys = self.keys().filter_map(small_number).enumerate();
                keys.try_for_each(|(at, key)| write!(f, "{}{key}", if at == 0 { " (keys " } else { ", " }))?;
                f.write_str(")")
            }
            Words { hash, .. } => write!(f, " (key #{:04x})", mix(hash) & 0xffff),
        }
    }
}

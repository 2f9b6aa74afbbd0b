//! When two properties are the same, or one is a part of the other.
//!
//! A *composed* property starts from another, its *outer* one. Its path and its keys are the outer one's and then its
//! own, so nothing here can tell it from the flat property that says the same.

use core::any::Any;
use core::fmt::{self, Display, Formatter};
use core::hash::Hash;

use super::identity::{EMPTY, absorb, print};
use super::{Key, Words, mix};

/// A key whose type is not known.
pub trait AnyKey: Any {
    fn equals(&self, other: &dyn AnyKey) -> bool;

    fn feed(&self, words: &mut Words);

    /// Does nothing for a key of another type.
    fn assign(&mut self, other: &dyn AnyKey);

    #[cfg(feature = "host")]
    fn held(&mut self) -> super::Held<'_>;
}

impl<K: Key> AnyKey for K {
    fn equals(&self, other: &dyn AnyKey) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn feed(&self, words: &mut Words) {
        Hash::hash(self, words);
    }

    fn assign(&mut self, other: &dyn AnyKey) {
        *self = (other as &dyn Any).downcast_ref().copied().unwrap_or(*self);
    }

    #[cfg(feature = "host")]
    fn held(&mut self) -> super::Held<'_> {
        super::Held::new(self)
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

/// A property whose types are not known.
pub trait Named {
    /// Equal for properties that are the same.
    fn print(&self) -> u32;

    fn outer(&self) -> Option<&dyn Named>;

    /// [`Handle::describe`](super::Handle::describe), of the handle that it starts from.
    #[cfg(feature = "host")]
    fn describe(&self, path: &dyn Display, f: &mut Formatter<'_>) -> Option<fmt::Result>;

    /// Its path from its outer property on.
    fn own_path(&self) -> &'static str;

    /// Its key as it was made, with the outer property in it.
    fn key(&self) -> &dyn AnyKey;

    /// The key of one of its own steps that have any.
    fn own_key(&self, step: usize) -> Option<&dyn AnyKey>;
}

/// The start of a path, which names a whole that the property is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prefix {
    /// A hash of its text, before the last mix.
    text: u64,
    /// How many of the property's keys are in it.
    keys: usize,
}

impl Prefix {
    /// The hash of its path. Saved scripts hold these.
    pub const fn family(self) -> u64 {
        mix(self.text)
    }
}

/// Whether a step that starts with this byte is written with no dot.
const fn is_undotted(byte: u8) -> bool {
    matches!(byte, b'[' | b'?' | b'{')
}

impl dyn Named + '_ {
    /// Visits the prefix before each step, from the empty one on, and returns the whole path.
    ///
    /// Each `[` takes a key. A key that none takes, as a handle is, makes a step of its own at the start.
    pub fn walk(&self, visit: &mut dyn FnMut(Prefix)) -> Prefix {
        let mut at = self.outer().map_or(Prefix { text: EMPTY, keys: 0 }, |outer| outer.walk(visit));
        let (path, mut keys, mut is_in_brackets) = (self.own_path().as_bytes(), self.own_keys(), false);
        if keys > path.iter().filter(|&&byte| byte == b'[').count() {
            visit(at);
            (at.keys, keys) = (at.keys + 1, keys - 1);
        }
        for (index, &byte) in path.iter().enumerate() {
            if index == 0 || !is_in_brackets && (byte == b'.' || is_undotted(byte)) {
                visit(at);
            }
            if index == 0 && at.text != EMPTY && !is_undotted(byte) {
                at.text = absorb(at.text, b'.');
            }
            if byte == b'[' && keys > 0 {
                (at.keys, keys) = (at.keys + 1, keys - 1);
            }
            (at.text, is_in_brackets) = (absorb(at.text, byte), byte == b'[' || is_in_brackets && byte != b']');
        }
        at
    }

    pub fn whole_path(&self) -> Prefix {
        self.walk(&mut |_| {})
    }

    fn own_keys(&self) -> usize {
        (0..).take_while(|&step| self.own_key(step).is_some()).count()
    }

    fn key_count(&self) -> usize {
        self.outer().map_or(0, <dyn Named>::key_count) + self.own_keys()
    }

    /// One of the keys of its steps, the outer property's first.
    pub fn nth_key(&self, index: usize) -> Option<&dyn AnyKey> {
        match self.outer() {
            Some(outer) => outer.nth_key(index).or_else(|| self.own_key(index - outer.key_count())),
            None => self.own_key(index),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &dyn AnyKey> {
        (0..).map_while(|index| self.nth_key(index))
    }

    /// The hash of its first `count` keys.
    pub fn words(&self, count: usize) -> Words {
        let mut words = Words::default();
        self.keys().take(count).for_each(|key| key.feed(&mut words));
        words
    }

    /// The print of the whole that one of its prefixes names.
    pub fn print_of(&self, prefix: Prefix) -> u32 {
        print(prefix.family(), &self.words(prefix.keys))
    }

    /// Whether `prefix` is one of its own or all of it, with the keys that `other` has there. Then, after how many steps.
    pub fn depth_of(&self, prefix: Prefix, other: &dyn Named) -> Option<usize> {
        let (mut depth, mut found) = (0, None);
        let mut visit = |own: Prefix| {
            found = found.or((own == prefix).then_some(depth));
            depth += 1;
        };
        let path = self.walk(&mut visit);
        visit(path);
        found.filter(|_| self.keys().zip(other.keys()).take(prefix.keys).all(|(ours, theirs)| ours.equals(theirs)))
    }

    /// Whether it is `other`, or a part of it.
    pub fn is_in(&self, other: &dyn Named) -> bool {
        self.depth_of(other.whole_path(), other).is_some()
    }

    pub fn is(&self, other: &dyn Named) -> bool {
        self.whole_path() == other.whole_path() && self.is_in(other)
    }

    /// Whether a step of its path starts with `text`.
    pub fn has_step(&self, text: &[u8]) -> bool {
        self.own_path().as_bytes().windows(text.len()).any(|bytes| bytes == text)
            || self.outer().is_some_and(|outer| outer.has_step(text))
    }

    /// Writes its path, and says whether that is empty.
    fn write_path(&self, f: &mut Formatter<'_>) -> Result<bool, fmt::Error> {
        let (is_empty, path) = (self.outer().map_or(Ok(true), |outer| outer.write_path(f))?, self.own_path());
        let dot = if path.bytes().next().is_none_or(is_undotted) { "" } else { "." };
        write!(f, "{dot}{path}").map(|()| is_empty && path.is_empty())
    }

    /// From the key at `first` on.
    fn write_keys(&self, first: usize, f: &mut Formatter<'_>) -> fmt::Result {
        let (keys, mut words) = (|| self.keys().skip(first), Words::default());
        keys().for_each(|key| key.feed(&mut words));
        match words {
            Words { count: 0, .. } => Ok(()),
            Words { count: 1, hash, .. } if hash >> 32 == 0 => write!(f, " (key {hash})"),
            _ if keys().all(|key| small_number(key).is_some()) => {
                let mut keys = keys().filter_map(small_number).enumerate();
                keys.try_for_each(|(at, key)| write!(f, "{}{key}", if at == 0 { " (keys " } else { ", " }))?;
                f.write_str(")")
            }
            Words { hash, .. } => write!(f, " (key #{:04x})", mix(hash) & 0xffff),
        }
    }
}

fn small_number(key: &dyn AnyKey) -> Option<u32> {
    let mut words = Words::default();
    key.feed(&mut words);
    words.hash.try_into().ok().filter(|_| words.count == 1)
}

/// The path, and the keys if they are small numbers.
impl Display for dyn Named + '_ {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "host")]
        if let Some(written) = self.describe(&fmt::from_fn(|f| self.write_path(f).map(drop)), f) {
            return written.and_then(|()| self.write_keys(1, f));
        }
        if self.write_path(f)? {
            f.write_str(".")?;
        }
        self.write_keys(0, f)
    }
}

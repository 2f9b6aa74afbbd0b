//! When two properties are the same, or one is a part of the other.
//!
//! A property is compared by a 64-bit print of its path, key type and key. Prints of one path add the key's last word
//! unmixed, so that neighbouring indexes stay neighbours in a hash table.

use core::any::TypeId;
use core::fmt::{self, Display, Formatter};
use core::hash::{Hash, Hasher};

/// A path with no type name, key text or leading dot, such as `enemies[].flash`.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    text: &'static str,
    hash: u64,
}

impl Path {
    /// Drops a leading dot.
    pub const fn new(text: &'static str) -> Self {
        let text = if let [b'.', ..] = text.as_bytes() { text.split_at(1).1 } else { text };
        Self { text, hash: hash_text(text.as_bytes()) }
    }
}

/// Saved groups and labels hold these hashes, so they can never change.
pub const fn hash_text(bytes: &[u8]) -> u64 {
    let (mut hash, mut i) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while i < bytes.len() {
        hash = (hash ^ bytes[i] as u64).wrapping_mul(0x100_0000_01b3);
        i += 1;
    }
    mix(hash)
}

/// Scatters bits, one to one.
#[inline(always)]
pub const fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits ^ bits >> 29
}

const SALT: u64 = 0x2545_f491_4f6c_dd1d;

/// Hashes the first `limit` things that a key writes. A tuple of keys starts with the same words as its first keys.
#[derive(Debug)]
pub struct Words {
    pub hash: u64,
    pub count: u32,
    limit: u32,
}

impl Words {
    #[inline(always)]
    pub fn of(key: impl Hash, limit: u32) -> Self {
        let mut words = Self { hash: 0, count: 0, limit };
        key.hash(&mut words);
        words
    }
}

macro_rules! one_word {
    ($($method:ident $integer:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, word: $integer) {
            self.write_u64(word as u64);
        }
    )*};
}

impl Hasher for Words {
    fn finish(&self) -> u64 {
        self.hash
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(hash_text(bytes));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        if self.count < self.limit {
            // `mix` leaves zero as it is, which would make `[0, n]` equal `[n]`: two variants of one enum.
            self.hash = if self.count == 0 { word } else { mix(self.hash ^ SALT).wrapping_add(word) };
            self.count += 1;
        }
    }

    one_word!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize);
}

#[inline(always)]
pub fn type_print<T: 'static>() -> u64 {
    Words::of(TypeId::of::<T>(), u32::MAX).hash
}

/// A property without its types.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub path: &'static str,
    pub key_type: u64,
    /// How many words the key hashes. Within a family it can differ, as an enum's variants do.
    pub words: u32,
    /// Shared by the properties that differ only in their key's value.
    pub family: u64,
    pub print: u64,
}

impl Identity {
    #[inline(always)]
    pub fn new<K: Hash + 'static>(path: Path, key: K) -> Self {
        let (key, key_type) = (Words::of(key, u32::MAX), type_print::<K>());
        let family = path.hash ^ key_type;
        Self { path: path.text, key_type, words: key.count, family, print: family.wrapping_add(key.hash) }
    }

    /// Whether this family's properties lie inside those of `whole`, and if so whether they take further keys.
    pub fn inside(&self, whole: &Self) -> Option<bool> {
        let rest = self.path.strip_prefix(whole.path).filter(|rest| !rest.is_empty())?;
        let same_keys = self.key_type == whole.key_type;
        ((whole.path.is_empty() || rest.starts_with(['.', '[', '?'])) && (same_keys || rest.contains('[')))
            .then_some(!same_keys)
    }
}

/// The path, and the key if it is one small number.
impl Display for Identity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let dot = if self.path.starts_with(['[', '?']) { "" } else { "." };
        match (self.words, self.print.wrapping_sub(self.family)) {
            (0, _) => write!(f, "{dot}{}", self.path),
            (1, key) if key >> 32 == 0 => write!(f, "{dot}{} (key {key})", self.path),
            (_, key) => write!(f, "{dot}{} (key #{:04x})", self.path, mix(key) & 0xffff),
        }
    }
}

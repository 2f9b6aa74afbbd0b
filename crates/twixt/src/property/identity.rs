//! Hashes of paths and keys, for finding the properties that may overlap one.
//!
//! A *print* is the hash of a path plus that of a key. The key's last word is added unmixed, so that neighbouring
//! indexes stay neighbours in a hash table.

use core::any::TypeId;
use core::hash::{Hash, Hasher};

/// A path with no type name, key text or leading dot, such as `enemies[].flash` or `screen{Menu}.0`.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub(super) text: &'static str,
    pub(super) hash: u64,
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
    let (mut hash, mut i) = (EMPTY, 0);
    while i < bytes.len() {
        hash = absorb(hash, bytes[i]);
        i += 1;
    }
    mix(hash)
}

pub const EMPTY: u64 = 0xcbf2_9ce4_8422_2325;

pub const fn absorb(hash: u64, byte: u8) -> u64 {
    (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3)
}

/// Scatters bits, one to one.
#[inline(always)]
pub const fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits ^ bits >> 29
}

/// The inverse of `mix`.
pub const fn unmix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 29 ^ bits >> 58).wrapping_mul(0xf1de_83e1_9937_733d);
    bits ^ bits >> 32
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
    pub const fn new(limit: u32) -> Self {
        Self { hash: 0, count: 0, limit }
    }

    #[inline(always)]
    pub fn of(key: impl Hash, limit: u32) -> Self {
        let mut words = Self::new(limit);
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
pub fn type_print<T: ?Sized + 'static>() -> u64 {
    Words::of(TypeId::of::<T>(), u32::MAX).hash
}

/// A property without its types.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// How many words the key hashes. Within a family it can differ, as an enum's variants do.
    pub words: u32,
    /// The hash of its path. A *family* is the properties that differ only in their keys.
    pub family: u64,
    pub print: u64,
}

impl Identity {
    #[inline(always)]
    pub const fn new(family: u64, key: &Words) -> Self {
        Self { words: key.count, family, print: family.wrapping_add(key.hash) }
    }
}

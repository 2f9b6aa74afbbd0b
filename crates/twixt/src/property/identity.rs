//! Hashes of paths and keys.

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
#[inline]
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

/// Hashes what keys write. A tuple gives the same as its parts in turn, and a lone number gives itself.
#[derive(Debug, Default)]
pub struct Words {
    pub hash: u64,
    pub count: u32,
    last: u64,
}

impl Words {
    #[inline]
    pub fn of(key: impl Hash) -> Self {
        let mut words = Self::default();
        key.hash(&mut words);
        words
    }

    /// The last word that `key` writes. For a pointer to a trait object, that is the address of its methods.
    #[inline]
    pub fn last(key: impl Hash) -> u64 {
        Self::of(key).last
    }
}

macro_rules! one_word {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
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

    #[inline]
    fn write_u64(&mut self, word: u64) {
        // `mix` leaves zero as it is, which would make `[0, n]` equal `[n]`: two variants of one enum.
        self.hash = if self.count == 0 { word } else { mix(self.hash ^ SALT).wrapping_add(word) };
        (self.count, self.last) = (self.count.saturating_add(1), word);
    }

    one_word!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize);
}

pub fn type_print<T: ?Sized + 'static>() -> u64 {
    Words::of(TypeId::of::<T>()).hash
}

/// The hash of a property, from those of its path and its keys.
#[inline]
pub const fn print(path: u64, keys: &Words) -> u32 {
    mix(path.wrapping_add(keys.hash)) as u32
}

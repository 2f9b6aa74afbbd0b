//! What files hold as text: spans and easings as they print and parse, and hashes.

use core::fmt::{self, Display, Formatter};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Easing, Span};

struct Text<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: Display>> de::Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(|cause| E::custom(format_args!("cannot read \"{text:.40}\": {cause}")))
    }
}

/// Text such as `"250ms"` in readable formats, and flicks in binary ones.
impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{self:?}"))
        } else {
            serializer.serialize_i64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(Text("a time with a unit, such as \"250ms\"", PhantomData))
        } else {
            i64::deserialize(deserializer).map(Span)
        }
    }
}

/// Text such as `"easeOutBack"`. [`Easing::Custom`] has no text, and is an error.
impl Serialize for Easing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Custom(_) => Err(ser::Error::custom("a custom easing can only be saved through a `Registry`")),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Easing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_string(Text("an easing, such as \"easeOutBack\"", PhantomData))
    }
}

/// Stores a [`Span`] as a bare number of flicks, for `#[serde(with = "twixt::as_flicks")]`.
///
/// A `Span` needs this in a binary format under `#[serde(tag)]` or `#[serde(flatten)]`. There serde passes every format
/// off as text, where a time with no unit is refused. It reads what such a `Span` wrote without it.
pub mod as_flicks {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Span;

    /// Writes it.
    pub fn serialize<S: Serializer>(span: &Span, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(span.0)
    }

    /// Reads it.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Span, D::Error> {
        i64::deserialize(deserializer).map(Span)
    }
}

/// The hash of a name. In text it is written in quotes, because JavaScript rounds a large number and TOML refuses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hash(pub u64);

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(&self.0) } else { serializer.serialize_u64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;

        impl de::Visitor<'_> for Digits {
            type Value = u64;

            fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.write_str("the hash of a group's or a label's name")
            }

            fn visit_u64<E: de::Error>(self, hash: u64) -> Result<u64, E> {
                Ok(hash)
            }

            fn visit_i64<E: de::Error>(self, hash: i64) -> Result<u64, E> {
                hash.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(hash), &self))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
                Text("", PhantomData).visit_str(text)
            }
        }

        let hash = if deserializer.is_human_readable() {
            deserializer.deserialize_any(Digits)
        } else {
            u64::deserialize(deserializer)
        };
        hash.map(Self)
    }
}

impl From<u64> for Hash {
    fn from(hash: u64) -> Self {
        Self(hash)
    }
}

impl From<Hash> for u64 {
    fn from(hash: Hash) -> Self {
        hash.0
    }
}

/// For `#[serde(with)]` on a `u64` that is a [`Hash`].
pub(crate) mod as_hash {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        super::Hash(*hash).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        super::Hash::deserialize(deserializer).map(u64::from)
    }
}

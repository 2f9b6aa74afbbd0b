//! A clip as it was read, before its names have a meaning.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{self, Debug, Display, Formatter};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

const MAX_VALUES: usize = 1_000_000;
const MAX_DEPTH: usize = 64;
const MAX_TEXT: usize = 65_536;

#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Bool(bool),
    /// Also a float that is whole, so that `1` and `1.0` are one value.
    Int(i64),
    /// Above every `Int`.
    Large(u64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    /// Sorted, with no key twice.
    Map(#[serde(serialize_with = "as_map")] Vec<(String, Value)>),
}

fn as_map<S: serde::Serializer>(entries: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// As in JSON.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Large(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => f.debug_list().entries(items).finish(),
            Self::Map(entries) => f.debug_map().entries(entries.iter().map(|(key, value)| (key, value))).finish(),
        }
    }
}

impl Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Within { count: &Cell::new(0), depth: 0 }.deserialize(deserializer)
    }
}

/// Reads a value, within the limits.
#[derive(Clone, Copy)]
struct Within<'a> {
    count: &'a Cell<usize>,
    depth: usize,
}

impl Within<'_> {
    const fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Within<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.count.replace(self.count.get() + 1) >= MAX_VALUES {
            Err(de::Error::custom("a clip has at most 1,000,000 values"))
        } else if self.depth > MAX_DEPTH {
            Err(de::Error::custom("a clip is nested at most 64 deep"))
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Within<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a clip")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        self.deeper().deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        self.deeper().deserialize(inner)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.try_into().map_or(Value::Large(value), Value::Int))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        let is_whole = (value as i64 as f64).to_bits() == value.to_bits() && value.abs() < 9e15;
        Ok(if is_whole { Value::Int(value as i64) } else { Value::Float(value) })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        if text.len() > MAX_TEXT {
            Err(E::custom("a text in a clip is at most 65,536 bytes"))
        } else {
            Ok(Value::Text(text.into()))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        core::iter::from_fn(|| items.next_element_seed(self.deeper()).transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry_seed(self.deeper(), self.deeper())? {
            match key {
                Value::Text(key) => entries.push((key, value)),
                other => {
                    return Err(de::Error::custom(format_args!("the key `{:.40}` needs quotes", other.to_string())));
                }
            }
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(de::Error::custom(format_args!("`{:.40}` is given twice", pair[0].0))),
            None => Ok(Value::Map(entries)),
        }
    }
}

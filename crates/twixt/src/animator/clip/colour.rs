//! `"#ff8000"`, for any type that serde reads as red, green, blue and perhaps alpha.

use serde::de::value::SeqDeserializer;
use serde::de::{IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::Value;
use super::error::{Flaw, Read};

/// A byte to a `u8`, and from 0 to 1 to anything else.
pub struct Channel(u8);

impl Value {
    /// Its digits, if it is written as a colour.
    pub fn hex(&self) -> Option<&str> {
        if let Self::Text(text) = self { text.trim().strip_prefix('#') } else { None }
    }

    /// Gives `visitor` so many channels of a colour in hex, with this `alpha` if it has none.
    pub fn visit_hex<'de, V: Visitor<'de>>(&self, count: usize, alpha: u8, visitor: V) -> Read<V::Value> {
        let digits = self.hex().unwrap_or_default().as_bytes();
        if ![3, 4, 6, 8].contains(&digits.len()) || !digits.iter().all(u8::is_ascii_hexdigit) {
            return Err(self.flaw("a colour is `#` and 3, 4, 6 or 8 hex digits"));
        }
        let (mut bytes, digit) = ([alpha; 4], |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8);
        for (byte, pair) in bytes.iter_mut().zip(digits.chunks(digits.len().div_ceil(4))) {
            *byte = 16 * digit(pair[0]) + digit(pair[pair.len() - 1]);
        }
        match count {
            3 if bytes[3] != alpha => Err(self.flaw("this property has no alpha")),
            3 | 4 => SeqDeserializer::new(bytes.into_iter().take(count).map(Channel)).deserialize_any(visitor),
            _ => Err(self.flaw("this property is not sRGB red, green and blue, so it takes no colour in hex")),
        }
    }
}

impl IntoDeserializer<'_, Flaw> for Channel {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Channel {
    type Error = Flaw;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(f64::from(self.0) / 255.0)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u8(self.0)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

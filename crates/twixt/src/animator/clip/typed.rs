//! Reading a part of a clip as one of the game's types. It is stricter than most formats: no field is ignored.

use alloc::format;
use alloc::vec::Vec;
use core::any::type_name;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::Value;
use super::error::{Flaw, Read};
use super::words::{Words, choose};
use crate::Span;

impl Value {
    pub fn read<T: DeserializeOwned>(&self) -> Read<T> {
        T::deserialize(self.typed()).map_err(|flaw| flaw.within(self))
    }

    /// As `read`, for a change, in which a colour's numbers may be negative.
    pub fn read_change<T: DeserializeOwned>(&self) -> Read<T> {
        T::deserialize(Typed { value: self, is_change: true }).map_err(|flaw| flaw.within(self))
    }

    pub const fn typed(&self) -> Typed<'_> {
        Typed { value: self, is_change: false }
    }

    pub fn text(&self) -> Read<&str> {
        if let Self::Text(text) = self { Ok(text.trim()) } else { Err(self.flaw("this must be a name in quotes")) }
    }

    pub fn list(&self) -> Read<&[Self]> {
        if let Self::List(items) = self { Ok(items) } else { Err(self.flaw("this must be a list")) }
    }

    /// The unit and the number of `12px` or `50%`.
    fn length_in_ui<'a>(&self, text: &'a str) -> Read<(&'a str, f32)> {
        let number = text.trim_end_matches(|last: char| last.is_alphabetic() || last == '%');
        let unit = if &text[number.len()..] == "%" { "Percent" } else { &text[number.len()..] };
        let number = number.trim_end().parse().ok().filter(|number: &f32| number.is_finite() && !unit.is_empty());
        Ok((unit, number.ok_or_else(|| self.flaw("a length is a number and a unit, as in `12px` or `50%`"))?))
    }

    /// The items of a list, or itself as the only one.
    pub fn items(&self) -> &[Self] {
        self.list().unwrap_or(core::slice::from_ref(self))
    }
}

#[derive(Clone, Copy)]
pub struct Typed<'a> {
    value: &'a Value,
    is_change: bool,
}

impl<'a> Typed<'a> {
    const fn part(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    fn visit_hex<V: Visitor<'a>>(self, count: usize, visitor: V) -> Read<V::Value> {
        self.value.visit_hex(count, if self.is_change { 0 } else { 255 }, visitor)
    }
}

impl<'de> IntoDeserializer<'de, Flaw> for Typed<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Typed<'de> {
    type Error = Flaw;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let read = match self.value {
            Value::Nothing => {
                visitor.visit_unit().map_err(|flaw: Flaw| self.value.flaw(format_args!("{flaw}; a name needs quotes")))
            }
            &Value::Bool(value) => visitor.visit_bool(value),
            &Value::Int(value) => visitor.visit_i64(value),
            &Value::Large(value) => visitor.visit_u64(value),
            &Value::Float(value) if value.is_finite() => visitor.visit_f64(value),
            Value::Float(_) => Err(self.value.flaw("a number must be finite")),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => {
                SeqDeserializer::new(items.iter().map(|item| self.part(item))).deserialize_any(visitor)
            }
            Value::Map(entries) => MapDeserializer::new(entries.iter().map(|(key, value)| (&**key, self.part(value))))
                .deserialize_any(visitor),
        };
        read.map_err(|flaw| flaw.within(self.value))
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match *self.value {
            Value::Float(value) if value.is_finite() && (value as f32).is_infinite() => {
                Err(self.value.flaw("it is too large for an `f32`"))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if *self.value == Value::Nothing { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &'static str, count: usize, visitor: V) -> Read<V::Value> {
        let least = if self.is_change { -1 } else { 0 };
        let is_wild = |item: &&Value| match **item {
            Value::Float(number) => !(least as f64..=1.0).contains(&number),
            Value::Int(number) => number < least,
            _ => false,
        };
        if let Some(wild) = self.value.items().iter().find(is_wild).filter(|_| name == "TwixtColour") {
            return Err(wild.flaw(format_args!("a colour's numbers are from {least} to 1")));
        }
        self.deserialize_tuple(if name.ends_with("Quat") { 0 } else { count }, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Read<V::Value> {
        if self.value.hex().is_some() { self.visit_hex(count, visitor) } else { self.deserialize_any(visitor) }
    }

    /// A time may be `{ "value": 200, "unit": "ms" }`, as design tokens have it.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if !matches!(self.value, Value::Map(_)) || type_name::<V::Value>() != type_name::<Span>() {
            return self.deserialize_any(visitor);
        }
        let mut words = Words::new(self.value, &["value", "unit"], "word")?;
        let (count, unit) = (words.need("value")?, words.need("unit")?.text()?);
        let text = count.read::<f64>().map(|_| format!("{count} {unit}"))?;
        visitor.visit_str(&text).map_err(|flaw: Flaw| flaw.within(self.value))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        if self.value.hex().is_some() {
            let is_channel = |(field, colour): (&&str, &str)| colour == *field || colour[..1] == **field;
            let is_srgb =
                fields.iter().zip(["red", "green", "blue", "alpha"]).all(is_channel) && !name.contains("Linear");
            return self.visit_hex(if is_srgb { fields.len() } else { 0 }, visitor);
        }
        let Value::Map(_) = self.value else { return self.deserialize_any(visitor) };
        let entries: Vec<_> = Words::new(self.value, fields, "field")?.into_entries();
        MapDeserializer::new(entries.into_iter().map(|(key, value)| (key, self.part(value))))
            .deserialize_any(visitor)
            .map_err(|flaw| flaw.within(self.value))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let variant = |name: &str| {
            choose(name, variants.iter().map(|&name| (name, name)), "variant").map_err(|why| self.value.flaw(why))
        };
        let read = match self.value {
            Value::Map(entries) if entries.len() == 1 => {
                let entry = (variant(&entries[0].0)?, self.part(&entries[0].1));
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new([entry].into_iter())))
            }
            // That is Bevy's `Color`.
            value if value.hex().is_some() && variants.contains(&"Srgba") => {
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new([("Srgba", self)].into_iter())))
            }
            // That is its `Val`.
            Value::Text(text) if variants.contains(&"Px") && !text.trim().starts_with(char::is_alphabetic) => {
                let (unit, number) = self.value.length_in_ui(text.trim())?;
                let entry = (variant(unit)?, number);
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new([entry].into_iter())))
            }
            _ => visitor.visit_enum(variant(self.value.text()?)?.into_deserializer()),
        };
        read.map_err(|flaw| flaw.within(self.value))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if *self.value == Value::Nothing { visitor.visit_unit() } else { Err(self.value.flaw("nothing uses this")) }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f64 char str bytes byte_buf unit unit_struct seq map identifier
    }
}

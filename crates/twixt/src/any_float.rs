//! Carries NaN and infinity through text formats, as JSON has no way to write them.
//!
//! They are written as `"float:NaN"`, `"float:inf"` and `"float:-inf"`, wherever they are inside a value. The prefix tells
//! them from text where no type is known, as in an untagged enum. All else passes through.

use core::fmt::{self, Formatter};

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// Goes around a value, or around any of the parts that serde reads or writes one with.
pub struct AnyFloat<X>(pub X);

/// For `#[serde(with)]`.
pub fn serialize<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    AnyFloat(value).serialize(serializer)
}

pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(AnyFloat(deserializer))
}

impl<T: Serialize> Serialize for AnyFloat<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(AnyFloat(serializer))
    }
}

type Name = &'static str;

const PREFIX: &str = "float:";

/// Passes methods on. An argument after `;` is wrapped on its way in.
macro_rules! pass {
    ($result:ty: $($name:ident $(<$X:ident: $bound:path>)? ($($plain:ident: $type:ty),* $(; $inner:ident: $wrapped:ty)?))*) => {$(
        fn $name $(<$X: $bound>)? (self, $($plain: $type,)* $($inner: $wrapped)?) -> $result {
            self.0.$name($($plain,)* $(AnyFloat($inner))?)
        }
    )*};
}

/// Implements one of the traits that write a value's members.
macro_rules! members {
    ($($trait:ident: $($name:ident($($key:ident)?))*;)*) => {$(
        impl<S: ser::$trait> ser::$trait for AnyFloat<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $name<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                self.0.$name($($key,)? &AnyFloat(value))
            })*

            pass!(Result<S::Ok, S::Error>: end());
        }
    )*};
}

members! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
}

macro_rules! write {
    (floats $($name:ident($type:ty))*) => {$(
        fn $name(self, number: $type) -> Result<S::Ok, S::Error> {
            match number.is_finite() || !self.0.is_human_readable() {
                true => self.0.$name(number),
                false => self.0.collect_str(&format_args!("{PREFIX}{number}")),
            }
        }
    )*};
    (wrappers $($name:ident($($plain:ident: $type:ty),*))*) => {$(
        fn $name<T: Serialize + ?Sized>(self, $($plain: $type,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$name($($plain,)* &AnyFloat(value))
        }
    )*};
    (members $($trait:ident: $name:ident($($plain:ident: $type:ty),*))*) => {$(
        type $trait = AnyFloat<S::$trait>;

        fn $name(self, $($plain: $type),*) -> Result<Self::$trait, S::Error> {
            self.0.$name($($plain),*).map(AnyFloat)
        }
    )*};
}

impl<S: Serializer> Serializer for AnyFloat<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    write!(floats serialize_f32(f32) serialize_f64(f64));
    write! { wrappers
        serialize_some() serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }
    write! { members
        SerializeSeq: serialize_seq(count: Option<usize>)
        SerializeTuple: serialize_tuple(count: usize)
        SerializeTupleStruct: serialize_tuple_struct(name: Name, count: usize)
        SerializeTupleVariant: serialize_tuple_variant(name: Name, index: u32, variant: Name, count: usize)
        SerializeMap: serialize_map(count: Option<usize>)
        SerializeStruct: serialize_struct(name: Name, count: usize)
        SerializeStructVariant: serialize_struct_variant(name: Name, index: u32, variant: Name, count: usize)
    }
    pass! { Result<S::Ok, S::Error>:
        serialize_i8(it: i8) serialize_i16(it: i16) serialize_i32(it: i32) serialize_i64(it: i64) serialize_i128(it: i128)
        serialize_u8(it: u8) serialize_u16(it: u16) serialize_u32(it: u32) serialize_u64(it: u64) serialize_u128(it: u128)
        serialize_bool(it: bool) serialize_char(it: char) serialize_str(it: &str) serialize_bytes(it: &[u8])
        serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

/// Reads a float. JSON from format 2 or before has `null` for one that is not finite.
struct Float<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for Float<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_unit<E: de::Error>(self) -> Result<V::Value, E> {
        self.0.visit_f64(f64::NAN)
    }

    pass! { Result<V::Value, E>:
        visit_i64<E: de::Error>(it: i64) visit_u64<E: de::Error>(it: u64) visit_f64<E: de::Error>(it: f64)
        visit_str<E: de::Error>(it: &str)
    }
}

macro_rules! read {
    (floats $($name:ident)*) => {$(
        fn $name<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            if self.0.is_human_readable() { self.0.deserialize_any(Float(AnyFloat(visitor))) } else { self.0.$name(visitor) }
        }
    )*};
    (leaves $($name:ident)*) => {
        pass!(Result<V::Value, D::Error>: $($name<V: Visitor<'de>>(visitor: V))*);
    };
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyFloat<D> {
    type Error = D::Error;

    /// Keys and variants are not wrapped, so this is the value of a `#[serde(tag)]`. RON would not expect its quotes.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    read!(floats deserialize_f32 deserialize_f64);
    read! { leaves
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 deserialize_bool deserialize_char
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 deserialize_str deserialize_string
        deserialize_bytes deserialize_byte_buf deserialize_unit deserialize_ignored_any
    }
    pass! { Result<V::Value, D::Error>:
        deserialize_any<V: Visitor<'de>>(; visitor: V)
        deserialize_option<V: Visitor<'de>>(; visitor: V)
        deserialize_seq<V: Visitor<'de>>(; visitor: V)
        deserialize_map<V: Visitor<'de>>(; visitor: V)
        deserialize_tuple<V: Visitor<'de>>(count: usize; visitor: V)
        deserialize_unit_struct<V: Visitor<'de>>(name: Name, visitor: V)
        deserialize_newtype_struct<V: Visitor<'de>>(name: Name; visitor: V)
        deserialize_tuple_struct<V: Visitor<'de>>(name: Name, count: usize; visitor: V)
        deserialize_struct<V: Visitor<'de>>(name: Name, fields: &'static [Name]; visitor: V)
        deserialize_enum<V: Visitor<'de>>(name: Name, variants: &'static [Name]; visitor: V)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AnyFloat<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<V::Value, E> {
        match text.strip_prefix(PREFIX).and_then(|number| number.parse::<f64>().ok()) {
            Some(number) if !number.is_finite() => self.0.visit_f64(number),
            _ => self.0.visit_str(text),
        }
    }

    pass! { Result<V::Value, E>:
        visit_none<E: de::Error>() visit_unit<E: de::Error>() visit_bytes<E: de::Error>(it: &[u8])
        visit_bool<E: de::Error>(it: bool) visit_char<E: de::Error>(it: char)
        visit_i64<E: de::Error>(it: i64) visit_i128<E: de::Error>(it: i128) visit_f32<E: de::Error>(it: f32)
        visit_u64<E: de::Error>(it: u64) visit_u128<E: de::Error>(it: u128) visit_f64<E: de::Error>(it: f64)
    }
    pass! { Result<V::Value, X::Error>:
        visit_some<X: Deserializer<'de>>(; inner: X) visit_newtype_struct<X: Deserializer<'de>>(; inner: X)
        visit_seq<X: SeqAccess<'de>>(; inner: X) visit_map<X: MapAccess<'de>>(; inner: X)
        visit_enum<X: EnumAccess<'de>>(; inner: X)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for AnyFloat<S> {
    type Value = S::Value;

    pass!(Result<S::Value, D::Error>: deserialize<D: Deserializer<'de>>(; inner: D));
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for AnyFloat<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(AnyFloat(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AnyFloat<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(AnyFloat(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for AnyFloat<A> {
    type Error = A::Error;
    type Variant = AnyFloat<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        self.0.variant_seed(seed).map(|(name, variant)| (name, AnyFloat(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for AnyFloat<A> {
    type Error = A::Error;

    pass!(Result<(), A::Error>: unit_variant());
    pass!(Result<S::Value, A::Error>: newtype_variant_seed<S: DeserializeSeed<'de>>(; seed: S));
    pass! { Result<V::Value, A::Error>:
        tuple_variant<V: Visitor<'de>>(count: usize; visitor: V)
        struct_variant<V: Visitor<'de>>(fields: &'static [Name]; visitor: V)
    }
}

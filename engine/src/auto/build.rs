//! A `Deserializer` that reads nothing: it asks a [`Source`] for each part of the value.

use super::tape::{Scalar, TypeName, character};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, Visitor,
    value::Error,
};
use std::any::type_name;

/// Groups inside groups. Only a type that has no finite value gets this deep.
const DEEPEST: usize = 200;

const BYTE: Scalar = Scalar::Integer { bits: 8, signed: false };

/// Decides the parts of a value, in the order of its tape. Each `open_` is followed by a `close`.
pub(super) trait Source {
    fn scalar(&mut self, scalar: Scalar) -> u128;
    fn open_tuple(&mut self, name: TypeName);
    fn open_list(&mut self, name: TypeName);
    /// Whether the open list has another element.
    fn has_element(&mut self) -> bool;
    /// How long the open list is likely to get, so that it can be allocated once.
    fn likely_length(&self) -> Option<usize> {
        None
    }
    /// Which of `count` variants follows. There is at least one.
    fn open_variant(&mut self, name: TypeName, count: u32) -> u32;
    fn close(&mut self);
}

/// The value that the source decides, or the type's reason for refusing it.
pub(super) fn value<T: DeserializeOwned>(source: &mut impl Source) -> Result<T, Error> {
    T::deserialize(&mut Builder { source, depth: 0 })
}

struct Builder<'a, S> {
    source: &'a mut S,
    depth: usize,
}

impl<S: Source> Builder<'_, S> {
    /// Builds what is in the group that was just opened, and closes it.
    fn inside<T>(&mut self, build: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == DEEPEST {
            return Err(Error::custom("it nests without end"));
        }
        self.depth += 1;
        let contents = build(self);
        self.depth -= 1;
        self.source.close();
        contents
    }

    fn scalars<T, List: Default + Extend<T>>(
        &mut self,
        scalar: Scalar,
        convert: fn(u128) -> T,
    ) -> List {
        let mut list = List::default();
        self.source.open_list(type_name::<List>());
        while self.source.has_element() {
            list.extend([convert(self.source.scalar(scalar))]);
        }
        self.source.close();
        list
    }
}

macro_rules! integers {
    ($($deserialize:ident $visit:ident $type:ty,)*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let scalar = Scalar::Integer { bits: <$type>::BITS, signed: <$type>::MIN != 0 };
            visitor.$visit(self.source.scalar(scalar) as $type)
        }
    )*};
}

macro_rules! same_as {
    ($($method:ident($($argument:ty),*) $other:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $argument,)* visitor: V) -> Result<V::Value, Error> {
            self.$other(visitor)
        }
    )*};
}

impl<'de, S: Source> Deserializer<'de> for &mut Builder<'_, S> {
    type Error = Error;

    integers! {
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128,
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_i128 visit_i128 i128,
    }

    same_as! {
        deserialize_str() deserialize_string,
        deserialize_identifier() deserialize_string,
        deserialize_bytes() deserialize_byte_buf,
        deserialize_ignored_any() deserialize_unit,
        deserialize_unit_struct(&'static str) deserialize_unit,
    }

    /// The compact forms are the ones with structure: an address is four bytes, not a string to parse.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.source.scalar(Scalar::Bool) == 1)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(f32::from_bits(self.source.scalar(Scalar::F32) as u32))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(f64::from_bits(self.source.scalar(Scalar::F64) as u64))
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_char(character(self.source.scalar(Scalar::Char)))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(self.scalars(Scalar::Char, character))
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_byte_buf(self.scalars(BYTE, |byte| byte as u8))
    }

    /// An empty tuple, so that each element of a `Vec<()>` is on the tape.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.source.open_tuple("()");
        self.inside(|_| visitor.visit_unit())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.source.open_variant(type_name::<V::Value>(), 2) {
            0 => self.inside(|_| visitor.visit_none()),
            _ => self.inside(|builder| visitor.visit_some(builder)),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.source.open_list(type_name::<V::Value>());
        self.inside(|builder| visitor.visit_seq(builder))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.source.open_list(type_name::<V::Value>());
        self.inside(|builder| visitor.visit_map(builder))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        left: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.source.open_tuple(type_name::<V::Value>());
        self.inside(|builder| visitor.visit_seq(Fields { builder, left }))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if variants.is_empty() {
            return Err(Error::custom(format!("`{name}` has no variants")));
        }
        let index = self.source.open_variant(type_name::<V::Value>(), variants.len() as u32);
        self.inside(|builder| {
            visitor.visit_enum(Variant { builder, name: variants[index as usize] })
        })
    }

    /// For a type that takes whatever comes, such as `serde_json::Value`.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let index = self.source.open_variant(type_name::<V::Value>(), 8);
        self.inside(|builder| match index {
            0 => visitor.visit_unit(),
            1 => builder.deserialize_bool(visitor),
            2 => builder.deserialize_u64(visitor),
            3 => builder.deserialize_i64(visitor),
            4 => builder.deserialize_f64(visitor),
            5 => builder.deserialize_string(visitor),
            6 => builder.deserialize_seq(visitor),
            _ => builder.deserialize_map(visitor),
        })
    }
}

impl<'de, S: Source> de::SeqAccess<'de> for Builder<'_, S> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        self.source.has_element().then(|| seed.deserialize(self)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.source.likely_length()
    }
}

impl<'de, S: Source> de::MapAccess<'de> for Builder<'_, S> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        if !self.source.has_element() {
            return Ok(None);
        }
        self.source.open_tuple("an entry of a map");
        seed.deserialize(self).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        self.inside(|builder| seed.deserialize(builder))
    }
}

struct Fields<'b, 'a, S> {
    builder: &'b mut Builder<'a, S>,
    left: usize,
}

impl<'de, S: Source> de::SeqAccess<'de> for Fields<'_, '_, S> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.builder).map(Some)
    }
}

struct Variant<'b, 'a, S> {
    builder: &'b mut Builder<'a, S>,
    name: &'static str,
}

impl<'de, S: Source> de::EnumAccess<'de> for Variant<'_, '_, S> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        Ok((seed.deserialize(self.name.into_deserializer())?, self))
    }
}

impl<'de, S: Source> de::VariantAccess<'de> for Variant<'_, '_, S> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.builder)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.builder.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.builder.deserialize_tuple(fields.len(), visitor)
    }
}

//! `serde` for movers. Each is a tuple of its version, whether it is in `f32`, and a tuple of its body's words.
//! The version is read first, since it decides what follows.

use super::state::{Save, State, StateError, body_length};
use crate::{Scalar, movement, sector, tile};
use core::fmt;
use core::marker::PhantomData;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! through_state {
    ($mover:ty $(, $scalar:ident)?) => {
        impl<$($scalar: Scalar)?> Serialize for $mover {
            fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                write(self, writer)
            }
        }

        impl<'de, $($scalar: Scalar)?> Deserialize<'de> for $mover {
            fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
                reader.deserialize_tuple(3, MoverVisitor(PhantomData))
            }
        }
    };
}

through_state!(movement::Player<S>, S);
through_state!(sector::Mover<S>, S);
through_state!(tile::Actor);
through_state!(tile::Player);

fn write<T: Save, W: Serializer>(mover: &T, writer: W) -> Result<W::Ok, W::Error> {
    let state = mover.save();
    (state.version(), T::IS_FLOAT, Words(state.body())).serialize(writer)
}

/// Words that are written as a tuple, with no length before them.
struct Words<'a>(&'a [u32]);

impl Serialize for Words<'_> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        let mut tuple = writer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|word| tuple.serialize_element(word))?;
        tuple.end()
    }
}

struct MoverVisitor<T>(PhantomData<T>);

impl<'de, T: Save> Visitor<'de> for MoverVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mover's version, backend and words")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<T, A::Error> {
        let damaged = || Error::custom(StateError::Damaged);
        let version = parts.next_element()?.ok_or_else(damaged)?;
        let length = body_length::<T>(version).map_err(Error::custom)?;
        if parts.next_element::<bool>()?.ok_or_else(damaged)? != T::IS_FLOAT {
            return Err(Error::custom(StateError::OtherBackend));
        }
        let body = parts.next_element_seed(BodyVisitor { length })?.ok_or_else(damaged)?;
        T::from_body(&body).ok_or_else(damaged)
    }
}

/// Reads a tuple of this many words.
struct BodyVisitor {
    length: usize,
}

impl<'de> DeserializeSeed<'de> for BodyVisitor {
    type Value = [u32; State::MAX_BODY_WORDS];

    fn deserialize<R: Deserializer<'de>>(self, reader: R) -> Result<Self::Value, R::Error> {
        reader.deserialize_tuple(self.length, self)
    }
}

impl<'de> Visitor<'de> for BodyVisitor {
    type Value = [u32; State::MAX_BODY_WORDS];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} words", self.length)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut words: A) -> Result<Self::Value, A::Error> {
        let mut body = [0; State::MAX_BODY_WORDS];
        for word in body.iter_mut().take(self.length) {
            *word = words.next_element()?.ok_or_else(|| Error::custom(StateError::Damaged))?;
        }
        Ok(body)
    }
}

//! JSON values that are read where they lie, when they are asked for.

use crate::Error;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

/// A value of a document that [`Value::root`] has found well formed.
#[derive(Clone, Copy, Debug)]
pub(in crate::tiles) struct Value<'a>(&'a RawValue);

impl<'a> Value<'a> {
    /// Checks a whole document, and returns its outermost value.
    pub(super) fn root(text: &'a str) -> Result<Self, Error> {
        serde_json::from_str(text).map(Self).map_err(|cause| Error::damaged("JSON", cause))
    }

    pub(in crate::tiles) fn is_array(self) -> bool {
        self.0.get().starts_with('[')
    }

    pub(in crate::tiles) fn is_object(self) -> bool {
        self.0.get().starts_with('{')
    }

    pub(in crate::tiles) fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    /// The content of a string, and any other value as the file has it.
    pub(in crate::tiles) fn text(self) -> Cow<'a, str> {
        let written = self.0.get();
        match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(content) if content.contains('\\') => serde_json::from_str(written).map_or(content.into(), Cow::Owned),
            Some(content) => content.into(),
            None => written.into(),
        }
    }

    /// Calls `visit` with each item of an array. Any other value has none.
    pub(in crate::tiles) fn for_each_item(self, mut visit: impl FnMut(Self) -> Result<(), Error>) -> Result<(), Error> {
        if self.is_array() { self.for_each_member(|_, item| visit(item)) } else { Ok(()) }
    }

    /// Calls `visit` with the name and value of each field of an object. Any other value has none.
    pub(in crate::tiles) fn for_each_field(
        self,
        visit: impl FnMut(Cow<'a, str>, Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.is_object() { self.for_each_member(visit) } else { Ok(()) }
    }

    fn for_each_member(self, visit: impl FnMut(Cow<'a, str>, Self) -> Result<(), Error>) -> Result<(), Error> {
        let mut members = Members { visit, refusal: None };
        let outcome = serde_json::Deserializer::from_str(self.0.get()).deserialize_any(&mut members);
        outcome.map_err(|cause| members.refusal.unwrap_or_else(|| Error::damaged("JSON", cause)))
    }
}

/// Hands on the members of an array or object one at a time, so that they are never all in memory.
struct Members<F> {
    visit: F,
    /// The error with which `visit` ended the walk.
    refusal: Option<Error>,
}

impl<'a, F: FnMut(Cow<'a, str>, Value<'a>) -> Result<(), Error>> Members<F> {
    fn hand_on<E: de::Error>(&mut self, name: Cow<'a, str>, value: &'a RawValue) -> Result<(), E> {
        (self.visit)(name, Value(value)).map_err(|refusal| {
            self.refusal = Some(refusal);
            E::custom("refused")
        })
    }
}

impl<'a, F: FnMut(Cow<'a, str>, Value<'a>) -> Result<(), Error>> Visitor<'a> for &mut Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.hand_on("".into(), item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((name, value)) = fields.next_entry()? {
            self.hand_on(Value(name).text(), value)?;
        }
        Ok(())
    }
}

//! The records of a text map, in XML or JSON.
//!
//! No tree is built, because one takes ten to thirty times the size of its file. A document is checked once, and a
//! [`Node`] is then a piece of its text, whose children are parsed each time that they are asked for.

mod json;
mod xml;

pub(super) use json::Value;

use crate::error::quoted;
use crate::{Error, text};
use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use xml::Element;

/// The largest text file.
pub(crate) const MAX_TEXT: usize = 1 << 27;

/// The most fields of a JSON object that is read as a record.
const MAX_FIELDS: usize = 4096;

/// The range of a whole number that has no limit of its own.
pub(super) const ANY: RangeInclusive<i64> = -(1 << 31)..=1 << 31;

/// Whether a file that starts with these bytes may be XML or JSON.
pub(crate) fn is_text(start: &[u8]) -> bool {
    text::decode(start).trim_start().starts_with(['<', '{'])
}

/// An XML element, or a JSON object less its null fields.
#[derive(Clone, Debug)]
pub(super) enum Node<'a> {
    Xml(Element<'a>),
    Json(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl<'a> Node<'a> {
    /// Checks a whole document, and returns its outermost record.
    pub(super) fn root(text: &'a str) -> Result<Self, Error> {
        if text.trim_start().starts_with('<') {
            Element::root(text).map(Self::Xml)
        } else {
            Self::object(Value::root(text)?)
        }
    }

    /// The record of a JSON object. Any other value gives one with no fields.
    pub(super) fn object(value: Value<'a>) -> Result<Self, Error> {
        let mut fields = Vec::new();
        value.for_each_field(|name, value| {
            if fields.len() == MAX_FIELDS {
                return Err(Error::too_large("JSON", format_args!("a record has more than {MAX_FIELDS} fields")));
            }
            fields.extend((!value.is_null()).then_some((name, value)));
            Ok(())
        })?;
        Ok(Self::Json(fields))
    }

    pub(super) fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    /// What it is a record of: an element's name, or an object's `type`.
    pub(super) fn kind(&self) -> Cow<'_, str> {
        match self {
            Self::Xml(element) => element.name().into(),
            Self::Json(_) => self.text("type"),
        }
    }

    /// A field of a JSON object. An XML element has none.
    pub(super) fn json(&self, name: &str) -> Option<Value<'a>> {
        let Self::Json(fields) = self else { return None };
        fields.iter().rfind(|(found, _)| found == name).map(|&(_, value)| value)
    }

    /// The text inside an XML element. A JSON object has none.
    pub(super) fn content(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(element) => element.content(),
            Self::Json(_) => "".into(),
        }
    }

    /// An attribute or a field, as text.
    pub(super) fn field(&self, name: &str) -> Option<Cow<'_, str>> {
        match self {
            Self::Xml(element) => element.attribute(name),
            Self::Json(_) => self.json(name).map(Value::text),
        }
    }

    /// An attribute or a field as text, which is empty if it is absent.
    pub(super) fn text(&self, name: &str) -> Cow<'_, str> {
        self.field(name).unwrap_or_default()
    }

    /// A finite number, or `None` if it is absent.
    pub(super) fn number(&self, name: &str, place: &(impl Display + ?Sized)) -> Result<Option<f64>, Error> {
        let Some(text) = self.field(name) else { return Ok(None) };
        let refusal = || Error::damaged(place, format_args!("{name} is {}, which is not a number", quoted(&text)));
        as_number(&text).map(Some).ok_or_else(refusal)
    }

    /// A whole number in `range`, or `default` if there is one and the number is absent.
    pub(super) fn whole(
        &self,
        name: &str,
        range: RangeInclusive<i64>,
        default: Option<i64>,
        place: &(impl Display + ?Sized),
    ) -> Result<i64, Error> {
        match self.number(name, place)? {
            Some(value) if value.fract() == 0.0 && range.contains(&(value as i64)) => Ok(value as i64),
            Some(value) => Err(Error::damaged(
                place,
                format_args!("{name} is {value}; it must be a whole number from {} to {}", range.start(), range.end()),
            )),
            None => default.ok_or_else(|| Error::damaged(place, format_args!("{name} is missing"))),
        }
    }

    /// The first child element of this name, or the object in the field of this name.
    pub(super) fn child(&self, name: &str) -> Result<Option<Self>, Error> {
        match self {
            Self::Xml(element) => Ok(element.children().find(|child| child.name() == name).map(Self::Xml)),
            Self::Json(_) => self.json(name).filter(|value| value.is_object()).map(Self::object).transpose(),
        }
    }

    /// Calls `visit` with each child element that has one of the names `tags`, or each object in the array `list`.
    pub(super) fn for_each(
        &self,
        tags: &[&str],
        list: &str,
        mut visit: impl FnMut(Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self {
            Self::Xml(element) => {
                element.children().filter(|child| tags.contains(&child.name())).map(Self::Xml).try_for_each(visit)
            }
            Self::Json(_) => self.for_each_value(list, |item| visit(Self::object(item)?)),
        }
    }

    /// Calls `visit` with each object in the JSON array `list`.
    pub(super) fn for_each_in(&self, list: &str, visit: impl FnMut(Self) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each(&[], list, visit)
    }

    /// Calls `visit` with each item of the JSON array `list`.
    pub(super) fn for_each_value(
        &self,
        list: &str,
        visit: impl FnMut(Value<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.json(list).map_or(Ok(()), |items| items.for_each_item(visit))
    }
}

/// The finite number that some text spells.
pub(super) fn as_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

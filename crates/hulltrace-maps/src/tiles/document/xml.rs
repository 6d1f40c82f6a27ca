//! XML elements that are read where they lie, when they are asked for.

use crate::Error;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;

/// The deepest nesting of elements.
const MAX_DEPTH: usize = 64;

/// An element of a document that [`Element::root`] has found well formed.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Element<'a> {
    tag: BytesStart<'a>,
    /// All that lies between its two tags.
    content: &'a str,
}

impl<'a> Element<'a> {
    /// Checks a whole document, and returns its outermost element.
    pub(super) fn root(text: &'a str) -> Result<Self, Error> {
        check(text)?;
        elements(text).next().ok_or_else(|| Error::damaged("line 1", "bad XML: it has no element"))
    }

    pub(super) fn name(&self) -> &str {
        self.tag.name().into_inner()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        let found = attributes.with_checks(false).flatten().find(|found| found.key.into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub(super) fn children(&self) -> impl Iterator<Item = Element<'a>> + use<'a> {
        elements(self.content)
    }

    /// The text before its first child, with references resolved.
    pub(super) fn content(&self) -> Cow<'a, str> {
        let mut reader = Reader::from_str(self.content);
        let mut content = Cow::Borrowed("");
        loop {
            content += match reader.read_event() {
                Ok(Event::Text(text)) => text.xml10_content(),
                Ok(Event::CData(text)) => text.xml10_content(),
                Ok(Event::GeneralRef(name)) => resolve(&name).unwrap_or_default().into(),
                Ok(Event::Comment(_) | Event::PI(_)) => continue,
                _ => return content,
            };
        }
    }
}

/// The elements at the top level of some well-formed text.
fn elements(text: &str) -> impl Iterator<Item = Element<'_>> {
    let mut reader = Reader::from_str(text);
    std::iter::from_fn(move || {
        loop {
            match reader.read_event().ok()? {
                Event::Empty(tag) => return Some(Element { tag, content: "" }),
                Event::Start(tag) => {
                    let Cow::Borrowed(content) = reader.read_text(tag.name()).ok()?.into_inner() else { return None };
                    return Some(Element { tag, content });
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

/// The text of a reference such as `amp` or `#10`.
fn resolve(name: &str) -> Result<String, quick_xml::Error> {
    Ok(unescape(&format!("&{name};"))?.into_owned())
}

/// Reads to the end of the outermost element, and refuses what is malformed or too deep.
fn check(text: &str) -> Result<(), Error> {
    let line = |at: u64| format!("line {}", text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count() + 1);
    let malformed = |at: u64, cause: &dyn ToString| {
        let cause: String = cause.to_string().chars().take(200).collect();
        Error::damaged(line(at), format_args!("bad XML: {}", cause.escape_debug()))
    };
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    loop {
        let event = reader.read_event().map_err(|cause| malformed(reader.error_position(), &cause))?;
        let at = reader.buffer_position();
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(Error::too_large(line(at), format_args!("elements are nested more than {MAX_DEPTH} deep")));
            }
            Event::Start(tag) => {
                check_attributes(&tag).map_err(|cause| malformed(at, &cause))?;
                depth += 1;
            }
            Event::End(_) if depth <= 1 => return Ok(()),
            Event::End(_) => depth -= 1,
            Event::GeneralRef(name) => drop(resolve(&name).map_err(|cause| malformed(at, &cause))?),
            Event::Eof => return Err(malformed(at, &"the file ends too soon")),
            _ => {}
        }
    }
}

fn check_attributes(tag: &BytesStart<'_>) -> Result<(), quick_xml::Error> {
    tag.attributes().try_for_each(|attribute| attribute?.normalized_value(XmlVersion::Implicit1_0).map(drop))
}

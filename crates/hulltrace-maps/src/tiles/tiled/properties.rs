//! The classes and custom properties of Tiled's records.

use crate::Error;
use crate::error::quoted;
use crate::tiles::document::{Node, Value, as_number};
use crate::tiles::labels::Property;
use hulltrace::tile::Faces;
use std::borrow::Cow;

/// The most properties of one record, counting the members of classes and lists.
const MAX_PROPERTIES: usize = 4096;

/// The longest name, with those of the classes that it is a member of. This also bounds their nesting.
const MAX_NAME: usize = 256;

/// The class of a tile or an object. Tiled 1.9 alone writes "class" where the other versions write "type".
pub(super) fn class_of<'n>(node: &'n Node<'_>) -> Option<Cow<'n, str>> {
    ["type", "class"].into_iter().filter_map(|name| node.field(name)).find(|class| !class.is_empty())
}

/// A record's own properties. One that is a class or a list has the value `true`, and its members follow it.
pub(super) fn read(node: &Node<'_>) -> Result<Vec<Property>, Error> {
    let mut reader = Reader(Vec::new());
    reader.add_all("", node)?;
    Ok(reader.0)
}

/// The properties in a JSON object of names and values, which Tiled wrote before version 1.2.
pub(super) fn read_old(object: Value<'_>) -> Result<Vec<Property>, Error> {
    let mut reader = Reader(Vec::new());
    reader.add_members("", object)?;
    Ok(reader.0)
}

/// An instance's properties add to those that it inherits, and replace any of the same name.
pub(super) fn overlay(inherited: &[Property], own: Vec<Property>) -> Vec<Property> {
    if inherited.is_empty() {
        return own;
    }
    let replaced: rustc_hash::FxHashSet<_> = own.iter().map(|property| &property.name).collect();
    let kept: Vec<_> = inherited.iter().filter(|property| !replaced.contains(&property.name)).cloned().collect();
    kept.into_iter().chain(own).collect()
}

struct Reader(Vec<Property>);

impl Reader {
    fn add_all(&mut self, prefix: &str, node: &Node<'_>) -> Result<(), Error> {
        if let Some(old) = node.json("properties").filter(|properties| properties.is_object()) {
            return self.add_members(prefix, old);
        }
        let list = node.child("properties")?;
        list.as_ref().unwrap_or(node).for_each(&["property"], "properties", |property| {
            self.add(&format!("{prefix}{}", property.text("name")), &property)
        })
    }

    /// Adds a property, or an item of a list.
    fn add(&mut self, name: &str, property: &Node<'_>) -> Result<(), Error> {
        match &*property.text("type") {
            "class" => {
                self.push(name, "true")?;
                let prefix = format!("{name}.");
                match property.json("value") {
                    Some(members) => self.add_members(&prefix, members),
                    None => self.add_all(&prefix, property),
                }
            }
            "list" => {
                self.push(name, "true")?;
                let mut count = 0;
                property.for_each(&["item"], "value", |item| {
                    count += 1;
                    self.add(&format!("{name}.{}", count - 1), &item)
                })
            }
            // XML has text of several lines inside the element.
            _ => self.push(name, &property.field("value").unwrap_or_else(|| property.content())),
        }
    }

    fn add_members(&mut self, prefix: &str, object: Value<'_>) -> Result<(), Error> {
        object.for_each_field(|name, value| {
            let name = format!("{prefix}{name}");
            self.push(&name, &if value.is_object() { "true".into() } else { value.text() })?;
            self.add_members(&format!("{name}."), value)
        })
    }

    fn push(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let too_large = |cause| Err(Error::too_large(format_args!("property {}", quoted(name)), cause));
        if name.len() > MAX_NAME {
            return too_large(format!("its name is longer than the limit of {MAX_NAME} bytes"));
        }
        if self.0.len() == MAX_PROPERTIES {
            return too_large(format!("its owner has more than the limit of {MAX_PROPERTIES}"));
        }
        self.0.push(Property { name: name.into(), value: value.into() });
        Ok(())
    }
}

/// The bytes that the properties `north`, `east`, `south`, `west` and `misc` give.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FaceProperties {
    pub(super) faces: Faces,
    /// Whether any of the four faces is given, even as 0.
    pub(super) has_face: bool,
}

impl FaceProperties {
    pub(super) fn read(properties: &[Property], place: &str) -> Result<Self, Error> {
        let mut found = Self::default();
        for property in properties {
            let name = property.own_name();
            let byte = match &*name.to_lowercase() {
                "north" => &mut found.faces.north,
                "east" => &mut found.faces.east,
                "south" => &mut found.faces.south,
                "west" => &mut found.faces.west,
                "misc" => &mut found.faces.misc,
                _ => continue,
            };
            *byte = match (as_number(&property.value), property.truth()) {
                (Some(number), _) if f64::from(number as u8) == number => number as u8,
                (None, Some(truth)) => truth.into(),
                // Text is the game's own business, such as where an exit leads.
                (None, None) => continue,
                (Some(_), _) => {
                    let value = quoted(&property.value);
                    let cause = format!("property {} is {value}; it must be from 0 to 255", quoted(name));
                    return Err(Error::damaged(place, cause));
                }
            };
            found.has_face |= !name.eq_ignore_ascii_case("misc");
        }
        Ok(found)
    }
}

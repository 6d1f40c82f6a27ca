//! What a project says about the layers and the tilesets that its levels use.

use crate::Error;
use crate::tiles::document::{Node, Value, as_number};
use std::collections::BTreeMap;

/// The definitions of a project, by their unique IDs. Each is parsed when it is asked for.
#[derive(Default)]
pub(super) struct Definitions<'a> {
    layers: BTreeMap<i64, Value<'a>>,
    tilesets: BTreeMap<i64, Value<'a>>,
}

/// The names of one value of an integer grid.
#[derive(Default)]
pub(super) struct ValueNames {
    pub(super) own: String,
    pub(super) group: String,
}

#[derive(Default)]
pub(super) struct LayerDefinition {
    pub(super) values: BTreeMap<u16, ValueNames>,
    /// Whether it scrolls at a speed of its own, and so is scenery.
    pub(super) has_parallax: bool,
}

impl<'a> Definitions<'a> {
    pub(super) fn read(project: &Node<'a>) -> Result<Self, Error> {
        let mut definitions = Self::default();
        let Some(defs) = project.child("defs")? else { return Ok(definitions) };
        for (list, found) in [("layers", &mut definitions.layers), ("tilesets", &mut definitions.tilesets)] {
            defs.for_each_value(list, |definition| {
                found.extend(uid(&Node::object(definition)?, "uid").map(|uid| (uid, definition)));
                Ok(())
            })?;
        }
        Ok(definitions)
    }

    /// The definition of a level's layer, which is empty if the project lacks it.
    pub(super) fn layer(&self, instance: &Node<'_>) -> Result<LayerDefinition, Error> {
        let Some(&found) = uid(instance, "layerDefUid").and_then(|uid| self.layers.get(&uid)) else {
            return Ok(LayerDefinition::default());
        };
        let layer = Node::object(found)?;
        let mut groups = BTreeMap::new();
        layer.for_each_in("intGridValuesGroups", |group| {
            groups.extend(uid(&group, "uid").map(|uid| (uid, identifier(&group, "identifier"))));
            Ok(())
        })?;
        let mut values = BTreeMap::new();
        layer.for_each_in("intGridValues", |value| {
            // Old projects number their values by their order.
            let number = as_number(&value.text("value")).unwrap_or(values.len() as f64 + 1.0) as u16;
            let group = uid(&value, "groupUid").and_then(|uid| groups.get(&uid)).cloned().unwrap_or_default();
            values.entry(number).or_insert(ValueNames { own: identifier(&value, "identifier"), group });
            Ok(())
        })?;
        let scrolls = |name| as_number(&layer.text(name)).is_some_and(|factor| factor != 0.0);
        Ok(LayerDefinition { values, has_parallax: scrolls("parallaxFactorX") || scrolls("parallaxFactorY") })
    }

    /// Calls `visit` with each tag of the tileset of a level's layer, and the JSON array of the tiles that have it.
    pub(super) fn for_each_tag(
        &self,
        instance: &Node<'_>,
        mut visit: impl FnMut(String, Value<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(&tileset) = uid(instance, "__tilesetDefUid").and_then(|uid| self.tilesets.get(&uid)) else {
            return Ok(());
        };
        Node::object(tileset)?.for_each_in("enumTags", |tag| {
            tag.json("tileIds").map_or(Ok(()), |tiles| visit(identifier(&tag, "enumValueId"), tiles))
        })
    }
}

fn uid(node: &Node<'_>, name: &str) -> Option<i64> {
    as_number(&node.text(name)).map(|uid| uid as i64)
}

/// A name, cut to a length that no editor reaches.
pub(super) fn identifier(node: &Node<'_>, name: &str) -> String {
    node.text(name).chars().take(256).collect()
}

/// The first two numbers of a JSON array, such as a position.
pub(super) fn pair(node: &Node<'_>, name: &str) -> Result<Option<[f64; 2]>, Error> {
    let mut numbers = [None; 2];
    let mut slots = numbers.iter_mut();
    node.for_each_value(name, |number| {
        slots.next().into_iter().for_each(|slot| *slot = as_number(&number.text()));
        Ok(())
    })?;
    Ok(numbers[0].zip(numbers[1]).map(Into::into))
}

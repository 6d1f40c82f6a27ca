//! The objects of a layer, with all that they take from their templates and their tiles.

use super::figure::{Figure, Shape, corners};
use super::properties::{self, class_of, overlay};
use super::tilesets::{PlacedTile, TilesetReader, Tilesets};
use crate::error::{Recurring, quoted};
use crate::tiles::budget::Budget;
use crate::tiles::document::Node;
use crate::tiles::labels::{Labels, Property};
use crate::tiles::marks::Marks;
use crate::tiles::objects::{EditorObject, Objects, to_units};
use crate::tiles::outline::Outline;
use crate::tiles::parts::Parts;
use crate::tiles::words::{faces_west, is_spawn_point};
use crate::{Error, Warning};
use glam::DVec2;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

/// The most template files of one map.
const MAX_TEMPLATES: usize = 1 << 14;

/// An object of a layer or a template.
#[derive(Clone, Default)]
pub(super) struct Object {
    id: u32,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Vec<Property>,
    figure: Figure,
    pub(super) tile: Option<PlacedTile>,
    is_hidden: bool,
}

impl Object {
    pub(super) fn labels(&self, marks: &Marks<'_>) -> Labels {
        let mut labels = Labels::read(&self.class, &self.name, &self.properties, marks);
        if let Some(placed) = &self.tile {
            let fixed = &placed.tile().fixed_labels;
            labels.join(fixed.clone());
            labels.role = fixed.role.or(labels.role);
            labels.inherit(&placed.tileset.plain.labels);
        }
        labels
    }

    pub(super) fn is_spawn_point(&self) -> bool {
        let set = self.properties.iter().filter(|property| &*property.value == "true");
        [&*self.name, &*self.class].into_iter().chain(set.map(Property::own_name)).any(is_spawn_point)
    }

    /// Whether it is more than a point or a text.
    pub(super) fn has_size(&self) -> bool {
        match self.figure.shape {
            Shape::Point | Shape::Text(_) => false,
            Shape::Polygon(_) | Shape::Polyline(_) => true,
            _ => self.tile.is_some() || self.figure.size != DVec2::ZERO,
        }
    }

    /// Whether it is a tile on which shapes were drawn.
    pub(super) fn has_tile_shapes(&self) -> bool {
        self.tile.as_ref().is_some_and(|placed| !placed.tile().shapes.is_empty())
    }

    /// What would collide, in pixels: its own shape, or its tile's, or else its tile's picture.
    pub(super) fn outlines(&self) -> Vec<Outline> {
        let (frame, shapes) = self.frame_and_shapes();
        if shapes.is_empty() { vec![frame] } else { shapes }
    }

    /// The outline that the editor shows for it, and the shapes of its tile.
    fn frame_and_shapes(&self) -> (Outline, Vec<Outline>) {
        let rectangle = |size| Outline { points: corners(size), closed: true };
        let Some(placed) = &self.tile else {
            let is_text = matches!(self.figure.shape, Shape::Text(_));
            let frame = if is_text { self.figure.place(&rectangle(self.figure.size)) } else { self.figure.outline() };
            return (frame, Vec::new());
        };
        // Old files give a tile object no size.
        let size = DVec2::select(self.figure.size.cmpeq(DVec2::ZERO), placed.tile().size, self.figure.size);
        let drawn = placed.tileset.draw(placed.tile(), size, placed.flips);
        let corner = drawn.offset - placed.tileset.alignment * size + DVec2::Y * (size.y - drawn.size.y);
        let place = |outline: &Outline| self.figure.place(&outline.map(|point| point + corner));
        (place(&rectangle(drawn.size)), drawn.shapes.iter().map(place).collect())
    }

    /// The steps of work that one use of it takes, which templates and tiles can make far more than its own text.
    fn cost(&self) -> usize {
        let tile_shapes = self.tile.iter().flat_map(|placed| &placed.tile().shapes);
        let tile_clues = self.tile.as_ref().map_or(0, |placed| placed.tile().fixed_labels.clues.len());
        let own = match &self.figure.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.len(),
            Shape::Text(text) => text.len() / 64,
            _ => 0,
        };
        let texts = self.properties.iter().map(|property| 2 + property.value.len() / 64);
        let names = (self.name.len() + self.class.len()) / 64;
        2 * (own + tile_shapes.map(|shape| shape.points.len()).sum::<usize>())
            + texts.sum::<usize>()
            + names
            + tile_clues
    }

    /// Adds it to the objects of the level. Its own properties come last, and so replace the editor's keys.
    pub(super) fn list(
        &self,
        layer: &str,
        offset: DVec2,
        tilesets: &Tilesets,
        objects: &mut Objects,
    ) -> Result<(), Error> {
        let frame = self.frame_and_shapes().0.map(|point| point + offset);
        let by_key = self.properties.iter().rev().find_map(|property| faces_west(property.own_name(), &property.value));
        let listed = EditorObject {
            id: self.id,
            class: &self.class,
            name: &self.name,
            extent: frame.extent(),
            faces_west: by_key.unwrap_or(self.tile.as_ref().is_some_and(|placed| placed.flips.is_mirrored())),
            rotation: self.figure.rotation,
            is_spawn_point: self.is_spawn_point(),
        };
        objects.add(&listed)?;
        objects.add_key("layer", layer)?;
        objects.add_key("shape", if self.tile.is_some() { "tile" } else { self.figure.shape.name() })?;
        if let Some(placed) = &self.tile
            && let Some(first) = tilesets.first_id(&placed.tileset)
        {
            objects.add_key("gid", &(first + placed.id).to_string())?;
        }
        match &self.figure.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => {
                let points = frame.points.iter().map(|&point| to_units(point) - listed.feet());
                let points: Vec<_> = points.map(|point| format!("{},{}", point.x as i32, point.y as i32)).collect();
                objects.add_key("points", &points.join(" "))?;
            }
            Shape::Text(text) => objects.add_key("text", text)?,
            _ => {}
        }
        if self.is_hidden {
            objects.add_key("visible", "false")?;
        }
        self.properties.iter().try_for_each(|property| objects.add_key(&property.name, &property.value))
    }
}

/// Reads objects, and each template file only once.
pub(super) struct ObjectReader<'r> {
    parts: &'r Parts<'r>,
    budget: &'r Budget,
    tileset_reader: TilesetReader<'r>,
    /// By the names that the map has for them.
    templates: HashMap<String, Rc<Object>>,
    lost_templates: Recurring,
    lost_tiles: Recurring,
}

impl<'r> ObjectReader<'r> {
    pub(super) fn new(parts: &'r Parts<'r>, budget: &'r Budget, tileset_reader: TilesetReader<'r>) -> Self {
        Self {
            parts,
            budget,
            tileset_reader,
            templates: HashMap::new(),
            lost_templates: Recurring::default(),
            lost_tiles: Recurring::default(),
        }
    }

    /// Calls `visit` with each object of the layer at `place`, and with how a message names the object.
    pub(super) fn for_each(
        &mut self,
        layer: &Node<'_>,
        tilesets: &Tilesets,
        place: &str,
        mut visit: impl FnMut(&Object, &str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        layer.for_each(&["object"], "objects", |node| {
            let id = node.number("id", place)?.unwrap_or(0.0) as u32;
            let place = format!("{place}, object {id}");
            let template = self.template(&node.text("template"))?;
            let mut object = self.read(&node, template.as_deref().unwrap_or(&Object::default()), tilesets, &place)?;
            object.id = id;
            if let Some(tile) = object.tile.as_ref().map(PlacedTile::tile) {
                object.properties = overlay(&tile.properties, object.properties);
                if object.class.is_empty() {
                    object.class = tile.class.to_string();
                }
            }
            self.budget.spend(object.cost(), &place)?;
            visit(&object, &place)
        })
    }

    /// An object, which has whatever it does not give from `template`.
    fn read(&mut self, node: &Node<'_>, template: &Object, tilesets: &Tilesets, place: &str) -> Result<Object, Error> {
        let tile = match node.whole("gid", 0..=u32::MAX.into(), Some(0), place)? as u32 {
            0 => template.tile.clone(),
            global_id => {
                let tile = tilesets.find(global_id);
                if tile.is_none() {
                    let oddity = "no tileset has its tile, so it is taken as a plain rectangle";
                    self.lost_tiles.note(|| Warning::new(place, oddity));
                }
                tile
            }
        };
        Ok(Object {
            id: 0,
            name: node.field("name").map_or_else(|| template.name.clone(), Into::into),
            class: class_of(node).map_or_else(|| template.class.clone(), Into::into),
            properties: overlay(&template.properties, properties::read(node)?),
            figure: Figure::read(node, &template.figure, place)?,
            tile,
            is_hidden: node.field("visible").map_or(template.is_hidden, |visible| matches!(&*visible, "0" | "false")),
        })
    }

    /// The object in a template file. One that cannot be read gives a warning, and an object with nothing in it.
    fn template(&mut self, name: &str) -> Result<Option<Rc<Object>>, Error> {
        if !name.is_empty() && !self.templates.contains_key(name) {
            if self.templates.len() == MAX_TEMPLATES {
                let cause = format!("it has more templates than the limit of {MAX_TEMPLATES}");
                return Err(Error::too_large("map", cause));
            }
            let path = Parts::locate(self.parts.map(), "template", name);
            let template = path.and_then(|path| self.read_template(name, &path)).unwrap_or_else(|cause| {
                self.lost_templates.note(|| Warning::new("an object has only its own fields", cause));
                Object::default()
            });
            // One file may go by many names.
            self.budget.spend(template.cost(), &format_args!("template {}", quoted(name)))?;
            self.templates.insert(name.into(), Rc::new(template));
        }
        Ok(self.templates.get(name).cloned())
    }

    /// A template has a tileset of its own, so the ID of its tile means nothing in the map.
    fn read_template(&mut self, name: &str, path: &Path) -> Result<Object, Error> {
        let place = format!("template {}", quoted(name));
        self.budget.spend(path.metadata().map_or(0, |file| file.len() as usize / 16), &place)?;
        self.parts.with_document("template", name, path, |root| {
            let mut tilesets = Tilesets::default();
            if let Some(entry) = root.child("tileset")? {
                self.tileset_reader.add(&mut tilesets, &entry, Some(path))?;
            }
            let object = root.child("object")?.ok_or_else(|| Error::damaged(&place, "it holds no object"))?;
            self.read(&object, &Object::default(), &tilesets, &place)
        })
    }

    /// What could not be found, of all that has been read so far.
    pub(super) fn take_warnings(&mut self) -> impl Iterator<Item = Warning> + use<> {
        [&mut self.lost_templates, &mut self.lost_tiles]
            .map(std::mem::take)
            .into_iter()
            .filter_map(Recurring::into_warning)
    }
}

//! One tileset: how its tiles are drawn, and what each is marked as.

use super::figure::Figure;
use super::flips::{Flips, ID_BITS};
use super::properties::{self, FaceProperties, class_of};
use crate::Error;
use crate::tiles::Role;
use crate::tiles::document::Node;
use crate::tiles::labels::{Clue, Labels, Property};
use crate::tiles::marks::{Kind, Marks};
use crate::tiles::outline::Outline;
use crate::tiles::words::{Hint, hint};
use glam::DVec2;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub(super) class: Box<str>,
    pub(super) properties: Box<[Property]>,
    /// All that is said of it: by its class and properties, its shapes, its tileset and the user.
    pub(super) labels: Labels,
    /// What its shapes and the user say of it, which a tile object cannot replace.
    pub(super) fixed_labels: Labels,
    pub(super) face_properties: FaceProperties,
    /// In pixels from its top left corner.
    pub(super) shapes: Box<[Outline]>,
    /// The size of its picture, in pixels.
    pub(super) size: DVec2,
}

#[derive(Clone, Debug)]
pub(super) struct Tileset {
    /// The tileset, as a message names it.
    pub(super) place: String,
    /// Whether its name suggests that it is for painting collision.
    pub(super) is_named_for_collision: bool,
    /// The number of its tiles, by the file's count or by the size of its picture.
    count: u32,
    /// How far its tiles are moved when they are drawn, in pixels.
    offset: DVec2,
    /// Where a tile object's origin is, from 0 at its left and top to 1 at its right and bottom.
    pub(super) alignment: DVec2,
    /// Whether a layer draws its tiles at the size of a cell, whatever their own.
    pub(super) is_drawn_at_grid_size: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    keeps_aspect: bool,
    /// A tile that the file says nothing about.
    pub(super) plain: Tile,
    /// The others, by their IDs within the tileset.
    tiles: BTreeMap<u32, Box<Tile>>,
}

/// A tile as it is drawn in a box of some size, in pixels from the box's top left corner and before any offset.
pub(super) struct Drawn {
    /// The size of the box, whose sides a diagonal flip swaps.
    pub(super) size: DVec2,
    pub(super) offset: DVec2,
    pub(super) shapes: Vec<Outline>,
}

impl Tileset {
    /// `grid` is the size of the map's cells, which serves for tiles that have none.
    pub(super) fn read(node: &Node<'_>, grid: f64, marks: &Marks<'_>, place: String) -> Result<Self, Error> {
        let size = pair(node, ["tilewidth", "tileheight"], DVec2::splat(grid), &place)?;
        let offset = match node.child("tileoffset")? {
            Some(offset) => {
                DVec2::from(["x", "y"].map(|name| offset.number(name, &place).ok().flatten().unwrap_or(0.0)))
            }
            None => DVec2::ZERO,
        };
        let labels = Labels::read(&node.text("class"), "", &properties::read(node)?, marks);
        let mut tileset = Self {
            is_named_for_collision: hint(&node.text("name")) == Some(Hint::Collision),
            count: count(node, size, &place)?,
            offset,
            alignment: alignment(&node.text("objectalignment")),
            is_drawn_at_grid_size: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            plain: Tile { labels, size, ..Tile::default() },
            tiles: BTreeMap::new(),
            place,
        };
        node.for_each(&["tile"], "tiles", |tile| {
            let id = tile.whole("id", 0..=ID_BITS.into(), None, &tileset.place)? as u32;
            tileset.add_tile(id, &tile, properties::read(&tile)?, marks)
        })?;
        tileset.add_old_tiles(node, marks)?;
        Ok(tileset)
    }

    /// Before Tiled 1.2, JSON kept tiles and their properties in two objects, by ID.
    fn add_old_tiles(&mut self, node: &Node<'_>, marks: &Marks<'_>) -> Result<(), Error> {
        let mut old = BTreeMap::new();
        for (which, list) in ["tiles", "tileproperties"].into_iter().enumerate() {
            let Some(list) = node.json(list) else { continue };
            list.for_each_field(|id, value| {
                let id = id.parse::<u32>().ok().filter(|&id| id <= ID_BITS);
                let id = id.ok_or_else(|| Error::damaged(&self.place, "a tile's ID is not a number"))?;
                old.entry(id).or_insert([None; 2])[which] = Some(value);
                Ok(())
            })?;
        }
        for (id, [tile, listed]) in old {
            let tile = tile.map_or(Ok(Node::Json(Vec::new())), Node::object)?;
            let properties = listed.map_or_else(|| properties::read(&tile), properties::read_old)?;
            self.add_tile(id, &tile, properties, marks)?;
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
        id: u32,
        node: &Node<'_>,
        properties: Vec<Property>,
        marks: &Marks<'_>,
    ) -> Result<(), Error> {
        let place = self.tile_place(id);
        let whole_picture = picture_size(node, self.plain.size, &place)?;
        let class = class_of(node).unwrap_or_default();
        let mut tile = Tile {
            labels: Labels::read(&class, "", &properties, marks),
            class: class.into(),
            face_properties: FaceProperties::read(&properties, &place)?,
            properties: properties.into(),
            // A tile may be a rectangle out of its picture.
            size: pair(node, ["width", "height"], whole_picture, &place)?,
            ..Tile::default()
        };
        if let Some(group) = node.child("objectgroup")? {
            tile.read_shapes(&group, marks, &place)?;
        }
        tile.labels.join(tile.fixed_labels.clone());
        tile.labels.inherit(&self.plain.labels);
        // A collection of pictures may skip some IDs, and so has IDs beyond its count.
        self.count = self.count.max(id + 1);
        if !(tile.class.is_empty()
            && tile.properties.is_empty()
            && tile.shapes.is_empty()
            && tile.size == self.plain.size)
        {
            self.tiles.insert(id, Box::new(tile));
        }
        Ok(())
    }

    pub(super) fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).map_or(&self.plain, |tile| tile)
    }

    pub(super) fn tile_place(&self, id: u32) -> String {
        format!("{}, tile {id}", self.place)
    }

    /// Whether the file knows of a tile with this ID.
    pub(super) fn has(&self, id: u32) -> bool {
        id < self.count
    }

    /// The tiles that the file says anything about.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (u32, &Tile)> {
        self.tiles.iter().map(|(&id, tile)| (id, &**tile))
    }

    /// Applies the user's mark, if any, to the tile that the map knows as `global_id`.
    pub(super) fn mark(&mut self, id: u32, global_id: u32, marks: &Marks<'_>) {
        let Some(role) = marks.role(Kind::Tile, &global_id.to_string()) else { return };
        let tile = self.tiles.entry(id).or_insert_with(|| Box::new(self.plain.clone()));
        let clue = Clue { hint: Hint::Is(role), source: format!("tile {global_id}"), is_guess: false };
        tile.labels = Labels { role: Some(role), clues: vec![clue], ..Labels::default() };
        tile.fixed_labels = tile.labels.clone();
    }

    /// A tile as Tiled draws it in a box of this size: scaled, and then flipped about the box's middle.
    pub(super) fn draw(&self, tile: &Tile, size: DVec2, flips: Flips) -> Drawn {
        let scale = size / tile.size;
        let scale = if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        let margin = (size - tile.size * scale) / 2.0;
        let shapes = tile.shapes.iter().map(|shape| shape.map(|point| flips.point(point * scale + margin, size)));
        Drawn { size: flips.size(size), offset: self.offset * scale, shapes: shapes.collect() }
    }
}

impl Tile {
    /// Reads what was drawn in the tile collision editor, less points and what is marked as empty.
    fn read_shapes(&mut self, group: &Node<'_>, marks: &Marks<'_>, place: &str) -> Result<(), Error> {
        let mut shapes = Vec::new();
        group.for_each(&["object"], "objects", |object| {
            let outline = Figure::read(&object, &Figure::default(), place)?.outline();
            let class = class_of(&object).unwrap_or_default();
            let labels = Labels::read(&class, &object.text("name"), &properties::read(&object)?, marks);
            let [low, high] = outline.extent();
            let is_empty = labels.role.map_or(labels.is_denied || labels.has(Hint::EMPTY), |role| role == Role::Empty);
            if high != low && !is_empty {
                shapes.push(outline);
                self.fixed_labels.join(labels);
            }
            Ok(())
        })?;
        self.shapes = shapes.into();
        Ok(())
    }
}

/// A width and a height, each of which is that of `default` if it is absent or not positive.
fn pair(node: &Node<'_>, [width, height]: [&str; 2], default: DVec2, place: &str) -> Result<DVec2, Error> {
    let side = |name, default| Ok::<_, Error>(node.number(name, place)?.filter(|&side| side > 0.0).unwrap_or(default));
    Ok(DVec2::new(side(width, default.x)?, side(height, default.y)?))
}

/// The size of the picture of a tileset or a tile.
fn picture_size(node: &Node<'_>, default: DVec2, place: &str) -> Result<DVec2, Error> {
    match node.child("image")? {
        Some(image) => pair(&image, ["width", "height"], default, place),
        None => pair(node, ["imagewidth", "imageheight"], default, place),
    }
}

/// The number of tiles. Tiled counts those that fit the picture, and old files give no count of their own.
fn count(tileset: &Node<'_>, tile_size: DVec2, place: &str) -> Result<u32, Error> {
    let written = tileset.whole("tilecount", 0..=ID_BITS.into(), Some(ID_BITS.into()), place)? as u32;
    let margin = tileset.number("margin", place)?.unwrap_or(0.0);
    let spacing = tileset.number("spacing", place)?.unwrap_or(0.0);
    let fitting = (picture_size(tileset, DVec2::ZERO, place)? - margin + spacing) / (tile_size + spacing);
    Ok(written.max(fitting.floor().max(DVec2::ZERO).element_product() as u32))
}

/// Tiled's `objectalignment`. In an orthogonal map, an unspecified one is the bottom left.
fn alignment(name: &str) -> DVec2 {
    DVec2::from(match name {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    })
}

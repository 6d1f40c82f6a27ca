//! Tiled's maps, in XML or JSON.
//!
//! The `tiled` crate reads only XML, and expands a layer before its size can be checked. So one reader here serves
//! both formats, and the tests compare it with that crate. It goes over the layers twice, and keeps none of their
//! tiles: first to learn which layers collide, and then to lay those on the grid.

mod choice;
mod data;
mod figure;
mod flips;
mod layers;
mod objects;
mod paint_objects;
mod paint_tiles;
mod properties;
mod survey;
mod tileset;
mod tilesets;

use super::Options;
use super::budget::Budget;
use super::document::{ANY, Node};
use super::grid::{Grid, Tables, check_size, check_tile_size};
use super::marks::Marks;
use super::meaning::Meanings;
use super::notes::Notes;
use super::parts::Parts;
use super::shapes::Shapes;
use super::words::Hint;
use crate::Error;
use crate::error::quoted;
use choice::Choice;
use glam::DVec2;
use layers::{Layer, LayerKind};
use objects::ObjectReader;
use paint_objects::ObjectPainter;
use paint_tiles::TilePainter;
use survey::Survey;
use tilesets::{TilesetReader, Tilesets};

/// What the root of a map says about its grid.
struct Header {
    /// The side of a cell, in pixels.
    grid_size: f64,
    /// In tiles. That of an infinite map counts only if nothing is in it.
    size: [i64; 2],
    is_infinite: bool,
}

pub(super) fn read(root: &Node<'_>, parts: &Parts<'_>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = if root.is_xml() { "Tiled XML" } else { "Tiled JSON" };
    let header = Header::read(root)?;
    let marks = Marks::new(options);
    let budget = Budget::default();
    let mut tileset_reader = TilesetReader::new(parts, &marks, header.grid_size);
    let tilesets = tileset_reader.of_map(root)?;
    let mut object_reader = ObjectReader::new(parts, &budget, tileset_reader);

    let mut survey = Survey::new(&tilesets, &marks);
    let mut layers = Vec::new();
    for layer in Layer::read_all(root, &marks)? {
        let contents = survey.layer(&layer, &mut object_reader)?;
        if layer.kind == LayerKind::Tiles && contents.extent.is_none() && !header.is_infinite {
            return Err(Error::damaged(layer.place(), "it has no tile data"));
        }
        layers.push(Choice { layer, contents, usage: None });
    }
    notes.objects = survey.finish(&mut notes.warnings).finish();
    notes.warnings.extend(object_reader.take_warnings());
    choice::choose(&mut layers);
    if !marks.chooses_layers() {
        choice::warn(&layers, &mut notes.warnings);
    }

    // An infinite map must hold its objects' shapes too, so they are found before there is a grid.
    let mut meanings = meanings_of_layers(&layers, &tilesets);
    let width = (!header.is_infinite).then_some(header.size[0] as f64);
    let mut object_painter = ObjectPainter::new(&tilesets, &marks, header.grid_size, width);
    let mut shapes = Vec::new();
    for choice in &layers {
        let is_used = choice.usage.is_some() && choice.layer.kind == LayerKind::Objects;
        shapes.push(if is_used {
            object_painter.shapes(choice, &mut object_reader, &mut meanings)?
        } else {
            Shapes::default()
        });
    }
    notes.warnings.extend(object_painter.into_warnings());

    let mut grid = header.grid(&layers, &shapes)?;
    let mut painter = TilePainter::new(&tilesets, &budget, meanings, header.grid_size);
    for (choice, shapes) in layers.iter().zip(shapes).filter(|(choice, _)| choice.usage.is_some()) {
        let shapes = if choice.layer.kind == LayerKind::Tiles { painter.paint(choice, &mut grid)? } else { shapes };
        shapes.draw(&mut grid, &budget, &mut painter.doubts, &choice.layer.place())?;
    }
    notes.warnings.extend(painter.take_warnings());
    painter.meanings.report(&mut notes.collision, &mut notes.warnings);
    notes.finish(grid, painter.defined_tiles()?, &marks)
}

/// Notes what whole layers stand for, and whether anything in the map is plainly solid.
fn meanings_of_layers(layers: &[Choice<'_>], tilesets: &Tilesets) -> Meanings {
    let mut tiles = tilesets.distinct().flat_map(|tileset| tileset.tiles());
    let has_solid_tiles = tiles.any(|(_, tile)| tile.labels.has_any(Hint::is_solid));
    let mut meanings = Meanings::new(has_solid_tiles || layers.iter().any(Choice::has_plain_solids));
    for choice in layers {
        let Some(role) = choice.whole_role() else { continue };
        meanings.note_reason(format!("{}: {}", choice.layer.place(), role.name()));
        if choice.is_guess() {
            meanings.note_guess(&choice.layer.place(), role);
        }
    }
    meanings
}

impl Header {
    /// Refuses all but an orthogonal map of square tiles.
    fn read(root: &Node<'_>) -> Result<Self, Error> {
        let unsupported = |what: &str| Err(Error::Unsupported(what.into()));
        match &*root.kind() {
            "map" => {}
            "" if root.json("layers").is_some() && root.json("tilewidth").is_some() => {}
            "tileset" => return unsupported("it is a Tiled tileset; open a map that uses it"),
            "template" => return unsupported("it is a Tiled object template; open a map that uses it"),
            "world" => return unsupported("it is a Tiled world; open one of its maps"),
            _ => return Err(crate::foreign::unknown("it is XML or JSON, but neither a Tiled map nor an LDtk project")),
        }
        let orientation = root.text("orientation");
        if !matches!(&*orientation, "" | "orthogonal") {
            let orientation = quoted(&orientation);
            return unsupported(&format!(
                "its orientation is {orientation}, and only orthogonal maps have square tiles"
            ));
        }
        let whole = |name| root.whole(name, ANY, None, "map");
        let [width, height] = [whole("tilewidth")?, whole("tileheight")?];
        if width != height {
            return unsupported(&format!("its tiles are {width} by {height} pixels, and must be square"));
        }
        let header = Self {
            grid_size: check_tile_size(width, "map")?.into(),
            size: [whole("width")?, whole("height")?],
            is_infinite: matches!(&*root.text("infinite"), "1" | "true"),
        };
        if !header.is_infinite {
            check_size(header.size, "map")?;
        }
        Ok(header)
    }

    /// An empty grid. That of an infinite map covers its chunks and its shapes.
    fn grid(&self, layers: &[Choice<'_>], shapes: &[Shapes]) -> Result<Grid, Error> {
        let chunks = layers.iter().filter_map(|Choice { layer, contents, .. }| {
            Some(contents.extent?.map(|corner| corner + (layer.offset / self.grid_size).round()))
        });
        // A floor on a row's upper edge needs the row under it.
        let shapes = shapes.iter().flat_map(Shapes::extents);
        let shapes = shapes.map(|[low, high]| [low.floor(), high.ceil().max(low.round() + DVec2::Y)]);
        let extent = chunks.chain(shapes).reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])]);
        let whole = |cells: DVec2| cells.to_array().map(|cells| i64::from(cells as i32));
        match extent.filter(|_| self.is_infinite) {
            Some([low, high]) => Grid::new(whole(low), whole(high - low), self.grid_size as i64, "map"),
            None => Grid::new([0; 2], self.size, self.grid_size as i64, "map"),
        }
    }
}

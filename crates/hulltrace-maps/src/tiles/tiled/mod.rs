//! Tiled's maps, in XML or JSON.
//!
//! The `tiled` crate reads only XML, and expands a layer before its size can be checked. So one reader here serves
//! both formats, and the tests compare it with that crate.

mod choice;
mod data;
mod draw;
mod flips;
mod labels;
mod layers;
mod objects;
mod tilesets;

use super::Options;
use super::document::{Fields, TAG};
use super::grid::{Grid, Tables, check_size, check_tile_size};
use super::notes::Notes;
use super::roles::Marks;
use crate::Error;
use crate::error::quoted;
use draw::Painter;
use layers::{Layer, Reader};
use objects::Templates;
use serde_json::Value;
use std::path::Path;
use tilesets::Tilesets;

pub(super) fn read(root: &Value, folder: Option<&Path>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = if root.get(TAG).is_some() { "Tiled XML" } else { "Tiled JSON" };
    let pixels = check_kind(root)?;
    let whole = |key| root.whole(key, i64::from(i32::MIN)..=i32::MAX.into(), None, "map");
    let size = [whole("width")?, whole("height")?];
    let is_infinite = root["infinite"] == true || root["infinite"] == "1";
    if !is_infinite {
        check_size(size, "map")?;
    }

    let marks = Marks::new(options);
    let tilesets = Tilesets::read(root, folder, &marks)?;
    let mut reader =
        Reader { marks: &marks, tilesets: &tilesets, templates: Templates::new(folder), layers: Vec::new(), cells: 0 };
    reader.read(root, &Layer::default())?;
    let Reader { layers, templates, .. } = reader;
    notes.warnings.extend(templates.warnings.into_iter().take(8));
    marks.check()?;
    if let Some(empty) = layers.iter().find(|layer| !is_infinite && layer.lacks_data) {
        return Err(Error::damaged(empty.place(), "it has no tile data"));
    }

    let usages = choice::choose(&layers, &tilesets, &marks, &mut notes.warnings);
    let [first_cell, size] = if is_infinite { extent(&layers, pixels.into()) } else { None }.unwrap_or([[0; 2], size]);
    let mut painter = Painter::new(Grid::new(first_cell, size, pixels.into(), "map")?, &tilesets, pixels.into());
    for (layer, usage) in layers.iter().zip(usages) {
        usage.map_or(Ok(()), |usage| painter.draw(layer, usage, &mut notes.warnings))?;
        let starts = layer.objects.iter().filter(|object| object.is_spawn_point);
        notes.spawn_points.extend(starts.filter_map(|object| object.feet(layer.offset)));
    }
    notes.collision = std::mem::take(&mut painter.reasons).into_iter().collect();
    let (grid, defined) = painter.finish(&mut notes.warnings);
    let tables = grid.finish(defined)?;
    notes.expect_collision(&tables, &marks.candidates());
    Ok(tables)
}

/// Refuses all but an orthogonal map of square tiles, and returns their size in pixels.
fn check_kind(root: &Value) -> Result<u32, Error> {
    match root.get(TAG).or(root.get("type")).and_then(Value::as_str) {
        Some("map") => {}
        None if root.get("layers").is_some() && root.get("tilewidth").is_some() => {}
        Some("tileset") => return Err(Error::Unsupported("it is a Tiled tileset; open a map that uses it".into())),
        _ => return Err(Error::Unsupported("it is XML or JSON, but neither a Tiled map nor an LDtk project".into())),
    }
    let orientation = root.text("orientation");
    if !matches!(orientation, "" | "orthogonal") {
        return Err(Error::Unsupported(format!(
            "its orientation is {}, and only orthogonal maps have square tiles",
            quoted(orientation)
        )));
    }
    let [width, height] = ["tilewidth", "tileheight"].map(|key| root.whole(key, 0..=i32::MAX.into(), None, "map"));
    match (width?, height?) {
        (width, height) if width == height => check_tile_size(width, "map"),
        (width, height) => {
            Err(Error::Unsupported(format!("its tiles are {width} by {height} pixels, and must be square")))
        }
    }
}

/// The first cell and the size of what an infinite map's chunks cover.
fn extent(layers: &[Layer], pixels: f64) -> Option<[[i64; 2]; 2]> {
    let chunks = layers.iter().flat_map(|layer| {
        let offset = (layer.offset / pixels).round().to_array().map(|cells| i64::from(cells as i32));
        layer.chunks.iter().map(move |chunk| {
            [0, 1].map(|axis| [0, chunk.size[axis]].map(|end| offset[axis] + chunk.first_cell[axis] + end))
        })
    });
    let [x, y] = chunks.reduce(|a, b| [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])]))?;
    Some([[x[0], y[0]], [x[1] - x[0], y[1] - y[0]]])
}

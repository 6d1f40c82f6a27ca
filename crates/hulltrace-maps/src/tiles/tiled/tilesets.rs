//! The tiles of a map's tilesets, and what each is marked as.

use super::labels::{self, Labels};
use super::objects::Object;
use crate::Error;
use crate::error::quoted;
use crate::tiles::Role;
use crate::tiles::document::{Fields, TAG};
use crate::tiles::outline::Outline;
use crate::tiles::parts::read_document;
use crate::tiles::roles::{Hint, Kind, Marks};
use glam::DVec2;
use hulltrace::tile::Faces;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// The bits of an ID that are not flips.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

const MAX_TILESETS: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub(super) place: String,
    pub(super) labels: Labels,
    /// Its own face properties, and whether it has any but `misc`.
    pub(super) faces: (Faces, bool),
    /// In pixels from its top left corner.
    pub(super) shapes: Vec<Outline>,
    pub(super) pixels: DVec2,
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// The first ID of each, and the one after its last.
    ranges: BTreeMap<u32, u32>,
    /// Those that the file says anything about, by global ID.
    pub(super) tiles: BTreeMap<u32, Tile>,
}

impl Tilesets {
    pub(super) fn read(map: &Value, folder: Option<&Path>, marks: &Marks<'_>) -> Result<Self, Error> {
        let (mut tilesets, entries) = (Self::default(), map.items("tilesets"));
        if entries.len() > MAX_TILESETS {
            return Err(Error::too_large(
                "map",
                format_args!("it has {} tilesets; the limit is {MAX_TILESETS}", entries.len()),
            ));
        }
        for entry in entries {
            let source = entry.text("source");
            let place = format!("tileset {}", quoted(if source.is_empty() { entry.text("name") } else { source }));
            let first = entry.whole("firstgid", 1..=ID_BITS.into(), None, &place)? as u32;
            // The editor's own tiles for automapping are in no file.
            if source.is_empty() || source.starts_with(":/") {
                tilesets.add(entry, first, marks, &place)?;
                continue;
            }
            let external = read_document("tileset", folder, source)?;
            if !matches!(external.get(TAG).or(external.get("type")).and_then(Value::as_str), None | Some("tileset")) {
                return Err(Error::damaged(place, "the file is not a tileset"));
            }
            tilesets.add(&external, first, marks, &place)?;
        }
        for (id, role) in marks.tiles() {
            if tilesets.has(id) {
                marks.role(Kind::Tile, &id.to_string());
                let labels = &mut tilesets.tiles.entry(id).or_default().labels;
                (labels.role, labels.hints) = (Some(role), vec![(Hint::Is(role), format!("tile {id}"))]);
            }
        }
        Ok(tilesets)
    }

    fn add(&mut self, tileset: &Value, first: u32, marks: &Marks<'_>, place: &str) -> Result<(), Error> {
        let ids = 0..=i64::from(ID_BITS);
        // Old files do not count their tiles.
        self.ranges.insert(first, first + tileset.whole("tilecount", ids.clone(), Some(ID_BITS.into()), place)? as u32);
        let [width, height] = ["tilewidth", "tileheight"].map(|key| tileset.number(key, place));
        let usual = DVec2::new(width?.unwrap_or(0.0), height?.unwrap_or(0.0));
        for tile in tileset.items("tiles").iter().chain(&old_tiles(tileset)) {
            let id = tile.whole("id", ids.clone(), None, place)? as u32;
            let place = format!("{place}, tile {id}");
            let side = |json: &str, xml: &str| {
                Ok::<_, Error>(tile.number(json, &place)?.or(tile["image"].number(xml, &place)?))
            };
            let pixels = DVec2::new(
                side("imagewidth", "width")?.unwrap_or(usual.x),
                side("imageheight", "height")?.unwrap_or(usual.y),
            );
            let (mut labels, mut shapes) = (Labels::read(tile, marks), Vec::new());
            for object in tile["objectgroup"].items("objects") {
                let Object { outline, labels: own, .. } = Object::read(object, marks, &place)?;
                let [low, high] = outline.extent();
                if high.x > low.x && !own.denied && !own.has(Hint::Is(Role::Empty)) {
                    shapes.push(outline);
                    labels.role = labels.role.or(own.role);
                    labels.hints.extend(own.hints);
                }
            }
            let faces = labels::faces(tile, &place)?;
            self.tiles.insert(first + id, Tile { place, labels, faces, shapes, pixels });
        }
        Ok(())
    }

    /// Whether a tileset has this ID. A collection of images may skip some, and so has IDs beyond its count.
    pub(super) fn has(&self, id: u32) -> bool {
        self.ranges.range(..=id).next_back().is_some_and(|(_, &end)| id < end) || self.tiles.contains_key(&id)
    }
}

/// Before Tiled 1.2, JSON kept tiles and their properties in two objects, by ID.
fn old_tiles(tileset: &Value) -> Vec<Value> {
    let mut tiles = tileset["tiles"].as_object().cloned().unwrap_or_default();
    for (id, properties) in tileset["tileproperties"].as_object().into_iter().flatten() {
        if let Value::Object(tile) = tiles.entry(id).or_insert(serde_json::json!({})) {
            tile.insert("properties".into(), properties.clone());
        }
    }
    let with_id = |(id, mut tile): (String, Value)| {
        tile.as_object_mut()?.insert("id".into(), id.into());
        Some(tile)
    };
    tiles.into_iter().filter_map(with_id).collect()
}

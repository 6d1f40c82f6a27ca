//! The tilesets of a map or a template, by the global IDs of their tiles.

use super::flips::{Flips, ID_BITS};
use super::tileset::{Tile, Tileset};
use crate::Error;
use crate::error::quoted;
use crate::tiles::document::Node;
use crate::tiles::marks::Marks;
use crate::tiles::parts::Parts;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_TILESETS: usize = 4096;

/// A tile as a layer or an object has it.
#[derive(Clone)]
pub(super) struct PlacedTile {
    pub(super) tileset: Rc<Tileset>,
    /// Its ID within the tileset.
    pub(super) id: u32,
    pub(super) flips: Flips,
}

impl PlacedTile {
    pub(super) fn tile(&self) -> &Tile {
        self.tileset.tile(self.id)
    }
}

/// Tilesets, by the global ID of the first tile of each.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// The tile with a global ID, which may have flips. As in Tiled, it is one of the last tileset that starts at or
    /// before it, whatever that tileset's count.
    pub(super) fn find(&self, global_id: u32) -> Option<PlacedTile> {
        let (first, tileset) = self.0.range(..=global_id & ID_BITS).next_back()?;
        Some(PlacedTile { tileset: tileset.clone(), id: (global_id & ID_BITS) - first, flips: Flips::of(global_id) })
    }

    /// Each tileset, and the global ID of its first tile.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &Tileset)> {
        self.0.iter().map(|(&first, tileset)| (first, &**tileset))
    }

    /// Each different tileset once, however often the map lists it.
    pub(super) fn distinct(&self) -> impl Iterator<Item = &Tileset> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.0.values().filter(move |tileset| seen.insert(Rc::as_ptr(tileset))).map(|tileset| &**tileset)
    }

    /// The global ID of the first tile of a tileset, if it is one of these.
    pub(super) fn first_id(&self, wanted: &Rc<Tileset>) -> Option<u32> {
        self.0.iter().find(|(_, tileset)| Rc::ptr_eq(tileset, wanted)).map(|(&first, _)| first)
    }
}

/// Reads tilesets, and each file only once.
pub(super) struct TilesetReader<'r> {
    parts: &'r Parts<'r>,
    marks: &'r Marks<'r>,
    /// The size of the map's cells, in pixels.
    grid: f64,
    files: HashMap<PathBuf, Rc<Tileset>>,
}

impl<'r> TilesetReader<'r> {
    pub(super) fn new(parts: &'r Parts<'r>, marks: &'r Marks<'r>, grid: f64) -> Self {
        Self { parts, marks, grid, files: HashMap::new() }
    }

    /// The tilesets of the map, with the marks that the user gave to tiles by their IDs.
    pub(super) fn of_map(&mut self, map: &Node<'_>) -> Result<Tilesets, Error> {
        let mut tilesets = Tilesets::default();
        map.for_each(&["tileset"], "tilesets", |entry| self.add(&mut tilesets, &entry, self.parts.map()))?;
        for global_id in self.marks.tiles() {
            let Some((&first, tileset)) = tilesets.0.range_mut(..=global_id).next_back() else { continue };
            if tileset.has(global_id - first) {
                let file = self.files.values_mut().find(|file| Rc::ptr_eq(file, tileset));
                Rc::make_mut(tileset).mark(global_id - first, global_id, self.marks);
                // A template that uses the same file must see the mark too.
                file.into_iter().for_each(|file| *file = tileset.clone());
            }
        }
        Ok(tilesets)
    }

    /// Adds the tileset that the file `from` lists or holds as `entry`.
    pub(super) fn add(&mut self, tilesets: &mut Tilesets, entry: &Node<'_>, from: Option<&Path>) -> Result<(), Error> {
        if tilesets.0.len() == MAX_TILESETS {
            return Err(Error::too_large("map", format_args!("it has more tilesets than the limit of {MAX_TILESETS}")));
        }
        let source = entry.text("source");
        let place = format!("tileset {}", quoted(&if source.is_empty() { entry.text("name") } else { source.clone() }));
        let first = entry.whole("firstgid", 1..=ID_BITS.into(), None, &place)? as u32;
        // The editor's own tiles for automapping are in no file.
        let tileset = if source.is_empty() || source.starts_with(":/") {
            Rc::new(Tileset::read(entry, self.grid, self.marks, place)?)
        } else {
            self.file(&source, from, place)?
        };
        tilesets.0.insert(first, tileset);
        Ok(())
    }

    fn file(&mut self, source: &str, from: Option<&Path>, place: String) -> Result<Rc<Tileset>, Error> {
        let path = Parts::locate(from, "tileset", source)?;
        if let Some(tileset) = self.files.get(&path) {
            return Ok(tileset.clone());
        }
        let tileset = self.parts.with_document("tileset", source, &path, |root| match &*root.kind() {
            "" | "tileset" => Tileset::read(root, self.grid, self.marks, place).map(Rc::new),
            _ => Err(Error::damaged(place, "the file is not a tileset")),
        })?;
        self.files.insert(path, tileset.clone());
        Ok(tileset)
    }
}

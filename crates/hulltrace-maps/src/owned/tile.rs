//! A tile level that owns its tables, from a map file or a baked one.

use crate::container::container;
use crate::tiles::{self, Notes, Options, Tables};
use crate::{Error, LevelFile, LevelKind, Warning};
use hulltrace::baked::raw;
use hulltrace::hull::raw::Word;
use hulltrace::objects::Objects;
use hulltrace::tile::{Faces, Level, World};
use std::fmt;
use std::path::{Path, PathBuf};
use yoke::{Yoke, Yokeable};
use zerocopy::IntoBytes;

/// A tile level, with its spawn points and what its reader has to say.
pub struct TileMap {
    checked: Yoke<View<'static>, Box<Tables>>,
    notes: Notes,
}

/// The view, kept beside the tables that it borrows so that they are checked only once.
#[derive(Yokeable)]
struct View<'a>(Level<'a>);

impl TileMap {
    /// Loads a map or a baked level, and the files that it refers to. No image is needed.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::from_file(&LevelFile::open(path)?, options)
    }

    /// Loads a map or a baked level that has been read, and the files that it refers to.
    pub fn from_file(file: &LevelFile, options: &Options) -> Result<Self, Error> {
        Self::read(file.expect_kind(LevelKind::Tile)?, Some(file.path()), options)
    }

    /// Loads a baked level at any alignment, or a map that refers to no other file.
    pub fn parse(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        Self::read(bytes, None, options)
    }

    fn read(bytes: &[u8], path: Option<&Path>, options: &Options) -> Result<Self, Error> {
        let (tables, notes) = tiles::read(bytes, path, options)?;
        let checked = Yoke::try_attach_to_cart(Box::new(tables), |tables| tables.level().map(View));
        let mut map = Self { checked: checked.map_err(|cause| Error::damaged("level", cause))?, notes };
        if map.notes.spawn_points.is_empty() {
            map.notes.spawn_points = Vec::from_iter(standing_room(&map.world()));
        }
        Ok(map)
    }

    /// The level. This costs nothing.
    pub fn level(&self) -> &Level<'_> {
        &self.checked.get().0
    }

    /// The level, ready for steps.
    pub fn world(&self) -> World<'_> {
        World::new(self.level())
    }

    /// The [`feet`](hulltrace::tile::Rect::feet) of a player at each start that the map marks, in units. If it marks
    /// none, this is one free place on a floor, if there is any.
    pub fn spawn_points(&self) -> &[[i32; 2]] {
        &self.notes.spawn_points
    }

    /// Tiled's objects or LDtk's entities, in units. This costs nothing.
    pub fn objects(&self) -> Objects<'_, i32> {
        self.notes.objects.view()
    }

    /// The map with no [objects](Self::objects), whose baked file is smaller. It keeps its spawn points.
    #[must_use]
    pub fn without_objects(mut self) -> Self {
        self.notes.objects = Default::default();
        self
    }

    /// The other files that were read for this map: tilesets, templates, an LDtk level's own file, or the rest of
    /// Keen's set.
    pub fn other_files(&self) -> &[PathBuf] {
        &self.notes.files
    }

    /// The kind of file that the map came from.
    pub fn format(&self) -> &str {
        self.notes.format
    }

    /// The level's name, in a format that can hold several. It is text from the file.
    pub fn name(&self) -> Option<&str> {
        self.notes.levels.get(self.notes.chosen).map(String::as_str)
    }

    /// The names of all the levels in the map's file, in a format that can hold several.
    pub fn names(&self) -> &[String] {
        &self.notes.levels
    }

    /// Where the collision came from, in phrases that are safe to print. Their wording may change.
    pub fn collision(&self) -> &[String] {
        &self.notes.collision
    }

    /// What was guessed, snapped or left out, and whether the map defines no collision at all.
    pub fn warnings(&self) -> &[Warning] {
        &self.notes.warnings
    }

    /// The baked file of this map, which serves both backends. The same map gives the same bytes on every machine.
    pub fn bake(&self) -> Vec<u8> {
        let Tables { cells, width, tile_pixels, first_cell: [column, row], properties } =
            &**self.checked.backing_cart();
        let info = [*width as i32, *tile_pixels as i32, *column, *row].map(Word::from_signed);
        let cells: Vec<_> = cells.iter().map(|tile| tile.to_le()).collect();
        let spawn_points: Vec<_> = self.spawn_points().iter().map(|point| point.map(Word::from_signed)).collect();
        let mut sections = vec![
            (raw::INFO, info.as_bytes()),
            (raw::CELLS, cells.as_bytes()),
            (raw::SPAWN_POINTS, spawn_points.as_bytes()),
        ];
        sections.extend(raw::TILE_PROPERTIES.into_iter().zip(properties.iter().map(Vec::as_slice)));
        sections.extend(self.notes.objects.sections());
        container(raw::TILE_KIND, raw::scalar_tag::<hulltrace::Fixed>(), &sections)
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap").field("bounds", &self.level().bounds()).field("notes", &self.notes).finish()
    }
}

/// The westmost of the highest flat floors with two empty cells above it, or failing that with one.
fn standing_room(world: &World<'_>) -> Option<[i32; 2]> {
    let level = world.level();
    let [first_column, first_row] = level.first_cell();
    let size = level.tile_size();
    let find = |headroom: i32| {
        let has_room = |column, row| {
            world.faces([column, row]).north == 1
                && (1..=headroom).all(|up| world.faces([column, row - up]) == Faces::EMPTY)
        };
        // Going row by row is far kinder to the cache. A lower row counts only if it has a floor further west.
        let mut found = None;
        let mut end = first_column + level.width() as i32;
        for row in first_row + headroom..first_row + level.height() as i32 {
            if let Some(column) = (first_column..end).find(|&column| has_room(column, row)) {
                found = Some([column, row]);
                end = column;
            }
        }
        found
    };
    find(2).or_else(|| find(1)).map(|[column, row]| [column * size + size / 2, row * size - 1])
}

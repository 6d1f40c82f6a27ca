//! The first pass over a map's layers: it checks them, lists the objects, and notes what each layer holds.

use super::data::for_each_chunk;
use super::flips::ID_BITS;
use super::layers::{Layer, LayerKind};
use super::objects::{Object, ObjectReader};
use super::tilesets::{PlacedTile, Tilesets};
use crate::error::Recurring;
use crate::tiles::labels::Labels;
use crate::tiles::marks::Marks;
use crate::tiles::objects::Objects;
use crate::tiles::words::Hint;
use crate::{Error, Warning};
use glam::DVec2;
use hulltrace::tile::Faces;

/// The most cells in all of a map's layers together.
const MAX_LAYER_CELLS: i64 = 1 << 27;

/// What is in a layer, as far as that decides whether it collides.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    /// Any tile, or any object that has a size and is not a spawn point.
    pub(super) is_filled: bool,
    /// Something that says outright that it is solid, which suggests that what does not say so is not.
    pub(super) has_marks: bool,
    /// A tile on which shapes were drawn.
    pub(super) has_shapes: bool,
    /// Something that would give a cell a byte by its own labels or shapes.
    pub(super) matters: bool,
    /// Something that the user marked.
    pub(super) has_users_marks: bool,
    /// Something that is solid by its shapes, or would be in a solid layer, since no label says otherwise.
    pub(super) has_plain: bool,
    /// An object that is only a shape, with no tile, class, name or property to say what it is for.
    pub(super) has_bare_shapes: bool,
    /// A tile out of a tileset that is named for collision.
    pub(super) has_collision_tileset: bool,
    /// The least and the greatest corner of its chunks, in tiles.
    pub(super) extent: Option<[DVec2; 2]>,
}

impl Contents {
    fn note_tile(&mut self, placed: &PlacedTile) {
        let tile = placed.tile();
        self.note(&tile.labels, tile.face_properties.faces, !tile.shapes.is_empty());
        self.has_collision_tileset |= placed.tileset.is_named_for_collision;
    }

    fn note_object(&mut self, object: &Object, marks: &Marks<'_>) {
        let labels = object.labels(marks);
        if !object.has_size() || object.is_spawn_point() {
            return;
        }
        let faces = object.tile.as_ref().map_or(Faces::EMPTY, |placed| placed.tile().face_properties.faces);
        self.note(&labels, faces, object.has_tile_shapes());
        self.has_bare_shapes |=
            object.tile.is_none() && object.class.is_empty() && object.name.is_empty() && object.properties.is_empty();
    }

    fn note(&mut self, labels: &Labels, faces: Faces, has_shapes: bool) {
        self.is_filled = true;
        self.has_marks |= faces.collides() || (labels.has_any(Hint::is_solid) && !labels.is_denied);
        self.has_shapes |= has_shapes;
        self.matters |= faces != Faces::EMPTY || has_shapes || labels.has_any(|hint| hint != Hint::EMPTY);
        self.has_users_marks |= labels.role.is_some();
        self.has_plain |= labels.clues.is_empty() && !labels.is_denied;
    }
}

pub(super) struct Survey<'s> {
    tilesets: &'s Tilesets,
    marks: &'s Marks<'s>,
    objects: Objects,
    cells: i64,
    uncounted_tiles: Recurring,
}

impl<'s> Survey<'s> {
    pub(super) fn new(tilesets: &'s Tilesets, marks: &'s Marks<'s>) -> Self {
        Self { tilesets, marks, objects: Objects::new(), cells: 0, uncounted_tiles: Recurring::default() }
    }

    pub(super) fn layer(&mut self, layer: &Layer<'_>, reader: &mut ObjectReader<'_>) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        match layer.kind {
            LayerKind::Tiles => self.tiles(layer, &mut contents)?,
            LayerKind::Objects => reader.for_each(&layer.node, self.tilesets, &layer.place(), |object, _| {
                contents.note_object(object, self.marks);
                object.list(&layer.name, layer.offset, self.tilesets, &mut self.objects)
            })?,
            LayerKind::Image | LayerKind::Group => {}
        }
        Ok(contents)
    }

    fn tiles(&mut self, layer: &Layer<'_>, contents: &mut Contents) -> Result<(), Error> {
        let place = layer.place();
        let mut last_id = 0;
        for_each_chunk(&layer.node, &place, |chunk| {
            self.cells += chunk.size[0] * chunk.size[1];
            if self.cells > MAX_LAYER_CELLS {
                let cause = format!("the layers have more than {MAX_LAYER_CELLS} cells in all");
                return Err(Error::too_large(&place, cause));
            }
            let [low, size] = [chunk.first_cell, chunk.size].map(|cells| DVec2::from(cells.map(|cells| cells as f64)));
            let [old_low, old_high] = contents.extent.unwrap_or([low, low]);
            contents.extent = Some([old_low.min(low), old_high.max(low + size)]);
            chunk.for_each_tile(|[column, row], id| {
                let id = id & ID_BITS;
                if std::mem::replace(&mut last_id, id) == id {
                    return Ok(());
                }
                let cell = || format!("{place}, column {column}, row {row}");
                let placed = self.tilesets.find(id).ok_or_else(|| {
                    Error::damaged(cell(), format_args!("tile number {id} is out of range: no tileset has it"))
                })?;
                if !placed.tileset.has(placed.id) {
                    let tileset = &placed.tileset.place;
                    let oddity = format_args!("tile number {id} is past the count of {tileset}, and has no marks");
                    self.uncounted_tiles.note(|| Warning::new(cell(), oddity));
                }
                contents.note_tile(&placed);
                Ok(())
            })
        })
    }

    pub(super) fn finish(self, warnings: &mut Vec<Warning>) -> Objects {
        warnings.extend(self.uncounted_tiles.into_warning());
        self.objects
    }
}

//! Turns the tiles of a layer that collides into cells.

use super::choice::Choice;
use super::data::for_each_chunk;
use super::flips::ID_BITS;
use super::tileset::Tile;
use super::tilesets::{PlacedTile, Tilesets};
use crate::error::Recurring;
use crate::tiles::Role;
use crate::tiles::budget::Budget;
use crate::tiles::grid::{Cell, Grid, KEPT_NUMBERS};
use crate::tiles::meaning::Meanings;
use crate::tiles::outline::{Cover, Outline};
use crate::tiles::shapes::{Doubts, Shapes, floor_of};
use crate::tiles::words::Hint;
use crate::{Error, Warning};
use glam::DVec2;
use hulltrace::tile::Faces;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

/// A tile that is drawn larger than this many cells on a side does not stand for one cell.
const OVERSIZE: f64 = 1.25;

/// What one ID, with its flips, puts on the grid wherever a layer has it.
#[derive(Clone, Default)]
struct Stamp {
    cell: Cell,
    /// How far the offsets of its layer and its tileset move it, in whole tiles.
    shift: [i64; 2],
    /// Its shapes among the layer's, if they reach other cells.
    shapes: Range<u32>,
    /// The steps of work that placing those shapes takes.
    cost: usize,
}

/// What a layer adds to the marks of its tiles.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The role of a tile that has none of its own.
    whole: Option<Role>,
    /// Whether a solid tile is a slope.
    leans: bool,
    /// In tiles.
    offset: DVec2,
}

pub(super) struct TilePainter<'p> {
    pub(super) tilesets: &'p Tilesets,
    pub(super) budget: &'p Budget,
    pub(super) meanings: Meanings,
    pub(super) doubts: Doubts,
    /// The size of a cell, in pixels.
    grid_size: f64,
    turned_slopes: Recurring,
    rounded_offsets: Recurring,
    large_tiles: Recurring,
}

impl<'p> TilePainter<'p> {
    pub(super) fn new(tilesets: &'p Tilesets, budget: &'p Budget, meanings: Meanings, grid_size: f64) -> Self {
        Self {
            tilesets,
            budget,
            meanings,
            doubts: Doubts::default(),
            grid_size,
            turned_slopes: Recurring::default(),
            rounded_offsets: Recurring::default(),
            large_tiles: Recurring::default(),
        }
    }

    /// Lays a layer's tiles on the grid, and returns the shapes of those that are not confined to a cell.
    pub(super) fn paint(&mut self, choice: &Choice<'_>, grid: &mut Grid) -> Result<Shapes, Error> {
        let layer = &choice.layer;
        let place = layer.place();
        let context = Context {
            whole: choice.whole_role(),
            leans: layer.labels.has(Hint::Slope),
            offset: layer.offset / self.grid_size,
        };
        let mut shapes = Shapes::default();
        let mut stamps = FxHashMap::default();
        for_each_chunk(&layer.node, &place, |chunk| {
            chunk.for_each_tile(|[column, row], id| {
                let stamp = match stamps.entry(id) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(self.stamp(id, context, &mut shapes, &place)?),
                };
                let at = [column + stamp.shift[0], row + stamp.shift[1]];
                if !grid.add(at, stamp.cell)? && stamp.cell.faces != Faces::EMPTY {
                    self.doubts.note_outside(&place, at);
                }
                self.budget.spend(stamp.cost, &place)?;
                shapes.place(stamp.shapes.clone(), [column as i32, row as i32]);
                Ok(())
            })
        })?;
        Ok(shapes)
    }

    fn stamp(&mut self, id: u32, context: Context, shapes: &mut Shapes, layer: &str) -> Result<Stamp, Error> {
        let Some(placed) = self.tilesets.find(id) else { return Ok(Stamp::default()) };
        let tile = placed.tile();
        let tile_place = || placed.tileset.tile_place(placed.id);
        let points: usize = tile.shapes.iter().map(|shape| shape.points.len()).sum();
        self.budget.spend(points + tile.labels.clues.len(), layer)?;

        let size = if placed.tileset.is_drawn_at_grid_size { DVec2::splat(self.grid_size) } else { tile.size };
        let drawn = placed.tileset.draw(tile, size, placed.flips);
        let offset = context.offset + drawn.offset / self.grid_size;
        let mut stamp =
            Stamp { shift: offset.round().to_array().map(|cells| i64::from(cells as i32)), ..Stamp::default() };
        let by_properties = self.by_face_properties(&placed, context);
        stamp.cell = by_properties.unwrap_or_else(|| self.by_labels(tile, context));
        stamp.cell.number = id & ID_BITS;
        stamp.cell.faces.misc = stamp.cell.faces.misc.max(tile.face_properties.faces.misc);

        let is_oversize = drawn.size.max_element() > self.grid_size * OVERSIZE;
        if by_properties.is_none() && stamp.cell.faces.collides() && !drawn.shapes.is_empty() {
            self.meanings.note_reason("shapes drawn on tiles".into());
            // A tile of another size than the grid stands on its cell's bottom left corner.
            let lift = DVec2::Y * (drawn.size.y - self.grid_size);
            let outlines: Vec<_> =
                drawn.shapes.iter().map(|shape| shape.map(|point| (point - lift) / self.grid_size)).collect();
            if is_oversize || outlines.iter().any(reaches_other_cells) {
                let outlines = outlines.iter().map(|outline| outline.map(|point| point + offset));
                stamp.shapes = shapes.define_all(outlines.collect(), stamp.cell);
                stamp.cost = 4 * points;
                stamp.cell.faces = Faces { misc: tile.face_properties.faces.misc, ..Faces::EMPTY };
                stamp.cell.is_ladder = false;
                return Ok(stamp);
            }
            stamp.cell.faces = self.snap(outlines, stamp.cell.faces, tile_place);
        } else if is_oversize && stamp.cell.faces != Faces::EMPTY {
            let oddity =
                "it is larger than a cell, and collides only in the cell at its bottom left; draw a shape on it";
            self.large_tiles.note(|| Warning::new(tile_place(), oddity));
        }
        if offset != offset.round() && stamp.cell.faces != Faces::EMPTY {
            let owner = if drawn.offset == DVec2::ZERO { layer } else { &placed.tileset.place };
            self.rounded_offsets.note(|| Warning::new(owner, "its offset is rounded to whole tiles"));
        }
        Ok(stamp)
    }

    /// The cell that a tile's own `north`, `east`, `south` and `west` give, if they decide.
    fn by_face_properties(&mut self, placed: &PlacedTile, context: Context) -> Option<Cell> {
        let tile = placed.tile();
        let own = tile.face_properties;
        let is_overruled = tile.labels.role.is_some() || context.whole.is_some_and(|role| role != Role::Solid);
        if !own.has_face || is_overruled || (!own.faces.collides() && context.whole.is_some()) {
            return None;
        }
        let (faces, is_exact) = placed.flips.faces(own.faces);
        if !is_exact {
            let oddity = "a gentle slope cannot be turned on its side, and is made flat";
            self.turned_slopes.note(|| Warning::new(placed.tileset.tile_place(placed.id), oddity));
        }
        self.meanings.note_reason("face properties".into());
        Some(Cell { faces, ..Cell::default() })
    }

    fn by_labels(&mut self, tile: &Tile, context: Context) -> Cell {
        let has_shapes = !tile.shapes.is_empty();
        let cell = self.meanings.cell(&tile.labels, context.whole.or(has_shapes.then_some(Role::Solid)));
        let is_named_slope = tile.labels.role.is_none() && (context.leans || tile.labels.has(Hint::Slope));
        Cell { leans: is_named_slope && !has_shapes && cell.faces.south != 0, ..cell }
    }

    /// The nearest tile to the shapes in one cell.
    fn snap(&mut self, outlines: Vec<Outline>, meant: Faces, place: impl FnOnce() -> String) -> Faces {
        let mut pieces = Vec::new();
        for outline in outlines {
            let [low, high] = outline.extent();
            let outline = if low.cmpeq(high).any() { outline.into_line_if_thin() } else { outline };
            let steep = outline.segments().filter(|&[from, to]| !outline.closed && Outline::is_steep(from, to));
            pieces.extend(steep.map(|[from, to]| wall_in_cell(from, to)));
            pieces.push(outline);
        }
        let is_floor = pieces.iter().all(|piece| !piece.closed);
        let snapped =
            self.doubts.accept(Cover::of(&pieces).snap(true), if is_floor { floor_of(meant) } else { meant }, place);
        Faces { misc: snapped.misc.max(meant.misc), ..snapped }
    }

    /// The warnings so far.
    pub(super) fn take_warnings(&mut self) -> impl Iterator<Item = Warning> + use<> {
        let own = [&mut self.turned_slopes, &mut self.rounded_offsets, &mut self.large_tiles].map(std::mem::take);
        own.into_iter().filter_map(Recurring::into_warning).chain(std::mem::take(&mut self.doubts).into_warnings())
    }

    /// The faces of each tile that the tilesets mark, placed or not, so that a game can put it in.
    pub(super) fn defined_tiles(mut self) -> Result<Vec<(u32, Faces)>, Error> {
        let mut defined = Vec::new();
        let ends = self.tilesets.iter().map(|(first, _)| first.min(KEPT_NUMBERS)).skip(1).chain([KEPT_NUMBERS]);
        for ((first, tileset), end) in self.tilesets.iter().zip(ends) {
            for id in tileset.tiles().map(|(id, _)| first + id).take_while(|&id| id < end) {
                let faces = self.stamp(id, Context::default(), &mut Shapes::default(), &tileset.place)?.cell.faces;
                defined.extend((faces != Faces::EMPTY).then_some((id, faces)));
            }
        }
        Ok(defined)
    }
}

/// Whether a shape that was drawn on a tile reaches more than half way into a neighbouring cell.
fn reaches_other_cells(outline: &Outline) -> bool {
    let [low, high] = outline.extent();
    low.min_element() < -0.5 || high.max_element() > 1.5
}

/// A strip along a steep line that was drawn on a tile, wide enough to be measured.
fn wall_in_cell(from: DVec2, to: DVec2) -> Outline {
    const HALF_WIDTH: DVec2 = DVec2::new(0.125, 0.0);
    Outline { points: vec![from - HALF_WIDTH, from + HALF_WIDTH, to + HALF_WIDTH, to - HALF_WIDTH], closed: true }
}

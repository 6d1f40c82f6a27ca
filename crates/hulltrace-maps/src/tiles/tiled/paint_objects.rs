//! Finds the objects of a layer that collide, and their shapes.

use super::choice::Choice;
use super::objects::{Object, ObjectReader};
use super::properties::FaceProperties;
use super::tilesets::Tilesets;
use crate::error::{Recurring, quoted};
use crate::tiles::Role;
use crate::tiles::grid::Cell;
use crate::tiles::labels::Labels;
use crate::tiles::marks::Marks;
use crate::tiles::meaning::Meanings;
use crate::tiles::shapes::Shapes;
use crate::tiles::words::{Hint, Words};
use crate::{Error, Warning};

pub(super) struct ObjectPainter<'p> {
    tilesets: &'p Tilesets,
    marks: &'p Marks<'p>,
    /// The size of a cell, in pixels.
    grid_size: f64,
    /// The width of a finite map, in tiles.
    width: Option<f64>,
    left_to_the_game: Recurring,
    useless: Recurring,
}

impl<'p> ObjectPainter<'p> {
    pub(super) fn new(tilesets: &'p Tilesets, marks: &'p Marks<'p>, grid_size: f64, width: Option<f64>) -> Self {
        Self {
            tilesets,
            marks,
            grid_size,
            width,
            left_to_the_game: Recurring::default(),
            useless: Recurring::default(),
        }
    }

    /// The shapes of a layer of objects, in tiles.
    pub(super) fn shapes(
        &mut self,
        choice: &Choice<'_>,
        reader: &mut ObjectReader<'_>,
        meanings: &mut Meanings,
    ) -> Result<Shapes, Error> {
        let layer = &choice.layer;
        let mut shapes = Shapes::default();
        reader.for_each(&layer.node, self.tilesets, &layer.place(), |object, place| {
            let cell = self.cell(object, choice, meanings, place)?;
            if cell == Cell::default() {
                return Ok(());
            }
            for outline in object.outlines() {
                let outline = outline.map(|point| (point + layer.offset) / self.grid_size);
                if !shapes.add(outline, cell, self.width) {
                    let oddity = "a one-way platform cannot be upright, so it is left out";
                    self.useless.note(|| Warning::new(place, oddity));
                }
            }
            Ok(())
        })?;
        Ok(shapes)
    }

    /// What an object stands for, which is the empty cell if it has no place on the grid.
    fn cell(
        &mut self,
        object: &Object,
        choice: &Choice<'_>,
        meanings: &mut Meanings,
        place: &str,
    ) -> Result<Cell, Error> {
        if !object.has_size() || object.is_spawn_point() {
            return Ok(Cell::default());
        }
        let labels = object.labels(self.marks);
        let whole = choice.whole_role();
        if labels.role.is_none() && self.is_left_to_the_game(object, &labels, choice, place) {
            return Ok(Cell::default());
        }
        if let Some(placed) = object.tile.as_ref().filter(|_| labels.role.is_none()) {
            let FaceProperties { faces, .. } = FaceProperties::read(&object.properties, place)?;
            if faces.collides() || (faces.is_pole() && labels.clues.is_empty()) {
                meanings.note_reason("face properties".into());
                return Ok(Cell { faces: placed.flips.faces(faces).0, ..Cell::default() });
            }
        }
        let otherwise = whole.or(object.has_tile_shapes().then_some(Role::Solid));
        let cell = meanings.cell(&labels, otherwise);
        if cell.faces.collides() && object.has_tile_shapes() {
            meanings.note_reason("shapes drawn on tiles".into());
        }
        if let Some(role) =
            otherwise.filter(|_| labels.clues.is_empty() && !labels.is_denied && !object.class.is_empty())
            && choice.layer.labels.role.is_none()
        {
            meanings.note_guess(&format!("class {}", quoted(&object.class)), role);
        }
        Ok(cell)
    }

    /// Whether an object moves, or may. One whose labels or shapes suggest collision gets a warning.
    fn is_left_to_the_game(&mut self, object: &Object, labels: &Labels, choice: &Choice<'_>, place: &str) -> bool {
        let layer = &choice.layer;
        let is_in_solid_layer = choice.whole_role().is_some();
        let is_plainly_marked = labels.has_any(|hint| matches!(hint, Hint::Collision | Hint::Is(_)));
        let is_actor = || [&object.class, &object.name, &layer.name].into_iter().any(|name| Words::of(name).is_actor());
        let is_left = if labels.moves || (layer.labels.moves && layer.labels.role.is_none()) {
            true
        } else if is_in_solid_layer || is_plainly_marked {
            false
        } else if object.has_tile_shapes() {
            is_actor()
        } else {
            // Outside a layer of collision, a "platform" or a "rock" is the game's to move.
            !labels.clues.is_empty()
        };
        if is_left && (is_in_solid_layer || object.has_tile_shapes() || labels.has_any(|hint| hint != Hint::EMPTY)) {
            let name = quoted(if object.class.is_empty() { &object.name } else { &object.class });
            let oddity = format_args!(
                "{name} is left for the game to place, and is not on the grid; if it stands still, mark it \
                 (--solid or --one-way NAME)"
            );
            self.left_to_the_game.note(|| Warning::new(place, oddity));
        }
        is_left
    }

    pub(super) fn into_warnings(self) -> impl Iterator<Item = Warning> {
        [self.left_to_the_game, self.useless].into_iter().filter_map(Recurring::into_warning)
    }
}

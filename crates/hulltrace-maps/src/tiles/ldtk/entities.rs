//! A level's entities: all of them as objects, and those that are plainly walls, platforms or ladders as shapes.

use super::definitions::{identifier, pair};
use super::layer::offset;
use crate::error::{Recurring, quoted};
use crate::tiles::Role;
use crate::tiles::budget::Budget;
use crate::tiles::document::Node;
use crate::tiles::grid::{Cell, Grid};
use crate::tiles::labels::{Labels, Property};
use crate::tiles::marks::{Kind, Marks};
use crate::tiles::meaning::Meanings;
use crate::tiles::notes::Notes;
use crate::tiles::objects::{EditorObject, Objects};
use crate::tiles::outline::Outline;
use crate::tiles::shapes::{Doubts, Shapes};
use crate::tiles::words::{Hint, Words, faces_west, hint, is_spawn_point};
use crate::{Error, Warning};
use glam::DVec2;

pub(super) struct Entities<'e> {
    marks: &'e Marks<'e>,
    /// The side of a cell, in pixels.
    grid_size: f64,
    objects: Objects,
    count: u32,
    shapes: Shapes,
    meanings: Meanings,
    left_to_the_game: Recurring,
}

/// What a layer adds to its entities.
struct EntityLayer {
    name: String,
    place: String,
    /// In pixels.
    offset: DVec2,
    /// Whether the user chose it, or `None` if no layer is chosen.
    is_chosen: Option<bool>,
    /// The role of an entity that has none of its own.
    whole: Option<Role>,
}

impl<'e> Entities<'e> {
    pub(super) fn new(marks: &'e Marks<'e>, grid_size: f64, has_solid_layers: bool) -> Self {
        Self {
            marks,
            grid_size,
            objects: Objects::new(),
            count: 0,
            shapes: Shapes::default(),
            meanings: Meanings::new(has_solid_layers),
            left_to_the_game: Recurring::default(),
        }
    }

    pub(super) fn add_layer(&mut self, node: &Node<'_>, level: &str) -> Result<(), Error> {
        let name = identifier(node, "__identifier");
        let place = format!("{level}, layer {}", quoted(&name));
        let is_chosen = self.marks.is_chosen(&name);
        let is_solid = is_chosen == Some(true) || hint(&name) == Some(Hint::Collision);
        let layer = EntityLayer {
            offset: DVec2::from(offset(node, &place)?.map(|pixels| pixels as f64)),
            is_chosen,
            whole: self.marks.role(Kind::Layer, &name).or(is_solid.then_some(Role::Solid)),
            name,
            place,
        };
        node.for_each_in("entityInstances", |entity| self.add(&entity, &layer))
    }

    fn add(&mut self, entity: &Node<'_>, layer: &EntityLayer) -> Result<(), Error> {
        let class = entity.text("__identifier");
        let place = format!("{}, entity {}", layer.place, quoted(&class));
        let position = pair(entity, "px")?.ok_or_else(|| Error::damaged(&place, "px is not a pair of numbers"))?;
        let side = |name| Ok::<_, Error>(entity.number(name, &place)?.unwrap_or(0.0));
        let size = DVec2::new(side("width")?, side("height")?);
        // Files before version 0.8 give no size, so there the pivot does not matter.
        let pivot = pair(entity, "__pivot")?.map_or(DVec2::new(0.5, 1.0), DVec2::from);
        let corner = layer.offset + DVec2::from(position) - pivot * size;

        let mut tags = Vec::new();
        entity.for_each_value("__tags", |tag| {
            tags.push(tag.text());
            Ok(())
        })?;
        let fields = fields(entity)?;
        let object = EditorObject {
            id: self.count,
            class: &class,
            name: &entity.text("iid"),
            extent: [corner, corner + size],
            faces_west: fields.iter().rev().find_map(|field| faces_west(&field.name, &field.value)).unwrap_or(false),
            rotation: 0.0,
            is_spawn_point: is_spawn_point(&class),
        };
        self.count += 1;
        self.objects.add(&object)?;
        self.objects.add_key("layer", &layer.name)?;
        if !tags.is_empty() {
            self.objects.add_key("tags", &tags.join(" "))?;
        }
        fields.iter().try_for_each(|field| self.objects.add_key(&field.name, &field.value))?;

        let mut labels = Labels::read(&class, "", &fields, self.marks);
        tags.iter().for_each(|tag| labels.add_name(Kind::Class, tag, self.marks));
        if !object.is_spawn_point && layer.is_chosen != Some(false) {
            self.add_shape(&object, &labels, layer, &place);
        }
        Ok(())
    }

    /// Entities are mostly what moves, so one collides only by the user's word, or by a name that says nothing else.
    fn add_shape(&mut self, entity: &EditorObject<'_>, labels: &Labels, layer: &EntityLayer, place: &str) {
        let words = Words::of(entity.class);
        let is_plain = |hint| matches!(hint, Hint::Collision | Hint::Is(_)) && hint != Hint::EMPTY;
        let is_plainly_named = words.is_only_a_mark() && words.hint().is_some_and(is_plain);
        let [low, high] = entity.extent.map(|corner| corner / self.grid_size);
        let collides = labels.role.is_some() || (!labels.moves && (layer.whole.is_some() || is_plainly_named));
        if collides && low != high {
            let cell = self.meanings.cell(labels, layer.whole);
            let points = vec![low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
            if cell != Cell::default() {
                self.shapes.add(Outline { points, closed: true }, cell, None);
            }
        } else if labels.has_any(|hint| !matches!(hint, Hint::EMPTY | Hint::Is(Role::Deadly))) {
            let oddity = "it is left for the game to place, and is not on the grid; if it stands still, mark it \
                          (--solid or --one-way NAME)";
            self.left_to_the_game.note(|| Warning::new(place, oddity));
        }
    }

    /// Lays the shapes on the grid, and hands over the objects.
    pub(super) fn finish(
        mut self,
        grid: &mut Grid,
        budget: &Budget,
        level: &str,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let mut doubts = Doubts::default();
        self.shapes.draw(grid, budget, &mut doubts, level)?;
        notes.warnings.extend(self.left_to_the_game.into_warning().into_iter().chain(doubts.into_warnings()));
        self.meanings.report(&mut notes.collision, &mut notes.warnings);
        notes.objects = self.objects.finish();
        Ok(())
    }
}

/// The fields that have a value. A point, a reference or an array is its JSON, on one line.
fn fields(entity: &Node<'_>) -> Result<Vec<Property>, Error> {
    let mut fields = Vec::new();
    entity.for_each_in("fieldInstances", |field| {
        if let Some(value) = field.json("__value") {
            let text = value.text();
            // No string in JSON spans lines, so the space around a line is never part of one.
            let is_compound = value.is_array() || value.is_object();
            let value = if is_compound { text.lines().map(str::trim).collect() } else { text.into() };
            fields.push(Property { name: field.text("__identifier").into(), value });
        }
        Ok(())
    })?;
    Ok(fields)
}

//! LDtk projects: the integer grids of one level.

use super::document::{Fields, as_number, shown};
use super::grid::{Cell, Grid, Tables, check_size, feet};
use super::notes::Notes;
use super::parts::read_document;
use super::roles::{Hint, Kind, Marks, hint, is_spawn_point, list};
use super::{Options, Role};
use crate::error::quoted;
use crate::{Error, Warning};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

const ANY: std::ops::RangeInclusive<i64> = -(1 << 31)..=1 << 31;

/// A project, or one level that was saved apart.
pub(super) fn recognises(root: &Value) -> bool {
    ["__header__", "defs", "layerInstances"].iter().any(|key| root.get(key).is_some())
}

pub(super) fn read(root: &Value, folder: Option<&Path>, options: &Options, notes: &mut Notes) -> Result<Tables, Error> {
    notes.format = "LDtk";
    let worlds = [root].into_iter().chain(root.items("worlds"));
    let levels: Vec<_> =
        worlds.flat_map(|world| world.items("levels")).chain(root.get("layerInstances").map(|_| root)).collect();
    let level = levels
        [notes.choose(levels.iter().map(|level| level.text("identifier").into()).enumerate().collect(), options)?];
    let place = format!("level {}", quoted(level.text("identifier")));
    let external =
        Some(level.text("externalRelPath")).filter(|path| !path.is_empty() && level["layerInstances"].is_null());
    let external = external.map(|path| read_document("level file", folder, path)).transpose()?;
    let instances = external.as_ref().unwrap_or(level).items("layerInstances");

    let marks = Marks::new(options);
    // The first layer is the top one.
    let grids = instances.iter().rev().filter(|layer| layer.text("__type") != "Entities");
    let layers = grids.map(|layer| Layer::read(layer, root, &marks, &place)).collect::<Result<Vec<_>, _>>()?;
    marks.check()?;
    let used = choose(&layers);

    let pixels = match used.iter().map(|layer| layer.pixels).min().or(layers.first().map(|layer| layer.pixels)) {
        Some(pixels) => pixels,
        None => root.whole("defaultGridSize", ANY, Some(16), "project")?,
    };
    let [width, height] = ["pxWid", "pxHei"].map(|key| level.whole(key, ANY, None, &place));
    let mut grid =
        Grid::new([0; 2], [width?, height?].map(|side| (side + pixels - 1) / pixels.max(1)), pixels, &place)?;
    for layer in used {
        layer.draw(&mut grid, pixels, notes)?;
    }
    if let full @ 1.. = grid.lean() {
        notes
            .warnings
            .push(Warning::new(&place, format_args!("{full} slope tiles lean on no one side, and are full tiles")));
    }
    let entities = instances.iter().flat_map(|layer| layer.items("entityInstances"));
    notes.spawn_points =
        entities.filter(|entity| is_spawn_point(entity.text("__identifier"))).filter_map(spawn_point).collect();
    let tables = grid.finish([])?;
    notes.expect_collision(&tables, &marks.candidates());
    Ok(tables)
}

/// The middle of an entity's bottom edge.
fn spawn_point(entity: &Value) -> Option<[i32; 2]> {
    let along = |axis: usize, size: &str, share: f64| {
        let pivot = as_number(&entity["__pivot"][axis]).unwrap_or(share);
        Some(as_number(&entity["px"][axis])? + (share - pivot) * as_number(&entity[size]).unwrap_or(0.0))
    };
    feet([along(0, "width", 0.5)?, along(1, "height", 1.0)?])
}

/// The layers that the user chose or marked, and the integer grids that have the best claim to be collision.
fn choose(layers: &[Layer]) -> Vec<&Layer> {
    let is_open =
        |layer: &&Layer| layer.is_int_grid && layer.chosen.is_none() && layer.hint != Some(Hint::Is(Role::Empty));
    let is_alone = layers.iter().filter(is_open).count() == 1;
    let claim = |layer: &Layer| match layer.hint {
        Some(Hint::Collision) => 3,
        Some(_) => 2,
        None if layer.values.values().any(|value| value.hint.is_some_and(|hint| hint != Hint::Is(Role::Empty))) => 2,
        None => u8::from(is_alone),
    };
    let best = layers.iter().filter(is_open).map(claim).max().unwrap_or(0).max(1);
    let adds_to_any = |layer: &Layer| {
        matches!(layer.hint, Some(Hint::Is(Role::OneWay | Role::Pole | Role::Deadly) | Hint::Platform | Hint::Slope))
    };
    let is_marked = |layer: &Layer| layer.role.is_some() || layer.values.values().any(|value| value.role.is_some());
    let is_used = |layer: &&Layer| {
        layer.chosen.unwrap_or(is_marked(layer) || (is_open(layer) && (claim(layer) == best || adds_to_any(layer))))
    };
    layers.iter().filter(is_used).collect()
}

struct Layer {
    place: String,
    name: String,
    is_int_grid: bool,
    chosen: Option<bool>,
    /// What the user says that it is, and what its name suggests.
    role: Option<Role>,
    hint: Option<Hint>,
    pixels: i64,
    /// In pixels.
    offset: [i64; 2],
    width: i64,
    /// The place and the value of each cell that has one. In a layer of pictures that is 1.
    cells: Vec<(i64, u32)>,
    values: BTreeMap<u32, GridValue>,
}

struct GridValue {
    name: String,
    role: Option<Role>,
    hint: Option<Hint>,
}

impl Layer {
    fn read(layer: &Value, root: &Value, marks: &Marks<'_>, level: &str) -> Result<Self, Error> {
        let name = layer.text("__identifier");
        let place = format!("{level}, layer {}", quoted(name));
        let whole = |key, default| layer.whole(key, ANY, default, &place);
        let (size, pixels) =
            ([whole("__cWid", None)?, whole("__cHei", None)?], layer.whole("__gridSize", 1..=1 << 16, None, &place)?);
        check_size(size, &place)?;
        let offset = [whole("__pxTotalOffsetX", Some(0))?, whole("__pxTotalOffsetY", Some(0))?];
        let is_int_grid = layer.text("__type") == "IntGrid";
        let cells = if is_int_grid { values(layer, size[0] * size[1], &place)? } else { pictures(layer, size, pixels) };

        let definition = root["defs"]
            .items("layers")
            .iter()
            .find(|found| found["uid"] == layer["layerDefUid"])
            .unwrap_or(&Value::Null);
        let mut values = BTreeMap::new();
        let defined = (1..)
            .zip(definition.items("intGridValues"))
            .map(|(place, found)| (as_number(&found["value"]).map_or(place, |value| value as u32), found));
        for (number, found) in
            defined.chain(cells.iter().map(|&(_, number)| (number, &Value::Null))).filter(|_| is_int_grid)
        {
            values.entry(number).or_insert_with(|| {
                let group =
                    definition.items("intGridValuesGroups").iter().find(|group| group["uid"] == found["groupUid"]);
                let names = [
                    &*number.to_string(),
                    found.text("identifier"),
                    group.map_or("", |group| group.text("identifier")),
                ]
                .map(String::from);
                let role = names.iter().fold(None, |role, name| role.or(marks.role(Kind::Value, name)));
                let name = if names[1].is_empty() { &names[0] } else { &names[1] }.clone();
                GridValue { name, role, hint: hint(&names[1]).or(hint(&names[2])) }
            });
        }
        let (role, chosen) = (marks.role(Kind::Layer, name), marks.is_chosen(&[name.into()]));
        Ok(Self {
            place,
            name: name.into(),
            is_int_grid,
            chosen,
            role,
            hint: hint(name),
            pixels,
            offset,
            width: size[0],
            cells,
            values,
        })
    }

    /// What a value is, and whether that is a guess.
    fn meaning(&self, value: Option<&GridValue>) -> (Role, bool) {
        let has_solid = self
            .values
            .values()
            .any(|other| matches!(other.hint, Some(Hint::Is(Role::Solid) | Hint::Collision | Hint::Ground)));
        let is_for_collision = self.hint.is_some() || self.chosen.is_some();
        let has_marks = self.values.values().any(|other| other.role == Some(Role::Solid));
        if let Some(role) = value.and_then(|value| value.role).or(self.role) {
            return (role, false);
        }
        match (value.and_then(|value| value.hint), self.hint) {
            (Some(Hint::Is(role)), _) => (role, false),
            (_, Some(Hint::Is(role @ (Role::OneWay | Role::Pole | Role::Deadly)))) => (role, false),
            (Some(Hint::Platform), _) => (if has_solid { Role::OneWay } else { Role::Solid }, true),
            (Some(_), _) => (Role::Solid, false),
            (None, _) if has_marks => (Role::Empty, false),
            (None, _) if is_for_collision => (Role::Solid, self.values.len() > 1),
            (None, _) => (if has_solid { Role::Empty } else { Role::Solid }, true),
        }
    }

    fn draw(&self, grid: &mut Grid, pixels: i64, notes: &mut Notes) -> Result<(), Error> {
        if self.pixels % pixels != 0 || self.pixels / pixels > 16 {
            let cause = format!(
                "its grid of {} pixels does not fit another layer's {pixels}; choose one (--layer NAME)",
                self.pixels
            );
            return Err(Error::Choice(format!("{}: {cause}", self.place)));
        }
        if self.offset.iter().any(|offset| offset % pixels != 0) {
            notes.warnings.push(Warning::new(&self.place, "its offset is rounded to whole tiles"));
        }
        let (scale, [left, top]) =
            (self.pixels / pixels, self.offset.map(|offset| (offset + pixels / 2).div_euclid(pixels)));
        let mut meanings = BTreeMap::new();
        for &(index, number) in &self.cells {
            let value = self.values.get(&number);
            let (role, _) = *meanings.entry(number).or_insert_with(|| self.meaning(value));
            let leans = role == Role::Solid
                && value.is_some_and(|value| value.role.is_none() && value.hint.or(self.hint) == Some(Hint::Slope));
            for part in 0..scale * scale {
                let at =
                    [left + index % self.width * scale + part % scale, top + index / self.width * scale + part / scale];
                grid.add(at, Cell { number, faces: role.faces(), leans });
            }
        }
        for role in [Role::Solid, Role::OneWay, Role::Pole, Role::Deadly, Role::Empty] {
            let names = |only_guesses: bool| {
                let with_role =
                    meanings.iter().filter(|&(_, &(found, is_guess))| found == role && (is_guess || !only_guesses));
                list(with_role.map(|(number, _)| self.values.get(number).map_or("any tile", |value| &value.name)))
            };
            let (all, guesses) = (names(false), names(true));
            if !all.is_empty() && role != Role::Empty {
                notes.collision.push(format!("layer {}: {all} {}", quoted(&self.name), role.name()));
            }
            if !guesses.is_empty() {
                let oddity = format!(
                    "the values {guesses} are taken as {}; if they are not, mark them (--solid, --one-way, --pole or --empty NAME)",
                    role.name()
                );
                notes.warnings.push(Warning::new(&self.place, oddity));
            }
        }
        Ok(())
    }
}

/// The cells of an integer grid that are not 0.
fn values(layer: &Value, count: i64, place: &str) -> Result<Vec<(i64, u32)>, Error> {
    let Some(values) = layer["intGridCsv"].as_array() else {
        // Before version 0.8 the cells were listed, and values counted from 0.
        let cell = |cell: &Value| {
            Ok((
                cell.whole("coordId", 0..=count - 1, None, place)?,
                cell.whole("v", 0..=65_534, None, place)? as u32 + 1,
            ))
        };
        return layer.items("intGrid").iter().map(cell).collect();
    };
    if values.len() as i64 != count {
        return Err(Error::damaged(place, format_args!("it has {} cells, but its size needs {count}", values.len())));
    }
    let cell = |(index, value): (i64, &Value)| match value.as_u64().map(u16::try_from) {
        Some(Ok(number)) => Ok((index, number.into())),
        _ => Err(Error::damaged(
            format_args!("{place}, cell {index}"),
            format_args!("the value {} is out of range", shown(value)),
        )),
    };
    (0..).zip(values).map(cell).filter(|cell| !matches!(cell, Ok((_, 0)))).collect()
}

/// The cells of any other layer that have a tile.
fn pictures(layer: &Value, [width, height]: [i64; 2], pixels: i64) -> Vec<(i64, u32)> {
    let cell = |tile: &Value| {
        let along = |axis: usize, cells| {
            Some(tile["px"][axis].as_i64()?.div_euclid(pixels)).filter(|at| (0..cells).contains(at))
        };
        Some((along(1, height)? * width + along(0, width)?, 1))
    };
    layer.items("gridTiles").iter().chain(layer.items("autoLayerTiles")).filter_map(cell).collect()
}

//! One layer of a level: an integer grid, or tiles that their tileset may have tagged.

use super::definitions::{Definitions, ValueNames, identifier, pair};
use crate::error::quoted;
use crate::tiles::Role;
use crate::tiles::budget::Budget;
use crate::tiles::document::{ANY, Node, as_number};
use crate::tiles::grid::{Cell, Grid, check_size};
use crate::tiles::marks::{Kind, Marks, list};
use crate::tiles::notes::Notes;
use crate::tiles::words::{Hint, hint};
use crate::{Error, Warning};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The value of a tile that has no tag which means anything.
const UNTAGGED: u16 = 1;

/// The most times that one layer's grid may be as coarse as another's.
const MAX_SCALE: i64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    IntGrid,
    /// Tiles that were placed by hand.
    Tiles,
    /// Tiles that rules have placed, to show an integer grid.
    AutoLayer,
}

pub(super) struct Layer<'a> {
    node: Node<'a>,
    place: String,
    pub(super) name: String,
    pub(super) kind: LayerKind,
    /// Whether the user chose it, or `None` if no layer is chosen.
    pub(super) is_chosen: Option<bool>,
    /// What the user says that it is.
    pub(super) role: Option<Role>,
    /// What its name suggests. One that scrolls at a speed of its own is empty.
    pub(super) hint: Option<Hint>,
    /// The side of its cells, in pixels.
    pub(super) grid_size: i64,
    size: [i64; 2],
    /// In pixels.
    offset: [i64; 2],
    /// The values of an integer grid, or the tags of tiles.
    pub(super) values: BTreeMap<u16, GridValue>,
    /// The value of each tile that has a tag.
    tags: FxHashMap<u32, u16>,
}

pub(super) struct GridValue {
    name: String,
    pub(super) role: Option<Role>,
    pub(super) hint: Option<Hint>,
    /// Whether any cell has it.
    pub(super) is_used: bool,
}

impl GridValue {
    fn new(number: u16, names: &ValueNames, marks: &Marks<'_>) -> Self {
        let number = number.to_string();
        let roles = [&number, &names.own, &names.group].map(|name| marks.role(Kind::Value, name));
        Self {
            name: if names.own.is_empty() { number } else { names.own.clone() },
            role: roles.into_iter().flatten().next(),
            hint: hint(&names.own).or(hint(&names.group)),
            is_used: false,
        }
    }
}

/// What a value stands for.
#[derive(Clone, Copy)]
struct Meaning {
    role: Role,
    is_guess: bool,
    leans: bool,
}

impl<'a> Layer<'a> {
    pub(super) fn read(
        node: Node<'a>,
        definitions: &Definitions<'_>,
        marks: &Marks<'_>,
        budget: &Budget,
        level: &str,
    ) -> Result<Self, Error> {
        let name = identifier(&node, "__identifier");
        let place = format!("{level}, layer {}", quoted(&name));
        let size = [node.whole("__cWid", ANY, None, &place)?, node.whole("__cHei", ANY, None, &place)?];
        check_size(size, &place)?;
        let definition = definitions.layer(&node)?;
        let mut layer = Self {
            kind: match &*node.text("__type") {
                "IntGrid" => LayerKind::IntGrid,
                "AutoLayer" => LayerKind::AutoLayer,
                _ => LayerKind::Tiles,
            },
            is_chosen: marks.is_chosen(&name),
            role: marks.role(Kind::Layer, &name),
            hint: if definition.has_parallax { Some(Hint::EMPTY) } else { hint(&name) },
            grid_size: node.whole("__gridSize", 1..=1 << 16, None, &place)?,
            size,
            offset: offset(&node, &place)?,
            values: BTreeMap::new(),
            tags: FxHashMap::default(),
            name,
            node,
            place,
        };
        budget.spend(32 * definition.values.len(), &layer.place)?;
        if layer.kind == LayerKind::IntGrid {
            layer
                .values
                .extend(definition.values.iter().map(|(&value, names)| (value, GridValue::new(value, names, marks))));
        } else {
            layer.read_tags(definitions, marks, budget)?;
        }

        let mut values = std::mem::take(&mut layer.values);
        layer.for_each_cell(|_, value| {
            values.entry(value).or_insert_with(|| GridValue::new(value, &ValueNames::default(), marks)).is_used = true;
            Ok(())
        })?;
        budget.spend(32 * values.len(), &layer.place)?;
        Ok(Self { values, ..layer })
    }

    /// Gives each tag that means anything a value. A tile with several has the last.
    fn read_tags(&mut self, definitions: &Definitions<'_>, marks: &Marks<'_>, budget: &Budget) -> Result<(), Error> {
        self.values.insert(UNTAGGED, GridValue { name: "any tile".into(), role: None, hint: None, is_used: false });
        definitions.for_each_tag(&self.node, |name, tiles| {
            let tag = GridValue { role: marks.role(Kind::Value, &name), hint: hint(&name), name, is_used: false };
            budget.spend(32 + tiles.text().len(), &self.place)?;
            let Ok(value) = u16::try_from(self.values.len() + 1) else { return Ok(()) };
            if tag.role.is_none() && tag.hint.is_none() {
                return Ok(());
            }
            self.values.insert(value, tag);
            tiles.for_each_item(|tile| {
                self.tags.extend(as_number(&tile.text()).map(|tile| (tile as u32, value)));
                Ok(())
            })
        })
    }

    /// Calls `visit` with the column and row, and the value, of each cell that has one.
    fn for_each_cell(&self, mut visit: impl FnMut([i64; 2], u16) -> Result<(), Error>) -> Result<(), Error> {
        let [width, height] = self.size;
        let place = &self.place;
        if self.kind != LayerKind::IntGrid {
            let mut visit_tile = |tile: Node<'_>| {
                let Some(pixels) = pair(&tile, "px")? else { return Ok(()) };
                let [column, row] = pixels.map(|pixels| (pixels as i64).div_euclid(self.grid_size));
                let tag = as_number(&tile.text("t")).and_then(|tile| self.tags.get(&(tile as u32)));
                let is_inside = (0..width).contains(&column) && (0..height).contains(&row);
                if is_inside { visit([column, row], tag.copied().unwrap_or(UNTAGGED)) } else { Ok(()) }
            };
            self.node.for_each_in("gridTiles", &mut visit_tile)?;
            return self.node.for_each_in("autoLayerTiles", visit_tile);
        }
        let count = width * height;
        let Some(values) = self.node.json("intGridCsv") else {
            // Before version 0.8 the cells were listed, and values counted from 0.
            return self.node.for_each_in("intGrid", |cell| {
                let index = cell.whole("coordId", 0..=count - 1, None, place)?;
                visit([index % width, index / width], cell.whole("v", 0..=65_534, None, place)? as u16 + 1)
            });
        };
        let mut index = 0;
        values.for_each_item(|value| {
            let value = value.text();
            let value = value.parse().map_err(|_| {
                let cause = format!("the value {} is out of range", quoted(&value));
                Error::damaged(format_args!("{place}, cell {index}"), cause)
            })?;
            if value != 0 && index < count {
                visit([index % width, index / width], value)?;
            }
            index += 1;
            Ok(())
        })?;
        if index != count {
            return Err(Error::damaged(place, format_args!("it has {index} cells, but its size needs {count}")));
        }
        Ok(())
    }

    /// What each value in use stands for.
    fn meanings(&self) -> BTreeMap<u16, Meaning> {
        let is_solid = |value: &GridValue| value.hint.is_some_and(Hint::is_solid);
        let is_for_collision = self.hint.is_some() || self.is_chosen.is_some();
        let has_marks = self.values.values().any(|value| value.role == Some(Role::Solid));
        let has_solid = self.values.values().any(is_solid);
        let has_plain = is_for_collision && self.values.values().any(|value| value.is_used && value.hint.is_none());
        let role_and_doubt = |value: &GridValue| match (value.role.or(self.role), value.hint, self.hint) {
            (Some(role), ..) | (_, Some(Hint::Is(role)), _) => (role, false),
            (.., Some(Hint::Is(role))) if !matches!(role, Role::Empty | Role::Solid) => (role, false),
            (_, Some(Hint::Platform), _) => {
                (if has_solid || has_marks || has_plain { Role::OneWay } else { Role::Solid }, true)
            }
            (_, Some(_), _) => (Role::Solid, false),
            _ if has_marks => (Role::Empty, false),
            // Where some tiles are tagged, the others were left so on purpose.
            _ if has_solid && self.kind != LayerKind::IntGrid => (Role::Empty, false),
            _ if is_for_collision => (Role::Solid, self.kind == LayerKind::IntGrid && self.values.len() > 1),
            _ if self.kind != LayerKind::IntGrid => (Role::Empty, false),
            _ => (if has_solid { Role::Empty } else { Role::Solid }, true),
        };
        let meaning = |value: &GridValue| {
            let (role, is_guess) = role_and_doubt(value);
            let leans = role == Role::Solid && value.role.is_none() && value.hint.or(self.hint) == Some(Hint::Slope);
            Meaning { role, is_guess, leans }
        };
        self.values.iter().filter(|(_, value)| value.is_used).map(|(&number, value)| (number, meaning(value))).collect()
    }

    /// Lays the layer on a grid whose cells have `grid_size` pixels a side.
    pub(super) fn draw(
        &self,
        grid: &mut Grid,
        grid_size: i64,
        budget: &Budget,
        notes: &mut Notes,
    ) -> Result<(), Error> {
        let scale = self.grid_size / grid_size;
        if self.grid_size % grid_size != 0 || scale > MAX_SCALE {
            let cause = format!("its grid of {} pixels does not fit another layer's {grid_size}", self.grid_size);
            return Err(Error::Choice(format!("{}: {cause}; choose one (--layer NAME)", self.place)));
        }
        if self.offset.iter().any(|offset| offset % grid_size != 0) {
            notes.warnings.push(Warning::new(&self.place, "its offset is rounded to whole tiles"));
        }
        let shift = self.offset.map(|offset| (offset + grid_size / 2).div_euclid(grid_size));
        let meanings = self.meanings();
        let mut loses_cells = false;
        self.for_each_cell(|at, value| {
            let Meaning { role, leans, .. } = meanings[&value];
            let [columns, rows] =
                [0, 1].map(|axis| shift[axis] + at[axis] * scale..shift[axis] + (at[axis] + 1) * scale);
            loses_cells |=
                role != Role::Empty && !(grid.columns().contains(&columns.start) && grid.rows().contains(&rows.start));
            budget.spend((scale * scale / 32) as usize, &self.place)?;
            grid.fill(columns, rows, Cell { number: value.into(), leans, ..Cell::of(role) })
        })?;
        if loses_cells {
            notes.warnings.push(Warning::new(&self.place, "some of its cells lie outside the level, and are left out"));
        }
        self.report(&meanings, notes);
        Ok(())
    }

    /// Says which values gave which role, and warns of the guesses.
    fn report(&self, meanings: &BTreeMap<u16, Meaning>, notes: &mut Notes) {
        for role in [Role::Solid, Role::OneWay, Role::Ladder, Role::Pole, Role::Deadly, Role::Empty] {
            let with_role = || meanings.iter().filter(|(_, meaning)| meaning.role == role);
            let all = list(with_role().map(|(value, _)| &self.values[value].name));
            if !all.is_empty() && role != Role::Empty {
                notes.collision.push(format!("layer {}: {all} {}", quoted(&self.name), role.name()));
            }
            let guesses =
                list(with_role().filter(|(_, meaning)| meaning.is_guess).map(|(value, _)| &self.values[value].name));
            if !guesses.is_empty() {
                let advice = "if they are not, mark them (--solid, --one-way, --ladder, --pole or --empty NAME)";
                let oddity = format!("the values {guesses} are taken as {}; {advice}", role.name());
                notes.warnings.push(Warning::new(&self.place, oddity));
            }
        }
    }
}

/// How far a layer is moved, in pixels. Before version 0.5 it had only an offset of its own.
pub(super) fn offset(layer: &Node<'_>, place: &str) -> Result<[i64; 2], Error> {
    let along = |total, own| layer.whole(total, ANY, Some(layer.whole(own, ANY, Some(0), place)?), place);
    Ok([along("__pxTotalOffsetX", "pxOffsetX")?, along("__pxTotalOffsetY", "pxOffsetY")?])
}

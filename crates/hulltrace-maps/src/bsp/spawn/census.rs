//! The entities that a map has in one mode, and how to find them by name.

use crate::Mode;
use crate::bsp::MapEntity;
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

/// The lowest and the highest corner of a box.
pub(super) type Corners = [DVec3; 2];

/// The games grow a model's stored bounds by this many units on every side.
const SPREAD: f64 = 1.0;

/// Whether an entity's flags let it spawn in a mode.
pub(in crate::bsp) fn exists_in(entity: &MapEntity, mode: Mode, quake: bool) -> bool {
    let absent = match mode {
        Mode::Deathmatch => 2048,
        _ if !quake => 0,
        Mode::Easy => 256,
        Mode::Coop | Mode::Medium => 512,
        Mode::Hard => 1024,
    };
    entity.spawnflags() & absent == 0
}

pub(super) struct Census<'a> {
    /// Every entity of the file. An entity's place here is its *source*.
    entities: &'a [MapEntity],
    /// The sources of those that exist in the mode.
    present: Vec<usize>,
    pub(super) quake: bool,
    /// The stored bounds of each model.
    models: Vec<Corners>,
    /// The first entity of each name that exists in the mode.
    first_named: FxHashMap<&'a str, usize>,
    /// Every name, whatever the mode.
    names: FxHashSet<&'a str>,
}

impl<'a> Census<'a> {
    pub(super) fn new(entities: &'a [MapEntity], models: Vec<Corners>, mode: Mode, quake: bool) -> Self {
        let present = Vec::from_iter((0..entities.len()).filter(|&source| exists_in(&entities[source], mode, quake)));
        let named = present.iter().rev().filter_map(|&source| Some((entities[source].name()?, source)));
        let names = entities.iter().filter_map(MapEntity::name).collect();
        Self { entities, first_named: named.collect(), present, quake, models, names }
    }

    /// The entities that exist in the mode, each with its source.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &'a MapEntity)> {
        self.present.iter().map(|&source| (source, &self.entities[source]))
    }

    pub(super) fn entity(&self, source: usize) -> &'a MapEntity {
        &self.entities[source]
    }

    /// The first entity that a key of another names.
    pub(super) fn find(&self, entity: &MapEntity, key: &str) -> Option<usize> {
        self.first_named.get(entity.text(key)?).copied()
    }

    /// Whether any entity has this name, in any mode.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The bounds of an entity's brush model as its game has them, about its origin.
    pub(super) fn bounds(&self, entity: &MapEntity) -> Option<Corners> {
        let [min, max] = *self.models.get(entity.model()? as usize)?;
        Some([min - SPREAD, max + SPREAD])
    }
}

pub(super) fn origin(entity: &MapEntity) -> DVec3 {
    entity.origin().map(|coordinate| if coordinate.is_finite() { coordinate.into() } else { 0.0 }).into()
}

pub(super) fn moved([min, max]: Corners, by: DVec3) -> Corners {
    [min + by, max + by]
}

pub(super) fn grown([min, max]: Corners, by: DVec3) -> Corners {
    [min - by, max + by]
}

pub(super) fn joined(a: Corners, b: Corners) -> Corners {
    [a[0].min(b[0]), a[1].max(b[1])]
}

//! A map's entities, as the objects of its level.

use super::entities::MapEntity;
use super::records::Model;
use crate::error::Recurring;
use crate::objects::{NewObject, ObjectTable, ObjectWriter};
use crate::{Error, Warning};
use hulltrace::Scalar;
use hulltrace::baked::SpawnPoint;

/// Every entity where it was drawn, in the order of the file.
pub(super) fn of_entities<S: Scalar>(
    entities: &[MapEntity],
    models: &[Model],
    is_in_mode: impl Fn(&MapEntity) -> bool,
) -> Result<ObjectTable<S>, Error> {
    let mut objects = ObjectWriter::new();
    for (id, entity) in (0..).zip(entities) {
        let origin = entity.origin().map(f64::from);
        let model = if entity.class() == "worldspawn" { Some(0) } else { entity.model() };
        let model = model.filter(|&model| (model as usize) < models.len());
        let placed = |corner: [f32; 3]| [0, 1, 2].map(|axis| origin[axis] + f64::from(corner[axis]));
        let exists = is_in_mode(entity);
        let index = objects.add(&NewObject {
            id,
            class: entity.class(),
            name: entity.get("targetname").unwrap_or_default(),
            origin,
            angles: angles(entity),
            bounds: model.map(|model| models[model as usize].bounds.map(placed)),
            model,
            is_absent_in_mode: !exists,
        })?;
        for (key, value) in entity.pairs() {
            objects.add_key(key, value)?;
        }
        if exists && spawn_point::<S>(entity).is_some() {
            objects.add_spawn_point(index);
        }
    }
    Ok(objects.finish())
}

/// Where a player starts, if the entity is an `info_player_*` within the backend's range.
pub(super) fn spawn_point<S: Scalar>(entity: &MapEntity) -> Option<SpawnPoint<S>> {
    let origin = entity.origin_in().filter(|_| is_start(entity))?;
    Some(SpawnPoint::new(origin, S::from_f64(entity.yaw()).unwrap_or_default()))
}

/// A warning, if any `info_player_*` is no spawn point because it lies beyond the backend's range.
pub(crate) fn lost_spawn_points<S: Scalar>(entities: &[MapEntity]) -> Option<Warning> {
    let oddity = format!("it lies beyond the {} range of ±{}, and is no spawn point", S::NAME, S::RANGE);
    let mut lost = Recurring::default();
    for entity in entities.iter().filter(|entity| is_start(entity) && entity.origin_in::<S>().is_none()) {
        lost.note(|| Warning::new(entity.place(), &oddity));
    }
    lost.into_warning()
}

fn is_start(entity: &MapEntity) -> bool {
    entity.class().starts_with("info_player_")
}

/// Pitch, yaw and roll. An `angle` is a yaw, but for -1 and -2, which the editors write for up and down.
fn angles(entity: &MapEntity) -> [f64; 3] {
    let [pitch, yaw, roll] = entity.vector("angles").map(|angle| angle.map(f64::from));
    match (yaw, entity.number("angle")) {
        (Some(yaw), _) => [pitch.unwrap_or(0.0), yaw, roll.unwrap_or(0.0)],
        (None, -1.0) => [-90.0, 0.0, 0.0],
        (None, -2.0) => [90.0, 0.0, 0.0],
        (None, yaw) => [0.0, yaw, 0.0],
    }
}

//! Keeps the simulation's brush models as their components say.

use super::{Change, Level};
use crate::changes::any_changed;
use crate::turn::Turn;
use crate::{BrushModel, Faults};
use bevy_ecs::prelude::*;

/// Puts the simulation's brush models where their components say that they are now, and lists those that are to move.
pub(crate) fn sync_brushes(
    mut level: ResMut<Level>,
    mut faults: ResMut<Faults>,
    brushes: Query<(Entity, Ref<BrushModel>)>,
    changes: Query<Ref<BrushModel>>,
    turns: Query<&Turn>,
) {
    let level = &mut *level;
    let mut is_same_set =
        level.brush_places.len() == level.brushes.len() && level.brushes.len() == brushes.iter().len();
    if is_same_set && any_changed(&changes) {
        is_same_set =
            brushes.iter().filter(|(_, brush)| brush.is_changed()).all(|(entity, brush)| level.follow(entity, *brush));
    }
    if !is_same_set {
        level.brushes = brushes.iter().map(|(entity, brush)| (entity, *brush)).collect();
        level.brushes.sort_by_cached_key(|&(entity, _)| (Turn::of(entity, turns.get(entity).ok()), entity));
        level.replace_brushes();
    }
    faults.bodies += level.misfits;
}

impl Level {
    /// Has the next [`sync_brushes`] take on every brush model anew, as it must if their turns have changed.
    pub(crate) fn forget_brushes(&mut self) {
        self.brush_places.clear();
    }

    /// Takes on one changed component. Returns false if that needs more than a move.
    fn follow(&mut self, entity: Entity, new: BrushModel) -> bool {
        let Some(&index) = self.brush_places.get(&entity) else { return false };
        let old = std::mem::replace(&mut self.brushes[index].1, new);
        if new.course.now != new.course.goal {
            self.travelling.push(index);
        }
        (old.model, old.contents) == (new.model, new.contents)
            && (old.course.now == new.course.now || self.simulation.move_brush(index, &new.course.now).is_some())
    }

    /// Gives the simulation all of `brushes` anew.
    fn replace_brushes(&mut self) {
        self.brush_places = self.brushes.iter().enumerate().map(|(index, &(entity, _))| (entity, index)).collect();
        let all = self.brushes.iter().map(|&(entity, brush)| (self.spawned.original_brush(entity), brush));
        self.misfits = self.simulation.set_brushes(&Vec::from_iter(all));
        let is_travelling = |&index: &usize| self.brushes[index].1.course.now != self.brushes[index].1.course.goal;
        self.travelling = Vec::with_capacity(2 * self.brushes.len());
        self.travelling.extend((0..self.brushes.len()).filter(is_travelling));
    }

    /// Notes how each mechanism that may have changed stands now, and has `show` bring its components into line. It is
    /// given the mechanism's entity, its brush model and its openness.
    pub(crate) fn take_changes(&mut self, mut show: impl FnMut(Entity, Option<BrushModel>, Option<f64>)) {
        let Some(machinery) = self.simulation.machinery() else { return };
        machinery.take_changes(&mut |Change { id, brush, openness }| {
            if let Some((index, brush)) = brush {
                self.brushes[index].1 = brush;
            }
            show(self.spawned.mechanisms[id.index()], brush.map(|(_, brush)| brush), openness);
        });
    }
}

//! Keeps the simulation's brush models as their components say.

use super::{Change, Level};
use crate::changes::any_changed;
use crate::{BrushModel, Faults};
use bevy_ecs::prelude::*;

/// Puts the simulation's brush models where their components say that they are now, and lists those that are to move.
pub(crate) fn sync_brushes(
    mut level: ResMut<Level>,
    mut faults: ResMut<Faults>,
    brushes: Query<(Entity, Ref<BrushModel>)>,
    changes: Query<Ref<BrushModel>>,
) {
    let level = &mut *level;
    let mut is_same_set = level.brushes.len() == brushes.iter().len();
    if is_same_set && any_changed(&changes) {
        is_same_set =
            brushes.iter().filter(|(_, brush)| brush.is_changed()).all(|(entity, brush)| level.follow(entity, *brush));
    }
    if !is_same_set {
        level.brushes = brushes.iter().map(|(entity, brush)| (entity, *brush)).collect();
        level.replace_brushes();
    }
    faults.bodies += level.misfits;
}

impl Level {
    /// Takes on one changed component. Returns false if that needs more than a move.
    fn follow(&mut self, entity: Entity, new: BrushModel) -> bool {
        let Ok(index) = self.brushes.binary_search_by_key(&entity.index_u32(), |(known, _)| known.index_u32()) else {
            return false;
        };
        let (known, old) = std::mem::replace(&mut self.brushes[index], (entity, new));
        if new.course.now != new.course.goal {
            self.travelling.push(index);
        }
        (known, old.model, old.contents) == (entity, new.model, new.contents)
            && (old.course.now == new.course.now || self.simulation.move_brush(index, &new.course.now).is_some())
    }

    /// Gives the simulation all of `brushes` anew.
    fn replace_brushes(&mut self) {
        self.brushes.sort_unstable_by_key(|(entity, _)| entity.index_u32());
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

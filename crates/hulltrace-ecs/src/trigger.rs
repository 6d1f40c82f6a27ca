//! Volumes that notice movers.

use crate::Door;
use crate::bounds::Bounds;
use crate::crowd::Crowd;
use bevy_ecs::prelude::*;
use hulltrace::Aabb;

/// A box that blocks nothing, and sends [`Triggered`](crate::Triggered) for each mover that touches it.
///
/// A map's own triggers have one, with the box around their true shape, beside their [`Mechanism`](crate::Mechanism).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(summary_tick)]
pub struct Trigger {
    pub(crate) bounds: Bounds,
    pub(crate) needs_use: bool,
}

impl Trigger {
    /// A trigger with this box, in world space.
    pub fn new(bounds: Aabb<f64>) -> Self {
        Self { bounds: Bounds::of(bounds), needs_use: false }
    }

    /// Sets whether the trigger notices only movers that hold [`Input::using`](crate::Input::using).
    #[must_use]
    pub fn needing_use(self, needs_use: bool) -> Self {
        Self { needs_use, ..self }
    }

    /// The trigger's box, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.bounds.aabb()
    }
}

/// Makes the entity's [`Trigger`] open the [`Door`]s of these entities when it notices a mover.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Opens(pub Vec<Entity>);

/// Makes the entity's [`Trigger`] teleport movers to this origin in world space, or to the nearest room if it is taken.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Teleport(pub [f64; 3]);

/// Tells doors what the movers did to them.
pub(crate) fn answer_movers(crowd: Res<Crowd>, triggers: Query<&Opens>, mut doors: Query<&mut Door>) {
    for &entity in triggers.iter_many(&crowd.fired).flatten().flat_map(|opens| &opens.0) {
        if let Ok(mut door) = doors.get_mut(entity) {
            door.open();
        }
    }
    for &entity in &crowd.blocked {
        if let Ok(mut door) = doors.get_mut(entity) {
            door.turn_back();
        }
    }
}

//! Doors and lifts: bodies that travel between two places.

use crate::changes::any_changed;
use crate::mechanism::Action;
use crate::solid::{Course, Place};
use crate::{BrushModel, Clock, Level, Mechanism, Solid};
use bevy_ecs::prelude::*;

/// Drives the [`BrushModel`] or [`Solid`] of its entity between two places: a door, a lift or a button.
///
/// Once opened it travels out, waits, and comes back. If it would crush a mover it turns round.
///
/// A map's own doors, lifts and buttons have one too, beside their [`Mechanism`]. That one shows how far the mechanism
/// has gone, and passes [`Door::open`] and [`Door::shut`] on to it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(summary_tick)]
pub struct Door {
    pub(crate) ends: [Place; 2],
    pub(crate) travel_msec: u32,
    pub(crate) wait_msec: Option<u32>,
    /// How far along it is, and how far it was before this tick.
    pub(crate) at_msec: u32,
    pub(crate) was_at_msec: u32,
    /// While it is opening or open: how long it is still to stay open.
    pub(crate) hold_msec: Option<u32>,
    /// Whether it has been told to open or to shut since the last tick.
    pub(crate) wants_open: Option<bool>,
}

/// Marks a [`Door`] that only shows a mechanism.
#[derive(Component)]
pub(crate) struct Mirrored;

/// A door that shows a mechanism has no time of its own, so it counts its way in this many parts.
const MIRROR_PARTS: u32 = 1 << 20;

impl Door {
    /// A shut door whose origin travels between two points in world space, which takes `travel_msec`. Once open it
    /// waits for `wait_msec` and then shuts. With `None` it stays open.
    pub fn new(shut: [f64; 3], open: [f64; 3], travel_msec: u32, wait_msec: Option<u32>) -> Self {
        let ends = [shut, open].map(|origin| Place::new(origin, [0.0; 3]));
        let wait_msec = wait_msec.map(|wait| wait.min(u32::MAX - 1));
        Self {
            ends,
            travel_msec: travel_msec.max(1),
            wait_msec,
            at_msec: 0,
            was_at_msec: 0,
            hold_msec: None,
            wants_open: None,
        }
    }

    /// Makes the door turn its brush model as it travels, between this pitch, yaw and roll at each end, in degrees.
    #[must_use]
    pub fn with_angles(mut self, shut: [f64; 3], open: [f64; 3]) -> Self {
        self.ends[0].angles = shut.into();
        self.ends[1].angles = open.into();
        self
    }

    /// Starts opening the door. If it is open already, its wait starts again.
    pub fn open(&mut self) {
        self.hold_msec = Some(self.wait_msec.unwrap_or_default());
        self.wants_open = Some(true);
    }

    /// Starts shutting the door.
    pub fn shut(&mut self) {
        self.hold_msec = None;
        self.wants_open = Some(false);
    }

    /// How far open the door is, from 0 (shut) to 1.
    pub fn openness(&self) -> f64 {
        f64::from(self.at_msec) / f64::from(self.travel_msec)
    }

    /// A door that is to show a mechanism.
    pub(crate) fn mirror() -> Self {
        Self::new([0.0; 3], [0.0; 3], MIRROR_PARTS, None)
    }

    /// This door of a mechanism, as far open as that is.
    pub(crate) fn showing(self, openness: f64) -> Self {
        Self { at_msec: (openness * f64::from(self.travel_msec)).round() as u32, ..self }
    }

    pub(crate) fn place(&self) -> Place {
        let [shut, open] = self.ends;
        let share = self.openness();
        let between = |from, to| from + (to - from) * share;
        Place { origin: between(shut.origin, open.origin), angles: between(shut.angles, open.angles) }
    }

    /// Takes back this tick's travel, which would have crushed a mover.
    pub(crate) fn turn_back(&mut self) {
        self.at_msec = self.was_at_msec;
        match (self.hold_msec, self.wait_msec) {
            (None, _) => self.open(),
            (Some(_), Some(_)) => self.shut(),
            // Nothing may ever open this one again.
            (Some(_), None) => {}
        }
    }

    pub(crate) fn to_words(self) -> [u32; 2] {
        [self.at_msec, self.hold_msec.map_or(0, |hold| hold + 1)]
    }

    /// Puts the door, and its body's `course`, into a saved state.
    pub(crate) fn load(&mut self, [at_msec, hold]: [u32; 2], course: &mut Course) {
        self.at_msec = at_msec.min(self.travel_msec);
        self.hold_msec = hold.checked_sub(1);
        *course = Course::resting(self.place());
    }

    fn advance(&mut self, msec: u32) {
        self.was_at_msec = self.at_msec;
        match self.hold_msec {
            None => self.at_msec = self.at_msec.saturating_sub(msec),
            Some(_) if self.at_msec < self.travel_msec => {
                self.at_msec = self.at_msec.saturating_add(msec).min(self.travel_msec);
            }
            Some(hold) if self.wait_msec.is_some() => self.hold_msec = hold.checked_sub(msec),
            Some(_) => {}
        }
    }
}

type OwnDoors<'w, 's> =
    Query<'w, 's, (&'static mut Door, Option<&'static mut BrushModel>, Option<&'static mut Solid>), Without<Mirrored>>;

/// Has each door that is not a mechanism's tell its body where to go.
pub(crate) fn drive_doors(clock: Res<Clock>, mut doors: OwnDoors) {
    let msec = clock.msec();
    for (mut door, brush, solid) in &mut doors {
        door.bypass_change_detection().wants_open = None;
        if door.at_msec != 0 || door.was_at_msec != 0 || door.hold_msec.is_some() {
            door.advance(msec);
        }
        let goal = door.place();
        if let Some(mut brush) = brush.filter(|brush| brush.course.goal != goal) {
            brush.course.goal = goal;
        }
        if let Some(mut solid) = solid.filter(|solid| solid.course.goal.origin != goal.origin) {
            solid.move_to(goal.origin.into());
        }
    }
}

type MirroredDoors<'w, 's> = Query<'w, 's, (&'static mut Door, &'static Mechanism), (With<Mirrored>, Changed<Door>)>;

/// Passes on to the mechanisms what their doors have been told.
pub(crate) fn command_mechanisms(mut level: ResMut<Level>, mut doors: ParamSet<(Query<Ref<Door>>, MirroredDoors)>) {
    if !any_changed(&doors.p0()) {
        return;
    }
    let first = level.requests.len();
    for (mut door, mechanism) in &mut doors.p1() {
        let door = door.bypass_change_detection();
        door.hold_msec = None;
        if let Some(is_open) = door.wants_open.take() {
            level.request(mechanism.id().into(), Action::SetOpen(is_open), None);
        }
    }
    // The order of a query changes with the components that entities happen to have.
    level.requests[first..].sort_unstable_by_key(|request| request.id);
}

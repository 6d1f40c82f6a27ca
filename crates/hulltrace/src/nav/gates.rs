//! Whether the doors and lifts that an edge needs are in place: now, and by the time that a route gets there.

use super::Navigator;
use super::raw::{Condition, Way, number, run};
use crate::scalar::Scalar;
use crate::sector::raw::Action;

/// Whether a way can be taken at this tic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gate {
    Open,
    /// What is out of place is moving.
    Moving,
    Shut,
}

/// Whether a way can be taken once all that moves has come to rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prospect {
    Open,
    Shut,
    /// Shut by a line that the route itself sets off.
    Spoilt,
}

impl<S: Scalar> Navigator<'_, S> {
    pub(super) fn gate(&self, way: &Way) -> Gate {
        let world = self.geometry();
        let mut gate = Gate::Open;
        for condition in self.conditions(way) {
            if !world.plane_height(condition.plane.get()).is_some_and(|height| admits(condition, height)) {
                if self.state.running_action(self.level, condition.plane.get()).is_none() {
                    return Gate::Shut;
                }
                gate = Gate::Moving;
            }
        }
        gate
    }

    /// `fired` gives the lines that the route has set off before it, the latest first.
    pub(super) fn prospect(&self, way: &Way, fired: impl Iterator<Item = u32> + Clone) -> Prospect {
        if way.has(Way::ONCE) {
            let teleporters = self.graph.list(way.fires).filter(|&line| self.teleports(line));
            for needed in teleporters.chain([way.line.get()]) {
                if self.state.is_spent(self.level, needed) {
                    return Prospect::Shut;
                } else if fired.clone().any(|line| line == needed) {
                    return Prospect::Spoilt;
                }
            }
        }
        for condition in self.conditions(way) {
            let plane = condition.plane.get();
            let mut is_stopped = false;
            let mut last = None;
            for line in fired.clone() {
                let action = self.level.raw_actions(line).iter().find(|action| action.plane() == Some(plane));
                match action.filter(|_| !self.state.is_spent(self.level, line)) {
                    Some(action) if action.course.get() == Action::STOP => is_stopped = true,
                    Some(action) => {
                        last = Some(action);
                        break;
                    }
                    None => {}
                }
            }
            let is_met = match last.or_else(|| self.state.running_action(self.level, plane)) {
                Some(action) => {
                    let [there, back] = [0, 1].map(|end| admits(condition, number::<S>(action.values[end])));
                    match action.course.get() {
                        _ if action.stays() => there,
                        Action::RETURN => back,
                        // What is stopped on its way may be anywhere.
                        _ if is_stopped => there && back,
                        _ => there || back,
                    }
                }
                None => self.geometry().plane_height(plane).is_some_and(|height| admits(condition, height)),
            };
            if !is_met {
                return if last.is_some() || is_stopped { Prospect::Spoilt } else { Prospect::Shut };
            }
        }
        Prospect::Open
    }

    pub(super) fn teleports(&self, line: u32) -> bool {
        self.level.raw_actions(line).iter().any(|action| action.kind.get() == Action::TELEPORT)
    }

    fn conditions(&self, way: &Way) -> &[Condition] {
        run(self.graph.parts.conditions, way.conditions).unwrap_or_default()
    }
}

fn admits<S: Scalar>(condition: &Condition, height: S) -> bool {
    number::<S>(condition.heights[0]) <= height && height <= number(condition.heights[1])
}

//! Movers in triggers.

use super::grid::Grid;
use super::placing::SPOTS_IN_A_TICK;
use super::{Components, Crowd};
use crate::changes::any_changed;
use crate::level::Properties;
use crate::messages::Outbox;
use crate::{Faults, Level, Trigger, Triggered};
use bevy_ecs::entity::Entity;
use glam::DVec3;

#[derive(Default)]
pub(super) struct Scratch {
    /// The valid triggers in the order of their entities, and a grid of them. Both last until a trigger changes.
    triggers: Vec<(Entity, Trigger)>,
    grid: Grid,
    /// How many triggers there were then, valid or not.
    count: Option<usize>,
    /// The places of those that some mover is near.
    near: Vec<u32>,
    /// The movers that are to teleport in this tick, and where to.
    pub(super) teleports: Vec<(usize, DVec3)>,
}

impl Crowd {
    pub(super) fn gather_triggers(&mut self, properties: &Properties, components: &Components, faults: &mut Faults) {
        let Scratch { triggers, grid, count: known_count, near, teleports } = &mut self.sensing;
        let count = components.triggers.iter().len();
        if known_count.replace(count) != Some(count) || any_changed(&components.trigger_changes) {
            triggers.clear();
            let all = components.triggers.iter().map(|(entity, &trigger, _)| (entity, trigger));
            triggers.extend(all.filter(|(_, trigger)| trigger.bounds.is_valid()));
            triggers.sort_unstable_by_key(|(entity, _)| entity.index_u32());
            grid.reset(properties.axes(), triggers.len());
            (0..).zip(&*triggers).for_each(|(place, (_, trigger))| grid.set(place, &trigger.bounds));
            grid.build();
        }
        faults.bodies += (count - triggers.len()) as u64;
        near.clear();
        near.reserve(triggers.len());
        teleports.reserve(self.members.len());
        self.fired.clear();
        self.fired.reserve(triggers.len());
    }

    pub(super) fn sense(&mut self, level: &Level, components: &Components, outbox: &mut Outbox) {
        self.find_near_triggers();
        let Scratch { triggers, near, teleports, .. } = &mut self.sensing;
        for (trigger, Trigger { bounds, needs_use }) in near.iter().map(|&place| triggers[place as usize]) {
            self.grid.search(&bounds, |place| {
                let Some(member) = self.members.get(place as usize) else { return };
                let Some(inputs) = member.inputs_in(&self.round) else { return };
                let body = &self.bodies[place as usize];
                let began = &member.began;
                let entered = !bounds.overlaps(began);
                let left = !bounds.overlaps(&body.bounds);
                let passed = || began.is_valid() && bounds.sweep(began, body.bounds.min - began.min, 0.0).is_some();
                if (!entered || !left || passed()) && (!needs_use || inputs.iter().any(|input| input.using)) {
                    outbox.triggered.write(Triggered { mover: body.entity, trigger, entered, left });
                    if let Ok((_, _, Some(teleport))) = components.triggers.get(trigger) {
                        teleports.push((place as usize, teleport.0.into()));
                    }
                    if self.fired.last() != Some(&trigger) {
                        self.fired.push(trigger);
                    }
                }
            });
        }

        let mut teleports = std::mem::take(teleports);
        let mut spots = SPOTS_IN_A_TICK;
        for (place, destination) in teleports.drain(..) {
            if spots > 0 {
                self.put_near(level, place, destination, &mut spots);
            }
        }
        self.sensing.teleports = teleports;
    }

    /// Lists, in order, at least the triggers that a mover may have met. It goes through the fewer of the two.
    fn find_near_triggers(&mut self) {
        let Scratch { triggers, grid, near, .. } = &mut self.sensing;
        near.clear();
        if triggers.len() <= self.members.len() {
            return near.extend(0..triggers.len() as u32);
        }
        for member in self.members.iter().filter(|member| member.mover.is_placed()) {
            grid.search(&member.reach, |place| {
                if let Err(at) = near.binary_search(&place) {
                    near.insert(at, place);
                }
            });
        }
    }
}

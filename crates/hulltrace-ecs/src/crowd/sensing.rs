//! Movers in triggers.

use super::grid::Grid;
use super::placing::MAX_EFFORT;
use super::{Components, Crowd};
use crate::bounds::Bounds;
use crate::changes::any_changed;
use crate::level::{Destination, Properties};
use crate::messages::Outbox;
use crate::turn::Turn;
use crate::{Faults, Level, Teleported, Trigger, Triggered};
use bevy_ecs::entity::Entity;

/// A mover that has entered a trigger, and has not left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub(crate) mover: Entity,
    pub(crate) trigger: Entity,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The valid triggers in the order of their turns, and a grid of them. Both last until a trigger changes.
    triggers: Vec<(Turn, Entity, Trigger)>,
    grid: Grid,
    /// How many triggers there were then, valid or not.
    count: Option<usize>,
    /// The places of those that some mover is near.
    near: Vec<u32>,
    /// Sorted. They last from tick to tick, so that each entry gets its exit whatever becomes of the two.
    visits: Vec<Visit>,
    /// The visits as this round found them, each with whether the round has met it.
    earlier: Vec<(Visit, bool)>,
    /// The movers that are to teleport in this tick, and where to.
    pub(super) teleports: Vec<(usize, Destination)>,
}

impl Crowd {
    pub(crate) fn visits(&self) -> &[Visit] {
        &self.sensing.visits
    }

    /// Takes on the visits of another time, at which the triggers may have had other turns.
    pub(crate) fn set_visits(&mut self, mut visits: Vec<Visit>) {
        visits.sort_unstable();
        visits.dedup();
        self.sensing.visits = visits;
        self.sensing.count = None;
    }

    /// Lists the triggers anew if any has changed, and makes room for what this tick may find.
    pub(super) fn gather_triggers(&mut self, properties: &Properties, components: &Components, faults: &mut Faults) {
        let Scratch { triggers, grid, count: known_count, near, teleports, visits, earlier } = &mut self.sensing;
        let count = components.triggers.iter().len();
        if known_count.replace(count) != Some(count) || any_changed(&components.trigger_changes) {
            triggers.clear();
            let all = components.triggers.iter().map(|(entity, &own, turn)| (Turn::of(entity, turn), entity, own));
            triggers.extend(all.filter(|(.., trigger)| trigger.bounds.is_valid()));
            triggers.sort_unstable_by_key(|&(turn, entity, _)| (turn, entity));
            grid.reset(properties.axes(), triggers.len());
            (0..).zip(&*triggers).for_each(|(place, (.., trigger))| grid.set(place, &trigger.bounds));
            grid.build();
        }
        faults.bodies += (count - triggers.len()) as u64;
        near.clear();
        near.reserve(triggers.len());
        teleports.reserve(self.members.len());
        visits.reserve((2 * self.members.len()).saturating_sub(visits.len()));
        earlier.reserve(2 * self.members.len());
        self.fired.clear();
        self.fired.reserve(triggers.len());
    }

    /// Reports the triggers that movers have been in during this round, and notes who is to teleport.
    pub(super) fn sense(&mut self, components: &Components, outbox: &mut Outbox) {
        self.find_near_triggers();
        let Scratch { triggers, near, teleports, visits, earlier, .. } = &mut self.sensing;
        earlier.extend(visits.drain(..).map(|visit| (visit, false)));
        let round_start = self.round.start as f64;
        for (_, trigger, Trigger { bounds, needs_use }) in near.iter().map(|&place| triggers[place as usize]) {
            self.grid.search(&bounds, |place| {
                let Some(member) = self.members.get(place as usize) else { return };
                let body = &self.bodies[place as usize];
                let Some(Passage { enters, leaves }) = Passage::through(&bounds, &member.began, &body.bounds) else {
                    return;
                };
                let Ok((teleport, layers)) = components.trigger_extras.get(trigger) else { return };
                let inputs = member.inputs_in(&self.round);
                let is_noticed = inputs.is_some_and(|inputs| !needs_use || inputs.iter().any(|input| input.using));
                // A mover that has played no input has not let go of its use key either.
                let stays_as_it_was = inputs.is_none_or(<[_]>::is_empty) && leaves.is_none();
                if !(is_noticed || stays_as_it_was) || layers.is_some_and(|layers| !layers.meets(body.layers)) {
                    return;
                }
                let visit = Visit { mover: body.entity, trigger };
                let known = earlier.binary_search_by_key(&visit, |&(known, _)| known).ok();
                if let Some(known) = known {
                    earlier[known].1 = true;
                }
                if leaves.is_none() && (is_noticed || known.is_some()) {
                    visits.push(visit);
                }
                if !is_noticed {
                    return;
                }
                let time = |share: f64| round_start + share * inputs.map_or(0, <[_]>::len) as f64;
                outbox.triggered.write(Triggered {
                    mover: body.entity,
                    trigger,
                    entered: known.is_none(),
                    left: leaves.is_some(),
                    enter_fraction: time(if known.is_none() { enters } else { 0.0 }),
                    leave_fraction: time(leaves.unwrap_or(1.0)),
                });
                if let Some(teleport) = teleport {
                    teleports.push((place as usize, Destination { origin: teleport.0.into(), yaw: None }));
                }
                if self.fired.last() != Some(&trigger) {
                    self.fired.push(trigger);
                }
            });
        }
        visits.sort_unstable();

        // These have left by other means than their own move.
        for (Visit { mover, trigger }, _) in earlier.drain(..).filter(|&(_, was_met)| !was_met) {
            let [enter_fraction, leave_fraction] = [round_start; 2];
            outbox.triggered.write(Triggered {
                mover,
                trigger,
                entered: false,
                left: true,
                enter_fraction,
                leave_fraction,
            });
        }
    }

    /// Sends away the movers that have touched a [`Teleport`](crate::Teleport), or crossed a sector level's teleporter.
    pub(super) fn teleport(&mut self, level: &Level, outbox: &mut Outbox) {
        let mut effort = 0;
        for index in 0..self.sensing.teleports.len() {
            let (place, Destination { origin, yaw }) = self.sensing.teleports[index];
            if effort >= MAX_EFFORT {
                break;
            }
            let mover = self.bodies[place].entity;
            let from = self.members[place].mover.origin();
            match self.put_near(level, place, origin, &mut effort) {
                Ok(()) => {
                    outbox.teleported.write(Teleported { mover, from, to: self.members[place].mover.origin(), yaw });
                }
                Err(kind) => outbox.report(mover, kind, origin),
            }
        }
        self.sensing.teleports.clear();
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

/// When a box that moves in a straight line is in a trigger, as shares of its move.
struct Passage {
    enters: f64,
    /// `None` if it ends inside.
    leaves: Option<f64>,
}

impl Passage {
    /// `began` is empty for a mover that has just been placed.
    #[inline]
    fn through(trigger: &Bounds, began: &Bounds, ended: &Bounds) -> Option<Self> {
        let travel = ended.min - began.min;
        let meets = |start: &Bounds, travel| Some(trigger.sweep(start, travel, 0.0)?.fraction);
        let ends_inside = trigger.overlaps(ended);
        let enters = if trigger.overlaps(began) {
            0.0
        } else {
            // One that grows into a trigger, as by standing up, meets it on no line.
            let on_its_way = began.is_valid().then(|| meets(began, travel)).flatten();
            on_its_way.or(ends_inside.then_some(0.0))?
        };
        let leaves = (!ends_inside).then(|| meets(ended, -travel).map_or(enters, |back| (1.0 - back).max(enters)));
        Some(Self { enters, leaves })
    }
}

//! Writes the actions that carry out what a special means.

use super::chains::Chains;
use super::destinations::Destinations;
use super::meaning::{Effect, Meaning, Motion, Stairs};
use super::neighbours::{Direction, Goal, Heights};
use crate::Error;
use crate::doom::polyobjects::Polyobject;
use crate::doom::records::{Line, Records, Tags};
use crate::doom::warnings::Warnings;
use hulltrace::sector::raw::{Action, MAX_ACTIONS, MAX_WAIT, Word};

/// The longest chain of polyobjects that mirror one another.
const MAX_MIRRORS: usize = 64;

#[derive(Default)]
struct Table {
    /// Each action but for its values, and those.
    actions: Vec<(Action, [f64; 4])>,
    /// The longest wait that any special asked for, in tics.
    longest_wait: u32,
}

impl Table {
    fn add(&mut self, kind: u32, course: u32, target: u32, wait: i32, values: [f64; 4]) -> Result<(), Error> {
        if self.actions.len() == MAX_ACTIONS {
            return Err(Error::too_large(
                "specials",
                format_args!("they move more than the limit of {MAX_ACTIONS} bodies"),
            ));
        }
        let wait = wait.max(0) as u32;
        self.longest_wait = self.longest_wait.max(wait);
        let [kind, course, target, wait] = [kind, course, target, wait.min(MAX_WAIT)].map(Word::new);
        self.actions.push((Action { kind, course, target, wait, ..Action::default() }, values));
        Ok(())
    }

    /// A floor, for `part` 0, or a ceiling that goes to a height and stays.
    fn add_move(&mut self, part: usize, sector: u32, to: f64, speed: f64) -> Result<(), Error> {
        self.add(part as u32, Action::ONE_WAY, sector, 0, [to, to, speed.max(0.0), 0.0])
    }
}

pub(super) struct Writer<'a> {
    tags: &'a Tags,
    polyobjects: &'a [Polyobject],
    destinations: &'a Destinations<'a>,
    heights: Vec<Heights>,
    chains: Chains<'a>,
    table: Table,
    /// A polyobject that does not follow the one that it mirrors, because their chain is too long.
    unmirrored: Option<i32>,
}

/// What decides a plane's move besides its motion.
#[derive(Clone, Copy)]
struct Occasion {
    sector: u32,
    floor_of_switch: f64,
    /// Whether the plane must go on from wherever it is, and not only from its height in the map.
    goes_further: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        records: &'a Records,
        tags: &'a Tags,
        polyobjects: &'a [Polyobject],
        destinations: &'a Destinations<'a>,
    ) -> Self {
        let heights = Heights::of_all(records);
        Self {
            tags,
            polyobjects,
            destinations,
            heights,
            chains: Chains::new(records),
            table: Table::default(),
            unmirrored: None,
        }
    }

    /// Returns every action, and warns of the limits that any has passed.
    pub(super) fn finish(self, warnings: &mut Warnings) -> Vec<(Action, [f64; 4])> {
        let Table { actions, longest_wait } = self.table;
        if longest_wait > MAX_WAIT {
            let oddity = format_args!("waits of up to {longest_wait} tics are cut to the limit of {MAX_WAIT}");
            warnings.note_as("long waits", "specials", oddity);
        }
        if let Some(number) = self.unmirrored {
            let oddity =
                format_args!("it does not follow its chain of mirrors, which passes the limit of {MAX_MIRRORS}");
            warnings.note_as("long mirrors", format_args!("polyobject {number}"), oddity);
        }
        actions
    }

    /// Adds a line's actions, and returns their run.
    pub(super) fn write(&mut self, line: &Line, meaning: &Meaning, goes_further: bool) -> Result<[Word; 2], Error> {
        let first = self.table.actions.len();
        let tags = self.tags;
        let sectors = meaning.tag.map_or(line.sectors[1].as_slice(), |tag| tags.sectors(tag));
        let floor_of_switch = line.sectors[0].map_or(0.0, |front| self.heights[front as usize].own[0]);
        let mut occasions = sectors.iter().map(|&sector| Occasion { sector, floor_of_switch, goes_further });
        match meaning.effect {
            Effect::Nothing | Effect::NotRun | Effect::Force | Effect::Portal => {}
            Effect::Planes(motions) => occasions.try_for_each(|occasion| self.planes(motions, occasion))?,
            Effect::Elevator(motion) => occasions.try_for_each(|occasion| self.elevator(motion, occasion))?,
            Effect::Pillar { goals, speed } => {
                sectors.iter().try_for_each(|&sector| self.pillar(sector, goals, speed))?
            }
            Effect::Stairs(stairs) => self.stairs(sectors, stairs)?,
            Effect::Donut { pillar_speed, pool_speed } => {
                for &pillar in sectors {
                    let Some([pool, beyond]) = self.chains.donut(pillar)? else { continue };
                    let to = self.heights[beyond as usize].own[0];
                    self.table.add_move(0, pool, to, pool_speed)?;
                    self.table.add_move(0, pillar, to, pillar_speed)?;
                }
            }
            Effect::Polyobject { number, course, angle, to, speed, wait } => {
                let kind = if angle.is_some() { Action::SLIDE } else { Action::TURN };
                for (index, sign) in self.mirrors(number).into_iter().zip([1.0, -1.0].into_iter().cycle()) {
                    let values = [sign * to, 0.0, speed.max(0.0), angle.unwrap_or(0.0) % 360.0];
                    self.table.add(kind, course, index, wait, values)?;
                }
            }
            Effect::Teleport { id, tag } => {
                if let Some((sector, values)) = self.destinations.find(id, tag) {
                    self.table.add(Action::TELEPORT, Action::ONE_WAY, sector, 0, values)?;
                }
            }
        }
        Ok([first, self.table.actions.len() - first].map(|number| Word::new(number as u32)))
    }

    fn planes(&mut self, motions: [Option<Motion>; 2], occasion: Occasion) -> Result<(), Error> {
        for (part, motion) in motions.into_iter().enumerate() {
            motion.map_or(Ok(()), |motion| self.plane(part, motion, occasion, (part, 0.0)))?;
        }
        Ok(())
    }

    fn elevator(&mut self, motion: Motion, occasion: Occasion) -> Result<(), Error> {
        let [floor, ceiling] = self.heights[occasion.sector as usize].own;
        self.plane(0, motion, occasion, (0, 0.0))?;
        self.plane(1, motion, occasion, (0, ceiling - floor))
    }

    /// Moves the floor, for `part` 0, or the ceiling, to `above` the goals that the motion has for the `guide` part.
    fn plane(
        &mut self,
        part: usize,
        motion: Motion,
        occasion: Occasion,
        (guide, above): (usize, f64),
    ) -> Result<(), Error> {
        let Occasion { sector, floor_of_switch, goes_further } = occasion;
        let heights = &self.heights[sector as usize];
        let [to, back] = [motion.to, motion.back].map(|goal| heights.of(goal, guide, floor_of_switch) + above);
        let speed = motion.speed.max(0.0);
        let kind = part as u32;
        if let Goal::By(distance) = motion.to
            && goes_further
            && distance.abs() < speed * f64::from(MAX_WAIT)
        {
            let strides = ((distance.abs() / speed).ceil() - 1.0).max(0.0);
            let last = distance - distance.signum() * strides * speed;
            return self.table.add(
                kind,
                Action::BY_DISTANCE,
                sector,
                strides as i32,
                [to, last, speed, distance.signum()],
            );
        }
        // The games measure these goals from where the plane is, so there they never lie behind it.
        let is_ahead =
            motion.to.is_relative() || matches!((motion.to, motion.direction), (Goal::LowestFloor(_), Direction::Down));
        let direction = if is_ahead { Direction::Either } else { motion.direction };
        self.table.add(kind, motion.course, sector, motion.wait, [to, back, speed, direction.sign()])?;
        for height in heights.alternatives(motion.to).iter().filter(|_| goes_further).map(|height| height + above) {
            self.table.add(kind, Action::ALTERNATIVE, sector, 0, [height, height, speed, motion.direction.sign()])?;
        }
        Ok(())
    }

    fn pillar(&mut self, sector: u32, goals: [Goal; 2], speed: f64) -> Result<(), Error> {
        let heights = &self.heights[sector as usize];
        let goals = [0, 1].map(|part| heights.of(goals[part], part, 0.0));
        let distances = [0, 1].map(|part| (goals[part] - heights.own[part]).abs());
        for part in 0..2 {
            // A plane that starts at its goal may have been moved since, and must still get there.
            let share = if distances[part] == 0.0 { 1.0 } else { distances[part] / distances[0].max(distances[1]) };
            self.table.add_move(part, sector, goals[part], speed * share)?;
        }
        Ok(())
    }

    fn stairs(&mut self, firsts: &[u32], stairs: Stairs) -> Result<(), Error> {
        for [sector, first, place] in self.chains.steps(firsts, stairs.chain)? {
            let from = self.heights[sector as usize].own[0];
            let to = self.heights[first as usize].own[0] + stairs.step * f64::from(place);
            let speed = stairs.speed.max(0.0) * if stairs.is_synchronised { f64::from(place) } else { 1.0 };
            let course = if stairs.reset > 0 { Action::RETURN } else { Action::ONE_WAY };
            let wait = stairs.reset.max(0) - ((to - from).abs() / speed).ceil() as i32;
            self.table.add(Action::FLOOR, course, sector, wait, [to, from, speed, stairs.step.signum()])?;
        }
        Ok(())
    }

    /// The indices of a polyobject, of the one that mirrors it, and so on.
    fn mirrors(&mut self, mut number: i32) -> Vec<u32> {
        let mut chain = Vec::new();
        while let Ok(index) = self.polyobjects.binary_search_by_key(&number, |own| own.number)
            && !chain.contains(&(index as u32))
        {
            if chain.len() == MAX_MIRRORS {
                self.unmirrored = Some(number);
                break;
            }
            chain.push(index as u32);
            number = self.polyobjects[index].mirror;
            if number == 0 {
                break;
            }
        }
        chain
    }
}

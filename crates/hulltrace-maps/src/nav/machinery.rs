//! What can move in a level, what sets it off, and what a walk comes near.

use super::effect::{Effect, Heights};
use super::{flat, real};
use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::nav::raw::{NONE, number, run};
use hulltrace::sector::raw::{self, CELL_SHIFT, Word};
use hulltrace::sector::{Class, Level, Side, Trigger};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most arrangements of the planes near one walk that are tried.
const MAX_ARRANGEMENTS: usize = 10;

/// The most arrangements, besides that of the start, from which a switch is worked.
const MAX_UPSETS: usize = 2;

/// A line by which a player moves floors and ceilings, or is teleported.
pub(super) struct Switch {
    pub(super) ends: [DVec2; 2],
    pub(super) is_used: bool,
    pub(super) is_crossed: bool,
    pub(super) is_once: bool,
    pub(super) effect: Arc<Effect>,
}

pub(super) struct Machinery<'a, S: Scalar> {
    level: &'a Level<'a, S>,
    /// By line.
    pub(super) switches: BTreeMap<u32, Switch>,
    /// By the run of actions that has it.
    by_actions: FxHashMap<[u32; 2], Arc<Effect>>,
    /// Each different set of heights that some line brings about, whoever sets it off.
    effects: Vec<Heights>,
    /// For each effect, whether the level stays so.
    is_final: Vec<bool>,
    /// For each plane, the effects that move it.
    moved_by: Vec<Vec<usize>>,
    /// For each sector, its planes and those of its 3D floors that can move.
    planes: Vec<Vec<u32>>,
    /// For each line, whether it is crossed to set something off or lies beside what moves.
    is_notable: Vec<bool>,
    /// For each sector, whether it controls a 3D floor.
    is_control: Vec<bool>,
}

impl<'a, S: Scalar> Machinery<'a, S> {
    pub(super) fn new(level: &'a Level<'a, S>) -> Self {
        let parts = level.parts();
        let planes = 2 * level.sector_count();
        let mut own = Self {
            level,
            switches: BTreeMap::new(),
            by_actions: FxHashMap::default(),
            effects: Vec::new(),
            is_final: Vec::new(),
            moved_by: vec![Vec::new(); planes],
            planes: Vec::new(),
            is_notable: Vec::new(),
            is_control: vec![false; level.sector_count()],
        };
        parts.slabs.iter().for_each(|slab| own.is_control[slab.control.get() as usize] = true);
        // Lines share their runs of actions, and different runs may do the same.
        let mut known = FxHashMap::default();
        for line in 0..level.line_count() as u32 {
            let Some(actions) = own.actions_of(line) else { continue };
            let key = actions.map(Word::get);
            if !own.by_actions.contains_key(&key) {
                let effect = Effect::new(level, actions);
                own.add_heights(&effect.during, false, &mut known);
                own.add_heights(&effect.after, effect.is_lasting, &mut known);
                own.by_actions.insert(key, effect.into());
            }
            let switch = own.read_switch(line).filter(|switch| switch.is_used || switch.is_crossed);
            own.switches.extend(switch.map(|switch| (line, switch)));
        }
        let planes_of = |(sector, record): (u32, &raw::Sector)| {
            let controls = run(parts.slabs, record.slabs).unwrap_or_default().iter().map(|slab| slab.control.get());
            let planes = controls.chain([sector]).flat_map(|sector| [2 * sector, 2 * sector + 1]);
            planes.filter(|&plane| own.stops(plane).any(|height| height != own.height(plane))).collect()
        };
        own.planes = (0..).zip(parts.sectors).map(planes_of).collect();
        let is_notable = |(line, record): (u32, &raw::Line)| {
            own.switches.get(&line).is_some_and(|switch| switch.is_crossed)
                || record.sectors.iter().any(|sector| !own.planes_of(sector.get()).is_empty())
        };
        own.is_notable = (0..).zip(parts.lines).map(is_notable).collect();
        own
    }

    /// Notes a set of heights that a line brings about. `known` has the place of each that has been noted.
    fn add_heights(&mut self, heights: &Heights, is_final: bool, known: &mut FxHashMap<Vec<(u32, u64)>, usize>) {
        let key = heights.iter().map(|&(plane, height)| (plane, height.to_bits())).collect();
        let index = *known.entry(key).or_insert_with(|| {
            heights.iter().for_each(|&(plane, _)| self.moved_by[plane as usize].push(self.effects.len()));
            self.effects.push(heights.clone());
            self.is_final.push(false);
            self.effects.len() - 1
        });
        self.is_final[index] |= is_final;
    }

    /// The run of a line's actions, if it has any and is no part of a polyobject.
    fn actions_of(&self, line: u32) -> Option<[Word; 2]> {
        let parts = self.level.parts();
        self.level.line(line)?;
        let special = parts.specials.get(parts.lines[line as usize].special.get() as usize)?;
        Some(special.actions).filter(|[_, count]| count.get() > 0)
    }

    /// What a line does, whoever can set it off.
    pub(super) fn effect_of(&self, line: u32) -> Option<&Arc<Effect>> {
        self.by_actions.get(&self.actions_of(line)?.map(Word::get))
    }

    fn read_switch(&self, line: u32) -> Option<Switch> {
        let special = self.level.special(line)?;
        let effect = self.effect_of(line)?.clone();
        let answers = |trigger| special.answers(trigger, Side::Front, Class::Player);
        Some(Switch {
            ends: self.level.line(line)?.ends.map(flat),
            is_used: answers(Trigger::Use) && !effect.during.is_empty(),
            is_crossed: answers(Trigger::Cross),
            is_once: !special.repeats(),
            effect,
        })
    }

    /// Where a plane is at the start.
    pub(super) fn height(&self, plane: u32) -> f64 {
        real(number::<S>(self.level.parts().heights.as_flattened()[plane as usize]))
    }

    /// Each height at which a plane can come to rest.
    pub(super) fn stops(&self, plane: u32) -> impl Iterator<Item = f64> {
        let moved =
            self.moved_by[plane as usize].iter().filter_map(move |&effect| height_in(&self.effects[effect], plane));
        moved.chain([self.height(plane)])
    }

    /// How other lines can leave a switch's planes, such that it still has work to do: as a trap shuts a door.
    pub(super) fn upsets<'s>(&self, switch: &'s Switch) -> &'s [Heights] {
        switch.effect.upsets.get_or_init(|| self.find_upsets(&switch.effect.during))
    }

    fn find_upsets(&self, during: &Heights) -> Vec<Heights> {
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        let effects = during.iter().flat_map(|&(plane, _)| &self.moved_by[plane as usize]);
        for &effect in effects.filter(|&&effect| self.is_final[effect] && seen.insert(effect)) {
            let is_upset = |&(plane, height): &(u32, f64)| {
                height != self.height(plane) && height_in(during, plane).is_some_and(|own| own != height)
            };
            let upset: Heights = self.effects[effect].iter().copied().filter(is_upset).collect();
            if !upset.is_empty() && !found.contains(&upset) && found.len() < MAX_UPSETS {
                found.push(upset);
            }
        }
        found
    }

    /// The ways in which lines can leave a plane for good, with the others that they move.
    pub(super) fn final_effects(&self, plane: u32) -> impl Iterator<Item = &Heights> {
        let effects = self.moved_by[plane as usize].iter().filter(|&&effect| self.is_final[effect]);
        effects.map(|&effect| &self.effects[effect])
    }

    /// The planes that can move in a sector.
    pub(super) fn planes_of(&self, sector: u32) -> &[u32] {
        self.planes.get(sector as usize).map_or(&[], |planes| planes)
    }

    pub(super) fn controls_a_slab(&self, sector: u32) -> bool {
        self.is_control[sector as usize]
    }

    /// The sector in which a path starts, if a square of this radius meets nothing on it but a level floor and ceiling
    /// that never move.
    pub(super) fn open_ground(&self, path: [DVec2; 2], radius: f64) -> Option<u32> {
        let parts = self.level.parts();
        let sector = self.level.sector_at(super::exact(path[0]))?;
        let record = &parts.sectors[sector as usize];
        let is_plain = record.slopes.iter().all(|slope| slope.get() == NONE) && record.slabs[1].get() == 0;
        let is_near = |(polyobject, pose): (&raw::Polyobject, &raw::Pose)| {
            touches(path, radius + f64::from(polyobject.radius.get()), [flat(raw::pair::<S>(pose.origin)); 2])
        };
        let mut is_open =
            is_plain && self.planes_of(sector).is_empty() && !parts.polyobjects.iter().zip(parts.poses).any(is_near);
        self.lines_near(path, radius, |line| self.matters(line), |_| is_open = false);
        is_open.then_some(sector)
    }

    /// Whether a mover would notice a line.
    pub(super) fn matters(&self, line: u32) -> bool {
        let parts = self.level.parts();
        let record = &parts.lines[line as usize];
        let [front, back] = record.sectors.map(|sector| sector.get());
        let heights = |sector: u32| [0, 1].map(|part| self.height(2 * sector + part));
        let flags = Class::Player.bit() | raw::Line::RAILING | raw::Line::DETAILED;
        front == NONE
            || back == NONE
            || record.flags.get() & flags != 0
            || self.is_notable[line as usize]
            || heights(front) != heights(back)
    }

    /// Adds the planes that can move which a square of this radius overlaps on its way, and keeps them in order.
    pub(super) fn add_planes(&self, path: [DVec2; 2], radius: f64, planes: &mut Vec<u32>) {
        planes.extend(self.level.sector_at(super::exact(path[0])).map_or(&[][..], |sector| self.planes_of(sector)));
        self.notable_lines(path, radius, |line| {
            let sectors = self.level.parts().lines[line as usize].sectors;
            planes.extend(sectors.iter().flat_map(|sector| self.planes_of(sector.get())));
        });
        planes.sort_unstable();
        planes.dedup();
    }

    /// The lines that are crossed to set something off, which a square of this radius touches on its way.
    pub(super) fn tripwires(&self, path: [DVec2; 2], radius: f64) -> Vec<(u32, &Switch)> {
        let mut found = Vec::new();
        self.notable_lines(path, radius, |line| {
            found.extend(self.switches.get(&line).filter(|switch| switch.is_crossed).map(|switch| (line, switch)));
        });
        found
    }

    fn notable_lines(&self, path: [DVec2; 2], radius: f64, visit: impl FnMut(u32)) {
        self.lines_near(path, radius, |line| self.is_notable[line as usize], visit);
    }

    /// Visits each wanted line that a square of this radius touches on its way, perhaps more than once.
    fn lines_near(
        &self,
        path @ [from, to]: [DVec2; 2],
        radius: f64,
        wanted: impl Fn(u32) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let parts = self.level.parts();
        let span = |axis: usize| {
            let cell = |at: f64| (at.floor() as i32 >> CELL_SHIFT) - parts.grid.corner[axis].signed();
            let last = parts.grid.size[axis].signed() - 1;
            cell(from.min(to)[axis] - radius).max(0)..=cell(from.max(to)[axis] + radius).min(last)
        };
        for (row, column) in span(1).flat_map(|row| span(0).map(move |column| (row, column))) {
            let cell = &parts.cells[(row * parts.grid.size[0].signed() + column) as usize];
            for line in run(parts.entries, cell.entries).unwrap_or_default().iter().map(|entry| entry.line.get()) {
                let ends = || parts.lines[line as usize].ends.map(|end| flat(raw::pair::<S>(end)));
                if wanted(line) && touches(path, radius, ends()) {
                    visit(line);
                }
            }
        }
    }

    /// The heights that some planes can have together, those of the start first.
    pub(super) fn arrangements(&self, planes: &[u32]) -> Vec<Heights> {
        let mut found = vec![planes.iter().map(|&plane| (plane, self.height(plane))).collect::<Heights>()];
        let mut next = 0;
        while let Some(base) = found.get(next).cloned() {
            for &effect in planes.iter().flat_map(|&plane| &self.moved_by[plane as usize]) {
                let moved = |&(plane, height)| (plane, height_in(&self.effects[effect], plane).unwrap_or(height));
                let arrangement = base.iter().map(moved).collect();
                if !found.contains(&arrangement) {
                    found.push(arrangement);
                    if found.len() == MAX_ARRANGEMENTS {
                        return found;
                    }
                }
            }
            next += 1;
        }
        found
    }
}

pub(super) fn height_in(heights: &Heights, plane: u32) -> Option<f64> {
    heights.binary_search_by_key(&plane, |&(plane, _)| plane).ok().map(|index| heights[index].1)
}

/// Whether a square that moves along a path overlaps a line: whether no axis separates them.
pub(super) fn touches([from, to]: [DVec2; 2], radius: f64, [a, b]: [DVec2; 2]) -> bool {
    [DVec2::X, DVec2::Y, (b - a).perp(), (to - from).perp()].into_iter().all(|axis| {
        let reach = radius * axis.abs().element_sum();
        let [from, to, a, b] = [from, to, a, b].map(|own| own.dot(axis));
        from.min(to) - reach <= a.max(b) && a.min(b) <= from.max(to) + reach
    })
}

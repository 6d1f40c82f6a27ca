//! Where a mover could walk to from a point, if no other mover stood in its way.

use super::Crowd;
use crate::bounds::{Bounds, Impact, MARGIN};
use crate::{IncidentKind, Layers, Level, Pose};
use glam::DVec3;
use hulltrace::hull::Contents;
use rustc_hash::FxHashSet;

/// The least z of the normal of a surface that can be stood on.
const FLOOR_NORMAL: f64 = 0.7;

/// A walk takes this many steps for each width of the mover, so that it finds a narrow door.
const STEPS_IN_A_WIDTH: f64 = 3.0;

/// No step is longer than this, in units, or it would take two stairs at once.
const LONGEST_STEP: f64 = 12.0;

/// A step is tried at these shares of the highest stair, since a low ceiling may leave room for only one of them.
const LIFTS: [f64; 4] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0];

/// A step keeps this far from the floor and from a wall that it goes up to, in units.
const CLEARANCE: f64 = 2.0 * MARGIN;

/// The floor under a spawn point is at most this far down, in units.
const DEEPEST_START: f64 = 2048.0;

/// A walk goes off no ledge that is more than this many times the height of a player.
const DEEPEST_DROP: f64 = 3.0;

/// A search visits at most this many spots, which have room for some thousands of players.
const MAX_SPOTS: usize = 1 << 16;

/// Room for this many spots is kept ready.
const USUAL_SPOTS: usize = 2048;

/// A box that walks through the level, its brush models, and the solids and props that it meets.
pub(super) struct Walker<'a> {
    pub(super) level: &'a Level,
    pub(super) crowd: &'a Crowd,
    /// About its origin.
    pub(super) size: Bounds,
    pub(super) layers: Layers,
}

impl Walker<'_> {
    /// How far apart two such movers stand, along each axis.
    pub(super) fn spacing(&self) -> DVec3 {
        self.size.max - self.size.min + 1.0
    }

    /// Where it comes to stand from an origin that may be in the air.
    pub(super) fn landing(&self, origin: DVec3) -> Option<DVec3> {
        // A trace must stay in range.
        let depth = DEEPEST_START.min(origin.z + self.size.min.z + self.level.range() / 2.0);
        self.floor_under(origin, depth.max(self.level.properties.step_height))
    }

    /// Where it stands after walking straight from `start` until it is over or under `goal`, going off no ledge.
    pub(super) fn walk(&self, start: DVec3, goal: DVec3) -> Option<DVec3> {
        let way = (goal - start).with_z(0.0);
        let steps = (way.abs().max_element() / self.step_length()).ceil();
        (0..steps as u32).try_fold(start, |from, _| self.step(from, way / steps, self.level.properties.step_height))
    }

    /// A whole number of these make up the spacing.
    fn step_length(&self) -> f64 {
        let spacing = self.spacing().x;
        spacing / (spacing / LONGEST_STEP).ceil().max(STEPS_IN_A_WIDTH)
    }

    /// Where it stands after one step, which may go up a stair, or down by at most `drop`, but not into harm.
    fn step(&self, from: DVec3, by: DVec3, drop: f64) -> Option<DVec3> {
        let across = LIFTS.iter().find_map(|share| {
            let lift = DVec3::Z * (share * self.level.properties.step_height + CLEARANCE);
            let lifted = from + lift * self.sweep(from, lift).map_or(1.0, |impact| impact.fraction);
            self.sweep(lifted, by).is_none().then_some(lifted + by)
        })?;
        let end = self.floor_under(across, across.z - from.z + drop + CLEARANCE)?;
        (!self.is_harmful(end) || self.is_harmful(from)).then_some(end)
    }

    /// The part of a step that stays just clear of what is in its way.
    fn room_for(&self, from: DVec3, by: DVec3) -> DVec3 {
        let share = self.sweep(from + DVec3::Z * CLEARANCE, by).map_or(0.0, |impact| impact.fraction);
        by * (share - CLEARANCE / by.length()).max(0.0)
    }

    fn floor_under(&self, origin: DVec3, depth: f64) -> Option<DVec3> {
        let impact = self.sweep(origin, DVec3::NEG_Z * depth).filter(|impact| impact.normal.z >= FLOOR_NORMAL)?;
        Some(origin - DVec3::Z * (depth * impact.fraction))
    }

    fn is_harmful(&self, origin: DVec3) -> bool {
        let feet = origin + DVec3::Z * (self.size.min.z + 1.0);
        [Contents::LAVA, Contents::SLIME].contains(&self.level.simulation.contents(feet))
    }

    /// What stops a move first. As in play, a solid that the box starts in does not.
    fn sweep(&self, origin: DVec3, travel: DVec3) -> Option<Impact> {
        let pose = Pose { origin, size: self.size, crouched: false };
        let of_level = self.level.simulation.trace(&pose, origin + travel, &[]);
        let mut first = of_level.map_or(Some(Impact::INSIDE), |hit| hit.map(|(impact, _)| impact));
        let space = pose.space();
        self.crowd.grid.search(&space.union(space.moved(travel)), |place| {
            let body = &self.crowd.bodies[place as usize];
            if place as usize >= self.crowd.members.len()
                && body.layers.meets(self.layers)
                && let Some(impact) = body.sweep(&space, travel).filter(|impact| !impact.starts_inside())
                && first.is_none_or(|first| impact.fraction < first.fraction)
            {
                first = Some(impact);
            }
        });
        first
    }
}

/// A search for room: its point, and the box and the layers of the mover.
pub(super) type Subject = (DVec3, Bounds, Layers);

/// The spots that can be walked to from one start, nearest first. They are found as they are asked for, and those
/// beyond a ledge come only once there are no others.
pub(super) struct Flood {
    /// What it was begun for.
    subject: Option<Subject>,
    /// The searches that have found no room since it was last forgotten, and why. They need not be made again.
    pub(super) failures: Vec<(Subject, IncidentKind)>,
    spots: Vec<DVec3>,
    /// How many of the spots have been walked on from.
    done: usize,
    /// The spots at the foot of a ledge that are still to be taken up.
    drops: Vec<DVec3>,
    /// Where each spot is, in steps along x and y and in heights of the mover along z.
    seen: FxHashSet<[i32; 3]>,
}

impl Default for Flood {
    fn default() -> Self {
        Self {
            subject: None,
            failures: Vec::with_capacity(16),
            spots: Vec::with_capacity(USUAL_SPOTS),
            done: 0,
            drops: Vec::with_capacity(USUAL_SPOTS),
            seen: FxHashSet::with_capacity_and_hasher(USUAL_SPOTS, Default::default()),
        }
    }
}

impl Flood {
    /// Has the next search begin afresh, since doors and solids may have moved.
    pub(super) fn forget(&mut self) {
        self.subject = None;
        self.failures.clear();
    }

    /// The first thing that `accept` makes of a spot. Each spot that has to be walked on from is added to `effort`.
    pub(super) fn find<T>(
        &mut self,
        walker: &Walker<'_>,
        start: DVec3,
        effort: &mut u32,
        mut accept: impl FnMut(DVec3) -> Option<T>,
    ) -> Option<T> {
        let subject = (start, walker.size, walker.layers);
        if self.subject.replace(subject) != Some(subject) {
            self.spots.clear();
            self.drops.clear();
            self.seen.clear();
            self.done = 0;
            self.add(walker, start, start);
        }
        for index in 0..MAX_SPOTS {
            while index == self.spots.len() {
                self.spread(walker, start)?;
                *effort += 1;
            }
            if let Some(found) = accept(self.spots[index]) {
                return Some(found);
            }
        }
        None
    }

    /// Walks on from one spot, or else goes off the ledges. Returns `None` if there is nowhere left to go.
    fn spread(&mut self, walker: &Walker<'_>, start: DVec3) -> Option<()> {
        let Some(&from) = self.spots.get(self.done) else {
            self.drops.first()?;
            (0..self.drops.len()).for_each(|index| self.add(walker, start, self.drops[index]));
            self.drops.clear();
            return Some(());
        };
        self.done += 1;
        let properties = &walker.level.properties;
        let deepest = DEEPEST_DROP * (properties.sizes[0].max.z - properties.sizes[0].min.z);
        for axis in properties.axes().into_iter().filter(|&axis| axis != 2) {
            for sign in [-1.0, 1.0] {
                let by = DVec3::AXES[axis] * (sign * walker.step_length());
                if self.seen.contains(&cell(walker, from + by - start)) {
                    continue;
                }
                // Going right up to a wall lines the walk up with a narrow passage along it.
                let up_to_wall = || walker.step(from, walker.room_for(from, by), deepest);
                match walker.step(from, by, deepest).or_else(up_to_wall) {
                    Some(end) if from.z - end.z > properties.step_height + 1.0 => self.drops.push(end),
                    Some(end) => self.add(walker, start, end),
                    None => {}
                }
            }
        }
        Some(())
    }

    fn add(&mut self, walker: &Walker<'_>, start: DVec3, spot: DVec3) {
        if self.seen.insert(cell(walker, spot - start)) {
            self.spots.push(spot);
        }
    }
}

fn cell(walker: &Walker<'_>, offset: DVec3) -> [i32; 3] {
    (offset / DVec3::splat(walker.step_length()).with_z(walker.spacing().z)).round().as_ivec3().into()
}

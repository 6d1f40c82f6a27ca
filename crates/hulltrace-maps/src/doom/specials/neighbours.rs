//! The heights around a sector, which decide where its doors and lifts go.

use crate::doom::records::Records;

/// Which way a floor or a ceiling is sent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Down = -1,
    /// Towards its goal, wherever that is.
    Either = 0,
    Up = 1,
}

impl Direction {
    pub(super) fn sign(self) -> f64 {
        f64::from(self as i8)
    }
}

/// A height that a floor or a ceiling goes to. Unless stated, a number is added to it.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// This very height.
    At(f64),
    /// The moving plane's own height.
    By(f64),
    OwnFloor(f64),
    OwnCeiling(f64),
    /// Halfway between the sector's floor and its ceiling.
    Middle,
    /// The lowest floor of the neighbours, but never above the sector's own.
    LowestFloor(f64),
    /// The highest floor of the neighbours.
    HighestFloor(f64),
    /// The highest floor of the neighbours, with the number added only if that is not the sector's own.
    HighestOtherFloor(f64),
    /// The highest floor of the neighbours and the sector itself.
    TopOfLift,
    /// The neighbours' floor that is next beyond the sector's own.
    NextFloor(Direction),
    /// The neighbours' ceiling that is next beyond the sector's own.
    NextCeiling(Direction),
    /// The lowest ceiling of the neighbours.
    LowestCeiling(f64),
    /// The lowest ceiling of the neighbours, but never above the sector's floor.
    BottomOfLift,
    /// The lowest ceiling of the neighbours and the sector itself.
    Headroom(f64),
    /// The highest ceiling of the neighbours.
    HighestCeiling,
    /// The sector's ceiling or, if it starts shut, that of the open door.
    OpenDoor,
    /// The floor in front of the special's line.
    FloorOfSwitch,
    /// The sector's ceiling and its floor by turns.
    Toggle,
}

impl Goal {
    /// Whether it depends on where the plane is when it sets out.
    pub(super) fn is_relative(self) -> bool {
        matches!(self, Self::By(_) | Self::NextFloor(_) | Self::NextCeiling(_) | Self::Toggle)
    }
}

/// A sector's heights and those of its neighbours.
#[derive(Clone, Default)]
pub(super) struct Heights {
    /// Its floor and its ceiling.
    pub(super) own: [f64; 2],
    /// The different floors, and the different ceilings, of its neighbours, from the lowest.
    around: [Vec<f64>; 2],
}

impl Heights {
    pub(super) fn of_all(records: &Records) -> Vec<Self> {
        let mut all =
            Vec::from_iter(records.sectors.iter().map(|sector| Self { own: sector.heights, ..Self::default() }));
        for line in &records.lines {
            let [Some(front), Some(back)] = line.sectors else { continue };
            for (sector, other) in [(front, back), (back, front)].into_iter().filter(|_| front != back) {
                let heights = records.sectors[other as usize].heights;
                all[sector as usize].around.iter_mut().zip(heights).for_each(|(around, height)| around.push(height));
            }
        }
        for around in all.iter_mut().flat_map(|heights| &mut heights.around) {
            around.sort_by(f64::total_cmp);
            around.dedup();
        }
        all
    }

    /// Where a goal is for the floor, which is `part` 0, or the ceiling, as the map starts.
    pub(super) fn of(&self, goal: Goal, part: usize, floor_of_switch: f64) -> f64 {
        let [floor, ceiling] = self.own;
        let lowest = |part: usize| self.around[part].first().copied().unwrap_or(self.own[part]);
        let highest = |part: usize| self.around[part].last().copied().unwrap_or(self.own[part]);
        match goal {
            Goal::At(height) => height,
            Goal::By(more) => self.own[part] + more,
            Goal::OwnFloor(more) => floor + more,
            Goal::OwnCeiling(more) => ceiling + more,
            Goal::Middle => floor.midpoint(ceiling),
            Goal::LowestFloor(more) => (lowest(0) + more).min(floor),
            Goal::HighestOtherFloor(_) if highest(0) == floor => floor,
            Goal::HighestFloor(more) | Goal::HighestOtherFloor(more) => highest(0) + more,
            Goal::TopOfLift => highest(0).max(floor),
            Goal::NextFloor(direction) => self.next(0, direction),
            Goal::NextCeiling(direction) => self.next(1, direction),
            Goal::LowestCeiling(more) => lowest(1) + more,
            Goal::BottomOfLift => lowest(1).min(floor),
            Goal::Headroom(more) => lowest(1).min(ceiling) + more,
            Goal::HighestCeiling => highest(1),
            Goal::OpenDoor if ceiling > floor => ceiling,
            Goal::OpenDoor => lowest(1) - 4.0,
            Goal::FloorOfSwitch => floor_of_switch,
            Goal::Toggle => ceiling,
        }
    }

    /// The heights among which a goal lies when the plane has moved, if it is one of several.
    pub(super) fn alternatives(&self, goal: Goal) -> &[f64] {
        match goal {
            Goal::NextFloor(_) => &self.around[0],
            Goal::NextCeiling(_) => &self.around[1],
            Goal::Toggle => &self.own,
            _ => &[],
        }
    }

    fn next(&self, part: usize, direction: Direction) -> f64 {
        let own = self.own[part];
        let around = &self.around[part];
        let next = if direction == Direction::Up {
            around.get(around.partition_point(|&height| height <= own))
        } else {
            around[..around.partition_point(|&height| height < own)].last()
        };
        next.copied().unwrap_or(own)
    }
}

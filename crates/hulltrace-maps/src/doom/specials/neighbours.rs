//! The heights around a sector, which decide where its doors and lifts go.

use crate::doom::records::Records;

/// A height that a floor or a ceiling goes to. A number is added to it.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    OwnFloor(f64),
    OwnCeiling(f64),
    /// Of the neighbours and the sector itself, and never above its own.
    LowestFloor(f64),
    /// Of the neighbours.
    HighestFloor(f64),
    /// The highest floor of the neighbours and the sector itself.
    TopOfLift,
    NextFloorUp,
    NextFloorDown,
    /// Of the neighbours.
    LowestCeiling(f64),
    /// Of the neighbours and the sector itself.
    Headroom(f64),
    HighestCeiling,
    /// The sector's ceiling or, if it starts shut, that of the open door.
    OpenDoor,
}

/// Each is `None` if no neighbour has such a height.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    /// The lowest and the highest floor, and the same for ceilings.
    extremes: Option<[[f64; 2]; 2]>,
    next_up: Option<f64>,
    next_down: Option<f64>,
}

impl Neighbours {
    pub(super) fn of_all(records: &Records) -> Vec<Self> {
        let mut all = vec![Self::default(); records.sectors.len()];
        for line in &records.lines {
            if let [Some(front), Some(back)] = line.sectors.map(|sector| sector.map(|sector| sector as usize))
                && front != back
            {
                all[front].meet(records.sectors[front].heights[0], records.sectors[back].heights);
                all[back].meet(records.sectors[back].heights[0], records.sectors[front].heights);
            }
        }
        all
    }

    fn meet(&mut self, own_floor: f64, heights @ [floor, _]: [f64; 2]) {
        for ([lowest, highest], height) in
            self.extremes.get_or_insert(heights.map(|own| [own; 2])).iter_mut().zip(heights)
        {
            *lowest = lowest.min(height);
            *highest = highest.max(height);
        }
        if floor > own_floor {
            self.next_up = Some(self.next_up.map_or(floor, |next| next.min(floor)));
        } else if floor < own_floor {
            self.next_down = Some(self.next_down.map_or(floor, |next| next.max(floor)));
        }
    }

    pub(super) fn height(&self, goal: Goal, [floor, ceiling]: [f64; 2]) -> f64 {
        let [[lowest_floor, highest_floor], [lowest_ceiling, highest_ceiling]] =
            self.extremes.unwrap_or([[floor; 2], [ceiling; 2]]);
        match goal {
            Goal::OwnFloor(more) => floor + more,
            Goal::OwnCeiling(more) => ceiling + more,
            Goal::LowestFloor(more) => (lowest_floor + more).min(floor),
            Goal::HighestFloor(more) => highest_floor + if highest_floor == floor { 0.0 } else { more },
            Goal::TopOfLift => highest_floor.max(floor),
            Goal::NextFloorUp => self.next_up.unwrap_or(floor),
            Goal::NextFloorDown => self.next_down.unwrap_or(floor),
            Goal::LowestCeiling(more) => lowest_ceiling + more,
            Goal::Headroom(more) => lowest_ceiling.min(ceiling) + more,
            Goal::HighestCeiling => highest_ceiling,
            Goal::OpenDoor if ceiling > floor => ceiling,
            Goal::OpenDoor => lowest_ceiling - 4.0,
        }
    }
}

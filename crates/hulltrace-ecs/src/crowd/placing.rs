//! Finding room for a mover that is new, or has teleported.

use super::Crowd;
use crate::bounds::Bounds;
use crate::{Level, Modifiers, Mover};
use glam::DVec3;

/// Room is sought in this many rings around a point, each a mover's width further out.
const RINGS: i32 = 6;

/// At each spot the mover is tried as it is, just off the floor, and a step up; in units.
const RISES: [f64; 3] = [0.0, 1.0, 25.0];

/// A mover that found no room tries again after this many ticks.
const RETRY_TICKS: u32 = 16;

/// A tick starts no more searches once it has tried this many spots that were of no use.
pub(super) const SPOTS_IN_A_TICK: i32 = 1024;

impl Crowd {
    pub(super) fn place_waiting(&mut self, level: &Level) {
        let points = level.spawn_points();
        let mut spots = SPOTS_IN_A_TICK;
        for place in 0..self.members.len() {
            let Mover { waiting: Some(mut waiting), origin, .. } = self.members[place].mover else { continue };
            if waiting.ticks % RETRY_TICKS == 0 {
                if spots <= 0 {
                    continue;
                }
                let point = waiting.spawn_point.map_or(Some(origin), |first| {
                    let number = first.wrapping_add(waiting.ticks / RETRY_TICKS) as usize;
                    Some(points[number.checked_rem(points.len())?].into())
                });
                if point.is_some_and(|point| self.put_near(level, place, point, &mut spots)) {
                    continue;
                }
            }
            waiting.ticks = waiting.ticks.wrapping_add(1);
            self.members[place].mover.waiting = Some(waiting);
        }
    }

    /// Puts a mover at rest in the nearest room that can be seen from `point`, if there is any.
    pub(super) fn put_near(&mut self, level: &Level, place: usize, point: DVec3, spots: &mut i32) -> bool {
        let Some(fresh) = self.find_room(level, place, point, spots) else { return false };
        // Its own gravity and the like go with it, but nothing carries it any more.
        let old = self.members[place].mover;
        let kept = level.modifiers(&old).map(|modifiers| Modifiers { base_velocity: [0.0; 3], ..modifiers });
        let mover = kept.and_then(|kept| level.with_modifiers(&fresh, &kept)).unwrap_or(fresh);
        self.relocate(&level.properties, place, mover.succeeding(&old));
        true
    }

    /// A new mover in the nearest room that can be seen from `point`. Each spot that is of no use is taken off `spots`.
    pub(super) fn find_room(&self, level: &Level, place: usize, point: DVec3, spots: &mut i32) -> Option<Mover> {
        let size = level.properties.sizes[0];
        let [across, along] = level.properties.axes();
        let spacing = size.max - size.min + 1.0;
        let middle = size.centre() + DVec3::Z * RISES[1];
        let ring = |ring: i32| {
            let square = (-ring..=ring).flat_map(move |a| (-ring..=ring).map(move |b| (a, b)));
            square.filter(move |(a, b)| a.abs().max(b.abs()) == ring)
        };
        (0..=RINGS).flat_map(ring).find_map(|(a, b)| {
            let spot = point + (DVec3::AXES[across] * f64::from(a) + DVec3::AXES[along] * f64::from(b)) * spacing;
            let is_vacant = |space: Bounds| self.has_room(place, &space);
            let mut movers = RISES
                .iter()
                .map(|rise| spot + DVec3::Z * rise)
                .filter(|&origin| is_vacant(size.moved(origin)))
                .filter_map(|origin| level.simulation.put(None, origin, DVec3::ZERO));
            let mover = movers.find(|mover| {
                level.simulation.holder(mover).is_none()
                    && is_vacant(mover.space())
                    && (mover.origin == point
                        || level.is_clear((point + middle).into(), (mover.origin + middle).into()))
            });
            *spots -= i32::from(mover.is_none());
            mover
        })
    }
}

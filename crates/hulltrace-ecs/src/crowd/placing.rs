//! Finding room for a mover that is new, has teleported, or has changed its size or its mode.

use super::Crowd;
use super::walking::Walker;
use crate::messages::Outbox;
use crate::mover::{Trail, Waiting};
use crate::mover_state::MAX_HOMES;
use crate::{IncidentKind, Level, Mode, Modifiers, Mover};
use glam::DVec3;
use std::cell::LazyCell;

/// Room is first sought in this many rings around a point, each a mover's width further out.
const RINGS: i32 = 6;

/// At each spot the mover is tried as it is, just off the floor, and a step up; in units.
const RISES: [f64; 3] = [0.0, 1.0, 25.0];

/// A mover that is partly in a wall is moved out by these shares of its width, and then walks from there.
const NUDGES: [f64; 3] = [0.25, 0.5, 1.0];

/// A mover that found no room tries again after this many ticks.
const RETRY_TICKS: u32 = 16;

/// A stage of a tick starts no more searches once it has tried this many spots that were of no use.
pub(super) const MAX_EFFORT: u32 = 1024;

impl Crowd {
    /// Has each placed mover take on the size and the mode that its components ask for.
    pub(super) fn adapt(&mut self, level: &Level) {
        while let Some(place) = self.changing.pop() {
            let member = &self.members[place];
            let mut mover = Mover { is_noclip: member.mode == Mode::Noclip, ..member.mover };
            let has_room = |mover: &Mover| {
                mover.is_noclip || (level.simulation.holder(mover).is_none() && self.has_room(place, &mover.space()))
            };
            if mover.own_size != member.size {
                let resized = mover.with_size(member.size, &level.properties);
                let origin = mover.feet() - DVec3::Z * resized.size.min.z;
                mover = level.simulation.put(&resized, origin, mover.velocity).filter(has_room).unwrap_or(mover);
            }
            if member.mover.is_noclip && !has_room(&mover) {
                mover = Mover { home: mover.home, ..Mover::at(mover.origin()) };
            }
            if mover != member.mover {
                self.relocate(&level.properties, place, mover);
            }
        }
    }

    /// Seeks room for each mover that has none, if its time to try has come.
    pub(super) fn place_waiting(&mut self, level: &Level, outbox: &mut Outbox) {
        let points = level.spawn_points();
        let mut effort = 0;
        for index in 0..self.waiting.len() {
            let place = self.waiting[index];
            let Mover { waiting: Some(mut waiting), origin, .. } = self.members[place].mover else { continue };
            if waiting.ticks % RETRY_TICKS == 0 {
                // Each retry goes on to the next spawn point.
                let retries = waiting.ticks / RETRY_TICKS;
                let number =
                    waiting.spawn_point.map(|first| first.wrapping_add(retries) as usize % points.len().max(1));
                let point = number.map_or(Some(origin), |number| points.get(number).map(|&point| point.into()));
                // The rest wait for the next tick, unless they need no search.
                if effort >= MAX_EFFORT
                    && (level.is_version_1 || !point.is_some_and(|point| self.is_vacant(level, place, point)))
                {
                    continue;
                }
                match point.map_or(Err(IncidentKind::InSolid), |point| self.put_near(level, place, point, &mut effort))
                {
                    Ok(()) => {
                        let mover = &mut self.members[place].mover;
                        let home = number.filter(|&number| number < usize::from(MAX_HOMES));
                        mover.home = home.map(|number| number as u16).or(mover.home);
                        continue;
                    }
                    Err(kind) => outbox.report(self.bodies[place].entity, kind, point.unwrap_or(origin)),
                }
            }
            waiting.ticks = waiting.ticks.wrapping_add(1);
            self.members[place].mover.waiting = Some(waiting);
        }
    }

    /// Whether no body is where the waiting mover at `place` would be at `point`, and the level leaves it room.
    fn is_vacant(&self, level: &Level, place: usize, point: DVec3) -> bool {
        let newcomer = self.members[place].mover.with_size(self.members[place].size, &level.properties);
        let fits = |mover: Mover| level.simulation.holder(&mover).is_none();
        self.has_room(place, &newcomer.size.moved(point))
            && level.simulation.put(&newcomer, point, DVec3::ZERO).is_some_and(fits)
    }

    /// Puts a mover at rest in the nearest room that it could walk to from `point`, if there is any.
    pub(super) fn put_near(
        &mut self,
        level: &Level,
        place: usize,
        point: DVec3,
        effort: &mut u32,
    ) -> Result<(), IncidentKind> {
        let fresh = self.find_room(level, place, point, effort)?;
        // Its own gravity and the like go with it, but nothing carries it any more.
        let kept = level.modifiers(&self.members[place].mover);
        let kept = kept.map(|modifiers| Modifiers { base_velocity: [0.0; 3], ..modifiers });
        let mover = kept.and_then(|kept| level.with_modifiers(&fresh, &kept)).unwrap_or(fresh);
        self.relocate(&level.properties, place, mover);
        Ok(())
    }

    /// The mover at `place`, standing at rest in the nearest room that it could walk to from `point`. Each spot that is
    /// of no use is added to `effort`.
    pub(super) fn find_room(
        &mut self,
        level: &Level,
        place: usize,
        point: DVec3,
        effort: &mut u32,
    ) -> Result<Mover, IncidentKind> {
        let member = &self.members[place];
        let own_size = if member.mover.is_placed() { member.mover.own_size } else { member.size };
        let newcomer = Mover {
            waiting: Some(Waiting { spawn_point: None, ticks: 0 }),
            is_noclip: member.mode == Mode::Noclip,
            trail: Trail::NONE,
            ..member.mover.with_size(own_size, &level.properties)
        };
        if newcomer.is_noclip {
            return level.simulation.put(&newcomer, point, DVec3::ZERO).ok_or(IncidentKind::InSolid);
        }
        let subject = (point, newcomer.size, self.bodies[place].layers);
        let mut failures = self.flood.iter().flat_map(|flood| &flood.failures);
        if let Some(&(_, kind)) = failures.find(|(known, _)| *known == subject && !level.is_version_1) {
            return Err(kind);
        }
        let mut flood = self.flood.take().unwrap_or_default();
        let walker = Walker { level, crowd: self, size: newcomer.size, layers: self.bodies[place].layers };
        let search = Search { walker, place, newcomer, point };
        let entry = LazyCell::new(|| search.entry());
        let start = LazyCell::new(|| entry.and_then(|entry| search.walker.landing(entry)));
        let is_reached = |origin: DVec3| {
            level.is_version_1
                || origin == point
                || *entry == Some(origin)
                || start.is_some_and(|start| search.is_straight_walk(start, origin))
        };
        let found = search.in_rings(effort, is_reached).or_else(|| {
            let start = start.filter(|_| !level.is_version_1)?;
            flood.find(&search.walker, start, effort, |origin| search.vacant(origin))
        });
        // With no floor to walk on, the entry is the only place.
        let found = found.or_else(|| search.vacant(entry.filter(|_| !level.is_version_1)?));
        let found = found.ok_or_else(|| if entry.is_some() { IncidentKind::NoRoom } else { IncidentKind::InSolid });
        flood.failures.extend(found.err().map(|kind| (subject, kind)));
        self.flood = Some(flood);
        found
    }
}

/// The spawn point to which a mover that has fallen out returns: the one at which it started, or else the nearest.
pub(super) fn home_of(mover: &Mover, level: &Level) -> u32 {
    let distance = |point: &[f64; 3]| mover.origin.distance_squared((*point).into());
    let nearest = || (0..).zip(level.spawn_points()).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    let home = mover.home.map(u32::from).or_else(|| Some(nearest()?.0));
    home.filter(|_| !level.is_version_1).unwrap_or(0)
}

/// One mover's search for room around a point.
struct Search<'a> {
    walker: Walker<'a>,
    place: usize,
    newcomer: Mover,
    point: DVec3,
}

impl Search<'_> {
    /// The mover at this origin, unless the level is in the way.
    fn fitting(&self, origin: DVec3) -> Option<Mover> {
        let simulation = &self.walker.level.simulation;
        simulation.put(&self.newcomer, origin, DVec3::ZERO).filter(|mover| simulation.holder(mover).is_none())
    }

    /// The mover at this origin, unless the level or a body is in the way.
    fn vacant(&self, origin: DVec3) -> Option<Mover> {
        let crowd = self.walker.crowd;
        crowd.has_room(self.place, &self.walker.size.moved(origin)).then_some(())?;
        self.fitting(origin).filter(|mover| crowd.has_room(self.place, &mover.space()))
    }

    fn is_in_sight(&self, origin: DVec3) -> bool {
        let middle = self.walker.size.centre() + DVec3::Z * RISES[1];
        origin == self.point || self.walker.level.is_clear((self.point + middle).into(), (origin + middle).into())
    }

    /// The spots of one ring around the point. The first ring lies `scale` of a mover's width out.
    fn ring(&self, ring: i32, scale: f64) -> impl Iterator<Item = DVec3> {
        let [across, along] = self.walker.level.properties.axes().map(|axis| DVec3::AXES[axis]);
        let spacing = self.walker.spacing() * scale;
        let square = (-ring..=ring).flat_map(move |a| (-ring..=ring).map(move |b| (a, b)));
        let edge = square.filter(move |(a, b)| a.abs().max(b.abs()) == ring);
        edge.map(move |(a, b)| self.point + (across * f64::from(a) + along * f64::from(b)) * spacing)
    }

    /// The origin at or just beside the point where the level leaves room, whoever stands there.
    fn entry(&self) -> Option<DVec3> {
        let spots = self.ring(0, 1.0).chain(NUDGES.into_iter().flat_map(|scale| self.ring(1, scale)));
        let movers = spots.flat_map(raised).filter_map(|origin| self.fitting(origin));
        movers.map(|mover| mover.origin).find(|&origin| self.is_in_sight(origin))
    }

    /// Whether a mover at `origin` drops, past nobody, to where a straight walk from `start` ends.
    fn is_straight_walk(&self, start: DVec3, origin: DVec3) -> bool {
        let Walker { crowd, size, .. } = self.walker;
        self.walker.landing(origin).is_some_and(|landing| {
            crowd.has_room(self.place, &size.moved(origin).union(size.moved(landing)))
                && self.walker.walk(start, origin).is_some_and(|end| (end.z - landing.z).abs() < 1.0)
        })
    }

    /// The mover at the first spot of the rings that is vacant, in sight of the point, and reached.
    fn in_rings(&self, effort: &mut u32, is_reached: impl Fn(DVec3) -> bool) -> Option<Mover> {
        (0..=RINGS).flat_map(|ring| self.ring(ring, 1.0)).find_map(|spot| {
            let mut movers = raised(spot).into_iter().filter_map(|origin| self.vacant(origin));
            let mover = movers.find(|mover| self.is_in_sight(mover.origin) && is_reached(mover.origin));
            *effort += u32::from(mover.is_none());
            mover
        })
    }
}

fn raised(spot: DVec3) -> [DVec3; 3] {
    RISES.map(|rise| spot + DVec3::Z * rise)
}

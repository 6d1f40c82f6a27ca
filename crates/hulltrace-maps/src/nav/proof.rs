//! Proves an edge by walking it, in each arrangement of the doors and lifts that it touches.

use super::effect::Heights;
use super::machinery::{height_in, touches};
use super::places::Place;
use super::site::Surveyor;
use super::{exact, flat, length, real};
use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::nav::TIC_COST;
use hulltrace::nav::raw::{Leg, NONE, Way};
use hulltrace::sector::{Mover, Query, Side, Trigger};
use rustc_hash::FxHashMap;

/// How far from its line a walk may stray, in units, and still be taken at speed.
const STRAIGHT: f64 = 0.25;

/// How far from its line a follower may stray.
const LEEWAY: f64 = 1.5;

/// How far from a place a follower may set out.
const SCATTER: f64 = 0.2;

/// An edge, before the tables are laid out.
#[derive(Clone)]
pub(super) struct Link {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) cost: u32,
    pub(super) way: Option<Box<Draft>>,
}

/// A [`Way`], before the tables are laid out. Its steps are links, and the aim of a teleport is a place.
#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub(super) flags: u32,
    pub(super) line: u32,
    pub(super) plane: u32,
    pub(super) aim: u32,
    pub(super) conditions: Vec<(u32, [f64; 2])>,
    pub(super) fires: Vec<u32>,
    pub(super) steps: Vec<u32>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { flags: 0, line: NONE, plane: NONE, aim: 0, conditions: Vec::new(), fires: Vec::new(), steps: Vec::new() }
    }
}

/// The places of a level, and the one to which each teleporter's line leads.
pub(super) struct Places {
    pub(super) all: Vec<Place>,
    pub(super) arrivals: FxHashMap<u32, u32>,
}

/// What came of trying to get from one place to another.
pub(super) struct Proof {
    pub(super) links: Vec<Link>,
    /// Whether the mover failed where it might have got through by another line.
    pub(super) has_failed: bool,
}

impl Proof {
    /// Whether it found one edge, which is a plain walk.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.links.as_slice(), [Link { way: None, .. }]) && !self.has_failed
    }
}

/// One walk that got there.
struct Walk {
    link: Link,
    /// The highest that the feet came.
    top: f64,
}

impl<S: Scalar> Surveyor<'_, '_, S> {
    /// `are_adjacent` says that there is no floor between those of the two places.
    pub(super) fn prove(&mut self, places: &Places, [from, to]: [u32; 2], are_adjacent: bool) -> Proof {
        let site = self.site;
        let mut planes = Vec::new();
        let path = [from, to].map(|place| places.all[place as usize].at);
        let tripwires = site.machinery.tripwires(path, 2.0 * LEEWAY);
        site.machinery.add_planes(path, site.radius() + LEEWAY, &mut planes);
        for (line, switch) in tripwires.iter().filter(|(_, switch)| switch.effect.destination.is_some()) {
            // Whether a walk past the very end of a teleporter takes it would be left to chance.
            if switch.ends.iter().any(|&end| touches(path, LEEWAY / 2.0, [end; 2])) {
                return Proof { links: Vec::new(), has_failed: true };
            } else if let Some(&arrival) = places.arrivals.get(line) {
                site.machinery.add_planes([places.all[arrival as usize].at; 2], site.radius() + LEEWAY, &mut planes);
            }
        }

        let arrangements = site.machinery.arrangements(&planes);
        let mut has_failed = false;
        let mut walks = Vec::new();
        for heights in &arrangements {
            match self.with(heights, |own| own.attempt(places, [from, to], are_adjacent, &planes)) {
                Some(Some(walk)) => walks.push((heights, walk)),
                Some(None) => has_failed = true,
                None => {}
            }
        }
        let mut links: Vec<Link> = Vec::new();
        for (heights, walk) in &walks {
            let mut link = walk.link.clone();
            if !(planes.is_empty() && tripwires.is_empty()) {
                let (needed, top) = needed(heights, walk, &arrangements, &walks);
                let way = link.way.get_or_insert_default();
                way.conditions = self.conditions(&needed, top);
                let planes = || way.conditions.iter().map(|&(plane, _)| plane);
                let is_moved = |&plane: &u32| height_in(heights, plane) != Some(site.machinery.height(plane));
                way.plane = planes().find(is_moved).or(planes().next()).unwrap_or(NONE);
            }
            let conditions = |link: &Link| link.way.as_ref().map(|way| way.conditions.clone());
            if link.to != from && links.iter().all(|other| conditions(other) != conditions(&link)) {
                links.push(link);
            }
        }
        Proof { links, has_failed }
    }

    /// A floor must be just where it was. A ceiling need only clear the mover's head.
    fn conditions(&self, heights: &Heights, top: f64) -> Vec<(u32, [f64; 2])> {
        let machinery = &self.site.machinery;
        let parts = self.site.level.parts();
        let condition = |&(plane, height): &(u32, f64)| {
            let is_plain_ceiling = plane % 2 == 1
                && parts.sectors[plane as usize / 2].slopes[1].get() == NONE
                && !machinery.controls_a_slab(plane / 2);
            if !is_plain_ceiling {
                return Some((plane, [height; 2]));
            }
            let least = height.min(top + real(self.site.size.height));
            machinery.stops(plane).any(|stop| stop < least).then_some((plane, [least, f64::from(S::RANGE - 1)]))
        };
        heights.iter().filter_map(condition).collect()
    }

    /// `None` if there is nothing to try: the mover does not fit at an end, or the rise is more than it can climb.
    fn attempt(&self, places: &Places, ends: [u32; 2], are_adjacent: bool, planes: &[u32]) -> Option<Option<Walk>> {
        let site = self.site;
        let [a, b] = ends.map(|place| &places.all[place as usize]);
        let (from, to) = (self.feet(a)?, self.feet(b)?);
        let is_level = |place: &Place| {
            site.level.parts().sectors[place.support as usize / 2].slopes[place.support as usize % 2].get() == NONE
        };
        let rise =
            if are_adjacent && is_level(a) && is_level(b) { self.height(b.support, b.at) - real(from[2]) } else { 0.0 };
        if rise > site.climb() {
            return None;
        }
        let walked = (rise <= site.step()).then(|| self.walk(places, ends, [from, to], None, planes)).flatten();
        Some(walked.or_else(|| {
            let needs_jump = site.climb() > site.step() && real(to[2]) - real(from[2]) > site.step();
            let raised = |[x, y, _]: [S; 3]| [x, y, length(real(from[2]) + site.step())];
            let ledge =
                needs_jump.then(|| self.world().trace(&Query::new(site.size, raised(from), raised(to))).ok())??;
            let [x, y, _] = ledge.normal().map(|_| ledge.end())?;
            self.walk(places, ends, [from, to], Some(length(flat([x, y]).distance(b.at))), planes)
        }))
    }

    fn feet(&self, place: &Place) -> Option<[S; 3]> {
        let [x, y] = exact(place.at);
        let z = if place.moves { self.stand(place.at, place.support, 0.0)? } else { place.z };
        Some([x, y, length(z)])
    }

    /// Steers the mover from rest, as a follower will. It may touch only the `planes` that can move.
    fn walk(
        &self,
        places: &Places,
        ends: [u32; 2],
        [from, to]: [[S; 3]; 2],
        ledge: Option<S>,
        planes: &[u32],
    ) -> Option<Walk> {
        let site = self.site;
        let path = ends.map(|place| places.all[place as usize].at);
        let mut trail = vec![path[0]];
        let mut way = Draft::default();
        let mut top = real(from[2]);
        let mut last_z = real(from[2]);
        let mut air_tics = 0;
        let mut is_delicate = ledge.is_some();
        let leg = ledge.map_or(Leg::new(from, to), |ledge| Leg::new(from, to).jumping(ledge));
        let mut bottom = top;
        let arrived = site.gait.rehearse(&self.world(), from, leg, |mover, report| {
            let [x, y, z] = mover.origin();
            trail.push(flat([x, y]));
            bottom = bottom.min(real(z));
            top = top.max(real(z));
            air_tics += u32::from(!mover.on_ground());
            if mover.on_ground() {
                // Steering allows only for steps down to the floor that it is heading for.
                is_delicate |= last_z - real(z) > site.step() || (real(z) < last_z && real(z) < real(to[2]) - 1.0);
                is_delicate |= real(z) < last_z - 1.0 && real(from[2]) <= real(to[2]);
                last_z = real(z);
            }
            if site.machinery.switches.is_empty() {
                return true;
            }
            for event in report.events(site.level).filter(|event| event.trigger == Trigger::Cross) {
                let Some(switch) = site.machinery.switches.get(&event.line) else { continue };
                let answers = site
                    .level
                    .special(event.line)
                    .is_some_and(|own| own.answers(event.trigger, event.side, event.class));
                let teleports = switch.effect.destination.is_some() && event.side == Side::Front;
                if answers && (switch.effect.destination.is_none() || (teleports && switch.is_once)) {
                    way.fires.push(event.line);
                    way.flags |= if switch.effect.is_lasting { Way::LASTING } else { 0 };
                }
                if answers && teleports {
                    way.line = event.line;
                    way.aim = ends[1];
                    way.flags |= Way::TELEPORT | if switch.is_once { Way::ONCE } else { 0 };
                    return false;
                }
            }
            true
        });

        let is_there = |mover: Mover<S>| (real(mover.origin()[2]) - real(to[2])).abs() <= site.step() / 2.0 + 1.0;
        let end = if way.line == NONE {
            arrived.is_some_and(is_there).then_some(ends[1])?
        } else {
            let arrival = *places.arrivals.get(&way.line).filter(|_| ledge.is_none())?;
            self.feet(&places.all[arrival as usize]).map(|_| arrival)?
        };
        let direction = (path[1] - path[0]).normalize_or_zero();
        let nearest =
            |at: DVec2| path[0] + direction * (at - path[0]).dot(direction).clamp(0.0, path[0].distance(path[1]));
        if trail.iter().any(|&at| at.distance(nearest(at)) > STRAIGHT) {
            let mut touched = planes.to_vec();
            for pair in trail.windows(2) {
                site.machinery.add_planes([pair[0], pair[1]], site.radius(), &mut touched);
            }
            (touched.len() == planes.len()).then_some(())?;
            is_delicate = true;
        }
        // A walk that catches a ledge in mid-air might owe that to luck, and a fall cannot be taken back.
        if air_tics > 0 && way.line == NONE && (ledge.is_some() || bottom < real(to[2]) - 1.0) {
            let works = |offset: DVec2| {
                let [x, y] = exact(path[0] + offset * SCATTER);
                site.gait.rehearse(&self.world(), [x, y, from[2]], leg, |_, _| true).is_some_and(is_there)
            };
            let aside = direction.perp();
            [direction + aside, -direction - aside].into_iter().all(works).then_some(())?;
        }
        if let Some(ledge) = ledge {
            way.flags |= Way::JUMP;
            way.aim = hulltrace::nav::raw::word(ledge).get();
        }
        // A plain walk is part of a run, so the time that it took to start and to stop is not counted.
        let is_tight = |place: &Place| self.stand(place.at, place.support, LEEWAY).is_none();
        is_delicate |= way != Draft::default() || ends.iter().any(|&end| is_tight(&places.all[end as usize]));
        let tics = if is_delicate {
            trail.len() as f64
        } else {
            path[0].distance(path[1]) / self.top_speed() + f64::from(air_tics)
        };
        let cost = (tics * f64::from(TIC_COST)).ceil().max(1.0) as u32;
        Some(Walk { link: Link { from: ends[0], to: end, cost, way: is_delicate.then(|| way.into()) }, top })
    }

    fn top_speed(&self) -> f64 {
        let settings = &self.site.settings;
        (super::running_push(settings) / (1.0 - settings.friction.into())).min(real(settings.max_speed))
    }
}

/// The entries of `heights` that a walk depends on, and the highest that the feet come wherever the other planes are.
fn needed(heights: &Heights, walk: &Walk, arrangements: &[Heights], walks: &[(&Heights, Walk)]) -> (Heights, f64) {
    let mut needed = heights.clone();
    let mut top = walk.top;
    let plain = Box::default();
    let is_alike = |own: &Link| {
        own.to == walk.link.to && own.way.as_ref().unwrap_or(&plain) == walk.link.way.as_ref().unwrap_or(&plain)
    };
    for &(plane, _) in heights {
        let rest: Heights = needed.iter().copied().filter(|own| own.0 != plane).collect();
        let mut others = arrangements.iter().filter(|other| rest.iter().all(|own| other.contains(own)));
        // A plane that was only tried along with others, or at one height, may matter.
        let was_varied = others.clone().any(|other| height_in(other, plane) != height_in(heights, plane));
        let highest = others.try_fold(top, |top, other| {
            walks.iter().find(|own| own.0 == other && is_alike(&own.1.link)).map(|own| top.max(own.1.top))
        });
        if let Some(highest) = highest.filter(|_| was_varied) {
            needed = rest;
            top = highest;
        }
    }
    let always_works = walks.len() == arrangements.len() && walks.iter().all(|own| is_alike(&own.1.link));
    (if always_works { Vec::new() } else { needed }, top)
}

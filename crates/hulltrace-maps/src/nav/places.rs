//! Finds the points at which a mover can stand: in subsectors, on their borders, at switches and past teleporters.

use super::effect::Heights;
use super::machinery::{Switch, touches};
use super::partition::{Border, Subsector, bounds};
use super::site::Surveyor;
use super::{exact, flat, length};
use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::nav::raw::{heading, run};
use hulltrace::sector::raw::Slab;
use hulltrace::sector::{Mover, Query, Side};

/// The room beside a mover that is preferred, and the least that will do, in units.
const ROOMY: f64 = 6.0;
const TIGHT: f64 = 1.0 / 16.0;

/// A place keeps this far from lines that are crossed to set something off, so that its side is never in doubt.
const TRIPWIRE_MARGIN: f64 = 2.5;

/// A follower stops well within this of a place.
const KNIFE_EDGE: f64 = 0.375;

/// The greatest distance between the points that are tried on a border.
const SPACING: f64 = 12.0;

/// Where a mover can stand.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) at: DVec2,
    /// As the level starts; or, if there is no room then, once there is.
    pub(super) z: f64,
    /// The plane under its middle.
    pub(super) support: u32,
    /// Whether the box is over or under anything that can move.
    pub(super) moves: bool,
}

impl<S: Scalar> Surveyor<'_, '_, S> {
    /// A place for each storey of a subsector: its floor and its 3D floors. A sliver may have none.
    pub(super) fn middles(&mut self, subsector: &Subsector) -> Vec<Place> {
        let [low, high] = bounds(subsector.corners.iter().copied());
        let arrangements = self.extremes([(low + high) / 2.0; 2], (high - low).max_element() / 2.0);
        let mut found: Vec<Place> = Vec::new();
        for support in self.storeys(subsector.sector) {
            // A lift's place must be clear of its shaft, which shows when it is down.
            let is_lift = self.site.machinery.planes_of(subsector.sector).contains(&support);
            let order = arrangements.iter().cycle().skip(usize::from(is_lift)).take(arrangements.len());
            let rises = [if is_lift { 0.0 } else { self.site.step() }, f64::INFINITY];
            let mut trials = rises.into_iter().flat_map(|rise| order.clone().map(move |heights| (rise, heights)));
            let place =
                trials.find_map(|(rise, heights)| self.with(heights, |own| own.middle(subsector, support, rise)));
            found.extend(place.map(|place| self.at_start(place)).filter(|place| self.is_new(place, &found)));
        }
        found
    }

    /// The point nearest to a subsector's middle at which the mover stands no more than `rise` above `support`.
    fn middle(&self, subsector: &Subsector, support: u32, rise: f64) -> Option<Place> {
        let trial = |at: DVec2, margin: f64| {
            let fits = |at: DVec2| {
                let floor = self.height(support, at);
                let at = rounded(at);
                let is_low = |z: f64| z <= floor + rise;
                (subsector.holds(at) && is_low(self.stand(at, support, margin)?)).then(|| self.place(at, support))?
            };
            fits(at).or_else(|| fits(self.pushed(at, self.height(support, at), margin + 0.125)?))
        };
        let outer = subsector.corners.iter().map(|&corner| subsector.middle.lerp(corner, 0.7));
        let outer = outer.take(if rise.is_finite() { usize::MAX } else { 0 });
        trial(subsector.middle, ROOMY)
            .or_else(|| [subsector.middle].into_iter().chain(outer).find_map(|at| trial(at, TIGHT)))
    }

    /// The middle of each stretch of a border over which the mover's middle can pass. Where the border sets
    /// something off, there is a place on each side instead.
    pub(super) fn crossings(&mut self, border: &Border, sectors: [u32; 2]) -> Vec<Place> {
        let mut found: Vec<Place> = Vec::new();
        let middle = border.ends[0].midpoint(border.ends[1]);
        for heights in self.extremes(border.ends, 0.0) {
            let places = self.with(&heights, |own| {
                let mut supports: Vec<_> = sectors.iter().flat_map(|&sector| own.storeys(sector)).collect();
                let floor = sectors.map(|sector| own.height(2 * sector, middle)).into_iter().fold(f64::MIN, f64::max);
                supports.retain(|&support| own.height(support, middle) >= floor);
                supports.sort_by(|&a, &b| own.height(a, middle).total_cmp(&own.height(b, middle)));
                supports.dedup_by_key(|support| own.height(*support, middle));
                let stretches = supports.into_iter().flat_map(|support| own.stretches(border, support));
                stretches.flat_map(|(at, support)| own.astride(at, support)).collect::<Vec<_>>()
            });
            for place in places {
                let place = self.at_start(place);
                found.extend(Some(place).filter(|place| self.is_new(place, &found)));
            }
        }
        found
    }

    fn stretches(&self, &Border { ends: [from, to], .. }: &Border, support: u32) -> Vec<(DVec2, u32)> {
        let count = (from.distance(to) / SPACING).ceil();
        let points = (0..count as usize).map(|index| rounded(from.lerp(to, (index as f64 + 0.5) / count)));
        // For each, whether the mover stands there, and whether on a ledge that is higher than a step.
        let is_high = |at: DVec2| Some(self.stand(at, support, TIGHT)? > self.height(support, at) + self.site.step());
        // On open ground one point answers for all.
        let everywhere = self.site.open_ground([from, to]).map(|_| is_high(from.midpoint(to)));
        let points: Vec<_> = points.map(|at| (at, everywhere.unwrap_or_else(|| is_high(at)))).collect();
        let middles = |wanted: bool| {
            let runs = points.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == Some(wanted));
            let middle = |run: &[(DVec2, _)]| {
                let between = rounded(run[0].0.midpoint(run[run.len() - 1].0));
                if is_high(between) == Some(wanted) { between } else { run[run.len() / 2].0 }
            };
            runs.map(|run| (middle(run), support)).collect::<Vec<_>>()
        };
        let mut found = middles(false);
        if found.is_empty() {
            // A gap that is barely wide enough lies between the points, where the walls push them.
            let direction = (to - from).normalize();
            let slid = |at: DVec2| {
                let push = self.pushed(at, self.height(support, at), 4.0 * TIGHT)? - at;
                let along = (at - from).dot(direction) + push.length_squared() / push.dot(direction);
                (0.0..=from.distance(to)).contains(&along).then(|| rounded(from + direction * along))
            };
            let gap = points.iter().filter_map(|&(at, _)| slid(at)).find(|&at| is_high(at) == Some(false));
            found = gap.map_or_else(|| middles(true), |at| vec![(at, support)]);
        }
        found
    }

    /// The place at a point; or, if that is on a line which sets something off, those on its two sides.
    fn astride(&self, at: DVec2, support: u32) -> Vec<Place> {
        let z = self.height(support, at);
        let sides = match self.site.machinery.tripwires([at; 2], TRIPWIRE_MARGIN).first() {
            None => vec![at],
            Some((_, Switch { ends: [a, b], .. })) => {
                let normal = (*b - *a).normalize().perp();
                let foot = at - normal * normal.dot(at - *a);
                [1.0, -1.0].map(|side| rounded(foot + normal * side * 1.6 * TRIPWIRE_MARGIN)).into()
            }
        };
        sides.into_iter().filter_map(|at| self.place(at, self.storey_at(at, z)?)).collect()
    }

    /// Places from which a line can be used, at different heights, each with the yaw at which to face it.
    pub(super) fn stands(&self, line: u32, switch: &Switch) -> Vec<(Place, S)> {
        let [a, b] = switch.ends;
        let range = super::real(self.site.settings.use_range);
        let outward = -(b - a).normalize().perp();
        let yaw = heading(exact::<S>(-outward * 64.0));
        let reach = self.site.radius() * outward.abs().element_sum();
        let mut found: Vec<(Place, S)> = Vec::new();
        for distance in [reach + ROOMY + 2.0, (reach + range) / 2.0, range - 4.0, reach + 1.0, reach / 2.0] {
            for share in [0.5, 0.2, 0.8] {
                let at = a.lerp(b, share) + outward * distance;
                let storeys = self.site.level.sector_at(exact(at)).map(|sector| self.storeys(sector));
                for support in storeys.unwrap_or_default() {
                    let pushed = || self.pushed(at, self.height(support, at), 4.0 * TIGHT).map(rounded);
                    let beside =
                        || pushed().and_then(|own| self.place(own, self.storey_at(own, self.height(support, at))?));
                    let Some(place) = self.place(rounded(at), support).or_else(beside) else { continue };
                    let [x, y] = exact(place.at);
                    let hand = length(place.z + super::real(self.site.size.height) / 2.0);
                    let used = self.world().usable_line([x, y, hand], yaw, length(range - 1.0)).ok().flatten();
                    if used.is_some_and(|used| used.line == line && used.side == Side::Front)
                        && found.iter().all(|(other, _)| (other.z - place.z).abs() > self.site.step())
                    {
                        found.push((place, yaw));
                    }
                }
            }
        }
        found
    }

    /// The place off the corner that hides two places from each other, from which both can be seen; or else one.
    pub(super) fn bend(&self, a: &Place, b: &Place) -> Option<Place> {
        let z = length(a.z.max(b.z));
        let floor = self.height(b.support, b.at);
        let hit = |from: DVec2, to: DVec2| {
            let [from, to] = [from, to].map(exact).map(|[x, y]| [x, y, z]);
            self.world().trace(&Query::new(self.site.size, from, to)).ok().filter(|trace| trace.hit().is_some())
        };
        let lines =
            [hit(a.at, b.at), hit(b.at, a.at)].into_iter().filter_map(|trace| self.site.level.line(trace?.line()?));
        let corners = lines
            .flat_map(|line| line.ends.map(flat))
            .filter(|&own| touches([a.at, b.at], 2.0 * self.site.radius(), [own; 2]));
        let bends = corners.flat_map(|corner| {
            [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|own| (corner, glam::IVec2::from(own).as_dvec2()))
        });
        let bends = bends.flat_map(|(corner, outward)| {
            [ROOMY, KNIFE_EDGE].into_iter().filter_map(move |margin| {
                let at = rounded(corner + outward * (self.site.radius() + margin));
                Some((margin < ROOMY, self.place(at, self.storey_at(at, floor.max(a.z))?)?))
            })
        });
        let rank = |(is_tight, bend): (bool, Place)| {
            let hidden = [a, b].iter().filter(|end| hit(end.at, bend.at).is_some()).count();
            let is_new = self.is_new(&bend, &[*a, *b]) && hidden < 2;
            is_new.then(|| ((hidden, is_tight), a.at.distance(bend.at) + bend.at.distance(b.at), bend))
        };
        bends.filter_map(rank).min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|best| best.2)
    }

    /// Where a teleporter puts the mover.
    pub(super) fn arrival(&mut self, sector: u32, at: DVec2) -> Option<Place> {
        let arrive = |own: &Self| {
            let site = own.site;
            let [x, y] = exact(at);
            let z = own.height(2 * sector, at);
            let mover = Mover::new([x, y, length(z)]).with_size(site.size);
            let [x, y, _] = site.gait.movement().teleport(&own.world(), mover, mover.origin())?.origin();
            let at = flat([x, y]);
            let support = own.storey_at(flat([x, y]), z)?;
            Some(Place { at, z: own.stand(at, support, 0.0)?, support, moves: own.moves(at) })
        };
        self.extremes([at; 2], 0.0).iter().find_map(|heights| self.with(heights, |own| arrive(own)))
    }

    /// The place at a point, or just beside it if the box is level with the edge of a step there: which floor a
    /// mover stood on would then depend on the last fraction of a unit.
    fn place(&self, at: DVec2, support: u32) -> Option<Place> {
        let is_firm = |place: &Place| {
            let [narrow, wide] = [-KNIFE_EDGE, KNIFE_EDGE].map(|margin| {
                (self.stand(place.at, place.support, margin).unwrap_or(place.z), self.planes(place.at, margin))
            });
            let rise = (wide.0 - narrow.0).abs();
            // A slope rises under a wider box too, but hardly by a whole number.
            (rise == 0.0 || (rise <= 3.0 * KNIFE_EDGE && rise.fract() != 0.0)) && wide.1 == narrow.1
        };
        let place = self.place_exactly(at, support)?;
        if is_firm(&place) {
            return Some(place);
        }
        let beside =
            [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]].into_iter().filter_map(|own| {
                let at = at + glam::IVec2::from(own).as_dvec2() * 3.0 * KNIFE_EDGE;
                self.place_exactly(at, self.storey_at(at, self.height(support, at))?).filter(is_firm)
            });
        beside.min_by(|a, b| (a.z - place.z).abs().total_cmp(&(b.z - place.z).abs())).or(Some(place))
    }

    fn place_exactly(&self, at: DVec2, support: u32) -> Option<Place> {
        self.stand(at, support, TIGHT)?;
        let is_clear = self.site.machinery.tripwires([at; 2], TRIPWIRE_MARGIN).is_empty();
        is_clear.then(|| Some(Place { at, z: self.stand(at, support, 0.0)?, support, moves: self.moves(at) }))?
    }

    fn moves(&self, at: DVec2) -> bool {
        !self.planes(at, KNIFE_EDGE).is_empty()
    }

    /// The planes that can move which a box overlaps, if it is `margin` wider than the mover's.
    fn planes(&self, at: DVec2, margin: f64) -> Vec<u32> {
        let mut planes = Vec::new();
        self.site.machinery.add_planes([at; 2], self.site.radius() + margin, &mut planes);
        planes
    }

    fn at_start(&self, place: Place) -> Place {
        let z = place.moves.then(|| self.stand(place.at, place.support, 0.0)).flatten();
        Place { z: z.unwrap_or(place.z), ..place }
    }

    fn is_new(&self, place: &Place, others: &[Place]) -> bool {
        others
            .iter()
            .all(|other| other.at.distance(place.at) > TRIPWIRE_MARGIN || (other.z - place.z).abs() > self.site.step())
    }

    /// The planes that can be stood on in a sector.
    fn storeys(&self, sector: u32) -> Vec<u32> {
        let parts = self.site.level.parts();
        let slabs = run(parts.slabs, parts.sectors[sector as usize].slabs).unwrap_or_default();
        [2 * sector].into_iter().chain(slabs.iter().filter_map(top_of)).collect()
    }

    /// The highest plane that can be stood on at a point and is not above `z`, or else the floor.
    fn storey_at(&self, at: DVec2, z: f64) -> Option<u32> {
        let parts = self.site.level.parts();
        let sector = self.site.level.sector_at(exact(at))?;
        let stack = parts.sectors[sector as usize].slabs;
        let bounds = run(&self.site.slab_bounds, stack)?;
        let below = bounds.partition_point(|slab| f64::from(slab.lowest) <= z + 1.0);
        let tops = run(parts.slabs, stack)?[..below].iter().zip(bounds).rev();
        let mut best = (f64::MIN, 2 * sector);
        for (plane, bounds) in tops.filter_map(|(slab, bounds)| Some((top_of(slab)?, bounds))) {
            if f64::from(bounds.highest) <= best.0 {
                break;
            }
            let height = self.height(plane, at);
            if best.0 < height && height <= z + 1.0 {
                best = (height, plane);
            }
        }
        let floor = self.height(2 * sector, at);
        Some(if best.0 < floor && floor <= z + 1.0 { 2 * sector } else { best.1 })
    }

    /// The planes near a path as they start; then with doors open and floors down; then with floors up.
    fn extremes(&self, path: [DVec2; 2], reach: f64) -> Vec<Heights> {
        let machinery = &self.site.machinery;
        let mut planes = Vec::new();
        machinery.add_planes(path, reach + self.site.radius() + ROOMY, &mut planes);
        let extreme = |lowers: bool| {
            let height = |plane: u32| {
                machinery.stops(plane).reduce(if lowers && plane.is_multiple_of(2) { f64::min } else { f64::max })
            };
            let moved = planes.iter().filter_map(|&plane| Some((plane, height(plane)?)));
            moved.filter(|&(plane, height)| height != machinery.height(plane)).collect()
        };
        let mut extremes = vec![Vec::new(), extreme(true), extreme(false)];
        extremes.dedup();
        extremes
    }
}

/// The plane that is the top of a 3D floor, if that is solid.
fn top_of(slab: &Slab) -> Option<u32> {
    slab.stops(0).then(|| 2 * slab.control.get() + slab.planes()[1] as u32)
}

/// To eighths of a unit, which both backends hold exactly.
fn rounded(at: DVec2) -> DVec2 {
    (at * 8.0).round() / 8.0
}

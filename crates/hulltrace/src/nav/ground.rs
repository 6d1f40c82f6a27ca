//! Where a mover stands, where it can walk straight, and which node a point belongs to.

use super::raw::NONE;
use super::route::{End, Navigator, RouteError};
use super::steer::{Leg, across, half};
use crate::geometry::{add, in_range};
use crate::records::vector;
use crate::scalar::Scalar;
use crate::sector::{Body, Class, Event, Level, Part, Query, Report, Size, Trigger, World};

/// The most ledges, one above another, that a box is lifted onto.
const MAX_LIFTS: usize = 4;

/// A point's node is one of this many that are nearest, within this many cells.
const CANDIDATES: usize = 16;
const REACH: i32 = 2;

/// A point on the ground, and the node through which it joins the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Anchor<S> {
    pub(super) point: [S; 3],
    pub(super) node: u32,
    /// Whether the walk between the two works at any speed.
    pub(super) is_plain: bool,
}

/// The height at which a box stands, over a floor that is at `point`: on that floor, or on the highest ledge that it
/// overlaps. `None` if it does not fit there.
pub fn rest<S: Scalar>(world: &World<'_, S>, size: Size<S>, point: [S; 3]) -> Option<S> {
    let [x, y, mut z] = point;
    if world.test_position(size, point).ok()?.is_none() {
        return Some(z);
    }
    let sole = Size::new(size.radius, S::ZERO);
    for _ in 0..MAX_LIFTS {
        let head = [x, y, z.plus(size.height).minus(half(S::ONE))];
        let probe = world.trace(&Query::new(sole, head, head)).ok()?;
        if !probe.start_solid() {
            let z = world.lowered(sole, head, z)?;
            return world.test_position(size, [x, y, z]).ok()?.is_none().then_some(z);
        }
        let floor = |sector| world.height(sector, Part::Floor, [x, y]);
        let ledge = match probe.hit()? {
            Body::Floor(sector) => floor(sector)?,
            _ => world
                .level()
                .line(probe.line()?)
                .and_then(|own| Some(floor(own.front?)?.at_least(floor(own.back?)?)))?,
        };
        z = Some(ledge).filter(|&ledge| ledge > z)?;
    }
    None
}

/// Whether an event moves the level or the player.
fn sets_off<S: Scalar>(level: &Level<'_, S>, event: Event) -> bool {
    let special = level.special(event.line).filter(|own| own.answers(event.trigger, event.side, event.class));
    special.is_some_and(|special| special.actions().next().is_some())
}

impl<S: Scalar> Navigator<'_, S> {
    /// A point as it is now, if it has a `support` that moves it; or `None` if the mover does not fit there now.
    pub(super) fn settled(&self, point @ [x, y, _]: [S; 3], support: u32) -> Option<[S; 3]> {
        if support == NONE {
            return Some(point);
        }
        let world = self.geometry();
        let part = if support.is_multiple_of(2) { Part::Floor } else { Part::Ceiling };
        Some([x, y, rest(&world, self.graph.size(), [x, y, world.height(support / 2, part, [x, y])?])?])
    }

    /// Whether a box that is `margin` wider than the mover's can be swept from one point to another at the top of
    /// `floors`, over no floor below their bottom. If they span no more than a step, the mover is then sure to walk
    /// there.
    pub(super) fn is_clear(&self, world: World<'_, S>, ends: [[S; 3]; 2], floors: [S; 2], margin: S) -> bool {
        let size = Size::new(self.graph.size().radius.plus(margin), self.graph.size().height);
        let [from, to] = ends.map(|[x, y, _]| [x, y, floors[1]]);
        let world = world.with_brink([floors[0].minus(half(S::ONE)), floors[1].plus(S::ONE)]);
        world.trace(&Query::new(size, from, to)).is_ok_and(|trace| trace.hit().is_none())
    }

    /// Whether a walk that is this far to one side crosses no line that sets something off.
    pub(super) fn is_quiet(&self, [from, to]: [[S; 3]; 2], aside: S) -> bool {
        let [dx, dy, _] = across(from, to);
        let shifted =
            |[x, y, _]: [S; 3]| if dy.magnitude() > dx.magnitude() { [x.plus(aside), y] } else { [x, y.plus(aside)] };
        self.level.crossings(shifted(from), shifted(to)).is_ok_and(|mut crossings| {
            !crossings.any(|own| sets_off(self.level, Event::new(own.line, own.side, Trigger::Cross, Class::Player)))
        })
    }

    /// Whether two points are at most a step apart, and the way is quiet and clear over floors within a step of both.
    pub(super) fn is_walk(&self, world: World<'_, S>, from: [S; 3], to: [S; 3]) -> bool {
        let top = from[2].at_least(to[2]);
        let bottom = top.minus(self.graph.gait.step_height());
        from[2].at_most(to[2]) >= bottom
            && self.is_clear(world, [from, to], [bottom, top], S::ZERO)
            && self.is_quiet([from, to], S::ZERO)
    }

    /// Whether a ceiling has come down on a mover's head. It cannot finish its course until the mover has left.
    pub(super) fn is_pinned(&self, feet: [S; 3]) -> bool {
        let Size { radius, height } = self.graph.size();
        let above = self.geometry().test_position(Size::new(radius, height.plus(half(half(S::ONE)))), feet);
        matches!(above, Ok(Some(Body::Ceiling(sector))) if self.state.running_action(self.level, 2 * sector + 1).is_some())
    }

    /// Joins a point to the nearest node that is `usable`, and that the mover can walk to from a start, or from
    /// which it can walk to a goal.
    pub(super) fn anchor(
        &self,
        point: [S; 3],
        end: End,
        usable: impl Fn(u32) -> bool,
    ) -> Result<Anchor<S>, RouteError> {
        if !in_range(point) {
            return Err(RouteError::Outside(end));
        }
        let world = self.geometry();
        let step = self.graph.gait.step_height();
        let nodes = self.nearest(point, usable);
        let candidates =
            || nodes.iter().filter_map(|&(_, node)| Some((node, self.graph.parts.nodes.get(node as usize)?)));
        let is_at = |point: [S; 3], own: [S; 3], within: S| {
            S::length(across(point, own)) <= within && point[2].minus(own[2]).magnitude() <= step
        };
        // A goal may be a node at which there is no room yet, as in a door that is shut.
        let at_node = |within: S| {
            let (node, record) =
                candidates().find(|(_, own)| end == End::Goal && is_at(point, vector(own.point), within))?;
            Some(Anchor { point: vector(record.point), node, is_plain: true })
        };
        if let Some(anchor) = at_node(S::ZERO) {
            return Ok(anchor);
        }
        let Some(point) = self.footing(point).ok_or(RouteError::Outside(end))? else {
            return at_node(self.graph.size().radius.times(S::from_int(2))).ok_or(RouteError::Unreachable);
        };

        let walks = || {
            candidates().filter_map(|(node, record)| {
                let own = self.settled(vector(record.point), record.support.get())?;
                Some((node, record.support.get() == NONE, if end == End::Start { [point, own] } else { [own, point] }))
            })
        };
        for (node, is_still, [from, to]) in walks() {
            if is_at(from, to, S::ZERO) || self.is_walk(world, from, to) {
                return Ok(Anchor { point, node, is_plain: is_still });
            }
        }
        // A drop comes last, since there may be no way back from it.
        for is_drop in [false, true] {
            for (node, _, [from, to]) in walks().filter(|(.., [from, to])| is_drop == (from[2].minus(to[2]) > step)) {
                let teleports = |event: Event| sets_off(self.level, event) && self.teleports(event.line);
                let is_quiet = |_: &_, report: &Report<S>| !report.events(self.level).any(teleports);
                let arrival = self.graph.gait.rehearse(&world, from, Leg::new(from, to), is_quiet);
                if arrival.is_some_and(|mover| is_at(mover.origin(), to, S::ONE)) {
                    return Ok(Anchor { point, node, is_plain: false });
                }
            }
        }
        Err(RouteError::Unreachable)
    }

    /// The nearest nodes, each after the square of its distance.
    fn nearest(&self, point: [S; 3], usable: impl Fn(u32) -> bool) -> heapless::Vec<(i64, u32), CANDIDATES> {
        let mut nearest = heapless::Vec::<(i64, u32), CANDIDATES>::new();
        let middle = point.map(S::whole);
        for node in self.graph.nodes_around(point, REACH).flatten() {
            let Some(record) = self.graph.parts.nodes.get(node as usize) else { break };
            let own = vector::<S>(record.point).map(S::whole);
            let axes = if record.support.get() == NONE { 3 } else { 2 };
            let distance = (0..axes).map(|axis| i64::from(own[axis] - middle[axis]).pow(2)).sum();
            let place = nearest.partition_point(|&(other, _)| other <= distance);
            if place < CANDIDATES && usable(node) {
                nearest.truncate(CANDIDATES - 1);
                // There is room now.
                let _ = nearest.insert(place, (distance, node));
            }
        }
        nearest
    }

    /// Where a mover that is put at a point comes to stand, if there is room; or `None` outside the level.
    fn footing(&self, point @ [x, y, z]: [S; 3]) -> Option<Option<[S; 3]>> {
        let world = self.geometry();
        let size = self.graph.size();
        let sector = self.level.sector_at([x, y])?;
        let floor = world.height(sector, Part::Floor, [x, y])?;
        let ceiling = world.height(sector, Part::Ceiling, [x, y])?;
        if z < floor.minus(self.graph.gait.step_height()) || z > ceiling.at_least(floor) {
            return None;
        }
        let dropped = |[x, y, z]: [S; 3]| {
            let floor = world.height(self.level.sector_at([x, y])?, Part::Floor, [x, y])?;
            Some([x, y, world.lowered(size, [x, y, z], floor.at_most(z))?])
        };
        if world.test_position(size, point).ok()?.is_none() {
            return Some(dropped(point));
        }
        let base = [x, y, world.lowered(Size::POINT, [x, y, z.at_least(floor)], floor)?];
        let pushed = |point: [S; 3]| dropped(add(point, world.push_out(size, point).ok()??));
        Some(match rest(&world, size, base) {
            Some(own) if own <= z.at_least(base[2]).plus(self.graph.gait.step_height()) => Some([x, y, own]),
            _ => pushed(base),
        })
    }
}

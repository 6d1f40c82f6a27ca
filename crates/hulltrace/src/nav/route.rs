//! Routes, and the view of a level from which they are found.

use super::gates::Prospect;
use super::ground::Anchor;
use super::raw::{self, NONE, Way};
use super::search::Quest;
use super::{Edge, Graph, Need, Visit};
use crate::records::vector;
use crate::scalar::Scalar;
use crate::sector::{Level, State, World};
use core::fmt;

/// Marks a ban, or a waypoint's edge, as the walk from the start to the node in the other bits.
pub(super) const FIRST_LEG: u32 = 1 << 31;

/// Finds routes through a [`Graph`], with the level's doors and lifts as a [`State`] has them. It only borrows those,
/// so it is cheap to make one wherever it is needed.
///
/// No query panics, allocates or loops without bound. That holds even with another level's graph or state, though the
/// answers are then wrong.
#[derive(Clone, Debug)]
pub struct Navigator<'a, S: Scalar> {
    pub(super) graph: &'a Graph<'a, S>,
    pub(super) level: &'a Level<'a, S>,
    pub(super) state: State<S, &'a [u32]>,
    geometry: World<'a, S>,
}

/// Which end of a route a [`RouteError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum End {
    /// The point where the route begins.
    Start,
    /// The point that the route leads to.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Start { "start" } else { "goal" })
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RouteError {
    /// The point is in no sector, above its ceiling, or more than a step below its floor.
    #[error("the {0} is outside the level")]
    Outside(End),
    /// Both points are in the level, and the graph has no way from one to the other.
    #[error("the goal cannot be reached from the start")]
    Unreachable,
    /// There are fewer [`Visit`]s than the graph has nodes, or too few [`Waypoint`]s for this route.
    #[error("the storage for the search or for the route is full")]
    Full,
    /// A follower has planned 40 times for one goal, and still does not get through.
    #[error("the follower is stuck")]
    Stuck,
}

/// The end of one straight leg of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint<S> {
    pub(super) point: [S; 3],
    /// The plane under it if its height can change, or else [`NONE`].
    pub(super) support: u32,
    /// The height of the lowest floor that the leg may come down on.
    pub(super) low: S,
    /// The speed at which to pass it.
    pub(super) pace: S,
    /// The edge to avoid if the leg fails, or [`NONE`].
    pub(super) edge: u32,
    pub(super) way: u32,
    pub(super) footing: Footing,
    pub(super) need: Option<Need>,
    pub(super) jumps: bool,
}

/// How exactly a leg must be walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Footing {
    /// From rest to rest, as it was proved.
    Delicate,
    /// Along its line, at any speed.
    Plain,
    /// With room to spare on both sides.
    Roomy,
}

impl<S: Scalar> Waypoint<S> {
    /// A waypoint to fill storage with.
    pub const EMPTY: Self = Self {
        point: [S::ZERO; 3],
        support: NONE,
        low: S::ZERO,
        pace: S::ZERO,
        edge: NONE,
        way: NONE,
        footing: Footing::Delicate,
        need: None,
        jumps: false,
    };

    /// Where the mover's feet are at the end of the leg. On a floor that moves, the height is the one that the floor
    /// has when the level starts.
    pub fn point(&self) -> [S; 3] {
        self.point
    }

    /// The door, lift or teleporter that the leg depends on. Pressing a switch is a leg of its own, with no length.
    pub fn need(&self) -> Option<Need> {
        self.need
    }

    /// Whether the leg has a jump.
    pub fn jumps(&self) -> bool {
        self.jumps
    }

    fn at(node: &raw::Node, edge: u32, is_plain: bool) -> Self {
        let point = vector(node.point);
        let footing = if is_plain { Footing::Plain } else { Footing::Delicate };
        Self { point, support: node.support.get(), low: point[2], edge, footing, ..Self::EMPTY }
    }
}

/// A path from a start to a goal, stored in waypoints that the caller provides.
#[derive(Debug)]
pub struct Route<'w, S> {
    pub(super) start: [S; 3],
    pub(super) waypoints: &'w mut [Waypoint<S>],
    cost: u32,
}

impl<S: Scalar> Route<'_, S> {
    /// Where the route begins: the place on the ground that is at, under or beside the start that was given.
    pub fn start(&self) -> [S; 3] {
        self.start
    }

    /// The ends of the route's legs, in order. The last is the place on the ground at, under or beside the goal.
    pub fn waypoints(&self) -> &[Waypoint<S>] {
        self.waypoints
    }

    /// The sum of the costs of the route's edges, in [sixteenths of a tic](super::TIC_COST).
    pub fn cost(&self) -> u32 {
        self.cost
    }
}

impl<'a, S: Scalar> Navigator<'a, S> {
    /// A navigator for the `graph` of this `level`, with doors and lifts as `state` has them.
    pub fn new<B: AsRef<[u32]>>(graph: &'a Graph<'a, S>, level: &'a Level<'a, S>, state: &'a State<S, B>) -> Self {
        let geometry = graph.gait.geometry(World::new(level).with_state(state));
        Self { graph, level, state: state.borrowed(), geometry }
    }

    /// The cheapest route from `start` to `goal`, with a waypoint at every node on the way. [`Navigator::smooth`]
    /// straightens it. `visits` needs one [`Visit`] for each node of the graph, and `waypoints` receives the route.
    ///
    /// Either point may be above its floor, or too near a wall for the mover. The route assumes that doors and lifts
    /// that are moving will finish, and it may set others off itself. It may use locked doors.
    pub fn route<'w>(
        &self,
        start: [S; 3],
        goal: [S; 3],
        visits: &mut [Visit],
        waypoints: &'w mut [Waypoint<S>],
    ) -> Result<Route<'w, S>, RouteError> {
        self.plan(start, self.goal(start, goal)?, &[], visits, waypoints)
    }

    /// The nodes to which there is a route from a point, in the order of their numbers.
    pub fn reachable<'v>(
        &self,
        start: [S; 3],
        visits: &'v mut [Visit],
    ) -> Result<impl Iterator<Item = u32> + use<'v, S>, RouteError> {
        let start = self.anchor(start, End::Start, |node| self.leads_on(node))?.node;
        let visits = self.search(Quest { start, goal: None, banned: &[] }, visits)?;
        Ok((0..).zip(visits).filter(|(_, visit)| visit.is_reached()).map(|(node, _)| node))
    }

    /// The node at which a route to `goal` leaves the graph, to walk the last stretch.
    pub fn node_at(&self, goal: [S; 3]) -> Result<u32, RouteError> {
        self.anchor(goal, End::Goal, |_| true).map(|anchor| anchor.node)
    }

    /// Whether an edge can be taken, once all that is now moving has come to rest.
    pub fn is_open(&self, edge: &Edge) -> bool {
        self.graph.way_of(edge.index).is_none_or(|way| self.prospect(way, core::iter::empty()) == Prospect::Open)
    }

    pub(super) fn geometry(&self) -> World<'a, S> {
        self.geometry
    }

    /// Joins a goal to the graph. A start that is outside the level is reported first.
    pub(super) fn goal(&self, start: [S; 3], goal: [S; 3]) -> Result<Anchor<S>, RouteError> {
        self.anchor(goal, End::Goal, |_| true).map_err(|error| match self.anchor(start, End::Start, |_| false) {
            Err(outside @ RouteError::Outside(_)) => outside,
            _ => error,
        })
    }

    fn leads_on(&self, node: u32) -> bool {
        self.graph.edges(node).any(|edge| self.is_open(&edge))
    }

    /// A route that leaves out the edges and the first legs that are `banned`.
    pub(super) fn plan<'w>(
        &self,
        start: [S; 3],
        goal: Anchor<S>,
        banned: &[u32],
        visits: &mut [Visit],
        waypoints: &'w mut [Waypoint<S>],
    ) -> Result<Route<'w, S>, RouteError> {
        let is_pinned = self.is_pinned(start);
        let usable = |node| {
            let is_still = || self.graph.parts.nodes.get(node as usize).is_some_and(|own| own.support.get() == NONE);
            !banned.contains(&(node | FIRST_LEG))
                && (!is_pinned || is_still())
                && (node == goal.node || self.leads_on(node))
        };
        let start = self.anchor(start, End::Start, usable)?;
        let visits = self.search(Quest { start: start.node, goal: Some(goal.node), banned }, visits)?;
        let node = |node: u32| self.graph.parts.nodes.get(node as usize).ok_or(RouteError::Unreachable);

        let mut legs = Legs { waypoints, len: 0 };
        let last = Waypoint::at(node(goal.node)?, NONE, goal.is_plain);
        if last.point != goal.point {
            legs.push(Waypoint { point: goal.point, low: goal.point[2], ..last })?;
        }
        let mut at = goal.node;
        let mut cost = 0u32;
        // Each visit comes from one that was done before it, so this ends.
        while let Some(visit) = visits.get(at as usize).filter(|visit| visit.edge != NONE) {
            cost = cost.saturating_add(self.unfold(visit.from, visit.edge, &mut legs)?);
            at = visit.from;
        }
        legs.push(Waypoint::at(node(start.node)?, start.node | FIRST_LEG, start.is_plain))?;
        Ok(Route { start: start.point, waypoints: legs.into_order(), cost })
    }

    /// The legs of one edge alone.
    pub(super) fn legs_of<'w>(
        &self,
        from: u32,
        edge: &Edge,
        waypoints: &'w mut [Waypoint<S>],
    ) -> Result<Route<'w, S>, RouteError> {
        let mut legs = Legs { waypoints, len: 0 };
        let cost = self.unfold(from, edge.index, &mut legs)?;
        let start = self.graph.point(from);
        Ok(Route { start: start.ok_or(RouteError::Unreachable)?, waypoints: legs.into_order(), cost })
    }

    /// Adds the legs of an edge, the last first, and returns its cost.
    fn unfold(&self, from: u32, index: u32, legs: &mut Legs<'_, S>) -> Result<u32, RouteError> {
        let graph = self.graph;
        let parts = &graph.parts;
        let record = |edge: u32| parts.edges.get(edge as usize).ok_or(RouteError::Unreachable);
        let leg = |to: u32, way: u32| {
            let node = parts.nodes.get(to as usize).ok_or(RouteError::Unreachable)?;
            let record = graph.way(way);
            let need = record.and_then(Need::of);
            let jumps = record.is_some_and(|way| way.has(Way::JUMP));
            Ok(Waypoint { way, need, jumps, ..Waypoint::at(node, index, record.is_none()) })
        };
        let edge = record(index)?;
        match graph.way(edge.way.get()).filter(|way| way.steps[1].get() > 0) {
            None => legs.push(leg(edge.to.get(), edge.way.get())?)?,
            Some(way) => {
                for step in graph.list(way.steps).rev() {
                    let step = record(step)?;
                    legs.push(leg(step.to.get(), step.way.get())?)?;
                }
                if way.has(Way::PRESS) {
                    legs.push(leg(from, edge.way.get())?)?;
                } else if let Some(crossing) = legs.waypoints.get_mut(legs.len.wrapping_sub(1)) {
                    crossing.need = Need::of(way);
                }
            }
        }
        Ok(edge.cost.get())
    }
}

/// Waypoints that are written from the goal backwards.
struct Legs<'w, S> {
    waypoints: &'w mut [Waypoint<S>],
    len: usize,
}

impl<'w, S> Legs<'w, S> {
    fn push(&mut self, waypoint: Waypoint<S>) -> Result<(), RouteError> {
        *self.waypoints.get_mut(self.len).ok_or(RouteError::Full)? = waypoint;
        self.len += 1;
        Ok(())
    }

    fn into_order(self) -> &'w mut [Waypoint<S>] {
        let waypoints = self.waypoints.get_mut(..self.len).unwrap_or_default();
        waypoints.reverse();
        waypoints
    }
}

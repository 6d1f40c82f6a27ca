//! A* in the caller's storage.

use super::gates::Prospect;
use super::raw::{self, NONE, Way};
use super::route::{Navigator, RouteError};
use crate::scalar::Scalar;

/// The cost of changing the level, in a search that avoids doing so: about half an hour.
const CAUTION: u32 = 1 << 20;

/// The places of nodes that are not in the queue.
const UNSEEN: u32 = u32::MAX;
const DONE: u32 = u32::MAX - 1;

/// Working storage for one node during a search. A search needs [`Graph::node_count`](super::Graph::node_count) of
/// them. What they hold between searches does not matter, so any number of followers can share them.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    cost: u32,
    /// The node and the edge by which it was reached.
    pub(super) from: u32,
    pub(super) edge: u32,
    /// The last node on the way here, this one included, whose edge sets off a line.
    fired: u32,
    /// Its place in the queue.
    place: u32,
    /// Whether the search before this one reached it.
    was_done: bool,
    /// This visit's share of the queue, which has nothing to do with its own node.
    entry: Entry,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    estimate: u32,
    node: u32,
}

impl Visit {
    /// A visit to fill storage with.
    pub const EMPTY: Self = Self {
        cost: u32::MAX,
        from: NONE,
        edge: NONE,
        fired: NONE,
        place: UNSEEN,
        was_done: false,
        entry: Entry { estimate: 0, node: 0 },
    };

    pub(super) fn is_reached(&self) -> bool {
        self.is_done() || self.was_done
    }

    fn is_done(&self) -> bool {
        self.place == DONE
    }
}

/// What one search looks for.
#[derive(Clone, Copy)]
pub(super) struct Quest<'q> {
    pub(super) start: u32,
    /// With none, it visits all that it can reach.
    pub(super) goal: Option<u32>,
    /// Edges to leave out.
    pub(super) banned: &'q [u32],
}

impl<S: Scalar> Navigator<'_, S> {
    /// Fills `visits` with the cheapest way to the goal, and returns those that belong to nodes.
    ///
    /// Each node remembers the lines that are set off on the way to it, so a route never relies on a door that it
    /// shuts. If that is what keeps it from the goal, it searches again for a way that changes less.
    pub(super) fn search<'v>(&self, quest: Quest<'_>, visits: &'v mut [Visit]) -> Result<&'v [Visit], RouteError> {
        let visits = visits.get_mut(..self.graph.node_count()).ok_or(RouteError::Full)?;
        let is_found =
            |visits: &[Visit]| quest.goal.and_then(|goal| visits.get(goal as usize)).is_some_and(Visit::is_done);
        visits.fill(Visit::EMPTY);
        if self.explore(quest, 0, visits) && !is_found(visits) {
            visits.iter_mut().for_each(|visit| *visit = Visit { was_done: visit.is_done(), ..Visit::EMPTY });
            self.explore(quest, CAUTION, visits);
        }
        if quest.goal.is_none() || is_found(visits) { Ok(visits) } else { Err(RouteError::Unreachable) }
    }

    /// Returns whether any edge was shut by the route to it.
    fn explore(&self, Quest { start, goal, banned }: Quest<'_>, caution: u32, visits: &mut [Visit]) -> bool {
        let graph = self.graph;
        let mut is_spoilt = false;
        let target = goal.and_then(|goal| graph.parts.nodes.get(goal as usize));
        let mut queue = Queue { visits, len: 0 };
        queue.offer(start, 0, Visit { cost: 0, ..Visit::EMPTY });

        // A node leaves the queue once.
        while let Some((node, here)) = queue.pop().filter(|&(node, _)| Some(node) != goal) {
            for (index, edge) in graph.records(node) {
                let to = edge.to.get();
                let mut cost = here.cost.saturating_add(edge.cost.get());
                let mut fired = here.fired;
                let way = graph.way(edge.way.get());
                if way.is_some_and(|way| way.has(Way::LASTING)) {
                    cost = cost.saturating_add(caution);
                }
                let is_better = |known: &Visit| cost < known.cost && !known.is_done();
                if !queue.visits.get(to as usize).is_some_and(is_better) || banned.contains(&index) {
                    continue;
                }
                if let Some(way) = way {
                    let prospect = self.prospect(way, self.fired(queue.visits, here.fired));
                    is_spoilt |= prospect == Prospect::Spoilt;
                    if prospect != Prospect::Open {
                        continue;
                    }
                    fired = if way.fires[1].get() > 0 { to } else { fired };
                }
                let rest = graph.parts.nodes.get(to as usize).zip(target).map_or(0, |(own, goal)| at_least(own, goal));
                queue.offer(to, cost.saturating_add(rest), Visit { cost, from: node, edge: index, fired, ..here });
            }
        }
        is_spoilt
    }

    /// The lines that are set off on the way to a node whose own edge does so, the latest first.
    fn fired(&self, visits: &[Visit], node: u32) -> impl Iterator<Item = u32> + Clone {
        // Each comes from a node that was done before it, so this ends.
        let earlier = |visit: &&Visit| visits.get(visits.get(visit.from as usize)?.fired as usize);
        core::iter::successors(visits.get(node as usize), earlier)
            .filter_map(|visit| raw::run(self.graph.parts.lists, self.graph.way_of(visit.edge)?.fires))
            .flat_map(|lines| lines.iter().rev().map(|line| line.get()))
    }
}

/// A cost that no route from a node to the goal is below. A straight line would not do, because of teleporters;
/// but by the triangle inequality, no route makes up for the difference between their distances to a landmark.
#[inline]
fn at_least(node: &raw::Node, goal: &raw::Node) -> u32 {
    node.landmarks.iter().zip(&goal.landmarks).fold(0, |most, (node, goal)| {
        let node = node.get();
        let goal = goal.get();
        most.max((goal & 0xFFFF).saturating_sub(node & 0xFFFF)).max((node >> 16).saturating_sub(goal >> 16))
    })
}

/// A binary heap of nodes by their estimates. Each node is in it at most once, so there is always room.
struct Queue<'v> {
    visits: &'v mut [Visit],
    len: usize,
}

impl Queue<'_> {
    /// Records a better way to a node that is not done, and queues it or moves it up.
    #[inline]
    fn offer(&mut self, node: u32, estimate: u32, way: Visit) -> Option<()> {
        let visit = self.visits.get_mut(node as usize)?;
        *visit = Visit { place: visit.place, was_done: visit.was_done, entry: visit.entry, ..way };
        let mut place = visit.place as usize;
        if visit.place == UNSEEN {
            place = self.len;
            self.len += 1;
        }
        while place > 0 {
            let parent = self.visits.get((place - 1) / 2)?.entry;
            if parent.estimate <= estimate {
                break;
            }
            self.put(place, parent);
            place = (place - 1) / 2;
        }
        self.put(place, Entry { estimate, node })
    }

    #[inline]
    fn pop(&mut self) -> Option<(u32, Visit)> {
        self.len = self.len.checked_sub(1)?;
        let (first, last) = (self.visits.first()?.entry, self.visits.get(self.len)?.entry);
        let mut place = 0;
        while 2 * place + 1 < self.len {
            // The entry at `len` is `last` itself, which is never preferred to itself.
            let left = self.visits.get(2 * place + 1)?.entry;
            let right = self.visits.get(2 * place + 2)?.entry;
            let is_right = right.estimate < left.estimate;
            let child = if is_right { right } else { left };
            if last.estimate <= child.estimate {
                break;
            }
            self.put(place, child);
            place = 2 * place + 1 + usize::from(is_right);
        }
        self.put(place, last);
        let visit = self.visits.get_mut(first.node as usize)?;
        visit.place = DONE;
        Some((first.node, *visit))
    }

    #[inline]
    fn put(&mut self, place: usize, entry: Entry) -> Option<()> {
        self.visits.get_mut(place)?.entry = entry;
        self.visits.get_mut(entry.node as usize)?.place = place as u32;
        Some(())
    }
}

//! The checked view of a navigation graph.

use super::raw::{self, CELL_SHIFT, MAX_RECORDS, NONE, Parts, Way, Word, number, run};
use super::steer::Gait;
use crate::geometry::in_range;
use crate::records::vector;
use crate::scalar::Scalar;
use crate::sector::{Level, Movement, Size};
use core::ops::Range;

/// The places where a mover can stand in one level and the ways between them, checked and borrowed. Find routes
/// through a [`Navigator`](super::Navigator).
#[derive(Clone, Copy, Debug)]
pub struct Graph<'a, S: Scalar> {
    pub(super) parts: Parts<'a>,
    pub(super) gait: Gait<S>,
}

/// A move from one node of a [`Graph`] to another. The move back, if there is one, is another edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub(super) index: u32,
    to: u32,
    cost: u32,
    need: Option<Need>,
    jumps: bool,
}

/// The machinery that an edge depends on. Lines and sectors have the numbers that they have in the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Need {
    /// A door, or another ceiling, must be out of the way.
    #[non_exhaustive]
    Door {
        /// The sector whose ceiling is the door.
        sector: u32,
        /// The line that the mover sets off to open the door. With `None`, the edge can be taken only while the door is
        /// open.
        line: Option<u32>,
    },
    /// A lift, or another floor, must be at the right height.
    #[non_exhaustive]
    Lift {
        /// The sector whose floor is the lift.
        sector: u32,
        /// The line that the mover sets off to call the lift. With `None`, the edge can be taken only while the floor
        /// is at the right height.
        line: Option<u32>,
    },
    /// The mover walks into a teleporter.
    #[non_exhaustive]
    Teleporter {
        /// The teleporter's line, which the mover crosses.
        line: u32,
    },
}

impl Need {
    pub(super) fn of(way: &Way) -> Option<Self> {
        let (plane, line) = (way.plane.get(), way.line.get());
        if way.has(Way::TELEPORT) {
            return Some(Self::Teleporter { line });
        }
        let sector = plane / 2;
        let line = (line != NONE).then_some(line);
        (plane != NONE).then_some(if plane % 2 == 0 {
            Self::Lift { sector, line }
        } else {
            Self::Door { sector, line }
        })
    }
}

impl Edge {
    /// The node that the edge leads to.
    pub fn to(&self) -> u32 {
        self.to
    }

    /// The time that the edge takes, in [sixteenths of a tic](super::TIC_COST).
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The door, lift or teleporter that the edge depends on.
    pub fn need(&self) -> Option<Need> {
        self.need
    }

    /// Whether the mover must jump to take the edge.
    pub fn jumps(&self) -> bool {
        self.jumps
    }
}

impl<'a, S: Scalar> Graph<'a, S> {
    /// Checks everything that a search relies on, in one pass over the tables. The error is the cause.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts<'a>, level: &Level<'_, S>) -> Result<Self, &'static str> {
        let require = |sound: bool, cause| if sound { Ok(()) } else { Err(cause) };
        let Parts { header, nodes, edges, ways, conditions, lists, .. } = parts;
        let counts = [level.line_count(), level.sector_count()];
        require(header.level.map(|count| count.get() as usize) == counts, "the graph is that of another level")?;
        let gait = Gait::new(header).ok_or("the graph's mover is invalid")?;
        require(nodes.len().max(edges.len()) <= MAX_RECORDS, "the graph is too large")?;

        let is_below = |index: Word, count: usize| (index.get() as usize) < count;
        let is_none_or_below = |index: Word, count| index.get() == NONE || is_below(index, count);
        let node_is_valid = |node: &raw::Node| {
            in_range(vector::<S>(node.point))
                && is_none_or_below(node.support, 2 * counts[1])
                && run(edges, node.edges).is_some()
        };
        require(nodes.iter().all(node_is_valid), "a node of the graph is invalid")?;
        let edge_is_valid = |edge: &raw::Edge| is_below(edge.to, nodes.len()) && is_none_or_below(edge.way, ways.len());
        require(edges.iter().all(edge_is_valid), "an edge of the graph is invalid")?;
        let way_is_valid = |way: &Way| {
            let aim_is_valid =
                if way.has(Way::TELEPORT) { is_below(way.aim, nodes.len()) } else { number::<S>(way.aim).in_range() };
            aim_is_valid
                && is_none_or_below(way.line, counts[0])
                && is_none_or_below(way.plane, 2 * counts[1])
                && run(conditions, way.conditions).is_some()
                && run(lists, way.fires).is_some()
                && run(lists, way.steps).is_some()
        };
        require(ways.iter().all(way_is_valid), "a way of the graph is invalid")?;
        require(
            conditions.iter().all(|own| is_below(own.plane, 2 * counts[1])),
            "a condition of the graph is invalid",
        )?;
        require(grid_is_valid(&parts), "the graph's grid is invalid")?;
        Ok(Self { parts, gait })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    /// The box of the player that the graph was built for.
    pub fn size(&self) -> Size<S> {
        self.gait.size
    }

    /// The rules of movement by which the graph's edges were tested. Move its followers by the same rules.
    pub fn movement(&self) -> &Movement<S> {
        &self.gait.movement
    }

    /// The number of nodes, which is also the number of [`Visit`](super::Visit)s that a search needs.
    pub fn node_count(&self) -> usize {
        self.parts.nodes.len()
    }

    /// The number of edges in the graph.
    pub fn edge_count(&self) -> usize {
        self.parts.edges.len()
    }

    /// Where a mover's feet are at a node. On a floor that moves, the height is the one that the floor has when the
    /// level starts.
    pub fn point(&self, node: u32) -> Option<[S; 3]> {
        self.parts.nodes.get(node as usize).map(|node| vector(node.point))
    }

    /// The edges that leave a node, whether they are [open](super::Navigator::is_open) or not.
    pub fn edges(&self, node: u32) -> impl Iterator<Item = Edge> {
        self.records(node).map(|(index, edge)| {
            let way = self.way(edge.way.get());
            let need = way.and_then(Need::of);
            let jumps = way.is_some_and(|way| way.has(Way::JUMP));
            Edge { index, to: edge.to.get(), cost: edge.cost.get(), need, jumps }
        })
    }

    /// The edges that leave a node, with their numbers.
    #[inline]
    pub(super) fn records(&self, node: u32) -> impl Iterator<Item = (u32, &'a raw::Edge)> + use<'a, S> {
        let edges = self.parts.nodes.get(node as usize).map(|node| node.edges).unwrap_or_default();
        (edges[0].get()..).zip(run(self.parts.edges, edges).unwrap_or_default())
    }

    #[inline]
    pub(super) fn way(&self, way: u32) -> Option<&'a Way> {
        self.parts.ways.get(way as usize)
    }

    pub(super) fn way_of(&self, edge: u32) -> Option<&'a Way> {
        self.way(self.parts.edges.get(edge as usize)?.way.get())
    }

    pub(super) fn list(&self, list: [Word; 2]) -> impl DoubleEndedIterator<Item = u32> + use<'a, S> {
        run(self.parts.lists, list).unwrap_or_default().iter().map(|word| word.get())
    }

    /// The nodes of the cells that are at most `reach` cells from that of a point, a row at a time.
    pub(super) fn nodes_around(&self, point: [S; 3], reach: i32) -> impl Iterator<Item = Range<u32>> {
        let raw::Header { corner, cells, .. } = self.parts.header;
        let span = |axis: usize| {
            let middle = (point[axis].whole() >> CELL_SHIFT) - corner[axis].signed();
            // `clamp` would bring a panic path, for a count below zero.
            [middle - reach, middle + reach + 1].map(|cell| cell.min(cells[axis].signed()).max(0) as usize)
        };
        let ([west, east], [south, north]) = (span(0), span(1));
        let first = |cell: usize| self.parts.cells.get(cell).map_or(0, |word| word.get());
        let columns = cells[0].get() as usize;
        (south..north).map(move |row| first(row * columns + west)..first(row * columns + east))
    }
}

fn grid_is_valid(parts: &Parts<'_>) -> bool {
    /// Twice the cells that the range of `f32` spans.
    const MOST: u32 = 2048;
    let raw::Header { corner, cells, .. } = parts.header;
    (0..2).all(|axis| corner[axis].signed().unsigned_abs() <= MOST && cells[axis].get() <= MOST)
        && (cells[0].get() * cells[1].get()) as usize + 1 == parts.cells.len()
        && parts.cells.is_sorted_by_key(|first| first.get())
        && parts.cells.last().is_some_and(|end| end.get() as usize == parts.nodes.len())
}

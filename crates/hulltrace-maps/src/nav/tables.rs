//! Lays places and links out as the tables of a graph.

use super::partition::bounds;
use super::places::Place;
use super::proof::{Draft, Link};
use super::{exact, length};
use glam::IVec2;
use hulltrace::Scalar;
use hulltrace::nav::raw::{CELL_SHIFT, Condition, Edge, Header, LANDMARKS, NONE, Node, Parts, Way, Word, word};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use zerocopy::IntoBytes;

/// The greatest distance to a landmark that is stored.
const FURTHEST: u32 = u16::MAX as u32;

#[derive(Default)]
pub(crate) struct Tables {
    header: Header,
    nodes: Vec<Node>,
    cells: Vec<Word>,
    edges: Vec<Edge>,
    ways: Vec<Way>,
    conditions: Vec<Condition>,
    lists: Vec<Word>,
}

impl Tables {
    /// The tables, with no landmarks yet; and for each link, its node and its place among that node's edges.
    pub(super) fn new<S: Scalar>(header: Header, places: &[Place], links: &[Link]) -> (Self, Vec<(u32, usize)>) {
        let cell = |at: glam::DVec2| exact::<S>(at).map(|own| own.into().floor() as i32 >> CELL_SHIFT).into();
        let [low, high]: [IVec2; 2] =
            if places.is_empty() { [IVec2::ZERO; 2] } else { bounds(places.iter().map(|place| place.at)).map(cell) };
        let size = high - low + 1;
        let cell_of = |place: &Place| (cell(place.at) - low).dot(IVec2::new(1, size.x));
        let (order, node_of) = sorted(places, cell_of);
        let (edge_order, edge_of) = sorted(links, |link| node_of[link.from as usize]);

        let corner = low.to_array().map(Word::from_signed);
        let cells = size.to_array().map(Word::from_signed);
        let mut tables = Self { header: Header { corner, cells, ..header }, ..Self::default() };
        let first = |cell| Word::new(order.partition_point(|place| cell_of(place) < cell) as u32);
        tables.cells = (0..=size.x * size.y).map(first).collect();
        for (node, place) in (0..).zip(&order) {
            let first_of = |node| edge_order.partition_point(|link| node_of[link.from as usize] < node) as u32;
            let [x, y] = exact::<S>(place.at);
            tables.nodes.push(Node {
                point: [x, y, length(place.z)].map(word),
                support: Word::new(if place.moves { place.support } else { NONE }),
                edges: [first_of(node), first_of(node + 1) - first_of(node)].map(Word::new),
                landmarks: Default::default(),
            });
        }
        // Most ways only say that the edge is to be walked from rest.
        tables.add_way::<S>(&Draft::default(), &node_of, &edge_of);
        for link in edge_order {
            let way = match link.way.as_deref() {
                None => NONE,
                Some(draft) if *draft == Draft::default() => 0,
                Some(draft) => tables.add_way::<S>(draft, &node_of, &edge_of),
            };
            let [to, cost, way] = [node_of[link.to as usize], link.cost, way].map(Word::new);
            tables.edges.push(Edge { to, cost, way });
        }
        let whereabouts = links.iter().zip(edge_of).map(|(link, edge)| {
            let node = node_of[link.from as usize];
            (node, (edge - tables.nodes[node as usize].edges[0].get()) as usize)
        });
        let whereabouts = whereabouts.collect();
        (tables, whereabouts)
    }

    fn add_way<S: Scalar>(&mut self, draft: &Draft, node_of: &[u32], edge_of: &[u32]) -> u32 {
        fn append<T>(table: &mut Vec<T>, records: impl Iterator<Item = T>) -> [Word; 2] {
            let first = table.len();
            table.extend(records);
            [first, table.len() - first].map(|own| Word::new(own as u32))
        }
        let condition = |&(plane, heights): &(u32, [f64; 2])| Condition {
            plane: Word::new(plane),
            heights: heights.map(|height| word(length::<S>(height))),
        };
        let aim = if draft.flags & Way::TELEPORT == 0 { draft.aim } else { node_of[draft.aim as usize] };
        let [flags, line, plane, aim] = [draft.flags, draft.line, draft.plane, aim].map(Word::new);
        self.ways.push(Way {
            flags,
            line,
            plane,
            aim,
            conditions: append(&mut self.conditions, draft.conditions.iter().map(condition)),
            fires: append(&mut self.lists, draft.fires.iter().map(|&line| Word::new(line))),
            steps: append(&mut self.lists, draft.steps.iter().map(|&link| Word::new(edge_of[link as usize]))),
        });
        self.ways.len() as u32 - 1
    }

    /// Picks each landmark as far as can be from those before it, in the part of the graph that most nodes are in.
    pub(super) fn add_landmarks(&mut self) {
        let mut forward = vec![Vec::new(); self.nodes.len()];
        let mut backward = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            for edge in hulltrace::nav::raw::run(&self.edges, node.edges).unwrap_or_default() {
                forward[from].push((edge.to.get() as usize, edge.cost.get()));
                backward[edge.to.get() as usize].push((from, edge.cost.get()));
            }
        }
        let both_ways = |node| [&forward, &backward].map(|edges| distances(edges, node));
        let round_trips = |[from, to]: &[Vec<u32>; 2]| {
            let trip = |(&from, &to): (&u32, &u32)| if from.max(to) < FURTHEST { from + to } else { 0 };
            from.iter().zip(to).map(trip).collect::<Vec<_>>()
        };
        let seeds = (0..self.nodes.len()).step_by(self.nodes.len().div_ceil(LANDMARKS).max(1));
        let trips = seeds.map(|seed| round_trips(&both_ways(seed)));
        let Some(mut nearest) = trips.max_by_key(|trips| trips.iter().filter(|&&trip| trip > 0).count()) else {
            return;
        };
        for index in 0..LANDMARKS {
            let found = both_ways((0..nearest.len()).max_by_key(|&node| nearest[node]).unwrap_or_default());
            for (number, (node, trip)) in self.nodes.iter_mut().zip(round_trips(&found)).enumerate() {
                node.landmarks[index] = Word::new(found[0][number] | found[1][number] << 16);
                nearest[number] = if index == 0 { trip } else { nearest[number].min(trip) };
            }
        }
    }

    pub(crate) fn copy_of(parts: &Parts<'_>) -> Self {
        Self {
            header: *parts.header,
            nodes: parts.nodes.into(),
            cells: parts.cells.into(),
            edges: parts.edges.into(),
            ways: parts.ways.into(),
            conditions: parts.conditions.into(),
            lists: parts.lists.into(),
        }
    }

    pub(crate) fn parts(&self) -> Parts<'_> {
        let Self { header, nodes, cells, edges, ways, conditions, lists } = self;
        Parts { header, nodes, cells, edges, ways, conditions, lists }
    }

    /// In the order of [`SECTIONS`](hulltrace::nav::raw::SECTIONS).
    pub(crate) fn sections(&self) -> [&[u8]; 7] {
        let Self { header, nodes, cells, edges, ways, conditions, lists } = self;
        [
            header.as_bytes(),
            nodes.as_bytes(),
            cells.as_bytes(),
            edges.as_bytes(),
            ways.as_bytes(),
            conditions.as_bytes(),
            lists.as_bytes(),
        ]
    }
}

/// Records in the order of a key, and where each has gone.
fn sorted<T, K: Ord>(records: &[T], key: impl Fn(&T) -> K) -> (Vec<&T>, Vec<u32>) {
    let mut order = (0..records.len()).collect::<Vec<_>>();
    let mut places = vec![0; records.len()];
    order.sort_by_cached_key(|&index| key(&records[index]));
    (0..).zip(&order).for_each(|(place, &index)| places[index] = place);
    (order.into_iter().map(|index| &records[index]).collect(), places)
}

/// The least cost from one node to each.
fn distances(edges: &[Vec<(usize, u32)>], from: usize) -> Vec<u32> {
    let mut least = vec![FURTHEST; edges.len()];
    let mut queue = BinaryHeap::from([Reverse((0, from))]);
    least[from] = 0;
    while let Some(Reverse((cost, node))) = queue.pop() {
        for &(to, more) in if cost == least[node] { &edges[node][..] } else { &[] } {
            if cost + more < least[to] {
                least[to] = cost + more;
                queue.push(Reverse((cost + more, to)));
            }
        }
    }
    least
}

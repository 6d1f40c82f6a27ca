//! Partitions one cell by its lines, until each region has none inside it and so lies in one sector.

use crate::Error;
use crate::doom::records::Records;
use glam::DVec2;
use hulltrace::sector::raw::{Node, VOID, Word};

/// A point this close to a partition lies on it.
const TOLERANCE: f64 = 1e-7;

/// How many lines are tried as each partition.
const CANDIDATES: usize = 4;

/// The most nodes in all the trees, and the most pieces sorted to make them. Only lines that cross by the
/// thousand come near either.
const MAX_NODES: usize = 1 << 23;
const MAX_WORK: usize = 1 << 26;

/// The part of a line within a region.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) line: u32,
    pub(super) ends: [DVec2; 2],
}

pub(super) struct Builder<'a> {
    records: &'a Records,
    /// For each line, what is in front of it and behind it.
    leaves: Vec<Option<[i32; 2]>>,
    work: usize,
}

struct Partition {
    point: DVec2,
    /// Towards the front.
    normal: DVec2,
}

impl Partition {
    /// How far each end of a piece is in front.
    fn distances(&self, piece: &Piece) -> [f64; 2] {
        piece.ends.map(|end| self.normal.dot(end - self.point)).map(|own| if own.abs() < TOLERANCE { 0.0 } else { own })
    }

    /// Less for an even division that cuts few pieces.
    fn cost(&self, pieces: &[Piece]) -> usize {
        let (front, back) = pieces.iter().map(|piece| self.distances(piece)).fold((0, 0), |(front, back), [a, b]| {
            (front + usize::from(a.max(b) > 0.0), back + usize::from(a.min(b) < 0.0))
        });
        2 * (front + back) + front.max(back)
    }
}

impl<'a> Builder<'a> {
    pub(super) fn new(records: &'a Records, leaves: Vec<Option<[i32; 2]>>) -> Self {
        Self { records, leaves, work: 0 }
    }

    /// Appends a tree, each node before its children. Returns its root, or `None` if no piece tells anything.
    pub(super) fn grow(&mut self, mut pieces: Vec<Piece>, nodes: &mut Vec<Node>) -> Result<Option<i32>, Error> {
        pieces.retain(|own| self.leaves[own.line as usize].is_some() && own.ends[0].distance(own.ends[1]) > 1e-4);
        if pieces.is_empty() {
            return Ok(None);
        }
        let root = nodes.len() as i32;
        let mut regions = vec![(pieces, None::<(usize, usize)>)];
        while let Some((pieces, parent)) = regions.pop() {
            let candidates = pieces.iter().step_by(pieces.len().div_ceil(CANDIDATES)).map(|piece| piece.line);
            let line = candidates.min_by_key(|&line| self.partition(line).cost(&pieces)).unwrap_or_default();
            self.work += pieces.len();
            if self.work > MAX_WORK || nodes.len() == MAX_NODES {
                let cause = "too many lines cross or crowd near it to find the sectors there";
                return Err(Error::too_large(format_args!("line {line}"), cause));
            }

            let (sides, leaves) = self.divide(line, &pieces);
            if let Some((parent, side)) = parent {
                nodes[parent].children[side] = Word::new(nodes.len() as u32);
            }
            let inhabited = sides.into_iter().enumerate().filter(|(_, pieces)| !pieces.is_empty());
            regions.extend(inhabited.map(|(side, pieces)| (pieces, Some((nodes.len(), side)))));
            nodes.push(Node { line: Word::new(line), children: leaves.map(Word::from_signed) });
        }
        Ok(Some(root))
    }

    fn partition(&self, line: u32) -> Partition {
        let [a, b] = self.records.ends(&self.records.lines[line as usize]);
        Partition { point: a, normal: (a - b).perp().normalize() }
    }

    /// The pieces in front of a line and behind it, and the leaves that those which lie on it give.
    fn divide(&self, line: u32, pieces: &[Piece]) -> ([Vec<Piece>; 2], [i32; 2]) {
        let partition = self.partition(line);
        let mut sides = [Vec::new(), Vec::new()];
        // Two walls may stand back to back, so a sector outweighs the void; and then the longer piece wins.
        let mut leaves = [(VOID, (false, 0.0)); 2];
        for piece @ &Piece { ends: [a, b], .. } in pieces {
            let [from, to] = if piece.line == line { [0.0; 2] } else { partition.distances(piece) };
            if from * to < 0.0 {
                let cut = a.lerp(b, from / (from - to));
                sides[usize::from(from < 0.0)].push(Piece { ends: [a, cut], ..*piece });
                sides[usize::from(to < 0.0)].push(Piece { ends: [cut, b], ..*piece });
            } else if from + to != 0.0 {
                sides[usize::from(from + to < 0.0)].push(*piece);
            } else {
                let is_reversed = partition.normal.dot((a - b).perp()) < 0.0;
                for (side, &leaf) in self.leaves[piece.line as usize].iter().flatten().enumerate() {
                    let best = &mut leaves[side ^ usize::from(is_reversed)];
                    let weight = (leaf != VOID, a.distance(b));
                    if weight > best.1 {
                        *best = (leaf, weight);
                    }
                }
            }
        }
        (sides, leaves.map(|(leaf, _)| leaf))
    }
}

//! The node tree that a map comes with: vanilla, extended or compressed.

use super::Warnings;
use super::binary::point;
use super::lumps::Lumps;
use super::records::Records;
use crate::Error;
use crate::polytope::HalfSpace;
use flate2::read::ZlibDecoder;
use glam::DVec2;
use std::io::Read;
use zerocopy::little_endian::{I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable};

/// Compressed nodes may inflate to this many bytes, and [`BYTES_A_LINE`] more for each line of the map.
const BYTES_AT_LEAST: usize = 1 << 20;
/// Real nodes take under 200.
const BYTES_A_LINE: usize = 2048;
const BYTES_AT_MOST: usize = 1 << 28;

/// The tree that a node builder made for a map.
#[derive(Clone, Debug)]
pub struct Nodes {
    format: &'static str,
    nodes: Vec<Node>,
    /// Each subsector's part of `segs`.
    leaves: Vec<std::ops::Range<usize>>,
    segs: Vec<Seg>,
}

/// A line that cuts a region in two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// A point on the line.
    pub point: [f64; 2],
    /// The line's direction, of any length.
    pub direction: [f64; 2],
    /// What lies on the line's right, and on its left.
    pub children: [Child; 2],
}

/// One side of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// The node with this index.
    Node(u32),
    /// The subsector with this index.
    Subsector(u32),
}

/// A convex part of a sector.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subsector {
    /// The sector that the subsector is a part of, taken from the first of its segs that lies on a line.
    pub sector: Option<u32>,
    /// The subsector's corners, clockwise. A sliver may have none.
    pub corners: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Seg {
    /// Its first vertex, in the formats whose segs close each subsector.
    start: Option<DVec2>,
    /// Its line, and whether it lies on the back.
    line: Option<(u32, bool)>,
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct NodeRecord<Coordinate, Index> {
    partition: [Coordinate; 4],
    _bounds: [I16; 8],
    children: [Index; 2],
}

#[derive(FromBytes, Immutable)]
#[repr(C)]
struct ExtendedSeg<Index> {
    start: U32,
    _end_or_partner: U32,
    line: Index,
    side: u8,
}

impl Nodes {
    /// `"vanilla"`, or the tag of an extended format, such as `"XNOD"` or `"ZGL3"`.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// The nodes. The root is the last; a map of one subsector has none.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The number of subsectors.
    pub fn subsector_count(&self) -> usize {
        self.leaves.len()
    }

    pub(super) fn subsectors(&self, records: &Records) -> Vec<Subsector> {
        let sector =
            |seg: &Seg| seg.line.and_then(|(line, back)| records.lines[line as usize].sectors[usize::from(back)]);
        let of_segs = |segs: &[Seg]| Subsector {
            sector: segs.iter().find_map(sector),
            corners: segs.iter().filter_map(|seg| Some(seg.start?.to_array())).collect(),
        };
        let mut subsectors: Vec<_> = self.leaves.iter().map(|leaf| of_segs(&self.segs[leaf.clone()])).collect();
        if self.segs.iter().any(|seg| seg.start.is_some()) {
            return subsectors;
        }

        let corners = records.vertices.iter().map(|vertex| vertex.at);
        let (low, high) = corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let all = vec![[low.x, low.y, 0.0], [low.x, high.y, 0.0], [high.x, high.y, 0.0], [high.x, low.y, 0.0]];
        let root = self.nodes.len().checked_sub(1).map_or(Child::Subsector(0), |root| Child::Node(root as u32));
        let mut regions = vec![(root, all)];
        while let Some((child, region)) = regions.pop() {
            match child {
                Child::Node(node) => {
                    let Node { point, direction, children } = self.nodes[node as usize];
                    regions.push((children[0], right_of(&region, point.into(), direction.into())));
                    regions.push((children[1], right_of(&region, point.into(), -DVec2::from(direction))));
                }
                Child::Subsector(leaf) => {
                    let lines = self.segs[self.leaves[leaf as usize].clone()].iter().filter_map(|seg| seg.line);
                    let region = lines.fold(region, |region, (line, back)| {
                        let [a, b] = records.ends(&records.lines[line as usize]);
                        right_of(&region, a, if back { a - b } else { b - a })
                    });
                    subsectors[leaf as usize].corners = region.iter().map(|&[x, y, _]| [x, y]).collect();
                }
            }
        }
        subsectors
    }

    /// Refuses bad indices, and anything but a tree.
    fn check(self, lump: &str, records: &Records) -> Result<Self, Error> {
        let refuse = |cause: String| Err(Error::damaged(lump, cause));
        if let Some(seg) =
            self.segs.iter().position(|seg| seg.line.is_some_and(|own| own.0 as usize >= records.lines.len()))
        {
            return refuse(format!("seg {seg} names a line that does not exist"));
        }
        if let Some(leaf) = self.leaves.iter().position(|leaf| leaf.end > self.segs.len()) {
            return refuse(format!("subsector {leaf} names segs that do not exist"));
        }
        if self.leaves.is_empty() {
            return refuse("there are no subsectors".into());
        }
        // If the root has no parent and nothing has two, no cycle can be reached from the root.
        let mut nodes = vec![false; self.nodes.len().saturating_sub(1)];
        let mut leaves = vec![false; self.leaves.len()];
        for (number, child) in self.nodes.iter().enumerate().flat_map(|(at, node)| node.children.map(|own| (at, own))) {
            let has_parent = match child {
                Child::Node(node) => nodes.get_mut(node as usize),
                Child::Subsector(leaf) => leaves.get_mut(leaf as usize),
            };
            if has_parent.is_none_or(|has_parent| std::mem::replace(has_parent, true)) {
                return refuse(format!("node {number} has a child that does not exist or is not its own"));
            }
        }
        Ok(self)
    }
}

fn right_of(polygon: &[[f64; 3]], point: DVec2, direction: DVec2) -> Vec<[f64; 3]> {
    let left = direction.perp().normalize_or_zero();
    let mut kept = Vec::new();
    HalfSpace { normal: [left.x, left.y, 0.0], dist: left.dot(point) }.clip(polygon, &mut kept);
    kept
}

fn node([x, y, dx, dy]: [f64; 4], children: [u32; 2], leaf_bit: u32) -> Node {
    let child = |child| if child & leaf_bit == 0 { Child::Node(child) } else { Child::Subsector(child & !leaf_bit) };
    Node { point: [x, y], direction: [dx, dy], children: children.map(child) }
}

/// The map's nodes, if it has any.
pub(super) fn read(lumps: &Lumps<'_>, records: &Records, warnings: &mut Warnings) -> Result<Option<Nodes>, Error> {
    const TAGS: [&str; 8] = ["XNOD", "ZNOD", "XGLN", "ZGLN", "XGL2", "ZGL2", "XGL3", "ZGL3"];
    for lump in ["ZNODES", "SSECTORS", "NODES"] {
        let bytes = lumps.optional(lump)?;
        if let Some(tag) = TAGS.into_iter().find(|tag| bytes.starts_with(tag.as_bytes())) {
            let inflated = tag.starts_with('Z').then(|| inflate(lump, &bytes[4..], records)).transpose()?;
            let reader = Reader { lump, rest: inflated.as_deref().unwrap_or(&bytes[4..]) };
            return extended(tag, reader, records)?.check(lump, records).map(Some);
        }
        if bytes.starts_with(b"xNd4") || (lump == "ZNODES" && !bytes.is_empty()) {
            return Err(Error::damaged(lump, "its format is not one that we read"));
        }
    }

    let leaf = |&[count, first]: &[U16; 2]| first.get().into()..usize::from(first.get()) + usize::from(count.get());
    let leaves: Vec<_> = lumps.records("SSECTORS", warnings)?.iter().map(leaf).collect();
    let seg = |&[_, _, _, line, side, _]: &[U16; 6]| Seg { start: None, line: Some((line.get().into(), side != 0)) };
    let segs = lumps.records("SEGS", warnings)?.iter().map(seg).collect();
    let vanilla = |record: &NodeRecord<I16, U16>| {
        node(record.partition.map(|own| own.get().into()), record.children.map(|own| own.get().into()), 1 << 15)
    };
    let nodes: Vec<_> = lumps.records("NODES", warnings)?.iter().map(vanilla).collect();
    if nodes.is_empty() && leaves.is_empty() {
        return Ok(None);
    }
    Nodes { format: "vanilla", nodes, leaves, segs }.check("NODES", records).map(Some)
}

fn inflate(lump: &str, bytes: &[u8], records: &Records) -> Result<Vec<u8>, Error> {
    let limit = (BYTES_AT_LEAST + BYTES_A_LINE.saturating_mul(records.lines.len())).min(BYTES_AT_MOST);
    let mut inflated = Vec::new();
    let outcome = ZlibDecoder::new(bytes).take(limit as u64 + 1).read_to_end(&mut inflated);
    outcome.map_err(|_| Error::damaged(lump, "its compressed data is damaged or truncated"))?;
    if inflated.len() > limit {
        return Err(Error::too_large(
            lump,
            format_args!("it inflates to more than the limit of {limit} bytes for this map"),
        ));
    }
    Ok(inflated)
}

struct Reader<'a> {
    lump: &'a str,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn take<T: FromBytes + Immutable>(&mut self, count: usize, what: &str) -> Result<&'a [T], Error> {
        let truncated = |_| Error::damaged(self.lump, format_args!("it is truncated in its {what}"));
        let records;
        (records, self.rest) = <[T]>::ref_from_prefix_with_elems(self.rest, count).map_err(truncated)?;
        Ok(records)
    }

    /// A count, and that many records.
    fn table<T: FromBytes + Immutable>(&mut self, what: &str) -> Result<&'a [T], Error> {
        let count = self.take::<U32>(1, what)?[0].get() as usize;
        self.take(count, what)
    }
}

fn extended(format: &'static str, mut reader: Reader<'_>, records: &Records) -> Result<Nodes, Error> {
    let fixed = |value: I32| f64::from(value.get()) / 65_536.0;
    let old = reader.take::<U32>(1, "vertices")?[0].get() as usize;
    let new = reader.table::<[I32; 2]>("vertices")?;
    let mut end = 0usize;
    let leaf = |count: &U32| {
        let start = end;
        end = end.saturating_add(count.get() as usize);
        start..end
    };
    let leaves = reader.table("subsectors")?.iter().map(leaf).collect();

    let lump = reader.lump;
    let is_closed = !format.ends_with("NOD");
    let seg = |start: U32, line: Option<u32>, side: u8| {
        let start = match (start.get() as usize).checked_sub(old) {
            None => records.vertices.get(start.get() as usize).map(|vertex| vertex.at),
            Some(index) => new.get(index).map(|&[x, y]| DVec2::new(fixed(x), fixed(y))),
        };
        let start = start.ok_or_else(|| Error::damaged(lump, "a seg names a vertex that does not exist"))?;
        Ok(Seg { start: is_closed.then_some(start), line: line.map(|line| (line, side != 0)) })
    };
    let segs: Result<_, Error> = if format.ends_with(['2', '3']) {
        let wide =
            |own: &ExtendedSeg<U32>| seg(own.start, (own.line != U32::MAX_VALUE).then(|| own.line.get()), own.side);
        reader.table("segs")?.iter().map(wide).collect()
    } else {
        let line = |line: U16| (line != U16::MAX_VALUE).then(|| line.get().into());
        reader.table("segs")?.iter().map(|own: &ExtendedSeg<U16>| seg(own.start, line(own.line), own.side)).collect()
    };

    let nodes = if format.ends_with('3') {
        let fine = |own: &NodeRecord<I32, U32>| node(own.partition.map(fixed), own.children.map(U32::get), 1 << 31);
        reader.table("nodes")?.iter().map(fine).collect()
    } else {
        let coarse = |&NodeRecord { partition: [x, y, dx, dy], children, .. }: &NodeRecord<I16, U32>| {
            let (at, direction) = (point([x, y]), point([dx, dy]));
            node([at.x, at.y, direction.x, direction.y], children.map(U32::get), 1 << 31)
        };
        reader.table("nodes")?.iter().map(coarse).collect()
    };
    Ok(Nodes { format, nodes, leaves, segs: segs? })
}

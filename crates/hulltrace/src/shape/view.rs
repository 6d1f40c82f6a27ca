//! The checked view of a shape's frames.

use super::Pose;
use super::raw::{Frame, GRID_BITS, MAX_DEPTH, Node, Parts, PoseRecord};
use crate::geometry::{all, each};
use crate::scalar::{Fixed, Scalar};

/// The most triangles in a frame.
pub const MAX_TRIANGLES: usize = 1 << 16;

/// No vertex is further than this from a shape's origin on any of the shape's axes, scaled or not, in units.
pub const MAX_REACH: i32 = 4096;

/// The triangles of a mesh in one or more frames, each with its tree, checked and borrowed.
/// One shape serves both backends and any number of [`Instance`](super::Instance)s.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a> {
    pub(super) parts: Parts<'a>,
}

impl<'a> Shape<'a> {
    /// Checks everything that a query relies on, in one pass over the tables. The error is the cause.
    #[doc(hidden)]
    pub fn from_parts(parts: Parts<'a>) -> Result<Self, &'static str> {
        if parts.frames.is_empty() {
            return Err("the shape has no frames");
        }
        if !parts.frames.is_sorted_by(|a, b| a.number.get() < b.number.get()) {
            return Err("the frames are out of order");
        }
        let mut seen = Seen::default();
        for frame in parts.frames {
            let root = seen.tree(&parts, frame).ok_or("the tree of a frame is unsound")?;
            if !fits(frame, root, [Fixed::ONE; 3]) {
                return Err("a frame is out of range");
            }
        }
        if seen.nodes != parts.nodes.len() || seen.triangles != parts.triangles.len() {
            return Err("some nodes or triangles belong to no frame");
        }
        Ok(Self { parts })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Parts<'a> {
        &self.parts
    }

    /// The frames that were built, in rising order: each one's number and name in the source file.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (u32, &'a str)> + Clone + use<'a> {
        self.parts.frames.iter().map(|frame| {
            let name = frame.name.split(|&byte| byte == 0).next().unwrap_or_default();
            (frame.number.get(), core::str::from_utf8(name).unwrap_or_default())
        })
    }

    /// The poses of the instances that were stored with it, to be [placed](Self::place).
    pub fn poses<S: Scalar>(&self) -> impl ExactSizeIterator<Item = Pose<S>> + use<'a, S> {
        self.parts.poses.iter().map(PoseRecord::get)
    }

    /// The number of triangles in a frame.
    pub fn triangle_count(&self) -> usize {
        self.parts.triangles.len() / self.parts.frames.len().max(1)
    }

    /// How many of a frame's triangles belong to closed parts, which are solid inside. Finding it reads a frame's tree.
    pub fn closed_triangle_count(&self) -> usize {
        let end = self.parts.frames.get(1).map_or(usize::MAX, |next| next.root.get() as usize);
        let closed = self.parts.nodes.iter().take(end).filter(|node| node.link.is_closed());
        closed.map(|node| node.link.triangles()).sum()
    }

    pub(super) fn frame(&self, number: u32) -> Option<(&'a Frame, &'a Node)> {
        let frames = self.parts.frames;
        let frame = frames.get(frames.binary_search_by_key(&number, |frame| frame.number.get()).ok()?)?;
        Some((frame, self.parts.nodes.get(frame.root.get() as usize)?))
    }
}

/// Whether a frame, scaled, lies within [`MAX_REACH`], on a grid that is at most four times as wide.
pub(super) fn fits(frame: &Frame, root: &Node, scale: [Fixed; 3]) -> bool {
    const REACH: i64 = (MAX_REACH as i64) << Fixed::FRAC_NBITS;
    all(|axis| {
        let [centre, half_size] = [frame.centre, frame.half_size].map(|words| i64::from(words[axis].signed()));
        let within = |length: i64, limit: i64| {
            length.abs().saturating_mul(scale[axis].to_bits().into()) <= limit << Fixed::FRAC_NBITS
        };
        let corner = |on_grid: [i32; 3]| centre + ((half_size * i64::from(on_grid[axis])) >> GRID_BITS);
        within(centre, REACH)
            && within(half_size, 4 * REACH)
            && within(corner(root.min.get()), REACH)
            && within(corner(root.max.get()), REACH)
    })
}

/// How many nodes and triangles the trees so far have used. Each must be the next in its table, so none
/// is shared and there is no cycle.
#[derive(Default)]
struct Seen {
    nodes: usize,
    triangles: usize,
}

impl Seen {
    /// The root of a frame's tree, if that is sound.
    fn tree<'a>(&mut self, parts: &Parts<'a>, frame: &Frame) -> Option<&'a Node> {
        let root = parts.nodes.get(self.nodes).filter(|_| frame.root.get() as usize == self.nodes)?;
        self.nodes += 1;
        let before = self.triangles;
        let mut pending = heapless::Vec::<(&Node, usize), MAX_DEPTH>::new();
        if !root.link.is_empty() {
            pending.push((root, 1)).ok()?;
        }
        while let Some((node, depth)) = pending.pop() {
            let (first, count) = (node.link.first(), node.link.triangles());
            if count > 0 {
                let triangles = parts.triangles.get(first..first + count).filter(|_| first == self.triangles)?;
                let mut corners = triangles.iter().flat_map(|triangle| &triangle.corners);
                corners.all(|corner| holds(node, corner.get(), corner.get())).then_some(())?;
                self.triangles += count;
                continue;
            }
            let pair = parts.nodes.get(first..first + 2).filter(|_| first == self.nodes && depth < MAX_DEPTH)?;
            self.nodes += 2;
            for child in pair.iter().rev() {
                holds(node, child.min.get(), child.max.get()).then_some(())?;
                pending.push((child, depth + 1)).ok()?;
            }
        }
        let count = self.triangles - before;
        let is_even_share = count <= MAX_TRIANGLES && count == parts.triangles.len() / parts.frames.len().max(1);
        (is_even_share && holds(root, root.min.get(), root.max.get())).then_some(root)
    }
}

fn holds(node: &Node, min: [i32; 3], max: [i32; 3]) -> bool {
    let bounds = each(|axis| [node.min.get()[axis], min[axis], max[axis], node.max.get()[axis]]);
    all(|axis| bounds[axis].is_sorted())
}

//! One hull of one body, in the body's own space: its roots in the index, and its surfaces.

use super::bounds::Bounds;
use super::grid::{Span, reach};
use super::piece::{Approach, Contact, Ends, Stop};
use super::raw::{Node, Parts, Size, Source, Tree, Word};
use super::{Contents, Profile};
use crate::geometry::{Aabb, Plane};
use crate::scalar::{Number, Quad, Scalar};

/// A tree with the tables that it points into, and the rules to walk it by. With `F32_TIES`, fixed point puts a point
/// that is within rounding of a slanted plane on the side that `f32` puts it.
#[derive(Clone, Copy)]
pub(super) struct TreeView<'a, const DEPTH: usize, const F32_TIES: bool = false> {
    pub(super) parts: &'a Parts<'a>,
    pub(super) tree: &'a Tree,
    pub(super) profile: Profile,
    /// Whether no normal is much longer than 1.
    pub(super) has_unit_normals: bool,
}

impl<const DEPTH: usize, const F32_TIES: bool> TreeView<'_, DEPTH, F32_TIES> {
    /// How far two points lie along a node's normal. A point is behind the plane if that is less than the distance.
    #[inline(always)]
    pub(super) fn both_along<S: Scalar>(node: &Node, a: &Stop<S>, b: &Stop<S>) -> (S, S) {
        let (near, far) = node.both_along::<S>(a, b);
        if F32_TIES && !S::FLOAT && node.axis().is_none() {
            let plane = node.plane::<S>();
            (near.settle_tie(a.at(), plane.normal, plane.dist), far.settle_tie(b.at(), plane.normal, plane.dist))
        } else {
            (near, far)
        }
    }

    /// Whether a point is behind a node's plane. A point on the plane is in front of it.
    #[inline(always)]
    pub(super) fn is_behind<S: Scalar>(node: &Node, point: &Stop<S>) -> bool {
        Self::both_along::<S>(node, point, point).0 < node.dist()
    }

    /// The contents of the leaf below `root` that holds `point`.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn leaf_at<S: Scalar>(nodes: &[Node], root: i32, point: &Stop<S>) -> Contents {
        let mut child = root;
        while let Some(node) = nodes.get(child as u32 as usize) {
            child = node.child(Self::is_behind::<S>(node, point));
        }
        Contents(child)
    }

    /// [`Self::leaf_at`] for a child that is often a leaf itself. A small CPU holds the loop once for all such callers.
    #[inline(always)]
    pub(super) fn leaf_below<S: Scalar>(nodes: &[Node], child: i32, point: &Stop<S>) -> Contents {
        #[inline(never)]
        fn shared<S: Scalar, const DEPTH: usize, const F32_TIES: bool>(
            nodes: &[Node],
            root: i32,
            point: &Stop<S>,
        ) -> Contents {
            TreeView::<DEPTH, F32_TIES>::leaf_at::<S>(nodes, root, point)
        }
        match child {
            _ if !cfg!(small) => Self::leaf_at::<S>(nodes, child, point),
            ..0 => Contents(child),
            _ => shared::<S, DEPTH, F32_TIES>(nodes, child, point),
        }
    }

    #[inline(always)]
    pub(super) fn has_index(self) -> bool {
        self.tree.grid.counts[0].get() != 0
    }

    /// The root of the whole tree, as the map has it.
    #[inline(always)]
    pub(super) fn plain_root(self) -> i32 {
        if self.profile.rules().hollow_hulls { self.tree.goldsrc_root } else { self.tree.root }.signed()
    }

    /// The smallest tree that answers for a move.
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    pub(super) fn root_for(self, span: Span) -> i32 {
        match self.tree.grid.root(self.parts.cells, span) {
            Some(root) => root,
            None => self.plain_root(),
        }
    }

    /// [`Self::root_for`] for the moves within an area.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn root_around(&self, area: &Bounds) -> i32 {
        self.root_for(Span::around(*area))
    }

    /// The smallest tree that answers for a move between two points in range.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn root_between<S: Scalar>(&self, (start, end): &Ends<S>) -> i32 {
        // A host's vector unit finds out cheaply that a move is too long for any cell.
        let longest = reach(self.tree.grid.shift.get());
        let may_fit = cfg!(small) || !S::FLOAT || start.corner_if_within(*end, [longest; 3], S::RANGE).is_some();
        if self.has_index() && may_fit { self.root_for(Span::of(start.at(), end.at())) } else { self.plain_root() }
    }

    /// The contents of the leaf that holds a point in range.
    #[inline(never)]
    pub(super) fn contents<S: Scalar>(self, point: Stop<S>) -> Contents {
        Self::leaf_at::<S>(self.parts.nodes, self.root_for(Span::at(point.at())), &point)
    }

    /// [`Self::contents`], except that a solid point may count as empty.
    #[inline(never)]
    pub(super) fn liquid<S: Scalar>(self, point: Stop<S>) -> Contents {
        let mut child = self.root_for(Span::at(point.at()));
        while let Some(node) = self.parts.nodes.get(child as u32 as usize) {
            if node.is_dry() {
                return Contents::EMPTY;
            }
            child = node.child(Self::is_behind::<S>(node, &point));
        }
        Contents(child)
    }

    /// The root from which to look up the contact of a walk from `root`.
    #[inline(always)]
    pub(super) fn root_at<S: Scalar>(self, root: i32, contact: &Contact<S>) -> i32 {
        if root == self.plain_root() && self.has_index() { self.root_for(Span::at(contact.stop.at())) } else { root }
    }

    /// The plane of an impact as the file stores it, turned to face the mover, and its node's number.
    #[inline(always)]
    pub(super) fn surface<S: Scalar>(self, approach: Approach) -> Option<(Plane<S>, u32)> {
        self.surface_in(self.parts.nodes, approach)
    }

    /// [`Self::surface`] for an impact in a copy of some of the nodes.
    #[inline(always)]
    pub(super) fn surface_in<S: Scalar>(self, nodes: &[Node], approach: Approach) -> Option<(Plane<S>, u32)> {
        let node = approach.node(nodes)?;
        let (stored, number) = match node.source() {
            Source::File(number) => (Stop::<S>::from_words(node.plane_words()), number),
            Source::Odd(index) => {
                let odd = self.parts.odd_planes.get(index as usize)?;
                let [x, y, z] = odd.normal.map(Word::get);
                (Stop::<S>::from_words([x, y, z, node.dist::<S>().to_word()]), odd.node.get())
            }
        };
        let negates = self.profile.rules().negates_normals;
        let [x, y, z, dist] = stored.turned_if(approach.is_from_back(), negates).to_words();
        let plane = Plane { normal: [x, y, z].map(S::Unit::from_word), dist: S::from_word(dist) };
        Some((plane, number))
    }
}

/// Where [`box_nodes`] start.
pub(super) const BOX_TREE: Tree = zerocopy::transmute!([0u8; size_of::<Tree>()]);

/// The tree of a solid box: its lowest faces are inside it, and its highest are outside.
#[inline(always)]
pub(super) fn box_nodes<S: Scalar>(solid: Aabb<S>) -> [Node; 6] {
    let face = |number| box_node(&solid, number);
    [face(0), face(1), face(2), face(3), face(4), face(5)]
}

#[cfg_attr(not(tiny), inline(always))]
#[cfg_attr(tiny, inline(never))]
fn box_node<S: Scalar>(solid: &Aabb<S>, face: usize) -> Node {
    let axis = (face / 2).min(2);
    let inward = if face == 5 { Contents::SOLID.0 } else { face as i32 + 1 };
    let (dist, children) = if face.is_multiple_of(2) {
        (solid.max[axis], [Contents::EMPTY.0, inward])
    } else {
        (solid.min[axis], [inward, Contents::EMPTY.0])
    };
    let size = Size { height: 6 - face as u32, leaves: 7 - face as u32, is_dry: false };
    let plane = Plane { normal: [S::Unit::ZERO; 3], dist };
    Node::new(plane, Some(axis), Source::File(face as u32), children, size)
}

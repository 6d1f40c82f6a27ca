//! A hull trace's way through the trees, node by node.
//!
//! This is the engines' plain walk in double precision, with no index. It shows why a trace ends where it does; for the
//! answer itself, to the bit and under any profile, ask [`World::trace`](hulltrace::hull::World::trace).

use crate::boundary::portal;
use crate::solid::{Line, Side, Solid};
use crate::{Error, polygon, widen};
use glam::DVec3;
use hulltrace::Scalar;
use hulltrace::hull::{Contents, Profile, Query};
use hulltrace_maps::HullMap;

/// The most steps that [`steps`] gives for one trace.
pub const MAX_STEPS: usize = 1 << 14;

/// How far short of a plane a piece is split, in units.
const MARGIN: f64 = 1.0 / 32.0;

/// A node's polygon reaches this far around the move, in units.
const AROUND: f64 = 192.0;

/// One node or leaf, met by one piece of the move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The model whose tree is walked.
    pub model: u32,
    /// The number of nodes between this step and the root of the tree.
    pub depth: usize,
    /// The ends of the piece, in world space.
    pub piece: [[f64; 3]; 2],
    /// What happens to the piece.
    pub action: Action,
    /// The node, unless this is a leaf.
    pub node: Option<Node>,
}

/// A node that a piece meets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The node's number in the map file.
    pub number: u32,
    /// The normal of the node's plane, in world space, towards the front.
    pub normal: [f64; 3],
    /// The distance of the node's plane from the world's origin.
    pub dist: f64,
    /// The part of the plane that the node divides, near the move. It may be empty.
    pub polygon: Vec<[f64; 3]>,
}

/// What happens to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// The piece lies wholly in front of the plane.
    Front,
    /// The piece lies wholly behind the plane.
    Back,
    /// The piece crosses the plane. It is split, and its near part is walked first.
    Split,
    /// The piece's near part got through and the far side is not solid, so the far part is walked.
    Cross,
    /// The piece lies in a leaf with these contents.
    Leaf(Contents),
    /// The far side is solid, so the move ends at this plane.
    Hit,
    /// The far side is solid, and the move has never been out of solid.
    Trapped,
}

/// The steps of a trace through the world, and then through each solid brush entity that it comes near. Each tree is
/// walked with the whole move, and the trace reports the earliest hit.
pub fn steps<S: Scalar>(map: &HullMap<S>, query: &Query<S>, profile: Profile) -> Result<Vec<Step>, Error> {
    if !map.level().has_hull(query.hull) {
        return Err(Error::MissingHull(query.hull));
    }
    let ends = [query.start, query.end].map(widen);
    let line = Line { origin: ends[0], direction: (ends[1] - ends[0]).normalize_or_zero() };
    let whole = (0.0, ends[0].distance(ends[1]));
    let mut steps = Vec::new();
    for solid in Solid::met_by(map, query.hull, profile) {
        let comes_near = || {
            let walls = DVec3::AXES.into_iter().flat_map(|axis| [(axis, solid.bounds[1]), (-axis, solid.bounds[0])]);
            let mut walls = walls.map(|(normal, corner)| Side { normal, dist: corner.dot(normal), node: 0 });
            walls.try_fold(whole, |stretch, wall| line.clip(stretch, &wall, 1.0)).is_some()
        };
        if solid.model == 0 || (solid.contents == Contents::SOLID && comes_near()) {
            walk(&solid, ends, &mut steps)?;
        }
    }
    Ok(steps)
}

/// The far part of a split, which waits until the near part has got through.
struct Pending {
    depth: usize,
    /// The node's plane, with its normal towards the front.
    side: Side,
    is_far_side_behind: bool,
    far_child: i32,
    piece: [DVec3; 2],
}

fn walk<S: Scalar>(solid: &Solid<'_, S>, ends: [DVec3; 2], steps: &mut Vec<Step>) -> Result<(), Error> {
    let [low, high] = polygon::bounds(&ends);
    let mut tell = |above: &[Side], piece: [DVec3; 2], action, side: Option<Side>| {
        let node = side.map(|side| {
            let corners = polygon::within(portal(&side, above, S::RANGE.into()), [low - AROUND, high + AROUND]);
            let polygon = corners.into_iter().map(Into::into).collect();
            Node { number: side.node, normal: side.normal.into(), dist: side.dist, polygon }
        });
        steps.push(Step { model: solid.model, depth: above.len(), piece: piece.map(Into::into), action, node });
        if steps.len() > MAX_STEPS { Err(Error::TooManySteps) } else { Ok(()) }
    };
    let mut above = Vec::new();
    let mut pending = Vec::new();
    let mut has_been_free = false;
    let mut piece = ends;
    let mut child = solid.root;
    loop {
        while let Some((side, children)) = solid.node(child) {
            let [near, far] = piece.map(|end| side.gap(end));
            let is_behind = near < 0.0;
            if is_behind == (far < 0.0) {
                tell(&above, piece, if is_behind { Action::Back } else { Action::Front }, Some(side))?;
            } else {
                tell(&above, piece, Action::Split, Some(side))?;
                let split = piece[0].lerp(piece[1], ((near.abs() - MARGIN) / (near - far).abs()).clamp(0.0, 1.0));
                pending.push(Pending {
                    depth: above.len(),
                    side,
                    is_far_side_behind: !is_behind,
                    far_child: children[usize::from(!is_behind)],
                    piece: [split, piece[1]],
                });
                piece[1] = split;
            }
            above.push(if is_behind { side } else { side.flipped() });
            child = children[usize::from(is_behind)];
        }
        let contents = Contents::from_code(child).unwrap_or(Contents::EMPTY);
        tell(&above, piece, Action::Leaf(contents), None)?;
        has_been_free |= contents != Contents::SOLID;

        let Some(next) = pending.pop() else { return Ok(()) };
        above.truncate(next.depth);
        if solid.leaf_below(next.far_child, next.piece[0]) == Contents::SOLID.code() {
            let action = if has_been_free { Action::Hit } else { Action::Trapped };
            return tell(&above, [ends[0], next.piece[0]], action, Some(next.side));
        }
        tell(&above, next.piece, Action::Cross, Some(next.side))?;
        above.push(if next.is_far_side_behind { next.side } else { next.side.flipped() });
        piece = next.piece;
        child = next.far_child;
    }
}

//! Proves that a lump's nodes form trees that every walk gets through quickly.

use super::lumps::Lump;
use super::records::{Model, Node, Plane};
use crate::error::Recurring;
use crate::{Error, Warning};
use hulltrace::hull::MAX_DEPTH;
use hulltrace::hull::raw::{MAX_LEAVES, Size};

/// The most leaves in all of a map's trees together, counting shared subtrees each time.
const MAX_TOTAL_LEAVES: u64 = 1 << 24;

/// The nodes of one lump, with no bad index, no cycle, and no tree too deep or too large.
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    pub(crate) lump: Lump,
    pub(crate) nodes: Vec<Node>,
    /// The size of the subtree at each node.
    pub(crate) sizes: Vec<Size>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    OnPath,
    Done,
}

impl Forest {
    pub(super) fn new(lump: Lump, nodes: Vec<Node>, plane_count: usize) -> Result<Self, Error> {
        for (index, node) in nodes.iter().enumerate() {
            let out_of_range = |what, value, count| {
                Error::damaged(lump.record(index), format_args!("{what} {value} is out of range; there are {count}"))
            };
            if !usize::try_from(node.plane).is_ok_and(|plane| plane < plane_count) {
                return Err(out_of_range("plane", node.plane, plane_count));
            }
            if let Some(&child) = node.children.iter().find(|&&child| child >= nodes.len() as i32) {
                return Err(out_of_range("child", child, nodes.len()));
            }
        }
        let mut forest = Self { lump, sizes: vec![Size::LEAF; nodes.len()], nodes };
        forest.measure()?;
        Ok(forest)
    }

    /// The size of the subtree at a child or a root.
    pub(crate) fn size(&self, child: i32) -> Size {
        self.sizes.get(child as usize).copied().unwrap_or(Size::LEAF)
    }

    /// Marks in `is_used` the planes of all the nodes under some roots.
    fn mark_planes(&self, roots: impl Iterator<Item = i32>, is_used: &mut [bool]) {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut pending: Vec<_> = roots.collect();
        while let Some(child) = pending.pop() {
            if let Some(node) = self.nodes.get(child as usize)
                && !std::mem::replace(&mut is_seen[child as usize], true)
            {
                is_used[node.plane as usize] = true;
                pending.extend(node.children);
            }
        }
    }

    /// Sizes every node after its children, visiting each once however often it is shared.
    fn measure(&mut self) -> Result<(), Error> {
        let mut visits = vec![Visit::New; self.nodes.len()];
        let mut path = Vec::new();
        for first in 0..self.nodes.len() {
            if visits[first] == Visit::New {
                path.push(first);
            }
            while let Some(&index) = path.last() {
                visits[index] = Visit::OnPath;
                let mut children =
                    self.nodes[index].children.into_iter().filter_map(|child| usize::try_from(child).ok());
                match children.find(|&child| visits[child] != Visit::Done) {
                    Some(child) if visits[child] == Visit::OnPath => {
                        let cause = format_args!("its child {child} is also above it, so the tree has a cycle");
                        return Err(Error::damaged(self.lump.record(index), cause));
                    }
                    Some(child) => path.push(child),
                    None => {
                        self.sizes[index] = self.checked_size(index)?;
                        visits[index] = Visit::Done;
                        path.pop();
                    }
                }
            }
        }
        Ok(())
    }

    fn checked_size(&self, index: usize) -> Result<Size, Error> {
        let [front, back] = self.nodes[index].children.map(|child| self.size(child));
        let size = Size::above(front, back);
        let cause = if size.height as usize > MAX_DEPTH {
            format!("the tree is too deep: the limit is {MAX_DEPTH} nodes on a path")
        } else if size.leaves > MAX_LEAVES {
            format!("the tree expands to more than {MAX_LEAVES} leaves, counting shared subtrees each time")
        } else {
            return Ok(size);
        };
        Err(Error::too_large(self.lump.record(index), cause))
    }
}

/// Checks the size of all trees together, and warns of roots that lie beyond their lump.
pub(super) fn check_roots(models: &[Model], hulls: &[&Forest]) -> Result<Option<Warning>, Error> {
    let mut beyond = Recurring::default();
    let mut leaves = 0;
    for (index, model) in models.iter().enumerate() {
        for (hull, (forest, root)) in hulls.iter().zip(model.roots).enumerate() {
            // Compilers give an empty hull the number of the next node, so just past the end is usual.
            if root > forest.nodes.len() as i32 {
                let oddity =
                    format!("the root of hull {hull} ({root}) is past the {}, so the hull is empty", forest.lump);
                beyond.note(|| Warning::new(Lump::Models.record(index), oddity));
            }
            leaves += u64::from(forest.size(root).leaves);
        }
        if leaves > MAX_TOTAL_LEAVES {
            let cause = format_args!(
                "the trees expand to more than {MAX_TOTAL_LEAVES} leaves, counting shared subtrees each time"
            );
            return Err(Error::too_large(Lump::Models.record(index), cause));
        }
    }
    Ok(beyond.into_warning())
}

/// Refuses a plane that a node names and that is not finite. One that no node names may hold anything, and is cleared.
pub(super) fn check_planes(planes: &mut [Plane], forests: &[Forest]) -> Result<(), Error> {
    let is_finite = |plane: &Plane| plane.normal.iter().chain([&plane.dist]).all(|value| value.is_finite());
    let named = forests.iter().flat_map(|forest| &forest.nodes).map(|node| node.plane as usize);
    if let Some(index) = named.filter(|&index| !is_finite(&planes[index])).min() {
        let Plane { normal, dist, .. } = planes[index];
        let cause = format_args!("the plane is not finite: normal {normal:?}, distance {dist}");
        return Err(Error::damaged(Lump::Planes.record(index), cause));
    }
    for plane in planes.iter_mut().filter(|plane| !is_finite(plane)) {
        *plane = Plane { normal: [1.0, 0.0, 0.0], dist: 0.0, axis: Some(0) };
    }
    Ok(())
}

/// Warns of planes that a trace can meet and whose type is not their normal. GoldSrc's compilers write the opposite of
/// every plane with such a type, and never use it.
pub(super) fn find_mistyped_planes(planes: &[Plane], models: &[Model], hulls: &[&Forest]) -> Option<Warning> {
    let mut is_used = vec![false; planes.len()];
    for (hull, forest) in hulls.iter().enumerate() {
        forest.mark_planes(models.iter().map(|model| model.roots[hull]), &mut is_used);
    }
    let mut mistyped = Recurring::default();
    for index in (0..planes.len()).filter(|&index| is_used[index] && planes[index].is_mistyped()) {
        let oddity = "its type names an axis that is not its normal; traces follow the type";
        mistyped.note(|| Warning::new(Lump::Planes.record(index), oddity));
    }
    mistyped.into_warning()
}

/// Warns if the world stops a point but has no tree for a player. Maps often leave out hull 2, for large monsters, on
/// purpose, so that alone is no oddity.
pub(super) fn find_missing_hulls(world: &Model, hulls: &[&Forest]) -> Option<Warning> {
    let has_tree = |hull: usize| hulls[hull].nodes.get(world.roots[hull] as usize).is_some();
    let missing: Vec<_> = (1..hulls.len()).filter(|&hull| !has_tree(hull)).collect();
    if !has_tree(0) || missing.iter().all(|&hull| hull == 2) {
        return None;
    }
    let numbers = Vec::from_iter(missing.iter().map(usize::to_string)).join(", ");
    let oddity = format!(
        "the world has no clip nodes in hull {numbers}, so a box of that size meets nothing; compile it without -noclip"
    );
    Some(Warning::new(Lump::Models.record(0), oddity))
}

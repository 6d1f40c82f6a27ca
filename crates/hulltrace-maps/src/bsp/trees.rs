//! Proves that a lump's nodes form trees that every walk gets through quickly.

use super::lumps::Lump;
use super::records::{Model, Node};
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

//! The trees of boxes by which a player finds the few mechanisms near it.

use super::census::{Corners, joined};
use super::draft::Backend;
use hulltrace::mechanism::raw::{NONE, Node};
use hulltrace::records::Word;

/// A tree over the boxes of some mechanisms, each with its number.
pub(super) fn build(mut leaves: Vec<(Corners, u32)>, backend: Backend) -> Vec<Node> {
    let mut nodes = Vec::with_capacity(2 * leaves.len());
    add(&mut leaves, backend, &mut nodes);
    nodes
}

/// Halves the leaves along the longest side of their bounds, so the depth is their logarithm.
fn add(leaves: &mut [(Corners, u32)], backend: Backend, nodes: &mut Vec<Node>) {
    let Some(bounds @ [min, max]) = leaves.iter().map(|&(corners, _)| corners).reduce(joined) else { return };
    let mechanism = if let [(_, only)] = leaves { Word::new(*only) } else { NONE };
    let after = Word::new((nodes.len() + 2 * leaves.len() - 1) as u32);
    nodes.push(Node { bounds: bounds.map(|corner| backend.vector(corner)), after, mechanism });
    if leaves.len() > 1 {
        let axis = (max - min).max_position();
        leaves.sort_by(|([a_min, a_max], _), ([b_min, b_max], _)| {
            (a_min + a_max)[axis].total_cmp(&(b_min + b_max)[axis])
        });
        let (low, high) = leaves.split_at_mut(leaves.len() / 2);
        add(low, backend, nodes);
        add(high, backend, nodes);
    }
}

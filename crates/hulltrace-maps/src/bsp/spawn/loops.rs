//! Finds the loops of relays, which never stop firing.

use super::draft::Draft;
use hulltrace::mechanism::raw::index;

/// For each loop, the place in `drafts` of a relay on it. `members` lists the places of those with each name.
///
/// Names are nodes too, so that many relays that fire one much-used name cost no more than their number.
pub(super) fn find(drafts: &[&Draft], members: &[Vec<usize>]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Never,
        OnPath,
        Done,
    }
    let successor = |node: usize, nth: usize| match drafts.get(node) {
        Some(draft) => Some(drafts.len() + index(*draft.relays_to.get(nth)?)? as usize),
        None => members[node - drafts.len()].get(nth).copied(),
    };
    let mut visits = vec![Visit::Never; drafts.len() + members.len()];
    let mut on_loops = Vec::new();
    for root in 0..drafts.len() {
        // Each node of the path, and how many of its successors have been tried.
        let mut path = Vec::from_iter((visits[root] == Visit::Never).then_some((root, 0)));
        while let Some((node, tried)) = path.pop() {
            let Some(next) = successor(node, tried) else {
                visits[node] = Visit::Done;
                continue;
            };
            visits[node] = Visit::OnPath;
            path.push((node, tried + 1));
            match visits[next] {
                Visit::Never => path.push((next, 0)),
                // Of a relay and a name, the relay has the lower number.
                Visit::OnPath => on_loops.push(node.min(next)),
                Visit::Done => {}
            }
        }
    }
    on_loops.sort_unstable();
    on_loops.dedup();
    on_loops
}

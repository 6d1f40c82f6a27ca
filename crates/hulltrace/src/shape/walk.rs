//! Finds the triangles that a move may meet, nearest first.

use super::probe::Probe;
use super::raw::{Link, MAX_DEPTH, Node, Parts, Triangle};
use core::hint::select_unpredictable;
use core::ops::ControlFlow;

impl Probe {
    /// Calls `visit` with the triangles of each leaf that may be met, or of each such leaf of a closed part, until
    /// it breaks.
    #[inline(always)]
    pub(super) fn walk<B>(
        &mut self,
        parts: &Parts<'_>,
        root: &Node,
        only_closed: bool,
        mut visit: impl FnMut(&mut Self, &Triangle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // The view has checked every index, and that no path overflows this.
        let mut pending = heapless::Vec::<(i64, Link), MAX_DEPTH>::new();
        let mut link = root.link;
        while !link.is_empty() {
            let first = link.first();
            if link.triangles() > 0 {
                for triangle in parts.triangles.get(first..first + link.triangles()).unwrap_or_default() {
                    visit(self, triangle)?;
                }
            } else if let Some([a, b]) = parts.nodes.get(first..first + 2) {
                let a = (self.entry(a, only_closed), a.link);
                let b = (self.entry(b, only_closed), b.link);
                let (near, far) = select_unpredictable(b.0 < a.0, (b, a), (a, b));
                if self.is_in_time(far.0) {
                    let _ = pending.push(far);
                }
                if self.is_in_time(near.0) {
                    link = near.1;
                    continue;
                }
            }
            let next = core::iter::from_fn(|| pending.pop()).find(|&(time, _)| self.is_in_time(time));
            link = next.map_or(Link::EMPTY, |(_, link)| link);
        }
        ControlFlow::Continue(())
    }
}

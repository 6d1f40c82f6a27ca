//! The queries of navigation.

use core::hint::black_box;
use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::nav::{Edge, Follower, Graph, Navigator, Waypoint};

pub(super) fn keep<S: Scalar>() {
    type Walker<S> = Follower<S, &'static mut [Waypoint<S>]>;
    keep!(
        Baked::graph::<S>,
        Graph::<S>::point,
        Edge::need,
        Navigator::<S>::new::<&'static mut [u32]>,
        Navigator::<S>::node_at,
        Navigator::<S>::is_open,
        Navigator::<S>::route,
        Navigator::<S>::smooth,
        Walker::<S>::go,
        Walker::<S>::command,
        Walker::<S>::waypoints,
    );
    black_box::<fn(&Graph<'static, S>, _) -> _>(|graph, node| graph.edges(node).last());
    black_box::<fn(&Navigator<'static, S>, _, &'static mut _) -> _>(|navigator, start, visits| {
        navigator.reachable(start, visits).map(Iterator::last)
    });
}

//! Routes through a [sector level](crate::sector), and a follower that walks them.
//!
//! - A [`Graph`] holds the places where a mover of one size can stand, and the ways between them. Each way was
//!   walked by [`Movement`](crate::sector::Movement) when the graph was built.
//! - A [`Navigator`] borrows a graph, its level and the level's state, and finds routes in storage that you own.
//! - A [`Follower`] turns a route into one [`Command`](crate::sector::Command) a tic.
//!
//! Points are feet, in world space. `hulltrace_maps::nav` builds graphs, and has an example.

mod detour;
mod follower;
mod gates;
mod graph;
mod ground;
#[doc(hidden)]
pub mod raw;
mod route;
mod search;
mod smooth;
mod steer;

pub use follower::Follower;
pub use graph::{Edge, Graph, Need};
pub use route::{End, Navigator, Route, RouteError, Waypoint};
pub use search::Visit;

/// The cost of one tic. The costs of edges and routes are times, in sixteenths of a tic.
pub const TIC_COST: u32 = 16;

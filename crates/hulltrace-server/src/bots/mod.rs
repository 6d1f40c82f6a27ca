//! Headless clients, for load tests and demonstrations.

mod brain;
mod ledges;
mod link;
mod rehearsal;
mod routes;
mod swarm;

pub use brain::{Brain, Wanderer};
pub use link::{Impairment, Link};
pub use rehearsal::rehearse;
pub use swarm::{Report, Swarm};

use crate::Arena;

/// The brain that suits a level, and whatever level the server changes to after it.
pub fn brain_for(_arena: &Arena, seed: u64) -> Box<dyn Brain> {
    Box::new(routes::RouteBot::new(seed))
}

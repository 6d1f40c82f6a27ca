//! A brush entity that takes part in collision.

use hulltrace::hull::Entity;

/// A map's brush entity, and its place in the order of spawning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush<S> {
    pub(crate) entity: Entity<S>,
    pub(crate) spawned: u32,
}

//! Instances as obstacles in a level.

use super::Instance;
use super::instance::named;
use crate::convex::{Cast, Outlines, Stop, earliest};
use crate::geometry::{Aabb, stretch};
use crate::hull::{Body, Contents, Hull, Ladder, QueryError};
use crate::motion::Sweep;
use crate::movement::Surroundings;
use crate::scalar::Scalar;
use crate::sector::{Size, Thing};

impl<S: Scalar> Instance<'_, S> {
    /// A thing that stands for this instance in a Doom level. `index` is the instance's place among the
    /// [world's shapes](crate::sector::World::with_shapes), which are an array or a slice of instances.
    ///
    /// The thing only covers this pose. [Set](crate::sector::Things::set) it again after a change.
    pub fn thing(&self, index: u32) -> Thing<S> {
        let Aabb { min, max } = self.bounds();
        let [x, y] = [0, 1].map(|axis| (max[axis] - min[axis]).scaled(S::thousandths(500)));
        let size = Size::new(x.at_least(y) + S::SKIN, max[2] - min[2]);
        Thing::new(size, [min[0] + x, min[1] + y, min[2]]).with_shape(index)
    }
}

/// A hull world with instances standing in it, for [`Movement::frame`](crate::movement::Movement::frame).
/// The player is blocked by them, slides along them and stands on them, as parts of [`Body::World`].
///
/// Every move is checked against the bounds of each instance, so with hundreds, pass only those nearby.
#[derive(Clone, Copy, Debug)]
pub struct WithShapes<'a, S, W> {
    world: &'a W,
    instances: &'a [Instance<'a, S>],
}

impl<'a, S: Scalar, W: Surroundings<S>> WithShapes<'a, S, W> {
    /// Surroundings in which both `world` and `instances` block the player.
    pub fn new(world: &'a W, instances: &'a [Instance<'a, S>]) -> Self {
        Self { world, instances }
    }

    fn cast(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Cast<S>, QueryError> {
        Cast::new(&self.world.hull_box(hull).ok_or(QueryError::MissingHull(hull))?, start, end)
    }
}

impl<S: Scalar, W: Surroundings<S>> Surroundings<S> for WithShapes<'_, S, W> {
    fn is_robust(&self) -> bool {
        self.world.is_robust()
    }

    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        self.world.hull_box(hull)
    }

    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, (Body, Option<u32>)>, QueryError> {
        let of_world = self.world.sweep(hull, start, end)?;
        let cast = self.cast(hull, start, end)?;
        let of_shapes = self.instances.iter().map(|instance| named(instance.cast(&cast), (Body::World, None)));
        let hits = core::iter::once(of_world).chain(of_shapes).filter_map(|sweep| Some((Stop::of(&sweep)?, sweep)));
        Ok(earliest(hits).unwrap_or(Sweep::Clear))
    }

    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        let cast = self.cast(hull, origin, origin)?;
        Ok(self.world.is_free(hull, origin)? && !self.instances.iter().any(|instance| instance.is_solid(&cast)))
    }

    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.world.contents(point)
    }

    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.world.liquid(point)
    }

    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        self.world.ladder(hull, origin)
    }
}

/// A number past the end, like a move out of range, meets nothing.
impl<S: Scalar> Outlines<S> for &[Instance<'_, S>] {
    fn sweep(&self, which: u32, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Sweep<S, ()> {
        let sweep = self.get(which as usize).and_then(|instance| instance.sweep(mover, start, end).ok());
        sweep.map_or(Sweep::Clear, |sweep| named(sweep, ()))
    }

    fn push_out(&self, which: u32, mover: &Aabb<S>, at: [S; 3]) -> Option<[S; 3]> {
        let push = self.get(which as usize)?.push_out(mover, at).ok()??;
        Some(stretch(push.normal, push.depth))
    }
}

impl<S: Scalar, const N: usize> Outlines<S> for [Instance<'_, S>; N] {
    fn sweep(&self, which: u32, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Sweep<S, ()> {
        self.as_slice().sweep(which, mover, start, end)
    }

    fn push_out(&self, which: u32, mover: &Aabb<S>, at: [S; 3]) -> Option<[S; 3]> {
        self.as_slice().push_out(which, mover, at)
    }
}

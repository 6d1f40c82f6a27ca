//! The robust slide as a pointer, which a world holds only under that profile.

use crate::hull::{Body, QueryError};
use crate::motion::{Motion, Sweeper, robust};
use crate::scalar::Scalar;

/// A body, and its node if it has one.
type Surface = (Body, Option<u32>);

/// The type of [`robust_slide`].
pub(crate) type RobustSlide<S> = fn(
    &dyn Sweeper<S, Surface = Surface, Error = QueryError>,
    &mut Motion<S>,
    <S as Scalar>::Unit,
    &mut dyn FnMut(Surface, [<S as Scalar>::Unit; 3]),
) -> Result<(), QueryError>;

/// [`slide`](crate::motion::slide) by [`Clipping::Robust`](crate::motion::Clipping::Robust), compiled once for all
/// games and worlds.
pub(crate) fn robust_slide<S: Scalar>(
    world: &dyn Sweeper<S, Surface = Surface, Error = QueryError>,
    motion: &mut Motion<S>,
    time: S::Unit,
    touched: &mut dyn FnMut(Surface, [S::Unit; 3]),
) -> Result<(), QueryError> {
    robust::slide(world, motion, time, touched)
}

//! The queries of true shapes.

use hulltrace::Scalar;
use hulltrace::baked::Baked;
use hulltrace::hull::World;
use hulltrace::movement::Surroundings;
use hulltrace::shape::{Instance, Shape, WithShapes};

pub(super) fn keep<S: Scalar>() {
    type Furnished<S> = WithShapes<'static, S, World<'static, S, 64>>;
    keep!(
        Baked::shape,
        Shape::place::<S>,
        Instance::<S>::sweep,
        Instance::<S>::overlaps,
        Instance::<S>::push_out,
        Instance::<S>::thing,
        Furnished::<S>::sweep,
        Furnished::<S>::is_free,
    );
}

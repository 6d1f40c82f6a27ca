//! One routine that sweeps a box against a convex solid, given as planes.
//!
//! Each plane is moved out until the box's origin touches it when the box does (a Minkowski sum), which turns
//! the sweep into a ray cast. That is exact if the planes include the solid's *bevels*: the six axial planes of
//! its bounds, and for each edge the planes through it that are parallel to an axis. Without them the box is
//! stopped early near edges. A solid may be flat, as a wall or a triangle is, or unbounded, as a floor is.
//!
//! A sweep stops 1/32 unit short of a plane, measured along its normal, and is stopped if it would come within
//! 1/64. A box that already touches a plane may move along it or away. An overlap of up to 1/256 unit is touching.
//!
//! ```
//! use hulltrace::{Aabb, Plane, convex, motion::Sweep};
//!
//! let floor = [Plane::<f32> { normal: [0.0, 0.0, 1.0], dist: 0.0 }];
//! let cube = Aabb { min: [-8.0; 3], max: [8.0; 3] };
//!
//! let Sweep::Hit { end, .. } = convex::sweep(floor, &cube, [0.0, 0.0, 40.0], [0.0, 0.0, -24.0])? else { panic!() };
//! assert_eq!(end[2], 8.03125);
//! assert_eq!(convex::push_out(floor, &cube, [0.0, 0.0, 5.0])?.map(|push| push.depth), Some(3.0));
//! # Ok::<(), hulltrace::hull::QueryError>(())
//! ```

mod clip;
mod earliest;

pub(crate) use clip::{Along, Clip, Meeting};
#[doc(hidden)]
pub use earliest::{Stop, earliest};

use crate::geometry::{Aabb, Plane, each, in_range, lerp};
use crate::motion::Sweep;
use crate::query_error::QueryError;
use crate::scalar::{Number, Scalar};

/// The shortest way out of a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push<S: Scalar> {
    /// The direction, out of the solid.
    pub normal: [S::Unit; 3],
    /// How far the box must go that way to merely touch the solid, in units.
    pub depth: S,
}

/// Moves `mover`, a box about its origin, from `start` towards `end`. The solid is what lies behind all of
/// `planes`, whose normals have length 1. The answer's surface is a plane's place among them, from 0.
pub fn sweep<S: Scalar>(
    planes: impl IntoIterator<Item = Plane<S>>,
    mover: &Aabb<S>,
    start: [S; 3],
    end: [S; 3],
) -> Result<Sweep<S, usize>, QueryError> {
    let cast = Cast::new(mover, start, end)?;
    let mut clip = Clip::new();
    let mut ends_inside = true;
    for (index, plane) in planes.into_iter().enumerate() {
        let along = cast.along(&checked(plane)?);
        ends_inside &= along.to < along.dist;
        if clip.face(along, (plane.normal, index)).is_none() {
            return Ok(Sweep::Clear);
        }
    }
    Ok(match clip.finish() {
        None => Sweep::Clear,
        Some(Meeting::Hit(entry, (normal, surface))) => {
            let fraction = entry.fraction();
            Sweep::Hit { fraction, end: lerp(start, end, fraction), normal, surface }
        }
        Some(Meeting::Inside(_, (_, surface))) => {
            Sweep::StartSolid { trapped: ends_inside, normal: [S::Unit::ZERO; 3], surface }
        }
    })
}

/// The smallest push that frees `mover` at `origin` from the solid behind `planes`, or `None` if it is free.
pub fn push_out<S: Scalar>(
    planes: impl IntoIterator<Item = Plane<S>>,
    mover: &Aabb<S>,
    origin: [S; 3],
) -> Result<Option<Push<S>>, QueryError> {
    let cast = Cast::new(mover, origin, origin)?;
    let mut clip = Clip::new();
    for plane in planes {
        if clip.face(cast.along(&checked(plane)?), plane.normal).is_none() {
            return Ok(None);
        }
    }
    Ok(match clip.finish() {
        Some(Meeting::Inside(depth, normal)) => Some(Push { normal, depth }),
        _ => None,
    })
}

/// Numbered shapes that can stand in for the boxes of things. Not part of the stable API.
#[doc(hidden)]
pub trait Outlines<S: Scalar>: core::fmt::Debug + Sync {
    /// As [`sweep`], against shape `which`, in world space.
    fn sweep(&self, which: u32, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Sweep<S, ()>;

    /// A move that frees the box from shape `which`, or `None` if it is free.
    fn push_out(&self, which: u32, mover: &Aabb<S>, at: [S; 3]) -> Option<[S; 3]>;
}

fn checked<S: Scalar>(plane: Plane<S>) -> Result<Plane<S>, QueryError> {
    if S::is_unit_normal(plane.normal) && S::plane_is_valid(plane.normal, plane.dist) {
        Ok(plane)
    } else {
        Err(QueryError::OutOfRange)
    }
}

/// A box and its move, both in range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast<S> {
    pub(crate) mover: Aabb<S>,
    pub(crate) start: [S; 3],
    pub(crate) end: [S; 3],
}

impl<S: Scalar> Cast<S> {
    pub(crate) fn new(mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Result<Self, QueryError> {
        if !(in_range(start) && in_range(end)) {
            Err(QueryError::OutOfRange)
        } else if !mover.is_valid() {
            Err(QueryError::BadMover)
        } else {
            Ok(Self { mover: *mover, start, end })
        }
    }

    /// The move as a plane with a unit normal sees it, once moved out to the box's deepest corner.
    #[cfg_attr(not(small), inline(always))]
    pub(crate) fn along(&self, plane: &Plane<S>) -> Along<S> {
        let Aabb { min, max } = &self.mover;
        let corner = each(|axis| if plane.normal[axis] < S::Unit::ZERO { max[axis] } else { min[axis] });
        Along {
            from: S::dot(self.start, plane.normal),
            to: S::dot(self.end, plane.normal),
            dist: plane.dist.minus(S::dot(corner, plane.normal)),
        }
    }
}

#[cfg(test)]
mod tests;

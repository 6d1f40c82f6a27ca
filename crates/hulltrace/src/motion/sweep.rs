//! The little that sliding and stepping need from a world.

use crate::scalar::Scalar;

/// A world, and one mover's shape in it.
pub trait Sweeper<S: Scalar> {
    /// Identifies what a sweep hit.
    type Surface: Copy;
    /// Why a sweep has no answer.
    type Error;

    /// Moves the shape from `start` towards `end`.
    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Self::Surface>, Self::Error>;
}

/// How a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
// In the compiler's own order `trapped` overlaps a vector, which a 32-bit CPU then copies byte by byte.
#[repr(C)]
pub enum Sweep<S: Scalar, Surface> {
    /// Nothing is in the way.
    Clear,
    /// A surface stopped the shape.
    Hit {
        /// The part of the move that was made, from 0 to 1.
        fraction: S::Unit,
        /// Where the shape stopped.
        end: [S; 3],
        /// The surface's normal, of length 1, which points towards the shape.
        normal: [S::Unit; 3],
        /// What the shape hit.
        surface: Surface,
    },
    /// The start is inside solid.
    StartSolid {
        /// Whether the move never comes out of solid.
        trapped: bool,
        /// The normal of a surface met after coming out, or zero.
        normal: [S::Unit; 3],
        /// What the shape starts inside.
        surface: Surface,
    },
}

//! Turning a velocity along surfaces.

use crate::geometry::{cross, each, stretch, sub};
use crate::scalar::{Number, Scalar};

/// The highest speed on any axis that a bounce leaves, which keeps fixed point from overflowing.
const MAX_BOUNCE_SPEED: i16 = 12_288;

/// A velocity less its part along a normal.
#[inline]
pub(super) fn along_surface<S: Scalar>(velocity: [S; 3], normal: [S::Unit; 3]) -> [S; 3] {
    sub(velocity, stretch(normal, S::dot(velocity, normal)))
}

/// The velocity along a surface, with components under 0.1 dropped, as in Quake and GoldSrc.
#[inline(never)]
pub(super) fn clip<S: Scalar>(velocity: [S; 3], normal: [S::Unit; 3]) -> [S; 3] {
    let clipped = along_surface(velocity, normal);
    let least = S::ONE.scaled(S::thousandths(100));
    each(|axis| if clipped[axis].magnitude() < least { S::ZERO } else { clipped[axis] })
}

/// A velocity less `bounce` times its part along the normal of a wall. Off a floor nothing bounces.
#[cold]
#[inline(never)]
pub(super) fn bounce_off<S: Scalar>(velocity: [S; 3], normal: [S::Unit; 3], bounce: S) -> [S; 3] {
    let mut into = S::dot(velocity, normal);
    if normal[2] <= S::thousandths(700) {
        into = into.times(bounce).at_least(-S::from_int(i16::MAX));
    }
    // Clipping against no surface only drops the small components.
    clip(each(|axis| rebound(velocity[axis], into.scaled(normal[axis]))), [S::Unit::ZERO; 3])
}

/// One component of a velocity, less what a bounce takes from it.
#[inline(never)]
fn rebound<S: Scalar>(speed: S, loss: S) -> S {
    let limit = S::from_int(MAX_BOUNCE_SPEED);
    speed.minus(loss).at_most(limit).at_least(-limit)
}

/// The velocity along the first surface that keeps it clear of the others, or along the crease of two.
#[inline(never)]
pub(super) fn along_all<S: Scalar>(velocity: [S; 3], normals: &[[S::Unit; 3]]) -> Option<[S; 3]> {
    let mut clipped = velocity;
    for (own, &normal) in normals.iter().enumerate() {
        clipped = clip(velocity, normal);
        if normals.iter().enumerate().all(|(other, &normal)| other == own || S::dot(clipped, normal) >= S::ZERO) {
            return Some(clipped);
        }
    }
    // The engines do not normalise the crease, so all but square ones cost speed.
    let &[first, second] = normals else { return None };
    let crease = cross::<S>(first, second);
    Some(stretch(crease, S::dot(clipped, crease)))
}

//! Boxes, and the sweep of one against another.

use glam::DVec3;
use hulltrace::{Aabb, Scalar};

/// How far short of a box a mover stops, as in a level.
pub(crate) const MARGIN: f64 = 1.0 / 32.0;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

/// Where a move meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// The part of the move that can be made.
    pub(crate) fraction: f64,
    /// Out of the surface; zero for a move that starts inside.
    pub(crate) normal: DVec3,
}

impl Impact {
    pub(crate) const INSIDE: Self = Self { fraction: 0.0, normal: DVec3::ZERO };

    pub(crate) fn starts_inside(&self) -> bool {
        self.normal == DVec3::ZERO
    }
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub(crate) const POINT: Self = Self { min: DVec3::ZERO, max: DVec3::ZERO };

    pub(crate) fn of<N: Into<f64>>(aabb: Aabb<N>) -> Self {
        Self { min: widen(aabb.min), max: widen(aabb.max) }
    }

    pub(crate) fn aabb(self) -> Aabb<f64> {
        Aabb { min: self.min.into(), max: self.max.into() }
    }

    /// Whether the corners are finite and in order.
    pub(crate) fn is_valid(&self) -> bool {
        self.min.is_finite() && self.max.is_finite() && self.min.cmple(self.max).all()
    }

    pub(crate) fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn grown(self, by: DVec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Whether the insides meet. Boxes that only touch do not overlap.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    #[inline]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Moves the box `mover` by `travel`, stopping `margin` short of this one. A move that would only come
    /// within the margin is stopped too, so that small steps cannot creep up to a face.
    #[inline]
    pub(crate) fn sweep(&self, mover: &Self, travel: DVec3, margin: f64) -> Option<Impact> {
        let mut enter = f64::NEG_INFINITY;
        let mut leave = 1.0;
        let mut normal = DVec3::ZERO;
        for axis in 0..3 {
            let faces = [(mover.min[axis] - self.max[axis], 1.0), (self.min[axis] - mover.max[axis], -1.0)];
            for (gap, side) in faces {
                let closing = -side * travel[axis];
                if gap >= 0.0 {
                    if closing <= 0.0 || gap - closing >= margin {
                        return None;
                    }
                    let time = (gap - margin) / closing;
                    if time > enter {
                        enter = time;
                        normal = DVec3::AXES[axis] * side + 0.0;
                    }
                } else if closing < gap {
                    leave = f64::min(leave, gap / closing);
                }
            }
        }
        let fraction = enter.max(0.0);
        (fraction < leave).then_some(Impact { fraction, normal })
    }
}

/// A vector of either backend, exactly.
#[inline]
pub(crate) fn widen<N: Into<f64>>([x, y, z]: [N; 3]) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

/// The nearest vector of a backend, if it is in that backend's range.
#[inline]
pub(crate) fn narrow<S: Scalar>(vector: DVec3) -> Option<[S; 3]> {
    let one = |value: f64| S::from_f64(value).filter(|_| value.abs() < f64::from(S::RANGE));
    Some([one(vector.x)?, one(vector.y)?, one(vector.z)?])
}

//! A shape in a pose, and sweeping a box against it.

use super::grid::{Grid, from_bits, to_bits};
use super::pose::MAX_SCALE;
use super::probe::Probe;
use super::raw::{Node, Triangle};
use super::triangle::Corners;
use super::{Pose, PoseError, Shape, view};
use crate::convex::{Cast, Meeting};
use crate::geometry::{Aabb, all, each, in_range, lerp, sub};
use crate::motion::Sweep;
use crate::query_error::QueryError;
use crate::scalar::{Fixed, Number, Scalar};
use core::ops::ControlFlow;

/// A [`Shape`] in a [`Pose`]. It copies no triangle, so it is cheap to make anew whenever the pose changes.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a, S> {
    shape: Shape<'a>,
    pose: Pose<S>,
    bounds: Aabb<S>,
    pub(super) root: &'a Node,
    /// Places triangles about the [`base`].
    pub(super) grid: Grid,
    /// The bounds about the base, as 16.16.
    pub(super) extent: [[i32; 3]; 2],
}

/// The first triangle that a move runs into.
pub(super) struct Contact<S: Scalar> {
    /// When it comes within the guard, and when it is a skin short.
    time: S::Unit,
    fraction: S::Unit,
    normal: [S::Unit; 3],
    pub(super) triangle: Triangle,
}

impl<'a> Shape<'a> {
    /// Puts the shape in a pose, which gives an instance to query. It fails if the shape lacks the pose's frame or the
    /// pose is out of range.
    pub fn place<S: Scalar>(&self, pose: Pose<S>) -> Result<Instance<'a, S>, PoseError> {
        let (frame, root) = self.frame(pose.frame).ok_or(PoseError::NoSuchFrame(pose.frame))?;
        if !(in_range(pose.origin) && in_range(pose.angles)) {
            return Err(PoseError::OutOfRange);
        }
        if !all(|axis| pose.scale[axis] > S::ZERO && pose.scale[axis] <= S::from_int(MAX_SCALE)) {
            return Err(PoseError::BadScale);
        }
        let scale = each(|axis| Fixed::from_bits(to_bits(pose.scale[axis]) as i32));
        if !view::fits(frame, root, scale) {
            return Err(PoseError::TooLarge);
        }
        let angles = each(|axis| Fixed::from_bits((to_bits(pose.angles[axis]) % (360 << Fixed::FRAC_NBITS)) as i32));
        let mut grid = Grid::new(frame, angles, scale);
        let base = base(&pose);
        grid.centre = each(|axis| grid.centre[axis] + to_bits(pose.origin[axis] - base[axis]) as i32);

        let extent = grid.bounds(root);
        let [min, max] = extent.map(|corner| each(|axis| from_bits::<S>(corner[axis]) + base[axis]));
        let bounds = Some(Aabb { min, max }).filter(Aabb::is_valid).ok_or(PoseError::OutOfRange)?;
        Ok(Instance { shape: *self, pose, bounds, root, grid, extent })
    }
}

/// Where lengths are measured from. Floats are finest near zero, so they measure from the instance; in fixed
/// point that would gain nothing, and could overflow.
#[inline(always)]
fn base<S: Scalar>(pose: &Pose<S>) -> [S; 3] {
    if S::FLOAT { pose.origin } else { [S::ZERO; 3] }
}

impl<'a, S: Scalar> Instance<'a, S> {
    /// The shape that this is an instance of.
    pub fn shape(&self) -> &Shape<'a> {
        &self.shape
    }

    /// The pose in which the instance was placed.
    pub fn pose(&self) -> Pose<S> {
        self.pose
    }

    /// An axis-aligned box around the instance, in world space. It is the smallest such box unless the instance is
    /// turned.
    pub fn bounds(&self) -> Aabb<S> {
        self.bounds
    }

    /// Moves a box from `start` towards `end`, in world space, until it hits a triangle. `mover` is the box about its
    /// own origin, on the world's axes. A box of no size is a ray.
    ///
    /// A hit ends 1/32 unit short of the triangle, as in [`convex`](crate::convex). Its surface is the triangle's index
    /// in the source file, from 0. A move that starts in solid is `trapped` if it would also end in solid.
    pub fn sweep(&self, mover: &Aabb<S>, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, u32>, QueryError> {
        Ok(self.cast(&Cast::new(mover, start, end)?))
    }

    /// Whether `mover` at `origin` crosses a triangle or lies inside a closed part.
    pub fn overlaps(&self, mover: &Aabb<S>, origin: [S; 3]) -> Result<bool, QueryError> {
        Ok(self.is_solid(&Cast::new(mover, origin, origin)?))
    }

    pub(crate) fn cast(&self, cast: &Cast<S>) -> Sweep<S, u32> {
        if !self.is_near(cast) {
            return Sweep::Clear;
        }
        let local = self.about_base(cast);
        match self.holding(&local).map_or_else(|| self.first_contact(&local), ControlFlow::Break) {
            ControlFlow::Continue(None) => Sweep::Clear,
            ControlFlow::Continue(Some(Contact { fraction, normal, triangle, .. })) => {
                Sweep::Hit { fraction, end: lerp(cast.start, cast.end, fraction), normal, surface: triangle.number() }
            }
            ControlFlow::Break(surface) => {
                let trapped = cast.start == cast.end || self.is_solid(&Cast { start: cast.end, ..*cast });
                Sweep::StartSolid { trapped, normal: [S::Unit::ZERO; 3], surface }
            }
        }
    }

    /// Whether the box of a cast that goes nowhere overlaps the instance.
    pub(crate) fn is_solid(&self, cast: &Cast<S>) -> bool {
        let local = self.about_base(cast);
        self.is_near(cast) && (self.first_contact(&local).is_break() || self.holding(&local).is_some())
    }

    /// Whether the box around the whole move comes within a skin of the bounds.
    #[inline(always)]
    fn is_near(&self, cast: &Cast<S>) -> bool {
        all(|axis| {
            let low = cast.start[axis].at_most(cast.end[axis]);
            let high = cast.start[axis].at_least(cast.end[axis]);
            (low + cast.mover.min[axis] <= self.bounds.max[axis] + S::SKIN)
                & (high + cast.mover.max[axis] >= self.bounds.min[axis] - S::SKIN)
        })
    }

    #[inline(always)]
    pub(super) fn about_base(&self, cast: &Cast<S>) -> Cast<S> {
        let base = base(&self.pose);
        Cast { start: sub(cast.start, base), end: sub(cast.end, base), ..*cast }
    }

    /// The first triangle that a move about the base runs into. Breaks with one that the box crosses at the start.
    #[inline(never)]
    pub(super) fn first_contact(&self, cast: &Cast<S>) -> ControlFlow<u32, Option<Contact<S>>> {
        let mut first: Option<Contact<S>> = None;
        let visit = |probe: &mut Probe, triangle: &Triangle| {
            let corners = Corners::new(&self.grid, triangle);
            match probe.planes(&corners).and_then(|planes| corners.meet(planes, cast)) {
                Some(Meeting::Inside(..)) => return ControlFlow::Break(triangle.number()),
                Some(Meeting::Hit(entry, normal)) if first.as_ref().is_none_or(|first| entry.time < first.time) => {
                    probe.shorten::<S>(entry.time);
                    first = Some(Contact { time: entry.time, fraction: entry.fraction(), normal, triangle: *triangle });
                }
                _ => {}
            }
            ControlFlow::Continue(())
        };
        Probe::new(&self.grid, cast).walk(&self.shape.parts, self.root, false, visit)?;
        ControlFlow::Continue(first)
    }
}

/// A sweep with its triangle replaced by `surface`.
pub(super) fn named<S: Scalar, T>(sweep: Sweep<S, u32>, surface: T) -> Sweep<S, T> {
    match sweep {
        Sweep::Clear => Sweep::Clear,
        Sweep::Hit { fraction, end, normal, .. } => Sweep::Hit { fraction, end, normal, surface },
        Sweep::StartSolid { trapped, normal, .. } => Sweep::StartSolid { trapped, normal, surface },
    }
}

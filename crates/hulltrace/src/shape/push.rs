//! Pushes a box out of an instance.
//!
//! Each triangle knows its own shortest push, but in a concave shape that may lead into another, and the two
//! sides of a limb push opposite ways. So the box is marched past whatever it overlaps, along one direction
//! after another, until it is free. From there it slides back towards where it was, which settles it in the
//! nearest face, crease or corner. The nearest of those places wins.

use super::Instance;
use super::instance::named;
use super::probe::Probe;
use super::triangle::{Corners, Planes};
use crate::convex::{Cast, Meeting, Push};
use crate::geometry::{Aabb, each, in_range, stretch, sub};
use crate::motion::{Clipping, Motion, Sweep, Sweeper, slide};
use crate::query_error::QueryError;
use crate::scalar::{Number, Scalar};
use core::convert::Infallible;
use core::ops::ControlFlow;

/// The most strides in one direction. Each passes a triangle that the box then crosses.
const MAX_STRIDES: usize = 128;

/// A march goes on until it is this many thousandths longer than the best way, since sliding may shorten it.
const DETOUR: u16 = 250;

/// The most slides back after one march. Most settle in one.
const MAX_SLIDES: usize = 4;

/// The longest slide back, in units, which keeps within the speeds that [`slide`] takes.
const MAX_PULL: i16 = 2048;

/// A box, and the shortest way out that is known.
struct Search<'a, S: Scalar> {
    instance: &'a Instance<'a, S>,
    mover: Aabb<S>,
    origin: [S; 3],
    best: Push<S>,
}

impl<S: Scalar> Instance<'_, S> {
    /// A push that frees `mover` at `origin`, or `None` if it is free. It leaves the box 1/32 unit clear, as a
    /// sweep does.
    ///
    /// If the shortest push out of the deepest triangle frees the box, this is it, and none is shorter. Otherwise
    /// it is the shortest that a search from 27 directions finds. It knows nothing of the walls of a level.
    pub fn push_out(&self, mover: &Aabb<S>, origin: [S; 3]) -> Result<Option<Push<S>>, QueryError> {
        Ok(self.push(&Cast::new(mover, origin, origin)?))
    }

    /// The push that frees the box of a cast that goes nowhere, or `None` if it is free.
    pub(crate) fn push(&self, cast: &Cast<S>) -> Option<Push<S>> {
        if !self.is_solid(cast) {
            return None;
        }
        let mut search =
            Search { instance: self, mover: cast.mover, origin: cast.start, best: self.out_of_bounds(cast) };
        if let Some(deepest) = search.deepest() {
            search.follow(deepest.normal);
            if search.best.depth <= deepest.depth.plus(S::SKIN + S::TOUCH) {
                return Some(search.best);
            }
        }
        // Towards each face, edge and corner of a cube.
        for way in (0..27).filter(|&way| way != 13) {
            search.follow(S::direction([1, 3, 9].map(|place| S::from_int(way / place % 3 - 1))).0);
        }
        Some(search.best)
    }

    /// The shortest push out of the bounds, which always frees the box.
    fn out_of_bounds(&self, cast: &Cast<S>) -> Push<S> {
        let solid = self.bounds().grown_by(&cast.mover);
        let way = |axis: usize, sign: S::Unit, depth: S| Push {
            normal: each(|other| if other == axis { sign } else { S::Unit::ZERO }),
            depth: depth.plus(S::SKIN),
        };
        let shorter = |a: Push<S>, b: Push<S>| if b.depth < a.depth { b } else { a };
        let [x, y, z] = each(|axis| {
            let up = way(axis, S::Unit::ONE, solid.max[axis].minus(cast.start[axis]));
            shorter(up, way(axis, -S::Unit::ONE, cast.start[axis].minus(solid.min[axis])))
        });
        shorter(shorter(z, x), y)
    }
}

impl<S: Scalar> Search<'_, S> {
    /// The box standing at a point in world space, as the triangles see it.
    fn standing(&self, at: [S; 3]) -> Cast<S> {
        self.instance.about_base(&Cast { mover: self.mover, start: at, end: at })
    }

    /// Calls `visit` with each triangle that a standing box crosses, roughly the furthest along `direction` first.
    #[inline(never)]
    fn crossed<B>(
        &self,
        cast: &Cast<S>,
        direction: [S::Unit; 3],
        mut visit: impl FnMut(Corners) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Instance { grid, root, .. } = self.instance;
        // The furthest triangles are those that a box which came the other way would meet first.
        let mut probe = Probe::new(grid, &Cast { end: sub(cast.start, stretch(direction, S::ONE)), ..*cast });
        probe.shorten::<S>(S::Unit::ZERO);
        probe.walk(&self.instance.shape().parts, root, false, |probe, triangle| {
            let corners = Corners::new(grid, triangle);
            match probe.planes(&corners).and_then(|planes| corners.meet(planes, cast)) {
                Some(Meeting::Inside(..)) => visit(corners),
                _ => ControlFlow::Continue(()),
            }
        })
    }

    /// The longest of the shortest pushes out of each triangle that the box crosses at the origin.
    fn deepest(&self) -> Option<Push<S>> {
        let cast = self.standing(self.origin);
        let mut deepest = None::<Push<S>>;
        let ControlFlow::Continue(()) = self.crossed::<Infallible>(&cast, [S::Unit::ONE; 3], |corners| {
            if let Some(Meeting::Inside(depth, normal)) = corners.meet(Planes::ALL, &cast) {
                deepest = deepest.filter(|deepest| deepest.depth >= depth).or(Some(Push { normal, depth }));
            }
            ControlFlow::Continue(())
        });
        deepest
    }

    /// Marches out along a direction and slides back, and keeps the result if it is the best so far.
    #[inline(never)]
    fn follow(&mut self, direction: [S::Unit; 3]) {
        let limit = self.best.depth.plus(self.best.depth.scaled(S::thousandths(DETOUR)));
        let Some((mut at, depth)) = self.march(direction, limit) else {
            return;
        };
        let mut way = Push { normal: direction, depth };
        for _ in 0..MAX_SLIDES {
            let pull = way.depth.at_most(S::from_int(MAX_PULL));
            let mut motion = Motion { origin: at, velocity: stretch(way.normal, -pull) };
            let slid = slide(self, Clipping::Robust, &mut motion, S::Unit::ONE, &mut |(), _| ());
            let (normal, depth) = S::direction(sub(motion.origin, self.origin));
            if slid.is_err() || depth >= way.depth - S::HALF_MARGIN {
                break;
            }
            at = motion.origin;
            way = Push { normal, depth };
        }
        if way.depth < self.best.depth {
            self.best = way;
        }
    }

    /// Where the box is first free along `direction`, and how far that is, if it is less than `limit`.
    fn march(&self, direction: [S::Unit; 3], limit: S) -> Option<([S; 3], S)> {
        let mut depth = S::ZERO;
        for _ in 0..MAX_STRIDES {
            let at = moved(self.origin, direction, depth)?;
            let left = limit - depth;
            let cast = self.standing(at);
            let next = match self.crossed(&cast, direction, ControlFlow::Break) {
                ControlFlow::Break(crossed) => crossed,
                _ if self.instance.holding(&cast).is_none() => return Some((at, depth)),
                // It is inside a closed part, at least until it is through the next triangle.
                _ => {
                    let ahead = Cast { end: self.standing(moved(at, direction, left)?).end, ..cast };
                    Corners::new(&self.instance.grid, &self.instance.first_contact(&ahead).continue_value()??.triangle)
                }
            };
            let stride = exit(&next, &cast, direction, left).at_least(S::SKIN);
            depth = Some(depth.plus(stride)).filter(|_| stride < left)?;
        }
        None
    }
}

impl<S: Scalar> Sweeper<S> for Search<'_, S> {
    type Surface = ();
    type Error = QueryError;

    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, ()>, QueryError> {
        Ok(named(self.instance.sweep(&self.mover, start, end)?, ()))
    }
}

/// How far a standing box must go along `direction` to leave a triangle a skin behind, or `limit` if that is less.
#[inline(never)]
fn exit<S: Scalar>(corners: &Corners, cast: &Cast<S>, direction: [S::Unit; 3], limit: S) -> S {
    corners.planes::<S>(Planes::ALL).fold(limit, |exit, plane| {
        let [x, y, z] = each(|axis| S::mul_unit(plane.normal[axis], direction[axis]));
        let rate = x + y + z;
        let along = cast.along(&plane);
        if rate > S::Unit::ZERO { exit.at_most(along.dist.plus(S::SKIN).minus(along.from).over(rate)) } else { exit }
    })
}

/// A point moved along a direction, if it stays in range.
fn moved<S: Scalar>(point: [S; 3], direction: [S::Unit; 3], length: S) -> Option<[S; 3]> {
    let by = stretch(direction, length);
    Some(each(|axis| point[axis].plus(by[axis]))).filter(|&point| in_range(point))
}

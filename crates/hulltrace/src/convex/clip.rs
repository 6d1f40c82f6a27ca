//! The routine itself: a point's move, clipped by the planes of one convex solid.
//!
//! Each plane has already been moved out by the mover's box, and arrives as three numbers measured along its
//! normal: the start, the end and the plane. The move is inside the solid from the last plane that it enters
//! to the first that it leaves. Those times are kept as ratios, so only a hit costs a division.
//!
//! Two margins make this safe against rounding. A move hits if it would come within the *guard*, 1/64 unit, and
//! then stops at the *skin*, 1/32 unit. So a mover that slides along a surface is clear of its guard, and of the
//! guard of every edge that lies flush with it.

use crate::scalar::{Number, Scalar};

/// A move's start and end, and a plane, each measured along that plane's normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Along<S> {
    pub(crate) from: S,
    pub(crate) to: S,
    pub(crate) dist: S,
}

impl<S: Scalar> Along<S> {
    /// Whether the move misses every solid that has this face.
    #[inline(always)]
    pub(crate) fn clears(&self) -> bool {
        self.from >= self.dist && self.to >= self.from.at_most(self.dist.plus(S::HALF_MARGIN))
    }
}

/// A move, and what the planes so far say of it. `T` tells the caller which plane was hit.
///
/// Every method that takes a plane returns `None` once the solid is known to be missed.
#[derive(Clone, Copy)]
pub(crate) struct Clip<S: Scalar, T> {
    /// The last plane entered or, until there is one, the plane that the start is least far behind.
    plane: Along<S>,
    tag: T,
    /// How far the start is in front of that plane, until one is entered.
    clearance: S,
    enter: [S::Span; 2],
    leave: [S::Span; 2],
    /// Whether the start is outside the guard of some plane, so that `enter` holds.
    enters: bool,
    /// Whether the move keeps in front of some bevel, though within its guard.
    grazes: bool,
}

/// How a move meets a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meeting<S: Scalar, T> {
    /// It runs into the plane with this tag.
    Hit(Entry<S>, T),
    /// It starts inside, this deep behind the nearest plane, which has this tag.
    Inside(S, T),
}

/// Where a move runs into a plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<S: Scalar> {
    /// When it reaches the guard. Of several solids, the one with the least time is hit.
    pub(crate) time: S::Unit,
    pub(crate) plane: Along<S>,
}

impl<S: Scalar> Entry<S> {
    /// The part of the move that leaves the skin between mover and plane. It is never more than the time.
    #[inline]
    pub(crate) fn fraction(&self) -> S::Unit {
        S::reaching(self.plane.from, self.plane.to, self.plane.dist, S::SKIN)
    }
}

impl<S: Scalar, T: Copy + Default> Clip<S, T> {
    /// A solid with no planes yet, which fills all space.
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let far = S::from_int(-i16::MAX);
        Self {
            plane: Along { from: S::ZERO, to: S::ZERO, dist: S::ZERO },
            tag: T::default(),
            clearance: far.plus(far).plus(far).plus(far),
            enter: [S::SOME_SPAN; 2],
            leave: [S::SOME_SPAN; 2],
            enters: false,
            grazes: false,
        }
    }

    /// Adds a face. A mover that touches it may move along it, so flush faces never snag.
    #[cfg_attr(not(tiny), inline(always))]
    pub(crate) fn face(&mut self, plane: Along<S>, tag: T) -> Option<()> {
        if plane.from >= plane.dist && plane.to >= plane.from { None } else { self.bound(plane, tag) }
    }

    /// Adds a plane whose guard also stops a mover that comes along it from afar, so that a gap of exactly the
    /// mover's width is shut however its position rounds.
    #[cfg_attr(not(tiny), inline(always))]
    pub(crate) fn bevel(&mut self, plane: Along<S>, tag: T) -> Option<()> {
        self.bound(plane, tag)?;
        self.grazes |= plane.from >= plane.dist && plane.to >= plane.from;
        Some(())
    }

    /// Adds the far side of a flat solid, which can only be left.
    #[cfg_attr(not(tiny), inline(always))]
    pub(crate) fn far_side(&mut self, plane: Along<S>) {
        let guard = plane.dist.plus(S::HALF_MARGIN);
        if plane.to >= guard && plane.from < guard {
            self.leave_at(plane, guard);
        }
    }

    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn bound(&mut self, plane: Along<S>, tag: T) -> Option<()> {
        let guard = plane.dist.plus(S::HALF_MARGIN);
        if plane.from >= guard {
            if plane.to >= guard {
                return None;
            }
            let enter = [plane.from.above(guard), plane.from.above(plane.to)];
            if !self.enters || S::is_smaller_share(self.enter, enter) {
                self.plane = plane;
                self.tag = tag;
                self.enter = enter;
                self.enters = true;
            }
            return Some(());
        }
        if plane.to >= guard {
            self.leave_at(plane, guard);
        }
        if !self.enters {
            let clearance = plane.from.minus(plane.dist);
            if clearance > self.clearance {
                self.plane = plane;
                self.tag = tag;
                self.clearance = clearance;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn leave_at(&mut self, plane: Along<S>, guard: S) {
        let leave = [guard.above(plane.from), plane.to.above(plane.from)];
        if S::is_smaller_share(leave, self.leave) {
            self.leave = leave;
        }
    }

    /// `None` if the move leaves the planes so far before it has entered them all, or starts beside a bevel
    /// and keeps clear of it.
    #[inline(always)]
    pub(crate) fn is_open(&self) -> Option<()> {
        (if self.enters { S::is_smaller_share(self.enter, self.leave) } else { !self.grazes }).then_some(())
    }

    /// Whether a plane has been entered. One that the move then stays behind changes nothing.
    #[inline(always)]
    pub(crate) fn has_entered(&self) -> bool {
        self.enters
    }

    /// Whether the move starts behind every face so far, by more than touching.
    #[inline(always)]
    pub(crate) fn starts_inside(&self) -> bool {
        !self.enters && self.clearance < -S::TOUCH
    }

    /// The plane that [`Clip::finish`] speaks of.
    #[inline(always)]
    pub(crate) fn plane(&self) -> Along<S> {
        self.plane
    }

    /// The tag of that plane.
    #[inline(always)]
    pub(crate) fn tag(&self) -> T {
        self.tag
    }

    /// The plane that the move runs into and its tag, if [`Clip::finish`] would find a hit. This takes no division.
    #[inline(always)]
    pub(crate) fn plane_hit(&self) -> Option<(Along<S>, T)> {
        self.is_open()?;
        (self.enters || (!self.starts_inside() && self.plane.to < self.plane.from)).then_some((self.plane, self.tag))
    }

    /// How the move meets the solid that the planes enclose.
    #[inline(always)]
    pub(crate) fn finish(&self) -> Option<Meeting<S, T>> {
        let Along { from, to, dist } = self.plane;
        self.is_open()?;
        let time = if self.enters {
            S::reaching(from, to, dist, S::HALF_MARGIN)
        } else if self.starts_inside() {
            return Some(Meeting::Inside(S::ZERO.minus(self.clearance), self.tag));
        } else if to >= from {
            return None;
        } else {
            // It starts within the guard, and may come no closer.
            S::Unit::ZERO
        };
        Some(Meeting::Hit(Entry { time, plane: self.plane }, self.tag))
    }
}

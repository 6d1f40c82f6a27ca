//! What a player's frame asks of its world.

use super::MoveError;
use super::simulation::Job;
use crate::geometry::Aabb;
use crate::hull::{Body, Contents, Hull, Ladder, Profile, Query, QueryError, Trace, World};
use crate::hull::{RobustSlide, robust_slide};
use crate::motion::{Sweep, Sweeper};
use crate::scalar::{Number, Scalar};

/// What a sweep met: the body, and a number that tells its faces apart if it has one. They become a
/// [`Touch`](super::Touch)'s `body` and `clip_node`.
pub type Surface = (Body, Option<u32>);

/// A world that a player can move in. [`hull::World`](crate::hull::World) is one. Implement it to move
/// players through geometry of your own, or to add your own bodies to a level, as [`Body::Foreign`].
///
/// A frame asks its questions in any order and any number of times, so each answer must depend on the
/// arguments alone. Points that you return must be within [`Scalar::RANGE`], and normals of length 1. Refuse a
/// point outside that range with [`QueryError::OutOfRange`]: the frame then fails, and leaves the player as it was.
///
/// # Example
///
/// An endless floor at z = 0, with no level behind it:
///
/// ```
/// use hulltrace::hull::{Body, Contents, Hull, QueryError};
/// use hulltrace::motion::Sweep;
/// use hulltrace::movement::{Command, Movement, Player, Rules, Surface, Surroundings};
/// use hulltrace::{Aabb, math};
///
/// struct Floor;
///
/// /// The height of the origin of a player who stands on the floor.
/// const REST: f32 = 36.0;
///
/// impl Surroundings<f32> for Floor {
///     fn hull_box(&self, hull: Hull) -> Option<Aabb<f32>> {
///         (hull == Hull::Standing).then_some(Aabb { min: [-16.0, -16.0, -REST], max: [16.0, 16.0, REST] })
///     }
///
///     fn sweep(&self, hull: Hull, start: [f32; 3], end: [f32; 3]) -> Result<Sweep<f32, Surface>, QueryError> {
///         let surface = (Body::Foreign(7), None);
///         let ends_free = self.is_free(hull, end)?;
///         if !self.is_free(hull, start)? {
///             return Ok(Sweep::StartSolid { trapped: !ends_free, normal: [0.0; 3], surface });
///         }
///         if ends_free {
///             return Ok(Sweep::Clear);
///         }
///         // Stop 1/32 unit short, so that rounding never leaves the player in the floor.
///         let fraction = ((start[2] - REST - 1.0 / 32.0) / (start[2] - end[2])).max(0.0);
///         Ok(Sweep::Hit { fraction, end: math::lerp(start, end, fraction), normal: [0.0, 0.0, 1.0], surface })
///     }
///
///     fn is_free(&self, _: Hull, origin: [f32; 3]) -> Result<bool, QueryError> {
///         if math::in_range(origin) { Ok(origin[2] >= REST) } else { Err(QueryError::OutOfRange) }
///     }
///
///     fn contents(&self, point: [f32; 3]) -> Result<Contents, QueryError> {
///         Ok(if point[2] < 0.0 { Contents::SOLID } else { Contents::EMPTY })
///     }
/// }
///
/// let movement = Movement::for_rules(Rules::QuakeWorld);
/// let mut player = Player::new([0.0, 0.0, 100.0]);
/// let run = Command::new(10).moving(400.0, 0.0, 0.0);
/// for _ in 0..100 {
///     movement.frame(&Floor, &mut player, &run)?;
/// }
/// let report = movement.frame(&Floor, &mut player, &run)?;
/// assert_eq!(report.ground(), Some(Body::Foreign(7)));
/// assert_eq!(player.velocity(), [320.0, 0.0, 0.0]);
/// # Ok::<(), hulltrace::movement::MoveError>(())
/// ```
pub trait Surroundings<S: Scalar> {
    /// Whether players slide by [`Clipping::Robust`](crate::motion::Clipping::Robust), and are kept out of
    /// solid where their game would let them in. By default they move as in their game.
    #[inline]
    fn is_robust(&self) -> bool {
        false
    }

    /// The robust slide, if the world is robust. A world that cannot be does not link it.
    #[doc(hidden)]
    #[inline(always)]
    fn robust_slide(&self) -> Option<RobustSlide<S>> {
        self.is_robust().then_some(robust_slide)
    }

    /// Runs a frame in this world, or in a form of it that is quicker for that frame.
    #[doc(hidden)]
    #[inline(always)]
    fn host(&self, job: Job<'_, S>) -> Result<(), MoveError>
    where
        Self: Sized,
    {
        job.run_in(self)
    }

    /// The box of a hull about its origin, or `None` if this world lacks the hull. Without
    /// [`Hull::Crouched`] nobody crouches.
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>>;

    /// Moves a hull's box from `start` towards `end`. A hit must end where the box is free.
    /// A swimmer looks for a bank with [`Hull::Point`].
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError>;

    /// Whether [`Self::sweep`] would be clear. It is asked of moves that most likely start in solid, so a
    /// world may have a quicker way to tell.
    #[inline(always)]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        Ok(matches!(self.sweep(hull, start, end)?, Sweep::Clear))
    }

    /// Whether a hull's box at `origin` is outside everything solid.
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError>;

    /// What fills a point.
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError>;

    /// What fills a point, for finding the water level. Unlike [`Self::contents`] it may answer [`Contents::EMPTY`] for
    /// a solid point, so a world that knows where it is dry need not look.
    #[inline(always)]
    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        self.contents(point)
    }

    /// The ladder that a hull's box at `origin` is in contact with. By default there are none.
    #[inline]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        let _ = (hull, origin);
        Ok(None)
    }
}

impl<S: Scalar, const DEPTH: usize> Surroundings<S> for World<'_, S, DEPTH> {
    #[inline]
    fn is_robust(&self) -> bool {
        self.profile() == Profile::Robust
    }

    #[inline(always)]
    fn robust_slide(&self) -> Option<RobustSlide<S>> {
        self.robust_slide
    }

    #[inline(always)]
    fn host(&self, job: Job<'_, S>) -> Result<(), MoveError> {
        // The smallest targets have no flash to spare for a second way through the level.
        if cfg!(tiny) {
            return job.run_in(self);
        }
        let nearby = self.around(job.player, job.command);
        job.run_in(&nearby)
    }

    #[inline]
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        self.level().has_hull(hull).then(|| self.level().hull_box(hull))
    }

    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        let mut trace = Trace::clear(end);
        self.trace_into(&Query::new(hull, start, end), &mut trace)?;
        Ok(sweep_of(&trace))
    }

    #[inline(always)]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        Ok(!self.starts_in_world(&Query::new(hull, start, end))?
            && matches!(self.sweep(hull, start, end)?, Sweep::Clear))
    }

    #[inline(never)]
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        Ok(self.test_position(hull, origin)?.is_none())
    }

    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        World::contents(self, point)
    }

    #[inline]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        World::ladder(self, hull, origin)
    }
}

#[cfg_attr(not(tiny), inline(always))]
#[cfg_attr(tiny, inline(never))]
pub(super) fn sweep_of<S: Scalar>(trace: &Trace<S>) -> Sweep<S, Surface> {
    let Some(body) = trace.hit() else {
        return Sweep::Clear;
    };
    let normal = trace.plane().map_or([S::Unit::ZERO; 3], |plane| plane.normal);
    let surface = (body, trace.clip_node());
    if trace.start_solid() {
        Sweep::StartSolid { trapped: trace.all_solid(), normal, surface }
    } else {
        Sweep::Hit { fraction: trace.fraction(), end: trace.end(), normal, surface }
    }
}

/// A world, and one of its hulls as the mover.
pub(super) struct InHull<'a, W: ?Sized>(pub(super) &'a W, pub(super) Hull);

impl<S: Scalar, W: Surroundings<S> + ?Sized> Sweeper<S> for InHull<'_, W> {
    type Surface = Surface;
    type Error = QueryError;

    #[inline(always)]
    fn sweep(&self, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        self.0.sweep(self.1, start, end)
    }
}

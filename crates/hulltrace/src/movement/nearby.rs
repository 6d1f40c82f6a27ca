//! A frame in the small part of a hull level that its player can reach.

use super::frame::LONGEST_PART_MSEC;
use super::stages::GROUND_REACH;
use super::surroundings::{Surface, Surroundings, sweep_of};
use super::{Command, Player};
use crate::geometry::{Aabb, each, whole};
use crate::hull::{
    Bounds, Contents, Glance, Hull, Ladder, Nearby, Neighbourhood, Query, QueryError, RobustSlide, STEP_HEIGHT, Trace,
    World,
};
use crate::motion::Sweep;
use crate::scalar::Scalar;

/// The whole units that a player goes in a frame at its present velocity, and the area that the frame most likely stays
/// within. Both are meaningless for a player that is out of range.
#[cfg_attr(not(small), inline(always))]
#[cfg_attr(small, inline(never))]
fn outlook<S: Scalar>(player: &Player<S>, command: &Command<S>) -> ([i32; 3], Bounds) {
    // In a longer frame the player may leave the area, which only costs time.
    let msec = command.msec.min(LONGEST_PART_MSEC);
    let (origin, velocity) = (whole(player.origin()), whole(player.velocity()));
    // Dividing by 1,024 is close enough.
    let travel = each(|axis| velocity[axis].wrapping_mul(msec.into()).wrapping_add(512) >> 10);
    // Enough for rounding, and for what acceleration and gravity add within the frame.
    let spare = 2 + i32::from(msec >> 5);
    let [x, y, z] = each(|axis| origin[axis].wrapping_add(travel[axis].min(0) - spare));
    let max = each(|axis| origin[axis].wrapping_add(travel[axis].max(0) + spare));
    (travel, Bounds { min: [x, y, z.wrapping_sub(i32::from(GROUND_REACH) - 1)], max })
}

impl<S: Scalar, const DEPTH: usize> World<'_, S, DEPTH> {
    /// This world, made ready for a player's next frame. [`Movement::frame`](super::Movement::frame) does this by itself,
    /// so it is only of use inside [`Surroundings`] of your own that add to a world.
    #[inline(always)]
    pub fn around(&self, player: &Player<S>, command: &Command<S>) -> Nearby<'_, S, DEPTH> {
        let (_, mut area) = outlook(player, command);
        // A host finds a step's moves in its index quickly enough, and a larger area would cost it the finest cells.
        if cfg!(small) && player.on_ground() {
            area.max[2] = area.max[2].wrapping_add(STEP_HEIGHT);
        }
        Nearby::new(self, player.hull(), area)
    }
}

impl<S: Scalar> Neighbourhood<S> {
    /// The world for a player's next frame. If the player is about to leave the planes that are kept, this first finds
    /// those ahead of it, at a bounded cost.
    pub fn around<'a, const DEPTH: usize>(
        &'a mut self,
        world: &'a World<'a, S, DEPTH>,
        player: &Player<S>,
        command: &Command<S>,
    ) -> Nearby<'a, S, DEPTH> {
        let (travel, area) = outlook(player, command);
        self.follow(world, player.hull(), area, travel, player.on_ground())
    }
}

impl<S: Scalar, const DEPTH: usize> Surroundings<S> for Nearby<'_, S, DEPTH> {
    #[inline]
    fn is_robust(&self) -> bool {
        self.world.is_robust()
    }

    #[inline(always)]
    fn robust_slide(&self) -> Option<RobustSlide<S>> {
        self.world.robust_slide
    }

    #[inline]
    fn hull_box(&self, hull: Hull) -> Option<Aabb<S>> {
        self.world.hull_box(hull)
    }

    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    fn sweep(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        match self.glance(hull, start, end) {
            Glance::Clear(_) => Ok(Sweep::Clear),
            Glance::Stopped(impact) => self.hit(&start, &end, &impact),
            Glance::Undecided(_) => sweep_thoroughly(self, &Query::new(hull, start, end)),
        }
    }

    #[inline(always)]
    fn is_clear(&self, hull: Hull, start: [S; 3], end: [S; 3]) -> Result<bool, QueryError> {
        let query = Query::new(hull, start, end);
        Ok(!self.starts_in_world(&query)? && matches!(sweep_thoroughly(self, &query)?, Sweep::Clear))
    }

    #[inline(never)]
    fn is_free(&self, hull: Hull, origin: [S; 3]) -> Result<bool, QueryError> {
        Nearby::is_free(self, hull, origin)
    }

    #[inline(always)]
    fn contents(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        Surroundings::contents(self.world, point)
    }

    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    fn liquid(&self, point: [S; 3]) -> Result<Contents, QueryError> {
        Nearby::liquid(self, point)
    }

    #[inline(always)]
    fn ladder(&self, hull: Hull, origin: [S; 3]) -> Result<Option<Ladder<S>>, QueryError> {
        Nearby::ladder(self, hull, origin)
    }
}

#[inline(never)]
fn sweep_thoroughly<S: Scalar, const DEPTH: usize>(
    nearby: &Nearby<'_, S, DEPTH>,
    query: &Query<S>,
) -> Result<Sweep<S, Surface>, QueryError> {
    let mut trace = Trace::clear(query.end);
    nearby.trace_into(query, &mut trace)?;
    Ok(sweep_of(&trace))
}

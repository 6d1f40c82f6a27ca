//! The stages of a frame that every game has.

use super::frame::{Frame, Game};
use super::sliding::Sliding;
use super::surroundings::{InHull, Surroundings};
use crate::geometry::{add, each, flat, raised, stretch};
use crate::hull::{Contents, LEDGE_AHEAD, QueryError};
use crate::motion::{Stairs, Sweep, step_with};
use crate::scalar::{Number, Scalar};

/// In GoldSrc, a floor this close below holds a player. No game looks further.
pub(crate) const GROUND_REACH: i16 = 2;

/// Rising faster than this, a player is airborne whatever lies below.
const TAKE_OFF_SPEED: i16 = 180;

/// A swimmer sinking faster than this has just jumped in, and does not jump out.
pub(super) const PLUNGE_SPEED: i16 = 180;

/// A player is near a ledge if there is no floor within this depth, at [`LEDGE_AHEAD`] in front of it.
const LEDGE_DEPTH: i16 = 34;

/// A player's gravity or friction scale. Nearly always it is 1, and costs no multiplication.
#[derive(Clone, Copy)]
pub(super) struct Scale<S>(pub(super) S);

impl<S: Scalar> Scale<S> {
    #[inline(always)]
    pub(super) fn is_one(self) -> bool {
        self.0.to_word() == S::ONE.to_word()
    }

    /// `value` times the scale.
    #[inline(always)]
    pub(super) fn of(self, value: S) -> S {
        if self.is_one() { value } else { self.multiply(value) }
    }

    #[cold]
    #[inline(never)]
    fn multiply(self, value: S) -> S {
        // The most negative fixed-point number has no opposite.
        value.times(self.0).at_least(-S::from_int(i16::MAX))
    }
}

/// `(speed * rate) * time`. Fixed point takes the time first, as the first product may not fit.
#[inline(always)]
pub(super) fn at_rate<S: Scalar>(speed: S, rate: S, time: S::Unit) -> S {
    if S::FLOAT { speed.times(rate).scaled(time) } else { speed.scaled(time).times(rate) }
}

/// For a value that a game works out in double precision: `double`, rounded once, in `f32`; and `fixed` in fixed
/// point, where no float is linked.
#[inline(always)]
pub(super) fn in_double<S: Scalar, N: Number>(double: impl FnOnce() -> f64, fixed: impl FnOnce() -> N) -> N {
    if S::FLOAT { N::from_word((double() as f32).to_bits()) } else { fixed() }
}

/// A velocity from speeds along a forward and a rightward direction.
pub(super) fn compose<S: Scalar>([forward, right]: [[S::Unit; 3]; 2], [ahead, aside]: [S; 2]) -> [S; 3] {
    add(stretch(forward, ahead), stretch(right, aside))
}

impl<S: Scalar, W: Surroundings<S> + ?Sized, G: Game<S>> Frame<'_, S, W, G> {
    /// The fastest that the player can ask to go.
    #[inline(always)]
    pub(super) fn speed_limit(&self) -> S {
        self.before.speed_limit().unwrap_or(self.settings.max_speed)
    }

    /// The directions of the view: forward, and to the right.
    pub(super) fn view(&self) -> [[S::Unit; 3]; 2] {
        let (sin_pitch, cos_pitch) = self.game.pitch(self.command.pitch).sin_cos_degrees();
        let (sin_yaw, cos_yaw) = self.yaw;
        [
            [S::mul_unit(cos_pitch, cos_yaw), S::mul_unit(cos_pitch, sin_yaw), -sin_pitch],
            [sin_yaw, -cos_yaw, S::Unit::ZERO],
        ]
    }

    /// The directions of the view, levelled. For any pitch within ±90 they are just the yaw's, but for the games'
    /// rounding.
    pub(super) fn level_view(&self) -> [[S::Unit; 3]; 2] {
        if !S::FLOAT && self.game.pitch(self.command.pitch).magnitude() <= S::from_int(90) {
            let (sin, cos) = self.yaw;
            return [[cos, sin, S::Unit::ZERO], [sin, -cos, S::Unit::ZERO]];
        }
        let [forward, right] = self.view();
        [S::unit_direction(flat(forward)), S::unit_direction(right)]
    }

    /// The level direction in which the player wants to go, and how fast, within the speed limit.
    #[inline(always)]
    pub(super) fn wanted_run(&self) -> ([S::Unit; 3], S) {
        let (direction, speed) = S::direction(compose(self.level_view(), [self.wish[0], self.wish[1]]));
        (direction, speed.at_most(self.speed_limit()))
    }

    /// The velocity at which a swimmer wants to go, before any limit. An idle one wants to sink.
    #[inline(always)]
    pub(super) fn wanted_swim(&self) -> [S; 3] {
        let [forward, side, up] = self.wish;
        let rise = if self.wish == [S::ZERO; 3] { -self.settings.sink_speed } else { up };
        raised(compose(self.view(), [forward, side]), rise)
    }

    /// Adds up to `gain` along `direction`, until the speed along it is `goal`.
    #[inline(always)]
    pub(super) fn accelerate_along(&mut self, direction: [S::Unit; 3], goal: S, gain: S) {
        let velocity = &mut self.player.motion.velocity;
        let room = goal - S::dot(*velocity, direction);
        if room > S::ZERO {
            *velocity = add(*velocity, stretch(direction, gain.at_most(room)));
        }
    }

    #[inline(always)]
    pub(super) fn limit_velocity(&mut self) {
        self.limit_velocity_to(self.settings.max_velocity);
    }

    #[inline(always)]
    pub(super) fn limit_velocity_to(&mut self, limit: S) {
        limit_each(&mut self.player.motion.velocity, limit);
    }

    #[inline(always)]
    pub(super) fn is_swimming(&self) -> bool {
        self.player.water_level >= 2
    }

    #[inline(always)]
    pub(super) fn leave_ground(&mut self) {
        self.player.on_ground = false;
        self.report.ground = None;
    }

    /// Looks for a floor up to `reach` below. If there is one, returns the origin at which the player rests on it.
    #[inline(always)]
    pub(super) fn find_ground(&mut self, reach: i16) -> Result<Option<[S; 3]>, QueryError> {
        self.leave_ground();
        if self.player.motion.velocity[2] > S::from_int(TAKE_OFF_SPEED) {
            return Ok(None);
        }
        let origin = self.player.motion.origin;
        let (rest, normal, (body, _)) =
            match self.world.sweep(self.player.hull(), origin, raised(origin, S::from_int(-reach)))? {
                Sweep::Clear => return Ok(None),
                Sweep::Hit { end, normal, surface, .. } => (end, normal, surface),
                Sweep::StartSolid { normal, surface, .. } => (origin, normal, surface),
            };
        if normal[2] >= self.settings.floor_normal {
            self.player.on_ground = true;
            self.report.ground = Some(body);
            return Ok(Some(rest));
        }
        Ok(None)
    }

    /// The ground's rate of friction, which is higher near a ledge. `speed` is the length of the velocity, and
    /// `feet` the height of the feet above the origin.
    #[inline(always)]
    pub(super) fn ground_friction(&self, speed: S, feet: S) -> Result<S, QueryError> {
        // The games start the player's whole box at the height of its feet, so only a deep drop counts.
        let motion = &self.player.motion;
        let ahead = |axis: usize| S::from_int(LEDGE_AHEAD).scaled(motion.velocity[axis].ratio(speed));
        let probe = add(motion.origin, [ahead(0), ahead(1), feet]);
        let at_ledge = self.world.is_clear(self.player.hull(), probe, raised(probe, S::from_int(-LEDGE_DEPTH)))?;
        Ok(if at_ledge { self.settings.edge_friction } else { self.settings.friction })
    }

    /// Makes the move along the ground, and returns true, if nothing is in the way.
    #[inline(always)]
    pub(super) fn walk_if_clear(&mut self) -> Result<bool, QueryError> {
        let motion = &self.player.motion;
        let target = add(motion.origin, flat(S::displacement(motion.velocity, self.time)));
        let clear = matches!(self.world.sweep(self.player.hull(), motion.origin, target)?, Sweep::Clear);
        if clear {
            self.player.motion.origin = target;
        }
        Ok(clear)
    }

    /// Slides for the whole frame.
    #[inline(always)]
    pub(super) fn slide(&mut self, sliding: impl Sliding<S>) -> Result<(), QueryError> {
        let world = InHull(self.world, self.player.hull());
        sliding.slide(&world, &mut self.player.motion, self.time, self.report)
    }

    /// Slides for the whole frame, or goes up a step if that gets further.
    #[inline(never)]
    pub(super) fn step(&mut self, sliding: impl Sliding<S>) -> Result<(), QueryError> {
        let world = InHull(self.world, self.player.hull());
        let stairs = Stairs::new(self.settings.step_height, self.settings.floor_normal);
        step_with(&world, stairs, &mut self.player.motion, |motion| {
            sliding.slide(&world, motion, self.time, self.report)
        })
    }

    /// Moves a swimmer for the whole frame.
    #[inline(always)]
    pub(super) fn swim_onward(&mut self, sliding: impl Sliding<S>) -> Result<(), QueryError> {
        // The games drop the swimmer onto the goal from a step above it, and so pass through thin walls.
        if self.world.is_robust() {
            return self.step(sliding);
        }
        let goal = add(self.player.motion.origin, S::displacement(self.player.motion.velocity, self.time));
        let above = raised(goal, self.settings.step_height + S::ONE);
        self.player.motion.origin = match self.world.sweep(self.player.hull(), above, goal)? {
            Sweep::Clear => goal,
            Sweep::Hit { end, .. } => end,
            Sweep::StartSolid { .. } => return self.slide(sliding),
        };
        Ok(())
    }

    /// Leaves the ground and rises, as a swimmer who holds jump does. `in_water` is whether the game takes the
    /// liquid for water; any other but slime counts as lava.
    #[inline(always)]
    pub(super) fn paddle(&mut self, in_water: bool) {
        self.leave_ground();
        let [water, slime, lava] = self.settings.paddle_speeds;
        self.player.motion.velocity[2] = match self.liquid {
            _ if in_water => water,
            Contents::SLIME => slime,
            _ => lava,
        };
    }
}

#[cfg_attr(not(small), inline(always))]
#[cfg_attr(small, inline(never))]
fn limit_each<S: Scalar>(velocity: &mut [S; 3], limit: S) {
    *velocity = each(|axis| velocity[axis].at_most(limit).at_least(-limit));
}

//! A player's state between frames.

use super::error::MoveError;
use super::memory::{CounterStrike, Memory, QuakeWorld};
use super::settings::MAX_SPEED;
use crate::geometry::{all, each};
use crate::hull::Hull;
use crate::motion::Motion;
use crate::scalar::Scalar;

/// The height of a crouched player's eye above the origin.
pub(super) const CROUCHED_EYE: i16 = 12;

/// The highest base velocity on any axis. An upward push is an acceleration, so maps make it large.
const MAX_BASE_SPEED: i16 = i16::MAX;

/// The largest magnitude of a gravity or friction scale.
const MAX_SCALE: i16 = 64;

/// All that movement remembers of a player. Copy it to save it: the same commands from the same value give
/// the same bits. To send or store it, see [`saved`](crate::saved).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player<S> {
    pub(super) state: State<S>,
    pub(super) memory: Memory<S>,
    pub(super) gravity_scale: S,
    pub(super) friction_scale: S,
    /// Zero for the limit of the rules.
    pub(super) speed_limit: S,
}

/// The part of a player that a frame works on, whatever the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct State<S> {
    pub(super) motion: Motion<S>,
    /// The motion of the surroundings, which the velocity is relative to.
    pub(super) base_velocity: [S; 3],
    pub(super) eye: S,
    /// The horizontal velocity of a jump out of water.
    pub(super) water_jump_push: [S; 2],
    pub(super) water_jump_msec: u16,
    pub(super) duck_msec: u16,
    /// Milliseconds until the next try at getting unstuck.
    pub(super) stuck_msec: u16,
    /// The number of the nudge for that try.
    pub(super) nudge: u8,
    pub(super) water_level: u8,
    pub(super) carrier: Carrier,
    pub(super) ducked: bool,
    /// Between pressing duck and changing hulls.
    pub(super) ducking: bool,
    pub(super) on_ground: bool,
    /// Whether jump must be let go before it works again.
    pub(super) jump_was_held: bool,
    pub(super) duck_was_held: bool,
    /// GoldSrc's mark on a player who jumps out of water. It outlasts the timer if a landing stops that.
    pub(super) water_jumping: bool,
    pub(super) has_long_jump: bool,
}

/// What has set the base velocity since the last frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carrier {
    Nothing,
    PushField,
    /// A conveyor, and perhaps push fields too.
    Conveyor,
}

impl<S: Scalar> State<S> {
    #[inline(always)]
    pub(super) fn hull(&self) -> Hull {
        if self.ducked { Hull::Crouched } else { Hull::Standing }
    }

    /// Ends any crouch in progress, in this stance.
    #[inline(always)]
    pub(super) fn set_ducked(&mut self, ducked: bool, standing_eye: S) {
        self.ducked = ducked;
        self.ducking = false;
        self.duck_msec = 0;
        self.eye = if ducked { S::from_int(CROUCHED_EYE) } else { standing_eye };
    }

    /// Adds to the base velocity, up to its limit.
    pub(super) fn add_base_velocity(&mut self, velocity: [S; 3]) {
        let limit = S::from_int(MAX_BASE_SPEED);
        self.base_velocity = each(|axis| self.base_velocity[axis].plus(velocity[axis]).at_most(limit).at_least(-limit));
    }
}

impl<S: Scalar> Player<S> {
    /// A player standing at rest, with the centre of its box at `origin`.
    pub fn new(origin: [S; 3]) -> Self {
        let memory = Memory::CounterStrike(CounterStrike::default());
        let state = State {
            motion: Motion { origin, velocity: [S::ZERO; 3] },
            base_velocity: [S::ZERO; 3],
            eye: memory.standing_eye(),
            water_jump_push: [S::ZERO; 2],
            water_jump_msec: 0,
            duck_msec: 0,
            stuck_msec: 0,
            nudge: 0,
            water_level: 0,
            carrier: Carrier::Nothing,
            ducked: false,
            ducking: false,
            on_ground: false,
            jump_was_held: false,
            duck_was_held: false,
            water_jumping: false,
            has_long_jump: false,
        };
        Self { state, memory, gravity_scale: S::ONE, friction_scale: S::ONE, speed_limit: S::ZERO }
    }

    /// Returns this player moved to `origin`.
    #[must_use]
    pub fn with_origin(mut self, origin: [S; 3]) -> Self {
        self.state.motion.origin = origin;
        self
    }

    /// Returns this player with another velocity. No component may pass ±4,096 units a second.
    ///
    /// As in the games, a player on a floor leaves it only if it rises faster than 180 units a second.
    #[must_use]
    pub fn with_velocity(mut self, velocity: [S; 3]) -> Self {
        self.state.motion.velocity = velocity;
        self
    }

    /// Returns this player fully crouched or fully standing. The origin does not move.
    #[must_use]
    pub fn with_ducked(mut self, ducked: bool) -> Self {
        self.state.set_ducked(ducked, self.memory.standing_eye());
        self
    }

    /// Returns this player with gravity multiplied by `scale`, from -64 to 64. As in GoldSrc, 0 counts as 1.
    #[must_use]
    pub fn with_gravity_scale(self, scale: S) -> Self {
        Self { gravity_scale: if scale == S::ZERO { S::ONE } else { scale }, ..self }
    }

    /// Returns this player with friction and acceleration multiplied by `scale`, from 0 to 64. Below 1 the player also
    /// bounces off walls, unless the world is robust. QuakeWorld ignores it.
    #[must_use]
    pub fn with_friction_scale(self, scale: S) -> Self {
        Self { friction_scale: scale, ..self }
    }

    /// Returns this player with a speed limit of its own, up to 4,096, in place of
    /// [`Settings::max_speed`](super::Settings::max_speed). As in GoldSrc, 0 takes its own limit away.
    #[must_use]
    pub fn with_speed_limit(self, limit: S) -> Self {
        Self { speed_limit: if limit == S::ZERO { S::ZERO } else { limit }, ..self }
    }

    /// Returns this player with or without Half-Life's long jump module. The other games ignore it.
    #[must_use]
    pub fn with_long_jump(mut self, has_module: bool) -> Self {
        self.state.has_long_jump = has_module;
        self
    }

    /// Returns this player with this [base velocity](Self::base_velocity), within ±32,767 on each axis, and with
    /// nothing carrying it: the next frame adds it to the player's own velocity.
    #[must_use]
    pub fn with_base_velocity(mut self, velocity: [S; 3]) -> Self {
        self.state.base_velocity = velocity;
        self.state.carrier = Carrier::Nothing;
        self
    }

    /// Returns this player in a push field of this velocity, for the next frame. Call it after each frame, once for
    /// each field that the player is in: they add up, to at most ±32,767 on each axis.
    ///
    /// Out of water, the field's z is an acceleration, and does not lift a player off the ground. A player who
    /// leaves the field keeps its horizontal velocity. QuakeWorld has no such fields, and ignores this.
    #[must_use]
    pub fn pushed(self, velocity: [S; 3]) -> Self {
        let carrier = if self.state.carrier == Carrier::Conveyor { Carrier::Conveyor } else { Carrier::PushField };
        self.carried(carrier, velocity)
    }

    /// Returns this player on a conveyor of this velocity, for the next frame. Call it after each frame whose
    /// [ground](super::Report::ground) is the conveyor. It adds to any [push field](Self::pushed).
    ///
    /// As in GoldSrc, a jump from a conveyor gains its velocity twice. QuakeWorld has none, and ignores this.
    #[must_use]
    pub fn conveyed(self, velocity: [S; 3]) -> Self {
        self.carried(Carrier::Conveyor, velocity)
    }

    fn carried(mut self, carrier: Carrier, velocity: [S; 3]) -> Self {
        if self.state.carrier == Carrier::Nothing {
            self.state.base_velocity = [S::ZERO; 3];
        }
        self.state.add_base_velocity(velocity);
        self.state.carrier = carrier;
        self
    }

    /// Returns this player as a teleporter leaves it: at `origin`, in the air, at `velocity` and with no base velocity.
    /// Under QuakeWorld's rules it then neither steers nor slows until it falls or lands.
    #[must_use]
    pub fn teleported(mut self, origin: [S; 3], velocity: [S; 3]) -> Self {
        self.state.motion = Motion { origin, velocity };
        self.state.on_ground = false;
        if let Memory::QuakeWorld(game) = &mut self.memory {
            *game = QuakeWorld::water_jumping();
        }
        self.with_base_velocity([S::ZERO; 3])
    }

    /// The origin of the player's box, in world space.
    pub fn origin(&self) -> [S; 3] {
        self.state.motion.origin
    }

    /// The player's velocity in units a second, relative to the [base velocity](Self::base_velocity).
    pub fn velocity(&self) -> [S; 3] {
        self.state.motion.velocity
    }

    /// The velocity of the conveyor, push fields or current that carry the player, in units a second.
    pub fn base_velocity(&self) -> [S; 3] {
        self.state.base_velocity
    }

    /// The hull that the player occupies. It changes only once a crouch is complete.
    pub fn hull(&self) -> Hull {
        self.state.hull()
    }

    /// The height of the eye above the origin, in units, by the rules that last moved or located the player.
    pub fn eye_height(&self) -> S {
        self.state.eye
    }

    /// Whether the last frame left the player on a floor.
    pub fn on_ground(&self) -> bool {
        self.state.on_ground
    }

    /// How deep in liquid the last frame left the player: 0 dry, 1 feet, 2 waist, 3 eyes.
    pub fn water_level(&self) -> u8 {
        self.state.water_level
    }

    /// The milliseconds for which the last jump still slows the player. Only Counter-Strike has any.
    pub fn stamina(&self) -> S {
        if let Memory::CounterStrike(game) = self.memory { game.stamina } else { S::ZERO }
    }

    /// What gravity is multiplied by for this player.
    pub fn gravity_scale(&self) -> S {
        self.gravity_scale
    }

    /// What friction and acceleration are multiplied by for this player.
    pub fn friction_scale(&self) -> S {
        self.friction_scale
    }

    /// The player's own speed limit, if it has one.
    #[inline(always)]
    pub fn speed_limit(&self) -> Option<S> {
        (self.speed_limit.to_word() != 0).then_some(self.speed_limit)
    }

    /// Whether the player has Half-Life's long jump module.
    pub fn has_long_jump(&self) -> bool {
        self.state.has_long_jump
    }

    /// Whether the player has no base velocity, scale or speed limit. Words are compared, since comparing floats
    /// is a call on a CPU that has none.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        let [x, y, z] = each(|axis| self.state.base_velocity[axis].to_word());
        let one = S::ONE.to_word();
        let scales = (self.gravity_scale.to_word() ^ one) | (self.friction_scale.to_word() ^ one);
        x | y | z | scales | self.speed_limit.to_word() | self.state.carrier as u32 == 0
    }

    /// Checks the range of the base velocity, the scales and the speed limit.
    #[cold]
    #[inline(never)]
    pub(super) fn check_modifiers(&self) -> Result<(), MoveError> {
        if !all(|axis| is_within(self.state.base_velocity[axis], -MAX_BASE_SPEED, MAX_BASE_SPEED)) {
            Err(MoveError::BadBaseVelocity)
        } else if !is_within(self.gravity_scale, -MAX_SCALE, MAX_SCALE) {
            Err(MoveError::BadGravity)
        } else if !is_within(self.friction_scale, 0, MAX_SCALE) {
            Err(MoveError::BadFriction)
        } else if !is_within(self.speed_limit, 0, MAX_SPEED) {
            Err(MoveError::BadSpeedLimit)
        } else {
            Ok(())
        }
    }
}

/// Whether a value is from `least` to `most`, which NaN never is.
#[inline(always)]
pub(super) fn is_within<S: Scalar>(value: S, least: i16, most: i16) -> bool {
    value >= S::from_int(least) && value <= S::from_int(most)
}

#[cfg(feature = "defmt")]
impl<S> defmt::Format for Player<S>
where
    Motion<S>: defmt::Format,
    S: defmt::Format,
    [S; 2]: defmt::Format,
{
    fn format(&self, f: defmt::Formatter<'_>) {
        let state = &self.state;
        defmt::write!(
            f,
            "Player {{ motion: {}, base_velocity: {}, eye: {}, ducked: {}, on_ground: {}, water_level: {} }}",
            state.motion,
            state.base_velocity,
            state.eye,
            state.ducked,
            state.on_ground,
            state.water_level,
        );
    }
}

//! QuakeWorld: a frame of its own, with all of gravity before the move and no cap on hopping.

use crate::geometry::{add, flat, raised, scale, stretch};
use crate::hull::{Contents, Hull, QueryError};
use crate::movement::frame::{Frame, Game};
use crate::movement::memory::{Memory, QuakeWorld};
use crate::movement::player::Carrier;
use crate::movement::settings::{MAX_SPEED, Settings, just_above};
use crate::movement::sliding::QuakeWorldSliding;
use crate::movement::stages::{PLUNGE_SPEED, Scale, at_rate};
use crate::movement::surroundings::Surroundings;
use crate::scalar::Scalar;

pub(in crate::movement) const UNUSED_CONSTANTS: &[&str] = &[
    "hop_speed",
    "hop_factor",
    "hop_keeps",
    "jump_stamina",
    "stamina_percent",
    "duck_keeps",
    "climb_speed",
    "ladder_jump_speed",
    "current_speed",
    "long_jump_speed",
    "long_jump_rise",
];

/// A floor this close below holds a player.
const GROUND_REACH: i16 = 1;

/// The heights of the feet and the waist above the origin, whatever box the map was compiled for.
const FEET: i16 = -24;
const WAIST: i16 = 4;

/// A swimmer jumps out if, this far ahead, there is solid at [`BANK_HEIGHT`] above its origin and air
/// [`BANK_CLEARANCE`] above that.
const BANK_REACH: i16 = 24;
const BANK_HEIGHT: i16 = 8;
const BANK_CLEARANCE: i16 = 24;

/// The speed of a jump out of water towards the bank.
const WATER_JUMP_PUSH: i16 = 50;

pub(in crate::movement) fn settings<S: Scalar>() -> Settings<S> {
    let counterstrike = Settings::default();
    Settings {
        max_speed: S::from_int(320),
        // The game has no limit, so this is ours.
        max_velocity: S::from_int(MAX_SPEED),
        acceleration: S::from_int(10),
        stop_speed: S::from_int(100),
        floor_normal: just_above(counterstrike.floor_normal),
        jump_speed: S::from_int(270),
        swim_keeps: 700,
        water_jump_speed: S::from_int(310),
        ..counterstrike
    }
}

impl<S: Scalar> Game<S> for QuakeWorld<S> {
    fn recall(memory: &Memory<S>) -> Option<Self> {
        if let Memory::QuakeWorld(game) = *memory { Some(game) } else { None }
    }

    fn remember(self) -> Memory<S> {
        Memory::QuakeWorld(self)
    }

    fn yaw(commanded: S) -> S {
        commanded
    }

    fn locate<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.player.set_ducked(false, frame.game.remember().standing_eye());
        frame.categorise()
    }

    fn run<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError> {
        frame.take_command();
        frame.report.stuck = !frame.nudge_free()?;
        frame.categorise()?;
        if frame.player.water_level == 2 {
            frame.jump_at_bank()?;
        }
        if frame.player.motion.velocity[2] < S::ZERO {
            frame.game.water_jump_time = S::ZERO;
        }
        frame.use_jump_button();
        frame.slow_down()?;
        if frame.is_swimming() {
            frame.swim_ahead()?;
        } else if frame.player.on_ground {
            frame.move_on_ground()?;
        } else {
            frame.move_in_air()?;
        }
        // The upward speed is kept on the ground, where it counts in the next frame's friction and jump.
        frame.categorise()?;
        frame.limit_velocity();
        Ok(())
    }
}

/// Every code from water's down is liquid, which takes in the sky too.
fn is_liquid(contents: Contents) -> bool {
    contents.code() <= Contents::WATER.code()
}

impl<S: Scalar, W: Surroundings<S> + ?Sized> Frame<'_, S, W, QuakeWorld<S>> {
    /// Takes up the command as it comes, and drops the crouch and the base velocity, which this game lacks.
    fn take_command(&mut self) {
        self.wish = [self.command.forward, self.command.side, self.command.up];
        self.player.set_ducked(false, self.game.remember().standing_eye());
        self.player.base_velocity = [S::ZERO; 3];
        self.player.carrier = Carrier::Nothing;
    }

    fn is_water_jumping(&self) -> bool {
        self.game.water_jump_time != S::ZERO
    }

    fn way_of_sliding(&self) -> QuakeWorldSliding {
        QuakeWorldSliding { keeps_velocity: self.is_water_jumping() }
    }

    /// Moves to the first free point of the 27 within 1/8 unit on each axis, if the origin is not one. Returns
    /// whether there is any.
    #[inline(never)]
    fn nudge_free(&mut self) -> Result<bool, QueryError> {
        let origin = self.player.motion.origin;
        if self.world.is_free(Hull::Standing, origin)? {
            return Ok(true);
        }
        let eighth = S::ONE.scaled(S::thousandths(125));
        let offsets = [S::ZERO, -eighth, eighth];
        for number in 1..27 {
            // y changes fastest, then x, then z.
            let nudged = add(origin, [offsets[number / 3 % 3], offsets[number % 3], offsets[number / 9 % 3]]);
            if self.world.is_free(Hull::Standing, nudged)? {
                self.player.motion.origin = nudged;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Settles the player onto any ground, even under water, and then finds the water level.
    #[inline(never)]
    fn categorise(&mut self) -> Result<(), QueryError> {
        if let Some(rest) = self.find_ground(GROUND_REACH)? {
            self.game.water_jump_time = S::ZERO;
            self.player.motion.origin = rest;
        }
        let origin = self.player.motion.origin;
        self.liquid = self.world.liquid(raised(raised(origin, S::from_int(FEET)), S::ONE))?;
        self.player.water_level = match () {
            () if !is_liquid(self.liquid) => 0,
            () if !is_liquid(self.world.liquid(raised(origin, S::from_int(WAIST)))?) => 1,
            () if !is_liquid(self.world.liquid(raised(origin, self.player.eye))?) => 2,
            () => 3,
        };
        Ok(())
    }

    /// Facing a low bank is enough to jump out of water: it takes no button.
    #[inline(never)]
    fn jump_at_bank(&mut self) -> Result<(), QueryError> {
        if self.is_water_jumping() || self.player.motion.velocity[2] < S::from_int(-PLUNGE_SPEED) {
            return Ok(());
        }
        let [heading, _] = self.level_view();
        let ahead = add(self.player.motion.origin, stretch(heading, S::from_int(BANK_REACH)));
        let bank = raised(ahead, S::from_int(BANK_HEIGHT));
        if self.world.contents(bank)? == Contents::SOLID
            && self.world.contents(raised(bank, S::from_int(BANK_CLEARANCE)))? == Contents::EMPTY
        {
            let [x, y, _] = stretch(heading, S::from_int(WATER_JUMP_PUSH));
            self.player.motion.velocity = [x, y, self.settings.water_jump_speed];
            self.player.jump_was_held = true;
            self.game = QuakeWorld::water_jumping();
        }
        Ok(())
    }

    /// Only a jump uses the button up, so one that is pressed in the air jumps on landing, before any friction.
    #[inline(never)]
    fn use_jump_button(&mut self) {
        if !self.command.jump {
            self.player.jump_was_held = false;
        } else if self.is_water_jumping() {
            self.game.water_jump_time = (self.game.water_jump_time - S::ONE.scaled(self.time)).at_least(S::ZERO);
        } else if self.is_swimming() {
            self.paddle(self.liquid == Contents::WATER);
        } else if self.player.on_ground && !self.player.jump_was_held {
            self.leave_ground();
            self.player.motion.velocity = raised(self.player.motion.velocity, self.settings.jump_speed);
            self.player.jump_was_held = true;
            self.report.jumped = true;
        }
    }

    /// The friction of water or of the ground.
    #[inline(never)]
    fn slow_down(&mut self) -> Result<(), QueryError> {
        if self.is_water_jumping() {
            return Ok(());
        }
        let velocity = self.player.motion.velocity;
        let speed = S::length(velocity);
        if speed < S::ONE {
            self.player.motion.velocity = [S::ZERO, S::ZERO, velocity[2]];
            return Ok(());
        }
        let loss = if self.is_swimming() {
            let level = S::from_int(self.player.water_level.into());
            if S::FLOAT {
                at_rate(speed.times(self.settings.friction), level, self.time)
            } else {
                at_rate(speed, self.settings.friction.times(level), self.time)
            }
        } else if self.player.on_ground {
            let friction = self.ground_friction(speed, S::from_int(FEET))?;
            at_rate(speed.at_least(self.settings.stop_speed), friction, self.time)
        } else {
            return Ok(());
        };
        self.player.motion.velocity = scale(velocity, (speed - loss).at_least(S::ZERO).ratio(speed));
        Ok(())
    }

    /// Accelerates, unless the player is jumping out of water.
    #[inline(never)]
    fn steer(&mut self, direction: [S::Unit; 3], goal: S, gain: S) {
        if !self.is_water_jumping() {
            self.accelerate_along(direction, goal, gain);
        }
    }

    /// There is no gravity under water.
    #[inline(never)]
    fn swim_ahead(&mut self) -> Result<(), QueryError> {
        let (direction, speed) = S::direction(self.wanted_swim());
        let goal = speed.at_most(self.speed_limit()).scaled_precisely(self.settings.swim_keeps);
        self.steer(direction, goal, self.settings.acceleration.scaled(self.time).times(goal));
        self.swim_onward(self.way_of_sliding())
    }

    #[inline(never)]
    fn move_on_ground(&mut self) -> Result<(), QueryError> {
        let (direction, speed) = self.wanted_run();
        self.player.motion.velocity = flat(self.player.motion.velocity);
        self.steer(direction, speed, self.settings.acceleration.scaled(self.time).times(speed));
        if self.player.motion.velocity == [S::ZERO; 3] || self.walk_if_clear()? {
            return Ok(());
        }
        self.step(self.way_of_sliding())
    }

    #[inline(never)]
    fn move_in_air(&mut self) -> Result<(), QueryError> {
        let settings = self.settings;
        let (direction, speed) = self.wanted_run();
        self.steer(direction, speed.at_most(settings.air_speed), at_rate(speed, settings.air_acceleration, self.time));
        let loss = Scale(self.before.gravity_scale).of(settings.gravity).scaled(self.time);
        self.player.motion.velocity = raised(self.player.motion.velocity, -loss);
        self.slide(self.way_of_sliding())
    }
}

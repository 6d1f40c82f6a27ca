//! Rules and their constants together, and the way into a frame.

use super::constants::{Constant, ConstantError, checked};
use super::frame::{self, Play, Task};
use super::memory::CounterStrike;
use super::player::is_within;
use super::settings::MAX_SPEED;
use super::{Command, MoveError, Player, Report, Rules, Settings, Surroundings};
use crate::geometry::all;
use crate::motion::SettingsError;
use crate::scalar::Scalar;
use core::fmt;

/// A game's [`Rules`] and checked [`Settings`], which move players. The default is Counter-Strike's.
///
/// A program links Half-Life's or QuakeWorld's code only if it passes that game, or rules that it finds at
/// run time, to [`Movement::for_rules`] or [`Movement::with_rules`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement<S: Scalar> {
    settings: Settings<S>,
    game: Game<S>,
}

/// Rules, and their code.
#[derive(Clone, Copy)]
// The C ABI keeps a movement in 32-bit words, on 64-bit machines too.
#[repr(Rust, packed(4))]
struct Game<S: Scalar> {
    rules: Rules,
    code: Option<Play<S>>,
}

impl<S: Scalar> Game<S> {
    #[inline(always)]
    fn new(rules: Rules) -> Self {
        Self { rules, code: rules.code() }
    }
}

impl<S: Scalar> PartialEq for Game<S> {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl<S: Scalar> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

impl<S: Scalar> Default for Movement<S> {
    fn default() -> Self {
        Self::for_rules(Rules::CounterStrike)
    }
}

impl<S: Scalar> Movement<S> {
    /// Movement by Counter-Strike's rules, with these constants.
    pub fn new(settings: Settings<S>) -> Result<Self, SettingsError> {
        Self::with_rules(Rules::CounterStrike, settings)
    }

    /// Movement by a game's rules, with that game's own constants.
    #[inline(always)]
    pub fn for_rules(rules: Rules) -> Self {
        Self { settings: rules.settings(), game: Game::new(rules) }
    }

    /// Movement by a game's rules, with these constants. Start from [`Rules::settings`].
    #[inline(always)]
    pub fn with_rules(rules: Rules, settings: Settings<S>) -> Result<Self, SettingsError> {
        Ok(Self { settings: checked(settings)?, game: Game::new(rules) })
    }

    /// Returns this movement with one constant changed, for a command line or a configuration file.
    ///
    /// A constant has the name and the unit of its field in [`Settings`]. The three `paddle_speeds` are
    /// `paddle_speed_water`, `paddle_speed_slime` and `paddle_speed_lava`.
    ///
    /// ```
    /// use hulltrace::movement::{Movement, Rules};
    ///
    /// let surf = Movement::<f32>::for_rules(Rules::HalfLife).with_constant("air_acceleration", 100.0).unwrap();
    /// assert_eq!(surf.settings().air_acceleration, 100.0);
    ///
    /// let error = surf.with_constant("gravity", -1.0).unwrap_err();
    /// assert_eq!(error.to_string(), "the movement constant gravity must be a number from 0 to 4096");
    /// ```
    pub fn with_constant(mut self, name: &str, value: f64) -> Result<Self, ConstantError<'_>> {
        let constant = Constant::ALL.iter().find(|constant| constant.name == name);
        let constant = constant.ok_or(ConstantError::Unknown { name })?;
        if self.rules().unused_constants().contains(&name) {
            return Err(ConstantError::Unused { name: constant.name, rules: self.rules() });
        }
        constant.set(&mut self.settings, value)?;
        Ok(self)
    }

    /// The name and exact value of each constant that the rules read, as [`Self::with_constant`] takes them.
    pub fn constants(&self) -> impl Iterator<Item = (&'static str, f64)> + use<S> {
        let settings = self.settings;
        let unused = self.rules().unused_constants();
        let used = Constant::ALL.iter().filter(move |constant| !unused.contains(&constant.name));
        used.map(move |constant| (constant.name, constant.get(settings)))
    }

    /// The game whose rules this movement follows.
    pub fn rules(&self) -> Rules {
        self.game.rules
    }

    /// The constants that this movement uses.
    pub fn settings(&self) -> &Settings<S> {
        &self.settings
    }

    /// Advances `player` by one command. As in the games, one of over 50 ms runs as two of half the length,
    /// rounded down, and so on.
    pub fn frame(
        &self,
        world: &impl Surroundings<S>,
        player: &mut Player<S>,
        command: &Command<S>,
    ) -> Result<Report<S>, MoveError> {
        let mut report = Report::default();
        self.frame_into(world, player, command, &mut report)?;
        Ok(report)
    }

    /// Advances `player` as [`Self::frame`] does, and overwrites a report of yours instead of returning one. On a small
    /// CPU that saves copying it, and the stack for it. After an error the report means nothing.
    pub fn frame_into(
        &self,
        world: &impl Surroundings<S>,
        player: &mut Player<S>,
        command: &Command<S>,
        report: &mut Report<S>,
    ) -> Result<(), MoveError> {
        check(player, command)?;
        report.clear();
        world.host(Job { movement: self, task: Task::Move, player, command, report })
    }

    /// Returns `player` with [`Player::on_ground`], [`Player::water_level`] and [`Player::eye_height`] worked out for
    /// where it is, without moving it.
    pub fn locate(&self, world: &impl Surroundings<S>, player: Player<S>) -> Result<Player<S>, MoveError> {
        if !is_speed(player.velocity()) {
            return Err(MoveError::BadSpeed);
        }
        // This checks the origin's range before anything is added to it.
        world.is_free(player.hull(), player.origin())?;
        let mut located = player;
        let (command, report) = (&Command::new(0), &mut Report::default());
        world.host(Job { movement: self, task: Task::Locate, player: &mut located, command, report })?;
        located.state.motion = player.state.motion;
        located.state.base_velocity = player.state.base_velocity;
        Ok(located)
    }
}

/// A frame that has everything but its world.
#[doc(hidden)]
pub struct Job<'a, S: Scalar> {
    movement: &'a Movement<S>,
    task: Task,
    pub(super) player: &'a mut Player<S>,
    pub(super) command: &'a Command<S>,
    report: &'a mut Report<S>,
}

impl<S: Scalar> Job<'_, S> {
    /// On a small CPU, frames with and without a neighbourhood share this code.
    #[cfg_attr(not(small), inline(always))]
    #[cfg_attr(small, inline(never))]
    pub(super) fn run_in(self, world: &impl Surroundings<S>) -> Result<(), MoveError> {
        let Self { movement: Movement { settings, game }, task, player, command, report } = self;
        match game.code {
            None => frame::play::<S, _, CounterStrike<S>>(task, world, settings, player, command, report),
            Some(play) => play(task, world, settings, player, command, report),
        }
    }
}

/// Whether a frame can be run with these.
#[cfg_attr(not(small), inline(always))]
#[cfg_attr(small, inline(never))]
fn check<S: Scalar>(player: &Player<S>, command: &Command<S>) -> Result<(), MoveError> {
    if command.msec > Command::<S>::MAX_MSEC {
        return Err(MoveError::TooLong);
    }
    if !(command.pitch.in_range() && command.yaw.in_range()) {
        return Err(MoveError::BadAngle);
    }
    if !(is_speed([command.forward, command.side, command.up]) && is_speed(player.velocity())) {
        return Err(MoveError::BadSpeed);
    }
    Ok(())
}

fn is_speed<S: Scalar>(vector: [S; 3]) -> bool {
    all(|axis| is_within(vector[axis], -MAX_SPEED, MAX_SPEED))
}

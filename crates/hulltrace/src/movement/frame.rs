//! A frame in progress, and what a game must provide to run one.

use super::command::Command;
use super::error::MoveError;
use super::memory::Memory;
use super::player::{Player, State};
use super::report::Report;
use super::settings::Settings;
use super::surroundings::Surroundings;
use crate::hull::{Contents, QueryError};
use crate::scalar::Scalar;

/// A longer command is run as two halves.
pub(super) const LONGEST_PART_MSEC: u16 = 50;

/// A game's rules of movement. The value is what that game alone remembers of a player.
pub(super) trait Game<S: Scalar>: Copy + Default {
    /// This game's memory, if it was the last to move the player.
    fn recall(memory: &Memory<S>) -> Option<Self>;

    /// The memory to leave with the player.
    fn remember(self) -> Memory<S>;

    /// The yaw that the frame takes the sine and cosine of.
    fn yaw(commanded: S) -> S;

    /// The pitch that the frame takes the sine and cosine of.
    #[inline(always)]
    fn pitch(&self, commanded: S) -> S {
        commanded
    }

    /// Finds the ground and the water level, and settles the player onto the ground.
    fn locate<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError>;

    /// Runs one frame of at most 50 ms.
    fn run<W: Surroundings<S> + ?Sized>(frame: &mut Frame<'_, S, W, Self>) -> Result<(), QueryError>;
}

/// A frame in progress. It works on a copy of the player, so that an error leaves the player as it was.
pub(super) struct Frame<'a, S: Scalar, W: ?Sized, G> {
    pub(super) world: &'a W,
    pub(super) settings: &'a Settings<S>,
    pub(super) command: &'a Command<S>,
    /// The player as the command found it. No frame changes its scales or its speed limit.
    pub(super) before: &'a Player<S>,
    pub(super) player: State<S>,
    pub(super) game: G,
    pub(super) report: &'a mut Report<S>,
    /// The frame's length in milliseconds.
    pub(super) msec: u16,
    /// The frame's length in seconds.
    pub(super) time: S::Unit,
    /// The speeds wanted forward, to the right and up.
    pub(super) wish: [S; 3],
    /// The sine and cosine of the yaw.
    pub(super) yaw: (S::Unit, S::Unit),
    /// What the player's feet are in.
    pub(super) liquid: Contents,
    /// False only if the player has no base velocity, scale or speed limit, so that their stages can be skipped.
    pub(super) modified: bool,
}

/// What to do with a player.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Move,
    Locate,
}

/// [`play`] for one game, in any world.
pub(super) type Play<S> =
    fn(Task, &dyn Surroundings<S>, &Settings<S>, &mut Player<S>, &Command<S>, &mut Report<S>) -> Result<(), MoveError>;

/// A [`Play`].
pub(super) fn play_dyn<S: Scalar, G: Game<S>>(
    task: Task,
    world: &dyn Surroundings<S>,
    settings: &Settings<S>,
    player: &mut Player<S>,
    command: &Command<S>,
    report: &mut Report<S>,
) -> Result<(), MoveError> {
    play::<S, _, G>(task, world, settings, player, command, report)
}

/// Does a task by the rules of `G`. The command and the player's velocity must be in range.
#[inline(always)]
pub(super) fn play<S: Scalar, W: Surroundings<S> + ?Sized, G: Game<S>>(
    task: Task,
    world: &W,
    settings: &Settings<S>,
    player: &mut Player<S>,
    command: &Command<S>,
    report: &mut Report<S>,
) -> Result<(), MoveError> {
    let mut msec = command.msec;
    let mut parts = 1;
    while msec > LONGEST_PART_MSEC {
        msec /= 2;
        parts *= 2;
    }

    let mut frame = Frame::<S, W, G>::new(world, settings, player, command, msec, report);
    match G::recall(&frame.before.memory) {
        Some(game) => frame.game = game,
        // A player who is new to this game takes its eye height.
        None if !frame.player.ducked => frame.player.eye = frame.game.remember().standing_eye(),
        None => {}
    }
    if frame.modified {
        frame.before.check_modifiers()?;
    }
    match task {
        Task::Move => (0..parts).try_for_each(|_| G::run(&mut frame))?,
        Task::Locate => G::locate(&mut frame)?,
    }
    let game = frame.game;
    player.state = frame.player;
    player.memory = game.remember();
    Ok(())
}

impl<'a, S: Scalar, W: Surroundings<S> + ?Sized, G: Game<S>> Frame<'a, S, W, G> {
    #[cfg_attr(not(tiny), inline(always))]
    #[cfg_attr(tiny, inline(never))]
    fn new(
        world: &'a W,
        settings: &'a Settings<S>,
        before: &'a Player<S>,
        command: &'a Command<S>,
        msec: u16,
        report: &'a mut Report<S>,
    ) -> Self {
        let yaw = G::yaw(command.yaw).sin_cos_degrees();
        Self {
            world,
            settings,
            command,
            before,
            player: before.state,
            game: G::default(),
            report,
            msec,
            time: S::thousandths(msec),
            wish: [S::ZERO; 3],
            yaw,
            liquid: Contents::EMPTY,
            modified: !before.is_ordinary(),
        }
    }
}

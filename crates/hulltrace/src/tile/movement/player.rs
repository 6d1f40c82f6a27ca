//! A player's input for one frame, and its state between frames.

use crate::tile::{Actor, Facing, Level, Rect};

/// The buttons held during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Command {
    /// Runs west.
    pub left: bool,
    /// Runs east.
    pub right: bool,
    /// Grabs a pole and climbs it.
    pub up: bool,
    /// Grabs a pole and slides down it. With `jump`, drops through a one-way platform.
    pub down: bool,
    /// Jumps, and higher for being held.
    pub jump: bool,
}

impl Command {
    /// No button.
    pub const NONE: Self = Self { left: false, right: false, up: false, down: false, jump: false };

    /// Sets the buttons that run.
    #[must_use]
    pub const fn running(self, left: bool, right: bool) -> Self {
        Self { left, right, ..self }
    }

    /// Sets the buttons that climb.
    #[must_use]
    pub const fn climbing(self, up: bool, down: bool) -> Self {
        Self { up, down, ..self }
    }

    /// Sets the jump button.
    #[must_use]
    pub const fn jumping(self, jump: bool) -> Self {
        Self { jump, ..self }
    }
}

/// What holds a player up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Footing {
    /// A floor or a platform.
    Ground,
    /// Nothing: the player is jumping or falling.
    Air,
    /// A pole or a ladder.
    Pole,
}

/// All that movement remembers of a player. Copy it to save it: the same commands from the same value give the same
/// bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Player {
    pub(super) actor: Actor,
    pub(super) velocity: [i32; 2],
    pub(super) footing: Footing,
    pub(super) facing: Facing,
    /// The frames for which it can still jump, having left the floor.
    pub(super) late_jump: u8,
    pub(super) jump_was_held: bool,
    /// Whether it is rising from a jump whose button is still held.
    pub(super) jumping: bool,
}

impl Player {
    /// A player at rest with this box, facing east. Its first frame finds out whether it stands on a floor.
    pub const fn new(bounds: Rect) -> Self {
        let actor = Actor::new(bounds);
        let footing = Footing::Air;
        let facing = Facing::East;
        Self { actor, velocity: [0; 2], footing, facing, late_jump: 0, jump_was_held: false, jumping: false }
    }

    /// A player with these [`feet`](Rect::feet), three quarters of a tile wide and just under a tile high, who
    /// therefore fits wherever the level has a gap.
    pub fn standing(level: &Level<'_>, feet: [i32; 2]) -> Self {
        Self::new(Rect::standing(feet, [level.tile_size() * 3 / 4, level.tile_size() * 15 / 16]))
    }

    /// The same player, teleported or given another box.
    #[must_use]
    pub const fn with_bounds(self, bounds: Rect) -> Self {
        Self { actor: Actor::new(bounds), footing: Footing::Air, ..self }
    }

    /// The same player with its box moved by something that carries or pushes it. Unlike [`Player::with_bounds`], this
    /// leaves it on its feet.
    #[must_use]
    pub const fn carried_to(mut self, bounds: Rect) -> Self {
        self.actor.bounds = bounds;
        self
    }

    /// The same player with no memory of which [platform](Actor::platform) it stands on, for a game whose list of
    /// platforms lasts only one frame.
    #[must_use]
    pub const fn without_platform(mut self) -> Self {
        self.actor.platform = 0;
        self
    }

    /// The same player thrown into the air, as by a spring, at up to 65,535 units a frame.
    #[must_use]
    pub fn with_velocity(self, velocity: [i32; 2]) -> Self {
        let limit = |speed: i32| speed.clamp(-i32::from(u16::MAX), u16::MAX.into());
        let velocity = [limit(velocity[0]), limit(velocity[1])];
        Self { velocity, footing: Footing::Air, jumping: false, ..self }
    }

    /// Its box, and what its last frame hit.
    pub const fn actor(&self) -> &Actor {
        &self.actor
    }

    /// Its speed east and down, in units a frame. A platform's own motion is not part of it.
    pub const fn velocity(&self) -> [i32; 2] {
        self.velocity
    }

    /// What its last frame left it on.
    pub const fn footing(&self) -> Footing {
        self.footing
    }

    /// The way that it last ran.
    pub const fn facing(&self) -> Facing {
        self.facing
    }
}

//! A player, as a game's systems see it.

use bevy_ecs::prelude::*;
use hulltrace_ecs::{Input, Moment, Mover};

/// Marks a player's entity, which also starts with a [`Mover`] at a spawn point, a [`Score`] and [`Orders`].
///
/// The entity belongs to the seat: when the player leaves it loses its components, and it serves the next one.
/// In a predicted world only the client's own player has this, with an id of 0 and an empty name.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Score)]
pub struct Seat {
    pub(crate) number: u16,
    pub(crate) id: u64,
    pub(crate) name: String,
}

impl Seat {
    /// The seat's number, from 0 to one less than the player limit. A player keeps it when the map changes.
    pub fn number(&self) -> u16 {
        self.number
    }

    /// The [`id`](crate::Ticket::id) in the player's token.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The name in the player's token. Escape it before showing it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A player's score, as other clients and server browsers show it. Clients get its low 30 bits.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score(pub u32);

/// What a player asked for in one of its own ticks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order<C> {
    /// How the player moves and looks.
    pub input: Input,
    /// If the player's [`Action`](crate::Action) fired, the moment at which it saw the others. To judge the shot as the
    /// player saw it, give this to [`Traces::trace_at`](hulltrace_ecs::Traces::trace_at) on the server.
    pub shot: Option<Moment>,
    /// The game's own command.
    pub command: C,
}

/// The orders that a player's mover runs in this tick, with the game's [`Command`](super::Game::Command) as `C`.
///
/// A predicted world has one in each tick. The server has none while it waits for a late one, and up to three when it
/// catches up. So a system that is to be predicted exactly counts orders, and not ticks.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Orders<C: Send + Sync + 'static>(pub(super) Vec<Order<C>>);

impl<C: Send + Sync + 'static> std::ops::Deref for Orders<C> {
    type Target = [Order<C>];

    fn deref(&self) -> &[Order<C>] {
        &self.0
    }
}

/// A player has joined the match just before this tick. Only the server's world is told.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joined {
    /// The entity of the player who joined.
    pub player: Entity,
}

/// A player has left the match just before this tick. Only the server's world is told.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Left {
    /// The entity that the player had. Forget it: the seat's next player gets the same one.
    pub player: Entity,
    /// The seat, id and name of the player who left.
    pub seat: Seat,
    /// The player's mover at the moment that it left.
    pub mover: Mover,
}

//! A game's reliable messages, as its systems read and write them.

use bevy_ecs::prelude::*;

/// A message that a player has sent with [`Client::send`](crate::Client::send). It can be read during one tick.
///
/// Each arrives once and in order. Its content is the player's: check it, and escape it before showing it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FromClient<M: Send + Sync + 'static> {
    /// The entity of the player who sent the message.
    pub player: Entity,
    /// The message's content.
    pub message: M,
}

/// A message for [`Client::messages`](crate::Client::messages). Each arrives once and in order.
///
/// One that a system writes in a predicted world goes nowhere.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ToClient<M: Send + Sync + 'static> {
    pub(super) player: Option<Entity>,
    pub(super) message: M,
}

impl<M: Send + Sync + 'static> ToClient<M> {
    /// A message for one player.
    pub fn one(player: Entity, message: M) -> Self {
        Self { player: Some(player), message }
    }

    /// A message for every player in the match.
    pub fn all(message: M) -> Self {
        Self { player: None, message }
    }
}

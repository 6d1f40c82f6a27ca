//! A game with its types erased, so that the server, the client and a replay are compiled once for all games.

use super::{Counts, FromClient, Game, Joined, Left, Order, Orders, Registry, ToClient};
use crate::protocol::{self, MAX_TO_CLIENT_BYTES, UserCommand};
use crate::{Config, Error, PointAHit};
use bevy_ecs::prelude::*;
use hulltrace_ecs::{InputQueue, Rules, Tick};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A game's name and version, as a client or a recording gives them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId {
    pub(crate) name: String,
    pub(crate) version: u32,
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "version {} of {:?}", self.version, self.name)
    }
}

/// A message for a player or for all, encoded if it can be.
pub(crate) struct Letter {
    pub(crate) player: Option<Entity>,
    pub(crate) bytes: Result<Vec<u8>, Error>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plugin {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
    rules: fn(&mut Rules),
    shared: fn(&mut World, &mut Registry) -> Result<(), Error>,
    pub(crate) server: fn(&mut World) -> Result<(), Error>,
    /// Whether bytes from a client hold a command, or a message.
    pub(crate) is_command: fn(&[u8]) -> bool,
    pub(crate) is_message: fn(&[u8]) -> bool,
    /// Whether bytes from the server hold a message.
    pub(crate) is_reply: fn(&[u8]) -> bool,
    set_orders: fn(&mut EntityWorldMut<'_>, &mut dyn Iterator<Item = &UserCommand>),
    /// Writes a player's message for the next tick.
    pub(crate) deliver: fn(&mut World, Entity, &[u8]),
    collect: fn(&mut World) -> Vec<Letter>,
}

impl Plugin {
    pub(crate) fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            version: G::VERSION,
            rules: G::rules,
            shared: |world, registry| {
                world.init_resource::<Messages<FromClient<G::ToServer>>>();
                world.init_resource::<Messages<ToClient<G::ToClient>>>();
                G::shared(world, registry)
            },
            server: G::server,
            is_command: |bytes| bytes.is_empty() || protocol::decode::<G::Command>(bytes).is_some(),
            is_message: |bytes| protocol::decode::<G::ToServer>(bytes).is_some(),
            is_reply: |bytes| protocol::decode::<G::ToClient>(bytes).is_some(),
            set_orders: set_orders::<G>,
            deliver: |world, player, bytes| {
                if let Some(message) = protocol::decode::<G::ToServer>(bytes) {
                    world.write_message(FromClient { player, message });
                }
            },
            collect: collect::<G>,
        }
    }

    pub(crate) fn id(&self) -> GameId {
        GameId { name: self.name.into(), version: self.version }
    }

    /// The rules of a configuration, as the game changes them.
    pub(crate) fn rules_for(&self, config: &Config) -> Rules {
        let mut rules = config.rules();
        (self.rules)(&mut rules);
        rules
    }

    /// Adds what the server's world and a predicted one both have.
    pub(crate) fn install(&self, world: &mut World) -> Result<Registry, Error> {
        world.init_resource::<Counts>();
        world.init_resource::<Messages<Joined>>();
        world.init_resource::<Messages<Left>>();
        let mut registry = Registry::new();
        (self.shared)(world, &mut registry)?;
        registry.check()?;
        Ok(registry)
    }

    /// Has the next tick run these commands for a player, as far as one tick can.
    pub(crate) fn give_orders<'a>(
        &self,
        player: &mut EntityWorldMut<'_>,
        commands: impl Iterator<Item = &'a UserCommand>,
    ) {
        let mut queue = InputQueue::default();
        (self.set_orders)(player, &mut commands.take_while(|command| queue.push(command.controls.input()).is_ok()));
        match player.get_mut::<InputQueue>() {
            Some(mut old) => *old = queue,
            None => _ = player.insert(queue),
        }
    }

    /// Runs one tick, and returns the messages that it has for clients.
    pub(crate) fn tick(&self, world: &mut World) -> Vec<Letter> {
        world.resource_mut::<Counts>().recent.clear();
        world.run_schedule(Tick);
        world.resource_mut::<Messages<Joined>>().clear();
        world.resource_mut::<Messages<Left>>().clear();
        world.clear_trackers();
        (self.collect)(world)
    }
}

impl Default for Plugin {
    fn default() -> Self {
        Self::of::<PointAHit>()
    }
}

fn set_orders<G: Game>(player: &mut EntityWorldMut<'_>, commands: &mut dyn Iterator<Item = &UserCommand>) {
    let orders = commands.map(|UserCommand { controls, game }| Order {
        input: controls.input(),
        shot: controls.shot.map(|sight| sight.moment()),
        command: Some(game.bytes()).filter(|bytes| !bytes.is_empty()).and_then(protocol::decode).unwrap_or_default(),
    });
    match player.get_mut::<Orders<G::Command>>() {
        Some(mut old) => {
            old.0.clear();
            old.0.extend(orders);
        }
        None => _ = player.insert(Orders::<G::Command>(orders.collect())),
    }
}

fn collect<G: Game>(world: &mut World) -> Vec<Letter> {
    world.resource_mut::<Messages<FromClient<G::ToServer>>>().clear();
    let encode = |ToClient { player, message }| Letter {
        player,
        bytes: protocol::encode_within::<G::ToClient>(&message, MAX_TO_CLIENT_BYTES),
    };
    world.resource_mut::<Messages<ToClient<G::ToClient>>>().drain().map(encode).collect()
}

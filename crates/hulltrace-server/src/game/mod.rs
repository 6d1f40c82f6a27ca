//! Your own game on the server: what a [`Game`] is, and the components and messages that its systems use.
//!
//! ```
//! use bevy_ecs::prelude::*;
//! use hulltrace_ecs::TickSet;
//! use hulltrace_server::game::{self, Game, Orders, Registry, Seat};
//! use hulltrace_server::{Arena, Config, Error, Server, unix_time};
//! use serde::{Deserialize, Serialize};
//!
//! /// How often a player has waved.
//! #[derive(Component, Default, Serialize, Deserialize)]
//! struct Waves(u32);
//!
//! struct Waving;
//!
//! impl Game for Waving {
//!     const NAME: &str = "waving";
//!     const VERSION: u32 = 1;
//!     type Command = bool;
//!     type ToServer = ();
//!     type ToClient = ();
//!
//!     fn shared(world: &mut World, net: &mut Registry) -> Result<(), Error> {
//!         net.replicate::<Waves>().predict::<Waves>();
//!         world.register_required_components::<Seat, Waves>();
//!         game::add_systems(world, TickSet::Input, |mut players: Query<(&Orders<bool>, &mut Waves)>| {
//!             for (orders, mut waves) in &mut players {
//!                 waves.0 += orders.iter().filter(|order| order.command).count() as u32;
//!             }
//!         });
//!         Ok(())
//!     }
//! }
//!
//! let server = Server::with_game::<Waving>(&Config::default(), &Arena::builtin(), None, unix_time())?;
//! # Ok::<(), Error>(())
//! ```

mod counts;
mod interest;
mod messages;
mod players;
mod plugin;
mod replication;

pub use crate::protocol::command::MAX_COMMAND_BYTES;
pub use crate::protocol::{MAX_TO_CLIENT_BYTES, MAX_TO_SERVER_BYTES};
pub use counts::Counts;
pub use interest::{Interest, Subject};
pub use messages::{FromClient, ToClient};
pub use players::{Joined, Left, Order, Orders, Score, Seat};
pub(crate) use plugin::{GameId, Letter, Plugin};
pub use replication::{MAX_COMPONENT_BYTES, NetId, Registry, Replicated};

use crate::Error;
use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use hulltrace_ecs::{Rules, Tick, TickSet};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game that a [`Server`](crate::Server) hosts, a [`Client`](crate::Client) predicts and a
/// [`Recording`](crate::Recording) replays.
///
/// Each map gets a new world. A replay runs the same systems again, so what they do must follow from the world alone:
/// no wall clock, no unseeded chance, and no iteration over a `HashMap`.
pub trait Game: 'static {
    /// The game's name. A client or a recording with another name is refused.
    const NAME: &'static str;
    /// The game's version. A client or a recording with another version is refused. Raise it when a type that is sent,
    /// or a system, changes.
    const VERSION: u32;

    /// What rides with each input, in at most [`MAX_COMMAND_BYTES`]. Systems find it in a player's [`Orders`].
    type Command: Serialize + DeserializeOwned + Default + PartialEq + Send + Sync + 'static;
    /// A reliable message of at most [`MAX_TO_SERVER_BYTES`], which systems read as a [`FromClient`].
    type ToServer: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// A reliable message of at most [`MAX_TO_CLIENT_BYTES`], which systems write as a [`ToClient`].
    type ToClient: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Changes the rules of the server's configuration before a map is loaded. Clients are told the result.
    fn rules(_rules: &mut Rules) {}

    /// Sets up both the server's world and each client's predicted one. The level and its objects are there already.
    /// An error, such as [`Error::Unplayable`], refuses the map.
    fn shared(_world: &mut World, _net: &mut Registry) -> Result<(), Error> {
        Ok(())
    }

    /// Sets up the server's world alone. It is called after [`Game::shared`].
    fn server(_world: &mut World) -> Result<(), Error> {
        Ok(())
    }
}

/// Insert this resource into the server's world to end the map. A [`Host`](crate::Host) then goes to the next of its
/// rotation.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct MapOver;

/// Adds systems to a stage of the world's [`Tick`].
pub fn add_systems<M>(world: &mut World, stage: TickSet, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    world.resource_mut::<Schedules>().add_systems(Tick, systems.in_set(stage));
}

//! A dedicated server on [`hulltrace_ecs`], its protocol, a client that predicts, and bots.
//!
//! [`Server`] and [`Client`] touch no socket and read no clock: you hand them datagrams and tick them.
//! [`Host`] puts a server on a UDP port, with metrics, a health check and Agones, and a [`bots::Swarm`] does
//! the same for many clients. [`process::serve`] is a whole server process.
//! They play [`PointAHit`] unless you give them a [`game`] of your own.
//!
//! ```
//! use hulltrace_server::{Action, Arena, Client, Config, Key, Server, Ticket, Token};
//! use std::time::Duration;
//!
//! let (arena, key, config) = (Arena::builtin(), Key::generate(), Config::default());
//! let mut now = Duration::from_secs(1_800_000_000);
//! let mut server = Server::new(&config, &arena, Some(&key), now)?;
//! let token = Token::issue(Some(&key), &Ticket::new(config.listen, "ada"), now)?;
//! let mut client = Client::new(&token, &arena);
//!
//! let from = "127.0.0.1:50000".parse()?;
//! for _ in 0..100 {
//!     let (mut up, mut down) = (Vec::new(), Vec::new());
//!     client.tick(|_| Action::default(), &mut |datagram| up.push(datagram.to_vec()));
//!     let mut send = |_, datagram: &[u8]| down.push(datagram.to_vec());
//!     up.iter_mut().for_each(|datagram| server.receive(from, datagram, &mut send));
//!     now += server.tick_length();
//!     server.tick(now, &mut send);
//!     down.iter_mut().for_each(|datagram| client.receive(datagram));
//! }
//! assert!(client.mover().unwrap().on_ground());
//! assert_eq!(client.stats().mispredictions, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
pub mod bots;
mod client;
mod config;
mod error;
mod files;
pub mod game;
mod host;
mod metrics;
mod pace;
mod point_a_hit;
pub mod process;
mod protocol;
mod recording;
mod room;
mod server;
mod setup;
mod simulation;
mod span;
mod spool;
mod token;
mod who;

pub use arena::Arena;
pub use client::{Action, Client, ClientStats, Other, Status};
pub use config::{Config, MapChoice};
pub use error::Error;
pub use game::Game;
pub use host::{Console, Host, Summary};
pub use pace::unix_time;
pub use point_a_hit::PointAHit;
pub use protocol::VERSION as PROTOCOL_VERSION;
pub use recording::{Outcome, Recording, Replay};
pub use server::{Connection, Server};
pub use simulation::Player;
pub use span::Span;
pub use token::{Key, Ticket, Token};

//! What the build script made for each number backend.

use crate::Bits;
use hulltrace::Fixed;
use hulltrace::hull::{Hull, Query};
use hulltrace::movement::Command;

/// A number backend, with the level and the queries in its numbers.
pub trait Backend: Bits {
    /// The level and the queries.
    const INPUTS: Inputs<Self>;
}

/// Everything that the workloads read. It all lies in ROM.
pub struct Inputs<S: 'static> {
    /// The baked level with its index.
    pub indexed: &'static [u8],
    /// The same level with no index, for the plain walk.
    pub plain: &'static [u8],
    /// A baked level with one of each kind of mechanism.
    pub(crate) factory: &'static [u8],
    pub(crate) short_moves: &'static [Query<S>],
    pub(crate) long_moves: &'static [Query<S>],
    pub(crate) points: &'static [[S; 3]],
    pub(crate) play: &'static [Stretch<S>],
}

/// A player's state, and the commands that follow it.
pub(crate) struct Stretch<S: 'static> {
    pub(crate) origin: [S; 3],
    pub(crate) velocity: [S; 3],
    pub(crate) ducked: bool,
    pub(crate) commands: &'static [Command<S>],
}

impl Backend for Fixed {
    const INPUTS: Inputs<Self> = include!(concat!(env!("OUT_DIR"), "/fixed.rs"));
}

impl Backend for f32 {
    const INPUTS: Inputs<Self> = include!(concat!(env!("OUT_DIR"), "/f32.rs"));
}

/// The smallest `DEPTH` that the level allows.
pub const DEPTH: usize = include!(concat!(env!("OUT_DIR"), "/depth.rs"));

/// Room for the level's entities.
pub(crate) const SLOTS: usize = include!(concat!(env!("OUT_DIR"), "/slots.rs"));

pub(crate) const MAP: &str = include_str!(concat!(env!("OUT_DIR"), "/map.txt"));

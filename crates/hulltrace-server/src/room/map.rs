//! A map that is ready to be played.

use super::frames::Frames;
use crate::game::Plugin;
use crate::setup::{Setup, SetupV1};
use crate::simulation::Simulation;
use crate::{Arena, Config, Error};

/// A loaded level with a game in it. Making one is slow and can fail; putting it into play is neither.
pub(crate) struct Map {
    pub(crate) setup: Setup,
    /// The setup for a client of version 1, or else what the server would need to serve such a client.
    pub(super) setup_v1: Result<SetupV1, String>,
    pub(super) snapshot_ticks: u32,
    pub(super) plugin: Plugin,
    pub(super) simulation: Simulation,
    pub(super) frames: Frames,
}

impl Map {
    pub(crate) fn load(config: &Config, arena: &Arena, plugin: Plugin) -> Result<Self, Error> {
        let arena = &arena.clone().with_local_rules(&config.rules());
        let setup = Setup::new(config, arena, plugin)?;
        let simulation = Simulation::new(&setup, arena, plugin, config.threads)?;
        Ok(Self {
            setup_v1: setup.for_version_1(simulation.level()),
            snapshot_ticks: config.tick_rate.div_ceil(config.snapshot_rate),
            frames: Frames::new(&simulation, config.tick_rate, config.max_players),
            setup,
            plugin,
            simulation,
        })
    }
}

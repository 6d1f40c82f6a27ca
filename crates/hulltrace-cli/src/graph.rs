//! The navigation graph of a sector level, for `nav` and `bake`.

use crate::level::LevelArgs;
use crate::output::long_progress;
use anyhow::{Result, anyhow};
use hulltrace::Scalar;
use hulltrace::sector::{Movement, Size};
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_maps::rules::LoadedSector;

/// Whom a graph is built for.
#[derive(clap::Args)]
pub(crate) struct MoverArgs {
    /// The radius of the player for whom the navigation graph is built. [default: 16]
    #[arg(long, value_name = "UNITS", value_parser = clap::value_parser!(i16).range(1..=2048))]
    radius: Option<i16>,
    /// Its height. [default: 56]
    #[arg(long, value_name = "UNITS", value_parser = clap::value_parser!(i16).range(1..=2048))]
    height: Option<i16>,
    /// It cannot jump, as in Doom.
    #[arg(long)]
    no_jump: bool,
}

impl MoverArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.radius.is_some() || self.height.is_some() || self.no_jump
    }

    /// The graph that was baked with the level, unless there is none or a mover or a constant is given.
    pub(crate) fn graph<S: Scalar>(&self, level: &LevelArgs, loaded: &LoadedSector<S>) -> Result<OwnedGraph<S>> {
        let file = level.file()?;
        let map = &loaded.map;
        if file.is_baked()
            && !self.is_given()
            && loaded.movement == Movement::default()
            && let Some(graph) = level.naming_the_file(OwnedGraph::from_baked(file.bytes(), map.level()))?
        {
            return Ok(graph);
        }
        let (mut settings, Size { radius, height }) = (*loaded.movement.settings(), Size::player());
        if self.no_jump {
            settings.jump_speed = S::from_int(0);
        }
        let size = Size::new(self.radius.map_or(radius, S::from_int), self.height.map_or(height, S::from_int));
        let builder =
            Builder::default().with_size(size).with_movement(Movement::new(settings).map_err(|own| anyhow!(own))?);
        // The work grows with the lines, with what moves, with the 3D floors and with the ground that is covered.
        let parts = map.level().parts();
        let work = parts.lines.len() + parts.actions.len() + parts.slabs.len() + parts.cells.len() / 64;
        let mut progress = long_progress("building the graph", work >= 1000);
        level.naming_the_file(builder.build_with_progress(map.level(), &mut progress))
    }
}

//! A level as it starts, whatever its kind and its backend.

pub(crate) mod hull;
pub(crate) mod sector;
pub(crate) mod tile;

use crate::Error;
use crate::geometry::Geometry;
use crate::protocol::{Bounds, Pose};
use crate::walk::{Start, Walk};
use hulltrace::hull::Hull;
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::rules::{Backend, Loaded, Rules};
use hulltrace_maps::{LevelFile, LevelKind};
use serde::Serialize;
use serde_json::Value;
use std::any::Any;
use std::path::PathBuf;

/// What the page must know of a level besides its faces.
#[derive(Serialize)]
pub(crate) struct Description {
    pub(crate) bounds: Bounds,
    /// The number and the box of each hull. A level of another kind has only hull 0.
    pub(crate) hulls: Vec<(usize, Bounds)>,
    /// A player's box, about its origin.
    pub(crate) player: Bounds,
    pub(crate) spawns: Vec<Spawn>,
    /// What is told of each body when it is clicked: names and values.
    pub(crate) bodies: Vec<Vec<(&'static str, String)>>,
    pub(crate) poses: Vec<Pose>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Spawn {
    pub(crate) origin: [f64; 3],
    pub(crate) yaw: f64,
}

pub(crate) trait Stage: Any + Send + Sync {
    fn describe(&self) -> Description;

    /// The files that the level refers to, such as tilesets.
    fn other_files(&self) -> &[PathBuf] {
        &[]
    }

    fn geometry(&self, hull: Hull) -> Result<Geometry, Error>;

    /// Where the bodies are in a match that is played in the same level, in the same backend.
    fn poses_in(&self, world: &bevy_ecs::world::World) -> Vec<Pose>;

    /// Sets a player down in this copy of the level.
    fn into_walk(self: Box<Self>, start: &Start) -> Result<Box<dyn Walk>, Error>;

    fn trace(&self, _hull: Hull, _ends: [[f64; 3]; 2]) -> Result<Value, Error> {
        Err(Error::refused("this kind of level has no trace to show"))
    }

    fn seams(&self) -> Result<Vec<crate::seams::Seam>, Error> {
        Err(Error::refused("only a hull level has seams"))
    }

    /// The edges of the navigation graph.
    fn graph(&self) -> Result<Value, Error> {
        Err(Error::refused("only a Doom level has a navigation graph"))
    }

    /// Where one hull differs from that of another build.
    fn differences(&self, _other: &dyn Stage, _hull: Hull) -> Result<Value, Error> {
        Err(Error::refused("only hull levels can be compared"))
    }
}

/// Loads a level. A hull level gets no index unless the rules ask for one: no answer depends on it, and it takes longer
/// to build than all that a page asks for.
pub(crate) fn load(file: &LevelFile, rules: &Rules) -> Result<Box<dyn Stage>, Error> {
    let mut rules = rules.clone();
    if file.kind() == LevelKind::Hull {
        rules.budget.get_or_insert(0);
    }
    match rules.backend {
        Backend::F32 => load_in::<f32>(file, &rules),
        Backend::Fixed => load_in::<Fixed>(file, &rules),
    }
}

fn load_in<S: Scalar>(file: &LevelFile, rules: &Rules) -> Result<Box<dyn Stage>, Error> {
    Ok(match rules.load::<S>(file).map_err(Error::in_file(file.path()))? {
        Loaded::Hull(level) => Box::new(hull::HullStage(*level)),
        Loaded::Sector(level) => Box::new(sector::SectorStage::new(*level).map_err(Error::in_file(file.path()))?),
        Loaded::Tiles(level) => Box::new(tile::TileStage(*level)),
    })
}

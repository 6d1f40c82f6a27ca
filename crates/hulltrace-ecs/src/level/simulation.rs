//! What a kind of level provides to a tick.

use super::fixtures::Fixtures;
use super::hull::Frames;
use crate::bounds::{Bounds, Impact};
use crate::crowd::{Body, Crowd, Near};
use crate::mechanism::Request;
use crate::mover::STATE_WORDS;
use crate::solid::Place;
use crate::{BrushModel, Contact, Input, Modifiers, Mover, Pose, TraceError};
use bevy_ecs::entity::Entity;
use glam::DVec3;
use hulltrace::mechanism::{EventKind, MechanismId, NameId, Target};
use hulltrace_maps::LevelKind;
use std::any::Any;

/// What never changes about a level.
#[derive(Clone, Debug)]
pub(crate) struct Properties {
    pub(crate) kind: LevelKind,
    /// How many of its own steps of time make a second.
    pub(crate) step_rate: u32,
    /// Coordinates lie strictly within plus and minus this.
    pub(crate) range: f64,
    /// If movers go only by whole multiples of some length, that length.
    pub(crate) smallest_move: Option<f64>,
    /// A mover whose origin is lower than this has fallen out.
    pub(crate) lowest: f64,
    /// A mover's box, standing and crouched, about its origin.
    pub(crate) sizes: [Bounds; 2],
    /// The most speed that a mover gains in a tick.
    pub(crate) max_speed_gain: f64,
    /// How far a mover shifts in no time: up a step, or to crouch.
    pub(crate) max_instant_shift: DVec3,
    pub(crate) spawn_points: Vec<[f64; 3]>,
    /// The way that each faces, in degrees.
    pub(crate) spawn_yaws: Vec<f64>,
    pub(crate) fixtures: Fixtures,
}

impl Properties {
    /// The two axes over which movers spread.
    pub(crate) fn axes(&self) -> [usize; 2] {
        [0, if self.kind == LevelKind::Tile { 2 } else { 1 }]
    }
}

/// Something that a mover can run into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Surface {
    Level,
    /// By its place in [`Simulation::set_brushes`].
    Brush(usize),
    /// By its place in the crowd.
    Body(u32),
}

/// Something that happened to a mover during its move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Touch(Surface, Option<DVec3>),
    Line(LineEvent),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LineEvent {
    pub(crate) line: u32,
    pub(crate) from_front: bool,
    pub(crate) contact: Contact,
}

/// What some movers' moves leave to be reported.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) events: Vec<Event>,
    /// One for each step, in a level that has [`Machinery`].
    pub(crate) frames: Frames,
}

/// An event of a mechanism.
pub(crate) struct PendingEvent {
    pub(crate) kind: EventKind<f64>,
    pub(crate) mechanism: Option<MechanismId>,
    pub(crate) mover: Option<Entity>,
}

/// How a mechanism stands now.
pub(crate) struct Change {
    pub(crate) id: MechanismId,
    /// Its brush model, after its place in [`Simulation::set_brushes`].
    pub(crate) brush: Option<(usize, BrushModel)>,
    /// From 0 to 1, if it travels between two ends.
    pub(crate) openness: Option<f64>,
}

/// What a level's own moving parts did to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shift {
    /// They took its origin here.
    To(DVec3),
    Crushed,
}

/// A level in one backend, with the state of what moves in it. It knows nothing of other movers.
pub(crate) trait Simulation: Any + Send + Sync {
    /// A copy that shares the geometry. [`Simulation::set_brushes`] must follow.
    fn fork(&self) -> Box<dyn Simulation>;

    /// The `HullMap`, `SectorMap` or `TileMap` that it was made of.
    fn map(&self) -> &dyn Any;

    /// The mover with this state, if it is a valid one.
    fn describe(&self, state: &[u32; STATE_WORDS]) -> Option<Mover>;

    /// `like`, or else a new mover, with this origin and velocity, if they are in range.
    fn put(&self, like: Option<&Mover>, origin: DVec3, velocity: DVec3) -> Option<Mover>;

    /// What is a mover's own, if this kind of level has such things.
    fn modifiers(&self, _mover: &Mover) -> Option<Modifiers> {
        None
    }

    /// The mover with these, if the level has such things and they are in range.
    fn with_modifiers(&self, _mover: &Mover, _modifiers: &Modifiers) -> Option<Mover> {
        None
    }

    /// What the mover is inside: the level, or a brush model.
    fn holder(&self, mover: &Mover) -> Option<Surface>;

    /// The mover after `steps` of the level's own steps of time, or `None` if it has left the range.
    fn step(&self, mover: &Mover, input: &Input, steps: u32, near: Near<'_>, log: &mut Log) -> Option<Mover>;

    /// What stops the move of a point or a mover's box, and the brush model if it is one.
    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brush: Option<usize>,
    ) -> Result<Option<(Impact, Option<usize>)>, TraceError>;

    /// Replaces the brush models, and returns how many of them could not be placed. Each that the map has placed comes
    /// with its place among those.
    fn set_brushes(&mut self, brushes: &[(Option<usize>, BrushModel)]) -> u64 {
        brushes.len() as u64
    }

    /// Moves a brush model, and returns a box around it.
    fn move_brush(&mut self, _index: usize, _place: &Place) -> Option<Bounds> {
        None
    }

    /// Sets off the specials of one mover's lines in order, up to a teleporter, and returns where that sends it.
    fn activate(&mut self, _lines: &mut dyn Iterator<Item = LineEvent>) -> Option<DVec3> {
        None
    }

    /// Runs the level's own moving parts for some steps of time, and lists what they did to each mover.
    fn operate(&mut self, _steps: u32, _movers: &[Body], _shifts: &mut Vec<(usize, Shift)>) {}

    /// The core's mechanisms, if the level runs any.
    fn machinery(&mut self) -> Option<&mut dyn Machinery> {
        None
    }

    /// The number of mechanisms that a target stands for.
    fn count(&self, _target: Target<'_>) -> usize {
        0
    }

    /// The text of a name that a mechanism's event gives.
    fn name(&self, _name: NameId) -> &str {
        ""
    }

    /// Appends the state of the level's own moving parts: always the same number of words.
    fn save(&self, _words: &mut Vec<u32>) {}

    /// Takes back what [`Simulation::save`] wrote. It changes nothing if the words are not of this level.
    fn load(&mut self, words: &[u32]) -> Option<()> {
        words.is_empty().then_some(())
    }
}

/// The core's mechanisms in a hull level. They move the crowd's movers, and add to its events.
pub(crate) trait Machinery {
    /// Does what the game has asked.
    fn obey(&mut self, request: &Request, crowd: &mut Crowd, properties: &Properties);

    /// Lets time pass.
    fn tick(&mut self, msec: u32, crowd: &mut Crowd, properties: &Properties);

    /// Gives the use key of the mover at `place`, before its move.
    fn use_key(&mut self, place: usize, input: &Input, msec: u32, crowd: &mut Crowd, properties: &Properties);

    /// Sets off what the mover at `place` has touched or entered in the frame with this index.
    fn touch(&mut self, place: usize, frames: &Frames, index: usize, crowd: &mut Crowd, properties: &Properties);

    /// Visits each mechanism that may have changed since the last call.
    fn take_changes(&mut self, visit: &mut dyn FnMut(Change));
}

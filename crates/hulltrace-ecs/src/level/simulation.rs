//! What a kind of level provides to a tick.

use crate::bounds::{Bounds, Impact};
use crate::crowd::{Body, Near};
use crate::mover::STATE_WORDS;
use crate::solid::Place;
use crate::{BrushModel, Contact, Input, Modifiers, Mover, Pose, TraceError};
use glam::DVec3;
use hulltrace_maps::LevelKind;
use hulltrace_maps::bsp::Mechanisms;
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
    pub(crate) brushes: Vec<BrushModel>,
    pub(crate) mechanisms: Mechanisms,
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

/// What a level's own moving parts did to a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shift {
    /// They took its origin here.
    To(DVec3),
    Crushed,
}

/// A level in one backend, with the state of what moves in it. It knows nothing of other movers.
pub(crate) trait Simulation: Any + Send + Sync {
    /// A copy that shares the geometry.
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
    fn step(&self, mover: &Mover, input: &Input, steps: u32, near: Near<'_>, events: &mut Vec<Event>) -> Option<Mover>;

    /// What stops the move of a point or a mover's box, and the brush model if it is one.
    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brush: Option<usize>,
    ) -> Result<Option<(Impact, Option<usize>)>, TraceError>;

    /// Replaces the brush models, and returns how many of them could not be placed.
    fn set_brushes(&mut self, brushes: &[BrushModel]) -> u64 {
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

    /// Appends the state of the level's own moving parts: always the same number of words.
    fn save(&self, _words: &mut Vec<u32>) {}

    /// Takes back what [`Simulation::save`] wrote. It changes nothing if the words are not of this level.
    fn load(&mut self, words: &[u32]) -> Option<()> {
        words.is_empty().then_some(())
    }
}

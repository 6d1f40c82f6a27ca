//! What a kind of level provides to a tick.

use super::fixtures::Fixtures;
use super::hull::{Frames, PlaneCache};
use crate::bounds::{Bounds, Impact};
use crate::crowd::{Body, Crowd, Near};
use crate::mechanism::Request;
use crate::mover::Form;
use crate::snapshot::Hash;
use crate::solid::Place;
use crate::{BrushModel, Contact, Input, Modifiers, Mover, Pace, Pose, Size, TraceError};
use bevy_ecs::entity::Entity;
use glam::DVec3;
use hulltrace::hull::Contents;
use hulltrace::mechanism::{EventKind, MechanismId, NameId, Target};
use hulltrace_maps::LevelKind;
use std::any::Any;
use std::sync::OnceLock;

/// What never changes about a level.
#[derive(Clone, Debug)]
pub(crate) struct Properties {
    pub(crate) kind: LevelKind,
    pub(crate) form: Form,
    /// It is worked out when it is first asked for.
    pub(crate) fingerprint: OnceLock<u64>,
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
    /// The speed of a run, in units a second.
    pub(crate) run_speed: f64,
    /// The highest stair that a mover takes on its way. In a tile level that is one tile, which takes a hop.
    pub(crate) step_height: f64,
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
    /// The box of a standing mover, about its origin.
    pub(crate) fn box_of(&self, size: Option<Size>) -> Bounds {
        let Some(size) = size else { return self.sizes[0] };
        let corner = DVec3::new(size.width() / 2.0, size.width() / 2.0, size.height());
        let on_origin = Bounds { min: -corner.with_z(0.0), max: corner };
        if self.kind == LevelKind::Hull { on_origin.moved(DVec3::NEG_Z * (corner.z / 2.0)) } else { on_origin }
    }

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
    /// With the speed of its fall.
    Landed(Surface, f64),
    Jumped,
    Stuck,
}

/// One input of one mover, as the level is to play it.
pub(crate) struct Step<'a> {
    pub(crate) input: &'a Input,
    /// How many of the level's own steps of time it lasts.
    pub(crate) count: u32,
    pub(crate) pace: Pace,
    pub(crate) near: Near<'a>,
    /// Whether a [`Teleport`](crate::Teleport) may move the mover before the mechanisms hear of this step.
    pub(crate) may_teleport: bool,
    /// Whether a swimmer looks for a bank among the bodies with its whole box, as under version 1 of the rules.
    pub(crate) is_version_1: bool,
}

/// The far end of a teleporter.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) origin: DVec3,
    pub(crate) yaw: Option<f64>,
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
    /// One for each step that may set off some of a level's [`Machinery`].
    pub(crate) frames: Frames,
    /// What the last step left its mover on.
    pub(crate) ground: Option<Surface>,
}

impl Log {
    /// Notes how one frame of the level's rules ended, for a mover that was `before` it as given.
    #[inline]
    pub(crate) fn note_footing(&mut self, before: &Mover, ground: Option<Surface>, jumped: bool) {
        self.ground = ground;
        if let Some(ground) = ground.filter(|_| !before.on_ground) {
            self.events.push(Event::Landed(ground, (0.0 - before.velocity.z).max(0.0)));
        }
        if jumped {
            self.events.push(Event::Jumped);
        }
    }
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

    /// Adds the geometry to a hash, and nothing that depends on an index or on the machine.
    fn hash_geometry(&self, hash: &mut Hash);

    /// The mover with all that follows from its state filled in, if that is a valid one.
    fn describe(&self, mover: &Mover) -> Option<Mover>;

    /// The mover with this origin and velocity, if they are in range. One that is not placed gets a new player.
    fn put(&self, mover: &Mover, origin: DVec3, velocity: DVec3) -> Option<Mover>;

    /// The mover, no longer on the ground.
    fn airborne(&self, mover: &Mover) -> Option<Mover>;

    /// What fills a point.
    fn contents(&self, point: DVec3) -> Contents;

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

    /// Moves a mover by the level's rules. The cache is that mover's own. Returns `None` if it has left the range.
    fn step(&self, mover: &mut Mover, step: &Step<'_>, cache: &mut PlaneCache, log: &mut Log) -> Option<()>;

    /// What stops the move of a point or a box, and the brush model if it is one.
    fn trace(
        &self,
        start: &Pose,
        end: DVec3,
        ignored_brushes: &[usize],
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
    fn activate(&mut self, _lines: &mut dyn Iterator<Item = LineEvent>) -> Option<Destination> {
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

//! A body that a player or a bot steers.

use crate::bounds::Bounds;
use crate::level::Properties;
use crate::{Input, Pose, Size};
use bevy_ecs::prelude::*;
use glam::{DVec3, Vec3};
use hulltrace::Aabb;
use hulltrace::saved::{Save, State};

/// Room for the player of any kind of level, as words.
pub(crate) const STATE_WORDS: usize = State::MAX_BODY_WORDS;

/// The eye of a mover with a [`Size`] is this share of the way up its box.
const EYE_SHARE: f64 = 0.875;

/// A body that moves by the level's own rules, as its [`Input`] asks. Its whole state is this one value, which
/// [`Mover::state`] gives in a form that can be sent.
///
/// A new mover waits until a tick finds room for it, at or near where it asked to be; until then nothing
/// collides with it, and an [`Incident`](crate::Incident) says why. To teleport or respawn one, replace it with a new one.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Input)]
pub struct Mover {
    pub(crate) waiting: Option<Waiting>,
    /// The player of the level's kind. The fields from `origin` on follow from it, and from `own_size`.
    pub(crate) state: [u32; STATE_WORDS],
    /// What kind of player that is.
    pub(crate) form: Form,
    /// What is left over when ticks are cut into the level's own steps of time.
    pub(crate) spare_time: u32,
    /// The number by which mechanisms know it, from 1. It is 0 until a tick in a level that has some.
    pub(crate) rider: u32,
    /// Whether the mechanisms last saw its use key down.
    pub(crate) use_held: bool,
    /// The spawn point at which it started, if it started at one.
    pub(crate) home: Option<u16>,
    /// Its [`Size`] and whether its mode is `Noclip`, as far as they have taken effect.
    pub(crate) own_size: Option<Size>,
    pub(crate) is_noclip: bool,
    pub(crate) origin: DVec3,
    pub(crate) velocity: DVec3,
    /// About the origin.
    pub(crate) size: Bounds,
    /// Above the origin.
    pub(crate) eye: f64,
    pub(crate) on_ground: bool,
    pub(crate) crouched: bool,
    pub(crate) water_level: u8,
    pub(crate) trail: Trail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waiting {
    /// Where it wants to be, unless that is its origin.
    pub(crate) spawn_point: Option<u32>,
    pub(crate) ticks: u32,
}

/// A kind of level with its backend, in the numbers of the header of a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Form {
    pub(crate) kind: u8,
    pub(crate) backend: u8,
}

impl Form {
    pub(crate) fn of<P: Save>(_: &P) -> Self {
        Self { kind: P::KIND, backend: P::IS_FLOAT.into() }
    }
}

/// Notes on a mover's last steps, for the game to read. No tick depends on them, so they are no part of its state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    pub(crate) ground: Option<Entity>,
    /// How far its feet went in its last step, and in the one before.
    pub(crate) strides: [Vec3; 2],
}

impl Trail {
    pub(crate) const NONE: Self = Self { ground: None, strides: [Vec3::ZERO; 2] };
}

impl PartialEq for Trail {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Mover {
    /// A placed mover with every field zero, for a kind of level to fill in.
    pub(crate) const BLANK: Self = Self {
        waiting: None,
        state: [0; STATE_WORDS],
        form: Form { kind: 0, backend: 0 },
        spare_time: 0,
        rider: 0,
        use_held: false,
        home: None,
        own_size: None,
        is_noclip: false,
        origin: DVec3::ZERO,
        velocity: DVec3::ZERO,
        size: Bounds::POINT,
        eye: 0.0,
        on_ground: false,
        crouched: false,
        water_level: 0,
        trail: Trail::NONE,
    };

    /// A mover at rest with its origin here, in world space. The origin is the middle of the box in a hull
    /// level, and the middle of its underside in the others.
    pub fn at(origin: [f64; 3]) -> Self {
        Self { waiting: Some(Waiting { spawn_point: None, ticks: 0 }), origin: origin.into(), ..Self::BLANK }
    }

    /// A mover at the level's spawn point with this number, modulo their count. If there is no room it tries the next.
    pub fn at_spawn_point(number: u32) -> Self {
        Self { waiting: Some(Waiting { spawn_point: Some(number), ticks: 0 }), ..Self::BLANK }
    }

    /// Whether a tick has found room for the mover. Until then it neither moves nor blocks.
    pub fn is_placed(&self) -> bool {
        self.waiting.is_none()
    }

    /// The mover's origin, in world space: the middle of its box in a hull level, and of its underside in the others.
    pub fn origin(&self) -> [f64; 3] {
        self.origin.into()
    }

    /// The mover's velocity, in units a second.
    pub fn velocity(&self) -> [f64; 3] {
        self.velocity.into()
    }

    /// The mover's box, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.pose().bounds()
    }

    /// The mover's eye, in world space.
    pub fn eye(&self) -> [f64; 3] {
        (self.origin + DVec3::Z * self.eye).into()
    }

    /// Whether the mover stands on something.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// The mover, solid, prop or brush model that its last step left it on. It is `None` in the air, on the level
    /// itself, and for a mover that has not stepped since it was made from a [`MoverState`](crate::MoverState).
    pub fn ground(&self) -> Option<Entity> {
        self.trail.ground.filter(|_| self.on_ground)
    }

    /// How deep the mover is in a liquid: 0 dry, 1 to the feet, 2 to the waist, 3 over the eyes. Only a hull level has
    /// liquids, and [`Level::liquid`](crate::Level::liquid) says which this is.
    pub fn water_level(&self) -> u8 {
        self.water_level
    }

    /// The mover's position, stance and size.
    pub fn pose(&self) -> Pose {
        Pose { origin: self.origin, size: self.size, crouched: self.crouched }
    }

    /// This mover with another box, about the same origin. It must be [put](crate::level::Simulation::put) before it moves.
    pub(crate) fn with_size(self, own_size: Option<Size>, properties: &Properties) -> Self {
        let size = properties.box_of(own_size);
        let eye = size.min.z + (size.max.z - size.min.z) * EYE_SHARE;
        Self { own_size, size, eye, ..self }
    }

    /// Takes on a player's state. Its kind of level fills in what follows from that.
    #[inline]
    pub(crate) fn hold(&mut self, player: &impl Save) {
        self.form = Form::of(player);
        self.waiting = None;
        self.state = player.write();
    }

    /// The middle of the underside of its box.
    #[inline]
    pub(crate) fn feet(&self) -> DVec3 {
        self.origin + DVec3::Z * self.size.min.z
    }

    /// The space that it takes: none until it is placed, and none while it passes through everything.
    #[inline]
    pub(crate) fn space(&self) -> Bounds {
        if self.is_placed() && !self.is_noclip { self.size.moved(self.origin) } else { Bounds::EMPTY }
    }
}

/// The player of a state whose every word is that player's, as in a hull level, unless no frame could have left it.
#[inline]
pub(crate) fn player_of<P: Save>(state: &[u32; STATE_WORDS]) -> Option<P> {
    P::read(state)
}

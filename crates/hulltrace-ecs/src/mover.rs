//! A body that a player or a bot steers.

use crate::bounds::Bounds;
use crate::{Input, Pose};
use bevy_ecs::prelude::*;
use glam::DVec3;
use hulltrace::Aabb;
use hulltrace::saved::{Save, State};

/// Room for the player of any kind of level, as words.
pub(crate) const STATE_WORDS: usize = State::MAX_BODY_WORDS;

/// How many of those version 1 of the protocol and of the state hash has.
const VERSION_1_STATE_WORDS: usize = 19;

/// The words of a whole mover.
pub const MOVER_WORDS: usize = STATE_WORDS + 2;
/// How many of the first [`MOVER_WORDS`] version 1 has. The others are zero in any mover that it could hold.
pub const VERSION_1_MOVER_WORDS: usize = VERSION_1_STATE_WORDS + 1;

/// A body that moves by the level's own rules, as its [`Input`] asks. Its whole state is this one value.
///
/// A new mover waits until a tick finds room for it, at or near where it asked to be; until then nothing
/// collides with it. To teleport or respawn one, replace it with a new one.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Input)]
pub struct Mover {
    pub(crate) waiting: Option<Waiting>,
    /// The player of the level's kind. The fields from `origin` on follow from it.
    pub(crate) state: [u32; STATE_WORDS],
    /// What is left over when ticks are cut into the level's own steps of time.
    pub(crate) spare_time: u32,
    /// The number by which mechanisms know it, from 1. It is 0 until a tick in a level that has some.
    pub(crate) rider: u32,
    /// Whether the mechanisms last saw its use key down.
    pub(crate) use_held: bool,
    pub(crate) origin: DVec3,
    pub(crate) velocity: DVec3,
    /// About the origin.
    pub(crate) size: Bounds,
    /// Above the origin.
    pub(crate) eye: f64,
    pub(crate) on_ground: bool,
    pub(crate) crouched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waiting {
    /// Where it wants to be, unless that is its origin.
    pub(crate) spawn_point: Option<u32>,
    pub(crate) ticks: u32,
}

impl Mover {
    /// A placed mover with every field zero, for a kind of level to fill in.
    pub(crate) const BLANK: Self = Self {
        waiting: None,
        state: [0; STATE_WORDS],
        spare_time: 0,
        rider: 0,
        use_held: false,
        origin: DVec3::ZERO,
        velocity: DVec3::ZERO,
        size: Bounds::POINT,
        eye: 0.0,
        on_ground: false,
        crouched: false,
    };

    /// A mover at rest with its origin here, in world space. The origin is the middle of the box in a hull
    /// level, and the middle of its underside in the others.
    pub fn at(origin: [f64; 3]) -> Self {
        Self { waiting: Some(Waiting { spawn_point: None, ticks: 0 }), origin: origin.into(), ..Self::BLANK }
    }

    /// A mover at one of the level's spawn points, counting round them. If there is no room it tries the next.
    pub fn at_spawn_point(number: u32) -> Self {
        Self { waiting: Some(Waiting { spawn_point: Some(number), ticks: 0 }), ..Self::BLANK }
    }

    /// Whether a tick has found room for it.
    pub fn is_placed(&self) -> bool {
        self.waiting.is_none()
    }

    /// In world space.
    pub fn origin(&self) -> [f64; 3] {
        self.origin.into()
    }

    /// In units a second.
    pub fn velocity(&self) -> [f64; 3] {
        self.velocity.into()
    }

    /// Its box, in world space.
    pub fn bounds(&self) -> Aabb<f64> {
        self.pose().bounds()
    }

    /// Its eye, in world space.
    pub fn eye(&self) -> [f64; 3] {
        (self.origin + DVec3::Z * self.eye).into()
    }

    /// Whether it stands on something.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Its position, stance and size.
    pub fn pose(&self) -> Pose {
        Pose { origin: self.origin, size: self.size, crouched: self.crouched }
    }

    /// This new mover, with what the crowd has kept about the `old` one besides its player.
    pub(crate) fn succeeding(self, old: &Self) -> Self {
        Self { spare_time: old.spare_time, rider: old.rider, use_held: old.use_held, ..self }
    }

    /// Its words: those of version 1, and then the rest.
    pub(crate) fn to_words(self) -> [u32; MOVER_WORDS] {
        let (old, new) = self.state.split_at(VERSION_1_STATE_WORDS);
        let riding = self.rider << 1 | u32::from(self.use_held);
        let mut words = old.iter().chain([&self.spare_time]).chain(new).chain([&riding]);
        std::array::from_fn(|_| words.next().copied().unwrap_or_default())
    }

    /// Takes back what [`Mover::to_words`] gave, if it is sound. `describe` makes a mover of a player's state.
    pub(crate) fn from_words(
        words: &[u32; MOVER_WORDS],
        describe: impl FnOnce(&[u32; STATE_WORDS]) -> Option<Self>,
    ) -> Option<Self> {
        let (old, &[spare_time, ref new @ .., riding]) = words.split_at(VERSION_1_STATE_WORDS) else { return None };
        let mut words = old.iter().chain(new);
        let mover = describe(&std::array::from_fn(|_| words.next().copied().unwrap_or_default()))?;
        // It is less than the tick rate.
        (spare_time < 1000).then_some(Self { spare_time, rider: riding >> 1, use_held: riding & 1 != 0, ..mover })
    }

    /// The space that it takes: none until it is placed.
    pub(crate) fn space(&self) -> Bounds {
        if self.is_placed() { self.size.moved(self.origin) } else { Bounds::EMPTY }
    }
}

/// A player's saved state, with room to spare filled by zeros.
pub(crate) fn state_of(player: &impl Save) -> [u32; STATE_WORDS] {
    let saved = player.save();
    let mut state = [0; STATE_WORDS];
    state[..saved.body().len()].copy_from_slice(saved.body());
    state
}

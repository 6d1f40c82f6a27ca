//! A mover's state, and its input for one tic.

use crate::geometry::in_range;
use crate::scalar::Scalar;
use crate::sector::raw::NONE;
use crate::sector::{Class, Size, ThingId};

/// The state of one player or monster: all that carries over from one tic to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mover<S> {
    pub(super) origin: [S; 3],
    pub(super) velocity: [S; 3],
    pub(super) size: Size<S>,
    pub(super) thing: Option<ThingId>,
    pub(super) class: Class,
    pub(super) on_ground: bool,
    pub(super) on_slope: bool,
    /// Whether "use" was held at the last tic.
    pub(super) was_using: bool,
}

impl<S: Scalar> Mover<S> {
    /// A player at rest with its feet at `origin`. It is in the air until a tic or
    /// [`Movement::locate`](super::Movement::locate) finds its ground.
    pub fn new(origin: [S; 3]) -> Self {
        Self {
            origin,
            velocity: [S::ZERO; 3],
            size: Size::player(),
            thing: None,
            class: Class::Player,
            on_ground: false,
            on_slope: false,
            was_using: false,
        }
    }

    /// Puts the mover's feet at `origin`, in world space.
    #[must_use]
    pub const fn with_origin(self, origin: [S; 3]) -> Self {
        Self { origin, ..self }
    }

    /// Sets the mover's velocity, in units a tic.
    #[must_use]
    pub const fn with_velocity(self, velocity: [S; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the size of the mover's box.
    #[must_use]
    pub const fn with_size(self, size: Size<S>) -> Self {
        Self { size, ..self }
    }

    /// Sets the kind of mover, which decides the lines that block it and the specials that it triggers.
    #[must_use]
    pub const fn with_class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    /// Ties the mover to a thing, which other movers collide with and which doors and lifts push and carry.
    #[must_use]
    pub const fn with_thing(self, thing: ThingId) -> Self {
        Self { thing: Some(thing), ..self }
    }

    /// The middle of the mover's underside, in world space. On a level floor it is at exactly the floor's height.
    pub const fn origin(&self) -> [S; 3] {
        self.origin
    }

    /// The mover's velocity, in units a tic.
    pub const fn velocity(&self) -> [S; 3] {
        self.velocity
    }

    /// The size of the mover's box.
    pub const fn size(&self) -> Size<S> {
        self.size
    }

    /// The kind of mover.
    pub const fn class(&self) -> Class {
        self.class
    }

    /// The thing that the mover is [tied to](Mover::with_thing), if any.
    pub const fn thing(&self) -> Option<ThingId> {
        self.thing
    }

    /// Whether the mover stands on something.
    pub const fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Whether it is on the ground, on a slope and was using, as bits from the lowest. The C ABI keeps them so.
    #[doc(hidden)]
    pub fn state_bits(&self) -> u32 {
        u32::from(self.on_ground) | u32::from(self.on_slope) << 1 | u32::from(self.was_using) << 2
    }

    /// The same mover with these [`Mover::state_bits`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn with_state_bits(self, bits: u32) -> Self {
        Self { on_ground: bits & 1 != 0, on_slope: bits & 2 != 0, was_using: bits & 4 != 0, ..self }
    }

    /// Every bit of the state.
    #[doc(hidden)]
    pub fn to_words(&self) -> [u32; 10] {
        let ([x, y, z], [vx, vy, vz]) = (self.origin.map(S::to_word), self.velocity.map(S::to_word));
        let flags = self.state_bits();
        let (radius, height) = (self.size.radius.to_word(), self.size.height.to_word());
        [x, y, z, vx, vy, vz, radius, height, self.thing.map_or(NONE, |id| id.0), flags | (self.class as u32) << 3]
    }

    /// The mover that [`Mover::to_words`] gave these words for, or `None` if no mover has them.
    #[doc(hidden)]
    pub fn from_words([x, y, z, vx, vy, vz, radius, height, thing, flags]: [u32; 10]) -> Option<Self> {
        let mover = Self {
            origin: [x, y, z].map(S::from_word),
            velocity: [vx, vy, vz].map(S::from_word),
            size: Size::new(S::from_word(radius), S::from_word(height)),
            thing: (thing != NONE).then_some(ThingId(thing)),
            class: *Class::ALL.get((flags >> 3) as usize)?,
            ..Self::new([S::ZERO; 3])
        };
        (in_range(mover.origin) && in_range(mover.velocity) && mover.size.is_valid())
            .then(|| mover.with_state_bits(flags))
    }
}

/// A mover's input for one tic: where it faces, how hard it pushes, and which buttons are held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Command<S> {
    /// The direction that the mover faces, in degrees: 0 faces +x and 90 faces +y.
    pub yaw: S,
    /// The push ahead, in Doom's numbers: 25 walks and 50 runs. More counts as 50.
    pub forward: S,
    /// The push to the right, in Doom's numbers: up to [`Command::RUN`] either way.
    pub side: S,
    /// Whether jump is held.
    pub jump: bool,
    /// Whether "use" is held. It acts when it is first pressed.
    pub using: bool,
}

impl<S: Scalar> Default for Command<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scalar> Command<S> {
    /// Doom's number for a push at a run, which is the most that counts.
    pub const RUN: i16 = 50;

    /// No input, facing +x.
    pub const fn new() -> Self {
        Self { yaw: S::ZERO, forward: S::ZERO, side: S::ZERO, jump: false, using: false }
    }

    /// Sets the direction that the mover faces, in degrees.
    #[must_use]
    pub const fn looking(self, yaw: S) -> Self {
        Self { yaw, ..self }
    }

    /// Sets the pushes ahead and to the right, in Doom's numbers: 25 walks and 50 runs.
    #[must_use]
    pub const fn moving(self, forward: S, side: S) -> Self {
        Self { forward, side, ..self }
    }

    /// Sets the jump button.
    #[must_use]
    pub const fn jumping(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets the "use" button.
    #[must_use]
    pub const fn using(self, using: bool) -> Self {
        Self { using, ..self }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.forward != S::ZERO || self.side != S::ZERO
    }
}

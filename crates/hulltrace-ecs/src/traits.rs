//! The components that make one mover unlike the others, in any kind of level.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// Which bodies meet each other. It goes on a [`Mover`](crate::Mover), a [`Solid`](crate::Solid), a
/// [`Prop`](crate::Prop), a [`Trigger`](crate::Trigger) or a [`Probe`](crate::Probe).
///
/// Each of the 32 bits is a layer. Two bodies meet if either is blocked by a layer that the other is in. A body without
/// this component has [`Layers::DEFAULT`], and a trigger without it notices every mover.
///
/// ```
/// use hulltrace_ecs::Layers;
///
/// const OTHERS: u32 = 1;
/// const RED: u32 = 2;
/// const BLUE: u32 = 4;
/// let red = Layers::new(RED, BLUE | OTHERS);
/// let blue = Layers::new(BLUE, RED | OTHERS);
/// let gate_against_blue = Layers::new(0, BLUE);
/// assert!(red.meets(blue) && red.meets(Layers::DEFAULT) && !red.meets(red));
/// assert!(gate_against_blue.meets(blue) && !gate_against_blue.meets(red));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layers {
    pub(crate) member: u32,
    pub(crate) blocked_by: u32,
}

impl Layers {
    /// The layers of a body that is in the first layer, and is blocked by that one.
    pub const DEFAULT: Self = Self::new(1, 1);
    /// The layers of a body that meets no other. The level and its brush models still block it.
    pub const NONE: Self = Self::new(0, 0);

    /// Puts a body in the layers `member`, and lets the bodies in any of `blocked_by` block it. Each bit is a layer.
    pub const fn new(member: u32, blocked_by: u32) -> Self {
        Self { member, blocked_by }
    }

    /// The layers that the body is in, a bit for each.
    pub const fn member(self) -> u32 {
        self.member
    }

    /// The layers that block the body, a bit for each.
    pub const fn blocked_by(self) -> u32 {
        self.blocked_by
    }

    /// Whether bodies with these and with the `other` layers block each other.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        (self.blocked_by & other.member) | (other.blocked_by & self.member) != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How a [`Mover`](crate::Mover) moves. Only one that walks sets off a level's mechanisms and special lines.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// The mover walks, jumps and swims by the level's own rules.
    #[default]
    Walk,
    /// The mover flies where it looks, at the speed of a run and with no gravity. It slides along what it meets.
    Fly,
    /// The mover flies through everything, and nothing meets or notices it. If it is in a wall or a body when it
    /// changes to another mode, it finds room as a new mover does.
    Noclip,
    /// The mover stays where it is, even in the air. It still blocks and can be pushed, and it keeps its velocity for
    /// when it moves again.
    Frozen,
}

/// What a [`Mover`](crate::Mover)'s running speed and its gravity are multiplied by.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Pace {
    speed: f64,
    gravity: f64,
}

impl Pace {
    /// The pace that leaves the level's own speed and gravity as they are.
    pub const NORMAL: Self = Self { speed: 1.0, gravity: 1.0 };

    /// A pace with these factors of speed and gravity. Each is clamped to the range from 0 to 16, and NaN counts as 1.
    pub fn new(speed: f64, gravity: f64) -> Self {
        let within = |factor: f64| if factor.is_nan() { 1.0 } else { factor.clamp(0.0, 16.0) };
        Self { speed: within(speed), gravity: within(gravity) }
    }

    /// What the mover's running speed is multiplied by.
    pub fn speed(self) -> f64 {
        self.speed
    }

    /// What the mover's gravity is multiplied by.
    pub fn gravity(self) -> f64 {
        self.gravity
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl From<(f64, f64)> for Pace {
    fn from((speed, gravity): (f64, f64)) -> Self {
        Self::new(speed, gravity)
    }
}

impl From<Pace> for (f64, f64) {
    fn from(pace: Pace) -> Self {
        (pace.speed, pace.gravity)
    }
}

/// A [`Mover`](crate::Mover)'s own box, in place of a player's: for a monster or a grenade. Such a mover does not crouch,
/// nor climb a hull level's ladders.
///
/// A placed mover changes size about its feet, in the first tick in which it has the room.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)", into = "(f64, f64)")]
pub struct Size {
    /// The width and the height, in quarters of a unit.
    quarters: [u16; 2],
}

impl Size {
    /// The most that a side may measure, in units.
    pub const MAX: f64 = 256.0;

    /// A box with a square base. The sides are rounded to quarters of a unit, and must then be from 0.25 to [`Size::MAX`].
    pub fn new(width: f64, height: f64) -> Option<Self> {
        Self::from_quarters([width, height].map(|side| (side * 4.0).round() as u16))
    }

    /// The length of each side of the box's square base, in units.
    pub fn width(self) -> f64 {
        f64::from(self.quarters[0]) / 4.0
    }

    /// The box's height, in units.
    pub fn height(self) -> f64 {
        f64::from(self.quarters[1]) / 4.0
    }

    pub(crate) fn from_quarters(quarters: [u16; 2]) -> Option<Self> {
        quarters.iter().all(|side| (1..=4 * Self::MAX as u16).contains(side)).then_some(Self { quarters })
    }

    pub(crate) fn quarters(self) -> [u16; 2] {
        self.quarters
    }
}

impl TryFrom<(f64, f64)> for Size {
    type Error = &'static str;

    fn try_from((width, height): (f64, f64)) -> Result<Self, Self::Error> {
        Self::new(width, height).ok_or("a mover's width and height must be from 0.25 to 256")
    }
}

impl From<Size> for (f64, f64) {
    fn from(size: Size) -> Self {
        (size.width(), size.height())
    }
}

//! What makes one mover of a hull level move unlike the others.

/// A mover's own gravity, friction, speed limit and base velocity, in a hull level. They are part of its state, and
/// a map's triggers change them too. See [`Level::modifiers`](crate::Level::modifiers) and
/// [`Level::with_modifiers`](crate::Level::with_modifiers).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifiers {
    /// What gravity is multiplied by, from -64 to 64. As in GoldSrc, 0 counts as 1.
    pub gravity_scale: f64,
    /// What friction and acceleration are multiplied by, from 0 to 64. QuakeWorld's rules ignore it.
    pub friction_scale: f64,
    /// The mover's own top running speed, up to 4,096 units a second. With `None` it has that of the rules.
    pub speed_limit: Option<f64>,
    /// The velocity of what carries the mover, in units a second. Once nothing does, it is added to the mover's own.
    pub base_velocity: [f64; 3],
    /// Whether the mover has Half-Life's long jump module.
    pub long_jump: bool,
}

impl Default for Modifiers {
    fn default() -> Self {
        Self { gravity_scale: 1.0, friction_scale: 1.0, speed_limit: None, base_velocity: [0.0; 3], long_jump: false }
    }
}

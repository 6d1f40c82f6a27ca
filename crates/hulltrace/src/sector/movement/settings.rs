//! The constants of movement.

use crate::geometry::each;
use crate::motion::SettingsError;
use crate::scalar::{Number, Scalar};

/// The highest speed on any axis. The sum of two is still one that a slide takes.
const MAX_SPEED: i16 = 2048;

/// The constants of movement. Speeds are in units a tic, and both speeds and lengths must be from 0 to 2,048. The
/// defaults are Doom's unless a field says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<S: Scalar> {
    /// The speed gained in a tic of falling. The default is 1.
    pub gravity: S,
    /// The speed gained in a tic for each unit of a command's push, from 0 to 1. The default is 1/32.
    pub thrust: S,
    /// The share of its speed that a mover on the ground keeps in each tic. The default is 29/32.
    pub friction: S::Unit,
    /// A mover on the ground with no input stops once it is slower than this in both x and y. The default is 1/16.
    pub stop_speed: S,
    /// The highest speed along each axis. The default is 2,048. Doom's is 30, because faster things can skip its walls.
    pub max_speed: S,
    /// The upward speed with which a jump starts. The default is 8, as in ZDoom. With 0 there is no jumping, as in
    /// Doom.
    pub jump_speed: S,
    /// The highest ledge that a mover steps onto. The default is 24.
    pub step_height: S,
    /// The deepest drop that a [`Class::Monster`](crate::sector::Class::Monster) walks off. The default is 24.
    pub max_drop: S,
    /// A surface can be stood on if the z of its normal is at least this. The default is 0.7, a slope of about 45
    /// degrees.
    pub floor_normal: S::Unit,
    /// How far from its middle a mover can use a line. The default is 64.
    pub use_range: S,
}

impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        let int = S::from_int;
        Self {
            gravity: S::ONE,
            thrust: S::SKIN,
            // Unlike a division, this is worked out when compiling.
            friction: S::Unit::ONE - S::mul_unit(S::thousandths(750), S::thousandths(125)),
            stop_speed: S::SKIN + S::SKIN,
            max_speed: int(MAX_SPEED),
            jump_speed: int(8),
            step_height: int(24),
            max_drop: int(24),
            floor_normal: S::thousandths(700),
            use_range: int(64),
        }
    }
}

impl<S: Scalar> Settings<S> {
    pub(super) fn check(&self) -> Result<(), SettingsError> {
        let is_length = |value: S| value >= S::ZERO && value <= S::from_int(MAX_SPEED);
        let is_share = |value: S::Unit| value >= S::Unit::ZERO && value <= S::Unit::ONE;
        let fields = [
            ("gravity", is_length(self.gravity)),
            ("thrust", is_length(self.thrust) && self.thrust <= S::ONE),
            ("friction", is_share(self.friction)),
            ("stop_speed", is_length(self.stop_speed)),
            ("max_speed", is_length(self.max_speed)),
            ("jump_speed", is_length(self.jump_speed)),
            ("step_height", is_length(self.step_height)),
            ("max_drop", is_length(self.max_drop)),
            ("floor_normal", is_share(self.floor_normal) && self.floor_normal > S::Unit::ZERO),
            ("use_range", is_length(self.use_range)),
        ];
        fields.iter().find(|(_, is_valid)| !is_valid).map_or(Ok(()), |&(field, _)| Err(SettingsError { field }))
    }

    pub(super) fn limited(&self, velocity: [S; 3]) -> [S; 3] {
        each(|axis| velocity[axis].at_most(self.max_speed).at_least(-self.max_speed))
    }
}

//! The players that mechanisms act on. The caller owns them.

use super::numbers::touch;
use crate::geometry::Aabb;
use crate::movement::Player;
use crate::scalar::Scalar;

/// A player, and the little else that mechanisms need to know of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rider<S> {
    /// The player. Mechanisms move it, and change its velocity, gravity and friction.
    pub player: Player<S>,
    /// The yaw of the rider's view in degrees, as the last command, teleport or turning floor left it.
    pub yaw: S,
    /// Whether the use key was down in the rider's last command.
    pub use_held: bool,
    /// The collision layers that the rider is in, a bit for each.
    pub layers: u32,
    /// The layers whose riders this rider cannot overlap. When a mechanism pushes this rider, it pushes those in turn.
    pub blocked_by: u32,
    /// `None` between calls.
    pub(super) shove: Option<Shove<S>>,
}

/// A rider's part in a push that is under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shove<S> {
    /// Its origin before the push.
    pub(super) from: [S; 3],
    /// How far it is to go.
    pub(super) by: [S; 3],
    /// The next rider in the same list.
    pub(super) next: Option<u32>,
}

impl<S: Scalar> Rider<S> {
    /// A rider that faces +x, and that other riders pass through.
    pub const fn new(player: Player<S>) -> Self {
        Self { player, yaw: S::ZERO, use_held: false, layers: 0, blocked_by: 0, shove: None }
    }

    /// Whether the rider's origin is in a box, for [`Riders::near`].
    pub fn is_in(&self, area: &Aabb<S>) -> bool {
        let origin = self.player.origin();
        touch(area, &Aabb { min: origin, max: origin })
    }

    pub(super) fn collides_with(&self, other: &Self) -> bool {
        (self.blocked_by & other.layers) | (other.blocked_by & self.layers) != 0
    }
}

/// The riders of a [`Scene`](super::Scene), each known by a number below 2³² - 1.
///
/// An array, a vector or a `&mut` slice of [`Rider`]s will do. With hundreds, implement this over your own broad phase.
pub trait Riders<S: Scalar> {
    /// The rider with this number. Changes to it must last.
    fn get(&mut self, index: usize) -> Option<&mut Rider<S>>;

    /// Visits at least every rider whose origin is in `area`, each once, in an order that a replay repeats.
    fn near(&mut self, area: &Aabb<S>, visit: &mut dyn FnMut(usize, &mut Rider<S>));

    /// Called when a rider's origin has changed, even if only for a push that is then taken back.
    fn moved(&mut self, _index: usize) {}

    /// Whether a rider that has been pushed is inside a body of yours that is neither a rider nor an entity.
    fn is_obstructed(&mut self, _index: usize) -> bool {
        false
    }
}

impl<S: Scalar, T: AsMut<[Rider<S>]>> Riders<S> for T {
    fn get(&mut self, index: usize) -> Option<&mut Rider<S>> {
        self.as_mut().get_mut(index)
    }

    fn near(&mut self, area: &Aabb<S>, visit: &mut dyn FnMut(usize, &mut Rider<S>)) {
        for (index, rider) in self.as_mut().iter_mut().enumerate() {
            if rider.is_in(area) {
                visit(index, rider);
            }
        }
    }
}

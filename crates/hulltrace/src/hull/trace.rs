//! What a trace answers.

use super::piece::Flags;
use super::{EntityId, QueryError};
use crate::geometry::Plane;
use crate::scalar::{Number, Scalar};

/// Something solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Body {
    /// The level's own geometry: model 0.
    World,
    /// A brush model or a box.
    Entity(EntityId),
    /// A body that a [world of your own](crate::movement::Surroundings) adds, by the number that it gives it.
    /// A [`World`](super::World) never reports one.
    Foreign(u32),
}

/// How far a move got, and what stopped it.
///
/// Everything here describes one body, as in the engines. Under the player profiles and `Robust`, that is the body
/// that stopped the move first, and a move that hits nothing has no flag set.
///
/// [`Profile::NetQuake`] and [`Profile::GoldSrcEntity`] differ in three ways. A miss has the flags of its way through
/// the world. A body that the move starts inside is reported in place of any that it hits, with the fraction that the
/// move walked in that body, which is often 1. And [`Trace::start_solid`] stays set even if a later body is reported.
///
/// [`Profile::NetQuake`]: super::Profile::NetQuake
/// [`Profile::GoldSrcEntity`]: super::Profile::GoldSrcEntity
#[derive(Clone, Copy, Debug, PartialEq)]
// In this order, a host writes a point with its fraction, and a plane, with one store each.
#[repr(C)]
pub struct Trace<S: Scalar> {
    pub(super) end: [S; 3],
    pub(super) fraction: S::Unit,
    pub(super) plane: Plane<S>,
    /// The deciding node's number in the file, or [`NONE`] if no plane was recorded.
    pub(super) node: u32,
    /// The model hit, or [`NONE`] for a box or a miss.
    pub(super) model: u32,
    /// The entity hit, or [`NONE`] for the world or a miss.
    pub(super) entity: u32,
    pub(super) flags: Flags,
}

pub(super) const NONE: u32 = u32::MAX;

impl<S: Scalar> Trace<S> {
    /// A move that reached `end`.
    #[inline]
    pub(crate) const fn clear(end: [S; 3]) -> Self {
        Self {
            end,
            fraction: S::Unit::ONE,
            plane: Plane { normal: [S::Unit::ZERO; 3], dist: S::ZERO },
            node: NONE,
            model: NONE,
            entity: NONE,
            flags: Flags::NONE,
        }
    }

    /// What `fill` makes of the answer for a move that reaches `end`. It is filled in place, since a copy would have to
    /// wait for the stores before it.
    #[inline(always)]
    pub(super) fn filled(
        end: [S; 3],
        fill: impl FnOnce(&mut Self) -> Result<(), QueryError>,
    ) -> Result<Self, QueryError> {
        let mut result = Ok(Self::clear(end));
        if let Ok(trace) = &mut result
            && let Err(cause) = fill(trace)
        {
            result = Err(cause);
        }
        result
    }

    /// [`Self::plane`], or zeros if there is none.
    #[doc(hidden)]
    #[inline(always)]
    pub fn plane_or_zeros(&self) -> Plane<S> {
        self.plane
    }

    /// The part of the move that was made, from 0 to 1. It is 1 if nothing was hit.
    #[inline]
    pub fn fraction(&self) -> S::Unit {
        self.fraction
    }

    /// Where the move ended, in world space: normally 1/32 unit short of the surface.
    #[inline]
    pub fn end(&self) -> [S; 3] {
        self.end
    }

    /// What stopped the move, or what it started inside.
    #[inline]
    pub fn hit(&self) -> Option<Body> {
        if self.entity != NONE {
            Some(Body::Entity(EntityId(self.entity)))
        } else {
            (self.model != NONE).then_some(Body::World)
        }
    }

    /// What [`Walker::trace`](super::engine::Walker::trace) met, by the engine's own number: a linked body, or
    /// [`WORLD`](super::engine::WORLD). The traces of a [`World`](super::World) name it by [`Trace::hit`] instead.
    #[inline]
    pub fn body_number(&self) -> Option<u32> {
        if self.entity != NONE { Some(self.entity) } else { (self.model != NONE).then_some(super::engine::WORLD) }
    }

    /// The number in the map file of the model that was hit; 0 is the world. A box has none.
    #[inline]
    pub fn model(&self) -> Option<u32> {
        (self.model != NONE).then_some(self.model)
    }

    /// The surface that was hit, facing the mover. Its normal is in world space, but its distance
    /// is from the origin of the body.
    ///
    /// A move that starts in solid has a plane only if it came out and then hit the same body again.
    #[inline]
    pub fn plane(&self) -> Option<Plane<S>> {
        (self.node != NONE).then_some(self.plane)
    }

    /// The normal of [`Trace::plane`], which points away from what was hit.
    #[inline]
    pub fn normal(&self) -> Option<[S::Unit; 3]> {
        self.plane().map(|plane| plane.normal)
    }

    /// The number in the map file of the node that [`Trace::plane`] belongs to: a clip node, or a
    /// render node for [`Hull::Point`](super::Hull::Point). A box's faces are 0 to 5, in the order
    /// +x, -x, +y, -y, +z, -z.
    #[inline]
    pub fn clip_node(&self) -> Option<u32> {
        (self.node != NONE).then_some(self.node)
    }

    /// Whether the move started in solid. Under the player profiles and `Robust`, the fraction is then 0.
    #[inline]
    pub fn start_solid(&self) -> bool {
        self.flags.has(Flags::START_SOLID)
    }

    /// Whether the walk never left solid. It stops on passing from one solid leaf to another, so
    /// open space may still lie further along the move.
    #[inline]
    pub fn all_solid(&self) -> bool {
        self.flags.is_all_solid()
    }

    /// Whether the move passed through an empty leaf of the body that is reported.
    #[inline]
    pub fn in_open(&self) -> bool {
        self.flags.has(Flags::OPEN)
    }

    /// Whether the move passed through a leaf that is neither empty nor solid, in the body that is reported.
    #[inline]
    pub fn in_water(&self) -> bool {
        self.flags.has(Flags::WATER.with(Flags::TRANSLUCENT))
    }
}

/// A move of no length at the origin, to fill a buffer with.
impl<S: Scalar> Default for Trace<S> {
    fn default() -> Self {
        Self::clear([S::ZERO; 3])
    }
}

#[cfg(feature = "defmt")]
impl<S: Scalar<Unit: defmt::Format> + defmt::Format> defmt::Format for Trace<S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Trace {{ fraction: {}, end: {}, hit: {}, plane: {}, clip_node: {}, start_solid: {}, all_solid: {} }}",
            self.fraction,
            self.end,
            self.hit(),
            self.plane(),
            self.clip_node(),
            self.start_solid(),
            self.all_solid(),
        );
    }
}

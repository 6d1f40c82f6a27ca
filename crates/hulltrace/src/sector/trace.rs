//! What a trace answers.

use super::ThingId;
use super::raw::NONE;
use crate::scalar::{Number, Scalar};

/// A solid part of a level, or a thing, that a query can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Body {
    /// The floor of the sector with this number.
    Floor(u32),
    /// The ceiling of the sector with this number.
    Ceiling(u32),
    /// The 3D floor whose control sector has this number.
    Slab(u32),
    /// The side of the line with this number: a wall, the face of a step or a lintel, or a barrier that the line's
    /// flags make.
    Wall(u32),
    /// The polyobject with this index.
    Polyobject(u32),
    /// The thing with this id.
    Thing(ThingId),
    /// The space outside every sector. It is reported only for a move that starts there.
    Void,
}

/// How far a move got, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace<S: Scalar> {
    pub(super) end: [S; 3],
    pub(super) fraction: S::Unit,
    pub(super) normal: [S::Unit; 3],
    pub(super) hit: Option<Body>,
    pub(super) line: u32,
    pub(super) start_solid: bool,
}

impl<S: Scalar> Trace<S> {
    /// A move that reached `end`.
    #[inline(always)]
    pub(super) const fn clear(end: [S; 3]) -> Self {
        Self { end, fraction: S::Unit::ONE, normal: [S::Unit::ZERO; 3], hit: None, line: NONE, start_solid: false }
    }

    /// The part of the move that was made, from 0 to 1. It is 1 if nothing was hit.
    #[inline]
    pub fn fraction(&self) -> S::Unit {
        self.fraction
    }

    /// Where the box's feet ended, in world space. After a hit the box is 1/32 unit short of the surface, unless it
    /// started closer.
    #[inline]
    pub fn end(&self) -> [S; 3] {
        self.end
    }

    /// The body that stopped the move, or the one that the box started deepest inside. It is `None` if the way was
    /// clear.
    #[inline]
    pub fn hit(&self) -> Option<Body> {
        self.hit
    }

    /// The unit normal of the surface that was hit, pointing out of it. Where the box meets a corner, it is the normal
    /// of the box's side, reversed. It is `None` if nothing was hit or the move started in solid.
    #[inline]
    pub fn normal(&self) -> Option<[S::Unit; 3]> {
        (self.hit.is_some() && !self.start_solid).then_some(self.normal)
    }

    /// The number of the line that was hit from the side, be it a wall, the edge of a 3D floor or part of a polyobject.
    #[inline]
    pub fn line(&self) -> Option<u32> {
        (self.line != NONE).then_some(self.line)
    }

    /// Whether the box started inside the body that [`Trace::hit`] gives. The fraction is then 0.
    #[inline]
    pub fn start_solid(&self) -> bool {
        self.start_solid
    }
}

#[cfg(feature = "defmt")]
impl<S: Scalar<Unit: defmt::Format> + defmt::Format> defmt::Format for Trace<S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(
            f,
            "Trace {{ fraction: {}, end: {}, hit: {}, normal: {}, line: {}, start_solid: {} }}",
            self.fraction,
            self.end,
            self.hit,
            self.normal(),
            self.line(),
            self.start_solid,
        );
    }
}
